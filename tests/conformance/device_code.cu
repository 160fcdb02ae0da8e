// What one thread has at hand: vector types, math, intrinsics and printf.
#include <cmath>

#include "scenario.hpp"

#define LAYOUT(type) std::printf(#type ": size %zu, alignment %zu\n", sizeof(type), alignof(type))

// Five digits, because a GPU's math library may round the last bit or two another way.
#define REAL(...) printf("%s = %.5g\n", #__VA_ARGS__, static_cast<double>(__VA_ARGS__))

#define WHOLE(...) printf("%s = %lld\n", #__VA_ARGS__, static_cast<long long>(__VA_ARGS__))

__global__ void real_functions(float x) {
    REAL(sqrtf(x));
    REAL(rsqrtf(x));
    REAL(rsqrt(2.0 * x));
    REAL(expf(x));
    REAL(exp2f(x));
    REAL(logf(x));
    REAL(powf(x, 3));
    REAL(tanhf(x));
    REAL(erff(x));
    REAL(sinpif(x));
    REAL(cospif(2 * x));
    REAL(fabsf(-x));
    REAL(fmaxf(x, NAN));
    REAL(fminf(x, 1));
    REAL(fmodf(7, x));
    REAL(fmaf(x, x, 1));
    REAL(floorf(-x));
    REAL(roundf(x));
    REAL(rintf(x));
    REAL(max(x, 3.0F));
    REAL(min(x, 3.0));
    REAL(abs(-x));
    REAL(__expf(x));
    REAL(__logf(x));
    REAL(__sinf(x));
    REAL(__cosf(x));
    REAL(__powf(x, 2));
    REAL(__fdividef(1, x));
    REAL(__saturatef(x));
    REAL(__frcp_rn(x));
    REAL(__fsqrt_rn(x));
    REAL(__fmaf_rn(x, x, x));
    REAL(__fadd_rn(__fmul_rn(x, x), 1));
    REAL(__dadd_rn(__dmul_rn(x, x), 1));
    REAL(__int_as_float(0x40490fdb));
    REAL(__longlong_as_double(__double_as_longlong(x) + (1LL << 52)));
    WHOLE(isnan(x) || isinf(x));
}

__global__ void whole_functions(int i, float x) {
    WHOLE(min(i, -3));
    WHOLE(max(i, 3U));
    WHOLE(abs(-i));
    WHOLE(__popc(i));
    WHOLE(__popcll(-1LL * i));
    WHOLE(__clz(i));
    WHOLE(__clz(i - i));
    WHOLE(__ffs(i));
    WHOLE(__brev(i));
    WHOLE(__mul24(i, -i));
    WHOLE(__umul24(i, 0x1000001));
    WHOLE(__mulhi(i << 20, i << 20));
    WHOLE(__umulhi(0xffffffff, i));
    WHOLE(__float_as_int(x));
    WHOLE(__float_as_uint(-x));
    WHOLE(__float2int_rn(x));
    WHOLE(__float2int_rz(-x));
    WHOLE(__float2int_ru(x));
    WHOLE(__float2int_rd(-x));
    WHOLE(__int2float_rn(i));
    WHOLE(warpSize);
    WHOLE(make_int3(1, i, 3).y + make_float4(1, 2, 3, x).w * 2);
}

__global__ void formats(int i) {
    printf("%d %5d %-5d| %05u %x %lld %c %s %%\n", -i, i, i, i, 255 * i, (1LL << 40) * i, 'a' + i,
           "text");
    printf("%f %.2f %8.3e %g\n", 0.5F * i, 1.0 / i, 1234.5 * i, 1e-7 * i);
    printf("returned %d\n", printf("%d %d\n", i, i));
}

__global__ void greet() {
    printf("device: thread %u\n", threadIdx.x);
}

__global__ void greet_twice() {
    printf("first from %u\n", threadIdx.x);
    printf("second from %u\n", threadIdx.x);
}

void vector_types() {
    LAYOUT(char2);
    LAYOUT(char4);
    LAYOUT(uchar3);
    LAYOUT(uchar4);
    LAYOUT(short2);
    LAYOUT(short4);
    LAYOUT(int2);
    LAYOUT(int3);
    LAYOUT(int4);
    LAYOUT(uint2);
    LAYOUT(uint3);
    LAYOUT(uint4);
    LAYOUT(longlong2);
    LAYOUT(float1);
    LAYOUT(float2);
    LAYOUT(float3);
    LAYOUT(float4);
    LAYOUT(double2);
    LAYOUT(double3);
    LAYOUT(dim3);
    VALUE(dim3(5).y * dim3().z);
}

void real_math() {
    real_functions<<<1, 1>>>(2.5F);
    cudaDeviceSynchronize();
}

void whole_math() {
    whole_functions<<<1, 1>>>(44, 2.5F);
    cudaDeviceSynchronize();
}

void printf_formats() {
    formats<<<1, 1>>>(3);
    cudaDeviceSynchronize();
}

void printf_waits_for_the_host() {
    int host = 0;
    int* buffer = device_zeros<int>(1);
    std::puts("host: before the launch");
    greet<<<1, 3>>>();
    std::puts("host: after the launch");
    cudaDeviceSynchronize();
    std::puts("host: after the wait");
    greet<<<1, 1>>>();
    cudaMemcpy(&host, buffer, 4, cudaMemcpyDeviceToHost);
    std::puts("host: after a copy");
    greet<<<1, 1>>>();
    cudaDeviceReset();
    std::puts("host: after a reset");
}

void printf_in_a_warp() {
    greet_twice<<<1, 3>>>();
    cudaDeviceSynchronize();
}

void printf_with_no_wait() {
    greet<<<1, 2>>>();
    std::puts("host: leaving");
}

int main(int argc, char** argv) {
    return run_scenario(argc, argv,
                        {SCENARIO(vector_types), SCENARIO(real_math), SCENARIO(whole_math),
                         SCENARIO(printf_formats), SCENARIO(printf_waits_for_the_host),
                         SCENARIO(printf_in_a_warp), SCENARIO(printf_with_no_wait)});
}
