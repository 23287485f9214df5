"""Writing tilings from a command, in any format."""

from __future__ import annotations

import functools
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tilery.api.family import Family
from tilery.api.files import PICTURE_FORMATS, TILING_FORMATS
from tilery.cli.messages import notice
from tilery.cli.options import Command, stacked
from tilery.cli.output import choose_picture_or_text, open_binary_output, output_options, write_batches
from tilery.cli.pictures import picture_options
from tilery.formats.tiling_writers import write_npy, write_text
from tilery.model.batch import Batch, Traits
from tilery.model.errors import LimitError
from tilery.render.files import check_picture, save_figures
from tilery.render.style import Style
from tilery.render.subjects import tilings_subject
from tilery.system.files import check_writable, is_replaced
from tilery.system.numbered import is_pattern
from tilery.system.resources import Reporter


@dataclass(frozen=True)
class TilingOutput:
    path: Path | None
    format: str
    style: Style

    def check(self, family: Family, least: int) -> None:
        """Refuse, before any work, what cannot be written of `family`. It will give at `least` so many."""
        if self.path is not None and self.format in PICTURE_FORMATS:
            check_picture(self.path, self.style, tilings_subject(family._rule.fillomino), warn=notice)
        self.check_room(family, least)

    def check_room(self, family: Family, total: int) -> None:
        """Refuse `total` tilings that the file is sure not to hold."""
        if self.path is None:
            return
        if self.format in PICTURE_FORMATS:
            from tilery.render.preflight import blank_tiling, check_figures

            blank = blank_tiling(family.shape, Traits.of(family._board, family._rule))
            check_figures([blank], total, self.path, self.style)
            return
        check_writable(self.path, total)
        if is_replaced(self.path):
            # Every format takes at least a byte for each cell.
            free = shutil.disk_usage(self.path.parent).free
            if total * family.shape[0] * family.shape[1] > free:
                raise LimitError(f"the tilings would not fit in the {free >> 20:,} MB free for {self.path}")

    def write(self, family: Family, batches: Iterable[Batch], total: int | None) -> None:
        """Write the tilings of `family`, of which there are `total` if that is known."""
        if self.path is not None and total is not None:
            batches = _reported(batches, total, family._resources.reporter)
        if self.path is not None and self.format in PICTURE_FORMATS:
            save_figures((tiling._figure() for tiling in family._tilings(batches)), self.path, self.style)
        elif self.format == "npy" and not is_pattern(self.path):
            with open_binary_output(self.path) as file:
                write_npy((batch.labels for batch in batches), family._board, file, total)
        elif self.format in ("text", "line", "jsonl") and not is_pattern(self.path):
            with open_binary_output(self.path) as file:
                write_text(family._with_traits(batches), file, self.format, family._resources.threads)
        else:
            write_batches(family._with_traits(batches), self.path, self.format)


def _reported(batches: Iterable[Batch], total: int, reporter: Reporter) -> Iterator[Batch]:
    done = 0
    for batch in batches:
        yield batch
        done += len(batch.labels)
        reporter.progress("Writing tilings", done, total)


def tiling_output_options(command: Command) -> Command:
    """`-o`, `--format` and the picture options, as `output: TilingOutput`."""

    @functools.wraps(command)
    def with_output(output: Path | None, format: str | None, style: Style, **given: Any) -> Any:
        chosen = choose_picture_or_text(output, format, TILING_FORMATS, style)
        return command(output=TilingOutput(output, chosen, style), **given)

    return stacked(with_output, output_options(*TILING_FORMATS), picture_options)
