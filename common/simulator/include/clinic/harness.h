/// @file
/// For code that calls a lesson's functions on the simulator.
#pragma once

#include <stddef.h>

/// Zero-filled host memory with zeros around it, which findings call `name`. `type` is the name
/// of an element type. Release it with `free`.
extern "C" __attribute__((visibility("default"))) void* clinic_host_array(const char* name,
                                                                          const char* type,
                                                                          size_t count,
                                                                          size_t element_bytes);

/// Makes the call that the simulator was asked for, on these arrays.
extern "C" __attribute__((visibility("default"))) void clinic_call_entry(void* a, void* b, void* c);
