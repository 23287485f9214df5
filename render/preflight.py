"""Laying a picture out with blank figures, so that one which cannot be drawn is refused before the work.

A blank figure needs no more room than the real one, so nothing is refused here that could have been drawn.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tilery.model.batch import Batch, Traits
from tilery.model.figure import Figure
from tilery.model.puzzle import PuzzleRecord
from tilery.render.figures.sheet import sheet_scene
from tilery.render.files import check_request, check_scene, paged_scenes
from tilery.render.style import Style
from tilery.system.files import Destination
from tilery.system.numbered import is_pattern


def blank_tiling(shape: tuple[int, ...], traits: Traits | None = None) -> Figure:
    return next(Batch(np.zeros((1, *shape), np.int32), [0], traits=traits or Traits()).figures())


def blank_puzzle(puzzle: PuzzleRecord) -> Figure:
    """A figure with the shape and the rules of `puzzle`, which stands for its own solution."""
    grid = puzzle._drawing(False)
    return replace(grid, puzzle=True, solution=grid)


def check_figures(
    figures: Sequence[Figure], copies: int, path: Destination, style: Style, format: str | None = None
) -> None:
    """Refuse a picture that has so many `copies` of each of these figures, if it is bound to fail."""
    cells = sum(figure.shape[0] * figure.shape[1] for figure in figures)
    format = check_request(path, style, copies * len(figures), copies * cells, format=format)
    if not (figures and copies):
        return
    style = replace(style, colour_by="neighbours")  # sorting the regions into kinds would be wasted work
    one_of_each = {figure.shape: [figure] for figure in figures}.values()
    for in_file in one_of_each if is_pattern(path) else [[*figures] * copies]:
        if pages := paged_scenes(in_file, style, format):
            for _ in pages:  # each is laid out as it is reached, but not drawn
                pass
        else:
            check_scene(sheet_scene(in_file, style), style, format)
