/// @file
/// NVTX as it is with no profiler attached: its marks and ranges do nothing.
#pragma once

#include <stdint.h>

/// @cond
#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))
#define NVTX_NO_PUSH_POP_TRACKING (-2)

enum nvtxColorType_t { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB };
enum nvtxMessageType_t { NVTX_MESSAGE_UNKNOWN, NVTX_MESSAGE_TYPE_ASCII, NVTX_MESSAGE_TYPE_UNICODE };

using nvtxRangeId_t = uint64_t;
using nvtxDomainHandle_t = struct nvtxDomainRegistration_st*;

struct nvtxEventAttributes_t {
    uint16_t version, size;
    uint32_t category;
    int32_t colorType;
    uint32_t color;
    int32_t payloadType, reserved0;
    union {
        uint64_t ullValue;
        int64_t llValue;
        double dValue;
    } payload;
    int32_t messageType;
    union {
        const char* ascii;
        const wchar_t* unicode;
    } message;
};

#define CLINIC_IDLE_CALL(Result, call, value) \
    template <typename... Arguments>          \
    Result call(const Arguments&...) {        \
        return (Result)(value);               \
    }
CLINIC_IDLE_CALL(int, nvtxRangePushA, NVTX_NO_PUSH_POP_TRACKING)
CLINIC_IDLE_CALL(int, nvtxRangePushW, NVTX_NO_PUSH_POP_TRACKING)
CLINIC_IDLE_CALL(int, nvtxRangePushEx, NVTX_NO_PUSH_POP_TRACKING)
CLINIC_IDLE_CALL(int, nvtxRangePop, NVTX_NO_PUSH_POP_TRACKING)
CLINIC_IDLE_CALL(int, nvtxDomainRangePushEx, NVTX_NO_PUSH_POP_TRACKING)
CLINIC_IDLE_CALL(int, nvtxDomainRangePop, NVTX_NO_PUSH_POP_TRACKING)
CLINIC_IDLE_CALL(nvtxRangeId_t, nvtxRangeStartA, 0)
CLINIC_IDLE_CALL(nvtxRangeId_t, nvtxRangeStartW, 0)
CLINIC_IDLE_CALL(nvtxRangeId_t, nvtxRangeStartEx, 0)
CLINIC_IDLE_CALL(nvtxDomainHandle_t, nvtxDomainCreateA, nullptr)
CLINIC_IDLE_CALL(void, nvtxDomainDestroy, 0)
CLINIC_IDLE_CALL(void, nvtxRangeEnd, 0)
CLINIC_IDLE_CALL(void, nvtxMarkA, 0)
CLINIC_IDLE_CALL(void, nvtxMarkW, 0)
CLINIC_IDLE_CALL(void, nvtxMarkEx, 0)
CLINIC_IDLE_CALL(void, nvtxInitialize, 0)
CLINIC_IDLE_CALL(void, nvtxNameCategoryA, 0)
CLINIC_IDLE_CALL(void, nvtxNameOsThreadA, 0)
CLINIC_IDLE_CALL(void, nvtxNameCudaStreamA, 0)
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxMark nvtxMarkA
#define nvtxNameCategory nvtxNameCategoryA
#define nvtxNameOsThread nvtxNameOsThreadA
#define nvtxNameCudaStream nvtxNameCudaStreamA

namespace nvtx3 {

struct scoped_range {
    template <typename... Arguments>
    explicit scoped_range(const Arguments&...) {}
};
using unique_range = scoped_range;
using event_attributes = scoped_range;
using rgb = scoped_range;
CLINIC_IDLE_CALL(void, mark, 0)

}  // namespace nvtx3

#define NVTX3_FUNC_RANGE()
/// @endcond
