"""The jobs about puzzles: making one, and writing it to a file."""

import json
from dataclasses import replace
from typing import Literal

import tilery
from tilery.studio.channel import Message, progress, saved_file
from tilery.studio.command_lines import command_line
from tilery.studio.drawings import PageDrawing
from tilery.studio.requests import Digits, DownloadFormat, PaintRows, ShortText
from tilery.studio.scratch import MEMORY


def make(
    drawing: PageDrawing,
    kind: ShortText,
    difficulty: ShortText,
    seed: Digits,
    layout: PaintRows | None = None,
    title: ShortText = "",
) -> Message:
    """A puzzle that fits the drawing. The `layout` is the tiling that is open on the page, if any."""
    maker, use = tilery.puzzle_kind(kind).make, tilery.puzzle_kind(kind).studio
    if use is None:
        raise tilery.InputError(f"the studio does not make {kind} puzzles")
    options = use.keywords(drawing.mask(), drawing.options(), layout)
    options |= {"difficulty": difficulty, "seed": int(seed)}
    puzzle = next(maker(1, **options, memory=MEMORY, progress=progress))
    declared = tilery.options_of(maker) | tilery.options_of(tilery.Output.__init__)
    command = command_line(kind, declared, **options, **({"title": title} if title else {}))
    return {**described(puzzle, title), "command": command}


def described(puzzle: tilery.Puzzle, title: str = "") -> Message:
    """What the page keeps of a puzzle. It sends `text` and `title` back with each request for a file."""
    try:
        link = {"link": replace(puzzle, title=title or puzzle.title).convert(puzzle.site_format)}
    except tilery.TileryError as error:
        link = {"noLink": str(error)}
    return {
        "text": json.dumps(puzzle.as_json()),
        "title": title,
        "kind": puzzle.kind,
        "clues": puzzle.clues.tolist(),
        "regions": replace(puzzle, solution=None).as_json().get("regions"),  # only those that are given
        "exact": puzzle.exact,
        **link,
    }


def puzzle_file(puzzle: str, format: DownloadFormat | Literal["html"], title: ShortText = "") -> Message:
    """The file of a `puzzle` that is given in Tilery's JSON."""
    first, *others = tilery.parse_puzzles(puzzle)
    if others:
        raise tilery.InputError(f"a file is made of one puzzle, not {len(others) + 1}")
    return saved_file(first, first.kind, format, title=title)
