"""Firefox and WebKit, as the system has them, behind the part of Playwright's interface that tests use.

Playwright drives only its own builds of those two, so they are driven through WebDriver. A test that needs a
part of the interface that is missing here is skipped.
"""

import os
import re
import shutil
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace
from urllib.request import urlopen

import pytest
from selenium import webdriver
from selenium.webdriver import Keys

FIND = Path(__file__).with_name("find_elements.js").read_text("utf-8").replace("export ", "")
FIREFOX_PREFERENCES = {"dom.w3c_touch_events.enabled": 1, "network.proxy.type": 0}


def needed(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"needs {names[0]} on the PATH")


@contextmanager
def launch(name):
    with ExitStack() as stack:
        if name == "firefox":
            options = webdriver.FirefoxOptions()
            options.binary_location = needed("firefox", "firefox-esr")
            options.add_argument("--headless")
            options.enable_bidi = True
            for key, value in FIREFOX_PREFERENCES.items():
                options.set_preference(key, value)
            driver = webdriver.Firefox(options, webdriver.FirefoxService(needed("geckodriver")))
        else:
            program, command = needed("WebKitWebDriver"), [needed("Xvfb"), "-displayfd", "1"]
            screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
            stack.callback(screen.terminate)
            variables = {**os.environ, "DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(program, env=variables)
            driver = webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)
        stack.callback(driver.quit)
        driver.command_executor.client_config.timeout = 30
        yield SimpleNamespace(new_context=lambda **options: Context(driver, **options))


class Partial:
    def __getattr__(self, name):
        pytest.skip(f"only Playwright has {name}")


def until(test, what, timeout=15_000):
    deadline = time.monotonic() + timeout / 1000
    while not (result := test()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.03)
    return result


class Context(Partial):
    """Tabs that share their storage. All contexts use the same, so each empties it when it closes."""

    def __init__(self, driver, viewport, has_touch=False, color_scheme="light", **_options):
        self.driver, self.viewport, self.pages, self.script, self.listeners = driver, viewport, [], None, {}
        self.is_firefox = driver.name == "firefox"
        if has_touch and not self.is_firefox:
            pytest.skip("WebKit's driver cannot touch")
        if color_scheme != "light":
            pytest.skip("only Playwright has a dark scheme")

    def set_default_timeout(self, _milliseconds):
        pass

    def on(self, event, listener):
        self.listeners[event] = listener

    def add_init_script(self, script):
        self.script = script

    def new_page(self):
        self.pages.append(Page(self))
        return self.pages[-1]

    def close(self):
        for page in self.pages:
            for error in page.evaluate("() => { localStorage.clear(); return window.errors ?? []; }"):
                self.listeners["weberror"](SimpleNamespace(error=error))
            page.driver.close()
            self.driver.switch_to.window(self.driver.window_handles[0])


class Finder(Partial):
    """Elements, as a list of steps that find_elements.js follows."""

    def _then(self, *step):
        return Locator(self.page, [*self.steps, step])

    def locator(self, selector):
        return self._then("css", selector)

    def frame_locator(self, selector):
        return self.locator(selector)._then("frame")

    def get_by_role(self, role, name=None, exact=False):
        return self._then("role", role, name and _pattern(name, exact))

    def get_by_label(self, label, exact=False):
        return self._then("label", _pattern(label, exact))

    def get_by_text(self, text):
        return self._then("text", _pattern(text, False))


def _pattern(text, exact):
    return (
        text.pattern if isinstance(text, re.Pattern) else f"^{re.escape(text)}$" if exact else re.escape(text)
    )


class Page(Finder):
    def __init__(self, context):
        self.context, self.page, self.steps = context, self, []
        # WebKit takes no clicks in a tab that the driver has opened.
        context.driver.switch_to.new_window("tab" if context.is_firefox else "window")
        self.handle = context.driver.current_window_handle
        self.mouse = SimpleNamespace(
            move=lambda x, y: self.point([_move(x, y)]),
            down=lambda: self.point([DOWN]),
            up=lambda: self.point([UP]),
            click=lambda x, y: self.point([_move(x, y), DOWN, UP]),
            dblclick=lambda x, y: self.point([_move(x, y), DOWN, UP, DOWN, UP]),
        )
        self.touchscreen = SimpleNamespace(tap=lambda x, y: self.touch([[(x, y)]]))
        self.keyboard = SimpleNamespace(press=self.press, type=lambda text: [*map(self.press, text)])
        self.set_viewport_size(context.viewport)

    @property
    def driver(self):
        if (driver := self.context.driver).current_window_handle != self.handle:
            driver.switch_to.window(self.handle)
        return driver

    @property
    def url(self):
        return self.driver.current_url

    def title(self):
        return self.driver.title

    def set_viewport_size(self, size):
        if self.context.is_firefox:
            self.driver.browsing_context.set_viewport(context=self.handle, viewport=size)
        else:
            self.driver.set_window_size(size["width"], size["height"] + 100)

    def goto(self, address):
        self.driver.get(address)
        if self.context.script:
            self.evaluate(f"() => {{ localStorage.clear(); sessionStorage.clear(); {self.context.script} }}")
            self.driver.refresh()
        self._watch_errors()

    def reload(self):
        self.driver.refresh()
        self._watch_errors()

    def _watch_errors(self):
        # WebKit's driver may return before the modules of a page have run.
        self.wait_for_function("() => document.readyState === 'complete'")
        self.evaluate("""() => {
            window.errors = [];
            window.onerror = window.onunhandledrejection = (error) => {
                window.errors.push(String(error.reason ?? error));
            };
        }""")

    def evaluate(self, code, argument=None):
        script = f"const value = ({code}); return value instanceof Function ? value(arguments[0]) : value"
        return self.driver.execute_script(script, argument)

    def wait_for_function(self, code, timeout=15_000):
        until(lambda: self.evaluate(f"() => Boolean(({code})())"), code, timeout)

    def wait_for_selector(self, selector, **options):
        self.locator(selector).first.wait_for(**options)

    def wait_for_timeout(self, milliseconds):
        time.sleep(milliseconds / 1000)

    def screenshot(self, path):
        self.driver.save_screenshot(path)

    @contextmanager
    def expect_download(self):
        """The driver has no downloads, so this catches the click on the link, and fetches its file."""
        self.evaluate("""() => {
            window.link = null;
            HTMLAnchorElement.prototype.click = function () { window.link = [this.href, this.download]; };
        }""")
        yield (download := SimpleNamespace())
        address, name = until(lambda: self.evaluate("window.link"), "a download")
        with urlopen(address) as response, tempfile.NamedTemporaryFile(delete=False) as file:
            shutil.copyfileobj(response, file)
        download.value = SimpleNamespace(suggested_filename=name, path=lambda: file.name)

    def point(self, actions):
        self.driver.execute("actions", {"actions": [_source("mouse", "mouse", actions)]})

    def touch(self, paths):
        def actions(path):
            for before, at in zip([None, *path], path, strict=False):
                yield from [_move(*at), PAUSE if before else DOWN] if at else [PAUSE, PAUSE]
            yield UP

        sources = [_source("touch", f"finger {id}", [*actions(path)]) for id, path in enumerate(paths)]
        self.driver.execute("actions", {"actions": sources})

    def press(self, combination):
        def value(name):
            name = re.sub("^Digit", "", name)
            return name if len(name) == 1 else getattr(Keys, re.sub(r"\B([A-Z])", r"_\1", name).upper())

        keys = [value(name) for name in re.split(r"(?<=.)\+", combination)]
        steps = [("keyDown", key) for key in keys] + [("keyUp", key) for key in reversed(keys)]
        actions = [{"type": kind, "value": key} for kind, key in steps]
        self.driver.execute("actions", {"actions": [{"type": "key", "id": "keys", "actions": actions}]})


DOWN, UP, PAUSE = {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}, {"type": "pause"}


def _move(x, y):
    return {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}


def _source(kind, id, actions):
    return {"type": "pointer", "id": id, "parameters": {"pointerType": kind}, "actions": actions}


class Locator(Finder):
    def __init__(self, page, steps):
        self.page, self.steps = page, steps

    def nth(self, index):
        return self._then("nth", index)

    @property
    def first(self):
        return self.nth(0)

    def evaluate_all(self, code, argument=None):
        script = f"{FIND}; return ({code})(findElements(arguments[0]), arguments[1])"
        return self.page.driver.execute_script(script, self.steps, argument)

    def evaluate(self, code, argument=None):
        """Waits until there is exactly one such element."""
        code = f"(found, argument) => found.length === 1 && [({code})(found[0], argument)]"
        return until(lambda: self.evaluate_all(code, argument), self.steps)[0]

    def count(self):
        return self.evaluate_all("found => found.length")

    def is_visible(self):
        return self.evaluate_all("found => found.some(isShown)")

    def wait_for(self, state="visible", timeout=15_000):
        tests = {"visible": self.is_visible, "hidden": lambda: not self.is_visible(), "attached": self.count}
        until(tests[state], self.steps, timeout)

    def text_content(self):
        return self.evaluate("element => element.textContent")

    def inner_text(self):
        return self.evaluate("element => element.innerText || element.textContent")

    def all_inner_texts(self):
        return self.evaluate_all("found => found.map(each => each.innerText || each.textContent)")

    def input_value(self):
        return self.evaluate("element => element.value")

    def get_attribute(self, name):
        return self.evaluate("(element, name) => element.getAttribute(name)", name)

    def bounding_box(self):
        return self.evaluate("boxInWindow")

    def focus(self):
        self.evaluate("element => element.focus()")

    def scroll_into_view_if_needed(self):
        self.evaluate("element => element.scrollIntoView({block: 'nearest'})")

    def _middle(self):
        until(lambda: self.evaluate("element => isShown(element) && !element.disabled"), self.steps)
        self.scroll_into_view_if_needed()
        box = self.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self):
        self.page.mouse.click(*self._middle())

    def dblclick(self):
        self.page.mouse.dblclick(*self._middle())

    def tap(self, force=False):
        self.page.touchscreen.tap(*self._middle())

    def fill(self, text):
        code = """(field, text) => {
            field.focus();
            field.select();
            document.execCommand(text ? "insertText" : "delete", false, text);
        }"""
        self.evaluate(code, text)

    def select_option(self, label=None, index=None):
        code = """(menu, [label, index]) => {
            menu.selectedIndex = index ?? [...menu.options].findIndex((option) => option.label === label);
            for (const type of ["input", "change"]) menu.dispatchEvent(new Event(type, {bubbles: true}));
        }"""
        self.evaluate(code, [label, index])
