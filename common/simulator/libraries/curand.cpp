/// @file
/// cuRAND's generators, and their fills.
#include "simulator/include/curand.h"

#include <algorithm>
#include <set>

#include "simulator/include/clinic/random_stream.h"
#include "simulator/libraries/work.hpp"
#include "simulator/runtime/streams.hpp"
#include "support/format.hpp"

/// What a curandGenerator_t points to.
struct curandGenerator_st {
    bool on_host = false;                 ///< It fills the host's memory, and at once.
    cudaStream_t stream = nullptr;        ///< Where its fills are queued otherwise.
    unsigned long long seed = 0;          ///< The last that it was given.
    unsigned long long offset = 0;        ///< Likewise.
    clinic::sim::RandomStream numbers{};  ///< What it draws from.
};

namespace clinic::sim {
namespace {

std::set<curandGenerator_t>& live_generators() {
    static auto* all = new std::set<curandGenerator_t>;
    return *all;
}

/// Whether a call may use a generator. If not, it has been turned down.
bool accepts_generator(const char* name, curandGenerator_t generator) {
    if (live_generators().contains(generator)) return true;
    refuse_call({name, "CURAND_STATUS_NOT_INITIALIZED",
                 "its generator was never created, or has been destroyed"});
    return false;
}

curandStatus_t create_generator(const char* name, curandGenerator_t* generator,
                                curandRngType_t type, bool on_host) {
    const std::set known = {CURAND_RNG_PSEUDO_DEFAULT,  CURAND_RNG_PSEUDO_XORWOW,
                            CURAND_RNG_PSEUDO_MRG32K3A, CURAND_RNG_PSEUDO_MTGP32,
                            CURAND_RNG_PSEUDO_MT19937,  CURAND_RNG_PSEUDO_PHILOX4_32_10};
    if (!known.contains(type)) {
        refuse_call({name, "CURAND_STATUS_TYPE_ERROR", "there is no such kind of generator"});
        return CURAND_STATUS_TYPE_ERROR;
    }
    *generator = *live_generators().insert(new curandGenerator_st{on_host}).first;
    (*generator)->numbers.start(0, 0, 0);
    return CURAND_STATUS_SUCCESS;
}

/// Sets the seed or the offset, either of which starts the numbers anew.
curandStatus_t restart(const char* name, curandGenerator_t generator,
                       unsigned long long curandGenerator_st::*setting, unsigned long long value) {
    if (!accepts_generator(name, generator)) return CURAND_STATUS_NOT_INITIALIZED;
    generator->*setting = value;
    generator->numbers.start(generator->seed, 0, generator->offset);
    return CURAND_STATUS_SUCCESS;
}

/// Sets each of `count` elements to what `draw` makes of the generator's numbers.
template <typename Number, typename Draw>
curandStatus_t generate(const char* name, curandGenerator_t generator, Number* to,
                        std::size_t count, Draw draw) {
    if (!accepts_generator(name, generator)) return CURAND_STATUS_NOT_INITIALIZED;
    if (count == 0) return CURAND_STATUS_SUCCESS;
    LibraryOperand output =
        examined({"the output", OperandKind::vector, address_of(to),
                  type_named(element_name<Number>).value(), 1,
                  static_cast<std::int64_t>(std::min<std::size_t>(count, INT64_MAX))});
    output.read = false;
    output.written = true;
    const auto compute = [&] {
        for (std::size_t i = 0; i < count; ++i)
            to[i] = static_cast<Number>(std::invoke(draw, generator->numbers));
        if (output.region != nullptr) ++output.region->version;
    };
    if (generator->on_host) {
        compute();
        return CURAND_STATUS_SUCCESS;
    }
    return submit_work({name, {output}}, generator->stream, "CURAND_STATUS_LAUNCH_FAILURE", compute)
               ? CURAND_STATUS_SUCCESS
               : CURAND_STATUS_LAUNCH_FAILURE;
}

template <typename Number>
curandStatus_t generate_normal(const char* name, curandGenerator_t generator, Number* to,
                               std::size_t count, Number mean, Number deviation, bool logarithmic) {
    if (count % 2 != 0) {
        refuse_call({name, "CURAND_STATUS_LENGTH_NOT_MULTIPLE",
                     sformat("it is asked for {} numbers, but makes them in pairs", count),
                     "round the count, and the allocation, up to an even number"});
        return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
    }
    return generate(name, generator, to, count, [=](RandomStream& numbers) {
        const double value = mean + deviation * numbers.normal();
        return logarithmic ? exp(value) : value;
    });
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

curandStatus_t curandCreateGenerator(curandGenerator_t* generator, curandRngType_t type) {
    return create_generator(__func__, generator, type, false);
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t* generator, curandRngType_t type) {
    return create_generator(__func__, generator, type, true);
}

curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
    if (live_generators().erase(generator) == 0) return CURAND_STATUS_NOT_INITIALIZED;
    // It frees device memory of its own, and that waits.
    if (!generator->on_host) wait_for_device();
    delete generator;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
    if (!accepts_generator(__func__, generator)) return CURAND_STATUS_NOT_INITIALIZED;
    generator->stream = stream;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator,
                                                  unsigned long long seed) {
    return restart(__func__, generator, &curandGenerator_st::seed, seed);
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset) {
    return restart(__func__, generator, &curandGenerator_st::offset, offset);
}

curandStatus_t curandGenerate(curandGenerator_t generator, unsigned* to, std::size_t count) {
    return generate(__func__, generator, to, count, &RandomStream::bits);
}

curandStatus_t curandGenerateUniform(curandGenerator_t generator, float* to, std::size_t count) {
    return generate(__func__, generator, to, count, &RandomStream::uniform);
}

curandStatus_t curandGenerateUniformDouble(curandGenerator_t generator, double* to,
                                           std::size_t count) {
    return generate(__func__, generator, to, count, &RandomStream::uniform);
}

curandStatus_t curandGenerateNormal(curandGenerator_t generator, float* to, std::size_t count,
                                    float mean, float deviation) {
    return generate_normal(__func__, generator, to, count, mean, deviation, false);
}

curandStatus_t curandGenerateNormalDouble(curandGenerator_t generator, double* to,
                                          std::size_t count, double mean, double deviation) {
    return generate_normal(__func__, generator, to, count, mean, deviation, false);
}

curandStatus_t curandGenerateLogNormal(curandGenerator_t generator, float* to, std::size_t count,
                                       float mean, float deviation) {
    return generate_normal(__func__, generator, to, count, mean, deviation, true);
}

curandStatus_t curandGenerateLogNormalDouble(curandGenerator_t generator, double* to,
                                             std::size_t count, double mean, double deviation) {
    return generate_normal(__func__, generator, to, count, mean, deviation, true);
}
}
#pragma GCC visibility pop

}  // namespace clinic::sim
