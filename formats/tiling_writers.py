"""Tilings as lines, JSON and NumPy files."""

from __future__ import annotations

import json
import shutil
import string
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import repeat
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from ..model.batch import Batch, slices
from ..model.board import Board, Labels
from ..model.forms import forms_of
from ..model.labels import region_sizes
from ..model.numbers import decimal
from ..model.pieces import at_origin, piece_name
from ..model.placements import placements
from ..model.rule import Rule
from ..system.files import can_rewrite
from ._formats import spell
from .box_writers import spell_drawings

LETTERS = string.ascii_uppercase + string.ascii_lowercase


def spell_lines(labels: Labels) -> bytes:
    """Each tiling of an (n, rows, cols) batch on a line, as `AAB/ACB`, or as `0,0,1/0,2,1` past 52 regions.

    A tiling of one row keeps its closing slash, or a list of them would read as one plain grid.
    """
    _, rows, cols = labels.shape
    end = "/" * (rows == 1) + "\n"
    words = _words(".", LETTERS, ("", "/", end))
    codes = _codes(labels, len(LETTERS))
    if (most := int(labels.max())) >= len(LETTERS):
        comma = "," * (cols == 1)  # in a single column it still marks where a number ends
        in_numbers = labels.max(axis=(1, 2)) >= len(LETTERS)
        codes[in_numbers] = _codes(labels[in_numbers], most + 1) + len(words)
        words = words + _words(".", range(most + 1), (",", comma + "/", comma + end))
    return spell(words, codes)


@lru_cache(maxsize=4)
def _words(hole: str, names: Sequence[object], endings: tuple[str, str, str]) -> list[bytes]:
    """A hole and each region's name with each ending: within a row, after a row, and after the last row."""
    return [f"{name}{ending}".encode() for ending in endings for name in (hole, *names)]


def _codes(labels: Labels, names: int) -> NDArray[np.int32]:
    """The place of each cell's word among the `_words` for this many names."""
    endings = np.zeros(labels.shape[1:], np.int32)
    endings[:, -1], endings[-1, -1] = 1, 2
    return np.add(labels, endings * (names + 1) + 1, order="C")


def spell_json(batch: Batch) -> bytes:
    """Each tiling as a JSON object on a line. What is not known, or does not apply, is left out."""
    labels, traits = batch.labels, batch.traits
    names = int(labels.max()) + 1
    grids = spell(_words("-1", range(names), (",", "],[", "\n")), _codes(labels, names)).decode().splitlines()
    ranks = repeat("") if batch.ranks is None else [f',"rank":"{decimal(rank)}"' for rank in batch.ranks]
    shared = {"exact": batch.exact, "numbered": traits.numbered or None, "wrap": traits.wrap}
    fields = {**shared, "pieces": None if traits.family else traits.names}
    middle = _json({key: value for key, value in fields.items() if value is not None})[1:-1]
    pieces = _piece_lists(labels, *traits.family) if traits.family else repeat("")
    parts = zip(grids, ranks, pieces, strict=False)
    return "".join(
        [f'{{"regions":[[{grid}]]{rank},{middle}{last}}}\n' for grid, rank, last in parts]
    ).encode()


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _piece_lists(labels: Labels, board: Board, rule: Rule) -> list[str]:
    """The field that names the pieces, for each tiling."""
    forms, (regions, which) = forms_of(board, rule), placements(labels)
    pieces = [forms[at_origin(cells)] for cells in regions]
    names = {piece: f",{_json(piece_name(piece, rule.orient))}".encode() for piece in set(pieces)}
    codes = np.pad(which.astype(np.int32) + 2, ((0, 0), (0, 1)))
    lists = spell([b"\n", b"", *map(names.__getitem__, pieces)], codes).decode().splitlines()
    return [f',"pieces":[{some[1:]}]' for some in lists]


def write_text(batches: Iterable[Batch], file: BinaryIO, format: str) -> None:
    """Write tilings as text, line or jsonl."""
    texts = (text for batch in batches if len(batch.labels) for text in _texts(batch, format))
    for number, text in enumerate(texts):
        file.write(text[1:] if format == "text" and number == 0 else text)  # no gap before the first drawing


def _texts(batch: Batch, format: str) -> Iterable[bytes]:
    labels, traits = batch.labels, batch.traits
    if format == "text":
        return spell_drawings(labels, region_sizes(labels) if traits.numbered else None, traits.wrap, b"\n")
    if format == "line":
        return (spell_lines(labels[part]) for part in slices(labels))
    return [spell_json(batch)]


def write_npy(batches: Iterable[Labels], board: Board, file: BinaryIO, total: int | None = None) -> None:
    """Write one (n, rows, cols) array without holding it. The header states n, which is `total` if known.

    If it is not, the header is mended at the end, by way of a temporary file where `file` cannot go back.
    """
    if total is None and not can_rewrite(file):
        import tempfile

        with tempfile.TemporaryFile() as spool:
            _write_array(batches, board, spool, None)
            spool.seek(0)
            shutil.copyfileobj(spool, file)
    else:
        _write_array(batches, board, file, total)


def _write_array(batches: Iterable[Labels], board: Board, file: BinaryIO, total: int | None) -> None:
    label_type = np.dtype(board.label_type)

    def write_header(n: int) -> None:
        # NumPy pads the header so that the first axis can grow in place.
        header = {"descr": label_type.str, "fortran_order": False, "shape": (n, board.rows, board.cols)}
        np.lib.format.write_array_header_1_0(file, header)

    start = file.tell() if total is None else 0
    write_header(total or 0)
    written = 0
    for labels in batches:
        file.write(np.ascontiguousarray(labels, label_type).ravel().view(np.uint8).data)
        written += len(labels)
    if total is None:
        end = file.tell()
        file.seek(start)
        write_header(written)
        file.seek(end)
