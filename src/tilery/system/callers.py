"""Errors from the caller's own code, such as a `progress` function, reach the caller as they were raised.

On its way out, such an error passes handlers that are meant for Tilery's own work, and that would take a
TimeoutError for a full disk or a lost cluster. So it travels inside an exception that none of them catches,
as Ctrl-C does, and the public call unpacks it.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Iterator
from types import FunctionType, GeneratorType
from typing import Any, ParamSpec, TypeVar, cast

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Class = TypeVar("Class", bound=type)


class _CallersError(BaseException):
    def __init__(self, error: Exception) -> None:
        self.error = error


def call_back(function: Callable[..., object], *arguments: object) -> None:
    """Call a function that the caller gave."""
    try:
        function(*arguments)
    except Exception as error:
        raise _CallersError(error) from None


def callers_items(items: Iterable[Result]) -> Iterator[Result]:
    """The items of an iterable that the caller gave, which may do any work to make them."""
    try:
        for item in items:  # noqa: UP028 - `yield from` would close the caller's generator along with this one
            yield item
    except Exception as error:
        raise _CallersError(error) from None


def public_call(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Mark a function that may run the caller's code, or return a generator that does."""

    @functools.wraps(function)
    def unpacking(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        try:
            result = function(*arguments, **keywords)
        except _CallersError as packed:
            error = packed.error
        else:
            return cast(Result, _unpacking_items(result)) if isinstance(result, GeneratorType) else result
        raise error  # outside the handler, so that its context stays as it was

    return unpacking


def _unpacking_items(items: Iterator[Any]) -> Iterator[Any]:
    try:
        yield from items
        return
    except _CallersError as packed:
        error = packed.error
    raise error


def public_calls(kind: Class) -> Class:
    """Mark each method and property of a class that is not private as a `public_call`."""
    for name, member in list(vars(kind).items()):
        if name.startswith("_") and not name.endswith("_"):
            continue
        if isinstance(member, FunctionType):
            setattr(kind, name, public_call(member))
        elif isinstance(member, property) and member.fget:
            setattr(kind, name, member.getter(public_call(member.fget)))
    return kind
