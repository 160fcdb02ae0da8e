#include "checker/arithmetic/explanation.hpp"

#include "support/format.hpp"

namespace clinic::checker {

std::string geometry_of(const sim::Configuration& launch) {
    const auto extent = [&](const dim3& size) {
        if (launch.grid.z != 1 || launch.block.z != 1)
            return sformat("{}×{}×{}", size.x, size.y, size.z);
        if (launch.grid.y != 1 || launch.block.y != 1) return sformat("{}×{}", size.x, size.y);
        return sformat("{}", size.x);
    };
    return sformat("the grid is {} and the block is {}", extent(launch.grid), extent(launch.block));
}

std::string stride_advice(const std::string& matrix, std::int64_t columns) {
    return sformat(
        "element (row, col) of {} is at row * {} + col: multiply by its own number of columns",
        matrix, columns);
}

}  // namespace clinic::checker
