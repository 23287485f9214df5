"""The pictures of the gallery. With the folder docs/images/gallery, this redraws those of the manual."""

import argparse
from pathlib import Path

import tilery
from PIL import Image

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path, help="where the files go")
parser.add_argument("--style", default="colour", choices=("colour", "grey"))
parser.add_argument("--order", type=int, default=60, help="of the Aztec diamond; time grows by its 4th power")
arguments = parser.parse_args()
folder, style = arguments.folder, arguments.style
folder.mkdir(parents=True, exist_ok=True)

diamond = tilery.tilings(f"aztec:{arguments.order}", size=2).sample(seed=1, no_table=True)
diamond.save(folder / "arctic-circle.png", colour_by="orientation", no_grid=True, cell_size=7, style=style)

tees = tilery.tilings(48, 72, pieces="T4").sample(seed=1, no_table=True)
tees.save(folder / "t-tetrominoes.png", colour_by="orientation", no_grid=True, cell_size=12, style=style)

solutions = tilery.tilings(6, 10, pieces="pentominoes", once=True).samples(12, seed=1)
tilery.save(
    solutions,
    folder / "pentominoes.png",
    colour_by="shape",
    no_grid=True,
    columns=3,
    cell_size=27,
    style=style,
)

MOTIF = "......./......./..H.H../..HHH../..H.H../......./......."
around = tilery.tilings(7, 7, size=7, given=MOTIF, symmetry="half-turn")
tilery.save(around.samples(3, seed=1), folder / "motif.png", columns=3, cell_size=38, style=style)

tilery.tilings(7, 7, size=7).chart("walls").save(folder / "walls.png", cell_size=60, style=style)

# Flat fills need few colours, and a PNG with a table of them is a fraction of the size.
for path in folder.glob("*.png"):
    Image.open(path).quantize(64, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(
        path, optimize=True
    )
