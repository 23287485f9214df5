"""A drawing as the arguments of the public API.

The API takes text for a board, a grid or pieces as the name of a file if it can be one. So a board goes in
as an array, a grid in a list, and pieces only once they have been read as names.
"""

from __future__ import annotations

from string import ascii_lowercase, ascii_uppercase
from typing import Any

import numpy as np
from msgspec.structs import asdict
from numpy.typing import NDArray

from tilery.families.box import written_entries
from tilery.studio.requests import HOLE, Drawing

LETTERS = ascii_uppercase + ascii_lowercase


def mask_of(drawing: Drawing) -> NDArray[np.bool_]:
    mask: NDArray[np.bool_] = np.array(drawing.cells) != HOLE
    return mask


def options_of(drawing: Drawing) -> dict[str, Any]:
    """The keywords of `tilings` that the drawing sets."""
    typed = {
        name: value.strip() if isinstance(value, str) else value
        for name, value in asdict(drawing.rule).items()
    }
    options: dict[str, Any] = {
        name: value
        for name, value in {**typed, "wall": drawing.wall, "no_wall": drawing.no_wall}.items()
        if value
    }
    if "pieces" in options:
        written_entries(options["pieces"], options.get("orient", "free"))
    if (cells := np.array(drawing.cells)).max() >= 0:
        options["given" if drawing.whole else "begun"] = [grid_text(cells)]
    return options


def board_text(mask: NDArray[np.bool_]) -> str:
    return "{}x{}".format(*mask.shape) if mask.all() else mask_text(mask)


def mask_text(mask: NDArray[np.bool_]) -> str:
    return "/".join("".join(row) for row in np.where(mask, "#", "."))


def grid_text(labels: NDArray[Any]) -> str:
    """Rows of labels, with a dot for a negative one.

    The command tells a drawing from the name of a file by its rows of equal length, and a last slash keeps
    small letters from looking like an extension.
    """
    used = np.unique(labels[labels >= 0]).tolist()
    if len(used) <= len(LETTERS):
        names, gap = dict(zip(used, LETTERS, strict=False)), ""
    else:
        names, gap = {label: f"A{number}" for number, label in enumerate(used, 1)}, " "
    width = max(map(len, names.values()))
    rows = [gap.join(names.get(label, ".").rjust(width) for label in row) for row in labels.tolist()]
    return "/".join(rows) + "/" * (len(used) > len(ascii_uppercase) or len(rows) == 1)
