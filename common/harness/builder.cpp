#include "harness/builder.hpp"

#include <optional>

#include "harness/nvcc.hpp"
#include "simulator/driver/toolchain_faults.hpp"
#include "support/encoding.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/pattern.hpp"
#include "support/program.hpp"

namespace clinic {
namespace {

namespace fs = std::filesystem;

/// The learner's file may keep a `main` of its own. The harness's is the one that runs.
constexpr const char* hide_main = "main=clinic_unused_main";

/// A function that a lesson's adapter calls.
struct RequiredFunction {
    std::string name;
    std::string declaration;
};

/// The type as the lessons and the compiler write it.
std::string_view cuda_name(ElementType type) {
    return type == ElementType::float16 ? "__half" : type_name(type);
}

std::vector<RequiredFunction> functions_of(const Contract& contract) {
    const std::string parameters = sformat(
        "(const {0}* a, const {0}* b, {0}* c, int m, int n, int k)", cuda_name(contract.type));
    const RequiredFunction launch = {"launch", "cudaError_t launch" + parameters};
    switch (contract.kind) {
        case Kind::multiply:
            return {{"multiply", "void multiply" + parameters}};
        case Kind::files:
            return {{"multiply_file",
                     "template <typename T> void multiply_file(const char* input, const char* "
                     "output)"}};
        case Kind::timing:
            return {launch, {"time_launch", "float time_launch" + parameters}};
        case Kind::matvec:
            return {{"launch",
                     "template <typename T> cudaError_t launch(const T* a, const T* x, T* y, int "
                     "m, int k)"}};
        case Kind::launch:
            break;
    }
    return {launch};
}

std::string adapter_of(const Contract& contract) {
    return read_file(prefix() / "share/clinic/adapters" / (contract.name + ".inc"));
}

/// Another element type, if the text has pointers both to it and to the one that is wanted.
std::optional<ElementType> mistaken_type(const std::string& text, ElementType wanted) {
    const auto points_to = [&](ElementType type) {
        return matches_any(text, sformat("*[!_a-z]{0}[*]* *[!_a-z]{0}?[*]*", cuda_name(type)));
    };
    for (const ElementType type :
         {ElementType::float32, ElementType::float64, ElementType::int32, ElementType::float16}) {
        if (type != wanted && points_to(type) && points_to(wanted)) return type;
    }
    return std::nullopt;
}

/// The compiler's words about our adapter mean little to the learner, so say what it calls.
std::string explain(const std::string& compile_error, const Variant& variant) {
    const Contract& contract = variant.contract;
    std::string text = compile_error;
    // A complaint about a launch names no types, but the source does.
    const bool of_launch = compile_error.find("this launch") != std::string::npos;
    const std::optional<ElementType> mistaken =
        mistaken_type(of_launch ? read_text(variant.source) : compile_error, contract.type);
    if (mistaken && !is_matvec(contract.kind)) {
        text = sformat(
            "{0}: the matrices here hold {1}s, but this file takes them as {2}s: write "
            "{1} in place of {2}\n{3}",
            variant.label(), cuda_name(contract.type), cuda_name(*mistaken), text);
    }
    for (const RequiredFunction& function : functions_of(contract)) {
        if (compile_error.find("'" + function.name) == std::string::npos &&
            compile_error.find(" " + function.name + "(") == std::string::npos)
            continue;
        const std::string need = sformat("it must define `{}`", function.declaration);
        if (read_text(variant.source).find(function.name) == std::string::npos) {
            return sformat("{}: {}; a whole program goes to `{} check`", variant.label(), need,
                           clinic_command());
        }
        text += sformat("\n{}: note: {}", variant.label(), need);
    }
    return text;
}

void build_for_gpu(const Variant& variant, const Backend& backend, const fs::path& executable) {
    const Architecture card = {backend.architecture, variant.contract.needs.specific};
    const auto build_in = [&](const fs::path& folder, const fs::path& source,
                              const std::string& adapter) {
        fs::create_symlink(backend.workers() / "libharness.a", folder / "libharness.a");
        fs::create_directory_symlink(lessons_folder(), folder / "lessons");
        const std::optional<ProcessResult> result =
            run_nvcc(source, adapter,
                     {sformat("-gencode=arch=compute_{0},code=sm_{0}", card.name()),
                      sformat("-D{}", hide_main), "-Ilessons", "libharness.a",
                      "-Xlinker=--undefined=clinic_time_worker", "-o", "worker"},
                     folder);
        if (result) return *result;
        throw CannotRun(
            "your own file needs nvcc to run on a GPU: put it on the PATH, or add --backend cpu");
    };
    const TemporaryDirectory scratch;
    const ProcessResult result =
        build_in(scratch.path(), variant.source, adapter_of(variant.contract));
    if (result.exit_status == 0) return fs::rename(scratch.path() / "worker", executable);
    // nvcc starts an error in the code with its place, as in `my.cu(12): error`.
    if (result.err.find(variant.source.string() + '(') == std::string::npos) {
        sim::throw_if_toolchain_fault(result, "CUDACXX", [&] {
            return build_in(TemporaryDirectory().path(), "/dev/null",
                            "__global__ void sample() {}");
        });
    }
    throw BadInput(
        sformat("nvcc cannot compile {}:\n{}{}", variant.label(), result.out, result.err));
}

}  // namespace

void build_simulated_worker(sim::Build build, const fs::path& executable) {
    build.definitions.emplace_back(hide_main);
    build.objects.push_back(Backend{}.workers() / "libharness.a");
    sim::compile(build, executable);
}

fs::path lessons_folder() {
    return prefix() / "share/clinic/lessons";
}

std::vector<fs::path> files_of(const Variant& variant) {
    return sim::files_of({.sources = {variant.source}, .include_dirs = {lessons_folder()}});
}

void build_worker(const Variant& variant, const Backend& backend, const fs::path& executable) {
    try {
        if (backend.gpu) {
            build_for_gpu(variant, backend, executable);
        } else {
            build_simulated_worker({.sources = {variant.source},
                                    .include_dirs = {lessons_folder()},
                                    .epilogue = adapter_of(variant.contract)},
                                   executable);
        }
    } catch (const BadInput& error) {
        throw BadInput(explain(error.what(), variant));
    }
}

}  // namespace clinic
