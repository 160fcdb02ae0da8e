"""What the other tools need to know about the book's Markdown pages."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HEADING = re.compile(r"^(#+) (.*)$", re.MULTILINE)
LINK = re.compile(r"(?P<image>!?)\[(?P<text>(?:[^\[\]`]|`[^`]*`)*)\]\((?P<target>[^)\s]+)\)")
FENCE = re.compile(r"^```(?P<language>\w*)\n(?P<code>.*?)^```$", re.MULTILINE | re.DOTALL)
CODE_SPAN = re.compile(r"`[^`]*`")


class PageError(Exception):
    """A page asks for something that does not exist, or a command in it fails."""


def pages() -> list[Path]:
    return [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def fenced(language: str, lines: list[str]) -> str:
    return "\n".join([f"```{language}", *(line.rstrip() for line in lines), "```\n"])


def table(head: Sequence[str], rows: Iterable[Sequence[str]], names: int = 1) -> str:
    """Some columns of names, and then columns of numbers."""
    rule = ["---"] * names + ["---:"] * (len(head) - names)
    return "".join(f"| {' | '.join(row)} |\n" for row in [head, rule, *rows])


def prose(text: str) -> str:
    """A page without its listings and comments."""
    return re.sub(r"<!--.*?-->", "", FENCE.sub("", text), flags=re.DOTALL)


def anchor(heading: str) -> str:
    """The anchor that git hosts give a heading."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def headings(text: str) -> list[str]:
    return [match[2] for match in HEADING.finditer(prose(text))]


def links(text: str) -> Iterator[re.Match[str]]:
    """The links of some prose. Code such as `runs[best](a)` only looks like one."""
    spans = [span.span() for span in CODE_SPAN.finditer(text)]
    for link in LINK.finditer(text):
        if not any(start < link.start() < end for start, end in spans):
            yield link


def destination(page: Path, target: str) -> tuple[Path, str] | None:
    """The file and the anchor that a link leads to, or None if it leaves the project."""
    if re.match(r"\w+:", target):
        return None
    name, _, fragment = target.partition("#")
    return (page.parent / name).resolve() if name else page, fragment


def broken_links(page: Path) -> Iterator[str]:
    for link in links(prose(read(page))):
        if (found := destination(page, link["target"])) is None:
            continue
        file, fragment = found
        if not file.is_file():
            yield f"the link to {link['target']} leads to no file"
        elif fragment and fragment not in map(anchor, headings(read(file))):
            yield f"the link to {link['target']} leads to no heading"
