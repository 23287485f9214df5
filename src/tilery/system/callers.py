"""The boundary between a caller and the library: the options of a public call, and the caller's own errors.

An error from the caller's code, such as a `progress` function, must reach the caller as it was raised. On its
way out it passes handlers that are meant for Tilery's own work, and that would take a TimeoutError for a full
disk or a lost cluster. So it travels inside an exception that none of them catches, as Ctrl-C does, and the
public call unpacks it.
"""

import functools
from collections.abc import Callable, Iterable, Iterator
from inspect import Parameter, signature
from types import FunctionType
from typing import Any, ParamSpec, TypeVar, Unpack, get_args, get_origin

from tilery.model.options import SWITCH, Option, declared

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


def options_of(function: Callable[..., object]) -> dict[str, Option]:
    """The options that a public function or method takes, by name."""
    return dict(getattr(function, "options", {}))


def public_call(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Mark a public function. Its parameters that are options are read and checked before it runs.

    The function reads its `**options` itself, with `read_options`.
    """
    hints = function.__annotations__
    own = {name: hint.__metadata__[0] for name, hint in hints.items() if hasattr(hint, "__metadata__")}
    more = declared(get_args(hints["options"])[0]) if get_origin(hints.get("options")) is Unpack else {}
    places = function.__code__.co_varnames[: function.__code__.co_argcount]

    @functools.wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Result:
        values = list(arguments)
        for name, option in own.items():
            if name in keywords:
                keywords[name] = option.read(keywords[name], name)
            elif name in places[: len(values)]:
                values[places.index(name)] = option.read(values[places.index(name)], name)
        try:
            return function(*values, **keywords)
        except _CallersError as packed:
            error = packed.error
        raise error  # This stands outside the handler so that the error's context stays as it was.

    vars(call)["options"] = own | more
    if more:  # `help` and editors then show each keyword, with its declared default.
        written = signature(function)
        named = [
            each.replace(default=own[name].default) if name in own and each.default is None else each
            for name, each in written.parameters.items()
            if each.kind is not each.VAR_KEYWORD
        ]
        for name, option in more.items():
            default = bool(option.default) if option.type is SWITCH else option.default
            named.append(Parameter(name, Parameter.KEYWORD_ONLY, default=default))
        vars(call)["__signature__"] = written.replace(parameters=named)
    return call


def public_items(items: Iterator[Result]) -> Iterator[Result]:
    """The items of an iterator that a public call returns, and that may run the caller's code."""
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
