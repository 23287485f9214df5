"""Nothing that is drawn, made or played in the studio is lost."""

import pytest
from player_user import FILL_STORAGE, blanks
from studio_user import READ_PAGE, Studio, forgive_refusals

import tilery


def walled(*walls):
    return tilery.tilings(6, 6, size=6, wall=walls)


def test_earlier_puzzles_open_again_with_their_progress(open_studio):
    studio = open_studio()
    studio.type("Title", "First")
    studio.press("Make and play")
    studio.player(None)
    (puzzle,) = tilery.parse_puzzles(studio.download("JSON"))
    studio.page.evaluate("scrollTo(0, 0)")
    studio.player(puzzle).write(cells := blanks(puzzle)[:5])
    studio.paste("---/")
    studio.page.frame_locator("#player").get_by_text("1×3").wait_for()
    studio.press("Draw")
    studio.type("Title", "Second")
    studio.press("Make and play")
    studio.page.frame_locator("#player").get_by_role("heading", name="Second").wait_for()

    studio.page.reload()
    studio.press("Earlier…")
    assert [card[0] for card in studio.cards()] == ["Second", "Fillomino 1×3", "First"]
    studio.take_card(2)
    studio.page.frame_locator("#player").get_by_role("heading", name="First").wait_for()
    assert studio.player(puzzle).texts("answer") == {(r, c, puzzle.solution[r, c]) for r, c in cells}


def test_a_drawing_that_is_replaced_or_undone_stays_among_the_earlier_work(open_studio):
    studio = open_studio()
    studio.drag((1, 0.5))
    studio.drag((5, 5.5))
    studio.type("Rows", "3")  # This cuts the second wall off.
    studio.choose("Start from", "Jigsaw 6×6")
    studio.drag((2, 0.5))
    studio.drag((3, 1.5))
    studio.press("Undo", "Undo")
    studio.drag((4, 2.5))
    studio.press("Clear")
    studio.paste("AAB/ACB")
    studio.page.get_by_text("Exactly one fits").wait_for()

    expected = [walled("r3c4-r3c5"), walled("r1c2-r1c3", "r2c3-r2c4")]
    expected += [tilery.tilings(3, 6, size=6, wall="r1c1-r1c2"), walled("r1c1-r1c2", "r6c5-r6c6")]
    for index, family in enumerate(expected, 1):  # Each one that is opened moves to the front.
        studio.press("Earlier…")
        assert len(studio.cards()) == 5
        studio.take_card(index)
        studio.check(family)


def test_removed_work_can_be_put_back(open_studio):
    studio = open_studio()
    studio.drag((1, 0.5))
    studio.choose("Start from", "Jigsaw 4×4")
    studio.drag((1, 0.5))
    studio.press("Earlier…")
    assert (cards := studio.cards()) == [["4×4, region size 4"], ["6×6, region size 6"]]
    studio.button("Remove").first.click()
    assert studio.cards() == cards[1:]
    studio.press("Remove all")
    assert studio.page.get_by_text("There are none yet").is_visible()
    studio.press("Put back", "Put back")
    assert studio.cards() == cards


def test_each_of_two_tabs_adds_to_the_earlier_work(open_studio, second_tab):
    first = open_studio()
    first.drag((1, 0.5))
    second = Studio(second_tab(first.page))
    second.drag((2, 1.5))
    first.drag((3, 2.5))
    first.wait()
    first.press("Earlier…")
    assert len(first.cards()) == 2
    first.take_card(1)
    first.check(walled("r1c1-r1c2", "r2c2-r2c3"))


def test_an_edit_supersedes_only_what_its_own_tab_has_just_drawn(open_studio, second_tab):
    studio = open_studio()
    studio.drag((1, 0.5))
    Studio(second_tab(studio.page)).drag((1, 0.5))  # This takes the wall away there.
    studio.press("Clear")
    studio.drag((1, 0.5))
    studio.drag((2, 1.5))
    studio.press("Earlier…")
    assert len(studio.cards()) == 2
    studio.take_card(1)
    studio.check(walled("r1c1-r1c2"))


def test_marks_that_a_change_of_wrap_cuts_off_stay_listed(open_studio):
    studio = open_studio("Jigsaw 4×4")
    studio.press("More rules")
    studio.choose("Wrap", "Cylinder")
    studio.drag((0.05, 1.5))
    studio.choose("Wrap", "None")
    studio.press("Earlier…")
    studio.take_card()
    studio.wait()
    assert (
        studio.text("#count") == f"{tilery.tilings(4, 4, size=4, wrap='cylinder', wall='r2c1-r2c4').count:,}"
    )


def test_a_puzzle_that_is_made_meanwhile_leaves_the_game_alone(open_studio):
    studio = open_studio()
    studio.paste("---/")
    studio.player(None)
    studio.press("Draw")
    studio.hold("make")
    studio.press("Make and play", "Play")
    studio.release()
    studio.page.get_by_text("Your new puzzle is ready").wait_for()
    assert studio.player(None).board.get_attribute("viewBox") == "0 0 3 1"
    studio.press("Earlier…")
    assert len(studio.cards()) == 2


def test_a_reload_changes_nothing(open_studio):
    studio = open_studio()
    studio.drag((1, 0.5))
    studio.drag((2, 1.5))
    studio.press("Undo", "Paint", "More rules")
    studio.choose("Grade", "Hard")
    studio.type("Title", "Sunday")
    studio.wait()
    studio.press("Open sample 2")

    def shown():
        fields = [studio.page.locator(name).input_value() for name in ("#grade", "#title", "#rank")]
        return studio.page.evaluate(READ_PAGE), studio.open_walls(), studio.text("#draw"), fields

    before = shown()
    studio.page.reload()
    studio.wait()
    assert shown() == before
    studio.press("Back to the drawing", "Redo")
    assert studio.button("Paint").get_attribute("aria-pressed") == "true"
    studio.check(walled("r1c1-r1c2", "r2c2-r2c3"))
    studio.press("Undo", "Undo")
    studio.check(walled())


def test_a_reload_keeps_approximate_draws(open_studio, complaints):
    studio = open_studio()
    for label, text in (("Columns", "12"), ("Region size", "12"), ("Rows", "12")):
        studio.type(label, text)
    studio.press("Draw approximately")
    studio.wait()
    before = studio.page.evaluate(READ_PAGE)
    studio.page.reload()
    studio.wait()
    assert studio.page.evaluate(READ_PAGE) == before and len(before["samples"]) == 6
    assert studio.text("#samples-title") == "Approximate samples"
    forgive_refusals(complaints)


def test_a_full_storage_is_reported_and_the_work_stays_listed(open_studio):
    studio = open_studio()
    studio.page.evaluate(FILL_STORAGE)
    studio.drag((1, 0.5))
    assert "storage is full" in studio.page.get_by_role("alert").text_content()
    studio.choose("Start from", "Jigsaw 4×4")
    studio.press("Earlier…")
    studio.take_card()
    studio.check(walled("r1c1-r1c2"))


@pytest.mark.parametrize("title", ["", "Old"])
def test_what_the_released_page_stored_joins_the_earlier_work(open_studio, released_storage, title):
    script = released_storage["studio"]
    if title:
        script = script.replace(r"\"title\":\"\"", r"\"title\":\"Old\"").replace("37473", "37473 --title Old")
    studio = open_studio(script=script)
    studio.paste("1./.3")
    studio.take_card(1)
    studio.press("Draw")
    studio.choose("Start from", "Jigsaw 5×5")
    studio.press("Earlier…")
    assert studio.cards()[0][0].startswith("4×4, region size 4, pieces L4,O4,I4")
    studio.press("Puzzles")
    studio.take_card(1)
    studio.page.frame_locator("#player:not([hidden])").get_by_text("4×4").wait_for()
    assert studio.field("Title").input_value() == title
    studio.type("Title", "New")
    assert studio.copied("Copy command") == "tilery jigsaw 4 --difficulty easy --seed 2863037473 --title New"
