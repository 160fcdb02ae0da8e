"""The book's generator, and the README's commands: test_book.py CLINIC"""

import re
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "docs/tools"))
import book  # noqa: E402
import course  # noqa: E402
import excerpts  # noqa: E402
from markdown import FENCE, ROOT, read  # noqa: E402
from terminal import open_terminal  # noqa: E402

CLINIC = Path(sys.argv.pop(1))
SOURCE = """\
int before;
// Why.
void f() {
    for (;;) {  // }
        step();
    }
    last();
}
"""


class Excerpts(unittest.TestCase):
    def test_a_listing_is_a_whole_block_with_its_comment(self) -> None:
        self.assertEqual(excerpts.source_excerpt(SOURCE, "void f"), SOURCE.splitlines()[1:])
        self.assertEqual(excerpts.source_excerpt(SOURCE, "for (", "last"),
                         ["for (;;) {  // }", "    step();", "}", "last();"])

    def test_output_shows_where_it_was_cut(self) -> None:
        self.assertEqual(excerpts.output_excerpt("a\nb\n\nc\n", "b", "c"), ["...", "b", "..."])
        self.assertEqual(excerpts.output_excerpt("a\nb\n", "", ""), ["a", "b"])

    def test_a_diff_keeps_the_chosen_hunks(self) -> None:
        old, new = "a\nb\nc\n", "A\nb\nC\n"
        self.assertEqual(excerpts.difference(old, new, 0), ["-a", "+A", " ...", "-c", "+C"])
        self.assertEqual(excerpts.difference(old, new, 0, "C"), ["-c", "+C"])


class Pages(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.page = Path(folder.name) / "page.md"

    def problems(self, text: str, check: bool) -> str:
        self.page.write_text(text, encoding="utf-8")
        return "\n".join(book.update([self.page], CLINIC, check))

    def test_a_stale_page_fails_the_check_until_it_is_rewritten(self) -> None:
        stale = "Before.\n<!-- run 'echo new' -->\nold\n<!-- end -->\nAfter.\n"
        self.assertIn("stale", self.problems(stale, check=True))
        self.assertEqual(read(self.page), stale)
        self.assertEqual(self.problems(stale, check=False), "")
        self.assertEqual(read(self.page), stale.replace("old", "```console\n$ echo new\nnew\n```"))
        self.assertEqual(self.problems(read(self.page), check=True), "")

    def test_a_region_that_cannot_be_made_is_named_and_the_page_is_kept(self) -> None:
        for request, cause in [("run false", "exited with 1"), ("poem", "no region"),
                               ("nvcc", "only a lesson's page"), ("neighbours", "does not list"),
                               ("run true start=gone", "no line has 'gone'"),
                               ("run true colour=red", "colour"),
                               ("edit docs/example.cu float int", "not once"),
                               ("edit docs/example.cu float", "nothing is to replace"),
                               ("measured height", "no text"), ("plot pie Pie", "no plot"),
                               ("run true -->\nProse.\n<!-- run true", "has no <!-- end -->")]:
            text = f"<!-- {request} -->\nold\n<!-- end -->\n"
            self.assertIn(cause, self.problems(text, check=False))
            self.assertEqual(read(self.page), text)

    def test_links_need_their_file_and_their_heading(self) -> None:
        good = "# What, `then`?\n[a](page.md#what-then) [b](https://example.org) `c[0](x)`\n"
        self.assertEqual(self.problems(good, check=True), "")
        self.assertIn("no heading", self.problems(good + "[two\nlines](#what)", check=True))
        self.assertIn("no file", self.problems(good + "![d](gone.svg)", check=True))


class Course(unittest.TestCase):
    def test_every_lesson_is_read_once_and_tiling_opens_its_part(self) -> None:
        lessons = [page for page in course.reading_order() if page.parent.name == "lessons"]
        self.assertEqual(lessons, sorted((ROOT / "docs/lessons").glob("*.md")))
        self.assertEqual([page.stem for page in course.parts()["Tiles"]],
                         ["tiling", "07_barriers", "08_submatrix_stride", "09_tile_bounds"])


class Readme(unittest.TestCase):
    def test_its_commands_work(self) -> None:
        commands = [re.sub(r"^\$ | *#.*", "", line)
                    for fence in FENCE.finditer(read(ROOT / "README.md"))
                    for line in fence["code"].splitlines()
                    if fence["language"] == "sh" or line.startswith("$ ")]
        self.assertIn("./run", commands)
        with open_terminal(CLINIC) as terminal:
            for command in commands:
                if command in ("./run test", "./run docs"):
                    # These would start this test again, or need Doxygen: CI itself runs them.
                    self.assertIn(command, read(ROOT / ".ci/run"))
                else:
                    finds_a_bug = command.startswith(("./run check", "./run practice"))
                    self.assertTrue(terminal.run(command, (1 if finds_a_bug else 0,)))


if __name__ == "__main__":
    unittest.main()
