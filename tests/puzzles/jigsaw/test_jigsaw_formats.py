"""The jigsaw formats that other programs define."""

import json
from dataclasses import replace
from urllib.parse import unquote

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from jigsaws import J4, J4_LINE, J4_SOLUTION, made

from tilery import InputError, Jigsaw, LimitError, TileryError, parse_puzzles
from tilery.formats import lzstring

J4_ID = "4j:b4_3c1a2f,b_cbba_a_ba"
J4_PACKED = (
    "N4IgzglgXgpiBcAWANCA5gJwgEwQbT1AxjQgHsA7BABgF9kiTyr46GRjTKbUA3AQwA2AVzhJUpXjBYAXDKPqMuLAIx8hohAGYJEK"
    "bPkxaAXWSEOTbq0UXlCFTc7N7jy6vUixa9HukI5CqbmTlYATK528KEemlG6+v6GEc7wWslWaUFKKeHsISy52RnpLJmm4GQiMil40W"
    "ooOjoodchq0U3IDa3Ioca0QA==="
)


def fpuzzles_fields(puzzle):
    return json.loads(lzstring.decompress(puzzle.convert("fpuzzles").partition("=")[2]))


def test_worked_examples():
    solved = replace(J4, solution=J4_SOLUTION)
    assert (J4.convert("line"), J4.convert("tatham")) == (J4_LINE, J4_ID)
    site, _, packed = solved.convert("fpuzzles").partition("=")
    assert site == "https://www.f-puzzles.com/?load"
    assert unquote(solved.convert("sudokupad")) == "https://sudokupad.app/fpuzzles" + packed
    rules = "Fill the grid so that every row, column and outlined region holds 1 to 4 once each."
    assert fpuzzles_fields(solved) == json.loads(lzstring.decompress(J4_PACKED)) | {"ruleset": rules}
    for prefix in (
        "https://f-puzzles.com/?load=",
        "sudokupad.app/fpuz",
        "https://sudokupad.app/?puzzleid=fpuzzles",
        "",
    ):
        for packed in (J4_PACKED, J4_PACKED.replace("+", " "), J4_PACKED.replace("+", "%2B").rstrip("=")):
            assert parse_puzzles(prefix + packed)[0].as_json() == solved.as_json()


def test_z_is_26_open_edges_and_no_wall():
    bars = Jigsaw(np.zeros((9, 9), int), np.indices((9, 9))[0])
    assert bars.convert("tatham") == "9j:zzzc,zzt" + "_" * 72
    assert parse_puzzles(bars.convert("tatham")) == [bars]


@pytest.mark.parametrize(
    ("text", "packed"),
    [("a", "IZA="), ("aaaa", "IY5A"), ("abab", "IYI1Q==="), ('{"size":4}', "N4IgzglgXgpiBcAWAvkA")],
)
def test_compression_vectors(text, packed):
    assert (lzstring.compress(text), lzstring.decompress(packed)) == (packed, text)


@given(st.text('ab{}"0', max_size=400))
def test_compression_round_trips(text):
    assert lzstring.decompress(lzstring.compress(text)) == text


def test_a_link_that_expands_hugely_is_refused():
    packed = lzstring.compress("a" * (lzstring.MAX_EXPANDED + 1))
    assert len(packed) < 3000
    with pytest.raises(LimitError, match="expands past"):
        parse_puzzles("https://sudokupad.app/fpuzzles" + packed)


def test_a_title_stays_text():
    titled = replace(J4, title='<b>&"=1+1 Ünï 🧩')
    for format in ("fpuzzles", "sudokupad", "jsonl"):
        assert parse_puzzles(titled.convert(format))[0].title == titled.title


def test_cells_without_a_region_are_in_their_boxes():
    grid = [[{} for _ in range(6)] for _ in range(6)]
    grid[0][3], grid[1][2] = {"value": 5}, {"value": 6, "given": True}
    (puzzle,) = parse_puzzles(json.dumps({"size": 6, "grid": grid, "killercage": []}))
    assert puzzle.regions[:3].tolist() == [[0, 0, 0, 1, 1, 1]] * 2 + [[2, 2, 2, 3, 3, 3]]
    assert np.argwhere(puzzle.clues).tolist() == [[1, 2]]


def test_sudokupad_gets_no_solution_that_it_would_garble():
    assert parse_puzzles(made(12)[0].convert("sudokupad"))[0].solution is None
    assert parse_puzzles(made(12)[0].convert("fpuzzles"))[0].solution is not None


def test_sudokuwiki_with_packed_candidates():
    puzzle = made(9)[0]
    cells = [1 << clue | 1 if clue else 0b110 for clue in puzzle.clues.ravel().tolist()]
    board = "".join(np.base_repr(cell, 32).lower().zfill(2) for cell in cells)
    labels = "".join(map(str, puzzle.regions.ravel() + 1))
    assert parse_puzzles(f"https://www.sudokuwiki.org/jigsaw.aspx?bd={board}&shape=33&jigmap={labels}") == [
        puzzle
    ]


def test_real_strings_come_back_with_the_same_givens(shared):
    for line in (shared / "data/jigsaw/sumocue.txt").read_text().split():
        assert parse_puzzles(line)[0].convert("sumocue")[10::4] == line[10::4]
    line = (shared / "data/jigsaw/forum_162.txt").read_text().strip()
    assert parse_puzzles(line)[0].convert("line") == line


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("SumoCueV1=12J0+0J0" + "=0J0" * 79, "killer cages cannot be read"),
        (json.dumps(fpuzzles_fields(J4) | {"diagonal+": True}), "extra rules ('diagonal+')"),
        (
            json.dumps(fpuzzles_fields(J4) | {"extraregion": [{"cells": ["R1C1"]}]}),
            "extra rules ('extraregion')",
        ),
        (json.dumps(fpuzzles_fields(J4)).replace('"region": 3', '"region": null', 1), "r3c3 is in no region"),
        ("9j#12345", "random seed"),
        (J4_ID[:-1], "edges, not 24"),
        (J4_ID.replace("2f", "2e"), "15 of its 16 cells"),
        (J4_ID.replace("b_cb", "c_bb"), "each region of this jigsaw needs 4"),
        ("https://sudokupad.app/fTbNFPQ44g", "short link"),
        ("https://sudokupad.app/fpuzzles" + J4_PACKED[:100], "cut short"),
        ("https://www.sudokuwiki.org/jigsaw.aspx?shape=2&bd=" + "0" * 81, "own layouts"),
        ("https://www.sudokuwiki.org/jigsaw.aspx?bd=J9B00&jigmap=" + "1" * 81, "J9B"),
    ],
)
def test_what_is_no_plain_jigsaw_is_refused(text, message):
    with pytest.raises(InputError) as error:
        parse_puzzles(text)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("format", "message"),
    [("sudokuwiki", "only 9x9"), ("sumocue", "only 9x9"), ("puzzlink", "has no jigsaw")],
)
def test_a_format_that_cannot_hold_a_puzzle_says_why(format, message, cli):
    with pytest.raises(TileryError, match=message):
        J4.convert(format)
    result = cli("convert", "-", "--format", format, stdin=made(9)[0].convert("line") + "\n" + J4_LINE)
    assert (result.status, result.out) == (1, "")
    assert message in result.err
