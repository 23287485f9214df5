"""Redraw the tables and the kinds of figure in Bob Harris's paper.

The paper is "Counting Nonomino Tilings and Other Things of that ilk" (2010). The tables have its numbers.
"""

import argparse
from pathlib import Path

import tilery

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path, help="where the figures go")
parser.add_argument("--largest", type=int, default=9, help="the largest region size; 9 takes the longest")
arguments = parser.parse_args()
folder, largest = arguments.folder, arguments.largest
folder.mkdir(parents=True, exist_ok=True)
lengths = range(1, 11)


def show(title, counts):
    """Print counts keyed by (rows, cols), with a line for each number of rows."""
    cols = sorted({col for _, col in counts})
    lines = [["", *cols]] + [[row, *(counts[row, col] for col in cols)] for row in lengths]
    widths = [max(len(str(entry)) for entry in column) for column in zip(*lines, strict=True)]
    print(f"\n{title}")
    for line in lines:
        print("  ".join(f"{entry:>{width}}" for entry, width in zip(line, widths, strict=True)))


by_size = {}
for n in range(2, largest + 1):
    by_size |= tilery.count_table(lengths, n, size=n)

print("Table 1: n by n in regions of n")
for n in range(2, largest + 1):
    print(n, by_size[n, n])
show("Table 3: as many rows as on the left, by n columns, in regions of n", by_size)
show("Table 4: regions of any size", tilery.count_table(lengths, "1..5"))
show("Table 5: regions of 2 or more", tilery.count_table(lengths, "1..5", size="2.."))
show("Table 6: regions of 3 or more", tilery.count_table(lengths, "1..5", size="3.."))

print("\nSlice states of width n in regions of n")
for n in range(2, min(largest, 6) + 1):
    print(n, len(tilery.recurrence(n, size=n).states))

trominoes = tilery.recurrence(3, size=3)
print(f"\n{trominoes.equations()}")

tiling = tilery.tilings(largest, largest, size=largest).sample(seed=1)
tiling.save(folder / "tiling.png", style="grey")
tiling.cut(largest // 2).save(folder / "cut.png", style="grey")
tilery.save(tilery.tilings(3, 3, size=3), folder / "all-3x3.png", style="grey", columns=5)
tilery.recurrence_diagram(trominoes, states=True).save(folder / "states.png", style="grey")
tilery.recurrence_diagram(trominoes).save(folder / "steps.png", style="grey")
tilery.tilings(5, 100, size=5).sample(seed=1).save(folder / "5x100.png", style="grey")
