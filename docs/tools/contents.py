"""The site's table of contents, for its sidebar and for the page of that name."""

import html

import course
from markdown import ROOT, headings, pages, read
from staging import page_id

FOLDERS = {"Guides": "docs", "Reference": "docs/reference"}
API = {"namespaces": "Namespaces", "annotated": "Classes", "files": "Headers"}


def _part(title: str, entries: dict[str, str]) -> str:
    items = "".join(f'<li><a href="{name}.html">{html.escape(text)}</a></li>'
                    for name, text in entries.items())
    return f"<h2>{title}</h2><ul>{items}</ul>"


def contents() -> str:
    parts = course.parts()
    others = [page for page in pages() if page not in course.reading_order()]
    parts |= {title: [page for page in others if page.parent == ROOT / folder]
              for title, folder in FOLDERS.items()}
    named = {title: {page_id(page): headings(read(page))[0] for page in part}
             for title, part in parts.items()}
    lists = "".join(_part(title, entries) for title, entries in {**named, "API": API}.items())
    return f'<div class="parts">{lists}</div>'
