"""Counts from the literature, and a few from a separate program. counts.jsonl gives the source of each."""

import json
from pathlib import Path

import pytest

import tilery

LINES = [json.loads(line) for line in Path(__file__).with_name("counts.jsonl").read_text().splitlines()]


def marks_of(line):
    large = (line["board"], line["options"]) == ("9x9", "--size 9")
    return [pytest.mark.slow] * line.get("slow", False) + [pytest.mark.thorough] * large


@pytest.mark.parametrize(
    "line",
    [pytest.param(line, marks=marks_of(line)) for line in LINES],
    ids=lambda line: f"{line['board']} {line['options']}".strip(),
)
def test_count(line, cli):
    result = cli("count", line["board"], *line["options"].split(), "--no-cache", "--quiet")
    assert (result.out, result.err) == (line["count"] + "\n", ""), line["source"]


@pytest.mark.parametrize(("table", "size"), [(4, "1.."), (5, "2.."), (6, "3..")])
def test_harris_tables_as_a_whole(table, size):
    published = {
        tuple(map(int, line["board"].split("x"))): int(line["count"])
        for line in LINES
        if line["source"] == f"Harris 2010, table {table}"
    }
    assert tilery.count_table("1..10", "1..5", size=size) == published


@pytest.mark.thorough
def test_pentominoes_round_a_square_hole():
    # Dana Scott (1958) found 65 up to symmetry. None is symmetric, so there are eight times as many in all.
    board = "/".join(["########"] * 3 + ["###..###"] * 2 + ["########"] * 3)
    family = tilery.tilings(board, pieces="pentominoes", once=True)
    assert (family.count_up_to_symmetry(), family.count) == (65, 520)
    assert len(family.enumerate_array(up_to_symmetry=True)) == 65


def test_layouts_without_a_straight_bar():
    for side, count in ((4, 33), (5, 2082)):
        grids = tilery.tilings(side, side, size=side).enumerate_array()
        bars = [(lines == lines[..., :1]).all(axis=2).any(axis=1) for lines in (grids, grids.swapaxes(1, 2))]
        assert (~bars[0] & ~bars[1]).sum() == count
