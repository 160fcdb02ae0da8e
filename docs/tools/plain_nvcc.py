"""The line that builds and runs a lesson's source with nothing but nvcc."""

from pathlib import Path

from course import Lesson
from markdown import ROOT, read

# For each kind of lesson: its file in lessons/mains, and a size to run it at.
MAINS = {"multiply": ("multiply.cu", "37x19x53"), "files": ("files.cu", "503x1x503"),
         "timing": ("launch.cu", "4096x4096x4096"), "launch": ("launch.cu", "4096x4096x4096"),
         "matvec": ("matvec.cu", "16384x1x16384")}
TEMPLATES = ("files", "matvec")  # These must be compiled together with their caller.
TURING = 75  # The oldest card that the course is built for.


def main_of(lesson: Lesson) -> Path:
    return ROOT / "lessons/mains" / MAINS[lesson.kind][0]


def solution(lesson: Lesson) -> Path:
    fixed = ROOT / "lessons" / lesson.name / "fixed.cu"
    return fixed if fixed.exists() else fixed.with_name("kernel.cu")


def architecture(lesson: Lesson) -> str:
    """The option with which the lesson compiles, whichever card is present."""
    if lesson.needs.endswith("a"):
        return f"-gencode=arch=compute_{lesson.needs},code=sm_{lesson.needs}"
    return f"-arch=sm_{lesson.needs}" if int(lesson.needs or 0) > TURING else "-arch=native"


def nvcc_line(lesson: Lesson, size: str = "") -> str:
    words = ["nvcc", architecture(lesson)]
    if '#include "' in read(solution(lesson)):
        words.append("-Ilessons")
    if lesson.kind not in TEMPLATES and lesson.element_type != "float":
        words.append(f"-DNUMBER={lesson.element_type}")
    if lesson.kind in TEMPLATES:
        words.append("-include")
    words += [str(file.relative_to(ROOT)) for file in (solution(lesson), main_of(lesson))]
    return f"{' '.join(words)} -o try && ./try {size or MAINS[lesson.kind][1]}"
