/// @file
/// An entry: a kernel or a host function of the learner's, which can be called with no `main`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "matrix/element_type.hpp"
#include "matrix/shape.hpp"
#include "protocol/trace.hpp"

namespace clinic {

/// What a parameter takes.
enum class ParameterKind {
    array,    ///< A pointer to numbers.
    integer,  ///< Perhaps a size.
    real,     ///< Perhaps alpha or beta.
    option,   ///< A flag, an enum or a stream, for which 0 will do.
    handle,   ///< A pointer to anything else, for which null may do.
    unknown,  ///< Anything else, such as a struct.
};

/// One parameter, and what it is given.
struct Parameter {
    ParameterKind kind = ParameterKind::unknown;  ///< What it takes.
    ElementType type = ElementType::float32;      ///< Its own, or that of its elements.
    bool is_input = false;                        ///< An array that is known to be only read.
    std::string name;                             ///< The learner's name for it.
    double value = 0;  ///< A number's value. For an array, 0 stands for a, 1 for b and 2 for c.
    bool by_address = false;  ///< A number that is passed as a pointer to it.
};

/// What stands between `<<<` and `>>>`.
struct Geometry {
    Xyz grid;                       ///< Blocks in the grid.
    Xyz block;                      ///< Threads in a block.
    std::int64_t shared_bytes = 0;  ///< Dynamic shared memory for each block.
};

/// A function of one executable, and a call of it. Code addresses count from the executable's
/// start.
struct Entry {
    std::string name;                   ///< As the learner would write it.
    std::uint64_t function = 0;         ///< Its address; 0 if the invoker knows it.
    std::uint64_t invoker = 0;          ///< That of the code which calls it with some arguments.
    std::vector<Parameter> parameters;  ///< In order.
    std::optional<Geometry> geometry;   ///< Set to launch it as a kernel.
    Shape shape;       ///< For a launch that the program made: its product's sizes.
    std::string file;  ///< For such a launch: where it stands.
    int line = 0;      ///< Its line there.
};

}  // namespace clinic
