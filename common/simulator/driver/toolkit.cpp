#include "simulator/driver/toolkit.hpp"

#include <algorithm>
#include <array>

#include "simulator/driver/compile.hpp"
#include "simulator/source/tokens.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/pattern.hpp"

namespace clinic::sim {
namespace {

/// A part of CUDA. All but its title are lists of patterns.
struct Feature {
    const char* title;
    const char* headers;
    const char* names;         ///< These can mean nothing else.
    const char* common_names;  ///< These count only if the program includes one of the headers.
};

constexpr std::array features = {
    Feature{"this part of cuBLAS", "cublas.h cublas_v2.h cublas_api.h cublasLt.h cublasXt.h",
            "cublas[A-Z]* CUBLAS_*", ""},
    Feature{"this part of Thrust", "thrust/*", "thrust thrust::* THRUST_*", ""},
    Feature{"CUB", "cub/*", "", "cub"},
    Feature{"CUTLASS", "cutlass/* cute/*", "cutlass", "cute"},
    Feature{"this part of cuRAND", "curand.h curand_*.h", "curand curand[A-Z_]* CURAND_*", ""},
    Feature{"cuSPARSE", "cusparse.h cusparse_v2.h", "cusparse[A-Z]* CUSPARSE_*", ""},
    Feature{"cuSOLVER", "cusolver[A-Z_]*.h", "cusolver[A-Z]* CUSOLVER_*", ""},
    Feature{"cuFFT", "cufft.h cufftXt.h cufftw.h", "cufft[A-Z]* CUFFT_*", ""},
    Feature{"cuDNN", "cudnn.h cudnn_*.h", "cudnn[A-Z]* CUDNN_*", ""},
    Feature{"NCCL", "nccl.h", "nccl[A-Z]*", ""},
    Feature{"NPP", "npp.h nppi*.h npps*.h", "npp[is][A-Z]*", "Npp*"},
    Feature{"NVRTC", "nvrtc.h", "nvrtc[A-Z]*", ""},
    Feature{"NVML", "nvml.h", "nvml[A-Z]*", ""},
    Feature{"this part of NVTX", "nvToolsExt*.h nvtx3/*", "nvtx[A-Z3]* nvtx3::* NVTX*", ""},
    Feature{"WMMA on numbers of 4 bits and of 1", "mma.h", "", "experimental bmma_sync"},
    Feature{"floats of 8 bits and fewer", "cuda_fp[468].h",
            "__nv_fp[468]* __nv_cvt_* __NV_E[2-5]M*", "__NV_SATFINITE __NV_NOSAT"},
    Feature{"this part of libcu++", "cuda/* cuda_awbarrier*.h nv/*", "",
            "cuda cuda::* __mbarrier_*"},
    Feature{"this part of the driver API", "cuda.h cudaTypedefs.h",
            "cuInit cuDevice[A-Z]* cuCtx[A-Z]* cuModule[A-Z]* cuMem[A-Z]* cuMemcpy* cuLaunch[A-Z]* "
            "cuStream[A-Z]* cuEvent[A-Z]* cuGetError* cuDriver* cuTensorMap* CUresult CUdevice* "
            "CUcontext CUmodule CUfunction CUstream CUevent CUtensorMap*",
            "CUDA_SUCCESS CUDA_ERROR_* CU_*"},
    Feature{"textures and surfaces", "texture_*.h surface_*.h cuda_texture_types.h",
            "texture surface tex[123]D* surf[123]D* cuda*Texture* cuda*Surface* cudaArray* "
            "cudaMalloc*Array cudaFreeArray cudaMemcpy*Array* cuda*Channel* cudaResource* "
            "cudaAddressMode* cuda*Mipmapped* cudaResView* cudaFilterMode* cudaReadMode*",
            ""},
    Feature{"graphics interoperation", "cuda_*_interop.h cudaGL.h", "cudaGraphics* cudaGL*", ""},
    Feature{"CUDA graphs", "",
            "cudaGraph* cuda*GraphMem* cudaThread*Capture* cudaStream*Captur* cuda*NodeParams*",
            ""},
    Feature{"cooperative groups beyond clusters, blocks and warp tiles",
            "cooperative_groups.h cooperative_groups/*", "cudaLaunchCooperativeKernel*",
            "this_grid grid_group this_multi_grid multi_grid_group "
            "coalesced_group coalesced_threads labeled_partition binary_partition thread_group "
            "this_thread reduce inclusive_scan exclusive_scan memcpy_async wait wait_prior "
            "invoke_one block_tile_memory match_any match_all"},
};

/// They come with NVIDIA's samples, not with the toolkit. A program may bring its own copy.
constexpr const char* sample_headers =
    "helper_cuda.h helper_functions.h helper_math.h helper_string.h helper_timer.h helper_image.h "
    "cutil.h cutil_inline.h cutil_math.h";
constexpr const char* sample_names =
    "checkCudaErrors getLastCudaError findCudaDevice gpuDeviceInit gpuGetMaxGflopsDeviceId "
    "_ConvertSMVer* _cudaGetErrorEnum checkCmdLineFlag getCmdLineArgument* StopWatchInterface "
    "sdk[A-Z]* EXIT_WAIVED cut[A-Z]* cutil[A-Z]* CUT_* CUDA_SAFE_CALL";

/// Each is a part of what `cuda_runtime.h` declares.
constexpr const char* runtime_headers =
    "cuda_runtime.h cuda_runtime_api.h cuda_device_runtime_api.h cuda_profiler_api.h "
    "cuda_fp16.h cuda_fp16.hpp cuda_bf16.h cuda_bf16.hpp cuComplex.h cuda_occupancy.h "
    "cuda_pipeline.h cuda_pipeline_primitives.h "
    "device_launch_parameters.h "
    "device_functions.h device_atomic_functions.h device_double_functions.h device_types.h "
    "driver_functions.h driver_types.h builtin_types.h library_types.h channel_descriptor.h "
    "common_functions.h host_config.h host_defines.h math_constants.h math_functions.h "
    "vector_functions.h vector_types.h sm_[0-9][0-9]_*.h crt/*";

/// The rest of the real runtime, in families. The calls that beginners misspell match no pattern
/// here, so `cudaMemCpy` stays a compile error.
constexpr const char* host_names =
    "cudaAccess* cudaAsync* cudaAtomic[CO][ap]* cudaCGScope* cudaChooseDevice cudaCluster* "
    "cudaComputeMode* cudaConfigureCall cudaCtx* cudaDataType* cudaDevAttr[A-Z]* cudaDevP2P* "
    "cudaDevice*Peer* cudaDevice*Config* cudaDevice*Limit cudaDevice*MemPool cudaDevice*PCIBusId "
    "cudaDevice*P2P* cudaDevice*Notification cudaDeviceGet*Attributes cudaDeviceGet*Capabilities "
    "cudaDeviceGetStreamPriorityRange cudaDeviceSchedule* cudaDeviceBlockingSync "
    "cudaDeviceLmemResizeToMax cudaDeviceMask cudaDeviceSyncMemops "
    "cudaError[A-RT-Z]* cudaErrorS[ehotuy][!r]* cudaEventInterprocess cudaEvent*Default "
    "cuda*WithFlags cudaExtent cuda*External* cudaFunc[A-Z]* cudaFunction_t cudaGetDeviceFlags "
    "cudaGetFuncBySymbol cudaGetKernel cuda*GPUDirect* cudaGridDependencySynchronize "
    "cudaHostGetFlags cudaHostRegister[A-Z]* cudaInitDevice* cudaInvalidDeviceId cudaIpc* "
    "cudaJit* cudaKernel* cudaLaunch* cudaLibrary* cudaLimit* cudaLog[sLI]* cudaMalloc3D "
    "cudaMallocFromPoolAsync cudaMemAccess* cudaMemAllocation* cudaMemAttach* cudaMemHandle* "
    "cudaMemLocation* cudaMem*Pool* cudaMemRange* cuda*BatchAsync cudaMemcpy3D* "
    "cudaMemcpyAttributes cudaMemcpyFlag* cudaMemcpyPeer* cudaMemcpySrcAccess* cudaMemset3D* "
    "cudaMemsetParams* cudaOccupancy* cudaOffset3D cudaPitchedPtr cudaPos cudaSetDoubleFor* "
    "cudaSetValidDevices cudaSetupArgument cudaStreamAddCallback cudaStreamAtt* "
    "cudaStreamCallback_t cudaStreamGet* cudaStream*Attribute* cudaSyncPolicy* cudaThread[GS]et* "
    "cudaTrigger* cudaUserObject* cudaUUID_t make_cuda* CUDART_* CUDA_[RC]_[0-9]*";
constexpr const char* device_names =
    "*4_16a *4_32a __cluster* __assume __barrier_sync* __*_r[nzud] __*_as_* __nv_* __cvta_* "
    "__is[CGLS]* __match_all_sync __uni_sync __brkpt __brevll __fns __funnelshift_* "
    "__hcmadd __*mul64hi __[ur]hadd __urhadd __usad __v*[24] __vi*_relu __hiloint2double "
    "__double2[hl][io]int "
    "__prof_trigger atomicCAS_block atomicCAS_system rcbrt rcbrtf rhypot rhypotf normf norm[34]d* "
    "rnorm* normcdf* erfinv* erfcinv* erfcx* sinpi cospi sincospi* cyl_bessel_i[01]* fdivide "
    "llmin llmax ullmin ullmax";
constexpr const char* device_properties =
    "uuid luid* maxTexture* maxSurface* *Alignment memPitch ECCEnabled pci*ID tccDriver *L2Cache* "
    "*Supported *ultiGpuBoard* pageableMemoryAccess* *Launch accessPolicyMaxWindowSize "
    "reservedSharedMemPerBlock *PerfRatio *ManagedMem* canUseHost* hostNuma* deviceNuma* gpu*";

bool includes_any(const std::set<std::string>& headers, const char* patterns) {
    return std::any_of(headers.begin(), headers.end(),
                       [&](const std::string& header) { return matches_any(header, patterns); });
}

/// If so, the program only lacks an `#include`, or uses the name wrongly.
bool simulator_declares(const std::string& name) {
    static const std::set<std::string> words = [] {
        std::set<std::string> all;
        for (const auto& entry :
             std::filesystem::recursive_directory_iterator(simulator_folder() / "include")) {
            if (!entry.is_regular_file()) continue;
            const std::string text = read_file(entry.path());
            for (const Token& token : every_token(text)) all.emplace(token.text);
        }
        return all;
    }();
    return words.contains(name);
}

}  // namespace

bool is_toolkit_header(std::string_view name) {
    return matches_any(name, runtime_headers) || matches_any(name, sample_headers) ||
           std::any_of(features.begin(), features.end(),
                       [&](const Feature& feature) { return matches_any(name, feature.headers); });
}

std::string simulator_header_for(const std::string& name) {
    if (matches_any(name, "thrust/*")) return "clinic/thrust.h";
    if (name == "cuda_pipeline_primitives.h") return "cuda_pipeline.h";
    if (name == "cuda/barrier") return "clinic/cuda_barrier.h";
    if (name == "cuda/pipeline") return "clinic/cuda_stages.h";
    if (name == "cuda/cmath") return "clinic/cuda_cmath.h";
    if (matches_any(name, "nvToolsExt*.h nvtx3/*")) return "nvtx3/nvToolsExt.h";
    if (matches_any(name, "cuda_fp[468].h cuda_[bf][fp]16.hpp cudnn.h cusparse.h"))
        return "cuda_bf16.h";
    if (matches_any(name, "cublas_api.h cublas[LX]t.h")) return "cublas_v2.h";
    std::error_code ignored;
    return std::filesystem::is_regular_file(simulator_folder() / "include" / name, ignored) ? name
                                                                                            : "";
}

bool is_toolkit_folder(const std::filesystem::path& folder) {
    constexpr std::array landmarks = {"cuda_runtime.h", "cublas_v2.h", "thrust/version.h",
                                      "cub/cub.cuh", "cuda/std/version"};
    return std::any_of(landmarks.begin(), landmarks.end(), [&](const char* landmark) {
        std::error_code ignored;
        return std::filesystem::exists(folder / landmark, ignored);
    });
}

std::string below_include_folder(std::string_view path) {
    constexpr std::string_view folder = "/include/";
    const std::size_t at = path.rfind(folder);
    return std::string(at == std::string_view::npos ? path : path.substr(at + folder.size()));
}

bool is_real_toolkit_header(std::string_view path) {
    const std::string name = below_include_folder(path);
    return is_toolkit_header(name) && !path.starts_with(simulator_folder().native()) &&
           is_toolkit_folder(path.substr(0, path.size() - name.size()));
}

std::string not_simulated(std::string_view what) {
    return sformat("the simulator does not cover {}; run this program on a GPU", what);
}

std::string explain_missing_name(const std::string& name, const std::set<std::string>& headers) {
    for (const Feature& feature : features) {
        if ((matches_any(name, feature.names) && !simulator_declares(name)) ||
            (matches_any(name, feature.common_names) && includes_any(headers, feature.headers)))
            return not_simulated(sformat("{} ({})", feature.title, name));
    }
    if (matches_any(name, sample_names) && includes_any(headers, sample_headers)) {
        return sformat(
            "{} comes from the helper headers of NVIDIA's samples, which the simulator "
            "does not have; name their folder with -I",
            name);
    }
    const bool real = name.starts_with(property_prefix)
                          ? matches_any(name.substr(property_prefix.size()), device_properties)
                          : matches_any(name, host_names) || matches_any(name, device_names);
    return real && !simulator_declares(name) ? not_simulated(name) : "";
}

}  // namespace clinic::sim
