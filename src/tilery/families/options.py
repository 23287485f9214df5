"""The options that state a family, and the board and the rule that they make."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from functools import partial
from typing import Annotated, Any, TypedDict

from tilery.families.box import PiecesLike, parse_box, written_entries
from tilery.families.sums import SumOptions, with_sums
from tilery.formats.givens import EdgesLike, LabelsLike, PartialGrid, parse_edges, parse_partial_grid
from tilery.formats.text import at
from tilery.model.board import WRAPS, Board, Geometry
from tilery.model.check import check_fit
from tilery.model.errors import InputError
from tilery.model.givens import Givens, checked_edges
from tilery.model.lattice import Lattice
from tilery.model.lattices import LATTICES, SQUARE
from tilery.model.options import (
    MAP_NAMES,
    SWITCH,
    Option,
    Settings,
    ValueType,
    choice,
    number,
    numbers,
    one_of,
    some_of,
)
from tilery.model.pieces import ORIENTS, piece_name
from tilery.model.ranges import ANY_NUMBER, Range, RangeLike, parse_range
from tilery.model.rule import Rule
from tilery.model.symmetry import fewest_maps
from tilery.model.weights import Weights
from tilery.sampler.seeds import Seed
from tilery.system.resources import Scheduler, WorkOptions, current_reporter

_rule = partial(Option, "Rule")
_given = partial(Option, "Givens")
_draw = partial(Option, "Random draws")
# What these mean depends on the board, so they are read once that is known.
_GRID, _EDGES, _SIZES = ValueType("FILE"), ValueType("EDGE"), ValueType("RANGE", several=True)
_SEED = ValueType("N", typed=int)  # The sampler checks it, since it may be a generator.
_SETS = dict.fromkeys(name for lattice in LATTICES.values() for name in lattice.sets)
_LATTICE = replace(
    choice("lattice", LATTICES), read=lambda value, _name: LATTICES[one_of(value, "lattice", LATTICES)]
)
_SYMMETRIES = ("none", *dict.fromkeys(name for lattice in LATTICES.values() for name in lattice.symmetries))
_ANY_MAPS = replace(
    MAP_NAMES, read=lambda value, _name: some_of(value, "symmetry", _SYMMETRIES), words=_SYMMETRIES
)


def _refuse_piece_file(text: str, options: Mapping[str, Any]) -> None:
    written_entries(text, "free", LATTICE.read(options.get("lattice"), "lattice") or SQUARE)


_PIECES = ValueType(
    "NAMES|FILE",
    words=(*_SETS, *SQUARE.drawings),
    several=True,
    example="T4=2,L4",
    refuse_file=_refuse_piece_file,
)
_WALLS, _COPIES = numbers("number of walls", 0), numbers("number of copies", 0)
_MAPS = ", ".join(MAP_NAMES.words)

# These options are shared with other calls.
SIZE = _rule(numbers("size"), "The sizes a region may have: 9, 2..3, 3.., ..4 or 1,4.", label="region size")
Walls = Annotated[RangeLike, _rule(_WALLS, "The number of walls between cells. Fewer is more compact.")]
Symmetry = Annotated[str | Iterable[str] | None, _rule(MAP_NAMES, f"The regions are unchanged by: {_MAPS}.")]
NoCuts = Annotated[bool, _rule(SWITCH, "No straight wall cuts the board in two (fault-free).")]
Wrap = Annotated[str | None, _rule(choice("wrap", WRAPS), "Opposite sides of the board meet.")]
LATTICE = _rule(_LATTICE, "What a cell is, and which are its neighbours.", usual="square")
LatticeName = Annotated[str | None, LATTICE]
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

    size: Annotated[RangeLike, SIZE.but(type=_SIZES)]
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
    symmetry: Annotated[
        str | Iterable[str] | None,
        _rule(_ANY_MAPS, f"The regions are unchanged by: {', '.join(_SYMMETRIES)}."),
    ]
    wrap: Wrap
    lattice: LatticeName


class StripOptions(RuleOptions, WorkOptions, total=False):
    scheduler: Scheduler


class FamilyOptions(RuleOptions, GivenOptions, SumOptions, WorkOptions, total=False):
    scheduler: Scheduler


class DrawOptions(TypedDict, total=False):
    """How tilings are drawn."""

    approximate: Approximate
    sweeps: Sweeps
    no_table: Annotated[
        bool, _draw(SWITCH, "Draw dominoes, lozenges or T-tetrominoes exactly, with no table or rank.")
    ]


def approximate_notice(things: str, sweeps: int | None) -> str:
    """What may be said of approximate draws, given the length that the user has set for them, if any."""
    if sweeps is None:
        return f"approximate: {things} are nearly uniform, with no claim to be exact"
    return f"approximate: {things} are not checked to be near uniform, since `sweeps` sets the chain's length"


def class_maps(up_to_symmetry: bool, up_to_turns: bool, geometry: Geometry) -> tuple[str, ...]:
    """The maps that put tilings in one class. There are none if every tiling counts."""
    if up_to_symmetry and up_to_turns:
        raise InputError(
            "`up_to_symmetry` takes flipped copies as one and `up_to_turns` does not: keep one of them"
        )
    if not (up_to_symmetry or up_to_turns):
        return ()
    if not isinstance(geometry, Lattice):
        name = "up_to_symmetry" if up_to_symmetry else "up_to_turns"
        raise InputError(f"a graph has no turns or flips, so it takes no `{name}`")
    return tuple(geometry.maps) if up_to_symmetry else geometry.turns


def rule_of(settings: Settings, geometry: Geometry = SQUARE, by_weight: bool = False) -> Rule:
    """The rule without what `on_board` adds. Options that contradict each other on every board are refused.

    With `by_weight`, its sizes are sums of weights.
    """
    if not isinstance(geometry, Lattice):
        if settings.pieces is not None:
            raise InputError("the regions of a graph have no shapes, so it takes no `pieces`: give a `size`")
        if set(settings.symmetry or ()) - {"none"}:
            raise InputError("a graph has no turns or flips, so it takes no `symmetry`")
    lattice = geometry if isinstance(geometry, Lattice) else SQUARE
    sizes = parse_range(settings.size, "size", least=0 if by_weight else 1)
    rule = Rule(
        sizes=Range() if by_weight else sizes,
        weights=Weights((), sizes) if by_weight else None,
        regions=settings.regions,
        walls=settings.walls,
        fillomino=settings.fillomino,
        orient=settings.orient or "free",
        symmetries=fewest_maps(settings.symmetry, lattice) if settings.symmetry else (),
        rectangles=settings.rectangles,
        no_crossings=settings.no_crossings,
        no_cuts=settings.no_cuts,
    )
    return _with_pieces(rule, lattice, settings)


def on_board(rule: Rule, board: Board, settings: Settings) -> Rule:
    """`rule` with the options that speak of the cells of `board`."""
    return with_givens(with_sums(rule, board, settings), board, settings)


def with_givens(rule: Rule, board: Board, settings: Settings) -> Rule:
    """`rule` with the givens of `settings` added. It is refused if it has no meaning on `board`."""
    edges = (
        () if spec is None else parse_edges(spec, board.geometry)
        for spec in (settings.wall, settings.no_wall)
    )
    givens = rule.givens | Givens(*(checked_edges(board, some) for some in edges))
    for name, grid in given_grids(settings, board.geometry).items():
        givens |= _drawn_givens(board, grid, whole=name == "given")
    if reason := givens.contradiction(board.geometry):
        raise InputError(f"the givens contradict each other: {reason}")
    rule = replace(rule, givens=givens.completed(board))
    check_fit(board, rule)
    return rule


def given_grids(settings: Settings, geometry: Geometry = SQUARE) -> dict[str, PartialGrid]:
    """The grids of the options `given` and `begun`, where they are set."""
    specs = {"given": settings.given, "begun": settings.begun}.items()
    return {
        name: parse_partial_grid(spec, f"the {name} grid", geometry)
        for name, spec in specs
        if spec is not None
    }


def _drawn_givens(board: Board, grid: PartialGrid, whole: bool) -> Givens:
    if grid.shape != (board.rows, board.cols):
        raise InputError(f"{grid.source} is {grid.shape[0]}x{grid.shape[1]}, but the board is {board}")
    with at(grid.source):
        return Givens.drawn(board, grid.labels, whole)


def _with_pieces(rule: Rule, lattice: Lattice, settings: Settings) -> Rule:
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
    box = parse_box(settings.pieces, copies, rule.orient, lattice, current_reporter().notice)
    misfits = [piece for piece in box if len(piece) not in rule.sizes]
    if len(misfits) == len(box):
        raise InputError(f"none of the pieces has an allowed size ({rule.sizes})")
    for piece in misfits:
        if 0 not in box.pop(piece):
            name = piece_name(piece, rule.orient, lattice)
            raise InputError(f"the rule needs {name}, but its size is not allowed ({rule.sizes})")
    made = sum(box.values(), Range.of(0))
    if rule.regions and not (made & rule.regions).spans:
        raise InputError(f"these pieces make {made} regions, not {rule.regions}")
    return rule.with_box(box)


def narrowed(board: Board, rule: Rule, settings: Settings) -> Rule:
    """The rule of the tilings that keep both `rule` and `settings`."""
    for name, own in (("wrap", board.wrap), ("lattice", board.geometry)):
        if getattr(settings, name) not in (None, own):
            raise InputError(f"`{name}` makes another board, not a narrower family: give it to tilings()")
    if settings.weights is not None:
        raise InputError(
            "`weights` change what a size is, and make no narrower family: give them to tilings()"
        )
    if rule.pieces:
        if settings.orient not in (None, rule.orient):
            raise InputError(f"this family's pieces are {rule.orient}: give another `orient` to tilings()")
        pieces = dict.fromkeys(rule.pieces) if settings.pieces is None else settings.pieces
        settings = settings.replace(orient=rule.orient, pieces=pieces)
    other = rule_of(settings, board.geometry, by_weight=bool(rule.weights))
    both = Rule(**{field.name: _both(rule, other, field.name, board) for field in fields(Rule)})
    ours, theirs, none = rule.box or other.box, other.box or rule.box, Range.of(0)
    box = {piece: ours.get(piece, none) & theirs.get(piece, none) for piece in ours | theirs}
    return on_board(both.with_box(box).with_fitting_box(), board, settings)


def _both(one: Rule, other: Rule, name: str, board: Board) -> Any:
    """The value of a field that asks for what both rules ask. Their boxes are merged afterwards."""
    ours, theirs = getattr(one, name), getattr(other, name)
    if name not in one.conditions:
        return theirs
    if name not in other.conditions or name in ("pieces", "copies") or ours == theirs:
        return ours
    return fewest_maps(ours + theirs, board.lattice) if name == "symmetries" else ours & theirs
