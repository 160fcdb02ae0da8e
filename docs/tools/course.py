"""The course: its lessons, its pages in the order of reading, and its parts."""

import re
from dataclasses import dataclass
from pathlib import Path

from markdown import ROOT, read

# The number of the lesson that opens each part.
PARTS = {0: "First steps and first bugs", 7: "Tiles", 10: "Files and timing",
         12: "Speed, step by step", 20: "Up to cuBLAS, and past it", 23: "Tensor cores",
         27: "Hopper"}
# Pages that are read just before the lesson of this number.
INTERLUDES = {7: "tiling.md", 12: "roofline.md", 17: "profiler.md"}


@dataclass(frozen=True)
class Lesson:
    """A line of lessons/CMakeLists.txt."""

    name: str
    kind: str
    element_type: str
    needs: str = ""  # An architecture, such as "80" or "90a".


def lessons() -> dict[str, Lesson]:
    listed = re.findall(r"(?m)^clinic_lesson\((\w+) +(\w+) +(\w+) *(\w*)",
                        read(ROOT / "lessons/CMakeLists.txt"))
    return {words[0]: Lesson(*words) for words in listed}


def parts() -> dict[str, list[Path]]:
    """The pages of each part."""
    found: dict[str, list[Path]] = {}
    for name in lessons():
        number = int(name[:2])
        part = found.setdefault(PARTS[max(first for first in PARTS if first <= number)], [])
        if number in INTERLUDES:
            part.append(ROOT / "docs" / INTERLUDES[number])
        part.append(ROOT / f"docs/lessons/{name}.md")
    return found


def reading_order() -> list[Path]:
    return [page for part in parts().values() for page in part]
