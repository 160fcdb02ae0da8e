// A machine that is out of order, or whose card is too old, is never the learner's fault.
#include "cli/commands.hpp"
#include "has.hpp"
#include "support/error.hpp"
#include "support/format.hpp"

namespace clinic {
namespace {

namespace fs = std::filesystem;

void expect_machine_fault(const ProcessResult& result, const char* cause, const char* remedy) {
    EXPECT_EQ(result.exit_status, exit_cannot_run) << result.out << result.err;
    EXPECT_TRUE(has(result.err, cause));
    EXPECT_TRUE(has(result.err, std::string("this machine's, not your code's: ") + remedy));
    for (const char* blame : {"not compile", "not solved", "is wrong", "never defined"})
        EXPECT_FALSE(has(result.out + result.err, blame)) << blame;
}

struct Breakage {
    const char* name;
    const char* cause;
    const char* remedy;
    const char* compiler;     // Cases of the shell over the compiler's arguments.
    const char* before = "";  // Stands before `clinic` on its line.
};

/// Gives one command a `tmp` of its own, with these options.
#define MOUNTED(options) \
    "unshare -rm sh -c 'mount -t tmpfs -o " options " none tmp && exec \"$@\"' sh"

/// Each command must pass a fault on, at whichever step of its work that comes.
const Breakage breakages[] = {
    {"NoFolder", "temporary folder /no/such", "set TMPDIR", "", "TMPDIR=/no/such"},
    {"ReadOnlyFolder", "Read-only file system", "set TMPDIR", "", MOUNTED("ro")},
    {"FullFolder", "No space left", "make room", "", MOUNTED("size=4k")},
    {"FolderThatFills", "No space left", "make room", "", MOUNTED("size=100k")},
    {"NoexecFolder", "noexec", "set TMPDIR", "", MOUNTED("noexec")},
    {"FileSizeLimit", "File too large", "raise the limit", "", "ulimit -f 1;"},
    {"NoCompiler", "no working g++", "name another", "*) exit 1;;"},
    {"Killed", "out of memory", "close other programs", R"(*" -c "*) kill -KILL $$;;)"},
    {"KilledOnTheSourceAlone", "out of memory", "close other programs",
     R"(*" -c "*clinic_unit*) say "g++: fatal error: Killed signal terminated program cc1plus";;)"},
    {"OldLibraryUnderTheHarness", "library is older", "set CLINIC_CXX",
     R"(*link.rsp*) set -- "$@" -Wl,--wrap=fopen,--wrap=fopen64;;)"},
    {"OldLibraryWhenLoading", "could not be loaded", "set CLINIC_CXX",
     R"(*link.rsp*) printf '#!/bin/sh\nexit 1' >"$2"; exec chmod +x "$2";;)"},
    {"NoHeaders", "cannot build even a small right program", "install it again",
     R"(*) set -- "$@" -nostdinc;;)"},
};

/// These come at steps that are above, and differ only in what the compiler says.
const Breakage other_wordings[] = {
    {"FileSizeLimitForTheCompiler", "File too large", "raise the limit", "*) ulimit -f 1;;"},
    {"NoFrontEnd", "a part of the compiler is missing", "install g++",
     R"(*) say "g++: fatal error: cannot execute 'cc1plus': execvp: No such file or directory";;)"},
    {"NoAssembler", "the assembler is missing", "install binutils",
     R"(*" -c "*) say "g++: fatal error: cannot execute 'as': execvp: No such file";;)"},
    {"NoLinker", "the linker is missing", "install binutils",
     R"(*link.rsp*) say "collect2: fatal error: cannot find 'ld'";;)"},
    {"CrashOnTheSourceAlone", "the compiler broke down", "set CLINIC_CXX",
     R"(*" -c "*clinic_unit*) say "mine.cu:3: internal compiler error: Segmentation fault";;)"},
    {"OldLibraryWhenLinking", "library is older", "set CLINIC_CXX",
     R"(*link.rsp*) say "ld: libclinic_sim.so: undefined reference to 'dlsym@GLIBC_2.34'";;)"},
    {"NeverSeenBefore", "(the licence has run out)", "install it again",
     R"(*" -c "*) say "the licence has run out";;)"},
};

class Machine : public Commands {
protected:
    /// Puts a script before the compiler. In its cases, `say` fails with a message.
    void wrap_compiler(const char* cases) {
        environment["CLINIC_CXX"] = write_script(
            "compiler",
            sformat(
                "say() {{ echo \"$1\" >&2; exit 1; }}\ncase \" $* \" in {} esac\nexec '{}' \"$@\"",
                cases, TEST_COMPILER));
    }

    /// From now on `clinic` is a copy whose probe for a GPU is this script.
    void install_probe(const std::string& script) {
        write_script("copy/lib/clinic/workers/gpu/probe", script);
        for (const char* folder : {"lib/clinic", "lib/clinic/workers"}) {
            for (const fs::path& part : fs::directory_iterator(prefix() / folder)) {
                const fs::path link = at("copy") / folder / part.filename();
                if (!fs::exists(link)) fs::create_symlink(part, link);
            }
        }
        fs::create_symlink(prefix() / "share", at("copy/share"));
        fs::create_directory(at("copy/bin"));
        fs::copy_file(clinic_path, at("copy/bin/clinic"));
        clinic_path = at("copy/bin/clinic");
    }
};

class Broken : public Machine, public testing::WithParamInterface<Breakage> {};

TEST_P(Broken, IsNamedByEachCommand) {
    const Breakage& breakage = GetParam();
    if (has(breakage.before, "unshare") && shell(MOUNTED("ro") " true").exit_status != 0)
        GTEST_SKIP() << "this machine gives no process mounts of its own";
    wrap_compiler(breakage.compiler);
    for (const char* words : {"check whole.cu", "check kernel.cu", "03 --variant mine.cu",
                              "practice 03", "practice 03 --report marks.json"}) {
        SCOPED_TRACE(words);
        expect_machine_fault(shell(sformat("{} \"$0\" {}", breakage.before, words)), breakage.cause,
                             breakage.remedy);
    }
    EXPECT_FALSE(fs::exists(at("marks.json")));
    EXPECT_TRUE(fs::is_empty(at("tmp")));
}

INSTANTIATE_TEST_SUITE_P(Machine, Broken, testing::ValuesIn(breakages),
                         [](const auto& info) { return info.param.name; });

class Wording : public Broken {};

TEST_P(Wording, IsUnderstood) {
    wrap_compiler(GetParam().compiler);
    expect_machine_fault(clinic("check whole.cu"), GetParam().cause, GetParam().remedy);
    EXPECT_TRUE(fs::is_empty(at("tmp")));
}

INSTANTIATE_TEST_SUITE_P(Machine, Wording, testing::ValuesIn(other_wordings),
                         [](const auto& info) { return info.param.name; });

TEST_F(Machine, IsNotBlamedForASourceAndIsNotTriedForATypo) {
    wrap_compiler("*clinic_sample*) touch tried;;");
    write("typo.cu", "#error out of memory: No space left on device\nint main() { retrun 0; }");
    EXPECT_EQ(clinic("check typo.cu").exit_status, exit_bad_input);
    EXPECT_FALSE(fs::exists(at("tried")));

    write("header.cu", "#include <absent.h>\nint main() {}");
    write("link.cu", "void absent();\nint main() { absent(); }");
    write("mine.cu", "void absent();\nint unused = (absent(), 0);\n" + read_file(at("mine.cu")));
    for (const char* words : {"check header.cu", "check link.cu", "03 --variant mine.cu"}) {
        const ProcessResult result = clinic(words);
        EXPECT_EQ(result.exit_status, exit_bad_input) << result.err;
        EXPECT_TRUE(has(result.err, "absent"));
        EXPECT_TRUE(fs::remove(at("tried"))) << words;
    }
}

TEST_F(Machine, IsNotBlamedForASharedArrayThatNoMemoryHolds) {
    write("huge.cu",
          "__global__ void k() { __shared__ float s[100000][100000]; s[0][0] = 1; }\n"
          "int main() { k<<<1, 1>>>(); }");
    const ProcessResult result = clinic("check huge.cu");
    EXPECT_NE(result.exit_status, exit_right);
    EXPECT_FALSE(has(result.err, "this machine's"));
}

TEST_F(Machine, HasTooOldACard) {
    install_probe(R"(printf '61 0 GTX 1080\nthe lessons were built for another one'; exit 1)");
    const char* cause = "a GPU of compute capability 7.5 (Turing) or later";
    const ProcessResult automatic = clinic("03 --variant mine.cu --size 2x2x2");
    EXPECT_EQ(automatic.exit_status, exit_right) << automatic.err;
    EXPECT_TRUE(has(automatic.out, "on the CPU simulator\nThe GPU is not used: the lessons need"));
    EXPECT_TRUE(has(automatic.out, "6.1"));
    EXPECT_TRUE(has(shell("\"$0\" tour | head -1").out, "The GPU is not used"));
    for (const char* words : {"03 --backend gpu", "tour --backend gpu", "bench"}) {
        const ProcessResult result = clinic(words);
        EXPECT_EQ(result.exit_status, exit_cannot_run) << words;
        EXPECT_TRUE(has(result.err, sformat("{}, and the GTX 1080 has 6.1", cause)));
    }
}

TEST_F(Machine, HasACardThatTheLessonsWereNotBuiltFor) {
    install_probe(R"(printf '75 0 Tesla T4\nthe lessons were built for another one'; exit 1)");
    EXPECT_TRUE(has(clinic("03 --backend gpu").err,
                    "the Tesla T4 is not usable: the lessons were built for another one"));
}

TEST_F(Machine, HasNoCardAndSaysSoOnlyIfAskedForOne) {
    install_probe("printf 'the NVIDIA driver is missing or too old'; exit 1");
    EXPECT_TRUE(has(clinic("03 --backend gpu").err, "no usable GPU: the NVIDIA driver"));
    EXPECT_TRUE(has(clinic("03 --variant mine.cu --size 2x2x2").out, "CPU simulator\n\n"));
}

TEST_F(Machine, HasTheOldestCardAndABrokenNvcc) {
    install_probe("echo 75 16000000000 Tesla T4");
    environment["CUDACXX"] = write_script("nvcc", "echo 'unsupported GNU version' >&2; exit 1");
    expect_machine_fault(clinic("03 --variant mine.cu"), "(unsupported GNU version)",
                         "install it again, or set CUDACXX");
    write_script("nvcc", "if grep -q mine.cu unit.cu; then echo 'ptxas error' >&2; exit 1; fi");
    EXPECT_EQ(clinic("03 --variant mine.cu").exit_status, exit_bad_input);
}

}  // namespace
}  // namespace clinic
