"""All the tilings of a small board, 4x4 in tetrominoes: listed, searched with NumPy and drawn on a sheet."""

import argparse
from pathlib import Path

import numpy as np

import tilery

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path, help="where the files go")
folder = parser.parse_args().folder
folder.mkdir(parents=True, exist_ok=True)

family = tilery.tilings(4, 4, size=4)
for tiling in family:
    print(tiling.rank, tiling.line)
print(f"{family.count} tilings, or {family.count_up_to_symmetry()} if turned and flipped copies count as one")

regions = family.enumerate_array()  # region numbers, of shape (117, 4, 4)
walls = np.count_nonzero(np.diff(regions, axis=1), axis=(1, 2))
walls += np.count_nonzero(np.diff(regions, axis=2), axis=(1, 2))
print(f"The fewest walls, {walls.min()}:\n{family[walls.argmin()]}")

tilery.save(family, folder / "all.png", labels="ranks")
tilery.save(family.enumerate(up_to_symmetry=True), folder / "classes.png", labels="ranks")
