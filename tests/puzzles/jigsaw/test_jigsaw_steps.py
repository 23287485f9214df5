"""Solving paths, replayed by a checker that reads only what a solver reads, and hints."""

import json
import re
from functools import cache
from itertools import product

import numpy as np
import pytest
from jigsaws import GRADES, J4, J4_LINE, houses, made
from PIL import Image

from tilery import InputError, Jigsaw, TileryError, read_puzzles
from tilery.puzzles.jigsaw import _jigsaw
from tilery.puzzles.jigsaw.techniques import TECHNIQUES

SUBSETS = {"pair": 2, "triple": 3, "quad": 4, "X-wing": 2, "swordfish": 3, "jellyfish": 4}


def cells_in(text):
    return [(int(row) - 1, int(col) - 1) for row, col in re.findall(r"r(\d+)c(\d+)", text)]


def numbers_in(text):
    return [int(number) for number in re.findall(r"\b\d+\b", text)]


class Replay:
    """Pencil marks kept by hand. Each method checks what a text claims, and returns what follows."""

    def __init__(self, puzzle):
        self.n = n = puzzle.size
        self.houses = [
            {divmod(cell, n) for cell in house} for house in houses(puzzle.regions, puzzle.diagonals)
        ]
        self.peers = {
            cell: set().union(*(house for house in self.houses if cell in house)) - {cell}
            for cell in np.ndindex(n, n)
        }
        self.marks = {cell: set(range(1, n + 1)) for cell in self.peers}
        self.digits = {}
        for cell in self.peers:
            if puzzle.clues[cell]:
                self.place(cell, int(puzzle.clues[cell]))

    def place(self, cell, digit):
        assert digit in self.marks[cell]
        self.digits[cell], self.marks[cell] = digit, set()
        for peer in self.peers[cell]:
            self.marks[peer].discard(digit)

    def take(self, step):
        name, text = step["technique"], step["text"]
        reason, _, removal = text.partition(" Remove ")
        placed, removed = (
            {((row, col), digit) for row, col, digit in step[key]} for key in ("placed", "removed")
        )
        kind = re.sub(r"\W", "_", re.sub("pair|triple|quad", "subset", name)).lower()
        size = SUBSETS.get(name.split()[-1])
        follows = getattr(self, "fish" if name in SUBSETS else kind)(reason, *[size] * bool(size))
        if placed:
            assert (placed, removed) == ({follows}, set())
            self.place(*follows)
            return
        said = [part.split(" from ") for part in removal.split(";")]
        assert removed == {
            mark for digits, cells in said for mark in product(cells_in(cells), numbers_in(digits))
        }
        assert removed and removed <= set(follows)
        for cell, digit in removed:
            self.marks[cell].remove(digit)

    def house(self, name, cells):
        if "diagonal" in name:
            house = self.houses[3 * self.n + ("rising" in name)]
        elif "region" in name:
            house = next(house for house in self.houses[2 * self.n :] if cells[0] in house)
        else:
            house = self.houses[self.n * name.startswith("column") + numbers_in(name)[0] - 1]
        assert set(cells) <= house
        return house

    def places(self, house, digits):
        assert not {self.digits.get(cell) for cell in house} & set(digits)
        return {cell for cell in house if self.marks[cell] & set(digits)}

    def only_places(self, text):
        cells, digits, house = re.match(
            r"(.*?) (?:is|are) the only places? for (.*?) in (.*?)[.,]", text
        ).groups()
        cells, digits = cells_in(cells), numbers_in(digits)
        assert self.places(self.house(house, cells), digits) == set(cells)
        return cells, digits

    def rivals(self, cell, digit):
        return {(peer, digit) for peer in self.peers[cell]} | {
            (cell, other) for other in self.marks[cell] - {digit}
        }

    def hidden_single(self, text):
        (cell,), (digit,) = self.only_places(text)
        return cell, digit

    def naked_single(self, text):
        (cell,), (digit,) = cells_in(text), numbers_in(text)
        assert self.marks[cell] == {digit}
        return cell, digit

    def locked_candidates(self, text):
        cells, digits = self.only_places(text)
        assert len(digits) == 1
        return product(self.house(re.search("They lie in (.*?),", text)[1], cells) - set(cells), digits)

    def common_neighbours(self, text):
        cells, (digit,) = self.only_places(text)
        return set.intersection(*(self.rivals(cell, digit) for cell in cells))

    def naked_subset(self, text, size):
        cells, digits, house = re.match(
            "(.*) can hold only (.*), so no other cell of (.*) has", text
        ).groups()
        cells, digits = cells_in(cells), numbers_in(digits)
        assert len(set(cells)) == len(digits) == size
        assert all(self.marks[cell] and self.marks[cell] <= set(digits) for cell in cells)
        return product(self.house(house, cells) - set(cells), digits)

    def hidden_subset(self, text, size):
        cells, digits = self.only_places(text)
        assert len(cells) == len(set(digits)) == size
        return product(cells, set(range(1, self.n + 1)) - set(digits))

    def lines(self, text):
        return [self.houses[self.n * text.startswith("column") + number - 1] for number in numbers_in(text)]

    def fish(self, text, size):
        bases, digit, covers = re.match(r"In (.*), (\d+) can only be in (.*), so", text).groups()
        assert len(self.lines(bases)) == len(self.lines(covers)) == size
        base, cover = (set().union(*self.lines(lines)) for lines in (bases, covers))
        assert self.places(base, [int(digit)]) <= cover
        return product(cover - base, [int(digit)])

    def xy_wing(self, text):
        pivot, left, right = cells_in(text)
        *pairs, z = numbers_in(text)
        assert pairs == [digit for cell in (pivot, left, right) for digit in sorted(self.marks[cell])]
        assert {left, right} <= self.peers[pivot]
        assert all({either, z} in (self.marks[left], self.marks[right]) for either in self.marks[pivot])
        return self.rivals(left, z) & self.rivals(right, z)

    def chain(self, text):
        links = re.findall(r"(?:If|Then) (\w+) is not (\d+), (?:so )?(\w+) is (\d+) \((.*?)\)", text)
        first = true = None
        for off, digit, on, other, why in links:
            false = cells_in(off)[0], int(digit)
            assert true is None or false in self.rivals(*true)
            first, true = first or false, (cells_in(off if on == "it" else on)[0], int(other))
            if on == "it":
                assert self.marks[false[0]] == {false[1], true[1]}
            else:
                house = self.house(why.split(" in ")[1], [false[0], true[0]])
                assert (digit, self.places(house, [true[1]])) == (other, {false[0], true[0]})
        ends = text.split(" So ")[1]
        assert list(zip(cells_in(ends), numbers_in(ends), strict=True)) == [first, true]
        return self.rivals(*first) & self.rivals(*true)

    def law_of_leftovers(self, text):
        pattern = r"The regions? of (.*) match(?:es)? (.*), with (.*) missing and (.*) extra\. So .*?\. (.*)"
        regions, lines, inner, outer, rest = re.match(pattern, text).groups()
        regions = set().union(*(self.house("region", [cell]) for cell in cells_in(regions)))
        lines = set().union(*self.lines(lines))
        assert len(lines) == len(regions)
        assert (lines - regions, regions - lines) == (set(cells_in(inner)), set(cells_in(outer)))
        named, other = (
            cells_in(side) for side in ((inner, outer) if rest.split()[1] == "missing" else (outer, inner))
        )
        digits = numbers_in(rest)
        if rest.startswith("No "):
            assert not self.places(named, digits)
            return product(other, digits)
        assert digits[0] in map(self.digits.get, named)
        assert list(self.places(other, digits)) == cells_in(rest)
        return cells_in(rest)[0], digits[0]

    def trial_and_error(self, text):
        """This claims no more than what is in the solution, in which every replay must end."""
        (cell,), (*options, digit) = cells_in(text), numbers_in(text)
        assert self.marks[cell] == set(options)
        return cell, digit


def replayed(puzzle, steps):
    replay = Replay(puzzle)
    for step in steps:
        replay.take(step)
    return [[replay.digits.get((row, col)) for col in range(puzzle.size)] for row in range(puzzle.size)]


def past_the_techniques(puzzle):
    """The puzzle without every clue that a search can do without, which often leaves the techniques stuck."""
    clues, cells = puzzle.solution.ravel().tolist(), houses(puzzle.regions)
    for cell in np.random.default_rng(1).permutation(len(clues)):
        digit, clues[cell] = clues[cell], 0
        if _jigsaw.search(cells, clues, 2, 200) != (True, [puzzle.solution.ravel().tolist()]):
            clues[cell] = digit
    return Jigsaw(np.reshape(clues, puzzle.clues.shape), puzzle.regions, solution=puzzle.solution)


@cache
def paths():
    puzzles = [puzzle for size in (6, 9) for grade in GRADES for puzzle in made(size, 3, grade)]
    puzzles += made(9, 100, "hard") + made(9, 30, "expert") + made(12, 5, "expert")
    puzzles += [puzzle for grade in GRADES for puzzle in made(8, 3, grade, diagonals=True)]
    puzzles += [past_the_techniques(puzzle) for puzzle in made(9, 30, "expert")[:6]]
    return [(puzzle, puzzle.solve(steps=True)) for puzzle in puzzles]


@pytest.mark.kernels
def test_every_step_follows_from_the_state_before_it():
    used = set()
    for puzzle, verdict in paths():
        steps = verdict.as_json()["steps"]
        assert replayed(puzzle, steps) == puzzle.solution.tolist()
        assert {step["technique"] for step in steps} == set(verdict.techniques)
        assert verdict.chains == tuple(
            2 * step["text"].count(" is not ") for step in steps if step["technique"] == "chain"
        )
        used.update(verdict.techniques)
    # Each of these is rare, and one rule with its smaller kin.
    assert set(TECHNIQUES) - used <= {"naked quad", "hidden quad", "swordfish", "jellyfish"}


@pytest.mark.thorough
def test_published_paths_follow_too(shared):
    for puzzle in read_puzzles(shared / "data/jigsaw/published.json"):
        verdict = puzzle.solve(steps=True)
        if verdict.status != "unique":
            verdict = puzzle.solve(steps=True, diagonals=True)
        assert replayed(verdict.puzzle, verdict.as_json()["steps"]) == verdict.solution.tolist()


def test_no_step_can_be_left_out():
    for puzzle in made(9, 3, "hard") + made(9, 3, "expert"):
        steps = puzzle.solve(steps=True).as_json()["steps"]
        for index in (index for index, step in enumerate(steps) if step["removed"]):
            with pytest.raises(AssertionError):
                replayed(puzzle, steps[:index] + steps[index + 1 :])


def test_steps_that_lead_nowhere_are_cut():
    for puzzle in made(9, 5, "hard"):
        steps = puzzle.solve(steps=True).steps
        used = {earlier for step in steps for earlier in step.rests_on}
        assert all(step.placed or index in used for index, step in enumerate(steps))
        assert all(earlier < index for index, step in enumerate(steps) for earlier in step.rests_on)


def test_our_expert_puzzles_keep_their_chains_short_and_few():
    for puzzle in made(9, 30, "expert") + made(12, 5, "expert"):
        assert 1 <= len(puzzle.chains) <= 3
        assert set(puzzle.chains) <= {4, 6, 8}
        assert puzzle.solve().chains == puzzle.chains


def test_the_command_shows_the_path_and_one_hint(cli):
    puzzle = made(6, 3, "expert")[0]
    text, verdict = puzzle.convert("jsonl"), puzzle.solve(steps=True)
    lines = cli("solve", "-", "--steps", stdin=text).out.splitlines()
    assert re.search(r"; \d chains? of length \d", lines[1])
    assert lines[2:][: len(verdict.steps)] == [
        f"{n}. {s.technique}: {s.text}" for n, s in enumerate(verdict.steps, 1)
    ]
    fields = json.loads(cli("solve", "-", "--steps", "--format", "jsonl", stdin=text).out)
    assert fields == verdict.as_json()
    assert cli("solve", "-", "--hint", 3, stdin=text).out == f"{lines[4]}\n" == f"{puzzle.hint(3)}\n"
    assert (
        json.loads(cli("solve", "-", "--hint", 3, "--format", "jsonl", stdin=text).out) == fields["steps"][2]
    )
    assert "steps" not in puzzle.solve().as_json()


def test_a_hint_shows_the_earlier_digits_and_no_later_one(cli, tmp_path):
    path, hint = tmp_path / "hint.svg", J4.hint(3)
    assert cli("solve", "-", "--hint", 3, "-o", path, stdin=J4_LINE).status == 0
    texts = re.findall(r">([^<]+)</text>", path.read_text())
    shown = [*J4.clues[J4.clues > 0], *(step.placed[0][2] for step in hint.path)]
    assert sorted(text for text in texts if len(text) == 1) == sorted(map(str, shown))
    assert " ".join(text for text in texts if len(text) > 1) == str(hint)
    hint.save(tmp_path / "hint.png", cell_size=40)
    assert (
        cli("solve", "-", "--steps", "--cell-size", 40, "-o", tmp_path / "all.png", stdin=J4_LINE).status == 0
    )
    assert Image.open(tmp_path / "all.png").width > 3 * Image.open(tmp_path / "hint.png").width


@pytest.mark.parametrize(
    ("arguments", "text", "status", "message"),
    [
        ("--hint 13", J4_LINE, 2, "has 12 steps, so there is no step 13"),
        ("--hint 1", "AAAB/ABBB/CCDD/CCDD", 1, "the verdict is multiple"),
        ("--hint 1 --steps", J4_LINE, 2, "choose one"),
        ("--steps --format line", J4_LINE, 2, "no room for steps"),
    ],
)
def test_a_step_that_cannot_be_shown(arguments, text, status, message, cli):
    result = cli("solve", "-", *arguments.split(), stdin=text)
    assert (result.status, result.out) == (status, "")
    assert message in result.err


def test_hints_count_from_one():
    with pytest.raises(InputError):
        J4.hint(0)
    with pytest.raises(TileryError):
        Jigsaw(0 * J4.clues, J4.regions).hint()
