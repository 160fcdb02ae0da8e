// The harness of every worker: it loads a job, calls the lesson's source and saves the result.
#include "harness/worker/job.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>

#include "harness/worker/adapter.hpp"

/// The simulator has its own, so that findings can name the array. A GPU's is in host_array.cpp.
extern "C" void* clinic_host_array(const char* name, const char* type, std::size_t count,
                                   std::size_t element_bytes);

namespace clinic::worker {
namespace {

// It has no constructor, since the start-up hook runs before those do.
constinit WorkerJob job;

std::string path_of(const char* name) {
    return std::string(job.folder) + "/" + name;
}

void require(bool done, const char* name) {
    if (done) return;
    std::perror(path_of(name).c_str());
    std::_Exit(harness_failed);
}

HostArray load(const char* name) {
    std::FILE* file = std::fopen(path_of(name).c_str(), "rb");
    struct stat status {};
    require(file != nullptr && fstat(fileno(file), &status) == 0, name);
    const auto bytes = static_cast<std::size_t>(status.st_size);
    const std::size_t element = element_size(job.type);
    const HostArray array = {clinic_host_array(name, job.type_name(), bytes / element, element),
                             bytes};
    require(array.data != nullptr, name);
    require(std::fread(array.data, 1, array.bytes, file) == array.bytes, name);
    require(std::fclose(file) == 0, name);
    return array;
}

void save_result() {
    std::FILE* file = std::fopen(path_of("result").c_str(), "wb");
    require(file != nullptr, "result");
    require(std::fwrite(job.c.data, 1, job.c.bytes, file) == job.c.bytes, "result");
    require(std::fclose(file) == 0, "result");
}

/// Keeps what the printing function prints apart from whatever else the source prints.
void print_result() {
    const std::string path = path_of("printed");
    const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    require(file >= 0 && std::fflush(stdout) == 0 && dup2(file, STDOUT_FILENO) >= 0, "printed");
    if (!clinic_print(job.mode == "list", job.c.data, job.m, job.n)) unlink(path.c_str());
}

void run() {
    if (clinic_multiply_file != nullptr) {
        clinic_multiply_file(job.type_name(), path_of("data.txt").c_str(),
                             path_of("output.txt").c_str());
        return;
    }
    job.a = load("a");
    job.b = load("b");
    job.c = load("c");
    // The result must come back even if the source calls exit.
    require(std::atexit(save_result) == 0, "c");
    if (job.mode == "host") {
        clinic_call_entry(job.a.data, job.b.data, job.c.data);
    } else if (job.mode == "device" || clinic_launch != nullptr) {
        run_on_device(job);
    } else {
        clinic_multiply(job.a.data, job.b.data, job.c.data, job.m, job.n, job.k);
        print_result();
    }
}

int number(const char* text) {
    return static_cast<int>(std::strtol(text, nullptr, 10));
}

}  // namespace

/// Stands for every function that no source defines. Before the job, a call to one is most likely a
/// kernel's registration with its project. During it, the call is noted.
extern "C" long clinic_missing_function() {
    if (!job.folder.empty()) close(open(path_of("lacking").c_str(), O_WRONLY | O_CREAT, 0600));
    return 0;
}

int do_job(int argc, char** argv) {
    const std::optional<ElementType> type = argc == 7 ? type_named(argv[2]) : std::nullopt;
    if (!type) {
        std::fputs("This program is a part of a lesson. Run the lesson instead.\n", stderr);
        return harness_failed;
    }
    job = {argv[1], *type, number(argv[3]), number(argv[4]), number(argv[5]), argv[6], {}, {}, {}};
    run();
    return 0;
}

}  // namespace clinic::worker
