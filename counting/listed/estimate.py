"""The time, memory and disk that a pass of the listed engine is expected to need.

The number of states cannot be worked out beforehand, but it grows by a nearly steady factor with each column.
So wider and wider models of the board are surveyed, and their growth is extrapolated to its width. How
steady that growth has been says how far the result can be trusted.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil, exp, inf, log, sqrt

from tilery.counting.frontier import FrontierError
from tilery.counting.interface import EngineRequest
from tilery.counting.listed import _listed
from tilery.counting.listed.compiled import CompiledRule
from tilery.counting.listed.growth import (
    COLUMN_DOUBT,
    LARGEST_GROWTH,
    SurveyResult,
    least_layers,
    steadiest_trend,
)
from tilery.counting.listed.models import frontier_width, models, stride_of
from tilery.counting.listed.rules import compile_rule, spacing
from tilery.counting.listed.tallies import TALLIED
from tilery.model.rule import Rule
from tilery.system.budget import PROCESS_BYTES, Budget, Estimate

# Work is counted in states whose steps are worked out, and not in seconds, so that an estimate is repeatable.
MOST_WORK = 3_000_000  # for all the models of one board: about a second
QUICK_SURVEY_WORK = 200_000  # a board that takes no more than this is surveyed directly
CELL_WORK, PIECE_WORK = 150, 100  # to compile a cell's turn, and to try a piece there

KNOWN_DOUBT = log(6)  # a doubt is a cautious bound, so forecasts within this one are seldom off threefold
FRONTIER_DOUBT = log(4)  # A guess from the first layers of a graph can be about this much too high.

SLOT_BYTES, FIRST_BYTES, STEP_BYTES, LIMB_BYTES = 9, 4, 6, 8  # the arrays of native/graph.hpp
TALLY_BYTES, ARRIVAL_BYTES = 2, 8  # those of native/tally_lists.hpp
REGION_STEP_SECONDS, PIECE_STEP_SECONDS = 8e-8, 4e-8  # to work out a step and number its target
TABLE_OVERHEAD = 1.1  # a table is copied from its chunks, and the memory of the small ones is not given back
BYTE_SECONDS = 6e-9  # to make, copy and store a byte of a table
LIMB_SECONDS = 2e-9  # to carry one limb of a count along a step
MAX_HOURS = 3  # this engine keeps no checkpoint


@dataclass(frozen=True)
class Forecast:
    """What a pass will need, if the growth of the models goes on."""

    states: float
    memory: float
    disk: float  # the size of a table
    seconds: float
    work: float
    doubt: float = 0  # this field and the next three are those of a Trend
    shortfall: float = 0
    growth: float = 0
    beyond: float = 0
    spent: float = 0  # the work that this forecast took

    @property
    def known(self) -> bool:
        return self.doubt <= KNOWN_DOUBT

    @property
    def least(self) -> Forecast:
        """The lowest figures that the evidence allows."""
        factor = exp(-self.shortfall)
        return Forecast(
            *(factor * need for need in (self.states, self.memory, self.disk, self.seconds, self.work))
        )


UNKNOWN = Forecast(1, 0, 0, 0, 0, doubt=inf)


class Forecaster:
    """Forecasts one pass. `compiled` is None if the board is too wide for the rule to be compiled.

    `seen` has the states of the board's own first layers, if a pass has begun.
    """

    def __init__(
        self, request: EngineRequest, rule: Rule, compiled: CompiledRule | None, seen: Sequence[float] = (1,)
    ) -> None:
        self._request, self._rule, self._compiled, self._seen = request, rule, compiled, seen
        self._periodic = compiled.periodic if compiled else request.scan.plain
        self._width = frontier_width(request.scan)

    def exactly(self, most_work: float) -> Forecast | None:
        """The forecast from a survey of the board itself, if that takes no more than `most_work`."""
        if not (real := self._compiled):
            return None
        found = _listed.survey(real.kernel, real.periodic, real.turns, most_work)
        self._seen = max(self._seen, found.states, key=len)
        return self._needs(SurveyResult.of(found, self._request.scan)) if found.finished else None

    def _forecasts(self) -> Iterator[Forecast]:
        """Yield one forecast for each model, from the narrowest on, until the work allowed is spent."""
        request = self._request
        tallied = bool(self._rule.conditions & TALLIED or request.by)
        measures: list[SurveyResult] = []
        spent, works, known = 0.0, [1.0] * 3, False
        for scan, rule in models(request.scan, self._rule, tallied):
            spent += scan.cols * (1 if self._periodic else scan.rows) * _compiling_work(rule)
            # A survey that is given up is wasted, so it is risked only while nothing is known.
            if spent + known * works[-1] * sqrt(works[-1] / works[-3]) > MOST_WORK:
                return
            try:
                model = compile_rule(scan, rule, request.by, every_length=self._periodic)
            except FrontierError:
                return
            found = _listed.survey(model.kernel, model.periodic, model.turns, MOST_WORK - spent)
            if not found.finished:
                return
            spent += found.work
            works.append(max(found.work, 1))
            measures.append(SurveyResult.of(found, scan))
            missing = (request.scan.cols - scan.cols) // stride_of(request.scan)
            forecast = replace(self._from_models(measures, missing), spent=spent)
            known = forecast.known
            yield forecast

    def best(self, good_enough: Callable[[Forecast], bool] = lambda forecast: False) -> Forecast:
        """The first forecast that is `good_enough`, or else the one from the widest model."""
        best = UNKNOWN
        for best in self._forecasts():
            if good_enough(best):
                break
        return best if best.known else self.at_least(best)

    def at_least(self, forecast: Forecast) -> Forecast:
        """`forecast`, or a higher low guess from the layers seen, for a board that has no good models."""
        real = self._compiled
        if not (real and real.frontiers) or self._request.board.is_square or self._request.scan.givens:
            return forecast
        layers = least_layers(self._seen, real.frontiers)
        guess = replace(
            self._needs(SurveyResult(self._width, layers, 1, 0, 0, 0, 0)), doubt=inf, shortfall=FRONTIER_DOUBT
        )
        return max(forecast, guess, key=lambda each: each.least.memory)

    def reach(self, forecast: Forecast, budget: Budget) -> str:
        """If the work is out of reach, a sentence on how wide such a board may be. It is empty if unknown."""
        memory = log(max(forecast.memory, 1) / max(budget.limit, 1))
        time = log(max(forecast.seconds, 1) / (MAX_HOURS * 3600))
        if not forecast.growth or not hopeless(forecast, budget):
            return ""
        # The figures hold for this width, which is less than the board's if their growth was capped.
        figured = self._width - max(0, forecast.beyond - LARGEST_GROWTH / forecast.growth)
        width = figured - max(memory, time) / forecast.growth
        # A narrower board also has fewer turns, and shorter keys and counts.
        width += 2 * log(max(self._width / max(width, 4), 1)) / forecast.growth
        width = min(int(width), self._width - 1)
        rule = self._rule
        boxed = sum(len(piece) * copies.least for piece, copies in rule.box.items())
        numbered = (rule.regions.least if rule.regions else 1) * rule.sizes.least
        if max(boxed, numbered) > width * self._request.scan.rows:
            return ""  # The regions that the rule asks for would not fit on such a board.
        # The fast path takes over regions of one size on boards that are narrow enough.
        fast = rule.sizes.only and not rule.pieces and self._request.board.is_square
        further = ", or perhaps a little further" if fast else ""
        return f"At this length and within the limits, this rule goes to a width of about {width}{further}."

    def _from_models(self, measures: list[SurveyResult], missing: int) -> Forecast:
        """The forecast from the models so far. `missing` more would lead up to the board itself."""
        trend = steadiest_trend(measures, missing, self._width)
        # A model with no tiling says nothing of the counts, so they follow the widest that has one.
        tiled = next((measure for measure in reversed(measures) if measure.live), None)
        live, live_steps, bits = (tiled.live, tiled.live_steps, tiled.bits) if tiled else (0.5, 0.5, 0.5)
        needs = self._needs(replace(trend.measure, live=live, live_steps=live_steps, bits=bits))
        scan = self._request.scan
        # The middle of an irregular board, which the models lack, may be unlike its sides.
        unseen = COLUMN_DOUBT * trend.beyond * 3 * bool(scan.board.holes or scan.givens)
        # If the board has shown more states than the models predict, the models cannot be trusted.
        doubt = inf if max(self._seen) > 2 * needs.states else trend.doubt + unseen
        return replace(
            needs, doubt=doubt, shortfall=trend.shortfall + unseen, growth=trend.growth, beyond=trend.beyond
        )

    def _needs(self, measure: SurveyResult) -> Forecast:
        """Convert numbers of states to bytes and seconds, following the kernel's two passes."""
        scan, real, layers = self._request.scan, self._compiled, measure.layers
        turns = real.turns if real else scan.board.area
        key = LIMB_BYTES * (real.kernel.words if real else 1 + scan.cols // 8)
        steps = FIRST_BYTES + STEP_BYTES * measure.steps
        bits = measure.bits * scan.board.area
        limbs, mean_limbs = 1 + bits // 64, max(1, 0.5 + bits / 128)
        visited = layers.mean * turns
        has_lists = bool(real and real.kernel.has_lists and not self._request.table)
        keyed = measure.keyed if has_lists else 1
        if self._periodic:  # every state of one period is kept, with its key
            listed = min(visited, layers.last_row * (real.kernel.turns if real else scan.cols))
            graph, keys = listed * steps, listed * (key + SLOT_BYTES)
        else:  # only two layers have keys, and a count forgets the steps behind it
            listed = visited
            graph = (listed if self._request.table else layers.largest) * steps
            keys = layers.largest * (2 * key + SLOT_BYTES)
        counts = 2 * layers.largest * (limbs * LIMB_BYTES + has_lists * TALLY_BYTES)
        arrivals = has_lists * layers.largest * (3 * FIRST_BYTES + measure.steps * ARRIVAL_BYTES)
        memory, disk = keyed * (graph + keys + arrivals) + counts, 0.0
        if self._request.table:
            if gap := spacing(scan):
                disk, graph_kept = graph + visited / gap * mean_limbs * LIMB_BYTES, False
            else:
                disk = visited * measure.live * (FIRST_BYTES + mean_limbs * LIMB_BYTES)
                disk += visited * measure.steps * measure.live_steps * STEP_BYTES
                graph_kept = self._periodic
            memory = max(memory, graph_kept * graph + TABLE_OVERHEAD * disk + counts)
        step_seconds = PIECE_STEP_SECONDS if self._rule.pieces else REGION_STEP_SECONDS
        seconds = measure.steps * (keyed * listed * step_seconds + visited * (1 + mean_limbs) * LIMB_SECONDS)
        return Forecast(layers.largest, memory, disk, seconds + disk * BYTE_SECONDS, listed + visited / 32)


def _compiling_work(rule: Rule) -> int:
    return CELL_WORK + PIECE_WORK * len(rule.pieces)


def hopeless(forecast: Forecast, budget: Budget) -> bool:
    """Whether even the lowest figures are past a limit."""
    least = forecast.least
    return not budget.allows(int(least.memory)) or least.seconds > MAX_HOURS * 3600


def estimate(request: EngineRequest, rule: Rule, budget: Budget) -> Estimate:
    """The time, memory and disk that the count or the table of `request` is expected to need."""
    try:
        compiled = compile_rule(request.scan, rule, request.by)
    except FrontierError as error:
        compiled, remark = None, f"This is out of reach: {error}."
    else:
        remark = ""
    forecaster = Forecaster(request, rule, compiled)
    forecast, reach = forecaster.exactly(QUICK_SURVEY_WORK), ""
    if not forecast:
        forecast = forecaster.best()
        if not forecast.known:  # many givens can leave so few states that the board itself is in reach
            forecast = forecaster.exactly(MOST_WORK / 2) or forecaster.at_least(forecast)
        reach = forecaster.reach(forecast, budget)
    known = forecast.known and compiled is not None
    figures = forecast if known else forecast.least
    return Estimate(
        ceil(figures.states),
        ceil(figures.memory) + PROCESS_BYTES,
        ceil(figures.disk),
        figures.seconds,
        known,
        f"{remark} {reach}".strip(),
    )
