#include "simulator/driver/compile.hpp"

#include <algorithm>

#include "simulator/driver/compiler.hpp"
#include "simulator/driver/diagnostics.hpp"
#include "simulator/driver/sources.hpp"
#include "simulator/driver/stand_ins.hpp"
#include "simulator/driver/toolkit.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/pattern.hpp"
#include "support/program.hpp"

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

/// One build, from its sources to its executable.
class Job {
public:
    explicit Job(const Build& build)
        : build_(build), sources_(build, scratch_.path()), compiler_(scratch_.path()) {
        for (const fs::path& path : build.sources) {
            const SourceFile* source = &sources_.add(path);
            if (std::find(units_.begin(), units_.end(), source) == units_.end())
                units_.push_back(source);
        }
    }

    void compile_all() {
        const SourceFile& first = *units_.front();
        if (language_of(first) == Language::cuda || !build_.epilogue.empty()) {
            compile_unit(first, Language::cuda, include(first), appendix());
        } else {
            compile_unit(first, language_of(first), include(first), "");
            compile_unit(first, Language::cuda, "", appendix());
        }
        for (const SourceFile* source : std::span(units_).subspan(1))
            compile_unit(*source, language_of(*source), include(*source), "");
    }

    void link(const fs::path& executable) {
        objects_.insert(objects_.end(), build_.objects.begin(), build_.objects.end());
        const ProcessResult result = compiler_.link(objects_, executable);
        if (result.exit_status != 0) throw_link_error(result.err, sources_);
    }

    [[nodiscard]] std::vector<fs::path> files_read() const {
        std::vector<fs::path> paths;
        for (const SourceFile& file : sources_.files()) paths.push_back(file.path);
        return paths;
    }

private:
    /// Including the copy keeps an open comment or a last backslash from reaching what follows.
    [[nodiscard]] std::string include(const SourceFile& source) const {
        const auto has_vectors = [](const SourceFile& file) {
            return file.text.find("vector<") != std::string::npos;
        };
        std::string text;
        if (sources_.optimizes() && std::ranges::any_of(sources_.files(), has_vectors))
            text = "#include <clinic/optimized_vector.h>\n";
        for (const std::string& definition : build_.definitions)
            text += define_directive(definition);
        return text + sformat("#include \"{}\"\n", source.copy);
    }

    /// The epilogue, and the text of every file, from which findings quote their lines.
    [[nodiscard]] std::string appendix() const {
        const auto leave_alone = [](const Include&) { return std::optional<std::string>(); };
        std::string text = Rewriter().rewrite(build_.epilogue, leave_alone) + "\n\n" + our_lines;
        int count = 0;
        for (const SourceFile& file : sources_.files()) {
            text += sformat("static const ::clinic::sim::SourceText clinic_source_{}({}, {});\n",
                            count++, string_literal(file.name), string_literal(file.text));
        }
        return text;
    }

    /// Our copies leave the compiler few includes to find, and none that could hide our headers.
    [[nodiscard]] std::vector<std::string> options(const SourceFile& source) const {
        std::vector<std::string> list = {"-iquote", fs::absolute(source.path).parent_path()};
        for (const fs::path& dir : sources_.include_dirs())
            list.insert(list.end(), {"-idirafter", fs::absolute(dir)});
        for (const std::string& definition : build_.definitions) {
            if (configures_libraries(definition)) list.push_back("-D" + definition);
        }
        list.insert(list.end(), {"-o", objects_.back()});
        return list;
    }

    std::vector<CompileError> try_compile(const SourceFile& source, Language language,
                                          const std::string& text) {
        const fs::path unit = scratch_.path() / "clinic_unit";
        write_scratch_file(unit, our_lines + text);
        const ProcessResult result = compiler_.compile(unit, language, options(source));
        refuse_real_toolkit(result.err, source);
        if (result.exit_status == 0) return {};
        std::vector<CompileError> errors = parse_errors(result.err, sources_);
        if (!errors.empty()) return errors;
        if (result.err.find("Error: ") != std::string::npos)
            throw CannotRun(sformat("{}: {}", source.name, not_simulated("its inline assembly")));
        throw CannotRun(
            sformat("the compiler failed on {}, with status {}", source.name, result.exit_status));
    }

    void compile_unit(const SourceFile& source, Language language, std::string text,
                      const std::string& appendix) {
        objects_.push_back(scratch_.path() / sformat("{}.o", objects_.size()));
        std::vector<CompileError> errors;
        do {
            errors = try_compile(source, language, text + appendix);
        } while (add_stand_ins(errors, text));
        if (errors.empty()) return;

        // An unclosed brace shows up in the epilogue. Without it, the compiler names the cause.
        if (errors.front().origin.starts_with("<clinic>") && !build_.epilogue.empty()) {
            std::vector<CompileError> own = try_compile(source, language, text);
            if (!own.empty()) errors = std::move(own);
        }
        throw_compile_errors(errors, source, sources_);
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
    std::vector<const SourceFile*> units_;
    std::vector<fs::path> objects_;
};

}  // namespace

fs::path simulator_folder() {
    return prefix() / "lib" / "clinic";
}

std::vector<fs::path> compile(const Build& build, const fs::path& executable) {
    if (build.sources.empty()) throw BadInput("there is no source file to compile");
    Job job(build);
    for (const char* part : {"include/cuda_runtime.h", "libclinic_sim.so", "link.rsp"}) {
        if (!fs::exists(simulator_folder() / part)) {
            throw CannotRun(sformat("{} is missing: build or install the project again",
                                    (simulator_folder() / part).string()));
        }
    }
    job.compile_all();
    job.link(executable);
    return job.files_read();
}

}  // namespace clinic::sim
