"""SudokuWiki's links, which hold only 9x9 jigsaws."""

from __future__ import annotations

import re
from urllib.parse import parse_qs

from tilery.formats.puzzle_cells import nine_by_nine, read_digits, read_regions, square
from tilery.model.errors import InputError
from tilery.puzzles.jigsaw.puzzle import Jigsaw

CODE = re.compile(r"(?:https?://)?(?:www\.)?sudokuwiki\.org/([^?]*)\??([^#]*).*", re.IGNORECASE)
_CUSTOM_SHAPE = "33"


def read(link: re.Match[str]) -> Jigsaw:
    if not re.fullmatch(r"jigsaw(?:player)?\.\w+", link[1].lower()):
        raise InputError("this SudokuWiki link is not to a plain jigsaw: its page should be jigsaw.aspx")
    query = {
        key: values[0]
        for key, values in parse_qs(link[2].rstrip(".,!").lower().replace("&amp;", "&")).items()
    }
    board, labels = query.get("bd", "0" * 81), query.get("jigmap", "")
    if not labels or query.get("shape", _CUSTOM_SHAPE) != _CUSTOM_SHAPE:
        raise InputError("this link names one of SudokuWiki's own layouts: it needs shape=33 and a jigmap")
    if len(labels) != 81:
        raise InputError(f"the link's jigmap has {len(labels)} characters, not 81")
    if board.startswith("j9b"):
        raise InputError("this link is in SudokuWiki's J9B packing, which cannot be read: use its 81 digits")
    if re.fullmatch("[0-9a-v]{162}", board):
        board = "".join(_packed_clue(int(board[at : at + 2], 32)) for at in range(0, 162, 2))
    if len(board) != 81:
        raise InputError(f"the link's bd has {len(board)} characters, not 81")
    return Jigsaw(read_digits(square(board)), read_regions(square(labels)))


def _packed_clue(bits: int) -> str:
    """Bit 0 flags a clue and bit d the candidate d."""
    if not bits & 1:
        return "0"
    if bits.bit_count() != 2:
        raise InputError("the link's bd has a clue that is not one digit")
    return str(bits.bit_length() - 1)


def write(puzzle: Jigsaw) -> str:
    cells = nine_by_nine(puzzle, "SudokuWiki")
    board, labels = "".join(str(clue) for clue, _ in cells), "".join(str(region + 1) for _, region in cells)
    return f"https://www.sudokuwiki.org/jigsaw.aspx?shape={_CUSTOM_SHAPE}&bd={board}&jigmap={labels}"
