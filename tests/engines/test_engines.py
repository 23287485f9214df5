"""Seeded random families, on which every engine must agree with the others and with brute force."""

import os
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path

import compare
import pytest
from awkward import awkward_case, chain_against_table
from families import LINE_RULES, random_case
from seed_batches import first_seeds

import tilery

SANITIZED, QUICK, THOROUGH, BATCH = 80, 160, 400, 20  # seeds
CHAIN, CHAIN_BATCH, CHAIN_QUICK = 36, 6, 24  # seeds of awkward families; one batch is a quick test
BOARDS = ("tall", "wide", "shaped")


@pytest.mark.parametrize("first", first_seeds(SANITIZED, QUICK, THOROUGH, BATCH))
def test_the_engines_agree(first):
    ran = set()
    for seed in range(first, first + BATCH):
        ran |= compare.compare_seed(seed)[1]
    # A comparison in which only one engine ran would prove little.
    assert ran >= {(name, kind) for name in ("listed", "blocks") for kind in ("count", "table")}
    assert ("brute force", "table") in ran


def options_by_board(cases):
    """How often each option comes on each kind of board, and how often some options have each value."""
    drawn = Counter()
    for case in cases:
        rows, cols = case.mask.shape
        boards = ["tall"] * (rows > cols) + ["wide"] * (rows < cols) + ["shaped"] * (not case.mask.all())
        drawn.update((option, board) for option, value in case.rule.items() if value for board in boards)
        drawn.update(case.rule.get(option) for option in ("symmetry", "wrap", "orient"))
    return drawn


def test_the_quick_seeds_draw_every_option_on_tall_wide_and_shaped_boards():
    drawn = options_by_board(map(random_case, range(QUICK)))
    options = "size regions walls fillomino pieces copies orient symmetry wrap given begun wall no_wall"
    assert all(drawn[option, board] for option in options.split() + LINE_RULES for board in BOARDS)
    values = "half-turn quarter-turn mirror diagonal half-turn,mirror cylinder torus one-sided fixed"
    assert all(drawn[value] for value in values.split())


@pytest.mark.thorough
def test_the_portable_kernels_agree_too():
    here = Path(__file__).parent
    path = os.pathsep.join(filter(None, [str(here.parent / "truth"), os.environ.get("PYTHONPATH")]))
    result = subprocess.run(
        [sys.executable, here / "compare.py", "--families", "30", "--scale", "1"],
        env={**os.environ, "TILERY_PORTABLE": "1", "PYTHONPATH": path},
        capture_output=True,
        text=True,
    )
    assert "No difference in 30 families" in result.stdout, result.stderr
    assert "blocks, table" in result.stdout


@pytest.mark.parametrize(
    "first",
    [
        pytest.param(first, marks=[pytest.mark.thorough] * (first != CHAIN_QUICK))
        for first in range(0, CHAIN, CHAIN_BATCH)
    ],
)
def test_the_chain_agrees_with_the_table_or_refuses(first):
    served = 0
    for seed in range(first, first + CHAIN_BATCH):
        case = awkward_case(seed)
        with suppress(tilery.LimitError):
            assert not chain_against_table(case, 200, 2000).rejected, f"seed {seed}: {case}"
            served += 1
    assert served >= CHAIN_BATCH - 2


def test_the_seeds_of_the_chain_draw_every_option_on_tall_wide_and_shaped_boards():
    drawn = options_by_board(map(awkward_case, range(CHAIN)))
    options = "size regions walls fillomino symmetry given wall no_wall"
    assert not [(option, board) for option in options.split() for board in BOARDS if not drawn[option, board]]
