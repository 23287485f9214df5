"""Real browsers for the tests in this folder.

Playwright drives the Chromium that is on the PATH. Firefox and WebKit run the same tests through WebDriver.
"""

import functools
import http.server
import json
import shutil
import threading
from itertools import pairwise
from pathlib import Path

import pytest
from player_user import Player
from studio_user import Studio

import tilery

# Playwright itself passes the flags that keep Chromium from calling its maker's servers.
# No other host can be reached, so a request to one ends as an error on the console.
FLAGS = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
BROWSERS = ["chromium", *(pytest.param(name, marks=pytest.mark.slow) for name in ("firefox", "webkit"))]
DESKTOP = {"viewport": {"width": 1200, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@pytest.hookimpl(tryfirst=True)  # before `-m` picks the tests
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent) and "browser" in item.fixturenames:
            item.add_marker(pytest.mark.thorough)


# Playwright holds an event loop, which must not outlast a module.
@pytest.fixture(scope="module", params=BROWSERS)
def browser(request):
    if request.param != "chromium":
        pytest.importorskip("selenium", reason="needs the Python package selenium")
        from other_browsers import launch

        with launch(request.param) as launched:
            yield launched
        return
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
    """The console errors and exceptions of the pages. Any left fails the test."""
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
        # Animations would take much of the time of these tests.
        context = browser.new_context(reduced_motion="reduce", **(PHONE if phone else DESKTOP) | options)
        contexts.append(context)
        context.set_default_timeout(15_000)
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
def second_tab():
    """`second_tab(page)` opens the same address in another tab, which shares the storage."""

    def second_tab(page):
        other = page.context.new_page()
        other.goto(page.url)
        return other

    return second_tab


@pytest.fixture
def fingers():
    """`fingers(page, path, ...)` draws a finger through the `(x, y)` of each path. Playwright can only tap.

    The paths have one length. A finger that lands later than the first begins its path with None.
    """

    def fingers(page, *paths):
        if hasattr(type(page), "touch"):
            return page.touch(paths)
        session = page.context.new_cdp_session(page)
        # Chromium widens the target of a touch by its radius, as it does for a real finger.
        steps = [
            [
                {"id": id, "x": at[0], "y": at[1], "radiusX": 14, "radiusY": 14}
                for id, at in enumerate(step)
                if at
            ]
            for step in zip(*paths, strict=True)
        ]
        for before, points in pairwise([[], *steps, []]):
            kind = "touchStart" if len(points) > len(before) else "touchMove" if points else "touchEnd"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        return session.detach()

    return fingers


@pytest.fixture
def site(tmp_path):
    """A web site of the files in `tmp_path`, with the list of those that were asked for."""
    asked = []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            asked.append(self.path)

    with http.server.ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(Handler, directory=tmp_path)
    ) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


@pytest.fixture
def play(open_page, tmp_path):
    def play(*puzzles, options=None, **context):
        tilery.save(puzzles, tmp_path / "puzzles.html", **options or {})
        page = open_page(tmp_path / "puzzles.html", offline=True, **context)
        return Player(page, puzzles[0], context.get("phone", False))

    return play


@pytest.fixture(scope="session")
def address():
    from tilery.studio.server import serving

    with serving(0) as address:
        yield address


@pytest.fixture
def open_studio(open_page, address):
    def open_studio(start=None, **options):
        page = open_page(address, permissions=["clipboard-write"], **options)
        studio = Studio(page, options.get("phone", False))
        if start:
            studio.choose("Start from", start)
            studio.wait()
        return studio

    return open_studio
