/// @file
/// The simulator's stand-in for the calls with which a thread draws from cuRAND.
#pragma once

#include "clinic/random_stream.h"
#include "curand.h"

/// @cond
// Each state is as large as the real one, for a program that counts its bytes.
#define CLINIC_RANDOM_STATE(Name, words)                                          \
    struct Name : clinic::sim::RandomStream {                                     \
        uint64_t spare[(words)-1];                                                \
    };                                                                            \
    using Name##_t = Name;                                                        \
    inline void curand_init(unsigned long long seed, unsigned long long sequence, \
                            unsigned long long offset, Name* state) {             \
        *state = {};                                                              \
        state->start(seed, sequence, offset);                                     \
    }
CLINIC_RANDOM_STATE(curandStateXORWOW, 6)
CLINIC_RANDOM_STATE(curandStateMRG32k3a, 6)
CLINIC_RANDOM_STATE(curandStatePhilox4_32_10, 8)
using curandState = curandStateXORWOW;
using curandState_t = curandStateXORWOW;

inline unsigned curand(clinic::sim::RandomStream* state) {
    return state->bits();
}
inline float curand_uniform(clinic::sim::RandomStream* state) {
    return state->uniform();
}
inline double curand_uniform_double(clinic::sim::RandomStream* state) {
    return state->uniform();
}
inline float curand_normal(clinic::sim::RandomStream* state) {
    return state->normal();
}
inline double curand_normal_double(clinic::sim::RandomStream* state) {
    return state->normal();
}
inline float curand_log_normal(clinic::sim::RandomStream* state, float mean, float deviation) {
    return exp(mean + deviation * state->normal());
}
/// @endcond
