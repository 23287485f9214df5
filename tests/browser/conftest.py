"""A real browser for the tests in this folder: Playwright, with the Chromium that is on the PATH."""

import json
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest

# Playwright itself passes the flags that keep Chromium from calling its maker's servers.
FLAGS = ["--disable-gpu", "--disable-quic"]
DESKTOP = {"viewport": {"width": 1200, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@pytest.hookimpl(tryfirst=True)  # before `-m` picks the tests
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent) and "browser" in item.fixturenames:
            item.add_marker(pytest.mark.thorough)


@pytest.fixture(scope="module")  # Playwright holds an event loop, which must not outlast these tests
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="needs the Python package playwright")
    # The headless shell is the same engine without toolbars, and opens a page several times as fast.
    if not (chromium := shutil.which("chromium-headless-shell") or shutil.which("chromium")):
        pytest.skip("needs chromium-headless-shell or chromium on the PATH")
    with api.sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        yield launched
        launched.close()


@pytest.fixture
def complaints():
    """The console errors, exceptions and requests to elsewhere of the pages. Any left fails the test."""
    found = []
    yield found
    assert not found


@pytest.fixture
def open_page(browser, complaints):
    """`open_page(address or path)` gives a page with storage of its own.

    `phone=True` makes it a narrow touch screen, `script` runs before the page's own, and other keywords are
    those of Playwright's `new_context`, such as `color_scheme="dark"`.
    """
    contexts = []

    def open_page(target, *, phone=False, script=None, **options):
        address = target.as_uri() if isinstance(target, Path) else target
        context = browser.new_context(**(PHONE if phone else DESKTOP) | options)
        contexts.append(context)
        context.set_default_timeout(15_000)

        def refuse(route):
            complaints.append(f"a request to elsewhere: {route.request.url}")
            route.abort()

        context.route(lambda url: urlsplit(url)[:2] != urlsplit(address)[:2], refuse)
        context.on("console", lambda message: message.type == "error" and complaints.append(message.text))
        context.on("weberror", lambda error: complaints.append(str(error.error)))
        if script:
            context.add_init_script(script)
        page = context.new_page()
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture(scope="session")
def released_storage():
    """For "player" and "studio", a script that restores what the released page stored in a browser."""
    stored = json.loads(Path(__file__).with_name("released_storage.json").read_text("utf-8"))
    # The script also runs in the blank page with which a tab starts, and that page has no storage.
    script = "if (location.host) Object.assign(localStorage, {})"
    return {page: script.format(json.dumps(items)) for page, items in stored.items()}


@pytest.fixture
def touch_drag():
    """`touch_drag(page, points)` draws a finger through these `(x, y)`. Playwright itself can only tap."""

    def drag(page, points):
        session = page.context.new_cdp_session(page)
        for index, (x, y) in enumerate(points):
            kind = "touchMove" if index else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        session.detach()

    return drag
