"""Count, rank and draw exactly uniform polyomino tilings, and make puzzles of them.

>>> family = tilings(4, 4, size=4)
>>> family.count
117
>>> tiling = family.sample(seed=7)
>>> family[family.rank(tiling)] == tiling
True
"""

import sys

import lazy_loader

from tilery._moved import MovedModules

_load, _, __all__ = lazy_loader.attach_stub(__name__, __file__)
sys.meta_path.append(MovedModules())


def __getattr__(name: str) -> object:
    if name == "__version__":
        from importlib.metadata import version

        return version(__name__)
    return _load(name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
