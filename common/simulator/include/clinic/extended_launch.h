/// @file
/// `cudaLaunchKernelEx`, with the attributes that are about clusters.
#pragma once

#include "launch.h"

/// @cond
enum cudaClusterSchedulingPolicy {
    cudaClusterSchedulingPolicyDefault,
    cudaClusterSchedulingPolicySpread,
    cudaClusterSchedulingPolicyLoadBalancing
};
enum cudaLaunchAttributeID {
    cudaLaunchAttributeIgnore = 0,
    cudaLaunchAttributeClusterDimension = 4,
    cudaLaunchAttributeClusterSchedulingPolicyPreference = 5,
    cudaLaunchAttributePriority = 8
};
union cudaLaunchAttributeValue {
    struct {
        unsigned x, y, z;
    } clusterDim;
    cudaClusterSchedulingPolicy clusterSchedulingPolicyPreference;
    int priority;
};
struct cudaLaunchAttribute {
    cudaLaunchAttributeID id;
    cudaLaunchAttributeValue val;
};
struct cudaLaunchConfig_t {
    dim3 gridDim, blockDim;
    size_t dynamicSmemBytes;
    cudaStream_t stream;
    cudaLaunchAttribute* attrs;
    unsigned numAttrs;
};
/// @endcond

namespace clinic::sim {

/// What a call of `cudaLaunchKernelEx` asks for. `text` is that of all its arguments, of which the
/// last `count` are the kernel's.
__attribute__((visibility("default"))) Configuration configuration_from(
    const cudaLaunchConfig_t& config, const void* function, const char* text, size_t count);

/// Stands for `cudaLaunchKernelEx`.
template <typename... Parameters, typename... Arguments>
cudaError_t launch_extended(const char* text, const cudaLaunchConfig_t* config,
                            void (*kernel)(Parameters...), Arguments&&... arguments) {
    const auto* function = (const void*)kernel;
    return [&](Parameters... converted) {
        return bind_and_start(configuration_from(*config, function, text, sizeof...(Parameters)),
                              function, kernel, passed_as<Parameters>(converted)...);
    }(static_cast<Arguments&&>(arguments)...);
}

}  // namespace clinic::sim

/// Keeps the text of the arguments, so that findings can name them.
#define cudaLaunchKernelEx(...) clinic_sim::launch_extended(#__VA_ARGS__, __VA_ARGS__)
