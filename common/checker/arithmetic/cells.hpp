/// @file
/// A set of a buffer's elements. It is kept as runs, since a large output has many millions.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace clinic::checker {

/// Indices in ascending order.
class Cells {
public:
    /// Neighbouring indices.
    struct Run {
        std::int64_t begin;   ///< The first.
        std::int64_t end;     ///< One past the last.
        std::int64_t before;  ///< How many lie in earlier runs.
    };

    Cells() = default;
    /// From a list in ascending order.
    explicit Cells(const std::vector<std::int64_t>& indices) {
        for (const std::int64_t index : indices) append(index, index + 1);
    }

    /// Adds the indices from `begin` to before `end`, which lie beyond all others.
    void append(std::int64_t begin, std::int64_t end) {
        if (runs_.empty() || runs_.back().end != begin) runs_.push_back({begin, begin, size_});
        runs_.back().end = end;
        size_ += end - begin;
    }

    /// The runs.
    [[nodiscard]] const std::vector<Run>& runs() const { return runs_; }
    /// How many indices there are.
    [[nodiscard]] std::int64_t size() const { return size_; }
    /// Whether there is none.
    [[nodiscard]] bool empty() const { return size_ == 0; }
    /// The lowest.
    [[nodiscard]] std::int64_t front() const { return runs_.front().begin; }
    /// The highest.
    [[nodiscard]] std::int64_t back() const { return runs_.back().end - 1; }

    /// The distance from each run to the next, if there are several and it is the same; else 0.
    [[nodiscard]] std::int64_t stride() const {
        if (runs_.size() < 2) return 0;
        const std::int64_t first = runs_[1].begin - runs_[0].begin;
        const auto differs = [&](const Run& one, const Run& next) {
            return next.begin - one.begin != first;
        };
        return std::ranges::adjacent_find(runs_, differs) == runs_.end() ? first : 0;
    }

    /// The nth, from 0.
    std::int64_t operator[](std::int64_t nth) const {
        const Run& run = *std::prev(std::ranges::upper_bound(runs_, nth, {}, &Run::before));
        return run.begin + nth - run.before;
    }

    /// The first that passes a test; -1 if none does.
    template <typename Test>
    [[nodiscard]] std::int64_t find(Test test) const {
        for (const Run& run : runs_) {
            for (std::int64_t index = run.begin; index < run.end; ++index) {
                if (test(index)) return index;
            }
        }
        return -1;
    }

private:
    std::vector<Run> runs_;
    std::int64_t size_ = 0;
};

}  // namespace clinic::checker
