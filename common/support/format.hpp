/// @file
/// fmt's formatting, compiled once. Debian has no static fmt, and its header-only form would add
/// seconds to every file that uses it.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace clinic {

/// The untyped core of sformat().
std::string sformat_arguments(fmt::string_view pattern, fmt::format_args arguments);

/// Like `fmt::format`.
template <typename... Arguments>
std::string sformat(fmt::format_string<const Arguments&...> pattern,
                    const Arguments&... arguments) {
#if FMT_VERSION >= 100000
    return sformat_arguments(pattern.get(), fmt::make_format_args(arguments...));
#else
    return sformat_arguments(pattern, fmt::make_format_args(arguments...));
#endif
}

/// "1 thread", "2 threads".
std::string counted(std::int64_t count, std::string_view noun);

}  // namespace clinic
