#include "harness/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace clinic {

void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work,
                 const std::function<bool(std::size_t)>& enough) {
    std::vector<std::promise<void>> done(count);
    std::atomic<std::size_t> next = 0;
    const auto take_work = [&] {
        for (std::size_t i = next++; i < count; i = next++) {
            try {
                work(i);
                done[i].set_value();
            } catch (...) {
                next = count;
                done[i].set_exception(std::current_exception());
            }
        }
    };
    // More threads would mostly do work that comes after what is enough.
    std::vector<std::jthread> threads(std::clamp(std::thread::hardware_concurrency(), 1U, 8U));
    for (std::jthread& thread : threads) thread = std::jthread(take_work);
    for (std::size_t i = 0; i < count; ++i) {
        done[i].get_future().get();
        if (enough && enough(i)) break;
    }
    next = count;
}

}  // namespace clinic
