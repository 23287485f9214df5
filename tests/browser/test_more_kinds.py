"""Star Battles and Killers in the player and in the studio."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from player_user import READ_BOARD, blanks
from studio_user import output

import tilery
from tilery.puzzles.killer.puzzle import Killer

QUEENS, TWO_STARS = tilery.starbattle(6, seed=1), tilery.starbattle(9, stars=2, seed=1, difficulty="expert")
KILLER = tilery.killer(4, seed=1)


def signs(player, text, kind="answer"):
    texts = player.board.evaluate(READ_BOARD)["texts"]
    return {(row, col) for names, row, col, each in texts if each == text and kind in names}


def stars_of(puzzle):
    return set(map(tuple, np.argwhere(puzzle.solution).tolist()))


def tap(player, cell, times=1):
    for _ in range(times):
        player.click(cell[0] + 0.5, cell[1] + 0.5)


def snake(size):
    """Each cell in an order in which the next is beside it, with the arrow key that leads on."""
    for row in range(size):
        for step in range(size):
            key = "ArrowDown" if step == size - 1 else "ArrowLeft" if row % 2 else "ArrowRight"
            yield (row, size - 1 - step if row % 2 else step), key


def test_a_star_battle_is_played_to_the_end_by_touch(play, fingers):
    player = play(QUEENS, phone=True)
    first, *others = sorted(stars_of(QUEENS))
    seen = []
    for _ in range(3):
        tap(player, first)
        seen.append((signs(player, "×"), signs(player, "★")))
    assert seen == [({first}, set()), (set(), {first}), (set(), set())]
    row = player.points(*((0.5, col + 0.5) for col in range(6)))
    fingers(player.page, row)
    assert signs(player, "×") == {(0, col) for col in range(6)}
    player.press("Check")
    assert player.message.startswith("1 mark is wrong")
    player.press("Undo")  # The whole drag is one move.
    assert not signs(player, "×")
    for cell in others:
        tap(player, cell, 2)
    player.press("Check")
    assert player.message == "All right so far 1 star to go."
    player.press("Pencil")
    tap(player, first)
    player.press("star")
    assert signs(player, "★", "mark") == {first} and not player.solved
    player.press("Pen", "star")
    assert player.solved and signs(player, "★") == stars_of(QUEENS)


def test_a_star_battle_is_played_to_the_end_by_keyboard(play):
    player, stars = play(TWO_STARS), stars_of(TWO_STARS)
    player.keys("Tab", "Shift+X")
    assert signs(player, "×", "mark") == {(0, 0)}
    for cell, arrow in snake(9):
        ways = (["s"], ["Space", "Space"]) if cell in stars else (["x"], [])
        player.keys(*ways[cell[0] % 2], arrow)
    assert player.solved and signs(player, "★") == stars and not signs(player, "×")


def test_a_killer_is_played_to_the_end_by_touch(play):
    player = play(KILLER, phone=True)
    firsts = (np.argwhere(KILLER.cages == cage)[0].tolist() for cage in range(len(KILLER.sums)))
    assert player.texts("corner") == {(*cell, total) for cell, total in zip(firsts, KILLER.sums, strict=True)}
    assert (
        player.board.locator(".outline").evaluate("path => getComputedStyle(path).strokeDasharray") != "none"
    )
    for row, col in blanks(KILLER):
        assert not player.solved
        player.enter(row, col, KILLER.solution[row, col])
    assert player.solved and player.numbers() == KILLER.solution.tolist()


def test_a_killer_is_played_to_the_end_by_keyboard(play):
    player = play(KILLER)
    player.keys("Tab", "Shift+Digit1", "Shift+Digit3")
    assert player.texts("mark") == {(0, 0, 1), (0, 0, 3)}
    assert f"with sum {KILLER.sums[0]}" in player.page.locator("[aria-live]").text_content()
    for cell, arrow in snake(4):
        player.keys(str(KILLER.solution[cell]), arrow)
    assert player.solved


@pytest.mark.parametrize("puzzle", [TWO_STARS, KILLER], ids=repr)
def test_hints_lead_to_the_end(play, puzzle):
    path = [f"{step.technique} {step.text}" for step in puzzle.solve(steps=True).steps]
    hints = list(play(puzzle).hints())
    assert set(hints) <= set(path) and len(hints) > len(path) / 2


def test_a_hint_on_a_cage_pencils_in_what_is_left(play):
    player, step = play(KILLER), KILLER.hint().step
    player.keys("h", "h")
    assert step.technique == "cage combinations" and not player.texts("struck")
    assert player.texts("mark") == set(step.candidates) - set(step.removed)


def test_without_a_solution_the_rules_are_checked(play):
    player = play(QUEENS, options={"solutions": False})
    for cell in ((0, 0), (1, 1), (5, 3)):
        tap(player, cell, 2)
    player.press("Check")
    assert player.message == "2 marks break a rule Look at r1c1, r2c2."
    player = play(Killer([[0, -1, -1, -1], [0, 0, -1, -1], [-1] * 4, [-1] * 4], [6]))
    for row, col, number in ((0, 0, 4), (1, 1, 2)):
        player.enter(row, col, number)
    player.press("Check")
    assert player.message == "2 numbers break a rule Look at r1c1, r2c2."


def test_puzzles_on_one_grid_keep_their_own_progress(play):
    bare = tilery.Jigsaw(KILLER.clues, KILLER.regions)
    stars = tilery.StarBattle(KILLER.regions)
    player = play(KILLER, tilery.killer(4, seed=2), bare, stars, replace(stars, stars=2))
    for _ in range(4):
        assert player.button("Restart").get_attribute("aria-disabled") == "true"
        tap(player, (0, 0))
        player.keys("1")
        player.press("Next puzzle")
    assert player.button("Restart").get_attribute("aria-disabled") == "true"


def test_each_region_of_queens_has_a_colour_of_its_own(play):
    player = play(tilery.starbattle(11, stars=1, seed=1))
    script = "paths => paths.map(path => getComputedStyle(path).fill.match(/\\d+/g).map(Number))"
    colours = player.board.locator(".tint").evaluate_all(script)
    assert len(colours) == 11
    assert min(np.linalg.norm(np.subtract(*pair)) for pair in combinations(colours, 2)) > 55


@pytest.mark.parametrize(("start", "kind"), [("Killer 6×6", "killer"), ("Star Battle 6×6", "starbattle")])
def test_the_studio_makes_the_puzzle_of_a_preset(open_studio, cli, start, kind):
    studio = open_studio(start)
    assert studio.page.locator("#kind").input_value() == kind
    studio.page.locator("#make").click()
    studio.player(QUEENS)
    (puzzle,) = tilery.parse_puzzles(studio.download("JSON").decode())
    assert (puzzle.kind, puzzle.size, puzzle.solve().status) == (kind, 6, "unique")
    assert tilery.parse_puzzles(output(cli, studio.copied("Copy command"), "--format", "jsonl")) == [puzzle]
