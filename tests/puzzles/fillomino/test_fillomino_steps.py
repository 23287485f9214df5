"""Solving paths, replayed from their words alone by a checker that shares nothing with the grader."""

import json
import re
from collections import Counter
from functools import cache

import numpy as np
import pytest

import tilery
from tilery import Fillomino

CELL = r"r\d+c\d+"
PART = rf"[Tt]he (\d+) at ({CELL})"


def cells_in(text):
    return [(int(row) - 1, int(col) - 1) for row, col in re.findall(r"r(\d+)c(\d+)", text)]


def cell_in(text):
    (cell,) = cells_in(text)
    return cell


class Sheet:
    """The numbers written in and those struck out, with the rules of Fillomino by brute force."""

    def __init__(self, board, numbers, struck=frozenset()):
        self.board, self.numbers, self.struck = board, numbers, struck

    def writing(self, cells, number):
        assert all(cell in self.board and cell not in self.numbers for cell in cells)
        return Sheet(self.board, self.numbers | dict.fromkeys(cells, number), self.struck)

    def beside(self, cells):
        steps = ((0, 1), (1, 0), (0, -1), (-1, 0))
        return {
            (row + down, col + across) for row, col in cells for down, across in steps
        } & self.board - cells

    def spread(self, cells, passable):
        cells = frozenset(cells)
        while more := set(filter(passable, self.beside(cells))):
            cells |= more
        return cells

    def joined(self, cells, number):
        return self.spread(cells, lambda cell: self.numbers.get(cell) == number)

    def may_take(self, cell, number):
        free = cell not in self.numbers and (*cell, number) not in self.struck
        return free and len(self.joined({cell}, number)) <= number

    def room(self, cell, number, without=None):
        return self.spread(
            {cell}, lambda at: at != without and (self.numbers.get(at) == number or self.may_take(at, number))
        )

    def regions(self, cell, number, without=None):
        """Every region of this size that could cover the cell."""
        if cell not in self.numbers and not self.may_take(cell, number):
            return
        room = self.room(cell, number, without)
        waiting, seen = [self.joined({cell}, number)] * (len(room) >= number), set()
        while waiting:
            cells = waiting.pop()
            if len(cells) == number:
                yield cells
            elif len(cells) < number:
                grown = {self.joined(cells | {more}, number) for more in self.beside(cells) & room} - seen
                seen |= grown
                waiting += grown

    def sizes(self, cell):
        """The sizes of the regions that could cover an empty cell."""
        assert cell not in self.numbers
        area = self.spread({cell}, lambda at: at not in self.numbers)
        sizes = {*range(1, len(area) + 1), *(self.numbers[at] for at in self.beside(area))}
        return {size for size in sizes if any(self.regions(cell, size))}

    def part(self, text):
        """The first cell that the text names as "the 3 at r1c2", and its number."""
        number, name = re.search(PART, text).groups()
        assert self.numbers.get(cell_in(name)) == int(number)
        return cell_in(name), int(number)

    def check_dead_end(self, text):
        if re.fullmatch(f"no region could cover {CELL}", text):
            assert not self.sizes(cell_in(text))
        else:
            assert re.fullmatch(f"{PART} could not be finished", text)
            assert not any(self.regions(*self.part(text)))

    def check_chain(self, reason, cell, number):
        assumption, results = reason.split(", ")
        assert (cell_in(assumption), int(assumption.split()[-1])) == (cell, number)
        *moves, dead_end = results.split("; then ")
        sheet = self.writing([cell], number)
        for move in moves:
            forced = cells_in(move)[-1]
            if "could only be" in move:
                number = int(move.split()[-1])
                assert sheet.sizes(forced) <= {number}
            else:
                part, number = sheet.part(move)
                assert not any(sheet.regions(part, number, forced))
            sheet = sheet.writing([forced], number)
        sheet.check_dead_end(dead_end)
        return 1 + len(moves)

    def check_trial(self, reason, cell, number, placed):
        opening, *cases = reason.split(". If it took ")
        assert cells_in(opening)[-1] == cell and f"in {len(cases)} way" in opening
        if placed:
            assert self.part(opening)[1] == number
        regions = self.regions(*self.part(opening), cell) if placed else self.regions(cell, number)
        tried = set()
        for case in cases:
            taken, dead_end = case.rsplit(", ", 1)
            self.writing(cells_in(taken), number).check_dead_end(dead_end)
            tried.add(frozenset(cells_in(taken)))
        assert tried == {region.difference(self.numbers) for region in regions}

    def after(self, step):
        """The sheet after a step, which must follow from this one for the reason that it gives."""
        reason, result = step.text.rsplit(". So ", 1)
        cells, number, placed = cells_in(result), int(result.split()[-1][:-1]), " not " not in result
        entries = tuple((*cell, number) for cell in cells)
        assert (step.placed, step.removed) == ((entries, ()) if placed else ((), entries))
        assert len(cells) == 1 or step.technique == "tight fit"
        assert placed == (step.technique not in ("crowding", "what if")) or step.technique == "shape trial"
        cell = cells[0]
        if step.technique in ("only exit", "tight fit", "bottleneck", "every shape"):
            part, size = self.part(reason)
            assert size == number > len(self.joined({part}, number))
        match step.technique:
            case "only exit":
                assert {
                    at for at in self.beside(self.joined({part}, number)) if self.may_take(at, number)
                } == {cell}
            case "lone cell" | "lone pair":
                area = self.spread({cell}, lambda at: at not in self.numbers)
                assert len(area) == number == 1 + (step.technique == "lone pair")
                for member in area:
                    assert not any(
                        self.may_take(member, self.numbers[at]) for at in self.beside({member}) - area
                    )
            case "pocket" | "only number":
                assert self.sizes(cell) == {number}
                assert (
                    step.technique != "pocket"
                    or len(self.spread({cell}, lambda at: at not in self.numbers)) <= 4
                )
            case "tight fit":
                room = self.room(part, number)
                assert len(room) == number and room.difference(self.numbers) == set(cells)
            case "bottleneck":
                assert len(self.room(part, number, cell)) < number
            case "every shape":
                assert not any(self.regions(part, number, cell))
            case "shape trial":
                self.check_trial(reason, cell, number, placed)
            case "crowding":
                assert self.check_chain(reason, cell, number) == 1
            case technique:
                assert technique == "what if" and self.check_chain(reason, cell, number) == step.chain
        return (
            self.writing(cells, number)
            if placed
            else Sheet(self.board, self.numbers, self.struck | {*entries})
        )


def numbers_of(grid):
    return {cell: int(number) for cell, number in np.ndenumerate(grid) if number > 0}


def replay(puzzle, steps):
    sheet = Sheet(
        {cell for cell, clue in np.ndenumerate(puzzle.clues) if clue != -2}, numbers_of(puzzle.clues)
    )
    for step in steps:
        sheet = sheet.after(step)
    return sheet.numbers


@cache
def seeded_verdicts():
    grades = "easy,medium,hard,expert"
    puzzles = [
        *tilery.fillominoes(2, 6, 7, seed=1, difficulty=grades),
        *tilery.fillominoes(4, 4, 4, seed=2, difficulty=grades),
        *tilery.fillominoes(2, ".####/##.##/#####/####.", seed=3, difficulty=grades),
    ]
    return [Fillomino(puzzle.clues).solve(steps=True) for puzzle in puzzles]


def check_path(verdict):
    assert replay(verdict.puzzle, verdict.steps) == numbers_of(verdict.solution)
    assert {step.technique for step in verdict.steps} == set(verdict.techniques)
    assert tuple(step.chain for step in verdict.steps if step.chain) == verdict.chains


@pytest.mark.kernels
def test_every_step_follows_and_the_path_ends_in_the_solution():
    for verdict in seeded_verdicts():
        check_path(verdict)
    assert len({name for verdict in seeded_verdicts() for name in verdict.techniques}) == 11


def test_no_step_leads_nowhere():
    """Without any one of the steps that only strike a number, a later step no longer follows."""
    for verdict in seeded_verdicts():
        for place, step in enumerate(verdict.steps):
            if step.removed:
                with pytest.raises(AssertionError):
                    replay(verdict.puzzle, verdict.steps[:place] + verdict.steps[place + 1 :])


@pytest.mark.parametrize(
    "clues, difficulty, technique",
    [
        ([[3, 0, 0, 1]], "easy", "only exit"),
        ([[2, 2, 0, 2, 2]], "easy", "lone cell"),
        ([[1, 0, 0, 1]], "easy", "lone pair"),
        ([[0, 0, 6, 0, 0, 0]], "easy", "tight fit"),
    ],
)
def test_the_simplest_techniques_are_named(clues, difficulty, technique):
    verdict = Fillomino(clues).solve()
    assert (verdict.difficulty, verdict.techniques[-1]) == (difficulty, technique)


@pytest.fixture
def published(shared):
    entries = json.loads((shared / "data/fillomino/published.json").read_text())
    problems = [entry["problem"] for name, entry in entries.items() if name.endswith("_10x10")]
    return [tilery.parse_puzzles(problem)[0].solve(steps=True) for problem in problems]


@pytest.mark.thorough
def test_published_puzzles_spread_over_the_grades_and_their_paths_hold(published):
    grades = Counter(verdict.difficulty for verdict in published)
    assert len(grades) == 4 and max(grades.values()) <= len(published) / 2
    searched = [verdict for verdict in published if "search" in verdict.techniques]
    assert len(searched) <= len(published) / 10
    for verdict in published:
        placed = {(row, col): number for step in verdict.steps for row, col, number in step.placed}
        assert numbers_of(verdict.puzzle.clues) | placed == numbers_of(verdict.solution)
        if verdict not in searched and verdict.solution.max() <= 9:  # brute force cannot list larger regions
            check_path(verdict)
