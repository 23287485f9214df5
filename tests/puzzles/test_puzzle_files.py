"""Puzzle files as people save and type them."""

import json
import re
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jigsaws import J4, J4_LINE, J4_SOLUTION, made

import tilery
from tilery import Fillomino, InputError, Jigsaw, LimitError, TileryError, parse_puzzles
from tilery.files.read import contents

ANY_SIZE = ("text", "jsonl", "line", "grid", "puzzlekit", "tatham", "fpuzzles", "sudokupad")
FORMATS = (*ANY_SIZE, "sudokuwiki", "sumocue")
F3 = Fillomino([[2, 0, 0], [0, 0, 2], [3, 1, 0]])


def holds_puzzles(text):
    return bool(contents(text)[1])


def cells(puzzle, blank=".", labels="ABCDEFGHIJKLMNOP"):
    givens = [[str(clue or blank) for clue in row] for row in puzzle.clues.tolist()]
    if puzzle.kind == "fillomino":
        return [givens]
    return [givens, [[labels[region] for region in row] for row in puzzle.regions.tolist()]]


@st.composite
def jigsaws(draw, sizes=(2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 16)):
    """A real layout with any share of a filling given, from none to all."""
    puzzle = draw(st.sampled_from(made(draw(st.sampled_from(sizes)), 2)))
    share = draw(st.sampled_from([0, 0.05, 0.3, 0.6, 1]))
    kept = np.random.default_rng(draw(st.integers(0, 999))).random(puzzle.clues.shape) < share
    return Jigsaw(puzzle.solution * kept, puzzle.regions)


@pytest.mark.parametrize("format", FORMATS)
@settings(max_examples=12)
@given(data=st.data())
def test_every_format_round_trips(format, data, cli):
    puzzles = data.draw(st.lists(jigsaws() if format in ANY_SIZE else jigsaws([9]), min_size=1, max_size=3))
    written = cli("convert", "-", "--format", format, stdin="\n".join(p.convert("jsonl") for p in puzzles))
    assert parse_puzzles(written.out) == puzzles
    assert parse_puzzles(written.out, kind="jigsaw") == puzzles


@settings(max_examples=150)
@given(data=st.data())
def test_typed_grids_read_as_the_clean_file(data):
    def pick(*options):
        return data.draw(st.sampled_from(options))

    puzzle = pick(*made(4, 2), *made(6, 2), *made(9, 2), F3)
    labels = pick("ABCDEFGHI", "abcdefghi", "123456789", "012345678", "975318642", "RGBYOPCMW")
    gap = pick("", " ", "  ", "\t", ",", ", ", ";", " | ")
    quote, indent, trail = pick("", '"') * bool(gap), pick("", "  "), pick("", " ")
    blocks = [
        "\n".join(indent + gap.join(quote + cell + quote for cell in row) + trail for row in grid)
        for grid in cells(puzzle, pick(".", "0", "-", "_"), labels)
    ]
    title = pick("", "Sunday puzzle\n", "Sunday puzzle, no. 12\n\n", "# from the club\n", "\n\n")
    text = title + pick("\n", "\n\n", "\n\n\n", "\nRegions:\n").join(blocks) + pick("", "\n", "\n\n")
    saved = text.replace("\n", pick("\n", "\r\n", "\r")).encode(pick("utf-8", "utf-8-sig", "utf-16"))
    assert parse_puzzles(saved) == [puzzle]


@pytest.mark.parametrize(
    "text",
    [
        "..43...1.2...... AAABABBBCCDDCCDD",
        "..43...1.2......\nAAABABBBCCDDCCDD",
        "0043000102000000 0001011122332233",
        "00430001020000001112122233443344",
        "..43...1.2......,aaababbbccddccdd",
        '"..43...1.2......";"AAABABBBCCDDCCDD"',
        "givens,regions\n..43...1.2......,AAABABBBCCDDCCDD",
        J4_LINE + "  # easy one",
        "Monday\n" + J4_LINE,
        "..43/...1/.2../.... AAAB/ABBB/CCDD/CCDD",
        "..43/...1/.2../....\nAAAB/ABBB/CCDD/CCDD",
        "AAAB/ABBB/CCDD/CCDD\n..43/...1/.2../....",
        "..43 AAAB\n...1 ABBB\n.2.. CCDD\n.... CCDD",
        ",,4,3\n,,,1\n,2,,\n,,,\nA,A,A,B\nA,B,B,B\nC,C,D,D\nC,C,D,D",
        ",,4.0,3.0\n,,,1.0\n,2.0,,\n,,,\n\nA,A,A,B\nA,B,B,B\nC,C,D,D\nC,C,D,D",
        ",,4,3\n,,,1\n,2,,\n,,,\n,,,\nA,A,A,B\nA,B,B,B\nC,C,D,D\nC,C,D,D",
        ",,4,3,,A,A,A,B\n,,,1,,A,B,B,B\n,2,,,,C,C,D,D\n,,,,,C,C,D,D",
        "..43\n...1\n\n.2..\n....\n\nAAAB\nABBB\n\nCCDD\nCCDD",
        "..43\n\n...1\n\n.2..\n\n....\n\n\nAAAB\n\nABBB\n\nCCDD\n\nCCDD",
        "4 4\n- - 4 3\n- - - 1\n- 2 - -\n- - - -\n\n1 1 1 3\n1 3 3 3\n2 2 4 4\n2 2 4 4",
        ".. 43\n.. .1\n.2 ..\n.. ..\n\nAA AB\nAB BB\nCC DD\nCC DD",
        "..|43\n..|.1\n--+--\n.2|..\n..|..\n\nAAAB\nABBB\nCCDD\nCCDD",
        "..43\n...1\n.2..\n....\n\nAaaB\nabbB\nccdd\nCCDD",
        "..43\n...1\n.2..\n....\n\nred red red blue\nred blue blue blue\n"
        "green green pink pink\ngreen green pink pink",
        "4 4\n- - 4 3\n- - - 1\n- 2 - -\n- - - -\n1 1 1 3\n1 3 3 3\n2 2 4 4\n2 2 4 4",
        "```\n4j:b4_3c1a2f,b_cbba_a_ba\n```",
        '"4J:B4_3C1A2F,B_CBBA_A_BA"',
        "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/solo.html#4j:b4_3c1a2f%2Cb_cbba_a_ba",
        f"Try [this one]({J4.convert('sudokupad')}) today",
        "Try this: " + J4.convert("sudokupad") + ".",
        json.dumps([J4.as_json()], indent=2),
        "Sunday puzzle\n\n" + json.dumps(J4.as_json(), indent=2),
        "```json\n" + json.dumps(J4.as_json()) + "\n```",
        '{"regions": ["AAAB", "ABBB", "CCDD", "CCDD"], "clues": ["..43", "...1", ".2..", "...."]}',
        json.dumps({"Regions": J4.regions.tolist(), "Clues": (J4.clues * 1.0).tolist()}),
        str(J4).replace("·", " "),
        "\n".join("   " + line for line in str(J4).split("\n")),
    ],
)
def test_other_spellings(text):
    assert parse_puzzles(text) == [J4]


def test_a_spreadsheet_with_an_empty_last_column():
    (puzzle,) = parse_puzzles("1,,4,3,\n,,,1,\n,2,,,\n,,,,\n\nA,A,A,B,\nA,B,B,B,\nC,C,D,D,\nC,C,D,D,")
    assert puzzle.convert("line") == "1" + J4_LINE[1:]


def test_arrays_saved_by_numpy(tmp_path):
    for puzzle, arrays in ((J4, [J4.clues, J4.regions]), (F3, [F3.clues])):
        np.savetxt(tmp_path / "puzzle.txt", np.concatenate(arrays))
        assert tilery.read_puzzles(tmp_path / "puzzle.txt") == [puzzle]


def test_a_file_may_mix_formats_and_kinds():
    nine = made(9)[0]
    parts = [(nine, format) for format in FORMATS] + [
        (F3, "puzzlink"),
        (J4, "line"),
        (F3, "grid"),
        (F3, "text"),
    ]
    assert parse_puzzles("\n\n".join(p.convert(format) for p, format in parts)) == [p for p, _ in parts]


@pytest.mark.slow
def test_a_file_may_have_more_cells_than_one_grid_may():
    line = made(16)[0].convert("line")
    assert len(parse_puzzles((line + "\n") * 2000)) == 2000


@pytest.mark.parametrize(
    "puzzle",
    [
        replace(
            J4, solution=J4_SOLUTION, title="No. 1: Ünï", difficulty="easy", techniques=["hidden single"]
        ),
        replace(F3, solution=[[2, 2, 1], [3, 3, 2], [3, 1, 2]], exact=False),
        Fillomino(
            [[-2, -2, -2], [3, -1, 0], [-2, -2, -2], [1, -2, 1]],
            solution=[[0] * 3, [3] * 3, [0] * 3, [1, 0, 1]],
        ),
    ],
)
def test_drawings_keep_what_they_show(puzzle, cli):
    drawn = cli("convert", "-", "--solutions", stdin=puzzle.convert("jsonl")).out
    assert [back.as_json() for back in parse_puzzles(drawn * 2)] == [puzzle.as_json()] * 2


def test_we_read_the_json_of_solve_and_of_sample(cli):
    assert (
        parse_puzzles(cli("solve", "-", "--format", "jsonl", stdin=J4_LINE).out)[0].solution.tolist()
        == J4_SOLUTION
    )
    for format in ("jsonl", "line", "text"):
        layouts = cli("sample", "5x5", "--size", 5, "-n", 5, "--seed", 1, "--format", format).out
        expected = [tiling.regions.tolist() for tiling in tilery.parse_tilings(layouts)]
        assert [puzzle.regions.tolist() for puzzle in parse_puzzles(layouts)] == expected
        assert not holds_puzzles(layouts)


@pytest.mark.parametrize("format", FORMATS)
def test_puzzles_are_told_from_tilings(format):
    assert holds_puzzles(made(9)[0].convert(format))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no puzzle"),
        ("1122/1212/3344/3344", "regions 1 and 2 are not connected"),
        ("AAAB/AABB/CCDD/CCDD", "region A has 5 cells, region B has 3"),
        (J4_LINE[:-1], "31 characters are no jigsaw"),
        (J4_LINE + "\n" + J4_LINE[1:] + "\n" + J4_LINE, "line 2"),
        ("..43\n...1\n.7..\n....\n\nAAAB\nABBB\nCCDD\nCCDD", "line 3: '7' at r3c2"),
        ("..43\n...1\n.2.\n....\n\nAAAB\nABBB\nCCDD\nCCDD", "line 3 has 3 cells"),
        ("..43\n...1\n.2..\n\nAAAB\nABBB\nCCDD\nCCDD", "clues are 3x4, but the regions at line 5 are 4x4"),
        ("2 . .\n. . 2\n3 q .", "line 3"),
        ("2 . . 4\n\n. . 2 .\n3 1 . .", "line 1 could be a title, a part of a grid"),
        ("4 4\n- - 4 3\n- - - 1", "its header says 4"),
        (str(J4).replace("─", " ", 1), "gap in a wall"),
        ("https://example.org/puzzle", "not a link to"),
        ('{"clues": [[1, 0]', "not valid JSON"),
        ('{"kind": "kakuro", "clues": [[1]]}', '"kind" must be'),
        (json.dumps({**J4.as_json(), "solution": [[1] * 4] * 4}), "disagrees with the clue at r1c3"),
        (json.dumps({**J4.as_json(), "cages": [[0, 1]]}), "extra rules"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not a text file"),
    ],
)
def test_malformed_input_names_the_cause(text, message, cli):
    result = cli("solve", "-", stdin=text)
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_kind_is_checked():
    with pytest.raises(InputError, match="this is a jigsaw, not a fillomino"):
        parse_puzzles(J4.convert("tatham"), kind="fillomino")


@pytest.mark.parametrize(
    "text",
    [
        "32j:" + "z" * 39 + "j,a",
        json.dumps({"grid": [[{}] * 40] * 40}),
        json.dumps({"kind": "jigsaw", "regions": [[row] * 40 for row in range(40)]}),
        ("." * 200 + "\n") * 200,
    ],
)
def test_boards_past_the_limits_are_refused(text):
    with pytest.raises(LimitError, match="limit"):
        parse_puzzles(text)


@pytest.mark.parametrize(
    "unit", [" ", "\t", ",", "[", '{"', "1", "a.", "1 2\n", " #", "┌│", "www.", "},", "A/", "=0J0"]
)
@pytest.mark.parametrize("start", ["", "4 4\n", "SumoCueV1", "https://sudokupad.app/fpuzzles"])
def test_long_runs_end_in_an_error(start, unit):
    with pytest.raises(TileryError):
        parse_puzzles(start + unit * 10_000 + "!")


@st.composite
def mangled(draw, text):
    for _ in range(draw(st.integers(1, 4))):
        at, length = draw(st.integers(0, len(text))), draw(st.sampled_from([0, 1, 1, 2, 9, 80]))
        junk = st.text('019aJjxz.-_,;:/#"[]{}=+% \t\n│─┌░·²٣é', max_size=3)
        text = text[:at] + draw(junk | st.just(text[at : at + length] * 2)) + text[at + length :]
    return text


def read_or_refuse(text, kind=None):
    try:
        with suppress(TileryError):
            holds_puzzles(text)
        puzzles = parse_puzzles(text, kind=kind)
    except TileryError as error:
        assert 0 < len(str(error)) < 400
        assert str(error).count("\n") < 2
    else:
        assert [parse_puzzles(puzzle.convert("jsonl"))[0] for puzzle in puzzles] == puzzles


@pytest.mark.parametrize("format", FORMATS)
@settings(max_examples=25)
@given(data=st.data(), kind=st.sampled_from([None, None, "jigsaw", "fillomino"]))
def test_mangled_input_gives_puzzles_or_a_plain_error(format, data, kind):
    samples = [*made(9), *([J4] * (format in ANY_SIZE)), *([F3] * (format in FORMATS[:6]))]
    read_or_refuse(data.draw(mangled(data.draw(st.sampled_from(samples)).convert(format))), kind)


JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("1A.", max_size=3),
    lambda values: st.lists(values, max_size=4) | st.dictionaries(st.sampled_from(["problem", "a"]), values),
    max_leaves=6,
)


@settings(max_examples=80)
@given(data=st.data())
def test_json_with_any_value_anywhere_gives_puzzles_or_a_plain_error(data):
    grid = [
        [{"region": row, "value": 1 + (row != col), "given": True} for col in range(2)] for row in range(2)
    ]
    theirs = {"size": 2, "grid": grid, "solution": [1, 2, 2, 1], "title": "t"}
    ours = [puzzle.solve().as_json() | {"title": "t", "exact": True} for puzzle in (J4, F3)]
    document = node = data.draw(st.sampled_from([theirs, *ours, {"regions": J4.regions.tolist()}]))
    while True:
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if not isinstance(node[key], list | dict) or data.draw(st.booleans()):
            break
        node = node[key]
    node[key] = data.draw(JSON_VALUES)
    read_or_refuse(json.dumps(document))


def test_a_title_cannot_steer_a_terminal(cli):
    hostile = replace(J4, title="a\x1b[2Jb\nc", techniques=["\x1b[2J"]).convert("jsonl")
    for command in ("solve", "convert"):
        assert re.search(r"a \[2Jb c: 4x4", out := cli(command, "-", stdin=hostile).out)
        assert "\x1b" not in out


def test_saving(tmp_path):
    for name, format in (("a.txt", None), ("b.jsonl", None), ("c.txt", "tatham")):
        tilery.save([J4, F3], tmp_path / name, format=format)
        assert tilery.read_puzzles(tmp_path / name) == [J4, F3]
    with pytest.raises(InputError, match="does not go with"):
        J4.save(tmp_path / "d.png", format="line")
    with pytest.raises(TileryError, match="only 9x9"):
        J4.save(tmp_path / "a.txt", format="sumocue")
    assert tilery.read_puzzles(tmp_path / "a.txt") == [J4, F3]
