"""Charts of counts, read back from their pixels and marks."""

import math

import numpy as np
import pytest
from drawn import diagram_of
from read_back import svg_texts

import tilery
from tilery.render.figures.chart import draw_chart
from tilery.render.scene.marks import Boxes
from tilery.render.style import STYLES, Style


def bars(diagram):
    """The heights of the bars of each panel."""
    panels = [mark.boxes for mark in diagram._started()(Style()).marks if isinstance(mark, Boxes)]
    return [np.array([bottom - top for _, top, _, bottom in boxes]) for boxes in panels]


def test_a_chart_has_a_labelled_bar_for_each_count(tmp_path):
    chart, counts = tilery.tilings(5, 5, size=5).chart("walls"), np.array([170, 296, 1164, 1432, 944])
    (heights,) = bars(chart)
    assert heights / heights.sum() == pytest.approx(counts / 4006)
    chart.save(tmp_path / "a.svg")
    texts = svg_texts(tmp_path / "a.svg")
    assert texts[-11:] == [*(f"{count:,}" for count in counts), "16", "17", "18", "19", "20", "walls"]


def test_a_chart_of_counts_past_any_float_keeps_its_tails():
    counts = {k: math.comb(30, k) ** 600 for k in range(31)}
    shares, powers = bars(diagram_of(draw_chart(counts, "regions")))
    assert shares.argmax() == 15 and shares.min() > 3
    logarithms = np.array([math.log10(count) for count in counts.values()])
    assert (powers - powers[0]) / np.ptp(powers) == pytest.approx(logarithms / logarithms.max())


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("counts", [{0: 1}, {7: 10**5000, 9000: 1}], ids=["one", "far apart"])
def test_a_chart_stays_inside_its_picture(counts, style):
    picture = np.asarray(diagram_of(draw_chart(counts, "walls")).image(style=style, cell_size=30))
    assert picture[[0, -1]].min() == picture[:, [0, -1]].min() == 255 and picture.min() == 0
    assert style == "colour" or np.ptp(picture, axis=2).max() == 0
