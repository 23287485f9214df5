"""A person who uses the studio in a browser, and the comparison of what it shows with the Python API."""

import re
import shlex
from pathlib import Path

import numpy as np
from player_user import Player

import tilery

# What the page shows of its drawing and of the answer.
READ_PAGE = """() => {
    const all = (selector, within = document) => [...within.querySelectorAll(selector)];
    const walls = svg => all(".walls:not(.seam)", svg).slice(1).map(path => path.getAttribute("d")).join("");
    return {
        given: all("#board .given")[0].getAttribute("d"),
        count: all("#count")[0].textContent,
        heat: Object.fromEntries(all(".heat text").map(text => [text.dataset.edge, text.textContent])),
        samples: all("#samples button svg").map(walls),
    };
}"""

READ_CARDS = """cards => cards.map(card => [...card.querySelectorAll("strong, span:not(.muted)")].map(
    part => part.textContent
))"""
HOLD = """job => {
    const [fetch, released] = [window.fetch, new Promise(resolve => window.release = resolve)];
    window.fetch = (address, request) =>
        (address === `/api/${job}` ? released : Promise.resolve()).then(() => fetch(address, request));
}"""
# The clipboard is reached through a text field, since browsers guard it from scripts.
ADD_SCRATCH_FIELD = """value => {
    const field = Object.assign(document.createElement("textarea"), {id: "scratch", value});
    document.body.appendChild(field).focus();
    field.select();
}"""
REMOVE_SCRATCH_FIELD = "() => { const {value} = scratch; scratch.remove(); return value; }"


class Studio:
    """Uses the page by what a person can see and press. Places on the board are (x, y), in cells."""

    def __init__(self, page, touch=False):
        self.page, self.touch = page, touch
        self.board = page.get_by_role("application", name="Board")
        self.wait()

    def wait(self):
        self.page.wait_for_selector("#answer[aria-busy=false]", state="attached", timeout=60_000)

    def press(self, *names):
        for name in names:
            self.button(name).tap() if self.touch else self.button(name).click()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label).select_option(label=option)

    def type(self, label, text):
        self.field(label).fill(text)
        self.keys("Tab")

    def field(self, label):
        return self.page.locator("main:not([hidden])").get_by_label(label, exact=True)

    def points(self, *places):
        self.board.scroll_into_view_if_needed()
        box = self.board.bounding_box()
        side = box["width"] / float(self.board.get_attribute("viewBox").split()[2])
        return [(box["x"] + x * side, box["y"] + y * side) for x, y in places]

    def drag(self, *places):
        mouse, (first, *rest) = self.page.mouse, self.points(*places)
        mouse.move(*first)
        mouse.down()
        for point in rest:
            mouse.move(*point)
        mouse.up()

    def paste(self, text):
        self.press("Paste…")
        self.page.get_by_role("dialog").get_by_role("textbox").fill(text)
        self.press("Read")

    def hold(self, job):
        """Keep the page's requests for a job waiting, as on a slow machine, until `release`."""
        self.page.evaluate(HOLD, job)

    def release(self):
        self.page.evaluate("window.release()")

    def cards(self):
        """The words on each card of the dialog that is open."""
        self.page.wait_for_selector("dialog[open] .card")
        return self.page.locator("dialog[open] .card").evaluate_all(READ_CARDS)

    def take_card(self, index=0):
        self.page.locator("dialog[open] .card").nth(index).click()

    def text(self, selector):
        return self.page.locator(selector).inner_text()

    def download(self, format):
        with self.page.expect_download() as download:
            self.press(f"Download {format}")
        assert download.value.suggested_filename.endswith(f".{format.lower()}")
        return Path(download.value.path()).read_bytes()

    def copied(self, name):
        self.press(name)
        self.page.wait_for_selector(".saver .note.good:visible")
        self.page.evaluate(ADD_SCRATCH_FIELD, "")
        self.keys("Control+v")
        return self.page.evaluate(REMOVE_SCRATCH_FIELD)

    def put_on_clipboard(self, text):
        self.page.evaluate(ADD_SCRATCH_FIELD, text)
        self.keys("Control+c")
        self.page.evaluate(REMOVE_SCRATCH_FIELD)

    def player(self, puzzle):
        """The player in the frame, once it shows a puzzle."""
        frame = self.page.frame_locator("#player:not([hidden])")
        frame.get_by_role("application").wait_for()
        return Player(self.page, puzzle, self.touch, within=frame)

    def open_walls(self):
        """The walls of the tiling that is open."""
        return edges_of(self.board.locator(".walls").nth(2).get_attribute("d"))

    def check(self, family):
        """Wait for the answer, and compare all of it with `family`."""
        self.wait()
        shown = self.page.evaluate(READ_PAGE)
        assert shown["count"] == f"{family.count:,}" and len(shown["samples"]) == min(family.count, 6)
        assert shown["heat"] or family.count <= 1
        check_answer(shown, family)


def check_answer(shown, family):
    """Whatever part of the answer shows is that of `family`."""
    assert shown["count"] in (f"{family.count:,}", "…", "Counting…")
    for outline in shown["samples"]:
        assert (
            family.where(
                wall=sorted(edges_of(outline)), no_wall=sorted(inner_edges(family) - edges_of(outline))
            ).count
            == 1
        )
    chances = family.wall_chances() if shown["heat"] else ()
    for name, text in shown["heat"].items():
        row, col, other_row, other_col = (int(number) - 1 for number in re.findall(r"\d+", name))
        chance = 100 * chances[row != other_row][row, other_col if other_col > col + 1 else col]
        assert (
            {"<1": 0 < chance < 1, ">99": 99 < chance < 100}[text]
            if text[0] in "<>"
            else abs(int(text) - chance) <= 0.5
        )


def edges_of(outline):
    """The edges of an SVG path, without those on the left rim, which a cylinder shows twice."""
    found = {
        ((int(y) - (way == "h"), int(x) - (way == "v")), (int(y), int(x)))
        for x, y, way in re.findall(r"M(\d+) (\d+)([hv])", outline)
    }
    return {edge for edge in found if edge[0][1] >= 0}


def inner_edges(family):
    cells = set(map(tuple, np.argwhere(family.mask).tolist()))
    return {((r, c), other) for r, c in cells for other in ((r, c + 1), (r + 1, c)) if other in cells}


def walls_of(tiling):
    every = inner_edges(tilery.tilings(tiling.regions >= 0))
    return {edge for edge in every if tiling.regions[edge[0]] != tiling.regions[edge[1]]}


def output(cli, command, *more):
    result = cli(*shlex.split(command)[1:], *more)
    assert result.status == 0, result.err
    return result.out


def forgive_refusals(complaints):
    complaints[:] = [text for text in complaints if not re.search("status of (400|422)", text)]
