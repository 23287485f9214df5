"""Where results go, and in which format."""

from __future__ import annotations

import io
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

import click

from ..counting.errors import InputError
from ..counting.textfile import atomic_write
from .options import Command, Decorator, close_progress, stacked

PICTURE_FORMATS = ("png", "svg", "pdf")
BINARY_FORMATS = ("png", "pdf", "npy")
# Extensions that promise one format. Any text format may go into a .txt file.
_EXTENSIONS = {f".{name}": name for name in (*PICTURE_FORMATS, "npy", "jsonl", "json", "csv")}


def output_options(*formats: str) -> Decorator:
    """`-o` and `--format`, as `output: Path | None` and `format: str | None`."""

    def path(_context: click.Context, _parameter: click.Parameter, text: str | None) -> Path | None:
        return None if text in (None, "-") else Path(str(text))

    def decorate(command: Command) -> Command:
        return stacked(
            command,
            click.option(
                "-o",
                "--output",
                metavar="PATH",
                callback=path,
                help="Write a file; its extension picks the format.",
            ),
            click.option(
                "--format", type=click.Choice(formats, case_sensitive=False), help="The output format."
            ),
        )

    return decorate


def choose_format(
    output: Path | None, format: str | None, allowed: Sequence[str], default: str = "text"
) -> str:
    """The format to write. Call it before the work, so that a bad path costs nothing."""
    if output is None:
        if format in BINARY_FORMATS and sys.stdout.isatty():
            raise InputError(f"{format} is not text: give -o FILE.{format}, or redirect the output")
        return format or default
    if output.is_dir():
        raise InputError(f"cannot write {output}: it is a folder")
    if not output.parent.is_dir():
        raise InputError(f"cannot write {output}: there is no folder {output.parent}")
    extension = output.suffix.lower()
    implied = _EXTENSIONS.get(extension)
    if implied == "json" and "json" not in allowed:
        implied = "jsonl"
    if implied in allowed:
        if format not in (None, implied):
            raise InputError(f"--format {format} does not go with a {extension} file")
        return str(implied)
    if implied is None and (format or extension in ("", ".txt")):
        return format or default
    known = [".txt", *(suffix for suffix, name in _EXTENSIONS.items() if name in allowed)]
    raise InputError(f"cannot write a {extension} file here: use {', '.join(known)}")


@contextmanager
def open_binary_output(output: Path | None) -> Iterator[BinaryIO]:
    """Standard output, or a file that appears only when it is complete."""
    if output is None:
        close_progress()
        sys.stdout.flush()
        yield sys.stdout.buffer
    else:
        with atomic_write(output) as file:
            yield file


@contextmanager
def open_output(output: Path | None) -> Iterator[TextIO]:
    """The same for text."""
    if output is None:
        close_progress()
        yield sys.stdout
    else:
        with atomic_write(output) as file, io.TextIOWrapper(file, "utf-8", newline="\n") as text:
            yield text
