// The kernel of tiled.cu, in OpenCL.
#define TILE 16

kernel void matmul(global const float* a, global const float* b, global float* c, int n) {
    local float a_tile[TILE][TILE];
    local float b_tile[TILE][TILE];
    const int x = get_local_id(0);
    const int y = get_local_id(1);
    const int col = get_global_id(0);
    const int row = get_global_id(1);
    float sum = 0;
    for (int start = 0; start < n; start += TILE) {
        a_tile[y][x] = a[row * n + start + x];
        b_tile[y][x] = b[(start + y) * n + col];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int i = 0; i < TILE; ++i) sum += a_tile[y][i] * b_tile[i][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    c[row * n + col] = sum;
}
