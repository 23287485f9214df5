"""Killers in text, JSON, Solo's IDs and the links of f-puzzles and SudokuPad, with their real clients."""

import json
import re
from dataclasses import replace
from urllib.parse import unquote

import numpy as np
import pytest

import tilery
from tilery import InputError, Killer, TileryError, parse_puzzles
from tilery.formats import lzstring

CAGES = ["ABBC", "ADCC", "DDEF", "GGEF"]
SUMS = ["7 5 - 7", "- 7 - -", "- - 3 7", "4 - - -"]
K4 = Killer([["ABCDEFG".index(label) for label in row] for row in CAGES], [7, 5, 7, 7, 3, 7, 4])
PLACES = [np.argwhere(K4.cages == cage).tolist() for cage in range(7)]
FPUZZLES = {
    "size": 4,
    "grid": [[{}] * 4] * 4,
    "killercage": [
        {"cells": [f"R{row + 1}C{col + 1}" for row, col in cells], "value": str(total)}
        for cells, total in zip(PLACES, K4.sums, strict=True)
    ],
}
SCL = {
    "cells": [[{}] * 4] * 4,
    "regions": [np.argwhere(K4.regions == region).tolist() for region in range(4)],
    "cages": [{"cells": cells, "value": total} for cells, total in zip(PLACES, K4.sums, strict=True)],
}
GRIDS = "\n".join([*SUMS, *map(" ".join, CAGES)])


def link(prefix, fields):
    return f"https://sudokupad.app/{prefix}{lzstring.compress(json.dumps(fields))}"


def solved_by(solo, text):
    """Solo's answer. It refuses unless there is exactly one. The page has the sums before the digits."""
    result = solo("--print", "1x1", "--with-solutions", stdin=text + "\n")
    return result.stderr or list(map(int, re.findall(r"(?m)^\((\d+)\)", result.stdout.split("%%Page:")[2])))


@pytest.mark.parametrize(
    "options",
    [
        {"board": 4},
        {"board": 6, "difficulty": "easy,medium,hard,expert"},
        {"board": 9, "difficulty": "easy,medium,hard"},
        {"board": 8, "clues": 5, "diagonals": True},
        {"board": 7, "jigsaw": True},
    ],
)
def test_solo_finds_our_one_solution(options, solo):
    for puzzle in tilery.killers(2, seed=1, timeout=60, **options):
        numbers = solved_by(solo, puzzle.convert("tatham"))
        assert numbers == [*puzzle.sums, *puzzle.solution.flat], numbers


def test_solo_can_refuse(solo):
    assert "Multiple solutions" in solved_by(solo, Killer(np.indices((4, 4))[0], [10] * 4).convert("tatham"))


@pytest.mark.parametrize("parameters", ["2x2k", "2x3k", "3x2kdb", "3x3k", "3x3kdi", "3x3kda", "7jk", "3x3xk"])
def test_we_solve_the_puzzles_of_solo(parameters, solo):
    ids = solo("--generate", "3", parameters + "#1").stdout.split()
    for puzzle, line in zip(parse_puzzles("\n".join(ids)), ids, strict=True):
        verdict = puzzle.solve()
        assert verdict.status == "unique" and [*puzzle.sums, *verdict.solution.flat] == solved_by(solo, line)
        assert puzzle.convert("tatham") == line or parameters == "3x2kdb"


@pytest.mark.parametrize("format", ["fpuzzles", "sudokupad"])
def test_lz_string_decodes_our_cages(format, lz_string):
    (text,) = lz_string(
        "decompressFromBase64", [unquote(re.split(r"\?load=|/fpuzzles", K4.convert(format))[1])]
    )
    assert json.loads(text)["killercage"] == FPUZZLES["killercage"] and "cage" in json.loads(text)["ruleset"]


@pytest.mark.parametrize(
    "text",
    [
        f"4 4\n{GRIDS}",
        GRIDS,
        "\n".join([*SUMS, "", *CAGES]),
        GRIDS.replace("-", "").replace(" ", ","),
        GRIDS.replace("-", "").replace(" ", ",").replace("\n", ",\n") + ",\n,,,,\n,,,,",
        GRIDS.replace("7 5 - 7", "7 - 5 7").replace("G", "B"),
        json.dumps({"cages": CAGES, "sums": K4.sums}),
        json.dumps(
            {"kind": "killer", "cages": (K4.cages * 3 + 1).tolist(), "sums": list(map(float, K4.sums))}
        ),
        json.dumps(FPUZZLES),
        link("fpuzzles", FPUZZLES),
        link("scl", SCL),
        "https://sudokupad.app/ctc"
        + lzstring.compress(
            re.sub(r'"(\w+)": ', r"\1:", json.dumps(SCL))
            .replace(" ", "")
            .replace("{}", "")
            .replace("cells", "ce")
            .replace("value", "unique:t,v")
        ),
        str(K4),
        str(K4).replace(" killer", "\N{NO-BREAK SPACE}killer"),
    ],
)
def test_the_same_puzzle_however_it_is_written(text, cli):
    assert parse_puzzles(text) == parse_puzzles(text, kind="killer") == [K4]
    assert parse_puzzles(cli("convert", "-", "--format", "tatham", stdin=text).out) == [K4]


@pytest.mark.parametrize("format", ["text", "fpuzzles", "sudokupad", "jsonl", "json"])
def test_these_formats_hold_every_killer(format, tmp_path):
    open_cages = replace(K4, cages=np.where(K4.cages < 2, -1, K4.cages), sums=[7, 0, 3, 7, 4])
    last_row = Killer(np.indices((6, 6))[0] // 5 - 1, [21])
    puzzles = [
        K4,
        open_cages,
        last_row,
        tilery.killer(12, seed=1),
        tilery.killer(6, seed=1, jigsaw=True, clues=3, diagonals=True),
    ]
    tilery.save(puzzles, tmp_path / "a.txt", format=format, solutions=True)
    assert (read := tilery.read_puzzles(tmp_path / "a.txt")) == puzzles
    assert (read[-1].solution == puzzles[-1].solution).all()
    for refusing in ("tatham", "puzzlekit"):
        with pytest.raises(TileryError, match="every cell in a cage that shows its sum"):
            open_cages.convert(refusing)


def with_cage(fields, key, **cage):
    return fields | {key: [fields[key][0] | cage, *fields[key][1:]]}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (link("fpuzzles", FPUZZLES | {"thermometer": [{"lines": []}]}), "extra rules \\('thermometer'\\)"),
        (link("fpuzzles", FPUZZLES | {"littlekillersum": [{}]}), "'littlekillersum'"),
        (link("fpuzzles", FPUZZLES | {"cage": [{"cells": ["R1C1"], "value": "3"}]}), "extra rules \\(cages"),
        (link("fpuzzles", with_cage(FPUZZLES, "killercage", value="<10")), "shows '<10' in place of a sum"),
        (link("fpuzzles", with_cage(FPUZZLES, "killercage", cells=["R1C2"])), "cages that overlap in r1c2"),
        (link("fpuzzles", with_cage(FPUZZLES, "killercage", cells=["R5C1"])), "'R5C1', which is no cell"),
        (link("fpuzzles", FPUZZLES | {"killercage": "yes"}), "a list of cages"),
        (link("scl", with_cage(SCL, "cages", unique=False)), "extra rules \\(cages"),
        (link("scl", with_cage(SCL, "cages", hidden=True)), "extra rules \\(cages"),
        (link("scl", SCL | {"arrows": [{}]}), "'arrows'"),
        (K4.convert("tatham").rpartition(",")[0], "ends with the walls of its cages"),
        (K4.convert("tatham")[:-1], "of its 16 cells"),
        (GRIDS.replace("7 5 -", "7 5 5"), "r1c3 is in a cage that has the sum 5 already"),
        (json.dumps({"cages": CAGES, "sums": K4.sums, "antiknight": True}), "'antiknight'"),
        (json.dumps(tilery.jigsaw(4, seed=1).as_json() | {"cages": CAGES}), "extra rules \\('cages'\\)"),
        (json.dumps({"kind": "killer", "cages": CAGES}), '"sums" must be a list'),
    ],
)
def test_what_cannot_be_read_is_named(text, words):
    with pytest.raises(InputError, match=words):
        parse_puzzles(text)


def test_a_killer_is_not_read_as_a_jigsaw_without_its_cages():
    for format in ("tatham", "fpuzzles", "sudokupad", "text", "jsonl"):
        with pytest.raises(InputError, match="this is a killer, not a jigsaw"):
            parse_puzzles(K4.convert(format), kind="jigsaw")
