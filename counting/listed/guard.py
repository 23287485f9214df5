"""Watching a pass of the listed engine, so that it stays within its budget."""

from __future__ import annotations

from math import exp

from tilery.counting.frontier import FrontierError
from tilery.counting.interface import EngineRequest
from tilery.counting.listed.compiled import CompiledRule
from tilery.counting.listed.estimate import (
    MAX_HOURS,
    QUICK_SURVEY_WORK,
    UNKNOWN,
    Forecast,
    Forecaster,
    hopeless,
)
from tilery.counting.listed.rules import compile_rule, goes_back
from tilery.model.errors import LimitError
from tilery.model.rule import Rule
from tilery.system.budget import Budget, byte_size

# A pass is forecast only past this many states in a layer, bytes or turns. Smaller work is simply run.
LARGE_STATES, LARGE_BYTES, LARGE_TURNS = 200_000, 64 * 2**20, 20_000
FORECAST_SHARE = 1 / 100  # of a pass's work; once this much is spent, a forecast that it fits is believed
LONG_SECONDS = 1  # a shorter build needs no notice
YEAR_HOURS = 365 * 24


class Guard:
    """Follows a pass: shows its progress, and stops it once it is seen not to fit."""

    def __init__(self, request: EngineRequest, rule: Rule, budget: Budget) -> None:
        self._request, self._rule, self._budget = request, rule, budget
        self._reporter = request.resources.reporter
        self._compiled: CompiledRule | None = None
        self._judged, self._total = False, 1
        self._layers, self._judged_at = [1], LARGE_STATES  # the states after each turn so far

    def compile(self, every_length: bool = False) -> CompiledRule:
        request = self._request
        try:
            compiled = self._compiled = compile_rule(request.scan, self._rule, request.by, every_length)
        except FrontierError as error:
            forecaster = Forecaster(request, self._rule, None)
            reach = forecaster.reach(forecaster.best(), self._budget)
            raise _with_advice(f"{self._budget.task} is out of reach: {error}", reach) from None
        self._total = compiled.turns * (2 if goes_back(request, compiled) else 1)
        if compiled.turns > LARGE_TURNS:
            self._judge()
        return compiled

    def __call__(self, done: int, states: int, held: int) -> None:
        self._layers[done + 1 :] = [states]
        if not self._judged and (states > LARGE_STATES or held > LARGE_BYTES):
            self._judge(states)
        elif states > 2 * self._judged_at and self._compiled and done < self._compiled.turns:
            self._judged_at = states
            if hopeless(guess := self._forecaster().at_least(UNKNOWN), self._budget):
                raise LimitError(self._refusal(guess))
        # A growing array is briefly held twice. On the other hand `held` includes room that arrays have
        # reserved and not used, so the system is asked before the work is given up.
        if not self._budget.allows(held + held // 4):
            used = min(held, _resident_bytes())
            self._budget.check(used + used // 4, "at least")
        self._reporter.progress(self._budget.task, done, self._total + 1)

    def finish(self) -> None:
        self._reporter.progress(self._budget.task, 1, 1)

    def _forecaster(self) -> Forecaster:
        return Forecaster(self._request, self._rule, self._compiled, self._layers)

    def _judge(self, states: int = 0) -> None:
        """Refuse the pass if it surely will not fit, and warn if it probably will not."""
        self._judged = True
        request, budget = self._request, self._budget
        forecaster = self._forecaster()
        # A pass that is judged for its many turns alone may have very few states.
        forecast = forecaster.exactly(0 if states else QUICK_SURVEY_WORK) or forecaster.best(
            self._surely_fits
        )
        if hopeless(forecast, budget):
            raise _with_advice(self._refusal(forecast), forecaster.reach(forecast, budget))
        if forecast.known and not budget.allows(int(forecast.memory)):
            self._reporter.notice(
                f"This may not fit: it needs about {byte_size(forecast.memory)} of memory, "
                f"and the limit is {byte_size(budget.limit)}. Trying anyway."
            )
        if request.table and (forecast.seconds >= LONG_SECONDS or not forecast.known):
            costs = (forecast.seconds, int(forecast.disk)) if forecast.known else (None, None)
            from tilery.counting.storage.cache import build_notice

            self._reporter.notice(build_notice(request.resources, *costs))

    def _surely_fits(self, forecast: Forecast) -> bool:
        if not forecast.known or forecast.spent < FORECAST_SHARE * forecast.work:
            return False
        margin = exp(forecast.doubt)
        return (
            self._budget.allows(int(margin * forecast.memory))
            and margin * forecast.seconds < MAX_HOURS * 3600
        )

    def _refusal(self, forecast: Forecast) -> str:
        figures, how = (forecast, "about") if forecast.known else (forecast.least, "by a low guess")
        if not self._budget.allows(int(forecast.least.memory)):
            return str(self._budget.refusal(int(figures.memory), how))
        hours = figures.seconds / 3600
        time = "years" if hours > 2 * YEAR_HOURS else f"{how} {hours:,.0f} hours"
        return f"{self._budget.task} would take {time}; the limit is {MAX_HOURS} hours"


def _with_advice(refusal: str, advice: str) -> LimitError:
    """The refusal followed by any advice. Like every message, it ends without a full stop."""
    return LimitError(f"{refusal}. {advice.removesuffix('.')}" if advice else refusal)


def _resident_bytes() -> int:
    import psutil

    return int(psutil.Process().memory_info().rss)
