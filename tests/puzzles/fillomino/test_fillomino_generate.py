import json
import time
import xml.etree.ElementTree as ET
from collections import Counter

import numpy as np
import pytest
from scipy.stats import chisquare

import tilery
from tilery import Fillomino, InputError, TileryError
from tilery.formats.boards import parse_board
from tilery.model.labels import region_sizes
from tilery.model.ranges import parse_range
from tilery.model.symmetry import MAPS
from tilery.puzzles.fillomino.maker import is_shaped

GRADES = ["easy", "medium", "hard", "expert"]
QUICK = {"approximate": True, "sweeps": 3, "threads": 1}


def assert_unique(puzzle):
    verdict = Fillomino(puzzle.clues).solve()
    assert verdict.status == "unique"
    assert np.array_equal(verdict.solution, puzzle.solution)
    assert (verdict.difficulty, verdict.techniques) == (puzzle.difficulty, puzzle.techniques)
    assert verdict.chains == puzzle.chains
    assert "search" not in puzzle.techniques
    assert bool(puzzle.chains) == (puzzle.difficulty == "expert")
    assert len(puzzle.chains) <= 5 and max(puzzle.chains, default=0) <= 4


@pytest.mark.kernels
@pytest.mark.parametrize("difficulty", GRADES)
def test_puzzles_have_one_solution_and_the_grade(difficulty):
    for puzzle in tilery.fillominoes(3, 6, 7, seed=1, difficulty=difficulty, **QUICK):
        assert puzzle.clues.shape == (6, 7)
        assert puzzle.difficulty == difficulty
        assert puzzle.solution.max() <= 9
        assert puzzle.exact is False
        assert_unique(puzzle)


@pytest.mark.kernels
def test_proofs_that_look_only_near_a_clue_hold_on_the_whole_board():
    puzzle = tilery.fillomino(5, 40, seed=2, difficulty="hard", **QUICK)
    assert_unique(puzzle)


@pytest.mark.kernels
def test_a_large_board_needs_no_flag_and_looks_like_a_published_one():
    made = list(tilery.fillominoes(3, 10, seed=1, difficulty="hard", clue_symmetry="half-turn"))
    assert np.median([np.count_nonzero(puzzle.clues) for puzzle in made]) <= 38
    assert np.median([np.count_nonzero(puzzle.clues == 1) for puzzle in made]) <= 5
    for puzzle in made:
        assert puzzle.exact is False and puzzle.solution.max() <= 9
        assert_unique(puzzle)


def test_approximate_solutions_are_the_chains_own():
    family = tilery.tilings(7, 7, size="1..9", fillomino=True)
    assert [puzzle.solution.tolist() for puzzle in tilery.fillominoes(2, 7, seed=7, **QUICK)] == [
        region_sizes(labels).tolist() for labels in family.sample_array(2, seed=7, approximate=True, sweeps=3)
    ]


@pytest.mark.parametrize(
    "board, size, shaped",
    [
        *((board, "1..9", False) for board in ("5x5", "5x20", "4x100", "100x4", "1x500")),
        *((board, "1..9", True) for board in ("6x6", "5x21", "100x6")),
        *(("9x9", "1..3", False), ("10x10", "1..3", True), ("7x7", "1..4", False), ("20x20", "1..2", False)),
    ],
)
def test_the_request_alone_says_whether_solutions_are_shaped(board, size, shaped):
    assert is_shaped(parse_board(board), parse_range(size)) is shaped


def test_several_grades_come_in_order_with_fewer_and_fewer_clues():
    made = list(tilery.fillominoes(1, 8, seed=2, difficulty=GRADES))
    assert [puzzle.difficulty for puzzle in made] == GRADES
    assert [np.count_nonzero(puzzle.clues) for puzzle in made] == [27, 24, 23, 22]
    assert made[1] == tilery.fillomino(8, seed=2, difficulty="medium")


def test_grades_of_one_request_do_not_share_exact_solutions():
    easy, medium = tilery.fillominoes(1, 4, seed=2, difficulty="easy,medium")
    assert not np.array_equal(easy.solution, medium.solution)


@pytest.mark.parametrize(
    "board, clues, symmetry, counts",
    [("4x4", 9, None, {9}), ("7x7", "30..33", "quarter-turn", {32, 33}), ("7x7", 19, "half-turn", {19})],
)
def test_the_number_of_clues(board, clues, symmetry, counts):
    for puzzle in tilery.fillominoes(
        2, board, seed=3, clues=clues, clue_symmetry=symmetry, difficulty="medium"
    ):
        assert np.count_nonzero(puzzle.clues) in counts
        assert_unique(puzzle)


@pytest.mark.parametrize("drawing", ["#..#/.##./.##./#..#", "##..##/#....#/..##../..##../#....#/##..##"])
def test_clues_stand_on_the_drawn_places(drawing):
    places = np.array([[mark == "#" for mark in row] for row in drawing.split("/")])
    for puzzle in tilery.fillominoes(2, len(places), seed=4, clue_places=drawing, difficulty="medium"):
        assert np.array_equal(puzzle.clues > 0, places)
        assert_unique(puzzle)


@pytest.mark.thorough
def test_a_sparse_puzzle_is_made_and_its_pattern_is_filled_again():
    first = tilery.fillomino(10, seed=1, clues=28, clue_symmetry="half-turn", difficulty="medium")
    second = tilery.fillomino(10, seed=2, clue_places=first.clues > 0)
    assert first != second and np.array_equal(first.clues > 0, second.clues > 0)
    for puzzle in (first, second):
        assert np.count_nonzero(puzzle.clues) == 28
        assert_unique(puzzle)


def test_as_many_regions_have_no_clue_as_in_published_puzzles():
    """Published 10x10 puzzles have a median of 4, and those that we grade easy of 3."""
    for puzzle in tilery.fillominoes(5, 10, seed=1, difficulty="easy"):
        regions = np.array(puzzle.as_json()["regions"])
        assert len(set(regions.flat) - set(regions[puzzle.clues > 0])) >= 3


@pytest.mark.thorough
def test_distinct_puzzles_use_up_the_solutions():
    def images(grid):
        return frozenset(image.tobytes() for image in (grid, grid[::-1], grid[:, ::-1], grid[::-1, ::-1]))

    classes = {images(tiling.numbers.astype(np.int32)) for tiling in tilery.tilings(2, 3, fillomino=True)}
    made = tilery.fillominoes(len(classes), 2, 3, seed=5, distinct=True)
    assert {images(puzzle.solution) for puzzle in made} == classes
    with pytest.raises(TileryError, match=f"has only {len(classes)} that differ"):
        tilery.fillominoes(len(classes) + 1, 2, 3, seed=5, distinct=True)
    with pytest.raises(TileryError, match=f"after {len(classes)} distinct solutions only repeats"):
        list(tilery.fillominoes(99, 2, 3, seed=5, distinct=True, **QUICK))


@pytest.mark.parametrize(
    "options, message",
    [
        ({"clues": 0}, "the sparsest had 1, so allow more"),
        ({"clue_places": "#../..."}, "just these 1 places"),
    ],
)
def test_impossible_clues_end_with_the_reason(options, message):
    with pytest.raises(TileryError, match=message):
        tilery.fillomino(2, 3, seed=6, size="1..3" if "clue_places" in options else "1..9", **options)


@pytest.mark.parametrize(
    "size, allowed", [("1..3", range(1, 4)), ("2..4", range(2, 5)), ("5..16", range(5, 17))]
)
@pytest.mark.parametrize("difficulty", ["medium", None])
def test_sizes_shape_the_solution_but_are_no_hidden_rule(size, allowed, difficulty):
    for puzzle in tilery.fillominoes(4, 6, 7, seed=3, size=size, difficulty=difficulty, **QUICK):
        assert set(puzzle.solution.ravel()) <= set(allowed)
        assert_unique(puzzle)


@pytest.mark.parametrize("symmetry", ["half-turn", "quarter-turn", "mirror", "diagonal"])
def test_clue_symmetry(symmetry):
    puzzle = tilery.fillomino(7, 7, seed=4, difficulty="medium", clue_symmetry=symmetry, **QUICK)
    given = puzzle.clues > 0
    assert np.array_equal(MAPS[symmetry](given), given)
    assert not given.all()
    assert_unique(puzzle)


def test_clue_every_region():
    def unclued_regions(**options):
        total = 0
        for puzzle in tilery.fillominoes(5, 8, 8, seed=5, difficulty="hard", **options, **QUICK):
            assert_unique(puzzle)
            regions = np.array(puzzle.as_json()["regions"])
            total += len(set(regions.ravel()) - set(regions[puzzle.clues > 0]))
        return total

    assert unclued_regions(clue_every_region=True) == 0 < unclued_regions()


def test_a_board_with_holes():
    puzzle = tilery.fillomino(".####/##.##/####.", seed=6, clue_symmetry="half-turn")
    assert np.argwhere(puzzle.clues == -2).tolist() == [[0, 0], [1, 2], [2, 4]]
    assert_unique(puzzle)
    with pytest.raises(InputError, match="holes"):
        tilery.fillomino(".####/#####", clue_symmetry="half-turn")


def test_solutions_are_the_seeds_uniform_samples():
    family = tilery.tilings(3, 5, size="1..9", fillomino=True)
    puzzles = list(tilery.fillominoes(20, 3, 5, seed=7))
    assert all(puzzle.exact for puzzle in puzzles)
    assert [puzzle.solution.tolist() for puzzle in puzzles] == [
        region_sizes(labels).tolist() for labels in family.sample_array(20, seed=7)
    ]


def test_all_33_solutions_of_a_small_board_are_equally_likely():
    counts = Counter(
        puzzle.solution.tobytes() for puzzle in tilery.fillominoes(1000, 2, 3, seed=8, threads=1)
    )
    assert len(counts) == 33
    assert chisquare(list(counts.values())).pvalue > 0.001


# On 2x4 most solutions are passed over for this grade, so the batches differ with the thread count.
@pytest.mark.parametrize("board, approximate", [("2x4", False), ("6x6", True), ("6x6", False)])
def test_puzzles_depend_on_neither_threads_nor_count(board, approximate):
    options = {"seed": 9, "difficulty": "hard", "approximate": approximate}
    puzzles = list(tilery.fillominoes(6, board, threads=1, **options))
    assert list(tilery.fillominoes(9, board, threads=3, **options))[:6] == puzzles
    assert tilery.fillomino(board, **options) == puzzles[0]
    assert len(set(puzzles)) > 1


def test_a_generator_serves_as_a_seed():
    rng = np.random.default_rng(10)
    first, second = (tilery.fillomino(4, 4, seed=rng) for _ in range(2))
    assert first != second
    assert first == tilery.fillomino(4, 4, seed=np.random.default_rng(10))


@pytest.mark.parametrize("board", ["1x1", "1x2", "2x2", "3x1"])
def test_tiny_boards(board):
    assert_unique(tilery.fillomino(board, seed=11))


def test_an_impossible_grade_ends_with_the_reason():
    with pytest.raises(TileryError, match="found no expert puzzle on the board 1x2"):
        tilery.fillomino(1, 2, seed=12, difficulty="expert")


def test_a_timeout_cuts_a_long_attempt_short():
    start = time.process_time()
    with pytest.raises(tilery.LimitError, match="gave up after 0.1 s: an attempt .* had not finished"):
        tilery.fillomino(100, seed=1, difficulty="hard", clues=3000, timeout=0.1, **QUICK)
    assert time.process_time() - start < 5  # The whole attempt takes about 20 s.


def test_the_command_gives_the_puzzles_of_the_api(cli):
    options = "--seed 13 --difficulty hard --clue-symmetry mirror --format jsonl"
    made = cli("fillomino", "4x5", "-n", 3, *options.split())
    expected = tilery.fillominoes(3, 4, 5, seed=13, difficulty="hard", clue_symmetry="mirror")
    assert list(map(json.loads, made.out.splitlines())) == [puzzle.as_json() for puzzle in expected]
    solved = cli("solve", "-", "--format", "jsonl", stdin=made.out)
    assert [json.loads(line)["status"] for line in solved.out.splitlines()] == ["unique"] * 3


def test_the_command_reports_its_seed(cli):
    first = cli("fillomino", "3x4")
    assert cli("fillomino", "3x4", "--seed", first.err.split()[-1]).out == first.out != ""


def test_the_command_says_when_it_is_approximate(cli):
    result = cli("fillomino", "5x5", "--approximate", "--seed", 1, "--format", "jsonl")
    assert "approximate" in result.err
    assert json.loads(result.out)["exact"] is False


def test_the_command_says_once_when_solutions_are_shaped(cli):
    result = cli("fillomino", "6x6", "-n", 2, "--difficulty", "easy,medium", "--seed", 1, "--format", "jsonl")
    assert result.err.count("not exact") == 1
    assert [json.loads(line)["exact"] for line in result.out.splitlines()] == [False] * 4


def test_pictures_hold_the_clues_and_the_solution(cli, tmp_path):
    puzzle = tilery.fillomino(3, 4, seed=14)
    for flags, numbers in (((), puzzle.clues), (("--solutions",), puzzle.solution)):
        assert cli("fillomino", "3x4", "--seed", 14, "-o", tmp_path / "p.svg", *flags).status == 0
        texts = ["".join(node.itertext()) for node in ET.parse(tmp_path / "p.svg").iterfind(".//{*}text")]
        assert sorted(int(text) for text in texts if text.isdigit()) == sorted(numbers[numbers > 0])


@pytest.mark.parametrize(
    "arguments, status, message",
    [
        ("30x30 --clues 40", 1, "too few"),
        ("200x200 --approximate", 1, "10,000 cells"),
        ("4x4 --size 2", 1, "would have to touch"),
        ("3x4 --clue-symmetry diagonal", 2, "square"),
        ("3x4 --size 5..2", 2, "empty"),
        ("3x4 --format fpuzzles", 2, "fpuzzles"),
        ("3x4 --sweeps 5", 2, "--approximate"),
    ],
)
def test_bad_requests(cli, arguments, status, message):
    result = cli("fillomino", *arguments.split(), "--seed", 1)
    assert (result.status, result.out) == (status, "")
    assert message in result.err
