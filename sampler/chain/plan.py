"""Which moves a sweep of the chain attempts, how often, and how many sweeps make a run.

Every move keeps the uniform distribution, so these numbers decide only how soon a run forgets its start.
`benchmarks/chain_accuracy.py` measures that; run it after changing any of them.
"""

from __future__ import annotations

from math import ceil, isqrt, log2

from tilery.model.board import Board
from tilery.model.rule import Rule
from tilery.model.symmetry import group_of
from tilery.sampler.chain._chain import Move, MoveKind, MoveSchedule, Site

PENALTY, MAX_PENALTY = 8, 1000  # see detour.hpp
# Along an axis any number of regions can be their own image, and that number is slow to change. The values
# weigh the detours spent on it.
AXIAL = {"mirror": 1, "diagonal": 4}
SYMMETRIC_JIGSAWS = range(10, 17)  # the sizes at which layouts with one symmetry are measured


def is_ordinary(board: Board, rule: Rule) -> bool:
    """Whether the family is of a kind on which the default length is measured to be enough, with no trial."""
    if board.holes or len(rule.sizes.spans) > 1:
        return False
    if rule.conditions == {"sizes", "symmetries"} and len(rule.symmetries) == 1:
        return board.rows == board.cols == rule.sizes.only and board.rows in SYMMETRIC_JIGSAWS
    if rule.conditions - {"sizes", "fillomino"}:
        return False
    least, most, width = rule.sizes.least, rule.sizes.most or board.area, min(board.rows, board.cols)
    if width < 4:  # in a narrow strip, regions stand in each other's way
        return False
    if rule.fillomino:
        return least == 1 and most >= 6
    return least <= 2 or least == most <= min(2 * width, 30)


def default_sweeps(board: Board, rule: Rule) -> int:
    """The default length of a run. A region of n cells mixes in about n/2 sweeps, and more take longer."""
    sweeps = ceil(2 * max(_typical_size(board, rule), 8) * log2(board.area + 1))
    return sweeps + 10 * board.area if _may_freeze(board, rule) else sweeps


def schedule(board: Board, rule: Rule, sweeps: int, repeats: int = 1) -> MoveSchedule:
    """Each move, with the number of times that `repeats` runs of `sweeps` sweeps attempt it together."""
    rates = [*_relays(board, rule), *_redraws(board, rule), *_detours(board, rule)]
    if _may_freeze(board, rule):
        rates = [
            (Move(MoveKind.RELAY, 1000), 2 + board.area / 500),
            *((move, rate / 200) for move, rate in rates),
        ]
    return MoveSchedule([(move, repeats * ceil(rate * sweeps)) for move, rate in rates], repeats * sweeps)


def _typical_size(board: Board, rule: Rule) -> int:
    """The most common size of region: the least of the last span, since large regions have more shapes."""
    size = max(low for low, _ in rule.sizes.spans if low <= board.area)
    if rule.regions:
        most = min(rule.regions.most or board.area, board.area)
        return min(max(size, board.area // most), board.area // rule.regions.least)
    return size


def _may_freeze(board: Board, rule: Rule) -> bool:
    """Whether the outline may force areas of dominoes to lie one way, as in an Aztec diamond's corners.

    Long relays get lost in those areas, whose borders move only by diffusion: so many light sweeps are best.
    """
    return rule.sizes.only == 2 and bool(board.holes)


def _is_tight(board: Board, rule: Rule) -> bool:
    """Whether a Fillomino region can seldom change alone, for lack of sizes or of new regions."""
    return rule.fillomino and (len(rule.sizes.up_to(board.area)) <= 5 or rule.regions is not None)


def _relays(board: Board, rule: Rule) -> list[tuple[Move, float]]:
    area, size = board.area, _typical_size(board, rule)
    if rule.walls:  # a long relay adds so many walls that it is seldom kept
        return [(Move(MoveKind.RELAY, 6, count=100 * area), 4 * area)]
    if not rule.sizes.only:
        return [(Move(MoveKind.RELAY, 6), 4 * area)]
    # With one size, a relay is on average as long as there are regions, but most are far shorter. The
    # ones with a low limit make sure that every part of a large board is visited.
    return [(Move(MoveKind.RELAY, 100 * area), 2 * size), (Move(MoveKind.RELAY, 4 * size), area / size / 2)]


def _redraws(board: Board, rule: Rule) -> list[tuple[Move, float]]:
    size = _typical_size(board, rule)
    regions, reach = board.area / size, isqrt(size) + 1
    rates = [
        (Move(MoveKind.SCATTER, 2000, reach, 2), regions / 4),
        (Move(MoveKind.WINDOW, 500, 4), regions / 50),
    ]
    if _is_tight(board, rule):
        rates.append((Move(MoveKind.WINDOW, 20_000, 7), board.area / 100))
    if rule.regions:
        rates.append((Move(MoveKind.SCATTER, 2000, max(reach // 2, 1), 4, site=Site.TWO_PLACES), regions / 4))
    if rule.symmetries:
        rates.append((Move(MoveKind.SCATTER, 2000, reach, 3, site=Site.AXES), 1))
    if AXIAL.keys() & rule.symmetries:
        rates.append((Move(MoveKind.SCATTER, 5000, 3, 5, site=Site.AXES), board.rows / 6))
    return rates


def _detours(board: Board, rule: Rule) -> list[tuple[Move, float]]:
    area, size = board.area, _typical_size(board, rule)
    reach, penalties = isqrt(size) + 2, _penalties(board, rule)
    patience = min(1000 * size**2, 10**6)
    per_cell = 0.02
    if _is_tight(board, rule):
        per_cell = 1
    elif not (rule.sizes.only or (rule.regions and rule.regions.only) or size == 1):
        # No other move can be relied on to change the number of regions, least of all across a gap in sizes.
        per_cell = min(4 / size, 0.5) * min(len(rule.sizes.spans), 2) ** 2
    rates = [(Move(MoveKind.DETOUR, patience, reach, 4, penalties=penalties), area * per_cell)]
    if rule.regions and not rule.sizes.only:
        paired = Move(MoveKind.DETOUR, patience, reach, 6, site=Site.TWO_PLACES, penalties=penalties)
        rates.append((paired, area / size))
    if rule.symmetries:
        # A larger group leaves a smaller share of the board to be decided.
        weight = max(AXIAL.get(name, 0) for name in rule.symmetries) * 2 / len(group_of(rule.symmetries))
        along_axis = weight * min(board.rows * size, area)
        rates.append(
            (
                Move(MoveKind.DETOUR, patience, reach, 4, site=Site.AXES, penalties=penalties),
                along_axis or size,
            )
        )
    if rule.givens:
        edges = len(rule.givens.walls | rule.givens.open) / len(group_of(rule.symmetries))
        at_givens = Move(MoveKind.DETOUR, patience, 2, 4, site=Site.GIVENS, penalties=penalties)
        rates.append((at_givens, size * edges))
    return rates


def _penalties(board: Board, rule: Rule) -> list[int]:
    """The penalty for each wrong size. A small region has more places to be, so it pays more."""
    penalties = [min(board.area, MAX_PENALTY)]
    for low, high in rule.sizes.spans:
        if low > board.area:
            break
        penalties += [min(ceil(PENALTY * low / size), MAX_PENALTY) for size in range(len(penalties), low)]
        if high is None or high >= board.area:
            return penalties
        penalties += [1] * (high - low + 1)
    return penalties + [PENALTY] * max(2, _typical_size(board, rule) // 2)
