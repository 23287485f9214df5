"""The jobs about puzzles: making one, and giving it away as a file, a link or a command."""

import json
import re
from dataclasses import replace
from typing import Literal

import tilery
from tilery.studio.channel import Message, progress, saved_file
from tilery.studio.command_lines import command_line, with_title
from tilery.studio.drawings import PageDrawing
from tilery.studio.messages import in_page_terms
from tilery.studio.requests import Digits, DownloadFormat, LongText, PaintRows, ShortText
from tilery.studio.scratch import MEMORY


def make(
    drawing: PageDrawing,
    kind: ShortText,
    difficulty: ShortText,
    seed: Digits,
    layout: PaintRows | None = None,
) -> Message:
    """A puzzle that fits the drawing. The `layout` is the tiling that is open on the page, if any."""
    maker, use = tilery.puzzle_kind(kind).make, tilery.puzzle_kind(kind).studio
    if use is None:
        raise tilery.InputError(f"the studio does not make {kind} puzzles")
    if "lattice" in drawing.options():
        raise tilery.InputError("a puzzle needs the square `lattice`")
    options = use.keywords(drawing.mask(), drawing.options(), layout)
    options |= {"difficulty": difficulty, "seed": int(seed)}
    puzzle = next(maker(1, **options, memory=MEMORY, progress=progress))
    return {**described(puzzle), "command": command_line(kind, tilery.options_of(maker), **options)}


def described(puzzle: tilery.Puzzle) -> Message:
    """What the page keeps of a puzzle. The title is kept apart from the text, since it can be edited."""
    given = replace(puzzle, solution=None).partition
    return {
        "text": json.dumps(replace(puzzle, title=None).as_json(), separators=(",", ":")),
        "title": re.sub(r"[\x00-\x1f]", " ", puzzle.title or ""),
        "kind": puzzle.kind,
        "clues": puzzle.clues.tolist(),
        "regions": None if given is None else given.tolist(),
        "exact": puzzle.exact,
    }


def _parsed(text: str) -> tilery.Puzzle:
    first, *others = tilery.parse_puzzles(text)
    if others:
        raise tilery.InputError(f"expected one puzzle, not {len(others) + 1}")
    return first


def sharing(puzzle: str, title: ShortText = "", command: LongText = "") -> Message:
    """The link to a `puzzle` in Tilery's JSON, and the `command` that made it, both with this title."""
    parsed, commands = _parsed(puzzle), with_title(command, title) if command else {}
    try:
        link = replace(parsed, title=title or parsed.title).convert(parsed.site_format)
    except tilery.TileryError as error:
        return {"commands": commands, "noLink": in_page_terms(str(error))}
    return {"commands": commands, "link": link}


def puzzle_file(puzzle: str, format: DownloadFormat | Literal["html"], title: ShortText = "") -> Message:
    """The file of a `puzzle` that is given in Tilery's JSON."""
    parsed = _parsed(puzzle)
    return saved_file(replace(parsed, title=None) if title else parsed, parsed.kind, format, title=title)
