"""What holds for boards of one width and any length: tables of counts, and the recurrence."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, Unpack

from ..counting import engine
from ..model.board import Board
from ..model.check import why_empty
from ..model.errors import InputError, LimitError
from ..model.numbers import whole_number
from ..model.ranges import SizesLike, parse_sizes
from ..model.rule import Rule
from ..model.symmetry import symmetries_of
from ..system.resources import Resources
from .family import Options, rule_and_resources

if TYPE_CHECKING:
    from ..counting.reference.recurrence import Recurrence
    from ..render.display import Diagram

Shape = tuple[int, int]

MAX_BOARDS = 100_000


def count_table(rows: SizesLike, cols: SizesLike, **options: Unpack[Options]) -> dict[Shape, int]:
    """The count for each of these numbers of rows and of columns, keyed by (rows, cols).

    Each is given like `size`, and the options are those of `tilings`. One pass gives all lengths of a width.
    A board that lacks the rule's symmetry is left out.

    >>> count_table("1..4", 3, size=3)
    {(1, 3): 1, (2, 3): 3, (3, 3): 10, (4, 3): 23}
    """
    rule, resources = rule_and_resources(options)
    return count_shapes(
        table_shapes(parse_sides(rows, "rows"), parse_sides(cols, "columns")), rule, resources
    )


def parse_sides(spec: SizesLike, name: str) -> list[int]:
    spans = parse_sizes(spec, f"number of {name}").spans
    ranges = [range(low, high + 1) for low, high in spans if high is not None]
    if len(ranges) < len(spans):
        raise InputError(f"the range of {name} needs an end, as in 1..10")
    if sum(map(len, ranges)) > MAX_BOARDS:
        raise _too_many()
    return [side for sides in ranges for side in sides]


def table_shapes(rows: list[int], cols: list[int]) -> list[Shape]:
    if len(rows) * len(cols) > MAX_BOARDS:
        raise _too_many()
    return [(row, col) for row in rows for col in cols]


def _too_many() -> LimitError:
    return LimitError(f"a table holds at most {MAX_BOARDS:,} boards")


def count_shapes(shapes: Iterable[Shape], rule: Rule, resources: Resources) -> dict[Shape, int]:
    boards = [Board(*shape) for shape in shapes]
    if rule.symmetry:
        boards = [board for board in boards if rule.symmetry in symmetries_of(board)]
        if not boards:
            raise InputError(f"no board of the table has {rule.symmetry} symmetry: none is square")
    # A rule that does not tell rows from columns lets each board join the pass along its narrow side.
    turnable = rule.symmetry != "mirror"
    scans = {
        (b.rows, b.cols): (b.cols, b.rows) if turnable and b.cols > b.rows else (b.rows, b.cols)
        for b in boards
    }
    lengths: dict[int, set[int]] = defaultdict(set)
    for length, width in scans.values():
        if length * width > 1000 or not why_empty(Board(length, width), rule):
            lengths[width].add(length)
    # The widest goes first, so that a table which is out of reach is refused at once.
    counts = {
        width: engine.count_lengths(width, sorted(lengths[width]), rule, resources)
        for width in sorted(lengths, reverse=True)
    }
    return {shape: counts.get(width, {}).get(length, 0) for shape, (length, width) in scans.items()}


def recurrence(width: int, **options: Unpack[Options]) -> Recurrence:
    """The slice states of boards `width` cells wide, and the steps from one row to the next.

    The options are those of `tilings`. The result has `equations()`, `matrix()` and `as_json()`.
    """
    from ..counting.reference.recurrence import recurrence as derive

    return derive(whole_number(width, "the width"), *rule_and_resources(options))


def recurrence_diagram(recurrence: Recurrence, *, states: bool = False) -> Diagram:
    """A picture of the steps of a recurrence, or of its `states` alone."""
    from ..render.method import states_diagram, steps_diagram

    return states_diagram(recurrence) if states else steps_diagram(recurrence)
