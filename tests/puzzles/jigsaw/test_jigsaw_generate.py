"""Making jigsaws: the layouts, the clues, the grades and the command."""

import json
from collections import Counter
from functools import cache
from itertools import islice

import brute
import numpy as np
import pytest
from jigsaws import GRADES, J4, fillings, houses, is_fillable, is_filling, made
from PIL import Image
from scipy.stats import chisquare

import tilery
from tilery import InputError, LimitError, TileryError, jigsaw, jigsaw_layouts, jigsaws, parse_puzzles
from tilery.puzzles.jigsaw import _jigsaw
from tilery.puzzles.jigsaw.layouts import LayoutPlan
from tilery.puzzles.jigsaw.techniques import TECHNIQUES
from tilery.puzzles.making import seed_for_grade
from tilery.puzzles.techniques import span


@cache
def every_layout(size):
    return [brute.frozen(tiling.regions) for tiling in tilery.tilings(size, size, size=size)]


def regions_of(layout):
    cells = [(r, c) for r in range(len(layout)) for c in range(len(layout))]
    return [{(r, c) for r, c in cells if layout[r][c] == label} for label in range(len(layout))]


def extents(layout):
    return [sorted(len(set(axis)) for axis in zip(*region, strict=True)) for region in regions_of(layout)]


def has_bar(layout):
    return [1, len(layout)] in extents(layout)


def has_box(layout):
    return any(height == width and height * width == len(layout) for height, width in extents(layout))


def has_cut(layout):
    grids = (layout, brute.transpose(layout))
    return any(all(row[at - 1] != row[at] for row in grid) for grid in grids for at in range(1, len(layout)))


def perimeters(layout):
    return {sum(len(brute.neighbours(cell) - region) for cell in region) for region in regions_of(layout)}


@pytest.mark.parametrize(
    ("size", "options", "wanted"),
    [
        (4, {}, lambda layout: True),
        (4, {"no_bars": True}, lambda layout: not has_bar(layout)),
        (4, {"no_boxes": True}, lambda layout: not has_box(layout)),
        (4, {"no_cuts": True}, lambda layout: not has_cut(layout)),
        pytest.param(
            5,
            {"perimeter": 12, "no_cuts": True},
            lambda layout: perimeters(layout) == {12} and not has_cut(layout),
            marks=pytest.mark.thorough,
        ),
        (
            5,
            {"symmetry": "half-turn"},
            lambda layout: brute.numbered(brute.MOVES["half-turn"](layout)) == layout,
        ),
    ],
)
def test_layouts_are_uniform_among_those_that_are_fillable_and_wanted(size, options, wanted):
    expected = {layout for layout in every_layout(size) if wanted(layout) and is_fillable(layout)}
    drawn = Counter(
        brute.frozen(t.regions) for t in jigsaw_layouts(20 * len(expected), size, seed=1, **options)
    )
    assert set(drawn) == expected
    assert chisquare(list(drawn.values())).pvalue > 0.001


@pytest.mark.parametrize(("size", "without", "fillable"), [(4, 33, 25), (5, 2082, 2018)])
def test_layouts_without_a_straight_bar(size, without, fillable):
    layouts = np.array(every_layout(size))
    kept = layouts[[not fault for fault in LayoutPlan(size, no_bars=True).faults(layouts)]]
    assert len(kept) == without
    filled = _jigsaw.fill(list(map(houses, kept)), range(without), 100, 1)
    assert sum(map(bool, filled)) == fillable


@pytest.mark.parametrize("difficulty", GRADES)
def test_a_grade_passes_over_no_large_layout(difficulty):
    puzzles = jigsaws(20, difficulty=difficulty, clue_symmetry="half-turn", seed=5, approximate=True)
    assert [p.regions.tolist() for p in puzzles] == [
        t.regions.tolist() for t in jigsaw_layouts(20, seed=seed_for_grade(5, difficulty), approximate=True)
    ]


def test_layouts_keep_their_ranks():
    family = tilery.tilings(5, 5, size=5)
    assert all(family[layout.rank] == layout and layout.exact for layout in jigsaw_layouts(20, 5, seed=2))


@pytest.mark.kernels
@pytest.mark.parametrize("difficulty", GRADES)
@pytest.mark.parametrize("size", [5, 6, 9])
def test_puzzles_have_one_solution_and_need_their_grade(size, difficulty):
    for puzzle in made(size, 3, difficulty):
        assert is_filling(puzzle.regions, puzzle.solution)
        if size < 9:
            assert list(islice(fillings(puzzle.regions, puzzle.clues), 2)) == [
                puzzle.solution.ravel().tolist()
            ]
        verdict = puzzle.solve()
        assert (verdict.status, verdict.difficulty, verdict.techniques) == (
            "unique",
            difficulty,
            puzzle.techniques,
        )
        assert difficulty in {TECHNIQUES[name].grade for name in puzzle.techniques}
        if easier := span(TECHNIQUES, difficulty).start:
            assert (
                0 in _jigsaw.reason(houses(puzzle.regions), puzzle.clues.ravel().tolist(), easier, 60, [])[1]
            )


@pytest.mark.parametrize("symmetry", brute.MOVES)
def test_symmetries(symmetry):
    move = brute.MOVES[symmetry]
    for puzzle in jigsaws(
        5, 4 if symmetry in ("mirror", "diagonal") else 5, seed=1, symmetry=symmetry, clue_symmetry=symmetry
    ):
        layout, given = brute.frozen(puzzle.regions), brute.frozen(puzzle.clues > 0)
        assert (brute.numbered(move(layout)), move(given), puzzle.exact) == (layout, given, True)


@pytest.mark.kernels
def test_threads_and_batches_change_nothing():
    def batch(count, threads):
        return [
            p.as_json() for p in jigsaws(count, 6, seed=3, difficulty="hard", no_bars=True, threads=threads)
        ]

    assert batch(60, 1) == batch(60, 3)
    assert batch(60, 2)[:7] == batch(7, 8)


def test_seeds():
    assert jigsaw(6) != jigsaw(6)
    assert jigsaw(6, seed=np.random.default_rng(1)) == jigsaw(6, seed=np.random.default_rng(1))


def test_sat_fills_what_the_search_gives_up_on(monkeypatch):
    expected = list(jigsaw_layouts(30, 6, seed=1))
    monkeypatch.setattr(_jigsaw, "fill", lambda layouts, *_: [[] for _ in layouts])
    puzzles = list(jigsaws(30, 6, seed=1))
    assert [tilery.Tiling(puzzle.regions) for puzzle in puzzles] == expected
    assert len({puzzle.solution[0].tobytes() for puzzle in puzzles}) > 20


def test_a_setters_own_layouts(cli, tmp_path):
    layouts = [J4.regions.tolist(), made(12)[0].regions.tolist()]
    path = tmp_path / "layouts.txt"
    tilery.save(map(tilery.Tiling, layouts), path, format="line")
    puzzles = parse_puzzles(cli("jigsaw", "--layout", path, "-n", 3, "--seed", 1, "--format", "jsonl").out)
    assert [puzzle.regions.tolist() for puzzle in puzzles] == [layouts[0]] * 3 + [layouts[1]] * 3
    assert len(set(puzzles)) == 6
    assert {puzzle.solve().status for puzzle in puzzles} == {"unique"}
    tiling = tilery.Tiling(J4.regions)
    texts = ("AAAB/ABBB/CCDD/CCDD", "AAABABBBCCDDCCDD", "AAAB\r\nABBB\r\nCCDD\r\nCCDD\r\n", str(tiling))
    for layout in (J4, J4.regions, tiling, path, str(path), str(layouts[0]), *texts):
        assert jigsaw(layout=layout, seed=1) == puzzles[0]


@pytest.mark.parametrize(
    ("layout", "message"),
    [("missing.txt", "cannot read missing.txt"), ("no/folder", "neither a file nor a layout: .*row 2")],
)
def test_a_layout_that_is_neither_a_file_nor_a_drawing(layout, message):
    with pytest.raises(InputError, match=message):
        jigsaw(layout=layout)


def test_layouts_take_their_size_from_a_drawing():
    given = "AA../A.../A.../...."
    for layouts in (jigsaw_layouts(1, given=given), jigsaw_layouts(1, None, given=given)):
        assert next(layouts).regions.shape == (4, 4)
    assert next(jigsaw_layouts(1, approximate=True)).regions.shape == (9, 9)
    with pytest.raises(InputError, match="is 4x4, but the board is 9x9"):
        jigsaw_layouts(1, 9, given=given)


@pytest.mark.parametrize(
    ("arguments", "layout", "status", "message"),
    [
        ("2 --difficulty expert", "", 1, "of the 2 that there are, 2 had no expert puzzle"),
        ("3 --difficulty expert", "", 1, "no layout will do"),
        ("4 --difficulty expert --timeout 0.2", "", 1, "had no expert puzzle"),
        ("2 --no-bars", "", 1, "2 had a straight bar"),
        ("5 --perimeter 10", "", 1, "4,006 had a perimeter outside 10"),
        ("6 --perimeter 10 --no-cuts --timeout 0.2", "", 1, "gave up after 0.2 s"),
        ("9 --perimeter 3..11", "", 1, "an even number from 12 to 20"),
        ("9 --perimeter 12 --no-boxes", "", 1, "from 14 to 20"),
        ("7 --symmetry quarter-turn", "", 1, "must come in fours"),
        ("5 --symmetry diagonal", "", 1, "no layout of size 5 has diagonal symmetry"),
        ("17", "", 1, "up to size 16"),
        ("6 --format sumocue", "", 1, "only 9x9"),
        ("--format puzzlink", "", 2, "is not one of"),
        ("1", "", 2, "size 2 or more"),
        ("0", "", 2, "at least 1"),
        ("--perimeter wide", "", 2, "cannot read the perimeter"),
        ("--layout-only --difficulty hard", "", 2, "takes no --difficulty"),
        ("--layout -", "0001/2011/2213/2333", 1, "no filling exists"),
        ("--layout -", "1122/1212/3344/3344", 2, "regions 1 and 2 are not connected"),
        ("5 --layout -", "AAAB/ABBB/CCDD/CCDD", 2, "has size 4, not 5"),
        ("--layout - --no-bars", "AAAB/ABBB/CCDD/CCDD", 2, "fixes the layout"),
        ("--layout - --difficulty hard --timeout 0.1", "AA/BB", 1, "this layout gave no hard puzzle"),
    ],
)
def test_what_cannot_be_made_is_refused_with_the_reason(arguments, layout, status, message, cli, tmp_path):
    result = cli("jigsaw", *arguments.split(), "--seed", 1, "-o", tmp_path / "out.txt", stdin=layout)
    assert result.status == status
    assert message in result.err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"difficulty": "fiendish"}, InputError),
        ({"clue_symmetry": "spiral"}, InputError),
        ({"size": 4.5}, InputError),
        ({"seed": -1}, InputError),
        ({"timeout": 0}, InputError),
        ({"size": 17}, LimitError),
        ({"size": 6, "symmetry": "quarter-turn"}, TileryError),
    ],
)
def test_a_bad_request_is_refused_before_any_puzzle_is_asked_for(options, error):
    with pytest.raises(error):
        jigsaws(1, **options)


def test_the_command_and_the_function_agree(cli):
    result = cli("jigsaw", 6, "-n", 3, "--difficulty", "medium", "--format", "jsonl")
    seed = int(result.err.split("seed: ")[1].split()[0])
    expected = [puzzle.as_json() for puzzle in jigsaws(3, 6, seed=seed, difficulty="medium")]
    assert list(map(json.loads, result.out.splitlines())) == expected
    keys = {"kind", "id", "regions", "clues", "solution", "difficulty", "score", "techniques", "exact"}
    assert keys == set(expected[0])


@pytest.mark.parametrize("arguments", ["6 --approximate", "10", "12"])
def test_approximate_puzzles_say_so_once(arguments, cli):
    result = cli(
        "jigsaw", *arguments.split(), "--difficulty", "easy,medium", "--seed", 1, "--format", "jsonl"
    )
    assert [json.loads(line)["exact"] for line in result.out.splitlines()] == [False, False]
    assert result.err.count("nearly uniform") == 1


@pytest.mark.parametrize("format", ["text", "line", "jsonl", "tatham", "sudokupad"])
def test_layouts_alone(format, cli):
    out = cli("jigsaw", 5, "--layout-only", "-n", 4, "--seed", 1, "--format", format).out
    assert parse_puzzles(out) == [tilery.Jigsaw(0 * t.regions, t) for t in jigsaw_layouts(4, 5, seed=1)]


def test_pictures_show_the_clues_and_the_solution(cli, tmp_path):
    def inked_cells(*arguments, stdin=None):
        path = tmp_path / "picture.png"
        assert cli(*arguments, "--style", "line", "--cell-size", 60, "-o", path, stdin=stdin).status == 0
        dark = np.array(Image.open(path).convert("L")) < 200
        top, left = np.argwhere(dark).min(axis=0)
        middles = [slice(60 * at + 15, 60 * at + 50) for at in range(6)]
        return np.array([[dark[top:, left:][rows, cols].any() for cols in middles] for rows in middles])

    puzzle = jigsaw(6, seed=1)
    assert np.array_equal(inked_cells("jigsaw", 6, "--seed", 1), puzzle.clues > 0)
    assert inked_cells("jigsaw", 6, "--seed", 1, "--solutions").all()
    assert inked_cells("solve", "-", stdin=puzzle.convert("line")).all()
    assert not inked_cells("jigsaw", 6, "--seed", 1, "--layout-only").any()
