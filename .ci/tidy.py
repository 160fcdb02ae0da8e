#!/usr/bin/env python3
"""Runs clang-tidy on .cpp and .cu files: .ci/tidy.py FILE...

clang-tidy spends some seconds on the standard headers of each translation unit, and a fraction of
that on our code. So the files of a library are pasted together, as in the build, and the findings
are mapped back. CUDA is read as C++, through the simulator's headers.
"""

import bisect
import functools
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SIMULATOR_HEADERS = ROOT / "common/simulator/include"
# `clinic check` supplies these itself; they add nothing to cuda_runtime.h.
EMPTY_HEADERS = ("device_launch_parameters.h",)
# For these it includes the simulator's header of another name.
STAND_INS = {"thrust/": "clinic/thrust.h", "nvtx3/nvtx3.hpp": "nvtx3/nvToolsExt.h",
             "cuda/barrier": "clinic/cuda_barrier.h", "cuda/pipeline": "clinic/cuda_stages.h"}
CUDA = (".cu", ".cuh")
INCLUDE = re.compile(r'^#include (["<](.*)[">])', re.MULTILINE)
MACRO = re.compile(r"^\s*#\s*define\s+(\w+)", re.MULTILINE)
LAUNCH = re.compile(r"([\w:]+(?:<[^<>;]*>)?\s*)<<<(.*?)>>>", re.DOTALL)
# What the host's compiler lacks: PTX's kinds of register, and `alignas` after `__shared__`.
CONSTRAINT = re.compile(r'("[=+]?)[hfd]("\s*\()')
LATE_ALIGNAS = re.compile(r"__shared__ (alignas\(\w+\))")
CUDA_PRELUDE = """#include <cuda_runtime.h>
void configure_launch(dim3, dim3, size_t = 0, cudaStream_t = nullptr);
"""


@functools.cache
def build_commands() -> dict[Path, str]:
    """The command that compiles each file, on its own or as part of a generated one."""
    commands = {}
    for entry in json.loads((ROOT / "build/compile_commands.json").read_text()):
        file = Path(entry["file"]).resolve()
        commands[file] = entry["command"]
        if file.is_relative_to(ROOT / "build") and file.exists():
            for _, name in INCLUDE.findall(file.read_text()):
                commands[Path(name).resolve()] = entry["command"]
    return commands


def flags_of(file: Path) -> list[str]:
    """A file's definitions and include paths: from the build, or from a test program's options."""
    flags = [f"-iquote{file.parent}"]
    options = file.with_name("options.txt")
    if file.suffix == ".cu":
        words = options.read_text().split() if options.exists() else []
    else:
        words = shlex.split(build_commands().get(file, ""))
    for word, following in zip(words, words[1:]):
        flag = word + following if word in ("-D", "-I", "-isystem") else word
        if flag.startswith("-I"):
            flags.append(f"-I{file.parent / flag[2:]}")
        elif flag.startswith(("-D", "-isystem")):
            flags.append(flag)
    return flags


def library_includes(file: Path) -> list[str]:
    """The standard and CUDA headers that a file includes, itself or through those beside it."""
    found = []
    for spelling, name in INCLUDE.findall(file.read_text()):
        if spelling.startswith("<") or (SIMULATOR_HEADERS / name).exists():
            found.append(spelling)
        elif (file.parent / name).exists():
            found += library_includes(file.parent / name)
    return found


def run(command: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                          errors="replace", check=False)


class Batch:
    """Files pasted into one translation unit."""

    def __init__(self, files: list[Path], folder: Path) -> None:
        self.files = files
        self.path = folder / "batch.cpp"
        self.place = re.compile(re.escape(str(self.path)) + r":(\d+)")
        # Delayed parsing skips the libraries' templates that nothing uses.
        self.flags = ["-std=c++20", "-fdelayed-template-parsing", f"-I{ROOT / 'common'}",
                      *dict.fromkeys(flag for file in files for flag in flags_of(file)),
                      f"-isystem{SIMULATOR_HEADERS}", f"-isystem{folder}"]
        for name in EMPTY_HEADERS:
            (folder / name).touch()
        for _, name in (found for file in files for found in INCLUDE.findall(file.read_text())):
            for start, header in STAND_INS.items():
                if name.startswith(start):
                    (folder / name).parent.mkdir(exist_ok=True)
                    (folder / name).write_text(f"#include <{header}>\n")
        self.first_lines: list[int] = []
        cuda = files[0].suffix == ".cu"
        text = CUDA_PRELUDE if cuda else ""
        # Every CUDA program has its own kernel and its own main, so each gets a namespace. Library
        # headers must come before that.
        wrap = cuda and len(files) > 1
        if wrap:
            text += "".join(f"#include {name}\n" for f in files for name in library_includes(f))
        for index, file in enumerate(files):
            text += f"namespace program{index} {{\n" if wrap else ""
            self.first_lines.append(text.count("\n") + 1)
            source = self.as_cpp(file)
            text += source + ("\n}\n" if wrap else "\n")
            text += "".join(f"#undef {name}\n" for name in MACRO.findall(source))
        self.path.write_text(text)

    def as_cpp(self, file: Path) -> str:
        """A file's text as C++, line for line. A launch becomes its configuration, then a call."""
        def include(match: re.Match[str]) -> str:
            included = file.parent / match[2]
            if not included.exists():
                included = ROOT / "lessons" / match[2]  # Lessons share some headers.
            if included.suffix not in CUDA or not included.exists():
                return match[0]
            copy = self.path.with_name(f"{included.parent.name}_{included.name}")
            copy.write_text(self.as_cpp(included))
            return f'#include "{copy}"'

        if file.suffix not in CUDA:
            return file.read_text()
        text = CONSTRAINT.sub(r"\1r\2", INCLUDE.sub(include, file.read_text()))
        return LAUNCH.sub(r"configure_launch(\2), \1", LATE_ALIGNAS.sub(r"\1 __shared__", text))

    def origin(self, place: re.Match[str]) -> tuple[Path, int]:
        """The file and line that a place in the batch came from."""
        line = int(place[1])
        index = max(bisect.bisect_right(self.first_lines, line) - 1, 0)
        return self.files[index], line - self.first_lines[index] + 1

    def tidy(self) -> str:
        """The findings, or nothing if there are none."""
        output = run(["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}",
                      str(self.path), "--", *self.flags])
        if output.returncode == 0:
            return ""
        report = self.place.sub(lambda place: "{}:{}".format(*self.origin(place)), output.stdout)
        return report or f"clang-tidy failed on {self.files[0]} and its batch\n"


def tidy_group(files: list[Path]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        return Batch(files, Path(folder)).tidy()


def group_of(file: Path) -> tuple[str, ...]:
    """Files that can be pasted together have the same group."""
    parts = file.relative_to(ROOT).parts
    if file.suffix == ".cu":
        # A header of our own cannot be included into two namespaces.
        shares_a_header = any(name.endswith((".cuh", ".hpp", ".cu"))
                              for _, name in INCLUDE.findall(file.read_text()))
        return parts if shares_a_header else (".cu",)
    if parts[0] != "common":
        return parts[:1]
    if parts[1] == "cli":  # It shares its slowest headers with common/course.
        return ("common", "course")
    return parts[:3] if parts[1] == "simulator" or parts[2] in ("worker", "timer") else parts[:2]


def main() -> int:
    groups: dict[tuple[str, ...], list[Path]] = {}
    for file in (Path(argument).resolve() for argument in sys.argv[1:]):
        groups.setdefault(group_of(file), []).append(file)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        report = "".join(pool.map(tidy_group, sorted(groups.values(), key=len, reverse=True)))
    print(re.sub(r"(?m)^\d+ warnings? generated\.\n", "", report), end="")
    return 1 if report else 0


if __name__ == "__main__":
    sys.exit(main())
