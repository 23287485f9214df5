"""A jigsaw sudoku around a drawn motif: the setter draws one region, and Tilery draws the others."""

import argparse
from pathlib import Path

import tilery

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path, help="where the files go")
folder = parser.parse_args().folder
folder.mkdir(parents=True, exist_ok=True)

# Each letter is one whole region, and a dot is undecided. The drawing also says how large the puzzle is.
MOTIF = """
    .......
    .......
    ..H.H..
    ..HHH..
    ..H.H..
    .......
    .......
"""

print(f"{tilery.tilings(7, 7, size=7, given=MOTIF).count:,} layouts have this motif")
tilery.save(tilery.jigsaw_layouts(6, given=MOTIF, seed=1), folder / "layouts.png")

puzzle = tilery.jigsaw(given=MOTIF, mark_given=True, seed=1, difficulty="medium", clue_symmetry="half-turn")
puzzle.save(folder / "puzzle.png")
print(puzzle)
