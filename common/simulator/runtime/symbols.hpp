/// @file
/// What the running executable's symbol table says: its variables and its shared arrays.
#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>

#include "simulator/runtime/memory.hpp"

namespace clinic::sim {

/// Makes a Region of the file-scope variable or shared array at this address, if there is one.
Region* adopt_variable_near(std::uintptr_t address);

/// Whether an address lies in the executable's own code or data.
bool in_program(std::uintptr_t address);

/// Whether an address is that of a flag which the compiler keeps beside a shared array of a class
/// type, to construct it only once.
bool is_guard(std::uintptr_t address);

/// Where the executable starts. Code addresses are stored as small offsets from here.
std::uintptr_t program_base();

/// What the executable's file calls this address of its code.
std::uintptr_t offset_in_file(std::uintptr_t address);

/// The linker's name for a function. Empty if it has none.
std::string_view symbol_of(const void* function);

/// The size of the file-scope variable of this name; 0 if there is none.
std::size_t variable_bytes(std::string_view name);

/// The bytes of the shared arrays that are declared in a function's own body.
std::size_t static_shared_bytes(const void* function);

/// The lowest address of any shared array that has a fixed size; 0 if there is none.
std::uintptr_t static_shared_base();

/// The bytes that each index of a shared array steps by. Empty if its dimensions are not known.
const std::vector<std::size_t>& steps_of(const Region& array);

/// "[12][0]": the subscripts, as the array was declared, of the shared element at this address.
/// Empty if the array is not known to have several dimensions, or the address is outside it.
std::string subscripts_of(const Region& array, std::uintptr_t address);

/// The most threads that a kernel's `__launch_bounds__` allow; 0 if it has none. The rewriter puts
/// an array of that size in its body.
std::size_t launch_bound(const void* function);

/// Likewise, what its `__cluster_dims__` say, as packed_sizes() gives it; 0 if it has none. If
/// `function` is null, there is one for each function with this name that has any.
std::set<std::size_t> declared_clusters(const void* function, std::string_view name);

/// A function's name with its template's arguments, as in "matmul<128>".
std::string name_of_function(const void* function);

}  // namespace clinic::sim
