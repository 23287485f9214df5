"""Writing tilings as drawings, lines, JSON, CSV and NumPy files."""

import json
import shutil
import string
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from tilery.formats.box_writers import drawing_speller
from tilery.formats.documents import json_document
from tilery.formats.spelling import code_type, spell, spell_rows
from tilery.formats.staggered import is_staggered
from tilery.model.batch import Batch, slices
from tilery.model.board import Board, Labels
from tilery.model.errors import InputError
from tilery.model.graph import Graph
from tilery.model.labels import region_sizes
from tilery.model.lattices import SQUARE
from tilery.model.numbers import decimals
from tilery.model.pieces import check_named
from tilery.system.files import can_rewrite

LETTERS = string.ascii_uppercase + string.ascii_lowercase
TILING_FORMATS = ("text", "line", "letters", "jsonl", "json", "csv", "npy")


def write_tilings(
    batches: Iterable[Batch],
    file: BinaryIO,
    format: str,
    board: Board | None,
    total: int | None,
    threads: int,
) -> None:
    """Write tilings in one of TILING_FORMATS. Their `board` and their `total` are given if they are known."""
    if format == "json":
        texts = (_speller(batch, "jsonl")(part) for batch in batches for part in slices(batch.labels))
        lines = (line for text in texts for line in text.decode().splitlines())
        file.writelines(part.encode() for part in json_document(lines))
    elif format == "csv":
        _write_csv(batches, file)
    elif format == "npy":
        if board is None:
            first = next(rest := iter(batches))
            board, batches = (
                Board.from_mask(first.labels[0] >= 0, None, first.traits.geometry),
                chain([first], rest),
            )
        _write_npy(batches, board, file, total)
    else:
        write_text(batches, file, format, threads)


def spell_lines(labels: Labels) -> bytes:
    """Each tiling of an (n, rows, cols) batch on a line, as `AAB/ACB`, or as `0,0,1/0,2,1` past 52 regions.

    A tiling of one row keeps its closing slash, or a list of them would read as one plain grid.
    """
    _, rows, cols = labels.shape
    end = "/" * (rows == 1) + "\n"
    words = _words(".", LETTERS, ("", "/", end))
    codes = _codes(labels, len(LETTERS))
    if (most := int(labels.max())) >= len(LETTERS):
        comma = "," * (cols == 1)  # Even in a single column, a comma marks the end of a number.
        in_numbers = labels.max(axis=(1, 2)) >= len(LETTERS)
        codes = np.where(in_numbers[:, None], _codes(labels, most + 1, len(words)), codes)
        words = words + _words(".", range(most + 1), (",", comma + "/", comma + end))
    return spell(words, codes)


@lru_cache(maxsize=4)
def _words(hole: str, names: Sequence[object], endings: tuple[str, str, str]) -> list[bytes]:
    """A hole and each region's name with each ending: within a row, after a row, and after the last row."""
    return [f"{name}{ending}".encode() for ending in endings for name in (hole, *names)]


def _codes(labels: Labels, names: int, first: int = 0) -> NDArray[Any]:
    """For each tiling, the codes of its cells. The `_words` for so many `names` start at code `first`."""
    endings = np.zeros(labels.shape[1:], code_type(first + 3 * (names + 1)))
    endings[:, -1], endings[-1, -1] = 1, 2
    return np.ascontiguousarray(labels.reshape(len(labels), -1) + (endings.ravel() * (names + 1) + first + 1))


def spell_json(batch: Batch) -> bytes:
    """Each tiling as a JSON object on a line. What is not known, or does not apply, is left out."""
    labels, traits, count = batch.labels, batch.traits, len(batch.labels)
    names = int(labels.max()) + 1
    depth = 1 if isinstance(traits.geometry, Graph) else 2
    words = list(_words("-1", range(names), (",", "],[", "]" * depth)))

    def add(*texts: str) -> NDArray[np.intp]:
        words.extend(map(str.encode, texts))
        return np.arange(len(words) - len(texts), len(words))

    columns = [add('{"regions":' + "[" * depth), _codes(labels, names)]
    if batch.ranks is not None:
        columns += [add(',"rank":"'), add(*decimals(batch.ranks))[:, None], add('"')]
    shared = {"exact": batch.exact, "numbered": traits.numbered or None, "wrap": traits.wrap}
    shared["lattice"] = None if traits.geometry is SQUARE else traits.geometry.name
    fields = {**shared, "pieces": None if traits.family else traits.names}
    columns.append(add("," + _json({key: value for key, value in fields.items() if value is not None})[1:-1]))
    if traits.family:
        named, which = batch.named_regions()
        pieces = list(map(_json, named))
        later = add(*(f",{name}" for name in pieces), "")  # Past a tiling's last region, -1 picks the "".
        columns += [add(',"pieces":['), add(*pieces)[which[:, :1]], later[which[:, 1:]], add("]")]
    return spell_rows(words, count, *columns, add("}\n"))


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def spell_letters(batch: Batch) -> bytes:
    """Like `spell_lines`, with each cell as the first letter of its piece's name, or as # if it has none."""
    labels, (names, which) = batch.labels, batch.named_regions()
    check_named(names)
    letters = np.array([LETTERS.find(name[:1] or "#") % (len(LETTERS) + 1) for name in names])
    flat = labels.reshape(len(labels), -1)
    cells = np.where(flat < 0, -1, letters[np.take_along_axis(which, flat.astype(np.intp), axis=1)])
    words = _words(".", LETTERS + "#", ("", "/", "/" * (labels.shape[1] == 1) + "\n"))
    return spell(words, _codes(cells.reshape(labels.shape).astype(np.int16), len(LETTERS) + 1))


def spell_spaced(batch: Batch) -> bytes:
    """Tilings whose cells boxes cannot show, as rows of labels that each follow a blank line.

    Rows that the lattice shifts are indented. A numbered tiling has the sizes of its regions for labels.
    """
    numbered, staggered = batch.traits.numbered, is_staggered(batch.traits.geometry)
    numbered &= not isinstance(batch.traits.geometry, Graph)  # Its rows are read back as labels.
    lines = []
    for labels in batch.labels:
        values = np.where(labels < 0, -1, region_sizes(labels)) if numbered else labels
        names = LETTERS if not numbered and values.max() < len(LETTERS) else range(values.max() + 1)
        width = len(str(names[values.max()]))
        cells = [f"{name:>{width}}" for name in (*names, ".")]
        indent, end = " " * ((width + 1) // 2 * staggered), " /" * (len(labels) == 1)
        rows = (" ".join(cells[value] for value in row) + end for row in values.tolist())
        lines += ["", *(indent * (number % 2) + row for number, row in enumerate(rows))]
    return "".join(f"{line}\n" for line in lines).encode()


def write_text(batches: Iterable[Batch], file: BinaryIO, format: str, threads: int = 1) -> None:
    """Write tilings as text, line, letters or jsonl."""
    skip = int(format == "text")  # There is no blank line before the first drawing.
    with ThreadPoolExecutor(threads) as pool:
        for batch in batches:
            parts = list(slices(batch.labels))
            each = pool.map if threads > 1 and len(parts) > 1 else map
            for text in each(_speller(batch, format), parts):
                file.write(text[skip:])
                skip = 0


def _speller(batch: Batch, format: str) -> Callable[[slice], bytes]:
    labels, traits = batch.labels, batch.traits
    if format == "text" and traits.geometry is not SQUARE:
        return lambda part: spell_spaced(replace(batch, labels=labels[part]))
    if format == "text":
        return drawing_speller(labels, region_sizes(labels) if traits.numbered else None, traits.wrap, b"\n")
    if format == "line":
        return lambda part: spell_lines(labels[part])
    if format == "letters":
        return lambda part: spell_letters(replace(batch, labels=labels[part]))
    return lambda part: spell_json(
        replace(batch, labels=labels[part], ranks=batch.ranks and batch.ranks[part])
    )


def _write_csv(batches: Iterable[Batch], file: BinaryIO) -> None:
    """Each tiling as a grid of region numbers, with -1 in a hole. An empty line separates the grids.

    Where one empty line could be taken for a gap inside a grid, there are two: between grids of one row, and
    between grids that differ in height.
    """
    height = None
    for labels in (labels for batch in batches for labels in batch.labels):
        rows = "".join(",".join(map(str, row)) + "\n" for row in labels.tolist())
        gap = "" if height is None else "\n" if len(labels) == height > 1 else "\n\n"
        file.write((gap + rows).encode())
        height = len(labels)


def _write_npy(batches: Iterable[Batch], board: Board, file: BinaryIO, total: int | None) -> None:
    """Write one (n, rows, cols) array without holding it. The header states n, which is `total` if known.

    Otherwise the header is rewritten at the end, through a temporary file if `file` cannot be rewritten.
    """
    if total is None and not can_rewrite(file):
        import tempfile

        with tempfile.TemporaryFile() as spool:
            _write_array(batches, board, spool, None)
            spool.seek(0)
            shutil.copyfileobj(spool, file)
    else:
        _write_array(batches, board, file, total)


def _write_array(batches: Iterable[Batch], board: Board, file: BinaryIO, total: int | None) -> None:
    label_type = np.dtype(board.label_type)

    def write_header(n: int) -> None:
        # NumPy pads the header so that the first axis can grow in place.
        header = {"descr": label_type.str, "fortran_order": False, "shape": (n, *board.shape)}
        np.lib.format.write_array_header_1_0(file, header)

    start = file.tell() if total is None else 0
    write_header(total or 0)
    written = 0
    for labels in (batch.labels for batch in batches):
        if labels.shape[1:] != (shape := (board.rows, board.cols)):
            raise InputError(f"a .npy file holds tilings of one shape, not {shape} and {labels.shape[1:]}")
        file.write(np.ascontiguousarray(labels, label_type).ravel().view(np.uint8).data)
        written += len(labels)
    if total is None:
        end = file.tell()
        file.seek(start)
        write_header(written)
        file.seek(end)
