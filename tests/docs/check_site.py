"""The files of the built site: check_site.py FOLDER"""

import html
import re
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SITE = Path(sys.argv.pop(1)).resolve()
BOOK = [SITE / "index.html", *sorted(SITE.glob("lessons-[0-9]*.html")),
        *sorted(SITE.glob("reference-*.html")),
        *(SITE / f"{page.stem}.html" for page in sorted(ROOT.glob("docs/*.md")))]


def read(file: Path) -> str:
    return file.read_text(encoding="utf-8")


class Site(unittest.TestCase):
    def assert_leads_somewhere(self, address: str) -> None:
        name, _, anchor = address.partition("#")
        target = read(SITE / name)
        self.assertTrue(not anchor or f'id="{anchor}"' in target, address)

    def test_pages_need_only_files_that_are_there(self) -> None:
        self.assertGreater(len(BOOK), 25)
        for page in BOOK:
            for address in re.findall(r'(?:src=|<link href=)"([^"]*)"', read(page)):
                self.assertTrue((SITE / address).is_file(), f"{page.name} needs {address}")
            for address in re.findall(r'<a href="([^":#][^":]*)"', read(page)):
                self.assert_leads_somewhere(address)

    def test_every_hit_of_a_search_leads_somewhere(self) -> None:
        addresses = re.findall(r'"url": "([^"]*)"', read(SITE / "search_index.js"))
        self.assertGreater(len(addresses), len(BOOK))
        for address in addresses:
            self.assert_leads_somewhere(address)

    def test_the_contents_name_every_page(self) -> None:
        contents = read(SITE / "contents.html").partition('<div class="contents">')[2]
        for page in BOOK[1:]:
            self.assertIn(f'href="{page.name}"', contents)

    def test_no_markup_is_left_in_the_text(self) -> None:
        for page in BOOK:
            text = re.sub(r'(?s)<div class="fragment">.*?<!-- fragment -->', "", read(page))
            self.assertEqual(re.findall(r".{0,30}\\\|.{0,30}", text), [])
            text = re.sub(r"(?s)<code>.*?</code>", "", text)
            self.assertEqual(re.findall(r".{0,30}(?:`|\*\*|\]\(|\| --|htmlonly).{0,30}", text), [])
        self.assertIn("<code>--backend auto|gpu|cpu</code>", read(SITE / "reference-lessons.html"))

    def test_a_lesson_has_its_number_in_its_title(self) -> None:
        for page in SITE.glob("lessons-[0-9]*.html"):
            number = page.name.removeprefix("lessons-")[:2]
            self.assertIn(f'<div class="title">{number}.', read(page))

    def test_a_lesson_links_each_of_its_sources_whose_lines_have_their_numbers(self) -> None:
        sources = sorted(ROOT.glob("lessons/[0-9]*/*.cu*"))
        self.assertGreater(len(sources), 25)
        for source in sources:
            name = f"source-lessons-{source.parent.name}-{source.name.replace('.', '-')}.html"
            self.assertIn(f'href="{name}"', read(SITE / f"lessons-{source.parent.name}.html"))
            lines = re.findall(r'<span class="lineno"> *(\d+)</span>(.*)', read(SITE / name))
            shown = [(int(number), html.unescape(re.sub("<.*?>", "", line)).rstrip())
                     for number, line in lines]
            self.assertEqual(shown, list(enumerate(read(source).splitlines(), 1)))


if __name__ == "__main__":
    unittest.main()
