"""The studio in a real browser: how soon a stroke is answered, and that the page stays alive meanwhile.

It needs the extras `studio` and `browser`, and `chromium` on the PATH.
"""

from __future__ import annotations

import shutil
import signal
import statistics
import subprocess
import sys
import time

from playwright.sync_api import Page, sync_playwright
from timing import at_most, check, finish, fresh_cache, note, skipped, tilery

import tilery as api

# The page's own clock, in milliseconds: the end of the last stroke; the first six samples with a heat map,
# the count and the whole answer after it; and the longest time that the page could not run a timer.
WATCH = """() => {
    const times = (window.times = {stall: 0});
    const [answer, count] = ["answer", "count"].map(id => document.getElementById(id));
    const restart = () => Object.assign(times, {stroke: performance.now(), first: 0, count: 0, all: 0});
    addEventListener("pointerup", restart, true);
    new MutationObserver(() => {
        const shows = selector => document.querySelector(selector);
        if (shows("#samples button:nth-child(6)") && shows(".heat text")) times.first ||= performance.now();
        if (/\\d/.test(count.textContent)) times.count ||= performance.now();
        requestAnimationFrame(() => answer.ariaBusy === "false" && (times.all ||= performance.now()));
    }).observe(document.body, {subtree: true, childList: true, attributes: true});
    let tick = performance.now();
    setInterval(() => {
        times.stall = Math.max(times.stall, performance.now() - tick);
        tick = performance.now();
    }, 20);
}"""


def begin(page: Page, side: int) -> None:
    page.get_by_label("Start from").select_option(f"Jigsaw {side}×{side}")


def stroke(page: Page, side: int, *places: tuple[float, float]) -> None:
    """Drag through places that are given as x and y, in cells."""
    box = page.locator("#board").bounding_box()
    for index, (x, y) in enumerate(places):
        page.mouse.move(box["x"] + box["width"] * x / side, box["y"] + box["height"] * y / side)
        if index == 0:
            page.mouse.down()
    page.mouse.up()


def seconds_until(page: Page, stage: str) -> float:
    while not (times := page.evaluate("times"))[stage]:
        page.wait_for_timeout(100)
    return (times[stage] - times["stroke"]) / 1000


def shown_count(page: Page) -> int:
    return int(page.locator("#count").text_content().replace(",", ""))


def small_strokes(page: Page) -> None:
    times = []
    for tool, *places in [
        ("Wall", (1, 0.5)),
        ("Wall", (3, 3), (3, 4), (4, 4)),
        ("No wall", (5.5, 6)),
        ("Paint", (0.5, 3.5), (0.5, 5.5)),
        ("Paint", (4.5, 0.5), (5.5, 0.5), (5.5, 2.5)),
        ("Wall", (2, 5.5)),
        ("Erase", (3.5, 3.5)),
    ]:
        page.get_by_role("button", name=tool, exact=True).click()
        stroke(page, 7, *places)
        times.append(seconds_until(page, "all"))
        assert shown_count(page) and page.locator("#samples button").count() == 6
    at_most("7x7: a stroke to its count, samples and heat map; slowest of 7", max(times), 0.5, "s")
    note("  the median", f"{statistics.median(times):.3g} s")


def hole_stroke(page: Page) -> None:
    page.get_by_role("button", name="Clear").click()
    page.get_by_role("button", name="Hole", exact=True).click()
    stroke(page, 7, (0.5, 3.5), (0.5, 0.5), (3.5, 0.5))
    at_most(
        "7x7: the same for a stroke that cuts 7 holes in the bare board", seconds_until(page, "all"), 0.5, "s"
    )
    assert shown_count(page)
    page.get_by_role("button", name="Undo", exact=True).click()


def quick_strokes(page: Page) -> None:
    regions = api.tilings(7, 7, size=7, wall="r1c1-r1c2").sample(seed=1).regions
    walls = [((r, c), (r, c + 1)) for r in range(7) for c in range(6) if regions[r, c] != regions[r, c + 1]]
    walls += [((r, c), (r + 1, c)) for r in range(6) for c in range(7) if regions[r, c] != regions[r + 1, c]]
    page.get_by_role("button", name="Wall", exact=True).click()
    for (r1, c1), (r2, c2) in walls[:20]:
        stroke(page, 7, ((c1 + c2 + 1) / 2, (r1 + r2 + 1) / 2))
    seconds = seconds_until(page, "all")
    right = shown_count(page) == api.tilings(7, 7, size=7, wall=walls[:20]).count
    check("7x7: twenty quick strokes end in the last one's answer", right, f"after {seconds:.3g} s")


def first_samples(page: Page) -> None:
    """Each stroke is made five times, and drops the exact work on the one before it."""
    begin(page, 9)
    page.wait_for_selector("#answer[aria-busy=false]", timeout=300_000)  # The plain table is now built.
    five_walls = [(2, 2), (2, 4), (4, 4), (4, 3)]
    region = [(0.5, 0.5), (3.5, 0.5), (3.5, 1.5), (0.5, 1.5), (0.5, 2.5)]
    for name, tool, strokes in (
        ("one wall", "Wall", [[(4, row + 0.5)] for row in range(5)]),
        ("five walls", "Wall", [[(x + shift, y) for x, y in five_walls] for shift in range(5)]),
        ("one region in a corner", "Paint", images(region)),
    ):
        page.get_by_role("button", name=tool, exact=True).click()
        times = []
        for places in strokes:
            stroke(page, 9, *places)
            times.append(seconds_until(page, "first"))
            page.wait_for_timeout(1000)
            page.get_by_role("button", name="Undo", exact=True).click()
        at_most(f"9x9, {name}: a stroke to six samples and a heat map; slowest of 5", max(times), 1, "s")
        note("  the median", f"{statistics.median(times):.3g} s")

    page.get_by_role("button", name="Paint", exact=True).click()
    stroke(page, 9, *((x + 3, y + 3) for x, y in region))
    note(
        "9x9: the same for that region in the middle, which few draws keep",
        f"{seconds_until(page, 'first'):.3g} s",
    )
    page.get_by_role("button", name="Undo", exact=True).click()


def images(places: list[tuple[float, float]]) -> list[list[tuple[float, float]]]:
    """Five different turned or flipped copies of some places on the 9x9 board."""
    found = [places]
    for _ in range(3):
        found.append([(9 - y, x) for x, y in found[-1]])
    return [*found, [(y, x) for x, y in places]]


def large_strokes(page: Page, commands: dict[tuple[float, float], tuple[int, float]]) -> None:
    page.get_by_role("button", name="Wall", exact=True).click()
    page.evaluate("times.stall = 0")
    ratios = []
    for place, (count, seconds) in commands.items():
        page.wait_for_timeout(1000)  # so that the stroke has work to drop
        stroke(page, 9, place)
        ratios.append(seconds_until(page, "count") / seconds)
        assert shown_count(page) == count
    at_most("9x9: a stroke to its count, over the command's time; worst of 2", max(ratios), 1.5)
    note("  the last stroke to its exact heat map", f"{seconds_until(page, 'all'):.3g} s")
    at_most("9x9: the longest that the page stood still", page.evaluate("times.stall") / 1000, 0.2, "s")


def main() -> None:
    commands, walls = {}, []
    for place, wall in (((4, 4.5), "r5c4-r5c5"), ((2.5, 7), "r7c3-r8c3")):
        walls += ["--wall", wall]
        done = tilery("count", "9x9", "--size", 9, *walls)
        commands[place] = int(done.out), done.seconds
        note(f"tilery count 9x9 --size 9 {' '.join(walls)}", f"{done.seconds:.3g} s")

    command = [sys.executable, "-m", "tilery", "studio", "--port", "0", "--no-browser"]
    # A shell starts a background job with SIGINT ignored, and the studio would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with (
        sync_playwright() as playwright,
        subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, encoding="utf-8"
        ) as studio,
    ):
        try:
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=["--disable-gpu"]
            )
            page = browser.new_page()
            page.goto(studio.stdout.readline().strip())
            begin(page, 7)
            page.wait_for_selector("#answer[aria-busy=false]")
            page.evaluate(WATCH)
            small_strokes(page)
            hole_stroke(page)
            quick_strokes(page)
            first_samples(page)
            large_strokes(page, commands)
            stroke(page, 9, (7, 1.5))
            page.wait_for_timeout(1000)
        finally:
            start = time.perf_counter()
            studio.send_signal(signal.SIGINT)
        studio.wait()
        at_most("Ctrl-C during a 9x9 count", time.perf_counter() - start, 1, "s")


if __name__ == "__main__":
    if shutil.which("chromium"):
        with fresh_cache():
            main()
    else:
        skipped("The studio", "it needs chromium on the PATH")
    finish()
