#!/usr/bin/env python3
"""Measures how many slips in the fixed lessons `clinic check` finds.

Each mutant gets a beginner's main, which multiplies matrices of ones. Whether the slip changes
the product is decided without the checks: by a second run on random inputs, against a plain loop.
Exits with 1 after a miss or a false alarm.

    tests/mutation/mutate.py build/bin/clinic --count 150 --seed 1
"""

import argparse
import enum
import itertools
import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator, Optional

from mutants import SLIPS, Mutant, mutants_of

HERE = Path(__file__).resolve().parent
Shape = tuple[int, int, int]

ANY_SHAPE = [(21, 35, 27), (37, 18, 23), (20, 20, 20)]
WHOLE_TILES = [(32, 48, 64), (48, 16, 32), (32, 32, 32)]
LARGE_TILES = [(70, 41, 50), (45, 132, 36), (40, 40, 40)]
# Over a block's edge with rows that are 16-byte aligned, and with rows that are not; a square.
HALVES = [(133, 136, 136), (131, 133, 70), (80, 80, 80)]

# Each lesson's type of element, and shapes (m, n, k) that it is right on.
LESSONS: dict[str, tuple[str, list[Shape]]] = {
    "03_index_math/fixed.cu": ("float", ANY_SHAPE),
    "05_launch_config/fixed.cu": ("int", ANY_SHAPE),
    "07_barriers/fixed.cu": ("float", WHOLE_TILES),
    "08_submatrix_stride/fixed.cu": ("float", WHOLE_TILES),
    "09_tile_bounds/fixed.cu": ("int", ANY_SHAPE),
    "12_coalescing/kernel.cu": ("float", LARGE_TILES),
    "13_shared_tiles/kernel.cu": ("float", LARGE_TILES),
    "14_register_tiles/kernel.cu": ("float", LARGE_TILES),
    "23_half_precision/fixed.cu": ("__half", LARGE_TILES),
    "24_wmma_fragments/fixed.cu": ("__half", [(35, 72, 40), (37, 70, 23), (48, 48, 48)]),
    "25_mma_tiles/kernel.cu": ("__half", HALVES),
    "26_swizzle/kernel.cu": ("__half", HALVES),
}


class Outcome(enum.Enum):
    """What became of a mutant."""

    CAUGHT = "changes the product, and gets an error"
    NAMED = "changes the product, and gets only a note that names another form of product"
    MISSED = "changes the product, and gets no error"
    HARMLESS = "keeps the product, and gets no error"
    LUCKY = "keeps the product by luck, and gets an error for a rule that it breaks"
    FALSE_ALARM = "keeps the product, and is told that it does not"


@dataclass(frozen=True)
class Run:
    """What `clinic check` made of a program."""

    output: str
    errors: list[str]
    products: list[str]


def check(clinic: str, program: str, *arguments: str) -> Optional[Run]:
    """Checks a program. Gives None if it does not compile."""
    with tempfile.TemporaryDirectory() as folder:
        source, report = Path(folder, "mutant.cu"), Path(folder, "report.json")
        source.write_text(program, encoding="utf-8")
        command = [clinic, "check", str(source), "--report", str(report), "--timeout", "90"]
        done = subprocess.run([*command, "--", *arguments], capture_output=True, check=False)
        if done.returncode == 2:
            return None
        if done.returncode not in (0, 1):
            raise RuntimeError(done.stderr.decode(errors="replace"))
        findings = json.loads(report.read_text(encoding="utf-8"))["findings"]
    return Run(
        done.stdout.decode(errors="replace"),
        [finding["kind"] for finding in findings if finding["severity"] == "error"],
        [finding["message"] for finding in findings if finding["kind"] == "product"],
    )


def with_main(lesson: str, source: str, shape: Shape) -> str:
    """A lesson's source, made into a whole program."""
    lines = [source, f"typedef {LESSONS[lesson][0]} T;"]
    lines.append("const int SIZE_M = {}, SIZE_N = {}, SIZE_K = {};".format(*shape))
    if "cudaError_t launch(" in source:
        lines.append("#define HAS_LAUNCH")
    return "\n".join(lines) + (HERE / "main.cu.in").read_text(encoding="utf-8")


def judge(clinic: str, program: str) -> Optional[tuple[Outcome, Run]]:
    """What becomes of a program. Gives None if it does not compile."""
    ones = check(clinic, program)
    oracle = ones and check(clinic, program, "random")
    if not ones or not oracle:
        return None
    if oracle.output == "same product\n":
        if {"wrong-product", "precision"} & set(ones.errors[:1]):
            return Outcome.FALSE_ALARM, ones
        return (Outcome.LUCKY if ones.errors else Outcome.HARMLESS), ones
    if ones.errors:
        return Outcome.CAUGHT, ones
    return (Outcome.NAMED if any(map(names_another_form, ones.products)) else Outcome.MISSED), ones


def names_another_form(note: str) -> bool:
    """Whether a note on the product tells its reader that the kernel is not a plain A×B."""
    return any(word in note for word in ("ᵀ", "transposed", "column-major", "apart"))


def shuffled_mutants(lessons: list[str], chance: random.Random) -> Iterator[tuple[str, Mutant]]:
    """All mutants of the lessons. The categories take turns, so that rare ones are sampled too."""
    pools: dict[str, list[tuple[str, Mutant]]] = {category: [] for category in SLIPS}
    for lesson in lessons:
        source = (HERE.parents[1] / "lessons" / lesson).read_text(encoding="utf-8")
        for mutant in mutants_of(source):
            pools[mutant.category].append((lesson, mutant))
    for pool in pools.values():
        chance.shuffle(pool)
    for turn in itertools.zip_longest(*pools.values()):
        yield from filter(None, turn)


def main() -> int:
    """Judges a seeded sample of the mutants, and prints a line for each and the totals."""
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clinic", help="the clinic executable")
    parser.add_argument("--count", type=int, default=150, help="how many mutants to judge")
    parser.add_argument("--seed", type=int, default=1, help="chooses the mutants and their shapes")
    parser.add_argument("--keep", type=Path, help="a folder for the programs that were not caught")
    parser.add_argument("--lesson", nargs="+", choices=[name[:2] for name in LESSONS],
                        metavar="NN", help="mutate only these lessons")
    options = parser.parse_args()
    lessons = [name for name in LESSONS if not options.lesson or name[:2] in options.lesson]

    chance = random.Random(options.seed)
    totals: Counter[Outcome] = Counter()
    for lesson, mutant in shuffled_mutants(lessons, chance):
        shape = chance.choice(LESSONS[lesson][1])
        program = with_main(lesson, mutant.source, shape)
        verdict = judge(options.clinic, program)
        if verdict is None:
            continue
        outcome, run = verdict
        totals[outcome] += 1
        number = sum(totals.values())
        print(f"{number:3} {outcome.name:11} {lesson}:{mutant.line} at {shape}: {mutant.changed}",
              run.errors[:1] or run.products, flush=True)
        if options.keep and outcome is not Outcome.CAUGHT:
            options.keep.mkdir(parents=True, exist_ok=True)
            (options.keep / f"{number}.cu").write_text(program, encoding="utf-8")
        if number == options.count:
            break

    for outcome in Outcome:
        print(f"{totals[outcome]:4} {outcome.name:11} {outcome.value}")
    # With nothing caught, the mutants did not compile and the run shows nothing.
    failed = totals[Outcome.MISSED] or totals[Outcome.FALSE_ALARM] or not totals[Outcome.CAUGHT]
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
