// What each kind of kernel is said to be: right, wrong or not judged. See scenario.cuh.
#include "scenario.cuh"

namespace {

constexpr int m = 11;
constexpr int n = 13;
constexpr int k = 20;

template <typename T>
__device__ T dot(const T* a, const T* b, int row, int col, int a_pitch = k) {
    T sum = 0;
    for (int i = 0; i < k; ++i) sum += a[row * a_pitch + i] * b[i * n + col];
    return sum;
}

template <typename T = float, typename Body>
void product(Body body) {
    multiply<T>(m * k, k * n, m * n, m, n, body);
}

template <typename Extra>
__global__ void with_third(const float* a, const float* b, const float* third, float* c,
                           Extra extra) {
    const int row = threadIdx.y;
    const int col = threadIdx.x;
    c[row * n + col] = extra(dot(a, b, row, col), third, row, col);
}

template <typename Extra>
void product_with_third(int size, Extra extra) {
    const Buffer a(m * k, 1.0F);
    const Buffer b(k * n, 1.0F);
    const Buffer third(size, 1.0F);
    const Buffer c(m * n);
    with_third<<<1, dim3(n, m)>>>(a.data, b.data, third.data, c.data, extra);
    c.fetch();
}

template <typename T>
__global__ void plain(const T* a, const T* b, T* c) {
    c[threadIdx.y * n + threadIdx.x] = dot(a, b, threadIdx.y, threadIdx.x);
}

template <typename T>
__global__ void all_but_one(T* c) {
    if (threadIdx.x != 5) c[threadIdx.x] = 1;
}

template <typename T>
void leave_one_unwritten() {
    const Buffer<T> c(16);
    all_but_one<<<1, 16>>>(c.data);
    c.fetch();
}

}  // namespace

SCENARIO(plain_product) {
    // verdict: right: 11×20 by 20×13, stored by rows
    product([](auto* a, auto* b, auto* c, int row, int col) {
        c[row * n + col] = dot(a, b, row, col);
    });
}

SCENARIO(element_by_element) {
    // verdict: unjudged: it is no matrix product
    multiply(m * n, m * n, m * n, m, n, [](auto* a, auto* b, auto* c, int row, int col) {
        c[row * n + col] = a[row * n + col] + b[row * n + col];
    });
}

SCENARIO(constant_on_top) {
    // verdict: unjudged: it adds 1 to every cell
    // expect anywhere: warning wrong-product: is the product plus 1
    product([](auto* a, auto* b, auto* c, int row, int col) {
        c[row * n + col] = dot(a, b, row, col) + 1;
    });
}

SCENARIO(constant_on_a_wrong_stride) {
    // expect anywhere: error wrong-product: are 20 long, but this index steps by 11
    product([](auto* a, auto* b, auto* c, int row, int col) {
        c[row * n + col] = dot(a, b, row, col, m) + 1;
    });
}

SCENARIO(rectified) {
    // verdict: right: with negative results made 0
    product([](auto* a, auto* b, auto* c, int row, int col) {
        c[row * n + col] = fmaxf(dot(a, b, row, col), 0);
    });
}

SCENARIO(leaky) {
    // verdict: unjudged: negative sums come out changed
    product([](auto* a, auto* b, auto* c, int row, int col) {
        const float sum = dot(a, b, row, col);
        c[row * n + col] = sum < 0 ? sum / 10 : sum;
    });
}

SCENARIO(clamped_beyond_small_numbers) {
    // verdict: unjudged: with the program's own, the sums come out changed
    multiply(
        m * k, k * n, m * n, m, n,
        [](auto* a, auto* b, auto* c, int row, int col) {
            c[row * n + col] = fminf(dot(a, b, row, col), 1e6F);
        },
        1000.0F);
}

SCENARIO(sigmoid_on_a_wrong_stride) {
    // verdict: unjudged: it may have an activation
    product([](auto* a, auto* b, auto* c, int row, int col) {
        c[row * n + col] = 1 / (1 + expf(-dot(a, b, row, col, m)));
    });
}

SCENARIO(bias_in_each_row) {
    // verdict: right: in each row
    product_with_third(n,
                       [](float sum, const float* bias, int, int col) { return sum + bias[col]; });
}

SCENARIO(third_matrix_added) {
    // verdict: right: scaled by 3, plus 0.5 times
    product_with_third(m * n, [](float sum, const float* old, int row, int col) {
        return 3 * sum + old[row * n + col] / 2;
    });
}

SCENARIO(bias_in_no_pattern) {
    // verdict: unjudged: with its other inputs set to 0
    product_with_third(n, [](float sum, const float* bias, int row, int col) {
        return sum + bias[row * col % n];
    });
}

SCENARIO(reads_both_and_uses_one) {
    // expect anywhere: error wrong-product: but its result does not depend on it
    product([](auto* a, auto* b, auto* c, int row, int col) {
        float sum = 0;
        for (int i = 0; i < k; ++i) {
            const float factors[] = {a[row * k + i], b[i * n + col]};
            sum += factors[0] * factors[0];
        }
        c[row * n + col] = sum;
    });
}

__global__ void copy_both(const float* a, const float* b, float* to_a, float* to_b) {
    to_a[threadIdx.x] = a[threadIdx.x];
    to_b[threadIdx.x] = b[threadIdx.x];
}

SCENARIO(each_input_has_its_own_output) {
    // verdict: unjudged: no matrix product
    const Buffer a(256, 1.0F);
    const Buffer b(256, 1.0F);
    const Buffer to_a(256);
    const Buffer to_b(256);
    copy_both<<<1, 256>>>(a.data, b.data, to_a.data, to_b.data);
    to_a.fetch();
}

SCENARIO(shorts) {
    // verdict: right: 11×20 by 20×13
    product<short>([](auto* a, auto* b, auto* c, int row, int col) {
        c[row * n + col] = dot(a, b, row, col);
    });
}

SCENARIO(bytes) {
    // verdict: right: 11×20 by 20×13
    product<unsigned char>([](auto* a, auto* b, auto* c, int row, int col) {
        c[row * n + col] = dot(a, b, row, col);
    });
}

SCENARIO(wrong_stride_in_shorts) {
    // expect anywhere: error wrong-product: are 20 long, but this index steps by 11
    product<short>([](auto* a, auto* b, auto* c, int row, int col) {
        c[row * n + col] = dot(a, b, row, col, m);
    });
}

SCENARIO(wrong_stride_in_bytes) {
    // expect anywhere: error wrong-product: are 20 long
    product<signed char>([](auto* a, auto* b, auto* c, int row, int col) {
        c[row * n + col] = dot(a, b, row, col, m);
    });
}

SCENARIO(shorts_overflow) {
    // expect anywhere: error precision: overflows a short
    multiply<short>(
        m * k, k * n, m * n, m, n,
        [](auto* a, auto* b, auto* c, int row, int col) { c[row * n + col] = dot(a, b, row, col); },
        100);
}

SCENARIO(one_short_unwritten) {
    // expect anywhere: error uninitialized: it is element 5
    leave_one_unwritten<short>();
}

SCENARIO(one_byte_unwritten) {
    // expect anywhere: error uninitialized: it is element 5
    leave_one_unwritten<unsigned char>();
}

SCENARIO(input_with_room_to_spare) {
    // verdict: right: 11×20 by 20×13
    const Buffer a(m * k, 1.0F);
    const Buffer b(4 * k * n);
    const Buffer c(m * n);
    cudaMemset(b.data, 0, k * n * sizeof(float));
    plain<<<1, dim3(n, m)>>>(a.data, b.data, c.data);
    c.fetch();
}

SCENARIO(wrong_stride_in_roomy_buffers) {
    // verdict: unjudged: in no pattern of a matrix product
    multiply(m * k + 1, k * n, m * n, m, n, [](auto* a, auto* b, auto* c, int row, int col) {
        c[row * n + col] = dot(a, b, row, col, m);
    });
}

SCENARIO(garbage_that_is_only_timed) {
    // verdict: right: 11×20 by 20×13
    // expect anywhere: warning uninitialized: the host never fetches the result
    const Buffer a(m * k);
    const Buffer b(k * n);
    const Buffer c(m * n);
    plain<<<1, dim3(n, m)>>>(a.data, b.data, c.data);
}

SCENARIO(garbage_that_is_timed_and_fetched) {
    // expect anywhere: error uninitialized: nothing was ever copied to it
    const Buffer a(m * k);
    const Buffer b(k * n, 1.0F);
    const Buffer c(m * n);
    for (int run = 0; run < 3; ++run) plain<<<1, dim3(n, m)>>>(a.data, b.data, c.data);
    c.fetch();
}

SCENARIO(garbage_in_a_warm_up) {
    // expect anywhere: warning uninitialized: the host never fetches the result
    const Buffer a(m * k);
    const Buffer b(k * n, 1.0F);
    const Buffer c(m * n);
    plain<<<1, dim3(n, m)>>>(a.data, b.data, c.data);
    cudaMemset(a.data, 0, m * k * sizeof(float));
    plain<<<1, dim3(n, m)>>>(a.data, b.data, c.data);
    c.fetch();
}

SCENARIO(a_whole_launch_hides_no_later_one_that_is_short) {
    // verdict: unjudged: it leaves others
    const Buffer a(m * k, 1.0F);
    const Buffer b(k * n, 1.0F);
    const Buffer c(m * n);
    plain<<<1, dim3(n, m)>>>(a.data, b.data, c.data);
    plain<<<1, dim3(n - 1, m)>>>(a.data, b.data, c.data);
    c.fetch();
}

SCENARIO(flat_launch) {
    // expect anywhere: error uninitialized: is flat
    const Buffer a(m * k, 1.0F);
    const Buffer b(k * n, 1.0F);
    const Buffer c(m * n);
    plain<<<1, n>>>(a.data, b.data, c.data);
    c.fetch();
}

SCENARIO(cells_left_out_and_never_fetched) {
    // verdict: unjudged: it leaves others
    const Buffer a(m * k, 1.0F);
    const Buffer b(k * n, 1.0F);
    const Buffer c(m * n);
    plain<<<1, dim3(n, m - 2)>>>(a.data, b.data, c.data);
}

SCENARIO(an_input_is_fetched_for_the_result) {
    // expect anywhere: error wrong-product: but the host copies back
    const Buffer a(m * k, 1.0F);
    const Buffer b(k * n, 1.0F);
    const Buffer c(m * n);
    plain<<<1, dim3(n, m)>>>(a.data, b.data, c.data);
    a.fetch();
}

__global__ void for_rows(const float* a, const float* b, float* c, int rows) {
    const int row = threadIdx.y;
    if (row < rows) c[row * n + threadIdx.x] = dot(a, b, row, threadIdx.x);
}

SCENARIO(no_thread_does_anything) {
    const Buffer a(m * k, 1.0F);
    const Buffer b(k * n, 1.0F);
    const Buffer c(m * n, 0.0F);
    // expect: error wrong-product: reads or writes any of its arrays
    for_rows<<<1, dim3(n, m)>>>(a.data, b.data, c.data, 0);
    c.fetch();
}

SCENARIO(an_idle_launch_warms_up_for_a_real_one) {
    // verdict: right: stored by rows
    const Buffer a(m * k, 1.0F);
    const Buffer b(k * n, 1.0F);
    const Buffer c(m * n);
    for_rows<<<1, dim3(n, m)>>>(a.data, b.data, c.data, 0);
    for_rows<<<1, dim3(n, m)>>>(a.data, b.data, c.data, m);
    c.fetch();
}

__global__ void from_row(const float* a, const float* b, float* c, int top) {
    const int row = top + threadIdx.y;
    c[row * n + threadIdx.x] = dot(a, b, row, threadIdx.x);
}

/// Two kernels that share their buffers: one for all rows, and one for some.
struct TwoKernels {
    Buffer<> a{m * k, 1};
    Buffer<> b{k * n, 1};
    Buffer<> c{m * n};

    void whole() const { plain<<<1, dim3(n, m)>>>(a.data, b.data, c.data); }
    void part(int top, int rows) const {
        from_row<<<1, dim3(n, rows)>>>(a.data, b.data, c.data, top);
    }
};

SCENARIO(an_earlier_kernel_does_not_complete_a_short_one) {
    // expect anywhere: error wrong-product: rows 8 to 10
    const TwoKernels kernels;
    kernels.whole();
    kernels.part(0, 8);
    kernels.c.fetch();
}

SCENARIO(a_later_kernel_does_not_complete_a_short_one) {
    // verdict: unjudged: it leaves others
    const TwoKernels kernels;
    kernels.part(0, 8);
    kernels.whole();
    kernels.c.fetch();
}

SCENARIO(a_second_kernel_completes_itself_in_two_launches) {
    // verdict: right: stored by rows
    const TwoKernels kernels;
    kernels.whole();
    kernels.part(0, 8);
    kernels.part(8, m - 8);
    kernels.c.fetch();
}

SCENARIO(a_second_kernel_warms_up_on_one_row) {
    // verdict: right: stored by rows
    const TwoKernels kernels;
    kernels.whole();
    kernels.part(0, 1);
    kernels.part(0, m);
    kernels.c.fetch();
}

int main(int /*argc*/, char** argv) {
    return run_scenario(argv);
}
