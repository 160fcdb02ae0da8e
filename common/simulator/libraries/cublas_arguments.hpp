/// @file
/// Checks the sizes that a call of cuBLAS is given, as the real library does.
#pragma once

#include <algorithm>
#include <cstdio>
#include <utility>

#include "simulator/libraries/cublas_handles.hpp"
#include "support/format.hpp"

namespace clinic::sim {

/// The advice for a leading dimension that is too small.
inline constexpr const char* leading_rule =
    "cuBLAS stores a matrix by columns, so a leading dimension is at least its rows";

/// Finds a call's first bad argument, and turns the call down for it. A `number` is the one that
/// the real library gives the parameter.
class ArgumentCheck {
public:
    /// @param function The name that the program calls.
    /// @param title What the real library calls it in a complaint; null if it prints none.
    /// @param by_rows How to call it on matrices that are stored by rows, if there is a way.
    explicit ArgumentCheck(const char* function, const char* title = nullptr,
                           const char* by_rows = nullptr)
        : function_(function), title_(title), by_rows_(by_rows) {}

    /// Checks a choice of transposing.
    void operation(int number, const char* name, cublasOperation_t value) {
        if (value > CUBLAS_OP_C) fail(number, sformat("{} is no CUBLAS_OP_ value", name), "");
    }

    /// Checks a size.
    void count(int number, const char* name, std::int64_t value) {
        if (value < 0) fail(number, sformat("{} is {}", name, value), "");
    }

    /// Checks a leading dimension. `size` names the argument that gives the rows, as stored.
    void step(int number, const char* name, int value, const char* size, std::int64_t rows) {
        if (value >= std::max<std::int64_t>(rows, 1)) return;
        fail(number,
             rows > 0 ? sformat("{} is {}, but must be at least {}, which is {}", name, value, size,
                                rows)
                      : sformat("{} is {}, but must be at least 1", name, value),
             by_rows_ == nullptr ? leading_rule : sformat("{}; {}", leading_rule, by_rows_));
    }

    /// Whether all were good.
    [[nodiscard]] bool passed() const { return passed_; }

private:
    void fail(int number, const std::string& reason, const std::string& advice) {
        if (!std::exchange(passed_, false)) return;
        if (title_ != nullptr)
            std::printf(" ** On entry to %s parameter number %d had an illegal value\n", title_,
                        number);
        refuse_cublas(function_, CUBLAS_STATUS_INVALID_VALUE, reason, advice);
    }

    const char* function_;
    const char* title_;
    const char* by_rows_;
    bool passed_ = true;
};

}  // namespace clinic::sim
