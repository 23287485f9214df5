"""Drawing on the other lattices in the studio."""

import shlex

import any_board as truth
import pytest
from heat import chances_by_name

import tilery

# The length between neighbouring centres in a row, as `any_board` has it, when a cell has the area 1.
SCALES = {"king": 1, "hex": (2 / 3**0.5) ** 0.5, "triangle": (4 / 3**0.5) ** 0.5}
FIRST_CENTRES = {"king": 0.5 + 0.5j, "hex": 0.5 + 1j / 3**0.5, "triangle": 0.5 + 1j / 3**0.5}


def place(lattice, *cells):
    """The point midway between the centres of some cells."""
    middle = sum(truth.centre(lattice, cell) for cell in cells) / len(cells)
    point = (middle - truth.centre(lattice, (0, 0)) + FIRST_CENTRES[lattice]) * SCALES[lattice]
    return point.real, point.imag


def check(studio, family):
    studio.wait()
    assert studio.text("#count") == f"{family.count:,}"
    shown = studio.page.locator(".heat text").evaluate_all(
        "all => all.map(t => [t.dataset.edge, t.textContent])"
    )
    chances = chances_by_name(family)
    assert shown and all(abs(int(text) - 100 * chances[name]) <= 0.5 for name, text in shown)


@pytest.mark.parametrize(
    ("lattice", "slanting"),
    [("hex", ((1, 3), (0, 3))), ("triangle", ((1, 3), (1, 2))), ("king", ((1, 3), (0, 2)))],
)
def test_the_pointer_and_the_keys_draw_on_a_lattice(open_studio, lattice, slanting):
    studio = open_studio("Jigsaw 4×4")
    studio.type("Region size", "2..4")
    studio.press("More rules")
    studio.choose("Lattice", lattice.capitalize())
    family = tilery.tilings(4, 4, size="2..4", lattice=lattice)
    check(studio, family)

    studio.drag(place(lattice, (2, 0), (2, 1)))
    studio.press("Paint")
    studio.drag(place(lattice, (0, 1)), place(lattice, (0, 2)))
    family = family.where(wall="r3c1-r3c2", begun=".AA./..../..../....")
    check(studio, family)

    studio.keys("2", "ArrowRight", "ArrowRight", "ArrowDown", "Shift+Home")
    check(studio, family := family.where(no_wall=slanting))
    assert shlex.split(studio.copied("Copy command"))[3:7] == ["--size", "2..4", "--lattice", lattice]

    studio.press("Open sample 1")
    assert tilery.parse_tilings(studio.download("JSON"))[0] in family


def test_the_preset_of_lozenges_is_a_hexagon(open_studio):
    check(open_studio("Lozenges"), tilery.tilings("hexagon:3", lattice="triangle", size=2))
