"""Where results go, and in which format."""

from __future__ import annotations

import io
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

import click

from tilery.api.files import PICTURE_FORMATS as PICTURE_FORMATS
from tilery.api.files import data_subject, format_of_file, store_tilings, write_tilings
from tilery.cli.options import Command, Decorator, close_progress, stacked
from tilery.model.batch import Batch
from tilery.model.errors import InputError
from tilery.render.style import Style
from tilery.render.subjects import check_options
from tilery.system.files import atomic_write, check_writable
from tilery.system.numbered import nth_file

BINARY_FORMATS = ("png", "pdf", "npy")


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
    check_writable(output)
    return format_of_file(output, format, allowed, default)


def choose_picture_or_text(
    output: Path | None, format: str | None, formats: Sequence[str], style: Style
) -> str:
    """The same for a command that can also draw a picture in `style`. That command checks its picture."""
    chosen = choose_format(output, format, (*formats, *PICTURE_FORMATS))
    if chosen not in PICTURE_FORMATS:
        check_options(style, data_subject(chosen))
    return chosen


def write_batches(batches: Iterable[Batch], output: Path | None, format: str) -> None:
    """Write tilings as anything but a picture."""
    if output is None:
        with open_binary_output(None) as file:
            write_tilings(batches, file, format)
    else:
        store_tilings(batches, output, format)


@contextmanager
def open_binary_output(output: Path | None) -> Iterator[BinaryIO]:
    """Standard output, or a file that appears only when it is complete."""
    if output is None:
        close_progress()
        sys.stdout.flush()
        yield sys.stdout.buffer
    else:
        with atomic_write(nth_file(output, 1)) as file:
            yield file


@contextmanager
def open_output(output: Path | None) -> Iterator[TextIO]:
    """The same for text."""
    if output is None:
        close_progress()
        yield sys.stdout
    else:
        with atomic_write(nth_file(output, 1)) as file, io.TextIOWrapper(file, "utf-8", newline="\n") as text:
            yield text
