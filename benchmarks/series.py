"""Series and books: a second year of jigsaws, scores, published patterns of clues, and solution pages.

With the argument `quick`, it leaves out the patterns.
"""

import json
import re
import statistics
import sys
import tempfile
from pathlib import Path

import numpy as np
from timing import SHARED, at_least, at_most, check, figure, finish, note, skipped, tilery

import tilery as library

GRADES = ("easy", "medium", "hard", "expert")
BOARDS = {"jigsaw": "9x9", "fillomino": "10x10"}
YEAR = ("jigsaw", 9, "--symmetry", "quarter-turn", "--distinct", "--difficulty", "hard", "-n", 365)
SPARSE = 32


def published(kind: str, board: str = "") -> list[library.Puzzle]:
    entries = json.loads((SHARED / "data" / kind / "published.json").read_text())
    texts = [entry["problem"] for name, entry in entries.items() if name.endswith(board)]
    return [library.parse_puzzles(text, kind=kind)[0] for text in texts]


def layouts(path: Path) -> set[library.Tiling]:
    """Those of a file, with their turns and flips."""
    grids = [grid for puzzle in library.read_puzzles(path) for grid in (puzzle.regions, puzzle.regions.T)]
    return {library.Tiling(np.rot90(grid, turns)) for grid in grids for turns in range(4)}


def two_years(folder: Path) -> None:
    first, second, rest = (folder / f"{name}.jsonl" for name in ("first", "second", "all"))
    tilery(*YEAR[:4], "--seed", 0)  # stores the table
    one = tilery(*YEAR, "--seed", 1, "-o", first)
    two = tilery(*YEAR, "--seed", 2, "--exclude", first, "-o", second)
    times = f"{figure(one.seconds, 's')} and {figure(two.seconds, 's')}"
    check("Two years share no layout", not layouts(first) & layouts(second), times)
    at_most("  The second's time, over the first's", two.seconds / one.seconds, 2)
    library.save(library.tilings(9, size=9, symmetry="quarter-turn").enumerate(), rest)
    for label, options in {
        "With nothing new left": ("--exclude", rest),
        "With too few left": ("-n", 2000, "--layout-only", "--exclude", first),
    }.items():
        run = tilery(*YEAR[:5], "--seed", 3, *options)
        at_most(f"{label}, it says so", run.seconds if "will do" in run.err else float("inf"), 10, "s")


def scores(label: str, puzzles: list[library.Puzzle]) -> None:
    by_grade = [[each.score or 0 for each in puzzles if each.difficulty == grade] for grade in GRADES]
    medians = [statistics.median(some) for some in by_grade]
    figures = ", ".join(f"{median:g} ({len(some)})" for median, some in zip(medians, by_grade, strict=True))
    check(f"{label}: median scores rise", medians == sorted(set(medians)), figures)


def unclued(label: str, puzzles: list[library.Puzzle]) -> None:
    regions = [np.array(puzzle.as_json()["regions"]) for puzzle in puzzles]
    counts = [
        len(set(grid.flat) - set(grid[each.clues > 0])) for grid, each in zip(regions, puzzles, strict=True)
    ]
    note(
        f"{label}: regions with no clue",
        f"median {statistics.median(counts):g}, some in {np.mean(np.greater(counts, 0)):.0%}",
    )


def graded() -> None:
    for kind, board in BOARDS.items():
        sets = {
            f"Our {board} {kind}": list(library.puzzle_kind(kind).make(25, board, seed=1, difficulty=GRADES))
        }
        # Too few published jigsaws have any one size: only two of 9x9 are harder than medium.
        for size in ("", board)[: 1 + (kind == "fillomino")] if SHARED.exists() else ():
            solved = [each.solve(timeout=60).solved for each in published(kind, size)]
            sets[f"Published {kind}, {size or 'all sizes'}"] = solved
        for label, puzzles in sets.items():
            scores(label, puzzles)
            if kind == "fillomino" and board in label:
                unclued(label, puzzles)


def patterns(folder: Path) -> None:
    if not SHARED.exists():
        return skipped("Published patterns of clues", "needs the reference data in ../shared")
    results, places = [], folder / "places.txt"
    for puzzle in published("fillomino", "10x10"):
        places.write_text("\n".join("".join(row) for row in np.where(puzzle.clues > 0, "#", ".")))
        run = tilery("fillomino", 10, "--clue-places", places, "--seed", 1, "--format", "line", timeout=60)
        made = library.parse_puzzles(run.out, kind="fillomino")[0] if run.status == 0 else None
        filled = made and np.array_equal(made.clues > 0, puzzle.clues > 0) and made.solve().status == "unique"
        results.append((np.count_nonzero(puzzle.clues), run.seconds if filled else float("inf")))
    times = [seconds for _, seconds in results]
    at_least(
        f"{len(times)} published 10x10 patterns: filled in a minute", 100 * np.isfinite(times).mean(), 80, "%"
    )
    for label, some in {
        "All": times,
        f"Of up to {SPARSE} clues": [time for clues, time in results if clues <= SPARSE],
    }.items():
        done = sorted(filter(np.isfinite, some))
        spread = f"median {figure(statistics.median(some), 's')}, slowest {figure(done[-1], 's')}"
        note(f"  {label}", f"{len(done)} of {len(some)}, {spread}")
    return note(
        "  The clues of those not filled", str(sorted(int(clues) for clues, time in results if time > 60))
    )


def large_print(folder: Path) -> None:
    from pypdf import PdfReader

    section = {"title": "All", "kind": "jigsaw", "count": 30, "difficulty": GRADES}
    keys = {"title": "Large", "paper": "letter", "large_print": True, "seed": 1, "section": [section]}
    library.book(keys).save(path := folder / "large.pdf")
    pages = [page.extract_text() for page in PdfReader(path).pages]
    solutions = sum(len(re.findall("[1-9]", text)) > 81 and "Solution on" not in text for text in pages[-60:])
    note("120 large-print jigsaws", f"{len(pages)} pages, of which {solutions} have solutions")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        two_years(Path(name))
        graded()
        large_print(Path(name))
        if sys.argv[1:] != ["quick"]:
            patterns(Path(name))
    finish()
