"""Pictures of lattices and graphs. What is drawn is read back from the pixels and from the SVG."""

import io
import re
import shutil
import subprocess
from xml.etree import ElementTree

import any_board as truth
import networkx as nx
import numpy as np
import pytest
from PIL import Image

import tilery

SIDE = 40  # pixels


def sample(lattice):
    board = "5x4" if lattice == "king" else "hexagon:3"
    return tilery.tilings(board, lattice=lattice, size="2..4").sample(seed=2)


def centres(tiling, image):
    """The pixel at the centre of each cell, from the definition of the lattice. The margins are even."""
    scale = SIDE * (3**0.5 if tiling.lattice == "hex" else 1)
    points = {cell: truth.centre(tiling.lattice, cell) * scale for cell in tiling.assignment}
    xs, ys = np.array([(point.real, point.imag) for point in points.values()]).T
    shift = complex(image.width - xs.min() - xs.max(), image.height - ys.min() - ys.max()) / 2
    return {cell: point + shift for cell, point in points.items()}


def pixel(image, point):
    return image.getpixel((round(point.real), round(point.imag)))[:3]


def rasterised(tiling, format, folder):
    options = {"cell_size": SIDE, "no_grid": True}
    if format == "png":
        return tiling.image(**options)
    tiling.save(folder / f"t.{format}", **options)
    if format == "tex":
        subprocess.run(["pdflatex", "-halt-on-error", "t.tex"], cwd=folder, check=True, capture_output=True)
    pixels = subprocess.run(
        ["pdftoppm", "-r", "300", folder / "t.pdf"], check=True, capture_output=True
    ).stdout
    return Image.open(io.BytesIO(pixels))


def needs(*programs):
    return pytest.mark.skipif(not all(map(shutil.which, programs)), reason=f"needs {' and '.join(programs)}")


@pytest.mark.parametrize("lattice", ["hex", "triangle", "king"])
@pytest.mark.parametrize(
    "format",
    [
        "png",
        pytest.param("pdf", marks=needs("pdftoppm")),
        pytest.param("tex", marks=needs("pdflatex", "pdftoppm")),
    ],
)
def test_fills_and_walls_are_where_the_lattice_puts_them(lattice, format, tmp_path):
    tiling = sample(lattice)
    image = rasterised(tiling, format, tmp_path)
    at, regions = centres(tiling, image), tiling.assignment
    for one, other in tilery.tilings(tiling.regions >= 0, lattice=lattice).edges:
        joined, touch = (
            regions[one] == regions[other],
            lattice == "king" and one[0] != other[0] and one[1] != other[1],
        )
        assert (pixel(image, at[one]) == pixel(image, at[other])) == joined
        darkest = min(max(pixel(image, (at[one] + at[other]) / 2 + step)) for step in (0, -1, -1j))
        assert touch or (darkest < 90) != joined


def test_a_neck_joins_the_cells_of_a_region_that_only_touch():
    tiling = tilery.Tiling("AB/CA", lattice="king")
    image = tiling.image(cell_size=100)
    middle = complex(image.width, image.height) / 2
    assert pixel(image, middle) == pixel(image, middle - 50 - 50j) != pixel(image, middle + 50 - 50j)


@pytest.mark.parametrize("style", ["colour", "grey", "line", "cut"])
@pytest.mark.parametrize(("lattice", "area"), [("hex", 1.5 * 3**0.5), ("triangle", 3**0.5 / 4), ("king", 1)])
def test_each_region_is_one_closed_path_of_its_own_area(lattice, area, style):
    tiling = sample(lattice)
    paths = [
        each.get("d")
        for each in ElementTree.fromstring(tiling.svg(cell_size=SIDE, style=style))
        if each.get("d")
    ]
    areas = []
    for path in paths[: len(tiling.sizes)]:
        total = 0
        for ring in re.findall(r"M[^z]*z", path):
            points = [(0, 0)]
            for command, numbers in re.findall(r"([MLHV])([-\d. ]+)", ring):
                values = list(map(float, numbers.split()))
                points.append(
                    {"H": (values[0], points[-1][1]), "V": (points[-1][0], values[0])}.get(command, values)
                )
            x, y = np.array(points[1:]).T
            total += (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2
        areas.append(round(total / SIDE**2 / area, 1))
    assert areas == tiling.sizes


def test_a_region_round_a_hole_leaves_it_empty():
    image = tilery.Tiling(".AA/A.A/.AA", lattice="hex").image(cell_size=SIDE)
    middle = complex(image.width, image.height) / 2
    assert pixel(image, middle) == (255, 255, 255) != pixel(image, middle + 1.7 * SIDE)


def test_lozenges_are_shaded_by_orientation_unless_the_user_chooses():
    tiling = tilery.tilings("hexagon:3", lattice="triangle", size=2).sample(seed=1)
    assert tiling.svg() == tiling.svg(colour_by="orientation") != tiling.svg(colour_by="neighbours")


def test_a_graph_is_drawn_where_its_nodes_have_positions():
    graph = nx.path_graph(3)
    family = tilery.tilings(graph, regions=2)
    for picture in (family[0], family.heat_map()):
        with pytest.raises(tilery.InputError, match="no positions"):
            picture.svg()
        assert picture._repr_png_() is None
    for node, (x, y) in enumerate([(0, 0), (5, 0), (5, 5)]):
        graph.nodes[node].update(x=x, y=y, pop=10 + node)
    tiling = tilery.tilings(graph, weights="pop", size="12..21", regions=2)[0]
    image = tiling.image(cell_size=100)
    middle = complex(image.width, image.height) / 2
    west, corner, north, blank = (
        pixel(image, middle + 50 * step) for step in (-1 + 1j, 1 + 1j, 1 - 1j, -1 - 1j)
    )
    assert west == corner != north != blank == (255, 255, 255)
    assert re.findall(r">(\d+)</text>", tiling.svg(labels="sizes")) == ["21", "12"]
    for options, cause in [({"style": "cut"}, "no outlines"), ({"colour_by": "shape"}, "no shapes")]:
        with pytest.raises(tilery.InputError, match=cause):
            tiling.svg(**options)


@pytest.mark.parametrize("style", ["colour", "line"])
@pytest.mark.parametrize("board", ["hex", "triangle", "king", nx.grid_2d_graph(2, 4)])
def test_a_heat_map_shows_the_chance_at_each_edge(board, style):
    family = tilery.tilings(2, 4, lattice=board) if isinstance(board, str) else tilery.tilings(board)
    first, *others = family.edges
    family = family.where(wall=first)
    shown = re.findall(r">([<>&a-z;]*\d+)</text>", family.heat_map().svg(style=style))[: len(others)]
    chances = [round(100 * family.walls_by_edge()[edge] / family.count) for edge in others]
    assert sorted(map(int, shown)) == sorted(chances)


@pytest.mark.parametrize("lattice", ["hex", "triangle", "king"])
@pytest.mark.parametrize(
    "options",
    [
        {"style": "grey"},
        {"labels": "sizes"},
        {"colour_by": "shape"},
        {"palette": "gold,red,teal"},
        {"fills": {(1, 1): "red"}},
        {"values": {0: 1, 1: 2}},
        {"no_grid": True},
        {"transparent": True},
    ],
)
def test_each_picture_option_changes_a_wrapped_figure_with_givens(lattice, options):
    tiling = tilery.tilings(
        "####/####/#.##", lattice=lattice, size="1..3", wrap="cylinder", begun="AA../..../...."
    ).sample(3)
    assert tiling.image(cell_size=30, **options).tobytes() != tiling.image(cell_size=30).tobytes()


def test_sheets_posters_and_booklets(tmp_path):
    tilings = [sample(lattice) for lattice in ("hex", "triangle", "king")]
    for items, options in [(tilings, {}), (tilings[:1], {"paper": "a5"}), (tilings, {"per_page": 2})]:
        tilery.save(items, tmp_path / "t.pdf", labels="numbers", **options)
        assert (tmp_path / "t.pdf").read_bytes().count(b"/Type /Page\n") == 1 + ("per_page" in options)
