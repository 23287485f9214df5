"""Fills that mean something, read back from the pixels."""

import itertools

import numpy as np
import pytest
from PIL import Image
from read_back import NESTED, REGIONS, Reading, random_tiling

import tilery
from tilery.model.figure import Figure
from tilery.model.labels import components

RED, BLUE, GOLD, WHITE = (255, 0, 0), (0, 0, 255), (255, 215, 0), (255, 255, 255)


def cell_fills(tiling, **options):
    reading = Reading(tiling.image(cell_size=40, **options), tiling.shape)
    rows, cols = tiling.shape
    return [[reading.fill(row, col) for col in range(cols)] for row in range(rows)]


def sheet_fills(tilings, path, **options):
    """For each tiling of a sheet, the fill of each region."""
    tilery.save(tilings, path, columns=1, cell_size=20, **options)
    picture = np.asarray(Image.open(path))
    bands = np.flatnonzero(np.diff((picture.min(axis=2) < 255).any(axis=1))).reshape(-1, 2)
    for tiling, (start, stop) in zip(tilings, bands, strict=True):
        reading = Reading(picture[start - 1 : stop + 3], tiling.shape)
        yield [reading.fill(*np.argwhere(tiling.regions == n)[0]) for n in range(len(tiling.sizes))]


def assert_one_to_one(pairs, count):
    pairs = set(pairs)
    assert len(pairs) == len({kind for kind, _ in pairs}) == len({fill for _, fill in pairs}) == count


@pytest.mark.parametrize("style", ["colour", "grey"])
def test_a_piece_keeps_its_colour_across_a_sheet(style, tmp_path):
    tilings = list(tilery.tilings(5, 5, pieces="pentominoes").samples(60, seed=1))
    fills = sheet_fills(tilings, tmp_path / "a.png", colour_by="shape", style=style)
    names = [name for tiling in tilings for name in tiling.pieces]
    assert len(set(names)) >= 11
    assert_one_to_one(zip(names, itertools.chain(*fills), strict=True), len(set(names)))


def test_fills_by_size_and_by_orientation(tmp_path):
    tilings = [tilery.Tiling(random_tiling(4, 5, seed)) for seed in range(5)]
    sizes = [size for tiling in tilings for size in tiling.sizes]
    fills = itertools.chain(*sheet_fills(tilings, tmp_path / "a.png", colour_by="size"))
    assert_one_to_one(zip(sizes, fills, strict=True), len(set(sizes)))

    tilings = list(tilery.tilings(4, 4, size=4))
    cells = [np.argwhere(tiling.regions == n) for tiling in tilings for n in range(4)]
    fills = itertools.chain(*sheet_fills(tilings, tmp_path / "a.png", colour_by="orientation"))
    assert_one_to_one(zip([(c - c.min(axis=0)).tobytes() for c in cells], fills, strict=True), 19)


def test_dominoes_get_four_colours_by_direction_and_chessboard():
    options = {"colour_by": "orientation", "palette": "red,blue,gold,#ffffff"}
    assert cell_fills(tilery.Tiling("AACD/BBCD"), **options) == [
        [RED, RED, GOLD, WHITE],
        [BLUE, BLUE, GOLD, WHITE],
    ]
    assert cell_fills(tilery.Tiling("AB/AB"), **options) == [[GOLD, WHITE]] * 2


@pytest.mark.parametrize(("wrap", "shape"), [("cylinder", (3, 8)), ("cylinder", (5, 4)), ("torus", (4, 5))])
def test_a_piece_across_the_rim_keeps_its_shape(wrap, shape):
    from tilery.render.figures.region_types import region_types

    tilings = list(tilery.tilings(*shape, pieces="tetrominoes", wrap=wrap).samples(60, seed=1))
    pairs = [
        zip(t.pieces, region_types(Figure(regions=t.regions, wrap=wrap), "shape"), strict=True)
        for t in tilings
    ]
    assert_one_to_one(itertools.chain(*pairs), 5)


def test_a_pinwheel_keeps_the_half_turn_since_it_cannot_keep_the_quarter():
    fills = np.array(cell_fills(tilery.Tiling("AAB/CDB/CEE")))
    assert np.array_equal(fills, fills[::-1, ::-1]) and (fills[0, 0] != fills[0, 2]).any()


@pytest.mark.parametrize("palette", ["red, blue, rgb(255,215,0), ffffff", [(1, 0, 0), BLUE, "Gold", "#fff"]])
def test_four_colours_of_ones_own_keep_neighbours_apart(palette):
    labels = random_tiling(12, 12, seed=1)
    fills = cell_fills(tilery.Tiling(labels), palette=palette)
    shades = np.array([[[RED, BLUE, GOLD, WHITE].index(fill) for fill in row] for row in fills])
    assert np.array_equal(components(shades), labels)


def test_one_colour_fills_everything_and_grey_stays_grey():
    assert cell_fills(tilery.Tiling("ABC"), palette="gold") == [[GOLD] * 3]
    assert cell_fills(tilery.Tiling("A"), palette="gold", style="grey") == [[(202, 202, 202)]]


@pytest.mark.parametrize(
    "fills",
    [
        ["red", "blue", None],
        np.array([[1.0, 0, 0, 1], [0, 0, 1, 1], [1, 1, 1, 1]]),
        [["red", "red"], ["blue", None]],
        np.array([[RED, RED], [BLUE, WHITE]], np.uint8),
        {0: "red", (1, 0): "blue"},
    ],
)
def test_a_fill_for_each_region_or_cell(fills):
    assert cell_fills(tilery.Tiling("AA/BC"), fills=fills) == [[RED, RED], [BLUE, WHITE]]


def test_a_value_for_each_region_or_cell():
    tiling = tilery.Tiling("AA/BC")
    for values, expected in [
        ([-1, 3, 1], [[RED, RED], [BLUE, (128, 0, 128)]]),
        (np.array([[-1, 3], [np.nan, 3]]), [[RED, BLUE], [WHITE, BLUE]]),
    ]:
        picture = np.asarray(tiling.image(values=values, palette="red,blue", cell_size=40))
        assert [[tuple(picture[y, x]) for x in (28, 68)] for y in (28, 68)] == expected
        assert ">-1</text>" in (svg := tiling.svg(values=values)) and ">3</text>" in svg


def test_numbers_on_a_dark_fill_are_white():
    svg = tilery.Tiling("ABB").svg(fills=["navy", "gold"], labels="sizes")
    assert '"#ffffff" text-anchor="middle">1<' in svg and '"#000000" text-anchor="middle">2<' in svg


def test_no_grid_leaves_the_walls_alone(cli, tmp_path):
    tilery.Tiling(NESTED).save(tmp_path / "in.txt")
    options = "--no-grid", "--colour-by", "size", "--palette", "red,blue,gold"
    assert cli("render", tmp_path / "in.txt", *options, "-o", tmp_path / "a.png").status == 0
    reading = Reading(Image.open(tmp_path / "a.png"), NESTED.shape)
    reading.check_walls(NESTED)
    y, x = reading.place(0.5, 1)
    assert {tuple(pixel) for pixel in reading.picture[y, x - 9 : x + 9]} == {GOLD}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"colour_by": "area"}, "neighbours, shape, orientation, size"),
        ({"palette": "red,bleu"}, "bleu"),
        ({"palette": ""}, "list of colours"),
        ({"palette": 3}, "list of colours"),
        ({"palette": [(300, 0, 0)]}, "unknown colour"),
        ({"palette": "red", "style": "line"}, "no fills"),
        ({"fills": ["red"]}, "has 1 entries, but the figure has 4 regions"),
        ({"fills": "red"}, "list by region"),
        ({"fills": {4: "red"}}, "names 4"),
        ({"fills": {"A": "red"}}, "a key of"),
        ({"fills": ["red"] * 4, "colour_by": "size"}, "give one of them"),
        ({"values": [[1, 2], [3, 4]]}, "2 rows of 2"),
        ({"values": [[1, 2], [3]]}, "equal length"),
        ({"values": [1, 2, "many", 4]}, "finite numbers"),
        ({"kinds": {}}, "unknown option"),
    ],
)
def test_bad_fills_name_their_cause(options, cause):
    with pytest.raises(tilery.InputError, match=cause):
        tilery.Tiling(REGIONS).image(**options)


def test_a_heat_map_does_not_pass_over_a_palette():
    with pytest.raises(tilery.InputError, match="`palette` has no effect on a heat map"):
        tilery.tilings(2, 2).heat_map().image(palette="red")


def test_save_takes_a_palette_from_an_iterator(tmp_path):
    tilery.save(tilery.Tiling("AB/AB"), tmp_path / "a.svg", palette=iter(["#123456", "#abcdef"]))
    text = (tmp_path / "a.svg").read_text()
    assert "#123456" in text and "#abcdef" in text
