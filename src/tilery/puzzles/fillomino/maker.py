"""Making Fillomino puzzles: draw a solution, then search for clues that lead to it at a given grade."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from tilery.model.board import Board
from tilery.model.errors import LimitError, TileryError
from tilery.model.fillomino import HOLE, FillominoRecord, check_shape
from tilery.model.labels import components, region_sizes
from tilery.model.numbers import whole_number
from tilery.model.puzzle import DIFFICULTIES
from tilery.model.ranges import ANY_NUMBER, Range
from tilery.model.rule import Rule
from tilery.puzzles.common import seed_for_grade, whole_seed
from tilery.puzzles.fillomino import _fillomino
from tilery.puzzles.fillomino.solver import from_kernel, to_kernel
from tilery.puzzles.fillomino.words import chains_of
from tilery.puzzles.wishes import CluePlan, Distinct, Wishes
from tilery.sampler.draw import ExactDraws, Seed, draw_tilings, raw_words
from tilery.system.resources import Resources

DEFAULT_SIZES = "1..9"
# The clues in a hundred cells that each grade aims for; published puzzles have about 36. On a board of fewer
# than SMALL_AREA cells a grade is hard enough to meet, so the aim is as few as can be found.
USUAL_CLUES = {"easy": 42, "medium": 38, "hard": 36, "expert": 34, None: 34}
SMALL_AREA = 36
# On a board of more than LARGE_AREA cells, one attempt takes long, so a hopeless wish is refused unseen.
LARGE_AREA, FEWEST_CLUES = 400, 30
# The widest board whose solutions are drawn exactly, by the largest size of a region; 5 for larger sizes.
EXACT_WIDTHS = {2: 35, 3: 9, 4: 7, 5: 6}

# Work is measured in the kernel's ticks, of which there are some millions a second, so that no result
# depends on the machine. A 10x10 solution gets so many if it may be redrawn, and so many if not.
SHAPED_TICKS, PLAIN_TICKS = 2_000_000, 200_000
# If the clues are prescribed, it gets three times as many, up to this.
MOST_PRESCRIBED_TICKS = 5_000_000
# The search for one puzzle ends after passing over solutions with so many cells in all, or after so many
# ticks; after fewer while the clues that are asked for may be impossible.
PATIENCE_CELLS, PATIENCE_TICKS, DOUBTFUL_TICKS = 20_000, 150_000_000, 15_000_000


@dataclass(frozen=True)
class Request:
    """Everything but the seed that decides which puzzles are made."""

    board: Board
    sizes: Range
    wishes: Wishes = Wishes()
    clue_every_region: bool = False
    approximate: bool = False
    sweeps: int | None = None

    @property
    def rule(self) -> Rule:
        return Rule(sizes=self.sizes, fillomino=True)

    @property
    def shaped(self) -> bool:
        """Whether solutions are shaped for good puzzles: they are when no exact table is within reach."""
        sizes = self.sizes.up_to(self.board.area)
        if self.approximate or len(sizes) < 2:
            return False
        # Without 1s, and with just two sizes, a table has far fewer states.
        widest = EXACT_WIDTHS.get(sizes[-1], 5) + (sizes[0] > 1) + 2 * (len(sizes) == 2 and sizes[-1] > 2)
        masks = self.board.mask, self.board.mask.T
        width = min(int((mask[1:] & mask[:-1]).sum(axis=1).max(initial=0)) for mask in masks)
        return width >= widest and self.board.area > widest * (4 * widest if width == widest else widest + 1)


def generate(request: Request, count: int, seed: Seed, resources: Resources) -> Iterator[FillominoRecord]:
    """The first `count` puzzles of each grade. A bad request is refused at once; puzzles come as needed."""
    count = whole_number(count, "the number of puzzles", least=0)
    board, grades = request.board, request.wishes.grades
    check_shape(board.rows, board.cols)
    plan = request.wishes.plan(board)
    if plan.counts and board.area > LARGE_AREA and 100 * plan.counts[-1] < FEWEST_CLUES * board.area:
        raise LimitError(
            f"{plan.counts[-1]:,} clues are too few for {board.area:,} cells: past {LARGE_AREA} cells, "
            f"at least {FEWEST_CLUES} in a hundred must be clues"
        )
    seed = whole_seed(seed)
    used = Distinct() if request.wishes.distinct else None
    makers = [_Maker(request, plan, grade, seed, used, resources) for grade in grades]
    if used is not None:
        makers[0].check_enough_solutions(count * len(grades))
    return _puzzles(makers, count, resources)


def _puzzles(makers: list[_Maker], count: int, resources: Resources) -> Iterator[FillominoRecord]:
    puzzles = (puzzle for maker in makers for puzzle in islice(maker.puzzles(count), count))
    for made, puzzle in enumerate(puzzles, 1):
        resources.reporter.progress("Making puzzles", made, count * len(makers))
        yield puzzle


@dataclass
class _Misses:
    """The attempts since the last puzzle."""

    solutions: int = 0
    ticks: int = 0
    repeats: int = 0  # those that gave a puzzle whose solution was used already
    fewest: int | None = None  # the clues of the sparsest puzzle of the grade that they met


class _Maker:
    """The puzzles of one grade. The k-th attempt depends on the seed alone, so batching changes nothing."""

    def __init__(
        self,
        request: Request,
        plan: CluePlan,
        grade: str | None,
        seed: int,
        used: Distinct | None,
        resources: Resources,
    ) -> None:
        self.request, self.plan, self.grade, self.used, self.resources = request, plan, grade, used, resources
        self.board, self.shaped = request.board, request.shaped
        by_chain = request.approximate or self.shaped
        # With one grade, exact solutions are promised to be those that `sample` draws from the seed itself.
        if by_chain or len(request.wishes.grades) > 1:
            seed = seed_for_grade(seed, grade)
        sweeps = request.sweeps
        if self.shaped and sweeps is None:  # a shaped solution is not uniform, so its chain needs no trial
            from tilery.sampler.chain.plan import default_sweeps

            sweeps = default_sweeps(self.board, request.rule)
        self.draws = draw_tilings(self.board, request.rule, resources, seed, by_chain, sweeps)
        self.searches = np.random.PCG64(seed).jumped()  # a stream of their own, for the same reason

        area = self.board.area
        self.allowed = np.isin(np.arange(area + 1), plan.counts or range(area + 1)).tolist()
        usual = USUAL_CLUES[grade] * area / 100 if area >= SMALL_AREA else 0
        counts = plan.counts or replace(request.wishes, clues=ANY_NUMBER).plan(self.board).counts or [0]
        self.aim = min(counts, key=lambda count: abs(count - usual))
        self.effort = (
            (SHAPED_TICKS if self.shaped else PLAIN_TICKS) * min(area, 100) * min(area, 400) // 100**2
        )
        if plan.counts:
            self.effort = min(3 * self.effort, MOST_PRESCRIBED_TICKS)
        ordinary = self.shaped and str(request.sizes) == DEFAULT_SIZES and not request.clue_every_region
        self.doubtful = bool(plan.counts) and (
            plan.fixed or not ordinary or not 0.95 * usual <= self.aim <= 1.2 * usual
        )

    def check_enough_solutions(self, wanted: int) -> None:
        """Refuse to make more distinct puzzles than there are solutions, where their number is known."""
        # A solution has at most eight images, so with more than that no count of classes is needed.
        if isinstance(self.draws, ExactDraws) and self.draws.table.count < 8 * wanted:
            from tilery.counting.engine import count_classes

            classes = sum(count_classes(self.board, self.request.rule, self.resources).values())
            if classes < wanted:
                raise TileryError(
                    f"`distinct` needs {wanted:,} solutions, but the board {self.board} has only "
                    f"{classes:,} that differ when turned or flipped"
                )

    def puzzles(self, expected: int) -> Iterator[FillominoRecord]:
        """An endless stream, which reads ahead only as far as the `expected` number makes worth while."""
        threads, area = self.resources.threads, self.board.area
        most_misses = max(10, PATIENCE_CELLS // max(area, SMALL_AREA))
        most_ticks = DOUBTFUL_TICKS if self.doubtful else PATIENCE_TICKS
        misses = _Misses()
        while True:
            batch = min(threads * max(1, 100 // area) ** 2, max(1, expected + misses.solutions))
            for puzzle, fewest, ticks in self._attempts(batch):
                if puzzle and self._is_new(puzzle):
                    misses, most_ticks = _Misses(), PATIENCE_TICKS
                    expected -= 1
                    yield puzzle
                    continue
                misses.solutions += 1
                misses.ticks += ticks
                misses.repeats += puzzle is not None
                if fewest >= 0:
                    misses.fewest = fewest if misses.fewest is None else min(fewest, misses.fewest)
                if misses.solutions == most_misses or misses.ticks > most_ticks:
                    raise TileryError(self._why_none(misses))

    def _is_new(self, puzzle: FillominoRecord) -> bool:
        assert puzzle.solution is not None
        return self.used is None or self.used.add(components(puzzle.solution - 1))

    def _attempts(self, n: int) -> Iterator[tuple[FillominoRecord | None, int, int]]:
        """For each of the next `n` solutions: its puzzle if any, the fewest clues met, and the ticks."""
        cols = self.board.cols
        results = _fillomino.set_puzzles(
            cols,
            [to_kernel(region_sizes(labels), labels < 0) for labels in self.draws.take(n).labels],
            raw_words(self.searches, n).tolist(),
            self.plan.orbits,
            self.plan.fixed,
            None if self.grade is None else DIFFICULTIES.index(self.grade),
            self.allowed,
            self.aim,
            bool(self.request.clue_every_region),
            self.request.sizes.up_to(self.board.area) if self.shaped else [],
            self.effort,
            self.resources.threads,
        )
        for made, fewest, ticks in results:
            puzzle = None
            if made:
                clues, solution, (level, techniques, path) = made
                puzzle = FillominoRecord(
                    from_kernel(clues, cols, hole=HOLE),
                    solution=from_kernel(solution, cols, hole=0),
                    difficulty=DIFFICULTIES[level],
                    techniques=tuple(techniques),
                    chains=chains_of(path),
                    exact=self.draws.exact,
                )
            yield puzzle, fewest, ticks

    def _why_none(self, misses: _Misses) -> str:
        wanted = f"{self.grade} puzzle" if self.grade else "puzzle"
        tried = f"on the board {self.board} in {misses.solutions:,} solution{'s' * (misses.solutions > 1)}"
        if misses.repeats and self.used is not None:
            return (
                f"found no further {wanted} {tried}: after {len(self.used):,} distinct solutions only "
                "repeats came. Ask for fewer puzzles, or leave out `distinct`"
            )
        if not self.plan.counts:
            return f"found no {wanted} {tried}: try another difficulty, a larger board or more region sizes"
        unshaped = ", or leave out `approximate` so that a large solution can be shaped to the clues"
        unshaped *= self.request.approximate
        if self.plan.fixed:
            return (
                f"found no {wanted} with clues on just these {self.aim} places {tried}: "
                f"try more places, spread more evenly, or another difficulty{unshaped}"
            )
        advice = "try another number of clues or another difficulty"
        if misses.fewest is not None and misses.fewest > self.plan.counts[-1]:
            advice = f"the sparsest had {misses.fewest}, so allow more clues"
        return f"found no {wanted} with {self.request.wishes.clues} clues {tried}: {advice}{unshaped}"
