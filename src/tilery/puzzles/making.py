"""What the makers of all kinds share: their seeds, and the search for puzzles.

One call of a maker is a `Series`. It runs a `Search` for each grade, which draws tilings in batches and tries
to turn each into a puzzle. A kind supplies a subclass of `Search`.
"""

import math
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import repeat
from typing import Any

import numpy as np

from tilery.model.batch import Batch
from tilery.model.board import Board, Labels
from tilery.model.deduction import DIFFICULTIES
from tilery.model.errors import InputError, LimitError, TileryError
from tilery.model.numbers import whole_number
from tilery.model.options import Settings, some_of
from tilery.model.ranges import Range
from tilery.model.rule import Rule
from tilery.model.symmetry import MAPS, group_of
from tilery.model.words import counted, listed
from tilery.puzzles.kind import puzzle_kind
from tilery.puzzles.puzzle import Puzzle
from tilery.puzzles.repeats import Distinct, excluded_layouts
from tilery.puzzles.techniques import Techniques, hardest_grade, span
from tilery.sampler.draw import Draws, ExactDraws, draw_tilings
from tilery.sampler.seeds import Seed, bit_generator, raw_words
from tilery.system.resources import Reporter, make_resources

# The faults of an attempt that any kind can meet.
REPEAT = "the shape of an earlier one"
EXCLUDED = "the shape of one in `exclude`"
UNWANTED = "a puzzle with another score or other techniques"
LATE = "too little time"
# A batch is sized to take about this long, so that progress is reported and the clock is read often.
BATCH_SECONDS = 0.2
LARGEST_BATCH = 2**14


def cell_maps(side: int, symmetries: Iterable[str]) -> list[list[int]]:
    """The group of these symmetries of a square, as native/partition.hpp takes it."""
    return [MAPS[move](Board(side, side).numbers).ravel().tolist() for move in sorted(group_of(symmetries))]


def tally(faults: Counter[str]) -> str:
    return ", ".join(f"{number:,} had {fault}" for fault, number in faults.most_common())


def whole_seed(seed: Seed) -> int:
    """`seed` as a number. A search reads ahead, and a caller's generator must not show how far."""
    if seed is None or isinstance(seed, np.random.Generator | np.random.SeedSequence):
        return int(raw_words(bit_generator(seed), 1)[0])
    return whole_number(seed, "the seed", least=0)


def child_seed(seed: int, *key: int) -> int:
    """A seed that follows from `seed` and `key`, and is independent of that for any other key."""
    return int(np.random.SeedSequence(seed, spawn_key=key).generate_state(1, np.uint64)[0])


def seed_for_grade(seed: int, difficulty: str | None) -> int:
    """A seed of its own for each grade, so that a book of several grades repeats no layout or solution."""
    return seed if difficulty is None else child_seed(seed, DIFFICULTIES.index(difficulty))


def _read_needs(value: Any, techniques: Techniques) -> tuple[str, ...]:
    """The names of the techniques that `needs` asks for, easiest first."""
    names = {name.lower().replace(" ", "-"): name for name in techniques if techniques[name].example}
    parts = value if isinstance(value, list | tuple | set) else [value]
    asked = some_of(",".join(map(str, parts)), "technique", names) if value else ()
    return tuple(name for spelling, name in names.items() if spelling in asked)


class Series:
    """What the searches of one call share. Each makes `count` items, and each grade has so many `searches`.

    The `settings` are those of `SeriesOptions`, with a `timeout`, and of `GradeOptions` if there are grades.
    """

    def __init__(
        self, kind: str, settings: Settings, count: int, searches: int = 1, label: str = "Making puzzles"
    ):
        self.seed, self.resources = whole_seed(settings.seed), make_resources(settings)
        self.techniques = techniques = puzzle_kind(kind).techniques
        self.needs = _read_needs(getattr(settings, "needs", None), techniques)
        self.score: Range | None = getattr(settings, "score", None)
        least, asked = hardest_grade(techniques, self.needs), getattr(settings, "difficulty", None) or ()
        for grade in set(asked).intersection(DIFFICULTIES[: DIFFICULTIES.index(least)]):
            raise InputError(f"no {grade} puzzle `needs` {self.needs[-1]}: that makes a puzzle {least}")
        self.grades: Sequence[str | None] = asked or [least if self.needs else None]
        self.seeds = [seed_for_grade(self.seed, grade) for grade in self.grades]
        self.count, self.total, self.done, self._label = count, count * searches * len(self.grades), 0, label
        self.timeout: float = settings.timeout or math.inf
        self.used = Distinct() if settings.distinct else None
        self.excluded = excluded_layouts(settings.exclude or (), kind)

    def repeat_in(self, regions: Labels) -> str:
        """The fault of a layout that may not come again, or an empty string."""
        return EXCLUDED if regions in self.excluded else REPEAT if regions in (self.used or ()) else ""

    def wants(self, puzzle: Puzzle) -> bool:
        """Whether the puzzle has the score and the techniques that were asked for."""
        in_range = self.score is None or (puzzle.score or 0) in self.score
        return in_range and set(self.needs) <= set(puzzle.techniques)

    def wanted(self, grade: str | None) -> str:
        """The puzzle that is asked for, in words."""
        needs = f" that needs {listed(self.needs)}" * bool(self.needs)
        return f"{grade or ''} puzzle".lstrip() + needs + f" with a score of {self.score}" * bool(self.score)

    def hardest(self, grade: str | None) -> tuple[range, str]:
        """The indices that the hardest technique of a puzzle may have, and such a puzzle in words.

        Without a grade or a score, a puzzle is easy or medium.
        """
        usual = span(self.techniques, "expert" if self.score else "medium").stop
        indices = span(self.techniques, grade) if grade else range(usual)
        # A rare technique is far likelier to be needed where no harder one is allowed.
        needed = list(self.techniques).index(self.needs[-1]) if self.needs else 0
        if needed in indices and needed not in span(self.techniques, "easy"):
            indices = range(needed, needed + 1)
        return indices, self.wanted(grade or (None if self.score else "easy or medium"))

    def report(self) -> None:
        self.resources.reporter.progress(self._label, self.done, self.total)

    def open(
        self, board: Board, rule: Rule, by_chain: bool, sweeps: int | None, compared: bool = True
    ) -> list[Draws]:
        """A stream of tilings for each grade. They share one table, and only the first gives notices.

        They are `compared` if they are what `distinct` is about.
        """
        first_seed, *later = self.seeds
        first = draw_tilings(board, rule, self.resources, first_seed, by_chain, sweeps)
        table = first.table if isinstance(first, ExactDraws) else None
        # A tiling has at most eight turns and flips, so a larger family is sure to have enough classes.
        if compared and self.used is not None and table is not None and table.count < 8 * self.total:
            from tilery.counting.engine import count

            if self.total > (classes := count(board, rule, self.resources, MAPS)):
                raise TileryError(
                    f"`distinct` needs {self.total:,} tilings, but the board {board} has only {classes:,} "
                    "that differ when turned or flipped: ask for fewer, or leave out `distinct`"
                )
        quiet = replace(self.resources, reporter=Reporter())
        return [first, *(draw_tilings(board, rule, quiet, seed, by_chain, sweeps, table) for seed in later)]


@dataclass
class Attempt:
    """One drawn tiling, and what came of it."""

    regions: Labels
    rank: int | None
    seeds: list[int]  # for the random choices that turn it into a puzzle
    fault: str = ""  # why it was passed over, as words that follow "it had"
    puzzle: Any = None
    work: int = 0  # what it cost, in any unit that is the same on every machine


class Search(ABC):
    """The first attempts that succeed on the tilings of `draws`. Without those, an attempt makes its own.

    The k-th attempt depends on the seed alone, and attempts are read in order. So neither the size of a batch
    nor the number of threads changes a result.
    """

    seeds_per_attempt = 1

    def __init__(self, series: Series, draws: Draws | None, seed: int, jumps: int = 1) -> None:
        """Searches that have the same `seed` are independent if they differ in `jumps`."""
        self.series, self.draws = series, draws
        # Attempts have their own random stream, so that the tilings are those that `sample` draws.
        self._bits = np.random.PCG64(seed).jumped(jumps)
        self.made, self.deadline = 0, math.inf
        self.misses: Counter[str] = Counter()  # the faults since the last success
        self.wasted = 0  # the work of those attempts
        self._scores: set[int] = set()  # of the puzzles that were not wanted

    @abstractmethod
    def attempt(self, batch: list[Attempt]) -> None:
        """Give each attempt its puzzle or a fault. The fault is LATE if the `deadline` cut it short."""

    def check_hope(self, missed: Attempt) -> None:  # noqa: B027
        """Raise an error if the latest miss shows that the search should end before its deadline."""

    @abstractmethod
    def explain(self) -> str:
        """What the search has failed to find, and what its `misses` show."""

    def __iter__(self) -> Iterator[Attempt]:
        series, threads = self.series, self.series.resources.threads
        self.deadline = time.monotonic() + series.timeout
        drawn, most = 0, threads
        while self.made < series.count:
            if self.misses and time.monotonic() >= self.deadline:
                raise self._timed_out()
            series.report()  # The caller's `progress` function may stop a long search here.
            # Draw as many tilings as are likely to be needed at the rate of success so far.
            size = min(most, (series.count - self.made) * (drawn + 1) // (self.made + 1))
            start = time.monotonic()
            self.attempt(batch := self._draw(size))
            in_time = int(size * BATCH_SECONDS / (time.monotonic() - start + 1e-6))
            drawn, most = drawn + size, max(threads, min(LARGEST_BATCH, 4 * size, in_time))
            for attempt in batch:
                if self.made < series.count and self._accept(attempt):
                    yield attempt
                    # One success shows that there are more, however rare. Only distinct ones can run out.
                    self.deadline = math.inf if series.used is None else time.monotonic() + series.timeout

    def _draw(self, size: int) -> list[Attempt]:
        seeds = raw_words(self._bits, size * self.seeds_per_attempt).reshape(size, -1).tolist()
        tilings = self.draws.take(size) if self.draws else Batch(np.zeros((size, 1, 1), np.int32))
        return list(map(Attempt, tilings.labels, tilings.ranks or repeat(None), seeds))

    def _accept(self, attempt: Attempt) -> bool:
        """Count an attempt as a success or as a miss, and say whether it is a success."""
        if attempt.fault == LATE and time.monotonic() < self.deadline:  # An earlier success won more time.
            attempt.fault = ""
            self.attempt([attempt])
        if attempt.fault == LATE:  # To go on to the next attempt would let the clock choose the puzzle.
            raise self._timed_out()
        attempt.fault = attempt.fault or self.series.repeat_in(attempt.regions)
        if not attempt.fault and attempt.puzzle and not self.series.wants(attempt.puzzle):
            attempt.fault = UNWANTED
            self._scores.add(attempt.puzzle.score)
        if attempt.fault:
            self.misses[attempt.fault] += 1
            self.wasted += attempt.work
            self.check_hope(attempt)
            return False
        if self.series.used is not None:
            self.series.used.add(attempt.regions)
        self.misses.clear()
        self.made, self.wasted = self.made + 1, 0
        self.series.done += 1
        self.series.report()
        return True

    def misses_text(self, noun: str) -> str:
        """A clause on the `misses`, if there are any. It calls each of them a `noun`."""
        return f": of {counted(self.misses.total(), noun)}, {tally(self.misses)}" if self.misses else ""

    def scores_seen(self) -> str:
        """A sentence that helps to choose a `score`, if puzzles were passed over for theirs."""
        if not (self.series.score and self._scores):
            return ""
        low, high = min(self._scores), max(self._scores)
        return f"\nThe puzzles passed over had scores from {low} to {high}. Scores rise with `difficulty`."

    def _timed_out(self) -> LimitError:
        return LimitError(
            f"gave up after {self.series.timeout:g} s: {self.explain()}{self.scores_seen()}\n"
            "Ask for less, or search for longer with `timeout`."
        )
