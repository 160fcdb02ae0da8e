/// @file
/// What a function's parameters may stand for. Names only order the guesses: trying them decides.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "entries/usage.hpp"

namespace clinic {

/// A subject from what the text and the compiler know, if they agree on the parameters.
std::optional<TestSubject> subject_of(const sim::DefinedFunction& function, Entry entry,
                                      const std::filesystem::path& executable);

/// Why the harness cannot call a function with these parameters; empty if it can.
std::string why_not_callable(const Entry& entry);

/// Ways to call it with all sizes equal, the likeliest first. They have no launch yet.
std::vector<Usage> square_usages(const TestSubject& subject);

/// Ways to tell apart the sizes of a usage that works on squares, the likeliest first. There are
/// none if it has one size.
std::vector<Usage> rectangular_usages(const TestSubject& subject, const Usage& square);

/// Whether a function that is wrong in all of those is to blame: it has exactly three sizes, or
/// their names leave no doubt that this one is meant.
bool surely_takes_rectangles(const TestSubject& subject, const Usage& likeliest);

}  // namespace clinic
