"""Pictures as users ask for them: with the render command, and in notebooks."""

import base64
import io
import re

import numpy as np
import pypdf
import pytest
from PIL import Image
from read_back import ANSWERS, AWKWARD, CLUES, NESTED, REGIONS, Reading, pdf_text, svg_texts

import tilery

PUZZLE = "..43...1.2......AAABABBBCCDDCCDD"
HEXOMINOES = "AAABBB/ACCCBB/ACDCBE/ACDDEE/FFDDDE/FFFFEE"


def digits(grid):
    return [str(digit) for digit in grid.ravel() if digit]


@pytest.mark.parametrize("format", ["text", "line", "jsonl", "npy"])
def test_render_draws_a_tiling_from_any_of_our_files(format, cli, tmp_path):
    tilery.Tiling(NESTED).save(tmp_path / "in", format=format)
    assert cli("render", tmp_path / "in", "-o", tmp_path / "a.png").status == 0
    Reading(Image.open(tmp_path / "a.png"), NESTED.shape).check_walls(NESTED)
    assert cli("render", tmp_path / "in").out == f"{tilery.Tiling(NESTED)}\n"


@pytest.mark.parametrize(
    "text",
    ["AAAB\nABBB\nCCDD\nCCDD", "My layout\r\n1,1,1,2\r\n1,2,2,2\r\n3,3,4,4\r\n3,3,4,4\r\n"],
    ids=["letters", "numbers"],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_render_takes_a_typed_grid_for_a_tiling(text, encoding, cli, tmp_path):
    assert (
        cli("render", "-", "-o", tmp_path / "a.svg", "--label", "sizes", stdin=text.encode(encoding)).status
        == 0
    )
    assert svg_texts(tmp_path / "a.svg") == ["4"] * 4


@pytest.mark.parametrize("format", ["text", "line", "jsonl", "tatham", "fpuzzles", "sudokupad"])
def test_render_draws_a_puzzle_and_its_solution(format, cli, tmp_path):
    text, path = cli("convert", "-", "--format", format, stdin=PUZZLE).out, tmp_path / "a.svg"
    for options, grid in (((), CLUES), (("--solutions",), ANSWERS)):
        assert cli("render", "-", "-o", path, "--caption", "", *options, stdin=text).status == 0
        assert svg_texts(path) == digits(grid)
    cli("render", "-", "-o", tmp_path / "a.png", stdin=text)
    Reading(Image.open(tmp_path / "a.png"), (4, 4)).check_walls(REGIONS)


def test_kind_settles_a_grid_that_could_be_either(cli, tmp_path):
    for kind, texts in (("tiling", []), ("fillomino", ["3", "2"])):
        assert cli("render", "-", "--kind", kind, "-o", tmp_path / "a.svg", stdin="3..\n..2\n").status == 0
        assert svg_texts(tmp_path / "a.svg") == texts


def test_a_booklet_keeps_an_awkward_title_in_its_pages_and_links(cli, tmp_path):
    path = tmp_path / "a.pdf"
    assert cli("render", "-", "--title", AWKWARD, "-o", path, stdin=f"{PUZZLE}\n" * 3).status == 0
    puzzles, solutions = pdf_text(path)
    assert AWKWARD in puzzles and re.sub(r"\s", "", solutions).count("".join(digits(ANSWERS))) == 3
    links = [link["/A"]["/URI"] for link in pypdf.PdfReader(path).pages[0]["/Annots"]]
    played = tilery.parse_puzzles("\n".join(links))
    assert played == tilery.parse_puzzles(PUZZLE) * 3 and played[0].title == AWKWARD


@pytest.mark.parametrize(
    ("arguments", "text", "cause"),
    [
        ("-o a.png", "", "no tiling"),
        ("-o a.png", "ABA/", "region A is not connected"),
        ("-o a.png", PUZZLE[:-1] + "A", "as puzzles instead: line 1: region"),
        ("-o a.gif", "AB", ".gif"),
        ("--style grey", "AB/", "it needs a picture"),
        ("--cut 1", "AB", "--cut needs -o"),
        ("--cut 2 -o a.png", "AB/", "rows 1 to 1"),
        ("--cut 1 -o a.png", "AB/AB\nAA/BB", "holds 2"),
        ("--cut 1 -o a.png", PUZZLE, "holds puzzles"),
    ],
)
def test_render_refuses_with_the_cause(arguments, text, cause, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = cli("render", "-", *arguments.split(), stdin=text)
    assert result.status == 2 and cause in result.err and not list(tmp_path.iterdir())


def test_objects_show_themselves_in_a_notebook():
    for thing in (tilery.Tiling(REGIONS), tilery.parse_puzzles(PUZZLE)[0]):
        Reading(Image.open(io.BytesIO(thing._repr_png_())), (4, 4)).check_walls(REGIONS)
    assert Image.open(io.BytesIO(tilery.Tiling(HEXOMINOES).cut(3)._repr_png_())).format == "PNG"

    html = tilery.tilings(2, 3, size=6)._repr_html_()
    picture = Image.open(io.BytesIO(base64.b64decode(re.search('base64,([^"]*)', html)[1])))
    Reading(picture, (2, 3)).check_walls(np.zeros((2, 3), int))
    assert re.match("<p>451206 tilings of 6x6.*<img", tilery.tilings(6, 6, size=6)._repr_html_())
    assert "<img" not in tilery.tilings(30, 30, size=30)._repr_html_()
