/// @file
/// The runtime's statuses. Their numbers, names and strings are those that programs see on a GPU.
#pragma once

/// Calls `X(name, number, string)` for each status that a matrix program may meet.
#define CLINIC_STATUSES(X)                                                                         \
    X(cudaSuccess, 0, "no error")                                                                  \
    X(cudaErrorInvalidValue, 1, "invalid argument")                                                \
    X(cudaErrorMemoryAllocation, 2, "out of memory")                                               \
    X(cudaErrorInitializationError, 3, "initialization error")                                     \
    X(cudaErrorCudartUnloading, 4, "driver shutting down")                                         \
    X(cudaErrorInvalidConfiguration, 9, "invalid configuration argument")                          \
    X(cudaErrorInvalidPitchValue, 12, "invalid pitch argument")                                    \
    X(cudaErrorInvalidSymbol, 13, "invalid device symbol")                                         \
    X(cudaErrorInvalidHostPointer, 16, "invalid host pointer")                                     \
    X(cudaErrorInvalidDevicePointer, 17, "invalid device pointer")                                 \
    X(cudaErrorInvalidMemcpyDirection, 21, "invalid copy direction for memcpy")                    \
    X(cudaErrorInsufficientDriver, 35,                                                             \
      "CUDA driver version is insufficient for CUDA runtime version")                              \
    X(cudaErrorDevicesUnavailable, 46, "CUDA-capable device(s) is/are busy or unavailable")        \
    X(cudaErrorMissingConfiguration, 52, "__global__ function call is not configured")             \
    X(cudaErrorInvalidDeviceFunction, 98, "invalid device function")                               \
    X(cudaErrorNoDevice, 100, "no CUDA-capable device is detected")                                \
    X(cudaErrorInvalidDevice, 101, "invalid device ordinal")                                       \
    X(cudaErrorInvalidKernelImage, 200, "device kernel image is invalid")                          \
    X(cudaErrorNoKernelImageForDevice, 209,                                                        \
      "no kernel image is available for execution on the device")                                  \
    X(cudaErrorUnsupportedPtxVersion, 222,                                                         \
      "the provided PTX was compiled with an unsupported toolchain.")                              \
    X(cudaErrorInvalidResourceHandle, 400, "invalid resource handle")                              \
    X(cudaErrorNotReady, 600, "device not ready")                                                  \
    X(cudaErrorIllegalAddress, 700, "an illegal memory access was encountered")                    \
    X(cudaErrorLaunchOutOfResources, 701, "too many resources requested for launch")               \
    X(cudaErrorLaunchTimeout, 702, "the launch timed out and was terminated")                      \
    X(cudaErrorAssert, 710, "device-side assert triggered")                                        \
    X(cudaErrorHostMemoryAlreadyRegistered, 712,                                                   \
      "part or all of the requested memory range is already mapped")                               \
    X(cudaErrorHostMemoryNotRegistered, 713,                                                       \
      "pointer does not correspond to a registered memory region")                                 \
    X(cudaErrorHardwareStackError, 714, "hardware stack error")                                    \
    X(cudaErrorIllegalInstruction, 715, "an illegal instruction was encountered")                  \
    X(cudaErrorMisalignedAddress, 716, "misaligned address")                                       \
    X(cudaErrorInvalidAddressSpace, 717, "operation not supported on global/shared address space") \
    X(cudaErrorInvalidPc, 718, "invalid program counter")                                          \
    X(cudaErrorLaunchFailure, 719, "unspecified launch failure")                                   \
    X(cudaErrorNotSupported, 801, "operation not supported")                                       \
    X(cudaErrorUnknown, 999, "unknown error")

/// Calls `X(name, number)` for the others. No call returns them here, but a program may name them.
// clang-format off
#define CLINIC_OTHER_STATUSES(X) \
    X(cudaErrorProfilerDisabled, 5) X(cudaErrorProfilerNotInitialized, 6) \
    X(cudaErrorProfilerAlreadyStarted, 7) X(cudaErrorProfilerAlreadyStopped, 8) \
    X(cudaErrorInvalidTexture, 18) X(cudaErrorInvalidTextureBinding, 19) \
    X(cudaErrorInvalidChannelDescriptor, 20) X(cudaErrorAddressOfConstant, 22) \
    X(cudaErrorTextureFetchFailed, 23) X(cudaErrorTextureNotBound, 24) \
    X(cudaErrorSynchronizationError, 25) X(cudaErrorInvalidFilterSetting, 26) \
    X(cudaErrorInvalidNormSetting, 27) X(cudaErrorMixedDeviceExecution, 28) \
    X(cudaErrorNotYetImplemented, 31) X(cudaErrorMemoryValueTooLarge, 32) \
    X(cudaErrorStubLibrary, 34) X(cudaErrorCallRequiresNewerDriver, 36) \
    X(cudaErrorInvalidSurface, 37) X(cudaErrorDuplicateVariableName, 43) \
    X(cudaErrorDuplicateTextureName, 44) X(cudaErrorDuplicateSurfaceName, 45) \
    X(cudaErrorIncompatibleDriverContext, 49) X(cudaErrorPriorLaunchFailure, 53) \
    X(cudaErrorLaunchMaxDepthExceeded, 65) X(cudaErrorLaunchFileScopedTex, 66) \
    X(cudaErrorLaunchFileScopedSurf, 67) X(cudaErrorSyncDepthExceeded, 68) \
    X(cudaErrorLaunchPendingCountExceeded, 69) X(cudaErrorDeviceNotLicensed, 102) \
    X(cudaErrorSoftwareValidityNotEstablished, 103) X(cudaErrorStartupFailure, 127) \
    X(cudaErrorDeviceUninitialized, 201) X(cudaErrorMapBufferObjectFailed, 205) \
    X(cudaErrorUnmapBufferObjectFailed, 206) X(cudaErrorArrayIsMapped, 207) \
    X(cudaErrorAlreadyMapped, 208) X(cudaErrorAlreadyAcquired, 210) X(cudaErrorNotMapped, 211) \
    X(cudaErrorNotMappedAsArray, 212) X(cudaErrorNotMappedAsPointer, 213) \
    X(cudaErrorECCUncorrectable, 214) X(cudaErrorUnsupportedLimit, 215) \
    X(cudaErrorDeviceAlreadyInUse, 216) X(cudaErrorPeerAccessUnsupported, 217) \
    X(cudaErrorInvalidPtx, 218) X(cudaErrorInvalidGraphicsContext, 219) \
    X(cudaErrorNvlinkUncorrectable, 220) X(cudaErrorJitCompilerNotFound, 221) \
    X(cudaErrorJitCompilationDisabled, 223) X(cudaErrorUnsupportedExecAffinity, 224) \
    X(cudaErrorUnsupportedDevSideSync, 225) X(cudaErrorContained, 226) \
    X(cudaErrorInvalidSource, 300) X(cudaErrorFileNotFound, 301) \
    X(cudaErrorSharedObjectSymbolNotFound, 302) X(cudaErrorSharedObjectInitFailed, 303) \
    X(cudaErrorOperatingSystem, 304) X(cudaErrorIllegalState, 401) X(cudaErrorLossyQuery, 402) \
    X(cudaErrorSymbolNotFound, 500) X(cudaErrorLaunchIncompatibleTexturing, 703) \
    X(cudaErrorPeerAccessAlreadyEnabled, 704) X(cudaErrorPeerAccessNotEnabled, 705) \
    X(cudaErrorSetOnActiveProcess, 708) X(cudaErrorContextIsDestroyed, 709) \
    X(cudaErrorTooManyPeers, 711) X(cudaErrorCooperativeLaunchTooLarge, 720) \
    X(cudaErrorTensorMemoryLeak, 721) X(cudaErrorNotPermitted, 800) \
    X(cudaErrorSystemNotReady, 802) X(cudaErrorSystemDriverMismatch, 803) \
    X(cudaErrorCompatNotSupportedOnDevice, 804) X(cudaErrorMpsConnectionFailed, 805) \
    X(cudaErrorMpsRpcFailure, 806) X(cudaErrorMpsServerNotReady, 807) \
    X(cudaErrorMpsMaxClientsReached, 808) X(cudaErrorMpsMaxConnectionsReached, 809) \
    X(cudaErrorMpsClientTerminated, 810) X(cudaErrorCdpNotSupported, 811) \
    X(cudaErrorCdpVersionMismatch, 812) X(cudaErrorStreamCaptureUnsupported, 900) \
    X(cudaErrorStreamCaptureInvalidated, 901) X(cudaErrorStreamCaptureMerge, 902) \
    X(cudaErrorStreamCaptureUnmatched, 903) X(cudaErrorStreamCaptureUnjoined, 904) \
    X(cudaErrorStreamCaptureIsolation, 905) X(cudaErrorStreamCaptureImplicit, 906) \
    X(cudaErrorCapturedEvent, 907) X(cudaErrorStreamCaptureWrongThread, 908) \
    X(cudaErrorTimeout, 909) X(cudaErrorGraphExecUpdateFailure, 910) \
    X(cudaErrorExternalDevice, 911) X(cudaErrorInvalidClusterSize, 912) \
    X(cudaErrorFunctionNotLoaded, 913) X(cudaErrorInvalidResourceType, 914) \
    X(cudaErrorInvalidResourceConfiguration, 915) X(cudaErrorApiFailureBase, 10000)
// clang-format on

/// What a call returns.
enum cudaError {
#define CLINIC_ENUMERATOR(name, number, ...) name = (number),
    CLINIC_STATUSES(CLINIC_ENUMERATOR) CLINIC_OTHER_STATUSES(CLINIC_ENUMERATOR)
#undef CLINIC_ENUMERATOR
};
using cudaError_t = cudaError;
