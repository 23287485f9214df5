"""Options that take one value but were given several. The last one counts, and a notice says so."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterator

import click

# The kinds of value, as the help names them, that can be joined by commas.
LISTS = ("RANGE", "SIZES", "MAPS", "GRADES", "NAMES|FILE")


def repeat_notices(command: click.Command, args: list[str]) -> Iterator[str]:
    """A notice for each option of which `command` will drop a value that `args` gives."""
    options = [option for option in command.params if isinstance(option, click.Option)]
    single = [option for option in options if not option.multiple]
    # Click keeps only the last value. A twin of the command, whose options may all repeat, keeps each one.
    twin = click.Command(None, params=[_repeatable(option) for option in options], add_help_option=False)
    given = twin.make_context(None, list(args), resilient_parsing=True).params
    if given.get("quiet"):
        return
    for option in single:
        values = list(given.get(str(option.name)) or ())
        if dropped := [value for value in dict.fromkeys(values) if value != values[-1]]:
            yield _notice(option, dropped, values[-1])


def _repeatable(option: click.Option) -> click.Option:
    """An option with the same flags, which keeps every value as it was typed."""
    flags = [f"{option.opts[0]}/{option.secondary_opts[0]}"] if option.secondary_opts else option.opts
    return click.Option([*flags, str(option.name)], is_flag=option.is_flag or None, multiple=True, default=())


def _notice(option: click.Option, dropped: list[str], kept: str) -> str:
    flag = max(option.opts, key=len)

    def typed(value: str) -> str:
        if option.secondary_opts:
            return flag if value else option.secondary_opts[0]
        return f"{flag} {shlex.quote(value)}"

    several = len(dropped) > 1
    text = f"{', '.join(map(typed, dropped))} {'are' if several else 'is'} dropped: "
    text += f"only the last one counts, {typed(kept)}."
    values = [*dropped, kept]
    if option.metavar in LISTS and not ("FILE" in option.metavar and any(map(_is_file, values))):
        text += f" For {'all of them' if several else 'both'}, write {typed(','.join(values))}."
    return text


def _is_file(name: str) -> bool:
    return name == "-" or os.path.exists(name)  # noqa: PTH110 - Path.exists fails on a name that is too long
