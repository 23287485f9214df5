"""Making Fillomino puzzles: draw a solution, then search for clues that lead to it at a given grade."""

import time
from collections.abc import Callable, Iterator

import numpy as np

from tilery.families.options import approximate_notice
from tilery.model.board import Board, cell_name
from tilery.model.deduction import DIFFICULTIES
from tilery.model.errors import InputError, LimitError, TileryError
from tilery.model.labels import components, region_sizes
from tilery.model.options import Settings
from tilery.model.ranges import Range
from tilery.model.rule import Rule
from tilery.model.words import counted
from tilery.puzzles.clues import CluePlan, clue_plan, orbit_sums
from tilery.puzzles.fillomino import _fillomino
from tilery.puzzles.fillomino.puzzle import HOLE, Fillomino
from tilery.puzzles.fillomino.solver import from_kernel, rate, to_kernel
from tilery.puzzles.making import EXCLUDED, LATE, REPEAT, Attempt, Search, Series
from tilery.sampler.draw import Draws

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
# depends on the machine. A 10x10 solution gets SHAPED_TICKS if it may be redrawn, and PLAIN_TICKS if not.
SHAPED_TICKS, PLAIN_TICKS = 2_000_000, 200_000
# If the clues are prescribed, it gets three times as many, up to this.
MOST_PRESCRIBED_TICKS = 5_000_000
# Without a `timeout`, the search for one puzzle ends once the solutions that it has passed over have
# PATIENCE_CELLS cells in all, or have cost PATIENCE_TICKS. The limit is DOUBTFUL_TICKS until the first puzzle
# is found, if the clues that are asked for may be impossible.
PATIENCE_CELLS, PATIENCE_TICKS, DOUBTFUL_TICKS = 20_000, 150_000_000, 15_000_000
SPARSEST = 22  # Up to LARGE_AREA, a shaped puzzle with so many clues in a hundred cells is still likely.
CHECK_SECONDS = 1.0  # for showing that prescribed values have no solution

SHAPED_NOTICE = (
    "not exact: on a board this large or with given values, solutions come from a Markov chain and are "
    "shaped for good puzzles; `approximate` keeps them nearly uniform"
)


def is_shaped(board: Board, allowed: Range) -> bool:
    """Whether solutions with these sizes are shaped for good puzzles, as no exact table is in reach."""
    if len(sizes := allowed.up_to(board.area)) < 2:
        return False
    # Without 1s, and with just two sizes, a table has far fewer states.
    widest = EXACT_WIDTHS.get(sizes[-1], 5) + (sizes[0] > 1) + 2 * (len(sizes) == 2 and sizes[-1] > 2)
    width = min(int((mask[1:] & mask[:-1]).sum(axis=1).max(initial=0)) for mask in (board.mask, board.mask.T))
    return width >= widest and board.area > widest * (4 * widest if width == widest else widest + 1)


def plan_puzzles(settings: Settings, board: Board, count: int) -> Callable[[], Iterator[Fillomino]]:
    """Make the checks that need no table, and return a function that starts making `count` of each grade.

    The `settings` are those of `FillominoOptions`.
    """
    plan = clue_plan(board, settings)
    if plan.counts and board.area > LARGE_AREA and 100 * plan.counts[-1] < FEWEST_CLUES * board.area:
        raise LimitError(
            f"{plan.counts[-1]:,} clues are too few for {board.area:,} cells: past {LARGE_AREA} cells, "
            f"at least {FEWEST_CLUES} in a hundred must be clues"
        )
    _check_values(plan.values, board, settings.size)
    series, rule = Series(Fillomino.kind, settings, count), Rule(settings.size, fillomino=True)
    shaped = not settings.approximate and (any(plan.values) or is_shaped(board, settings.size))
    by_chain, sweeps = settings.approximate or shaped, settings.sweeps
    # With one grade, exact solutions are promised to be those that `sample` draws from the seed itself.
    if not by_chain and len(series.grades) == 1:
        series.seeds = [series.seed]
    if shaped and sweeps is None:  # A shaped solution is not uniform, so its chain needs no trial.
        from tilery.sampler.chain.plan import default_sweeps

        sweeps = default_sweeps(board, rule)

    def start() -> Iterator[Fillomino]:
        streams = series.open(board, rule, by_chain, sweeps)
        if by_chain:
            notice = SHAPED_NOTICE if shaped else approximate_notice("the solutions", sweeps)
            series.resources.reporter.notice(notice)
        return (
            attempt.puzzle
            for draws, seed, grade in zip(streams, series.seeds, series.grades, strict=True)
            for attempt in _FillominoSearch(series, draws, seed, settings, plan, grade)
        )

    return start


def _check_values(values: list[int], board: Board, sizes: Range) -> None:
    for cell, value in enumerate(values):
        if value and value not in sizes:
            place = cell_name(divmod(cell, board.cols))
            raise InputError(f"`clue_places` has {value} at {place}, but `size` is {sizes}")
    clues = np.where(board.mask, np.reshape(values, board.mask.shape), HOLE)
    if any(values) and (verdict := Fillomino(clues)._solve(CHECK_SECONDS)).status == "none":
        raise InputError(f"`clue_places` breaks the rules: {verdict.reason}")


def _is_spread(plan: CluePlan, board: Board) -> bool:
    """Whether each cell is within four steps of a place where a clue may stand."""
    near = {divmod(cell, board.cols) for orbit in plan.orbits for cell in orbit}
    for _ in range(4):
        near |= {other for cell in near for other in board.neighbours(cell)}
    return len(near) == board.area


class _FillominoSearch(Search):
    """The search for the puzzles of one grade."""

    def __init__(
        self, series: Series, draws: Draws, seed: int, settings: Settings, plan: CluePlan, grade: str | None
    ) -> None:
        super().__init__(series, draws, seed)
        self.board, area, self.exact = draws.board, draws.board.area, draws.exact
        self.settings, self.plan, self.grade = settings, plan, grade
        self.shaped = shaped = not (draws.exact or settings.approximate)
        self.allowed = np.isin(np.arange(area + 1), plan.counts or range(area + 1)).tolist()
        usual = USUAL_CLUES[grade] * area / 100 if area >= SMALL_AREA else 0
        self.aim = min(plan.counts or orbit_sums(plan.orbits), key=lambda count: abs(count - usual))
        self.effort = (SHAPED_TICKS if shaped else PLAIN_TICKS) * min(area, 100) * min(area, 400) // 100**2
        if plan.counts:
            self.effort = min(3 * self.effort, MOST_PRESCRIBED_TICKS)
        ordinary = shaped and str(settings.size) == DEFAULT_SIZES and not settings.clue_every_region
        fewest = SPARSEST * area / 100 if area <= LARGE_AREA else 0.95 * usual
        likely = ordinary and fewest <= self.aim <= 1.2 * usual and _is_spread(plan, self.board)
        self.doubtful = bool(plan.counts) and not likely
        self.clue_counts: set[int] = set()  # of the sparsest puzzle of the grade that each attempt met

    def attempt(self, batch: list[Attempt]) -> None:
        cols = self.board.cols
        results = _fillomino.set_puzzles(
            cols,
            [to_kernel(region_sizes(each.regions), each.regions < 0) for each in batch],
            [each.seeds[0] for each in batch],
            self.plan.orbits,
            self.plan.fixed,
            self.plan.values,
            None if self.grade is None else DIFFICULTIES.index(self.grade),
            self.allowed,
            self.aim,
            self.settings.clue_every_region,
            self.settings.size.up_to(self.board.area) if self.shaped else [],
            self.effort,
            self.series.resources.threads,
            self.deadline - time.monotonic(),
        )
        for attempt, result in zip(batch, results, strict=True):
            if result is None:
                attempt.fault = LATE
                continue
            made, fewest, attempt.work = result
            if fewest >= 0:
                self.clue_counts.add(fewest)
            if not made:
                attempt.fault = "no puzzle"
                continue
            clues, solution = from_kernel(made[0], cols, hole=HOLE), from_kernel(made[1], cols, hole=0)
            attempt.puzzle = Fillomino(clues, solution=solution, exact=self.exact, **rate(made[2]))
            if self.shaped:
                attempt.regions = components(solution - 1)

    def check_hope(self, missed: Attempt) -> None:
        most_misses = max(10, PATIENCE_CELLS // max(self.board.area, SMALL_AREA))
        most_ticks = DOUBTFUL_TICKS if self.doubtful and not self.made else PATIENCE_TICKS
        if not self.settings.timeout and (self.misses.total() == most_misses or self.wasted > most_ticks):
            raise TileryError(self.explain() + self.scores_seen())

    def explain(self) -> str:
        wanted = self.series.wanted(self.grade)
        if not self.misses:
            return f"an attempt at a puzzle on the board {self.board} had not finished"
        tried = f"on the board {self.board} in {counted(self.misses.total(), 'solution')}"
        if self.misses[REPEAT] and (used := self.series.used):
            return (
                f"found no further {wanted} {tried}: after {len(used):,} distinct solutions only "
                "repeats came. Ask for fewer puzzles, or leave out `distinct`"
            )
        if self.misses[EXCLUDED] == self.misses.total():
            return f"found no new {wanted} {tried}: each had {EXCLUDED}"
        if not self.plan.counts:
            return f"found no {wanted} {tried}: try another difficulty, a larger board or more region sizes"
        clues, advice = f"{self.settings.clues} clues", "try another number of clues or another difficulty"
        if self.plan.fixed:
            clues = f"clues on just these {self.aim} places"
            fewer = "fewer values, " * any(self.plan.values)
            advice = f"try {fewer}more places, spread more evenly, or another difficulty"
        elif (fewest := min(self.clue_counts, default=0)) > self.plan.counts[-1]:
            advice = f"the sparsest had {fewest}, so allow more clues"
        if self.settings.approximate:
            advice += ", or leave out `approximate` so that a large solution can be shaped to the clues"
        return f"found no {wanted} with {clues} {tried}: {advice}"
