"""Published counts on the other lattices, their named boards and pieces, and what they refuse."""

import pickle
from math import prod

import numpy as np
import pytest

import tilery
from tilery.model.lattices import LATTICES
from tilery.model.pieces import all_pieces, piece_name


@pytest.mark.parametrize(
    ("lattice", "board", "size", "count"),
    [
        ("hex", "4x4", 4, 181),
        ("hex", "5x5", 5, 11_451),
        ("hex", "3x4", None, 53_586),
        ("hex", "rhombus:4x4", 4, 183),
        ("hex", "rhombus:5x5", 5, 12_027),
        ("hex", "hexagon:2", None, 316),
        ("triangle", "4x6", 3, 37),
        ("triangle", "4x9", 6, 3045),
        ("triangle", "hexagon:2", 6, 294),
        ("triangle", "hexagon:3", 6, 3_325_131),
        # OEIS A008793
        ("triangle", "hexagon:2", 2, 20),
        ("triangle", "hexagon:3", 2, 980),
        ("triangle", "hexagon:4", 2, 232_848),
        # The MGGG's table of grid partitions, with queen contiguity
        ("king", "3x3", 3, 36),
        ("king", "4x4", 4, 2620),
        ("king", "5x5", 5, 1_397_790),
        pytest.param("king", "6x6", 6, 6_025_727_349, marks=pytest.mark.thorough),
    ],
)
def test_known_counts(cli, lattice, board, size, count):
    assert cli("count", board, "--lattice", lattice, *["--size", size] * bool(size)).out == f"{count}\n"


@pytest.mark.parametrize(
    ("lattice", "board", "pieces", "count"),
    [("hex", "rhombus:4x7", "tetrahexes", 9), ("triangle", "rhombus:4x9", "hexiamonds", 74)],
)
def test_the_packings_of_polyform_puzzler(lattice, board, pieces, count):
    family = tilery.tilings(board, lattice=lattice, pieces=pieces, once=True)
    classes = list(family.enumerate(up_to_symmetry=True))
    assert family.count_up_to_symmetry() == len(classes) == count
    assert len({name[0] for name in classes[0].pieces}) == len(classes[0].pieces)
    assert family.find(seed=1) in family


def plane_partitions(a, b, c):
    """MacMahon's formula for those in a box."""
    terms = [i + j + 1 for i in range(a) for j in range(b)]
    return prod(term + c for term in terms) // prod(terms)


@pytest.mark.parametrize("sides", [(1, 2, 3), (3, 1, 2), (5, 2, 4), (2, 9, 1), (12, 2, 2)])
def test_lozenges_in_any_hexagon(sides):
    family = tilery.tilings("hexagon:{},{},{}".format(*sides), lattice="triangle", size=2)
    assert family.count == plane_partitions(*sides)


# Symmetric, cyclically symmetric, totally symmetric, self-complementary, transpose-complementary, and totally
# symmetric self-complementary plane partitions in a box of 4.
@pytest.mark.parametrize(
    ("symmetry", "count"),
    [
        ("flip", 2772),
        ("third-turn", 132),
        ("third-turn,flip", 66),
        ("half-turn", 400),
        ("mirror", 84),
        ("mirror,sixth-turn", 2),
    ],
)
def test_the_symmetry_classes_of_plane_partitions(symmetry, count):
    assert tilery.tilings("hexagon:4", lattice="triangle", size=2, symmetry=symmetry).count == count


@pytest.mark.parametrize(
    ("lattice", "free"),
    [("hex", [1, 1, 3, 7, 22, 82]), ("triangle", [1, 1, 1, 3, 4, 12, 24]), ("king", [1, 2, 5, 22, 94])],
)
def test_the_numbers_of_pieces(lattice, free):  # OEIS A000228, A000577 and A030222
    assert [len(all_pieces(size + 1, "free", LATTICES[lattice])) for size in range(len(free))] == free


@pytest.mark.parametrize(("lattice", "largest"), [("hex", 4), ("triangle", 6)])
def test_each_small_piece_has_a_name_of_its_own(lattice, largest):
    lattice = LATTICES[lattice]
    pieces = [piece for size in range(1, largest + 1) for piece in all_pieces(size, "free", lattice)]
    assert sorted(piece_name(piece, "free", lattice) for piece in pieces) == sorted(lattice.drawings)


@pytest.mark.parametrize(
    ("board", "hexes", "triangles"),
    [("hexagon:3", 19, 54), ("hexagon:2,3,4", 18, 52), ("rhombus:3x5", 15, 30), ("triangle:4", 10, 16)],
)
def test_the_areas_of_named_boards(board, hexes, triangles):
    areas = [tilery.tilings(board, lattice=lattice).mask.sum() for lattice in ("hex", "triangle")]
    assert areas == [hexes, triangles]


def test_a_table_of_counts_takes_a_lattice():
    assert list(tilery.count_table("2..4", size="n", lattice="hex").values()) == [2, 10, 181]


def test_each_lattice_has_a_table_of_its_own_in_the_cache():
    counts = [
        len(tilery.tilings(3, 3, size=3, lattice=name).enumerate_array()) for name in ("square", "king") * 2
    ]
    assert counts == [10, 36] * 2


def test_families_and_tilings_survive_a_pickle():
    family = tilery.tilings("hexagon:2", lattice="hex", weights=[[0, 1, 2], [3, 4, 5], [0, 6, 7]], regions=2)
    again, tiling = pickle.loads(pickle.dumps((family, family[3])))
    assert again == family and again[3] == tiling and tiling.lattice == "hex" and sum(tiling.sizes) == 28


def test_the_shapes_for_drawing_put_neighbours_side_by_side():
    for name, shapes in tilery.lattice_shapes().items():
        block, family = shapes["cells"], tilery.tilings(4, 4, lattice=name)

        def corners(row, col, block=block, repeat=shapes["repeat"]):
            (down, row), (across, col) = divmod(row, len(block)), divmod(col, len(block[0]))
            points = np.array(block[row][col]["outline"]) + np.multiply(repeat, (across, down))
            assert np.allclose(np.hypot(*(points - np.roll(points, 1, axis=0)).T), 1)
            return set(map(tuple, points.round(6).tolist()))

        shared = {len(corners(*one) & corners(*other)) for one, other in family.edges}
        assert shared == ({1, 2} if name == "king" else {2})


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("count hexagon:2", "needs --lattice hex or triangle"),
        ("count aztec:2 --lattice hex", "needs square cells"),
        ("count hexagon:2,3 --lattice hex", "hexagon:N or hexagon:A,B,C"),
        ("count hexagon:0 --lattice hex", "at least 1"),
        ("count 4x4 --lattice hex --pieces tetrominoes", "pieces of the square --lattice"),
        ("count 4x4 --pieces tetrahexes", "pieces of the hex --lattice"),
        ("count 4x4 --lattice triangle --pieces .#/.#", "not connected on the triangle lattice"),
        ("count 4x4 --lattice hex --symmetry quarter-turn", "takes no quarter-turn symmetry"),
        ("count 4x4 --symmetry sixth-turn", "takes no sixth-turn symmetry"),
        ("count 5x5 --lattice hex --symmetry half-turn", "does not carry its outline onto itself"),
        ("count 5x5 --lattice hex --wrap torus", "repeats every 2 rows"),
        ("count 4x5 --lattice triangle --wrap cylinder", "repeats every 2 columns"),
        ("count 4x4 --lattice king --rectangles", "straight lines of the square lattice"),
        ("table --rows 4 --lattice hex --no-cuts", "straight lines of the square lattice"),
        ("count 4x4 --lattice triangle --wall r1c2-r2c2", "not neighbours"),
        ("sample 4x4 --lattice hex --approximate", "only the square lattice"),
        ("sample 4x4 --lattice hex --size 2 --no-table", "neither the square lattice nor that of triangles"),
        ("recurrence 3 --lattice hex", "table"),
    ],
)
def test_what_has_no_meaning_is_a_usage_error(cli, line, cause):
    result = cli(*line.split())
    assert (result.status, result.out) == (2, "") and cause in result.err, result.err


def test_a_huge_named_board_is_refused_at_once():
    with pytest.raises(tilery.LimitError, match="limit"):
        tilery.tilings("hexagon:999999999999999999", lattice="triangle")


def test_the_walls_of_squares_have_two_forms_and_those_of_other_lattices_one():
    family = tilery.tilings("###/#.#/###", size=2, wrap="cylinder")
    (right, below), by_edge = family.wall_counts(), family.walls_by_edge()
    assert (right[0, 2], below[1, 0]) == (by_edge[(0, 0), (0, 2)], by_edge[(1, 0), (2, 0)])
    with pytest.raises(tilery.InputError, match="walls_by_edge"):
        tilery.tilings(2, 2, lattice="hex").wall_chances()


def test_the_hexiamonds_that_are_their_own_mirror_images_have_the_published_letters():
    lattice = LATTICES["triangle"]
    one_sided = {piece_name(piece, "one-sided", lattice) for piece in all_pieces(6, "one-sided", lattice)}
    assert {name[0] for name in one_sided if name[:2] + "m" not in one_sided} == set("CEOVX")
