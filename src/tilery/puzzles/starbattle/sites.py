"""Star Battles in the links and save files of puzz.link."""

import re

import numpy as np

from tilery.formats.grids import save_file_rows
from tilery.formats.sites import puzzlink_body
from tilery.formats.text import at
from tilery.model.errors import InputError
from tilery.model.labels import join_cells
from tilery.puzzles.starbattle.puzzle import StarBattle, check_shape
from tilery.puzzles.starbattle.reader import read_regions

_DIGITS = "0123456789abcdefghijklmnopqrstuv"  # Each stands for five edges, with the first as its highest bit.


def read_link(match: re.Match[str]) -> StarBattle:
    text = puzzlink_body(match)
    if match["file"]:
        with at("in this pzprv3 file"):
            return _read_save_file(text)
    if not (body := re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})/([0-9]{1,9})/([0-9a-v]*)/?[.,;:!?]*", text)):
        raise InputError("a Star Battle link must go on as starbattle/WIDTH/HEIGHT/STARS/WALLS")
    check_shape(size := int(body[2]), int(body[1]))
    edges = size * (size - 1)
    if len(body[4]) != (length := 2 * -(-edges // 5)) or not size:
        raise InputError(f"the walls of this link have {len(body[4])} characters, and not {length}")
    bits = np.array([bit == "0" for digit in body[4] for bit in f"{_DIGITS.index(digit):05b}"], bool)
    right, below = bits.reshape(2, length // 2 * 5)[:, :edges]
    regions = join_cells(
        right.reshape(size, size - 1), below.reshape(size - 1, size), np.ones((size, size), bool)
    )
    return StarBattle(regions, int(body[3]))


def _read_save_file(text: str) -> StarBattle:
    """The puzzle in a save file, without the player's progress."""
    words = (file := save_file_rows(text)).rows
    if not re.fullmatch("[1-9][0-9]{0,8}(/[1-9][0-9]{0,8}){3}", "/".join(map(" ".join, words[2:6]))):
        raise InputError("the height, the width, the stars and the number of regions must follow the type")
    size, cols, stars = (int(line[0]) for line in words[2:5])
    check_shape(size, cols)
    regions = file[6 : 6 + size]
    if not regions.rows or regions.checked().shape != (size, size):
        raise InputError(f"there are not {size} rows of {size} regions")
    return StarBattle(read_regions(regions.rows), stars)


def write_link(puzzle: StarBattle) -> str:
    regions, digits = puzzle.regions, ""
    for walls in (regions[:, 1:] != regions[:, :-1], regions[1:] != regions[:-1]):
        fives = np.append(walls, [False] * (-walls.size % 5)).reshape(-1, 5).astype(int)
        digits += "".join(_DIGITS[value] for value in fives @ (16, 8, 4, 2, 1))
    return f"https://puzz.link/p?starbattle/{puzzle.size}/{puzzle.size}/{puzzle.stars}/{digits}"
