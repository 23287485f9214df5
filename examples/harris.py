"""Redraw the tables and the kinds of figure in Bob Harris's paper.

The paper is "Counting Nonomino Tilings and Other Things of that ilk" (2010). The tables have its numbers.
"""

import argparse
from pathlib import Path

import tilery

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path, help="where the figures go")
parser.add_argument(
    "--largest",
    type=int,
    choices=range(2, 10),
    default=7,
    help="the largest region size; the paper's is 9, which takes minutes",
)
arguments = parser.parse_args()
folder, largest = arguments.folder, arguments.largest
folder.mkdir(parents=True, exist_ok=True)
lengths = range(1, 11)


def show(title, lines):
    widths = [max(len(str(entry)) for entry in column) for column in zip(*lines, strict=True)]
    print(title)
    for line in lines:
        print("  ".join(f"{entry:>{width}}" for entry, width in zip(line, widths, strict=True)))
    print(flush=True)


def grid(counts):
    """Counts keyed by (rows, cols), with a line for each number of rows."""
    cols = sorted({col for _, col in counts})
    return [["rows\\cols", *cols]] + [[row, *(counts[row, col] for col in cols)] for row in lengths]


show("Table 1: 3 columns in trominoes", grid(tilery.count_table(lengths, 3, size=3)))

sizes = range(2, largest + 1)
by_size = tilery.count_table(lengths, sizes, size="n")
squares = [[n, tilery.recurrence(n, size=n, count_states=True), by_size[n, n]] for n in sizes]
show("Table 2: n by n in regions of n", [["n", "slice states", "tilings"], *squares])
show("Table 3: n columns in regions of n", grid(by_size))
for number, least in ((4, 1), (5, 2), (6, 3)):
    counts = tilery.count_table(lengths, "1..5", size=f"{least}..")
    show(f"Table {number}: regions of {least} or more cells", grid(counts))

trominoes = tilery.recurrence(3, size=3)
print(trominoes.equations())

tiling = tilery.tilings(largest, largest, size=largest).sample(seed=1)
tiling.save(folder / "tiling.png", style="grey")
tiling.cut(largest // 2).save(folder / "cut.png", style="grey")
tilery.save(tilery.tilings(3, 3, size=3), folder / "all-3x3.png", style="grey", columns=5)
tilery.recurrence_diagram(trominoes, states=True).save(folder / "states.png", style="grey")
tilery.recurrence_diagram(trominoes).save(folder / "steps.png", style="grey")
tilery.tilings(5, 100, size=5).sample(seed=1).save(folder / "5x100.png", style="grey")
