"""The solver of Killers against SAT and published puzzles, and its steps against brute force."""

import json
import re
from collections import Counter
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest
from by_sat import killer_solutions

import tilery
from tilery import InputError, Killer, LimitError
from tilery.puzzles.killer.formula import KillerFormula
from tilery.puzzles.killer.solver import KillerSolver
from tilery.puzzles.killer.techniques import TECHNIQUES

GRADES = ("easy", "medium", "hard", "expert")


def loosened(puzzle, random):
    """The puzzle with a few sums or cages left out, or with one taken from a sum and added to another."""
    sums, cages = list(puzzle.sums), puzzle.cages
    some = random.choice(len(sums), random.integers(2, 7), replace=False).tolist()
    if (way := random.integers(3)) == 0:
        sums[some[0]], sums[some[1]] = sums[some[0]] + 1, sums[some[1]] - 1
    elif way == 1:
        sums = [0 if number in some else total for number, total in enumerate(sums)]
    else:
        sums, cages = np.delete(sums, some).tolist(), np.where(np.isin(cages, some), -1, cages)
    return replace(puzzle._unsolved(), cages=cages, sums=sums)


@pytest.mark.kernels
@pytest.mark.parametrize(
    "options", [{"board": 6}, {"board": 7, "jigsaw": True, "diagonals": True}, {"board": 8, "clues": 2}]
)
def test_verdicts_agree_with_sat(options):
    random, seen = np.random.default_rng(1), Counter()
    for made in tilery.killers(6, seed=1, timeout=60, **options):
        for _ in range(5):
            verdict = (puzzle := loosened(made, random)).solve(steps=True)
            truth = killer_solutions(puzzle)
            assert verdict.status == ("none", "unique", "multiple")[len(truth)]
            assert verdict.status != "multiple" or (verdict.solution != verdict.second).any()
            assert str(verdict)  # Each solution is checked against the rules when it is drawn.
            if verdict.status == "unique":
                assert replay(puzzle, verdict.steps) == truth[0]
            seen[verdict.status] += 1
    assert seen["none"] and seen["unique"] and (seen["multiple"] or "jigsaw" in options)


@pytest.mark.parametrize(
    "options", [{"board": 4}, {"board": 6, "jigsaw": True, "diagonals": True, "clues": 1}]
)
def test_the_formula_has_every_solution_once(options):
    random, counts = np.random.default_rng(2), set()
    for made in tilery.killers(4, seed=1, timeout=60, **options):
        for puzzle in (loosened(made, random) for _ in range(6)):
            solver = KillerSolver(puzzle, None)
            complete, found = KillerFormula(solver.cells, *solver.cages, solver.clues).solutions(10**6)
            truth = [sum(rows, []) for rows in killer_solutions(puzzle, 10**6)]
            assert complete and sorted(found) == sorted(truth)
            counts.add(len(found))
    assert {0, 1} <= counts and (max(counts) > 2 or "jigsaw" in options)


def replay(puzzle, steps):
    """Follow a path with pencil marks, and return the digits. Brute force checks the steps that use a sum."""
    solution, size = puzzle.solve().solution, puzzle.size
    cells, digits = list(np.ndindex(size, size)), np.zeros_like(solution)
    marks = {cell: set(range(1, size + 1)) for cell in cells}

    def differ(one, other):
        lines = one[0] == other[0], one[1] == other[1], puzzle.regions[one] == puzzle.regions[other]
        crossed = one[0] - one[1] == other[0] - other[1] == 0 or sum(one) == sum(other) == size - 1
        return any(lines) or puzzle.cages[one] == puzzle.cages[other] >= 0 or puzzle.diagonals and crossed

    def write(cell, digit):
        assert digit == solution[cell] and digit in marks[cell]
        for other in cells:
            marks[other] -= {digit} if differ(cell, other) else set()
        digits[cell], marks[cell] = digit, set()

    for row, col in np.argwhere(puzzle.clues).tolist():
        write((row, col), puzzle.clues[row, col])
    for step in steps:
        assert all(digit in marks[row, col] for row, col, digit in step.candidates + step.removed)
        if said := re.search(
            r"(?:cage of|so) (r\d+c\d+(?:(?:, | and )r\d+c\d+)*) adds? up to (\d+)", step.text
        ):
            group = [(int(row) - 1, int(col) - 1) for row, col in re.findall(r"r(\d+)c(\d+)", said[1])]
            assert sum(solution[cell] for cell in group) == int(said[2])
            if step.technique not in ("required digit", "trapped digit") and len(group) < 5:
                pairs = [(a, b) for a, b in combinations(range(len(group)), 2) if differ(group[a], group[b])]
                for way in product(*(marks[cell] for cell in group)):
                    if sum(way) == int(said[2]) and all(way[a] != way[b] for a, b in pairs):
                        assert not {(*cell, digit) for cell, digit in zip(group, way, strict=True)} & {
                            *step.removed
                        }
        for row, col, digit in step.placed:
            assert step.technique != "naked single" or marks[row, col] == {digit}
            write((row, col), digit)
        for row, col, digit in step.removed:
            assert digit != solution[row, col]
            marks[row, col].remove(digit)
    return digits.tolist()


@pytest.mark.kernels
def test_every_step_is_true_and_every_technique_of_sums_is_used():
    used = set()
    for puzzle in [
        *tilery.killers(2, 6, seed=1, difficulty=GRADES, timeout=60),
        *tilery.killers(3, seed=1, difficulty="hard", timeout=60),
    ]:
        verdict = puzzle.solve(steps=True)
        assert replay(puzzle, verdict.steps) == puzzle.solution.tolist()
        assert verdict.solved.as_json() == puzzle.as_json()
        used.update(verdict.techniques)
    assert used > {"chain", *(name for name in TECHNIQUES if not TECHNIQUES[name].lender)}


def test_the_rule_of_45_adds_up():
    steps = [step for puzzle in tilery.killers(10, seed=1) for step in puzzle.solve(steps=True).steps]
    sums = [
        re.search(r"add up to (\d+)\..* make (\d+)( of that)?, so \w+ is (\d)", step.text)
        for step in steps
        if step.technique == "rule of 45"
    ]
    assert {found[3] for found in sums} == {None, " of that"}
    for whole, made, inside, digit in (found.groups() for found in sums):
        assert int(whole) % 45 == 0 and int(whole) - int(made) == int(digit) * (1 if inside else -1)


@pytest.mark.parametrize("guesses", [10**9, 0], ids=["by search", "by SAT"])
def test_a_puzzle_past_our_techniques_is_solved(guesses, monkeypatch):
    monkeypatch.setattr("tilery.puzzles.killer.solver.GUESSES", guesses)
    made = tilery.killer(6, seed=3, size="4..5", difficulty="hard", timeout=60)
    random = np.random.default_rng(1)
    verdicts = (loosened(made, random).solve(steps=True) for _ in range(500))
    verdict = next(each for each in verdicts if "trial and error" in each.techniques)
    assert [replay(verdict.puzzle, verdict.steps)] == killer_solutions(verdict.puzzle)


def test_published_puzzles_have_their_published_solutions(shared):
    entries = json.loads((shared / "data/killer/published.json").read_text())
    puzzles = tilery.read_puzzles(shared / "data/killer/published.json")
    assert [puzzle.title for puzzle in puzzles] == list(entries) and len(puzzles) == 80
    for puzzle, entry in zip(puzzles, entries.values(), strict=True):
        verdict = puzzle.solve()
        assert verdict.status == "unique"
        assert verdict.solution.ravel().tolist() == list(map(int, entry["solution"].split()[2:]))


ROWS = np.indices((4, 4))[0]


@pytest.mark.parametrize(
    ("puzzle", "reason"),
    [
        (Killer(ROWS, [10, 10, 9, 11]), "the cage at r3c1 shows 9, but its sum can only be from 10 to 10"),
        (Killer(np.arange(16).reshape(4, 4), [1] * 16), "the cages add up to 16, but all digits to 40"),
        (Killer(ROWS, [0] * 4, clues=[[1, 0, 0, 1]] + [[0] * 4] * 3), "r1c1 and r1c4 are both 1 in one row"),
    ],
)
def test_a_plain_contradiction_is_named(puzzle, reason):
    assert (puzzle.solve().status, puzzle.solve().reason) == ("none", reason)


def test_a_search_ends_at_its_timeout():
    assert Killer(np.indices((16, 16))[0], [136] * 16).solve(timeout=1e-9).status == "unknown"


def test_sums_follow_the_labels_in_rising_order():
    assert Killer(7 - 2 * ROWS, [1, 2, 3, 4]).sums == (4, 3, 2, 1)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"cages": ROWS[:3], "sums": [10] * 3}, "its cages are 3x4"),
        ({"cages": ROWS, "sums": [10] * 3}, "4 cages but 3 sums"),
        ({"cages": ROWS, "sums": 10}, "must be a list"),
        ({"cages": ROWS, "sums": [10, 10, 10, -1]}, "below 0"),
        ({"cages": ROWS, "sums": [10, 10, 10, 1.5]}, "whole numbers"),
        ({"cages": ROWS // 2, "sums": [20, 20]}, "has 8 cells"),
        ({"cages": np.eye(4, dtype=int) - 1, "sums": [10]}, "the cage at r1c1 is not connected"),
        ({"cages": ROWS * 0 - 1, "sums": []}, "at least one cage"),
        ({"cages": ROWS, "sums": [10] * 4, "clues": [[0]]}, "the clues are 1x1"),
        ({"cages": np.indices((17, 17))[0], "sums": [0] * 17}, "past the limit of 16"),
    ],
)
def test_what_is_no_killer_is_refused(fields, words):
    with pytest.raises((InputError, LimitError), match=words):
        Killer(**fields)
