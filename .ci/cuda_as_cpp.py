#!/usr/bin/env python3
"""Copies CUDA files as C++, for clang-tidy: .ci/cuda_as_cpp.py FOLDER FILE...

clang cannot read today's CUDA Toolkit, so the copies are read through the simulator's headers. They
keep their lines, and FOLDER gets a compile_commands.json for them.
"""

import json
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# `clinic check` supplies these headers itself, from one of the simulator's that has another name.
STAND_INS = {"thrust/": "clinic/thrust.h", "nvtx3/nvtx3.hpp": "nvtx3/nvToolsExt.h",
             "cuda/barrier": "clinic/cuda_barrier.h", "cuda/pipeline": "clinic/cuda_stages.h",
             "device_launch_parameters.h": "cuda_runtime.h"}
INCLUDE = re.compile(r'^#include ["<](.*)[">]', re.MULTILINE)
# What C++ lacks: a launch, PTX's kinds of register, and `alignas` after `__shared__`.
TRANSLATIONS = [(r"(?s)([\w:]+(?:<[^<>;]*>)?\s*)<<<(.*?)>>>", r"configure_launch(\2), \1"),
                (r'("[=+]?)[hfd]("\s*\()', r"\1r\2"),
                (r"__shared__ (alignas\(\w+\))", r"\1 __shared__")]
PRELUDE = """#include <cuda_runtime.h>
void configure_launch(dim3, dim3, size_t = 0, cudaStream_t = nullptr);
"""


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def copy(file: Path, folder: Path) -> None:
    """Writes one file as C++, and the stand-ins that it includes."""
    text = file.read_text()
    for pattern, replacement in TRANSLATIONS:
        text = re.sub(pattern, replacement, text)
    write(folder / file, text)
    for name in INCLUDE.findall(text):
        for start, header in STAND_INS.items():
            if name.startswith(start):
                write(folder / "include" / name, f"#include <{header}>\n")


def command_for(file: Path, folder: Path) -> list[str]:
    """How to compile a copy. A test program may have options of its own."""
    options = file.with_name("options.txt")
    words = options.read_text().split() if options.exists() else []
    own = re.findall(r"(?<!\S)(-[DI]) ?(\S+)", " ".join(words))
    folders = [folder / "lessons", ROOT / file.parent, ROOT / "common"]
    folders[:0] = [base / file.parent / value for flag, value in own if flag == "-I"
                   for base in (folder, ROOT)]
    return ["c++", "-x", "c++", "-std=c++20", "-include", str(folder / "include/prelude.h"),
            *(flag + value for flag, value in own if flag == "-D"),
            *(f"-I{path}" for path in folders),
            f"-isystem{ROOT / 'common/simulator/include'}", f"-isystem{folder / 'include'}",
            str(folder / file)]


def main() -> None:
    folder = Path(sys.argv[1]).resolve()
    files = [Path(name) for name in sys.argv[2:]]
    write(folder / "include/prelude.h", PRELUDE)
    for file in files:
        copy(file, folder)
    commands = [{"directory": str(folder), "file": str(folder / file),
                 "arguments": command_for(file, folder)} for file in files if file.suffix == ".cu"]
    write(folder / "compile_commands.json", json.dumps(commands))


if __name__ == "__main__":
    main()
