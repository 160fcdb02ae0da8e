// Follows a source that defines `launch` for two matrices. See worker/adapter.hpp. CMake fills in
// the type, and the header that it needs.
@header@
extern "C" int clinic_launch(const char*, const void* a, const void* b, void* c, int m, int n,
                             int k) {
    return launch((const @cuda_type@*)a, (const @cuda_type@*)b, (@cuda_type@*)c, m, n, k);
}
