#include "course/options.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>

#include "course/catalogue.hpp"
#include "report/text/columns.hpp"
#include "report/text/style.hpp"
#include "report/text/trace_text.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/program.hpp"

namespace clinic {
namespace {

std::uint64_t parse_seed(const std::string& text) {
    std::uint64_t seed = 0;
    const auto [next, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
    if (error == std::errc() && *next == '\0') return seed;
    throw BadInput(sformat("--seed takes a whole number from 0 up, not '{}'", text));
}

std::string parse_backend(const std::string& text) {
    if (text == "auto" || text == "gpu" || text == "cpu") return text;
    throw BadInput(sformat("--backend takes auto, gpu or cpu, not '{}'", text));
}

ElementType parse_type(const std::string& text) {
    for (const ElementType type :
         {ElementType::float32, ElementType::float64, ElementType::int32}) {
        if (type_name(type) == text) return type;
    }
    throw BadInput(sformat("--type takes float, double or int, not '{}'", text));
}

std::string parse_name(const std::string& text) {
    return text;
}

/// Adds an option that takes one value, which `parse` turns into `target`.
template <typename Target, typename Parsed>
CLI::Option* add(CLI::App& app, const std::string& name, const char* value, Target& target,
                 Parsed (*parse)(const std::string&), const std::string& help) {
    const auto take = [name, parse, &target](const CLI::results_t& values) {
        if (values.front().empty()) throw BadInput(sformat("{} needs a value", name));
        target = parse(values.front());
        return true;
    };
    return app.add_option(name, take, help)->option_text(value);
}

void add_options(CLI::App& app, const Lesson& lesson, LessonOptions& options) {
    add(app, "--variant", "NAME|FILE.cu", options.variant, parse_name,
        "Judge only that source: yours, or this lesson's " + listed(lesson.variants));
    add(app, "--backend", "auto|gpu|cpu", options.backend, parse_backend,
        "auto takes a usable GPU, or else the simulator");
    add(app, "--size", "MxNxK", options.size, parse_size,
        "One trial on random inputs: 4×8 times 8×2 is 4x2x8, or 4x8,8x2");
    add(app, "--seed", "N", options.seed, parse_seed, "Which random inputs");
    add(app, "--a", "FILE", options.a, parse_name, "One trial on your matrix A: one row a line");
    add(app, "--b", "FILE", options.b, parse_name, "And your matrix B");
    // An empty group hides an option from the help.
    const std::string group = lesson.is_matvec() ? "Options" : "";
    add(app, "--input", "FILE", options.input, parse_name,
        "One trial on a data.txt: N, an NxN matrix, then N vector entries")
        ->group(group);
    add(app, "--type", "float|double|int", options.type, parse_type,
        "The element type (default: double)")
        ->group(group);
    add(app, "--output", "FILE", options.output, parse_name, "Write the result, right or wrong");
    app.add_flag("--diff", options.diff, "Show only the change that this lesson makes");
    const auto take_trace = [&options](const CLI::results_t& values) {
        options.trace = true;
        if (!values.empty() && !values.front().empty()) options.cell = parse_cell(values.front());
        return true;
    };
    app.add_option("--trace", take_trace, "Show what the threads did, or how one cell came about")
        ->expected(0, 1)
        ->option_text("[ROW,COL]");
    add(app, "--figure", "FILE", options.figure, parse_name, "Draw the trace, as .svg or .html");
    add(app, "--report", "FILE", options.report, parse_name,
        "Write the verdict and the findings as JSON");
    app.set_version_flag("--version", sformat("{} {}", lesson.name, version()));
}

std::string examples(const Lesson& lesson) {
    return sformat(
        "With no options it tells the whole story.\n\nExamples:\n"
        "  {2} {0}\n  {2} {0} --size {1}\n  {2} {0} --trace 0,0\n"
        "  {2} {0} --variant my.cu",
        lesson.number(), lesson.is_matvec() ? "100x1x100" : "16x16x32", clinic_command());
}

void require_consistent(const Lesson& lesson, const LessonOptions& options) {
    if (!lesson.is_matvec() && (!options.input.empty() || options.type)) {
        std::vector<std::string> numbers;
        for (const Lesson& other : lessons()) {
            if (other.is_matvec()) numbers.push_back(other.number());
        }
        throw BadInput(
            sformat("--input and --type are for lessons {}; this one takes --a "
                    "and --b, and its type is {}",
                    listed(numbers), type_name(lesson.type)));
    }
    if (options.a.empty() != options.b.empty()) throw BadInput("--a and --b go together");
    const int sources = static_cast<int>(options.size || options.seed) +
                        static_cast<int>(!options.a.empty()) +
                        static_cast<int>(!options.input.empty());
    if (sources > 1) {
        throw BadInput(
            "choose one kind of input: random (--size, --seed), matrices (--a, --b) or --input");
    }
    const bool runs = options.trace || !options.output.empty() || !options.figure.empty() ||
                      !options.report.empty();
    if (options.diff && runs) {
        throw BadInput("--diff runs nothing, so it has no --output, --report, --trace or --figure");
    }
}

}  // namespace

Shape parse_size(const std::string& text) {
    std::vector<std::int64_t> sides;
    std::string separators;
    const char* end = text.data() + text.size();
    for (const char* at = text.data();;) {
        const auto [next, error] = std::from_chars(at, end, sides.emplace_back());
        if (error == std::errc::result_out_of_range) {
            throw BadInput(sformat("--size {} is too large for any backend", text));
        }
        if (error != std::errc()) separators += '?';
        if (next == end) break;
        separators += *next == 'X' ? 'x' : *next;
        at = next + 1;
    }
    if (separators != "xx" && separators != "x,x") {
        throw BadInput(sformat(
            "--size takes MxNxK or MxK,KxN, so 4×8 times 8×2 is 4x2x8 or 4x8,8x2; not '{}'", text));
    }
    if (*std::min_element(sides.begin(), sides.end()) < 1) {
        throw BadInput(sformat("--size {}: each size must be at least 1", text));
    }
    if (sides.size() == 3) return {sides[0], sides[1], sides[2]};
    if (sides[1] == sides[2]) return {sides[0], sides[3], sides[1]};
    throw BadInput(sformat("--size {}: A must have as many columns as B has rows", text));
}

std::optional<LessonOptions> parse_options(const Lesson& lesson,
                                           const std::vector<std::string>& arguments) {
    CLI::App app(sformat("Lesson {}: {}", lesson.number(), lesson.title), lesson.name);
    LessonOptions options;
    add_options(app, lesson, options);
    app.footer(examples(lesson));
    app.allow_extras();
    try {
        app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::CallForHelp&) {
        show(app.help());
        return std::nullopt;
    } catch (const CLI::CallForVersion& request) {
        show(sformat("{}\n", request.what()));
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw BadInput(sformat("{}; see --help", error.what()));
    }
    if (!app.remaining().empty()) {
        const std::string extra = app.remaining().front();
        if (extra.ends_with(".cu")) throw BadInput("to judge that file, add --variant before it");
        throw BadInput(sformat("{} {}; see --help",
                               extra.starts_with('-') ? "unknown option" : "unexpected argument",
                               extra));
    }
    require_consistent(lesson, options);
    return options;
}

}  // namespace clinic
