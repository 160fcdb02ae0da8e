#include <cstdio>
#include <vector>

__inline__ __device__ float warpSum(float v) {
    for (int offset = warpSize / 2; offset > 0; offset /= 2)
        v += __shfl_down_sync(0xffffffff, v, offset);
    return v;
}

__global__ void gemv(const float* mat, const float* vec, float* out, int rows, int cols) {
    const int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x & 31;
    if (row >= rows) return;
    float v = 0;
    for (int c = lane; c < cols; c += 32) v += mat[row * cols + c] * vec[c];
    v = warpSum(v);
    if (lane == 0) out[row] = v;
}

int main() {
    const int rows = 10, cols = 75;
    std::vector<float> mat(rows * cols), vec(cols), out(rows);
    for (size_t i = 0; i < mat.size(); i++) mat[i] = i % 11;
    for (size_t i = 0; i < vec.size(); i++) vec[i] = i % 3;
    float *d_mat, *d_vec, *d_out;
    cudaMalloc(&d_mat, mat.size() * sizeof(float));
    cudaMalloc(&d_vec, vec.size() * sizeof(float));
    cudaMalloc(&d_out, out.size() * sizeof(float));
    cudaMemcpy(d_mat, mat.data(), mat.size() * sizeof(float), cudaMemcpyHostToDevice);
    cudaMemcpy(d_vec, vec.data(), vec.size() * sizeof(float), cudaMemcpyHostToDevice);
    gemv<<<(rows + 3) / 4, 128>>>(d_mat, d_vec, d_out, rows, cols);
    cudaMemcpy(out.data(), d_out, out.size() * sizeof(float), cudaMemcpyDeviceToHost);
    for (float v : out) printf("%g\n", v);
    cudaFree(d_mat);
    cudaFree(d_vec);
    cudaFree(d_out);
}
