/// @file
/// Runs `clinic check` on a test's files, and kernels to put into them.
#pragma once

#include <map>
#include <nlohmann/json.hpp>

#include "edited.hpp"
#include "support/process.hpp"
#include "support/program.hpp"
#include "support/workspace.hpp"

namespace clinic {

/// A right kernel, whose sum is on line 6.
inline const std::string guarded_kernel =
    R"(__global__ void times(const float* a, const float* b, float* c, int m, int n, int k) {
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    const int col = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= m || col >= n) return;
    float sum = 0;
    for (int i = 0; i < k; ++i) sum += a[row * k + i] * b[i * n + col];
    c[row * n + col] = sum;
}
)";

/// A right kernel with shared tiles, which it reads on line 11.
inline const std::string tiled_kernel = R"(#define TILE 8
__global__ void times(const float* a, const float* b, float* c, int m, int n, int k) {
    __shared__ float left[TILE][TILE], right[TILE][TILE];
    const int x = threadIdx.x, y = threadIdx.y;
    const int row = blockIdx.y * TILE + y, col = blockIdx.x * TILE + x;
    float sum = 0;
    for (int start = 0; start < k; start += TILE) {
        left[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
        right[y][x] = col < n && start + y < k ? b[(start + y) * n + col] : 0;
        __syncthreads();  // Filled.
        for (int i = 0; i < TILE; ++i) sum += left[y][i] * right[i][x];
        __syncthreads();  // Used.
    }
    if (row < m && col < n) c[row * n + col] = sum;
}
)";

/// Launches either of them on squares, whose side is its argument, or 32.
inline const std::string square_main = R"(
#include <cstdlib>
int main(int argc, char** argv) {
    const int side = argc > 1 ? atoi(argv[1]) : 32;
    float *a, *b, *c;
    for (float** each : {&a, &b, &c}) cudaMallocManaged(each, side * side * sizeof(float));
    for (int i = 0; i < side * side; ++i) a[i] = b[i] = i % 5;
    times<<<dim3(side / 8, side / 8), dim3(8, 8)>>>(a, b, c, side, side, side);
    cudaDeviceSynchronize();
    for (float* each : {a, b, c}) cudaFree(each);
}
)";

/// A fixture that checks what a test has written.
class Checking : public Workspace {
protected:
    /// Runs a line of the shell in the test's folder. In it, `$0` is `clinic`, and `$@` the words.
    [[nodiscard]] ProcessResult shell(const std::string& line,
                                      std::vector<std::string> words = {}) const {
        words.insert(words.begin(), {"sh", "-c", line, clinic_path});
        return run_process(
            {.arguments = std::move(words), .environment = environment, .directory = at("")});
    }

    /// Runs `clinic check` with these words.
    ProcessResult check(const std::vector<std::string>& words) {
        // A check that writes no report must not pass on an earlier one's.
        std::filesystem::remove(at("report.json"));
        return shell(R"(exec "$0" check --report report.json "$@")", words);
    }

    /// Writes `my.cu`, and checks it.
    ProcessResult check_text(const std::string& text, std::vector<std::string> words = {}) {
        write("my.cu", text);
        words.insert(words.begin(), "my.cu");
        return check(words);
    }

    /// The last check's report.
    [[nodiscard]] nlohmann::json report() const {
        return nlohmann::json::parse(read_file(at("report.json")));
    }

    /// The first of its findings as "severity kind line".
    [[nodiscard]] std::string first_finding() const {
        const nlohmann::json finding = report().at("findings").at(0);
        return finding["severity"].get<std::string>() + " " + finding["kind"].get<std::string>() +
               " " + finding["line"].dump();
    }

    std::string clinic_path = prefix() / "bin/clinic";  ///< Which `clinic` runs.
    std::map<std::string, std::string> environment;     ///< What it runs with.
};

}  // namespace clinic
