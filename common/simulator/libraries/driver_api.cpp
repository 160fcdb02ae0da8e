/// @file
/// The driver API, as far as it makes tensor maps.
#include <algorithm>
#include <array>
#include <cstring>
#include <string_view>

#include "simulator/include/clinic/api.h"
#include "simulator/include/cuda.h"
#include "simulator/libraries/work.hpp"
#include "simulator/runtime/call.hpp"
#include "simulator/runtime/card.hpp"
#include "simulator/runtime/tensor_map.hpp"
#include "support/format.hpp"

namespace clinic::sim {
namespace {

constexpr const char* encode_name = "cuTensorMapEncodeTiled";

/// By CUtensorMapDataType.
constexpr std::array map_types = {ElementType::uint8,    ElementType::uint16,  ElementType::uint32,
                                  ElementType::int32,    ElementType::int64,   ElementType::int64,
                                  ElementType::float16,  ElementType::float32, ElementType::float64,
                                  ElementType::bfloat16, ElementType::float32, ElementType::float32,
                                  ElementType::float32};

/// Why arguments are refused, and the rule if that does not say.
struct Complaint {
    std::string reason;
    std::string advice = {};
};

/// The arguments of cuTensorMapEncodeTiled. Complaints use the names in NVIDIA's manual.
struct TiledRequest {
    CUtensorMap* map;
    CUtensorMapDataType type;
    cuuint32_t rank;
    void* address;
    const cuuint64_t* sizes;
    const cuuint64_t* strides;
    const cuuint32_t* box;
    const cuuint32_t* steps;
    CUtensorMapInterleave interleave;
    CUtensorMapSwizzle swizzle;
    CUtensorMapL2promotion promotion;
    CUtensorMapFloatOOBfill fill;

    [[nodiscard]] std::optional<Complaint> complaint() const {
        std::optional<Complaint> found = about_options();
        for (unsigned i = 0; !found && i < rank; ++i) found = about_dimension(i);
        return found ? found : about_box();
    }

    [[nodiscard]] TensorMap encoded() const {
        TensorMap made;
        made.base = address_of(address);
        for (unsigned i = 0; i < TensorMap::most_dimensions; ++i) {
            made.sizes[i] = i < rank ? sizes[i] : 1;
            made.box[i] = i < rank ? box[i] : 1;
            made.steps[i] = i > 0 && i < rank ? steps[i] : 1;  // A row has no gaps.
        }
        made.strides[0] = element_size(map_types[type]);
        std::copy_n(strides, rank - 1, made.strides.begin() + 1);
        made.rank = rank;
        made.swizzle = chunk_bytes << swizzle;
        made.type = static_cast<std::uint8_t>(map_types[type]);
        made.rounds_to_tf32 = type >= CU_TENSOR_MAP_DATA_TYPE_TFLOAT32;
        made.fills_with_nan = fill != CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE;
        return made;
    }

private:
    static std::optional<Complaint> unless_within(const std::string& name, std::uint64_t value,
                                                  std::uint64_t least, std::uint64_t most) {
        if (value >= least && value <= most) return std::nullopt;
        return {{sformat("{} is {}, but must be from {} to {}", name, value, least, most)}};
    }

    [[nodiscard]] std::optional<Complaint> about_options() const {
        if (map == nullptr) return {{"tensorMap is null"}};
        const unsigned least_rank = interleave == CU_TENSOR_MAP_INTERLEAVE_NONE ? 1 : 3;
        for (const auto& found :
             {unless_within("tensorDataType", type, 0, map_types.size() - 1),
              unless_within("interleave", interleave, 0, CU_TENSOR_MAP_INTERLEAVE_32B),
              unless_within("tensorRank", rank, least_rank, TensorMap::most_dimensions),
              unless_within("swizzle", swizzle, 0, CU_TENSOR_MAP_SWIZZLE_128B),
              unless_within("l2Promotion", promotion, 0, CU_TENSOR_MAP_L2_PROMOTION_L2_256B),
              unless_within("oobFill", fill, 0, 1)}) {
            if (found) return found;
        }
        if (fill != CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE && is_integer(map_types[type]))
            return {{"oobFill asks for NaNs, but tensorDataType is one of integers"}};
        if (sizes == nullptr || box == nullptr || steps == nullptr ||
            (rank > 1 && strides == nullptr))
            return {{"one of globalDim, globalStrides, boxDim and elementStrides is null"}};
        if (address_of(address) % chunk_bytes == 0) return std::nullopt;
        return {{sformat("globalAddress is {} bytes past a multiple of 16",
                         address_of(address) % chunk_bytes),
                 "TMA needs a tensor that starts at a multiple of 16 bytes"}};
    }

    [[nodiscard]] std::optional<Complaint> about_dimension(unsigned i) const {
        for (const auto& found :
             {unless_within(sformat("globalDim[{}]", i), sizes[i], 1, std::uint64_t{1} << 32),
              unless_within(sformat("boxDim[{}]", i), box[i], 1, 256),
              unless_within(sformat("elementStrides[{}]", i), steps[i], 1, 8)}) {
            if (found) return found;
        }
        if (i + 1 == rank) return std::nullopt;
        const std::string name = sformat("globalStrides[{}]", i);
        if (strides[i] % chunk_bytes == 0)
            return unless_within(name, strides[i], 0, (std::uint64_t{1} << 40) - 1);
        return {
            {sformat("{} is {}, but must be a multiple of 16", name, strides[i]),
             "globalStrides counts bytes, and starts with the distance from row to row; if rows "
             "do not start at multiples of 16 bytes, give TMA a padded copy"}};
    }

    [[nodiscard]] std::optional<Complaint> about_box() const {
        const TensorMap made = encoded();
        const std::size_t row = box[0] * made.element_bytes();
        const std::string wide = sformat("boxDim[0] is {}, which is {} bytes", box[0], row);
        if (row % chunk_bytes != 0) return {{wide + ", but must come to a multiple of 16"}};
        if (swizzle != CU_TENSOR_MAP_SWIZZLE_NONE && row > made.swizzle) {
            return {
                {sformat("{}, but the swizzle is only {} bytes wide", wide, int{made.swizzle}),
                 "boxDim[0] is the length of a box's rows: copy a wider tile as several boxes"}};
        }
        if (const std::size_t bytes = made.rows() * made.row_bytes();
            bytes > card::shared_per_multiprocessor)
            return {{sformat("boxDim comes to {} bytes, which is more than shared memory holds",
                             bytes)}};
        return std::nullopt;
    }
};

CUresult encode(const TiledRequest& request) {
    if (const std::optional<Complaint> complaint = request.complaint()) {
        refuse_call(
            {encode_name, "CUDA_ERROR_INVALID_VALUE", complaint->reason, complaint->advice});
        return CUDA_ERROR_INVALID_VALUE;
    }
    if (request.interleave != CU_TENSOR_MAP_INTERLEAVE_NONE) not_covered("interleaved tensor maps");
    TensorMap map = request.encoded();
    map.code = Site::here().learners_address();
    std::memcpy(static_cast<void*>(request.map), &map, sizeof map);
    // A map of bytes may be of anything.
    if (Region* region = region_near(map.base); region != nullptr && map.element_bytes() > 1)
        region->learn_type(std::string(type_name(map_types[request.type])).c_str());
    return CUDA_SUCCESS;
}

CUresult describe_status(CUresult status, bool by_name, const char** words) {
    if (words == nullptr) return CUDA_ERROR_INVALID_VALUE;
    if (status != CUDA_SUCCESS) notify(&Observer::on_error_noticed);
    *words = nullptr;
#define CLINIC_ROW(name, number, text) \
    if (status == (name)) *words = by_name ? #name : (text);
    CLINIC_DRIVER_STATUSES(CLINIC_ROW)
#undef CLINIC_ROW
    return *words != nullptr ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

cudaError_t find_entry_point(std::string_view name, void** function, unsigned version,
                             cudaDriverEntryPointQueryResult* outcome) {
    constexpr unsigned first_with_maps = 12000;
    if (function == nullptr || version > CUDA_VERSION) return cudaErrorInvalidValue;
    const bool too_old = name == encode_name && version < first_with_maps;
    if (name == encode_name) {
        *function = too_old ? nullptr : reinterpret_cast<void*>(cuTensorMapEncodeTiled);
    } else if (name == "cuGetErrorName") {
        *function = reinterpret_cast<void*>(cuGetErrorName);
    } else if (name == "cuGetErrorString") {
        *function = reinterpret_cast<void*>(cuGetErrorString);
    } else {
        not_covered(sformat("the driver API ({})", name));
    }
    if (outcome != nullptr)
        *outcome = too_old ? cudaDriverEntryPointVersionNotSufficent : cudaDriverEntryPointSuccess;
    return cudaSuccess;
}

}  // namespace
}  // namespace clinic::sim

namespace sim = clinic::sim;

CUresult cuGetErrorName(CUresult status, const char** name) {
    return sim::describe_status(status, true, name);
}

CUresult cuGetErrorString(CUresult status, const char** text) {
    return sim::describe_status(status, false, text);
}

CUresult cuTensorMapEncodeTiled(CUtensorMap* map, CUtensorMapDataType type, cuuint32_t rank,
                                void* address, const cuuint64_t* sizes, const cuuint64_t* strides,
                                const cuuint32_t* box, const cuuint32_t* steps,
                                CUtensorMapInterleave interleave, CUtensorMapSwizzle swizzle,
                                CUtensorMapL2promotion promotion, CUtensorMapFloatOOBfill fill) {
    return sim::encode({map, type, rank, address, sizes, strides, box, steps, interleave, swizzle,
                        promotion, fill});
}

cudaError_t cudaGetDriverEntryPoint(const char* name, void** function, unsigned long long /*flags*/,
                                    cudaDriverEntryPointQueryResult* outcome) {
    return sim::call(__func__,
                     [&] { return sim::find_entry_point(name, function, CUDA_VERSION, outcome); });
}

cudaError_t cudaGetDriverEntryPointByVersion(const char* name, void** function, unsigned version,
                                             unsigned long long /*flags*/,
                                             cudaDriverEntryPointQueryResult* outcome) {
    return sim::call(__func__,
                     [&] { return sim::find_entry_point(name, function, version, outcome); });
}
