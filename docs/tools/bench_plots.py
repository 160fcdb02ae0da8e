"""The book's plots of speed. A `plot NAME` region calls the function `NAME_svg`."""

import math
from collections.abc import Callable, Sequence
from xml.sax.saxutils import escape

from bench_report import LADDERS, Report, Run

WIDTH = 360  # A phone's, so that it shows the text at nearly its own size.
STYLE = """\
:root { --paper: #fff; --ink: #1f2328; --faint: #59636e; --line: #d8dde2; --ours: #2f7de1; }
@media (prefers-color-scheme: dark) {
  :root { --paper: #14181e; --ink: #e8edf2; --faint: #9aa5b1; --line: #303842; --ours: #58a2fb; }
}
text { font: 14px system-ui, -apple-system, "Segoe UI", Helvetica, Arial, sans-serif;
       fill: var(--ink); }
.title { font-size: 15px; font-weight: 600; }
.faint { font-size: 13px; fill: var(--faint); }
.end { text-anchor: end; }
.middle { text-anchor: middle; }
.paper { fill: var(--paper); }
.grid { stroke: var(--line); }
.roof { fill: none; stroke: var(--ink); stroke-width: 2; }
.ours { fill: var(--ours); }
.cublas { fill: none; stroke: var(--ink); stroke-width: 1.2; }
"""


def _text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text class="{style}" x="{x:.1f}" y="{y:.1f}">{escape(words)}</text>'


def _line(style: str, *points: tuple[float, float]) -> str:
    return f'<path class="{style}" d="M{"L".join(f"{x:.1f} {y:.1f}" for x, y in points)}"/>'


def _rect(style: str, x: float, y: float, width: float, height: float) -> str:
    return (f'<rect class="{style}" x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" '
            f'height="{height:.1f}"/>')


def _svg(report: Report, title: str, height: float, elements: Sequence[str]) -> str:
    """The plot brings its own background: an image cannot know the colour of the page."""
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height:.0f}" '
        f'width="{WIDTH * 1.25:.0f}" role="img">',
        f"<title>{escape(title)}</title>",
        f"<style>\n{STYLE}</style>",
        '<rect class="paper" width="100%" height="100%" rx="8"/>',
        _text(14, 26, title, "title"), _text(14, 44, report.device, "faint"),
        *elements, "</svg>\n"])


def _bars(report: Report, title: str, runs: Sequence[Run], label: Callable[[Run], str]) -> str:
    """A filled bar for each run, inside the outline of cuBLAS's bar on the same shape."""
    left, right, top, pitch = 14, WIDTH - 14, 76, 36
    scale = (right - left) / max(max(run.tflops, run.tflops / run.ratio) for run in runs)
    elements = [_rect("ours", left, 59, 16, 7), _text(left + 22, 67, "the lesson", "faint"),
                _rect("cublas", left + 100, 57, 16, 11), _text(left + 122, 67, "cuBLAS", "faint"),
                _text(right - 50, 67, "TFLOP/s", "faint end"),
                _text(right, 67, "ratio", "faint end")]
    for index, run in enumerate(runs):
        y = top + index * pitch
        elements += [_text(left, y + 17, label(run)),
                     _text(right - 50, y + 17, f"{run.tflops:.1f}", "end"),
                     _text(right, y + 17, f"{run.ratio:.2f}", "end"),
                     _rect("ours", left, y + 24, run.tflops * scale, 7),
                     _rect("cublas", left, y + 22, run.tflops / run.ratio * scale, 11)]
    return _svg(report, title, top + pitch * len(runs) + 12, elements)


def ladder_svg(report: Report, prefix: str = "") -> str:
    runs = report.section(f"{prefix}ladder")
    return _bars(report, f"Each step at {runs[0].shape}, in {LADDERS[prefix]}", runs,
                 lambda run: run.lesson.replace("_", " "))


def shapes_svg(report: Report, prefix: str = "") -> str:
    runs = sorted(report.section(f"{prefix}shapes") + report.section(f"{prefix}nearby"),
                  key=lambda run: (not run.m == run.n == run.k, run.flops))
    return _bars(report, f"Lesson {runs[0].lesson[:2]} over shapes, in {LADDERS[prefix]}", runs,
                 lambda run: run.shape)


def half_ladder_svg(report: Report) -> str:
    return ladder_svg(report, "half_")


def half_shapes_svg(report: Report) -> str:
    return shapes_svg(report, "half_")


def _roofline_points(report: Report) -> list[tuple[Run, str]]:
    """The largest matrix times vector and the ladder, less the steps that crowd below its last."""
    ladder, matvec = report.section("ladder"), report.section("matvec")
    largest = max(run.m for run in matvec)
    points = [(run, run.lesson.replace("_", " ")) for run in ladder[:-1][:4] + ladder[-1:]]
    return points + [(run, "19 matvec, FP64" if run.name == run.lesson else "one thread per row")
                     for run in matvec if run.m == largest]


def roofline_svg(report: Report) -> str:
    """Speed against arithmetic per byte, under the two limits that the card sets."""
    left, right, top, bottom = 42, WIDTH - 8, 82, 402
    points = _roofline_points(report)
    slowest = min(run.tflops for run, _ in points)
    x_powers, y_powers = range(-1, 7), range(math.floor(math.log10(slowest)), 3)

    def at(intensity: float, tflops: float) -> tuple[float, float]:
        across = (math.log10(intensity) - x_powers[0]) / (len(x_powers) - 1)
        up = (math.log10(tflops) - y_powers[0]) / (len(y_powers) - 1)
        return left + across * (right - left), bottom - up * (bottom - top)

    elements = [_text(14, 68, "TFLOP/s", "faint"),
                _text((left + right) / 2, bottom + 34,
                      "FLOP per byte, with each matrix moved once", "faint middle")]
    for power in x_powers[:5]:
        x, _ = at(10.0 ** power, 1)
        elements += [_line("grid", (x, top), (x, bottom)),
                     _text(x, bottom + 16, f"{10.0 ** power:g}", "faint middle")]
    for power in y_powers:
        _, y = at(1, 10.0 ** power)
        elements += [_line("grid", (left, y), (right, y)),
                     _text(left - 6, y + 4, f"{10.0 ** power:g}", "faint end")]

    terabytes, peak = report.peak_bytes_per_second / 1e12, report.peak_tflops
    corner, slope = at(peak / terabytes, peak), at(0.7, 0.7 * terabytes)
    elements += [_line("roof", at(0.1, 0.1 * terabytes), corner, (right, corner[1])),
                 _text(right - 6, corner[1] - 24, f"arithmetic: {peak:.0f} TFLOP/s in FP32", "end"),
                 _text(slope[0] + 8, slope[1] + 12, f"memory: {terabytes:.2f} TB/s")]
    for run, words in points:
        x, y = at(run.flops / run.bytes, run.tflops)
        elements += [f'<circle class="ours" cx="{x:.1f}" cy="{y:.1f}" r="4"/>',
                     _text(x + 9, y + 5, words)]
    return _svg(report, "The roofline: what limits each kernel", bottom + 48, elements)
