/// @file
/// What the program has told of its own text, through clinic/source_facts.h.
#pragma once

#include <string_view>
#include <vector>

#include "simulator/runtime/observer.hpp"

namespace clinic::sim {

/// A variable that is declared `__device__` or `__constant__`.
struct DeviceVariable {
    std::string_view name;  ///< Without its namespace.
    bool constant = false;  ///< It is `__constant__`.
    Place place;            ///< Where it is declared.
};

/// All of them.
const std::vector<DeviceVariable>& device_variables();

/// Whether a region, which may be null, is known to be such a variable.
bool is_device_variable(const Region* region);

/// Whether a kernel's access changes a `__constant__` variable that it reached by name.
bool writes_constant(const Access& access);

/// What was found while the program was built, as an encoded SimulationResult. Null if nothing was.
const char* findings_of_build();

}  // namespace clinic::sim
