/// @file
/// The types and constants of the runtime's calls.
#pragma once

#include <stddef.h>

#include "statuses.h"

#define CUDART_VERSION 13000
#define CUDA_VERSION 13000
#define CUDART_CB
#define CUDARTAPI

using cudaStream_t = struct CUstream_st*;
using cudaEvent_t = struct CUevent_st*;
using cudaMemPool_t = struct CUmemPoolHandle_st*;
using cudaHostFn_t = void (*)(void*);

#define cudaStreamLegacy (reinterpret_cast<cudaStream_t>(1))
#define cudaStreamPerThread (reinterpret_cast<cudaStream_t>(2))

inline constexpr unsigned cudaStreamDefault = 0, cudaStreamNonBlocking = 1;
inline constexpr unsigned cudaEventDefault = 0, cudaEventBlockingSync = 1,
                          cudaEventDisableTiming = 2;
inline constexpr unsigned cudaHostAllocDefault = 0, cudaHostAllocPortable = 1,
                          cudaHostAllocMapped = 2, cudaHostAllocWriteCombined = 4;
inline constexpr unsigned cudaHostRegisterDefault = 0, cudaHostRegisterPortable = 1,
                          cudaHostRegisterMapped = 2;
inline constexpr unsigned cudaMemAttachGlobal = 1, cudaMemAttachHost = 2;
inline constexpr unsigned cudaDeviceScheduleAuto = 0, cudaDeviceScheduleSpin = 1,
                          cudaDeviceScheduleYield = 2, cudaDeviceScheduleBlockingSync = 4,
                          cudaDeviceMapHost = 8;
inline constexpr int cudaCpuDeviceId = -1;

inline constexpr unsigned cudaEnableDefault = 0, cudaEnableLegacyStream = 1,
                          cudaEnablePerThreadDefaultStream = 2;

enum cudaDriverEntryPointQueryResult {
    cudaDriverEntryPointSuccess,
    cudaDriverEntryPointSymbolNotFound,
    cudaDriverEntryPointVersionNotSufficent
};

enum cudaMemcpyKind {
    cudaMemcpyHostToHost,
    cudaMemcpyHostToDevice,
    cudaMemcpyDeviceToHost,
    cudaMemcpyDeviceToDevice,
    cudaMemcpyDefault
};
enum cudaMemoryType {
    cudaMemoryTypeUnregistered,
    cudaMemoryTypeHost,
    cudaMemoryTypeDevice,
    cudaMemoryTypeManaged
};
enum cudaMemoryAdvise {
    cudaMemAdviseSetReadMostly = 1,
    cudaMemAdviseUnsetReadMostly,
    cudaMemAdviseSetPreferredLocation,
    cudaMemAdviseUnsetPreferredLocation,
    cudaMemAdviseSetAccessedBy,
    cudaMemAdviseUnsetAccessedBy
};
enum cudaMemLocationType {
    cudaMemLocationTypeInvalid,
    cudaMemLocationTypeDevice,
    cudaMemLocationTypeHost
};
enum cudaMemPoolAttr { cudaMemPoolAttrReleaseThreshold = 4 };
enum cudaFuncAttribute {
    cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
    cudaFuncAttributePreferredSharedMemoryCarveout,
    cudaFuncAttributeNonPortableClusterSizeAllowed = 14
};
/// What `cudaFuncGetAttributes` tells of a kernel.
struct cudaFuncAttributes {
    size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
    int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, cacheModeCA;
    int maxDynamicSharedSizeBytes, preferredShmemCarveout;
};
enum cudaSharedCarveout {
    cudaSharedmemCarveoutDefault = -1,
    cudaSharedmemCarveoutMaxL1 = 0,
    cudaSharedmemCarveoutMaxShared = 100
};
enum cudaFuncCache {
    cudaFuncCachePreferNone,
    cudaFuncCachePreferShared,
    cudaFuncCachePreferL1,
    cudaFuncCachePreferEqual
};
enum cudaSharedMemConfig {
    cudaSharedMemBankSizeDefault,
    cudaSharedMemBankSizeFourByte,
    cudaSharedMemBankSizeEightByte
};
enum cudaLimit { cudaLimitStackSize, cudaLimitPrintfFifoSize, cudaLimitMallocHeapSize };
enum cudaComputeMode {
    cudaComputeModeDefault,
    cudaComputeModeExclusive,
    cudaComputeModeProhibited
};

/// The types of numbers that a library's call can be told of.
enum cudaDataType {
    CUDA_R_32F,
    CUDA_R_64F,
    CUDA_R_16F,
    CUDA_R_8I,
    CUDA_C_32F,
    CUDA_C_64F,
    CUDA_C_16F,
    CUDA_C_8I,
    CUDA_R_8U,
    CUDA_C_8U,
    CUDA_R_32I,
    CUDA_C_32I,
    CUDA_R_32U,
    CUDA_C_32U,
    CUDA_R_16BF,
    CUDA_C_16BF
};
using cudaDataType_t = cudaDataType;

/// Calls `X(name, number, value)` for the attributes that nothing in the simulator depends on. It
/// denies having cooperative launches, which it lacks, so that a program can do without them.
#define CLINIC_PLAIN_ATTRIBUTES(X)                          \
    X(cudaDevAttrTextureAlignment, 14, 512)                 \
    X(cudaDevAttrGpuOverlap, 15, 1)                         \
    X(cudaDevAttrKernelExecTimeout, 17, 0)                  \
    X(cudaDevAttrIntegrated, 18, 0)                         \
    X(cudaDevAttrEccEnabled, 32, 1)                         \
    X(cudaDevAttrPciBusId, 33, 0)                           \
    X(cudaDevAttrPciDeviceId, 34, 0)                        \
    X(cudaDevAttrTccDriver, 35, 0)                          \
    X(cudaDevAttrPciDomainId, 50, 0)                        \
    X(cudaDevAttrStreamPrioritiesSupported, 78, 1)          \
    X(cudaDevAttrGlobalL1CacheSupported, 79, 1)             \
    X(cudaDevAttrLocalL1CacheSupported, 80, 1)              \
    X(cudaDevAttrIsMultiGpuBoard, 84, 0)                    \
    X(cudaDevAttrMultiGpuBoardGroupID, 85, 0)               \
    X(cudaDevAttrHostNativeAtomicSupported, 86, 0)          \
    X(cudaDevAttrSingleToDoublePrecisionPerfRatio, 87, 2)   \
    X(cudaDevAttrPageableMemoryAccess, 88, 0)               \
    X(cudaDevAttrComputePreemptionSupported, 90, 1)         \
    X(cudaDevAttrCanUseHostPointerForRegisteredMem, 91, 1)  \
    X(cudaDevAttrCooperativeLaunch, 95, 0)                  \
    X(cudaDevAttrHostRegisterSupported, 99, 1)              \
    X(cudaDevAttrDirectManagedMemAccessFromHost, 101, 0)    \
    X(cudaDevAttrMaxPersistingL2CacheSize, 108, 32768000)   \
    X(cudaDevAttrMaxAccessPolicyWindowSize, 109, 134217728) \
    X(cudaDevAttrReservedSharedMemoryPerBlock, 111, 1024)   \
    X(cudaDevAttrClusterLaunch, 120, 1)

enum cudaDeviceAttr {
    cudaDevAttrMaxThreadsPerBlock = 1,
    cudaDevAttrMaxBlockDimX,
    cudaDevAttrMaxBlockDimY,
    cudaDevAttrMaxBlockDimZ,
    cudaDevAttrMaxGridDimX,
    cudaDevAttrMaxGridDimY,
    cudaDevAttrMaxGridDimZ,
    cudaDevAttrMaxSharedMemoryPerBlock,
    cudaDevAttrTotalConstantMemory,
    cudaDevAttrWarpSize,
    cudaDevAttrMaxPitch,
    cudaDevAttrMaxRegistersPerBlock,
    cudaDevAttrClockRate,
    cudaDevAttrMultiProcessorCount = 16,
    cudaDevAttrCanMapHostMemory = 19,
    cudaDevAttrComputeMode,
    cudaDevAttrConcurrentKernels = 31,
    cudaDevAttrMemoryClockRate = 36,
    cudaDevAttrGlobalMemoryBusWidth,
    cudaDevAttrL2CacheSize,
    cudaDevAttrMaxThreadsPerMultiProcessor,
    cudaDevAttrAsyncEngineCount,
    cudaDevAttrUnifiedAddressing,
    cudaDevAttrComputeCapabilityMajor = 75,
    cudaDevAttrComputeCapabilityMinor,
    cudaDevAttrMaxSharedMemoryPerMultiprocessor = 81,
    cudaDevAttrMaxRegistersPerMultiprocessor,
    cudaDevAttrManagedMemory,
    cudaDevAttrConcurrentManagedAccess = 89,
    cudaDevAttrMaxSharedMemoryPerBlockOptin = 97,
    cudaDevAttrMaxBlocksPerMultiprocessor = 106,
    cudaDevAttrMemoryPoolsSupported = 115,
#define CLINIC_ENUMERATOR(name, number, value) name = (number),
    CLINIC_PLAIN_ATTRIBUTES(CLINIC_ENUMERATOR)
#undef CLINIC_ENUMERATOR
};

/// Where managed memory should go.
struct cudaMemLocation {
    cudaMemLocationType type;
    int id;
};

/// What cudaPointerGetAttributes says.
struct cudaPointerAttributes {
    cudaMemoryType type;
    int device;
    void* devicePointer;
    void* hostPointer;
};

/// What cudaGetDeviceProperties says.
struct cudaDeviceProp {
    char name[256];
    size_t totalGlobalMem, totalConstMem, memPitch, textureAlignment;
    size_t sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor,
        reservedSharedMemPerBlock;
    int major, minor, multiProcessorCount, warpSize, regsPerBlock, regsPerMultiprocessor;
    int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3];
    int maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor;
    int memoryBusWidth, l2CacheSize, asyncEngineCount, concurrentKernels, ECCEnabled;
    int integrated, canMapHostMemory, unifiedAddressing, managedMemory, concurrentManagedAccess;
    int pageableMemoryAccess, memoryPoolsSupported, cooperativeLaunch, isMultiGpuBoard, tccDriver;
    int pciBusID, pciDeviceID, pciDomainID;
    // Nothing in the simulator depends on these. They are there for programs that print them.
    size_t texturePitchAlignment = 32, surfaceAlignment = 512;
    int maxTexture1D = 131072, maxTexture2D[2] = {131072, 65536},
        maxTexture3D[3] = {16384, 16384, 16384};
    int maxTexture1DLayered[2] = {32768, 2048}, maxTexture2DLayered[3] = {32768, 32768, 2048};
    int maxSurface1D = 32768, maxSurface2D[2] = {131072, 65536},
        maxSurface3D[3] = {16384, 16384, 16384};
    int persistingL2CacheMaxSize = 32768000, accessPolicyMaxWindowSize = 134217728;
    int streamPrioritiesSupported = 1, globalL1CacheSupported = 1, localL1CacheSupported = 1;
    int computePreemptionSupported = 1, canUseHostPointerForRegisteredMem = 1,
        hostRegisterSupported = 1;
    int multiGpuBoardGroupID = 0, hostNativeAtomicSupported = 0, directManagedMemAccessFromHost = 0,
        clusterLaunch = 1;
    // CUDA 13 has removed these. They are here so that old programs run.
    int clockRate, memoryClockRate, deviceOverlap, kernelExecTimeoutEnabled, computeMode;
};
