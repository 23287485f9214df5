"""Random lattice boards with holes, and random weighted graphs, against brute force."""

from collections import Counter

import other_boards
import pytest
from scipy.stats import kstest
from seed_batches import first_seeds

SANITIZED, QUICK, THOROUGH, BATCH = 30, 60, 150, 15  # seeds


@pytest.mark.parametrize("first", first_seeds(SANITIZED, QUICK, THOROUGH, BATCH))
def test_every_answer_agrees_with_brute_force(first):
    cases = [other_boards.compare_seed(seed) for seed in range(first, first + BATCH)]
    assert sum(len(case.tilings) > 1 for case in cases) >= 3


@pytest.mark.thorough
def test_samples_follow_the_uniform_law_and_the_seeds_cover_every_option():
    cases = list(map(other_boards.Case, range(THOROUGH)))
    tested = [(case, other_boards.law_of_samples(case, seed)) for seed, case in enumerate(cases)]
    values = [value for _, value in tested if value is not None]
    assert len(values) > 40 and min(values) > 1e-4
    assert kstest(values, "uniform", alternative="greater").pvalue > 0.01  # They do not lean towards 0.
    assert {case.lattice for case, value in tested if value} == {"square", "king", "hex", "triangle", None}

    drawn = Counter()
    for case in cases:
        rows, cols = case.board.shape if case.lattice else (0, 0)
        boards = ["tall"] * (rows > cols) + ["wide"] * (rows < cols) + ["graph"] * (not case.lattice)
        boards += ["shaped"] * bool(case.lattice and not case.board.all())
        drawn.update((option, board) for option in case.options for board in boards)
    for option in ("weights", "tolerance", "votes", "seats", "size", "regions", "walls", "fillomino"):
        assert all(drawn[option, board] for board in ("tall", "wide", "shaped", "graph")), option
    assert all(
        drawn[option, board] for option in ("pieces", "symmetry") for board in ("tall", "wide", "shaped")
    )
