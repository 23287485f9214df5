"""The strings of SumoCue, which JSudoku also opens. They hold only 9x9 jigsaws."""

from __future__ import annotations

import re

from tilery.formats.puzzle_cells import extra_rules, nine_by_nine, read_digits, read_regions, square
from tilery.model.errors import InputError
from tilery.puzzles.jigsaw.puzzle import Jigsaw

CODE = re.compile(r"sumocue(..)(.*)", re.IGNORECASE)


def read(code: re.Match[str]) -> Jigsaw:
    if code[1].upper() != "V1":
        raise InputError("only version 1 of SumoCue's format can be read")
    body = code[2].replace(" ", "").upper()
    diagonals, body = body.startswith("D"), body.removeprefix("D")
    if re.search(r"\+|=[1-9][0-9]", body):
        raise extra_rules("killer cages")
    if not re.fullmatch(r"(?:=[0-9]J[0-9]){81}", body):
        raise InputError("a SumoCue jigsaw has 81 entries such as =5J0, each a clue or 0 and then a region")
    return Jigsaw(read_digits(square(body[1::4])), read_regions(square(body[3::4])), diagonals=diagonals)


def write(puzzle: Jigsaw) -> str:
    cells = "".join(f"={clue}J{region}" for clue, region in nine_by_nine(puzzle, "SumoCue"))
    return f"SumoCueV1{'D' * puzzle.diagonals}{cells}"
