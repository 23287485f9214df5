"""Fillomino: solving the published puzzles, and generating graded ones beside Simon Tatham's Filling.

With the argument `setting`, it runs only the grades of published puzzles and the targets for setters.
"""

import json
import shutil
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from timing import SHARED, at_least, at_most, check, figure, finish, note, run, skipped, tilery

from tilery import parse_puzzles

PUBLISHED = SHARED / "data/fillomino/published.json"
GRADES = ("easy", "medium", "hard", "expert")
# The side of the board, how many puzzles of each grade are timed, and the seconds that the median may take.
BOARDS = ((10, 5, 1), (20, 3, 30))


def solving() -> None:
    if not PUBLISHED.exists():
        skipped("published puzzles", "needs the reference data in ../shared")
        return
    small, times, proved = [], [], []
    for entry in json.loads(PUBLISHED.read_text()).values():
        (puzzle,) = parse_puzzles(entry["problem"], kind="fillomino")
        start = time.perf_counter()
        verdict = puzzle.solve(timeout=60)
        times.append(time.perf_counter() - start)
        published = list(map(int, entry["solution"].split()[2:]))
        proved.append(verdict.status == "unique" and verdict.solution.ravel().tolist() == published)
        if puzzle.clues.size <= 100:
            small.append((times[-1], proved[-1]))
    label = f"{len(small)} published puzzles of up to 100 cells"
    check(f"{label}: all unique, as published", all(ok for _, ok in small))
    at_most(f"{label}: slowest", max(seconds for seconds, _ in small), 5, "s")
    at_most(f"{label}: median", statistics.median(seconds for seconds, _ in small), 0.1, "s")
    at_least(f"all {len(times)}: unique, as published, within 60 s", 100 * statistics.mean(proved), 90, "%")
    note(
        f"all {len(times)}: solved and graded",
        f"{figure(sum(times), 's')}, slowest {figure(max(times), 's')}",
    )


def generating(side: int, repeats: int, target: float) -> None:
    board = f"{side}x{side}"
    for grade in GRADES:
        options = ("--approximate", "--difficulty", grade, "--clue-symmetry", "half-turn", "--threads", 1)
        runs = [tilery("fillomino", board, *options, "--seed", seed) for seed in range(repeats)]
        seconds = [each.seconds if each.status == 0 else float("inf") for each in runs]
        at_most(
            f"{board} {grade}, half-turn clues: whole command, median",
            statistics.median(seconds),
            target,
            "s",
        )
    filling = shutil.which("sgt-filling") or shutil.which("sgt-filling", path="/usr/games")
    if not filling:
        skipped(f"{board} by Filling", "needs sgt-filling, from the Debian package sgt-puzzles")
        return
    runs = [run([filling, "--generate", 1, f"{board}#{seed}"], timeout=10) for seed in range(repeats)]
    median = statistics.median(each.seconds for each in runs)
    late = sum(each.status is None for each in runs)
    note(
        f"{board} by Filling (no grade, no symmetry): median",
        figure(median, "s") + f", {late} cut off" * bool(late),
    )


def published_grades() -> None:
    if not PUBLISHED.exists():
        skipped("grades of published puzzles", "needs the reference data in ../shared")
        return
    entries = [entry for name, entry in json.loads(PUBLISHED.read_text()).items() if name.endswith("_10x10")]
    verdicts = [parse_puzzles(entry["problem"], kind="fillomino")[0].solve() for entry in entries]
    grades = Counter(verdict.difficulty for verdict in verdicts)
    label = f"{len(entries)} published 10x10s"
    note(label, ", ".join(f"{grades[grade]} {grade}" for grade in GRADES))
    at_most(f"{label}: in the commonest grade", max(grades.values()), len(entries) // 2)
    at_most(
        f"{label}: need search", sum("search" in each.techniques for each in verdicts), len(entries) // 10
    )


def shaped(grade: str, repeats: int) -> None:
    options = ("--difficulty", grade, "--clue-symmetry", "half-turn", "--format", "jsonl")
    runs = [tilery("fillomino", "10x10", *options, "--seed", seed) for seed in range(repeats)]
    clues = [sum(json.loads(each.out)["clues"], []) for each in runs]
    count = statistics.median(len(cells) - cells.count(0) for cells in clues)
    ones = statistics.median(cells.count(1) for cells in clues)
    seconds = statistics.median(each.seconds for each in runs)
    label = f"shaped 10x10 {grade}, half-turn clues, median"
    if grade != "hard":
        note(label, f"{count} clues, {ones} given 1s, {figure(seconds, 's')}")
        return
    at_most(f"{label}: clues", count, 38)
    at_most(f"{label}: given 1s", ones, 5)
    at_most(f"{label}: whole command", seconds, 3, "s")


def refusals() -> None:
    with tempfile.TemporaryDirectory() as folder:
        top = Path(folder, "top.txt")
        top.write_text("##########\n" * 4 + "..........\n" * 6)
        for label, arguments in {
            "10x10 with 10 clues": ("10x10", "--clues", 10),
            "10x10 with clues in the top four rows": ("10x10", "--clue-places", top),
            "1,000 distinct 3x3s": ("3x3", "-n", 1000, "--distinct"),
        }.items():
            result = tilery("fillomino", *arguments, "--seed", 1, timeout=30)
            at_most(f"{label}: refused", result.seconds if result.status == 1 else float("inf"), 10, "s")


if __name__ == "__main__":
    published_grades()
    for grade in GRADES:
        shaped(grade, 11 if grade == "hard" else 5)
    refusals()
    if sys.argv[1:] != ["setting"]:
        solving()
        for board in BOARDS:
            generating(*board)
    finish()
