"""What holds for boards of one width and any length: tables of counts, and the recurrence."""

from collections import defaultdict
from dataclasses import replace
from functools import partial
from itertools import product
from typing import TYPE_CHECKING, Annotated, Literal, Unpack, overload

from tilery.counting import engine
from tilery.counting.equivalent_rules import for_counting
from tilery.families.options import StripOptions, UpToSymmetry, UpToTurns, class_maps, rule_of
from tilery.model.board import SHORTEST_WRAP, Board, can_wrap
from tilery.model.check import check_fit
from tilery.model.empty import why_empty
from tilery.model.errors import InputError, LimitError
from tilery.model.lattices import SQUARE
from tilery.model.numbers import whole_number
from tilery.model.options import SWITCH, Option, ValueType, read_options
from tilery.model.ranges import Range, RangeLike, parse_range
from tilery.model.rule import Rule
from tilery.model.symmetry import symmetries_of
from tilery.saving.picture import Diagram, Draw
from tilery.saving.subjects import ANY_PICTURE, DIAGRAM_TOLERATES, Subject
from tilery.system.callers import public_call
from tilery.system.resources import Resources, make_resources

if TYPE_CHECKING:
    from tilery.counting.reference.recurrence import Recurrence
    from tilery.counting.sequences.minimal import MinimalRecurrence

Shape = tuple[int, int]

MAX_BOARDS = 100_000

_sides = partial(Option, "Boards", ValueType("RANGE", several=True))
_result = partial(Option, "Result", SWITCH)
Rows = Annotated[RangeLike, _sides("The numbers of rows: 5, 1..10 or 2,4,6.", required=True)]
Cols = Annotated[RangeLike, _sides("The numbers of columns.", usual="square boards only")]
Minimal = Annotated[bool, _result("The shortest linear recurrence of the counts.")]
CountStates = Annotated[bool, _result("Only the number of slice states.")]
States = Annotated[bool, _result("A picture of the states alone, without the steps.")]


@public_call
def count_table(
    rows: Rows,
    cols: Cols = None,
    *,
    up_to_symmetry: UpToSymmetry = False,
    up_to_turns: UpToTurns = False,
    **options: Unpack[StripOptions],
) -> dict[Shape, int]:
    """The count for each of these numbers of rows and of columns, keyed by (rows, cols).

    Each is given like `size`, and without `cols` the boards are square. The options are those of `tilings`,
    without the givens. One pass gives all lengths of a width. A board that lacks the rule's symmetry is left
    out, as is one that is too small to wrap.
    With `size="n"`, each board's regions have as many cells as it has columns.

    >>> count_table("1..4", 3, size=3)
    {(1, 3): 1, (2, 3): 3, (3, 3): 10, (4, 3): 23}
    """
    size_is_n = str(options.get("size")).strip().lower() == "n"
    settings = read_options(StripOptions, {**options, "size": None} if size_is_n else options)
    lattice, wrap, resources = settings.lattice or SQUARE, settings.wrap, make_resources(settings)
    rule = rule_of(settings, lattice)
    if size_is_n and rule.pieces:
        raise InputError("`size` n gives each board its own size of region, but `pieces` have fixed sizes")
    shapes = [shape for shape in table_shapes(rows, cols) if can_wrap(*shape, wrap, lattice)]
    boards = [Board(*shape, wrap=wrap, geometry=lattice) for shape in shapes]
    if not boards:
        reason = f"a side that wraps has {SHORTEST_WRAP} cells or more"
        reason += ", and whole repeats of the lattice" * (not lattice.has_squares)
        raise InputError(f"no board of the table can be a {wrap}: {reason}")
    if maps := rule.symmetries:
        boards = [board for board in boards if set(maps) <= set(symmetries_of(board))]
        if not boards:
            reason = "none is square" if lattice.has_squares else "no outline has it"
            raise InputError(f"no board of the table has {' and '.join(maps)} symmetry: {reason}")
    check_fit(boards[0], rule)
    rules = {board: replace(rule, sizes=Range.of(board.cols)) if size_is_n else rule for board in boards}
    up_to = class_maps(up_to_symmetry, up_to_turns, lattice)
    if lattice is SQUARE and not (wrap or up_to) and rule.conditions <= engine.SAME_AT_EVERY_LENGTH:
        return _count_in_passes(rules, resources)
    # The widest goes first, so that a table which is out of reach is refused at once.
    widest_first = sorted(boards, key=lambda board: (min(board.rows, board.cols), board.area), reverse=True)
    counts = {board: engine.count(board, rules[board], resources, up_to) for board in widest_first}
    return {(board.rows, board.cols): counts[board] for board in boards}


def table_shapes(rows: RangeLike, cols: RangeLike = None) -> list[Shape]:
    """The (rows, cols) of each board that `count_table` is asked about, even one that it leaves out."""
    heights = _sides_in(rows, "rows", MAX_BOARDS)
    if cols is None:
        return [(side, side) for side in heights]
    return list(product(heights, _sides_in(cols, "columns", MAX_BOARDS // len(heights))))


def _sides_in(spec: RangeLike, name: str, most: int) -> list[int]:
    """The numbers in a range, of which there may be at `most` so many."""
    sides = parse_range(spec, f"number of {name}")
    if sides.most is None:
        raise InputError(f"the range of {name} needs an end, as in 1..10")
    if sum((high or low) - low + 1 for low, high in sides.spans) > most:
        raise LimitError(f"a table holds at most {MAX_BOARDS:,} boards")
    return sides.up_to(sides.most)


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
    **options: Unpack[StripOptions],
) -> "Recurrence": ...
@overload
def recurrence(
    width: int, *, minimal: Literal[True], **options: Unpack[StripOptions]
) -> "MinimalRecurrence": ...
@overload
def recurrence(width: int, *, count_states: Literal[True], **options: Unpack[StripOptions]) -> int: ...
@public_call
def recurrence(
    width: int,
    *,
    minimal: Minimal = False,
    count_states: CountStates = False,
    **options: Unpack[StripOptions],
) -> "Recurrence | MinimalRecurrence | int":
    """The slice states of boards `width` cells wide, and the steps from one row to the next.

    The options are those of `count_table`. The result has `equations()`, `matrix()` and `as_json()`.
    With `minimal` it is the shortest linear recurrence of the counts instead, and with `count_states` only
    the number of states.

    >>> recurrence(3, size=3, minimal=True).coefficients
    (1, 2, 6, 1, 0, -1)
    """
    from tilery.counting.reference.recurrence import recurrence as derive

    width, settings = whole_number(width, "the width"), read_options(StripOptions, options)
    if settings.lattice not in (None, SQUARE):
        raise InputError("a recurrence is for the square `lattice`: on another, `table` gives the counts")
    rule, wrap, resources = rule_of(settings, SQUARE), settings.wrap, make_resources(settings)
    if minimal and count_states:
        raise InputError("`minimal` and `count_states` ask for different results: keep one of them")
    if count_states:
        from tilery.counting.sequences import state_count

        return state_count.count_states(width, rule, resources, wrap)
    if minimal:
        from tilery.counting.sequences.minimal import minimal_recurrence

        # Only the counts matter, so the rule may be put in a form that has fewer states.
        found = derive(width, rule if wrap else for_counting(rule), resources, wrap)
        return minimal_recurrence(found, resources)
    return derive(width, rule, resources, wrap)


@public_call
def recurrence_diagram(
    recurrence: "Recurrence | int", *, states: States = False, **options: Unpack[StripOptions]
) -> Diagram:
    """A picture of the steps of a recurrence, or of its `states` alone.

    In place of a recurrence it takes a width and the options, from which it finds one.
    """
    from tilery.render.figures.recurrences import blank_state_scene, draw_steps, states_scene

    if not hasattr(recurrence, "states") and not (type(recurrence) is int and recurrence > 0):
        raise InputError("a picture shows states and steps, which `minimal` and `count_states` leave out")
    if options and not isinstance(recurrence, int):
        raise InputError(f"`{next(iter(options))}` needs a width: this recurrence has its rule already")

    def start() -> Draw:
        found = _recurrence(recurrence, **options) if isinstance(recurrence, int) else recurrence
        return partial(states_scene, found) if states else draw_steps(found)

    width = recurrence if isinstance(recurrence, int) else recurrence.width
    subject = Subject("a list of states", ANY_PICTURE | {"columns"}, DIAGRAM_TOLERATES)
    return Diagram(start, subject, partial(blank_state_scene, width))


_recurrence = recurrence  # A parameter of `recurrence_diagram` hides the function's own name.
