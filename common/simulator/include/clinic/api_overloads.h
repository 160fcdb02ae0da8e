/// @file
/// The C++ forms of the runtime's calls. They also pass on what only the compiler knows: a buffer's
/// name, its element type, an array's size.
#pragma once

#include <type_traits>

#include "api.h"
#include "entry.h"

namespace clinic::sim {

/// Lets an allocation write to a typed pointer, and keeps the type.
template <typename T>
void** untyped(T** pointer) {
    type_next_allocation(element_name<T>);
    return (void**)pointer;
}

/// Names the allocation that is made while the argument of its call is worked out.
struct Naming {
    /// `spelling` is the text of the call's arguments.
    explicit Naming(const char* spelling) { name_next_allocation(spelling); }
    /// Hands the call's status on.
    cudaError_t operator()(cudaError_t status) const { return status; }
};

/// True for an array of known size, or a reference to one.
template <typename T>
inline constexpr bool is_sized_array = std::extent_v<std::remove_reference_t<T>> != 0;

/// Decays an argument of a copy to a pointer, and keeps its size if it is an array.
template <typename T>
decltype(auto) sized(T&& argument) {
    if constexpr (is_sized_array<T>) {
        note_array(argument, sizeof argument);
    }
    return static_cast<T&&>(argument);
}

/// The result of an overload that exists only on a condition.
template <bool Condition>
using StatusIf = std::enable_if_t<Condition, cudaError_t>;

}  // namespace clinic::sim

/// @cond
#define CLINIC_TYPED_ALLOCATION(call)                                                   \
    template <typename T, typename... Rest>                                             \
    ::clinic::sim::StatusIf<!std::is_same_v<T, void>> call(T** pointer, Rest... rest) { \
        return call(::clinic::sim::untyped(pointer), rest...);                          \
    }
CLINIC_TYPED_ALLOCATION(cudaMalloc)
CLINIC_TYPED_ALLOCATION(cudaMallocManaged)
CLINIC_TYPED_ALLOCATION(cudaMallocPitch)
CLINIC_TYPED_ALLOCATION(cudaHostAlloc)
CLINIC_TYPED_ALLOCATION(cudaHostGetDevicePointer)

template <typename T>
cudaError_t cudaMallocHost(T** pointer, size_t bytes, unsigned /*flags*/ = 0) {
    return cudaMallocHost(::clinic::sim::untyped(pointer), bytes);
}
template <typename T>
cudaError_t cudaMallocAsync(T** pointer, size_t bytes, cudaStream_t stream) {
    return cudaMallocAsync(::clinic::sim::untyped(pointer), bytes, stream);
}

template <typename To, typename From>
::clinic::sim::StatusIf<::clinic::sim::is_sized_array<To> || ::clinic::sim::is_sized_array<From>>
cudaMemcpy(To&& to, From&& from, size_t bytes, cudaMemcpyKind kind) {
    using ::clinic::sim::sized;
    return cudaMemcpy((void*)sized(to), (const void*)sized(from), bytes, kind);
}

template <typename T>
cudaError_t cudaMemcpyToSymbol(const T& symbol, const void* from, size_t bytes, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
    return cudaMemcpyToSymbol((const void*)&symbol, from, bytes, offset, kind);
}
template <typename T>
cudaError_t cudaMemcpyToSymbolAsync(const T& symbol, const void* from, size_t bytes,
                                    size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                    cudaStream_t stream = nullptr) {
    return cudaMemcpyToSymbolAsync((const void*)&symbol, from, bytes, offset, kind, stream);
}
template <typename T>
cudaError_t cudaMemcpyFromSymbol(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
    return cudaMemcpyFromSymbol(to, (const void*)&symbol, bytes, offset, kind);
}
template <typename T>
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                      cudaStream_t stream = nullptr) {
    return cudaMemcpyFromSymbolAsync(to, (const void*)&symbol, bytes, offset, kind, stream);
}
template <typename T>
cudaError_t cudaGetSymbolAddress(void** pointer, const T& symbol) {
    return cudaGetSymbolAddress(pointer, (const void*)&symbol);
}
template <typename T>
cudaError_t cudaGetSymbolSize(size_t* bytes, const T& symbol) {
    return cudaGetSymbolSize(bytes, (const void*)&symbol);
}

template <typename Kernel>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, Kernel* kernel) {
    return cudaFuncGetAttributes(attributes, (const void*)kernel);
}
template <typename Kernel>
cudaError_t cudaFuncSetAttribute(Kernel* kernel, cudaFuncAttribute attribute, int value) {
    return cudaFuncSetAttribute((const void*)kernel, attribute, value);
}
template <typename Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel* kernel, int threads,
                                                          size_t shared_bytes) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void*)kernel, threads,
                                                         shared_bytes);
}
template <typename Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* blocks, int* threads, Kernel kernel,
                                               size_t shared_bytes = 0, int most_threads = 0) {
    *threads = ::clinic::sim::most_threads_of((const void*)kernel);
    if (most_threads > 0 && most_threads < *threads) *threads = most_threads;
    int multiprocessors = 0;
    cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0);
    const cudaError_t status =
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, *threads, shared_bytes);
    *blocks *= multiprocessors;
    return status;
}

inline cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags) {
    return cudaEventCreateWithFlags(event, flags);
}
inline cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags,
                                                int /*priority*/) {
    return cudaStreamCreateWithFlags(stream, flags);
}
inline cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int /*device*/) {
    *pool = nullptr;
    return clinic_tuning_call("cudaDeviceGetDefaultMemPool");
}

// CUDA 13 wants a cudaMemLocation where these have a device's number. The compiler's warning tells
// where a program still uses them.
[[deprecated("clinic_old_location")]] inline cudaError_t cudaMemPrefetchAsync(
    const void* /*pointer*/, size_t /*bytes*/, int /*device*/, cudaStream_t /*stream*/ = nullptr) {
    return clinic_tuning_call("cudaMemPrefetchAsync");
}
[[deprecated("clinic_old_location")]] inline cudaError_t cudaMemAdvise(const void* /*pointer*/,
                                                                       size_t /*bytes*/,
                                                                       cudaMemoryAdvise /*advice*/,
                                                                       int /*device*/) {
    return clinic_tuning_call("cudaMemAdvise");
}
inline cudaError_t cudaMemPrefetchAsync(const void* /*pointer*/, size_t /*bytes*/,
                                        cudaMemLocation /*location*/, unsigned /*flags*/,
                                        cudaStream_t /*stream*/ = nullptr) {
    return clinic_tuning_call("cudaMemPrefetchAsync");
}
inline cudaError_t cudaMemAdvise(const void* /*pointer*/, size_t /*bytes*/,
                                 cudaMemoryAdvise /*advice*/, cudaMemLocation /*location*/) {
    return clinic_tuning_call("cudaMemAdvise");
}

// Whatever is asked for, the banks have been four bytes wide since Maxwell.
inline cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* banks) {
    *banks = cudaSharedMemBankSizeFourByte;
    return clinic_tuning_call("cudaDeviceGetSharedMemConfig");
}

#define CLINIC_TUNING_CALL(call)          \
    template <typename... Arguments>      \
    cudaError_t call(Arguments...) {      \
        return clinic_tuning_call(#call); \
    }
CLINIC_TUNING_CALL(cudaMemPoolSetAttribute)
CLINIC_TUNING_CALL(cudaSetDeviceFlags)
CLINIC_TUNING_CALL(cudaDeviceSetLimit)
CLINIC_TUNING_CALL(cudaDeviceSetCacheConfig)
CLINIC_TUNING_CALL(cudaDeviceSetSharedMemConfig)
CLINIC_TUNING_CALL(cudaFuncSetCacheConfig)
CLINIC_TUNING_CALL(cudaFuncSetSharedMemConfig)
CLINIC_TUNING_CALL(cudaProfilerStart)
CLINIC_TUNING_CALL(cudaProfilerStop)

// CUDA 13 has removed these. They are here so that old programs run.
CLINIC_TUNING_CALL(cudaThreadSetLimit)
CLINIC_TUNING_CALL(cudaThreadSetCacheConfig)
inline cudaError_t cudaThreadSynchronize() {
    return cudaDeviceSynchronize();
}
inline cudaError_t cudaThreadExit() {
    return cudaDeviceReset();
}

// These keep the text of `&d_a`, so that findings can say "d_a". They expand to a name with no
// leading `::`, so that `::cudaMalloc(...)` works too.
#define CLINIC_NAMED(call, text, ...) clinic_sim::Naming{text}(call(__VA_ARGS__))
#define cudaMalloc(...) CLINIC_NAMED(cudaMalloc, #__VA_ARGS__, __VA_ARGS__)
#define cudaMallocAsync(...) CLINIC_NAMED(cudaMallocAsync, #__VA_ARGS__, __VA_ARGS__)
#define cudaMallocManaged(...) CLINIC_NAMED(cudaMallocManaged, #__VA_ARGS__, __VA_ARGS__)
#define cudaMallocPitch(...) CLINIC_NAMED(cudaMallocPitch, #__VA_ARGS__, __VA_ARGS__)
#define cudaMallocHost(...) CLINIC_NAMED(cudaMallocHost, #__VA_ARGS__, __VA_ARGS__)
#define cudaHostAlloc(...) CLINIC_NAMED(cudaHostAlloc, #__VA_ARGS__, __VA_ARGS__)
/// @endcond
