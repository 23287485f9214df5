"""What the page may ask: the name of each job, and the form and limits of its request.

Ranks, seeds and counts travel as decimal text, because a JavaScript number would round them.
"""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import DecodeError, Meta, Struct, json

from tilery.model.errors import InputError

MAX_BYTES = 2**20
MAX_SIDE = 40
MAX_TILINGS = 24
HOLE, BLANK = -2, -1  # in a drawing's cells; the numbers from 0 are paints

Number = Annotated[str, Meta(pattern=r"^[0-9]+\Z", max_length=4000)]
Words = Annotated[str, Meta(pattern=r"^[^\x00-\x1f]*\Z", max_length=1000)]
Amount = Annotated[int, Meta(ge=1, le=MAX_TILINGS)]
Row = Annotated[tuple[Annotated[int, Meta(ge=HOLE, lt=10**5)], ...], Meta(min_length=1, max_length=MAX_SIDE)]
Rows = Annotated[tuple[Row, ...], Meta(min_length=1, max_length=MAX_SIDE)]
Edge = Annotated[str, Meta(pattern=r"^r[0-9]{1,2}c[0-9]{1,2}-r[0-9]{1,2}c[0-9]{1,2}\Z")]
Edges = Annotated[tuple[Edge, ...], Meta(max_length=2 * MAX_SIDE**2)]
PictureFormat = Literal["png", "svg", "pdf", "json"]


class Form(Struct, frozen=True, forbid_unknown_fields=True):
    """A JSON object with just these keys. So no request can set an option that is not listed here."""


class Rule(Form, frozen=True):
    """Keywords of `tilings`, as they were typed. An empty one is left out."""

    size: Words = ""
    regions: Words = ""
    walls: Words = ""
    fillomino: bool = False
    pieces: Annotated[str, Meta(max_length=20_000)] = ""
    copies: Words = ""
    orient: Literal["", "one-sided", "fixed"] = ""
    symmetry: Words = ""
    wrap: Literal["", "cylinder", "torus"] = ""


class Drawing(Form, frozen=True):
    """A board, a rule and givens. The cells of one paint are a part of a region, or a `whole` region."""

    cells: Rows
    rule: Rule = Rule()
    wall: Edges = ()
    no_wall: Edges = ()
    whole: bool = False

    def __post_init__(self) -> None:
        if len(set(map(len, self.cells))) > 1:
            raise ValueError("the rows of cells differ in length")


class Count(Form, frozen=True):
    drawing: Drawing


class Samples(Form, frozen=True):
    """Uniform draws from the table, or with `tableless` by whichever method needs none."""

    drawing: Drawing
    seed: Number
    n: Amount = 1
    tableless: bool = False


class Listing(Form, frozen=True):
    drawing: Drawing
    start: Number
    n: Amount = 1


class Heat(Form, frozen=True):
    """The exact chances of walls, or with a `seed` an estimate from draws that need no table."""

    drawing: Drawing
    seed: Number | None = None


class Make(Form, frozen=True):
    """A puzzle on the drawing's board. A jigsaw has the `layout`, or else any that keeps the drawing."""

    drawing: Drawing
    kind: Literal["jigsaw", "fillomino"]
    difficulty: Literal["easy", "medium", "hard", "expert"]
    seed: Number
    layout: Rows | None = None
    title: Words = ""


class Read(Form, frozen=True):
    """Pasted text, or the contents of a file. JSON holds those in base 64."""

    text: str = ""
    contents: bytes = b""


class HeatFile(Form, frozen=True):
    drawing: Drawing
    format: PictureFormat


class TilingFile(Form, frozen=True):
    """The tiling at a `rank`, or the one that a `seed` draws with no table."""

    drawing: Drawing
    format: PictureFormat
    rank: Number | None = None
    seed: Number | None = None

    def __post_init__(self) -> None:
        if (self.rank is None) == (self.seed is None):
            raise ValueError("give either a rank or a seed")


class PuzzleFile(Form, frozen=True):
    puzzle: str  # in Tilery's JSON
    format: Literal["png", "svg", "pdf", "json", "html"]
    title: Words = ""


JOBS: dict[str, type[Form]] = {
    "count": Count,
    "samples": Samples,
    "listing": Listing,
    "heat": Heat,
    "make": Make,
    "read": Read,
    "heat-file": HeatFile,
    "tiling-file": TilingFile,
    "puzzle-file": PuzzleFile,
}


def parse_request(job: str, body: bytes) -> Form:
    try:
        return json.decode(body, type=JOBS[job])
    except (DecodeError, UnicodeError) as error:
        raise InputError(f"cannot read the request: {str(error)[:300]}") from None
