// The exercises that start from a signature and a task. Each has a folder beside this file.
#include "course/assignment.hpp"
#include "course/examples.hpp"

namespace clinic {
namespace {

BlankPage write_kernel() {
    return {
        .name = "write_kernel",
        .title = "Write the kernel",
        .after = "03",
        .like = "02",
        .trials = {small_whole_numbers(), random_trial(13, 5, 19), random_trial(3, 16, 7),
                   random_trial(16, 11, 40), random_trial(1, 1, 1)},
        .task =
            "Write the body of matmul. The host side is written for you: it launches one block "
            "of 16×16 threads. m and n are at most 16, and k may be anything. Every cell of c "
            "must be right, and no thread may read or write outside its matrix.",
        .hints = {"All 256 threads run the body, and each should compute one cell of c. Only "
                  "threadIdx.y and threadIdx.x tell them apart. Let one be the row, and the other "
                  "the column.",
                  "c has only m rows and n columns, so some threads have no cell. They must return "
                  "before they touch a matrix.",
                  "The cell (row, col) is a sum of k terms. Term i is element (row, i) of a times "
                  "element (i, col) of b. Add them up in a float that starts at 0, and store that "
                  "after the loop.",
                  "An index is row * (the length of a row) + column. So the term is a[row * k + i] "
                  "* b[i * n + col], and the sum goes to c[row * n + col]."},
    };
}

BlankPage write_host() {
    return {
        .name = "write_host",
        .title = "Write the host side",
        .after = "05",
        .like = "04",
        .trials = on_any_shape({small_whole_numbers(), random_trial(50, 71, 9), no_gpu(),
                                failing_calls({3, 4, 5}), many_blocks()}),
        .must_free = true,
        .task =
            "Write the body of multiply. The kernel is written for you. Make room on the GPU, "
            "copy a and b there, launch enough threads for a result of any size, copy c back, "
            "and free what you took. Whichever CUDA call or launch fails, print the error's "
            "name and exit with a status other than 0.",
        .hints = {"A kernel cannot use a, b and c, which are in the host's memory. Give each a "
                  "twin on the GPU: float* d_a; cudaMalloc(&d_a, bytes). A size is always in "
                  "bytes, so a takes sizeof(float) * m * k. At the end, cudaFree(d_a).",
                  "cudaMemcpy takes where to, where from, the bytes, and the direction. That is "
                  "cudaMemcpyHostToDevice for a and b before the launch, and "
                  "cudaMemcpyDeviceToHost for c after it.",
                  "The kernel takes its column from x and its row from y. With dim3 block(16, 16), "
                  "it needs dim3 grid((n + 15) / 16, (m + 15) / 16). The grid comes first: "
                  "matmul<<<grid, block>>>(d_a, d_b, d_c, m, n, k).",
                  "Write void check(cudaError_t status). Unless status is cudaSuccess, it prints "
                  "cudaGetErrorName(status) and calls exit(1). Put it around every CUDA call, and "
                  "add check(cudaGetLastError()) after the launch."},
    };
}

BlankPage write_tiles() {
    return {
        .name = "write_tiles",
        .title = "Write a tiled kernel",
        .after = "09",
        .like = "07",
        .trials = on_any_shape(
            {small_whole_numbers(), random_trial(16, 16, 16), random_trial(32, 48, 64)}),
        .goal = through_tiles({61, 67, 59}),
        .task =
            "Write the body of matmul, so that the threads of a block share what they load. "
            "The host side is written for you: it launches blocks of TILE × TILE threads. The "
            "kernel must be right for every m, n and k, and take most of its numbers from "
            "shared memory.",
        .hints = {"A block computes TILE × TILE cells of c, from TILE rows of a and TILE columns "
                  "of b. Walk along k in steps of TILE. In each step the block needs one square of "
                  "a and one of b: keep them in __shared__ float tile_a[TILE][TILE], and tile_b.",
                  "Call the thread's place y and x. Its row is blockIdx.y * TILE + y, and its col "
                  "likewise. In the step that begins at term start, it copies element (row, start "
                  "+ x) of a to tile_a[y][x], and element (start + y, col) of b to tile_b[y][x].",
                  "Then it adds tile_a[y][i] * tile_b[i][x] to its sum, for every i below TILE. "
                  "That loop needs a __syncthreads() before it, so that the tiles are full, and "
                  "one after it, so that nobody refills them too soon.",
                  "At the edges, copy 0 in place of an element that is not there: in a unless row "
                  "< m and start + x < k, in b unless start + y < k and col < n. Do not return "
                  "early, since the others need this thread's copies. Guard only the store to c."},
    };
}

}  // namespace

std::vector<BlankPage> blank_pages() {
    return {write_kernel(), write_host(), write_tiles()};
}

}  // namespace clinic
