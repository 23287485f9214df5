"""Checking, printing and parsing whole numbers of any length."""

import re
from collections.abc import Sequence
from decimal import Decimal

import numpy as np

from tilery.model.errors import InputError


def whole_number(value: object, name: str, least: int = 1) -> int:
    """`value` as an int, if it is one and at least `least`."""
    if isinstance(value, bool) or not hasattr(value, "__index__") or np.ndim(value):  # type: ignore[arg-type]
        raise InputError(f"{name} must be a whole number, not {value!r}")
    number: int = value.__index__()
    if number < least:
        raise InputError(f"{name} must be at least {least}, not {decimal(number)}")
    return number


def decimal(number: int) -> str:
    """`number` in decimal, at any length: `str` refuses more than 4,300 digits by default."""
    return str(number) if number.bit_length() < 2000 else str(Decimal(number))


def decimals(numbers: Sequence[int]) -> list[str]:
    """Many non-negative numbers in decimal. This is several times faster than calling `decimal` on each."""
    return list(map(str if max(numbers, default=0).bit_length() < 2000 else decimal, numbers))


def from_decimal(text: str, name: str) -> int:
    """Parse a non-negative decimal number of any length. Errors call it `name`."""
    if not re.fullmatch(r"[0-9]{1,1000000}", text):
        raise InputError(f"{name} must be a whole number from 0 up, not {text[:40]!r}")
    return int(text) if len(text) < 600 else int(Decimal(text))
