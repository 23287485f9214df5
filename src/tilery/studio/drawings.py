"""The page's drawing, and the arguments of the public API that it stands for.

The API may take text as the name of a file, and text from the page must never be taken so. Therefore a board
is passed as an array, a grid inside a list, and other such text only after its type's `refuse_file`.
"""

from string import ascii_letters
from typing import Any

import numpy as np
from msgspec import Struct, defstruct, structs
from numpy.typing import NDArray

import tilery
from tilery.studio.requests import BLANK, HOLE, EdgeNames, LongText, PaintRows, ShortText

RULE_OPTIONS = {
    name: option
    for name, option in tilery.options_of(tilery.tilings).items()
    if option.group == "Rule" and (option.type.refuse_file or not option.type.may_be_file)
}


def _field_type(value: tilery.ValueType) -> Any:
    return value.typed if value.typed is not str else LongText if value.may_be_file else ShortText


_fields = [(name, _field_type(option.type) | None, None) for name, option in RULE_OPTIONS.items()]
RuleFields: Any = defstruct("RuleFields", _fields, frozen=True, forbid_unknown_fields=True)


class PageDrawing(Struct, frozen=True, forbid_unknown_fields=True):
    """A board, a rule and givens. The cells of one paint are a part of a region, or a `whole` region."""

    cells: PaintRows
    rule: RuleFields = RuleFields()
    wall: EdgeNames = ()
    no_wall: EdgeNames = ()
    whole: bool = False

    def __post_init__(self) -> None:
        if len(set(map(len, self.cells))) > 1:
            raise ValueError("the rows of cells differ in length")

    def mask(self) -> NDArray[np.bool_]:
        return np.not_equal(self.cells, HOLE)

    def plain(self) -> "PageDrawing":
        """The board and the rule, without the givens."""
        return PageDrawing(tuple(tuple(min(value, BLANK) for value in row) for row in self.cells), self.rule)

    def options(self) -> dict[str, Any]:
        """The keywords of `tilings` that the drawing sets."""
        typed: dict[str, Any] = structs.asdict(self.rule) | {"wall": self.wall, "no_wall": self.no_wall}
        options = {name: typed[name] for name in typed if typed[name] or type(typed[name]) is int}  # 0 counts
        for name, option in RULE_OPTIONS.items():
            if name in options and option.type.refuse_file:
                option.type.refuse_file(options[name], options)
        if (cells := np.array(self.cells)).max() >= 0:
            options["given" if self.whole else "begun"] = [grid_text(cells)]
        return options


def grid_text(labels: NDArray[Any]) -> str:
    """Rows of labels, with a dot for a negative one.

    The command tells a drawing from the name of a file by its rows of equal length, and a last slash keeps
    lower-case letters from looking like an extension.
    """
    used = np.unique(labels[labels >= 0]).tolist()
    if len(used) <= len(ascii_letters):
        names, gap = dict(zip(used, ascii_letters.swapcase(), strict=False)), ""
    else:
        names, gap = {label: f"A{number}" for number, label in enumerate(used, 1)}, " "
    width = max(map(len, names.values()))
    rows = [gap.join(names.get(label, ".").rjust(width) for label in row) for row in labels.tolist()]
    return "/".join(rows) + "/" * (len(used) > 26 or len(rows) == 1)
