"""Pictures that are refused, and figures drawn as text."""

import itertools
from dataclasses import replace

import numpy as np
import pytest
from drawn import save_figures
from read_back import NESTED, PUZZLE, TILING, random_tiling

from tilery.formats.box_writers import drawing_speller, text_drawing
from tilery.model.errors import InputError, LimitError, TileryError
from tilery.model.figure import UNKNOWN, Figure
from tilery.render.style import Style
from tilery.saving.drawing import MAX_FIGURES


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"style": "neon"}, "colour, grey, line"),
        ({"labels": "sizes,areas"}, "areas"),
        ({"paper": "6x9"}, "with their unit"),
        ({"paper": "6x9mm"}, "from 50 to 5,080 mm"),
        ({"cell_size": 0}, "cell_size"),
        ({"cell_size": 2.5}, "whole number"),
        ({"dpi": "300"}, "dpi"),
        ({"columns": -1}, "columns"),
        ({"title": "x" * 1001}, "title"),
        ({"paper": "fit", "per_page": 2}, "fit"),
        ({"colour": "red"}, "unknown option"),
        ({"per_page": 2}, r"must be a \.pdf"),
    ],
)
def test_bad_options_name_their_cause(options, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        save_figures([TILING], tmp_path / "a.png", Style(**options))


def test_refusals_leave_an_earlier_file_alone(tmp_path):
    path = tmp_path / "a.png"
    path.write_text("earlier")
    for figures, style, error, cause in [
        ([TILING], Style(cell_size=5000), LimitError, "pixels"),
        (itertools.repeat(TILING), Style(), LimitError, f"{MAX_FIGURES:,} figures"),
        (itertools.repeat(Figure(regions=np.zeros((1000, 1000), int))), Style(), LimitError, "cells"),
        ([], Style(), TileryError, "nothing to draw"),
        ([replace(PUZZLE, solution=None)], Style(solutions=True), TileryError, "puzzle 1"),
    ]:
        with pytest.raises(error, match=cause):
            save_figures(figures, path, style)
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "earlier"
    for wrong, cause in (("a.gif", r"\.png, \.svg, \.pdf or \.tex"), ("none/a.png", "no folder")):
        with pytest.raises(InputError, match=cause):
            save_figures([TILING], tmp_path / wrong)


def test_text_drawings():
    assert text_drawing(Figure(regions=NESTED)).splitlines() == [
        "┌───────────────────┬───┐",
        "│                   │   │",
        "│   ┌───┐   ┌───┐   │   │",
        "│   │   │   │░░░│   │   │",
        "│   └───┘   └───┘   ├───┘",
        "│                   │░░░",
        "└───────────────────┘",
    ]
    assert text_drawing(Figure(clues=[[12, 0], [UNKNOWN, 1234]])).splitlines() == [
        "┌─────────┐",
        "│ 12   ·  │",
        "│         │",
        "│ ?   1234│",
        "└─────────┘",
    ]
    batch = np.stack([random_tiling(3, 5, seed) for seed in range(5)])
    drawn = drawing_speller(batch, None, None, b"")
    assert drawn(slice(None)).decode() == "".join(f"{text_drawing(Figure(regions=one))}\n" for one in batch)
    assert drawn(slice(0)) == b""
