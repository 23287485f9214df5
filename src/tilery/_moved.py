"""A pickle names the module of each class in it. This finds the classes that have moved since a release."""

from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

# For each module that is gone, the place of each name that it had: a module, or `module:name` if the name has
# changed too. An empty module stands for `tilery` itself, where the names that are not listed are found.
_FAMILY = dict.fromkeys(("OutsideError", "RankError"), "families.family")
_TILING = {"_trusted": "families.tiling"}
_PLAIN_VALUES = "model.options:Settings"
MOVED: dict[str, dict[str, str]] = {
    # The first release
    "_family": {"Family": "_old_pickles:family", **_FAMILY},
    "_tiling": _TILING,
    "counting.board": {"Board": "model.board"},
    "counting.cache": {"Entry": ":CacheEntry"},
    "counting.resources": {"Resources": "system.resources"},
    "counting.rule": {"Rule": _PLAIN_VALUES, "Sizes": "model.ranges:Range"},
    "render.figure": {"Figure": "model.figure"},
    **dict.fromkeys(("_files", "_puzzles", "_stored", "_strips", "counting.budget", "counting.errors"), {}),
    **dict.fromkeys(("counting.recurrence", "counting.slice_states", "puzzles.base"), {}),
    "puzzles.fillomino.generate": {},
    # The second release
    "api.book": {"Book": "_old_pickles:SecondBook"},
    "api.book_sections": {"Order": _PLAIN_VALUES, "Used": "books.sections"},
    "api.family": _FAMILY,
    "counting.storage.eviction": {"Entry": ":CacheEntry"},
    "api.tiling": _TILING,
    "model.book": dict.fromkeys(("BookRequest", "Section"), _PLAIN_VALUES),
    **dict.fromkeys(("api", "api.fillominoes", "api.hint", "api.jigsaws", "api.puzzle", "api.puzzles"), {}),
    **dict.fromkeys(("api.save", "api.stored", "api.strips"), {}),
}


class MovedModules:
    """An import hook that makes up the modules of `MOVED`, when a pickle asks for one."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        package, _, module = name.partition(".")
        return ModuleSpec(name, self, is_package=True) if package == "tilery" and module in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        places = MOVED[module.__name__.partition(".")[2]]

        def find(name: str) -> object:
            home, _, new_name = places.get(name, "").partition(":")
            return getattr(import_module(f"tilery.{home}".rstrip(".")), new_name or name)

        vars(module)["__getattr__"] = find
