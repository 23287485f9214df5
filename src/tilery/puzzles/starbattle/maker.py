"""Making Star Battles. The kernel plants the stars and shapes regions around them, so no tiling is drawn.

The `settings` here are those of `StarBattleOptions`.
"""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from tilery.model.board import Board
from tilery.model.empty import why_empty
from tilery.model.errors import InputError, NoTilingError
from tilery.model.options import Settings
from tilery.model.ranges import Range
from tilery.model.rule import Rule
from tilery.model.symmetry import group_of
from tilery.model.words import counted
from tilery.puzzles.making import LATE, Attempt, Search, Series, cell_maps
from tilery.puzzles.puzzle import as_grid
from tilery.puzzles.starbattle import _starbattle
from tilery.puzzles.starbattle.puzzle import StarBattle
from tilery.puzzles.starbattle.solver import lack_of_room, star_grid
from tilery.puzzles.starbattle.techniques import NAMES, TECHNIQUES
from tilery.puzzles.techniques import rate_path

NOTICE = "not exact: the regions are shaped to give one solution, so they are not a uniform draw"
# The walls for each cell to aim for. Published puzzles have about 0.67, and the search adds a few.
WALLS = 0.65


@dataclass(frozen=True)
class Setting:
    """What native/setter.hpp is to make."""

    wanted: str  # the puzzle in words, for messages
    size: int
    stars: int
    maps: list[list[int]]  # the symmetries of the regions
    misfits: list[int]  # for each size of a region, how far it is from one that is allowed
    walls: int
    least: int  # the hardest technique needed is in range(least, limit)
    limit: int
    tries: int  # the number of moves in a row that bring a puzzle no nearer, after which it is given up
    most_chains: int = 3
    longest_chain: int = 5


def plan_puzzles(settings: Settings, size: int, stars: int, count: int) -> Callable[[], Iterator[StarBattle]]:
    """Refuse what cannot be made, and return a function that starts making `count` of each grade."""
    maps, sizes = settings.symmetry or (), settings.size.between(2 * stars - 1, size * size)
    if reason := lack_of_room(size, stars) or _why_no_regions(size, stars, sizes, maps):
        raise NoTilingError(
            f"no {size}x{size} Star Battle has {counted(stars, 'star')}{_with(settings)}: {reason}"
        )
    series, allowed = Series(StarBattle.kind, settings, count), np.array(sizes.up_to(size * size))
    if stars == 1 and "needed cell" in series.needs:
        raise InputError("no puzzle with one star `needs` needed cell: such a cell is simply a last place")
    misfits = abs(np.arange(size * size + 1)[:, None] - allowed).min(1).tolist()

    def setting(grade: str | None) -> Setting:
        (techniques, wanted), walls = series.hardest(grade), round(WALLS * size * size)
        group = cell_maps(size, maps)
        return Setting(
            wanted + _with(settings),
            size,
            stars,
            group,
            misfits,
            walls,
            techniques.start,
            techniques.stop,
            2 * size**4,
        )

    def start() -> Iterator[StarBattle]:
        series.resources.reporter.notice(NOTICE)
        return (
            attempt.puzzle
            for grade, seed in zip(series.grades, series.seeds, strict=True)
            for attempt in _StarSearch(series, seed, setting(grade))
        )

    return start


def _with(settings: Settings) -> str:
    return f" with {' and '.join(settings.symmetry)} symmetry" if settings.symmetry else ""


def _why_no_regions(size: int, stars: int, sizes: Range, maps: tuple[str, ...]) -> str | None:
    """Why no regions of these sizes and symmetries give one solution, if that shows without a search."""
    if not sizes.spans:
        return f"a region needs at least {2 * stars - 1} cells for them, which `size` does not allow"
    # A mirror image of the only solution is a solution too, so the stars have the symmetry of the regions.
    if {"mirror", "flip"} & group_of(maps):
        return "its only solution would be its own mirror image, which the stars in the middle cannot be"
    if "quarter-turn" in group_of(maps) and (size % 4 > 1 or size * stars % 4 > 1):
        return "its regions and its stars must come in fours, with at most one more at the centre"
    return why_empty(Board(size, size), Rule(sizes, regions=Range.of(size), symmetries=maps))


class _StarSearch(Search):
    def __init__(self, series: Series, seed: int, setting: Setting) -> None:
        super().__init__(series, None, seed)
        self.setting = setting

    def attempt(self, batch: list[Attempt]) -> None:
        setting, size = self.setting, self.setting.size
        seeds, seconds = [each.seeds[0] for each in batch], self.deadline - time.monotonic()
        results = _starbattle.set_puzzles(seeds, setting, seconds, self.series.resources.threads)
        for attempt, (made, late, impossible) in zip(batch, results, strict=True):
            if impossible:
                raise NoTilingError(
                    f"there is no {size}x{size} {setting.wanted}: the stars cannot have that symmetry"
                )
            if not made:
                attempt.fault = LATE if late else "no such regions"
                continue
            regions, stars, path = made
            attempt.regions = as_grid(np.reshape(regions, (size, size)), "regions")
            rating = rate_path(TECHNIQUES, [(NAMES[technique], chain) for technique, chain in path])
            attempt.puzzle = StarBattle(
                attempt.regions, setting.stars, solution=star_grid(stars, size), exact=False, **rating
            )

    def explain(self) -> str:
        size, lacks_small = self.setting.size, self.setting.misfits[2 * self.setting.stars + 2]
        advice = ".\nWithout a small region, a puzzle seldom has just one solution." if lacks_small else ""
        return f"found no {size}x{size} {self.setting.wanted}{self.misses_text('attempt')}{advice}"
