"""Writes the generated regions of a page. docs/contributing.md describes each kind."""

import inspect
import os
import re
import shlex
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import bench_plots
import course
import excerpts
import measured
from markdown import ROOT, PageError, fenced, headings, read
from plain_nvcc import main_of, nvcc_line, solution
from terminal import Terminal

FIGURES = ROOT / "docs/figures"
REGION = re.compile(r"^<!-- (?!end -->)(?P<request>.*?) -->\n.*?^<!-- end -->$",
                    re.MULTILINE | re.DOTALL)


def parse(request: str) -> tuple[str, list[str], dict[str, str]]:
    """Splits `kind word... option=value...`."""
    kind, *words = shlex.split(request)
    options = [word for word in words if re.match(r"[a-z]+=", word)]
    return (kind, [word for word in words if word not in options],
            {key: value for key, _, value in (option.partition("=") for option in options)})


def lesson_titles(terminal: Terminal) -> dict[str, str]:
    return dict(re.findall(r"(?m)^\s*(\d\d_\w+) +(.*)$", terminal.run("./run list")))


def draw(terminal: Terminal, command: str, suffix: str) -> str:
    """What a command's --figure writes. It may find a fault, which is what most figures show."""
    file = terminal.folder / f"figure{suffix}"
    terminal.run(f"{command} --figure {file.name}", (0, 1))
    return read(file)


@dataclass
class Writer:
    """The regions of one page, which run in order at one terminal."""

    page: Path
    terminal: Terminal
    titles: dict[str, str]
    figures: dict[Path, str] = field(default_factory=dict)
    outputs: dict[str, str] = field(default_factory=dict)

    def rewritten(self) -> str:
        return REGION.sub(self._region, read(self.page))

    def _region(self, region: re.Match[str]) -> str:
        if "\n<!-- " in region[0].removesuffix("<!-- end -->"):
            raise PageError(f"<!-- {region['request']} --> has no <!-- end -->")
        kind, words, options = parse(region["request"])
        write: Callable[..., str] | None = getattr(self, f"write_{kind}", None)
        if write is None:
            raise PageError(f"there is no region of the kind '{kind}'")
        try:
            inspect.signature(write).bind(*words, **options)
        except TypeError as error:
            raise PageError(f"<!-- {region['request']} -->: {error}") from error
        return f"<!-- {region['request']} -->\n{write(*words, **options)}<!-- end -->"

    def _source(self, name: str) -> Path:
        """A bare name is in the folder of the page's lesson."""
        return ROOT / name if "/" in name else ROOT / "lessons" / self.page.stem / name

    def _link(self, text: str, file: Path) -> str:
        return f"[{text}]({os.path.relpath(file, self.page.parent)})"

    def _title(self, page: Path) -> str:
        if page.stem in self.titles:
            return f"{page.stem[:2]}. {self.titles[page.stem]}"
        return headings(read(page))[0]

    def _image(self, name: str, caption: str, svg: str) -> str:
        self.figures[FIGURES / f"{name}.svg"] = svg
        return f"!{self._link(caption, FIGURES / f'{name}.svg')}\n"

    def write_title(self) -> str:
        return f"# {self._title(self.page)}\n"

    def write_neighbours(self) -> str:
        order = course.reading_order()
        if self.page not in order:
            raise PageError("it has no neighbours: docs/tools/course.py does not list it")
        here = order.index(self.page)
        parts = [f"{word}: {self._link(self._title(page), page)}"
                 for word, index in (("Previous", here - 1), ("Next", here + 1))
                 if index >= 0 for page in order[index:index + 1]]
        return " · ".join([*parts, self._link("All lessons", ROOT / "README.md#lessons")]) + "\n"

    def write_lessons(self) -> str:
        rows = ["Lesson | Title |", "--- | --- |"]
        for part, pages in course.parts().items():
            rows.append(f"**{part}** | |")
            for page in pages:
                number, name = "", page.stem
                if name in self.titles:
                    number, name = f"{name[:2]} ", name[3:].replace("_", " ")
                title = self.titles.get(page.stem) or self._title(page)
                rows.append(f"{number}{self._link(name, page)} | {title} |")
        return "".join(f"| {row}\n" for row in rows)

    def write_nvcc(self, size: str = "") -> str:
        lesson = course.lessons().get(self.page.stem)
        if lesson is None:
            raise PageError("only a lesson's page has a line for nvcc")
        main = self._link("a small `main`", main_of(lesson))
        return (f"With a GPU, nvcc alone can build and run `{solution(lesson).name}`.\n"
                f"It only needs {main}, which compares it with a loop on the CPU:\n\n" +
                fenced("sh", [nvcc_line(lesson, size)]))

    def write_listing(self, name: str, start: str, through: str = "") -> str:
        return fenced("cuda", excerpts.source_excerpt(read(self._source(name)), start, through))

    def write_diff(self, old: str = "buggy.cu", new: str = "fixed.cu", context: str = "1",
                   having: str = "") -> str:
        texts = read(self._source(old)), read(self._source(new))
        return fenced("diff", excerpts.difference(*texts, int(context), having))

    def write_edit(self, name: str, *pairs: str) -> str:
        """Asks the reader to change a copy of a source, and makes that copy for later regions."""
        if len(pairs) % 2:
            raise PageError(f"nothing is to replace '{pairs[-1]}'")
        source = self._source(name)
        changed = text = read(source)
        for old, new in zip(pairs[::2], pairs[1::2]):
            if changed.count(old) != 1:
                raise PageError(f"{name} has '{old}' {changed.count(old)} times, and not once")
            changed = changed.replace(old, new.replace("\\n", "\n"))
        (self.terminal.folder / "try.cu").write_text(changed, encoding="utf-8")
        self.outputs.clear()
        return (fenced("sh", [f"cp {source.relative_to(ROOT)} try.cu"]) + "\n" +
                fenced("diff", excerpts.difference(text, changed, 1)))

    def write_run(self, command: str, status: str = "0", start: str = "", before: str = "") -> str:
        if command not in self.outputs:
            self.outputs[command] = self.terminal.run(command, (int(status),))
        lines = excerpts.output_excerpt(self.outputs[command], start, before)
        return fenced("console", [f"$ {command}", *lines])

    def write_figure(self, name: str, command: str, caption: str) -> str:
        return self._image(name, caption, draw(self.terminal, command, ".svg"))

    def write_hints(self, exercise: str = "") -> str:
        """Of the page's lesson, or of an exercise that starts from a blank page."""
        practice = f"./run practice {exercise or self.page.stem[:2]}"
        given = ""
        while "That was the last" not in given:
            given = self.terminal.run(f"{practice} --hint", (0, 1))
        kept = read(self.terminal.folder / f"practice/{exercise or self.page.stem}.hints.txt")
        hints = [re.sub(r"([<*_#\[])", r"\\\1", " ".join(hint.split()))
                 for hint in re.split(r"Hint \d+ of \d+: ", kept)[1:]]
        verb = "fix" if self._source("buggy.cu").exists() else "write"
        opening = (f"`{practice}` gives you the file. Type it again to have your code judged.\n"
                   if exercise else
                   f"To {verb} it yourself before you read on, type `{practice}`.\n")
        return (opening + "".join(
            f"\n<details><summary>Hint {number}</summary>\n\n{hint}\n\n</details>\n"
            for number, hint in enumerate(hints, 1)) + "\n")

    def write_speed(self) -> str:
        figures = self._link("How this was measured", ROOT / "docs/reference/figures.md#speed")
        return f"{measured.lesson_speed(self.page.stem)}\n{figures}.\n"

    def write_measured(self, name: str) -> str:
        if name not in measured.TEXTS:
            raise PageError(f"docs/tools/measured.py has no text '{name}'")
        return measured.TEXTS[name](measured.report())

    def write_plot(self, name: str, caption: str) -> str:
        plot = getattr(bench_plots, f"{name}_svg", None)
        if plot is None:
            raise PageError(f"docs/tools/bench_plots.py has no plot '{name}'")
        return self._image(name, caption, plot(measured.report()))
