"""The jobs about a drawing's family: its count, its tilings and its heat map."""

from __future__ import annotations

import json
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

import tilery
from tilery.model.board import neighbour_pairs
from tilery.model.numbers import decimal
from tilery.studio import scratch
from tilery.studio.channel import Answer, file_answer, progress, saved, tell
from tilery.studio.command_lines import command_line
from tilery.studio.drawings import board_text, mask_of, options_of
from tilery.studio.requests import Count, Drawing, Heat, HeatFile, Listing, Samples, TilingFile
from tilery.system.budget import byte_size

SMALL_CELLS = 81  # up to here, an estimate could take longer than the count
ESTIMATE_DRAWS, DRAWS_AT_ONCE = 100, 10
NEAR = 1e-9  # the chances 0 and 1 are kept for never and always, so any other stays this far from them


@lru_cache(maxsize=1)
def _family(drawing: Drawing) -> tilery.Family:
    """The last family is kept, since the next job is likely to need its table."""
    return tilery.tilings(mask_of(drawing), **options_of(drawing), memory=scratch.MEMORY, progress=progress)


def _command(name: str, drawing: Drawing, *arguments: str, **more: Any) -> str:
    return command_line(name, board_text(mask_of(drawing)), *arguments, **options_of(drawing), **more)


def count(request: Count) -> Answer:
    family = _family(request.drawing)
    tell({"command": _command("count", request.drawing)})  # the command may reach what the studio does not
    if family.mask.sum() > SMALL_CELLS and (disk := family.estimate().disk) > scratch.MOST_BYTES:
        raise scratch.refusal(f"about {byte_size(disk)}" if disk < 2**50 else "far more")
    scratch.make_room()
    return {"count": decimal(family.count), "reason": family.why_empty}


def samples(request: Samples) -> Answer:
    drawing, seed = request.drawing, int(request.seed)
    if not request.tableless:
        drawn = list(_family(drawing).samples(request.n, seed))
        # On a very large board the API draws dominoes with no table by itself, and then there are no ranks.
        if drawn[0].rank is not None:
            command = _command("sample", drawing, n=request.n, seed=seed)
            return {"tilings": [_ranked(drawing, tiling) for tiling in drawn], "command": command}
    # With no rank to name it by, each tiling has a seed of its own.
    tilings = []
    for own_seed in range(seed, seed + request.n):
        progress("drawing", own_seed - seed, request.n)
        tiling = _family(drawing).sample(own_seed, **(method := _tableless(drawing)))
        command = _command("sample", drawing, seed=own_seed, **method)
        tilings.append({**tiling.as_json(), "seed": str(own_seed), "command": command})
    return {"tilings": tilings}


def _tableless(drawing: Drawing) -> dict[str, Any]:
    """The keyword for draws with no table: exact ones if the rule has a method for them."""
    try:
        _family(drawing).samples(0, no_table=True)
    except tilery.InputError:
        return {"approximate": True}
    return {"no_table": True}


def listing(request: Listing) -> Answer:
    drawing, start = request.drawing, int(request.start)
    tilings = [_ranked(drawing, _family(drawing).unrank(rank)) for rank in range(start, start + request.n)]
    return {"tilings": tilings, "command": _command("enumerate", drawing, start=start, limit=request.n)}


def _ranked(drawing: Drawing, tiling: tilery.Tiling) -> Answer:
    return {**tiling.as_json(), "command": _command("unrank", drawing, str(tiling.rank))}


def heat(request: Heat) -> Answer:
    if request.seed is not None:
        return _estimated_heat(request.drawing, int(request.seed))
    family = _family(request.drawing)
    right, below = (_chances(walls, family.count) for walls in family.wall_counts())
    return {"right": right, "below": below, "command": _command("heatmap", request.drawing)}


def _chances(walls: NDArray[Any], total: int) -> list[list[float]]:
    return [
        [min(max(some / total, NEAR), 1 - NEAR) if 0 < some < total else some // total for some in row]
        for row in walls.tolist()
    ]


def _estimated_heat(drawing: Drawing, seed: int) -> Answer:
    bits, method, batches = np.random.default_rng(seed), _tableless(drawing), []
    for done in range(0, ESTIMATE_DRAWS, DRAWS_AT_ONCE):
        progress("drawing", done, ESTIMATE_DRAWS)
        batches.append(_family(drawing).sample_array(DRAWS_AT_ONCE, bits, **method))
    pairs = neighbour_pairs(np.concatenate(batches), drawing.rule.wrap or None)
    right, below = ((one != other).mean(axis=0).tolist() for one, other in pairs)
    return {"right": right, "below": below, "draws": ESTIMATE_DRAWS, "exact": "no_table" in method}


def heat_file(request: HeatFile) -> Answer:
    family = _family(request.drawing)
    if request.format != "json":
        return file_answer("heat", request.format, saved(family.heat_map(), request.format))
    right, below = ([list(map(decimal, row)) for row in walls.tolist()] for walls in family.wall_counts())
    wrap = {"wrap": request.drawing.rule.wrap} if request.drawing.rule.wrap else {}
    text = json.dumps({"count": decimal(family.count), **wrap, "right": right, "below": below})
    return file_answer("heat", "json", f"{text}\n".encode())


def tiling_file(request: TilingFile) -> Answer:
    family = _family(request.drawing)
    if request.seed is not None:
        tiling = family.sample(int(request.seed), **_tableless(request.drawing))
    else:
        tiling = family.unrank(int(request.rank or 0))
    return file_answer("tiling", request.format, saved(tiling, request.format))
