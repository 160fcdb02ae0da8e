// A main for a source that defines multiply_file, as in lesson 10. That is a template, so it must
// be compiled with its caller: -include puts the source above this file.
//
//   nvcc -arch=native -include SOURCE.cu lessons/mains/files.cu -o try && ./try Nx1xN
#include <unistd.h>

#include "compare.cuh"

template <typename T>
void multiply_file(const char* input, const char* output);

int main(int argc, char** argv) {
    const Size size = read_size(argc, argv);
    require(size.n == 1 && size.m == size.k, "this is a square matrix times a vector: try 9x1x9");
    // Whole numbers, so that the output's six decimals lose nothing.
    const std::vector<int> a = random_matrix<int>(size.m, size.k, 100);
    const std::vector<int> x = random_matrix<int>(size.k, 1, 100);

    char input[] = "/tmp/data.XXXXXX", output[] = "/tmp/output.XXXXXX";
    FILE* in = fdopen(mkstemp(input), "w");
    require(in != nullptr && close(mkstemp(output)) == 0, "cannot create files in /tmp");
    fprintf(in, "%d\n", size.m);
    for (size_t i = 0; i < a.size(); ++i) fprintf(in, "%d ", a[i]);
    for (size_t i = 0; i < x.size(); ++i) fprintf(in, "%d ", x[i]);
    require(fclose(in) == 0, "cannot write the input");

    multiply_file<double>(input, output);

    std::vector<double> y(size.m);
    FILE* out = fopen(output, "r");
    for (int i = 0; i < size.m; ++i) {
        if (out == nullptr || fscanf(out, "%lf", &y[i]) != 1) y[i] = NAN;
    }
    if (out != nullptr) fclose(out);
    remove(input);
    remove(output);

    const std::vector<double> exact_a(a.begin(), a.end()), exact_x(x.begin(), x.end());
    return compare(exact_a.data(), exact_x.data(), y.data(), size) ? 0 : 1;
}
