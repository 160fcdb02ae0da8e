#include "simulator/runtime/machine_memory.hpp"

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <string>

namespace clinic::sim {

std::size_t available_memory(std::size_t held) {
    std::size_t available = SIZE_MAX;
    std::size_t number = 0;
    std::ifstream totals("/proc/meminfo");
    for (std::string word; totals >> word;) {
        if (word == "MemAvailable:" && totals >> number) available = number << 10;
    }
    // Version 2 of control groups, which writes "max" for no limit; then version 1.
    for (const char* path :
         {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
        if (std::ifstream(path) >> number)
            available = std::min(available, number - std::min(number, held));
    }
    return available;
}

}  // namespace clinic::sim
