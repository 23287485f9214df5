"""Writing .html pages. tests/browser/test_player.py plays them."""

import io
import itertools
import json
import re

import pytest

import tilery
from tilery import Fillomino

JIGSAW = "..43...1.2......AAABABBBCCDDCCDD"
FILLOMINO = "...../.2.13/.3.../..4../..252"
SEARCHED = ".....4../3.7121.3/1......./6..3..35/.3..13../.3.477../....777./.26..775"
LAYOUT = "AAAB/ABBB/CCDD/CCDD"


def data_of(page):
    text = page if isinstance(page, str) else page.read_text("utf-8")
    return json.loads(re.search(r'type="application/json">(.*?)</script>', text)[1])


def page_of(puzzles, **options):
    tilery.save(puzzles, file := io.BytesIO(), format="html", **options)
    return file.getvalue().decode()


@pytest.mark.parametrize("text", [JIGSAW, FILLOMINO])
def test_a_page_holds_the_solution_and_the_steps_of_solve(text):
    (puzzle,) = tilery.parse_puzzles(text)
    (held,), verdict = data_of(page_of(puzzle))["puzzles"], puzzle.solve(steps=True).as_json()
    assert [held[key] for key in ("status", "clues", "solution", "grade")] == [
        verdict[key] for key in ("status", "clues", "solution", "difficulty")
    ]
    assert [{key: step[key] for key in verdict["steps"][0]} for step in held["steps"]] == verdict["steps"]


@pytest.mark.parametrize("texts", [[JIGSAW], [FILLOMINO], [JIGSAW, FILLOMINO, JIGSAW]])
def test_a_page_names_only_the_kinds_that_it_holds_and_has_their_rules_once(texts):
    puzzles = [tilery.parse_puzzles(text)[0] for text in texts]
    page, kinds = page_of(puzzles), sorted({puzzle.kind for puzzle in puzzles})
    assert re.findall(r'defineRules\("(\w+)"', page) == kinds
    assert [kind for kind in tilery.puzzle_kinds() if kind in page.lower()] == kinds


def test_every_command_and_the_api_write_the_same_page(cli, tmp_path):
    expected = page_of(tilery.parse_puzzles(JIGSAW), title="Één").encode()
    for command in ("convert", "render", "solve"):
        result = cli(command, "-", "--title", "Één", "-o", tmp_path / "p.html", stdin=JIGSAW)
        assert (result.status, result.err, (tmp_path / "p.html").read_bytes()) == (0, "", expected)
    assert cli("convert", "-", "--title", "Één", "--format", "html", stdin=JIGSAW).data == expected


@pytest.mark.parametrize(("command", "maker"), [("jigsaw", "jigsaws"), ("fillomino", "fillominoes")])
def test_makers_write_one_page_or_one_for_each(cli, tmp_path, command, maker):
    puzzles = list(getattr(tilery, maker)(2, 4, seed=1))
    for name in ("all.html", "p-{n}.html"):
        assert cli(command, 4, "-n", 2, "--seed", 1, "-o", tmp_path / name).status == 0
    pages = [path.read_text("utf-8") for path in sorted(tmp_path.iterdir())]
    assert pages == [page_of(puzzles), *map(page_of, puzzles)]
    tilery.save(puzzles, tmp_path / "q-{n}.html")
    assert (tmp_path / "q-2.html").read_text("utf-8") == pages[2]


def test_a_book_keeps_its_title_and_sections(cli, tmp_path):
    section = '[[section]]\ntitle = "{}"\nkind = "jigsaw"\nsize = 4\ncount = 1\n'
    text = 'title = "B"\nseed = 1\n' + section.format("One") + section.format("Two")
    (tmp_path / "b.toml").write_text(text, "utf-8")
    assert cli("book", tmp_path / "b.toml", "-o", tmp_path / "b.html").status == 0
    data = data_of(tmp_path / "b.html")
    assert data["title"] == "B" and [held["section"] for held in data["puzzles"]] == ["One", "Two"]
    made = tilery.book(tmp_path / "b.toml").puzzles
    assert [held["clues"] for held in data["puzzles"]] == [puzzle.clues.tolist() for puzzle in made]


def test_what_a_file_claims_is_checked(cli):
    claims = [
        Fillomino([[0, 0, 0]], solution=[[3, 3, 3]], difficulty="easy"),
        Fillomino([[2, 0, 2]]),
        Fillomino([[3, 0, 0]], difficulty="expert"),
    ]
    result = cli(
        "convert", "-", "--format", "html", stdin="\n".join(each.convert("jsonl") for each in claims)
    )
    held = [(each["status"], each["grade"]) for each in data_of(result.out)["puzzles"]]
    assert held == [("multiple", ""), ("none", ""), ("unique", "easy")]
    for warning in ("1 has several solutions", "2 has no solution", "3 is easy, not expert"):
        assert f"warning: puzzle {warning}" in result.err


def test_solve_passes_on_its_diagonals(cli):
    result = cli("solve", "-", "--diagonals", "--format", "html", stdin=JIGSAW)
    (held,) = data_of(result.out)["puzzles"]
    assert held["diagonals"] and len(held["houses"]) == 14


def test_a_search_is_cut_down_to_single_numbers():
    (puzzle,) = tilery.parse_puzzles(SEARCHED)
    verdict = puzzle.solve(steps=True)
    assert len(verdict.steps[-1].placed) == 26
    steps, grid = data_of(page_of(puzzle))["puzzles"][0]["steps"], puzzle.clues.copy()
    assert {len(step["placed"]) for step in steps if "search" in step["text"]} == {1}
    for row, col, number in (entry for step in steps for entry in step["placed"]):
        assert not grid[row, col]
        grid[row, col] = number
    assert (grid == verdict.solution).all()


def test_no_solutions_leaves_out_all_that_shows_one():
    (held,) = data_of(page_of(tilery.parse_puzzles(FILLOMINO), solutions=False))["puzzles"]
    assert [held[key] for key in ("solution", "fills", "regions", "steps", "largest")] == [None] * 3 + [[], 9]


def test_words_cannot_end_an_element():
    words = '</script></title><!--<b>&"'
    page = page_of(Fillomino([[2, 0]], title=words), title=words, author=words, caption=words + "\ud800")
    assert [page.count(tag) for tag in ("</script", "</title", "<!--", "<b>")] == [2, 1, 0, 0]
    assert data_of(page)["title"] == data_of(page)["puzzles"][0]["title"] == words


@pytest.mark.parametrize(
    ("command", "stdin", "message"),
    [
        ("sample 4x4 --size 4", "", "a page that plays puzzles"),
        ("heatmap 4x4 --size 4", "", "a page that plays puzzles"),
        ("render -", LAYOUT, "a page that plays puzzles"),
        ("jigsaw 4 --layout-only", "", "have no clues"),
        ("jigsaw 4 --style grey", "", "--style has no effect on a .html page"),
        ("jigsaw 4 --label sizes", "", "--label sizes has no effect"),
        ("render - --cell-size 20", JIGSAW, "--cell-size has no effect"),
        ("solve - --hint 2", JIGSAW, "takes no --hint"),
        ("jigsaw 9 -n 1001", "", "at most 1,000 puzzles"),
        ("fillomino 50x50 -n 81", "", "200,000 cells"),
        ("jigsaw 4 -n 0", "", "no puzzle"),
    ],
)
def test_what_cannot_be_played_is_refused(cli, tmp_path, command, stdin, message):
    result = cli(*command.split(), "-o", tmp_path / "p.html", stdin=stdin)
    assert result.status and message in result.err and not list(tmp_path.iterdir())


def test_the_api_refuses_tilings_and_endless_puzzles(tmp_path):
    with pytest.raises(tilery.InputError, match="plays puzzles"):
        tilery.tilings(2, 2, size=2)[0].save(tmp_path / "p.html")
    with pytest.raises(tilery.LimitError):
        tilery.save(itertools.repeat(Fillomino([[1]])), tmp_path / "p.html")


def test_no_other_format_has_this_extension(cli, tmp_path):
    result = cli("convert", "-", "--format", "line", "-o", tmp_path / "p.html", stdin=JIGSAW)
    assert result.status == 2 and "does not go with a .html file" in result.err
