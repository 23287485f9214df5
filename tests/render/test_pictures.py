"""Pictures as users ask for them: the render command, diagrams of the method, heat maps and notebooks."""

import base64
import io
import re
from xml.etree import ElementTree

import brute
import numpy as np
import pypdf
import pytest
from PIL import Image
from test_render import ANSWERS, AWKWARD, CLUES, NESTED, REGIONS, SVG, Reading, pdf_text, svg_texts

import tilery
from tilery.render.style import STYLES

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


def test_a_cut_shows_its_slice_state(cli, tmp_path):
    assert cli("render", "-", "--cut", 3, "-o", tmp_path / "a.svg", stdin=HEXOMINOES).status == 0
    assert svg_texts(tmp_path / "a.svg") == ["5", "5", "1", "1", "ABCB.D 5,5,1,1"]


@pytest.mark.parametrize("width", [3, 4], ids=["graph", "list"])
def test_a_picture_of_steps_shows_every_state_and_step(width, cli, tmp_path):
    found, path = tilery.recurrence(width, size=width), tmp_path / "a.svg"
    names = [f"s{number}" for number in range(len(found.states))]

    def named():
        return [text for text in svg_texts(path) if re.search(r"s\d", text)]

    assert cli("recurrence", width, "--size", width, "--states", "-o", path).status == 0
    assert named() == names
    assert [int(text) for text in svg_texts(path) if text.isdigit()] == [
        a for s in found.states for a in s.areas
    ]

    assert cli("recurrence", width, "--size", width, "-o", path).status == 0
    if width == 3:
        assert named() == names and "×2" in svg_texts(path)
        assert path.read_text().count('<path fill="#555555"') == len(found.steps)  # the heads of arrows
    else:
        listed = []
        for number, name in enumerate(names):
            listed += [name, *(f"{w} × s{b}".removeprefix("1 × ") for a, b, w in found.steps if a == number)]
        assert named() == listed


@pytest.mark.parametrize(
    ("width", "rule"),
    [
        (1, {}),
        (3, {}),
        (3, {"size": "2.."}),
        (2, {"regions": 2}),
        (2, {"size": "1..3", "fillomino": True}),
        (3, {"pieces": "L3,I2", "fillomino": True}),
        (3, {"pieces": "X5"}),
    ],
    ids=str,
)
def test_diagrams_of_any_rule_stay_inside_their_picture(width, rule):
    found = tilery.recurrence(width, **rule)
    for style, states in zip(STYLES, (False, True, False), strict=True):
        picture = np.asarray(tilery.recurrence_diagram(found, states=states).image(style=style, cell_size=30))
        assert picture[[0, -1]].min() == picture[:, [0, -1]].min() == 255 and picture.min() == 0
        assert style == "colour" or np.ptp(picture, axis=2).max() == 0


def test_a_heat_map_shows_the_share_of_tilings_with_each_wall(tmp_path):
    grids = np.array(brute.tilings(3, 5, [(0, 1)], size={2, 3}))
    shares = {}
    for row, col in np.ndindex(3, 5):
        for down, right in ((0, 1), (1, 0)):
            if row + down < 3 and col + right < 5 and (0, 1) not in ((row, col), (row + down, col + right)):
                walled = grids[:, row, col] != grids[:, row + down, col + right]
                shares[2 * row + 1 + down, 2 * col + 1 + right] = walled.mean()

    heat = tilery.tilings(grids[0] >= 0, size="2..3").heat_map()
    heat.save(tmp_path / "a.svg", cell_size=100)
    read = {}
    for text in ElementTree.parse(tmp_path / "a.svg").iter(f"{SVG}text"):
        place = tuple(round((float(text.get(axis)) - 20) / 50) for axis in "yx")  # in half cells
        if place[0] < 6:
            read[place] = int(text.text)
    assert read == {place: round(100 * share) for place, share in shares.items()}

    picture = np.asarray(heat.image(cell_size=100, style="grey"))[..., 0]
    # Each edge is read a little way along from its number.
    greys = {(y, x): picture[20 + 50 * y + 30 * (y % 2), 20 + 50 * x + 30 * (x % 2)] for y, x in shares}
    by_share = [greys[place] for place in sorted(shares, key=shares.get)]
    assert by_share == sorted(by_share, reverse=True) and by_share[0] > by_share[-1]


def test_objects_show_themselves_in_a_notebook():
    for thing in (tilery.Tiling(REGIONS), tilery.parse_puzzles(PUZZLE)[0]):
        Reading(Image.open(io.BytesIO(thing._repr_png_())), (4, 4)).check_walls(REGIONS)
    assert Image.open(io.BytesIO(tilery.Tiling(HEXOMINOES).cut(3)._repr_png_())).format == "PNG"

    html = tilery.tilings(2, 3, size=6)._repr_html_()
    picture = Image.open(io.BytesIO(base64.b64decode(re.search('base64,([^"]*)', html)[1])))
    Reading(picture, (2, 3)).check_walls(np.zeros((2, 3), int))
    assert "<img" not in tilery.tilings(30, 30, size=30)._repr_html_()
