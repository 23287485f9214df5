"""PNG figures. With the folder docs/images, this redraws those of the README and the manual."""

import argparse
from pathlib import Path

import numpy as np

import tilery
from tilery.model.figure import Figure
from tilery.model.lattices import SQUARE
from tilery.model.pieces import piece_named
from tilery.saving.stream import Figures
from tilery.saving.subjects import FILLED_FIGURES, Subject

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path, help="where the files go")
parser.add_argument("--size", type=int, default=9, help="the side of a grid; 9 builds a table the first time")
arguments = parser.parse_args()
folder, size = arguments.folder, arguments.size
folder.mkdir(parents=True, exist_ok=True)

layouts = tilery.tilings(size, size, size=size)
layouts.sample(seed=1).save(folder / "layout.png", cell_size=48)
layouts.heat_map().save(folder / "heat.png", cell_size=72)

jigsaw = tilery.jigsaw(size, seed=1, symmetry="half-turn", clue_symmetry="half-turn", no_bars=True)
jigsaw.save(folder / "jigsaw.png", cell_size=48)
fillomino = tilery.fillomino(size, size, seed=1, difficulty="hard", clue_symmetry="half-turn")
fillomino.save(folder / "fillomino.png", cell_size=48, solutions=True)

tilery.save(tilery.tilings(4, 4, size=4), folder / "sheet.png", cell_size=16, columns=13)

ring = ["######", "######", "##..##", "##..##", "######", "######"]
tiling = tilery.tilings("\n".join(ring), size=4).sample(seed=1)
for style in ("colour", "grey", "line"):
    tiling.save(folder / f"style-{style}.png", style=style, cell_size=40)

motif = "AA..../AAA.../A...../....../....../......"
around = tilery.tilings(
    6, 6, size=6, given=motif, begun="....../....BB/.....B/....../....../......", wall="r5c3-r5c4"
)
around.sample(seed=1).save(folder / "givens.png", cell_size=40)
tilery.tilings(4, 6, size=4, wrap="cylinder").sample(seed=1).save(folder / "cylinder.png", cell_size=40)
tilery.tilings(6, 6, size=6).chart("walls").save(folder / "chart.png", cell_size=50)

# The key to the names of pieces is made from Tilery's own list of them, which is not public.
names = sorted([*SQUARE.drawings, "J4", "Z4"], key=lambda name: name[::-1])
figures = []
for name in names:
    cells = np.array(piece_named(name))
    regions = np.full(cells.max(axis=0) + 1, -1)
    regions[tuple(cells.T)] = 0
    figures.append(Figure(regions=regions, caption=name))
key = Figures(figures, Subject("pieces", FILLED_FIGURES))
tilery.Output(folder / "pieces.png", cell_size=24, columns=6).write(key)
