"""Builds the site with Doxygen. A warning fails it."""

import argparse
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from contents import contents
from markdown import ROOT, PageError, pages, read
from regions import FIGURES, draw
from search_index import search_index
from staging import Stager, page_id, page_start, raw, source_page
from terminal import open_terminal


def stage(folder: Path) -> dict[str, str]:
    """Writes the pages for Doxygen. Returns the command of each figure that they embed."""
    stager = Stager()
    texts = {page_id(page): stager.convert(page) for page in pages()}
    texts |= {page_id(source): source_page(source) for source in stager.sources}
    texts["contents"] = page_start("contents", "Contents") + raw(contents())
    folder.mkdir(parents=True)
    for name, text in texts.items():
        (folder / f"{name}.md").write_text(text, encoding="utf-8")
    header = read(ROOT / "docs/site/header.html").replace("$contents", contents())
    (folder / "header.html").write_text(header, encoding="utf-8")
    return stager.figures


def build(output: Path, clinic: Path, theme: Path, lunr: Path) -> None:
    for old in ("pages", "html"):
        shutil.rmtree(output / old, ignore_errors=True)
    figures = stage(output / "pages")
    shutil.copytree(FIGURES, output / "html/figures")

    def draw_page(name: str) -> None:
        with open_terminal(clinic) as terminal:
            page = draw(terminal, figures[name], ".html")
        (output / f"html/figures/{name}.html").write_text(page, encoding="utf-8")

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        drawn = pool.map(draw_page, figures)
        # In a list, Doxygen splits a variable at its spaces unless the value itself has quotes.
        settings = {**os.environ, "OUTPUT": str(output), "PAGES": f'"{output}/pages"',
                    "THEME": str(theme), "LUNR": str(lunr)}
        if subprocess.run(["doxygen", "docs/site/Doxyfile"], cwd=ROOT, env=settings,
                          check=False).returncode != 0:
            raise PageError(f"Doxygen failed or warned; the pages that it read are in {output}")
        list(drawn)
    (output / "html/search_index.js").write_text(search_index(output / "api.tag"), encoding="utf-8")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, required=True, help="html/ is made in this folder")
    parser.add_argument("--clinic", type=Path, required=True)
    parser.add_argument("--theme", type=Path, required=True, help="doxygen-awesome-css's folder")
    parser.add_argument("--lunr", type=Path, required=True, help="lunr.js's folder")
    options = parser.parse_args()
    try:
        build(options.output.resolve(), options.clinic, options.theme.resolve(),
              options.lunr.resolve())
    except (PageError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
