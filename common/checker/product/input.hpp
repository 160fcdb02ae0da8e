/// @file
/// An input whose values a replay chooses. They are written only as threads come to read them, so a
/// replay of one block costs the same however large the matrices are.
#pragma once

#include <functional>
#include <memory>

#include "checker/shadow/launch_arrays.hpp"
#include "simulator/runtime/observer.hpp"

namespace clinic::checker {

/// A handle: its copies stand for the same input. It lives only inside a sim::experiment().
class ProbeInput : public Numbers {
public:
    /// The value of the element at an index.
    using Values = std::function<double(std::int64_t index)>;

    /// It starts with the program's own values.
    explicit ProbeInput(const Numbers& numbers);

    /// Gives it these values.
    void assign(Values values) const;
    /// Gives it whole numbers from 1 to `largest`, times `unit`. They follow from the seed.
    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): it writes only what is read.
    void randomize(std::uint64_t seed, std::uint64_t largest = 63, double unit = 1) const;
    /// Gives it zeros.
    void clear() const;
    /// Gives it the program's own values again.
    void restore() const { assign({}); }
    /// What it has been given.
    [[nodiscard]] const Values& values() const;

    /// What a thread would read.
    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): memory may not hold it yet.
    [[nodiscard]] double get(std::int64_t index) const;
    /// Puts the values in place that an access to its region is about to read.
    void prepare(const sim::Access& access) const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace clinic::checker
