"""From what users type or pass to validated boards, rules and resources."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from .board import Board
from .errors import InputError
from .pieces import CELL_MARKS, MARK_PATTERN, PiecesLike, parse_pieces, piece_name
from .resources import Reporter, Resources, available_threads
from .rule import Piece, Rule, Sizes
from .symmetry import SYMMETRIES, symmetries_of
from .textfile import PathLike, name_of, read_text, split_grids

BoardLike = Board | PathLike | tuple[int, int] | NDArray[np.bool_] | Sequence[Sequence[bool]]
SizesLike = Sizes | str | int | Iterable[int] | None

MAX_THREADS = 1024

_RECTANGLE = re.compile(r"\s*(-?[0-9]{1,18})\s*[xX×*]\s*(-?[0-9]{1,18})\s*")
_SPAN = re.compile(r"([0-9]{1,18})?(?:(\.\.|…|-|–)([0-9]{1,18})?)?")
_MEMORY = re.compile(r"([0-9]{1,18}(?:\.[0-9]{1,9})?)\s*(?:([KMGT])I?)?B?")


def whole_number(value: object, name: str, least: int = 1) -> int:
    """`value` as an int, if it is one and at least `least`."""
    if isinstance(value, bool) or not isinstance(value, SupportsIndex) or np.ndim(value):  # type: ignore[arg-type]
        raise InputError(f"{name} must be a whole number, not {value!r}")
    number = value.__index__()
    if number < least:
        raise InputError(f"{name} must be at least {least}, not {decimal(number)}")
    return number


def decimal(number: int) -> str:
    """`number` in decimal, at any length: `str` refuses more than 4,300 digits by default."""
    return str(number) if number.bit_length() < 2000 else str(Decimal(number))


def from_decimal(text: str, name: str) -> int:
    """The inverse of `decimal`."""
    if not re.fullmatch(r"[0-9]{1,1000000}", text):
        raise InputError(f"{name} must be a whole number from 0 up, not {text[:40]!r}")
    return int(text) if len(text) < 600 else int(Decimal(text))


def parse_board(spec: BoardLike) -> Board:
    """The board given as `ROWSxCOLS`, a pair, a file or drawing in `#` and `.`, or a mask."""
    if isinstance(spec, Board):
        return spec
    if isinstance(spec, str):
        if rectangle := _RECTANGLE.fullmatch(spec):
            return Board(int(rectangle[1]), int(rectangle[2]))
        if re.fullmatch(r"[#./\s]*#[#./\s]*", spec):
            return _drawn_board(spec, "the drawing")
        if spec != "-" and not (spec and len(spec) < 4000 and os.path.exists(spec)):  # noqa: PTH110
            raise InputError(f"the board {spec[:200]!r} is neither ROWSxCOLS, such as 9x9, nor a file")
        return _drawn_board(read_text(spec), name_of(spec))
    if isinstance(spec, os.PathLike):
        return _drawn_board(read_text(Path(spec)), name_of(spec))
    if isinstance(spec, tuple) and len(spec) == 2 and not isinstance(spec[0], Iterable):
        return Board(whole_number(spec[0], "rows"), whole_number(spec[1], "columns"))
    return _masked_board(spec)


def _masked_board(spec: Any) -> Board:
    try:
        mask = np.asarray(spec)
    except ValueError:
        raise InputError("the rows of the board differ in length") from None
    if mask.ndim != 2 or mask.dtype.kind not in "biu" or not np.isin(mask, (0, 1)).all():
        raise InputError("a board is rows and columns, 'ROWSxCOLS', a file, or a 2-D array of booleans")
    return Board.from_mask(mask.astype(bool))


def _drawn_board(text: str, source: str) -> Board:
    try:
        grids = split_grids(text, cell=MARK_PATTERN, empty=".")
        if not grids:
            raise InputError("the board is empty")
        if len(grids) > 1 and any(len(grid.rows) > 1 for grid in grids):
            raise InputError(f"a gap before line {grids[1].lines[0]} starts a second board: keep just one")
        rows = [row for grid in grids for row in grid.rows]  # several grids of one row are double spacing
        for grid in grids:
            if grid.shape[1] != len(rows[0]):
                raise InputError(f"line {grid.lines[0]} has {grid.shape[1]} cells, not {len(rows[0])}")
        return Board.from_mask(np.isin(np.array(rows), list(CELL_MARKS)))
    except InputError as error:
        raise InputError(f"{source}: {error} (draw a cell as # and a hole as .)") from None


def parse_sizes(spec: SizesLike, name: str = "size") -> Sizes:
    """The sizes given as `9`, `2..3`, `3..`, `..4`, `1,4`, an int, a range or any collection of ints."""
    if spec is None:
        return Sizes()
    if isinstance(spec, Sizes):
        return spec
    spans: list[tuple[int, int | None]]
    if isinstance(spec, str):
        spans = [_span(part, name) for part in spec.split(",")]
    elif isinstance(spec, range) and spec.step == 1 and spec:
        spans = [(whole_number(spec.start, name), spec.stop - 1)]
    else:
        several = isinstance(spec, Iterable) and getattr(spec, "ndim", None) != 0
        numbers = [whole_number(item, name) for item in (spec if several else [spec])]  # type: ignore[union-attr]
        spans = [(number, number) for number in numbers]
    if not spans:
        raise InputError(f"no {name} is allowed: the collection is empty")
    return Sizes(_merged(spans))


def _span(text: str, name: str) -> tuple[int, int | None]:
    match = _SPAN.fullmatch(re.sub(r"\s*(\.\.|-)\s*", r"\1", text.strip()))
    if not match or not (match[1] or (match[3] and match[2] in "..…")):
        raise InputError(f"cannot read the {name} {text[:40]!r}: write it as 9, 2..3, 3.. or 1,4")
    low = whole_number(int(match[1] or 1), name)
    high = low if not match[2] else int(match[3]) if match[3] else None
    if high is not None and high < low:
        raise InputError(f"the {name} range {text.strip()} is empty: put the smaller number first")
    return low, high


def _merged(spans: list[tuple[int, int | None]]) -> tuple[tuple[int, int | None], ...]:
    merged: list[tuple[int, int | None]] = []
    for low, high in sorted(spans, key=lambda span: span[0]):
        if not merged or (end := merged[-1][1]) is not None and low > end + 1:
            merged.append((low, high))
        elif end is not None:
            merged[-1] = (merged[-1][0], None if high is None else max(end, high))
    return tuple(merged)


def parse_memory(spec: str | int) -> int:
    """Bytes, given as a number or as text such as `400M` or `1.5G` (powers of 1,024)."""
    if isinstance(spec, str):
        match = _MEMORY.fullmatch(spec.strip().upper())
        if not match:
            raise InputError(f"cannot read the memory size {spec[:40]!r}: write it as 400M or 8G")
        spec = int(Decimal(match[1]) * 1024 ** " KMGT".index(match[2] or " "))
    return whole_number(spec, "memory")


def make_rule(
    *,
    size: SizesLike = None,
    regions: int | None = None,
    fillomino: bool = False,
    pieces: PiecesLike | None = None,
    once: bool = False,
    symmetry: str | None = None,
) -> Rule:
    """The rule with all these conditions, unless they contradict each other on every board."""
    sizes = parse_sizes(size)
    if regions is not None:
        regions = whole_number(regions, "the number of regions")
    if once and pieces is None:
        raise InputError("--once needs --pieces: it asks for each of those pieces exactly once")
    shapes = () if pieces is None else _piece_set(parse_pieces(pieces), sizes, regions, once)
    return Rule(sizes, regions, bool(fillomino), shapes, bool(once), _symmetry(symmetry))


def _piece_set(pieces: list[Piece], sizes: Sizes, regions: int | None, once: bool) -> tuple[Piece, ...]:
    misfits = [piece for piece in pieces if len(piece) not in sizes]
    if len(misfits) == len(pieces):
        raise InputError(f"none of the pieces has an allowed size ({sizes})")
    if once:
        piece, copies = Counter(pieces).most_common(1)[0]
        if copies > 1:
            raise InputError(
                f"--once needs different pieces, but {piece_name(piece)} is given {copies} times "
                "(turned and flipped copies are one piece)"
            )
        if misfits:
            raise InputError(f"--once needs {piece_name(misfits[0])}, but its size is not allowed ({sizes})")
        if regions not in (None, len(pieces)):
            raise InputError(f"--once with {len(pieces)} pieces makes {len(pieces)} regions, not {regions}")
    return tuple(sorted(set(pieces) - set(misfits), key=lambda piece: (len(piece), piece)))


def _symmetry(name: str | None) -> str | None:
    if name is None:
        return None
    key = re.sub("[ _]", "-", str(name).strip().lower())
    if key not in SYMMETRIES:
        raise InputError(f"unknown symmetry {name!r}: choose from {', '.join(SYMMETRIES)}")
    return key


def check_fit(board: Board, rule: Rule) -> None:
    """Refuse a symmetry that the board itself lacks."""
    if rule.symmetry is None or rule.symmetry in symmetries_of(board):
        return
    needs_square = rule.symmetry in ("quarter-turn", "diagonal") and board.rows != board.cols
    cause = "it is not square" if needs_square else "that map does not carry its holes onto holes"
    raise InputError(f"the board {board} has no {rule.symmetry} symmetry: {cause}")


def make_resources(
    *,
    threads: int | None = None,
    memory: str | int | None = None,
    cache: bool = True,
    scheduler: str | None = None,
    reporter: Reporter | None = None,
) -> Resources:
    threads = available_threads() if threads is None else whole_number(threads, "threads")
    if threads > MAX_THREADS:
        raise InputError(f"threads must be at most {MAX_THREADS}, not {threads}")
    limit = None if memory is None else parse_memory(memory)
    return Resources(threads, limit, bool(cache), scheduler, reporter or Reporter())
