// What cuTensorMapEncodeTiled accepts, where TMA puts each element of a box, and when it faults.
#include <cuda.h>
#include <cudaTypedefs.h>

#include <cstdint>
#include <vector>

#include "scenario.hpp"

constexpr int room = 2048;  // Halves in the shared array.
constexpr int tensor_halves = 16384;
constexpr std::uint16_t untouched = 0xFFFF;

/// The arguments of cuTensorMapEncodeTiled. To begin with: 20 rows of 100 halves, 128 apart.
struct Tensor {
    int type = CU_TENSOR_MAP_DATA_TYPE_FLOAT16;
    unsigned rank = 2;
    char* address = nullptr;
    cuuint64_t sizes[6] = {100, 20, 1, 1, 1, 1};
    cuuint64_t strides[5] = {256, 8192, 8192, 8192, 8192};
    cuuint32_t box[6] = {16, 4, 1, 1, 1, 1};
    cuuint32_t steps[6] = {1, 1, 1, 1, 1, 1};
    int interleave = 0;
    int swizzle = 0;
    int promotion = 0;
    int fill = 0;

    CUresult encode(CUtensorMap* map) const {
        void* function = nullptr;
        cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &function, 12000, 0);
        return reinterpret_cast<PFN_cuTensorMapEncodeTiled_v12000>(function)(
            map, CUtensorMapDataType(type), rank, address, sizes, strides, box, steps,
            CUtensorMapInterleave(interleave), CUtensorMapSwizzle(swizzle),
            CUtensorMapL2promotion(promotion), CUtensorMapFloatOOBfill(fill));
    }
};

enum class Way { load, store, add, plain_load, plain_store };

/// One copy, and the tensor that it is of.
struct Job : Tensor {
    Way way = Way::load;
    int at[5] = {};
    int dimensions = 0;  // Those that the instruction names, if not the map's.
    int offset = 0;      // In the shared array, in bytes.
    int bytes = 0;       // If not those of the box.
    const CUtensorMap* elsewhere = nullptr;

    /// Makes the box one row of floats that are hard to round.
    void hold_floats() {
        const std::uint32_t bits[] = {0x3F801000, 0x3F803000, 0xBF801001, 0x3F800FFF,
                                      0x00123456, 0x7F7FFFFF, 0xFF800000, 0x7F800001};
        cudaMemcpy(address, bits, sizeof bits, cudaMemcpyHostToDevice);
        box[0] = 8;
        box[1] = 1;
    }
};

__constant__ CUtensorMap constant_map;

#define LOAD(rank, coordinates)                                                          \
    asm volatile("cp.async.bulk.tensor." rank                                            \
                 ".shared::cluster.global.tile.mbarrier::complete_tx::bytes [%0], [%1, " \
                 "{" coordinates "}], [%2];" ::"r"(place),                               \
                 "l"(map), "r"(barrier), "r"(at[0]), "r"(at[1]), "r"(at[2]), "r"(at[3]), \
                 "r"(at[4])                                                              \
                 : "memory")

__device__ void load(const CUtensorMap* map, const Job& job, unsigned place, unsigned barrier) {
    const int* at = job.at;
    asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(barrier), "r"(job.bytes)
                 : "memory");
    if (job.dimensions == 1) LOAD("1d", "%3");
    if (job.dimensions == 2) LOAD("2d", "%3, %4");
    if (job.dimensions == 3) LOAD("3d", "%3, %4, %5");
    if (job.dimensions == 4) LOAD("4d", "%3, %4, %5, %6");
    if (job.dimensions == 5) LOAD("5d", "%3, %4, %5, %6, %7");
    if (job.way == Way::plain_load) {
        asm volatile(
            "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, "
            "[%3];" ::"r"(place),
            "l"(job.address + at[0]), "r"(job.bytes), "r"(barrier)
            : "memory");
    }
    unsigned ended = 0;
    for (int tries = 0; ended == 0 && tries < 1000000; ++tries) {
        asm volatile(
            "{ .reg .pred p; mbarrier.test_wait.parity.shared.b64 p, [%1], 0; "
            "selp.u32 %0, 1, 0, p; }"
            : "=r"(ended)
            : "r"(barrier)
            : "memory");
    }
    if (ended == 0) printf("the bytes did not add up\n");
}

__device__ void store(const CUtensorMap* map, const Job& job, unsigned place) {
    if (job.way == Way::store) {  // NOLINT(bugprone-branch-clone): the instructions differ.
        asm volatile(
            "cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%0, {%1, %2}], [%3];" ::"l"(
                map),
            "r"(job.at[0]), "r"(job.at[1]), "r"(place)
            : "memory");
    } else if (job.way == Way::add) {
        asm volatile(
            "cp.reduce.async.bulk.tensor.2d.global.shared::cta.add.tile.bulk_group "
            "[%0, {%1, %2}], [%3];" ::"l"(map),
            "r"(job.at[0]), "r"(job.at[1]), "r"(place)
            : "memory");
    } else {
        asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2;" ::"l"(
                         job.address + job.at[0]),
                     "r"(place), "r"(job.bytes)
                     : "memory");
    }
    asm volatile("cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;" ::: "memory");
}

__global__ void copy(const __grid_constant__ CUtensorMap given, Job job, std::uint16_t* out) {
    __shared__ alignas(1024) std::uint16_t tile[room];
    __shared__ std::uint64_t full;
    const bool loads = job.way == Way::load || job.way == Way::plain_load;
    const auto barrier = static_cast<unsigned>(__cvta_generic_to_shared(&full));
    const auto place = static_cast<unsigned>(__cvta_generic_to_shared(tile)) + job.offset;
    const CUtensorMap* map = job.elsewhere != nullptr ? job.elsewhere : &given;
    for (int i = 0; i < room; ++i) tile[i] = loads ? untouched : 20000 + i;
    asm volatile("mbarrier.init.shared.b64 [%0], 1; fence.proxy.async;" ::"r"(barrier) : "memory");
    asm volatile("prefetch.tensormap [%0];" ::"l"(map));
    loads ? load(map, job, place, barrier) : store(map, job, place);
    for (int i = 0; i < room; ++i) out[i] = tile[i];
}

/// Each half holds its index plus 1.
Job numbered() {
    std::vector<std::uint16_t> halves(tensor_halves);
    for (int i = 0; i < tensor_halves; ++i) halves[i] = i + 1;
    Job job;
    job.address = reinterpret_cast<char*>(device_zeros<std::uint16_t>(tensor_halves));
    cudaMemcpy(job.address, halves.data(), 2 * tensor_halves, cudaMemcpyHostToDevice);
    return job;
}

/// Prints what has changed, as runs that count up or stay: `place:first+length`,
/// `place:value*length`.
void print_changes(const void* device, int count, bool was_numbered) {
    std::vector<std::uint16_t> halves(count);
    cudaMemcpy(halves.data(), device, 2 * count, cudaMemcpyDeviceToHost);
    const auto is_new = [&](int i) { return halves[i] != (was_numbered ? i + 1 : untouched); };
    for (int i = 0, end = 1; i < count; i = end++) {
        if (!is_new(i)) continue;
        const int step = end < count && halves[end] == halves[i] ? 0 : 1;
        while (end < count && is_new(end) && halves[end] == halves[end - 1] + step) ++end;
        std::printf(" %d:%d%c%d", i, halves[i], step == 0 ? '*' : '+', end - i);
    }
}

void run(const char* label, Job job, CUtensorMap map) {
    const bool is_plain = job.way == Way::plain_load || job.way == Way::plain_store;
    if (job.dimensions == 0 && !is_plain) job.dimensions = static_cast<int>(job.rank);
    if (job.bytes == 0) {
        constexpr int bytes_of_type[] = {1, 2, 4, 4, 8, 8, 2, 4, 8, 2, 4, 4, 4};
        job.bytes = bytes_of_type[job.type] * static_cast<int>(job.box[0]);
        for (unsigned i = 1; i < job.rank; ++i) job.bytes *= (job.box[i] - 1) / job.steps[i] + 1;
    }
    auto* out = device_zeros<std::uint16_t>(room);
    copy<<<1, 1>>>(map, job, out);
    const cudaError_t status = cudaDeviceSynchronize();
    std::printf("%s:", label);
    if (status != cudaSuccess) {
        std::printf(" %s", cudaGetErrorName(status));
    } else if (job.way == Way::load || job.way == Way::plain_load) {
        print_changes(out, room, false);
    } else {
        print_changes(job.address, tensor_halves, true);
    }
    std::printf("\n");
}

#define COPY(...)                                                     \
    {                                                                 \
        Job t = numbered();                                           \
        __VA_ARGS__;                                                  \
        CUtensorMap map = {};                                         \
        if (t.encode(&map) != CUDA_SUCCESS) std::printf("refused: "); \
        run(#__VA_ARGS__, t, map);                                    \
    }

#define ENCODE(...)                                                             \
    {                                                                           \
        Tensor t = plain;                                                       \
        CUtensorMap* map = maps;                                                \
        __VA_ARGS__;                                                            \
        std::printf("%s: %d\n", #__VA_ARGS__, static_cast<int>(t.encode(map))); \
    }

void entry_points() {
    void* function = nullptr;
    cudaDriverEntryPointQueryResult found{};
    SHOW(cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &function, 11000, 0, &found));
    VALUE(found);
    VALUE(function != nullptr);
    SHOW(cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &function, 99000, 0, &found));
    SHOW(cudaGetDriverEntryPoint("cuTensorMapEncodeTiled", &function, cudaEnableDefault, &found));
    VALUE(found);
    VALUE(function != nullptr);
    for (const char* name : {"cuGetErrorName", "cuGetErrorString"}) {
        cudaGetDriverEntryPointByVersion(name, &function, 12000, 0);
        for (const int number : {0, 1, 2, 3, 4, 100, 101, 201, 700, 801, 999, 77}) {
            const char* text = "unset";
            const CUresult status =
                reinterpret_cast<PFN_cuGetErrorString_v6000>(function)(CUresult(number), &text);
            std::printf("%d: %d %s\n", number, status, text != nullptr ? text : "null");
        }
    }
}

void arguments() {
    const Tensor plain = numbered();
    static CUtensorMap maps[2];
    std::vector<char> host(64);
    ENCODE(t.rank = 2)
    ENCODE(map = nullptr)
    ENCODE(map = reinterpret_cast<CUtensorMap*>(reinterpret_cast<char*>(maps) + 32))
    ENCODE(map = reinterpret_cast<CUtensorMap*>(reinterpret_cast<char*>(maps) + 64))
    ENCODE(t.type = 12)
    ENCODE(t.type = 13; t.box[0] = 32)
    ENCODE(t.type = 16)
    ENCODE(t.rank = 0)
    ENCODE(t.rank = 5)
    ENCODE(t.rank = 6)
    ENCODE(t.address = nullptr)
    ENCODE(t.address += 8)
    ENCODE(t.address += 16)
    ENCODE(t.address = host.data())
    ENCODE(t.sizes[1] = 0)
    ENCODE(t.sizes[1] = 1ULL << 32)
    ENCODE(t.sizes[1] = (1ULL << 32) + 1)
    ENCODE(t.strides[0] = 200)
    ENCODE(t.strides[0] = 16)
    ENCODE(t.strides[0] = 0)
    ENCODE(t.strides[0] = 1ULL << 40)
    ENCODE(t.strides[0] = 200; t.sizes[1] = 1)
    ENCODE(t.strides[1] = 7)
    ENCODE(t.rank = 3; t.strides[1] = 32)
    ENCODE(t.box[1] = 0)
    ENCODE(t.box[1] = 256)
    ENCODE(t.box[1] = 257)
    ENCODE(t.box[0] = 12)
    ENCODE(t.box[0] = 256; t.box[1] = 256)
    ENCODE(t.type = 7; t.box[0] = 256; t.box[1] = 227)
    ENCODE(t.type = 7; t.box[0] = 256; t.box[1] = 228)
    ENCODE(t.type = 7; t.box[0] = 256; t.box[1] = 229)
    ENCODE(t.type = 7; t.box[0] = 256; t.box[1] = 256)
    ENCODE(t.rank = 3; t.box[0] = t.box[1] = t.box[2] = 256)
    ENCODE(t.steps[0] = 0)
    ENCODE(t.steps[1] = 0)
    ENCODE(t.steps[1] = 8)
    ENCODE(t.steps[1] = 9)
    ENCODE(t.interleave = 1)
    ENCODE(t.interleave = 3; t.rank = 3)
    ENCODE(t.swizzle = 1)
    ENCODE(t.swizzle = 1; t.box[0] = 24)
    ENCODE(t.swizzle = 2; t.box[0] = 40)
    ENCODE(t.swizzle = 3; t.box[0] = 24)
    ENCODE(t.swizzle = 3; t.box[0] = 72)
    ENCODE(t.swizzle = 4)
    ENCODE(t.swizzle = 7)
    ENCODE(t.promotion = 3)
    ENCODE(t.promotion = 4)
    ENCODE(t.fill = 1)
    ENCODE(t.fill = 1; t.type = 1)
    ENCODE(t.fill = 2)
    SHOW(cudaGetLastError());
}

void boxes() {
    COPY(t.at[0] = 8; t.at[1] = 3)
    COPY(t.at[0] = 88; t.at[1] = 18)
    COPY(t.at[0] = -8; t.at[1] = -2)
    COPY(t.at[1] = 500)
    COPY(t.at[0] = 96; t.box[1] = 1; t.fill = 1)
    COPY(t.at[0] = 96; t.box[1] = 1; t.fill = 1; t.type = 9)
    COPY(t.at[1] = 20; t.box[1] = 1; t.box[0] = 4; t.fill = 1; t.type = 7)
    COPY(t.at[1] = 20; t.box[1] = 1; t.box[0] = 2; t.fill = 1; t.type = 8)
    COPY(t.type = 0; t.at[0] = 96)
    COPY(t.type = 10; t.hold_floats())
    COPY(t.type = 11; t.hold_floats())
    COPY(t.type = 12; t.hold_floats())
    COPY(t.steps[0] = 2)
    COPY(t.rank = 1; t.at[0] = 88)
    COPY(t.rank = 3; t.sizes[2] = 3; t.box[1] = t.box[2] = 2; t.at[1] = 19; t.at[2] = 1)
    COPY(t.rank = 4; t.sizes[3] = 2; t.strides[2] = 32; t.box[1] = t.box[3] = 2)
    COPY(t.rank = 5; t.sizes[4] = 2; t.box[1] = 1; t.box[2] = t.box[4] = 2)
    COPY(t.steps[1] = 3; t.box[1] = 7; t.at[1] = 14)
    COPY(t.strides[0] = 0)
    COPY(t.way = Way::plain_load; t.at[0] = 48; t.offset = 16; t.bytes = 80)
}

void swizzles() {
    COPY(t.swizzle = 1; t.box[1] = 10)
    COPY(t.swizzle = 2; t.box[0] = 32; t.box[1] = 10)
    COPY(t.swizzle = 3; t.box[0] = 64; t.box[1] = 10)
    COPY(t.swizzle = 3; t.box[0] = 64; t.offset = 384; t.at[0] = 64)
    COPY(t.swizzle = 2; t.box[0] = 32; t.offset = 128)
    COPY(t.swizzle = 1; t.box[0] = 8; t.box[1] = 10)
    COPY(t.swizzle = 3; t.box[0] = 32)
    COPY(t.swizzle = 3; t.box[0] = 24)
}

void stores() {
    COPY(t.way = Way::store; t.at[0] = 8; t.at[1] = 3)
    COPY(t.way = Way::store; t.at[0] = 88; t.at[1] = 18)
    COPY(t.way = Way::store; t.at[0] = 88; t.at[1] = 18; t.sizes[0] = 99)
    COPY(t.way = Way::store; t.at[1] = 20)
    COPY(t.way = Way::store; t.swizzle = 3; t.box[0] = 64; t.box[1] = 3; t.offset = 128)
    COPY(t.way = Way::store; t.steps[1] = 2)
    COPY(t.way = Way::store; t.type = 11; t.box[0] = 4; t.box[1] = 1)
    COPY(t.way = Way::add; t.at[0] = 96; t.at[1] = 120; t.sizes[1] = 121)
    COPY(t.way = Way::add; t.type = 2; t.box[0] = 4; t.box[1] = 1)
    COPY(t.way = Way::add; t.type = 7; t.box[0] = 4; t.box[1] = 1; t.at[1] = 127; t.sizes[1] = 128)
    COPY(t.way = Way::plain_store; t.at[0] = 48; t.offset = 16; t.bytes = 80)
}

void maps_in_memory() {
    Job job = numbered();
    CUtensorMap map;
    job.encode(&map);
    void* place = device_zeros<CUtensorMap>(1);
    cudaMemcpy(place, &map, sizeof map, cudaMemcpyHostToDevice);
    job.elsewhere = static_cast<CUtensorMap*>(place);
    run("global", job, {});
    cudaMemcpyToSymbol(constant_map, &map, sizeof map);
    cudaGetSymbolAddress(&place, constant_map);
    job.elsewhere = static_cast<CUtensorMap*>(place);
    run("constant", job, {});
}

// Each of these may spoil the process.
void destination_at_64() {
    COPY(t.offset = 64)
}
void source_at_16() {
    COPY(t.way = Way::store; t.offset = 16)
}
void load_from_column_4() {
    COPY(t.at[0] = 4)
}
void store_to_column_4() {
    COPY(t.way = Way::store; t.at[0] = 4)
}
void store_above_the_top() {
    COPY(t.way = Way::store; t.at[1] = -1)
}
void too_many_dimensions() {
    COPY(t.dimensions = 3)
}
void too_few_dimensions() {
    COPY(t.dimensions = 1)
}
void empty_map() {
    run("zeros", numbered(), {});
}
void plain_from_8() {
    COPY(t.way = Way::plain_load; t.at[0] = 8; t.bytes = 32)
}
void plain_to_8() {
    COPY(t.way = Way::plain_load; t.offset = 8; t.bytes = 32)
}
void plain_of_24() {
    COPY(t.way = Way::plain_store; t.bytes = 24)
}

int main(int argc, char** argv) {
    return run_scenario(
        argc, argv,
        {SCENARIO(entry_points), SCENARIO(arguments), SCENARIO(boxes), SCENARIO(swizzles),
         SCENARIO(stores), SCENARIO(maps_in_memory), SCENARIO(destination_at_64),
         SCENARIO(source_at_16), SCENARIO(load_from_column_4), SCENARIO(store_to_column_4),
         SCENARIO(store_above_the_top), SCENARIO(too_many_dimensions), SCENARIO(too_few_dimensions),
         SCENARIO(empty_map), SCENARIO(plain_from_8), SCENARIO(plain_to_8), SCENARIO(plain_of_24)});
}
