"""How an option is declared. Its keyword, its flag, its book key and its studio field all follow from that.

An option is a name that is annotated with an `Option`. The name is a parameter of a public function, or a
field of the `TypedDict` that describes the function's `**options`. Declarations are read at run time, so a
module that has any must not use `from __future__ import annotations`.
"""

import copy
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from types import SimpleNamespace
from typing import Any, Self

from tilery.model.errors import InputError
from tilery.model.numbers import whole_number
from tilery.model.ranges import parse_range
from tilery.model.symmetry import SYMMETRIES, fewest_maps

_OTHER_SPELLINGS = {
    "color": "colour",
    "gray": "grey",
    "greyscale": "grey",
    "grayscale": "grey",
    "neighbors": "neighbours",
}


@dataclass(frozen=True, eq=False)
class ValueType:
    """The values that an option takes."""

    placeholder: str  # stands for the value in the help; it is empty for a switch
    # Checks a value and returns it in the form that the code uses. It also gets the option's name for errors.
    read: Callable[[Any, str], Any] = lambda value, _name: value
    typed: type = str  # what a typed value is converted to before it is read
    words: Collection[str] = ()  # what a shell or a form may offer
    several: bool = False  # whether several values can be separated by commas
    combinations: Mapping[str, str] = field(default_factory=dict)  # of words, with their names in a form
    example: str = ""  # what an empty field of a form suggests
    # For a type that may be a file: raises an InputError for any text that could be taken as a file's name.
    # It also gets the other options of the call, as they were given.
    refuse_file: Callable[[str, Mapping[str, Any]], object] | None = None

    def with_words(self, words: Collection[str]) -> Self:
        """The same type, with these words to offer and to show in the help."""
        return replace(self, placeholder=f"[{'|'.join(words)}]", words=words)

    @property
    def may_be_file(self) -> bool:
        return bool({"FILE", "BOARD"} & set(self.placeholder.split("|")))


@dataclass(frozen=True, eq=False)
class Option:
    """The declaration of one option. Unless it is `required`, a value of None stands for its `default`."""

    group: str  # its heading in the help
    type: ValueType
    help: str
    default: Any = None
    usual: str = ""  # what happens by default, in words, where `default` does not show it
    flags: tuple[str, ...] | None = None  # where they do not follow from the name; () for no flag
    repeats: bool = False  # whether its flag may be given several times
    needs: str = ""  # for a picture option: what an output must have for it to have an effect
    required: bool = False
    label: str = ""  # in a form, where the name would not be clear

    def read(self, value: Any, name: str) -> Any:
        if value is None and not self.required:
            value = False if self.default is None and self.type is SWITCH else self.default
        return None if value is None and not self.required else self.type.read(value, f"`{name}`")

    def flags_for(self, name: str) -> tuple[str, ...]:
        """The flags of the option with this name. A switch that is on by default has `--no-NAME`."""
        negation = "no-" if self.type.typed is bool and self.default is True else ""
        return (f"--{negation}{name.replace('_', '-')}",) if self.flags is None else self.flags

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)


class UnknownOptionError(InputError, TypeError):
    """A keyword that a function does not take."""


@cache
def declared(options: type) -> dict[str, Option]:
    """The options that a `TypedDict` declares, by name."""
    return {name: hint.__metadata__[0] for name, hint in options.__annotations__.items()}


class Settings(SimpleNamespace):
    """The values of some options, read and checked. Each option is an attribute."""

    def replace(self, **changes: Any) -> Self:
        vars(changed := copy.copy(self)).update(changes)
        return changed


def read_options(options: type, given: Mapping[str, Any]) -> Settings:
    """The settings of all the options that a `TypedDict` declares, of which some are `given`."""
    known = declared(options)
    for name in given.keys() - known.keys():
        raise UnknownOptionError(f"unknown option {name!r}: choose from {', '.join(known)}")
    return Settings(**{name: option.read(given.get(name), name) for name, option in known.items()})


def one_of(value: object, name: str, words: Collection[str]) -> str:
    """The word that `value` spells. Letter case is ignored, and a space or an underscore is a hyphen."""
    word = re.sub("[ _]", "-", str(value).strip().lower())
    if (word := _OTHER_SPELLINGS.get(word, word)) not in words:
        raise InputError(f"unknown {name} {value!r}: choose from {', '.join(words)}")
    return word


def some_of(value: object, name: str, words: Collection[str]) -> tuple[str, ...]:
    """The words in a list, or in text where commas separate them."""
    several = isinstance(value, Iterable) and not isinstance(value, str)
    return tuple(one_of(word, name, words) for word in (value if several else str(value).split(",")))  # type: ignore[attr-defined]


def choice(noun: str, words: Collection[str]) -> ValueType:
    return ValueType("", lambda value, _name: one_of(value, noun, words)).with_words(words)


def number(least: int = 1, most: int | None = None) -> ValueType:
    def read(value: object, name: str) -> int:
        if most is not None and whole_number(value, name, least) > most:
            raise InputError(f"{name} must be at most {most:,}, not {value}")
        return whole_number(value, name, least)

    return ValueType("N", read, int)


def numbers(noun: str, least: int = 1) -> ValueType:
    """A set of whole numbers, which is read as a `Range`."""
    return ValueType("RANGE", lambda value, _name: parse_range(value, noun, least), several=True)


def text(most: int) -> ValueType:
    def read(value: object, name: str) -> str:
        if not isinstance(value, str) or len(value) > most:
            raise InputError(f"{name} must be text of at most {most:,} characters")
        return value

    return ValueType("TEXT", read)


def _read_seconds(value: object, name: str) -> float:
    if not (isinstance(value, int | float) and value > 0):
        raise InputError(f"{name} must be a positive number of seconds, not {value!r}")
    return value


def _read_maps(value: object, _name: str) -> tuple[str, ...]:
    return fewest_maps(some_of(value, "symmetry", MAP_NAMES.words))


SWITCH = ValueType("", lambda value, _name: bool(value), bool)
SECONDS = ValueType("SECONDS", _read_seconds, float)
_MAP_PAIRS = {
    "half-turn,mirror": "both mirrors",
    "half-turn,diagonal": "both diagonals",
    "mirror,diagonal": "all eight",
}
MAP_NAMES = ValueType("MAPS", _read_maps, words=("none", *SYMMETRIES), several=True, combinations=_MAP_PAIRS)
