"""Fillomino: solving the published puzzles, and generating graded ones beside Simon Tatham's Filling."""

import json
import shutil
import statistics
import time

from tilery import parse_puzzles
from timing import SHARED, at_least, at_most, check, figure, finish, note, run, skipped, tilery

GRADES = ("easy", "medium", "hard", "expert")
# The side of the board, how many puzzles of each grade are timed, and the seconds that the median may take.
BOARDS = ((10, 5, 1), (20, 3, 30))


def solving() -> None:
    path = SHARED / "data/fillomino/published.json"
    if not path.exists():
        skipped("published puzzles", "needs the reference data in ../shared")
        return
    small, times, proved = [], [], []
    for entry in json.loads(path.read_text()).values():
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


if __name__ == "__main__":
    solving()
    for board in BOARDS:
        generating(*board)
    finish()
