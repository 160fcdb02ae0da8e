/// @file
/// What the rewriter puts into loops, so that a large program's work can be cut short. Every source
/// gets it, C too.
#pragma once

/// @cond
#ifdef __clang__
#define CLINIC_OPTIMIZED
#else
// Every access keeps its hook, and a loop that is wrong or endless stays as it was written.
#define CLINIC_OPTIMIZATION                                                                \
    optimize("O1", "inline", "inline-small-functions", "no-aggressive-loop-optimizations", \
             "wrapv", "no-strict-aliasing", "no-delete-null-pointer-checks")
#define CLINIC_OPTIMIZED __attribute__((CLINIC_OPTIMIZATION))
#endif

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif
// The library writes it. As a constant, it needs no watching.
extern const int clinic_cutting;
// A kernel's loop is about to start a round. Returns 0 to end it instead.
int clinic_next_round(unsigned loop);
// A kernel's loop has ended by itself. Returns 0.
int clinic_loop_ended(unsigned loop);
// A loop of the host's is about to compare its counter with its bound. Returns a step to add first.
long long clinic_pace(unsigned loop, long long counter, long long bound);
#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#ifdef __cplusplus
template <typename Counter, typename Bound>
constexpr Counter clinic_paced(unsigned loop, Counter counter, Bound bound) {
    if constexpr (!__is_class(Counter) && !__is_enum(Counter) && !__is_class(Bound) &&
                  __is_trivially_constructible(double, Counter)) {
        if (!__builtin_is_constant_evaluated())
            return counter + clinic_pace(loop, (long long)counter, (long long)bound);
    }
    return counter;
}
#define CLINIC_PACE(loop, counter, bound) (void)(counter = clinic_paced(loop, counter, bound))
#define CLINIC_CUTTING (!__builtin_is_constant_evaluated() && clinic_cutting)
#else
#define CLINIC_PACE(loop, counter, bound)                                     \
    (counter += __builtin_classify_type(counter) == 1                         \
                    ? clinic_pace(loop, (long long)counter, (long long)bound) \
                    : 0)
#define CLINIC_CUTTING 0
#endif
// Not ?:, since clang takes both of its arms for constants here, and runs both.
#define CLINIC_ROUND(loop) \
    &&(!CLINIC_CUTTING || clinic_next_round(loop)) || (CLINIC_CUTTING && clinic_loop_ended(loop))
/// @endcond
