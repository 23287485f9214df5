"""The errors that Tilery raises on purpose. Each message names its cause in a line or two.

A message or a notice names an option by its Python keyword in backquotes. The command shows that as a flag.
"""


class TileryError(Exception):
    """A well-formed request that cannot be met; also the base of all Tilery's errors."""


class InputError(TileryError, ValueError):
    """Bad arguments or unreadable input."""


class NoPositionsError(InputError):
    """A graph cannot be drawn, since its nodes have no positions."""


class LimitError(TileryError):
    """The request needs more memory, disk or time than it may have."""


class NoTilingError(TileryError):
    """The family has no tilings, so there is nothing to sample."""


class NoStartError(NoTilingError):
    """A chain has found no tiling to start from, which does not prove that there is none."""
