"""Sheets of several figures, and their labels."""

from dataclasses import replace

import numpy as np
import pytest
from drawn import save_figures, sheet_diagram
from read_back import NESTED, TILING, Reading, pixels, random_tiling, svg_texts

from tilery.model.errors import InputError
from tilery.model.figure import Figure
from tilery.render.style import Style


def test_labels(tmp_path):
    figures = [Figure(regions=NESTED, rank=10**30), replace(TILING, rank=7, caption="mine", grade="hard")]
    for labels, expected in [
        ("", ["mine"]),
        ("sizes", ["13", "2", "1", "4", "4", "4", "4", "mine"]),
        ("numbers,grades", ["1", "2 · mine · hard"]),
    ]:
        save_figures(figures, tmp_path / "a.svg", Style(labels=labels))
        assert svg_texts(tmp_path / "a.svg") == expected
    save_figures(figures, tmp_path / "a.svg", Style(labels=["ranks"], caption=""))
    assert "".join(svg_texts(tmp_path / "a.svg")) == f"{10**30}7"
    with pytest.raises(InputError, match="has no rank"):
        pixels(TILING, labels="ranks")


def test_a_sheet_shows_every_tiling_in_reading_order():
    tilings = [random_tiling(3, 5, seed) for seed in range(7)]
    picture = np.asarray(sheet_diagram(Figure(regions=t) for t in tilings).image(columns=3))

    def bands(inked):
        ends = np.flatnonzero(np.diff(inked)).reshape(-1, 2)
        return [slice(start - 2, stop + 3) for start, stop in ends]

    inked = picture.min(axis=2) < 255
    panels = [picture[ys, xs] for ys in bands(inked.any(axis=1)) for xs in bands(inked[ys].any(axis=0))]
    for panel, labels in zip(panels, tilings, strict=True):
        Reading(panel, labels.shape).check_walls(labels)
