#include "harness/backend.hpp"

#include <sstream>

#include "support/error.hpp"
#include "support/format.hpp"
#include "support/process.hpp"
#include "support/program.hpp"

namespace clinic {
namespace {

/// The card; or the simulator, with the obstacle, if the card is of no use. Throws CannotRun if
/// there is none.
Backend probe_gpu() {
    Backend card;
    card.gpu = true;
    const std::filesystem::path probe = card.workers() / "probe";
    if (!std::filesystem::exists(probe)) {
        throw CannotRun("this copy was built without the CUDA Toolkit, so it cannot use a GPU");
    }
    const ProcessResult answer = run_process({.arguments = {probe}, .timeout_seconds = 60});
    throw_if_interrupted();
    std::istringstream words(answer.out);
    if (!std::getline(words >> card.architecture >> card.memory >> std::ws, card.device)) {
        throw CannotRun(sformat("there is no usable GPU: {}",
                                answer.out.empty() ? "the driver did not answer" : answer.out));
    }
    Backend simulator;
    if (card.architecture < oldest_card) {
        simulator.obstacle = sformat(
            "the lessons need a GPU of compute capability {:.1f} (Turing) or later, and the {} has "
            "{:.1f}",
            oldest_card / 10.0, card.device, card.architecture / 10.0);
    } else if (answer.exit_status != 0) {
        std::string cause;
        std::getline(words, cause);
        simulator.obstacle = sformat("the {} is not usable: {}", card.device, cause);
    }
    return simulator.obstacle.empty() ? card : simulator;
}

std::string obstacle_to(const Contract& contract, const Backend& card) {
    const Architecture& needs = contract.needs;
    if (!needs.met_by(card.architecture)) {
        return sformat(
            "lesson {} needs a GPU of compute capability {:.1f}{}, and the {} has {:.1f}",
            contract.name, needs.number / 10.0, needs.specific ? "" : " or later", card.device,
            card.architecture / 10.0);
    }
    // add_lesson.cmake leaves this file in place of the workers.
    if (std::filesystem::exists(card.workers() / (contract.name + ".unbuilt"))) {
        return sformat("lesson {} needs sm_{}, which the nvcc that built this copy does not know",
                       contract.name, needs.name());
    }
    return "";
}

}  // namespace

std::filesystem::path Backend::workers() const {
    return prefix() / "lib/clinic/workers" / name();
}

std::string Backend::description() const {
    return gpu ? sformat("the GPU ({})", device) : "the CPU simulator";
}

Backend choose_backend(std::string_view wanted) {
    if (wanted == "cpu") return {};
    try {
        Backend backend = probe_gpu();
        if (wanted == "gpu" && !backend.gpu) throw CannotRun(backend.obstacle);
        return backend;
    } catch (const CannotRun&) {
        if (wanted == "gpu") throw;
        return {};
    }
}

Backend choose_backend(std::string_view wanted, const Contract& contract) {
    Backend backend = backend_for(contract, choose_backend(wanted));
    if (wanted == "gpu" && !backend.gpu) {
        throw CannotRun(backend.obstacle + "; leave out --backend gpu to use the simulator");
    }
    return backend;
}

Backend backend_for(const Contract& contract, const Backend& backend) {
    Backend simulator;
    if (backend.gpu) simulator.obstacle = obstacle_to(contract, backend);
    return simulator.obstacle.empty() ? backend : simulator;
}

}  // namespace clinic
