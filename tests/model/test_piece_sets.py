"""The named sets of pieces, against the published numbers of polyominoes."""

import pytest

import tilery
from tilery.model.pieces import set_named


@pytest.mark.parametrize(
    ("orient", "sizes"),
    [("free", [108, 369]), ("one-sided", [196, 704]), ("fixed", [760, 2725])],  # A000105, A000988, A001168
)
def test_the_largest_sets_have_the_published_sizes(orient, sizes):
    assert [len(set_named(name, orient)) for name in ("heptominoes", "octominoes")] == sizes


@pytest.mark.parametrize(("name", "ring"), [("heptominoes", "###/#.#/##."), ("octominoes", "###/#.#/###")])
def test_the_sets_include_shapes_with_holes(name, ring):
    assert tilery.tilings(ring, pieces=name).count == 1


@pytest.mark.parametrize(("name", "size", "board"), [("heptominoes", 7, "3x7"), ("octominoes", 8, "4x4")])
def test_a_whole_set_gives_the_tilings_of_its_size(name, size, board):
    assert tilery.tilings(board, pieces=name).count == tilery.tilings(board, size=size).count > 0
