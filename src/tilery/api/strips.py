"""What holds for boards of one width and any length: tables of counts, and the recurrence."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Literal, Unpack, overload

from tilery.api.options import Options, Question, question_and_resources
from tilery.counting import engine, restate
from tilery.model.board import SHORTEST_WRAP, Board, can_wrap
from tilery.model.empty import why_empty
from tilery.model.errors import InputError, LimitError
from tilery.model.numbers import whole_number
from tilery.model.ranges import Range, RangeLike, parse_range
from tilery.model.rule import Rule
from tilery.model.symmetry import symmetries_of
from tilery.system.callers import public_call
from tilery.system.resources import Resources

if TYPE_CHECKING:
    from tilery.counting.reference.recurrence import Recurrence
    from tilery.counting.sequences.minimal import MinimalRecurrence
    from tilery.render.display import Diagram

Shape = tuple[int, int]

MAX_BOARDS = 100_000


@public_call
def count_table(
    rows: RangeLike, cols: RangeLike = None, *, up_to_symmetry: bool = False, **options: Unpack[Options]
) -> dict[Shape, int]:
    """The count for each of these numbers of rows and of columns, keyed by (rows, cols).

    Each is given like `size`, and without `cols` the boards are square. The options are those of `tilings`.
    One pass gives all lengths of a width. A board that lacks the rule's symmetry is left out, as is one that
    is too small to wrap. With `size="n"`, each board's regions have as many cells as it has columns.

    >>> count_table("1..4", 3, size=3)
    {(1, 3): 1, (2, 3): 3, (3, 3): 10, (4, 3): 23}
    """
    if size_is_n := means_columns(options.get("size")):
        options["size"] = None
    question, resources = question_and_resources(options)
    return count_shapes(table_shapes(rows, cols), question, resources, up_to_symmetry, size_is_n)


def means_columns(size: object) -> bool:
    """Whether a table's `size` is the letter n, which stands for each board's number of columns."""
    return isinstance(size, str) and size.strip().lower() == "n"


def parse_sides(spec: RangeLike, name: str) -> list[int]:
    spans = parse_range(spec, f"number of {name}").spans
    ranges = [range(low, high + 1) for low, high in spans if high is not None]
    if len(ranges) < len(spans):
        raise InputError(f"the range of {name} needs an end, as in 1..10")
    if sum(map(len, ranges)) > MAX_BOARDS:
        raise _too_many()
    return [side for sides in ranges for side in sides]


def table_shapes(rows: RangeLike, cols: RangeLike) -> list[Shape]:
    heights = parse_sides(rows, "rows")
    if cols is None:
        return [(side, side) for side in heights]
    widths = parse_sides(cols, "columns")
    if len(heights) * len(widths) > MAX_BOARDS:
        raise _too_many()
    return [(height, width) for height in heights for width in widths]


def _too_many() -> LimitError:
    return LimitError(f"a table holds at most {MAX_BOARDS:,} boards")


def count_shapes(
    shapes: Iterable[Shape],
    question: Question,
    resources: Resources,
    up_to_symmetry: bool = False,
    size_is_n: bool = False,
) -> dict[Shape, int]:
    if question.has_givens:
        raise InputError("givens are drawn on one board, so they have no meaning in a table of many")
    rule, wrap = question.rule, question.wrap
    if size_is_n and rule.pieces:
        raise InputError("`size` n gives each board its own size of region, but `pieces` have fixed sizes")
    boards = [Board(*shape, wrap=wrap) for shape in shapes if can_wrap(*shape, wrap)]
    if not boards:
        raise InputError(
            f"no board of the table can be a {wrap}: a side that wraps has {SHORTEST_WRAP} cells or more"
        )
    if rule.symmetries:
        boards = [board for board in boards if set(rule.symmetries) <= set(symmetries_of(board))]
        if not boards:
            raise InputError(
                f"no board of the table has {' and '.join(rule.symmetries)} symmetry: none is square"
            )
    rules = {board: replace(rule, sizes=Range.of(board.cols)) if size_is_n else rule for board in boards}
    if not (wrap or up_to_symmetry) and rule.conditions <= engine.SAME_AT_EVERY_LENGTH:
        return _count_in_passes(rules, resources)
    count = engine.count_classes if up_to_symmetry else engine.count_by
    # The widest goes first, so that a table which is out of reach is refused at once.
    widest_first = sorted(boards, key=lambda board: (min(board.rows, board.cols), board.area), reverse=True)
    counts = {board: count(board, rules[board], resources, None).get(0, 0) for board in widest_first}
    return {(board.rows, board.cols): counts[board] for board in boards}


def _count_in_passes(rules: dict[Board, Rule], resources: Resources) -> dict[Shape, int]:
    """One pass counts all the boards of one narrow side. A wide board joins it transposed, with its rule."""
    transposed = {rule: rule.moved(Board(1, 1), "diagonal") for rule in set(rules.values())}
    scans = {
        (b.rows, b.cols): (b.cols, b.rows, transposed[rule]) if b.cols > b.rows else (b.rows, b.cols, rule)
        for b, rule in rules.items()
    }
    lengths: dict[tuple[int, Rule], list[int]] = defaultdict(list)
    for length, width, scanned in scans.values():
        if length * width > 1000 or not why_empty(Board(length, width), scanned):
            lengths[width, scanned].append(length)
    counts = {
        (width, scanned): engine.count_lengths(width, lengths[width, scanned], scanned, resources)
        for width, scanned in sorted(lengths, key=lambda key: key[0], reverse=True)
    }
    return {shape: counts.get(scan[1:], {}).get(scan[0], 0) for shape, scan in scans.items()}


@overload
def recurrence(
    width: int,
    *,
    minimal: Literal[False] = False,
    count_states: Literal[False] = False,
    **options: Unpack[Options],
) -> Recurrence: ...
@overload
def recurrence(width: int, *, minimal: Literal[True], **options: Unpack[Options]) -> MinimalRecurrence: ...
@overload
def recurrence(width: int, *, count_states: Literal[True], **options: Unpack[Options]) -> int: ...
@public_call
def recurrence(
    width: int, *, minimal: bool = False, count_states: bool = False, **options: Unpack[Options]
) -> Recurrence | MinimalRecurrence | int:
    """The slice states of boards `width` cells wide, and the steps from one row to the next.

    The options are those of `tilings`. The result has `equations()`, `matrix()` and `as_json()`.
    With `minimal` it is the shortest linear recurrence of the counts instead, and with `count_states` only
    the number of states.

    >>> recurrence(3, size=3, minimal=True).coefficients
    (1, 2, 6, 1, 0, -1)
    """
    width = whole_number(width, "the width")
    return recurrence_of(width, *question_and_resources(options), minimal, count_states)


def recurrence_of(
    width: int, question: Question, resources: Resources, minimal: bool = False, count_states: bool = False
) -> Recurrence | MinimalRecurrence | int:
    from tilery.counting.reference.recurrence import recurrence as derive

    if minimal and count_states:
        raise InputError("`minimal` and `count_states` ask for different results: keep one of them")
    if question.has_givens:
        raise InputError("givens are drawn on one board, but a recurrence is for boards of every length")
    rule, wrap = question.rule, question.wrap
    if count_states:
        from tilery.counting.sequences import state_count

        return state_count.count_states(width, rule, resources, wrap)
    if minimal:
        from tilery.counting.sequences.minimal import minimal_recurrence

        # Only the counts matter, so the rule may be put in a form that has fewer states.
        found = derive(width, rule if wrap else restate.for_counting(rule), resources, wrap)
        return minimal_recurrence(found, resources)
    return derive(width, rule, resources, wrap)


def recurrence_diagram(recurrence: Recurrence, *, states: bool = False) -> Diagram:
    """A picture of the steps of a recurrence, or of its `states` alone."""
    from tilery.render.figures.method import states_diagram, steps_diagram

    if not hasattr(recurrence, "states"):
        raise InputError("a picture shows states and steps, which `minimal` and `count_states` leave out")
    return states_diagram(recurrence) if states else steps_diagram(recurrence)
