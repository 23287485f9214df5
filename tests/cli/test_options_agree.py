"""An option means one thing wherever it is taken, and the help offers only what works."""

import inspect
import io
import json
import re

import click
import numpy as np
import pytest
from jigsaws import J4_LINE

import tilery
from tilery.cli.main import group, summaries


def test_a_number_is_the_side_of_a_square(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli("count", 4, "--size", 4).out == "117\n"
    assert tilery.tilings(4, size=4) == tilery.tilings("4", size=4) == tilery.tilings(4, 4, size=4)
    (tmp_path / "4").write_text("####\n")  # A file of that name is still read.
    assert cli("count", 4, "--size", 4).out == "1\n"


def test_the_symmetry_none(cli):
    assert cli("count", "4x4", "--size", 4, "--symmetry", "none").out == "117\n"
    assert tilery.tilings(4, symmetry="none") == tilery.tilings(4)


@pytest.mark.parametrize("line", ["jigsaw 4 --symmetry mirror,half-turn", "fillomino 4x6", "jigsaw 6"])
def test_several_maps_hold_for_layouts_and_for_clues(line, cli):
    result = cli(
        *line.split(), "--clue-symmetry", "mirror,half-turn", "--seed", 1, "-n", 3, "--format", "jsonl"
    )
    puzzles = list(map(json.loads, result.out.splitlines()))
    assert len(puzzles) == 3
    for puzzle in puzzles:
        places, regions = np.array(puzzle["clues"]) > 0, np.array(puzzle["regions"])
        assert (places == places[::-1]).all() and (places == places[:, ::-1]).all()
        if "--symmetry" in line:
            assert tilery.Tiling(regions) == tilery.Tiling(regions[::-1]) == tilery.Tiling(regions[:, ::-1])


def test_a_timeout_ends_the_search_for_a_fillomino_and_changes_no_puzzle(cli):
    result = cli("fillomino", 3, "--size", "1..3", "--clues", 0, "--timeout", 0.05, "--seed", 1)
    assert result.status == 1 and "gave up after 0.05 s: found no puzzle" in result.err
    assert list(tilery.fillominoes(3, 4, seed=1, timeout=60)) == list(tilery.fillominoes(3, 4, seed=1))


PUZZLE = tilery.parse_puzzles(J4_LINE)[0]
BOOK = {"title": "B", "section": [{"title": "S", "kind": "jigsaw", "size": 4, "count": 1}]}
LONG_CALLS = {
    "tilings": lambda **given: tilery.tilings(6, size=6, cache=False, **given).count,
    "count_table": lambda **given: tilery.count_table("1..6", 6, size=6, **given),
    "recurrence": lambda **given: tilery.recurrence(4, size=4, minimal=True, **given),
    "jigsaw": lambda **given: tilery.jigsaw(4, **given),
    "jigsaw_layouts": lambda **given: list(tilery.jigsaw_layouts(2, 4, **given)),
    "fillomino": lambda **given: tilery.fillomino(8, **given),
    "solve": lambda **given: PUZZLE.solve(**given),
    "hint": lambda **given: PUZZLE.hint(**given),
    "solve_puzzles": lambda **given: list(tilery.solve_puzzles([PUZZLE], **given)),
    "save": lambda **given: tilery.save([PUZZLE], io.BytesIO(), format="html", **given),
    "book": lambda **given: tilery.book(BOOK, **given).puzzles,
    "Book.save": lambda **given: tilery.book(BOOK).save(io.BytesIO(), format="jsonl", **given),
}


@pytest.mark.parametrize("name", LONG_CALLS)
def test_progress_can_stop_every_long_call(name):
    def stop(stage, done, total):
        assert isinstance(stage, str) and 0 <= done <= total
        raise TimeoutError("enough")

    with pytest.raises(TimeoutError, match="enough"):
        LONG_CALLS[name](progress=stop)


@pytest.mark.parametrize(
    ("name", "offered", "not_offered"),
    [
        ("heatmap", "--title --dpi", "--palette --label --columns --solutions --paper --scheduler"),
        ("jigsaw", "sudokupad grades --palette", "puzzlink ranks"),
        ("fillomino", "puzzlink --timeout", "sudokupad"),
        ("sample", "ranks --palette", "--solutions grades"),
        ("table", "--wrap", "--given --title"),
        ("recurrence", "--columns", "--given --label"),
    ],
)
def test_the_help_offers_only_what_works(name, offered, not_offered, cli):
    words = set(re.findall(r"[\w-]+", cli(name, "--help").out))
    assert set(offered.split()) <= words and not set(not_offered.split()) & words


def test_the_help_has_headings(cli):
    headings = re.findall(r"(?m)^(\w[\w ]*):$", cli("sample", "--help").out)
    assert headings[:4] == ["Rule", "Givens", "Weights and votes", "Random draws"] and headings[-1] == "Work"


def test_a_flag_takes_one_type_of_value_in_every_command():
    placeholders = {}
    for name in summaries():
        for flag in group.get_command(click.Context(group), name).params:
            if hasattr(flag, "option") and flag.name not in (
                "labels",
                "kind",
            ):  # These two offer fewer words.
                placeholders.setdefault(flag.opts[0], set()).add(flag.option.type.placeholder)
    assert "--symmetry" in placeholders
    assert {flag: each for flag, each in placeholders.items() if len(each) > 1} == {}


def test_every_type_that_a_public_call_returns_is_public():
    public = [getattr(tilery, name) for name in tilery.__all__]
    members = [
        getattr(member, "fget", member)
        for each in public
        if isinstance(each, type)
        for name, member in inspect.getmembers(each)
        if not name.startswith("_")
    ]
    hints = [each.__annotations__.get("return") for each in public + members if inspect.isfunction(each)]
    # A hint is either the text of a type, or a type whose `repr` has the full names of its classes.
    written = " ".join(hint for hint in hints if isinstance(hint, str))
    names = {*re.findall(r"\b[A-Z]\w+", written), *re.findall(r"tilery\.[\w.]*\.(\w+)", repr(hints))}
    assert {"Estimate", "Hint", "Diagram", "Recurrence"} <= names
    assert names - set(tilery.__all__) <= {"Any", "Axes", "Image", "Iterator", "NDArray", "None", "Path"}
