"""Commands whose flags follow from the options that the public functions declare."""

import inspect
import os
import shlex
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import closing
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

import tilery
from tilery.cli.process import notice
from tilery.cli.reporter import PrintingReporter

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

Result = TypeVar("Result")
BINARY_FORMATS = ("png", "pdf", "npy")
BOARD_HELP = (
    "BOARD is ROWSxCOLS, the side of a square, aztec:N, a file that draws cells as # and holes as dots, "
    "or a graph in a .json file. On the hex and triangle lattices it may be hexagon:N, "
    "hexagon:A,B,C, rhombus:RxC or triangle:N."
)
LAST_GROUPS = ("Output", "Words", "Picture", "Tilings and puzzles in a picture", "Work")


class Offering(click.types.StringParamType):
    """Any text, for which a shell offers some words, or file names, or both."""

    def __init__(self, words: Sequence[str] = (), files: bool = False) -> None:
        self.words, self.files = words, files

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> "list[CompletionItem]":
        from click.shell_completion import CompletionItem

        earlier, comma, last = incomplete.rpartition(",")  # as in `easy,ha`
        words = [word for word in self.words if word.lower().startswith(last.lower())]
        # The files come first, because bash drops whatever was offered before them.
        files = [CompletionItem(incomplete, "file")] * self.files
        return files + [CompletionItem(earlier + comma + word) for word in words]


def click_type(value: tilery.ValueType) -> Offering | type:
    return Offering(list(value.words), value.may_be_file) if value.typed is str else value.typed


class Flag(click.Option):
    """The flag of a declared option. It keeps every value that is typed, so that none is dropped silently."""

    def __init__(self, name: str, option: tilery.Option, **more: Any) -> None:
        self.key, self.option, value = name, option, option.type
        self.negated = value.typed is bool and option.default is True
        usual = option.usual
        if value.typed is bool:
            more["is_flag"] = True
        else:
            usual = usual or ("" if option.default in (None, ()) else str(option.default))
            more = {"type": click_type(value), "metavar": value.placeholder} | more
        help = f"{option.help}  [default: {usual}]" if usual else option.help
        super().__init__([*option.flags_for(name), name], help=help, multiple=True, default=(), **more)

    def value_of(self, values: tuple[Any, ...], tell: Callable[[str], None]) -> Any:
        """What the typed `values` stand for. Unless the flag repeats, that is the last one."""
        if self.option.required and not values and self.option.default is None:
            raise click.MissingParameter(ctx=click.get_current_context(), param=self)
        if not values:
            return self.option.default if self.option.required else None
        if self.option.repeats:
            return values
        if dropped := [value for value in dict.fromkeys(values) if value != values[-1]]:
            tell(self._dropping(dropped, values[-1]))
        return False if self.negated else values[-1]

    def _dropping(self, dropped: list[Any], kept: Any) -> str:
        def typed(value: Any) -> str:
            flag = max(self.opts, key=len)
            if self.secondary_opts:
                return flag if value else self.secondary_opts[0]
            return f"{flag} {shlex.quote(str(value))}"

        several, values, value = len(dropped) > 1, [*dropped, kept], self.option.type
        text = f"{', '.join(map(typed, dropped))} {'are' if several else 'is'} dropped: "
        text += f"only the last one counts, {typed(kept)}."
        # Path.exists would fail on a name that is too long.
        if value.several and not (value.may_be_file and any(v == "-" or os.path.exists(v) for v in values)):  # noqa: PTH110
            text += f" For {'all of them' if several else 'both'}, write {typed(','.join(values))}."
        return text


def own_option(group: str, help: str, placeholder: str = "", **more: Any) -> tilery.Option:
    """An option that belongs to a command, and not to a public function. It takes text, or is a switch."""
    value = tilery.ValueType(placeholder, typed=str if placeholder else bool)
    return tilery.Option(group, value, help, **more)


class Invocation:
    """One run of a command. Calling it calls a public function with the options that were given for that."""

    def __init__(self, given: dict[str, Any], output: tilery.Output) -> None:
        self.given, self.output = given, output

    def __call__(self, function: Callable[..., Result], *arguments: Any, **more: Any) -> Result:
        options = {name: self.given[name] for name in tilery.options_of(function) if name in self.given}
        return function(*arguments, **options | more)

    def write_drawn(self, function: Callable[..., Any], **more: Any) -> None:
        """Write what a function draws at random. A new seed is short enough to retype, and safe in any JSON.

        It is reported after the checks, so that a refusal stands alone. --quiet does not hide it, because the
        result cannot be had again without it.
        """
        if "seed" in self.given:
            return self.output.write(self(function, **more))
        seed = int.from_bytes(os.urandom(6), "little")
        return self.output.write(self(function, seed=seed, **more), lambda: notice(f"seed: {seed}"))


class Command(click.Command):
    """A command whose help lists its flags under headings."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        groups: dict[str, list[tuple[str, str]]] = {}
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (record := parameter.get_help_record(ctx)):
                group = parameter.option.group if isinstance(parameter, Flag) else "Work"
                groups.setdefault(group, []).append(record)
        for group in sorted(groups, key=lambda name: LAST_GROUPS.index(name) if name in LAST_GROUPS else -1):
            with formatter.section(group):
                formatter.write_dl(groups[group], col_max=26)


def command(
    *sources: Callable[..., Any] | Mapping[str, tilery.Option],
    formats: Sequence[str] = (),
    features: Collection[str] = (),
    without: Sequence[str] = ("scheduler",),
) -> Callable[[Callable[..., None]], Command]:
    """Make a command of a function, which gets an `Invocation` and its own arguments.

    Its flags are the options of the `sources`, which are public functions or declarations. With `formats` it
    has `-o` and `--format`. With `features` it also draws, and offers the picture options that need those. It
    accepts the others too, so that the library can say why they have no effect.
    """
    options: dict[str, tilery.Option] = {}
    for source in sources:
        options |= source if isinstance(source, Mapping) else tilery.options_of(source)
    style, pictures = ({}, ()) if not features else (_picture_options(features), tilery.Diagram.formats)
    options |= style | ({"quiet": _QUIET} if "threads" in options else {})
    flags = [
        Flag(name, option, hidden=name in style and option.needs not in features)
        for name, option in options.items()
        if option.flags != () and name not in without
    ]
    texts = [name for name in formats if name not in pictures]
    if formats:
        choice = click.Choice(texts, case_sensitive=False)
        flags += [Flag("output", _OUTPUT), Flag("format", _FORMAT, type=choice, metavar=None)]

    def decorate(function: Callable[..., None]) -> Command:
        @wraps(function)
        def run(**typed: Any) -> None:
            reporter = PrintingReporter(quiet=bool(typed.get("quiet")))
            values = {flag.key: flag.value_of(typed.pop(flag.key), reporter.notice) for flag in flags}
            given = {name: value for name, value in values.items() if value is not None}
            chosen = {name: given.pop(name) for name in style if name in given}
            with (
                closing(reporter),
                tilery.reporting(reporter),
                tilery.Output(_destination(given, reporter), format=given.get("format"), **chosen) as output,
            ):
                output.choose_format([*texts, *pictures] or ["text"])
                function(Invocation(given, output), **typed)

        return click.command(cls=Command, params=[*flags])(run)

    return decorate


def _picture_options(features: Collection[str]) -> dict[str, tilery.Option]:
    """All the picture options. Of the labels, they offer only those that are among the `features`."""
    options = tilery.options_of(tilery.Output.__init__)
    labels = options["labels"].type
    offered = labels.with_words([word for word in labels.words if word in features])
    return options | {"labels": options["labels"].but(type=offered)}


_OUTPUT = own_option("Output", "The file; its extension picks the format.", "FILE", flags=("-o", "--output"))
_FORMAT = own_option("Output", "The output format.", "FORMAT")
_QUIET = own_option("Work", "No progress bars or notices.", flags=("-q", "--quiet"))
file_argument = click.argument("file", type=Offering(files=True))


def board_argument(function: Callable[..., None]) -> Callable[..., None]:
    """Give a command the argument BOARD, and explain that in its help."""
    function.__doc__ = f"{inspect.getdoc(function)}\n\n{BOARD_HELP}"
    return click.argument("board", type=Offering(files=True))(function)


def _destination(given: Mapping[str, Any], reporter: PrintingReporter) -> Any:
    """The path that -o names, or else standard output."""
    if given.get("output", "-") != "-":
        return Path(given["output"])
    if not sys.stdout.isatty():
        return sys.stdout.buffer
    if (format := given.get("format")) in BINARY_FORMATS:
        raise tilery.InputError(f"{format} is not text: give -o FILE.{format}, or redirect the output")
    return reporter  # It takes its bar off the terminal before it writes there.
