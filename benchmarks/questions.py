"""Boxes of pieces and wrapped boards, each as a whole command from an empty cache."""

import sys
import tempfile

import timing
from timing import GB, ROOT, at_most, check, figure

# The options of `tilery count`, the seconds that it may take, and its count where another program gave one.
COUNTS = [
    ("3x30 --pieces pentominoes --once --orient one-sided", 3, 184),
    ("6x6 --size 6 --wrap cylinder", 5, None),
    ("5x5 --size 5 --wrap torus", 5, 1_664_402),
]

if __name__ == "__main__":
    with timing.fresh_cache(), tempfile.TemporaryDirectory() as folder:
        for line, limit, count in COUNTS:
            run = timing.tilery("count", *line.split(), timeout=10 * limit)
            right = run.status == 0 and count in (None, int(run.out))
            text = f"{figure(run.seconds, 's')}  {run.out.strip()}"
            check(line, right and run.seconds <= limit and run.peak_bytes <= 8 * GB, text)
        run = timing.run([sys.executable, ROOT / "examples" / "calendar_puzzle.py", folder])
        check(
            "The calendar puzzle has all its solutions", run.out.startswith("24,405 solutions for 366 days")
        )
        at_most("The calendar puzzle for every day", run.seconds, 15, "s")
    timing.finish()
