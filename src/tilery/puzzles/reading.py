"""Reading puzzles. Each item of a file is offered to the kinds in turn, until one of them reads it."""

import dataclasses
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, reduce
from itertools import groupby
from typing import Annotated, Any

from tilery.formats.box_readers import HEADING, BoxDrawing
from tilery.formats.grids import TextGrid, split_grids
from tilery.formats.items import READ, TextItem, split_items
from tilery.formats.json_values import (
    JsonObject,
    cell_rows,
    flag,
    name_list,
    refuse_unread_cells,
    text_of,
    word,
)
from tilery.formats.puzzle_grids import puzzle_grids
from tilery.formats.sites import ANY_PUZZLINK
from tilery.formats.text import at, decode, plain
from tilery.model.errors import InputError
from tilery.model.options import Option, choice
from tilery.puzzles.kind import puzzle_kind, puzzle_kinds
from tilery.puzzles.puzzle import Puzzle, as_grid
from tilery.puzzles.reader import NO_CLUE, KindReader, read_numbers, refuse_rules
from tilery.system.callers import public_call
from tilery.system.files import PathLike, name_of, read_bytes

_STATUSES = {"unique", "multiple", "none", "unknown"}
_UNKNOWN = "this is not a puzzle that can be read"
KIND_OPTION = Option(
    "Input", choice("kind of puzzle", puzzle_kinds()), "What a plain grid is.", usual="told from its looks"
)


@public_call
def parse_puzzles(text: str | bytes, *, kind: Annotated[str | None, KIND_OPTION] = None) -> list[Puzzle]:
    """The puzzles in `text`, in any mix of the formats that `tilery solve` reads; at least one.

    `kind` says what a plain grid is. Without it, that is told from the grid's looks.

    >>> parse_puzzles("..43...1.2......AAABABBBCCDDCCDD")
    [<4x4 jigsaw, 4 clues>]
    """
    return puzzles_in(list(items_of(decode(text))), kind)


@public_call
def read_puzzles(path: PathLike, *, kind: Annotated[str | None, KIND_OPTION] = None) -> list[Puzzle]:
    """The puzzles in a file, as `parse_puzzles` reads them. The path `-` is standard input."""
    data = read_bytes(path)
    with at(name_of(path)):
        return parse_puzzles(data, kind=kind)


@cache
def readers(kind: str | None = None) -> dict[str, KindReader]:
    """The reader of the named kind, or those of all kinds in the order in which they are asked."""
    found = {name: puzzle_kind(name).reader(bool(kind)) for name in ([kind] if kind else puzzle_kinds())}
    return dict(sorted(found.items(), key=lambda entry: entry[1].order))


def items_of(text: str) -> Iterator[TextItem]:
    """The items of `text`, with the links and IDs of every kind recognised."""
    formats = (format for kind in puzzle_kinds() for format in puzzle_kind(kind).formats.values())
    return split_items(text, (format.signature for format in formats if format.signature))


def puzzles_in(items: Iterable[TextItem], kind: str | None) -> list[Puzzle]:
    """The puzzles in the items of a file; at least one. If a `kind` is named, they must all be of it."""
    puzzles: list[Puzzle] = []
    for form, run in groupby(items, type):
        alike: list[Any] = list(run)
        for item in _from_grids(alike, kind, not puzzles) if form is TextGrid else alike:
            if isinstance(item, Puzzle):
                puzzles.append(item)
            elif puzzles and isinstance(item, TextGrid | BoxDrawing) and item.is_solution:
                puzzles[-1] = _with_solution(puzzles[-1], item)
            elif puzzles and isinstance(item, BoxDrawing) and (whole := _continued(puzzles[-1], item)):
                puzzles[-1] = whole
            else:
                with at(item.place):
                    for puzzle in _from_item(item, kind):
                        if kind not in (None, puzzle.kind):
                            raise InputError(f"this is a {puzzle.kind}, not a {kind}")
                        puzzles.append(puzzle)
    if not puzzles:
        raise InputError(f"there is no puzzle in the input.\n{READ}.")
    return puzzles


def _from_grids(grids: list[TextGrid], kind: str | None, are_first: bool) -> Iterable[Puzzle | TextGrid]:
    """The puzzles in consecutive grids, and the grids that no kind has read, such as solutions."""
    asked = readers(kind).values()
    grids = puzzle_grids(grids, lambda grid: any(reader.is_whole(grid) for reader in asked))
    if are_first and grids[0].is_solution:  # With no puzzle before it, such a grid is a puzzle itself.
        grids[0] = replace(grids[0], title="")
    return reduce(_offer, asked, iter(grids))


def _offer(items: Iterator[Any], reader: KindReader) -> Iterator[Any]:
    """The items, with the grids that this reader recognises turned into puzzles."""
    for unread, run in groupby(items, lambda item: isinstance(item, TextGrid)):
        if unread:
            yield from reader.from_grids(run)
        else:
            yield from run


def _with_solution(puzzle: Puzzle, item: TextGrid | BoxDrawing) -> Puzzle:
    rows, lines = (item.checked().rows, item.lines) if isinstance(item, TextGrid) else (item.read()[1], ())
    solution = readers()[puzzle.kind].solution(rows, lines or [item.place] * len(rows))
    with at(item.place):
        return replace(puzzle, solution=solution)


def _continued(puzzle: Puzzle, drawing: BoxDrawing) -> Puzzle | None:
    with at(drawing.place):
        return readers()[puzzle.kind].continued(puzzle, drawing)


def _first(puzzles: Iterable[Puzzle | None]) -> Puzzle:
    """The answer of the first kind that has one."""
    for puzzle in filter(None, puzzles):
        return puzzle
    raise InputError(_UNKNOWN)


def _from_item(item: TextItem, kind: str | None) -> list[Puzzle]:
    if isinstance(item, TextGrid):
        raise InputError(_UNKNOWN)
    if isinstance(item, JsonObject):
        return _from_json(item, kind)
    return [_from_drawing(item, kind) if isinstance(item, BoxDrawing) else _from_code(item.text)]


def _from_code(text: str) -> Puzzle:
    for format in (format for kind in readers() for format in puzzle_kind(kind).formats.values()):
        if format.read and (match := re.fullmatch(format.signature, text)) and (puzzle := format.read(match)):
            return puzzle
    link = re.fullmatch(ANY_PUZZLINK, text)
    raise InputError(f"the puzzle type {link['type'][:30] if link else text[:30]!r} cannot be read")


def heading_of(drawing: BoxDrawing) -> tuple[re.Match[str] | None, str | None]:
    """The heading of a drawing and the kind that it names, if it names one."""
    heading = HEADING.fullmatch(drawing.above) or HEADING.fullmatch(plain(drawing.above))
    kind = heading["name"].split()[-1] if heading else None
    return (heading, kind) if kind in puzzle_kinds() else (None, None)


def _from_drawing(drawing: BoxDrawing, kind: str | None) -> Puzzle:
    regions, cells, wrap = drawing.read()
    if wrap:
        raise InputError("this drawing has a gap in a wall")
    heading, named = heading_of(drawing)
    summary = heading["summary"] if heading else ""
    puzzle = _first(
        reader.from_drawing(regions, cells, summary) for reader in readers(named or kind).values()
    )
    if not heading:
        return puzzle
    return replace(
        puzzle,
        title=heading["title"],
        author=heading["author"],
        chains=tuple(map(int, re.findall("[0-9]+", heading["chains"] or ""))),
        difficulty=heading["grade"],
        techniques=tuple(heading["needs"].split(", ")) if heading["needs"] else (),
        exact=False if heading["approximate"] else None,
    )


def _from_json(item: JsonObject, kind: str | None) -> list[Puzzle]:
    """Another program's object, Tilery's own, or a puzzlekit collection: {"name": {"problem": "<text>"}}."""
    for reader in readers().values():
        if puzzle := reader.from_other_json(item.value):
            return [puzzle]
    fields = item.fields
    grids = _keys_of(*puzzle_kinds()) - _keys_of()  # Some of the keys that only some kinds have hold cells.
    if "clues" in fields or "regions" in fields or any(isinstance(fields.get(key), list) for key in grids):
        return [_from_own_json(item, word(fields.get("kind")) or kind)]
    problems = {name: entry.get("problem") for name, entry in item.value.items() if isinstance(entry, dict)}
    if not problems or not all(isinstance(text, str) for text in problems.values()):
        keys = ", ".join(repr(key[:20]) for key in list(item.value)[:5]) or "none"
        raise InputError(f'this JSON has no "clues", "regions" or "grid": its keys are {keys}')
    puzzles: list[Puzzle] = []
    for name, text in problems.items():
        with at(f"the problem {name[:40]!r}"):
            if found := list(split_grids(decode(str(text)))):
                puzzles += (replace(puzzle, title=name) for puzzle in puzzles_in(found, kind))
    return puzzles


@cache
def _keys_of(*kinds: str) -> frozenset[str]:
    """The keys of JSON that these kinds read, which are the fields of their classes."""
    classes: list[Any] = [Puzzle, *(puzzle_kind(name).puzzle for name in kinds)]
    return frozenset(field.name for each in classes for field in dataclasses.fields(each)) - {"other_keys"}


def _from_own_json(item: JsonObject, kind: str | None) -> Puzzle:
    if kind not in (None, *puzzle_kinds()):
        raise InputError(f'"kind" must be one of {", ".join(puzzle_kinds())}')
    fields = item.fields
    rules = {rule: bool(flag(fields, rule)) for name in puzzle_kinds() for rule in puzzle_kind(name).rules}

    def checked_keys(*kinds: str) -> set[str]:
        known = {"kind", "id", "regions", *_keys_of(*kinds), *rules}
        refuse_rules(key for key, value in fields.items() if value and key not in known)
        refuse_unread_cells(fields, known)
        return known

    checked_keys(*readers(kind))
    puzzle = _first(reader.from_json(fields) for reader in readers(kind).values())._with_rules(rules)
    keys = checked_keys(puzzle.kind)  # The key of another kind is a note here, or a rule that would be lost.
    # Users may have given these names to notes of their own, such as "status": "printed".
    if (status := word(fields.get("status"))) in _STATUSES:
        keys |= {"status", "second_solution", "reason", "steps"}
    if not (isinstance(motif := fields.get("motif"), list) and motif and isinstance(motif[0], list)):
        keys, motif = keys - {"motif"}, None
    solution = None
    # One of several solutions is not kept, since a link would check a player's answer against it.
    if fields.get("solution") is not None and status not in _STATUSES - {"unique"}:
        solution = read_numbers(cell_rows(fields, "solution"), NO_CLUE, "of the solution is not a number")
    return replace(
        puzzle,
        solution=solution,
        difficulty=word(fields.get("difficulty")),
        techniques=name_list(fields, "techniques"),
        exact=flag(fields, "exact"),
        title=text_of(fields, "title"),
        author=text_of(fields, "author"),
        chains=fields.get("chains") or (),
        score=score if type(score := fields.get("score")) is int and fields.get("difficulty") else None,
        motif=as_grid(motif, "motif") if motif else None,
        other_keys={key: value for key, value in item.value.items() if key.strip().lower() not in keys},
    )
