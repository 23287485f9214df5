"""Files that the first release misread or refused, each with others of its kind."""

import io
import json
from dataclasses import replace

import pytest
from jigsaws import J4, J4_SOLUTION

import tilery
from tilery import Fillomino, InputError, parse_puzzles, parse_tilings
from tilery.formats import lzstring
from tilery.formats.givens import parse_partial_grid

F3 = Fillomino([[2, 0, 0], [0, 0, 2], [3, 1, 0]])
LINK = "https://puzz.link/p?fillomino/3/3/2j231g"
FPUZZLES = json.loads(lzstring.decompress(J4.convert("fpuzzles").partition("=")[2]))
SHORT = (
    "{id:'x',ce:[[,,{v:4},{v:3}],[,,,{v:1}],[,{v:2},,],[,,,]],re:[[[0,0],[0,1],[0,2],[1,0]],"
    "[[0,3],[1,1],[1,2],[1,3]],[[2,0],[2,1],[3,0],[3,1]],[[2,2],[2,3],[3,2],[3,3]]],"
    r"ca:[{v:'title: Ann\'s, {a:t}'},{v:'solution: 2143342112344312'}]}"
)


@pytest.mark.parametrize("first", ["oooo##", "##oooo", "oooooo", "o,o,o,o,#,#", "ooo#"])
def test_a_strange_first_row_of_a_board_is_named(first, saved):
    with pytest.raises(InputError, match="line 1: 'o'"):
        tilery.tilings(saved(f"{first}\n######\n######"))


@pytest.mark.parametrize(
    "text",
    [
        "1.0,1.0\n1.0,1.0",
        "TRUE,TRUE\nTRUE,TRUE",
        "True False True\nTrue False True",
        "# #  # top row\n# #",
        "1,0;1,0\n1,0;1,0",
    ],
)
def test_boards_from_spreadsheets(text, saved):
    assert tilery.tilings(saved(text)).mask.sum(axis=1).tolist() == [2, 2]


@pytest.mark.parametrize("remark", [" #first row", " # first row", "  // 1st"])
def test_a_remark_does_not_take_its_row_with_it(remark):
    assert parse_tilings(f"AAB{remark}\nACB\nCCB")[0].line == "AAB/ACB/CCB"


@pytest.mark.parametrize("text", ["AAB first row\nACB\nCCB", "Abcd\naeee", "Abbc\nAADC"])
def test_what_could_be_a_title_or_a_row_is_refused(text):
    with pytest.raises(InputError, match="line 1: .* could be a title or a row"):
        parse_tilings(text)


@pytest.mark.parametrize("text", ["AAB B\nCCDD\nEEFF", "ABC C\nABDD", "abc c\nabdd"])
def test_a_row_with_a_stray_space_is_not_dropped(text):
    with pytest.raises(InputError, match="line 1"):
        parse_tilings(text)


@pytest.mark.parametrize("first", [",,2,one", "one,,2,", "one,,,", ",,one,", "2,one,,"])
def test_a_word_among_clues_is_named(first):
    with pytest.raises(InputError, match="line 1: 'one'"):
        parse_puzzles(f"{first}\n,1,3,\n,,,2\n,,,6")


@pytest.mark.parametrize("cut", [1, 2, 3])
def test_a_line_of_spaces_does_not_halve_a_table(cut):
    rows = [",,2,1", ",1,3,", ",,,2", ",,,6"]
    assert parse_puzzles("\n".join([*rows[:cut], "  ", *rows[cut:]])) == parse_puzzles("\n".join(rows))
    with pytest.raises(InputError, match="line of spaces"):
        parse_puzzles("\n".join([",1,,", *rows[:cut], "  ", *rows[cut:], ",1,,"]))


def test_empty_fields_around_a_drawing_are_its_cells(saved):
    assert parse_puzzles("3x3\n,,\n,2,2\n,,")[0].clues.shape == (3, 3)
    assert parse_partial_grid(saved(",,,\n,A,A,\n,,,"), "").labels == {(1, 1): "A", (1, 2): "A"}
    assert parse_partial_grid(saved("# A cross\n#A#\nAAA  # arms\n#A#"), "").shape == (3, 3)


def test_pieces_drawn_in_letters(saved):
    assert tilery.tilings(3, 4, pieces=saved("LLL\nL\n\nPP\nPPP\n\nVV\nV"), once=True).count == 12
    assert tilery.tilings(4, 4, pieces=saved(" T\nTTT")).count == 2


@pytest.mark.parametrize("header", ["3\n4\n", "3 4\n", "3 4\n\n"])
def test_a_header_on_one_line_or_two(header, cli):
    solved = cli("solve", "-", "--format", "line", stdin=header + "2 - 4 -\n- 1 4 -\n3 - 2 -").out.split()
    assert (solved[0], solved[2:]) == ("unique", ["2244/3144/3322"])


@pytest.mark.parametrize("text", [f"Try {LINK}.", f"{LINK}&fbclid=abc", f"({LINK}), please", f"{LINK}#top"])
def test_a_link_as_it_is_passed_around(text):
    assert parse_puzzles(text) == [F3]


def test_links_with_no_cells_or_a_last_unknown_clue():
    assert parse_puzzles("https://puzz.link/p?fillomino/5/5") == [Fillomino([[0] * 5] * 5)]
    link = (puzzle := Fillomino([[1, 0, -1]])).convert("puzzlink")
    assert link.endswith("1g./")
    assert parse_puzzles(f"Try {link}.") == parse_puzzles(link[:-1]) == [puzzle]


@pytest.mark.parametrize("site", ["https://sudocle.com/fpuzzles", "https://example.org/app/?load="])
@pytest.mark.parametrize("more", [{}, {"metadata": {"source": "x"}}, {"cage": [{"value": "author: me"}]}])
def test_fpuzzles_under_any_address_and_with_notes(site, more):
    assert parse_puzzles(site + lzstring.compress(json.dumps(FPUZZLES | more))) == [J4]


def test_sudokupads_own_packing():
    (puzzle,) = parse_puzzles("https://sudokupad.app/scl" + lzstring.compress(SHORT))
    assert (puzzle, puzzle.title, puzzle.solution.tolist()) == (J4, "Ann's, {a:t}", J4_SOLUTION)
    for rule in ("ca:[{ce:[[0,0]],v:3,unique:f},", "l:[{c:#0}],ca:[", "metadata:{antiknight:t},ca:["):
        with pytest.raises(InputError, match="extra rules"):
            parse_puzzles("https://sudokupad.app/ctc" + lzstring.compress(SHORT.replace("ca:[", rule)))


def test_real_sudokupad_links(shared):
    puzzles = tilery.read_puzzles(shared / "data/jigsaw/sudokupad_scl.txt")
    assert len(puzzles) == 4 and puzzles[::2] == puzzles[1::2]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<?xml version="1.0"?>\n<puzzle/>', "seems to be XML(.|\n)*Tilery reads"),
        ("https://swaroopg92.github.io/penpa-edit/#m=solve&p=7VRd", "seems to be a Penpa"),
        ("pzprv3\nfillomino\n1\n4\n. 2 . .\n. . . .\n0 X 0", "wall at r1c2-r1c3"),
        ("pzprv3/fillomino/2/1/2/././././-X/".replace("./././.", "././."), "wall at r1c1-r2c1"),
        ("pzprv3\nfillomino\n1\n2\nt\n2 .\n. .\n0", "at most 3 cells"),
    ],
)
def test_what_is_not_read_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_puzzles(text)


@pytest.mark.parametrize("title", ["{draft}", '{"a": 1}', "ＡＢ", "a\u2028b", "┌ https://x.org/ #1"])
def test_a_title_comes_back_unchanged(title):
    puzzle = replace(J4, title=title)
    assert parse_puzzles(json.dumps(puzzle.as_json(), ensure_ascii=False).encode())[0].title == title
    puzzle.save(file := io.BytesIO(), format="text")
    assert parse_puzzles(file.getvalue())[0].title == title.replace("\u2028", " ")


@pytest.mark.parametrize("command", ["render", "convert"])
def test_edited_clues_are_checked_before_they_are_printed(command, cli, tmp_path):
    fields = J4.solve().solved.as_json() | {"title": "Monday"}
    assert cli(command, "-", "-o", tmp_path / "x.svg", stdin=json.dumps(fields)).err == ""
    regraded = cli(command, "-", "-o", tmp_path / "x.svg", stdin=json.dumps(fields | {"difficulty": "hard"}))
    assert "is easy, not hard" in regraded.err
    fields["clues"][:2] = [[0] * 4] * 2
    result = cli(command, "-", "-o", tmp_path / "x.pdf", stdin=json.dumps(fields))
    assert result.status == 0 and "puzzle 1 ('Monday') has several solutions" in result.err


def test_too_many_figures_are_refused_before_any_is_checked(cli, tmp_path):
    result = cli("render", "-", "-o", tmp_path / "x.pdf", stdin="ABA/ABA\n" + "AB/AB\n" * 20_000)
    assert "at most 20,000 figures" in result.err


def test_names_above_drawings_are_passed_over(saved):
    pieces = saved("T\n###\n.#.\n\nTee\n###\n.#.\n\n#square\n##\n##\n\nO4\n##\n##")
    assert tilery.tilings(4, 4, pieces=pieces).count == tilery.tilings(4, 4, pieces="T4,O4").count
    assert parse_tilings(f"1\n{tilery.Tiling('AB/AB')}") == [tilery.Tiling("AB/AB")]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "title", ["PUZZLE", "daily", "No. 12", "By Ann\nFrom the club", "Easy / Hard", "1. Sunday", "数独", "B1"]
)
def test_a_title_never_becomes_a_grid(title, gap):
    assert parse_tilings(f"{title}{gap}0,0,0,1\n0,1,1,1") == [tilery.Tiling("AAAB/ABBB")]
    assert parse_puzzles(f"{title}{gap}2 . .\n. . 2\n3 1 .") == [F3]


@pytest.mark.parametrize(
    ("parse", "text"),
    [
        (parse_tilings, "SUNDAY\n\nAAB\nACB"),
        (parse_tilings, "#3\n\nAAB\nACB"),
        (parse_tilings, "dogs\n0,0,0,1\n0,1,1,1"),
        (parse_tilings, "ID\nAAB\nACB"),
        (parse_puzzles, "7\n\n2...\n...2"),
        (parse_puzzles, "Puzzle 1\n2 .\n. 1"),
        (parse_puzzles, "10 12 easy\n. 1\n2 ."),
    ],
)
def test_a_doubtful_title_is_refused_with_a_fix_that_works(parse, text):
    with pytest.raises(InputError, match=r"lines? 1.*put // before"):
        parse(text)
    assert parse(f"// {text}") == parse(text.partition("\n")[2])


def test_a_line_of_letter_clues_is_not_taken_for_words():
    assert parse_puzzles("..DC...A.B...... AAABABBBCCDDCCDD") == parse_puzzles(
        "..DC...A.B......,0001011122332233"
    )
    assert parse_puzzles("BADC...A.B...... AAABABBBCCDDCCDD")[0].clues[0].tolist() == [2, 1, 4, 3]


@pytest.mark.parametrize("board", ["2x2", "4x1", "2x4", "4x4 --regions 1..4"])
def test_our_own_csv_is_drawn_as_the_tilings_it_holds(board, cli):
    def drawn(format):
        written = cli("enumerate", *board.split(), "--limit", 4, "--format", format).out
        return cli("render", "-", stdin=written)

    assert drawn("csv").out == drawn("line").out != ""


def test_one_long_row_is_a_fillomino_only_if_it_is_marked_as_whole():
    puzzle = Fillomino([[1, 0, 2] * 6])
    for format in ("line", "grid", "puzzlekit"):
        assert parse_puzzles(puzzle.convert(format)) == [puzzle]
    with pytest.raises(InputError, match="line 1: these 18 characters are no jigsaw"):
        parse_puzzles("1.2" * 6)


def test_a_header_shows_that_a_gap_lies_inside_its_grid():
    assert parse_puzzles("3 3\n2 - -\n- - 2\n\n3 1 -") == [F3]
    assert parse_puzzles("3 3\n\n2 - -\n\n- - 2\n\n3 1 -\n\n" * 2) == [F3, F3]
    with pytest.raises(InputError, match="line 2: the grid is 2x3, but its header says 3x3"):
        parse_puzzles("3 3\n2 - -\n- - 2")


def test_clues_beside_regions_all_in_digits():
    assert parse_puzzles("0043 1112\n0001 1222\n0200 3344\n0000 3344") == [J4]


def test_givens_in_two_letter_cases_are_refused():
    with pytest.raises(InputError, match="one label or two"):
        parse_partial_grid("Aa./...", "the grid")


def test_a_fault_that_spoils_both_readings_is_named_once(cli):
    assert cli("render", "-", "--format", "line", stdin="AAB\nA\n").err.count("line 2 has 1 cell") == 1
