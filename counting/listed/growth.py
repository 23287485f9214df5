"""How the layers grow from one model to the next, and how far that growth can be extrapolated."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import exp, inf, log
from typing import NamedTuple

from tilery.counting.listed import _listed
from tilery.counting.listed.models import frontier_width
from tilery.counting.scan import Scan

# Doubts are natural logarithms of the factor by which a forecast may be off.
LEAST_DOUBT = log(1.7)  # bytes follow from states only this closely
COLUMN_DOUBT = 0.02  # for each column beyond the widest model, however steady the growth has been
STRIDES = (1, 2, 3, 4)  # some rules grow steadily only from one width to the second, third or fourth next
RELIABLE_STATES = 200  # the growth of smaller models is too erratic to refuse work by
LARGEST_RATE = log(2)  # with each cell of a frontier; sums of weights show more at first, which does not last
LARGEST_GROWTH = 500  # as a logarithm, so that floats hold the figures


class Layers(NamedTuple):
    """The numbers of states in the layers of a pass."""

    largest: float
    mean: float
    last_row: float  # the mean of the last row's layers, which a periodic pass holds at its end


@dataclass(frozen=True)
class SurveyResult:
    """What the survey of one board has found."""

    width: int  # of its frontier
    layers: Layers
    steps: float  # for each state
    live: float  # the share of states that lie on the way to a tiling
    live_steps: float  # the same share of steps
    bits: float  # the bits that each cell adds to the counts
    keyed: float  # the share of states that need a key in a count, whose tallies may be in lists

    @classmethod
    def of(cls, found: _listed.Survey, scan: Scan) -> SurveyResult:
        states, steps = [max(size, 1) for size in found.states], max(sum(found.steps), 1)
        last_row = states[-scan.cols :]
        return cls(
            frontier_width(scan),
            Layers(max(states), sum(states) / len(states), sum(last_row) / len(last_row)),
            steps / sum(states),
            sum(found.live_states) / sum(states),
            sum(found.live_steps) / steps,
            max(0, *found.bits) / scan.board.area,
            found.keyed,
        )


class Trend(NamedTuple):
    measure: SurveyResult  # as it would be at the board's own width
    doubt: float
    shortfall: float  # the doubt downwards alone, which is less when the models grow steeply
    growth: float  # with each column, as a logarithm
    beyond: float  # the columns between the widest model and the board


def steadiest_trend(measures: list[SurveyResult], missing: int, width: int) -> Trend:
    """The least doubtful trend to a frontier of `width`, which lies `missing` models past the last one."""
    if not missing:
        return Trend(measures[-1], LEAST_DOUBT, LEAST_DOUBT, 0, 0)
    # Each run starts from the widest model that is a whole number of strides from the board.
    runs = (measures[::-1][-missing % stride :: stride] for stride in STRIDES)
    return min((_trend(run, width) for run in runs if run), key=lambda trend: trend.doubt)


def _trend(run: list[SurveyResult], width: int) -> Trend:
    """Extrapolate the growth of a `run` of models, which begins with the widest, to a frontier of `width`."""
    widest = run[0]
    beyond = max(width - widest.width, 0)
    if len(run) < 2 or widest.width <= run[1].width:
        return Trend(widest, inf, LEAST_DOUBT, 0, beyond)
    gap = widest.width - run[1].width
    growths = [max(0, log(new / old) / gap) for new, old in zip(widest.layers, run[1].layers, strict=True)]
    factors = (exp(min(growth * beyond, LARGEST_GROWTH)) for growth in growths)
    layers = Layers(*(size * factor for size, factor in zip(widest.layers, factors, strict=True)))
    rises = [log(new.layers.largest / old.layers.largest) for new, old in pairwise(run[:4])]
    bends = [abs(new - old) for new, old in pairwise(rises)] or [inf]
    # The next rise may differ as much as the last ones did, and each later one by half of that again.
    strides = max(beyond / gap, 1)
    bend = max(bends[0], bends[-1] / 3)
    doubt = LEAST_DOUBT + COLUMN_DOUBT * beyond + bend * strides * (strides + 3) / 4
    # However unsteady the growth is, it is assumed to stay above half of the slowest recent rise.
    sure = max(0, min(rises)) / gap / 2 * beyond if widest.layers.largest >= RELIABLE_STATES else 0
    shortfall = min(
        doubt, LEAST_DOUBT + min(max(growths) * beyond, LARGEST_GROWTH) - min(sure, LARGEST_GROWTH / 2)
    )
    return Trend(replace(widest, layers=layers), doubt, shortfall, growths[0], beyond)


def least_layers(states: Sequence[float], frontiers: Sequence[int]) -> Layers:
    """A low guess at all the layers of a pass, from the `states` of its first ones and from its frontiers.

    States are taken to multiply with each further cell of the frontier, at half the rate shown so far.
    """
    most = dict.fromkeys(range(max(frontiers) + 1), 1.0)
    for size, frontier in zip(states, frontiers, strict=False):
        most[frontier] = max(most[frontier], size)
    widest = max(most, key=most.__getitem__)
    narrower = max(widest - 4, 0)
    rate = log(most[widest] / max(most[n] for n in range(narrower + 1))) / 4 / 2
    later = (
        most[widest] * exp(min(rate, LARGEST_RATE) * (frontier - widest))
        for frontier in frontiers[len(states) :]
    )
    sizes = [*states, *(size for size in later if size > most[widest])]
    return Layers(max(sizes), sum(sizes) / len(frontiers), 0)
