"""Lesson 00's whole program and lessons/mains, simulated and under nvcc: test_mains.py CLINIC"""

import os
import re
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "docs/tools"))
import course  # noqa: E402
from markdown import ROOT, read  # noqa: E402
from plain_nvcc import nvcc_line  # noqa: E402
from terminal import open_terminal  # noqa: E402

CLINIC = Path(sys.argv.pop(1))
PROGRAM = "00_first_kernel/program.cu"


def simulate(source: str, main: str, arguments: str, old: str = "", new: str = "") -> str:
    """What a source prints, with one change, and then the status that it ends with."""
    text = read(ROOT / "lessons" / source)
    assert old in text
    # As nvcc's -include does, for the templates.
    text = text.replace(old, new) + (f'#include "lessons/mains/{main}"\n' if main else "")
    with open_terminal(CLINIC) as terminal:
        (terminal.folder / "try.cu").write_text(text, encoding="utf-8")
        printed = terminal.run(f"./run check try.cu --report r.json {arguments} 2>log", (0, 1))
        status = re.findall(r'"program_exit_status": *(\d+)', read(terminal.folder / "r.json"))
    return f"{printed}status {status[0]}"


class OnTheSimulator(unittest.TestCase):
    def test_the_whole_program(self) -> None:
        self.assertEqual(simulate(PROGRAM, "", ""), "35 of 35 cells are right.\nstatus 0")
        self.assertEqual(simulate(PROGRAM, "", "", "}\n    c[row * n + col] = sum;",
                                  "}\n    c[row * n + col] = row == 0 ? NAN : sum;"),
                         "28 of 35 cells are right.\nstatus 1")

    def test_the_whole_program_has_lesson_00s_kernel_and_host_side(self) -> None:
        kernel = read(ROOT / "lessons/00_first_kernel/kernel.cu")
        self.assertIn(kernel[kernel.index("#include <cstdio>"):], read(ROOT / "lessons" / PROGRAM))

    def test_the_whole_program_is_a_variant_of_its_lesson_too(self) -> None:
        with open_terminal(CLINIC) as terminal:
            self.assertIn("program.cu is right", terminal.run("./run 00 --variant program"))

    def test_multiply(self) -> None:
        for lesson, arguments in [("03_index_math", "-- 3x4x3"),
                                  ("06_accumulator_type", "-DNUMBER=int -- 3x4x30")]:
            self.assertEqual(simulate(f"{lesson}/fixed.cu", "multiply.cu", arguments),
                             "12 of 12 cells are right.\nstatus 0")
            self.assertRegex(simulate(f"{lesson}/buggy.cu", "multiply.cu", arguments),
                             r"^Cell .*\n\d of 12 cells are right.\nstatus 1$")

    def test_files(self) -> None:
        given = "10_matvec_files/fixed.cu", "files.cu", "-- 9x1x9"
        self.assertEqual(simulate(*given), "9 of 9 cells are right.\nstatus 0")
        self.assertRegex(simulate(*given, "i < n; ++i) fprintf", "i < n - 1; ++i) fprintf"),
                         r"^Cell \(8, 0\) is nan.*\n8 of 9 cells are right.\nstatus 1$")

    def test_only_a_right_launch_is_timed(self) -> None:
        for given in [("11_timing/fixed.cu", "launch.cu", "-- 5x2x7"),
                      ("19_matvec_bandwidth/row_per_thread.cu", "matvec.cu", "-- 10x1x7")]:
            self.assertRegex(simulate(*given), r"^10 of 10 .*\n\S+ ms, \S+ GFLOP/s.*\nstatus 0$")
            self.assertRegex(simulate(*given, "i < k;", "i < k - 1;"),
                             r"^Cell .*\n0 of 10 cells are right.\nstatus 1$")

    def test_halves_get_the_tolerance_of_a_float_sum(self) -> None:
        given = "launch.cu", "-DNUMBER=half -- 5x2x301"
        self.assertRegex(simulate("23_half_precision/fixed.cu", *given),
                         r"(?s)^10 of 10 .*status 0$")
        self.assertRegex(simulate("23_half_precision/buggy.cu", *given), r"(?s)^Cell .*status 1$")

    def test_a_bad_size_is_refused(self) -> None:
        self.assertEqual(simulate("03_index_math/fixed.cu", "multiply.cu", "-- 3x0x3"), "status 2")


class WithNvcc(unittest.TestCase):
    def test_the_lines_compile_and_link(self) -> None:
        # The build compiles every source, so the first lesson with each sort of line is enough.
        first = {re.sub(r"lessons/\d\S+", "", nvcc_line(lesson)): nvcc_line(lesson)
                 for lesson in reversed(course.lessons().values())}
        lines = [*first.values(),
                 *re.findall(r"nvcc .*", read(ROOT / "lessons" / PROGRAM))]
        self.assertGreater(len(lines), 5)

        def builds(line: str) -> bool:
            with open_terminal(CLINIC) as terminal:
                terminal.run(line.partition("&&")[0])
                return (terminal.folder / "try").exists()

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            self.assertEqual(list(pool.map(builds, lines)), [True] * len(lines))


if __name__ == "__main__":
    unittest.main()
