"""Puzzles as text, in the formats that every kind has and in those of their own kind."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tilery.formats.box_writers import text_drawing
from tilery.model.deduction import needs_text
from tilery.model.errors import InputError, TileryError
from tilery.puzzles.kind import PuzzleFormat, puzzle_kind, puzzle_kinds
from tilery.saving.subjects import PICTURE_FORMATS

if TYPE_CHECKING:
    from tilery.puzzles.puzzle import Puzzle


def _write_drawing(puzzle: Puzzle) -> str:
    # Box characters cannot show a further rule, so a heading names it.
    return f"{heading(puzzle)}\n" * (puzzle.needs_heading or bool(puzzle._further_rules())) + puzzle._text()


def _write_json(puzzle: Puzzle) -> str:
    return json.dumps(puzzle.as_json(), separators=(",", ":"))


def _table(kind: str) -> dict[str, PuzzleFormat]:
    """All the text formats of one kind, by name."""
    everything = ("credits", "solutions", *puzzle_kind(kind).rules)
    return {
        "text": PuzzleFormat(_write_drawing, holds=everything, multiline=True),
        "jsonl": PuzzleFormat(_write_json, holds=everything),
        **puzzle_kind(kind).formats,
    }


def _find(format: str, puzzles: Sequence[Puzzle]) -> PuzzleFormat | None:
    """The format of this name. Other kinds are loaded only if that of the first puzzle lacks it."""
    tables = map(_table, [*(puzzle.kind for puzzle in puzzles[:1]), *puzzle_kinds()])
    return next((table[format] for table in tables if format in table), None)


def puzzle_formats(kind: str | None = None) -> tuple[str, ...]:
    """The formats in which puzzles of this kind can be saved, or those of any kind."""
    own = (name for each in ([kind] if kind else puzzle_kinds()) for name in puzzle_kind(each).formats)
    return "text", "jsonl", "json", "html", *dict.fromkeys(own), *PICTURE_FORMATS


def details_held(format: str, puzzles: Sequence[Puzzle] = ()) -> frozenset[str]:
    """Which of "credits" and "solutions" a text format holds, for some of these puzzles if any are given."""
    if not (found := _find("jsonl" if format == "json" else format, puzzles)):
        return frozenset()
    too_large = min((len(puzzle.clues) for puzzle in puzzles), default=0) > found.solutions_up_to
    return frozenset(found.holds) & ({"credits"} if too_large else {"credits", "solutions"})


def separator(format: str, puzzles: Sequence[Puzzle]) -> str:
    """What stands between the lines of two of these puzzles: a blank line, or nothing."""
    return "\n" if format != "json" and (found := _find(format, puzzles)) and found.multiline else ""


def write_puzzle(puzzle: Puzzle, format: str) -> str:
    """`puzzle` in `format`, with no final newline."""
    table = _table(puzzle.kind)
    if not (chosen := table.get(format)):
        choices = f"choose from {', '.join(table)}"
        if not _find(format, ()):
            raise InputError(f"unknown format {format!r}: {choices}")
        raise TileryError(f"the {format} format has no {puzzle.kind} puzzles: {choices}")
    for rule in puzzle._further_rules():
        if rule not in chosen.holds:
            able = ", ".join(name for name in table if rule in table[name].holds)
            raise TileryError(f"the {format} format cannot say that the {rule} count: choose from {able}")
    for words, is_past in chosen.limits.items():
        if is_past(puzzle):
            raise TileryError(f"the {format} format {words}")
    return chosen.write(puzzle._unsolved() if len(puzzle.clues) > chosen.solutions_up_to else puzzle)


def puzzlekit_text(header: str, rows: list[list[int]]) -> str:
    """Rows of numbers under a header, as puzzlekit writes them for every kind, with a dash for 0."""
    return "\n".join([header, *(" ".join(str(number or "-") for number in row) for row in rows)])


def playable_link(puzzle: Puzzle) -> str:
    """Where `puzzle` can be played on the web; empty if its kind has no site, or the site cannot hold it."""
    try:
        return write_puzzle(puzzle, puzzle.site_format)
    except TileryError:
        return ""


def heading(puzzle: Puzzle, details: str = "") -> str:
    """One line about `puzzle`. Control characters become spaces, so that a file cannot steer a terminal."""
    title = f"{puzzle.title}: " if puzzle.title else ""
    text = title + puzzle._summary() + details + (f", by {puzzle.author}" if puzzle.author else "")
    return "".join(letter if letter.isprintable() else " " for letter in text)


def described_drawing(puzzle: Puzzle, with_solution: bool) -> str:
    """The drawing of `puzzle` under a heading that has all that is known of it."""
    needs = needs_text(puzzle.techniques, puzzle.chains) + ", approximate" * (puzzle.exact is False)
    lines = [heading(puzzle, needs), puzzle._text()]
    if with_solution and puzzle.solution is not None:
        lines += ["solution:", text_drawing(puzzle._drawing(True))]
    return "\n".join(lines)
