/// @file
/// How a worker's harness calls a lesson's source.
///
/// A worker is one CUDA source, one adapter from `adapters/` and the harness. The adapter is
/// compiled at the end of the source, and defines those of these functions that its kind of lesson
/// has. The others stay null. `type` is "float", "double", "int" or "half".
#pragma once

extern "C" {

/// Calls `multiply` on host arrays.
[[gnu::weak]] void clinic_multiply(const void* a, const void* b, void* c, int m, int n, int k);

/// Calls `print_list` or `print_matrix`. Returns false if the source has no such function.
[[gnu::weak]] bool clinic_print(bool as_list, const void* c, int m, int n);

/// Calls `multiply_file`.
[[gnu::weak]] void clinic_multiply_file(const char* type, const char* input, const char* output);

/// Calls `launch` on device pointers, and returns its `cudaError_t`.
[[gnu::weak]] int clinic_launch(const char* type, const void* a, const void* b, void* c, int m,
                                int n, int k);

/// Calls `time_launch` on device pointers.
[[gnu::weak]] float clinic_time_launch(const void* a, const void* b, void* c, int m, int n, int k);

/// Calls a function that the source was not written for. Only the simulator has this.
[[gnu::weak]] void clinic_call_entry(void* a, void* b, void* c);
}
