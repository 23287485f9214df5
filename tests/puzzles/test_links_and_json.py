"""Links and JSON are read whole, or refused by the name of what would be lost."""

import json
from urllib.parse import quote

import pytest
from jigsaws import J4, J4_SOLUTION

from tilery import Fillomino, InputError, parse_puzzles, parse_tilings
from tilery.formats import lzstring
from tilery.puzzles.jigsaw.puzzle import default_boxes

F3 = Fillomino([[2, 0, 0], [0, 0, 2], [3, 1, 0]])
SAVE_FILE = "pzprv3/fillomino/3/3/2 . . /. . 2 /3 1 . /. . . /. . . /. . . /0 0 /0 0 /0 0 /0 0 0 /0 0 0 /"
CELLS = "ce:[[,,{v:4},{v:3}],[,,,{v:1}],[,{v:2},,],[,,,]]"
REGIONS = (
    "re:[[[0,0],[0,1],[0,2],[1,0]],[[0,3],[1,1],[1,2],[1,3]],"
    "[[2,0],[2,1],[3,0],[3,1]],[[2,2],[2,3],[3,2],[3,3]]]"
)
RISING, FALLING = "{c:34BBE6,th:2,wp:[[0,4],[4,0]]}", "{c:34BBE6,th:2,wp:[[4,4],[0,0]]}"
# A 5 and then five blanks, a 3 and then two blanks, and 72 blanks.
SCF = "https://sudokupad.app/scftN" + "o" * 12


def scl(*parts):
    return "https://sudokupad.app/scl" + lzstring.compress("{id:'x'," + ",".join(parts) + "}")


def fpuzzles(cell, **more):
    fields = json.loads(lzstring.decompress(J4.convert("fpuzzles").partition("=")[2])) | more
    fields["grid"][1][2] |= cell
    return "https://www.f-puzzles.com/?load=" + lzstring.compress(json.dumps(fields))


@pytest.mark.parametrize(
    "query",
    [
        "type=player&fillomino/3/3/2j231g",
        "type=editor&net=coop&fillomino_edit/3/3/2j231g",
        "type=editor&" + quote(SAVE_FILE),
        "type=player&" + quote(SAVE_FILE, safe=""),
        "type=editor&" + SAVE_FILE,
        SAVE_FILE.replace(" ", "_"),
    ],
)
def test_puzzlink_with_settings_or_a_save_file(query):
    assert parse_puzzles(f"https://puzz.link/p?{query}") == [F3]


def test_a_title_and_a_solution_that_are_stored_as_numbers():
    (puzzle,) = parse_puzzles(scl(CELLS, REGIONS, "metadata:{t:2024,author:7,solution:2143342112344312}"))
    assert (puzzle, puzzle.title, puzzle.author) == (J4, "2024", "7")
    assert puzzle.solution.tolist() == J4_SOLUTION
    assert parse_puzzles(json.dumps(J4.as_json() | {"title": 2024}))[0].title == "2024"


@pytest.mark.parametrize("cages", ["", "{ce:[[0,0],[1,1],[2,2],[3,3]],hidden:t,unique:t}"])
def test_scl_with_both_diagonals(cages):
    (puzzle,) = parse_puzzles(scl(CELLS, REGIONS, f"l:[{RISING},{FALLING}]", f"ca:[{cages}]"))
    assert puzzle.as_json() == J4.as_json() | {"diagonals": True, "id": puzzle.id}


def test_fpuzzles_with_a_note_on_a_cell_and_the_players_marks():
    note = {"cells": ["R1C1"], "value": "author: Ann"}
    (puzzle,) = parse_puzzles(fpuzzles({"centerPencilMarks": [2], "c": None, "cArray": []}, cage=[note]))
    assert (puzzle, puzzle.author) == (J4, "Ann")


@pytest.mark.parametrize(
    ("options", "expected"),
    [("", (False, None, None)), ("x", (True, None, None)), ("*xt5%20**s*aAnn", (True, "5 *s", "Ann"))],
)
def test_scf(options, expected):
    (puzzle,) = parse_puzzles(SCF + options)
    assert puzzle.clues.tolist() == [[5, 0, 0, 0, 0, 0, 3, 0, 0]] + [[0] * 9] * 8
    assert puzzle.regions.tolist() == default_boxes(9)
    assert (puzzle.diagonals, puzzle.title, puzzle.author) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (fpuzzles({"c": "#A8A8A8"}), "shading in r2c3"),
        (fpuzzles({"cArray": ["#FFA0A0"]}), "shading in r2c3"),
        (fpuzzles({"parity": "odd"}), "'parity' in r2c3"),
        (fpuzzles({}, cage=[{"cells": ["R1C1"], "value": "7"}]), r"extra rules \(cages"),
        (scl(CELLS, REGIONS.replace("re:[", "re:[[[1,1],[1,2],[2,1],[2,2]],")), "overlap in r2c2"),
        (scl(CELLS, REGIONS, f"l:[{RISING}]"), r"'diagonal\+'"),
        (scl(CELLS, REGIONS, f"l:[{RISING},{FALLING},{{wp:[[0,0],[1,1]]}}]"), "'lines'"),
        (SCF + "*w", "Windoku"),
        (SCF[:-1], "after 75 of its 81 cells"),
        ("https://puzz.link/p?variant=1&fillomino/3/3/2j231g", "variant"),
        ("https://puzz.link/p?type=player&nurikabe/3/3/2j231g", "type 'nurikabe'"),
        ("https://puzz.link/p?type=editor&pzprv3/nurikabe/1/1/./", "type 'nurikabe' cannot be read"),
        ('{"clues": [[1]], "Clues": [[0]]}', "'clues' twice"),
        ('{"board": [[1]], "size": 1}', "its keys are 'board', 'size'"),
        (json.dumps({"clues": J4.clues.tolist(), "boxes": J4.regions.tolist()}), "'boxes' is unknown"),
        (json.dumps(J4.as_json() | {"less": [[[0, 0], [0, 1]]]}), "'less' is unknown"),
    ],
    ids=lambda value: value[-25:],
)
def test_what_would_be_lost_is_refused_by_name(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_puzzles(text)


@pytest.mark.parametrize(
    "givens",
    [
        J4.clues.tolist(),
        J4.clues.ravel().tolist(),
        ["..43", "...1", ".2..", "...."],
        "..43...1.2......",
        {"clues": J4.clues.tolist()},
        {"r1c3": 4},
        [{"row": 0, "col": 2, "value": 4}],
    ],
)
@pytest.mark.parametrize("command", ["solve", "render"])
def test_clues_under_another_key_are_refused(givens, command, cli):
    result = cli(command, "-", stdin=json.dumps({"regions": J4.regions.tolist(), "givens": givens}))
    assert result.status == 2 and "the key 'givens' is unknown" in result.err


def test_notes_under_unknown_keys_are_ignored():
    notes = {"id": 7, "date": "2024-05-01", "tags": ["daily", "club"], "source": {"page": 3}}
    assert parse_puzzles(json.dumps(J4.as_json() | notes | {"ratings": [4, 5]})) == [J4]
    assert parse_puzzles(json.dumps(F3.as_json() | notes)) == [F3]
    assert parse_tilings(json.dumps({"regions": [[0, 1]]} | notes))[0].line == "AB/"
