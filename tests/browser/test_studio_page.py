"""The studio, used in a real browser and compared with the Python API."""

import json
import re
import shlex

import numpy as np
import pytest
from studio_user import READ_PAGE, Studio, check_answer, edges_of, forgive_refusals, output, walls_of

import tilery

TITLE = '</script><b>&"'


def test_each_tool_changes_the_answer_and_can_be_undone(open_studio):
    studio = open_studio()
    studio.check(tilery.tilings(6, 6, size=6))
    studio.choose("Start from", "Jigsaw 5×5")
    studio.drag((2, 0), (2, 1), (3, 1))
    studio.check(walled := tilery.tilings(5, 5, size=5, wall=["r1c2-r1c3", "r1c3-r2c3"]))
    studio.press("No wall")
    studio.drag((4, 3.5))
    studio.check(joined := walled.where(no_wall="r4c4-r4c5"))
    studio.press("Paint")
    studio.drag((0.5, 2.5), (0.5, 4.5))
    studio.drag((0.5, 4.5), (1.5, 4.5))
    studio.check(joined.where(begun="...../...../A..../A..../AA..."))
    studio.drag((0.5, 3.5))  # which parts the region in two
    studio.check(joined.where(begun="...../...../A..../...../BB..."))
    studio.keys("Control+z", "Control+z", "Control+z")
    studio.check(joined)
    studio.press("Undo", "Undo", "Redo")
    studio.check(walled)
    studio.press("Erase")
    studio.drag((2.5, 1.5))
    studio.check(tilery.tilings(5, 5, size=5, wall="r1c2-r1c3"))
    studio.press("Hole")
    studio.drag((2.5, 0.5))
    studio.type("Region size", "4")
    studio.check(holed := tilery.tilings("##.##/#####/#####/#####/#####", size=4))
    studio.page.reload()
    studio.check(holed)


def test_the_keyboard_alone_draws(open_studio):
    studio = open_studio("Jigsaw 4×4")
    studio.button("Clear").focus()
    studio.keys("Tab")
    assert "Arrows move" in studio.text("#hint")
    studio.keys("Shift+ArrowRight", "ArrowDown", "2", "Shift+ArrowUp", "ArrowDown", "ArrowDown", "3")
    studio.keys("Shift+ArrowRight", "Shift+ArrowRight")
    studio.check(
        tilery.tilings(4, 4, size=4, wall="r1c1-r1c2", no_wall="r1c1-r2c1", begun="..../..../..../AAA.")
    )
    assert studio.page.locator("#spoken").text_content() == "r4c3, paint 1"


def test_a_finger_draws_on_a_phone_and_the_board_stays_put(open_studio, fingers):
    studio = open_studio("Jigsaw 4×4", phone=True, color_scheme="dark")
    place = studio.points((0, 0))
    fingers(studio.page, studio.points((1, 0), (1, 1), (0, 1)))
    studio.check(tilery.tilings(4, 4, size=4, given="A.../..../..../...."))
    assert studio.points((0, 0)) == place
    studio.page.touchscreen.tap(*studio.points((0.5, 1))[0])
    studio.check(tilery.tilings(4, 4, size=4, wall="r1c1-r1c2"))
    studio.press("More rules")
    assert studio.page.evaluate("document.documentElement.scrollWidth") <= 360


def test_every_control_has_a_name(open_studio):
    studio = open_studio("Jigsaw 4×4")
    studio.press("More rules")
    trees = [studio.page.locator("body").aria_snapshot()]
    for name in ("Open sample 1", "Paste…"):
        studio.press(name)
        trees.append(studio.page.locator("body").aria_snapshot())
    controls = re.findall(r"- '?(button|textbox|combobox|checkbox|spinbutton)(.?.?)", "\n".join(trees))
    assert len(controls) > 60 and all(rest == ' "' for _, rest in controls)


def test_the_folded_rules_count(open_studio):
    studio = open_studio("Jigsaw 4×4")
    studio.press("More rules")
    studio.type("Pieces", "L4,T4,I4")
    studio.type("Copies", "0..2")
    studio.choose("Symmetry", "Half-turn")
    studio.check(tilery.tilings(4, 4, pieces="L4,T4,I4", copies="0..2", symmetry="half-turn"))
    assert studio.text("#more") == "More rules (3)"
    studio.choose("Start from", "Jigsaw 4×4")
    studio.choose("Wrap", "Cylinder")
    studio.drag((0.05, 1.5))
    studio.wait()
    shown = studio.page.evaluate(READ_PAGE) | {"samples": []}
    assert "r1c1-r1c4" in shown["heat"] and shown["count"][0].isdigit()
    check_answer(shown, tilery.tilings(4, 4, size=4, wrap="cylinder", wall="r2c1-r2c4"))


def test_every_rule_option_has_a_control(open_studio):
    studio = open_studio("Jigsaw 4×4")
    declared = {name for name, option in tilery.options_of(tilery.tilings).items() if option.group == "Rule"}
    names = studio.page.locator("#rule [name]").evaluate_all("controls => controls.map(each => each.name)")
    assert sorted(names) == sorted(declared | {"rows", "cols", "whole"})


def test_what_the_released_page_stored_still_opens(open_studio, released_storage):
    studio = open_studio(script=released_storage["studio"])
    rule = {"pieces": "L4,O4,I4", "copies": "0..4", "symmetry": "half-turn,mirror", "orient": "one-sided"}
    studio.check(tilery.tilings(4, 4, **rule, begun="AA../..../..../....", wall="r2c3-r3c3"))
    assert {name: studio.page.locator(f"[name={name}]").input_value() for name in rule} == rule
    studio.press("Play")
    studio.page.frame_locator("#player").get_by_role("application").wait_for()
    assert tilery.parse_puzzles(studio.copied("Copy SudokuPad link")) == tilery.parse_puzzles(
        studio.download("JSON")
    )


def test_twenty_quick_strokes_never_show_an_earlier_answer(open_studio):
    studio = open_studio("Jigsaw 5×5")
    family = tilery.tilings(5, 5, size=5)
    walls = sorted(walls_of(family[1234]))[:10]
    studio.page.evaluate(f"""() => {{
        window.shown = [];
        const watcher = new MutationObserver(() => shown.push(JSON.stringify(({READ_PAGE})())));
        watcher.observe(document.body, {{subtree: true, childList: true, attributes: true}});
    }}""")
    # Ten walls, and then ten clicks that take them away in another order, so that no drawing comes twice.
    middles = [
        ((c1 + c2 + 1) / 2, (r1 + r2 + 1) / 2)
        for (r1, c1), (r2, c2) in [*walls, *walls[:9], ((4, 3), (4, 4))]
    ]
    for index, point in enumerate(studio.points(*middles)):
        studio.page.mouse.click(*point)
        studio.page.wait_for_timeout(index % 4 * 15)  # so that strokes fall in every stage of an answer
    last = {walls[9]} ^ {((4, 3), (4, 4))}
    studio.check(family.where(wall=sorted(last)))
    states = [json.loads(text) for text in set(studio.page.evaluate("shown"))]
    families = {state["given"]: family.where(wall=sorted(edges_of(state["given"]))) for state in states}
    assert len(middles) == 20 <= len(families)
    for state in states:
        check_answer(state, families[state["given"]])


def test_an_empty_family_says_why(open_studio, complaints):
    studio = open_studio("Jigsaw 4×4")
    studio.drag((1, 0), (1, 1), (0, 1))
    studio.wait()
    assert studio.text("#count") == "0" and "r1c1 has 1 cell" in studio.text("#problem")
    studio.press("Undo the last change", "Paint")
    studio.drag((1.5, 0.5), (1.5, 1.5), (0.5, 1.5))
    studio.check(begun := tilery.tilings(4, 4, size=4, begun=".A../AA../..../...."))
    studio.drag((0.5, 1.5), (0.5, 2.5))  # which leaves the corner no region to join
    studio.wait()
    assert studio.text("#problem") == f"The last change ruled out all {begun.count} that were left."
    studio.type("Region size", "<b>")
    studio.wait()
    assert studio.text("#problem").startswith("Cannot read the size '<b>'")
    forgive_refusals(complaints)


def test_a_family_out_of_reach_offers_approximate_draws(open_studio, cli, complaints):
    studio = open_studio("Jigsaw 4×4")
    for label, text in (("Columns", "12"), ("Region size", "12"), ("Rows", "12")):
        studio.type(label, text)
    studio.page.wait_for_selector("#problem:visible", timeout=60_000)
    assert studio.text("#count") == "Out of reach"
    studio.press("Draw approximately", "Open sample 1")
    assert (studio.text("#count"), studio.text("#samples-title")) == ("Not counted", "Approximate samples")
    drawn = tilery.Tiling(output(cli, studio.copied("Copy command"), "--format", "line"))
    assert studio.open_walls() == walls_of(drawn) and set(drawn.sizes) == {12}
    studio.choose("Start from", "Jigsaw 4×4")
    studio.check(tilery.tilings(4, 4, size=4))
    forgive_refusals(complaints)


def test_stepping_goes_through_every_tiling_and_one_can_be_edited(open_studio, cli):
    studio = open_studio("Jigsaw 4×4")
    studio.type("Region size", "2")
    studio.type("Rows", "3")
    studio.check(family := tilery.tilings(3, 4, size=2))
    studio.press("Step through all")
    for rank in [*range(family.count), 0]:
        studio.page.get_by_text(f"Tiling {rank + 1} of 11.").wait_for()
        assert studio.open_walls() == walls_of(family[rank])
        studio.keys("ArrowRight")
    studio.type("Rank", "7")
    studio.page.get_by_text("Tiling 8 of 11.").wait_for()
    assert studio.download("JSON").decode() == output(cli, studio.copied("Copy command"), "--format", "json")
    assert studio.download("SVG").decode() == family[7].svg()
    studio.press("Edit this one")
    studio.check(family.where(given=family[7].regions))
    studio.press("Erase")
    studio.drag((0.5, 0.5), (3.5, 0.5), (3.5, 1.5), (0.5, 1.5))
    studio.check(family.where(begun=np.where([[0], [0], [1]], family[7].regions, -1)))


def test_counts_and_ranks_past_a_float_stay_exact(open_studio):
    studio = open_studio("Jigsaw 4×4")
    studio.type("Region size", "")
    studio.type("Rows", "20")
    studio.wait()
    family = tilery.tilings(20, 4)
    assert studio.text("#count") == f"{family.count:,}" and family.count > 2**100
    studio.press("Step through all", "Previous tiling", "Previous tiling")
    studio.page.get_by_text(f"Tiling {family.count - 1:,} of").wait_for()
    assert studio.open_walls() == walls_of(family[-2])


def test_the_heat_map_and_the_commands_can_be_taken_away(open_studio, cli):
    studio = open_studio("Jigsaw 4×4")
    studio.drag((1, 0.5))
    studio.check(family := tilery.tilings(4, 4, size=4, wall="r1c1-r1c2"))
    assert output(cli, studio.copied("Copy command")) == f"{family.count}\n"
    studio.choose("Command for", "Samples")
    samples = tilery.parse_tilings(output(cli, studio.copied("Copy command")))
    assert list(map(walls_of, samples)) == list(map(edges_of, studio.page.evaluate(READ_PAGE)["samples"]))
    studio.choose("Command for", "Heat")
    assert studio.download("JSON").decode() == output(cli, studio.copied("Copy command"), "--format", "json")
    assert studio.download("PNG").startswith(b"\x89PNG") and studio.download("PDF").startswith(b"%PDF")


def test_pasting_takes_tilings_givens_boards_and_files(open_studio, tmp_path, complaints):
    studio = open_studio()
    studio.paste("AA../A.../..../....")
    studio.press("Regions to build on")
    studio.check(tilery.tilings(4, 4, size=4, begun="AA../A.../..../...."))
    studio.put_on_clipboard(".##.\n####\n####\n.##.")
    studio.keys("Control+v")
    studio.page.wait_for_selector("#board .hatch[d^=M]", state="attached")
    studio.check(tilery.tilings(".##./####/####/.##.", size=4))
    studio.paste("##\n#.\n\n###\n")
    studio.press("A box of 2 pieces")
    studio.check(tilery.tilings(".##./####/####/.##.", pieces="L3,I3"))
    studio.paste("AA/A")
    studio.page.get_by_text("row 2 has 1 cell").wait_for()
    (path := tmp_path / "tiling.csv").write_text("1;1;2\r\n1;3;2\r\n", encoding="utf-16")
    with studio.page.expect_file_chooser() as chooser:
        studio.press("Open a file…")
    chooser.value.set_files(path)
    studio.page.get_by_role("dialog").wait_for(state="hidden")
    studio.check(tilery.tilings(2, 3, given="AAB/ACB"))
    assert studio.open_walls() == walls_of(tilery.Tiling("AAB/ACB"))
    forgive_refusals(complaints)


@pytest.mark.parametrize(("kind", "site"), [("Jigsaw", "SudokuPad"), ("Fillomino", "puzz.link")])
def test_a_puzzle_is_made_and_played_to_the_end(open_studio, open_page, tmp_path, kind, site):
    studio = open_studio("Jigsaw 4×4")
    studio.paste("AAAB/ABBB/CCDD/CCDD")
    studio.page.get_by_text("Exactly one fits").wait_for()
    studio.press("Open sample 1")
    studio.choose("Kind", kind)
    studio.type("Title", TITLE)
    studio.press("Make and play")
    player = studio.page.frame_locator("#player")
    assert player.get_by_role("heading").text_content() == TITLE

    (puzzle,) = tilery.parse_puzzles(studio.download("JSON"))
    assert (puzzle.kind, puzzle.title, puzzle.solve().difficulty) == (kind.lower(), TITLE, "easy")
    assert kind == "Fillomino" or tilery.Tiling(puzzle.regions).line == "AAAB/ABBB/CCDD/CCDD"
    assert tilery.parse_puzzles(studio.copied(f"Copy {site} link")) == [puzzle]
    assert shlex.split(studio.copied("Copy command"))[-1] == TITLE
    (path := tmp_path / "puzzle.html").write_bytes(studio.download("HTML"))
    assert open_page(path).get_by_role("heading").text_content() == TITLE

    *blanks, last = np.argwhere(puzzle.clues == 0).tolist()
    studio.player(puzzle).write(blanks)
    studio.page.reload()
    studio.player(puzzle).write([last])
    player.get_by_role("status").get_by_text("Solved").wait_for()
    assert not studio.page.locator("b").count() and not player.locator("b").count()


def test_a_pasted_puzzle_is_played(open_studio):
    studio = open_studio()
    studio.paste("https://puzz.link/p?fillomino/3/3/2j231g")
    puzzle = tilery.parse_puzzles("2../..2/31.")[0].solve().solved
    studio.player(puzzle).write(np.argwhere(puzzle.clues == 0).tolist())
    studio.page.frame_locator("#player").get_by_role("status").get_by_text("Solved").wait_for()
    studio.paste("https://puzz.link/p?fillomino/3/3/o")
    studio.page.frame_locator("#player").get_by_text(
        re.compile("more than one solution|several solutions")
    ).wait_for()


def test_two_tabs_keep_their_own_drawings_and_work(open_studio, second_tab):
    first = open_studio("Jigsaw 4×4")
    second = Studio(second_tab(first.page))
    second.check(tilery.tilings(4, 4, size=4))
    first.choose("Start from", "Jigsaw 8×8")
    second.drag((1, 0.5))
    second.check(walled := tilery.tilings(4, 4, size=4, wall="r1c1-r1c2"))
    first.wait()
    assert first.text("#count") == "187,497,290,034" and len(first.page.evaluate(READ_PAGE)["heat"]) == 112
    first.choose("Start from", "Jigsaw 5×5")
    second.page.reload()
    second.check(walled)


def test_the_page_says_when_the_server_is_gone_and_can_go_on(open_studio, complaints):
    studio = open_studio("Jigsaw 4×4")
    studio.page.context.set_offline(True)
    studio.drag((1, 0.5))
    studio.wait()
    assert studio.text("#count") == "No count" and "does not answer" in studio.text("#problem")
    studio.page.context.set_offline(False)
    studio.press("Try again")
    studio.check(tilery.tilings(4, 4, size=4, wall="r1c1-r1c2"))
    complaints[:] = [text for text in complaints if "ERR_INTERNET_DISCONNECTED" not in text]
