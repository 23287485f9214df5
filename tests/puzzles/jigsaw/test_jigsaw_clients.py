"""Other people's programs agree with us. Each test is skipped where its client is missing."""

import json
import re
import subprocess
from contextlib import suppress
from dataclasses import replace
from urllib.parse import unquote

import pytest
from jigsaws import GRADES, made

from tilery import Jigsaw, jigsaw, parse_puzzles

SIZES_AND_GRADES = [(2, "easy"), (3, "easy"), (4, "easy"), (4, "medium"), (4, "hard")]
SIZES_AND_GRADES += [(size, grade) for size in range(5, 10) for grade in GRADES]


def solved_by(solo, puzzle, **options):
    """Solo's answer, read off the second page that it prints; it refuses unless there is exactly one."""
    result = solo("--print", "1x1", "--with-solutions", stdin=puzzle.convert("tatham") + "\n", **options)
    if result.returncode:
        return result.stderr
    marks = re.findall(r"(?m)^\((\w)\)", result.stdout.split("%%Page:")[2])
    return [int(mark, 36) for mark in marks]


@pytest.mark.parametrize(("size", "grade"), SIZES_AND_GRADES)
def test_solo_finds_our_one_solution(size, grade, solo):
    for puzzle in made(size, 3, grade):
        assert solved_by(solo, puzzle) == puzzle.solution.ravel().tolist()


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("size", range(10, 17))
def test_solo_finds_our_one_solution_on_large_grids(size, grade, solo):
    """Solo lacks some of our techniques, and its search can then take very long: its first answer counts."""
    for seed in range(40):
        puzzle = jigsaw(size, seed=seed, difficulty=grade, approximate=True, threads=1)
        with suppress(subprocess.TimeoutExpired):
            assert solved_by(solo, puzzle, timeout=1) == puzzle.solution.ravel().tolist()
            return
    pytest.fail("Solo finished none of the puzzles")


@pytest.mark.parametrize("grade", GRADES)
def test_solo_finds_our_one_solution_with_diagonals(grade, solo):
    for puzzle in made(8, 3, grade, diagonals=True) + made(9, 1, grade, diagonals=True):
        assert puzzle.convert("tatham").startswith(f"{puzzle.size}jx:")
        assert solved_by(solo, puzzle) == puzzle.solution.ravel().tolist()


def test_solo_can_refuse(solo):
    puzzle = made(6)[0]
    assert "Multiple solutions" in solved_by(
        solo, Jigsaw(puzzle.clues * (puzzle.solution > 2), puzzle.regions)
    )


@pytest.mark.parametrize(
    "parameters",
    ["4jdt", "5jdb", "6jdi", "7jda", "8jde", "9jdi", "9jde", "9jdu", "3x3db", "2x3db", "7jxdi", "3x3xdb"],
)
def test_we_solve_the_puzzles_of_solo(parameters, solo):
    ids = solo("--generate", "3", parameters + "#1").stdout
    puzzles = parse_puzzles(ids)
    assert len(puzzles) == 3
    for puzzle, line in zip(puzzles, ids.split(), strict=True):
        verdict = puzzle.solve()
        assert (verdict.status, verdict.solution.ravel().tolist()) == ("unique", solved_by(solo, puzzle))
        assert puzzle.convert("tatham") == line or "j" not in parameters


@pytest.mark.parametrize("format", ["fpuzzles", "sudokupad"])
def test_lz_string_decodes_our_links(format, lz_string):
    puzzles = [replace(made(size)[0], title='<b>&"=1+1 Ünï') for size in (4, 6, 9, 12, 16)]
    packed = [unquote(re.split(r"\?load=|/fpuzzles", puzzle.convert(format))[1]) for puzzle in puzzles]
    for puzzle, text in zip(puzzles, lz_string("decompressFromBase64", packed), strict=True):
        fields = json.loads(text)
        assert (fields["size"], fields["title"]) == (puzzle.size, puzzle.title)
        assert [[cell["region"] for cell in row] for row in fields["grid"]] == puzzle.regions.tolist()
        givens = [[cell["value"] if cell.get("given") else 0 for cell in row] for row in fields["grid"]]
        assert givens == puzzle.clues.tolist()
        assert puzzle.size > 9 or fields["solution"] == puzzle.solution.ravel().tolist()


def test_we_decode_the_links_of_lz_string(lz_string):
    grid = [[{"region": 0, "value": 1, "given": True}, {"region": 0}], [{"region": 1}] * 2]
    text = json.dumps({"size": 2, "title": "Ünï 数独 🧩", "grid": grid}, ensure_ascii=False)
    for function in ("compressToBase64", "compressToEncodedURIComponent"):
        (puzzle,) = parse_puzzles("https://f-puzzles.com/?load=" + lz_string(function, [text])[0])
        assert (puzzle.title, puzzle.convert("line")) == ("Ünï 数独 🧩", "1...AABB")
