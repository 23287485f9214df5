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
def _family(drawing: PageDrawing) -> tilery.Family:
    """The drawing's family. The last one is kept, since the next job is likely to need its table."""
    return tilery.tilings(drawing.mask(), **drawing.options(), memory=scratch.MEMORY, progress=progress)


def _command(name: str, drawing: PageDrawing, *arguments: Any, **more: Any) -> str:
    return command_line(name, _DECLARED, drawing.mask(), *arguments, **drawing.options(), **more)


def count(drawing: PageDrawing) -> Message:
    family = _family(drawing)
    send({"command": _command("count", drawing)})  # The command may succeed where the studio refuses.
    if family.mask.sum() > SMALL_CELLS and (disk := family.estimate().disk) > scratch.MOST_BYTES:
        raise scratch.refusal(f"about {tilery.byte_size(disk)}" if disk < 2**50 else "far more")
    scratch.make_room()
    # `str` refuses an int of more than 4,300 digits, but not a Decimal.
    return {"count": str(Decimal(family.count)), "reason": family.why_empty}


def samples(drawing: PageDrawing, seed: Digits, n: TilingCount = 1, tableless: bool = False) -> Message:
    """Uniform draws from the table, or with `tableless` by whichever method needs none."""
    if not tableless:
        drawn = list(_family(drawing).samples(n, int(seed)))
        # On a very large board the API draws dominoes with no table by itself, and then there are no ranks.
        if drawn[0].rank is not None:
            command = _command("sample", drawing, n=n, seed=seed)
            return {"tilings": [_ranked(drawing, tiling) for tiling in drawn], "command": command}
    # A tiling that has no rank is identified by a seed of its own.
    tilings, method = [], _tableless(drawing)
    for done, own_seed in enumerate(range(int(seed), int(seed) + n)):
        progress("drawing", done, n)
        tiling = _family(drawing).sample(own_seed, **method)
        command = _command("sample", drawing, seed=own_seed, **method)
        tilings.append({**tiling.as_json(), "seed": str(own_seed), "command": command})
    return {"tilings": tilings}


def _tableless(drawing: PageDrawing) -> dict[str, Any]:
    """The keyword for draws with no table: exact ones if the rule has a method for them."""
    try:
        _family(drawing).samples(0, no_table=True)
    except tilery.InputError:
        return {"approximate": True}
    return {"no_table": True}


def listing(drawing: PageDrawing, start: Digits, n: TilingCount = 1) -> Message:
    ranked = _family(drawing).unrank_many(range(int(start), int(start) + n))
    command = _command("enumerate", drawing, start=start, limit=n)
    return {"tilings": [_ranked(drawing, tiling) for tiling in ranked], "command": command}


def _ranked(drawing: PageDrawing, tiling: tilery.Tiling) -> Message:
    return {**tiling.as_json(), "command": _command("unrank", drawing, tiling.rank)}


def heat(drawing: PageDrawing, seed: Digits | None = None) -> Message:
    """The exact chances of walls, or with a `seed` an estimate from draws that need no table."""
    family = _family(drawing)
    if seed is None:
        right, below = (_chances(walls, family.count) for walls in family.wall_counts())
        return {"right": right, "below": below, "command": _command("heatmap", drawing)}
    bits, method, batches = np.random.default_rng(int(seed)), _tableless(drawing), []
    for done in range(0, ESTIMATE_DRAWS, DRAWS_AT_ONCE):
        progress("drawing", done, ESTIMATE_DRAWS)
        batches.append(family.sample_array(DRAWS_AT_ONCE, bits, **method))
    grids = np.concatenate(batches)  # No such method serves a board that wraps, so no edge crosses the rim.
    right, below = ((np.diff(grids, axis=axis) != 0).mean(axis=0).tolist() for axis in (2, 1))
    return {"right": right, "below": below, "draws": ESTIMATE_DRAWS, "exact": "no_table" in method}


def _chances(walls: NDArray[Any], total: int) -> list[list[float]]:
    return [
        [min(max(some / total, NEAR), 1 - NEAR) if 0 < some < total else some // total for some in row]
        for row in walls.tolist()
    ]


def heat_file(drawing: PageDrawing, format: DownloadFormat) -> Message:
    return saved_file(_family(drawing).heat_map(), "heat", format)


def tiling_file(
    drawing: PageDrawing, format: DownloadFormat, rank: Digits | None = None, seed: Digits | None = None
) -> Message:
    """The tiling at a `rank`, or the one that a `seed` draws with no table."""
    if rank and not seed:
        return saved_file(_family(drawing).unrank(int(rank)), "tiling", format)
    if seed and not rank:
        return saved_file(_family(drawing).sample(int(seed), **_tableless(drawing)), "tiling", format)
    raise tilery.InputError("give either a rank or a seed")
