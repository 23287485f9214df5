"""What a setter may ask for: clues, several grades, distinct layouts, diagonals and an author."""

import json
import re
from itertools import islice

import brute
import numpy as np
import pytest
from jigsaws import GRADES, J4, fillings, is_fillable, is_filling, made
from PIL import Image

import tilery
from tilery import Jigsaw, TileryError, jigsaw, jigsaw_layouts, jigsaws, parse_puzzles

PATTERN = "..#...#../.#..#..#./#.......#/...#.#.../#.#...#.#/...#.#.../#.......#/.#..#..#./..#...#.."


def clue_count(puzzle):
    return int(np.count_nonzero(puzzle.clues))


def shape_of(regions):
    turns = [np.rot90(grid, k) for grid in (np.array(regions), np.transpose(regions)) for k in range(4)]
    return min(brute.numbered(brute.frozen(grid)) for grid in turns)


def assert_sound(puzzle):
    verdict = puzzle.solve()
    assert (verdict.status, verdict.difficulty) == ("unique", puzzle.difficulty)
    assert is_filling(puzzle.regions, puzzle.solution, puzzle.diagonals)
    if puzzle.size < 8:
        found = islice(fillings(puzzle.regions, puzzle.clues, puzzle.diagonals), 2)
        assert list(found) == [puzzle.solution.ravel().tolist()]


def test_the_usual_clues_fall_from_grade_to_grade():
    assert [np.median([clue_count(p) for p in made(9, 3, grade)]) for grade in GRADES] == [30, 26, 24, 22]


@pytest.mark.kernels
@pytest.mark.parametrize(
    ("size", "clues", "symmetry", "allowed"),
    [
        (6, 6, None, {6}),
        (6, "7,14", "half-turn", {14}),
        pytest.param(7, "..8", None, {6, 7, 8}, marks=pytest.mark.thorough),
        (9, "24..28", "half-turn", {24, 25, 26, 27, 28}),
        (9, 25, "quarter-turn", {25}),
        (9, "40..", None, {40}),
    ],
)
def test_numbers_of_clues(size, clues, symmetry, allowed):
    puzzles = made(size, 1, ",".join(GRADES), clues=clues, clue_symmetry=symmetry, timeout=60)
    assert [puzzle.difficulty for puzzle in puzzles] == list(GRADES)
    for puzzle in puzzles:
        assert_sound(puzzle)
        given = brute.frozen(puzzle.clues > 0)
        assert clue_count(puzzle) in allowed
        assert symmetry is None or brute.MOVES[symmetry](given) == given


@pytest.mark.kernels
def test_clues_stand_on_the_drawing(cli, tmp_path):
    (path := tmp_path / "places.txt").write_text(PATTERN.replace("/", "\r\n"))
    options = ("--difficulty", "Easy, medium,hard,expert", "--approximate", "--timeout", 60, "--seed", 1)
    puzzles = parse_puzzles(cli("jigsaw", "--clue-places", path, *options).out)
    assert [puzzle.difficulty for puzzle in puzzles] == list(GRADES)
    for puzzle in puzzles:
        assert "/".join("".join(".#"[clue > 0] for clue in row) for row in puzzle.clues.tolist()) == PATTERN
        assert puzzle.solve().difficulty == puzzle.difficulty
    mask = np.eye(5, dtype=bool) | np.eye(5, k=2, dtype=bool)
    assert_sound(puzzle := jigsaw(clue_places=mask, seed=1))
    assert np.array_equal(puzzle.clues > 0, mask)


def test_several_grades_are_the_single_grades_in_order():
    singles = [puzzle for grade in ("hard", "easy") for puzzle in jigsaws(2, 6, seed=1, difficulty=grade)]
    assert list(jigsaws(2, 6, seed=1, difficulty=["hard", "easy"])) == singles


def test_distinct_layouts_run_to_the_last_one():
    fillable = {shape_of(t.regions) for t in tilery.tilings(4, 4, size=4) if is_fillable(t.regions)}
    stream = jigsaw_layouts(len(fillable) + 1, 4, seed=1, distinct=True)
    assert {shape_of(layout.regions) for layout in islice(stream, len(fillable))} == fillable
    with pytest.raises(TileryError, match=f"only {len(fillable)} distinct layouts will do"):
        next(stream)


@pytest.mark.kernels
def test_distinct_puzzles_across_grades_do_not_depend_on_threads():
    one, many = (
        list(jigsaws(30, 5, seed=1, difficulty="easy,medium", distinct=True, threads=n)) for n in (1, 5)
    )
    assert one == many
    assert len({shape_of(puzzle.regions) for puzzle in one}) == 60


@pytest.mark.parametrize(
    ("arguments", "stdin", "status", "message"),
    [
        ("--clues 7", "", 1, "with fewer than 8, two digits are in no clue"),
        ("--clues 81..", "", 2, "none would be blank"),
        ("--clues 76..80 --difficulty easy,hard", "", 1, "fewer than 6 blanks is easy"),
        ("--clues 26 --clue-symmetry quarter-turn", "", 2, "in groups of 1 or 4"),
        ("--clues many", "", 2, "cannot read the number of clues"),
        ("16 --clues 20 --timeout 0.2", "", 1, "gave up after 0.2 s"),
        ("6 --clues 30 --difficulty expert --timeout 0.2", "", 1, "no expert puzzle with 30 clues"),
        ("--clue-places - --timeout 0.2", "######/....../....../....../....../......", 1, "in these places"),
        ("--clue-places -", "#.../..../..../...#", 1, "no 4x4 easy or medium puzzle has 2 clues"),
        ("--clue-places -", "..../..../..../....", 2, "# for any clue"),
        ("5 --clue-places -", "##../..../..../..##", 2, "is 4x4, but the board is 5x5"),
        ("--clue-places - --clues 5", "##../..../..../..##", 2, "has 4 clues, but --clues asks for 5"),
        ("--clue-places - --clue-symmetry mirror", "##../..../..../..##", 2, "compare r1c1 and r1c4"),
        ("--difficulty easy,easy", "", 2, "names easy twice"),
        ("--difficulty easy,", "", 2, "unknown difficulty"),
        (
            "4 -n 12 --difficulty easy,medium --distinct",
            "",
            1,
            "needs 24 tilings, but the board 4x4 has only 22",
        ),
        ("4 -n 30 --distinct --approximate --timeout 0.3", "", 1, "distinct ones, "),
        ("--layout - -n 2 --distinct", "AAAB/ABBB/CCDD/CCDD", 2, "2 would share each --layout"),
        ("--layout - --distinct", "AAAB/ABBB/CCDD/CCDD\nABBB/AAAB/CCDD/CCDD", 2, "layout 2 has the shape"),
        ("--layout-only --clues 24", "", 2, "takes no --clues"),
        ("3 --diagonals", "", 1, "choose 4 or more"),
        ("--diagonals --format line", "", 1, "cannot say that the diagonals count"),
    ],
)
def test_impossible_requests_end_with_the_reason(arguments, stdin, status, message, cli, tmp_path):
    result = cli("jigsaw", *arguments.split(), "--seed", 1, "-o", tmp_path / "out.txt", stdin=stdin)
    assert message in result.err
    assert result.status == status
    assert not list(tmp_path.iterdir())


@pytest.mark.kernels
@pytest.mark.parametrize("size", [5, 7, 8])
def test_diagonal_puzzles(size):
    puzzles = made(size, 3, "easy", diagonals=True)
    for puzzle in puzzles:
        assert puzzle.diagonals
        assert_sound(puzzle)
        assert puzzle != Jigsaw(puzzle.clues, puzzle.regions)
    assert jigsaw(layout=puzzles[0], seed=1).diagonals


def test_diagonal_layouts_are_those_with_such_a_filling():
    expected = {t for t in tilery.tilings(4, 4, size=4) if is_fillable(t.regions, diagonals=True)}
    assert set(jigsaw_layouts(20 * len(expected), 4, seed=1, diagonals=True)) == expected


def test_the_flag_adds_the_diagonals_to_a_puzzle(cli):
    plain = "1.../..../..../...1 AAAB/ABBB/CCDD/CCDD"
    fields = json.loads(cli("solve", "-", "--diagonals", "--format", "jsonl", stdin=plain).out)
    assert (fields["diagonals"], fields["reason"]) == (True, "r1c1 and r4c4 are both 1 in one diagonal")
    assert (
        "a rule of jigsaw and killer puzzles"
        in cli("solve", "-", "--diagonals", "--kind", "fillomino", stdin="2../..2/31.").err
    )


@pytest.mark.parametrize("format", ["text", "jsonl", "tatham", "fpuzzles", "sudokupad", "sumocue"])
def test_diagonals_survive_every_format_that_has_them(format, cli):
    (puzzle,) = made(9, 1, "easy", diagonals=True)
    assert parse_puzzles(puzzle.convert(format)) == [puzzle]
    assert parse_puzzles(cli("convert", "-", "--format", format, stdin=puzzle.convert("jsonl")).out) == [
        puzzle
    ]
    bare = cli("jigsaw", "--layout-only", "--diagonals", "--approximate", "--seed", 1, "--format", format).out
    assert parse_puzzles(bare)[0].diagonals


def test_diagonals_are_drawn(tmp_path):
    for name, puzzle in (("plain", J4), ("diagonal", Jigsaw(J4.clues, J4.regions, diagonals=True))):
        puzzle.save(tmp_path / f"{name}.png", cell_size=100, style="line")
    plain, diagonal = (
        np.array(Image.open(tmp_path / f"{name}.png").convert("L")) for name in ("plain", "diagonal")
    )
    rows, cols = np.nonzero(plain != diagonal)
    falling, rising = abs(rows - cols) < 8, abs(rows + cols - len(plain)) < 8
    assert (falling | rising).all()
    assert min(falling.sum(), rising.sum()) > 400


@pytest.mark.parametrize("format", ["text", "jsonl", "fpuzzles", "sudokupad"])
def test_the_author_goes_with_the_title(format, cli):
    names = {"title": "Sunday: by two", "author": 'Ｚoë "<Z>", by Ann'}
    flags = [part for name, text in names.items() for part in (f"--{name}", text)]
    (puzzle,) = parse_puzzles(
        cli("jigsaw", 6, "--difficulty", "expert", "--seed", 1, *flags, "--format", format).out
    )
    assert {"title": puzzle.title, "author": puzzle.author} == names
    if format in ("text", "jsonl"):
        assert puzzle.chains == puzzle.solve().chains != ()


def test_a_booklet_and_its_links_name_the_author(tmp_path):
    J4.save(path := tmp_path / "book.pdf", title="Sunday", author="Ann")
    (link,) = re.findall(rb"https://sudokupad[^)]*", path.read_bytes())
    assert [(p.title, p.author) for p in parse_puzzles(link)] == [("Sunday", "Ann")]
    assert b"/Author (Ann)" in path.read_bytes()
