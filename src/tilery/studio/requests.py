"""The types and the limits of the requests that the page may send.

A job is a function, and its request is a JSON object of its arguments. Any other key is refused. Ranks, seeds
and counts travel as decimal text, because a JavaScript number would round them.
"""

from collections.abc import Callable
from functools import cache
from inspect import signature
from typing import Annotated, Any, Literal

from msgspec import DecodeError, Meta, Struct, defstruct, json, structs

import tilery

MAX_SIDE = 40
MAX_TILINGS = 24
MAX_ITEMS = 1000  # So many of the tilings or puzzles in a pasted text are offered.
HOLE, BLANK = -2, -1  # These mark the cells of a drawing that have no paint. Paints are numbered from 0.

Digits = Annotated[str, Meta(pattern=r"^[0-9]+\Z", max_length=4000)]
ShortText = Annotated[str, Meta(pattern=r"^[^\x00-\x1f]*\Z", max_length=1000)]
LongText = Annotated[str, Meta(max_length=20_000)]
TilingCount = Annotated[int, Meta(ge=1, le=MAX_TILINGS)]
_SIDE = Meta(min_length=1, max_length=MAX_SIDE)
PaintRow = Annotated[tuple[Annotated[int, Meta(ge=HOLE, lt=10**5)], ...], _SIDE]
PaintRows = Annotated[tuple[PaintRow, ...], _SIDE]
EdgeName = Annotated[str, Meta(pattern=r"^r[0-9]{1,2}c[0-9]{1,2}-r[0-9]{1,2}c[0-9]{1,2}\Z")]
EdgeNames = Annotated[tuple[EdgeName, ...], Meta(max_length=4 * MAX_SIDE**2)]
DownloadFormat = Literal["png", "svg", "pdf", "json"]


@cache
def _request_type(job: Callable[..., object]) -> type[Struct]:
    fields = [
        (name, each.annotation) if each.default is each.empty else (name, each.annotation, each.default)
        for name, each in signature(job).parameters.items()
    ]
    return defstruct(job.__name__, fields, forbid_unknown_fields=True)


def parse_request(job: Callable[..., object], body: bytes) -> dict[str, Any]:
    """The arguments for a job, checked against its annotations."""
    try:
        return structs.asdict(json.decode(body, type=_request_type(job)))
    except (DecodeError, UnicodeError) as error:
        raise tilery.InputError(f"cannot read the request: {str(error)[:300]}") from None
