"""Chromium, worked as a reader works it: with keys, clicks and taps, on what is in the window."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from selenium.webdriver import Chrome, ChromeOptions
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

# Selenium's own is_displayed() is true of what lies outside the window, or under something else.
IN_VIEW = """
const box = arguments[0].getClientRects()[0];
return box !== undefined && box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight &&
    box.right <= innerWidth && arguments[0].contains(
        document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2));
"""
MIDDLE = """
const box = arguments[0].getClientRects()[0];
return [box.left + box.width / 2, box.top + box.height / 2];
"""
# Waits until an element has not moved for ten frames, and gives its height in the window.
RESTING_TOP = """
const [element, done] = arguments;
(function watch(last, frames) {
    const top = element.getBoundingClientRect().top;
    if (frames === 10) done(top);
    else requestAnimationFrame(() => watch(top, top === last ? frames + 1 : 0));
})();
"""


def _program(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise FileNotFoundError(f"{name} is not on the PATH; .ci/run installs it")
    return path


class Reader:
    def __init__(self, site: Path, width: int, height: int, phone: bool) -> None:
        # Selenium has few type annotations.
        options: Any = ChromeOptions()
        options.binary_location = _program("chromium")
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--disable-component-update"]
        for flag in flags + ["--no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(flag)
        self.browser: Any = Chrome(service=Service(_program("chromedriver")), options=options)
        self.site, self.phone = site, phone
        self.browser.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": phone})
        self.resize(width, height)

    def resize(self, width: int, height: int) -> None:
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": self.phone})

    def set_system_theme(self, theme: str) -> None:
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {
            "features": [{"name": "prefers-color-scheme", "value": theme}]})

    def open(self, address: str) -> None:
        # A page that is open already would not be loaded afresh.
        if self.address().partition("#")[0] == address.partition("#")[0]:
            self.browser.get("about:blank")
        self.browser.get(f"{self.site.as_uri()}/{address}")

    def address(self) -> str:
        return str(self.browser.current_url).removeprefix(f"{self.site.as_uri()}/")

    def script(self, code: str, *arguments: object) -> Any:
        return self.browser.execute_script(code, *arguments)

    def wait(self, what: str, condition: Callable[[], object]) -> None:
        WebDriverWait(self.browser, 20, 0.05).until(lambda _: condition(), f"never: {what}")

    def all(self, selector: str) -> list[WebElement]:
        return list(self.browser.find_elements(By.CSS_SELECTOR, selector))

    def find(self, selector: str, words: str = "") -> WebElement:
        found: WebElement | None = self.script(
            "return [...document.querySelectorAll(arguments[0])]"
            ".find((element) => element.textContent.includes(arguments[1]))", selector, words)
        assert found, f"{self.address()} has no {selector} with '{words}'"
        return found

    def sees(self, element: WebElement) -> bool:
        return bool(self.script(IN_VIEW, element))

    def top(self, element: WebElement) -> float:
        return float(self.browser.execute_async_script(RESTING_TOP, element))

    def _actions(self) -> Any:
        actions: Any = ActionChains
        return actions(self.browser, duration=0)

    def press(self, *keys: str) -> None:
        self._actions().send_keys(*keys).perform()

    def scroll_to(self, element: WebElement) -> WebElement:
        """Turns the wheel until the element is in the middle of the window."""
        width, height = self.script("return [innerWidth, innerHeight]")
        self.browser.execute_cdp_cmd("Input.dispatchMouseEvent", {
            "type": "mouseWheel", "x": width * 0.6, "y": height / 2,
            "deltaX": 0, "deltaY": self.top(element) - height / 2})
        self.wait("the wheel scrolls the page", lambda: self.sees(element))
        self.top(element)
        return element

    def click(self, element: WebElement) -> None:
        assert self.sees(element), f"'{element.get_attribute('outerHTML')}' is not in the window"
        if not self.phone:
            self._actions().move_to_element(element).click().perform()
            return
        x, y = self.script(MIDDLE, element)
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            self.browser.execute_cdp_cmd("Input.dispatchTouchEvent",
                                         {"type": kind, "touchPoints": points})

    def arrives(self, page: str) -> None:
        self.wait(f"at {page}", lambda: self.address().startswith(page) and
                  self.script("return document.readyState") == "complete")

    def search(self, words: str) -> list[WebElement]:
        box = self.find("#query")
        self.click(box)
        self.wait("the box has the keys", lambda: self.browser.switch_to.active_element == box)
        self._actions().key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL).perform()
        self.press(words)
        return self.all("#hits a")
