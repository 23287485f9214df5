"""What the makers of all kinds share: their options, their seeds, and keeping their puzzles distinct."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Annotated, Any, TypedDict, TypeVar

import numpy as np

from tilery.families.options import Approximate, DrawSeed, Sweeps
from tilery.formats.boards import BoardLike, parse_board
from tilery.model.board import Board, Labels
from tilery.model.deduction import DIFFICULTIES
from tilery.model.errors import InputError, TileryError
from tilery.model.labels import renumber
from tilery.model.numbers import whole_number
from tilery.model.options import MAP_NAMES, SECONDS, SWITCH, Option, Settings, ValueType, numbers, some_of
from tilery.model.ranges import RangeLike
from tilery.model.rule import Rule
from tilery.model.symmetry import MAPS
from tilery.sampler.draw import Seed, bit_generator, raw_words
from tilery.system.resources import Resources, WorkOptions, make_resources

Item = TypeVar("Item")


def _read_grades(value: object, _name: str) -> tuple[str, ...]:
    grades = some_of(value or "", "difficulty", DIFFICULTIES)
    for grade in grades:
        if grades.count(grade) > 1:  # A grade has one stream of puzzles, which would come twice.
            raise InputError(f"`difficulty` names {grade} twice: name it once, and ask for more puzzles")
    return grades


def _read_places(value: Any, name: str) -> Board:
    try:
        return parse_board(value)
    except InputError as error:
        raise InputError(f"{name} takes a drawing with # for a clue and . for a blank: {error}") from None


CLUES = partial(Option, "Grade and clues")
BOARD = partial(Option, "", flags=())  # the second option of a maker, which is the argument of its command
SEARCH_TIMEOUT = Option("Work", SECONDS, "Give up if nothing has been found by then; inf for never.")
_GRADES = ValueType("GRADES", _read_grades, words=DIFFICULTIES, several=True)


class MakerOptions(WorkOptions, total=False):
    """The options of anything that makes puzzles or their layouts."""

    seed: DrawSeed
    distinct: Annotated[
        bool, Option("Random draws", SWITCH, "No two puzzles have the same regions, even turned or flipped.")
    ]
    approximate: Approximate
    sweeps: Sweeps


class ClueOptions(TypedDict, total=False):
    """What a setter may ask of the clues. `clues.py` makes a plan from these."""

    difficulty: Annotated[
        str | Sequence[str] | None,
        CLUES(
            _GRADES,
            f"The grade: {', '.join(DIFFICULTIES)}. With several, such as easy,hard, the count is for each.",
        ),
    ]
    clues: Annotated[RangeLike, CLUES(numbers("number of clues", 0), "The number of clues, such as 24..28.")]
    clue_symmetry: Annotated[
        str | Sequence[str] | None,
        CLUES(MAP_NAMES, f"The places of the clues are unchanged by: {', '.join(MAP_NAMES.words)}."),
    ]
    clue_places: Annotated[
        BoardLike | None,
        CLUES(ValueType("FILE", _read_places), "Clues stand exactly on the # of this drawing."),
    ]


def whole_seed(seed: Seed) -> int:
    """`seed` as a number. Batches read ahead, and how far must not show in a caller's generator."""
    if seed is None or isinstance(seed, np.random.Generator | np.random.SeedSequence):
        return int(raw_words(bit_generator(seed), 1)[0])
    return whole_number(seed, "the seed", least=0)


def child_seed(seed: int, *key: int) -> int:
    """A seed that follows from `seed` and `key`, and is independent of that for any other key."""
    return int(np.random.SeedSequence(seed, spawn_key=key).generate_state(1, np.uint64)[0])


def seed_for_grade(seed: int, difficulty: str | None) -> int:
    """A seed of its own for each grade, so that a book of several grades repeats no layout or solution."""
    return seed if difficulty is None else child_seed(seed, DIFFICULTIES.index(difficulty))


def check_enough(board: Board, rule: Rule, tilings: int, wanted: int, resources: Resources) -> None:
    """Refuse more distinct puzzles than a family of so many `tilings` has classes."""
    if tilings < 8 * wanted:  # A class has at most eight tilings.
        from tilery.counting.engine import count_classes

        if wanted > (classes := sum(count_classes(board, rule, resources).values())):
            raise TileryError(
                f"`distinct` needs {wanted:,} tilings, but the board {board} has only {classes:,} that "
                "differ when turned or flipped: ask for fewer, or leave out `distinct`"
            )


class MadeSoFar:
    """Counts what a maker has made of a `total`, and reports it. It also holds the maker's resources."""

    def __init__(self, label: str, total: int, settings: Settings) -> None:
        self._label, self._done, self.total, self.resources = label, 0, total, make_resources(settings)

    def report(self) -> None:
        self.resources.reporter.progress(self._label, self._done, self.total)

    def counting(self, items: Iterable[Item]) -> Iterator[Item]:
        for item in items:
            self._done += 1
            self.report()
            yield item


class Distinct:
    """The tilings that have been used, each together with its turns and flips."""

    def __init__(self) -> None:
        self._keys: set[tuple[tuple[int, ...], bytes]] = set()

    @staticmethod
    def key(labels: Labels) -> tuple[tuple[int, ...], bytes]:
        """What a grid of region numbers shares with its turns and flips, and with no other."""
        images = [move(labels) for move in MAPS.values()]
        shape = min(image.shape for image in images)
        numbered = renumber(np.stack([image for image in images if image.shape == shape]))
        return shape, min(image.tobytes() for image in numbered)

    def add(self, labels: Labels) -> bool:
        """Note this tiling, and say whether it is new."""
        before = len(self)
        self._keys.add(self.key(labels))
        return len(self) > before

    def __contains__(self, labels: Labels) -> bool:
        return self.key(labels) in self._keys

    def __len__(self) -> int:
        return len(self._keys)
