"""The one place that tells formats apart. It parses a file once, into the items of tilings or puzzles."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import accumulate

from tilery.formats import json_values
from tilery.formats.box_readers import FIRST_LINE, Drawing, take_picture
from tilery.formats.grids import Grid, split_grids
from tilery.formats.json_values import JsonObject, decode_json, objects_of
from tilery.formats.sites import fpuzzles, puzzlink, sudokupad, sudokuwiki, sumocue, tatham
from tilery.formats.text import plain_outside_quotes
from tilery.model.deduction import DIFFICULTIES
from tilery.model.errors import InputError
from tilery.puzzles.puzzle import Puzzle

# Each has a `CODE` that matches its links or IDs, and can `read` such a match. The first to match has it.
SITES = (fpuzzles, sudokupad, sudokuwiki, sumocue, puzzlink, tatham)
READ = (
    "Tilery reads plain grids, JSON, its own drawings, and the formats of "
    "f-puzzles, SudokuPad, SudokuWiki, SumoCue, puzz.link and Tatham's puzzles"
)
# What `tilery convert` and `tilery solve` write above a drawing.
HEADING = re.compile(
    r"(?:(?P<title>.{0,1020}): )?\d+x\d+ (?P<diagonals>diagonal (?=j))?(?P<kind>jigsaw|fillomino), \d+ clues?"
    rf"(?:, (?P<grade>{'|'.join(DIFFICULTIES)}))?"
    r"(?: \((?P<needs>[^();]*)(?:; \d+ chains? of length (?P<chains>\d{1,9}(?:, \d{1,9})*))?\))?"
    r"(?P<chain>, approximate)?(?:, by (?P<author>.{1,1000}))?"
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
_PLAIN = re.compile(r"[A-Z./]*")


@dataclass(frozen=True)
class Code:
    """A whole puzzle in some site's own format."""

    line: int
    read: Callable[[], Puzzle]


Item = Grid | Drawing | JsonObject | Code


def parse(text: str, limit: Callable[[int, int], None] | None = None) -> Iterator[Item]:
    """All that `text` holds, in order. `limit` is told the least number of figures and cells so far."""
    count = sure = cells = 0
    for item in _items(text):
        yield item
        if limit:  # the clues or the solution of a puzzle may be an item of their own
            rows = ["".join(row) for row in item.rows] if isinstance(item, Grid) else []
            count, cells = count + 1, cells + (len(rows) * len(item.rows[0]) if isinstance(item, Grid) else 0)
            sure += getattr(item, "above", "") != "solution:" and all(map(str.isalpha, rows))
            limit(max(sure, count // 2), cells // 2)


def _items(text: str) -> Iterator[Item]:
    """Whatever is in no other format goes to the grid reader."""
    written = text.split("\n")  # a heading keeps the characters of its title
    lines = (text := plain_outside_quotes(text)).split("\n")
    offsets = [0, *accumulate(len(line) + 1 for line in lines)]
    index = done = 0
    while index < len(lines):
        plain = _PLAIN.fullmatch(lines[index]) and not lines[index].startswith(("SUMO", "FPUZ"))
        if plain or not (taken := _take(text, lines, written, index, offsets[index])):
            index += 1
            continue
        if index > done:
            yield from split_grids("\n".join(lines[done:index]), done + 1)
        yield from taken[0]
        index = done = taken[1]
    yield from split_grids("\n".join(lines[done:]), done + 1)


def _take(
    text: str, lines: list[str], written: list[str], index: int, offset: int
) -> tuple[list[Item], int] | None:
    """The items that start on this line and the index of the line after them, or None if it is for a grid."""
    line = lines[index].strip()
    numbers_drawing = line.rstrip(".").isdecimal() and "┌" in "".join(lines[index + 1 : index + 2])
    if HEADING.fullmatch(line) or numbers_drawing:
        return [], index + 1
    if FIRST_LINE.match(line):
        picture, end = take_picture(lines, index)
        top = index - (not picture[0])  # above a row of holes, the rim is a blank line
        return [Drawing(index + 1, written[top - 1].strip() if top > 0 else "", picture)], end
    if json_values.START.match(text, offset):
        items: list[Item] = []
        end = offset
        while start := json_values.START.match(text, end):
            value, end = decode_json(text, start.start(1))
            items += objects_of(value, index + 1)
        index += text.count("\n", offset, end)
        if not re.compile(r"(?m)[ \t,;]*(?:$|#|//)").match(text, end):
            raise InputError(f"line {index + 1}: this is not valid JSON (it goes on after its end)")
        return items, index + 1
    if line.lower().startswith("pzprv3"):
        end = next(
            (i for i in range(index + 1, len(lines)) if re.search("(?i)pzprv3|://", lines[i])), len(lines)
        )
        return [Code(index + 1, partial(puzzlink.read_file, lines[index:end], index + 1))], end
    bare = _REMARK.sub("", line).strip(_PADDING)
    links = _LINK.findall(bare)
    if not bare.startswith(("#", "//")):
        codes = [code for part in links if (code := _code(part, index + 1))]
        if len(codes) < 2 and (code := _code(bare, index + 1)):  # a link may have spaces in place of pluses
            codes = [code]
        if codes:
            return [*codes], index + 1
        for name, pattern in _NOT_READ.items():
            if pattern.match(line[:200]):
                raise InputError(f"line {index + 1}: this seems to be {name}.\n{READ}.")
        if links == [bare]:
            raise InputError(f"line {index + 1}: this is not a link to a puzzle that can be read.\n{READ}.")
    return ([], index + 1) if links else None  # any other link is a title that names its source


def _code(text: str, line: int) -> Code | None:
    return next(
        (Code(line, partial(site.read, match)) for site in SITES if (match := site.CODE.fullmatch(text))),
        None,
    )
