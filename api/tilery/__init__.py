"""Count, rank and draw exactly uniform polyomino tilings, and make puzzles of them.

>>> family = tilings(4, 4, size=4)
>>> family.count
117
>>> tiling = family.sample(seed=7)
>>> family[family.rank(tiling)] == tiling
True
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._family import Family as Family
    from ._family import tilings as tilings
    from ._files import read_tilings as read_tilings
    from ._files import save as save
    from ._puzzles import Jigsaw as Jigsaw
    from ._puzzles import Puzzle as Puzzle
    from ._puzzles import Verdict as Verdict
    from ._puzzles import jigsaw as jigsaw
    from ._puzzles import jigsaw_layouts as jigsaw_layouts
    from ._puzzles import jigsaws as jigsaws
    from ._puzzles import parse_puzzles as parse_puzzles
    from ._puzzles import read_puzzles as read_puzzles
    from ._stored import cache_entries as cache_entries
    from ._stored import clear_cache as clear_cache
    from ._strips import count_table as count_table
    from ._strips import recurrence as recurrence
    from ._strips import recurrence_diagram as recurrence_diagram
    from ._tiling import Tiling as Tiling
    from ._tiling import parse_tilings as parse_tilings
    from .counting.errors import InputError as InputError
    from .counting.errors import LimitError as LimitError
    from .counting.errors import NoTilingError as NoTilingError
    from .counting.errors import TileryError as TileryError
    from .puzzles.fillomino.generate import fillomino as fillomino
    from .puzzles.fillomino.generate import fillominoes as fillominoes
    from .puzzles.fillomino.puzzle import Fillomino as Fillomino

# The public names, by the module that holds them. Each loads on first use, which keeps start-up short.
_PUBLIC = {
    "._family": ("Family", "tilings"),
    "._files": ("read_tilings", "save"),
    "._puzzles": (
        "Jigsaw",
        "Puzzle",
        "Verdict",
        "jigsaw",
        "jigsaw_layouts",
        "jigsaws",
        "parse_puzzles",
        "read_puzzles",
    ),
    "._stored": ("cache_entries", "clear_cache"),
    "._strips": ("count_table", "recurrence", "recurrence_diagram"),
    "._tiling": ("Tiling", "parse_tilings"),
    ".counting.errors": ("InputError", "LimitError", "NoTilingError", "TileryError"),
    ".puzzles.fillomino.generate": ("fillomino", "fillominoes"),
    ".puzzles.fillomino.puzzle": ("Fillomino",),
}
_HOMES = {name: module for module, names in _PUBLIC.items() for name in names}

__version__: str

if not TYPE_CHECKING:  # a type checker that saw __getattr__ would let any misspelt name pass
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name == "__version__":
            return importlib.import_module("importlib.metadata").version(__name__)
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(importlib.import_module(_HOMES[name], __name__), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
