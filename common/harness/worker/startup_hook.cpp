// Lets a whole program serve as a worker too, so that its kernels can be tried on other sizes
// without compiling it again. None of the program's own start-up then runs, and so it opens no
// file.
#include <cstdlib>

#include "harness/worker/job.hpp"

namespace {

/// It comes after what tells the simulator of the sources, and before all else.
[[gnu::constructor(102)]] void work_if_asked(int argc, char** argv) {
    if (std::getenv(clinic::worker::hook_variable) != nullptr)
        std::exit(clinic::worker::do_job(argc, argv));
}

}  // namespace
