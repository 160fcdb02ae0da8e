// Code as people have it: a folder, an nvcc line, a notebook.
#include "cli/checking.hpp"
#include "has.hpp"

namespace clinic {
namespace {

const std::string racing = edited(tiled_kernel, "__syncthreads();  // Used.", "");
const std::string declaration =
    "__global__ void times(const float*, const float*, float*, int, int, int);\n";

std::string notebook(const std::vector<std::string>& cells) {
    nlohmann::json list = {{{"cell_type", "markdown"}, {"source", "%%cuda is a magic"}}};
    for (const std::string& text : cells)
        list.push_back({{"cell_type", "code"}, {"source", {text.substr(0, 3), text.substr(3)}}});
    return nlohmann::json{{"cells", list}}.dump();
}

using Programs = Checking;

TEST_F(Programs, AFolderIsItsSourcesAndItsMakefileIsNotRun) {
    write("lab/src/main.cu", "#include \"times.h\"" + square_main);
    write("lab/src/kernel.cu", "#include \"my parts.cu\"");
    write("lab/src/my parts.cu", racing);
    write("lab/include/times.h", declaration);
    write("lab/build/probe.cu", "int main() {}");
    write("lab/Makefile", "all:\n\ttouch made\n");
    EXPECT_TRUE(has(check({"lab"}).err, "lab/src/my parts.cu:11: error: "));
    EXPECT_TRUE(has(check({"lab/Makefile"}).err, "name its folder"));
    EXPECT_FALSE(std::filesystem::exists(at("lab/made")));
}

TEST_F(Programs, SeveralMainsAreListed) {
    for (const char* name : {"lab/one.cu", "lab/two.cu"}) write(name, tiled_kernel + square_main);
    const ProcessResult result = check({"lab"});
    EXPECT_EQ(result.exit_status, 2);
    EXPECT_TRUE(has(result.err, "name the one to check: lab/one.cu and lab/two.cu"));
}

TEST_F(Programs, KernelsInAFolderAreCheckedOneByOne) {
    write("lab/1.cu", "broken");
    write("lab/2.cu", racing);
    write("lab/3.cu", guarded_kernel);
    const ProcessResult result = check({"lab"});
    EXPECT_EQ(result.exit_status, 1);
    EXPECT_TRUE(has(result.err, "lab/1.cu does not compile"));
    EXPECT_EQ(report()["kernels"][0]["verdict"], "wrong");
    EXPECT_EQ(report()["kernels"][1]["verdict"], "right");
}

TEST_F(Programs, AnNvccLineIsTakenAndWritesNothing) {
    write("main.cu", "#include <times.h>" + square_main);
    write("kernel.cu", edited(tiled_kernel, "#define TILE 8", ""));
    write("inc/times.h", declaration);
    write("old", "mine");
    const ProcessResult result =
        check({"nvcc", "-O3", "-arch=sm_75", "-gencode", "arch=compute_80,code=sm_80", "-std=c++17",
               "-Xcompiler", "-Wall", "-lineinfo", "--include-path=inc", "-DTILE=8", "-o", "old",
               "main.cu", "kernel.cu", "-lcublas", "-L/opt/lib", "--", "16"});
    EXPECT_EQ(result.exit_status, 0) << result.err;
    EXPECT_EQ(report()["kernels"][0]["m"], 16);
    EXPECT_EQ(read_file(at("old")), "mine");
    EXPECT_TRUE(has(check({"main.cu", "--trase"}).err, "unknown option --trase"));
}

TEST_F(Programs, ASavedCellKeepsItsLineNumbers) {
    for (const std::string magic : {"%%writefile my.cu\n", "%%cuda\n"}) {
        check_text(std::string(magic).append(racing).append(square_main));
        EXPECT_EQ(first_finding(), "error race 12");
    }
}

TEST_F(Programs, ANotebooksFindingsNameTheCell) {
    write(
        "lab.ipynb",
        notebook({"%%writefile times.cuh\n" + racing,
                  "%%writefile main.cu\n#include \"times.cuh\"" + square_main,
                  "!nvcc main.cu -o main && ./main 24\n!touch ran",
                  "%%writefile times.cuh\n" + edited(tiled_kernel, "TILE 8", "TILE SIDE"),
                  "%%writefile main.cu\n#include \"times.cuh\"" + square_main,
                  "!nvcc -D SIDE=8 main.cu\n!./a.out 16 > out.txt", "%%cuda\n" + guarded_kernel}));
    const ProcessResult result = check({"lab.ipynb"});
    EXPECT_EQ(result.exit_status, 1);
    EXPECT_TRUE(has(result.err, "lab.ipynb, cell 2:12: error: "));
    const nlohmann::json kernels = report()["kernels"];
    ASSERT_EQ(kernels.size(), 3U) << result.err;
    EXPECT_EQ(kernels[1]["m"], 16);
    EXPECT_EQ(kernels[2]["rule"], "on every shape tried");
    EXPECT_FALSE(std::filesystem::exists(at("ran")));

    EXPECT_EQ(check({"lab.ipynb", "--cell", "6"}).exit_status, 0);
    EXPECT_TRUE(has(check({"lab.ipynb", "--trace"}).err, "add --cell 3"));
}

TEST_F(Programs, ANotebooksCommandsAreCutAsAShellCutsThem) {
    write("lab.ipynb",
          notebook(
              {"%%writefile main.cu\n" + edited(tiled_kernel, "TILE 8", "TILE SIDE") + square_main,
               "%%bash\n# nvcc -DSIDE=old main.cu\n"
               "/usr/local/cuda/bin/nvcc -DSIDE=8 main.cu; ./a.out 16 || echo failed"}));
    const ProcessResult result = check({"lab.ipynb"});
    ASSERT_EQ(result.exit_status, 0) << result.err;
    EXPECT_EQ(report()["kernels"][0]["m"], 16);
}

TEST_F(Programs, WhatHoldsNoProgramSaysWhatToDo) {
    write("python.ipynb", notebook({"print(1)"}));
    write("cut.ipynb", "{\"cells\": [");
    write("empty/notes.txt", "");
    for (const auto& [path, advice] : {std::pair{"python.ipynb", "%%writefile"},
                                       {"cut.ipynb", "save it again"},
                                       {"empty", "name the file"}}) {
        const ProcessResult result = check({path});
        EXPECT_EQ(result.exit_status, 2);
        EXPECT_TRUE(has(result.err, advice));
    }
}

}  // namespace
}  // namespace clinic
