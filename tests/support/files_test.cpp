#include "support/files.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>

#include "support/descriptor.hpp"
#include "support/error.hpp"
#include "support/forked.hpp"
#include "support/workspace.hpp"

namespace clinic {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;

class Files : public Workspace {
protected:
    [[nodiscard]] auto entries() const { return std::distance(fs::directory_iterator(at("")), {}); }
};

TEST_F(Files, ReadBackEveryByte) {
    const std::string bytes = "a\0b\r\n\xFF"s + std::string(200'000, 'x');
    replace_file(at("a b"), bytes);
    EXPECT_EQ(read_file(at("a b")), bytes);
    EXPECT_EQ(entries(), 1);
}

TEST_F(Files, RefusalsNameTheFileAndTheCause) {
    const std::string folder = at("").string();
    EXPECT_EQ(message_of<BadInput>([&] { read_file(at("x")); }),
              "cannot read " + folder + "x: No such file or directory");
    EXPECT_EQ(message_of<BadInput>([&] { read_file(folder); }),
              "cannot read " + folder + ": it is a folder");
    EXPECT_EQ(message_of<BadInput>([&] { replace_file(folder, ""); }),
              "cannot write " + folder + ": it is a folder");
    EXPECT_EQ(message_of<BadInput>([&] { replace_file(at("no/x"), ""); }),
              "cannot write " + folder + "no/x: there is no folder " + folder + "no");
    EXPECT_EQ(message_of<BadInput>([&] { replace_file("", ""); }),
              "cannot write '': the name is empty");
}

TEST_F(Files, ReplacingKeepsLinksAndPermissions) {
    fs::create_symlink("target", at("link"));
    replace_file(at("link"), "first");
    fs::permissions(at("target"), fs::perms::owner_all);
    replace_file(at("link"), "second");
    EXPECT_TRUE(fs::is_symlink(at("link")));
    EXPECT_EQ(read_file(at("target")), "second");
    EXPECT_EQ(fs::status(at("target")).permissions(), fs::perms::owner_all);
}

TEST_F(Files, AFailedWriteLeavesTheOldFileAndNothingElse) {
    replace_file(at("x"), "old");
    Forked writer([&] {
        std::signal(SIGXFSZ, SIG_IGN);
        const rlimit small{1000, 1000};
        setrlimit(RLIMIT_FSIZE, &small);
        replace_file(at("x"), std::string(5000, 'x'));
        return 0;
    });
    EXPECT_EQ(writer.wait(), exit_bad_input);
    EXPECT_EQ(read_file(at("x")), "old");
    EXPECT_EQ(entries(), 1);
}

TEST(TemporaryFolder, WithNoRoomIsTheFaultOfTheMachine) {
    Forked writer([] {
        const TemporaryDirectory folder;
        const rlimit small{1000, 1000};
        setrlimit(RLIMIT_FSIZE, &small);
        replace_file(folder.path() / "x", std::string(5000, 'x'));
        return 0;
    });
    EXPECT_EQ(writer.wait(), exit_cannot_run);
}

TEST_F(Files, APipeIsWrittenToAndStaysAPipe) {
    ASSERT_EQ(mkfifo(at("pipe").c_str(), 0600), 0);
    const Descriptor reader(open(at("pipe").c_str(), O_RDONLY | O_NONBLOCK));
    replace_file(at("pipe"), "abc");
    std::string received(3, ' ');
    EXPECT_EQ(read(reader.get(), received.data(), 3), 3);
    EXPECT_EQ(received, "abc");
    EXPECT_TRUE(fs::is_fifo(at("pipe")));
}

TEST_F(Files, RedirectedStandardOutputKeepsWhatElseIsPrinted) {
    Forked writer([&] {
        dup2(open(at("log").c_str(), O_WRONLY | O_CREAT, 0600), STDOUT_FILENO);
        std::fputs("before ", stdout);
        replace_file("/dev/fd/1", "result");
        std::fputs(" after", stdout);
        return 0;
    });
    EXPECT_EQ(writer.wait(), 0);
    EXPECT_EQ(read_file(at("log")), "before result after");
}

TEST_F(Files, CreatingNeverOverwrites) {
    EXPECT_TRUE(create_file(at("new/x"), "mine"));
    EXPECT_FALSE(create_file(at("new/x"), "theirs"));
    EXPECT_EQ(read_file(at("new/x")), "mine");
    fs::create_symlink("nowhere", at("link"));
    EXPECT_FALSE(create_file(at("link"), "theirs"));
    EXPECT_EQ(entries(), 2);
}

TEST_F(Files, SameFileSeesThroughNames) {
    replace_file(at("x"), "");
    replace_file(at("y"), "");
    fs::create_symlink("x", at("soft"));
    fs::create_hard_link(at("x"), at("hard"));
    for (const char* name : {"x", "./x", "soft", "hard"}) EXPECT_TRUE(same_file(at("x"), at(name)));
    for (const char* name : {"y", "missing"}) EXPECT_FALSE(same_file(at("x"), at(name)));
    EXPECT_TRUE(same_file(at("future"), at("./future")));
    EXPECT_FALSE(same_file(at("future"), at("other")));
}

TEST(TemporaryFolder, WritesFilesAndBlamesTheMachineIfItCannot) {
    const TemporaryDirectory folder;
    folder.write("a", "longer");
    folder.write("a", "x");
    EXPECT_EQ(read_file(folder.path() / "a"), "x");
    fs::remove_all(folder.path());
    EXPECT_THROW(folder.write("a", "x"), MachineFault);
}

TEST(TemporaryFolder, GoesWithAllItHolds) {
    fs::path path;
    {
        const TemporaryDirectory folder;
        path = folder.path();
        ASSERT_TRUE(create_file(path / "a/b", "x"));
    }
    EXPECT_FALSE(fs::exists(path));
}

}  // namespace
}  // namespace clinic
