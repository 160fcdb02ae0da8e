// Matrices as arrays of row pointers, on the device too. The sizes come from standard input.
#include <stdio.h>
#include <stdlib.h>

__global__ void multiply(int** a, int** b, int** c, int inner) {
    int i = blockIdx.x, j = threadIdx.x, sum = 0;
    for (int k = 0; k < inner; k++) sum += a[i][k] * b[k][j];
    c[i][j] = sum;
}

int** toDevice(int** rowsOnDevice, int rows, int cols, int seed) {
    int* line = (int*)malloc(cols * sizeof(int));
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < cols; j++) line[j] = (seed * i + j) % 6;
        cudaMalloc(&rowsOnDevice[i], cols * sizeof(int));
        cudaMemcpy(rowsOnDevice[i], line, cols * sizeof(int), cudaMemcpyHostToDevice);
    }
    free(line);
    int** table;
    cudaMalloc(&table, rows * sizeof(int*));
    cudaMemcpy(table, rowsOnDevice, rows * sizeof(int*), cudaMemcpyHostToDevice);
    return table;
}

int main() {
    int m, k, n, *ra[16], *rb[16], *rc[16], line[16];
    printf("Enter m, k and n: ");
    if (scanf("%d %d %d", &m, &k, &n) != 3) return 1;
    int **a = toDevice(ra, m, k, 2), **b = toDevice(rb, k, n, 5), **c = toDevice(rc, m, n, 0);
    multiply<<<m, n>>>(a, b, c, k);
    for (int i = 0; i < m; i++) {
        cudaMemcpy(line, rc[i], n * sizeof(int), cudaMemcpyDeviceToHost);
        for (int j = 0; j < n; j++) printf("%d ", line[j]);
        printf("\n");
    }
    cudaDeviceReset();
}
