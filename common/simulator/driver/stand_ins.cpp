#include "simulator/driver/stand_ins.hpp"

#include <array>

#include "support/pattern.hpp"

namespace clinic::sim {
namespace {

struct StandIn {
    const char* names;
    const char* code;
};

constexpr std::array stand_ins = {
    StandIn{"__int64", "#define __int64 long long\n"},
    StandIn{"__forceinline", "#define __forceinline inline\n"},
    StandIn{"_TCHAR", "#define _TCHAR char\n#define _tmain main\n"},
    StandIn{"getch _getch getche _getche", R"(
inline int getch() { return '\n'; }
#define _getch getch
#define getche getch
#define _getche getch
)"},
    StandIn{"printf_s fprintf_s scanf_s fscanf_s sscanf_s fopen_s errno_t", R"(
#include <errno.h>
#include <stdio.h>
#define printf_s printf
#define fprintf_s fprintf
#define scanf_s scanf
#define fscanf_s fscanf
#define sscanf_s sscanf
typedef int errno_t;
inline int fopen_s(FILE** file, const char* name, const char* mode) {
    return (*file = fopen(name, mode)) ? 0 : errno;
}
)"},
    StandIn{"DWORD LONGLONG LARGE_INTEGER QueryPerformance* GetTickCount GetTickCount64 Sleep", R"(
#include <time.h>
typedef unsigned DWORD;
typedef long long LONGLONG;
struct LARGE_INTEGER { LONGLONG QuadPart; };
inline int QueryPerformanceFrequency(LARGE_INTEGER* rate) { return rate->QuadPart = 1000000000, 1; }
inline int QueryPerformanceCounter(LARGE_INTEGER* count) {
    timespec now = {};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return count->QuadPart = now.tv_sec * 1000000000LL + now.tv_nsec, 1;
}
inline unsigned long long GetTickCount64() {
    LARGE_INTEGER count = {};
    return QueryPerformanceCounter(&count), count.QuadPart / 1000000;
}
inline DWORD GetTickCount() { return GetTickCount64(); }
inline void Sleep(DWORD milliseconds) {
    const timespec pause = {milliseconds / 1000, milliseconds % 1000 * 1000000};
    nanosleep(&pause, nullptr);
}
)"},
    // The runtime defines it, beside the other clocks.
    StandIn{"omp_get_wtime", "extern \"C\" double omp_get_wtime();\n"},
    // The compiler ignores OpenMP's pragmas, so there is one thread.
    StandIn{"omp_[gs]et_*_threads omp_get_thread_num omp_get_num_procs", R"(
inline void omp_set_num_threads(int) {}
inline int omp_get_thread_num() { return 0; }
inline int omp_get_num_threads() { return 1; }
#define omp_get_max_threads omp_get_num_threads
#define omp_get_num_procs omp_get_num_threads
)"},
};

}  // namespace

bool is_dispensable_header(std::string_view name) {
    return matches_any(name,
                       "[Ww]indows.h conio.h tchar.h intrin.h io.h process.h [Ss]td[Aa]fx.h pch.h "
                       "targetver.h SDKDDKVer.h omp.h");
}

std::string_view stand_in_for(std::string_view name) {
    for (const StandIn& stand_in : stand_ins) {
        if (matches_any(name, stand_in.names)) return stand_in.code;
    }
    return {};
}

}  // namespace clinic::sim
