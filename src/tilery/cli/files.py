"""The commands that read a file of puzzles or tilings, and draw, solve or rewrite it."""

import tilery
from tilery.cli.flags import Invocation, command, file_argument

RULES = {
    name: rule for kind in tilery.puzzle_kinds() for name, rule in tilery.puzzle_kind(kind).rules.items()
}
CUT = tilery.Option(
    "Picture", tilery.ValueType("ROWS", typed=int), "Cut one tiling below a row, and show its slice state."
)
TILINGS, PUZZLES, VERDICTS = tilery.TilingStream, tilery.PuzzleStream, tilery.VerdictStream


@command(
    tilery.read,
    {"cut": CUT},
    formats=(*TILINGS.formats, "html"),
    features=TILINGS.features | PUZZLES.features,
)
@file_argument
def render_command(call: Invocation, file: str) -> None:
    """Draw the tilings or puzzles in FILE (- for standard input).

    Several make a sheet, or a booklet if they are puzzles in a PDF. Without -o, the drawing is text.

    \b
    tilery render layouts.txt -o layouts.png
    tilery render puzzles.jsonl -o book.pdf --title "Sunday puzzles"
    """
    if "cut" in call.given and not call.output.is_picture:
        raise tilery.InputError("--cut needs -o with a .png, .svg, .pdf or .tex file")
    items = call(tilery.read, file, for_picture=call.output.is_picture)
    if "cut" not in call.given:
        return call.output.write(items)
    first, *others = items
    if others or not isinstance(first, tilery.Tiling):
        found = len(others) + 1 if isinstance(first, tilery.Tiling) else "puzzles"
        raise tilery.InputError(f"--cut draws one tiling, but {file} holds {found}")
    return call.output.write(first.cut(call.given["cut"]))


@command(
    tilery.read_puzzles, tilery.solve_puzzles, RULES, formats=VERDICTS.formats, features=PUZZLES.features
)
@file_argument
def solve_command(call: Invocation, file: str) -> None:
    """Solve and grade the puzzles in FILE (- for standard input).

    Each verdict is unique, multiple, none, or unknown when time ran out. A bare layout is a puzzle with no
    clues, so none means that it cannot be filled.
    """
    rules = {name: True for name in RULES if name in call.given}
    call.output.write(call(tilery.solve_puzzles, call(tilery.read_puzzles, file), **rules))


@command(tilery.read_puzzles, formats=tilery.puzzle_formats(), features=PUZZLES.features)
@file_argument
def convert_command(call: Invocation, file: str) -> None:
    """Rewrite the puzzles in FILE (- for standard input) in another format.

    With --solutions, each is solved first, so that a link can check the player's answer. A grade or
    a solution that FILE claims is checked before it is written.

    \b
    tilery convert puzzles.txt --format sudokupad
    tilery convert puzzles.txt -o play.html
    """
    call.output.write(tilery.PuzzleStream.of(call(tilery.read_puzzles, file), recheck=True))
