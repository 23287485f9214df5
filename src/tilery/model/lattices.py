"""The table of lattices. A further one needs an entry here, and nothing else."""

import copyreg
from dataclasses import replace
from math import sqrt

from tilery.model.lattice import Lattice

SQUARE = Lattice(
    "square",
    outlines={(0, 0): ((-1, -1), (1, -1), (1, 1), (-1, 1))},
    repeat=(2, 2),
    unit=(1 / 2, 1 / 2),
    turn=((0, -2), (2, 0)),
    maps={
        "identity": (0, False),
        "half-turn": (2, False),
        "quarter-turn": (1, False),
        "three-quarter-turn": (3, False),
        "mirror": (2, True),
        "flip": (0, True),
        "diagonal": (1, True),
        "antidiagonal": (3, True),
    },
    symmetries=("half-turn", "quarter-turn", "mirror", "diagonal"),
    sets={
        "dominoes": 2,
        "trominoes": 3,
        "tetrominoes": 4,
        "pentominoes": 5,
        "hexominoes": 6,
        "heptominoes": 7,
        "octominoes": 8,
    },
    # Each piece is drawn upright like its letter, except that the straight ones are horizontal.
    drawings={
        "I1": "#",
        "I2": "##",
        "I3": "###",
        "L3": "#./##",
        "I4": "####",
        "L4": "#./#./##",
        "O4": "##/##",
        "S4": ".##/##.",
        "T4": "###/.#.",
        "F5": ".##/##./.#.",
        "I5": "#####",
        "L5": "#./#./#./##",
        "N5": ".#/.#/##/#.",
        "P5": "##/##/#.",
        "T5": "###/.#./.#.",
        "U5": "#.#/###",
        "V5": "#../#../###",
        "W5": "#../##./.##",
        "X5": ".#./###/.#.",
        "Y5": ".#/##/.#/.#",
        "Z5": "##./.#./.##",
    },
    mirror_names={"L4": "J4", "S4": "Z4"},  # as in Tetris
    other_names={
        **{"O1": "I1", "V3": "L3", "N4": "S4", "R5": "F5"},
        **{"MONOMINO": "I1", "TRIOMINO": "TROMINO"},
    },
)

KING = replace(SQUARE, name="king", corners_join=True)

# The diagonals are those of a rhombus: the long one runs down to the right, and the short one crosses it.
_TWELVE_MAPS = {
    "identity": (0, False),
    "half-turn": (3, False),
    "sixth-turn": (1, False),
    "third-turn": (2, False),
    "two-thirds-turn": (4, False),
    "five-sixths-turn": (5, False),
    "mirror": (3, True),
    "flip": (0, True),
    "diagonal": (1, True),
    "antidiagonal": (4, True),
    "steep-diagonal": (2, True),
    "shallow-antidiagonal": (5, True),
}
_HEXAGON = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))

# The pieces of these two lattices have the letters that David Goodger's Polyform Puzzler gives them.
HEX = Lattice(
    "hex",
    outlines={(row, 0): tuple((x + row, y + 3 * row) for x, y in _HEXAGON) for row in (0, 1)},
    repeat=(2, 6),
    unit=(sqrt(3) / 2, 1 / 2),
    turn=((1, -1), (3, 1)),
    maps=_TWELVE_MAPS,
    symmetries=("half-turn", "sixth-turn", "third-turn", "mirror", "flip", "diagonal", "antidiagonal"),
    sets={"dihexes": 2, "trihexes": 3, "tetrahexes": 4, "pentahexes": 5, "hexahexes": 6},
    drawings={
        "I1": "#",
        "I2": "##",
        "A3": "##/#.",
        "I3": "###",
        "V3": "##/.#",
        "I4": "####",
        "J4": "###/..#",
        "O4": "##/##",
        "P4": "###/#..",
        "S4": "##./.##",
        "U4": ".##/#.#",
        "Y4": ".#./.##/.#.",
    },
    other_names={"MONOHEX": "I1"},
)

_UP, _DOWN = ((0, 0), (1, 1), (-1, 1)), ((-1, 0), (1, 0), (0, 1))

TRIANGLE = replace(
    HEX,
    name="triangle",
    outlines={
        (row, col): tuple((x + col, y + row) for x, y in (_DOWN if (row + col) % 2 else _UP))
        for row in (0, 1)
        for col in (0, 1)
    },
    repeat=(2, 2),
    unit=(1 / 2, sqrt(3) / 2),
    turn=((1, -3), (1, 1)),
    sets={
        "diamonds": 2,
        "triamonds": 3,
        "tetriamonds": 4,
        "pentiamonds": 5,
        "hexiamonds": 6,
        "heptiamonds": 7,
    },
    drawings={
        "I1": "#",
        "I2": "##",
        "I3": "###",
        "C4": "###/#..",
        "I4": "####",
        "T4": ".###/..#.",
        "C5": "###/##.",
        "I5": "#####",
        "L5": "####/#...",
        "P5": "####/..#.",
        "C6": "#./##/##/#.",
        "E6": "#####/..#..",
        "F6": "####/#.#.",
        "G6": "####/##..",
        "H6": "####/..##",
        "I6": "######",
        "J6": "#####/#....",
        "O6": "###/###",
        "P6": "#../##./###",
        "S6": "###../..###",
        "V6": "####/.##.",
        "X6": ".###/.###",
    },
    other_names={"MONIAMOND": "I1", "LOZENGE": "DIAMOND"},
    shaded_size=2,
)

LATTICES = {lattice.name: lattice for lattice in (SQUARE, KING, HEX, TRIANGLE)}


def lattice_named(name: str) -> Lattice:
    return LATTICES[name]


copyreg.pickle(Lattice, lambda lattice: (lattice_named, (lattice.name,)))  # A pickle holds only the name.
