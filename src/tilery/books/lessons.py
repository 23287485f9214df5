"""What a book teaches about each kind of puzzle, and the keys by which its file replaces those words."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from tilery.puzzles.kind import Example, puzzle_kind, puzzle_kinds
from tilery.puzzles.puzzle import Hint, Puzzle
from tilery.render.book.lessons import Lesson, TechniqueLesson
from tilery.render.book.words import PAGE_WORDS, Words


def key_of(name: str) -> str:
    """A name such as "X-wing" or "Jigsaw sudoku" as a key of a book file."""
    return re.sub("[ -]", "_", name.lower())


@cache
def examples() -> dict[str, Example]:
    """The solved example for each name that puzzles have on a printed page."""
    found = {}
    for kind in puzzle_kinds():
        for example in puzzle_kind(kind).examples():
            solved = example.puzzle._solve(None).solved
            found[solved._drawing(False).kind_name] = example._replace(puzzle=solved)
    return found


@cache
def _step(kind: str, technique: str) -> Hint | None:
    return puzzle_kind(kind).example_step(technique)


@cache
def english_words() -> dict[str, str]:
    """Every fixed word and text that a book can have, by its key."""
    return PAGE_WORDS | {key: text for kind in puzzle_kinds() for key, text in _words_of(kind) if text}


def _words_of(kind: str) -> Iterator[tuple[str, str]]:
    for name, example in examples().items():
        if example.puzzle.kind == kind:
            yield (key := key_of(name)), name
            yield f"{key}_rules", example.rules or example.puzzle._drawing(False).rules
            yield f"{key}_rare_rule", example.rare_rule
            yield from ((f"{key}_step_{number}", step) for number, step in enumerate(example.steps, 1))
    for name, technique in puzzle_kind(kind).techniques.items():
        yield (key := key_of(name)), name[0].upper() + name[1:]
        yield f"{key}_text", technique.text
        yield f"{key}_example", hint.step.text if (hint := _step(kind, name)) else ""


def lessons_for(puzzles: Iterable[Puzzle], words: Words) -> list[Lesson]:
    """A lesson for each name among the puzzles, in the order in which the names first come.

    The first lesson of a kind has the techniques that its puzzles need, unless an earlier lesson has them. A
    blank puzzle may need any.
    """
    rules: dict[str, set[str]] = {}
    needed: dict[str, set[str]] = {}
    for puzzle in dict.fromkeys(puzzles):
        figure, all_techniques = puzzle._drawing(False), puzzle_kind(puzzle.kind).techniques
        rules.setdefault(figure.kind_name, set()).add(figure.rules)
        needed.setdefault(puzzle.kind, set()).update(
            all_techniques if puzzle.solution is None else puzzle.techniques
        )
    lessons, taught = [], set[str]()
    for name, own_rules in rules.items():
        example, key = examples()[name], key_of(name)
        text, kind = words(f"{key}_rules"), example.puzzle.kind
        if example.rare_rule and any(example.rare_rule in each for each in own_rules):
            text += " " + words(f"{key}_rare_rule")
        steps = [words(f"{key}_step_{number}") for number in range(1, len(example.steps) + 1)]
        names = needed[kind] - taught
        taught |= names
        techniques = [_technique(kind, each, words) for each in puzzle_kind(kind).techniques if each in names]
        lessons.append(Lesson(words(key), text, example.puzzle._figure(), steps, techniques))
    return lessons


def _technique(kind: str, name: str, words: Words) -> TechniqueLesson:
    key, hint = key_of(name), _step(kind, name)
    step, reason = (hint._figure(), words(f"{key}_example")) if hint else (None, "")
    return TechniqueLesson(words(key), words(f"{key}_text"), step, reason)
