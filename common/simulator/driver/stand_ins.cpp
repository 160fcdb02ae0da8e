#include "simulator/driver/stand_ins.hpp"

#include <array>
#include <string>
#include <utility>

#include "simulator/driver/sources.hpp"
#include "simulator/source/tokens.hpp"
#include "support/pattern.hpp"

namespace clinic::sim {
namespace {

struct StandIn {
    const char* names;
    const char* code;
};

// Each is both C and C++. The functions are weak: without optimisation, C's inline ones do not
// link.
constexpr std::array stand_ins = {
    StandIn{"__int64", "#define __int64 long long\n"},
    StandIn{"__forceinline", "#define __forceinline inline\n"},
    StandIn{"_TCHAR", "#define _TCHAR char\n#define _tmain main\n"},
    StandIn{"getch _getch getche _getche", R"(
__attribute__((weak)) int getch() { return '\n'; }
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
__attribute__((weak)) int fopen_s(FILE** file, const char* name, const char* mode) {
    return (*file = fopen(name, mode)) ? 0 : errno;
}
)"},
    StandIn{"DWORD LONGLONG LARGE_INTEGER QueryPerformance* GetTickCount GetTickCount64 Sleep", R"(
#include <time.h>
typedef unsigned DWORD;
typedef long long LONGLONG;
typedef struct LARGE_INTEGER { LONGLONG QuadPart; } LARGE_INTEGER;
__attribute__((weak)) int QueryPerformanceFrequency(LARGE_INTEGER* rate) {
    return rate->QuadPart = 1000000000, 1;
}
__attribute__((weak)) int QueryPerformanceCounter(LARGE_INTEGER* count) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return count->QuadPart = now.tv_sec * 1000000000LL + now.tv_nsec, 1;
}
__attribute__((weak)) unsigned long long GetTickCount64() {
    LARGE_INTEGER count;
    return QueryPerformanceCounter(&count), count.QuadPart / 1000000;
}
__attribute__((weak)) DWORD GetTickCount() { return GetTickCount64(); }
__attribute__((weak)) void Sleep(DWORD milliseconds) {
    const struct timespec pause = {milliseconds / 1000, milliseconds % 1000 * 1000000};
    nanosleep(&pause, NULL);
}
)"},
    // The runtime defines it, beside the other clocks.
    StandIn{"omp_get_wtime", R"(
#ifdef __cplusplus
extern "C"
#endif
double omp_get_wtime(void);
)"},
    // The compiler ignores OpenMP's pragmas, so there is one thread.
    StandIn{"omp_[gs]et_*_threads omp_get_thread_num omp_get_num_procs", R"(
__attribute__((weak)) void omp_set_num_threads(int count) {}
__attribute__((weak)) int omp_get_thread_num() { return 0; }
__attribute__((weak)) int omp_get_num_threads() { return 1; }
#define omp_get_max_threads omp_get_num_threads
#define omp_get_num_procs omp_get_num_threads
)"},
};

bool defines_function(const SourceFile* file, std::string_view name) {
    if (file == nullptr) return false;
    const std::vector<Token> code = tokenize(file->text).code;
    for (std::size_t i = 0; i < code.size(); ++i) {
        if (code[i] == name && is_at(code, i + 1, {"("}) &&
            is_at(code, step_over(code, i + 1), {"{"}))
            return true;
    }
    return false;
}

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

std::vector<CompileError> calls_that_need_stand_ins(const std::vector<Warning>& warnings) {
    std::vector<CompileError> errors;
    for (const Warning& warning : warnings) {
        const std::string& message = warning.message;
        if (!matches_any(message, "implicit?declaration?of?* call?to?undeclared?*")) continue;
        const std::size_t start = message.find('\'') + 1;
        std::string name = message.substr(start, message.find('\'', start) - start);
        if (stand_in_for(name).empty() || defines_function(warning.line.file, name)) continue;
        CompileError& error = errors.emplace_back();
        error.line = warning.line;
        error.message = message;
        error.missing_name = std::move(name);
    }
    return errors;
}

}  // namespace clinic::sim
