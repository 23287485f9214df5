"""What a kind of puzzle must supply, and the table of kinds.

Each folder here that has a `kind.py` is a kind, and that file defines its `KIND`. The folder's name is that
of the kind's command, and its `kind` in JSON and in a book. The docstring of its `__init__.py` is the summary
of the command. Other code looks a kind up here, and never names one. A kind is loaded only when it is needed.

The folder's `rules.js` has the kind's rules for the player, as render/player/kinds.js describes.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from importlib import import_module
from math import inf
from re import Match
from typing import TYPE_CHECKING, Any, NamedTuple

from tilery.model.errors import InputError
from tilery.puzzles import puzzle_kinds as puzzle_kinds

if TYPE_CHECKING:
    from tilery.model.options import Option
    from tilery.puzzles.puzzle import Hint, Puzzle
    from tilery.puzzles.reader import KindReader
    from tilery.puzzles.stream import PuzzleStream
    from tilery.puzzles.techniques import Techniques


class Example(NamedTuple):
    """A small puzzle for a book's page of rules. A test solves each one."""

    puzzle: Puzzle
    steps: Sequence[str]  # its first steps, explained for a reader who has never seen the kind
    rules: str = ""  # in place of the puzzle's own, if those speak of one size
    rare_rule: str = ""  # a sentence that only some puzzles have in their rules


class StudioUse(NamedTuple):
    """How the studio makes puzzles of a kind."""

    noun: str  # what a sentence calls one puzzle
    # Turns a drawing into keywords of the maker, or raises an InputError. It gets the mask of the board, the
    # options of `tilings` that the drawing sets, and the regions of the tiling that is open or else None.
    keywords: Callable[[Any, dict[str, Any], Any], dict[str, Any]]
    presets: dict[int, dict[str, str | bool]]  # square boards to start from: each side, with its rule
    side_option: str = ""  # if the kind needs a square board, the rule option that must equal its side
    # What the page says that the puzzle will be made on: as a rule, and if a tiling is open.
    sources: tuple[str, str] = ("On this board, with regions of its own",) * 2


def square_side(mask: Any, options: Mapping[str, Any], noun: str) -> int:
    """The side of the studio's board, for a kind that needs a plain square."""
    if mask.shape != (len(mask), len(mask)) or not mask.all() or "wrap" in options:
        raise InputError(f"a {noun} needs a square board that has no holes and does not wrap")
    return len(mask)


class PuzzleFormat(NamedTuple):
    """One text format of a kind of puzzle: how it is written and read, and what it can hold."""

    write: Callable[[Any], str]
    # A link or an ID has a pattern that recognises it, and a reader of that pattern's match. The reader
    # returns None for a puzzle of another kind. The other formats are read by the kind's `reader`.
    signature: str = ""
    read: Callable[[Match[str]], Puzzle | None] | None = None
    holds: Collection[str] = ()  # of "credits" (the title and the author), "solutions", and the kind's rules
    solutions_up_to: float = inf  # the number of rows past which it holds no solution
    # What it cannot hold, such as holes or large sizes. Each test of a puzzle stands under the words that
    # complete the error "the ... format".
    limits: Mapping[str, Callable[[Any], bool]] = {}
    multiline: bool = False  # whether a blank line separates two puzzles


def on_demand(name: str) -> Callable[..., Any]:
    """The function or class with a name such as "jigsaw.sites.read_solo", imported on its first call."""
    module, _, function = f"tilery.puzzles.{name}".rpartition(".")
    return lambda *arguments: getattr(import_module(module), function)(*arguments)


def lazy_format(signature: str, module: str, name: str, **details: Any) -> PuzzleFormat:
    """The format that `write_<name>` and `read_<name>` handle. Their `module` is imported on demand."""
    write, read = on_demand(f"{module}.write_{name}"), on_demand(f"{module}.read_{name}")
    return PuzzleFormat(write, signature, read, **details)


class Kind(NamedTuple):
    """The description of one kind of puzzle. Its subclass of `Puzzle` solves, grades and draws a puzzle."""

    puzzle: type[Puzzle]
    # The public maker. Its first two options are the count and the board. The rest are flags and book keys.
    make: Callable[..., PuzzleStream[Any]]
    help: str  # of the command
    examples: Callable[[], Sequence[Example]]  # one for each name that its puzzles have on a printed page
    techniques: Techniques
    formats: Mapping[str, PuzzleFormat]  # by name, apart from the drawing and the JSON that every kind has
    reader: Callable[[bool], KindReader]  # its subclass of KindReader, for grids, drawings and JSON
    # Switches of the command that call another public function in place of `make`, each with its help.
    other_calls: Mapping[str, tuple[Callable[..., Any], str]] = {}
    # The further rules that `solve` can add. Each is a field of the puzzle that is true or false.
    rules: Mapping[str, Option] = {}
    studio: StudioUse | None = None  # Without it, the studio plays these puzzles but does not make them.

    def example_step(self, technique: str) -> Hint | None:
        """The step that shows a technique at work in a small puzzle, unless that is guessing."""
        shown = self.techniques[technique]
        if not shown.example:
            return None
        owner = puzzle_kind(shown.lender) if shown.lender else self
        verdict = owner.puzzle._example(*shown.example)._solve(None, steps=True)
        return verdict._hint([step.technique for step in verdict.steps or ()].index(technique) + 1)


def puzzle_kind(name: str) -> Kind:
    """The description of the kind of puzzle with this name."""
    if name not in puzzle_kinds():
        raise InputError(f"unknown kind of puzzle {name!r:.40}: choose from {', '.join(puzzle_kinds())}")
    kind: Kind = import_module(f"tilery.puzzles.{name}.kind").KIND
    return kind
