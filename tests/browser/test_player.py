"""The page of `-o puzzles.html`, played in a real browser and compared with the Python API."""

import re

import numpy as np
import pytest
from player_user import (
    EXPERT,
    FILL_STORAGE,
    RING,
    SEARCHED,
    SMALL,
    TRIALS,
    Player,
    blanks,
    inner_walls,
    solution_of,
)

import tilery
from tilery import Fillomino, Jigsaw

HOSTILE = '</script><b>&"'


def words(step):
    return f"{step.technique} {step.text}"


@pytest.mark.parametrize("phone", [False, True], ids=["mouse", "touch"])
@pytest.mark.parametrize("puzzle", [SMALL, RING], ids=["jigsaw", "fillomino"])
def test_a_puzzle_is_played_to_the_end(play, puzzle, phone):
    player, solution = play(puzzle, phone=phone), solution_of(puzzle)
    assert player.numbers() == np.maximum(puzzle.clues, 0).tolist()
    for row, col in blanks(puzzle):
        assert not player.solved
        player.enter(row, col, solution[row][col])
    assert player.solved and player.numbers() == solution
    player.keys("Delete", "1")
    assert player.solved


@pytest.mark.parametrize("puzzle", [SMALL, TRIALS], ids=["jigsaw", "fillomino"])
def test_a_hint_teaches_its_technique_with_a_figure(play, puzzle):
    player, kind = play(puzzle, phone=True), tilery.puzzle_kind(puzzle.kind)
    offer, name = player.page.get_by_text("How this technique works"), puzzle.hint().step.technique
    assert offer.is_hidden()
    player.press("Hint")
    offer.tap()
    assert player.page.get_by_text(kind.techniques[name].text).is_visible()
    assert player.page.get_by_text(f"In this example: {kind.example_step(name).step.text}").is_visible()
    picture = player.page.get_by_role("img", name="An example on a small grid")
    assert picture.evaluate("image => image.decode().then(() => image.clientHeight)") > 150
    player.press("Apply")
    assert offer.is_hidden()


def test_a_16x16_jigsaw_is_played_by_keyboard_alone(play):
    full = tilery.jigsaw(16, seed=1, difficulty="easy")
    puzzle = Jigsaw(np.vstack([np.zeros((1, 16), int), full.solution[1:]]), full.regions)
    player = play(puzzle)
    player.keys("Tab")
    for number in full.solution[0]:
        player.keys(*str(number), "ArrowRight")
    assert player.solved and player.numbers() == full.solution.tolist()
    player.keys("Control+z", "Delete", "Shift+Digit1", "Shift+Digit6")
    assert player.texts("mark") == {(0, 15, 16)}
    player.keys("1", "2", "Control+z")  # the two digits are one move
    assert player.numbers()[0][15] == 0


def test_a_fillomino_with_holes_is_played_by_keyboard_alone(play):
    player = play(RING)
    player.keys("Tab", "ArrowRight", "ArrowDown")
    spoken = player.page.locator("[aria-live]")
    assert spoken.text_content() == "Row 3, column 2: empty"
    player.keys("w", "Shift+ArrowDown", "Shift+ArrowUp", "n")
    assert player.edges("walls drawn") == {((2, 1), (3, 1))}
    assert spoken.text_content() == "Row 3, column 2: empty; walls below"
    for way in ["Left", "Up", "Up", "Right", "Right", "Right", "Down", "Down", "Left", "Down"]:
        player.keys(f"Shift+Arrow{way}")
    player.keys("1", "1")
    assert player.solved and player.numbers() == solution_of(RING)


@pytest.mark.parametrize("phone", [False, True], ids=["mouse", "touch"])
def test_walls_alone_solve_a_fillomino(play, phone, fingers):
    player, walls = play(TRIALS, phone=phone), inner_walls(TRIALS)
    drag = (lambda *places: fingers(player.page, player.points(*places))) if phone else player.drag
    if phone:
        player.press("Walls")
    drag((0.05, 1.05), (2.05, 0.95), (1.95, 3))
    assert player.edges("walls drawn") == {
        ((0, 0), (0, 1)),
        ((1, 0), (1, 1)),
        ((1, 1), (2, 1)),
        ((1, 2), (2, 2)),
    }
    drag((2, 2.5), (2, 1))  # from a wall, a stroke rubs out
    assert len(player.edges("walls drawn")) == 2
    player.keys("Control+z", "Control+z")
    assert not player.edges("walls drawn")
    for (row, col), (far_row, far_col) in sorted(walls - player.edges("walls")):
        assert not player.solved
        player.click((row + far_row + 1) / 2, (col + far_col + 1) / 2)
    assert player.solved and player.numbers() == solution_of(TRIALS)


def test_a_dragged_number_is_copied_and_walls_part_unlike_numbers(play):
    player = play(RING)
    before = player.edges("walls")
    player.drag((0.5, 0.5), (3.5, 0.5))
    assert [row[0] for row in player.numbers()] == [11, 11, 11, 2]
    assert player.edges("walls") - before == {((2, 0), (3, 0))}
    player.press("Undo")
    assert player.edges("walls") == before


def test_pencil_marks_undo_redo_and_restart(play):
    player = play(SMALL)
    player.press("Pencil")
    player.drag((0.5, 0.5), (0.5, 2.5))  # the last of these is a clue
    player.press(1, 2, 3, 3)
    marks = {(0, col, number) for col in (0, 1) for number in (1, 2)}
    assert player.texts("mark") == marks
    player.press("Number")
    player.enter(0, 0, 2)
    assert player.texts("mark") == {(0, 1, 1)}
    player.press("Undo")
    assert player.texts("mark") == marks and not player.texts("answer")
    player.press("Redo", "Restart")
    assert not player.texts("mark", "answer")
    player.press("Undo")
    assert player.texts("answer") == {(0, 0, 2)}
    player.enter(0, 2, 1)
    player.press("Erase")
    assert player.numbers()[0] == [2, 0, 4, 3]


@pytest.mark.parametrize("puzzle", [EXPERT, TRIALS], ids=["jigsaw", "fillomino"])
def test_hints_alone_give_the_solving_path(play, puzzle):
    player, verdict = play(puzzle), puzzle.solve(steps=True)
    steps = {words(step): step for step in verdict.steps}
    seen = []
    for hint in player.hints():
        seen.append(step := steps[hint])
        assert player.cells("reason") == set(step.cells)
        assert player.cells("result") == {entry[:2] for entry in step.placed}
        assert player.texts("going") == set(step.removed)
    # The walls that the hints find enclose some regions of this Fillomino, whose numbers then need no hint.
    skipped = [step for step in verdict.steps if step not in seen]
    assert sorted(seen, key=verdict.steps.index) == [step for step in verdict.steps if step not in skipped]
    assert [step.placed for step in skipped] == (
        [((4, 0, 4),), ((0, 0, 1),), ((2, 4, 1),)] if puzzle is TRIALS else []
    )
    assert all(verdict.steps[need] in seen[:at] for at, step in enumerate(seen) for need in step.rests_on)
    assert player.numbers() == verdict.solution.tolist()


def test_a_hint_fits_what_the_player_has_done(play):
    player, steps = play(EXPERT), EXPERT.solve(steps=True).steps
    hard = next(index for index, step in enumerate(steps) if step.technique == "chain")
    for step in steps[: hard + 2]:  # the last of these is the number that the chain leads to
        for row, col, number in step.placed:
            player.click(row + 0.5, col + 0.5)
            player.keys(str(number))
    hints = list(player.hints())
    assert [hint for hint in hints if "single" in hint] == [words(step) for step in steps[hard + 2 :]]
    assert words(steps[hard]) not in hints


def test_mistakes_are_checked_and_come_before_any_hint(play):
    player = play(RING)
    player.enter(0, 1, 11)
    player.press("Check")
    assert player.message == "All right so far 9 cells to go."
    player.enter(2, 1, 3)
    player.click(0.5, 3)
    player.press("Check")
    assert player.message.startswith("1 number and 1 wall are wrong")
    assert player.cells("wrong") == {(2, 1)} and player.edges("walls wrong") == {((0, 2), (0, 3))}
    player.press("Hint")
    assert player.message == "First, a mistake r3c2 is not 3."
    player.press("Apply", "Hint")
    assert "no wall between r1c3 and r1c4" in player.message
    player.press("Apply", "Hint", "Apply")
    assert player.solved


def test_a_puzzle_that_needs_search_gets_one_number_and_then_reasons_again(play):
    player = play(SEARCHED)
    hints = list(player.hints())
    first = next(index for index, hint in enumerate(hints) if "A search shows" in hint)
    assert any("search" not in hint for hint in hints[first:])
    assert player.numbers() == solution_of(SEARCHED)


def test_any_solution_counts_where_there_are_several(play):
    puzzle = Fillomino([[0, 0, 0], [0, 0, 3]])
    verdict, mine = puzzle.solve(), [[3, 3, 3], [3, 3, 3]]
    player = play(puzzle)
    assert "more than one solution" in player.page.locator("header").inner_text()
    player.fill(mine)
    player.press("Check")
    assert player.message.startswith("6 numbers break a rule")
    mine = next(
        grid
        for grid in ([[2, 2, 3], [1, 3, 3]], [[2, 1, 3], [2, 3, 3]], [[1, 2, 2], [3, 3, 3]])
        if grid not in (verdict.solution.tolist(), verdict.second.tolist())
    )
    player.press("Restart")
    player.fill(mine)
    assert player.solved and player.numbers() == mine
    player.press("Restart")
    assert all(hint.startswith("From one solution") for hint in player.hints())


def test_a_puzzle_with_no_solution_says_so(play):
    puzzle = Fillomino([[2, 0, 2]])
    player = play(puzzle)
    assert f"no solution: {puzzle.solve().reason}" in player.page.locator("header").inner_text()
    player.enter(0, 1, 1)
    assert player.message.startswith("Not quite")
    player.press("Hint")
    assert player.cells("wrong") == {(0, 0), (0, 2)}


def test_without_its_solution_a_page_judges_by_the_rules_and_the_diagonals(play):
    puzzle = tilery.jigsaw(5, seed=1, diagonals=True)
    player = play(puzzle, options={"solutions": False})
    assert player.board.locator(".diagonals").count() == 1
    player.press("Hint")
    assert player.message == "No hint This page holds no solution."
    player.fill(puzzle.solution)
    assert player.solved

    player = play(Jigsaw(0 * puzzle.clues, puzzle.regions, diagonals=True))
    assert puzzle.regions[0, 0] != puzzle.regions[4, 4]
    player.enter(0, 0, 1)
    player.enter(4, 4, 1)
    player.press("Check")
    assert player.cells("wrong") == {(0, 0), (4, 4)}


def test_progress_belongs_to_the_puzzle_and_outlasts_a_reload(play, tmp_path):
    player = play(SMALL, RING)
    page, choice = player.page, player.page.get_by_role("combobox", name="Puzzle")
    list(player.hints())
    player.press("Next")
    player.puzzle = RING
    player.enter(0, 1, 11)
    player.click(0.5, 3)
    player.press("Pencil")
    player.enter(2, 2, 7)
    page.reload()
    assert choice.locator("option").all_inner_texts() == ["✓ 1 of 2 · easy", "2 of 2 · easy"]
    assert player.texts("answer", "mark") == {(0, 1, 11), (2, 2, 7)}
    assert player.edges("walls drawn") == {((0, 2), (0, 3))}
    player.press("Previous puzzle")
    assert player.solved

    tilery.save([TRIALS, RING], tmp_path / "puzzles.html", title="A new edition")
    page.reload()
    assert not player.texts("answer", "mark")
    choice.select_option(index=1)
    assert player.texts("answer") == {(0, 1, 11)}

    page.evaluate("""() => Object.keys(localStorage).forEach(key => localStorage[key] = '{"numbers": 1}')""")
    page.reload()
    choice.select_option(index=1)
    assert player.texts("clue") and not player.texts("answer")


def test_progress_that_the_released_player_saved_still_opens(open_page, site, tmp_path, released_storage):
    tilery.save([SMALL, EXPERT, RING], tmp_path / "puzzles.html")
    player = Player(open_page(f"{site[0]}/puzzles.html", script=released_storage["player"]), RING)
    assert player.texts("answer", "mark") == {(0, 1, 11), (2, 2, 7)}
    assert player.edges("walls drawn") == {((0, 2), (0, 3))}
    player.press("Previous puzzle")
    assert (player.texts("answer"), player.texts("mark")) == ({(0, 0, 5)}, {(0, 1, 2), (0, 1, 3)})
    player.press("Previous puzzle")
    assert player.solved


def test_on_a_web_site_the_page_fetches_nothing_and_may_not(open_page, complaints, site, tmp_path):
    address, asked = site
    SMALL.save(tmp_path / "p.html")
    player = Player(open_page(f"{address}/p.html"), SMALL)
    assert list(player.hints()) and not complaints
    assert player.page.evaluate("fetch('p.html').then(() => 'fetched', () => 'refused')") == "refused"
    player.page.close()
    assert asked == ["/p.html"]
    complaints[:] = [text for text in complaints if "Content Security Policy" not in text]


def test_in_a_frame_that_refuses_storage_the_page_still_plays(open_page, site, tmp_path):
    SMALL.save(tmp_path / "p.html")
    frame = '<iframe sandbox="allow-scripts" src="p.html" width="800" height="600"></iframe>'
    (tmp_path / "index.html").write_text(f'<link rel="icon" href="data:,">{frame}', "utf-8")
    page = open_page(site[0])
    player = Player(page.frames[1], SMALL)
    assert page.evaluate("document.activeElement.tagName") == "BODY"
    for _ in blanks(SMALL):
        player.press("Hint", "Apply")
    assert player.solved and player.page.get_by_text("keep your progress").is_visible()


def test_hostile_words_stay_text(open_page, tmp_path):
    section = {"title": HOSTILE, "text": HOSTILE, "file": str(tmp_path / "p.jsonl")}
    tilery.save([SMALL, RING], section["file"], title=f"<!--<script>{HOSTILE}")
    book = {"title": HOSTILE, "subtitle": HOSTILE, "author": HOSTILE, "section": [section]}
    tilery.book(book).save(tmp_path / "book.html")
    page = open_page(tmp_path / "book.html")
    assert page.title() == page.get_by_role("heading").inner_text() == HOSTILE
    assert page.locator("optgroup").get_attribute("label") == HOSTILE
    assert page.locator("option").first.inner_text() == f"1 of 2 · <!--<script>{HOSTILE}"
    assert page.locator("#about").inner_text().endswith(HOSTILE)
    assert page.locator("#caption").inner_text().split() == [HOSTILE, HOSTILE]
    assert page.locator("b").count() == 0


def test_a_phone_needs_no_sideways_scrolling_and_every_control_has_a_name(play):
    puzzles = [tilery.jigsaw(16, seed=1, difficulty="easy"), Fillomino([[40] + [0] * 39]), RING]
    player = play(*puzzles, options={"title": "W" * 200}, phone=True, color_scheme="dark")
    for _ in puzzles:
        player.press("Hint")
        assert player.page.evaluate("[document.documentElement.scrollWidth, innerWidth]") == [360, 360]
        controls = re.findall(
            r"- (?:button|combobox|application)(.)", player.page.locator("main").aria_snapshot() + "\n", re.S
        )
        assert len(controls) > 15 and set(controls) == {" "}
        player.button("Next puzzle").tap(force=True)


def test_two_tabs_play_one_game(play, second_tab):
    puzzle = tilery.jigsaw(9, seed=1, approximate=True)
    first = play(puzzle)
    second = Player(second_tab(first.page), puzzle)
    *cells, other = blanks(puzzle)[:16]
    entries = {(row, col, puzzle.solution[row, col]) for row, col in [*cells, other]}
    first.write(cells)
    second.board.locator(".answer").nth(14).wait_for()
    second.write([other])
    first.board.locator(".answer").nth(15).wait_for()
    for player in (first, second):
        player.page.reload()
        assert player.texts("answer") == entries
    first.press("Undo")
    assert {entry[:2] for entry in entries - first.texts("answer")} == {tuple(other)}


def test_a_restart_can_be_undone_after_a_reload(play):
    player = play(SMALL)
    player.enter(0, 0, 2)
    player.enter(0, 1, 1)
    player.press("Undo", "Restart")
    player.page.reload()
    assert not player.texts("answer")
    player.press("Undo")
    assert player.texts("answer") == {(0, 0, 2)}
    player.press("Undo", "Redo", "Redo")
    assert not player.texts("answer")


def test_in_a_full_storage_the_progress_takes_the_room_of_the_history(play):
    player = play(SMALL)
    player.enter(0, 0, 2)
    player.page.evaluate(FILL_STORAGE)
    player.enter(0, 1, 1)
    player.page.reload()
    assert player.texts("answer") == {(0, 0, 2), (0, 1, 1)}


def test_keys_work_after_a_puzzle_is_chosen_from_the_list(play):
    player = play(SMALL, RING)
    (choice := player.page.get_by_role("combobox", name="Puzzle")).focus()
    choice.select_option(index=1)
    player.keys("h")
    assert player.button("Apply").is_visible()


def test_check_and_hint_count_the_regions_that_walls_enclose(play):
    player, steps = play(TRIALS), TRIALS.solve(steps=True).steps
    regions = TRIALS.solve().solved._regions()
    region = set(map(tuple, np.argwhere(regions == regions[steps[0].placed[0][:2]]).tolist()))
    player.draw_walls(edge for edge in inner_walls(TRIALS) if region & set(edge))
    player.press("Check")
    left = set(map(tuple, blanks(TRIALS))) - region
    assert player.message == f"All right so far {len(left)} cells to go." and len(left) < len(blanks(TRIALS))
    for _ in player.hints():
        assert not player.cells("result") & region
        assert {entry[:2] for entry in player.texts("settled", "clue")} >= region


def test_without_its_solution_a_page_judges_walls_by_the_rules(play):
    puzzle = tilery.fillomino(7, seed=1)
    player, walls = play(puzzle, options={"solutions": False}), inner_walls(puzzle)
    *most, last = sorted(walls - player.edges("walls"))
    player.draw_walls(most)
    assert not player.solved
    player.draw_walls([last])
    assert player.solved and player.numbers() == puzzle.solution.tolist()


@pytest.mark.parametrize(
    ("walls", "cells", "edges"),
    [
        ([((0, 0), (0, 1)), ((0, 0), (1, 0))], {(0, 0)}, set()),
        # The two regions of 2 would touch.
        ([((0, 0), (0, 1)), ((0, 1), (0, 2)), ((1, 0), (1, 1)), ((1, 1), (1, 2))], set(), {(0, 0), (1, 0)}),
    ],
    ids=["too small", "touching"],
)
def test_without_its_solution_check_finds_walls_that_break_a_rule(play, walls, cells, edges):
    player = play(Fillomino([[2, 0, 0], [0, 2, 0]]), options={"solutions": False})
    player.draw_walls(walls)
    for button in ("Check", "Hint"):
        player.press(button)
        assert "a rule" in player.message and player.cells("wrong") == cells
        assert {edge[0] for edge in player.edges("walls wrong")} == edges
        player.keys("Escape")
