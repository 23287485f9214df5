"""A person who plays a puzzle in a browser."""

import re

import numpy as np
import pytest

import tilery
from tilery import Fillomino

(SMALL,) = tilery.parse_puzzles("..43...1.2......AAABABBBCCDDCCDD")
(EXPERT,) = tilery.parse_puzzles(".......1......1.6...23.....24..3....ABBBBBAABCCDEACCCDEAACDDEEFFFDEEFFFD")
(TRIALS,) = tilery.parse_puzzles("...../.2.13/.3.../..4../..252")
(SEARCHED,) = tilery.parse_puzzles(".....4../3.7121.3/1......./6..3..35/.3..13../.3.477../....777./.26..775")
RING = Fillomino([[11, 0, 0, 0], [0, -2, -2, 0], [0, 0, 0, 0], [2, 2, -1, 1]])

FILL_STORAGE = """() => {
    for (let size = 2 ** 22, filler = ""; size >= 1; size /= 2) {
        try {
            localStorage.filler = filler + "x".repeat(size);
            filler = localStorage.filler;
        } catch {}
    }
}"""
# What the board shows: each text with its place, and the outline of each path.
READ_BOARD = """board => ({
    texts: [...board.querySelectorAll("text")].map(text => {
        const {e, f} = text.transform.baseVal[0].matrix;
        return [text.getAttribute("class").split(" "), Math.floor(f), Math.floor(e), text.textContent];
    }),
    paths: [...board.querySelectorAll("path")].map(path => [path.classList.value, path.getAttribute("d")]),
})"""


class Player:
    """Plays by what a person can see and press."""

    def __init__(self, page, puzzle, touch=False, within=None):
        self.page, self.puzzle, self.touch, self.within = page, puzzle, touch, within or page
        self.board = self.within.get_by_role("application")

    def points(self, *places):
        """Where places, given in cells down and across, are in the window."""
        box = self.board.bounding_box()
        side = box["width"] / self.puzzle.clues.shape[1]
        return [(box["x"] + col * side, box["y"] + row * side) for row, col in places]

    def click(self, row, col):
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*self.points((row, col))[0])

    def drag(self, *places):
        for index, point in enumerate(self.points(*places)):
            self.page.mouse.move(*point)
            if not index:
                self.page.mouse.down()
        self.page.mouse.up()

    def draw_walls(self, edges):
        for (row, col), (far_row, far_col) in edges:
            self.click((row + far_row + 1) / 2, (col + far_col + 1) / 2)

    def button(self, name):
        return self.within.get_by_role("button", name=str(name), exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).tap() if self.touch else self.button(name).click()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def write(self, cells):
        """Click each of these cells, and type its number."""
        for row, col in cells:
            self.click(row + 0.5, col + 0.5)
            self.keys(*str(self.puzzle.solution[row, col]))

    def enter(self, row, col, number):
        self.click(row + 0.5, col + 0.5)
        self.press(number)

    def fill(self, solution):
        for row, col in blanks(self.puzzle):
            self.enter(row, col, solution[row][col])

    def texts(self, *kinds):
        texts = self.board.evaluate(READ_BOARD)["texts"]
        return {(row, col, int(text)) for names, row, col, text in texts if set(names) & set(kinds)}

    def numbers(self):
        grid = np.zeros_like(self.puzzle.clues)
        for row, col, number in self.texts("clue", "answer"):
            grid[row, col] = number
        return grid.tolist()

    def _outline(self, kind):
        return "".join(outline for name, outline in self.board.evaluate(READ_BOARD)["paths"] if name == kind)

    def cells(self, kind):
        return {(int(row), int(col)) for col, row in re.findall(r"M(\d+) (\d+)", self._outline(kind))}

    def edges(self, kind):
        return {
            ((int(row) - (way == "h"), int(col) - (way == "v")), (int(row), int(col)))
            for col, row, way in re.findall(r"M(\d+) (\d+)([hv])", self._outline(kind))
        }

    @property
    def message(self):
        return self.within.get_by_role("status").text_content()

    @property
    def solved(self):
        return self.message.startswith("Solved")

    def hints(self):
        """Follows hints to the end, and yields the words of each while it shows."""
        for _ in range(3 * self.puzzle.clues.size):
            if self.solved:
                return
            self.keys("h")
            yield self.message
            self.keys("h")
        pytest.fail("the hints do not lead to the end")


def blanks(puzzle):
    return np.argwhere((puzzle.clues == 0) | (puzzle.clues == -1)).tolist()


def solution_of(puzzle):
    verdict = puzzle.solve()
    assert verdict.status == "unique"
    return verdict.solution.tolist()


def inner_walls(puzzle):
    solution = np.array(solution_of(puzzle))
    return {
        (cell, other)
        for cell in np.ndindex(solution.shape)
        for other in ((cell[0] + 1, cell[1]), (cell[0], cell[1] + 1))
        if other[0] < solution.shape[0] and other[1] < solution.shape[1]
        if 0 != solution[cell] != solution[other] != 0
    }
