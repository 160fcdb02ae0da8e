/// @file
/// Makes a test's program from another.
#pragma once

#include <gtest/gtest.h>

#include <string>

namespace clinic {

/// The text with the first `from` replaced. The test fails if there is none.
inline std::string edited(std::string text, const std::string& from, const std::string& to) {
    const std::size_t at = text.find(from);
    EXPECT_NE(at, std::string::npos) << "no '" << from << "' in:\n" << text;
    return at == std::string::npos ? text : text.replace(at, from.size(), to);
}

}  // namespace clinic
