"""The studio opens whatever the command reads."""

import json
from dataclasses import replace

import numpy as np
import pytest
from studio_user import forgive_refusals, output

import tilery
from tilery.saving.subjects import PICTURE_FORMATS


def text_formats(kind):
    return [name for name in tilery.puzzle_formats(kind) if name not in (*PICTURE_FORMATS, "html")]


def label_of(puzzle):
    (rows, cols), noun = puzzle.clues.shape, tilery.puzzle_kind(puzzle.kind).studio.noun
    return (
        f"{noun[0].upper()}{noun[1:]} {rows}×{cols}"
        + f", {(puzzle.clues > 0).sum()} clues" * puzzle.clues.any().item()
    )


def opens(studio, text, puzzle):
    """Paste a text, and check that the player shows the puzzle's clues."""
    studio.page.locator("#player").evaluate("frame => { frame.hidden = true; }")
    studio.paste(text)
    studio.page.wait_for_function("() => !reader.open || document.querySelector('#readings .card')")
    if studio.page.evaluate("reader.open"):
        studio.press(label_of(puzzle))
    assert studio.player(puzzle).numbers() == np.maximum(puzzle.clues, 0).tolist()


@pytest.mark.parametrize("kind", tilery.puzzle_kinds())
def test_every_text_format_opens_as_the_command_writes_it(open_studio, cli, kind):
    studio, command = open_studio(), f"tilery {kind} 9 --seed 1 --format"
    if kind in ("jigsaw", "fillomino"):
        command = command.replace("--format", "--approximate --format")
    (puzzle,) = tilery.parse_puzzles(output(cli, command, "json"))
    assert len(text_formats(kind)) >= 6
    for format in text_formats(kind):
        opens(studio, output(cli, command, format), puzzle)
    opens(studio, studio.download("JSON").decode(), puzzle)


def test_the_largest_board_opens_as_a_puzzle_and_as_a_tiling(open_studio):
    studio = open_studio()
    sizes = np.tile([[1, 2, 2, 1], [3, 3, 3, 4], [1, 4, 4, 4], [2, 2, 1, 3]], (10, 10))
    puzzle = tilery.Fillomino(np.where(np.eye(40), 0, sizes))
    opens(studio, puzzle.convert("line"), puzzle)
    tiling = tilery.tilings(40, 40, size=2).sample(seed=1, no_table=True)
    studio.paste(tiling.line)
    studio.page.get_by_text("Exactly one fits").wait_for(timeout=60_000)
    assert studio.board.get_attribute("viewBox") == "0 0 40 40"


def test_a_word_or_a_number_gets_a_message_and_changes_nothing(open_studio, complaints):
    studio = open_studio()
    studio.drag((1, 0.5))
    for text in ("hello", "42", "11", "hello.", "---"):
        studio.put_on_clipboard(text)
        studio.keys("Control+v")
        studio.page.wait_for_selector("#reader-status.bad")
        assert "could be a title" in studio.text("#reader-status")
        studio.press("Cancel")
    studio.check(tilery.tilings(6, 6, size=6, wall="r1c1-r1c2"))
    studio.press("Undo")
    studio.check(tilery.tilings(6, 6, size=6))
    forgive_refusals(complaints)


def test_read_as_stands_for_the_options_of_the_command(open_studio, complaints):
    studio = open_studio()
    studio.paste("ABBA/ABBA")
    studio.page.get_by_text("if the board is a cylinder").wait_for()
    assert "“Read as”" in studio.text("#reader-status")
    studio.choose("Read as", "Tiling of a cylinder")
    studio.take_card()
    studio.wait()
    assert (studio.text("#count"), studio.page.locator("[name=wrap]").input_value()) == ("1", "cylinder")
    forgive_refusals(complaints)


def test_all_of_several_puzzles_are_listed_and_can_be_played(open_studio):
    made = [*tilery.jigsaws(29, 6, seed=1), tilery.fillomino("7x9", seed=1)]
    puzzles = [replace(puzzle, title=f"Day {number} <b>") for number, puzzle in enumerate(made, 1)]
    labels = [[puzzle.title, label_of(puzzle)] for puzzle in puzzles]
    studio = open_studio()
    studio.paste("\n".join(json.dumps(puzzle.as_json()) for puzzle in puzzles))
    studio.press("Show more (6 left)")
    assert studio.cards() == labels
    studio.take_card(0)
    assert studio.player(puzzles[0]).numbers() == puzzles[0].clues.tolist()
    studio.press("Earlier…", "Show more (6 left)")
    assert studio.cards() == labels
    studio.take_card(29)
    studio.page.frame_locator("#player").get_by_role("heading", name="Day 30 <b>").wait_for()
    assert studio.player(puzzles[29]).numbers() == puzzles[29].clues.tolist()
