"""The sentences and tables about speed, all from the one committed report of the benchmark."""

import functools
from collections.abc import Callable

import bench_plots
from bench_plots import Report, Run
from markdown import ROOT


@functools.cache
def report() -> Report:
    return bench_plots.load(ROOT / "docs/bench/h100.json")


def _matvec(data: Report) -> tuple[Run, Run]:
    """One thread for each row, and lesson 19, on the smallest matrix."""
    slow, fast = sorted(data.section("matvec"), key=lambda run: (run.m, -run.seconds))[:2]
    return slow, fast


def lesson_speed(lesson: str) -> str:
    data = report()
    ladder = data.section("ladder")
    if lesson not in (run.lesson for run in ladder):
        slow, fast = _matvec(data)
        return (f"On an {data.device}, with {fast.m}×{fast.k} doubles, one thread for each row "
                f"reads {slow.bytes / slow.seconds / 1e9:.0f} GB/s and this kernel "
                f"{fast.bytes / fast.seconds / 1e9:.0f} GB/s: {fast.ratio:.2f} times the speed of "
                "cuBLAS.")
    step = [run.lesson for run in ladder].index(lesson)
    run = ladder[step]
    text = (f"On an {data.device} this kernel multiplies two {run.m}×{run.m} matrices in "
            f"{run.seconds * 1e3:.3g} ms, which is {run.ratio:.1%} of the speed of cuBLAS")
    if step > 0:
        text += f" and {ladder[step - 1].seconds / run.seconds:.2f} times that of the step before"
    return f"{text}."


def _headline(data: Report) -> str:
    shapes = data.section("shapes") + data.section("nearby")
    lesson_19 = (run for run in data.section("matvec") if run.name == run.lesson)
    matvec = " and ".join(f"{run.ratio:.2f} for {run.m}×{run.k}" for run in lesson_19)
    return (f"Measured on one {data.device}, with no tensor cores. In FP32, over {len(shapes)} "
            "shapes, small, odd and thin ones among them, lesson 18 runs at "
            f"{bench_plots.mean_ratio(shapes):.2f} times the speed of cuBLAS (the geometric mean), "
            f"and at {min(run.ratio for run in shapes):.2f} on the worst of them. Lesson 19 "
            f"multiplies a matrix by a vector in doubles, where the ratio is {matvec}.\n")


TEXTS: dict[str, Callable[[Report], str]] = {
    "headline": _headline,
    "method": bench_plots.method,
    "ladder": bench_plots.ladder_table,
    "shapes": bench_plots.shapes_table,
    "nearby": lambda data: bench_plots.shapes_table(data, "nearby"),
    "matvec": bench_plots.matvec_table,
}
