#include <iostream>
#include <stdexcept>
#include <vector>

template <typename T>
__global__ void multiplyKernel(const T* l, const T* r, T* out, int h, int inner, int w) {
    for (int cell = blockIdx.x * blockDim.x + threadIdx.x; cell < h * w;
         cell += gridDim.x * blockDim.x) {
        T total{};
        for (int i = 0; i < inner; ++i) total += l[cell / w * inner + i] * r[i * w + cell % w];
        out[cell] = total;
    }
}

template <typename T>
class GpuMatrix {
public:
    GpuMatrix(int h, int w) : h_(h), w_(w) { check(cudaMalloc(&data_, bytes())); }
    GpuMatrix(int h, int w, int modulus) : GpuMatrix(h, w) {
        std::vector<T> host(h * w);
        for (int i = 0; i < h * w; ++i) host[i] = i % modulus;
        check(cudaMemcpy(data_, host.data(), bytes(), cudaMemcpyHostToDevice));
    }
    GpuMatrix(GpuMatrix&& o) noexcept : h_(o.h_), w_(o.w_), data_(o.data_) { o.data_ = nullptr; }
    ~GpuMatrix() { cudaFree(data_); }

    GpuMatrix operator*(const GpuMatrix& o) const {
        GpuMatrix out(h_, o.w_);
        multiplyKernel<<<2, 8>>>(data_, o.data_, out.data_, h_, w_, o.w_);
        check(cudaGetLastError());
        return out;
    }
    friend std::ostream& operator<<(std::ostream& os, const GpuMatrix& m) {
        std::vector<T> host(m.h_ * m.w_);
        check(cudaMemcpy(host.data(), m.data_, m.bytes(), cudaMemcpyDeviceToHost));
        for (size_t i = 0; i < host.size(); ++i) os << host[i] << ((i + 1) % m.w_ ? '\t' : '\n');
        return os;
    }

private:
    static void check(cudaError_t e) {
        if (e != cudaSuccess) throw std::runtime_error(cudaGetErrorString(e));
    }
    size_t bytes() const { return sizeof(T) * h_ * w_; }
    int h_, w_;
    T* data_ = nullptr;
};

// NOLINTNEXTLINE(bugprone-exception-escape): a failure is meant to end it.
int main() {
    GpuMatrix<double> a(4, 9, 5), b(9, 6, 4), c(6, 3, 7);
    std::vector<GpuMatrix<double>> results;
    results.push_back(a * b * c);
    std::cout << results[0] << std::endl;
}
