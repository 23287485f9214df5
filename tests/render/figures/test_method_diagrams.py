"""Heat maps, cuts and pictures of recurrences."""

import re
from xml.etree import ElementTree

import brute
import numpy as np
import pytest
from read_back import SVG, svg_texts

import tilery
from tilery.render.style import STYLES

HEXOMINOES = "AAABBB/ACCCBB/ACDCBE/ACDDEE/FFDDDE/FFFFEE"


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


def test_a_cut_does_not_serve_a_board_that_wraps():
    with pytest.raises(tilery.TileryError, match="does not serve.*cylinder"):
        tilery.tilings(2, 3, wrap="cylinder")[0].cut(1)
