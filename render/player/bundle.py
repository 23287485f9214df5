"""The player's JavaScript modules as one script, since a page on file:// may not import other files.

The modules are joined end to end, so they share one scope. Hence no two may declare the same name, and an
import may not rename anything. The rules of a kind are the exception: each gets a block of its own.
"""

import re
from collections.abc import Iterable
from graphlib import TopologicalSorter
from pathlib import Path

_IMPORT = re.compile(r'^import \{[\w\s,]*\} from "[\w./]*/([\w-]+\.js)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def source(name: str) -> str:
    """The text of a file in this folder."""
    return Path(__file__).with_name(name).read_text("utf-8")


def script(rules: Iterable[str]) -> str:
    """The player's script, with the texts of some modules of `rules`, which may import the player's own."""
    imports: dict[str, list[str]] = {}
    names = ["main.js"]
    for name in names:  # The list grows while it is read.
        if name not in imports:
            imports[name] = _IMPORT.findall(source(name))
            names += imports[name]
    # main.js needs every other module, so it comes last. It starts the player, so the rules must precede it.
    *modules, main = map(source, TopologicalSorter(imports).static_order())
    blocks = [f"{{\n{text}}}\n" for text in rules]
    return _EXPORT.sub("", _IMPORT.sub("", "\n".join([*modules, *blocks, main])))
