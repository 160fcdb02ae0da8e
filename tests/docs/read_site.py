"""Reads the built site in Chromium, at a desktop's size and at a phone's: read_site.py FOLDER"""

import sys
import unittest
from pathlib import Path

from selenium.webdriver.common.keys import Keys

from reader import Reader

SITE = Path(sys.argv.pop(1)).resolve()
LESSON = "lessons-02_bounds_guard.html"
# Gives what a reader would have to scroll sideways to see, code that is cut within a word,
# and sentences that a table squeezes into a tall strip.
HIDDEN_OR_BROKEN = """
const width = arguments[0];
const all = (selector) => [...document.querySelectorAll(selector)];
const outside = all(".contents td, .contents th").filter(
    (cell) => cell.getBoundingClientRect().right > width);
const broken = all(".contents td code").filter(
    (code) => /^-*\\w{1,20}$/.test(code.textContent) && code.getClientRects().length > 1);
const squeezed = all(".contents td").filter((cell) => cell.offsetWidth > 0 &&
    cell.offsetWidth < 110 && cell.textContent.length > 60);
const faults = [...outside, ...broken, ...squeezed].map((element) => element.textContent);
return document.documentElement.scrollWidth > width ? ["the page", ...faults] : faults;
"""


class InBrowser(unittest.TestCase):
    width, height, phone = 1280, 720, False
    reader: Reader

    @classmethod
    def setUpClass(cls) -> None:
        cls.reader = Reader(SITE, cls.width, cls.height, cls.phone)
        cls.addClassCleanup(cls.reader.browser.quit)


class Desktop(InBrowser):
    def test_search_for_a_word_follow_a_hit_and_go_back(self) -> None:
        reader = self.reader
        reader.open(LESSON)
        place = reader.top(reader.scroll_to(reader.find("#the-fix")))
        hits = reader.search("syncthreads")
        self.assertEqual([reader.sees(hit) for hit in hits[:3]], [True] * 3)
        self.assertIn("syncthreads", hits[0].text)
        reader.click(hits[0])
        reader.arrives("tiling.html")
        reader.browser.back()
        reader.arrives(LESSON)
        self.assertAlmostEqual(reader.top(reader.find("#the-fix")), place, delta=2)
        self.assertFalse(reader.find("#hits").is_displayed())

    def test_the_keys_choose_a_hit(self) -> None:
        reader = self.reader
        reader.open(LESSON)
        hits = reader.search("bank conflict")
        reader.press(Keys.ESCAPE)
        self.assertFalse(hits[0].is_displayed())
        second = reader.search("bank conflict")[1].get_attribute("href")
        reader.press(Keys.DOWN, Keys.DOWN, Keys.UP, Keys.ENTER)
        reader.wait("at the second hit", lambda: reader.browser.current_url == second)
        reader.arrives("glossary.html#bank-conflict")
        self.assertTrue(reader.sees(reader.find("#bank-conflict")))

    def test_back_and_reload_keep_the_place_below_an_unfolded_hint(self) -> None:
        reader = self.reader
        reader.open(LESSON)
        hint = reader.find("details p")
        self.assertFalse(hint.is_displayed())
        reader.click(reader.scroll_to(reader.find("summary", "Hint 1")))
        place = reader.top(reader.scroll_to(reader.find(".contents a", "All lessons")))
        reader.click(reader.find(".contents a", "All lessons"))
        reader.arrives("index.html#lessons")
        for come_back in (reader.browser.back, reader.browser.refresh):
            come_back()
            reader.arrives(LESSON)
            self.assertAlmostEqual(reader.top(reader.find(".contents a", "All lessons")), place,
                                   delta=2)
            self.assertTrue(reader.find("details p").is_displayed())

    def test_page_down_scrolls(self) -> None:
        self.reader.open(LESSON)
        title = self.reader.find(".title")
        self.reader.press(Keys.PAGE_DOWN)
        self.reader.wait("the page moves", lambda: self.reader.top(title) < -self.height / 2)

    def test_a_change_of_height_does_not_jump_to_the_anchor(self) -> None:
        reader = self.reader
        reader.open(f"{LESSON}#predict")
        heading = reader.scroll_to(reader.find("#the-fix"))
        place = reader.top(heading)
        self.addCleanup(reader.resize, self.width, self.height)
        reader.resize(self.width, self.height + 56)  # As when a phone hides its address bar.
        self.assertAlmostEqual(reader.top(heading), place, delta=2)

    def test_the_first_screen_leads_to_the_first_lesson(self) -> None:
        self.reader.open("index.html")
        self.reader.click(self.reader.find(".contents a", "lesson 00"))
        self.reader.arrives("lessons-00_first_kernel.html")

    def test_contents_opens_the_contents(self) -> None:
        reader = self.reader
        reader.open(LESSON)
        reader.click(reader.find("#bar a", "Contents"))
        reader.wait("the contents", lambda: reader.browser.title.startswith("Contents"))
        reader.click(reader.find(".contents a", "Right for one size only"))
        reader.arrives("lessons-03_index_math.html")

    def test_a_finding_leads_to_its_line(self) -> None:
        reader = self.reader
        reader.open("lessons-07_barriers.html")
        link = reader.scroll_to(reader.find(".console a", "buggy.cu:"))
        number = link.text.rpartition(":")[2]
        reader.click(link)
        reader.arrives("source-lessons-07_barriers-buggy-cu.html")
        self.assertTrue(reader.sees(reader.find(".line:has(:target) .lineno", number)))

    def test_every_page_fits_the_window(self) -> None:
        pages = [page.name for pattern in ("index", "glossary", "symptoms", "debugging", "cont*",
                                           "tiling", "roofline", "profiler", "teaching",
                                           "lessons-*", "reference-*", "namespaces", "annotated",
                                           "files")
                 for page in sorted(SITE.glob(f"{pattern}.html"))]
        self.assertGreater(len(pages), 25)
        faults = {}
        for page in pages:
            self.reader.open(page)
            if found := self.reader.script(HIDDEN_OR_BROKEN, self.width):
                faults[page] = found
        self.assertEqual(faults, {})


class Phone(Desktop):
    width, height, phone = 360, 640, True


class Ranking(InBrowser):
    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.reader.open("index.html")  # Once, as each page builds its own index of the words.

    def addresses(self, words: str) -> list[str]:
        hits = self.reader.search(words)
        return list(self.reader.script(
            "return arguments[0].map((hit) => hit.getAttribute('href'))", hits))

    def assert_first(self, firsts: dict[str, str]) -> None:
        for words, start in firsts.items():
            with self.subTest(words):
                self.assertEqual([hit[:len(start)] for hit in self.addresses(words)[:1]], [start])

    def test_the_page_that_teaches_a_word_is_first(self) -> None:
        self.assert_first({
            "syncthreads": "tiling", "__syncthreads()": "tiling", "race": "lessons-07",
            "barrier": "lessons-07", "occupancy": "lessons-14",
            "bank conflict": "lessons-16", "coalescing": "lessons-12", "stride": "lessons-08",
            "shared memory": "tiling", "float4": "lessons-15", "roofline": "roofline",
            "kernel": "lessons-00", "threadIdx": "lessons-00", "cudaMalloc": "lessons-00",
            "what is a guard": "lessons-02", "all zeros": "symptoms.html#all-zeros",
            "lesson 7": "lessons-07", "lesson 07": "lessons-07",
            "compute-sanitizer": "debugging.html", "replace_file": "namespaceclinic.html#"})

    def test_other_forms_of_a_word_find_it(self) -> None:
        self.assert_first({"bank conflicts": "lessons-16", "Races": "lessons-07",
                           "coalesced": "lessons-12", "coalescin": "lessons-12",
                           "synchthreads": "tiling", "syncth": "tiling"})

    def test_the_words_of_tensor_cores_find_their_lessons(self) -> None:
        self.assert_first({"half": "lessons-23", "wmma": "lessons-24", "ldmatrix": "lessons-25",
                           "swizzle": "lessons-26", "TMA": "lessons-27", "wgmma": "lessons-28"})

    def test_the_words_of_an_error_find_its_symptom(self) -> None:
        self.assertIn("symptoms.html#all-zeros", self.addresses("illegal address")[:3])
        self.assertIn("symptoms.html#all-zeros", self.addresses("illegal address encountered")[:3])

    def test_a_word_is_not_found_inside_another(self) -> None:
        found = self.reader.script("return arguments[0].map((hit) => hit.textContent)",
                                   self.reader.search("race"))
        self.assertGreater(len(found), 3)
        for text in found:
            self.assertRegex(text, r"(?i)(?<![bt])rac(e|ing)")

    def test_a_word_that_no_page_has(self) -> None:
        self.assertEqual(self.addresses("a zeppelin^:*"), [])
        self.assertTrue(self.reader.sees(self.reader.find("#hits p", "No page has this")))
        self.assert_first({"race condition": "lessons-07", "zeppelin race": "lessons-07"})
        self.assertTrue(self.reader.sees(self.reader.find("#hits p", "These lack one")))


class Looks(InBrowser):
    def setUp(self) -> None:
        self.reader.open(LESSON)
        self.reader.script("localStorage.clear()")  # The theme that an earlier test chose.
        self.reader.open(LESSON)

    def test_listings_are_coloured(self) -> None:
        self.reader.find(".cuda-word", "threadIdx")
        self.reader.find(".added", "+    if (row >= m || col >= n) return;")

    def test_a_picture_follows_the_site_and_not_the_system(self) -> None:
        reader = self.reader
        self.addCleanup(reader.resize, self.width, self.height)
        reader.resize(self.width, 8000)  # The whole page, so no scrolling shifts the picture.
        picture = reader.find("figure img")
        light = picture.screenshot_as_png
        reader.set_system_theme("dark")
        self.addCleanup(reader.set_system_theme, "light")
        reader.wait("the picture is dark", lambda: picture.screenshot_as_png != light)
        reader.click(reader.find("doxygen-awesome-dark-mode-toggle"))
        reader.wait("the picture is light", lambda: picture.screenshot_as_png == light)

    def test_a_figure_follows_the_theme_and_keeps_its_state_and_the_history(self) -> None:
        reader = self.reader
        background = "return getComputedStyle(document.body).backgroundColor"
        reader.click(reader.scroll_to(reader.find(".explore summary")))
        frame = reader.find(".explore iframe")
        light_page, steps = reader.script(background), reader.script("return history.length")

        reader.browser.switch_to.frame(frame)
        reader.wait("the figure loads", lambda: reader.all("#switch [aria-pressed=false]"))
        reader.find("#facts", "36.6873")
        reader.find("#switch [aria-pressed=false]").click()
        reader.find("#facts", "74.0564")
        light_figure = reader.script(background)
        reader.browser.switch_to.default_content()

        reader.click(reader.find("doxygen-awesome-dark-mode-toggle"))
        self.assertNotEqual(reader.script(background), light_page)
        reader.browser.switch_to.frame(frame)
        reader.wait("the figure is dark", lambda: reader.script(background) != light_figure)
        reader.find("#facts", "74.0564")
        self.assertEqual(reader.script("return history.length"), steps)


if __name__ == "__main__":
    unittest.main()
