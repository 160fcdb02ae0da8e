#include "support/process.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>

#include <cstdlib>

#include "support/descriptor.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/forked.hpp"
#include "support/progress.hpp"
#include "support/terminal.hpp"
#include "support/workspace.hpp"

/// The address sanitizer's, and null in a build without it.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] int __sanitizer_install_malloc_and_free_hooks(
    void (*on_malloc)(const volatile void*, std::size_t), void (*on_free)(const volatile void*));

namespace clinic {
namespace {

namespace fs = std::filesystem;

/// Starts a grandchild that leaves our session and ignores every request to stop.
const std::string start_grandchild =
    "setsid sh -c 'trap \"\" INT TERM HUP; echo $$ >id; mv id started; exec sleep 60' & "
    "until [ -e started ]; do sleep 0.01; done; ";

class Process : public Workspace {
protected:
    [[nodiscard]] Command script(const std::string& text) const {
        return {.arguments = {"sh", "-c", text}, .directory = at("")};
    }

    [[nodiscard]] bool appears(const char* name) const {
        return eventually([&] { return fs::exists(at(name)); });
    }

    [[nodiscard]] bool grandchild_lives() const {
        return kill(std::stoi(read_file(at("started"))), 0) == 0;
    }
};

/// A terminal for a forked process, and the keyboard and screen at its other end.
class Terminal {
public:
    Terminal() : user_(posix_openpt(O_RDWR | O_NOCTTY)) { unlockpt(user_.get()); }

    void attach() const {
        setsid();
        const Descriptor terminal(open(ptsname(user_.get()), O_RDWR));
        for (const int stream : {0, 1, 2}) dup2(terminal.get(), stream);
        setenv("TERM", "xterm", 1);
    }

    void type(std::string_view keys) const {
        ASSERT_EQ(write(user_.get(), keys.data(), keys.size()), std::ssize(keys));
    }

    [[nodiscard]] std::string read_until(char last) const {
        std::string screen;
        for (char c = 0; read(user_.get(), &c, 1) == 1 && c != last;) screen += c;
        return screen;
    }

private:
    Descriptor user_;
};

TEST_F(Process, GivesOutputAndStatus) {
    Command command = script("cat; echo \"$WORD\"; echo err >&2; exit 7");
    command.environment["WORD"] = "out";
    const ProcessResult result = run_process(command);
    EXPECT_EQ(result.exit_status, 7);
    EXPECT_EQ(result.out, "out\n");
    EXPECT_EQ(result.err, "err\n");
    EXPECT_FALSE(result.timed_out || result.interrupted || result.truncated);
    EXPECT_EQ(run_process(script("kill -KILL $$")).exit_status, 128 + SIGKILL);
}

TEST_F(Process, AVariableReplacesOursAndTheOthersStay) {
    const Forked program([] {
        for (const char* name : {"WORD", "WORDS"}) setenv(name, "ours", 1);
        const std::string seen = run_process({.arguments = {"printenv", "WORD", "WORDS"},
                                              .environment = {{"WORD", "a=b"}}})
                                     .out;
        return seen == "a=b\nours\n" ? 0 : 1;
    });
    EXPECT_EQ(program.wait(), 0);
}

TEST_F(Process, NothingIsAllocatedAfterTheFork) {
    if (__sanitizer_install_malloc_and_free_hooks == nullptr)
        GTEST_SKIP() << "only a build with sanitizers can watch the allocator";
    const Forked program([&] {
        static const pid_t owner = getpid();
        __sanitizer_install_malloc_and_free_hooks(
            [](const volatile void*, std::size_t) {
                if (getpid() != owner) _exit(99);
            },
            [](const volatile void*) {});
        Command command = script(start_grandchild);
        command.environment["WORD"] = "set";
        return run_process(command).exit_status;
    });
    EXPECT_EQ(program.wait(), 0);
    EXPECT_FALSE(grandchild_lives());
}

TEST_F(Process, NoShellSeesTheArguments) {
    const std::string awkward = "a b; '$HOME' \"*\" `x`";
    EXPECT_EQ(run_process({.arguments = {"printf", "%s", awkward}}).out, awkward);
}

TEST_F(Process, AMissingProgramCannotRun) {
    EXPECT_THROW(run_process({.arguments = {at("missing").string()}}), CannotRun);
}

TEST_F(Process, EndlessOutputIsCapped) {
    const ProcessResult result =
        run_process({.arguments = {"yes"}, .timeout_seconds = 0.5, .capture_limit = 1000});
    EXPECT_TRUE(result.timed_out);
    EXPECT_TRUE(result.truncated);
    EXPECT_EQ(result.out.size(), 1000U);
}

TEST_F(Process, NothingOutlivesAChildThatEnds) {
    EXPECT_EQ(run_process(script(start_grandchild)).exit_status, 0);
    EXPECT_FALSE(grandchild_lives());
}

TEST_F(Process, AChildMayReportAfterTheTimeoutAndIsThenKilled) {
    Command command = script("trap 'sleep 0.3; echo report' TERM; " + start_grandchild +
                             "while :; do sleep 0.05; done");
    command.timeout_seconds = 1;
    const ProcessResult result = run_process(command);
    EXPECT_TRUE(result.timed_out);
    EXPECT_EQ(result.out, "report\n");
    EXPECT_EQ(result.exit_status, 128 + SIGKILL);
    EXPECT_FALSE(grandchild_lives());
}

TEST_F(Process, TimeInWhichWeAreSuspendedDoesNotCount) {
    constexpr unsigned limit = 3;
    const Forked program([&] {
        Command command =
            script("echo >started; until [ -e resumed ]; do sleep 0.01; done; sleep 0.1");
        command.timeout_seconds = limit;
        return run_process(command).exit_status;
    });
    ASSERT_TRUE(appears("started"));
    program.send(SIGSTOP);
    sleep(limit);
    program.send(SIGCONT);
    write("resumed", "");
    EXPECT_EQ(program.wait(), 0);
}

TEST_F(Process, NothingOutlivesOurOwnDeath) {
    const Forked program(
        [&] { return run_process(script(start_grandchild + "wait")).exit_status; });
    ASSERT_TRUE(appears("started"));
    program.send(SIGKILL);
    EXPECT_EQ(program.wait(), 128 + SIGKILL);
    EXPECT_TRUE(eventually([&] { return !grandchild_lives(); }));
}

TEST_F(Process, ASignalToUsReachesTheChildAsAnInterrupt) {
    const Forked program([&] {
        const ProcessResult result =
            run_process(script("trap 'exit 5' INT; " + start_grandchild + "wait"));
        return result.interrupted ? result.exit_status : 0;
    });
    ASSERT_TRUE(appears("started"));
    program.send(SIGTERM);
    EXPECT_EQ(program.wait(), 5);
    EXPECT_FALSE(grandchild_lives());
}

TEST_F(Process, AnUncapturedChildReadsTheKeyboardAndGetsCtrlCOnce) {
    const Terminal terminal;
    const Forked program([&] {
        terminal.attach();
        Command command = script(
            "trap 'echo >>interrupts' INT; read -r word; echo \"$word\" >id; mv id typed; "
            "until [ -e interrupts ]; do sleep 0.01; done; sleep 0.3");
        command.capture = false;
        run_process(command);
        throw_if_interrupted();
        return 0;
    });
    terminal.type("hello\n");
    EXPECT_TRUE(appears("typed"));
    terminal.type("\x03");
    EXPECT_EQ(program.wait(), 128 + SIGINT);
    EXPECT_EQ(read_file(at("typed")), "hello\n");
    EXPECT_EQ(read_file(at("interrupts")), "\n");
}

TEST_F(Process, TemporaryFoldersGoEvenIfTheProgramNeverLooksUp) {
    for (const int signal : {SIGINT, SIGPIPE}) {
        const Forked program([&]() -> int {
            const TemporaryDirectory folder;
            replace_file(at("where"), folder.path().string());
            while (true) pause();
        });
        ASSERT_TRUE(appears("where"));
        program.send(signal);
        EXPECT_EQ(program.wait(), 128 + signal);
        EXPECT_FALSE(fs::exists(read_file(at("where"))));
        fs::remove(at("where"));
    }
}

TEST(Program, ErrorsBecomeExitStatuses) {
    EXPECT_EQ(Forked([] { return exit_wrong; }).wait(), 1);
    EXPECT_EQ(Forked([]() -> int { throw BadInput("bad input"); }).wait(), 2);
    EXPECT_EQ(Forked([]() -> int { throw CannotRun("cannot run"); }).wait(), 3);
    EXPECT_EQ(Forked([]() -> int { throw std::bad_alloc(); }).wait(), 3);
}

TEST(Program, ColourNeedsATerminalAndNoObjection) {
    const Terminal terminal;
    const Forked program([&] {
        terminal.attach();
        unsetenv("NO_COLOR");
        const bool at_terminal = use_colour(stdout);
        const bool in_file = use_colour(std::tmpfile());
        setenv("NO_COLOR", "1", 1);
        return at_terminal && !in_file && !use_colour(stdout) ? 0 : 1;
    });
    EXPECT_EQ(program.wait(), 0);
}

TEST(Progress, AppearsAfterASecondAndErasesItself) {
    const Terminal terminal;
    const Forked program([&] {
        terminal.attach();
        {
            ProgressBar bar("working");
            bar.update(0.25);
            usleep(1'050'000);
            bar.update(0.5);
        }
        std::fputs("$", stderr);
        return std::getchar() == '\n' ? 0 : 1;
    });
    const std::string screen = terminal.read_until('$');
    terminal.type("\n");
    EXPECT_EQ(program.wait(), 0);
    EXPECT_TRUE(screen.starts_with("\r\033[K[############............]  50%")) << screen;
    EXPECT_TRUE(screen.ends_with("working\r\033[K")) << screen;
}

}  // namespace
}  // namespace clinic
