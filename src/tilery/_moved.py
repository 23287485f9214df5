"""A pickle names the module of each class in it. This finds the classes that have moved since a release."""

from __future__ import annotations

from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

# For each module that is gone, where its names are now: a module, or `module:name` if renamed.
MOVED = {
    "_family": {
        "Family": "api.old_pickles:family",
        **dict.fromkeys(("OutsideError", "RankError", "tilings"), "api.family"),
    },
    "_files": {"read_tilings": "api.tiling", "save": "api.save"},
    "_puzzles": {
        **dict.fromkeys(("jigsaw", "jigsaw_layouts", "jigsaws"), "api.jigsaws"),
        **dict.fromkeys(("parse_puzzles", "read_puzzles"), "api.puzzles"),
    },
    "_stored": dict.fromkeys(("cache_entries", "clear_cache"), "api.stored"),
    "_strips": dict.fromkeys(("count_table", "recurrence", "recurrence_diagram"), "api.strips"),
    "_tiling": dict.fromkeys(("Tiling", "_trusted", "parse_tilings"), "api.tiling"),
    "counting.board": {"Board": "model.board"},
    "counting.budget": {"Estimate": "system.budget"},
    "counting.cache": {"Entry": "counting.storage.cache_limit:CacheEntry"},
    "counting.errors": dict.fromkeys(
        ("InputError", "LimitError", "NoTilingError", "TileryError"), "model.errors"
    ),
    "counting.recurrence": {"Recurrence": "counting.reference.recurrence"},
    "counting.resources": dict.fromkeys(("Reporter", "Resources"), "system.resources"),
    "counting.rule": {"Rule": "api.old_pickles:FirstRule", "Sizes": "model.ranges:Range"},
    "counting.slice_states": {"SliceState": "counting.reference.slice_states"},
    "counting.storage.eviction": {"Entry": "counting.storage.cache_limit:CacheEntry"},
    "puzzles.base": dict.fromkeys(("Puzzle", "Verdict"), "api.puzzle"),
    "puzzles.fillomino.generate": dict.fromkeys(("fillomino", "fillominoes"), "api.fillominoes"),
    "puzzles.fillomino.puzzle": {"Fillomino": "api.puzzle"},
    "puzzles.jigsaw.puzzle": {"Jigsaw": "api.puzzle"},
    "render.figure": {"Figure": "model.figure"},
}


class MovedModules:
    """An import hook that makes up the modules of `MOVED`, when a pickle asks for one."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        package, _, module = name.partition(".")
        return ModuleSpec(name, self) if package == "tilery" and module in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        for name, place in MOVED[module.__name__.partition(".")[2]].items():
            home, _, new_name = place.partition(":")
            setattr(module, name, getattr(import_module(f"tilery.{home}"), new_name or name))
