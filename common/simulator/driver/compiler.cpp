#include "simulator/driver/compiler.hpp"

#include <cstdlib>

#include "simulator/driver/compile.hpp"
#include "simulator/driver/launches.hpp"
#include "simulator/driver/toolchain_faults.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"

namespace clinic::sim {
namespace {

namespace fs = std::filesystem;
using Arguments = std::vector<std::string>;

void append(Arguments& arguments, std::initializer_list<std::string_view> more) {
    for (const std::string_view argument : more) arguments.emplace_back(argument);
}

/// The value of a predefined macro in a list of `#define` lines, or 0.
int macro_value(const std::string& macros, std::string_view name) {
    const std::string start = sformat("#define {} ", name);
    const std::size_t at = macros.find(start);
    return at == std::string::npos ? 0 : std::stoi(macros.substr(at + start.size(), 8));
}

/// A lesson's worker lies below the simulator's folder, and moves with it when it is installed.
std::string library_search_path(const fs::path& executable) {
    const fs::path folder = fs::absolute(executable).parent_path();
    const fs::path inside = fs::relative(folder, simulator_folder());
    if (inside.empty() || *inside.begin() == "..") return simulator_folder().string();
    return ("$ORIGIN" / fs::relative(simulator_folder(), folder)).string();
}

}  // namespace

Compiler::Compiler(fs::path scratch) : scratch_(std::move(scratch)) {
    ProcessResult failure;
    if (const char* chosen = std::getenv("CLINIC_CXX"); chosen != nullptr && *chosen != '\0') {
        if (try_program(chosen, failure)) return;
        throw_if_starved(failure);
        throw MachineFault(
            sformat("CLINIC_CXX names {}, which is no working g++ or clang++", chosen),
            "name another, or unset it");
    }
    for (const char* program : {CLINIC_BUILD_COMPILER, "c++", "g++", "clang++"}) {
        if (try_program(program, failure)) return;
    }
    throw_if_starved(failure);
    throw MachineFault("the simulator needs a C++ compiler", "install g++ or clang++");
}

bool Compiler::try_program(const std::string& program, ProcessResult& answer) {
    program_ = program;
    try {
        answer = run({"-x", "c++", "-E", "-dM", "/dev/null"});
    } catch (const CannotRun&) {
        return false;
    }
    clang_ = macro_value(answer.out, "__clang__") != 0;
    version_ = macro_value(answer.out, clang_ ? "__clang_major__" : "__GNUC__");
    return version_ > 0;
}

/// ThreadSanitizer's instrumentation calls a hook at each access, and the simulator supplies the
/// hooks. Any optimisation would merge accesses.
Arguments Compiler::instrumentation() const {
    Arguments arguments;
    append(arguments, {"-O0", "-fsanitize=thread", "-fwrapv", "-fno-strict-aliasing", "-fno-plt",
                       "-fno-builtin-printf", "-fno-builtin-memcpy", "-fno-builtin-memmove",
                       "-fno-builtin-memset", "-U_FORTIFY_SOURCE", "-fno-stack-protector"});
    // Without optimisation, libstdc++ 15 would abort at a bad index before we could see it.
    append(arguments, {"-D_GLIBCXX_NO_ASSERTIONS"});
    if (dialect_.aligned_types || dialect_.plain_vectors)
        append(arguments, {"-fsanitize=alignment"});
    // A variable that nothing set gets a value that the simulator knows.
    if (clang_ || version_ >= 12) append(arguments, {"-ftrivial-auto-var-init=pattern"});
    if (clang_) {
        append(arguments,
               {"-gdwarf-4", "-gline-tables-only", "-fsanitize=array-bounds", "-mllvm",
                "-tsan-instrument-read-before-write", "-mllvm",
                "-tsan-instrument-func-entry-exit=0", "-mllvm", "-tsan-distinguish-volatile"});
        // clang reports reads of threadIdx. This puts it among the program's own variables.
        append(arguments, {"-fdirect-access-external-data"});
    } else {
        append(arguments, {"-gdwarf-4", "-g1", "-fsanitize=bounds-strict",
                           "--param=tsan-instrument-func-entry-exit=0",
                           "--param=tsan-distinguish-volatile=1"});
    }
    return arguments;
}

Arguments Compiler::language_options(Language language) const {
    Arguments arguments;
    const fs::path headers = simulator_folder() / "include";
    append(arguments, {"-isystem", headers.native(), argument_text_definition, "-include",
                       (headers / "clinic/loops.h").native()});
    if (dialect_.plain_vectors) append(arguments, {"-DCLINIC_PLAIN_VECTORS"});
    if (language == Language::cuda)
        append(arguments, {"-include", (headers / "cuda_runtime.h").native()});
    if (language == Language::c) {
        append(arguments, {"-x", "c", "-std=gnu17"});
        // Compilers differ on a call of an undeclared function. See calls_that_need_stand_ins().
        append(arguments,
               {"-Wimplicit-function-declaration", "-Wno-error=implicit-function-declaration"});
    } else {
        append(arguments, {"-x", "c++", sformat("-std=gnu++{}", dialect_.standard)});
    }
    return arguments;
}

ProcessResult Compiler::compile(const fs::path& source, Language language,
                                const Arguments& options) const {
    Arguments arguments = instrumentation();
    append(arguments, {"-c", "-H", "-pipe", "-fdiagnostics-color=never", "-fno-show-column",
                       "-fno-diagnostics-show-option"});
    // Accept what nvcc accepts: `register`, narrowing in braces, a function that lacks a return.
    if (clang_) {
        append(arguments, {"-Wno-everything", "-fno-strict-return", "-fno-caret-diagnostics"});
    } else {
        append(arguments, {"-Wno-narrowing", "-ftrack-macro-expansion=0", "-fmax-errors=20",
                           "-fno-diagnostics-show-caret"});
        if (version_ >= 13) append(arguments, {"-fno-unreachable-traps"});
    }
    // Some findings come from these. See warnings.hpp.
    append(arguments, {"-Wformat", "-Wvla", "-Wdeprecated-declarations"});
    for (const Arguments& more : {language_options(language), options, {source.string()}})
        arguments.insert(arguments.end(), more.begin(), more.end());
    return run(std::move(arguments));
}

ProcessResult Compiler::preprocess(const fs::path& source, Language language,
                                   const Arguments& options) const {
    Arguments arguments = {"-E", "-w"};
    for (const Arguments& more : {language_options(language), options, {source.string()}})
        arguments.insert(arguments.end(), more.begin(), more.end());
    return run(std::move(arguments));
}

ProcessResult Compiler::link(const std::vector<fs::path>& objects, const fs::path& executable,
                             const Arguments& options) const {
    // There is no -fsanitize here: it would bring the real ThreadSanitizer in place of our hooks.
    Arguments arguments = {"-o", fs::absolute(executable).string()};
    for (const fs::path& object : objects) arguments.push_back(fs::absolute(object).string());
    arguments.insert(arguments.end(), options.begin(), options.end());
    const fs::path folder = simulator_folder();
    append(arguments, {"-Wl,--no-as-needed", (folder / "libclinic_sim.so").native(),
                       "@" + (folder / "link.rsp").string(), "-pthread"});
    // A compiler with an older C library of its own, as conda's, does not know all that ours uses.
    append(arguments, {"-Wl,--allow-shlib-undefined"});
    // -Wl would split a folder's name at its commas.
    append(arguments, {"-Xlinker", "-rpath", "-Xlinker", library_search_path(executable)});

    // gold takes a third of the usual linker's time. If it is missing or fails, that one decides.
    Arguments with_gold = arguments;
    with_gold.emplace_back("-fuse-ld=gold");
    ProcessResult result = run(std::move(with_gold));
    if (result.exit_status != 0) result = run(std::move(arguments));
    return result;
}

void Compiler::throw_if_at_fault(const ProcessResult& failure,
                                 std::vector<fs::path> objects) const {
    throw_if_toolchain_fault(failure, "CLINIC_CXX", [&] {
        // Its `main` is weak and comes last, so that a harness is linked with its own.
        const fs::path sample = scratch_ / "clinic_sample";
        replace_file(sample, "__attribute__((weak)) int main() { return cudaDeviceReset(); }\n");
        objects.push_back(scratch_ / "clinic_sample.o");
        const ProcessResult compiled = compile(sample, Language::cuda, {"-o", objects.back()});
        return compiled.exit_status != 0 ? compiled : link(objects, scratch_ / "clinic_sample.out");
    });
}

ProcessResult Compiler::run(Arguments arguments) const {
    arguments.insert(arguments.begin(), program_);
    // We read the messages, so they must be in English. A toolkit on the CPATH would be searched
    // before our headers.
    ProcessResult result =
        run_process({.arguments = std::move(arguments),
                     .environment = {{"LC_ALL", "C"}, {"CPATH", ""}, {"TMPDIR", scratch_}}});
    throw_if_interrupted();
    return result;
}

}  // namespace clinic::sim
