#include "simulator/libraries/cores.hpp"

#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>

#include <csignal>
#include <vector>

namespace clinic::sim {

std::int64_t core_count() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void in_parallel(std::int64_t count, const std::function<void(std::int64_t)>& work) {
    // Not std::thread: the simulator replaces pthread_create, to refuse the program's own threads.
    static const auto create =
        reinterpret_cast<decltype(&pthread_create)>(dlsym(RTLD_NEXT, "pthread_create"));
    struct Job {
        const std::function<void(std::int64_t)>* work;
        std::int64_t number;
        pthread_t thread{};
        bool started = false;
    };
    const auto run = [](void* job) -> void* {
        (*static_cast<Job*>(job)->work)(static_cast<Job*>(job)->number);
        return nullptr;
    };
    if (count == 1) work(0);
    if (count <= 1) return;
    std::vector<Job> jobs;
    jobs.reserve(count);
    for (std::int64_t number = 0; number < count; ++number) jobs.push_back({&work, number});

    // Signals are for the program's own thread, and the others inherit this mask.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    for (Job& job : jobs)
        job.started = job.number > 0 && create(&job.thread, nullptr, run, &job) == 0;
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    for (Job& job : jobs) job.started ? void(pthread_join(job.thread, nullptr)) : void(run(&job));
}

}  // namespace clinic::sim
