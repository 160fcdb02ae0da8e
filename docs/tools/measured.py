"""The sentences and tables about speed, all from the committed runs in docs/bench."""

import functools
from collections.abc import Callable, Sequence

import profiled
from bench_report import LADDERS, Report, Run, load, mean_ratio, steps
from markdown import ROOT, read, table


@functools.cache
def report() -> Report:
    return load(ROOT / "docs/bench/h100.json")


def method(data: Report) -> str:
    return (f"Measured on one {data.device} with {data.software}, by `{data.command}`. "
            f"{data.method}\n")


def _speeds(runs: Sequence[Run], unit: str, speed: Callable[[Run], float], digits: int) -> str:
    rows = ([run.name, run.shape, f"{run.seconds * 1e3:.3f}", f"{run.spread:.1%}",
             f"{speed(run):.{digits}f}", f"{speed(run) / run.ratio:.{digits}f}", f"{run.ratio:.3f}"]
            for run in runs)
    return table(["Kernel", "M×N×K", "Time, ms", "Spread", unit, f"cuBLAS, {unit}", "Ratio"], rows,
                 names=2)


def ladder_table(data: Report, section: str = "ladder") -> str:
    return _speeds(data.section(section), "TFLOP/s", lambda run: run.tflops, 1)


def shapes_table(data: Report, section: str = "shapes") -> str:
    """The last step on the main shapes or, with "nearby", on the shapes next to them."""
    runs = data.section(section)
    worst = min(runs, key=lambda run: run.ratio)
    return (_speeds(runs, "TFLOP/s", lambda run: run.tflops, 1) +
            f"\nThe geometric mean of these ratios is {mean_ratio(runs):.3f}. "
            f"The worst is {worst.ratio:.3f}, at {worst.shape}.\n")


def steps_table(data: Report, prefix: str = "") -> str:
    """The last step's ratios are in a table of their own."""
    lessons = dict(list(steps(data, prefix).items())[:-1])
    rows = [[runs[0].shape, *(f"{run.ratio:.3f}" for run in runs)]
            for runs in zip(*lessons.values())]
    means = [f"{mean_ratio(runs):.3f}" for runs in lessons.values()]
    return table(["M×N×K", *lessons], [*rows, ["Geometric mean", *means]])


def matvec_table(data: Report) -> str:
    runs = sorted(data.section("matvec"), key=lambda run: run.m)
    return _speeds(runs, "GB/s", lambda run: run.bytes / run.seconds / 1e9, 0)


def _matvec(data: Report) -> tuple[Run, Run]:
    """One thread for each row, and lesson 19, on the smallest matrix."""
    slow, fast = sorted(data.section("matvec"), key=lambda run: (run.m, -run.seconds))[:2]
    return slow, fast


def lesson_speed(lesson: str) -> str:
    data = report()
    prefix = next((prefix for prefix in LADDERS
                   if any(run.lesson == lesson for run in data.section(f"{prefix}ladder"))), None)
    if prefix is None:
        slow, fast = _matvec(data)
        return (f"On an {data.device}, with {fast.m}×{fast.k} doubles, one thread for each row "
                f"reads {slow.bytes / slow.seconds / 1e9:.0f} GB/s and this kernel "
                f"{fast.bytes / fast.seconds / 1e9:.0f} GB/s: {fast.ratio:.2f} times the speed of "
                "cuBLAS.")
    ladder = data.section(f"{prefix}ladder")
    step = [run.lesson for run in ladder].index(lesson)
    run = ladder[step]
    text = (f"On an {data.device} this kernel multiplies two {run.m}×{run.m} matrices in "
            f"{run.seconds * 1e3:.3g} ms, which is {run.ratio:.1%} of the speed of cuBLAS")
    if prefix:
        text += f" in {LADDERS[prefix]}"
    if step > 0:
        text += f" and {ladder[step - 1].seconds / run.seconds:.2f} times that of the step before"
    return f"{text}.{_over_shapes(data, lesson, prefix)}"


def _over_shapes(data: Report, lesson: str, prefix: str) -> str:
    """What a step gains on the main shapes, if it and the step before were timed on them."""
    timed = steps(data, prefix)
    before = dict(zip(list(timed)[1:], timed.values())).get(lesson)
    if before is None:
        return ""
    old, new = max(zip(before, timed[lesson]), key=lambda runs: runs[0].seconds / runs[1].seconds)
    return (f" Over {len(before)} shapes, small and thin ones among them, the mean rises from "
            f"{mean_ratio(before):.0%} of cuBLAS to "
            f"{mean_ratio(timed[lesson]):.0%}. It gains most at {new.shape}, where it "
            f"is {old.seconds / new.seconds:.3g} times as fast.")


def _roofs(data: Report) -> str:
    terabytes = data.peak_bytes_per_second / 1e12
    return (f"An {data.device} can do {data.peak_tflops:.0f} TFLOP/s in floats, and its memory "
            f"delivers {terabytes:.2f} TB/s. So it needs {data.peak_tflops / terabytes:.0f} "
            "operations for each byte to keep its arithmetic busy.\n")


def _tricks(_: Report) -> str:
    """From the run of tests/performance/tricks.sh."""
    (card, *sizes), (_name, *full), *rows = (
        line.split("\t") for line in read(ROOT / "docs/bench/tricks.tsv").splitlines())
    changes = ([name, *(f"{float(speed) / float(best) - 1:+.1%}".replace("-", "−")
                        for speed, best in zip(speeds, full))] for name, *speeds in rows)
    head = ["Taken out", *(f"{size.partition('x')[0]}³" for size in sizes)]
    return (table(head, changes) + f"\nThe change in speed on an {card}, by "
            "`tests/performance/tricks.sh`: the median of nine launches in a row.\n")


def _headline(data: Report) -> str:
    shapes = data.section("shapes") + data.section("nearby")
    lesson_19 = (run for run in data.section("matvec") if run.name == run.lesson)
    matvec = " and ".join(f"{run.ratio:.2f} for {run.m}×{run.k}" for run in lesson_19)
    return (f"Measured on one {data.device}. In FP32, with no tensor cores, over {len(shapes)} "
            "shapes, small, odd and thin ones among them, lesson "
            f"{shapes[0].lesson[:2]} runs at "
            f"{mean_ratio(shapes):.2f} times the speed of cuBLAS (the geometric mean), "
            f"and at {min(run.ratio for run in shapes):.2f} on the worst of them. Lesson 19 "
            f"multiplies a matrix by a vector in doubles, where the ratio is {matvec}.\n")


def _half_headline(data: Report) -> str:
    shapes = data.section("half_shapes")
    large = (run for run in shapes if run.m == run.n == run.k and run.m % 4096 == 0)
    ratios = " and ".join(f"{run.ratio:.2f} at {run.shape}" for run in large)
    shapes += data.section("half_nearby")
    aligned = [run for run in shapes if run.n % 8 == 0 and run.k % 8 == 0]
    return (f"In FP16, on its tensor cores, lesson {shapes[0].lesson[:2]} has a ratio of {ratios}. "
            f"Over the same {len(shapes)} shapes the mean is {mean_ratio(shapes):.2f}, "
            f"lifted by those whose rows are not aligned: on the other {len(aligned)} it is "
            f"{mean_ratio(aligned):.2f}, and the worst is "
            f"{min(run.ratio for run in shapes):.2f}.\n")


TEXTS: dict[str, Callable[[Report], str]] = {
    "headline": _headline,
    "method": method,
    "ladder": ladder_table,
    "shapes": shapes_table,
    "nearby": lambda data: shapes_table(data, "nearby"),
    "steps": steps_table,
    "half_headline": _half_headline,
    "half_ladder": lambda data: ladder_table(data, "half_ladder"),
    "half_shapes": lambda data: shapes_table(data, "half_shapes"),
    "half_nearby": lambda data: shapes_table(data, "half_nearby"),
    "half_steps": lambda data: steps_table(data, "half_"),
    "roofs": _roofs,
    "tricks": _tricks,
    "profile": lambda _: profiled.first_run(),
    "profile_overview": lambda _: profiled.overview(),
    "profile_counters": lambda _: profiled.counters(),
    "profile_ratios": lambda _: profiled.ratios(),
    "matvec": matvec_table,
}
