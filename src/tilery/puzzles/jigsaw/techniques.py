"""The techniques of jigsaw sudoku. The grader, in native/grader.hpp, has them in the same order."""

from tilery.puzzles.techniques import Technique

GUESSING = "trial and error"  # for when no technique applies, which the grader numbers last


def _naked(cells: str) -> str:
    return (
        f"If {cells} cells of one row, column or region have only {cells} digits left between them, they "
        "use up those digits. No other cell of that row, column or region can hold any of them."
    )


def _hidden(cells: str) -> str:
    return (
        f"If {cells} digits have only {cells} places left between them in one row, column or region, they "
        "fill those cells. Cross out any other digit there."
    )


def _fish(lines: str) -> str:
    return (
        f"If all the places for a digit in {lines} rows lie in {lines} columns, those rows supply the digit "
        "to each of those columns. Cross it out in the rest of the columns. The same holds with rows and "
        "columns exchanged."
    )


TECHNIQUES = {
    "hidden single": Technique(
        "easy",
        1,
        "Choose a row, column or region, and a digit that it lacks. If the digit fits in only one of its "
        "cells, write it there.",
        ("2000 0240 0120 4012", "0112 0132 0132 0332"),
    ),
    "naked single": Technique(
        "easy",
        2,
        "Choose a cell, and rule out the digits of its row, its column and its region. If only one digit is "
        "left, write it in.",
        ("53200 42153 04000 05000 01030", "00111 00011 22333 22343 24444"),
    ),
    "locked candidates": Technique(
        "medium",
        8,
        "If all the places for a digit in a region lie in one row or column, the rest of that line cannot "
        "hold the digit. Likewise, if all its places in a line lie in one region, the rest of that region "
        "cannot hold it.",
        ("0010 0024 0000 0200", "0112 0012 0312 3332"),
    ),
    "law of leftovers": Technique(
        "medium",
        10,
        "Compare some neighbouring rows or columns with as many regions that nearly cover them. Both hold "
        "each digit equally often, so the cells that stick out hold the same digits as those left uncovered.",
        ("00030 54321 30000 01003 03002", "01122 01122 03142 03344 03344"),
    ),
    "naked pair": Technique(
        "medium", 10, _naked("two"), ("40000 02104 25400 04300 00040", "00001 23301 23341 22341 24441")
    ),
    "hidden pair": Technique(
        "medium",
        12,
        _hidden("two"),
        ("543000 160002 230000 012053 050000 021065", "000111 001112 033322 433222 443555 444555"),
    ),
    "common neighbours": Technique(
        "hard",
        25,
        "One cell sees another if they share a row, column or region. Find all the places for a digit in one "
        "row, column or region. One of them holds it, so a cell that sees them all cannot.",
        ("00205 52400 23154 00002 40020", "00001 02211 32221 34441 33344"),
    ),
    "naked triple": Technique(
        "hard",
        30,
        _naked("three"),
        ("002413 043050 000060 000000 001030 010300", "012222 011123 000123 440133 444335 455555"),
    ),
    "hidden triple": Technique(
        "hard",
        35,
        _hidden("three"),
        (
            "0063050 0026341 0001020 0205036 0007060 0000610 0030175",
            "0000111 2003331 2203431 2223411 2553444 5556644 5566666",
        ),
    ),
    "X-wing": Technique(
        "hard", 35, _fish("two"), ("01500 00050 05400 50010 03105", "01111 00123 00223 44223 44433")
    ),
    "XY-wing": Technique(
        "hard",
        40,
        "Find a cell that is X or Y. Suppose that it sees a cell that is X or Z, and another that is Y or Z: "
        "that is, it shares a row, column or region with each. One of those two must be Z, so a cell that "
        "sees both is not.",
        ("51002 04050 03504 40100 30000", "01111 02313 02333 02244 02444"),
    ),
    "naked quad": Technique(
        "hard",
        45,
        _naked("four"),
        (
            "20001670 00000052 00000003 00526718 00000000 00000000 00760001 60207180",
            "01122222 00112232 00111333 00014553 44444563 44775563 77755663 77756666",
        ),
    ),
    "hidden quad": Technique(
        "hard",
        50,
        _hidden("four"),
        (
            "900074300 050090027 070008900 507000000 419200000 130000000 090785010 045000030 780000090",
            "011112222 033122222 003111144 033334444 053536446 055556646 077588666 075578886 777778888",
        ),
    ),
    "swordfish": Technique(
        "hard",
        55,
        _fish("three"),
        (
            "5217600 0073152 0030261 3106500 0300400 0060305 1002700",
            "0111111 0000012 3344052 6334552 6334552 6634552 6664422",
        ),
    ),
    "jellyfish": Technique(
        "hard",
        70,
        _fish("four"),
        (
            "27050186 85160070 01706058 06508017 60081705 78015604 10807560 50670841",
            "00001111 02002211 02222113 44442433 55544433 55666733 56666737 55677777",
        ),
    ),
    "chain": Technique(
        "expert",
        60,
        "Suppose that a cell does not hold some digit, and follow what that forces, one cell after another. "
        "Either the cell holds the digit after all, or the end of the chain is true. Cross out whatever both "
        "cases rule out.",
        ("00150 05001 50014 10500 01035", "00011 20331 20331 22341 24444"),
    ),
    GUESSING: Technique(
        "expert",
        300,
        "Choose a cell with few digits left, pencil in one of them, and go on. If that breaks a rule, go "
        "back and cross the digit out.",
    ),
}
