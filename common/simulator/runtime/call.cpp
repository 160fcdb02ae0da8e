#include "simulator/runtime/call.hpp"

#include <cstdlib>
#include <string_view>

#include "simulator/include/clinic/api.h"
#include "simulator/runtime/host_loops.hpp"

namespace clinic::sim {
namespace {

Machine configured;
Call current;
const char* library_function = nullptr;
const char* library_failure = nullptr;
cudaError_t last_error = cudaSuccess;
cudaError_t sticky_error = cudaSuccess;
int calls_made = 0;
std::size_t all_calls = 0;

/// The one device is number 0, and CUDA_VISIBLE_DEVICES can hide it.
bool device_is_visible() {
    const char* setting = std::getenv("CUDA_VISIBLE_DEVICES");
    return setting == nullptr || (*setting != '\0' && *setting != '-');
}

bool is_made_to_fail(std::string_view name) {
    return !name.starts_with("cudaFree") && ++calls_made == machine.failing_call;
}

cudaError_t noticed(cudaError_t status) {
    if (status != cudaSuccess) notify(&Observer::on_error_noticed);
    return status;
}

}  // namespace

const Machine& machine = configured;

void configure_machine(const Machine& settings) {
    configured = settings;
}

cudaError_t call(const char* name, const std::function<cudaError_t()>& body, Needs needs) {
    ++all_calls;
    note_request(name);
    const bool in_library = library_function != nullptr;
    current = {in_library ? library_function : name, Site::here(), cudaSuccess, library_failure};
    if (!device_is_visible()) {
        current.status = cudaErrorNoDevice;
    } else if (needs != Needs::any_device && sticky_error != cudaSuccess) {
        current.status = sticky_error;
    } else if (is_made_to_fail(name)) {
        current.status = name == launch_call ? cudaErrorNoKernelImageForDevice : injected_failure;
    } else if (needs != Needs::kernels || !machine.idle_kernels) {
        current.status = body();
    }
    if (current.status != cudaSuccess && current.status != cudaErrorNotReady && !in_library)
        last_error = current.status;
    notify(&Observer::on_call, current);
    return current.status;
}

InLibrary::InLibrary(const char* function, const char* failure) {
    library_function = function;
    library_failure = failure;
}

InLibrary::~InLibrary() {
    library_function = library_failure = nullptr;
}

std::size_t call_count() {
    return all_calls;
}

const Call& current_call() {
    return current;
}

void break_device(cudaError_t fault) {
    if (sticky_error == cudaSuccess) sticky_error = fault;
}

#pragma GCC visibility push(default)
extern "C" {

cudaError_t cudaPeekAtLastError() {
    return noticed(device_is_visible() ? last_error : cudaErrorNoDevice);
}

cudaError_t cudaGetLastError() {
    const cudaError_t status = cudaPeekAtLastError();
    last_error = cudaSuccess;
    return status;
}

const char* cudaGetErrorName(cudaError_t status) {
    return status_name(noticed(status));
}

const char* cudaGetErrorString(cudaError_t status) {
#define CLINIC_CASE(name, number, string) \
    if (status == (name)) return string;
    noticed(status);
    CLINIC_STATUSES(CLINIC_CASE)
#undef CLINIC_CASE
    return status_name(status);
}

void clinic_give_up(const char* reason) {
    give_up(reason);
}
}
#pragma GCC visibility pop

const char* status_name(cudaError_t status) {
#define CLINIC_CASE(name, ...) \
    if (status == (name)) return #name;
    CLINIC_STATUSES(CLINIC_CASE)
    CLINIC_OTHER_STATUSES(CLINIC_CASE)
#undef CLINIC_CASE
    return "unrecognized error code";
}

}  // namespace clinic::sim
