"""The number of slice states of a width, which for one size is found without listing them."""

from __future__ import annotations

from tilery.counting.reference.recurrence import MAX_WIDTH, recurrence
from tilery.counting.reference.slice_states import can_ring
from tilery.counting.sequences import _sequences
from tilery.model.errors import LimitError
from tilery.model.rule import Rule
from tilery.system.budget import PROCESS_BYTES, Budget
from tilery.system.resources import Resources


def count_states(width: int, rule: Rule, resources: Resources, wrap: str | None = None) -> int:
    """The number of states that `recurrence` lists, or would list if it had no limits."""
    size = rule.sizes.only or 0
    plain = rule.conditions == {"sizes"} and not wrap
    if plain and 2 <= width <= MAX_WIDTH and size >= 2 and not can_ring(size, size):
        return _count_in_bits(width, size, resources)
    return len(recurrence(width, rule, resources, wrap).states)


def _count_in_bits(width: int, size: int, resources: Resources) -> int:
    budget = Budget(f"counting the slice states of width {width}", resources)
    # The pattern in which each cell is a part of its own has two bits for every choice of areas.
    budget.check(PROCESS_BYTES + width * (size - 1) ** (width - 1) // 4, "at least")

    def report(finished: int, reached: int, held: int) -> None:
        budget.check(PROCESS_BYTES + held, "at least")
        # How far the forward search must go is not known, so it stands for at most half of the bar.
        resources.reporter.progress(budget.task, reached + finished, 2 * reached + (size - 1) ** width)

    try:
        count = _sequences.count_states(width, size, resources.threads, report)
    except MemoryError:
        raise LimitError(f"{budget.task} ran out of memory") from None
    resources.reporter.progress(budget.task, 1, 1)
    return count
