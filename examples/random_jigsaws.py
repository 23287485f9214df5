"""Random jigsaw sudoku grids: layouts for a setter to fill, and finished puzzles in a booklet."""

import argparse
from pathlib import Path

import tilery

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path, help="where the files go")
parser.add_argument("--size", type=int, default=9, help="the side of a grid; 9 builds a table the first time")
arguments = parser.parse_args()
folder, size = arguments.folder, arguments.size
folder.mkdir(parents=True, exist_ok=True)

# Every way of cutting the board into regions of this size is equally likely.
family = tilery.tilings(size, size, size=size)
layout = family.sample(seed=1)
print(f"Layout {layout.rank:,} of {family.count:,}:\n{layout}")

# A few layouts cannot be filled with digits. These can, and look the same upside down.
layouts = tilery.jigsaw_layouts(12, size, seed=1, symmetry="half-turn", no_bars=True)
tilery.save(layouts, folder / "layouts.png", style="line", labels="numbers")

puzzles = list(tilery.jigsaws(6, size, seed=1, difficulty="medium"))
tilery.save(puzzles, folder / "booklet.pdf", title="Six jigsaws")
print(f"Play the first puzzle at {puzzles[0].convert('sudokupad')}")
