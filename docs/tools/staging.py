"""Turns a page as git hosts read it into one that Doxygen reads.

Doxygen 1.9.4 knows neither <details> nor CUDA, and cannot link to a heading of another page.
"""

import html
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from markdown import CODE_SPAN, FENCE, HEADING, ROOT, anchor, destination, headings, links, read
from regions import REGION, parse


def page_id(file: Path) -> str:
    """The name of a page, or of a source that a page links to, on the site."""
    if file == ROOT / "README.md":
        return "index"
    name = str(file.relative_to(ROOT)).removeprefix("docs/").removesuffix(".md")
    return ("" if file.suffix == ".md" else "source-") + re.sub(r"[/.]", "-", name.lower())


def page_start(name: str, title: str) -> str:
    """With \\page in place of a heading, Doxygen would name the page after its file's path."""
    title = title.replace(". ", ".\N{NO-BREAK SPACE}")  # Or "10. " starts a numbered list.
    return f"\\mainpage {title}\n" if name == "index" else f"# {title} {{#{name}}}\n"


def raw(markup: str) -> str:
    return f"\n\\htmlonly[block]{markup}\\endhtmlonly\n"


def code_block(language: str, code: str) -> str:
    """site.js adds the colours that Doxygen lacks, and goes by the class."""
    parser = ".cpp" if language in ("cuda", "cpp") else ".unparsed"
    return f'<div class="{language or "text"}">\n\\code{{{parser}}}\n{code}\\endcode\n</div>\n'


def source_page(file: Path) -> str:
    path = str(file.relative_to(ROOT))
    return (f'{page_start(page_id(file), path)}\n<div class="cuda">\n'
            f"\\include{{lineno}} {path}\n</div>\n")


def _lesson_sources(page: Path) -> str:
    files = sorted(file for pattern in ("*.cu", "*.cuh", "*.h", "*.hpp")
                   for file in (ROOT / "lessons" / page.stem).glob(pattern))
    names = (f"[{file.name}]({os.path.relpath(file, page.parent)})" for file in files)
    return f"This lesson's code: {' · '.join(names)}\n\n" if files else ""


def _code_in_table(span: re.Match[str]) -> str:
    """A table needs its bars escaped. Between backticks, Doxygen would show the backslash."""
    if "\\|" not in span[0]:
        return span[0]
    escaped = re.sub(r"--|[<>&@#%]", r"\\\g<0>", span[0].strip("`"))
    return f"<code>{escaped}</code>"


def _heading(heading: re.Match[str]) -> str:
    level = len(heading[1])
    words = re.sub("`(.*?)`", r"<code>\1</code>", html.escape(heading[2]))
    return raw(f'<h{level} id="{anchor(heading[2])}">{words}</h{level}>') if level > 1 else ""


@dataclass
class Stager:
    """Converts pages, and collects what else the site needs for them."""

    sources: set[Path] = field(default_factory=set)
    figures: dict[str, str] = field(default_factory=dict)  # Name and command.

    def convert(self, page: Path) -> str:
        text = REGION.sub(lambda region: self._region(page, region), read(page))
        result = page_start(page_id(page), headings(text)[0])
        done = 0
        for fence in FENCE.finditer(text):
            result += self._prose(page, text[done:fence.start()])
            result += code_block(fence["language"], fence["code"])
            done = fence.end()
        return result + self._prose(page, text[done:])

    def _region(self, page: Path, region: re.Match[str]) -> str:
        kind, words, _ = parse(region["request"])
        body = region[0].partition("\n")[2].removesuffix("<!-- end -->")
        if kind == "neighbours":
            return _lesson_sources(page) + body
        if kind != "figure":
            return body
        self.figures[words[0]] = words[1]
        return body + raw(
            '<details class="explore"><summary>Explore this run, cell by cell</summary>'
            f'<iframe loading="lazy" title="The run, to explore" src="figures/{words[0]}.html">'
            "</iframe></details>")

    def _prose(self, page: Path, text: str) -> str:
        for link in reversed(list(links(text))):
            text = text[:link.start()] + self._link(page, link) + text[link.end():]
        text = re.sub(r"(?m)^(<details><summary>.*</summary>|</details>)$",
                      lambda tag: raw(tag[0]), text)
        text = re.sub(r"(?m)^\|.*", lambda row: CODE_SPAN.sub(_code_in_table, row[0]), text)
        return HEADING.sub(_heading, text)

    def _link(self, page: Path, link: re.Match[str]) -> str:
        found = destination(page, link["target"])
        if found is None:
            return link[0]
        file, fragment = found
        if link["image"]:
            caption = html.escape(link["text"])
            return raw(f'<figure><img src="figures/{file.name}" alt="{caption}">'
                       f"<figcaption>{caption}.</figcaption></figure>")
        if file.suffix != ".md":
            self.sources.add(file)
        return f"[{link['text']}]({page_id(file)}.html{fragment and '#' + fragment})"
