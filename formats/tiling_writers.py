"""Tilings as lines, JSON and NumPy files."""

from __future__ import annotations

import json
import shutil
import string
from collections.abc import Iterable, Iterator
from typing import BinaryIO

import numpy as np

from ..model.batch import Batch
from ..model.board import Board, Labels
from ..model.labels import region_sizes
from ..model.numbers import decimal
from ..system.files import can_rewrite
from .box_writers import text_drawings

LETTERS = string.ascii_uppercase + string.ascii_lowercase
_CODES = np.frombuffer((LETTERS + ".").encode(), np.uint8)  # a hole's -1 picks the dot


def to_lines(labels: Labels) -> list[str]:
    """Each tiling of an (n, rows, cols) batch as `AAB/ACB`, or as `0,0,1/0,2,1` past 52 regions.

    A tiling of one row keeps its closing slash, or a list of them would read as one plain grid.
    """
    n, rows, cols = labels.shape
    page = np.full((n, rows, cols + 1), ord("/"), np.uint8)
    page[..., :-1] = _CODES[np.minimum(labels, len(LETTERS))]
    length = rows * (cols + 1)
    text = page.tobytes().decode()
    lines = [text[start : start + length - (rows > 1)] for start in range(0, len(text), length)]
    for index in np.flatnonzero(labels.max(axis=(1, 2)) >= len(LETTERS)):
        lines[index] = _in_numbers(labels[index])
    return lines


def _in_numbers(labels: Labels) -> str:
    rows, cols = map(int, labels.shape)
    # In a single column the comma still marks where a number ends.
    texts = [",".join("." if n < 0 else str(n) for n in row) + "," * (cols == 1) for row in labels.tolist()]
    return "/".join(texts) + "/" * (rows == 1)


def json_objects(batch: Batch) -> Iterator[dict[str, object]]:
    """The JSON object of each tiling. What is not known, or does not apply, is left out."""
    traits = batch.traits
    for labels, rank in batch.ranked():
        fields = {
            "regions": labels.tolist(),
            "rank": None if rank is None else decimal(rank),
            "exact": batch.exact,
            "numbered": traits.numbered or None,
            "wrap": traits.wrap,
            "pieces": traits.pieces(labels),
        }
        yield {key: value for key, value in fields.items() if value is not None}


def write_text(batches: Iterable[Batch], file: BinaryIO, format: str) -> None:
    """Write tilings as text, line or jsonl."""
    gap = "\n\n" if format == "text" else "\n"
    lead = ""
    for batch in batches:
        if len(batch.labels):
            file.write((lead + gap.join(_texts(batch, format)) + "\n").encode())
            lead = gap[1:]


def _texts(batch: Batch, format: str) -> list[str]:
    if format == "text":
        numbers = region_sizes(batch.labels) if batch.traits.numbered else None
        return text_drawings(batch.labels, numbers, batch.traits.wrap)
    if format == "line":
        return to_lines(batch.labels)
    return [json.dumps(fields, separators=(",", ":")) for fields in json_objects(batch)]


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
        file.write(labels.astype(label_type, copy=False).tobytes())
        written += len(labels)
    if total is None:
        end = file.tell()
        file.seek(start)
        write_header(written)
        file.seek(end)
