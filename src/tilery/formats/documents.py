"""Joining lines of JSON into one document."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice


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
