"""The limit on the frontier of a scan."""

from tilery.model.errors import LimitError

MAX_FRONTIER = 63  # cells, with one that enters


class FrontierError(LimitError):
    """The board is too wide for a state to describe."""


def too_wide(is_graph: bool) -> FrontierError:
    if is_graph:
        return FrontierError(f"no order of its nodes was found with a frontier of at most {MAX_FRONTIER - 1}")
    return FrontierError(f"a slice of it is past the limit of {MAX_FRONTIER - 1} cells")
