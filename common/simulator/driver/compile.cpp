#include "simulator/driver/compile.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "simulator/driver/compiler.hpp"
#include "simulator/driver/contents.hpp"
#include "simulator/driver/diagnostics.hpp"
#include "simulator/driver/dialects.hpp"
#include "simulator/driver/dynamic_shared.hpp"
#include "simulator/driver/facts.hpp"
#include "simulator/driver/missing_headers.hpp"
#include "simulator/driver/pruning.hpp"
#include "simulator/driver/refusals.hpp"
#include "simulator/driver/sources.hpp"
#include "simulator/driver/stand_ins.hpp"
#include "simulator/driver/toolchain_faults.hpp"
#include "simulator/driver/toolkit.hpp"
#include "simulator/driver/warnings.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/pattern.hpp"
#include "support/program.hpp"
#include "support/text.hpp"

namespace clinic::sim {
namespace {

namespace fs = std::filesystem;

/// The simulator points no finding at lines of this name.
constexpr const char* our_lines = "#line 1 \"<clinic>\"\n";

/// nvcc hands .c and .cpp files to the host's compiler. We do too, unless they use CUDA.
Language language_of(const SourceFile& source) {
    const std::string extension = source.path.extension().string();
    if (source.uses_cuda) return Language::cuda;
    if (extension == ".c") return Language::c;
    return matches_any(extension, ".cpp .cc .cxx") ? Language::cpp : Language::cuda;
}

/// Such a macro must come before our headers. The others come after them, where a short name such
/// as `T` or `N` can do no harm.
bool configures_libraries(const std::string& definition) {
    return matches_any(definition, "_* NDEBUG* CUDA_*");
}

/// The directive that does what a `-D` option would.
std::string define_directive(std::string definition) {
    const std::size_t equals = definition.find('=');
    if (!matches_any(definition, "[A-Za-z_]*") || definition.find('\n') != std::string::npos)
        throw BadInput(sformat("-D takes NAME or NAME=VALUE, not '{}'", definition));
    if (equals == std::string::npos) return sformat("#define {} 1\n", definition);
    definition[equals] = ' ';
    return sformat("#define {}\n\n", definition);
}

std::vector<fs::path> paths_of(const Sources& sources) {
    std::vector<fs::path> paths;
    for (const SourceFile& file : sources.files()) paths.push_back(file.path);
    return paths;
}

/// Why a source did not compile.
struct Failure {
    const SourceFile* source;
    std::size_t sources_done;
    std::vector<CompileError> errors;

    /// Errors that only a wrong dialect causes come on top of the learner's own.
    [[nodiscard]] bool is_closer_than(const Failure& other) const {
        return sources_done != other.sources_done ? sources_done > other.sources_done
                                                  : errors.size() < other.errors.size();
    }
};

/// One build, from its sources to its executable.
class Job {
public:
    explicit Job(const Build& build) : build_(build), sources_(build), compiler_(scratch_.path()) {
        if (build.sources.empty()) throw BadInput("there is no source file to compile");
        for (const fs::path& path : build.sources) {
            const SourceFile* source = &sources_.add(path);
            if (std::find(units_.begin(), units_.end(), source) == units_.end())
                units_.push_back(source);
        }
        for (const auto& [name, text] : sources_.copies()) scratch_.write(name, text);
        if (!build.judge_text) return;
        std::string copies;
        for (const SourceFile& file : sources_.files()) copies += sources_.copies().at(file.copy);
        outline_.emplace(std::move(copies), sources_);
    }

    void compile_all() {
        std::optional<Failure> closest;
        for (const Dialect& dialect : dialects_for(sources_)) {
            compiler_.set_dialect(dialect);
            std::optional<Failure> failure = compile_units();
            if (!failure) return;
            if (!closest || failure->is_closer_than(*closest)) closest = std::move(failure);
        }
        if (!closest) return;
        pruner_.throw_if_to_blame(*closest->source, closest->errors.front().missing_name);
        throw_compile_errors(closest->errors, *closest->source, sources_);
    }

    /// Adds an object with the findings that the text alone gives, if there are any.
    void judge_text() {
        if (!outline_) return;
        std::vector<Finding> findings;
        // Macros and `#if` can mislead, so a suspicion is checked on the expanded text.
        const bool suspect = !refusals_in(*outline_).empty();
        for (const SourceFile* source : units_) {
            if (!suspect || language_of(*source) != Language::cuda) continue;
            for (Finding& finding : sure_refusals_in(*source))
                findings.push_back(std::move(finding));
        }
        for (Finding& finding : findings_in(warnings_)) findings.push_back(std::move(finding));
        if (findings.empty()) return;
        if (const auto failure =
                compile_unit(*units_.front(), Language::cpp, "", facts_of(findings)))
            throw_compile_errors(failure->errors, *failure->source, sources_);
    }

    void link(const fs::path& executable) {
        objects_.insert(objects_.end(), build_.objects.begin(), build_.objects.end());
        const ProcessResult result = compiler_.link(objects_, executable);
        if (result.exit_status == 0 || (build_.forgive_missing && link_with_stubs(executable)))
            return;
        compiler_.throw_if_at_fault(result, build_.objects);
        pruner_.throw_if_to_blame(*units_.front(), undefined_name(result.err));
        throw_link_error(result.err, sources_);
    }

    [[nodiscard]] Contents contents() const {
        return contents_of(Outline(expanded(*units_.front(), ""), sources_), sources_);
    }

    [[nodiscard]] const Sources& sources() const { return sources_; }

private:
    /// Only a mangled name is surely a function's.
    bool link_with_stubs(const fs::path& executable) {
        const std::string errors = compiler_.link(objects_, executable, {"-Wl,--no-demangle"}).err;
        std::vector<std::string> stubs;
        for (const std::string_view line : split_lines(errors)) {
            if (const std::string symbol = undefined_name(line); symbol.starts_with("_Z"))
                stubs.push_back(sformat("-Wl,--defsym={}=clinic_missing_function", symbol));
        }
        return compiler_.link(objects_, executable, stubs).exit_status == 0;
    }

    std::optional<Failure> compile_units() {
        objects_.clear();
        warnings_.clear();
        const SourceFile& first = *units_.front();
        const bool joined = language_of(first) == Language::cuda || !build_.epilogue.empty();
        std::optional<Failure> failure =
            joined ? compile_unit(first, Language::cuda, include(first), appendix())
                   : compile_unit(first, language_of(first), include(first), "");
        if (!failure && !joined) failure = compile_unit(first, Language::cuda, "", appendix());
        for (const SourceFile* source : std::span(units_).subspan(1)) {
            if (!failure)
                failure = compile_unit(*source, language_of(*source), include(*source), "");
        }
        return failure;
    }

    [[nodiscard]] std::vector<Finding> refusals_in(const Outline& outline) const {
        std::vector<Finding> findings = refused_code(outline, variable_length_arrays(warnings_));
        for (Finding& finding : missing_headers(outline, sources_))
            findings.push_back(std::move(finding));
        return findings;
    }

    /// nvcc reads a source once for each side. Only what both readings show counts.
    [[nodiscard]] std::vector<Finding> sure_refusals_in(const SourceFile& source) const {
        std::vector<Finding> findings = refusals_in(Outline(expanded(source, ""), sources_));
        if (findings.empty() || !sources_.contain("__CUDA_ARCH__")) return findings;
        const std::vector<Finding> for_host =
            refusals_in(Outline(expanded(source, "#undef __CUDA_ARCH__\n"), sources_));
        std::erase_if(findings, [&](const Finding& finding) {
            return std::ranges::none_of(for_host, [&](const Finding& other) {
                return other.line == finding.line && other.message == finding.message;
            });
        });
        return findings;
    }

    /// Returns the file that the compiler is to be given.
    [[nodiscard]] fs::path write_unit(const std::string& text) const {
        constexpr const char* name = "clinic_unit";
        scratch_.write(name, our_lines + text);
        return scratch_.path() / name;
    }

    /// A source with its headers, and with all macros expanded but those that an Outline reads.
    [[nodiscard]] std::string expanded(const SourceFile& source, const char* directives) const {
        const fs::path unit = write_unit(Outline::keep_keywords() + directives + include(source));
        ProcessResult result = compiler_.preprocess(unit, Language::cuda, options(source));
        if (result.exit_status != 0) errors_in(result, source);
        return std::move(result.out);
    }

    /// What a compiler that failed says of the code. Throws if the fault lies elsewhere.
    std::vector<CompileError> errors_in(const ProcessResult& failure,
                                        const SourceFile& source) const {
        std::vector<CompileError> errors = parse_errors(without_warnings(failure.err), sources_);
        for (CompileError& error : errors) error.message = explain_dynamic_shared(error.message);
        if (!errors.empty() && errors.front().ordinary) return errors;
        if (!std::exchange(compiler_tried_, true)) compiler_.throw_if_at_fault(failure);
        if (!errors.empty() && !errors.front().of_compiler) return errors;
        throw_if_starved(failure);
        if (failure.err.find("Error: ") != std::string::npos)
            throw CannotRun(sformat("{}: {}", source.name, not_simulated("its inline assembly")));
        throw MachineFault(
            sformat("the compiler broke down on {} ({})", source.name, complaint_of(failure)),
            "set CLINIC_CXX to another compiler");
    }

    [[nodiscard]] std::string defines() const {
        std::string text;
        for (const std::string& definition : build_.definitions)
            text += define_directive(definition);
        return text;
    }

    /// Including the copy keeps an open comment or a last backslash from reaching what follows.
    [[nodiscard]] std::string include(const SourceFile& source) const {
        std::string text = sources_.contain("<random>") ? "#define CLINIC_USES_RANDOM\n" : "";
        if (!text.empty() || (sources_.optimizes() && sources_.contain("vector<")))
            text += "#include <clinic/optimized_headers.h>\n";
        return text + defines() + sformat("#include \"{}\"\n", source.copy);
    }

    /// The epilogue, the text of every file, from which findings quote their lines, and the facts.
    [[nodiscard]] std::string appendix() const {
        const auto leave_alone = [](const Include&) { return std::optional<std::string>(); };
        std::string text = Rewriter().rewrite(build_.epilogue, leave_alone) + "\n\n" + our_lines;
        // A debugger knows only those types that the program uses.
        if (build_.debug) text += "uint3 clinic_index_type;\n";
        int count = 0;
        for (const SourceFile& file : sources_.files()) {
            // Before the program's own start-up, and so before the harness's start-up hook.
            text += sformat(
                "[[gnu::init_priority(101)]] static const ::clinic_sim::SourceText "
                "clinic_source_{}({}, {});\n",
                count++, string_literal(file.name), string_literal(file.text));
        }
        return outline_ ? text + facts_of(*outline_, units_, defines(), sources_) : text;
    }

    /// Our copies leave the compiler few includes to find, and none that could hide our headers.
    [[nodiscard]] std::vector<std::string> options(const SourceFile& source) const {
        std::vector<std::string> list = {"-iquote", fs::absolute(source.path).parent_path()};
        for (const fs::path& dir : sources_.include_dirs())
            list.insert(list.end(), {"-idirafter", fs::absolute(dir)});
        for (const std::string& definition : build_.definitions) {
            if (configures_libraries(definition)) list.push_back("-D" + definition);
        }
        if (build_.debug) list.emplace_back("-g");
        return list;
    }

    std::vector<CompileError> try_compile(const SourceFile& source, Language language,
                                          const std::string& text) {
        std::vector<std::string> list = options(source);
        list.insert(list.end(), {"-o", objects_.back()});
        const ProcessResult result = compiler_.compile(write_unit(text), language, list);
        refuse_real_toolkit(result.err, source);
        if (result.exit_status != 0) return errors_in(result, source);
        const std::vector<Warning> warnings = parse_warnings(result.err, sources_);
        std::vector<CompileError> errors = calls_that_need_stand_ins(warnings);
        if (errors.empty()) warnings_.insert(warnings_.end(), warnings.begin(), warnings.end());
        return errors;
    }

    std::optional<Failure> compile_unit(const SourceFile& source, Language language,
                                        std::string text, const std::string& appendix) {
        objects_.push_back(scratch_.path() / sformat("{}.o", objects_.size()));
        std::vector<CompileError> errors;
        do {
            errors = try_compile(source, language, text + appendix);
        } while (add_stand_ins(errors, text) || pruner_.prune(errors));
        if (errors.empty()) return std::nullopt;

        // An unclosed brace shows up in the epilogue. Without it, the compiler names the cause.
        if (errors.front().origin.starts_with("<clinic>") && !build_.epilogue.empty()) {
            std::vector<CompileError> own = try_compile(source, language, text);
            if (!own.empty()) errors = std::move(own);
        }
        return Failure{&source, objects_.size(), std::move(errors)};
    }

    /// Returns whether it added any.
    static bool add_stand_ins(const std::vector<CompileError>& errors, std::string& text) {
        const std::size_t size = text.size();
        for (const CompileError& error : errors) {
            const std::string_view code = stand_in_for(error.missing_name);
            if (text.find(code) == std::string::npos) text.insert(0, code);
        }
        return text.size() > size;
    }

    const Build& build_;
    TemporaryDirectory scratch_;
    Sources sources_;
    Compiler compiler_;
    mutable bool compiler_tried_ = false;  // It has built a sample, which takes time.
    Pruner pruner_{sources_, scratch_};
    std::vector<const SourceFile*> units_;
    std::vector<fs::path> objects_;
    std::vector<Warning> warnings_;
    std::optional<Outline> outline_;  // Of all files as they were written, if the text is judged.
};

}  // namespace

fs::path simulator_folder() {
    return prefix() / "lib" / "clinic";
}

std::vector<fs::path> files_of(const Build& build) {
    Sources sources(build);
    for (const fs::path& path : build.sources) {
        try {
            // A pipe can be read only once.
            if (std::error_code ignored; fs::is_regular_file(path, ignored)) sources.add(path);
        } catch (const BadInput&) {
            continue;  // compile() will say why.
        }
    }
    std::vector<fs::path> paths = paths_of(sources);
    paths.insert(paths.end(), build.sources.begin(), build.sources.end());
    return paths;
}

Contents read_contents(const Build& build) {
    return Job(build).contents();
}

std::vector<fs::path> compile(const Build& build, const fs::path& executable) {
    Job job(build);
    for (const char* part : {"include/cuda_runtime.h", "libclinic_sim.so", "link.rsp"}) {
        if (!fs::exists(simulator_folder() / part)) {
            throw MachineFault(sformat("{} is missing", (simulator_folder() / part).string()),
                               "build or install the project again");
        }
    }
    job.compile_all();
    job.judge_text();
    job.link(executable);
    return paths_of(job.sources());
}

}  // namespace clinic::sim
