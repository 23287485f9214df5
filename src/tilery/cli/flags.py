"""Commands whose flags follow from the options that the public functions declare."""

import os
import shlex
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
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
PICTURE_FORMATS = tilery.Diagram.formats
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


class Flag(click.Option):
    """The flag of a declared option. It keeps every value that is typed, so that none is dropped silently."""

    def __init__(self, name: str, option: tilery.Option, hidden: bool = False, **more: Any) -> None:
        self.option, value = option, option.type
        self.negated = value.typed is bool and option.default is True
        usual = option.usual or (
            "" if value.typed is bool or option.default in (None, "", ()) else option.default
        )
        if value.typed is bool:
            more["is_flag"] = True
        else:
            text = Offering(list(value.words), value.may_be_file)
            more = {"type": text if value.typed is str else value.typed, "metavar": value.placeholder} | more
        super().__init__(
            [*option.flags_for(name), name],
            help=option.help + f"  [default: {usual}]" * (usual != ""),
            multiple=True,
            default=(),
            hidden=hidden,
            **more,
        )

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


def own_option(
    group: str, help: str, placeholder: str = "", typed: type = bool, **more: Any
) -> tilery.Option:
    """An option that belongs to a command, and not to a public function. By default it is a switch."""
    return tilery.Option(group, tilery.ValueType(placeholder, typed=typed), help, **more)


class Invocation:
    """One run of a command. Calling it calls a public function with the options that were given for that."""

    def __init__(self, given: dict[str, Any], output: tilery.Output, notice: Callable[[str], None]) -> None:
        self.given, self.output, self.notice = given, output, notice
        self._new_seed: int | None = None

    def __call__(self, function: Callable[..., Result], *arguments: Any, **more: Any) -> Result:
        options = {name: self.given[name] for name in tilery.options_of(function) if name in self.given}
        return function(*arguments, **options | more)

    def seed(self) -> int:
        """The seed that was given, or a new one that is short enough to retype and safe in any JSON."""
        if "seed" not in self.given:
            self.given["seed"] = self._new_seed = int.from_bytes(os.urandom(6), "little")
        return int(self.given["seed"])

    def write(self, result: Any) -> None:
        # A new seed is reported after the checks, so that a refusal stands alone. --quiet does not hide it,
        # because the result cannot be had again without it.
        self.output.write(
            result, None if self._new_seed is None else lambda: notice(f"seed: {self._new_seed}")
        )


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
    arguments: Sequence[click.Argument] = (),
    formats: Sequence[str] = (),
    pictures: Mapping[str, tilery.Option] | None = None,
    without: Sequence[str] = ("scheduler",),
) -> Callable[[Callable[..., None]], Command]:
    """Make a command of a function, which gets an `Invocation` and the `arguments`.

    Its flags are the options of the `sources`, which are public functions or declarations. With `formats` it
    has `-o` and `--format`. With `pictures` it offers those picture options. It accepts the others too, so
    that the library can say why they have no effect.
    """
    options: dict[str, tilery.Option] = {}
    for source in sources:
        options |= source if isinstance(source, Mapping) else tilery.options_of(source)
    flags = [Flag(name, each) for name, each in options.items() if each.flags != () and name not in without]
    style = {} if pictures is None else tilery.options_of(tilery.Output.__init__) | dict(pictures)
    flags += [
        Flag(name, each, name not in (pictures or ())) for name, each in style.items() if each.flags != ()
    ]
    if formats:
        texts = [name for name in formats if name not in PICTURE_FORMATS or pictures is None]
        flags.append(Flag("output", _OUTPUT))
        flags.append(Flag("format", _FORMAT, type=click.Choice(texts, case_sensitive=False), metavar=None))
    if "threads" in options:
        flags.append(Flag("quiet", _QUIET))

    def decorate(function: Callable[..., None]) -> Command:
        def run(**typed: Any) -> None:
            reporter = PrintingReporter(quiet=bool(typed.get("quiet")))
            values = {
                str(flag.name): flag.value_of(typed.pop(str(flag.name)), reporter.notice) for flag in flags
            }
            given = {name: value for name, value in values.items() if value is not None}
            chosen = {name: given.pop(name) for name in style if name in given}
            path, format = _destination(given, reporter), given.get("format")
            with (
                closing(reporter),
                tilery.reporting(reporter),
                tilery.Output(path, format=format, formats=formats or ["text"], **chosen) as output,
            ):
                function(Invocation(given, output, reporter.notice), **typed)

        return Command(
            function.__name__.removesuffix("_command"),
            callback=run,
            params=[*arguments, *flags],
            help=function.__doc__,
        )

    return decorate


_OUTPUT = own_option(
    "Output", "Write a file; its extension picks the format.", "FILE", str, flags=("-o", "--output")
)
_FORMAT = own_option("Output", "The output format.", "FORMAT", str)
_QUIET = own_option("Work", "No progress bars or notices.", flags=("-q", "--quiet"))


def file_argument(name: str = "file", **more: Any) -> click.Argument:
    return click.Argument([name], type=Offering(files=True), **more)


def _destination(given: Mapping[str, Any], reporter: PrintingReporter) -> Any:
    """The path that -o names, or else standard output."""
    if given.get("output", "-") != "-":
        return Path(given["output"])
    if not sys.stdout.isatty():
        return sys.stdout.buffer
    if (format := given.get("format")) in BINARY_FORMATS:
        raise tilery.InputError(f"{format} is not text: give -o FILE.{format}, or redirect the output")
    return reporter  # It takes its bar off the terminal before it writes there.
