/// @file
/// Looks for words in what a program has said.
#pragma once

#include <gtest/gtest.h>

#include <string>

namespace clinic {

/// Whether the text has this part, even if a paragraph's lines break within it. `EXPECT_TRUE` and
/// `EXPECT_FALSE` show the text when they fail.
inline testing::AssertionResult has(const std::string& text, const std::string& part) {
    std::string unbroken = text;
    for (std::size_t at = 0; (at = unbroken.find("\n    ", at)) != std::string::npos;) {
        unbroken.replace(at, 5, " ");
    }
    if (text.find(part) != std::string::npos || unbroken.find(part) != std::string::npos)
        return testing::AssertionSuccess() << "'" << part << "' is in:\n" << text;
    return testing::AssertionFailure() << "no '" << part << "' in:\n" << text;
}

}  // namespace clinic
