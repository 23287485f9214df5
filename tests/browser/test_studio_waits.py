"""What the studio shows while it works, and what it says when it cannot."""

import json
import re

import numpy as np
from studio_user import READ_PAGE, edges_of, forgive_refusals, inner_edges, output, walls_of

import tilery


def wait_for_preview(studio):
    studio.page.get_by_text("estimated from").wait_for(timeout=180_000)
    assert re.fullmatch(r"Chance of a wall, estimated from [\d,]+ exact draws", studio.text("#key-text"))
    shown = studio.page.evaluate(READ_PAGE)
    assert len(shown["samples"]) == 6 and not shown["count"][0].isdigit()
    return shown


def test_on_9x9_each_stroke_shows_samples_before_its_count(open_studio, cli):
    studio = open_studio()
    studio.hold("count")
    studio.choose("Start from", "Jigsaw 9×9")
    walls = {((4, 3), (4, 4)), ((6, 2), (7, 2))}
    studio.drag((4, 4.5))
    wait_for_preview(studio)
    studio.drag((2.5, 7))
    shown = wait_for_preview(studio)
    assert len(shown["heat"]) == 144 - 2 and all(walls <= edges_of(each) for each in shown["samples"])

    studio.press("Open sample 1")
    tiling = tilery.Tiling(json.loads(studio.download("JSON"))["regions"])
    assert tiling in tilery.tilings(9, 9, size=9, wall=sorted(walls))
    assert studio.open_walls() == walls_of(tiling) and not studio.field("Rank").is_visible()
    studio.press("Stop")
    assert (
        studio.text("#count") == "Stopped" and studio.page.evaluate(READ_PAGE)["samples"] == shown["samples"]
    )


def test_the_exact_answer_replaces_a_preview(open_studio):
    studio, family = open_studio(), tilery.tilings(6, 6, size=6, wall="r1c1-r1c2")
    studio.hold("count")
    studio.drag((1, 0.5))
    for outline in map(edges_of, wait_for_preview(studio)["samples"]):
        assert family.where(wall=sorted(outline), no_wall=sorted(inner_edges(family) - outline)).count == 1
    studio.press("Stop")
    studio.page.reload()
    studio.wait()
    assert studio.text("#count") == "Stopped" and "estimated" in studio.text("#key-text")
    studio.press("Go on")
    studio.check(family)
    assert studio.text("#key-text") == "Chance of a wall"


def test_every_long_wait_can_be_stopped(open_studio):
    studio = open_studio()
    studio.hold("heat-file")
    studio.press("Download PNG", "Stop writing the file")
    assert studio.text("#draw-saver .note") == "Stopped."
    studio.hold("make")
    studio.press("Make and play", "Stop making the puzzle")
    assert studio.text("#maker-problem") == "Stopped."
    studio.release()
    studio.hold("puzzle-file")
    studio.press("Make and play", "Stop finding the solving path")
    studio.release()
    studio.press("Play")
    assert studio.player(None).button("Hint").is_visible()


def test_approximate_draws_are_offered_only_where_they_serve(open_studio, cli, complaints):
    studio = open_studio("Jigsaw 4×4")
    studio.press("More rules")
    studio.type("Pieces", "L4,I4=..4")
    studio.hold("samples")
    studio.drag((1, 0.5))
    studio.page.get_by_text("Drawing samples").wait_for(timeout=60_000)
    studio.press("Stop")
    assert studio.text("#count")[0].isdigit() and not studio.button("Draw approximately").is_visible()

    studio.release()
    studio.choose("Start from", "Jigsaw 4×4")
    for label in ("Region size", "Rows", "Columns"):
        studio.type(label, "12")
    studio.page.get_by_text("Out of reach").first.wait_for(timeout=60_000)
    assert not re.search("fast path|memory”|`", studio.text("#problem"))
    studio.press("Draw approximately")
    studio.drag((1, 0.5))
    studio.wait()
    samples = tilery.parse_tilings(output(cli, studio.copied("Copy command"), "--format", "line"))
    assert list(map(walls_of, samples)) == list(map(edges_of, studio.page.evaluate(READ_PAGE)["samples"]))
    forgive_refusals(complaints)


def test_only_a_narrower_drawing_is_said_to_rule_tilings_out(open_studio):
    studio = open_studio("Jigsaw 4×4")
    studio.paste("##/##")
    studio.page.get_by_text("Exactly one fits").wait_for()
    studio.type("Region size", "2")
    studio.check(tilery.tilings(2, 2, size=2))
    studio.paste(".#../####/..#.")  # No dominoes tile it, though it has as many dark cells as light ones.
    studio.page.get_by_text("No tiling fits").wait_for()
    studio.wait()
    assert studio.text("#count") == "0" and "no one plain cause" in studio.text("#problem")


def test_a_title_that_a_picture_cannot_show_can_be_edited(open_studio, complaints):
    studio, title = open_studio(), "Happy 🎂 数独"
    studio.type("Title", title)
    studio.press("Make and play")
    studio.player(None)
    (puzzle,) = tilery.parse_puzzles(studio.download("JSON"))
    studio.page.evaluate("scrollTo(0, 0)")
    studio.player(puzzle).write(np.argwhere(puzzle.clues == 0)[:1])
    studio.press("Download PNG")
    studio.page.get_by_text("A PNG or PDF cannot show").wait_for()
    assert title in studio.download("SVG").decode()

    studio.field("Title").fill("100% %PATH%")
    assert studio.download("PNG").startswith(b"\x89PNG")
    assert studio.copied("Copy command").endswith('--title="100"%" "%"PATH"%')
    assert tilery.parse_puzzles(studio.copied("Copy SudokuPad link"))[0].title == "100% %PATH%"
    studio.page.frame_locator("#player").get_by_role("heading", name="100% %PATH%").wait_for()
    assert len(studio.player(puzzle).texts("answer")) == len(studio.player(puzzle).cells("selected")) == 1
    studio.press("Earlier…")
    assert [card[0] for card in studio.cards()] == ["100% %PATH%"]
    forgive_refusals(complaints)


def test_a_title_that_shells_quote_differently_gets_a_choice_of_shell(open_studio):
    studio = open_studio("Jigsaw 4×4")
    studio.type("Title", "$5 & more")
    studio.press("Make and play")
    studio.player(None)
    assert studio.copied("Copy command").endswith(" --title '$5 & more'")
    studio.choose("Command for", "cmd")
    assert studio.page.locator("#play .command").input_value().endswith(' --title "$5 & more"')
