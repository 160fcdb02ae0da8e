/// @file
/// Of the driver API, the simulator has what it takes to make a tensor map.
#pragma once

#include <stdint.h>

/// @cond
#define CUDAAPI
#define CU_TENSOR_MAP_NUM_QWORDS 16

using cuuint32_t = uint32_t;
using cuuint64_t = uint64_t;

// The name, the number and the text of each status.
#define CLINIC_DRIVER_STATUSES(X)                                                  \
    X(CUDA_SUCCESS, 0, "no error")                                                 \
    X(CUDA_ERROR_INVALID_VALUE, 1, "invalid argument")                             \
    X(CUDA_ERROR_OUT_OF_MEMORY, 2, "out of memory")                                \
    X(CUDA_ERROR_NOT_INITIALIZED, 3, "initialization error")                       \
    X(CUDA_ERROR_DEINITIALIZED, 4, "driver shutting down")                         \
    X(CUDA_ERROR_NO_DEVICE, 100, "no CUDA-capable device is detected")             \
    X(CUDA_ERROR_INVALID_DEVICE, 101, "invalid device ordinal")                    \
    X(CUDA_ERROR_INVALID_CONTEXT, 201, "invalid device context")                   \
    X(CUDA_ERROR_ILLEGAL_ADDRESS, 700, "an illegal memory access was encountered") \
    X(CUDA_ERROR_NOT_SUPPORTED, 801, "operation not supported")                    \
    X(CUDA_ERROR_UNKNOWN, 999, "unknown error")

enum CUresult : unsigned {
#define CLINIC_ROW(name, number, text) name = (number),
    CLINIC_DRIVER_STATUSES(CLINIC_ROW)
#undef CLINIC_ROW
};

struct alignas(128) CUtensorMap_st {
    cuuint64_t opaque[CU_TENSOR_MAP_NUM_QWORDS];
};
using CUtensorMap = CUtensorMap_st;

enum CUtensorMapDataType : unsigned {
    CU_TENSOR_MAP_DATA_TYPE_UINT8,
    CU_TENSOR_MAP_DATA_TYPE_UINT16,
    CU_TENSOR_MAP_DATA_TYPE_UINT32,
    CU_TENSOR_MAP_DATA_TYPE_INT32,
    CU_TENSOR_MAP_DATA_TYPE_UINT64,
    CU_TENSOR_MAP_DATA_TYPE_INT64,
    CU_TENSOR_MAP_DATA_TYPE_FLOAT16,
    CU_TENSOR_MAP_DATA_TYPE_FLOAT32,
    CU_TENSOR_MAP_DATA_TYPE_FLOAT64,
    CU_TENSOR_MAP_DATA_TYPE_BFLOAT16,
    CU_TENSOR_MAP_DATA_TYPE_FLOAT32_FTZ,
    CU_TENSOR_MAP_DATA_TYPE_TFLOAT32,
    CU_TENSOR_MAP_DATA_TYPE_TFLOAT32_FTZ
};

enum CUtensorMapInterleave : unsigned {
    CU_TENSOR_MAP_INTERLEAVE_NONE,
    CU_TENSOR_MAP_INTERLEAVE_16B,
    CU_TENSOR_MAP_INTERLEAVE_32B
};

enum CUtensorMapSwizzle : unsigned {
    CU_TENSOR_MAP_SWIZZLE_NONE,
    CU_TENSOR_MAP_SWIZZLE_32B,
    CU_TENSOR_MAP_SWIZZLE_64B,
    CU_TENSOR_MAP_SWIZZLE_128B
};

enum CUtensorMapL2promotion : unsigned {
    CU_TENSOR_MAP_L2_PROMOTION_NONE,
    CU_TENSOR_MAP_L2_PROMOTION_L2_64B,
    CU_TENSOR_MAP_L2_PROMOTION_L2_128B,
    CU_TENSOR_MAP_L2_PROMOTION_L2_256B
};

enum CUtensorMapFloatOOBfill : unsigned {
    CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE,
    CU_TENSOR_MAP_FLOAT_OOB_FILL_NAN_REQUEST_ZERO_FMA
};

#pragma GCC visibility push(default)
extern "C" {
CUresult cuGetErrorName(CUresult status, const char** name);
CUresult cuGetErrorString(CUresult status, const char** text);
CUresult cuTensorMapEncodeTiled(CUtensorMap* map, CUtensorMapDataType type, cuuint32_t rank,
                                void* address, const cuuint64_t* sizes, const cuuint64_t* strides,
                                const cuuint32_t* box, const cuuint32_t* steps,
                                CUtensorMapInterleave interleave, CUtensorMapSwizzle swizzle,
                                CUtensorMapL2promotion promotion, CUtensorMapFloatOOBfill fill);
}
#pragma GCC visibility pop
/// @endcond
