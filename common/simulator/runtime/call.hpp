/// @file
/// What all calls of the runtime share: the last error, sticky errors and a missing device.
#pragma once

#include <functional>

#include "simulator/runtime/observer.hpp"

namespace clinic::sim {

/// The settings of the simulated machine.
struct Machine {
    int multiprocessors = 0;     ///< How many the card says it has.
    int failing_call = 0;        ///< The call that is made to fail, counted from 1; 0 for none.
    bool idle_kernels = false;   ///< Calls that would compute succeed, and do nothing.
    bool may_leave_out = false;  ///< Work that would take minutes may be left out.
    bool asks_nvcc = true;       ///< A launch may be refused for the registers that nvcc gives it.
};

/// What Machine::failing_call returns, unless it is a launch.
inline constexpr cudaError_t injected_failure = cudaErrorUnknown;

/// The one Machine.
extern const Machine& machine;

/// Sets it, before the program's first call.
void configure_machine(const Machine& settings);

/// What a call asks of the device.
enum class Needs {
    any_device,      ///< It works even after a kernel has faulted.
    working_device,  ///< It then fails.
    kernels,         ///< So does this, which computes: it is a launch, or a library's work.
};

/// Makes a call: runs its body unless the device is missing or broken, and records a failure.
cudaError_t call(const char* name, const std::function<cudaError_t()>& body,
                 Needs needs = Needs::working_device);

/// While one of these lives, calls are a library's and go by the name of its function. A library
/// has a runtime of its own, so their failures are not the program's last error.
class InLibrary {
public:
    /// `failure` is the name of the status that the function returns if a call fails.
    InLibrary(const char* function, const char* failure);
    ~InLibrary();
    InLibrary(const InLibrary&) = delete;
    InLibrary& operator=(const InLibrary&) = delete;
};

/// How many calls the program has made.
std::size_t call_count();

/// The call that is being made.
const Call& current_call();

/// Such as "cudaErrorInvalidValue".
const char* status_name(cudaError_t status);

/// A kernel's fault has come to light. From now on every call fails with it.
void break_device(cudaError_t fault);

}  // namespace clinic::sim
