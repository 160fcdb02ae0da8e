/// @file
/// `launch`: a launch that the device refuses.
#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "checker/rules/rules.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

const char* advice_for(const sim::Configuration& launch, const std::string& reason) {
    if (reason.find("shared") != std::string::npos)
        return "use smaller tiles, or ask for more dynamic shared memory with cudaFuncSetAttribute";
    if (reason.find("registers") != std::string::npos)
        return "use a smaller block, such as 16×16, or give each thread fewer cells";
    if (launch.grid.x == 0 || launch.grid.y == 0)
        return "integer division rounds down: round the grid up, with (n + block - 1) / block";
    return "use a fixed block such as 16×16, and cover the matrix with a grid that is rounded up; "
           "the grid comes first in <<<grid, block>>>";
}

class LaunchCheck final : public sim::Observer {
    void on_refused_launch(const sim::Launch& launch, const std::string& reason) override {
        const sim::Configuration& configuration = launch.configuration;
        Finding finding = error_at(launch.site.place(), "launch",
                                   sformat("{} never ran: {}", configuration.kernel, reason));
        finding.details = {
            sformat("the grid is {} and the block is {}", extent_name(configuration.grid),
                    extent_name(configuration.block)),
            "only cudaGetLastError() tells of this: cudaDeviceSynchronize() returns success"};
        finding.advice = advice_for(configuration, reason);
        finding.lesson = "05_launch_config";
        report(finding);
    }
};

}  // namespace

sim::Observer* launch_check() {
    return new LaunchCheck;
}

}  // namespace clinic::checker
