// Host arrays for a worker on a GPU.
#include <cstdlib>

/// Zeros lie on both sides, as on the simulator, so a small over-read gives the same symptom.
extern "C" void* clinic_host_array(const char* /*name*/, const char* /*type*/, std::size_t count,
                                   std::size_t element_bytes) {
    constexpr std::size_t slack = std::size_t{1} << 16;
    auto* memory = static_cast<char*>(std::calloc(count * element_bytes + 2 * slack, 1));
    return memory == nullptr ? nullptr : memory + slack;
}
