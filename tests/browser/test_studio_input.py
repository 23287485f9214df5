"""Drawing by mouse, by touch and by keyboard."""

import pytest
from player_user import EXPERT, SMALL, blanks
from studio_user import READ_PAGE, check_answer

import tilery

HANDS = pytest.mark.parametrize("phone", [False, True], ids=["mouse", "touch"])


def marks(studio):
    return studio.page.evaluate("JSON.parse(sessionStorage['tilery-studio-1-drawing'])")


@pytest.fixture
def drag(fingers):
    def drag(studio, *places):
        fingers(studio.page, studio.points(*places)) if studio.touch else studio.drag(*places)

    return drag


@HANDS
def test_a_typed_value_counts_as_a_step_before_the_stroke(open_studio, drag, phone):
    studio = open_studio(phone=phone)
    studio.field("Region size").fill("4")
    drag(studio, (1, 0.5))
    studio.check(tilery.tilings(6, 6, size=4, wall="r1c1-r1c2"))
    studio.press("Undo")
    studio.check(tilery.tilings(6, 6, size=4))
    studio.press("Undo")
    studio.check(tilery.tilings(6, 6, size=6))


@HANDS
def test_no_wall_marks_each_edge_that_a_drag_crosses(open_studio, drag, phone):
    studio = open_studio(phone=phone)
    studio.press("No wall")
    drag(studio, (0.45, 0.25), (2.5, 0.5), (2.7, 1.6))
    drag(studio, (3.2, 4), (4.9, 4.05))  # A drag along a line marks the edges on that line.
    joined = ["r1c1-r1c2", "r1c2-r1c3", "r1c3-r2c3", "r4c4-r5c4", "r4c5-r5c5"]
    assert marks(studio)["no_wall"] == joined
    studio.check(tilery.tilings(6, 6, size=6, no_wall=joined))


@pytest.mark.parametrize(("wrap", "phone"), [("Cylinder", True), ("Torus", False)])
def test_strokes_go_along_and_across_the_rim(open_studio, drag, phone, wrap):
    studio = open_studio("Jigsaw 4×4", phone=phone)
    studio.press("More rules")
    studio.choose("Wrap", wrap)
    studio.press("More rules (1)")
    drag(studio, (-0.05, 0), (0.05, 2))
    drag(studio, (2, 4), (3, 3.95))
    walls = ["r1c1-r1c4", "r2c1-r2c4", *["r1c3-r4c3"] * (wrap == "Torus")]
    assert marks(studio)["wall"] == sorted(walls)
    studio.press("Paint")
    drag(studio, (2.5, 2.5), (4.2, 2.5))
    studio.wait()
    family = tilery.tilings(4, 4, size=4, wrap=wrap.lower(), wall=walls, begun="..../..../A.AA/....")
    assert studio.text("#count") == f"{family.count:,}" != "0"
    assert len({value for row in marks(studio)["cells"] for value in row}) == 2


def test_a_diagonal_drag_paints_one_region(open_studio):
    studio = open_studio()
    studio.press("Paint")
    studio.drag((0.5, 0.5), (2.5, 2.5))
    assert sorted(value for row in marks(studio)["cells"] for value in row) == [-1] * 31 + [0] * 5


def test_a_pinch_draws_nothing(open_studio, fingers):
    studio = open_studio(phone=True)
    before = studio.page.evaluate(READ_PAGE)
    for tool in ("Wall", "Paint"):
        studio.press(tool)
        one = studio.points((3, 3), (3, 2.4), (3, 2.4), (3, 2), (3, 1.5))
        fingers(studio.page, one, [None, None, *studio.points((3, 4), (3, 4.5), (3, 5))])
        studio.wait()
        assert studio.page.evaluate(READ_PAGE) == before
        assert studio.button("Undo").get_attribute("aria-disabled") == "true"


def test_a_swipe_beside_the_board_scrolls_and_draws_nothing(open_studio, fingers):
    studio = open_studio(phone=True)
    if hasattr(type(studio.page), "touch"):
        pytest.skip("WebDriver's touches scroll no page")
    before = studio.page.evaluate(READ_PAGE)
    fingers(studio.page, [(x - 6, y) for x, y in studio.points((0, 5), (0, 4), (0, 3), (0, 2))])
    studio.page.wait_for_function("() => scrollY > 50")
    assert studio.page.evaluate(READ_PAGE) == before


def test_shift_and_the_arrows_cut_holes_as_a_drag_does(open_studio):
    studio = open_studio()
    studio.press("Hole")
    studio.keys("Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowLeft", "Shift+ArrowDown")
    studio.keys("Shift+ArrowDown", "Shift+ArrowRight")
    studio.check(holed := tilery.tilings("...###/#.####/#..###/######/######/######", size=6))
    studio.keys("ArrowLeft", "Shift+ArrowUp", "Shift+ArrowRight")  # A run that begins in a hole refills.
    assert [row.count(-2) for row in marks(studio)["cells"]] == [3, 0, 1, 0, 0, 0]
    studio.keys("Control+z")
    studio.check(holed)
    studio.keys("Control+z")
    studio.check(tilery.tilings(6, 6, size=6))


def test_keys_work_after_a_click_on_any_control(open_studio):
    studio = open_studio()
    studio.press("Paint")
    studio.keys("Space")
    assert marks(studio)["cells"][0][0] == 0
    studio.press("More rules")
    studio.page.get_by_role("checkbox", name="Painted regions may not grow").click()
    studio.keys("Control+z", "Control+z", "1", "Shift+ArrowRight")
    studio.check(family := tilery.tilings(6, 6, size=6, wall="r1c1-r1c2"))
    studio.press("Open sample 1", "Open sample 2")
    rank = int(studio.field("Rank").input_value())
    studio.keys("ArrowRight")
    studio.page.get_by_text(f"Tiling {(rank + 1) % family.count + 1:,} of").wait_for()
    studio.keys("Escape")
    check_answer(studio.page.evaluate(READ_PAGE), family)

    studio.press("Make and play")
    player = studio.player(None)
    studio.keys("h")
    assert player.button("Apply").is_visible()
    studio.put_on_clipboard("https://puzz.link/p?fillomino/3/3/2j231g")
    player.press("Apply")
    studio.keys("Control+v")
    studio.page.frame_locator("#player").get_by_text("3×3").wait_for()


def test_the_keyboard_alone_goes_from_a_drawing_to_a_solved_puzzle(open_studio):
    studio = open_studio()

    def tab_to(selector):
        for _ in range(60):
            if studio.page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
            studio.keys("Tab")
        pytest.fail(f"Tab does not reach {selector}")

    studio.keys("Shift+ArrowRight")
    studio.wait()
    tab_to("#samples button")
    studio.keys("Enter")
    # One random layout in thirty has no filling, so the puzzle is made on the first of the order.
    tab_to("#rank")
    studio.keys("Control+a", "0")
    studio.page.get_by_text("Tiling 1 of").wait_for()
    tab_to("#make")
    studio.keys("Enter")
    player = studio.player(EXPERT)  # Any puzzle of this size will do.
    assert ((0, 0), (0, 1)) in player.edges("walls")
    assert list(player.hints()) and player.solved


def test_touch_alone_plays_a_pasted_puzzle(open_studio):
    studio = open_studio(phone=True)
    studio.paste(SMALL.convert("line"))
    studio.button("Jigsaw 4×4, 4 clues").tap()
    player, solution = studio.player(SMALL), SMALL.solve().solution
    for row, col in blanks(SMALL):
        player.board.scroll_into_view_if_needed()
        player.enter(row, col, solution[row, col])
    assert player.solved


def test_a_double_click_makes_one_puzzle(open_studio):
    studio = open_studio()
    studio.hold("make")
    studio.button("Make and play").dblclick()
    studio.release()
    studio.player(None)
    studio.press("Earlier…")
    assert len(studio.cards()) == 1


def test_a_double_click_in_a_dialog_does_not_draw_on_the_board_behind_it(open_studio):
    studio = open_studio()
    studio.drag((1, 0.5))
    studio.press("Clear", "Earlier…")
    studio.page.locator(".card").dblclick()
    studio.check(tilery.tilings(6, 6, size=6, wall="r1c1-r1c2"))


@pytest.mark.parametrize(("key", "redone"), [("Control+z", ["r3c3-r3c4"]), ("Escape", [])])
def test_a_key_ends_the_stroke_before_it_acts(open_studio, key, redone):
    studio = open_studio()
    studio.drag((1, 0.5))
    mouse, (first, second, third) = studio.page.mouse, studio.points((3, 2), (3, 3), (3, 4))
    mouse.move(*first)
    mouse.down()
    mouse.move(*second)
    studio.keys(key)
    mouse.move(*third)
    mouse.up()
    assert marks(studio)["wall"] == ["r1c1-r1c2"]
    studio.keys("Control+y")
    assert marks(studio)["wall"] == ["r1c1-r1c2", *redone]
