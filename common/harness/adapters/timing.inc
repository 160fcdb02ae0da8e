// Follows a source that defines `launch` and `time_launch`. See worker/adapter.hpp.
extern "C" int clinic_launch(const char*, const void* a, const void* b, void* c, int m, int n,
                             int k) {
    return launch((const float*)a, (const float*)b, (float*)c, m, n, k);
}

extern "C" float clinic_time_launch(const void* a, const void* b, void* c, int m, int n, int k) {
    return time_launch((const float*)a, (const float*)b, (float*)c, m, n, k);
}
