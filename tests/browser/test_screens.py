"""Both pages on small screens and in both colour schemes."""

import re
from importlib.resources import files

import numpy as np
import pytest
from player_user import SMALL, TRIALS

import tilery

NARROW = {"viewport": {"width": 320, "height": 640}}
LARGE = tilery.Fillomino(np.eye(23, 37, dtype=int))
# The controls that a finger cannot reach in full, since they stick out of the page or of a part that scrolls.
CUT_OFF = """() => [...document.querySelectorAll("button, input, select, textarea")].filter(control => {
    const box = control.getBoundingClientRect(), pad = control.closest("#pad")?.getBoundingClientRect();
    const isSqueezed = control.localName === "button" && control.scrollWidth > control.clientWidth + 1;
    return box.width && (box.left < 0 || box.right > innerWidth || box.bottom > pad?.bottom || isSqueezed);
}).map(control => control.outerHTML)"""


def fits(page):
    assert page.evaluate("[document.documentElement.scrollWidth <= 320, innerWidth]") == [True, 320]
    assert page.evaluate(CUT_OFF) == []


def cell_side(player):
    return player.board.bounding_box()["width"] / player.puzzle.clues.shape[1]


def test_every_screen_of_the_studio_fits_320_pixels(open_studio):
    studio = open_studio(phone=True, **NARROW)
    studio.paste(SMALL.convert("line"))
    studio.cards()
    for name in ("Jigsaw 4×4, 4 clues", "Earlier…", "Close", "Draw", "More rules", "Open sample 1"):
        fits(studio.page)
        studio.press(name)
    fits(studio.page)


def test_a_pad_of_25_numbers_and_the_eraser_are_all_in_view(play):
    player = play(tilery.Fillomino(np.zeros((5, 5), int)), phone=True, **NARROW)
    fits(player.page)
    player.enter(1, 1, 25)
    assert player.texts("answer") == {(1, 1, 25)}
    player.press("Erase")
    assert not player.texts("answer")


def test_fingers_zoom_and_move_a_large_board_and_enter_nothing(play, fingers):
    player = play(LARGE, options={"solutions": False}, phone=True, **NARROW)
    assert cell_side(player) < 10
    player.press("Walls")
    ((x, y),) = player.points((11.5, 18.5))
    spans = [10, 15, 25, 40, 55]
    fingers(player.page, [(x - span, y) for span in spans], [(x + span, y) for span in spans])
    assert cell_side(player) > 36 and not player.edges("walls drawn")
    assert player.points((11.5, 18.5))[0] == pytest.approx((x, y), abs=3)
    for _ in range(5):  # These bring the last cell into view.
        path = [(220 - 40 * step, y + 100 - 30 * step) for step in range(5)]
        fingers(player.page, path, [(across + 60, down) for across, down in path])
    player.press("Number")
    player.enter(22, 36, 2)
    assert player.texts("answer") == {(22, 36, 2)} and not player.edges("walls drawn")
    assert player.page.evaluate("document.documentElement.scrollWidth") <= 320


def test_buttons_and_keys_zoom_and_the_cursor_stays_in_view(play):
    player = play(LARGE, options={"solutions": False})
    side = cell_side(player)
    player.press("Zoom in")
    player.keys("+", "ArrowRight", *["ArrowRight"] * 36)
    assert cell_side(player) == pytest.approx(side * 1.6**2, rel=0.05)
    view, cursor = (player.page.locator(name).bounding_box() for name in (".scroller", ".cursor"))
    assert view["x"] < cursor["x"] < view["x"] + view["width"] - cursor["width"] and view["y"] < cursor["y"]
    player.keys("-", "-")
    assert cell_side(player) == side


def test_a_pinch_takes_back_what_its_first_finger_played(play, fingers):
    player = play(TRIALS, phone=True)
    one = player.points((1.5, 1.5), (0.5, 1.5), (0.5, 1.5), (0.4, 1.4))
    fingers(player.page, one, [None, None, *player.points((3.5, 3.5), (3.6, 3.6))])
    assert not player.texts("answer") and player.button("Redo").get_attribute("aria-disabled") == "true"
    fingers(player.page, player.points((1.5, 1.5), (0.5, 1.5)))
    assert player.texts("answer") == {(0, 1, 2)}


@pytest.mark.parametrize(("scheme", "fill"), [("light", "rgb(255, 255, 255)"), ("dark", "rgb(32, 35, 41)")])
def test_the_board_has_the_colours_of_the_scheme(play, open_studio, scheme, fill):
    for page in (play(SMALL, color_scheme=scheme).page, open_studio(color_scheme=scheme).page):
        assert page.locator("#board .cells").evaluate("path => getComputedStyle(path).fill") == fill


def test_no_colour_needs_a_function_that_older_safari_lacks():
    for package, folder, lacking in (
        ("render", "player", "light-dark|color-mix"),
        ("studio", "page", "light-dark"),
    ):
        paths = [path for path in (files(f"tilery.{package}") / folder).iterdir() if path.is_file()]
        assert len(paths) > 10
        assert [path.name for path in paths if re.search(lacking, path.read_text("utf-8"))] == []
