"""Ids, scores and other keys, and the options that choose the puzzles of a series, for every kind."""

import base64
import hashlib
import io
import json
import pickle
import statistics
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from jigsaws import GRADES, J4, J4_LINE, fillings

import tilery
from tilery import Fillomino, InputError, Jigsaw, TileryError

F3 = Fillomino([[2, 0, 0], [0, 0, 2], [3, 1, 0]])
RING = Fillomino([[11, 0, 0, 0], [0, -2, -2, 0], [0, 0, 0, 0], [2, 2, -1, 1]])
SHARED = Path(__file__).parents[3] / "shared" / "data"
MAKERS = {"jigsaw": 6, "fillomino": "7x7", "killer": 6, "starbattle": 7}
TECHNIQUES = [(kind, name) for kind in MAKERS for name in tilery.puzzle_kind(kind).techniques]


def make(kind, count, board=None, **options):
    return list(tilery.puzzle_kind(kind).make(count, board or MAKERS[kind], **{"seed": 1} | options))


def shape_of(regions):
    """The walls of a layout, in the least of its eight positions."""
    images = [
        np.rot90(grid, turns) for grid in (np.array(regions), np.array(regions).T) for turns in range(4)
    ]
    return min(
        (image.shape, *((np.diff(image, axis=axis) != 0).tobytes() for axis in (0, 1))) for image in images
    )


def shapes(puzzles):
    return {shape_of(puzzle.partition) for puzzle in puzzles}


def test_these_ids_hold_for_good():
    assert [each.id for each in (J4, replace(J4, diagonals=True), F3, RING)] == [
        "xpeobwms5son",
        "e35hfbxbu3t2",
        "47c243vvyi7r",
        "342i42sotfi6",
    ]
    killer, stars = (tilery.puzzle_kind(kind).examples()[0].puzzle for kind in ("killer", "starbattle"))
    assert [killer.id, stars.id] == ["lfl6troyub5a", "jy3ybm5mwo4w"]
    text = b'["fillomino",[[2,0,0],[0,0,2],[3,1,0]]]'  # as the manual defines it
    assert base64.b32encode(hashlib.sha256(text).digest()).decode().lower()[:12] == F3.id


@pytest.mark.parametrize(
    "puzzle", [*(make(kind, 1)[0] for kind in MAKERS), RING, replace(J4, diagonals=True)], ids=repr
)
def test_an_id_is_the_same_through_every_format(puzzle):
    kept = 0
    for format in ("text", "jsonl", *tilery.puzzle_kind(puzzle.kind).formats):
        try:
            text = replace(puzzle, title="Monday").convert(format)
        except TileryError:
            continue  # The format cannot hold it.
        (read,) = tilery.parse_puzzles(text)
        assert read.id == read.as_json()["id"] == read.solve().as_json()["id"] == puzzle.id, format
        kept += 1
    assert kept >= 4 and pickle.loads(pickle.dumps(puzzle)).id == puzzle.id


def test_an_id_follows_the_clues_and_not_the_names_of_regions_or_a_stale_key():
    assert Jigsaw(J4.clues, 9 - J4.regions).id == J4.id
    edited = J4.as_json()
    edited["clues"][0][0] = 2
    assert tilery.parse_puzzles(json.dumps(edited))[0].as_json()["id"] != J4.id


@pytest.mark.parametrize("kind", MAKERS)
def test_a_score_is_the_effort_of_the_steps_and_rises_with_the_grade(kind):
    puzzles, techniques = make(kind, 5, difficulty=GRADES), tilery.puzzle_kind(kind).techniques
    for puzzle in puzzles:
        verdict = puzzle.solve(steps=True)
        effort = sum(techniques[step.technique].effort + 10 * step.chain for step in verdict.steps)
        depths = []
        for step in verdict.steps:
            depths.append(max((depths[index] + 1 for index in step.rests_on), default=0))
        effort += max(depths)
        assert puzzle.score == verdict.score == verdict.as_json()["score"] == effort
        assert tilery.parse_puzzles(puzzle.convert("jsonl"))[0].score == effort
    medians = [
        statistics.median(each.score for each in puzzles if each.difficulty == grade) for grade in GRADES
    ]
    assert medians == sorted(set(medians))


@pytest.mark.thorough
@pytest.mark.skipif(not SHARED.is_dir(), reason="needs the published puzzles in ../shared")
@pytest.mark.parametrize(("kind", "size"), [("jigsaw", ""), ("fillomino", "_10x10")])
def test_the_scores_of_published_puzzles_rise_with_the_grade(kind, size):
    entries = json.loads((SHARED / kind / "published.json").read_text())
    texts = [entry["problem"] for name, entry in entries.items() if name.endswith(size)]
    verdicts = [tilery.parse_puzzles(text, kind=kind)[0].solve() for text in texts]
    medians = [
        statistics.median(each.score for each in verdicts if each.difficulty == grade) for grade in GRADES
    ]
    assert medians == sorted(set(medians))


def test_a_false_score_is_corrected(cli):
    claimed = J4.solve().solved.as_json() | {"score": 999}
    assert (
        json.loads(cli("convert", "-", "--format", "jsonl", stdin=json.dumps(claimed)).out)["score"]
        == J4.solve().score
    )


def test_a_step_has_the_cells_of_its_reason(cli):
    step = json.loads(cli("solve", "-", "--hint", 1, "--format", "jsonl", stdin=J4_LINE).out)
    assert step["text"] == "r2c2 is the only place for 4 in its region."
    assert step["cells"] == np.argwhere(J4.regions == J4.regions[1, 1]).tolist()


@pytest.mark.parametrize("command", ["convert", "solve"])
@pytest.mark.parametrize("puzzle", [J4, F3], ids=repr)
def test_other_keys_pass_through(command, puzzle, cli):
    others = {
        "Date": "2027-01-01",
        "notes": {"by": "Zoë", "tags": [1, 2]},
        "post": 2**70,
        "fee": 1.5,
        "gone": None,
    }
    others |= {"other_keys": True, "motif": "a heart", "page": 3, "reason": "a holiday"}
    result = cli(command, "-", "--format", "jsonl", stdin=json.dumps(others | puzzle.as_json()))
    written = json.loads(result.out)
    assert {key: written[key] for key in others} == others and written["id"] == puzzle.id


def test_a_verdict_is_not_passed_on_but_a_status_of_ones_own_is(cli):
    def converted(fields):
        return json.loads(cli("convert", "-", "--format", "jsonl", stdin=json.dumps(fields)).out)

    solved = J4.solve().solved.as_json()
    assert converted(J4.solve(steps=True).as_json()) == solved
    assert converted(solved | {"status": "printed"}) == solved | {"status": "printed"}


@pytest.mark.parametrize(
    ("kind", "board"), [("jigsaw", 4), ("fillomino", "2x3"), ("killer", 4), ("starbattle", 5)]
)
@pytest.mark.parametrize("format", ["jsonl", "text", 0, 1])
def test_nothing_in_an_excluded_file_comes_again(kind, board, format, cli, tmp_path):
    format = format if isinstance(format, str) else list(tilery.puzzle_kind(kind).formats)[format]
    earlier = make(kind, 8, board, distinct=True)
    for name, some in (("a.txt", earlier[:4]), ("b.txt", earlier[4:])):
        tilery.save(some, tmp_path / name, format=format)
    files = "--exclude", tmp_path / "a.txt", "--exclude", tmp_path / "b.txt"
    later = tilery.parse_puzzles(cli(kind, board, "-n", 30, "--seed", 1, *files, "--format", "jsonl").out)
    assert len(later) == 30 and not shapes(later) & shapes(earlier)
    assert later == make(kind, 30, board, exclude=earlier, threads=1)


def test_a_turned_layout_is_excluded_and_other_kinds_are_ignored(tmp_path):
    first = tilery.jigsaw(6, seed=1)
    tilery.save([F3, Jigsaw(first.clues.T, first.regions.T)], tmp_path / "book.jsonl")
    assert tilery.jigsaw(6, seed=1, exclude=tmp_path / "book.jsonl") == make("jigsaw", 2)[1]
    layouts = list(tilery.jigsaw_layouts(2, 6, seed=1))
    assert next(tilery.jigsaw_layouts(1, 6, seed=1, exclude=layouts[0])) == layouts[1]


def test_the_last_new_layouts_are_found_and_then_it_says_that_none_is_left():
    fillable = {shape_of(t.regions): t for t in tilery.tilings(4, size=4) if next(fillings(t.regions), None)}
    *used, last, very_last = fillable.values()
    found = make("jigsaw", 2, 4, exclude=used, distinct=True)
    assert shapes(found) == {shape_of(last.regions), shape_of(very_last.regions)}
    with pytest.raises(TileryError, match="only 2 distinct layouts will do.* in `exclude`"):
        make("jigsaw", 3, 4, exclude=used, distinct=True)
    with pytest.raises(TileryError, match="no layout will do.* in `exclude`"):
        make("jigsaw", 1, 4, exclude=fillable.values())
    with pytest.raises(TileryError, match="no new puzzle.* in `exclude`"):
        make("fillomino", 1, "2x2", exclude=tilery.tilings(2, fillomino=True))


@pytest.mark.parametrize(
    ("kind", "score"),
    [
        ("jigsaw", range(42, 48)),
        ("fillomino", range(60, 100)),
        ("killer", range(130, 150)),
        ("starbattle", range(50, 70)),
    ],
)
def test_a_score_can_be_asked_for(kind, score):
    assert all(puzzle.solve().score in score for puzzle in make(kind, 4, score=score))


def test_a_rare_score_does_not_pass_for_the_end_of_the_layouts():
    options = {"symmetry": "quarter-turn", "clues": 5}  # Only three layouts have that symmetry.
    rare = max(puzzle.score for puzzle in make("jigsaw", 50, 4, **options))
    assert [puzzle.score for puzzle in make("jigsaw", 3, 4, score=rare, seed=2, **options)] == [rare] * 3


@pytest.mark.parametrize(
    ("kind", "needs", "difficulty", "grade"),
    [
        ("jigsaw", "law of leftovers", None, "medium"),
        ("jigsaw", "Naked-Pair,locked candidates", "hard", "hard"),
        ("jigsaw", "xy-wing", None, "hard"),
        ("jigsaw", ["chain"], "expert", "expert"),
        ("fillomino", "lone-pair", None, "easy"),
        ("fillomino", "shape trial", None, "hard"),
        ("killer", "last cell of a cage", None, "easy"),
        ("killer", "innies-and-outies,naked pair", None, "medium"),
        ("starbattle", "last places", None, "easy"),
        ("starbattle", "wide-count", None, "hard"),
    ],
)
def test_a_technique_can_be_asked_for(kind, needs, difficulty, grade):
    asked = {
        name.lower().replace("-", " ") for name in (needs.split(",") if isinstance(needs, str) else needs)
    }
    for puzzle in make(kind, 2, needs=needs, difficulty=difficulty, timeout=60):
        verdict = puzzle.solve(steps=True)
        assert verdict.difficulty == grade
        assert asked <= {step.technique.lower().replace("-", " ") for step in verdict.steps}


def test_the_name_of_a_technique_has_one_meaning():
    """A book's words have one key for each name, whatever the kind."""
    meanings = {(name, *tilery.puzzle_kind(kind).techniques[name][:4]) for kind, name in TECHNIQUES}
    assert len(meanings) == len({name for _, name in TECHNIQUES})


@pytest.mark.parametrize(("kind", "name"), TECHNIQUES)
def test_the_example_of_a_technique_uses_it_and_its_step_is_true(kind, name):
    hint = tilery.puzzle_kind(kind).example_step(name)
    if name in ("trial and error", "search", "guessed star"):
        assert hint is None
        return
    verdict, step = hint.puzzle.solve(), hint.step
    assert verdict.status == "unique" and step.technique == name and (step.placed or step.removed)
    assert all(verdict.solution[row, col] == number for row, col, number in step.placed)
    assert all(verdict.solution[row, col] != number for row, col, number in step.removed)


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("jigsaw 5 --needs pocket", 2, "unknown technique 'pocket': choose from hidden-single,"),
        ("jigsaw 5 --needs trial-and-error", 2, "unknown technique"),
        ("fillomino 5 --needs crowding --difficulty hard,easy", 2, "no easy puzzle --needs crowding"),
        ("jigsaw 5 --score high", 2, "cannot read the score"),
        ("jigsaw 5 --score 9000.. --timeout 0.2", 1, "had scores from"),
        ("fillomino 2x3 --score 9000..", 1, "had scores from"),
        ("jigsaw 5 --layout-only --score 9", 2, "takes no --score"),
        ("jigsaw 4 --exclude missing.txt", 2, "missing.txt"),
        ("jigsaw 4 --exclude f.jsonl", 2, "this is a fillomino, not a jigsaw"),
        ("fillomino 3 --exclude open.txt", 2, "open.txt: puzzle 1 has several solutions"),
        ("jigsaw --layout j.txt --exclude j.txt", 2, "has the shape of one in --exclude"),
        ("jigsaw 4 --exclude j.txt -o j.txt", 2, "is also an input"),
        ("jigsaw 4 --mark-given", 2, "--mark-given has nothing to mark"),
        (
            "jigsaw --given AA../AA../..../.... --mark-given",
            2,
            "--mark-given has no effect on the text format",
        ),
        ("jigsaw --clue-places 5#../..../..../#..#", 2, "has 5 at r1c1, but digits run from 1 to 4"),
        ("jigsaw --clue-places 2#.2/..../..../#..#", 2, "r1c1 and r1c4 are both 2 in one row"),
        ("fillomino 3 --clue-places 4#./.../#.# --size 1..3", 2, "has 4 at r1c1, but --size is 1..3"),
        ("fillomino 3 --clue-places 222/.../#.#", 2, "join into a region of 3 cells"),
        ("fillomino 3 --clue-places bad.txt", 2, "bad.txt: line 2: '%' at r2c2"),
    ],
)
def test_a_mistake_is_named(line, status, words, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "j.txt": J4_LINE,
        "f.jsonl": F3.convert("jsonl"),
        "open.txt": "3../.../...",
        "bad.txt": "2.#\n.%.\n#.#",
    }
    for name, text in files.items():
        Path(name).write_text(text)
    result = cli(*line.split())
    assert (result.status, result.out) == (status, "") and words in result.err


PLACES = ["2.#..#", ".#..#.", "#..6.#", ".#1.#.", "#.#..#", ".#.#.3"]
VALUES = np.array([[{"#": -1, ".": 0}.get(mark, mark) for mark in row] for row in PLACES], int)


@pytest.mark.kernels
@pytest.mark.parametrize("kind", ["jigsaw", "fillomino"])
@pytest.mark.parametrize("grade", ["easy", "medium"])
def test_clues_have_the_values_that_were_drawn(kind, grade):
    puzzles = make(kind, 3, 6, clue_places="/".join(PLACES), difficulty=grade, timeout=60)
    assert len(set(puzzles)) == 3
    for puzzle in puzzles:
        assert np.array_equal(np.where(VALUES < 0, -np.sign(puzzle.clues), puzzle.clues), VALUES)
        assert puzzle.solve().difficulty == grade
        if kind == "jigsaw":
            assert list(fillings(puzzle.regions, puzzle.clues)) == [puzzle.solution.ravel().tolist()]


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(PLACES),
        "Week 52\r\n" + "\r\n".join(" ".join(row) for row in PLACES).replace("#", "?"),
        "\n".join(",".join(row).replace(".", "") for row in PLACES),
        "\n".join(PLACES).replace(".", "0").replace("#", "x"),
    ],
)
def test_a_drawing_with_values_may_be_typed_in_several_ways(text, tmp_path):
    (tmp_path / "places.txt").write_text(text, newline="")
    assert make("jigsaw", 1, clue_places=tmp_path / "places.txt") == make("jigsaw", 1, clue_places=VALUES)


def test_a_drawing_of_ones_alone_only_says_where_the_clues_are():
    ones = "/".join("".join("0" if mark == "." else "1" for mark in row) for row in PLACES)
    assert make("jigsaw", 1, clue_places=ones) == make("jigsaw", 1, clue_places=VALUES != 0)


@pytest.mark.kernels
def test_a_fillomino_is_found_even_if_nearly_all_its_values_are_drawn():
    (puzzle,) = make("fillomino", 1, 8, difficulty="easy")
    places = puzzle.clues.copy()
    assert make("fillomino", 1, 8, clue_places=places, seed=2) == [puzzle]
    places.flat[np.flatnonzero(places)[:2]] = -1
    (other,) = make("fillomino", 1, 8, clue_places=places, seed=2)
    assert np.array_equal(other.clues[places >= 0], places[places >= 0]) and other.solve().status == "unique"


def test_values_hold_on_a_layout_of_ones_own_and_on_a_uniform_fillomino():
    for puzzle in make("jigsaw", 3, 4, layout=J4, clue_places="3..#/..#./.#../#..4"):
        assert (puzzle.clues[0, 0], puzzle.clues[3, 3], puzzle.solve().status) == (3, 4, "unique")
    with pytest.raises(TileryError, match="no filling exists for this layout with the numbers"):
        make("jigsaw", 1, 4, layout=J4, clue_places=".3.#/3.#./.#../#..#")
    assert make("fillomino", 1, 3, clue_places="2.#/#.#/###", approximate=True)[0].clues[0, 0] == 2


@pytest.mark.parametrize("style", ["colour", "grey", "line"])
def test_a_motif_is_marked_in_pictures_and_kept_in_json(style):
    drawing = "...../..H../.HHH./..H../....."
    plain, marked = (tilery.jigsaw(given=drawing, seed=1, mark_given=mark) for mark in (False, True))
    motif = np.array([[mark == "H" for mark in row] for row in drawing.split("/")])
    assert plain == marked and plain.motif is None and np.array_equal(marked.motif, motif)
    (read,) = tilery.parse_puzzles(marked.convert("jsonl"))
    for solutions in (False, True):
        pixels = np.asarray(
            read.image(style=style, cell_size=60, caption="", solutions=solutions).convert("L")
        )
        top, left = np.argwhere(pixels < 50).min(axis=0) + 12
        assert np.array_equal(pixels[top::60, left::60][:5, :5] < 240, motif)
    read.save(page := io.BytesIO(), format="html")
    assert json.dumps(np.where(motif, 3, -1).tolist(), separators=(",", ":")).encode() in page.getvalue()


def test_exclude_takes_only_files_puzzles_and_tilings():
    with pytest.raises(InputError, match="`exclude` takes files"):
        tilery.jigsaw(4, exclude=3)
