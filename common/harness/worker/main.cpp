// Where a worker starts.
#include <string_view>

#include "harness/timer/timer.hpp"
#include "harness/worker/job.hpp"

int main(int argc, char** argv) {
    if (argc > 1 && std::string_view(argv[1]) == "--time" && clinic_time_worker != nullptr)
        return clinic_time_worker(argc, argv);
    return clinic::worker::do_job(argc, argv);
}
