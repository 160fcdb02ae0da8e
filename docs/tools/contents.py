"""The site's table of contents, for its sidebar and for the page of that name."""

import html

from markdown import ROOT, headings, pages, read
from staging import page_id

PARTS = {"Lessons": "docs/lessons", "Guides": "docs", "Reference": "docs/reference"}
API = {"namespaces": "Namespaces", "annotated": "Classes", "files": "Headers"}


def _part(title: str, entries: dict[str, str]) -> str:
    items = "".join(f'<li><a href="{name}.html">{html.escape(text)}</a></li>'
                    for name, text in entries.items())
    return f"<h2>{title}</h2><ul>{items}</ul>"


def contents() -> str:
    parts = {title: {page_id(page): headings(read(page))[0]
                     for page in pages() if page.parent == ROOT / folder}
             for title, folder in PARTS.items()}
    lists = "".join(_part(title, entries) for title, entries in {**parts, "API": API}.items())
    return f'<div class="parts">{lists}</div>'
