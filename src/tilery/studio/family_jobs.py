"""The jobs about a drawing's family: its count, its tilings and its heat map."""

from decimal import Decimal
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

import tilery
from tilery.studio import scratch
from tilery.studio.channel import Message, progress, saved_file, send
from tilery.studio.command_lines import command_line
from tilery.studio.drawings import PageDrawing
from tilery.studio.requests import Digits, DownloadFormat, TilingCount

SMALL_CELLS = 81  # On a board up to this size, an estimate could take longer than the count.
ESTIMATE_DRAWS, DRAWS_AT_ONCE = 100, 10
NEAR = 1e-9  # The chances 0 and 1 mean never and always, so any other stays this far from them.

_CALLS = (tilery.tilings, tilery.Family.samples, tilery.Family.enumerate)
_DECLARED = {name: option for call in _CALLS for name, option in tilery.options_of(call).items()}


@lru_cache(maxsize=1)
def family_of(drawing: PageDrawing) -> tilery.Family:
    """The drawing's family. The last one is kept, since the next job is likely to need its table."""
    return tilery.tilings(drawing.mask(), **drawing.options(), memory=scratch.MEMORY, progress=progress)


def command_for(name: str, drawing: PageDrawing, *arguments: Any, **more: Any) -> str:
    return command_line(name, _DECLARED, drawing.mask(), *arguments, **drawing.options(), **more)


def count(drawing: PageDrawing) -> Message:
    family = family_of(drawing)
    # The command, or draws with no table, may succeed where the count is refused.
    send({"command": command_for("count", drawing), "offersTableless": bool(family.option_without_table)})
    if family.mask.sum() > SMALL_CELLS and (disk := family.estimate().disk) > scratch.MOST_BYTES:
        raise scratch.refusal(f"about {tilery.byte_size(disk)}" if disk < 2**50 else "far more")
    scratch.make_room()
    # `str` refuses an int of more than 4,300 digits, but not a Decimal.
    return {"count": str(Decimal(family.count)), "reason": family.why_empty}


def samples(drawing: PageDrawing, seed: Digits, n: TilingCount = 1, tableless: bool = False) -> Message:
    """Uniform draws from the table, or with `tableless` by whichever method needs none."""
    method = _tableless(drawing) if tableless else {}
    tilings = []
    for place, tiling in enumerate(family_of(drawing).samples(n, int(seed), **method), 1):
        progress("drawing", place, n)
        # Even without `tableless`, the API draws dominoes on a very large board with no table and no rank.
        if tiling.rank is None:
            command = command_for("sample", drawing, n=place, seed=seed, **method)
            tilings.append({**tiling.as_json(), "seed": seed, "place": place, "command": command})
        else:
            tilings.append(ranked(drawing, tiling))
    return {"tilings": tilings, "command": command_for("sample", drawing, n=n, seed=seed, **method)}


def _tableless(drawing: PageDrawing) -> dict[str, Any]:
    """The keyword for draws with no table. If no method serves the family, the chain will say why."""
    return {family_of(drawing).option_without_table or "approximate": True}


def listing(drawing: PageDrawing, start: Digits, n: TilingCount = 1) -> Message:
    listed = family_of(drawing).unrank_many(range(int(start), int(start) + n))
    command = command_for("enumerate", drawing, start=start, limit=n)
    return {"tilings": [ranked(drawing, tiling) for tiling in listed], "command": command}


def ranked(drawing: PageDrawing, tiling: tilery.Tiling) -> Message:
    return {**tiling.as_json(), "command": command_for("unrank", drawing, tiling.rank)}


def heat(drawing: PageDrawing, seed: Digits | None = None) -> Message:
    """The exact chances of walls, or with a `seed` an estimate from draws that need no table."""
    family = family_of(drawing)
    if seed is None:
        walls = family.walls_by_edge().items()
        chances = {_edge_name(edge): _chance(some, family.count) for edge, some in walls}
        return {"chances": chances, "command": command_for("heatmap", drawing)}
    bits, method, batches = np.random.default_rng(int(seed)), _tableless(drawing), []
    for done in range(0, ESTIMATE_DRAWS, DRAWS_AT_ONCE):
        progress("drawing", done, ESTIMATE_DRAWS)
        batches.append(family.sample_array(DRAWS_AT_ONCE, bits, **method))
    return estimated_heat(family, np.concatenate(batches), exact="no_table" in method)


def estimated_heat(family: tilery.Family, grids: NDArray[Any], exact: bool) -> Message:
    """The share of these draws that have each wall. They are `exact` if they are exactly uniform."""
    rows, cols = np.array(edges := family.edges, int).reshape(-1, 2, 2).T
    shares = (grids[:, rows[0], cols[0]] != grids[:, rows[1], cols[1]]).mean(axis=0).clip(NEAR, 1 - NEAR)
    chances = dict(zip(map(_edge_name, edges), shares.tolist(), strict=True))
    return {"chances": chances, "draws": len(grids), "exact": exact}


def _edge_name(edge: tuple[Any, Any]) -> str:
    return "-".join(f"r{row + 1}c{col + 1}" for row, col in edge)


def _chance(some: int, total: int) -> float:
    return min(max(some / total, NEAR), 1 - NEAR) if 0 < some < total else some // total


def heat_file(drawing: PageDrawing, format: DownloadFormat) -> Message:
    return saved_file(family_of(drawing).heat_map(), "heat", format)


def tiling_file(
    drawing: PageDrawing,
    format: DownloadFormat,
    rank: Digits | None = None,
    seed: Digits | None = None,
    place: TilingCount = 1,
) -> Message:
    """The tiling at a `rank`, or the one at this `place` among those that a `seed` draws with no table."""
    if rank and not seed:
        return saved_file(family_of(drawing).unrank(int(rank)), "tiling", format)
    if seed and not rank:
        *_, tiling = family_of(drawing).samples(place, int(seed), **_tableless(drawing))
        return saved_file(tiling, "tiling", format)
    raise tilery.InputError("give either a rank or a seed")
