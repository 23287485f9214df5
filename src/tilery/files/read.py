"""Reading a file whose items may be tilings or puzzles."""

from typing import Annotated

from tilery.families.options import Wrap
from tilery.families.stream import TilingStream
from tilery.formats.detect import parse
from tilery.formats.text import at, decode
from tilery.formats.tiling_readers import NPY_MARK, parse_tilings, tilings_in
from tilery.model.batch import Batch
from tilery.model.errors import InputError
from tilery.model.options import choice
from tilery.puzzles.kind import puzzle_kinds
from tilery.puzzles.puzzle import Puzzle
from tilery.puzzles.reading import KIND_OPTION, puzzles_in, tilings_or_puzzles
from tilery.puzzles.stream import PuzzleStream
from tilery.saving.drawing import check_amount
from tilery.system.callers import public_call
from tilery.system.files import PathLike, name_of, read_bytes

ItemKind = Annotated[str | None, KIND_OPTION.but(type=choice("kind", ("tiling", *puzzle_kinds())))]


@public_call
def read(
    path: PathLike, *, kind: ItemKind = None, wrap: Wrap = None, for_picture: bool = False
) -> TilingStream | PuzzleStream[Puzzle]:
    """The tilings or the puzzles in a file, whichever it holds. The path `-` is standard input.

    When the puzzles are saved, the grades and solutions that they claim are checked first. With `for_picture`,
    the reading stops as soon as there are more than a picture can hold.
    """
    data = read_bytes(path)
    with at(name_of(path)):
        batches, puzzles = _contents(data, kind, wrap, for_picture)
        if puzzles and wrap:
            raise InputError("`wrap` is for tilings, but these are puzzles")
    return PuzzleStream.of(puzzles, recheck=True) if puzzles else TilingStream.of(batches)


def _contents(
    data: bytes, kind: str | None, wrap: str | None, for_picture: bool
) -> tuple[list[Batch], list[Puzzle]]:
    """What a file holds. One of the two lists is empty."""
    if data.startswith(NPY_MARK):
        if kind not in (None, "tiling"):
            raise InputError(f"a .npy file holds tilings, so it takes no `kind` {kind}")
        return parse_tilings(data, wrap), []
    items = list(parse(decode(data), check_amount if for_picture else None))
    if kind:
        return (tilings_in(items, wrap), []) if kind == "tiling" else ([], puzzles_in(items, kind))
    return tilings_or_puzzles(items, wrap)
