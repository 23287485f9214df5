"""Files for other programs to read whole: one JSON document, and CSV grids."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import BinaryIO

from tilery.model.batch import Batch


def json_document(lines: Iterable[str]) -> Iterator[str]:
    """Lines of JSON as the parts of one document: the item itself if there is just one, or else a list."""
    rest = (line.strip() for line in lines)
    first = list(islice(rest, 2))
    if len(first) == 1:
        yield f"{first[0]}\n"
        return
    yield "["
    for number, item in enumerate(chain(first, rest)):
        yield f",\n{item}" if number else f"\n{item}"
    yield "\n]\n"


def write_csv(batches: Iterable[Batch], file: BinaryIO) -> None:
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
