"""The jobs that show samples of a drawing while its own table is still being built.

The plain family has the drawing's board and rule, but no givens, so its table serves every stroke. Its draws
are uniform and independent, and therefore so are those of them that keep the givens.
"""

import time
from functools import lru_cache

import numpy as np

import tilery
from tilery.studio import scratch
from tilery.studio.channel import REPORT_SECONDS, Message, progress, send
from tilery.studio.drawings import PageDrawing
from tilery.studio.family_jobs import estimated_heat, family_of, ranked
from tilery.studio.requests import Digits, TilingCount

# Nobody has asked for the plain table, so it is built only if its count is within these estimates.
MOST_SECONDS, MOST_MEMORY = 10, 2**30
MOST_DRAWS, DRAWS_AT_ONCE = 250_000, 1000
ENOUGH_KEPT = 2500  # With so many, the standard error of a chance is at most 1 per cent.


@lru_cache(maxsize=1)
def _plain_family(plain: PageDrawing) -> tilery.Family:
    """The family, with its table open. That outlasts the emptying of the workers' cache."""
    family = family_of(plain)
    needs = family.estimate()
    if needs.seconds > MOST_SECONDS or needs.memory > MOST_MEMORY:
        raise tilery.LimitError("the table without the givens is too large for a preview")
    scratch.make_room()
    family.unrank(0)
    return family


def plain_table(drawing: PageDrawing) -> Message:
    """Open the plain table. This is a job of its own, so that a stroke need not drop it."""
    try:
        _plain_family(drawing.plain())
    except tilery.TileryError:  # The drawing's exact answer will say what is wrong, if anything is.
        return {"opened": False}
    return {"opened": True}


def preview(drawing: PageDrawing, seed: Digits, n: TilingCount = 1) -> Message:
    """Up to `n` samples, and an estimated heat map once there are `n`. Both are also sent as they grow."""
    plain, narrow = _plain_family(drawing.plain()), family_of(drawing)
    bits, kept = np.random.default_rng(int(seed)), plain.unrank_array([])

    def found() -> Message:
        tilings = [ranked(drawing.plain(), each) for each in plain.unrank_many(plain.ranks(kept[:n]))]
        # Their ranks are those of the plain family, which the page must not show as the drawing's.
        tilings = [{"plainRank": tiling.pop("rank"), **tiling} for tiling in tilings]
        return {
            "tilings": tilings,
            "heat": estimated_heat(narrow, kept, exact=True) if len(kept) >= n else None,
        }

    send_at = 0.0
    for done in range(0, MOST_DRAWS, DRAWS_AT_ONCE):
        progress("drawing", done, MOST_DRAWS)
        drawn, before = plain.sample_array(DRAWS_AT_ONCE, bits), len(kept)
        kept = np.concatenate([kept, drawn[narrow.keeps_givens(drawn)]])
        if len(kept) >= ENOUGH_KEPT:
            break
        if len(kept) > before and (before < n or time.monotonic() >= send_at):
            send_at = time.monotonic() + REPORT_SECONDS
            send({"found": found()})
    return found()
