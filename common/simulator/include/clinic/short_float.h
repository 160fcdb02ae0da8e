/// @file
/// A 16-bit float, its pair, and their functions. `cuda_fp16.h` and `cuda_bf16.h` each include this
/// once, with macros that say which type it is. A C++ template would not do: the type's name is a
/// part of its functions' names, and their arguments must convert implicitly.
///
/// Every function is inlined and takes references. So an operand is loaded once, whole, and at the
/// learner's line, and the library does the rest.

/// @cond
#define CLINIC_PASTE(before, name, after) before##name##after
#define CLINIC_JOIN(before, name, after) CLINIC_PASTE(before, name, after)
#define CLINIC_QUOTE_NOW(name) #name
#define CLINIC_QUOTE(name) CLINIC_QUOTE_NOW(name)
// CLINIC_TYPED(__float2, _rn) is __float2half_rn or __float2bfloat16_rn.
#define CLINIC_TYPED(before, after) CLINIC_JOIN(before, CLINIC_NAME, after)
#define CLINIC_RAW CLINIC_JOIN(, CLINIC_ONE, _raw)
#define CLINIC_RAW_TWO CLINIC_JOIN(, CLINIC_TWO, _raw)
#define CLINIC_INTEGERS(X) \
    X(short) X(unsigned short) X(int) X(unsigned) X(long long) X(unsigned long long)
#define CLINIC_TO_INTEGER(Integer, number, rounding)                                           \
    (Integer)::clinic_sim::short_to_integer(CLINIC_FORMAT, (number).clinic_bits,               \
                                            ::clinic_sim::Rounding::rounding, sizeof(Integer), \
                                            (Integer)-1 < 0)

struct alignas(2) CLINIC_RAW {
    unsigned short x;
};
struct alignas(4) CLINIC_RAW_TWO {
    unsigned short x, y;
};

struct alignas(2) CLINIC_ONE {
    unsigned short clinic_bits;

    CLINIC_ONE() = default;
    CLINIC_INLINE constexpr CLINIC_ONE(::clinic_sim::ShortFormat, unsigned short bits)
        : clinic_bits(bits) {}
    // g++ does not report the load of a trivial struct that is passed by value. A move of its own
    // prevents that, while copies stay trivial: unions work, and a struct of eight is one access.
    CLINIC_INLINE constexpr CLINIC_ONE(CLINIC_ONE&& other) noexcept
        : clinic_bits(other.clinic_bits) {}
    CLINIC_ONE(const CLINIC_ONE&) = default;
    CLINIC_ONE& operator=(const CLINIC_ONE&) = default;
    CLINIC_INLINE explicit CLINIC_ONE(const CLINIC_OTHER& other);

    CLINIC_INLINE constexpr CLINIC_ONE(const CLINIC_RAW& raw) : clinic_bits(raw.x) {}
    CLINIC_INLINE CLINIC_ONE& operator=(const CLINIC_RAW& raw) {
        return clinic_bits = raw.x, *this;
    }
    CLINIC_INLINE void operator=(const CLINIC_RAW& raw) volatile { clinic_bits = raw.x; }
    CLINIC_INLINE operator CLINIC_RAW() const { return {clinic_bits}; }
    CLINIC_INLINE operator CLINIC_RAW() const volatile { return {clinic_bits}; }

#ifdef CLINIC_WITH_CONVERSIONS
    // Each type is listed, as in CUDA, so that the same expressions are ambiguous.
#define CLINIC_FROM(Number) \
    CLINIC_INLINE CLINIC_ONE(Number number) : clinic_bits(nearest_to(number)) {}
#define CLINIC_ASSIGN(Number)                            \
    CLINIC_INLINE CLINIC_ONE& operator=(Number number) { \
        return clinic_bits = nearest_to(number), *this;  \
    }
#define CLINIC_TO(Integer)                            \
    CLINIC_INLINE operator Integer() const {          \
        return CLINIC_TO_INTEGER(Integer, *this, rz); \
    }
    // clang-format off
    CLINIC_INTEGERS(CLINIC_FROM) CLINIC_FROM(long) CLINIC_FROM(unsigned long)
    CLINIC_FROM(float) CLINIC_FROM(double)
    CLINIC_INTEGERS(CLINIC_ASSIGN) CLINIC_ASSIGN(float) CLINIC_ASSIGN(double)
    CLINIC_INTEGERS(CLINIC_TO) CLINIC_TO(long) CLINIC_TO(unsigned long)
    CLINIC_TO(char) CLINIC_TO(signed char) CLINIC_TO(unsigned char)
    CLINIC_INLINE operator float() const {
        return ::clinic_sim::short_value(CLINIC_FORMAT, clinic_bits);
    }
    // clang-format on
    CLINIC_INLINE constexpr operator bool() const {
        return (clinic_bits & 0x7FFF) != 0;
    }

private:
    template <typename Number>
    static CLINIC_INLINE unsigned short nearest_to(Number number) {
        if constexpr (std::is_integral_v<Number> && sizeof(Number) == 8)
            return ::clinic_sim::short_rounded(CLINIC_FORMAT, number, ::clinic_sim::Rounding::rn);
        if constexpr (std::is_same_v<Number, double>)
            return ::clinic_sim::short_from_double(CLINIC_FORMAT, number);
        return ::clinic_sim::short_nearest(CLINIC_FORMAT, number);
    }
#endif
};

struct alignas(4) CLINIC_TWO {
    CLINIC_ONE x, y;

    CLINIC_TWO() = default;
    CLINIC_INLINE CLINIC_TWO(::clinic_sim::ShortFormat, unsigned bits) { *(unsigned*)this = bits; }
    CLINIC_INLINE constexpr CLINIC_TWO(const CLINIC_ONE& low, const CLINIC_ONE& high)
        : x(low), y(high) {}
    CLINIC_INLINE CLINIC_TWO(const CLINIC_TWO& other) { *this = other; }
    CLINIC_INLINE CLINIC_TWO& operator=(const CLINIC_TWO& other) {
        return *(unsigned*)this = other.clinic_word(), *this;
    }
    CLINIC_INLINE CLINIC_TWO(const CLINIC_RAW_TWO& raw) { *this = raw; }
    CLINIC_INLINE CLINIC_TWO& operator=(const CLINIC_RAW_TWO& raw) {
        return *(unsigned*)this = *(const unsigned*)&raw, *this;
    }
    CLINIC_INLINE operator CLINIC_RAW_TWO() const {
        const unsigned bits = clinic_word();
        return {(unsigned short)bits, (unsigned short)(bits >> 16)};
    }
    CLINIC_INLINE unsigned clinic_word() const { return *(const unsigned*)this; }
};

template <>
inline constexpr const char* clinic_sim::element_name<CLINIC_ONE> = CLINIC_QUOTE(CLINIC_NAME);
template <>
inline constexpr const char* clinic_sim::element_name<CLINIC_TWO> = CLINIC_QUOTE(CLINIC_NAME);

// Conversions.
#define CLINIC_CONVERT(To, name, parameter, ...) \
    CLINIC_INLINE To name(parameter) {           \
        return __VA_ARGS__;                      \
    }
#define CLINIC_NEAREST(number) ::clinic_sim::short_nearest(CLINIC_FORMAT, number)
#define CLINIC_NARROW(name, Number, rounding)                                    \
    CLINIC_CONVERT(CLINIC_ONE, CLINIC_TYPED(__##name##2, _##rounding), Number a, \
                   {CLINIC_FORMAT, ::clinic_sim::short_rounded(CLINIC_FORMAT, a, \
                                                               ::clinic_sim::Rounding::rounding)})
#define CLINIC_WIDEN(name, Integer, rounding)                                            \
    CLINIC_CONVERT(Integer, CLINIC_TYPED(__, 2##name##_##rounding), const CLINIC_ONE& a, \
                   CLINIC_TO_INTEGER(Integer, a, rounding))
#define CLINIC_ROUNDINGS(X, name, Number) \
    X(name, Number, rn) X(name, Number, rz) X(name, Number, rd) X(name, Number, ru)
#define CLINIC_BOTH_WAYS(name, Integer) \
    CLINIC_ROUNDINGS(CLINIC_NARROW, name, Integer) CLINIC_ROUNDINGS(CLINIC_WIDEN, name, Integer)
// clang-format off
CLINIC_BOTH_WAYS(short, short)  CLINIC_BOTH_WAYS(ushort, unsigned short)
CLINIC_BOTH_WAYS(int, int)      CLINIC_BOTH_WAYS(uint, unsigned)
CLINIC_BOTH_WAYS(ll, long long) CLINIC_BOTH_WAYS(ull, unsigned long long)
CLINIC_WIDEN(char, signed char, rz) CLINIC_WIDEN(uchar, unsigned char, rz)
CLINIC_NARROW(float, float, rz) CLINIC_NARROW(float, float, rd) CLINIC_NARROW(float, float, ru)
CLINIC_CONVERT(CLINIC_ONE, CLINIC_TYPED(__float2, _rn), float a, {CLINIC_FORMAT, CLINIC_NEAREST(a)})
CLINIC_CONVERT(CLINIC_ONE, CLINIC_TYPED(__float2, ), float a, {CLINIC_FORMAT, CLINIC_NEAREST(a)})
CLINIC_CONVERT(CLINIC_ONE, CLINIC_TYPED(__double2, ), double a,
               {CLINIC_FORMAT, ::clinic_sim::short_from_double(CLINIC_FORMAT, a)})
CLINIC_CONVERT(float, CLINIC_TYPED(__, 2float), const CLINIC_ONE& a,
               ::clinic_sim::short_value(CLINIC_FORMAT, a.clinic_bits))
CLINIC_CONVERT(short, CLINIC_TYPED(__, _as_short), const CLINIC_ONE& a, a.clinic_bits)
CLINIC_CONVERT(unsigned short, CLINIC_TYPED(__, _as_ushort), const CLINIC_ONE& a, a.clinic_bits)
CLINIC_CONVERT(CLINIC_ONE, CLINIC_TYPED(__short_as_, ), short a, {CLINIC_FORMAT, (unsigned short)a})
CLINIC_CONVERT(CLINIC_ONE, CLINIC_TYPED(__ushort_as_, ), unsigned short a, {CLINIC_FORMAT, a})

// Pairs, put together and taken apart.
#define CLINIC_PAIR(name, parameters, low, high)                                          \
    CLINIC_INLINE CLINIC_TWO name parameters {                                            \
        return {CLINIC_FORMAT, (unsigned short)(low) | (unsigned)(high) << 16};           \
    }
#define CLINIC_PART(part, shift)                                                                \
    CLINIC_CONVERT(CLINIC_ONE, CLINIC_TYPED(__##part##2, ), const CLINIC_TWO& a,                \
                   {CLINIC_FORMAT, (unsigned short)(a.clinic_word() >> shift)})                 \
    CLINIC_CONVERT(float, __##part##2float, const CLINIC_TWO& a,                                \
                   ::clinic_sim::short_value(CLINIC_FORMAT, a.clinic_word() >> shift))          \
    CLINIC_CONVERT(CLINIC_TWO, CLINIC_TYPED(__##part##2, 2), const CLINIC_TWO& a,               \
                   {CLINIC_FORMAT, (a.clinic_word() >> shift & 0xFFFF) * 0x10001})              \
    CLINIC_PAIR(CLINIC_TYPED(__##part##s2, 2), (const CLINIC_TWO& a, const CLINIC_TWO& b),      \
                a.clinic_word() >> shift, b.clinic_word() >> shift)
CLINIC_PART(low, 0) CLINIC_PART(high, 16)
CLINIC_PAIR(CLINIC_TYPED(make_, 2), (const CLINIC_ONE& a, const CLINIC_ONE& b),
            a.clinic_bits, b.clinic_bits)
CLINIC_PAIR(CLINIC_TYPED(__halves2, 2), (const CLINIC_ONE& a, const CLINIC_ONE& b),
            a.clinic_bits, b.clinic_bits)
CLINIC_PAIR(CLINIC_TYPED(__floats2, 2_rn), (float a, float b), CLINIC_NEAREST(a), CLINIC_NEAREST(b))
CLINIC_PAIR(CLINIC_TYPED(__float22, 2_rn), (float2 a), CLINIC_NEAREST(a.x), CLINIC_NEAREST(a.y))
CLINIC_PAIR(__lowhigh2highlow, (CLINIC_TWO a), a.y.clinic_bits, a.x.clinic_bits)
CLINIC_CONVERT(CLINIC_TWO, CLINIC_TYPED(__float2, 2_rn), float a,
               {CLINIC_FORMAT, CLINIC_NEAREST(a) * 0x10001U})
CLINIC_CONVERT(CLINIC_TWO, CLINIC_JOIN(CLINIC_TYPED(__, 2), CLINIC_NAME, 2), const CLINIC_ONE& a,
               {CLINIC_FORMAT, a.clinic_bits * 0x10001U})
CLINIC_CONVERT(float2, CLINIC_TYPED(__, 22float2), CLINIC_TWO a, {__low2float(a), __high2float(a)})

// Arithmetic, by the number of operands.
#define CLINIC_OPERANDS_1(Type) const Type& a
#define CLINIC_OPERANDS_2(Type) const Type& a, const Type& b
#define CLINIC_OPERANDS_3(Type) const Type& a, const Type& b, const Type& c
#define CLINIC_BITS_1(bits) a.bits
#define CLINIC_BITS_2(bits) a.bits, b.bits
#define CLINIC_BITS_3(bits) a.bits, b.bits, c.bits
#define CLINIC_OPERATION(name, pair_name, count, operation, clamp)                              \
    CLINIC_INLINE CLINIC_ONE name(CLINIC_OPERANDS_##count(CLINIC_ONE)) {                        \
        return {CLINIC_FORMAT, ::clinic_sim::short_result(                                      \
            CLINIC_FORMAT, ::clinic_sim::ShortOperation::operation,                             \
            ::clinic_sim::ShortClamp::clamp, CLINIC_BITS_##count(clinic_bits))};                \
    }                                                                                           \
    CLINIC_INLINE CLINIC_TWO pair_name(CLINIC_OPERANDS_##count(CLINIC_TWO)) {                   \
        return {CLINIC_FORMAT, ::clinic_sim::short_results(                                     \
            CLINIC_FORMAT, ::clinic_sim::ShortOperation::operation,                             \
            ::clinic_sim::ShortClamp::clamp, CLINIC_BITS_##count(clinic_word()))};              \
    }
#define CLINIC_OPERATIONS(name)                                        \
    CLINIC_OPERATION(__h##name, __h##name##2, 2, name, none)           \
    CLINIC_OPERATION(__h##name##_rn, __h##name##2_rn, 2, name, none)   \
    CLINIC_OPERATION(__h##name##_sat, __h##name##2_sat, 2, name, sat)
CLINIC_OPERATIONS(add) CLINIC_OPERATIONS(sub) CLINIC_OPERATIONS(mul)
CLINIC_OPERATION(__hdiv, __h2div, 2, div, none)
CLINIC_OPERATION(__hfma, __hfma2, 3, fma, none)
CLINIC_OPERATION(__hfma_sat, __hfma2_sat, 3, fma, sat)
CLINIC_OPERATION(__hfma_relu, __hfma2_relu, 3, fma, relu)
CLINIC_OPERATION(__hneg, __hneg2, 1, neg, none)
CLINIC_OPERATION(__habs, __habs2, 1, abs, none)
CLINIC_OPERATION(__hmin, __hmin2, 2, least, none)
CLINIC_OPERATION(__hmax, __hmax2, 2, most, none)
CLINIC_OPERATION(__hmin_nan, __hmin2_nan, 2, least_or_nan, none)
CLINIC_OPERATION(__hmax_nan, __hmax2_nan, 2, most_or_nan, none)

// Comparisons. One whose name ends in u is also true of a NaN.
#define CLINIC_MATCHES(...) ::clinic_sim::short_matches(CLINIC_FORMAT, __VA_ARGS__)
#define CLINIC_IS(relation) ::clinic_sim::ShortRelation::relation
#define CLINIC_COMPARISON(name, relations)                                                      \
    CLINIC_INLINE bool __h##name(CLINIC_OPERANDS_2(CLINIC_ONE)) {                               \
        return CLINIC_MATCHES(relations, a.clinic_bits, b.clinic_bits) & 1;                     \
    }                                                                                           \
    CLINIC_INLINE unsigned __h##name##2_mask(CLINIC_OPERANDS_2(CLINIC_TWO)) {                   \
        return CLINIC_MATCHES(relations, a.clinic_word(), b.clinic_word());                     \
    }                                                                                           \
    CLINIC_INLINE CLINIC_TWO __h##name##2(CLINIC_OPERANDS_2(CLINIC_TWO)) {                      \
        return {CLINIC_FORMAT, __h##name##2_mask(a, b) & CLINIC_NEAREST(1) * 0x10001U};         \
    }                                                                                           \
    CLINIC_INLINE bool __hb##name##2(CLINIC_OPERANDS_2(CLINIC_TWO)) {                           \
        return __h##name##2_mask(a, b) == ~0U;                                                  \
    }
#define CLINIC_COMPARISONS(name, relations) \
    CLINIC_COMPARISON(name, relations) CLINIC_COMPARISON(name##u, relations | CLINIC_IS(unordered))
CLINIC_COMPARISONS(eq, CLINIC_IS(equal))
CLINIC_COMPARISONS(ne, CLINIC_IS(below) | CLINIC_IS(above))
CLINIC_COMPARISONS(lt, CLINIC_IS(below))
CLINIC_COMPARISONS(le, CLINIC_IS(below) | CLINIC_IS(equal))
CLINIC_COMPARISONS(gt, CLINIC_IS(above))
CLINIC_COMPARISONS(ge, CLINIC_IS(above) | CLINIC_IS(equal))
CLINIC_CONVERT(bool, __hisnan, CLINIC_ONE a, __hneu(a, a))
CLINIC_CONVERT(CLINIC_TWO, __hisnan2, CLINIC_TWO a, __hneu2(a, a))
CLINIC_CONVERT(int, __hisinf, const CLINIC_ONE& a,
               __builtin_isinf_sign(CLINIC_TYPED(__, 2float)(a)))

// Math, by way of a float.
#define CLINIC_MATH(name, function)                                                   \
    CLINIC_CONVERT(CLINIC_ONE, h##name, const CLINIC_ONE& a,                          \
                   CLINIC_TYPED(__float2, )(function(CLINIC_TYPED(__, 2float)(a))))   \
    CLINIC_CONVERT(CLINIC_TWO, h2##name, CLINIC_TWO a, {h##name(a.x), h##name(a.y)})
CLINIC_MATH(trunc, truncf) CLINIC_MATH(ceil, ceilf)   CLINIC_MATH(floor, floorf)
CLINIC_MATH(rint, rintf)   CLINIC_MATH(sqrt, sqrtf)   CLINIC_MATH(rsqrt, rsqrtf)
CLINIC_MATH(exp, expf)     CLINIC_MATH(exp2, exp2f)   CLINIC_MATH(exp10, exp10f)
CLINIC_MATH(log, logf)     CLINIC_MATH(log2, log2f)   CLINIC_MATH(log10, log10f)
CLINIC_MATH(sin, sinf)     CLINIC_MATH(cos, cosf)     CLINIC_MATH(rcp, __frcp_rn)
CLINIC_MATH(tanh, tanhf)   CLINIC_MATH(tanh_approx, tanhf)

// Operators.
#define CLINIC_OPERATOR(Type, sign, function)                                                    \
    CLINIC_INLINE Type operator sign(CLINIC_OPERANDS_2(Type)) { return function(a, b); }         \
    CLINIC_INLINE Type& operator sign##=(Type& a, const Type& b) { return a = function(a, b); }
#define CLINIC_STEP(Type, sign, function, one)                                                   \
    CLINIC_INLINE Type& operator sign##sign(Type& a) { return a = function(a, one); }            \
    CLINIC_INLINE Type operator sign##sign(Type& a, int) {                                       \
        const Type old = a;                                                                      \
        return a = function(old, one), old;                                                      \
    }
#define CLINIC_TEST(Type, sign, function) \
    CLINIC_INLINE bool operator sign(CLINIC_OPERANDS_2(Type)) { return function(a, b); }
#define CLINIC_OPERATORS(Type, two, both, divide, one)                                           \
    CLINIC_OPERATOR(Type, +, __hadd##two) CLINIC_OPERATOR(Type, -, __hsub##two)                  \
    CLINIC_OPERATOR(Type, *, __hmul##two) CLINIC_OPERATOR(Type, /, divide)                       \
    CLINIC_STEP(Type, +, __hadd##two, one) CLINIC_STEP(Type, -, __hsub##two, one)                \
    CLINIC_CONVERT(Type, operator+, const Type& a, a)                                            \
    CLINIC_CONVERT(Type, operator-, const Type& a, __hneg##two(a))                               \
    CLINIC_TEST(Type, ==, both##eq##two) CLINIC_TEST(Type, !=, both##neu##two)                   \
    CLINIC_TEST(Type, <, both##lt##two)  CLINIC_TEST(Type, <=, both##le##two)                    \
    CLINIC_TEST(Type, >, both##gt##two)  CLINIC_TEST(Type, >=, both##ge##two)
#ifdef CLINIC_WITH_OPERATORS
CLINIC_OPERATORS(CLINIC_ONE, , __h, __hdiv, CLINIC_TYPED(__float2, )(1))
#endif
#ifdef CLINIC_WITH_PAIR_OPERATORS
CLINIC_OPERATORS(CLINIC_TWO, 2, __hb, __h2div, CLINIC_TYPED(__float2, 2_rn)(1))
#endif

#define CLINIC_ATOMIC_ADD(Type, add)                                                             \
    template <int = 0>                                                                           \
    CLINIC_INLINE Type atomicAdd(Type* address, Type value) {                                    \
        const Type old(CLINIC_FORMAT, ::clinic_sim::begin_atomic(address, sizeof(Type), false)); \
        ::clinic_sim::end_atomic(address, sizeof(Type), ::clinic_sim::to_bits(add(old, value))); \
        return old;                                                                              \
    }
CLINIC_ATOMIC_ADD(CLINIC_ONE, __hadd) CLINIC_ATOMIC_ADD(CLINIC_TWO, __hadd2)
// clang-format on

#undef CLINIC_ONE
#undef CLINIC_TWO
#undef CLINIC_OTHER
#undef CLINIC_NAME
#undef CLINIC_FORMAT
#undef CLINIC_WITH_CONVERSIONS
#undef CLINIC_WITH_OPERATORS
#undef CLINIC_WITH_PAIR_OPERATORS
    /// @endcond
