"""Jigsaw sudoku: making puzzles beside Simon Tatham's Solo, refuting layouts, and giving up in time.

Arguments name the parts to run; `setting` has the targets for a setter's options.
"""

import math
import shutil
import statistics
import sys
import time

from timing import SHARED, at_most, check, figure, finish, fresh_cache, note, run, skipped, tilery

from tilery import read_puzzles

SOLO = shutil.which("sgt-solo") or shutil.which("sgt-solo", path="/usr/games")
SOLO_SECONDS = 10  # for one 12x12; counting a slower run as this long only flatters Solo
IMPOSSIBLE = (
    "2 --difficulty expert",
    "3 --difficulty expert",
    "4 --difficulty expert --clue-symmetry quarter-turn",
    "9 --perimeter 12 --no-cuts",
    "16 --approximate --perimeter 16 --no-cuts",
)
HEART = "........./.###.###./#...#...#/#.......#/#...#...#/.#.....#./..#...#../...###.../....#...."
IMPOSSIBLE_REQUESTS = (
    "9 --clues 7",
    "9 --clues 75 --difficulty expert",
    "9 --clue-places " + "/".join(["#########"] * 2 + ["........."] * 7),
    "16 --clues 20",
    "4 -n 100 --distinct",
    "5 -n 515 --distinct",  # there are so many layouts, but a few have no filling
)


def ours(*options: object) -> float:
    result = tilery("jigsaw", *options, "--format", "tatham")
    return result.seconds if result.status == 0 else math.inf


def beside_solo(label: str, seconds: float, solo_seconds: float | None, target: float) -> None:
    note(f"{label}: whole command, one thread", figure(seconds, "s"))
    if solo_seconds is None:
        skipped(f"{label}: Solo", "needs sgt-solo, from the Debian package sgt-puzzles")
    else:
        note(f"{label}: Solo", figure(solo_seconds, "s"))
        at_most(f"{label}: our time over Solo's", seconds / solo_seconds, target)


def medium() -> None:
    options = ("-n", 500, "--difficulty", "medium", "--clue-symmetry", "half-turn", "--seed", 1)
    ours("--seed", 1)  # builds the table
    seconds = statistics.median(ours(*options, "--threads", 1) for _ in range(3))
    solo = run([SOLO, "--generate", 500, "9jdi#1"]).seconds if SOLO else None
    beside_solo("500 medium 9x9", seconds, solo, 0.25)


def batch() -> None:
    ours("--seed", 1)
    one, every = (
        tilery("jigsaw", "-n", 500, "--difficulty", "expert", "--seed", 1, *threads)
        for threads in (("--threads", 1), ())
    )
    note("500 expert 9x9: one thread, all cores", f"{figure(one.seconds, 's')}, {figure(every.seconds, 's')}")
    check("500 expert 9x9: the same puzzles either way", one.status == 0 and one.out == every.out)


def large() -> None:
    options = ("--approximate", "--clue-symmetry", "half-turn", "--threads", 1)
    times = [ours(12, *options, "--difficulty", "medium", "--seed", seed) for seed in range(5)]
    solo = [run([SOLO, "--generate", 1, f"12jdi#{seed}"], timeout=SOLO_SECONDS) for seed in range(5) if SOLO]
    solo_median = statistics.median(each.seconds for each in solo) if solo else None
    beside_solo("a medium 12x12, median of 5", statistics.median(times), solo_median, 0.2)
    for grade in ("easy", "medium", "hard", "expert"):
        times = [ours(16, *options, "--difficulty", grade, "--seed", seed) for seed in range(3)]
        at_most(f"16x16 {grade}: whole command, slowest of 3", max(times), 30, "s")


def refuting() -> None:
    path = SHARED / "data/jigsaw/layouts_unfillable.txt"
    if not path.exists():
        skipped("unfillable layouts", "needs the reference data in ../shared")
        return
    times = []
    for layout in read_puzzles(path):
        start = time.perf_counter()
        refuted = layout.solve(timeout=5).status == "none"
        times.append(time.perf_counter() - start if refuted else math.inf)
    note(f"{len(times)} unfillable layouts: median", figure(statistics.median(times), "s"))
    at_most(f"{len(times)} unfillable layouts: slowest", max(times), 1, "s")


def giving_up(requests: tuple[str, ...] = IMPOSSIBLE) -> None:
    ours("--seed", 1)
    for request in requests:
        result = tilery("jigsaw", *request.split(), "--seed", 1, timeout=30)
        at_most(f"refusing {request[:50]}", result.seconds if result.status == 1 else math.inf, 10, "s")


def drawings() -> None:
    ours("--seed", 1)  # builds the table
    plain, compact = (
        statistics.median(ours("-n", 100, "--seed", seed, *walls) for seed in range(3))
        for walls in ((), ("--walls", "52..58"))
    )
    note("100 9x9: plain, with --walls 52..58", f"{figure(plain, 's')}, {figure(compact, 's')}")
    at_most("100 9x9: with --walls 52..58 over plain", compact / plain, 3)
    box = "/".join("......AAAA......" if 6 <= row < 10 else "." * 16 for row in range(16))
    times = [ours("--given", box, "--approximate", "--seed", seed) for seed in range(3)]
    at_most("a 16x16 puzzle around one drawn region, slowest of 3", max(times), 5, "s")


def setting() -> None:
    medium()
    grades, symmetric = "easy,medium,hard,expert", ("--clue-symmetry", "half-turn")
    seconds = ours(
        "-n", 25, "--difficulty", grades, "--clues", "24..28", *symmetric, "--distinct", "--seed", 1
    )
    at_most("100 distinct 9x9 over four grades, 24 to 28 symmetric clues", seconds, 30, "s")
    times = [ours("--clue-places", HEART, "--difficulty", grade, "--seed", 1) for grade in grades.split(",")]
    at_most(f"a 9x9 on a heart of {HEART.count('#')} clues, slowest grade", max(times), 5, "s")
    giving_up(IMPOSSIBLE_REQUESTS)


PARTS = {part.__name__: part for part in (setting, batch, large, refuting, giving_up, drawings)}

if __name__ == "__main__":
    with fresh_cache():
        for name in sys.argv[1:] or PARTS:
            PARTS[name]()
    finish()
