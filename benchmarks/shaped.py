"""Star Battles and Killers: making them beside Simon Tatham's Solo, how they look, and the published ones."""

import math
import shutil
import statistics
from collections import Counter

import numpy as np
from timing import SHARED, at_most, check, figure, finish, note, run, skipped, tilery

from tilery import Puzzle, parse_puzzles, puzzle_kind, read_puzzles

SOLO = shutil.which("sgt-solo") or shutil.which("sgt-solo", path="/usr/games")
SOLO_SECONDS = 30  # counting a slower run as this long only flatters Solo
GRADES = ("easy", "medium", "hard", "expert")
# Each of our grades with a number of puzzles, and with the level of Solo that allows the same sort of step.
KILLERS = {
    None: (3000, "3x3k"),
    "medium": (1000, "3x3kdb"),
    "hard": (200, "3x3kda"),
    "expert": (10, "3x3kde"),
}


def made(kind: str, size: int, count: int, grade: str | None) -> tuple[float, list[Puzzle]]:
    """The time of the whole command on two threads, and its puzzles."""
    options = ("--difficulty", grade) if grade else ()
    result = tilery(kind, size, "-n", count, *options, "--seed", 1, "--threads", 2, "--format", "jsonl")
    puzzles = parse_puzzles(result.out) if result.status == 0 else []
    return result.seconds if len(puzzles) == count else math.inf, puzzles


def looks(label: str, puzzles: list[Puzzle], published: dict[str, int]) -> None:
    grids = [np.asarray(puzzle.partition) for puzzle in puzzles]
    sizes = [np.bincount(grid.ravel()) for grid in grids]
    measures = {
        "smallest": map(min, sizes),
        "largest": map(max, sizes),
        "cages": map(len, sizes),
        "walls": (np.count_nonzero(np.diff(grid)) + np.count_nonzero(np.diff(grid.T)) for grid in grids),
    }
    for name, wanted in published.items():
        median = statistics.median(measures[name])
        check(
            f"{label}: median of {name}", abs(median - wanted) <= wanted / 10, f"{median:<18g} near {wanted}"
        )


def star_battles(size: int, count: int, target: float, published: dict[str, int]) -> None:
    label = f"{count:,} Star Battles of {size}x{size}"
    seconds, puzzles = made("starbattle", size, count, None)
    at_most(label, seconds, target, "s")
    looks(label, puzzles, published)
    for grade in GRADES:
        note(
            f"100 {grade} Star Battles of {size}x{size}", figure(made("starbattle", size, 100, grade)[0], "s")
        )


def killers() -> None:
    for grade, (count, level) in KILLERS.items():
        label = f"{count:,} {grade or 'easy or medium'} Killers of 9x9"
        seconds, puzzles = made("killer", 9, count, grade)
        if not grade:
            looks(label, puzzles, {"cages": 35, "smallest": 2, "largest": 4})
        if not SOLO:
            skipped(f"{label}: Solo", "needs sgt-solo, from the Debian package sgt-puzzles")
            continue
        solo = run([SOLO, "--generate", count, f"{level}#1"], timeout=SOLO_SECONDS).seconds
        note(f"{label}: ours, and Solo's {level}", f"{figure(seconds, 's')}, {figure(solo, 's')}")
        at_most(f"{label}: our time over Solo's", seconds / solo, 0.5)


def published(kind: str) -> None:
    if not (path := SHARED / "data" / kind / "published.json").exists():
        return skipped(f"published puzzles of {kind}", "needs the reference data in ../shared")
    verdicts, guessing = (
        [puzzle.solve() for puzzle in read_puzzles(path)],
        list(puzzle_kind(kind).techniques)[-1],
    )
    label, grades = (
        f"{len(verdicts)} published puzzles of {kind}",
        Counter(each.difficulty for each in verdicts),
    )
    check(f"{label}: one solution each", all(each.status == "unique" for each in verdicts))
    note(f"{label}: {', '.join(GRADES)}", ", ".join(str(grades[grade]) for grade in GRADES))
    return note(f"{label}: need a search", str(sum(guessing in each.techniques for each in verdicts)))


if __name__ == "__main__":
    star_battles(10, 100, 30, {"smallest": 5, "largest": 18, "walls": 67})
    star_battles(8, 1000, 10, {"smallest": 3, "largest": 16, "walls": 42})
    killers()
    published("starbattle")
    published("killer")
    finish()
