"""A plain grid is taken for the right kind, and its header for what it says."""

import json

import numpy as np
import pytest
from jigsaws import J4, J4_SOLUTION

from tilery import Fillomino, InputError, Jigsaw, Tiling, parse_puzzles, parse_tilings
from tilery.puzzles.jigsaw.puzzle import default_boxes

F3 = Fillomino([[2, 0, 0], [0, 0, 2], [3, 1, 0]])
J4_GRIDS = "0 2 0 0\n3 0 0 0\n0 0 0 1\n0 0 4 0\n\n1 1 2 2\n1 3 3 2\n1 3 3 2\n4 4 4 4"
ROW, COL = np.indices((9, 9))
FILLED = (3 * ROW + ROW // 3 + COL) % 9 + 1
CLUES = FILLED * ((ROW * ROW + COL * 5 + ROW * COL) % 7 > 1)
ROWS = ["".join(map(str, row)) for row in CLUES.tolist()]


@pytest.mark.parametrize(
    "header", ["4\n\n", "4\n", "4x4\n", "4 × 4\n\n", "4 4\n", "4\n4\n", "4x4\nSunday puzzle\n"]
)
def test_a_size_above_a_jigsaw(header, cli):
    status, _, solution = cli("solve", "-", "--format", "line", stdin=header + J4_GRIDS).out.split()
    assert (status, solution) == ("unique", "1234/3412/4321/2143")


@pytest.mark.parametrize(
    "text", ["3x3\n2..\n..2\n31.", "3X3\n\n2..\n..2\n31.", "3x3\n2../..2/31.", "3\n2..\n..2\n31."]
)
def test_a_size_above_a_fillomino_that_is_as_wide(text):
    assert parse_puzzles(text) == [F3]


def test_a_row_that_looks_like_a_size():
    with pytest.raises(InputError, match="the grid is 2x3, but its header says 3x3; if that is no header"):
        parse_puzzles("3x3\n3.3\n...")
    assert parse_puzzles("3 x 3\n3 . 3\n. . .\n. . .")[0].clues[:, 1].tolist() == [-2, 0, 0, 0]
    assert parse_tilings("2x3\nAAB\nACB") == parse_tilings("2 3\nAAB\nACB") == [Tiling("AAB/ACB")]


@pytest.mark.parametrize(
    ("text", "clues"),
    [
        ("2 2\n1 3\n3 3", [[2, 2], [1, 3], [3, 3]]),
        ("1 2\n2 ?", [[1, 2], [2, -1]]),
        ("2 2\n1 -\n- 3", [[1, 0], [0, 3]]),
        ("1 2\n2 2", [[2, 2]]),
    ],
)
def test_two_numbers_above_a_fillomino_that_is_two_cells_wide(text, clues):
    assert parse_puzzles(text) == [Fillomino(clues)]


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(ROWS),
        "".join(ROWS).replace("0", "."),
        "9 9\n" + "\n".join(" ".join(row.replace("0", "-")) for row in ROWS),
        "\n".join(",".join(row).replace("0", "") for row in ROWS),
        "\n".join(f"{row[:3]} {row[3:6]} {row[6:]}" + "\n" * (n % 3 == 2) for n, row in enumerate(ROWS)),
        json.dumps({"clues": CLUES.tolist()}),
    ],
    ids=range(6),
)
def test_an_ordinary_sudoku_has_the_usual_boxes(text):
    assert parse_puzzles(f"{text}\n\n{text}") == [Jigsaw(CLUES, default_boxes(9))] * 2


def test_an_ordinary_sudoku_is_solved(cli):
    solution = cli("solve", "-", "--format", "line", stdin="\n".join(ROWS)).out.split()[-1]
    assert solution.replace("/", "") == "".join(map(str, FILLED.ravel()))
    assert parse_puzzles("\n".join(ROWS), kind="fillomino") == [Fillomino(CLUES)]


def test_kind_settles_a_small_sudoku():
    text = "..43\n...1\n.2..\n...."
    with pytest.raises(InputError, match="could be a Fillomino or an ordinary sudoku"):
        parse_puzzles(text)
    assert parse_puzzles(text, kind="jigsaw") == [Jigsaw(J4.clues, default_boxes(4))]
    assert parse_puzzles(text, kind="fillomino") == [Fillomino(J4.clues)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n".join(ROWS[::2] + ROWS[1::2]), "a Fillomino or a sudoku that lacks its regions"),
        ("2 2\n1 0\n0 3", "line 1 could be a header or a row"),
        ("0,1,2\n2,0,0\n0,0,2", "line 1 could number the columns"),
        (",0,1,2\n0,2,0,0\n1,0,0,2", "line 1 could number the columns"),
        ("2,0,0\n0,0,2\n,,\n1,0,0\n0,0,1\n0,0,0", "line 4 could start a puzzle, or go on with one"),
        ("7\n\n" + J4_GRIDS, "line 1 could be a title"),
        (",,4,3\n,,,\n,,,1\n,2,,\n,,,\nA,A,A,B\nA,B,B,B\nC,C,D,D\nC,C,D,D", "lines 2 and 5 could each be"),
        ("2..\n..2\n31.\nSolution\n221\n332\n313", "line 5: the solution breaks the rules"),
        ("SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nVERSION :1:1", "a saved game of Tatham's"),
        ("[Puzzle]\n2.\n..\n[State]\n22\n..", "line 4: .* some other program's file"),
        ("size=4\ngrid=..43...1.2......", "line 1: .* some other program's file"),
        (":0000:x:..43...1.2......:::", "some other program's file"),
        ("grid:\n  - [2, 0]\n  - [0, 1]", "line 2: .* some other program's file"),
        ("given(1,3,4).\ngiven(1,4,3).", "some other program's file"),
        ("Dear Ann,\nhere is the puzzle.", "no puzzle in the input.\nTilery reads"),
    ],
    ids=lambda value: value[:25],
)
def test_what_has_two_readings_or_none_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_puzzles(text)


def test_empty_rows_around_a_jigsaw_in_a_spreadsheet():
    assert parse_puzzles(",,4,3\n,,,1\n,2,,\n,,,\nA,A,A,B\nA,B,B,B\nC,C,D,D\nC,C,D,D\n,,,\n,,,") == [J4]


@pytest.mark.parametrize("format", ["grid", "line", "tatham"])
def test_a_grid_under_the_title_solution_is_not_another_puzzle(format):
    (puzzle,) = parse_puzzles(J4.convert(format) + "\n\nSolution:\n2143\n3421\n1234\n4312")
    assert (puzzle, puzzle.solution.tolist()) == (J4, J4_SOLUTION)


@pytest.mark.parametrize("text", ["hello", "42", "AAB", "a b"])
def test_a_lone_line_is_no_tiling_unless_it_ends_in_a_slash(text, cli):
    result = cli("render", "-", stdin=text + "\n")
    assert result.status == 2 and "a grid of one row ends in /" in result.err
    assert parse_tilings(text + "/") == [Tiling(text)]


@pytest.mark.parametrize("text", ["AABB\nAABB\nmaze", "XXYY\nNOTE\nZZWW"])
def test_a_word_below_a_row_is_not_taken_for_labels(text):
    with pytest.raises(InputError, match="line [23]: .* could be a title or a row"):
        parse_tilings(text)


def test_a_gap_inside_one_of_several_tilings_is_refused():
    with pytest.raises(InputError, match="gap before line 3"):
        parse_tilings("0,1\n\n0,1\n0,1\n\n0,0\n1,1\n1,1")


def test_render_takes_a_layout_with_a_gap_for_a_tiling(cli):
    text = "0,0,0,1\n\n0,1,1,1\n2,2,3,3\n2,2,3,3"
    assert cli("render", "-", "--format", "line", stdin=text).out == "AAAB/ABBB/CCDD/CCDD\n"


def test_labels_that_spell_the_start_of_a_link():
    assert [tiling.line for tiling in parse_tilings("A/\nWWW.ab/\nwww.cd/")] == ["A/", "AAA.BC/", "AAA.BC/"]


def test_render_tells_a_sparse_fillomino_from_a_tiling(cli):
    assert "2x3 fillomino, 2 clues" in cli("render", "-", stdin="3..\n..2").out
    assert "could start a tiling or a Fillomino" in cli("render", "-", stdin="1..\n.22").err
    assert cli("render", "-", "--format", "line", stdin="11.\n.22").out == "AA./.BB\n"
