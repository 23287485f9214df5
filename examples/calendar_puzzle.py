"""Solve a calendar puzzle for every day of the year: eight pieces must cover all but the month and the day.

The board and the pieces are those of DragonFjord's A-Puzzle-A-Day.
"""

import argparse
import calendar
from pathlib import Path

import numpy as np

import tilery

BOARD = "######./######./#######/#######/#######/#######/###...."
PIECES = "L5,N5,P5,U5,V5,Y5,Z5,###/###"

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path, nargs="?", default=Path())
parser.add_argument("--months", type=int, default=12, help="stop after this many months")
options = parser.parse_args()

board = tilery.tilings(BOARD).mask
cells = np.argwhere(board)  # the twelve months, and then the days


def family(month, day):
    uncovered = board.copy()
    uncovered[*cells[month - 1]] = uncovered[*cells[11 + day]] = False
    return tilery.tilings(uncovered, pieces=PIECES, once=True, cache=False)


solutions = {
    (month, day): family(month, day).enumerate_array()
    for month in range(1, options.months + 1)
    for day in range(1, calendar.monthrange(2024, month)[1] + 1)  # a leap year
}
print(f"{sum(map(len, solutions.values())):,} solutions for {len(solutions)} days")
hardest, *_, easiest = sorted(solutions, key=lambda date: len(solutions[date]))
for month, day in (hardest, easiest):
    print(f"{day} {calendar.month_name[month]} has {len(solutions[month, day])}")
tilery.save(family(*hardest), options.folder / "calendar.png")
