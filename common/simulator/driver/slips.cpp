#include "simulator/driver/slips.hpp"

#include <algorithm>

#include "support/pattern.hpp"

namespace clinic::sim {
namespace {

/// Whether a launch stands between the brackets of a call, and not in a lambda there.
bool launch_is_an_argument(std::string_view line) {
    const std::string_view before = line.substr(0, line.find("<<<"));
    return before != line && before.find('{') == std::string_view::npos &&
           std::ranges::count(before, '(') > std::ranges::count(before, ')');
}

}  // namespace

std::string advice_on_slip(std::string_view message, std::string_view line) {
    const auto says = [&](const char* patterns) { return matches_any(message, patterns); };
    if (says("*void* no?matching?function*") && launch_is_an_argument(line))
        return "a launch returns no status: put it on a line of its own, and check "
               "cudaGetLastError() after it";
    if (says("no?matching?function*'cudaMalloc' no?matching?function*'cudaMalloc(*") &&
        !matches_any(line, "*&*"))
        return "cudaMalloc sets your pointer, so it needs that pointer's address: put & before it";
    if (says("invalid?types*for?array?subscript subscripted?value?is?not*") &&
        matches_any(line, "*\\]\\[*"))
        return "a pointer takes one index only: element (row, col) is at [row * columns + col]";
    if (says("no?match?for?'operator\\[\\]'*float4'* *float4'*not?provide?a?subscript*"))
        return "a float4 is a struct: its four floats are .x, .y, .z and .w";
    if (says("'__pipeline_*not?declared* *undeclared*'__pipeline_*"))
        return "the asynchronous copies need #include <cuda_pipeline.h>";
    if (says("*namespace?name *namespace-name *not*declared* *undeclared*") &&
        (says("*'wmma'* *'nvcuda'*") || matches_any(line, "*namespace?nvcuda*")))
        return "WMMA needs #include <mma.h>, and its names are in nvcuda::wmma";
    return "";
}

}  // namespace clinic::sim
