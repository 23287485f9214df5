"""The options that state a family, and the board and the rule that they make."""

from collections.abc import Iterable
from dataclasses import fields, replace
from functools import partial
from typing import Annotated, Any, TypedDict

from tilery.families.box import PiecesLike, parse_box, written_entries
from tilery.formats.givens import EdgesLike, LabelsLike, PartialGrid, parse_edges, parse_partial_grid
from tilery.formats.text import at
from tilery.model.board import WRAPS, Board
from tilery.model.check import check_fit
from tilery.model.errors import InputError
from tilery.model.givens import Givens, checked_edges
from tilery.model.options import MAP_NAMES, SWITCH, Option, Settings, ValueType, choice, number, numbers
from tilery.model.pieces import DRAWINGS, ORIENTS, piece_name
from tilery.model.ranges import ANY_NUMBER, Range, RangeLike
from tilery.model.rule import Rule
from tilery.model.symmetry import MAPS, TURNS
from tilery.sampler.seeds import Seed
from tilery.system.resources import Scheduler, WorkOptions, current_reporter

_rule = partial(Option, "Rule")
_given = partial(Option, "Givens")
_draw = partial(Option, "Random draws")
_GRID = ValueType("FILE", lambda value, name: parse_partial_grid(value, f"the {name.strip('`')} grid"))
_EDGES = ValueType("EDGE", lambda value, _name: parse_edges(value))
_SEED = ValueType("N", typed=int)  # The sampler checks it, since it may be a generator.
_SETS = ("dominoes", "trominoes", "tetrominoes", "pentominoes", "hexominoes", "heptominoes", "octominoes")
_PIECES = ValueType(
    "NAMES|FILE",
    words=(*_SETS, *DRAWINGS),
    several=True,
    example="T4=2,L4",
    refuse_file=partial(written_entries, orient="free"),
)
_WALLS, _COPIES = numbers("number of walls", 0), numbers("number of copies", 0)
_MAPS = ", ".join(MAP_NAMES.words)

# These options are shared with other calls.
SIZE = _rule(numbers("size"), "The sizes a region may have: 9, 2..3, 3.., ..4 or 1,4.", label="region size")
Walls = Annotated[RangeLike, _rule(_WALLS, "The number of walls between cells. Fewer is more compact.")]
Symmetry = Annotated[str | Iterable[str] | None, _rule(MAP_NAMES, f"The regions are unchanged by: {_MAPS}.")]
NoCuts = Annotated[bool, _rule(SWITCH, "No straight wall cuts the board in two (fault-free).")]
Wrap = Annotated[str | None, _rule(choice("wrap", WRAPS), "Opposite sides of the board meet.")]
Count = Annotated[int, _draw(number(0), "How many to make.", 1, flags=("-n",), required=True)]
DrawSeed = Annotated[Seed, _draw(_SEED, "The same seed gives the same result.", usual="a new one")]
Approximate = Annotated[bool, _draw(SWITCH, "Draw from a Markov chain: nearly uniform, or refused.")]
Sweeps = Annotated[
    int | None, _draw(number(), "The length of each run of the chain.", usual="enough to be nearly uniform")
]
UpToSymmetry = Annotated[bool, _rule(SWITCH, "Take turned and flipped copies of a tiling as one.")]
UpToTurns = Annotated[bool, _rule(SWITCH, "Take turned copies of a tiling as one, but not flipped ones.")]


class GivenOptions(TypedDict, total=False):
    """The options that draw a part of a tiling beforehand."""

    given: Annotated[LabelsLike | None, _given(_GRID, "Each label of this grid is one whole region.")]
    begun: Annotated[LabelsLike | None, _given(_GRID, "Each label of this grid begins a region.")]
    wall: Annotated[EdgesLike | None, _given(_EDGES, "A wall at an edge such as r2c3-r2c4.", repeats=True)]
    no_wall: Annotated[EdgesLike | None, _given(_EDGES, "An edge that is not a wall.", repeats=True)]


class RuleOptions(TypedDict, total=False):
    """The options that say which tilings count, on a board of any size."""

    size: Annotated[RangeLike, SIZE]
    regions: Annotated[RangeLike, _rule(numbers("number of regions"), "The number of regions.")]
    walls: Walls
    fillomino: Annotated[bool, _rule(SWITCH, "No two regions of one size share a side.")]
    pieces: Annotated[PiecesLike | None, _rule(_PIECES, "Only these shapes: I2,L3=2, pentominoes or a file.")]
    copies: Annotated[RangeLike, _rule(_COPIES, "Copies of each piece that has no number.", usual="any")]
    once: Annotated[bool, _rule(SWITCH, "Each piece exactly once.")]
    orient: Annotated[str | None, _rule(choice("orientation", ORIENTS), "How pieces may lie.", usual="free")]
    rectangles: Annotated[bool, _rule(SWITCH, "Every region is a rectangle.")]
    no_crossings: Annotated[bool, _rule(SWITCH, "Four walls never meet at a point (tatami).")]
    no_cuts: NoCuts
    symmetry: Symmetry
    wrap: Wrap


class StripOptions(RuleOptions, WorkOptions, total=False):
    scheduler: Scheduler


class FamilyOptions(RuleOptions, GivenOptions, WorkOptions, total=False):
    scheduler: Scheduler


class DrawOptions(TypedDict, total=False):
    """How tilings are drawn."""

    approximate: Approximate
    sweeps: Sweeps
    no_table: Annotated[bool, _draw(SWITCH, "Draw dominoes or T-tetrominoes exactly, with no table or rank.")]


def approximate_notice(things: str, sweeps: int | None) -> str:
    """What may be said of approximate draws, given the length that the user has set for them, if any."""
    if sweeps is None:
        return f"approximate: {things} are nearly uniform, with no claim to be exact"
    return f"approximate: {things} are not checked to be near uniform, since `sweeps` sets the chain's length"


def class_maps(up_to_symmetry: bool, up_to_turns: bool) -> tuple[str, ...]:
    """The maps that put tilings in one class. There are none if every tiling counts."""
    if up_to_symmetry and up_to_turns:
        raise InputError(
            "`up_to_symmetry` takes flipped copies as one and `up_to_turns` does not: keep one of them"
        )
    return tuple(MAPS) if up_to_symmetry else TURNS if up_to_turns else ()


def rule_of(settings: Settings) -> Rule:
    """The rule without its givens. Options that contradict each other on every board are refused."""
    rule = Rule(
        sizes=settings.size or Range(),
        regions=settings.regions,
        walls=settings.walls,
        fillomino=settings.fillomino,
        orient=settings.orient or "free",
        symmetries=settings.symmetry or (),
        rectangles=settings.rectangles,
        no_crossings=settings.no_crossings,
        no_cuts=settings.no_cuts,
    )
    return _with_pieces(rule, settings)


def with_givens(rule: Rule, board: Board, settings: Settings) -> Rule:
    """`rule` with the givens of `settings` added. It is refused if it has no meaning on `board`."""
    drawn = Givens(checked_edges(board, settings.wall or ()), checked_edges(board, settings.no_wall or ()))
    givens = rule.givens | drawn
    for grid, whole in ((settings.given, True), (settings.begun, False)):
        if grid:
            givens |= _drawn_givens(board, grid, whole)
    if reason := givens.contradiction():
        raise InputError(f"the givens contradict each other: {reason}")
    rule = replace(rule, givens=givens.completed(board))
    check_fit(board, rule)
    return rule


def _drawn_givens(board: Board, grid: PartialGrid, whole: bool) -> Givens:
    if grid.shape != (board.rows, board.cols):
        raise InputError(f"{grid.source} is {grid.shape[0]}x{grid.shape[1]}, but the board is {board}")
    with at(grid.source):
        return Givens.drawn(board, grid.labels, whole)


def _with_pieces(rule: Rule, settings: Settings) -> Rule:
    if settings.pieces is None:
        if settings.once:
            raise InputError("`once` needs `pieces`: it asks for each of those pieces exactly once")
        if settings.copies or rule.orient != "free":
            raise InputError(f"`{'copies' if rule.orient == 'free' else 'orient'}` needs `pieces`")
        return rule
    if settings.once and settings.copies and settings.copies.only != 1:
        raise InputError(
            f"`once` asks for 1 copy of each piece, but `copies` for {settings.copies}: keep one of them"
        )
    copies = Range.of(1) if settings.once else settings.copies or ANY_NUMBER
    box = parse_box(settings.pieces, copies, rule.orient, current_reporter().notice)
    misfits = [piece for piece in box if len(piece) not in rule.sizes]
    if len(misfits) == len(box):
        raise InputError(f"none of the pieces has an allowed size ({rule.sizes})")
    for piece in misfits:
        if 0 not in box.pop(piece):
            name = piece_name(piece, rule.orient)
            raise InputError(f"the rule needs {name}, but its size is not allowed ({rule.sizes})")
    made = sum(box.values(), Range.of(0))
    if rule.regions and not (made & rule.regions).spans:
        raise InputError(f"these pieces make {made} regions, not {rule.regions}")
    return rule.with_box(box)


def narrowed(board: Board, rule: Rule, settings: Settings) -> Rule:
    """The rule of the tilings that keep both `rule` and `settings`."""
    if settings.wrap not in (None, board.wrap):
        raise InputError("`wrap` makes another board, not a narrower family: give it to tilings()")
    if rule.pieces:
        if settings.orient not in (None, rule.orient):
            raise InputError(f"this family's pieces are {rule.orient}: give another `orient` to tilings()")
        pieces = dict.fromkeys(rule.pieces) if settings.pieces is None else settings.pieces
        settings = settings.replace(orient=rule.orient, pieces=pieces)
    other = rule_of(settings)
    both = Rule(**{field.name: _both(rule, other, field.name) for field in fields(Rule)})
    ours, theirs, none = rule.box or other.box, other.box or rule.box, Range.of(0)
    box = {piece: ours.get(piece, none) & theirs.get(piece, none) for piece in ours | theirs}
    box = {piece: copies if len(piece) in both.sizes else copies & none for piece, copies in box.items()}
    # A piece that cannot be used leaves the box, unless no other is left to show that there is a box.
    both = both.with_box({piece: copies for piece, copies in box.items() if copies != none} or box)
    return with_givens(both, board, settings)


def _both(one: Rule, other: Rule, name: str) -> Any:
    """The value of a field that asks for what both rules ask. Their boxes are merged afterwards."""
    ours, theirs = getattr(one, name), getattr(other, name)
    if name not in one.conditions:
        return theirs
    if name not in other.conditions or name in ("pieces", "copies") or ours == theirs:
        return ours
    return MAP_NAMES.read(ours + theirs, name) if name == "symmetries" else ours & theirs
