"""Take the manual's picture of the studio, in a real browser.

It needs the extras `studio` and `browser`, and `chromium` on the PATH.
Usage: python examples/studio_screenshot.py [FOLDER]
"""

import io
import shutil
import subprocess
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

SIDE = 7
# Each is a tool, and the points that it is dragged through, in cells from the top left corner.
STROKES = [
    ("Wall", [(4, 0), (4, 2), (6, 2)]),
    ("No wall", [(5, 4.5)]),
    ("Paint", [(0.5, 3.5), (0.5, 5.5), (2.5, 5.5)]),
]


def screenshot(address: str) -> bytes:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1152, "height": 800}, reduced_motion="reduce")
        page.goto(address)
        page.get_by_label("Start from").select_option(f"Jigsaw {SIDE}×{SIDE}")
        box = page.locator("#board").bounding_box()
        for tool, points in STROKES:
            page.get_by_role("button", name=tool, exact=True).click()
            for index, (x, y) in enumerate(points):
                page.mouse.move(box["x"] + box["width"] * x / SIDE, box["y"] + box["height"] * y / SIDE)
                if index == 0:
                    page.mouse.down()
            page.mouse.up()
        page.wait_for_selector("#answer[aria-busy=false]")
        return page.screenshot()


if __name__ == "__main__":
    command = [sys.executable, "-m", "tilery", "studio", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as studio:
        try:
            picture = Image.open(io.BytesIO(screenshot(studio.stdout.readline().strip())))
        finally:
            studio.terminate()
    small = picture.convert("RGB").quantize(
        256, Image.Quantize.MAXCOVERAGE, kmeans=3, dither=Image.Dither.NONE
    )
    small.save(Path(*sys.argv[1:2], "studio.png"), optimize=True)
