#!/usr/bin/env python3
"""Measures how many slips in the fixed lessons `clinic check` finds.

Each mutant gets a beginner's main, which multiplies matrices of ones. Whether the slip changes
the product is decided without the checks: by a second run on random inputs, against a plain loop.
Exits with 1 after a miss or a false alarm, or if more than about one slip in 20 is left unjudged.

    tests/mutation/mutate.py build/bin/clinic --count 10 --seed 1
"""

import argparse
import enum
import itertools
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator, Optional

from mutants import SLIPS, Mutant, mutants_of

HERE = Path(__file__).resolve().parent
LESSONS = HERE.parents[1] / "lessons"
Shape = tuple[int, int, int]

ANY_SHAPE = [(21, 35, 27), (37, 18, 23), (20, 20, 20)]
WHOLE_TILES = [(32, 48, 64), (48, 16, 32), (32, 32, 32)]
LARGE_TILES = [(70, 41, 50), (45, 132, 36), (40, 40, 40)]
# Over a block's edge with rows that are 16-byte aligned, and with rows that are not; a square.
HALVES = [(133, 136, 136), (131, 133, 70), (80, 80, 80)]


# The shapes (m, n, k) of the lessons for which LARGE_TILES will not do.
SHAPES: dict[int, list[Shape]] = {
    **dict.fromkeys([0, 1, 3, 4, 5, 6, 9, 11], ANY_SHAPE),
    2: [(11, 14, 27), (13, 5, 23), (12, 12, 12)],
    **dict.fromkeys([7, 8], WHOLE_TILES),
    10: [(37, 1, 37), (510, 1, 510)],
    19: [(21, 1, 300), (5, 1, 2100)],
    24: [(35, 72, 40), (37, 70, 23), (48, 48, 48)],
    **dict.fromkeys(range(25, 31), HALVES),
}
# The function that a lesson defines tells its type of element, and how main.cu.in must call it.
ENTRY = re.compile(r"^\w+ (launch|multiply|multiply_file)\(const (\w+)\* \w+, const \w+\* (\w+)",
                   re.MULTILINE)


class Outcome(enum.Enum):
    """What became of a mutant."""

    CAUGHT = "changes the product, and gets an error"
    NAMED = "changes the product, and gets only a note that names another form of product"
    UNJUDGED = "changes the product, and is said not to be judged"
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
    verdict: str


def check(clinic: str, program: str, *arguments: str) -> Optional[Run]:
    """Checks a program. Gives None if it does not compile."""
    with tempfile.TemporaryDirectory() as folder:
        source, report = Path(folder, "mutant.cu"), Path(folder, "report.json")
        source.write_text(program, encoding="utf-8")
        command = [clinic, "check", str(source), "--report", str(report), "--timeout", "90"]
        done = subprocess.run([*command, "-I", str(LESSONS), "--", *arguments], cwd=folder,
                              capture_output=True, check=False)
        if done.returncode == 2:
            return None
        if done.returncode not in (0, 1):
            raise RuntimeError(done.stderr.decode(errors="replace"))
        result = json.loads(report.read_text(encoding="utf-8"))
    findings = result["findings"]
    return Run(
        done.stdout.decode(errors="replace"),
        [finding["kind"] for finding in findings if finding["severity"] == "error"],
        [finding["message"] for finding in findings if finding["kind"] == "product"],
        result["verdict"],
    )


def with_main(source: str, shape: Shape) -> str:
    """A lesson's source, made into a whole program."""
    function, element, second = ENTRY.findall(source)[0]
    lines = [source, f"typedef {'double' if element in ('T', 'char') else element} T;"]
    lines.append("const int SIZE_M = {}, SIZE_N = {}, SIZE_K = {};".format(*shape))
    lines.append(f"#define HAS_{function.upper()}")
    if second == "x":
        lines.append("#define B_IS_A_VECTOR")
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
    if ones.verdict == "unjudged":
        return Outcome.UNJUDGED, ones
    return (Outcome.NAMED if any(map(names_another_form, ones.products)) else Outcome.MISSED), ones


def names_another_form(note: str) -> bool:
    """Whether a note on the product tells its reader that the kernel is not a plain A×B."""
    return any(word in note for word in ("ᵀ", "transposed", "column-major", "apart"))


def shuffled_mutants(source: str, chance: random.Random) -> Iterator[Mutant]:
    """All mutants of a source. The categories take turns, so that rare ones are sampled too."""
    pools: dict[str, list[Mutant]] = {category: [] for category in SLIPS}
    for mutant in mutants_of(source):
        pools[mutant.category].append(mutant)
    for pool in pools.values():
        chance.shuffle(pool)
    for turn in itertools.zip_longest(*chance.sample(list(pools.values()), len(pools))):
        yield from filter(None, turn)


def mutate(lesson: Path, options: argparse.Namespace) -> Counter[Outcome]:
    """Judges a seeded sample of one lesson's mutants, and prints a line for each."""
    name = lesson.parent.name
    source = lesson.read_text(encoding="utf-8")
    shapes = SHAPES.get(int(name[:2]), LARGE_TILES)
    original = check(options.clinic, with_main(source, shapes[0]), "random")
    if not original or original.errors or original.output != "same product\n":
        raise RuntimeError(f"{name} fails with no slip in it: {original}")

    chance = random.Random(f"{options.seed} {name}")
    totals: Counter[Outcome] = Counter()
    for mutant in shuffled_mutants(source, chance):
        shape = chance.choice(shapes)
        program = with_main(mutant.source, shape)
        verdict = judge(options.clinic, program)
        if verdict is None:
            continue
        outcome, run = verdict
        totals[outcome] += 1
        print(f"{outcome.name:11} {name}:{mutant.line} at {shape}: {mutant.changed} "
              f"{run.errors[:1] or run.products}", flush=True)
        if options.keep and outcome is not Outcome.CAUGHT:
            options.keep.mkdir(parents=True, exist_ok=True)
            (options.keep / f"{name}_{totals.total()}.cu").write_text(program, encoding="utf-8")
        if totals.total() == options.count:
            break
    return totals


def main() -> int:
    """Mutates the lessons, one on each core, and prints the totals."""
    lessons = sorted([*LESSONS.glob("[0-9]*/fixed.cu"), *LESSONS.glob("[0-9]*/kernel.cu")])
    numbers = [lesson.parent.name[:2] for lesson in lessons]
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clinic", type=lambda name: str(Path(name).resolve()),
                        help="the clinic executable")
    parser.add_argument("--count", type=int, default=10, help="how many mutants of each lesson")
    parser.add_argument("--seed", type=int, default=1, help="chooses the mutants and their shapes")
    parser.add_argument("--keep", type=Path, help="a folder for the programs that were not caught")
    parser.add_argument("--lesson", nargs="+", choices=numbers, default=numbers, metavar="NN",
                        help="mutate only these lessons")
    options = parser.parse_args()
    chosen = [lesson for lesson, number in zip(lessons, numbers) if number in options.lesson]

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        totals = sum(pool.map(lambda lesson: mutate(lesson, options), chosen), Counter[Outcome]())
    for outcome in Outcome:
        print(f"{totals[outcome]:4} {outcome.name:11} {outcome.value}")
    # With nothing caught, the mutants did not compile and the run shows nothing.
    too_few = totals[Outcome.CAUGHT] <= 20 * totals[Outcome.UNJUDGED]
    failed = totals[Outcome.MISSED] or totals[Outcome.FALSE_ALARM] or too_few
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
