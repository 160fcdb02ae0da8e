#include "harness/backend.hpp"

#include <cstdlib>
#include <filesystem>

#include "support/error.hpp"
#include "support/format.hpp"
#include "support/process.hpp"
#include "support/program.hpp"

namespace clinic {
namespace {

Backend probe_gpu() {
    const std::filesystem::path probe = prefix() / "lib/clinic/workers/gpu/probe";
    if (!std::filesystem::exists(probe)) {
        throw CannotRun("this copy was built without the CUDA Toolkit, so it cannot use a GPU");
    }
    const ProcessResult answer = run_process({.arguments = {probe}, .timeout_seconds = 60});
    throw_if_interrupted();
    if (answer.exit_status != 0) {
        throw CannotRun(sformat("there is no usable GPU: {}",
                                answer.out.empty() ? "the driver did not answer" : answer.out));
    }
    Backend backend;
    backend.gpu = true;
    char* rest = nullptr;
    backend.architecture = static_cast<int>(std::strtol(answer.out.c_str(), &rest, 10));
    backend.memory = std::strtoll(rest, &rest, 10);
    backend.device = *rest == ' ' ? rest + 1 : rest;
    return backend;
}

}  // namespace

std::string Backend::description() const {
    return gpu ? sformat("the GPU ({})", device) : "the CPU simulator";
}

Backend choose_backend(std::string_view wanted) {
    if (wanted == "cpu") return {};
    try {
        return probe_gpu();
    } catch (const CannotRun&) {
        if (wanted == "gpu") throw;
        return {};
    }
}

}  // namespace clinic
