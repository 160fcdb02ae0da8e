// Follows a source that defines `launch` for a matrix and a vector. See worker/adapter.hpp.
extern "C" int clinic_launch(const char* type, const void* a, const void* x, void* y, int m, int,
                             int k) {
    if (type[0] == 'f') return launch((const float*)a, (const float*)x, (float*)y, m, k);
    if (type[0] == 'i') return launch((const int*)a, (const int*)x, (int*)y, m, k);
    return launch((const double*)a, (const double*)x, (double*)y, m, k);
}
