"""The options that state a family, in Python and in the command, and the board and rule that they make."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Annotated, Any, NamedTuple, TypedDict

from tilery.api.box import PiecesLike, parse_box
from tilery.formats.givens import EdgesLike, LabelsLike, PartialGrid, parse_edges, parse_partial_grid
from tilery.model.board import WRAPS, Board, Cell
from tilery.model.check import check_fit
from tilery.model.errors import InputError
from tilery.model.givens import Givens, checked_edges
from tilery.model.pieces import ORIENTS, piece_name
from tilery.model.ranges import Range, RangeLike, parse_range
from tilery.model.rule import Rule
from tilery.model.symmetry import SYMMETRIES, group_of
from tilery.system.callers import call_back
from tilery.system.resources import Reporter, Resources, make_resources

Notice = Callable[[str], None]
Progress = Callable[
    [str, int, int], object
]  # the name of a stage, its steps that are done, and all its steps


class Flag(NamedTuple):
    """How the command shows an option. One with no `value` is a switch."""

    value: str | None
    help: str
    repeats: bool = False


class GivenOptions(TypedDict, total=False):
    """The options that draw part of a tiling beforehand."""

    given: Annotated[LabelsLike | None, Flag("FILE", "Each label of this grid is one whole region.")]
    begun: Annotated[LabelsLike | None, Flag("FILE", "Each label of this grid is a part of a region.")]
    wall: Annotated[EdgesLike | None, Flag("EDGE", "A wall at an edge such as r2c3-r2c4.", repeats=True)]
    no_wall: Annotated[EdgesLike | None, Flag("EDGE", "No wall at such an edge.", repeats=True)]


class RuleOptions(GivenOptions, total=False):
    """The options that say which tilings count. Each is a keyword in Python and a flag of the command."""

    size: Annotated[RangeLike, Flag("RANGE", "Allowed region sizes: 9, 2..3, 3.., ..4 or 1,4.")]
    regions: Annotated[RangeLike, Flag("RANGE", "The number of regions.")]
    walls: Annotated[RangeLike, Flag("RANGE", "The number of walls between cells. Fewer is more compact.")]
    fillomino: Annotated[bool, Flag(None, "No two regions of one size share a side.")]
    pieces: Annotated[
        PiecesLike | None, Flag("NAMES|FILE", "Only these shapes: I2,L3=2, pentominoes or a file.")
    ]
    copies: Annotated[RangeLike, Flag("RANGE", "Copies of each piece that has no number.  [default: any]")]
    once: Annotated[bool, Flag(None, "Each piece exactly once.")]
    orient: Annotated[str | None, Flag("HOW", f"How pieces may lie: {', '.join(ORIENTS)}.  [default: free]")]
    symmetry: Annotated[
        str | Iterable[str] | None, Flag("MAPS", f"Only tilings unchanged by: {', '.join(SYMMETRIES)}.")
    ]
    wrap: Annotated[str | None, Flag("HOW", f"Opposite sides of the board meet: {', '.join(WRAPS)}.")]


class Options(RuleOptions, total=False):
    """The rule, and what the work may use."""

    threads: int | None
    memory: str | int | None
    cache: bool
    scheduler: str | None
    progress: Progress | None


class _Follower(Reporter):
    """Passes progress on to a caller's function."""

    def __init__(self, function: Progress) -> None:
        if not callable(function):
            raise InputError(f"`progress` must be a function of a stage, done and total, not {function!r}")
        self._function = function

    def progress(self, label: str, done: int, total: int) -> None:
        call_back(self._function, label, done, total)


@dataclass(frozen=True)
class Question:
    """Rule options that have been read and checked, and wait for a board."""

    rule: Rule  # without its givens, which have a meaning only on a board
    wrap: str | None = None
    given: PartialGrid | None = None
    begun: PartialGrid | None = None
    walls: Sequence[tuple[Cell, Cell]] = ()
    open: Sequence[tuple[Cell, Cell]] = ()

    @property
    def has_givens(self) -> bool:
        return bool(self.given or self.begun or self.walls or self.open)

    def on(self, board: Board) -> tuple[Board, Rule]:
        """The board, wrapped if that was asked for, and the whole rule."""
        board = replace(board, wrap=self.wrap or board.wrap)
        givens = self.rule.givens | Givens(checked_edges(board, self.walls), checked_edges(board, self.open))
        for grid, whole in ((self.given, True), (self.begun, False)):
            if grid:
                givens |= _drawn_givens(board, grid, whole)
        if reason := givens.contradiction():
            raise InputError(f"the givens contradict each other: {reason}")
        rule = replace(self.rule, givens=givens.completed(board))
        check_fit(board, rule)
        return board, rule


def _drawn_givens(board: Board, grid: PartialGrid, whole: bool) -> Givens:
    if grid.shape != (board.rows, board.cols):
        raise InputError(f"{grid.source} is {grid.shape[0]}x{grid.shape[1]}, but the board is {board}")
    try:
        return Givens.drawn(board, grid.labels, whole)
    except InputError as error:
        raise InputError(f"{grid.source}: {error}") from None


def _ignore(notice: str) -> None:
    pass


def make_question(options: RuleOptions, notice: Notice = _ignore) -> Question:
    """Read the options, and refuse those that contradict each other on every board."""
    given, begun, wall, no_wall = (
        options.get("given"),
        options.get("begun"),
        options.get("wall"),
        options.get("no_wall"),
    )
    regions, walls = options.get("regions"), options.get("walls")
    rule = Rule(
        sizes=parse_range(options.get("size")),
        regions=None if regions is None else parse_range(regions, "number of regions"),
        walls=None if walls is None else parse_range(walls, "number of walls", least=0),
        fillomino=bool(options.get("fillomino")),
        orient=_choice(options.get("orient"), "orientation", ORIENTS) or "free",
        symmetries=_symmetries(options.get("symmetry")),
    )
    return Question(
        _with_pieces(rule, options, notice),
        _choice(options.get("wrap"), "wrap", WRAPS),
        None if given is None else parse_partial_grid(given, "the given grid"),
        None if begun is None else parse_partial_grid(begun, "the begun grid"),
        () if wall is None else parse_edges(wall),
        () if no_wall is None else parse_edges(no_wall),
    )


def split_options(options: Options) -> tuple[RuleOptions, dict[str, Any]]:
    """The options of the rule, and those of the work as `make_resources` takes them."""
    if unknown := sorted(set(options) - set(Options.__annotations__)):
        raise TypeError(
            f"unexpected keyword {unknown[0]!r}: choose from {', '.join(Options.__annotations__)}"
        )
    rule: Any = dict(options)
    work = {name: rule.pop(name) for name in options if name not in RuleOptions.__annotations__}
    if "progress" in work:
        function = work.pop("progress")
        work["reporter"] = None if function is None else _Follower(function)
    return rule, work


def question_and_resources(options: Options) -> tuple[Question, Resources]:
    rule, work = split_options(options)
    return make_question(rule), make_resources(**work)


def _choice(name: object, what: str, choices: Iterable[str]) -> str | None:
    if name is None:
        return None
    key = re.sub("[ _]", "-", str(name).strip().lower())
    if key not in choices:
        raise InputError(f"unknown {what} {name!r}: choose from {', '.join(choices)}")
    return key


def _symmetries(spec: str | Iterable[str] | None) -> tuple[str, ...]:
    """The fewest and first of SYMMETRIES that imply all the maps of `spec`, so that equal rules are equal."""
    if spec is None:
        return ()
    names = spec if isinstance(spec, Iterable) and not isinstance(spec, str) else str(spec).split(",")
    group = group_of(str(_choice(name, "symmetry", SYMMETRIES)) for name in names)
    candidates = [(), *((one,) for one in SYMMETRIES), ("half-turn", "mirror"), ("half-turn", "diagonal")]
    return next((maps for maps in candidates if group_of(maps) == group), ("mirror", "diagonal"))


def _default_copies(options: RuleOptions) -> Range:
    copies = parse_range(options.get("copies"), "number of copies", least=0)
    if not options.get("once"):
        return copies
    if options.get("copies") is not None and copies.only != 1:
        raise InputError(f"`once` asks for 1 copy of each piece, but `copies` for {copies}: keep one of them")
    return Range.of(1)


def _with_pieces(rule: Rule, options: RuleOptions, notice: Notice) -> Rule:
    if (pieces := options.get("pieces")) is None:
        if options.get("once"):
            raise InputError("`once` needs `pieces`: it asks for each of those pieces exactly once")
        if options.get("copies") is not None or rule.orient != "free":
            raise InputError(
                f"`{'copies' if rule.orient == 'free' else 'orient'}` needs `pieces`, of which it speaks"
            )
        return rule
    box = parse_box(pieces, _default_copies(options), rule.orient, notice)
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


def narrowed(board: Board, rule: Rule, options: RuleOptions) -> Rule:
    """The rule of the tilings that keep both `rule` and `options`."""
    if options.get("wrap") not in (None, board.wrap):
        raise InputError("`wrap` makes another board, not a narrower family: give it to tilings()")
    if rule.pieces:
        if _choice(options.get("orient"), "orientation", ORIENTS) not in (None, rule.orient):
            raise InputError(f"this family's pieces are {rule.orient}: give another `orient` to tilings()")
        options = {**options, "orient": rule.orient}
        if options.get("pieces") is None:
            options["pieces"] = dict.fromkeys(rule.pieces)
    question = make_question(options)
    other = question.rule
    both = replace(rule, **{field.name: _both(rule, other, field.name) for field in fields(Rule)})
    ours, theirs, none = rule.box or other.box, other.box or rule.box, Range.of(0)
    box = {piece: ours.get(piece, none) & theirs.get(piece, none) for piece in ours | theirs}
    box = {piece: copies if len(piece) in both.sizes else copies & none for piece, copies in box.items()}
    # A piece that cannot be used leaves the box, unless no other is left to show that there is a box.
    both = both.with_box({piece: copies for piece, copies in box.items() if copies != none} or box)
    return replace(question, rule=both).on(board)[1]


def _both(one: Rule, other: Rule, name: str) -> Any:
    """The value of a field that asks for what both rules ask. Their boxes are merged afterwards."""
    ours, theirs = getattr(one, name), getattr(other, name)
    if name not in one.conditions:
        return theirs
    if name not in other.conditions or name in ("pieces", "copies") or ours == theirs:
        return ours
    return _symmetries(ours + theirs) if name == "symmetries" else ours & theirs
