"""The options and the output that the puzzle commands share."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from tilery.api.puzzle_checks import check_puzzles, check_subject, puzzle_subject
from tilery.api.puzzle_files import (
    PUZZLE_FORMATS,
    SOLVE_SECONDS,
    draw_puzzles,
    file_parts,
    item_format,
    puzzle_texts,
    store_texts,
)
from tilery.api.puzzle_pages import page_texts
from tilery.cli.messages import notice
from tilery.cli.options import Command, close_progress, stacked
from tilery.cli.output import PICTURE_FORMATS, choose_format, open_output, output_options
from tilery.cli.pictures import picture_options
from tilery.formats.puzzle_writers import write_puzzle
from tilery.model.puzzle import KINDS, PuzzleRecord
from tilery.render.style import Style
from tilery.render.subjects import Subject
from tilery.system.numbered import is_pattern


@dataclass(frozen=True)
class PuzzleOutput:
    path: Path | None
    format: str
    style: Style

    @property
    def is_picture(self) -> bool:
        return self.format in PICTURE_FORMATS

    @property
    def is_page(self) -> bool:
        return self.format == "html"

    @property
    def item_format(self) -> str:
        return item_format(self.format)

    def check(self, puzzles: Sequence[PuzzleRecord], copies: int = 1, subject: Subject | None = None) -> None:
        """Refuse, before the work, options that have no effect and puzzles that could not be written.

        There will be so many `copies` of each of `puzzles`, which may be blank. The output shows them as
        they are, unless it has another `subject`.
        """
        subject = subject or puzzle_subject(self.format, self.style, puzzles)
        check_subject(self.path, self.format, self.style, subject, notice)
        check_puzzles(puzzles, copies, self.path, self.format, self.style, as_puzzles=subject.puzzles)

    def check_blanks(
        self, blanks: Sequence[PuzzleRecord], copies: int, subject: Subject | None = None
    ) -> None:
        """The same for puzzles that are still to be made. A text format must be able to hold their grids."""
        if not (self.is_picture or self.is_page):
            for blank in dict.fromkeys(blanks):
                write_puzzle(blank, self.item_format)
        self.check(blanks, copies, subject)

    def write(self, puzzles: Iterable[PuzzleRecord]) -> None:
        if self.path and self.is_picture:
            draw_puzzles(puzzles, self.path, self.style, self.format)
        elif self.is_page:
            self.write_pages(puzzles)
        else:
            self.write_texts(puzzle_texts(puzzles, self.format, self.style))

    def write_pages(self, puzzles: Iterable[PuzzleRecord], seconds: float = SOLVE_SECONDS) -> None:
        self.write_texts(page_texts(puzzles, self.style, seconds, singly=is_pattern(self.path), warn=notice))

    def write_texts(self, texts: Iterable[str]) -> None:
        if self.path and is_pattern(self.path):
            store_texts(texts, self.path, self.format)
            return
        with open_output(self.path) as out:
            terminal = out.isatty()
            for text in file_parts(texts, self.format):
                if terminal:
                    close_progress()
                out.write(text)
                out.flush()  # the next one may be a long time coming


def puzzle_output_options(command: Command, formats: tuple[str, ...] = PUZZLE_FORMATS) -> Command:
    """`-o`, `--format` and the picture options, as `output: PuzzleOutput`."""

    @functools.wraps(command)
    def with_output(output: Path | None, format: str | None, style: Style, **given: Any) -> Any:
        chosen = choose_format(output, format, (*formats, *PICTURE_FORMATS))
        return command(output=PuzzleOutput(output, chosen, style), **given)

    return stacked(with_output, output_options(*formats), picture_options)


def diagonals_option(command: Command) -> Command:
    """`diagonals: bool`."""
    help_text = "Both long diagonals of a jigsaw hold each digit once."
    return click.option("--diagonals", is_flag=True, help=help_text)(command)


def kind_option(command: Command) -> Command:
    """`kind: str | None`."""
    help_text = "What a plain grid is.  [default: told from its looks]"
    return click.option("--kind", type=click.Choice(KINDS, case_sensitive=False), help=help_text)(command)
