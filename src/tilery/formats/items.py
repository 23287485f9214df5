"""Splitting a text into its items: box drawings, JSON objects, links and IDs, and plain grids.

This is the one place that tells those forms apart. What an item means is left to the reader of tilings or of
puzzles.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from tilery.formats.box_readers import FIRST_LINE, HEADING, BoxDrawing, take_picture
from tilery.formats.grids import TextGrid, split_grids
from tilery.formats.json_values import JSON_START, JsonObject, take_objects
from tilery.formats.sites import ANY_PUZZLINK, FPUZZLES, SUDOKUPAD, TATHAM
from tilery.formats.text import plain_outside_quotes
from tilery.model.errors import InputError

READ = (
    "Tilery reads plain grids, JSON, its own drawings, and the formats of "
    "f-puzzles, SudokuPad, SudokuWiki, SumoCue, puzz.link and Tatham's puzzles"
)
_NOT_READ = {
    "XML or HTML": re.compile(r"\s*<[?!]?[A-Za-z][\w-]*[\s>/]"),
    "a Penpa+ link": re.compile(r"(?i)\W*https?://\S*(?:penpa|[#?]m=(?:solve|edit)&p=)"),
    "a saved game of Tatham's puzzles, of which only the game ID can be read": re.compile("SAVEFILE:"),
    # SadMan Sudoku's sections, settings, records with colons between their fields, YAML, and program text.
    "a part of some other program's file; if it is a title, put // before it": re.compile(
        r"(?i)\[(?:state|pencilmarks|colours)\]$|(?!sep=|ED=)[a-z][\w.-]+ ?= ?\S|(?!\d|.*://)\S*[a-z:]\S*:\S+:"
        r"|- [\[\"']|\w+\(.*\)[.;]$|.*[{}];?$"
    ),
}
_LINK = re.compile(r"(?:(?i:https?)://|(?<![\w./])www\.(?=[a-z0-9-]{2,}\.[a-z]{2}))[^\s\"'<>()\[\]]+")
_REMARK = re.compile(r"\s(?:#|//)(?:\s.*)?$")
_PADDING = " \t,;\"'“”‘’<>`"
_PLAIN_ROW = re.compile(r"[A-Z./]*")  # Such lines come by the million, and can only belong to a grid.


class SiteCode(NamedTuple):
    """A whole puzzle in some site's own format: a link, an ID or a save file."""

    place: int  # the number of its first line
    text: str


TextItem = TextGrid | BoxDrawing | JsonObject | SiteCode


def split_items(text: str, signatures: Iterable[str] = ()) -> Iterator[TextItem]:
    """All that `text` holds, in order. `signatures` are the patterns of further links and IDs."""
    patterns = [re.compile(each) for each in {*signatures, FPUZZLES, SUDOKUPAD, ANY_PUZZLINK, TATHAM}]
    written = text.split("\n")  # A heading is taken from these, so that its title keeps its characters.
    lines = (text := plain_outside_quotes(text)).split("\n")
    offsets = [0, *accumulate(len(line) + 1 for line in lines)]
    done = 0  # the index of the line after the last item that is not a grid
    for index, line in enumerate(map(str.strip, lines)):
        if index < done or _PLAIN_ROW.fullmatch(line):
            continue
        found: list[TextItem] = []
        end = index + 1
        if HEADING.fullmatch(line) or line.rstrip(".").isdecimal() and "┌" in "".join(lines[end : end + 1]):
            pass  # This is the heading or the number of the drawing below it.
        elif FIRST_LINE.match(line):
            picture, end = take_picture(lines, index)
            top = index - (not picture[0])  # Above a row of holes, the rim is a blank line.
            found.append(BoxDrawing(index + 1, written[top - 1].strip() if top > 0 else "", picture))
        elif JSON_START.match(text, offsets[index]):
            objects, end = take_objects(text, offsets[index], index + 1)
            found += objects
        elif line.lower().startswith("pzprv3"):
            while end < len(lines) and not re.search("(?i)pzprv3|://", lines[end]):
                end += 1
            found.append(SiteCode(index + 1, "\n".join(lines[index:end]).lstrip()))
        elif (codes := _codes(line, index + 1, patterns)) is not None:
            found += (SiteCode(index + 1, code) for code in codes)
        else:
            continue
        if index > done:
            yield from split_grids("\n".join(lines[done:index]), done + 1)
        yield from found
        done = end
    yield from split_grids("\n".join(lines[done:]), done + 1)


def _codes(line: str, number: int, patterns: list[re.Pattern[str]]) -> list[str] | None:
    """The links and IDs of puzzles on a line, or None if the line is for the reader of grids."""
    bare = _REMARK.sub("", line).strip(_PADDING)
    links = _LINK.findall(bare)
    if not bare.startswith(("#", "//")):
        codes = [link for link in links if any(pattern.fullmatch(link) for pattern in patterns)]
        if len(codes) < 2 and any(pattern.fullmatch(bare) for pattern in patterns):
            return [bare]  # The whole line counts, since a link may have spaces in place of pluses.
        if codes:
            return codes
        for name, pattern in _NOT_READ.items():
            if pattern.match(line[:200]):
                raise InputError(f"line {number}: this seems to be {name}.\n{READ}.")
        if links == [bare]:
            raise InputError(f"line {number}: this is not a link to a puzzle that can be read.\n{READ}.")
    return [] if links else None  # A line with any other link is a title that names its source.
