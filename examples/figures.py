"""PNG figures. With the folder docs/images, this redraws those of the README and docs/pictures.md."""

import argparse
from pathlib import Path

import tilery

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
fillomino = tilery.fillomino(size, size, seed=1, clue_symmetry="half-turn", approximate=True)
fillomino.save(folder / "fillomino.png", cell_size=48, solutions=True)

tilery.save(tilery.tilings(4, 4, size=4), folder / "sheet.png", cell_size=16, columns=13)

ring = ["######", "######", "##..##", "##..##", "######", "######"]
tiling = tilery.tilings("\n".join(ring), size=4).sample(seed=1)
for style in ("colour", "grey", "line"):
    tiling.save(folder / f"style-{style}.png", style=style, cell_size=40)
