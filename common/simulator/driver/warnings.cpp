#include "simulator/driver/warnings.hpp"

#include <charconv>
#include <optional>

#include "support/format.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace clinic::sim {
namespace {

constexpr std::string_view warning_mark = ": warning: ";

bool has_part(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

SourceLine line_named(std::string_view origin, const Sources& sources) {
    SourceLine line;
    const std::size_t colon = origin.rfind(':');
    for (const SourceFile& file : sources.files()) {
        if (origin.substr(0, colon) == file.name) line.file = &file;
    }
    std::from_chars(origin.data() + (colon + 1), origin.data() + origin.size(), line.number);
    return line;
}

/// The type in quotes after a phrase. Of a typedef, it is the type behind it.
std::string_view type_after(std::string_view message, std::string_view phrase) {
    const std::size_t at = message.find(phrase);
    if (at == std::string_view::npos) return {};
    std::string_view rest = message.substr(at + phrase.size());
    const std::size_t end = rest.find('\'');
    if (end != std::string_view::npos && matches_any(rest.substr(end), "'?[({]aka?'*"))
        rest.remove_prefix(end + std::string_view("' (aka '").size());
    return rest.substr(0, rest.find('\''));
}

/// How a value travels to `printf`. A format that expects another way reads something else.
enum class Passing { integer, real, long_real, pointer, other };

Passing passing_of(std::string_view type) {
    if (has_part(type, "*")) return Passing::pointer;
    if (has_part(type, "<") || has_part(type, "[")) return Passing::other;
    if (type.ends_with("long double")) return Passing::long_real;
    const std::string_view last = type.substr(type.rfind(' ') + 1);
    if (matches_any(last, "float double")) return Passing::real;
    return matches_any(last, "int long short char unsigned bool") ? Passing::integer
                                                                  : Passing::other;
}

std::optional<Finding> judge_format(const Warning& warning) {
    const std::string_view message = warning.message;
    const auto found = [&](std::string what, std::string advice) {
        return warning.line.finding(Severity::warning, "format", std::move(what),
                                    std::move(advice));
    };
    if (matches_any(message, "format*expects?a?matching* more?'%'?conversions*"))
        return found("this format has more % fields than there are values for it",
                     "pass one value for each field");
    if (!message.starts_with("format ") || warning.in_template) return std::nullopt;

    const std::string_view expected_type = type_after(message, " type '");
    const std::string_view given_type = type_after(message, " has type '");
    const Passing expected = passing_of(expected_type);
    const Passing given = passing_of(given_type);
    if (expected == given || expected == Passing::other || given == Passing::other)
        return std::nullopt;
    // An address printed as an integer is still that address, and %p shows an integer's bits.
    if (expected == Passing::integer && given == Passing::pointer) return std::nullopt;
    if (given == Passing::integer && matches_any(expected_type, "void*")) return std::nullopt;

    if (given == Passing::pointer)
        return found("this format expects a number but gets a pointer, so it prints garbage",
                     "pass the element, not its address");
    if (expected == Passing::pointer)
        return found("this format expects a pointer but gets a number",
                     "use %s only for a string; scanf needs a & before a variable");
    if (given == Passing::integer)
        return found(
            "this format expects a floating-point number but gets an integer, so it prints garbage",
            "print an int with %d");
    if (expected == Passing::integer)
        return found(
            "this format expects an integer but gets a floating-point number, so it prints garbage",
            "print a float or a double with %f or %g");
    return found("this format confuses double with long double, so it prints garbage",
                 "print a double with %f, and a long double with %Lf");
}

Finding old_location(const Warning& warning) {
    const bool prefetch = has_part(warning.message, "cudaMemPrefetchAsync");
    return warning.line.finding(
        Severity::warning, "removed-api",
        sformat("{} with a device's number no longer compiles with CUDA 13",
                prefetch ? "cudaMemPrefetchAsync" : "cudaMemAdvise"),
        prefetch ? "pass cudaMemLocation{cudaMemLocationTypeDevice, device} in its place, and then "
                   "the flags 0"
                 : "pass cudaMemLocation{cudaMemLocationTypeDevice, device} in its place");
}

}  // namespace

std::vector<Warning> parse_warnings(std::string_view output, const Sources& sources) {
    std::vector<Warning> warnings;
    bool in_template = false;  // g++ says so before its warnings, and clang after each.
    for (const std::string_view line : split_lines(output)) {
        if (const std::size_t at = line.find(warning_mark); at != std::string_view::npos) {
            warnings.push_back({line_named(line.substr(0, at), sources),
                                std::string(line.substr(at + warning_mark.size())), in_template});
        } else if (has_part(line, ": note: in instantiation of") && !warnings.empty()) {
            warnings.back().in_template = true;
        } else if (has_part(line, ": In ") || has_part(line, ": At ")) {
            in_template = has_part(line, "In instantiation of");
        }
    }
    std::erase_if(warnings, [](const Warning& warning) { return warning.line.file == nullptr; });
    return warnings;
}

std::string without_warnings(std::string_view output) {
    std::string rest;
    bool in_warning = false;
    for (const std::string_view line : split_lines(output)) {
        in_warning = has_part(line, warning_mark) || (in_warning && has_part(line, ": note: "));
        if (!in_warning) rest.append(line).append("\n");
    }
    return rest;
}

std::vector<Finding> findings_in(const std::vector<Warning>& warnings) {
    std::vector<Finding> findings;
    for (const Warning& warning : warnings) {
        if (has_part(warning.message, "clinic_old_location")) {
            findings.push_back(old_location(warning));
        } else if (std::optional<Finding> finding = judge_format(warning)) {
            findings.push_back(std::move(*finding));
        }
    }
    return findings;
}

std::vector<SourceLine> variable_length_arrays(const std::vector<Warning>& warnings) {
    std::vector<SourceLine> lines;
    for (const Warning& warning : warnings) {
        if (has_part(warning.message, "variable length array")) lines.push_back(warning.line);
    }
    return lines;
}

}  // namespace clinic::sim
