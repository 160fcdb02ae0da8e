/// @file
/// What is known of a program from its text alone. It travels in the built program, as objects at
/// file scope. All strings live as long as the program.
#pragma once

#include "entry.h"

#pragma GCC visibility push(default)
namespace clinic::sim {

/// Tells the library of a variable that is declared `__device__` or `__constant__`.
struct DeviceVariableFact {
    /// `file` and `line` say where.
    DeviceVariableFact(const char* name, bool constant, const char* file, int line);
};

/// Tells the library how to ask nvcc about one source file.
struct RegistersFact {
    /// `kernels` are those that may need many registers, and `unit` is a text that includes the
    /// source. `kernels` and `include_dirs` have one on each line.
    RegistersFact(const char* kernels, const char* unit, const char* include_dirs);
};

/// Tells the library what was found while the program was built.
struct FindingsFact {
    /// Takes an encoded SimulationResult.
    explicit FindingsFact(const char* json);
};

}  // namespace clinic::sim
#pragma GCC visibility pop
