/// @file
/// A GPU worker's second job: to check and time its kernel.
#pragma once

/// Runs `WORKER --time FILE TYPE required|optional "M N K"...` and returns the exit status. FILE
/// always holds the bench::Timings so far, so a crash loses only the shape that caused it. The
/// matrices are made in the worker, because they may be gigabytes. Null unless the
/// linker is told to take it, as it is for the speed lessons on a GPU.
extern "C" [[gnu::weak]] int clinic_time_worker(int argc, char** argv);
