"""Two formats that hold only 9x9 jigsaws: SudokuWiki links and SumoCue strings."""

from __future__ import annotations

import re
from urllib.parse import parse_qs

from ...model.errors import InputError, TileryError
from ...model.jigsaw import JigsawRecord
from ..jigsaw import read_grids
from .fpuzzles import extra_rules

_WIKI = re.compile(r"(?:https?://)?(?:www\.)?sudokuwiki\.org/([^?]*)\??([^#]*).*", re.IGNORECASE)
_CUSTOM_SHAPE = "33"


def _from_cells(givens: str, labels: str) -> JigsawRecord:
    starts = range(0, 81, 9)
    return read_grids([givens[at : at + 9] for at in starts], [labels[at : at + 9] for at in starts])


def read_sudokuwiki(text: str) -> JigsawRecord | None:
    if not (link := _WIKI.fullmatch(text)):
        return None
    if not re.fullmatch(r"jigsaw(?:player)?\.\w+", link[1].lower()):
        raise InputError("this SudokuWiki link is not to a plain jigsaw: its page should be jigsaw.aspx")
    query = {key: values[0] for key, values in parse_qs(link[2].lower().replace("&amp;", "&")).items()}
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
    return _from_cells(board, labels)


def _packed_clue(bits: int) -> str:
    """Bit 0 flags a clue and bit d the candidate d."""
    if not bits & 1:
        return "0"
    if bits.bit_count() != 2:
        raise InputError("the link's bd has a clue that is not one digit")
    return str(bits.bit_length() - 1)


def read_sumocue(text: str) -> JigsawRecord | None:
    if text[:7].lower() != "sumocue":
        return None
    if text[7:9].upper() != "V1":
        raise InputError("only version 1 of SumoCue's format can be read")
    body = text[9:].replace(" ", "").upper()
    if body.startswith("D"):
        raise extra_rules("diagonals")
    if re.search(r"\+|=[1-9][0-9]", body):
        raise extra_rules("killer cages")
    if not re.fullmatch(r"(?:=[0-9]J[0-9]){81}", body):
        raise InputError("a SumoCue jigsaw has 81 entries such as =5J0, each a given or 0 and then a region")
    return _from_cells(body[1::4], body[3::4])


def _cells(puzzle: JigsawRecord, format: str) -> list[tuple[int, int]]:
    if puzzle.size != 9:
        raise TileryError(f"{format} holds only 9x9 jigsaws, and this one is {puzzle.size}x{puzzle.size}")
    return list(zip(puzzle.clues.ravel().tolist(), puzzle.regions.ravel().tolist(), strict=True))


def write_sudokuwiki(puzzle: JigsawRecord) -> str:
    cells = _cells(puzzle, "SudokuWiki")
    board, labels = "".join(str(clue) for clue, _ in cells), "".join(str(region + 1) for _, region in cells)
    return f"https://www.sudokuwiki.org/jigsaw.aspx?shape={_CUSTOM_SHAPE}&bd={board}&jigmap={labels}"


def write_sumocue(puzzle: JigsawRecord) -> str:
    return "SumoCueV1" + "".join(f"={clue}J{region}" for clue, region in _cells(puzzle, "SumoCue"))
