"""Making Fillomino puzzles: draw a solution, then search for clues that lead to it at a given grade."""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from tilery.families.options import approximate_notice
from tilery.model.board import Board
from tilery.model.deduction import DIFFICULTIES
from tilery.model.errors import LimitError, TileryError
from tilery.model.labels import components, region_sizes
from tilery.model.options import Settings
from tilery.model.ranges import ANY_NUMBER, Range
from tilery.model.rule import Rule
from tilery.model.words import counted
from tilery.puzzles.clues import CluePlan, clue_plan
from tilery.puzzles.fillomino import _fillomino
from tilery.puzzles.fillomino.puzzle import HOLE, Fillomino
from tilery.puzzles.fillomino.solver import from_kernel, to_kernel
from tilery.puzzles.fillomino.words import chains_of
from tilery.puzzles.making import Distinct, MadeSoFar, check_enough, seed_for_grade, whole_seed
from tilery.sampler.draw import ExactDraws, draw_tilings, raw_words

DEFAULT_SIZES = "1..9"
# The clues in a hundred cells that each grade aims for; published puzzles have about 36. On a board of fewer
# than SMALL_AREA cells a grade is hard enough to meet, so the aim is as few as can be found.
USUAL_CLUES = {"easy": 42, "medium": 38, "hard": 36, "expert": 34, None: 34}
SMALL_AREA = 36
# On a board of more than LARGE_AREA cells one attempt takes long, so far too few clues are refused at once.
LARGE_AREA, FEWEST_CLUES = 400, 30
# The widest board whose solutions are drawn exactly, by the largest size of a region; 5 for larger sizes.
EXACT_WIDTHS = {2: 35, 3: 9, 4: 7, 5: 6}

# Work is measured in the kernel's ticks, of which there are some millions a second, so that no result
# depends on the machine. A 10x10 solution gets so many if it may be redrawn, and so many if not.
SHAPED_TICKS, PLAIN_TICKS = 2_000_000, 200_000
# If the clues are prescribed, it gets three times as many, up to this.
MOST_PRESCRIBED_TICKS = 5_000_000
# Without a `timeout`, the search for one puzzle ends after it has passed over solutions with so many cells in
# all, or after so many ticks. It ends sooner while the clues that are asked for may be impossible.
PATIENCE_CELLS, PATIENCE_TICKS, DOUBTFUL_TICKS = 20_000, 150_000_000, 15_000_000


def is_shaped(board: Board, allowed: Range) -> bool:
    """Whether solutions with these sizes are shaped for good puzzles, as no exact table is in reach."""
    if len(sizes := allowed.up_to(board.area)) < 2:
        return False
    # Without 1s, and with just two sizes, a table has far fewer states.
    widest = EXACT_WIDTHS.get(sizes[-1], 5) + (sizes[0] > 1) + 2 * (len(sizes) == 2 and sizes[-1] > 2)
    width = min(int((mask[1:] & mask[:-1]).sum(axis=1).max(initial=0)) for mask in (board.mask, board.mask.T))
    return width >= widest and board.area > widest * (4 * widest if width == widest else widest + 1)


def plan_puzzles(settings: Settings, count: int) -> Callable[[], Iterator[Fillomino]]:
    """Make the checks that need no table, and return what starts making `count` puzzles of each grade."""
    board, grades = settings.board, settings.difficulty or [None]
    plan = clue_plan(board, settings)
    if plan.counts and board.area > LARGE_AREA and 100 * plan.counts[-1] < FEWEST_CLUES * board.area:
        raise LimitError(
            f"{plan.counts[-1]:,} clues are too few for {board.area:,} cells: past {LARGE_AREA} cells, "
            f"at least {FEWEST_CLUES} in a hundred must be clues"
        )
    seed, so_far = whole_seed(settings.seed), MadeSoFar("Making puzzles", count * len(grades), settings)
    rule, shaped = (
        Rule(settings.size, fillomino=True),
        not settings.approximate and is_shaped(board, settings.size),
    )

    def start() -> Iterator[Fillomino]:
        used, reporter = Distinct() if settings.distinct else None, so_far.resources.reporter
        makers = [
            _Maker(settings.replace(rule=rule, shaped=shaped), plan, g, seed, used, so_far) for g in grades
        ]
        if used is not None and isinstance(draws := makers[0].draws, ExactDraws):
            check_enough(board, rule, draws.table.count, so_far.total, so_far.resources)
        if settings.approximate:
            reporter.notice(approximate_notice("the solutions", settings.sweeps))
        elif shaped:
            reporter.notice(
                "not exact: on a board this large, solutions come from a Markov chain and are shaped for "
                "good puzzles; `approximate` keeps them nearly uniform"
            )
        return so_far.counting(puzzle for maker in makers for puzzle in islice(maker.puzzles(count), count))

    return start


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
        settings: Settings,
        plan: CluePlan,
        grade: str | None,
        seed: int,
        used: Distinct | None,
        so_far: MadeSoFar,
    ) -> None:
        self.settings, self.plan, self.grade, self.used, self.so_far = settings, plan, grade, used, so_far
        self.board, self.shaped, self.resources = settings.board, settings.shaped, so_far.resources
        by_chain = settings.approximate or self.shaped
        # With one grade, exact solutions are promised to be those that `sample` draws from the seed itself.
        if by_chain or len(settings.difficulty or ()) > 1:
            seed = seed_for_grade(seed, grade)
        sweeps = settings.sweeps
        if self.shaped and sweeps is None:  # a shaped solution is not uniform, so its chain needs no trial
            from tilery.sampler.chain.plan import default_sweeps

            sweeps = default_sweeps(self.board, settings.rule)
        self.draws = draw_tilings(self.board, settings.rule, self.resources, seed, by_chain, sweeps)
        self.searches = np.random.PCG64(seed).jumped()  # a stream of their own, for the same reason

        area = self.board.area
        self.allowed = np.isin(np.arange(area + 1), plan.counts or range(area + 1)).tolist()
        usual = USUAL_CLUES[grade] * area / 100 if area >= SMALL_AREA else 0
        counts = plan.counts or clue_plan(self.board, settings.replace(clues=ANY_NUMBER)).counts or [0]
        self.aim = min(counts, key=lambda count: abs(count - usual))
        self.effort = (
            (SHAPED_TICKS if self.shaped else PLAIN_TICKS) * min(area, 100) * min(area, 400) // 100**2
        )
        if plan.counts:
            self.effort = min(3 * self.effort, MOST_PRESCRIBED_TICKS)
        ordinary = self.shaped and str(settings.size) == DEFAULT_SIZES and not settings.clue_every_region
        self.doubtful = bool(plan.counts) and (
            plan.fixed or not ordinary or not 0.95 * usual <= self.aim <= 1.2 * usual
        )

    def puzzles(self, expected: int) -> Iterator[Fillomino]:
        """An endless stream, which reads ahead only as far as the `expected` number makes worth while."""
        threads, area = self.resources.threads, self.board.area
        most_misses = max(10, PATIENCE_CELLS // max(area, SMALL_AREA))
        most_ticks = DOUBTFUL_TICKS if self.doubtful else PATIENCE_TICKS
        misses, timeout = _Misses(), self.settings.timeout
        deadline = time.monotonic() + (timeout or math.inf)
        while True:
            self.so_far.report()
            if misses.solutions and time.monotonic() > deadline:
                raise LimitError(f"gave up after {timeout:g} s (`timeout`): {self._why_none(misses)}")
            batch = min(threads * max(1, 100 // area) ** 2, max(1, expected + misses.solutions))
            for puzzle, fewest, ticks in self._attempts(batch):
                if puzzle and self._is_new(puzzle):
                    misses, most_ticks = _Misses(), PATIENCE_TICKS
                    expected -= 1
                    yield puzzle
                    # One puzzle shows that there are more, however rare. Only distinct ones can run out.
                    deadline = time.monotonic() + (timeout if timeout and self.used is not None else math.inf)
                    continue
                misses.solutions += 1
                misses.ticks += ticks
                misses.repeats += puzzle is not None
                if fewest >= 0:
                    misses.fewest = fewest if misses.fewest is None else min(fewest, misses.fewest)
                if not timeout and (misses.solutions == most_misses or misses.ticks > most_ticks):
                    raise TileryError(self._why_none(misses))

    def _is_new(self, puzzle: Fillomino) -> bool:
        assert puzzle.solution is not None
        return self.used is None or self.used.add(components(puzzle.solution - 1))

    def _attempts(self, n: int) -> Iterator[tuple[Fillomino | None, int, int]]:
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
            self.settings.clue_every_region,
            self.settings.size.up_to(self.board.area) if self.shaped else [],
            self.effort,
            self.resources.threads,
        )
        for made, fewest, ticks in results:
            puzzle = None
            if made:
                clues, solution, (level, techniques, path) = made
                puzzle = Fillomino(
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
        tried = f"on the board {self.board} in {counted(misses.solutions, 'solution')}"
        if misses.repeats and self.used is not None:
            return (
                f"found no further {wanted} {tried}: after {len(self.used):,} distinct solutions only "
                "repeats came. Ask for fewer puzzles, or leave out `distinct`"
            )
        if not self.plan.counts:
            return f"found no {wanted} {tried}: try another difficulty, a larger board or more region sizes"
        unshaped = ", or leave out `approximate` so that a large solution can be shaped to the clues"
        unshaped *= self.settings.approximate
        if self.plan.fixed:
            return (
                f"found no {wanted} with clues on just these {self.aim} places {tried}: "
                f"try more places, spread more evenly, or another difficulty{unshaped}"
            )
        advice = "try another number of clues or another difficulty"
        if misses.fewest is not None and misses.fewest > self.plan.counts[-1]:
            advice = f"the sparsest had {misses.fewest}, so allow more clues"
        return f"found no {wanted} with {self.settings.clues} clues {tried}: {advice}{unshaped}"
