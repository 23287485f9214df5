"""Headers that state the size of a grid: `3x4`, `3 4`, the same on two lines, or `4` for a square."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from tilery.formats.cells import SIZE, CellRows
from tilery.formats.grids import TextGrid, joined

_NUMBER = "[1-9][0-9]{0,5}"


def under_headers(
    grids: Iterable[TextGrid], is_header: Callable[[TextGrid], bool] | None = None
) -> Iterator[TextGrid]:
    """The grids without their headers. Each keeps the size that its header states, to be checked later.

    Two numbers above a grid that is two cells wide are its first row, unless `is_header` says otherwise.
    """
    waiting = deque(grids)
    while waiting:
        grid = waiting.popleft()
        if grid.inline:
            yield grid
            continue
        # If a blank line or a title follows the header, the header is a grid of one row by itself.
        apart = len(grid.rows) == 1 and bool(waiting)
        rows = [*grid.rows, *waiting[0].rows] if apart else grid.rows
        if not (header := _header(rows)) and is_header and _could_be_header(rows):
            header = (1, int(rows[0][0]), 2) if apart or is_header(grid) else None
        if not header or apart and header[0] > 1:
            yield grid
            continue
        top, height, width = header
        body = waiting.popleft() if apart else grid[top:]
        body = replace(body, size=(height, width), title=body.title or grid.title)
        # The header shows that a blank line among the rows does not end the grid.
        while waiting and _goes_on(body, waiting[0], height):
            body = joined([body, waiting.popleft()])
        if width == 1:  # In a single column, 12 is one cell.
            body = replace(body, rows=[["".join(row)] if len(row) > 1 else row for row in body.rows])
        # The next header may follow with no blank line.
        if end := next((n for n in (height, 2 * height) if width > 2 and _header(body.rows[n:])), None):
            waiting.appendleft(replace(body[end:], size=None, title=""))
        yield body[:end]


def _goes_on(body: TextGrid, more: TextGrid, height: int) -> bool:
    """Whether `more` can be further rows of `body`, whose header states this height."""
    fits = body.size == (height, more.shape[1]) and len(body.rows) + len(more.rows) <= height
    return fits and not (body.inline or more.inline or more.title)


def _header(rows: CellRows) -> tuple[int, int, int] | None:
    """The number of lines in the header and the size that it states, if the first rows must be a header."""
    if len(rows) < 2:
        return None
    first, below = rows[0], rows[1]
    text = first if isinstance(first, str) else " ".join(filter(None, first))
    if size := SIZE.fullmatch(text):
        is_row = not isinstance(first, str) and len(first) == len(below) == 3 and all(first)  # `3 x 3`
        return None if is_row else (1, int(size[1]), int(size[2]))
    if not isinstance(first, str):
        unlike_a_row = isinstance(below, str) or len(below) != 2
        is_pair = len(first) == 2 and re.fullmatch(f"{_NUMBER} {_NUMBER}", text)
        return (1, int(first[0]), int(first[1])) if is_pair and unlike_a_row else None
    if re.fullmatch(_NUMBER, first) and len(rows) > 2 and _states_width(below, rows[2]):
        return 2, int(first), len(rows[2])
    return (1, int(first), int(first)) if _states_width(first, below) else None


def _states_width(line: Sequence[str], below: Sequence[str]) -> bool:
    return line == str(len(below)) and len(below) > 1


def _could_be_header(rows: CellRows) -> bool:
    """Whether the first row of a grid that is two cells wide gives the size of the rest."""
    if isinstance(rows[0], str) or len(rows[0]) != 2 or rows[0][1] != "2":
        return False
    # Under the header `2 2` there may be two grids: the clues, and the regions.
    return len(rows) > 1 and rows[0][0] == str(len(rows) - 1) or (rows[0][0], len(rows)) == ("2", 5)
