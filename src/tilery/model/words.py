"""Numbers and lists as they are written in messages."""

from collections.abc import Iterable


def plural(number: int, noun: str) -> str:
    """`noun` in the form that suits `number`: "cell" for one, and otherwise "cells"."""
    return noun if number == 1 else f"{noun}s"


def counted(number: int, noun: str) -> str:
    """A number with its noun: "1 cell" or "1,200 cells"."""
    return f"{number:,} {plural(number, noun)}"


def listed(names: Iterable[object], conjunction: str = "and") -> str:
    """Names as a sentence lists them: "A", "A and B" or "A, B and C"."""
    words = list(map(str, names))
    return f" {conjunction} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
