"""What the site's search looks through. Doxygen's own finds names, and none of the book's words."""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import dropwhile
from pathlib import Path
from xml.etree import ElementTree

import course
from markdown import (FENCE, HEADING, LINK, ROOT, anchor, destination, headings, links, pages,
                      prose, read)
from staging import page_id

GLOSSARY = ROOT / "docs/glossary.md"
LESSONS = ROOT / "docs/lessons"
BOLD = re.compile(r"\*\*(\w[\w /-]*)\*\*")
CUDA_NAME = re.compile(r"\b(?:__[a-z]+(?:__)?|[a-z]+[A-Z]\w+|dim3|float4)\b")


@dataclass
class Entry:
    """A section of a page, or a name in the API. search.js weighs the fields."""

    url: str
    title: str
    symbol: str = ""
    heading: str = ""
    text: str = ""
    parts: str = ""  # The words within names such as cudaErrorIllegalAddress.
    introduced: str = ""  # Bold words and names of CUDA's, at their first use in the lessons.
    taught: str = ""  # The terms for which the glossary sends a reader here.


def _split(page: Path) -> Iterator[tuple[str, str, str]]:
    """Each heading, with the prose and the listings under it."""
    text = re.sub(r"(?s)<!-- neighbours -->.*|<!--.*?-->|</?details>|</?summary>", "", read(page))
    # With a margin, no line of a listing looks like a heading.
    parts = HEADING.split(FENCE.sub(lambda fence: fence[0].replace("\n#", "\n #"), text))
    for heading, body in zip(parts[2::3], parts[3::3]):
        yield heading, prose(body), " ".join(fence["code"] for fence in FENCE.finditer(body))


def _new(words: list[str], known: set[str]) -> set[str]:
    """The words that were not yet known, and are from now on. A plural counts as its singular."""
    new = {word.lower() for word in words if word.lower().removesuffix("s") not in known}
    known.update(word.removesuffix("s") for word in new)
    return new


def _sections(page: Path, known: dict[str, set[str]]) -> Iterator[Entry]:
    title, url = headings(read(page))[0], f"{page_id(page)}.html"
    for heading, body, code in _split(page):
        if heading == title:
            entry = Entry(url, title, heading=f"{title} {page.stem}")
            if page.parent == LESSONS:
                entry.heading += f" lesson {int(page.stem[:2])}"
        else:
            entry = Entry(f"{url}#{anchor(heading)}", f"{title} › {heading}".replace("`", ""),
                          heading=heading)
        plain = re.sub(r"`|\*\*|\\|\||:?---+:?", "", LINK.sub(r"\g<text>", body))
        entry.text = " ".join(f"{plain} {code}".split())
        names = " ".join(re.findall(r"\w+[a-z][A-Z]\w+", entry.text))
        entry.parts = re.sub("(?<=[a-z])(?=[A-Z])", " ", names)
        if page in course.reading_order():
            stressed = " ".join(BOLD.findall(body) + CUDA_NAME.findall(body)).split()
            new = _new(stressed, known["prose"]) | _new(CUDA_NAME.findall(code), known["listings"])
            entry.introduced = " ".join(sorted(new))
        yield entry


def _mark_taught(book: dict[Path, list[Entry]]) -> None:
    """Gives each term of the glossary to its lesson: to the section that first speaks of it."""
    for term, body, _ in dropwhile(lambda section: section[0] != "Terms", _split(GLOSSARY)):
        found = (destination(GLOSSARY, link["target"]) for link in links(body))
        teaching = [place[0] for place in found if place and place[0] in course.reading_order()]
        if teaching:
            sections, word = book[teaching[0]], term.lower().split()[0].removesuffix("ing")
            speaking = [section for section in sections if word in section.text.lower()]
            (speaking or sections)[0].taught += f" {term}"


def _symbols(tag_file: Path) -> Iterator[Entry]:
    for scope in ElementTree.parse(tag_file).iter("compound"):
        if scope.get("kind") not in ("namespace", "class", "struct"):
            continue
        name = scope.findtext("name", "")
        yield Entry(scope.findtext("filename", ""), name, symbol=name)
        for member in scope.iter("member"):
            symbol = f"{name}::{member.findtext('name')}"
            yield Entry(f"{member.findtext('anchorfile')}#{member.findtext('anchor')}", symbol,
                        symbol=symbol)


def search_index(tag_file: Path) -> str:
    """A script, since a page that is opened as a file may not fetch JSON."""
    known: dict[str, set[str]] = {"prose": set(), "listings": set()}
    book = {page: list(_sections(page, known))
            for page in dict.fromkeys([*course.reading_order(), *pages()])}
    _mark_taught(book)
    entries = [entry for sections in book.values() for entry in sections] + list(_symbols(tag_file))
    return f"window.searchEntries = {json.dumps(list(map(asdict, entries)))};\n"
