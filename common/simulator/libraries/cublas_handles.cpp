#include "simulator/libraries/cublas_handles.hpp"

#include <set>
#include <string_view>

#include "simulator/libraries/work.hpp"
#include "simulator/runtime/call.hpp"
#include "simulator/runtime/streams.hpp"

namespace clinic::sim {
namespace {

/// None is ever deleted, so that a use after its end is recognised.
std::set<cublasHandle_t>& all_handles() {
    static auto* all = new std::set<cublasHandle_t>;
    return *all;
}

template <typename T>
cublasStatus_t change_setting(const char* name, cublasHandle_t handle, T cublasContext::*setting,
                              T value) {
    if (!accepts_handle(name, handle)) return CUBLAS_STATUS_NOT_INITIALIZED;
    handle->*setting = value;
    return CUBLAS_STATUS_SUCCESS;
}

template <typename T>
cublasStatus_t fetch_setting(const char* name, cublasHandle_t handle, T cublasContext::*setting,
                             T* value) {
    if (!accepts_handle(name, handle)) return CUBLAS_STATUS_NOT_INITIALIZED;
    if (value == nullptr) return CUBLAS_STATUS_INVALID_VALUE;
    *value = handle->*setting;
    return CUBLAS_STATUS_SUCCESS;
}

}  // namespace

const char* cublas_status_name(cublasStatus_t status) {
#define CLINIC_CASE(name, number, string) \
    if (status == (name)) return #name;
    CLINIC_CUBLAS_STATUSES(CLINIC_CASE)
#undef CLINIC_CASE
    return "unrecognized status";
}

cublasStatus_t refuse_cublas(const char* name, cublasStatus_t status, std::string reason,
                             std::string advice) {
    const std::string_view function = name;
    const bool is_product = function.find("emm") != std::string_view::npos ||
                            function.find("gemv") != std::string_view::npos;
    refuse_call(
        {name, cublas_status_name(status), std::move(reason), std::move(advice), is_product});
    return status;
}

bool accepts_handle(const char* name, cublasHandle_t handle) {
    const bool known = all_handles().contains(handle);
    if (known && !handle->destroyed) return true;
    refuse_cublas(
        name, CUBLAS_STATUS_NOT_INITIALIZED,
        known ? "its handle has been destroyed" : "its handle was never created",
        "call cublasCreate before a handle's first use, and cublasDestroy after its last");
    return false;
}

#pragma GCC visibility push(default)
extern "C" {

const char* cublasGetStatusName(cublasStatus_t status) {
    if (status != CUBLAS_STATUS_SUCCESS) notify(&Observer::on_error_noticed);
    return cublas_status_name(status);
}

const char* cublasGetStatusString(cublasStatus_t status) {
    const char* fallback = cublasGetStatusName(status);
#define CLINIC_CASE(name, number, string) \
    if (status == (name)) return string;
    CLINIC_CUBLAS_STATUSES(CLINIC_CASE)
#undef CLINIC_CASE
    return fallback;
}

cublasStatus_t cublasCreate(cublasHandle_t* handle) {
    const InLibrary library(__func__, cublas_status_name(CUBLAS_STATUS_NOT_INITIALIZED));
    const cudaError_t status = call(__func__, [&] {
        if (handle == nullptr) return cudaErrorInvalidValue;
        *handle = *all_handles().insert(new cublasContext).first;
        return cudaSuccess;
    });
    return status == cudaSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_INITIALIZED;
}

cublasStatus_t cublasDestroy(cublasHandle_t handle) {
    // Tidying up what was never made does no harm.
    if (handle == nullptr) return CUBLAS_STATUS_NOT_INITIALIZED;
    // It frees device memory of its own, and that waits.
    wait_for_device();
    return change_setting(__func__, handle, &cublasContext::destroyed, true);
}

size_t cublasGetCudartVersion() {
    return CUDART_VERSION;
}

cublasStatus_t cublasGetVersion(cublasHandle_t /*handle*/, int* version) {
    if (version == nullptr) return CUBLAS_STATUS_INVALID_VALUE;
    *version = CUBLAS_VERSION;
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream) {
    return change_setting(__func__, handle, &cublasContext::stream, stream);
}

cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t* stream) {
    return fetch_setting(__func__, handle, &cublasContext::stream, stream);
}

cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode) {
    if (mode > CUBLAS_POINTER_MODE_DEVICE)
        return refuse_cublas(__func__, CUBLAS_STATUS_INVALID_VALUE, "there is no such mode");
    return change_setting(__func__, handle, &cublasContext::pointers, mode);
}

cublasStatus_t cublasGetPointerMode(cublasHandle_t handle, cublasPointerMode_t* mode) {
    return fetch_setting(__func__, handle, &cublasContext::pointers, mode);
}

cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode) {
    return change_setting(__func__, handle, &cublasContext::math, mode);
}

cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t* mode) {
    return fetch_setting(__func__, handle, &cublasContext::math, mode);
}

cublasStatus_t cublasSetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t /*mode*/) {
    return accepts_handle(__func__, handle) ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_INITIALIZED;
}

cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void* /*workspace*/,
                                  std::size_t /*bytes*/) {
    return accepts_handle(__func__, handle) ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_INITIALIZED;
}
}
#pragma GCC visibility pop

}  // namespace clinic::sim
