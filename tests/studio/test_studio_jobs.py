"""The server's answers agree with the API, and each command that it offers gives the same result."""

import json
import re
import shlex
from base64 import b64encode

import numpy as np
import pytest
from heat import chances_by_name

import tilery
from tilery.puzzles.fillomino import kind as fillomino
from tilery.studio.declarations import declarations
from tilery.studio.drawings import grid_text
from tilery.studio.family_jobs import _chance
from tilery.studio.messages import in_page_terms
from tilery.studio.worker import run_job

TITLE = '</script><b>&"'
# A picture and options for the studio, with the board and the further keywords that say the same to the API.
DRAWINGS = [
    (4, {"size": "4"}, "4x4", {}),
    (5, {"size": "5", "wall": ["r2c3-r2c4", "r1c1-r2c1"], "no_wall": ["r2c3-r3c3"]}, "5x5", {}),
    (".###/#AA#/##B#", {"size": "2..4", "regions": "..4"}, ".###/####/####", {"begun": "..../.AA./..B."}),
    ("AA#/###/###", {"whole": True, "fillomino": True}, "3x3", {"given": "AA./.../..."}),
    (4, {"pieces": "L4,##/##,I4=0..2", "orient": "one-sided", "symmetry": "half-turn"}, "4x4", {}),
    (4, {"size": "2,4", "wrap": "cylinder", "walls": "14..", "wall": ["r1c1-r1c4"]}, "4x4", {}),
    ("#A###B#", {}, "1x7", {"begun": ".A...B./"}),
    ("#/A/#/#", {}, "4x1", {"begun": "./A/./."}),
]


def encoded(text, encoding="utf-8"):
    return b64encode(text.encode(encoding)).decode()


@pytest.fixture
def run(cli):
    """The output of a command line that the studio gave."""

    def run(line, *more):
        words, stdin = shlex.split(line), None
        if words[0] == "echo":
            stdin, words = words[1], words[3:]
        assert words[0] == "tilery"
        result = cli(*words[1:], *more, stdin=stdin)
        assert result.status == 0, result.err
        return result.out

    return run


@pytest.mark.parametrize(("picture", "options", "board", "more"), DRAWINGS)
def test_a_drawing_gets_the_answers_of_the_api_and_of_its_commands(
    studio, drawing, run, picture, options, board, more
):
    asked = drawing(picture, **options)
    family = tilery.tilings(board, **{name: options[name] for name in options if name != "whole"}, **more)

    counted = studio.ask("count", drawing=asked)
    assert family.count > 1
    assert counted["count"] == str(family.count) == run(counted["command"]).strip()

    drawn = studio.ask("samples", drawing=asked, seed=str(2**70 + 1), n=3)
    lines = run(drawn["command"], "--format", "jsonl").splitlines()
    for tiling, expected, line in zip(drawn["tilings"], family.samples(3, 2**70 + 1), lines, strict=True):
        unranked = run(tiling.pop("command"), "--format", "json")
        assert tiling == expected.as_json() == json.loads(line) == json.loads(unranked)

    heat = studio.ask("heat", drawing=asked)
    assert heat["chances"] == chances_by_name(family)
    assert studio.file("heat-file", drawing=asked, format="json").decode() == run(
        heat["command"], "--format", "json"
    )


def test_paint_of_any_amount_and_on_any_board_keeps_its_meaning_as_text():
    """Single cells are painted, which as givens is a wall between each two of them."""
    random = np.random.default_rng(1)
    for rows, cols in [
        (1, 1),
        (1, 2),
        (2, 1),
        (2, 2),
        (3, 2),
        (1, 40),
        (40, 1),
        (40, 2),
        (2, 9),
        (6, 6),
        (9, 9),
    ]:
        for share in (0.1, 0.5, 0.8, 1) * 3:
            painted = random.random((rows, cols)) < share
            painted[-1, -1] = True
            cells = np.where(painted, random.permutation(rows * cols).reshape(rows, cols), -1)
            walls = [((r, c), (r, c + 1)) for r, c in np.argwhere(painted[:, :-1] & painted[:, 1:])]
            walls += [((r, c), (r + 1, c)) for r, c in np.argwhere(painted[:-1] & painted[1:])]
            for begun in (grid_text(cells), [grid_text(cells)]):
                assert tilery.tilings(rows, cols, begun=begun) == tilery.tilings(rows, cols, wall=walls), (
                    begun
                )


def test_large_numbers_stay_exact(studio, drawing):
    asked, family = drawing("/".join(["###"] * 40)), tilery.tilings(40, 3)
    assert studio.ask("count", drawing=asked)["count"] == str(family.count) and family.count > 2**128
    listed = studio.ask("listing", drawing=asked, start=str(family.count - 2), n=2)["tilings"]
    assert [tiling["rank"] for tiling in listed] == [str(family.count - 2), str(family.count - 1)]
    assert listed[1]["regions"] == family[-1].regions.tolist()
    assert "there is no rank" in studio.refusal("listing", drawing=asked, start=str(family.count))


def test_only_a_certain_wall_has_the_chance_1():
    never, rare, common, always = (_chance(some, 10**400) for some in (0, 1, 10**400 - 1, 10**400))
    assert never == 0 < rare < common < 1 == always


def test_an_empty_family_says_why(studio, drawing):
    counted = studio.ask("count", drawing=drawing(5, size="4"))
    assert (counted["count"], counted["reason"]) == ("0", "25 is no multiple of 4")
    both = drawing(3, wall=["r1c1-r1c2"], no_wall=["r1c1-r1c2"])
    assert studio.refusal("count", drawing=both).startswith("input: the givens contradict each other")


def test_a_count_past_the_studios_disk_is_refused_but_keeps_its_command(studio, drawing):
    first, *_, last = studio.lines("count", drawing=drawing(11, size="11"))
    assert first["command"] == "tilery count 11x11 --size 11"
    assert last["kind"] == "limit"


@pytest.mark.parametrize(("size", "exact"), [("2", True), ("4", False)])
def test_draws_with_no_table_say_whether_they_are_exact(studio, drawing, run, size, exact):
    asked = drawing(4, size=size)
    drawn = studio.ask("samples", drawing=asked, seed="5", n=3, tableless=True)
    lines = run(drawn["command"], "--format", "jsonl").splitlines()
    for tiling, line in zip(drawn["tilings"], lines, strict=True):
        assert (tiling["exact"], tiling["regions"]) == (exact, json.loads(line)["regions"])
        assert run(tiling["command"], "--format", "jsonl").splitlines()[-1] == line
        file = studio.file("tiling-file", drawing=asked, seed="5", place=tiling["place"], format="json")
        assert json.loads(file) == json.loads(line)
    heat = studio.ask("heat", drawing=asked, seed="5")
    assert (heat["draws"], heat["exact"]) == (100, exact)
    chances = chances_by_name(tilery.tilings(4, 4, size=size))
    assert 0 < max(abs(heat["chances"][name] - chance) for name, chance in chances.items()) < 0.2


@pytest.mark.parametrize(
    ("rule", "option"),
    [
        ({"size": "2"}, "no_table"),
        ({"size": "4"}, "approximate"),
        ({"size": "2", "wall": ["r1c1-r1c2"]}, "approximate"),
        ({"pieces": "tetrominoes"}, "approximate"),
        ({"pieces": "pentominoes,O4", "once": True}, None),
        ({"size": "2", "wrap": "torus"}, None),
        ({"regions": "1,64"}, None),
        ({"size": "5"}, None),
        ({"pieces": "L4,I4"}, "approximate"),
        ({"size": "2", "no_cuts": True}, "approximate"),
        ({"size": "2", "no_crossings": True}, None),
        ({"rectangles": True}, None),
    ],
)
def test_draws_with_no_table_are_offered_only_where_a_method_serves_the_rule(studio, drawing, rule, option):
    assert tilery.tilings(8, 8, **rule).option_without_table == option
    with studio.start("count", drawing=drawing(8, **rule)) as response:
        assert json.loads(response.readline())["offersTableless"] == bool(option)


@pytest.mark.parametrize("wrap", ["cylinder", "torus"])
def test_no_heat_map_is_estimated_without_the_edges_across_the_rim(studio, drawing, wrap):
    assert "a board that wraps" in studio.refusal("heat", drawing=drawing(4, size="2", wrap=wrap), seed="5")


@pytest.mark.parametrize(("format", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")])
def test_a_download_is_the_file_that_the_command_writes(studio, drawing, run, tmp_path, format, start):
    asked, path = drawing(3, size="3", wall=["r1c1-r1c2"]), tmp_path / f"tiling.{format}"
    run(studio.ask("listing", drawing=asked, start="1")["tilings"][0]["command"], "-o", path)
    assert studio.file("tiling-file", drawing=asked, rank="1", format=format) == path.read_bytes()
    assert path.read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("kind", "picture", "options", "layout"),
    [
        ("jigsaw", "AA###/A####/#####/#####/#####", {"size": "5", "wall": ["r5c1-r5c2"]}, None),
        ("jigsaw", 4, {"pieces": "tetrominoes"}, tilery.Tiling("AAAB/ABBB/CCDD/CCDD").regions.tolist()),
        ("fillomino", ".###/####/####", {"size": "1..3", "fillomino": True}, None),
    ],
)
def test_a_puzzle_is_the_one_that_its_command_makes(studio, drawing, run, kind, picture, options, layout):
    made = studio.ask(
        "make",
        drawing=drawing(picture, **options),
        kind=kind,
        difficulty="easy",
        seed="3",
        layout=layout,
    )
    made |= studio.ask("sharing", puzzle=made["text"], title=TITLE, command=made["command"])
    printed = run(made["commands"]["sh"], "--format", "json")
    assert studio.file("puzzle-file", puzzle=made["text"], title=TITLE, format="json").decode() == printed
    (puzzle,) = tilery.parse_puzzles(printed)
    assert (puzzle.kind, puzzle.title, puzzle.solve().difficulty) == (kind, TITLE, "easy")
    if kind == "fillomino":
        assert puzzle.clues[0, 0] == -2 and puzzle.solution.max() <= 3 and "hole" in made["noLink"]
    else:
        assert tilery.parse_puzzles(made["link"]) == [puzzle]
        assert puzzle.regions.tolist() == layout or puzzle.regions in tilery.tilings(
            5, 5, size=5, begun="AA.../A..../...../...../.....", wall=options["wall"]
        )


@pytest.mark.parametrize(
    ("kind", "picture", "options", "reason"),
    [
        ("jigsaw", "###/###", {"size": "3"}, "square board"),
        ("jigsaw", 4, {"size": "2"}, "set the size to 4"),
        ("jigsaw", 4, {"size": "4", "pieces": "L4"}, "under “Pieces”"),
        ("fillomino", 4, {"wrap": "torus"}, "does not wrap"),
    ],
)
def test_a_puzzle_is_not_made_by_dropping_an_option(studio, drawing, kind, picture, options, reason):
    assert reason in studio.refusal(
        "make", drawing=drawing(picture, **options), kind=kind, difficulty="easy", seed="1"
    )


def test_a_kind_that_the_studio_does_not_make_is_left_out(drawing, monkeypatch):
    monkeypatch.setattr(fillomino, "KIND", fillomino.KIND._replace(studio=None))
    assert declarations()["kinds"]["fillomino"] == {"site": "puzz.link"}
    request = {"drawing": drawing(4), "kind": "fillomino", "difficulty": "easy", "seed": "1"}
    assert "does not make fillomino" in run_job("make", json.dumps(request).encode())["error"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("AAB/ACB", [("tiling", [[0, 0, 1], [0, 2, 1]])]),
        ("┌───┬───┐\n│   │   │\n└───┴───┘", [("tiling", [[0, 1]])]),
        ('{"regions": [[0, -1], [0, 0]]}', [("tiling", [[0, -2], [0, 0]])]),
        ("##.\r\n###\r\n", [("board", [[-1, -1, -2], [-1, -1, -1]])]),
        ("AA./..B", [("tiling", [[0, 0, -2], [-2, -2, 1]]), ("begun", [[0, 0, -1], [-1, -1, 1]])]),
        ("AB/AB\n\nAA/BB", [("tiling", [[0, 1], [0, 1]]), ("tiling", [[0, 0], [1, 1]])]),
        ("https://puzz.link/p?fillomino/3/3/2j231g", [("puzzle", [[2, 0, 0], [0, 0, 2], [3, 1, 0]])]),
        (
            "4j:b4_3c1a2f,b_cbba_a_ba",
            [
                ("puzzle", [[0, 0, 4, 3], [0, 0, 0, 1], [0, 2, 0, 0], [0, 0, 0, 0]]),
                ("tiling", [[0, 0, 0, 1], [0, 1, 1, 1], [2, 2, 3, 3], [2, 2, 3, 3]]),
            ],
        ),
        ("##\n#.\n\n###\n.#.\n", [("pieces", "##/#.,###/.#.")]),
        (
            "1../..3",
            [
                ("tiling", [[0, -2, -2], [-2, -2, 1]]),
                ("puzzle", [[1, 0, 0], [0, 0, 3]]),
                ("begun", [[0, -1, -1], [-1, -1, 1]]),
            ],
        ),
    ],
)
def test_pasted_text_and_files_get_each_of_their_readings(studio, text, expected):
    for encoding in ("utf-8", "utf-16"):
        readings = studio.ask("read", contents=encoded(text, encoding))["readings"]
        assert [
            (one["kind"], one.get("cells") or one.get("pieces") or one["puzzle"]["clues"]) for one in readings
        ] == expected


def test_a_long_file_says_how_much_is_left_out(studio, tmp_path):
    tilery.save(tilery.tilings(5, 5, size=5), path := tmp_path / "all.npy")
    read = studio.ask("read", contents=b64encode(path.read_bytes()).decode())
    assert (len(read["readings"]), read["leftOut"]) == (1000, 4006 - 1000)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" \n", "nothing to read"),
        ("<html>", "XML or HTML"),
        ("/".join(["AB"] * 41), "end at 40x40"),
        *((word, "could be a title") for word in ("hello", "42", "11", "hello.", "x", "---")),
    ],
)
def test_what_cannot_be_read_is_refused(studio, text, reason):
    assert reason in studio.refusal("read", contents=encoded(text))


def test_many_small_grids_open_although_together_they_pass_the_limit(studio):
    text = "\n\n".join(["1.\n.3"] * 30)
    readings = studio.ask("read", contents=encoded(text), kind="fillomino")["readings"]
    assert [reading["kind"] for reading in readings] == ["puzzle"] * 30
    readings = studio.ask("read", contents=encoded("\n\n".join(["1..\n..."] + ["...\n..."] * 29)))["readings"]
    assert [reading["kind"] for reading in readings] == ["puzzle"] * 30


@pytest.mark.parametrize(
    ("job", "arguments", "ending"),
    [
        (
            "puzzle-file",
            {"puzzle": "1./.3", "format": "png", "title": "数"},
            "change the text or write an SVG.",
        ),
        (
            "count",
            {"drawing": {"cells": [[-1]], "rule": {"once": True}}},
            "“Once” needs “Pieces”: it asks for each of those pieces exactly once.",
        ),
        (
            "count",
            {"drawing": {"cells": [[-1] * 20] * 20, "rule": {"size": "4"}}},
            "or perhaps a little further.",
        ),
        (
            "heat",
            {"drawing": {"cells": [[-1] * 20] * 20, "rule": {"rectangles": True}}, "seed": "1"},
            "“Rectangles” here only with a “Region size” of at most 24.",
        ),
    ],
)
def test_a_refusal_is_in_the_terms_of_the_page(studio, job, arguments, ending):
    message = studio.refusal(job, **arguments)
    assert message.endswith(ending) and not re.search("`|font|fast path|“(memory|approximate)”", message)


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("gave up\nAsk for less, or search for longer with `timeout`.", "gave up.\nAsk for less."),
        ("could not fill it in 5 s (`timeout`)", "could not fill it in 5 s."),
        ("too large\nFor a sample that needs no table, add `approximate`.", "too large."),
        ("two readings: say which with `kind`", "two readings: say which with “Read as”."),
        (
            "`approximate` cannot be trusted: it is stuck",
            "approximate drawing cannot be trusted: it is stuck.",
        ),
        ("it is too long: use a smaller `cell_size`", "it is too long."),
    ],
)
def test_advice_that_the_page_cannot_follow_is_left_out(message, expected):
    assert in_page_terms(message) == expected
