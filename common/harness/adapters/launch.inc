// Follows a source that defines `launch` for two matrices. See worker/entries.hpp.
extern "C" int clinic_launch(const char*, const void* a, const void* b, void* c, int m, int n,
                             int k) {
    return launch((const float*)a, (const float*)b, (float*)c, m, n, k);
}
