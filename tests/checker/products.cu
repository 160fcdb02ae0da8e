/// @file
/// Products, wrong products, and sums of products that are no matrix product and no mistake.
#include <array>

#include "scenario.cuh"

constexpr int M = 11;
constexpr int N = 13;
constexpr int K = 20;

SCENARIO(plain) {
    const auto body = [](const float* a, const float* b, float* c, int row, int col) {
        float sum = 0;
        for (int k = 0; k < K; ++k) sum += a[row * K + k] * b[k * N + col];
        c[row * N + col] = sum;
    };
    // expect anywhere: note product: a.data × b.data, 11×20 by 20×13
    multiply(M * K, K * N, M * N, M, N, body);
}

SCENARIO(transposed_a) {
    const auto body = [](const float* a, const float* b, float* c, int row, int col) {
        float sum = 0;
        for (int k = 0; k < K; ++k) sum += a[k * M + row] * b[k * N + col];
        c[row * N + col] = sum;
    };
    // expect anywhere: note product: transpose(a.data) × b.data
    multiply(M * K, K * N, M * N, M, N, body);
}

SCENARIO(column_major) {
    const auto body = [](const float* a, const float* b, float* c, int row, int col) {
        float sum = 0;
        for (int k = 0; k < K; ++k) sum += a[k * M + row] * b[col * K + k];
        c[col * M + row] = sum;
    };
    // expect anywhere: note product: column-major
    multiply(M * K, K * N, M * N, M, N, body);
}

SCENARIO(scaled) {
    const auto body = [](const float* a, const float* b, float* c, int row, int col) {
        float sum = 0;
        for (int k = 0; k < K; ++k) sum += a[row * K + k] * b[k * N + col];
        c[row * N + col] = sum / 4 + 2 * c[row * N + col];
    };
    // expect anywhere: note product: scaled by 0.25, plus 2 times
    multiply(M * K, K * N, M * N, M, N, body);
}

SCENARIO(pitched) {
    const auto body = [](const float* a, const float* b, float* c, int row, int col) {
        float sum = 0;
        for (int k = 0; k < K; ++k) sum += a[row * 24 + k] * b[k * 16 + col];
        c[row * 16 + col] = sum;
    };
    // expect anywhere: note product: rows are 24 elements apart
    multiply(M * 24, K * 16, M * 16, M, N, body);
}

SCENARIO(corner_of_larger_matrices) {
    int rows = 5;
    int cols = 6;
    int depth = 7;
    int ld = 16;
    const auto body = [rows, cols, depth, ld](const float* a, const float* b, float* c, int row,
                                              int col) {
        float sum = 0;
        for (int k = 0; k < depth; ++k) sum += a[row * ld + k] * b[k * ld + col];
        if (row < rows && col < cols) c[row * ld + col] = sum;
    };
    // expect anywhere: note product: 5×7 by 7×6
    multiply(256, 256, 256, rows, cols, body);
}

/// Inputs of 12×12 in rows of 16 have the sizes of a product with k = 16, too.
template <typename Body>
void multiply_padded_squares(Body body) {
    const Buffer<> a(12 * 16, 1);
    const Buffer<> b(12 * 16, 1);
    const Buffer<> c(12 * 12);
    for (float* input : {a.data, b.data})
        cudaMemset2D(input + 12, 16 * sizeof(float), 0, 4 * sizeof(float), 12);
    each_cell<<<1, dim3(12, 12)>>>(a.data, b.data, c.data, body, 12.0F, 12.0F);
    c.fetch();
}

SCENARIO(squares_padded_with_zeros) {
    int side = 12;
    int ld = 16;
    // verdict: unjudged: padded
    multiply_padded_squares([side, ld](const float* a, const float* b, float* c, int row, int col) {
        float sum = 0;
        for (int k = 0; k < side; ++k) sum += a[row * ld + k] * b[k * ld + col];
        c[row * side + col] = sum;
    });
}

SCENARIO(squares_padded_along_k) {
    int m = 12;
    int n = 12;
    int depth = 12;
    // verdict: unjudged: padded
    multiply_padded_squares(
        [m, n, depth](const float* a, const float* b, float* c, int row, int col) {
            float sum = 0;
            for (int k = 0; k < depth; ++k) sum += a[row * 16 + k] * b[col * 16 + k];
            if (row < m) c[row * n + col] = sum;
        });
}

SCENARIO(matrix_times_vector) {
    const auto body = [](const float* a, const float* b, float* c, int row, int col) {
        float sum = 0;
        for (int k = 0; k < K; ++k) sum += a[row * K + k] * b[k + col];
        c[row] = sum;
    };
    // expect anywhere: note product: matrix (11×20) times vector
    multiply(M * K, K, M, M, 1, body);
}

SCENARIO(batch_that_fits_a_square) {
    const auto body = [](const float* a, const float* b, float* c, int row, int col) {
        float sum = 0;
        for (int k = 0; k < 8; ++k) sum += a[row * 8 + k] * b[row / 8 * 64 + k * 8 + col];
        c[row * 8 + col] = sum;
    };
    // expect anywhere: note product: 4 batches
    multiply(256, 256, 256, 32, 8, body);
}

SCENARIO(lacks_last_tile) {
    const auto body = [](const float* a, const float* b, float* c, int row, int col) {
        float sum = 0;
        // expect: error wrong-product: lacks k = 16 to 19
        for (int k = 0; k < K / 16 * 16; ++k) sum += a[row * K + k] * b[k * N + col];
        c[row * N + col] = sum;
    };
    multiply(M * K, K * N, M * N, M, N, body);
}

SCENARIO(keeps_last_term) {
    const auto body = [](const float* a, const float* b, float* c, int row, int col) {
        float sum = 0;
        // expect: error wrong-product: only 1 of its 20 terms
        for (int k = 0; k < K; ++k) sum = a[row * K + k] * b[k * N + col];
        c[row * N + col] = sum;
    };
    multiply(M * K, K * N, M * N, M, N, body);
}

SCENARIO(keeps_last_term_in_a_member_function) {
    struct Body {
        void operator()(const float* a, const float* b, float* c, int row, int col) const {
            float sum = 0;
            // expect: error wrong-product: only 1 of its 20 terms
            for (int k = 0; k < K; ++k) sum = a[row * K + k] * b[k * N + col];
            c[row * N + col] = sum;
        }

        static void add_term(float& sum, float a, float b) { sum += a * b; }
    };
    multiply(M * K, K * N, M * N, M, N, Body{});
}

SCENARIO(lacks_first_term) {
    const auto body = [](const float* a, const float* b, float* c, int row, int col) {
        float sum = 0;
        // expect: error wrong-product: lacks k = 0
        for (int k = 1; k < K; ++k) sum += a[row * K + k] * b[k * N + col];
        c[row * N + col] = sum;
    };
    multiply(M * K, K * N, M * N, M, N, body);
}

SCENARIO(loop_runs_to_m) {
    int m = M;
    int n = N;
    int depth = K;
    const auto body = [m, n, depth](const float* a, const float* b, float* c, int row, int col) {
        float sum = 0;
        // expect: error wrong-product: lacks k = 11 to 19
        for (int k = 0; k < m && k < depth + n; ++k) sum += a[row * K + k] * b[k * N + col];
        c[row * N + col] = sum;
    };
    multiply(M * K, K * N, M * N, M, N, body);
}

SCENARIO(short_rows_of_a) {
    const auto body = [](const float* a, const float* b, float* c, int row, int col) {
        float sum = 0;
        // expect: error wrong-product: are 20 long, but this index steps by 11
        for (int k = 0; k < K; ++k) sum += a[row * M + k] * b[k * N + col];
        c[row * N + col] = sum;
    };
    multiply(M * K, K * N, M * N, M, N, body);
}

SCENARIO(short_rows_of_b) {
    const auto body = [](const float* a, const float* b, float* c, int row, int col) {
        float sum = 0;
        // expect: error wrong-product: are 13 long, but this index steps by 11
        for (int k = 0; k < K; ++k) sum += a[row * K + k] * b[k * M + col];
        c[row * N + col] = sum;
    };
    multiply(M * K, K * N, M * N, M, N, body);
}

SCENARIO(stride_forgotten) {
    const auto body = [](const float* a, const float* b, float* c, int row, int col) {
        float sum = 0;
        // expect: error wrong-product: own inputs hide this
        for (int k = 0; k < K; ++k) sum += a[row + k] * b[k * N + col];
        c[row * N + col] = sum;
    };
    multiply(M * K, K * N, M * N, M, N, body);
}

SCENARIO(column_from_the_row) {
    const auto body = [](const float* a, const float* b, float* c, int row, int col) {
        float sum = 0;
        // expect: error wrong-product: the sum for row 0, column 0 is stored in
        for (int k = 0; k < K; ++k) sum += a[row * K + k] * b[k * N + row];
        c[row * N + col] = sum;
    };
    multiply(M * K, K * N, M * N, M, N, body);
}

SCENARIO(vector_indexed_by_row) {
    const auto body = [](const float* a, const float* b, float* c, int row, int col) {
        float sum = 0;
        // expect: error wrong-product: in every term
        for (int k = 0; k < K; ++k) sum += a[row * K + k] * b[row + col];
        c[row] = sum;
    };
    multiply(M * K, K, M, M, 1, body);
}

SCENARIO(second_matrix_unread) {
    const auto body = [](const float* a, const float* /*b*/, float* c, int row, int col) {
        float sum = 0;
        // expect: error wrong-product: never reads b.data
        for (int k = 0; k < 16; ++k) sum += a[row * 16 + k] * a[k * 16 + col];
        c[row * 16 + col] = sum;
    };
    multiply(256, 256, 256, 16, 16, body);
}

SCENARIO(tile_larger_than_matrix) {
    int tiles = K / 32;
    const auto body = [tiles](const float* a, const float* b, float* c, int row, int col) {
        float sum = 0;
        for (int k = 0; k < tiles * 32; ++k) sum += a[row * K + k] * b[k * N + col];
        c[row * N + col] = sum;
    };
    // expect anywhere: error wrong-product: never reads a.data or b.data
    multiply(M * K, K * N, M * N, M, N, body);
}

SCENARIO(rows_left_out) {
    const auto body = [](const float* a, const float* b, float* c, int row, int col) {
        float sum = 0;
        for (int k = 0; k < K; ++k) sum += a[row * K + k] * b[k * N + col];
        c[row * N + col] = sum;
    };
    // expect anywhere: error wrong-product: rows 8 to 10
    multiply(M * K, K * N, M * N, 8, N, body);
}

SCENARIO(wrong_when_large) {
    const auto body = [](const float* a, const float* b, float* c, int row, int col) {
        float sum = 0;
        // expect: error wrong-product: lacks k = 192 to 199
        for (int k = 0; k < 192; ++k) sum += a[row * 200 + k] * b[k * 150 + col];
        c[row * 150 + col] = sum;
    };
    multiply(170 * 200, 200 * 150, 170 * 150, 170, 150, body);
}

SCENARIO(floats_in_an_int) {
    const auto body = [](const float* a, const float* b, float* c, int row, int col) {
        int sum = 0;
        // expect: error wrong-product: drops their fractions
        for (int k = 0; k < K; ++k) sum += a[row * K + k] * b[k * N + col];
        c[row * N + col] = sum;
    };
    multiply(M * K, K * N, M * N, M, N, body);
}

SCENARIO(ints_in_a_float_hidden) {
    const auto body = [](const int* a, const int* b, int* c, int row, int col) {
        float sum = 0;
        // expect: warning precision: 16777216
        for (int k = 0; k < K; ++k) sum += a[row * K + k] * b[k * N + col];
        c[row * N + col] = sum;
    };
    multiply<int>(M * K, K * N, M * N, M, N, body);
}

SCENARIO(ints_in_a_float_shown) {
    const auto body = [](const int* a, const int* b, int* c, int row, int col) {
        float sum = 0;
        // expect: error precision: should be 20040020
        for (int k = 0; k < K; ++k) sum += a[row * K + k] * b[k * N + col];
        c[row * N + col] = sum;
    };
    multiply<int>(M * K, K * N, M * N, M, N, body, 1001);
}

SCENARIO(ints_overflow) {
    const auto body = [](const int* a, const int* b, int* c, int row, int col) {
        int sum = 0;
        // expect: error precision: should be 8000000000
        for (int k = 0; k < K; ++k) sum += a[row * K + k] * b[k * N + col];
        c[row * N + col] = sum;
    };
    multiply<int>(M * K, K * N, M * N, M, N, body, 20000);
}

SCENARIO(doubles_in_a_float) {
    const auto body = [](const double* a, const double* b, double* c, int row, int col) {
        float sum = 0;
        // expect: error precision: 7 of their 16 digits
        for (int k = 0; k < K; ++k) sum += a[row * K + k] * b[k * N + col];
        c[row * N + col] = sum;
    };
    multiply<double>(M * K, K * N, M * N, M, N, body, 0.1);
}

SCENARIO(element_by_element) {
    const auto body = [](const float* a, const float* b, float* c, int row, int col) {
        float sum = 0;
        for (int k = 0; k < 1; ++k) sum += a[row * 16 + col + k] * b[row * 16 + col];
        c[row * 16 + col] = sum;
    };
    multiply(256, 256, 256, 16, 16, body);
}

SCENARIO(dot_products_of_rows) {
    const auto body = [](const float* a, const float* b, float* c, int row, int col) {
        float sum = 0;
        for (int k = 0; k < 8; ++k) sum += a[row * 8 + k] * b[row * 8 + k + col];
        c[row] = sum;
    };
    multiply(128, 128, 16, 16, 1, body);
}

SCENARIO(sliding_window) {
    const auto body = [](const float* a, const float* b, float* c, int row, int col) {
        float sum = 0;
        for (int k = 0; k < 9; ++k) sum += a[col + k] * b[k + row];
        c[col] = sum;
    };
    multiply(44, 9, 36, 1, 36, body);
}

SCENARIO(filter_with_edges) {
    const auto pixel = [](const float* image, int y, int x) {
        return y >= 0 && y < 12 && x >= 0 && x < 12 ? image[y * 12 + x] : 0;
    };
    const auto body = [pixel](const float* a, const float* b, float* c, int row, int col) {
        float sum = 0;
        for (int k = 0; k < 9; ++k) sum += pixel(a, row + k / 3 - 1, col + k % 3 - 1) * b[k];
        c[row * 12 + col] = sum;
    };
    multiply(144, 9, 144, 12, 12, body);
}

SCENARIO(circular_convolution) {
    const auto body = [](const float* a, const float* b, float* c, int row, int col) {
        float sum = 0;
        for (int k = 0; k < 16; ++k) sum += a[k + row] * b[(col - k + 16) % 16];
        c[col] = sum;
    };
    multiply(16, 16, 16, 1, 16, body);
}

SCENARIO(upper_triangle_times_matrix) {
    const auto body = [](const float* a, const float* b, float* c, int row, int col) {
        float sum = 0;
        for (int k = row; k < 12; ++k) sum += a[row * 12 + k] * b[k * 9 + col];
        c[row * 9 + col] = sum;
    };
    multiply(144, 108, 108, 12, 9, body);
}

SCENARIO(causal_scores) {
    const auto body = [](const float* a, const float* b, float* c, int row, int col) {
        float sum = 0;
        for (int k = 0; k < K && col <= row; ++k) sum += a[row * K + k] * b[col * K + k];
        c[row * M + col] = sum;
    };
    multiply(M * K, M * K, M * M, M, M, body);
}

SCENARIO(kronecker_product) {
    const auto body = [](const float* a, const float* b, float* c, int row, int col) {
        float sum = 0;
        for (int k = 0; k < 1; ++k) sum += a[row / 4 * 4 + col / 4] * b[row % 4 * 4 + col % 4 + k];
        c[row * 16 + col] = sum;
    };
    multiply(16, 16, 256, 16, 16, body);
}

SCENARIO(banded_matrix_times_vector) {
    const auto body = [](const float* a, const float* b, float* c, int row, int col) {
        float sum = 0;
        for (int k = max(row - 1, 0); k <= min(row + 1, 15); ++k)
            sum += a[row * 16 + k] * b[k + col];
        c[row] = sum;
    };
    multiply(256, 16, 16, 16, 1, body);
}

SCENARIO(symmetric_from_one_triangle) {
    const auto body = [](const float* a, const float* b, float* c, int row, int col) {
        float sum = 0;
        for (int k = 0; k < 12; ++k) sum += a[max(row, k) * 12 + min(row, k)] * b[k * 9 + col];
        c[row * 9 + col] = sum;
    };
    multiply(144, 108, 108, 12, 9, body);
}

SCENARIO(k_split_over_launches) {
    const Buffer a(M * K, 1.0F);
    const Buffer b(K * N, 1.0F);
    const Buffer c(M * N, 0.0F);
    for (int part = 0; part < 2; ++part) {
        const auto body = [part](const float* left, const float* right, float* out, int row,
                                 int col) {
            for (int k = part * 10; k < part * 10 + 10; ++k)
                out[row * N + col] += left[row * K + k] * right[k * N + col];
        };
        each_cell<<<1, dim3(16, 16)>>>(a.data, b.data, c.data, body, 1.0F * M, 1.0F * N);
    }
    c.fetch();
}

SCENARIO(square_with_swapped_index) {
    const auto body = [](const float* a, const float* /*b*/, float* c, int row, int col) {
        float sum = 0;
        // expect: error wrong-product: row 0, column 1
        for (int k = 0; k < N; ++k) sum += a[row * N + k] * a[k * N + row];
        c[row * N + col] = sum;
    };
    const Buffer a(N * N, 1.0F);
    const Buffer c(N * N, 0.0F);
    each_cell<<<1, dim3(N, N)>>>(a.data, static_cast<const float*>(nullptr), c.data, body, 1.0F * N,
                                 1.0F * N);
}

SCENARIO(squared_distances_within_one_matrix) {
    const auto body = [](const float* a, const float* /*b*/, float* c, int row, int col) {
        float sum = 0;
        for (int k = 0; k < N; ++k) {
            const float difference = a[row * N + k] - a[col * N + k];
            sum += difference * difference;
        }
        c[row * N + col] = sum;
    };
    const Buffer a(N * N, 1.0F);
    const Buffer c(N * N, 0.0F);
    each_cell<<<1, dim3(N, N)>>>(a.data, static_cast<const float*>(nullptr), c.data, body, 1.0F * N,
                                 1.0F * N);
}

SCENARIO(batches_of_b_overlap) {
    const auto body = [](const float* a, const float* b, float* c, int row, int col) {
        const int batch = blockIdx.z;
        float sum = 0;
        for (int k = 0; k < K; ++k) {
            // expect: error wrong-product: batch 1, row 0, column 0
            sum += a[(batch * M + row) * K + k] * b[(batch * M + k) * N + col];
        }
        c[(batch * M + row) * N + col] = sum;
    };
    const Buffer a(3 * M * K, 1.0F);
    const Buffer b(3 * K * N, 1.0F);
    const Buffer c(3 * M * N, 0.0F);
    each_cell<<<dim3(1, 1, 3), dim3(N, M)>>>(a.data, b.data, c.data, body, 1.0F * M, 1.0F * N);
}

SCENARIO(column_major_with_short_columns) {
    const auto body = [](const float* a, const float* b, float* c, int row, int col) {
        float sum = 0;
        // expect: error wrong-product: columns of b.data are 20 long, but this index steps by 11
        for (int k = 0; k < K; ++k) sum += a[k * M + row] * b[col * M + k];
        c[col * M + row] = sum;
    };
    multiply(M * K, K * N, M * N, M, N, body);
}

SCENARIO(first_half_of_k_twice) {
    const auto body = [](const float* a, const float* b, float* c, int row, int col) {
        float sum = 0;
        // expect: error wrong-product: counts k = 0 to 9 more than once, and lacks k = 10 to 19
        for (int k = 0; k < K; ++k) sum += a[row * K + k % 10] * b[k % 10 * N + col];
        c[row * N + col] = sum;
    };
    multiply(M * K, K * N, M * N, M, N, body);
}

__device__ float element(const float* matrix, int index) {
    return matrix[index];
}

SCENARIO(int_sum_behind_an_accessor) {
    const auto body = [](const float* a, const float* b, float* c, int row, int col) {
        int sum = 0;
        for (int k = 0; k < K; ++k) {
            const float left = element(a, row * K + k);
            const float right = element(b, k * N + col);
            // expect: error wrong-product: summed in an int
            sum += left * right;
        }
        c[row * N + col] = sum;
    };
    multiply(M * K, K * N, M * N, M, N, body);
}

SCENARIO(powers_outgrow_an_int_sum) {
    const auto body = [](const long* a, const long* b, long* c, int row, int col) {
        int sum = 0;
        // expect: error precision: overflows an int
        for (int k = 0; k < N; ++k) sum += a[row * N + k] * b[k * N + col];
        c[row * N + col] = sum;
    };
    const Buffer<long> base(N * N, 9);
    Buffer<long> power(N * N, 1);
    Buffer<long> next(N * N, 0);
    for (int i = 0; i < 5; ++i) {
        each_cell<<<1, dim3(N, N)>>>(power.data, base.data, next.data, body, 1.0F * N, 1.0F * N);
        std::swap(power.data, next.data);
    }
}

SCENARIO(short_loop_through_an_accessor) {
    const auto body = [](const float* a, const float* b, float* c, int row, int col) {
        const auto element = [](const float* matrix, int index) { return matrix[index]; };
        float sum = 0;
        // expect: error wrong-product: lacks k = 11 to 19
        for (int k = 0; k < M; ++k) sum += element(a, row * K + k) * element(b, k * N + col);
        c[row * N + col] = sum;
    };
    multiply(M * K, K * N, M * N, M, N, body);
}

__global__ void with_sizes(const float* a, const float* b, float* c, int n, int k, int stride) {
    float sum = 0;
    for (int i = 0; i < k; ++i) sum += a[blockIdx.x * stride + i] * b[i * n + threadIdx.x];
    c[blockIdx.x * n + threadIdx.x] = sum;
}

SCENARIO(n_passed_for_k) {
    const Buffer<> a(M * K, 1);
    const Buffer<> b(K * N, 1);
    const Buffer<> c(M * N);
    // expect: error wrong-product: is given 13 for k, but its matrices have k = 20
    with_sizes<<<M, N>>>(a.data, b.data, c.data, N, N, N);
}

SCENARIO(n_passed_for_k_with_the_right_stride) {
    const Buffer<> a(M * K, 1);
    const Buffer<> b(K * N, 1);
    const Buffer<> c(M * N);
    // expect: error wrong-product: is given 13 for k
    with_sizes<<<M, N>>>(a.data, b.data, c.data, N, N, K);
}

SCENARIO(the_first_terms_only_as_asked) {
    const Buffer<> a(M * K, 1);
    const Buffer<> b(K * N, 1);
    const Buffer<> c(M * N);
    // expect: note product: 11×8 by 8×13
    with_sizes<<<M, N>>>(a.data, b.data, c.data, N, 8, K);
}

SCENARIO(corners_in_buffers_that_also_fit_a_longer_k) {
    const Buffer<> a(16 * 16, 1);
    const Buffer<> b(16 * 16, 1);
    const Buffer<> c(8 * 8);
    // expect: note product: 8×8 by 8×8
    with_sizes<<<8, 8>>>(a.data, b.data, c.data, 8, 8, 16);
}

SCENARIO(a_loop_over_k_in_the_same_buffers) {
    const Buffer<> a(M * K, 1);
    const Buffer<> b(K * N, 1);
    const Buffer<> c(M * N);
    // expect: note product: 11×13 by 13×13
    for (const int k : {N, K}) with_sizes<<<M, N>>>(a.data, b.data, c.data, N, k, k);
}

SCENARIO(a_buffer_for_each_row) {
    constexpr int SIDE = 3;
    std::array<float*, 3 * SIDE> rows{};
    for (float*& row : rows) {
        cudaMalloc(&row, SIDE * sizeof(float));
        cudaMemset(row, 0, SIDE * sizeof(float));
    }
    const auto body = [rows](const float*, const float*, float*, int row, int col) {
        for (int k = 0; k < SIDE; ++k)
            rows[2 * SIDE + row][col] += rows[row][k] * rows[SIDE + k][col];
    };
    // expect anywhere: note product: spread over many buffers
    multiply(1, 1, 1, SIDE, SIDE, body);
    for (float* row : rows) cudaFree(row);
}

int main(int /*argc*/, char** argv) {
    return run_scenario(argv);
}
