"""The techniques of Fillomino. The grader, in native/grader.hpp, has the same names and grades."""

from tilery.puzzles.techniques import Technique

GUESSING = "search"

TECHNIQUES = {
    "only exit": Technique(
        "easy",
        1,
        "If an unfinished region can grow into only one cell, write its number there.",
        ("2202 0002 0133 0300",),
    ),
    "lone cell": Technique(
        "easy",
        1,
        "If an enclosed cell can join none of the regions beside it, it is a region of its own: write 1.",
        ("0333 2244 0034 1004",),
    ),
    "lone pair": Technique(
        "easy",
        2,
        "If two enclosed cells can join none of the regions beside them, they make a region of 2, because "
        "two 1s may not touch.",
        ("0000 1021 0144 0441",),
    ),
    "pocket": Technique(
        "easy",
        3,
        "In a small enclosed area, try each size for one cell, whether its region is new or comes from "
        "outside. If only one size fits, write it in.",
        ("1302 3310 1000 0002",),
    ),
    "tight fit": Technique(
        "easy",
        2,
        "Count the cells that an unfinished region can reach. If there are just enough, it takes them all.",
        ("3022 0201 1000 0030",),
    ),
    "bottleneck": Technique(
        "medium",
        6,
        "If a region would have too little room without a certain cell, that cell belongs to it.",
        ("0044 3030 1001 2200",),
    ),
    "only number": Technique(
        "medium",
        8,
        "Choose an empty cell, and try to lay a whole region of each size over it, without touching another "
        "region of that size. If only one size can be laid, write it in.",
        ("2241 1044 0034 0033",),
    ),
    "every shape": Technique(
        "medium",
        8,
        "Think of all the ways to finish a region. A cell that lies in every one of them belongs to it.",
        ("2202 0002 0103 0300",),
    ),
    "crowding": Technique(
        "hard",
        25,
        "Imagine a number in a cell. If a region nearby could then not be finished, or a cell nearby could "
        "hold no number, cross that number out.",
        ("1322 3310 1000 0002",),
    ),
    "shape trial": Technique(
        "hard",
        35,
        "If a region has only one or two ways to cover a cell, or to avoid it, imagine each in turn. If each "
        "blocks a region or a cell nearby, the opposite must be true.",
        ("3022 3001 0103 0000",),
    ),
    "what if": Technique(
        "expert",
        60,
        "Imagine a number in a cell, and follow the numbers that it forces. If they lead to a dead end, "
        "cross the first number out.",
        ("0031 1003 2450 2000",),
    ),
    GUESSING: Technique(
        "expert",
        300,
        "Choose a cell with few numbers left, pencil in one of them, and go on. If that breaks a rule, go "
        "back and cross the number out.",
    ),
}
