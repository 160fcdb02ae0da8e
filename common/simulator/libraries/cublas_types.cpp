#include "simulator/libraries/cublas_types.hpp"

#include <algorithm>
#include <array>

#include "support/format.hpp"

namespace clinic::sim {
namespace {

/// The types that go with one type of inputs.
struct Pairing {
    cudaDataType inputs;
    cudaDataType output;
    BlasTypes types;
    const char* text;
};

constexpr ElementType f16 = ElementType::float16, bf16 = ElementType::bfloat16,
                      f32 = ElementType::float32, f64 = ElementType::float64,
                      i8 = ElementType::int8, i32 = ElementType::int32;

#define CLINIC_PAIRING(inputs, output, sums, ...)             \
    Pairing {                                                 \
        inputs, output, {__VA_ARGS__}, #output " with " #sums \
    }
constexpr std::array pairings = {
    CLINIC_PAIRING(CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F, f32, f32, f32),
    CLINIC_PAIRING(CUDA_R_64F, CUDA_R_64F, CUBLAS_COMPUTE_64F, f64, f64, f64),
    CLINIC_PAIRING(CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_32F, f16, f16, f32),
    CLINIC_PAIRING(CUDA_R_16F, CUDA_R_32F, CUBLAS_COMPUTE_32F, f16, f32, f32),
    CLINIC_PAIRING(CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_16F, f16, f16, f16),
    CLINIC_PAIRING(CUDA_R_16BF, CUDA_R_16BF, CUBLAS_COMPUTE_32F, bf16, bf16, f32),
    CLINIC_PAIRING(CUDA_R_16BF, CUDA_R_32F, CUBLAS_COMPUTE_32F, bf16, f32, f32),
    CLINIC_PAIRING(CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I, i8, i32, i32),
    CLINIC_PAIRING(CUDA_R_8I, CUDA_R_32F, CUBLAS_COMPUTE_32F, i8, f32, f32),
};
#undef CLINIC_PAIRING

ElementType type_of_sums(cublasComputeType_t sums) {
    if (sums == CUBLAS_COMPUTE_16F || sums == CUBLAS_COMPUTE_16F_PEDANTIC) return f16;
    if (sums == CUBLAS_COMPUTE_64F || sums == CUBLAS_COMPUTE_64F_PEDANTIC) return f64;
    return sums == CUBLAS_COMPUTE_32I || sums == CUBLAS_COMPUTE_32I_PEDANTIC ? i32 : f32;
}

/// An H100 takes TF32 for each of the fast modes, whichever type that one names.
bool takes_tf32(cublasComputeType_t sums, cublasMath_t math) {
    const int mode = math & ~CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION;
    if (sums == CUBLAS_COMPUTE_32F)
        return mode == CUBLAS_TENSOR_OP_MATH || mode == CUBLAS_TF32_TENSOR_OP_MATH;
    return sums >= CUBLAS_COMPUTE_32F_FAST_16F && sums <= CUBLAS_COMPUTE_32F_FAST_TF32;
}

}  // namespace

std::optional<BlasTypes> accepted_types(const char* name, const GemmTypes& types,
                                        cublasMath_t math) {
    if (types.a == CUDA_C_32F || types.a == CUDA_C_64F || types.a == CUDA_C_8I ||
        types.a > CUDA_C_16BF) {
        not_covered(sformat("{} on complex numbers or on floats of 8 bits", name));
    }
    std::string choices;
    for (const Pairing& pairing : pairings) {
        if (pairing.inputs != types.a || pairing.inputs != types.b) continue;
        BlasTypes found = pairing.types;
        found.tf32 = found.inputs == f32 && takes_tf32(types.sums, math);
        if (pairing.output == types.c && found.sums == type_of_sums(types.sums)) return found;
        choices += sformat("{}{}", choices.empty() ? "" : ", or ", pairing.text);
    }
    refuse_cublas(name, CUBLAS_STATUS_NOT_SUPPORTED, "its types do not go together",
                  choices.empty()
                      ? "A and B must have the same type, among CUDA_R_16F, CUDA_R_16BF, "
                        "CUDA_R_32F, CUDA_R_64F and CUDA_R_8I"
                      : "with these inputs, C and the sums must be " + choices);
    return std::nullopt;
}

bool accepts_layout(const BlasProduct& product) {
    if (product.types.sums != i32) return true;
    const auto [m, n, k] = product.shape;
    std::vector<std::pair<const char*, std::uint64_t>> numbers = {
        {"lda", product.a.step},
        {"ldb", product.b.step},
        {"the address of A", address_of(product.a.pointer.address)},
        {"the address of B", address_of(product.b.pointer.address)}};
    if (product.a.transposed() && product.b.transposed())
        numbers.insert(numbers.end(), {{"m", m}, {"n", n}, {"k", k}, {"ldc", product.c.step}});
    const auto odd = std::ranges::find_if(numbers, [](auto one) { return one.second % 4 != 0; });
    if (odd == numbers.end()) return true;
    refuse_cublas(product.name, CUBLAS_STATUS_NOT_SUPPORTED,
                  sformat("{} is no multiple of 4", odd->first),
                  "a product of bytes reads four at a time: pad its matrices");
    return false;
}

}  // namespace clinic::sim
