/// @file
/// From code addresses to lines of the learner's source.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace clinic::sim {

/// One of the learner's files.
struct EmbeddedSource {
    std::string_view name;  ///< As the learner gave it.
    std::string_view text;  ///< All of it.
};

/// A line of the learner's source.
struct Place {
    const EmbeddedSource* file = nullptr;  ///< Null if unknown.
    int line = 0;                          ///< From 1.

    /// The text of the line.
    [[nodiscard]] std::string_view text() const;
    /// The same line of the same file.
    bool operator==(const Place&) const = default;
};

/// A call stack: cheap to take, and turned into lines only if a finding needs it.
class Site {
public:
    Site() = default;
    /// A stack of one return address.
    explicit Site(std::uintptr_t address) : addresses_{address} {}
    /// The caller's stack.
    static Site here();

    /// The learner's lines in it, innermost first.
    [[nodiscard]] std::vector<Place> places() const;
    /// The innermost of them.
    [[nodiscard]] Place place() const;
    /// The address that that one has in the stack; 0 if there is none.
    [[nodiscard]] std::uintptr_t learners_address() const;

private:
    std::array<std::uintptr_t, 20> addresses_{};
};

/// The learner's files, the main one first.
const std::vector<const EmbeddedSource*>& source_files();

/// From now on, this return address counts as none of the learner's, so a stack leads to its
/// caller.
void pass_over(std::uintptr_t address);

}  // namespace clinic::sim
