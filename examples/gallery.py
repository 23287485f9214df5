"""The pictures of the gallery. With the folder docs/images/gallery, this redraws those of the manual.

The spread of a book is turned into pixels by pdftoppm, from poppler-utils.
"""

import argparse
import io
import json
import subprocess
import tomllib
from pathlib import Path

from PIL import Image, ImageOps

import tilery

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path, help="where the files go")
parser.add_argument("--style", default="colour", choices=("colour", "grey"))
parser.add_argument("--size", type=int, default=7, help="the side of the board in the chart")
arguments = parser.parse_args()
folder, style, size = arguments.folder, arguments.style, arguments.size
folder.mkdir(parents=True, exist_ok=True)

diamond = tilery.tilings("aztec:60", size=2).sample(seed=1, no_table=True)
diamond.save(folder / "arctic-circle.png", colour_by="orientation", no_grid=True, cell_size=7, style=style)

cubes = tilery.tilings("hexagon:40", lattice="triangle", size=2).sample(seed=1)
cubes.save(folder / "lozenges.png", no_grid=True, cell_size=11, style=style)

hexes = tilery.tilings("rhombus:10x11", lattice="hex", pieces="pentahexes", once=True).find(seed=1)
hexes.save(folder / "pentahexes.png", cell_size=24, style=style)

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

RING = "/".join(["#" * 15] * 6 + ["#####.....#####"] * 3 + ["#" * 15] * 6)
packing = tilery.tilings(RING, pieces="hexominoes", once=True).find(seed=1)
packing.save(folder / "hexominoes.png", no_grid=True, cell_size=40, style=style)

floor = tilery.tilings(12, 12, size="1..2", no_crossings=True).sample(seed=3)
floor.save(
    folder / "tatami.png",
    colour_by="size",
    no_grid=True,
    cell_size=50,
    palette="#6b8e4e,#dcd6a4",
    style=style,
)

MOTIF = "......./......./..H.H../..HHH../..H.H../......./......."
around = tilery.tilings(7, 7, size=7, given=MOTIF, symmetry="half-turn")
tilery.save(around.samples(3, seed=1), folder / "motif.png", columns=3, cell_size=38, style=style)

tilery.tilings(size, size, size=size).chart("walls").save(folder / "walls.png", cell_size=60, style=style)

contents = tomllib.loads(Path(__file__).with_name("book.toml").read_text("utf-8"))
book = tilery.book({**contents, "style": style})
book.save(pdf := io.BytesIO(), format="pdf")
book.save(places := io.BytesIO(), format="json")
left = json.loads(places.getvalue())[0]["page"] // 2 * 2  # The first puzzles stand here, or opposite.
pages = []
for number in (str(left), str(left + 1)):
    command = ["pdftoppm", "-r", "90", "-f", number, "-l", number, "-"]
    pixels = subprocess.run(command, input=pdf.getvalue(), stdout=subprocess.PIPE, check=True).stdout
    pages.append(ImageOps.expand(Image.open(io.BytesIO(pixels)), 1, "grey"))
spread = Image.new("RGB", (2 * pages[0].width - 1, pages[0].height))
spread.paste(pages[0])
spread.paste(pages[1], (pages[0].width - 1, 0))
spread.save(folder / "book.png")

# Flat fills need few colours, and a PNG with a table of them is a fraction of the size.
for name in (
    "arctic-circle",
    "t-tetrominoes",
    "pentominoes",
    "hexominoes",
    "tatami",
    "motif",
    "walls",
    "book",
):
    picture = Image.open(path := folder / f"{name}.png")
    picture.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(path, optimize=True)
