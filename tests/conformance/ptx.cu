// Inline PTX: every instruction that the simulator covers, and the ways in which programs spell it.
#include <cstdint>

#include "scenario.hpp"

constexpr int lanes = 32;

template <typename... Parameters, typename... Arguments>
void run_warp(void (*kernel)(Parameters...), Arguments... arguments) {
    kernel<<<1, lanes>>>(arguments...);
    SHOW(cudaDeviceSynchronize());
}

__device__ unsigned mixed(unsigned hash, unsigned word) {
    hash = (hash ^ word) * 0x9E3779B1U;
    return hash ^ hash >> 15;
}

// Prints lane 13's words, and a hash of all lanes'.
__device__ void show(const char* label, const unsigned (&words)[4]) {
    unsigned hash = 0;
    for (int i = 0; i < 4 * lanes; ++i) hash = mixed(hash, __shfl_sync(~0U, words[i % 4], i / 4));
    if (threadIdx.x == 13)
        printf("%s: %08x %08x %08x %08x, all %08x\n", label, words[0], words[1], words[2], words[3],
               hash);
}

__device__ unsigned shared_address(const void* pointer) {
    return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

#define ONE "{%0}"
#define TWO "{%0, %1}"
#define FOUR "{%0, %1, %2, %3}"
#define UPDATED(r) "+r"((r)[0]), "+r"((r)[1]), "+r"((r)[2]), "+r"((r)[3])
#define GIVEN(r) "r"((r)[0]), "r"((r)[1]), "r"((r)[2]), "r"((r)[3])

// Each element of the tile starts as its own row and column.
__device__ void number(uint16_t (&tile)[lanes][8]) {
    __syncwarp();
    for (int i = 0; i < 8; ++i) tile[threadIdx.x][i] = threadIdx.x << 8 | i;
    __syncwarp();
}

#define LOAD(form, registers, address)                                          \
    {                                                                           \
        unsigned r[4] = {};                                                     \
        asm volatile("ldmatrix.sync.aligned." #form ".b16 " registers ", [%4];" \
                     : UPDATED(r)                                               \
                     : "r"(address)                                             \
                     : "memory");                                               \
        show("ldmatrix." #form, r);                                             \
    }
#define STORE(form, registers)                                                                \
    {                                                                                         \
        number(tile);                                                                         \
        asm volatile("stmatrix.sync.aligned." #form ".b16 [%4], " registers ";" ::GIVEN(own), \
                     "r"(row)                                                                 \
                     : "memory");                                                             \
        __syncwarp();                                                                         \
        show("stmatrix." #form, *reinterpret_cast<unsigned(*)[4]>(tile[threadIdx.x]));        \
    }

__global__ void move_matrices() {
    __shared__ __align__(16) uint16_t tile[lanes][8];
    const unsigned row = shared_address(tile[threadIdx.x * 5 % lanes]);
    number(tile);
    LOAD(m8n8.x1.shared, ONE, row)
    LOAD(m8n8.x2.shared, TWO, row)
    LOAD(m8n8.x4.shared, FOUR, row)
    LOAD(m8n8.x1.trans.shared, ONE, row)
    LOAD(x2.trans.m8n8.shared, TWO, row)
    LOAD(m8n8.x4.trans.shared::cta, FOUR, row ^ 16)
    unsigned own[4];
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.b16 {%0,%1,%2,%3}, [%4];\n"
                 : "=r"(own[0]), "=r"(own[1]), "=r"(own[2]), "=r"(own[3])
                 : "l"(tile[threadIdx.x]));
    show("ldmatrix, generic", own);

    for (int i = 0; i < 4; ++i) own[i] = (0x8000 | threadIdx.x << 8 | i << 4) * 0x10001 + 0x10000;
    STORE(m8n8.x1.shared, ONE)
    STORE(m8n8.x2.shared, TWO)
    STORE(m8n8.x4.shared, FOUR)
    STORE(m8n8.x1.trans.shared, ONE)
    STORE(m8n8.x2.trans.shared, TWO)
    STORE(m8n8.x4.trans.shared, FOUR)
    asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %0;" : "+r"(own[0]));
    show("movmatrix", own);
}

void matrices() {
    run_warp(move_matrices);
}

// Registers of random numbers with few digits, so that every sum is exact and only layouts count.
enum Kind { f16, bf16, f32, bytes };

__device__ void fill(unsigned (&registers)[4], Kind kind, unsigned seed) {
    const unsigned masks[] = {0x83008300, 0x80608060, 0x80600000, 0xFFFFFFFF};
    const unsigned ones[] = {0x3C003C00, 0x3F803F80, 0x3F800000, 0};
    for (int i = 0; i < 4; ++i)
        registers[i] = (mixed(mixed(seed, threadIdx.x), i) & masks[kind]) | ones[kind];
}

#define A1 "{%4}"
#define A2 "{%4, %5}"
#define A4 "{%4, %5, %6, %7}"
#define B1 "{%8}"
#define B2 "{%8, %9}"
#define MMA(shape, types, factors, sums, d_list, a_list, b_list)                          \
    {                                                                                     \
        unsigned a[4], b[4], d[4];                                                        \
        fill(a, factors, 100), fill(b, factors, 200), fill(d, sums, 300);                 \
        asm volatile("mma.sync.aligned." #shape ".row.col." #types " " d_list ", " a_list \
                     ", " b_list ", " d_list ";"                                          \
                     : UPDATED(d)                                                         \
                     : GIVEN(a), GIVEN(b));                                               \
        show(#shape "." #types, d);                                                       \
    }

__global__ void multiply() {
    MMA(m16n8k8, f32.f16.f16.f32, f16, f32, FOUR, A2, B1)
    MMA(m16n8k8, f16.f16.f16.f16, f16, f16, TWO, A2, B1)
    MMA(m16n8k16, f32.f16.f16.f32, f16, f32, FOUR, A4, B2)
    MMA(m16n8k16, f16.f16.f16.f16, f16, f16, TWO, A4, B2)
    MMA(m16n8k8, f32.bf16.bf16.f32, bf16, f32, FOUR, A2, B1)
    MMA(m16n8k16, f32.bf16.bf16.f32, bf16, f32, FOUR, A4, B2)
    MMA(m16n8k4, f32.tf32.tf32.f32, f32, f32, FOUR, A2, B1)
    MMA(m16n8k8, f32.tf32.tf32.f32, f32, f32, FOUR, A4, B2)
    MMA(m8n8k16, s32.s8.s8.s32, bytes, bytes, TWO, A1, B1)
    MMA(m16n8k16, s32.u8.s8.s32, bytes, bytes, FOUR, A2, B1)
    MMA(m16n8k32, s32.s8.u8.s32, bytes, bytes, FOUR, A4, B2)
    MMA(m16n8k32, satfinite.s32.u8.u8.s32, bytes, bytes, FOUR, A4, B2)

    unsigned a[4];
    fill(a, f16, 1);
    float sums[4];
    asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5}, {%6},"
        "{0.0, 0f3F800000, 0fC0200000, %7};"
        : "=f"(sums[0]), "=f"(sums[1]), "=f"(sums[2]), "=f"(sums[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "f"(threadIdx.x * 1.0F));
    for (int i = 0; i < 4; ++i) a[i] = __float_as_uint(sums[i]);
    show("from constants", a);

    double d[2] = {1, threadIdx.x * 2.0};
    asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
        : "+d"(d[0]), "+d"(d[1])
        : "d"(threadIdx.x + 0.5), "d"(threadIdx.x * 7 % 11 * 1.0));
    for (int i = 0; i < 4; ++i) a[i] = static_cast<unsigned>(d[i % 2] * 2);
    show("m8n8k4.f64", a);
}

void products() {
    run_warp(multiply);
}

// Each lane has 16 bytes in global memory at %5, and 16 of 0xEE in shared memory at %4.
#define TRY_MEMORY(text)                                                              \
    {                                                                                 \
        unsigned r[4] = {1, 2, 3, 4};                                                 \
        for (int i = 0; i < 4; ++i) tile[threadIdx.x][i] = 0xEEEEEEEE;                \
        for (int i = 0; i < 4; ++i) own[i] = mixed(threadIdx.x, i + 1) | 0x80;        \
        asm volatile(                                                                 \
            "{ .reg .pred odd; .reg .b64 wide<2>; .reg .b16 h0, h1;\n"                \
            "setp.ne.u32 odd, %6, 0;\n" text "}"                                      \
            : UPDATED(r)                                                              \
            : "r"(shared_address(tile[threadIdx.x])), "l"(own), "r"(threadIdx.x % 2), \
              "r"(threadIdx.x % 17), "n"(8)                                           \
            : "memory");                                                              \
        show(text, r);                                                                \
    }
#define THEN_READ " cp.async.wait_all; ld.shared.v4.b32 {%0, %1, %2, %3}, [%4];"

__global__ void use_memory(unsigned* buffer) {
    __shared__ __align__(16) unsigned tile[lanes][4];
    unsigned* own = buffer + 4 * threadIdx.x;
    TRY_MEMORY("cp.async.ca.shared.global [%4+4], [%5+8], 4;" THEN_READ)
    TRY_MEMORY("cp.async.ca.shared.global.L2::128B [%4 + %8], [%5], %8;" THEN_READ)
    TRY_MEMORY("cp.async.cg.shared::cta.global [%4], [%5], 16, %7;" THEN_READ)
    TRY_MEMORY("cp.async.ca.shared.global [%4], [%5], 8, 3;" THEN_READ)
    TRY_MEMORY("cp.async.cg.shared.global [%4], [%5], 16, odd;" THEN_READ)
    TRY_MEMORY("@!odd cp.async.cg.shared.global [%4], [%5], 16;" THEN_READ)
    TRY_MEMORY(
        "createpolicy.fractional.L2::evict_first.b64 wide0, 1.0;"
        "cp.async.cg.shared.global.L2::cache_hint [%4], [%5], 16, wide0;" THEN_READ)
    TRY_MEMORY(
        "cp.async.ca.shared.global [%4], [%5], 4; cp.async.commit_group;"
        "cp.async.ca.shared.global [%4+4], [%5+4], 4; cp.async.commit_group;"
        "cp.async.wait_group 1; ld.shared.u32 %0, [%4];"
        "cp.async.wait_group 0; ld.shared.u32 %1, [%4+4];")
    TRY_MEMORY("ld.global.v4.f32 {%0, %1, %2, %3}, [%5];")
    TRY_MEMORY("@odd ld.global.L1::no_allocate.L2::128B.v2.b32 {%3, _}, [%5+2*4];")
    TRY_MEMORY("ld.cg.s8 %0, [%5]; ld.global.cs.u8 %1, [%5]; ld.volatile.global.s16 %2, [%5+6];")
    TRY_MEMORY("ld.v2.u64 {wide0, wide1}, [%5]; mov.b64 {%1, %0}, wide1;")
    TRY_MEMORY("st.global.wt.v2.b32 [%5+8], {%0, 7}; ld.v4.b32 {%0, %1, %2, %3}, [%5];")
    TRY_MEMORY(
        "mov.b32 {h0, h1}, %7; st.shared.v2.b16 [%4+4], {h1, h0}; st.shared.u8 [%4], %1;" THEN_READ)
    TRY_MEMORY(
        "cvt.u64.u32 wide0, %4; cvta.shared.u64 wide1, wide0; st.u32 [wide1+4], %7;" THEN_READ)
    TRY_MEMORY(
        "cvta.to.global.u64 wide0, %5; add.s64 wide0, wide0, 12; ld.global.u32 %0, [wide0+-4];")
    TRY_MEMORY(
        "prefetch.global.L2 [%5]; membar.gl; fence.acq_rel.gpu; ld.acquire.gpu.u32 %0, [%5];")
    TRY_MEMORY("red.global.add.u32 [%5], %7; atom.global.add.s32 %0, [%5], -1; ld.u32 %1, [%5];")
    TRY_MEMORY("st.shared.f32 [%4], 1.5; red.shared.add.f32 [%4], 0f40000000;" THEN_READ)
    TRY_MEMORY(
        "st.u32 [%5], 0x3C004000; mov.b32 %0, 0x42004400; red.global.add.noftz.f16x2 [%5], %0; "
        "ld.u32 %0, [%5];")
}

void memory() {
    run_warp(use_memory, device_zeros<unsigned>(4 * lanes));
}

// The text works on ha, hb, hc of 16 bits, a, b, c of 32 and la, lb of 64. It sets hd, d, ld or p.
#define TRY(text)                                                                               \
    {                                                                                           \
        unsigned r[4] = {};                                                                     \
        for (int i = 0; i < count; ++i) {                                                       \
            const int j = threadIdx.x % count, k = (i + 3 * j + threadIdx.x / count) % count;   \
            unsigned low, high;                                                                 \
            asm volatile(                                                                       \
                "{ .reg .b16 ha, hb, hc, hd; .reg .b32 a, b, c, d; .reg .b64 la, lb, ld;\n\t"   \
                ".reg .pred p, q; // all results start as zeros\n\t"                            \
                "mov.b16 ha, %2; mov.b16 hb, %3; mov.b16 hc, %4; mov.b16 hd, 0;\n\t"            \
                "mov.b32 a, %5; mov.b32 b, %6; mov.b32 c, %7; mov.b32 d, 0;\n\t"                \
                "mov.b64 la, {b, a}; mov.b64 lb, {c, b}; mov.b64 ld, 0;\n\t"                    \
                "setp.ne.u32 p, 0, 0; setp.lt.s32 q, c, 0;\n\t" text                            \
                ";\n\tmov.b64 {%0, %1}, ld; xor.b32 %0, %0, d; cvt.u32.u16 d, hd;\n\t"          \
                "@p mov.u32 d, 1; xor.b32 %0, %0, d; }"                                         \
                : "=r"(low), "=r"(high)                                                         \
                : "h"(shorts[j]), "h"(shorts[i]), "h"(shorts[k]), "r"(words[j]), "r"(words[i]), \
                  "r"(words[k]));                                                               \
            r[i % 3] = low;                                                                     \
            r[3] = mixed(mixed(r[3], low), high);                                               \
        }                                                                                       \
        show(text, r);                                                                          \
    }

constexpr int count = 16;
__device__ uint16_t shorts[count] = {0,      1,      0x8000, 0xFFFF, 0x3C00, 0x7BFF,
                                     0x7C00, 0x03FF, 0xC248, 0x3555, 0x7F80, 0x4100,
                                     0x0010, 0xB801, 0x5640, 0x3F81};
__device__ unsigned words[count] = {
    0,          1,          0x80000000, 0xFFFFFFFF, 5,          33,         0x7F800000, 0x3F801000,
    0x3F803000, 0x40200000, 0x477FF000, 0x33000001, 0x4F800000, 0xC0490FDB, 0x3F818000, 0xBFC03C00};

__global__ void work_on_integers() {
    TRY("add.s32 d, a, b")
    TRY("add.u16 hd, ha, 0x7fU")
    TRY("sub.s64 ld, la, lb")
    TRY("mul.lo.s32 d, a, -3")
    TRY("mul.hi.u32 d, a, b")
    TRY("mul.hi.s64 ld, la, lb")
    TRY("mul.wide.s32 ld, a, b")
    TRY("mad.lo.u32 d, a, b, c")
    TRY("mad.wide.u32 ld, a, b, lb")
    TRY("min.s32 d, a, b")
    TRY("max.u32 d, a, b")
    TRY("and.b32 d, a, b")
    TRY("or.b64 ld, la, lb")
    TRY("not.b16 hd, ha")
    TRY("shl.b32 d, a, b")
    TRY("shr.u32 d, a, b")
    TRY("shr.s32 d, a, b")
    TRY("shr.s64 ld, la, b")
    TRY("lop3.b32 d, a, b, c, (0xF0 & 0xCC) | 0xAA")
    TRY("prmt.b32 d, a, b, c")
    TRY("selp.b32 d, a, 7, q")
    TRY("setp.eq.b32 p, a, b")
    TRY("setp.le.s32 p, a, b")
    TRY("setp.gt.u32 p, a, b")
    TRY("setp.hs.u64 p, la, lb")
    TRY("setp.ge.and.s16 p, ha, hb, !q")
    TRY("setp.ne.f32 p, a, b")
    TRY("setp.lt.or.f32 p, a, b, q")
    TRY("not.pred p, q")
    TRY("setp.lt.u32 p, a, b; xor.pred p, p, q")
    TRY("mov.b32 d, {ha, hb}")
    TRY("mov.b64 {_, hd, _, _}, la")
    TRY("and.b32 a, a, 7; again: add.u32 d, d, b; sub.s32 a, a, 1; setp.gt.s32 q, a, 0; @q bra "
        "again")
    TRY("@q bra.uni $over; { .reg .b32 a; mov.b32 a, 2; mov.b32 d, a; } add.u32 d, d, a; $over: "
        "not.b32 d, d")
}

void integers() {
    run_warp(work_on_integers);
}

__global__ void work_on_floats() {
    TRY("add.f32 d, a, b")
    TRY("sub.rn.f16x2 d, a, b")
    TRY("mul.rn.f16 hd, ha, hb")
    TRY("fma.rn.f32 d, a, b, c")
    TRY("fma.rn.f16x2 d, a, b, c")
    TRY("fma.rn.bf16 hd, ha, hb, hc")
    TRY("cvt.s64.s32 ld, a")
    TRY("cvt.u64.u32 ld, a")
    TRY("cvt.u32.u64 d, la")
    TRY("cvt.s32.s8 d, a")
    TRY("cvt.sat.s8.s32 d, a")
    TRY("cvt.rn.f32.s32 d, a")
    TRY("cvt.rn.f16.u32 hd, a")
    TRY("cvt.rni.s32.f32 d, a")
    TRY("cvt.rzi.u32.f32 d, a")
    TRY("cvt.rmi.s16.f16 hd, ha")
    TRY("cvt.rpi.sat.s8.f32 d, a")
    TRY("cvt.f32.f16 d, ha")
    TRY("cvt.f32.bf16 d, ha")
    TRY("cvt.rn.f16.f32 hd, a")
    TRY("cvt.rn.bf16.f32 hd, a")
    TRY("cvt.rn.f16x2.f32 d, a, b")
    TRY("cvt.rn.bf16x2.f32 d, a, b")
    TRY("cvt.rna.tf32.f32 d, a")
    TRY("cvt.rn.tf32.f32 d, a")
    TRY("cvt.rn.f64.s32 ld, a; add.f64 ld, ld, 0.1; cvt.rn.f32.f64 d, ld")
}

void floats() {
    run_warp(work_on_floats);
}

#define SPECIAL(name, value) asm volatile("mov.u32 %0, %%" #name ";" : "=r"(value))

__global__ void read_registers(int* out) {
    __shared__ int passed[2];
    int r[8];
    SPECIAL(laneid, r[0]);
    SPECIAL(tid.y, r[1]);
    SPECIAL(ntid.x, r[2]);
    SPECIAL(ctaid.y, r[3]);
    SPECIAL(nctaid.y, r[4]);
    SPECIAL(lanemask_lt, r[5]);
    // A register that is declared outside braces lasts from one statement to the next.
    __asm__(".reg .u32 kept;");
    __asm__ __volatile__("mov.u32 kept, %tid.x;");
    if (threadIdx.y == 0 && threadIdx.x == 0) passed[0] = 42;
    asm volatile("bar.sync 0;" ::: "memory");
    asm volatile("add.u32 %0, kept, %1;" : "=r"(r[6]) : "r"(passed[0]));
    asm volatile("bar.warp.sync 0xffffffff; barrier.sync.aligned 1, 64;");
    unsigned sm = 0, sms = 0, warp = 0;
    long long before = 0, after = 0;
    asm volatile("mov.u64 %0, %%clock64;" : "=l"(before));
    SPECIAL(smid, sm);
    SPECIAL(nsmid, sms);
    SPECIAL(warpid, warp);
    asm volatile("mov.u64 %0, %%clock64;" : "=l"(after));
    r[7] = sm < sms && warp < 64 && before <= after;
    if (blockIdx.y != 2 || threadIdx.y != 2 || threadIdx.x != 5) return;
    for (int i = 0; i < 8; ++i) asm("mov.b32 %0, %1;" : "=r"(out[i]) : "r"(r[i]));
}

void registers() {
    int* out = device_zeros<int>(8);
    read_registers<<<dim3(1, 3), dim3(16, 4)>>>(out);
    print_ints("registers", out, 8);
}

enum class Address {
    unused,
    generic,
    truncated,
    misaligned,
    not_pointer,
    not_global,
    plain_for_generic,
    no_source
};

__global__ void load_from(Address address, const unsigned* buffer, int zero) {
    __shared__ __align__(16) uint16_t tile[lanes][8];
    number(tile);
    const uint16_t* pointer = tile[threadIdx.x];
    const unsigned row = shared_address(pointer);
    unsigned r[4] = {};
    if (address == Address::unused) LOAD(m8n8.x1.shared, ONE, threadIdx.x < 8 ? row : 0xFFFF01)
    if (address == Address::misaligned) LOAD(m8n8.x1.shared, ONE, row + 8)
    if (address == Address::not_pointer)
        asm volatile("ld.u32 %0, [%1];" : "=r"(r[0]) : "l"(__cvta_generic_to_shared(pointer)));
    if (address == Address::not_global)
        asm volatile("ld.global.u32 %0, [%1];" : "=r"(r[0]) : "l"(pointer));
    if (address == Address::truncated)
        LOAD(m8n8.x1.shared, ONE, static_cast<unsigned>(reinterpret_cast<size_t>(pointer + zero)))
    if (address == Address::generic) {
        asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];"
                     : "=r"(r[0])
                     : "l"(pointer));
    }
    if (address == Address::plain_for_generic) {
        asm volatile("ldmatrix.sync.aligned.m8n8.x1.b16 {%0}, [%1];"
                     : "=r"(r[0])
                     : "l"(__cvta_generic_to_shared(pointer)));
    }
    if (address == Address::no_source) {
        asm volatile("cp.async.cg.shared.global [%4], [%5], 16, %6;" THEN_READ
                     : UPDATED(r)
                     : "r"(row), "l"(buffer + (1 << 30)), "r"(zero)
                     : "memory");
    }
    show("then", r);
}

template <Address address>
void load() {
    run_warp(load_from, address, device_zeros<unsigned>(1), 0);
}

__global__ void convert_addresses(int* out) {
    __shared__ __align__(128) char first[256];
    extern __shared__ __align__(1024) char dynamic[];
    unsigned by_ptx = 0;
    asm("{ .reg .u64 wide; cvta.to.shared.u64 wide, %1; cvt.u32.u64 %0, wide; }"
        : "=r"(by_ptx)
        : "l"(first + 3));
    out[0] = static_cast<int>(shared_address(first) % 128);
    out[1] = static_cast<int>(shared_address(dynamic) % 1024);
    out[2] = static_cast<int>(by_ptx - shared_address(first));
    out[3] = __cvta_shared_to_generic(shared_address(dynamic) + 100) == dynamic + 100;
    out[4] = __cvta_global_to_generic(__cvta_generic_to_global(out)) == out;
    out[5] = static_cast<int>(__isShared(first) * 2 + __isShared(out));
    out[6] = static_cast<int>(__isGlobal(first) * 2 + __isGlobal(out));
}

void addresses() {
    int* out = device_zeros<int>(7);
    convert_addresses<<<1, 1, 2048>>>(out);
    print_ints("addresses", out, 7);
}

int main(int argc, char** argv) {
    return run_scenario(argc, argv,
                        {SCENARIO(matrices),
                         SCENARIO(products),
                         SCENARIO(memory),
                         SCENARIO(integers),
                         SCENARIO(floats),
                         SCENARIO(registers),
                         SCENARIO(addresses),
                         {"unused_addresses", load<Address::unused>},
                         {"generic_as_shared", load<Address::generic>},
                         {"truncated_as_shared", load<Address::truncated>},
                         {"misaligned_row", load<Address::misaligned>},
                         {"shared_as_pointer", load<Address::not_pointer>},
                         {"shared_as_global", load<Address::not_global>},
                         {"shared_as_generic", load<Address::plain_for_generic>},
                         {"copy_of_nothing", load<Address::no_source>}});
}
