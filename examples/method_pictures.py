"""Pictures of the method. With the folder docs/images, this redraws those of the manual."""

import argparse
from pathlib import Path

import tilery

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path, help="where the files go")
folder = parser.parse_args().folder
folder.mkdir(parents=True, exist_ok=True)

# At the cut one region is finished, and another reaches the last row in two places.
tiling = tilery.Tiling("AAABBB/ACCCBB/ACDCBE/ACDDEE/FFDDDE/FFFFEE")
tiling.cut(3).save(folder / "cut.png", cell_size=64)

tetrominoes = tilery.recurrence(4, size=4)
tilery.recurrence_diagram(tetrominoes, states=True).save(folder / "states.png", cell_size=32, columns=7)

trominoes = tilery.recurrence(3, size=3)
tilery.recurrence_diagram(trominoes).save(folder / "steps.png", cell_size=44)
