// Thrust's vectors hold the matrices, and its algorithms set them and sum up the result.
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/equal.h>
#include <thrust/extrema.h>
#include <thrust/fill.h>
#include <thrust/functional.h>
#include <thrust/generate.h>
#include <thrust/host_vector.h>
#include <thrust/inner_product.h>
#include <thrust/reduce.h>
#include <thrust/sequence.h>
#include <thrust/transform.h>

#include <iostream>
#include <iterator>
#include <vector>

__global__ void multiply(const float* a, const float* b, float* c, int m, int n, int k) {
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    const int col = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= m || col >= n) return;
    float sum = 0;
    for (int i = 0; i < k; ++i) sum += a[row * k + i] * b[i * n + col];
    c[row * n + col] = sum;
}

float next_number() {
    static int count = 0;
    return ++count % 5;
}

int main() {  // NOLINT(bugprone-exception-escape): a failure of Thrust may end the program.
    const int m = 9, n = 6, k = 4;
    thrust::host_vector<float> a(m * k);
    thrust::generate(a.begin(), a.end(), next_number);
    thrust::device_vector<float> d_a = a;
    thrust::device_vector<float> d_b(k * n);
    thrust::device_vector<float> d_c(m * n);
    thrust::sequence(d_b.begin(), d_b.end(), 1);
    thrust::fill(d_b.begin(), d_b.begin() + n, 2);
    d_b[1] = d_a[2];
    d_b[2] += 3;

    multiply<<<1, dim3(16, 16)>>>(thrust::raw_pointer_cast(d_a.data()), d_b.data().get(),
                                  thrust::raw_pointer_cast(&d_c[0]), m, n, k);
    const thrust::host_vector<float> c = d_c;
    std::cout << c[0] << " " << d_c.back() << " " << thrust::reduce(d_c.begin(), d_c.end()) << "\n";
    thrust::copy_n(d_c.begin(), n, std::ostream_iterator<float>(std::cout, " "));

    const std::vector<float> ones(m * n, 1);
    thrust::device_vector<float> d_other(ones.begin(), ones.end());
    const thrust::device_ptr<float> other = thrust::device_pointer_cast(d_other.data().get());
    thrust::transform(d_c.begin(), d_c.end(), other, other, thrust::minus<float>());
    std::cout << *thrust::max_element(d_other.begin(), d_other.end()) << " "
              << thrust::inner_product(d_b.begin(), d_b.end(), d_b.begin(), 0.0F) << "\n";
    d_other = d_c;
    d_other.resize(m * n + 1, 7);
    d_other.push_back(8);
    std::cout << thrust::equal(d_c.begin(), d_c.end(), d_other.begin()) << " " << d_other[m * n]
              << " " << d_other.size() << " " << (d_other == d_c) << "\n";
}
