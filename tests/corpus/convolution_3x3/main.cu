#include <stdio.h>
#define W 19
#define H 13

__global__ void convolve(const float* image, const float* mask, float* out) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= W || y >= H) return;
    float pixel = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            if (y + dy >= 0 && y + dy < H && x + dx >= 0 && x + dx < W)
                pixel += image[(y + dy) * W + x + dx] * mask[(dy + 1) * 3 + dx + 1];
    out[y * W + x] = pixel;
}

int main() {
    float image[H * W], out[H * W], mask[9] = {1, 2, 1, 2, 4, 2, 1, 2, 1};
    for (int i = 0; i < H * W; i++) image[i] = i % 17;
    float *d_image, *d_mask, *d_out;
    cudaMalloc(&d_image, sizeof(image));
    cudaMalloc(&d_mask, sizeof(mask));
    cudaMalloc(&d_out, sizeof(out));
    cudaMemcpy(d_image, image, sizeof(image), cudaMemcpyHostToDevice);
    cudaMemcpy(d_mask, mask, sizeof(mask), cudaMemcpyHostToDevice);
    convolve<<<dim3(3, 2), dim3(8, 8)>>>(d_image, d_mask, d_out);
    cudaMemcpy(out, d_out, sizeof(out), cudaMemcpyDeviceToHost);
    for (int y = 0; y < H; y++) printf("%g ", out[y * W + y]);
    printf("\n");
    cudaFree(d_image);
    cudaFree(d_mask);
    cudaFree(d_out);
}
