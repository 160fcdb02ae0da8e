#include "support/program.hpp"

#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <new>

#include "support/error.hpp"
#include "support/format.hpp"
#include "support/interrupt.hpp"

namespace clinic {
namespace {

int stop(std::string_view program, std::string_view cause, int status) {
    std::fflush(stdout);
    std::fputs(sformat("{}: {}\n", program, cause).c_str(), stderr);
    return status;
}

}  // namespace

int guarded_main(std::string_view program, const std::function<int()>& body) {
    catch_interrupts();
    try {
        const int status = body();
        if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
        throw_if_interrupted();
        return stop(program, "cannot write to standard output", exit_cannot_run);
    } catch (const Interrupted& error) {
        const int signal = interrupt_signal() != 0 ? interrupt_signal() : SIGINT;
        // A reader that has seen enough, such as `head`, is no news.
        return signal == SIGPIPE ? 128 + signal : stop(program, error.what(), 128 + signal);
    } catch (const BadInput& error) {
        return stop(program, error.what(), exit_bad_input);
    } catch (const std::bad_alloc&) {
        return stop(program, "out of memory", exit_cannot_run);
    } catch (const std::exception& error) {
        return stop(program, error.what(), exit_cannot_run);
    }
}

std::filesystem::path prefix() {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
}

std::string_view version() {
    return CLINIC_VERSION;
}

std::string_view clinic_command() {
    const char* command = std::getenv("CLINIC_COMMAND");
    return command != nullptr && *command != '\0' ? command : "clinic";
}

}  // namespace clinic
