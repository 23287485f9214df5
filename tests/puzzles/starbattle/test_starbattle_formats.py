"""Star Battles in text, JSON and the formats of puzz.link, which pzpr itself checks."""

import json
from dataclasses import replace

import numpy as np
import pytest

import tilery
from tilery import InputError, StarBattle, parse_puzzles

ROWS = ["AABBC", "AABBB", "DDDBB", "DDDDD", "EDDDD"]
S5 = StarBattle([["ABCDE".index(label) for label in row] for row in ROWS])
LINK = "https://puzz.link/p?starbattle/5/5/1/agl8hs3o"
PZPR = """return input.map(({url, stars}) => {
    const puzzle = new library.Puzzle().open(url), {board} = puzzle;
    stars.forEach((star, cell) => board.cell[cell].setQans(star));
    return {
        complete: puzzle.check(true).complete,
        regions: Array.from(board.cell, cell => board.roommgr.components.indexOf(cell.room)),
        url: puzzle.getURL(library.parser.URL_PZPRV3),
        file: puzzle.getFileData(library.parser.FILE_PZPR),
    };
})"""


def test_pzpr_accepts_our_links_and_we_read_what_it_writes(node):
    puzzles = [tilery.starbattle(size, seed=size) for size in range(4, 12)]
    puzzles.append(tilery.starbattle(12, stars=3, seed=1))
    cases = [{"url": each.convert("puzzlink"), "stars": each.solution.ravel().tolist()} for each in puzzles]
    wrong = cases[4] | {"stars": puzzles[4].solution[::-1].ravel().tolist()}
    *results, refused = node("pzpr", PZPR, [*cases, wrong])
    assert not refused["complete"]
    for puzzle, case, result in zip(puzzles, cases, results, strict=True):
        assert result["complete"] and result["url"].split("?")[1] == case["url"].split("?")[1]
        assert StarBattle(np.reshape(result["regions"], puzzle.regions.shape), puzzle.stars) == puzzle
        assert parse_puzzles(f"{result['url']}\n{result['file']}") == [puzzle] * 2


@pytest.mark.parametrize(
    "text",
    [
        LINK,
        f"See {LINK.replace('puzz.link/p', 'pzv.jp/p.html')}.",
        "5 5 1\n" + "\n".join(ROWS),
        "Monday\n5 5 1\n\n" + "\n".join(ROWS).lower(),
        "5,5,1,,\n" + "\n".join(map(",".join, ROWS)),
        "5,5,1,,,\n,,,,,\n" + ",\n".join(map(",".join, ROWS)) + ",\n,,,,,",
        "5 5 1\n" + "\n\n".join(ROWS),
        json.dumps({"regions": ROWS, "stars": 1}),
        json.dumps({"Kind": "StarBattle", "regions": S5.regions.tolist()}),
        json.dumps({"one": {"problem": S5.convert("puzzlekit")}}),
        str(S5),
    ],
)
def test_the_same_puzzle_however_it_is_written(text, cli):
    assert parse_puzzles(text) == parse_puzzles(text, kind="starbattle") == [S5]
    assert cli("solve", "-", "--format", "line", stdin=text).out.startswith("none")


@pytest.mark.parametrize("format", ["text", "grid", "puzzlekit", "puzzlink", "jsonl", "json"])
def test_a_file_of_several_keeps_each_number_of_stars(format, cli, tmp_path):
    puzzles = [tilery.starbattle(9, stars=stars, seed=1) for stars in (2, 1, 2)] + [
        tilery.starbattle(6, seed=1)
    ]
    tilery.save(puzzles, tmp_path / "a.txt", format=format)
    assert parse_puzzles(cli("convert", tmp_path / "a.txt", "--format", "puzzlink").out) == puzzles
    assert parse_puzzles((tmp_path / "a.txt").read_text("utf-8").replace("\n\n", "\n")) == puzzles


def test_a_grid_without_a_header_needs_its_kind():
    assert parse_puzzles("/".join(ROWS), kind="starbattle") == [S5]
    with pytest.raises(InputError):
        parse_puzzles("/".join(ROWS))


def test_json_and_text_keep_the_solution(cli):
    puzzle = tilery.starbattle(8, stars=2, seed=1)
    fields = puzzle.as_json()
    assert (fields["kind"], fields["stars"], "clues" in fields) == ("starbattle", 2, False)
    text = cli("convert", "-", "--solutions", stdin=json.dumps(fields)).out
    assert text.count("★") == 16 and (parse_puzzles(text)[0].solution == puzzle.solution).all()


def test_stars_on_a_jigsaw_are_still_a_note():
    fields = tilery.jigsaw(4, seed=1).as_json() | {"stars": 5}
    del fields["kind"]
    assert parse_puzzles(json.dumps(fields))[0].as_json() == fields | {"kind": "jigsaw"}


def test_the_number_of_stars_is_part_of_the_question():
    assert replace(S5, stars=2) != S5 and replace(S5, stars=2).id != S5.id


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (LINK[:-1], "7 characters, and not 8"),
        (LINK.replace("5/5", "5/6"), "is square"),
        (LINK.replace("/1/", "/"), "WIDTH/HEIGHT/STARS/WALLS"),
        (LINK.replace("/1/", "/0/"), "number of stars"),
        (LINK.replace("?", "?variant=true&"), "variant"),
        (LINK.replace("agl8", "0000"), "as many regions"),
        ("https://puzz.link/p?starbattle/0/0/1/", "characters"),
        ("pzprv3\nstarbattle\n5\n5\n1\n5\n0 0 1 1 2", "not 5 rows"),
        ("5 5 1", "no regions below it"),
        ("5 5 1\n" + "\n".join(ROWS[:4]), "header says 5x5"),
        ("5 5 1\n" + "\n".join(ROWS).replace("E", "A"), "not connected"),
        (json.dumps({"regions": ROWS, "stars": "two"}), "number of stars"),
        (json.dumps({"regions": ROWS, "stars": 1, "diagonals": True}), "a rule of jigsaw"),
        (json.dumps({"kind": "starbattle", "regions": ROWS, "cages": [[1]]}), "extra rules"),
    ],
)
def test_what_cannot_be_read_is_named(text, words):
    with pytest.raises(InputError, match=words):
        parse_puzzles(text)
