"""How the seeds of a random comparison are divided among the test runs."""

import pytest


def first_seeds(sanitized, quick, thorough, batch):
    """The first seed of each batch. Each of the other numbers says how many seeds that run takes."""
    return [
        pytest.param(
            first,
            marks=[pytest.mark.kernels] * (first < sanitized) + [pytest.mark.thorough] * (first >= quick),
        )
        for first in range(0, thorough, batch)
    ]
