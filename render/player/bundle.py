"""The player's JavaScript modules as one script, since a page on file:// may not import other files.

The modules are joined end to end, so they share one scope. Hence no two may declare the same name, and an
import may not rename anything. The rules of a kind are the exception: each gets a block of its own.
"""

import re
from collections.abc import Sequence
from graphlib import TopologicalSorter
from pathlib import Path

_IMPORT = re.compile(r'^import \{[\w\s,]*\} from "[\w./]*/([\w-]+\.js)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def source(name: str) -> str:
    """The text of a file in this folder."""
    return Path(__file__).with_name(name).read_text("utf-8")


def script(rules: Sequence[str]) -> str:
    """The player's script, with the texts of some modules of `rules`, which may import the player's own."""
    imports: dict[str, list[str]] = {}
    names = ["main.js", *(name for text in rules for name in _IMPORT.findall(text))]
    for name in names:  # The list grows while it is read.
        if name not in imports:
            imports[name] = _IMPORT.findall(source(name))
            names += imports[name]
    # main.js starts the player, so it comes last, after the rules.
    modules = [source(name) for name in TopologicalSorter(imports).static_order() if name != "main.js"]
    blocks = [f"{{\n{text}}}\n" for text in rules]
    return _EXPORT.sub("", _IMPORT.sub("", "\n".join([*modules, *blocks, source("main.js")])))
