#include "simulator/driver/diagnostics.hpp"

#include <algorithm>
#include <charconv>
#include <set>

#include "simulator/driver/slips.hpp"
#include "simulator/driver/toolkit.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace clinic::sim {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::size_t errors_shown = 3;
constexpr std::size_t longest_line = 240;

/// What follows `marker` in the text, or nothing.
std::string_view after(std::string_view text, std::string_view marker) {
    const std::size_t at = text.find(marker);
    return at == npos ? std::string_view() : text.substr(at + marker.size());
}

std::string_view up_to(std::string_view text, const char* stops) {
    return text.substr(0, text.find_first_of(stops));
}

std::string shortened(std::string_view text) {
    if (text.size() <= longest_line) return std::string(text);
    return sformat("{}...", text.substr(0, text.rfind(' ', longest_line)).substr(0, longest_line));
}

/// Sets `place` to the one in the learner's files that a line of output starts with, if any.
void locate(SourceLine& place, std::string_view line, const Sources& sources) {
    for (const std::string_view lead : {"In file included from ", "                 from "}) {
        if (line.starts_with(lead)) line.remove_prefix(lead.size());
    }
    for (const SourceFile& file : sources.files()) {
        if (!line.starts_with(file.name + ":")) continue;
        const char* digits = line.data() + file.name.size() + 1;
        if (std::from_chars(digits, line.end(), place.number).ec == std::errc()) place.file = &file;
    }
}

/// The name that a message of either compiler calls undeclared, or nothing.
std::string missing_name(std::string_view message) {
    if (const std::string_view rest = after(message, "no member named '");
        !rest.empty() && message.find("cudaDeviceProp'") != npos)
        return sformat("{}{}", property_prefix, up_to(rest, "'"));
    for (const char* lead :
         {"undeclared identifier '", "unknown type name '", "no template named '",
          "no member named '", "no type named '", "no arguments to '", "call to function '",
          "any field named '", "member initializer '", "incomplete type 'struct ",
          "incomplete type 'enum ", "use of enum '"}) {
        if (const std::string_view rest = after(message, lead); !rest.empty())
            return std::string(up_to(rest, "'"));
    }
    for (const char* tail :
         {"' was not declared", "' has not been declared", "' does not name a",
          "' is not a member of", "' is not a namespace", "' in namespace '", "' undeclared"}) {
        const std::size_t end = message.find(tail);
        if (end == npos) continue;
        const std::size_t start = message.find_last_of("':", end - 1) + 1;
        return std::string(message.substr(start, end - start));
    }
    return "";
}

std::string place_of(const CompileError& error, const SourceFile& source) {
    if (error.line.file != nullptr)
        return sformat("{}:{}", error.line.file->name, error.line.number);
    return error.origin.starts_with("<clinic>") ? source.name : error.origin;
}

/// What is wrong with a launch, where the compiler speaks of the code that we put in its place or
/// of shifts. Otherwise nothing.
std::string launch_mistake(const CompileError& error) {
    const auto says = [&](const char* patterns) { return matches_any(error.message, patterns); };
    const std::string_view line = error.line.text();
    if (says("*ExactLaunch* *DeducedLaunch*"))
        return "the arguments of this launch do not fit the kernel's parameters" + error.reason;
    if (!matches_any(line, "*<<*>>*")) return "";
    if (says("*call?to?'clinic_launch'* *call?to?'clinic_launch(*lambda*"))
        return "a launch takes <<<grid, block>>>, and may add a number of bytes and a stream";
    if (says("*before?'::'*")) return "a ; is missing before this launch";
    if (says("*before?'<'* expected?expression invalid?operands*void*"))
        return "a launch is written kernel<<<grid, block>>>(arguments), with three of each bracket";
    return "";
}

/// The compiler's words, unless they are about our code.
std::string plain_message(const CompileError& error) {
    if (std::string mistake = launch_mistake(error); !mistake.empty()) return mistake;
    if (error.message.starts_with("expected '}'") && error.origin.starts_with("<clinic>"))
        return "the { of this line is never closed: a } is missing somewhere below";
    const auto is_ours = [](std::string_view text) {
        return matches_any(text, "*clinic::* *CLINIC_* *clinic_* *'clinic'*");
    };
    const std::string_view message = error.message;
    // clang says only in a note why a call does not fit.
    if (!is_ours(message)) return shortened(message) + (is_ours(error.reason) ? "" : error.reason);
    const std::string_view without_hint = message.substr(0, message.find("; did you mean"));
    return is_ours(without_hint) ? "the arguments do not fit this call" : shortened(without_hint);
}

/// The first place where the learner's files have this word, or else the first file.
std::string first_use(std::string_view word, const Sources& sources) {
    for (const SourceFile& file : sources.files()) {
        const std::vector<Token> code = tokenize(file.text).code;
        const auto token = std::find(code.begin(), code.end(), word);
        if (token == code.end()) continue;
        return sformat("{}:{}", file.name,
                       1 + std::count(file.text.data(), token->text.data(), '\n'));
    }
    return sources.files().front().name;
}

/// The symbol after one of the phrases that the linkers use, without its quotes.
std::string symbol_after(std::string_view output, std::initializer_list<const char*> leads) {
    for (const char* lead : leads) {
        std::string_view rest = after(output, lead);
        if (rest.starts_with('`') || rest.starts_with('\'')) rest.remove_prefix(1);
        if (!rest.empty()) return std::string(up_to(rest, "'\n"));
    }
    return "";
}

std::string undefined_symbol(std::string_view output) {
    return symbol_after(output, {"undefined reference to ", "undefined symbol: "});
}

/// `f` for `void space::f<int>(int)`.
std::string bare_name(std::string_view symbol) {
    const std::string_view name = up_to(symbol, "<(");
    return std::string(name.substr(name.find_last_of(": ") + 1));
}

}  // namespace

std::vector<CompileError> parse_errors(std::string_view output, const Sources& sources) {
    std::vector<CompileError> errors;
    SourceLine context;  // g++ says what led to an error before it, and clang after it.
    for (const std::string_view line : split_lines(output)) {
        const std::string_view message = after(line, "error: ");
        if (!message.empty()) {
            CompileError error;
            if (!line.starts_with("<clinic>:")) error.line = context;
            locate(error.line, line, sources);
            error.message = message;
            const std::string_view origin = line.substr(0, line.find(": "));
            error.origin = origin.substr(origin.rfind('/') + 1);
            error.missing_name = missing_name(message);
            const std::string_view lead = line.substr(0, line.size() - message.size());
            error.of_compiler = !matches_any(lead, "*:[0-9]*:?* <*>:?*") ||
                                lead.ends_with("internal compiler error: ");
            error.ordinary = !error.of_compiler && lead.ends_with(": error: ") &&
                             (error.line.file != nullptr || line.starts_with("<clinic>:"));
            errors.push_back(std::move(error));
            context = {};
        } else if (line.find(": note: ") == npos) {
            if (context.file == nullptr || line.ends_with("required from here"))
                locate(context, line, sources);
        } else if (!errors.empty()) {
            CompileError& error = errors.back();
            if (error.line.file == nullptr) locate(error.line, line, sources);
            const std::string_view conversion = after(line, "no known conversion ");
            if (error.reason.empty() && !conversion.empty())
                error.reason = sformat(": no conversion {}", shortened(conversion));
        }
    }
    return errors;
}

std::string limit_behind(const CompileError& error, const Sources& sources) {
    // Our Thrust is a small part of the real one, so a use that it cannot take may well be right.
    if (matches_any(error.origin, "thrust*.h:*") ||
        (error.missing_name.empty() && error.message.find("thrust::") != npos))
        return not_simulated("this use of Thrust");
    std::string name = error.missing_name;
    for (const char* space : {"thrust", "nvtx3", "cuda"}) {
        const std::string_view message = error.message;
        if (!name.empty() &&
            matches_any(message.substr(0, message.find("; did you")),
                        sformat("*'{0}'* *[!a-z]{0}::*", space)) &&
            name != space)
            name = sformat("{}::{}", space, name);
    }
    // clang does not say which namespace it misses.
    if (error.message == "expected namespace name")
        name = up_to(after(error.line.text(), "namespace "), ":; ");
    return name.empty() ? "" : explain_missing_name(name, sources.toolkit_headers());
}

void refuse_real_toolkit(std::string_view output, const SourceFile& source) {
    for (const std::string_view line : split_lines(output)) {
        const std::string_view path = after(line, ". ");
        if (!line.starts_with('.') || !is_real_toolkit_header(path)) continue;
        throw CannotRun(sformat("{}: {}", source.name, not_simulated(below_include_folder(path))));
    }
}

void throw_compile_errors(const std::vector<CompileError>& errors, const SourceFile& source,
                          const Sources& sources) {
    for (const CompileError& error : errors) {
        if (const std::string limit = limit_behind(error, sources); !limit.empty())
            throw CannotRun(sformat("{}: {}", place_of(error, source), limit));
    }
    // A second error on a line, or one with no line, is nearly always an echo of the first.
    std::string text = sformat("{} does not compile", source.name);
    std::set<std::string> places;
    std::set<std::string> advised = {""};
    for (const CompileError& error : errors) {
        if (!places.empty() && error.line.file == nullptr) continue;
        const std::string place = place_of(error, source);
        if (!places.insert(place).second || places.size() > errors_shown) continue;
        text += sformat("\n{}: error: {}", place, plain_message(error));
        if (const std::string_view line = error.line.text(); !line.empty())
            text += sformat("\n{:5} | {}", error.line.number, shortened(line));
        const std::string advice = advice_on_slip(error.message, error.line.text());
        if (advised.insert(advice).second) text += "\n      = " + advice;
    }
    if (places.size() > errors_shown) text += "\nThere are more errors. Mend the first one first.";
    for (const std::string& header : sources.forgiven_headers())
        text += sformat("\n{} was not found. If it is needed, name its folder with -I.", header);
    throw BadInput(text);
}

std::string undefined_name(std::string_view output) {
    return bare_name(undefined_symbol(output));
}

void throw_link_error(std::string_view output, const Sources& sources) {
    const std::string missing = undefined_symbol(output);
    if (missing == "main") {
        throw NoMain(
            sformat("{} has no main function: name the source file that has it too, or add one "
                    "that launches the kernel",
                    sources.files().front().name));
    }
    if (!missing.empty()) {
        const std::string name = bare_name(missing);
        const std::string place = first_use(name, sources);
        const std::string limit = explain_missing_name(name, sources.toolkit_headers());
        if (!limit.empty()) throw CannotRun(sformat("{}: {}", place, limit));
        throw BadInput(sformat("{}: {} is used but never defined: is a source file missing?", place,
                               shortened(missing)));
    }
    const std::string twice =
        symbol_after(output, {"multiple definition of ", "duplicate symbol: "});
    if (!twice.empty()) {
        throw BadInput(sformat("{}: {} is defined in more than one of the source files",
                               first_use(bare_name(twice), sources), shortened(twice)));
    }
    throw CannotRun(sformat("the linker failed: {}", up_to(output, "\n")));
}

}  // namespace clinic::sim
