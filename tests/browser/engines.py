"""One window in each browser engine, behind the few calls that test_engines.py needs.

Playwright drives only its own builds of Firefox and WebKit, so the system's are driven by WebDriver.
"""

import os
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin

from tests.support import programs
from tests.support.waiting import PATIENCE, eventually

_KEEP_ERRORS = """() => {
    window.errors = [];
    addEventListener("error", ({ message }) => errors.push(message));
    addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
}"""
_TEXT_OF = """(selector) => [...document.querySelectorAll(selector)].filter((node) => node.checkVisibility())
    .map((node) => `${node.textContent} `).join("")"""


class Window:
    """Elements are named by CSS selectors. A subclass has `run`, which calls a JavaScript function in the page."""

    def open(self, url):
        assert self.errors() == []
        self._go(url)
        self.run(_KEEP_ERRORS)

    def errors(self):
        """What the page has thrown and not caught, since it loaded."""
        return self.run("() => window.errors ?? []")

    def text(self, selector):
        """The text of the matching elements that are on show. It is empty only if there are none."""
        return self.run(_TEXT_OF, selector)

    def sees(self, selector, text=" "):
        eventually(lambda: text in self.text(selector), f"{text!r} in {selector}")

    def resize(self, width, height):
        self._resize(width, height)
        eventually(lambda: self.run("() => [innerWidth, innerHeight]") == [width, height], "the new size")
        self.run("() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(() => drawn(true))))")


class PlaywrightWindow(Window):
    def __init__(self, page):
        self._page = page

    def run(self, function, argument=None):
        return self._page.evaluate(function, argument)

    def click(self, selector):
        self._page.locator(selector).first.click()

    def enter(self, selector, text):
        self._page.locator(selector).first.fill(text)
        self._page.keyboard.press("Enter")

    def turn_wheel(self, selector):
        self._page.locator(selector).first.hover()
        self._page.mouse.wheel(0, -120)

    def screenshot(self, path):
        self._page.screenshot(path=path)

    def _go(self, url):
        self._page.goto(url)

    def _resize(self, width, height):
        self._page.set_viewport_size({"width": width, "height": height})


class WebDriverWindow(Window):
    def __init__(self, driver):
        self._driver = driver
        driver.implicitly_wait(PATIENCE)

    def run(self, function, argument=None):
        return self._driver.execute_script(f"return ({function})(arguments[0])", argument)

    def click(self, selector):
        self._find(selector).click()

    def enter(self, selector, text):
        field = self._find(selector)
        field.clear()
        field.send_keys(text, webdriver.Keys.ENTER)

    def turn_wheel(self, selector):
        origin = ScrollOrigin.from_element(self._find(selector))
        actions = webdriver.ActionChains(self._driver)
        actions.scroll_from_origin(origin, 0, -120).perform()
        actions.reset_actions()  # Or WebKit would take the next turn for the same one.

    def screenshot(self, path):
        self._driver.save_screenshot(path)

    def _find(self, selector):
        return self._driver.find_element("css selector", selector)

    def _go(self, url):
        self._driver.get(url)

    def _resize(self, width, height):
        frame = self.run("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
        self._driver.set_window_size(width + frame[0], height + frame[1])


class FirefoxWindow(WebDriverWindow):
    def _resize(self, width, height):
        """Its window cannot be as narrow as a phone, but the page in it can."""
        size = {"width": width, "height": height}
        self._driver.browsing_context.set_viewport(self._driver.current_window_handle, viewport=size)


@contextmanager
def firefox(home):
    browser, driver_program = programs.firefox()
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = browser, True
    options.add_argument("--headless")
    options.set_preference("network.proxy.type", 0)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver_program, env=_environment(home))) as driver:
        yield FirefoxWindow(driver)


@contextmanager
def webkit(home):
    driver_program, xvfb = programs.webkit()
    style = (
        home / ".config" / "gtk-3.0" / "gtk.css"
    )  # Shrinks the toolbar, so that the window can be as narrow as a phone.
    style.parent.mkdir(parents=True)
    style.write_text("* { min-width: 0; padding: 0; margin: 0; font-size: 4px; }")
    with _display(xvfb) as display:
        service = webdriver.WebKitGTKService(driver_program, env=_environment(home) | {"DISPLAY": display})
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield WebDriverWindow(driver)


def _environment(home):
    """With none of the user's profile, desktop or proxy."""
    return {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}


@contextmanager
def _display(xvfb):
    """An X display that nobody sees, since WebKitGTK has no headless mode."""
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            number = process.stdout.readline().strip()
            assert number, "Xvfb did not start"
            yield f":{number}"
        finally:
            process.terminate()
