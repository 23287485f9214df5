"""The player's JavaScript modules as one script, since a page on file:// may not import other files.

The modules are joined end to end, so they share one scope. Hence no two may declare the same name, and an
import may not rename anything.
"""

from __future__ import annotations

import re
from graphlib import TopologicalSorter
from pathlib import Path

_IMPORT = re.compile(r'^import \{[\w\s,]*\} from "\./(\w+\.js)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def source(name: str) -> str:
    """The text of a file in this folder."""
    return Path(__file__).with_name(name).read_text("utf-8")


def script(main: str) -> str:
    """The module `main`, after all those that it needs."""
    imports: dict[str, list[str]] = {}
    names = [main]
    for name in names:  # grows as it is read
        if name not in imports:
            imports[name] = _IMPORT.findall(source(name))
            names += imports[name]
    order = TopologicalSorter(imports).static_order()
    return "\n".join(_EXPORT.sub("", _IMPORT.sub("", source(name))) for name in order)
