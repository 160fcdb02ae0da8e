// The harness of every worker: it loads a job, calls the lesson's source and saves the result.
#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "harness/timer/timer.hpp"
#include "harness/worker/entries.hpp"
#include "harness/worker/job.hpp"

/// The simulator has its own, so that findings can name the array. A GPU's is in host_array.cpp.
extern "C" void* clinic_host_array(const char* name, const char* type, std::size_t count,
                                   std::size_t element_bytes);

namespace clinic::worker {
namespace {

Job job;

std::string path_of(const char* name) {
    return job.folder + "/" + name;
}

void require(bool done, const char* name) {
    if (done) return;
    std::perror(path_of(name).c_str());
    std::_Exit(harness_failed);
}

HostArray load(const char* name, std::size_t rows, std::size_t cols) {
    const std::size_t element = job.type == "double" ? sizeof(double) : sizeof(float);
    const HostArray array = {clinic_host_array(name, job.type.c_str(), rows * cols, element),
                             rows * cols * element};
    std::FILE* file = std::fopen(path_of(name).c_str(), "rb");
    require(file != nullptr && array.data != nullptr, name);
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
    if (!clinic_print(job.printer == "list", job.c.data, job.m, job.n)) unlink(path.c_str());
}

void run() {
    if (clinic_multiply_file != nullptr) {
        clinic_multiply_file(job.type.c_str(), path_of("data.txt").c_str(),
                             path_of("output.txt").c_str());
        return;
    }
    job.a = load("a", job.m, job.k);
    job.b = load("b", job.k, job.n);
    job.c = load("c", job.m, job.n);
    // The result must come back even if the source calls exit.
    require(std::atexit(save_result) == 0, "c");
    if (clinic_launch != nullptr) {
        run_on_device(job);
        return;
    }
    clinic_multiply(job.a.data, job.b.data, job.c.data, job.m, job.n, job.k);
    print_result();
}

int number(const char* text) {
    return static_cast<int>(std::strtol(text, nullptr, 10));
}

}  // namespace
}  // namespace clinic::worker

int main(int argc, char** argv) {
    using namespace clinic::worker;
    if (argc > 1 && std::string(argv[1]) == "--time" && clinic_time_worker != nullptr) {
        return clinic_time_worker(argc, argv);
    }
    if (argc != 7) {
        std::fputs("This program is a part of a lesson. Run the lesson instead.\n", stderr);
        return harness_failed;
    }
    job = {argv[1], argv[2], number(argv[3]), number(argv[4]), number(argv[5]), argv[6], {},
           {},      {}};
    run();
}
