"""Boards, pieces, givens and ranks as people type them."""

import re

import pytest

import tilery
from tilery import InputError
from tilery.formats.boards import parse_board
from tilery.formats.pieces import drawn_pieces
from tilery.formats.ranks import parse_ranks


@pytest.mark.parametrize(("drawing", "count"), [("  ####/ ####/####", 1), ("##/####/####", 7)])
def test_spaces_and_short_rows_of_a_board_are_holes(drawing, count, saved):
    assert tilery.tilings(drawing, size=2).count == count
    assert tilery.tilings(saved(drawing.replace("/", "\n")), size=2).count == count


@pytest.mark.parametrize(
    "text",
    [
        " ##\n# #\n##",
        "     ##\n    # #  \n    ##",
        "\t XX\n\tX X\n\tXX",
        "  # #\n#   #\n# #",
        '" ##"\n"# #"\n"##"',
        " ##,\n# #,\n##,",
        "| ##|\n|# #|\n|## |",
        ".##\n#.#\n##",
        ". # # / # . # / # # .",
        ",#,#\n#,,#\n#,#",
        "| |#|#|\n|#| |#|\n|#|#| |",
        "c1,c2,c3\n0,1,1\n1,0,1\n1,1,0",
        "[[0. 1. 1.]\n [1. 0. 1.]\n [1. 1. 0.]]",
        "0.0e+00 1.0e+00 1.0e+00\n1.0e+00 0.0e+00 1.0e+00\n1.0e+00 1.0e+00 0.0e+00",
    ],
)
def test_a_board_is_read_as_it_looks(text, saved):
    assert parse_board(saved(text)) == parse_board(".##/#.#/##.")


@pytest.mark.parametrize(
    "heading",
    [
        "I{n}={c}",
        "I{n} = {c}..{c}",
        "={c}",
        "{c} copies",
        "x{c}",
        "{c}x",
        "Bar ×{c}",
        "Piece 7 ({c} copies):",
        "copies: {c}",
        "#9\nx{c}",
    ],
)
def test_a_heading_gives_the_copies_of_its_piece(heading, saved):
    text = f"{heading.format(n=2, c=1)}\n##\n\n{heading.format(n=1, c=2)}\n#"
    assert tilery.tilings(2, 2, pieces=saved(text)).count == 4


@pytest.mark.parametrize("heading", ["{}:", "{}.", "{})", "#{}", "Piece {}", "No. {}", "{}. Shape", "P{}"])
def test_a_heading_that_numbers_its_piece_is_a_title(heading, saved):
    text = f"{heading.format(1)}\n###\n.#.\n\n{heading.format(2)}\n##\n##"
    assert tilery.tilings(4, 4, pieces=saved(text)).count == 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1\n###\n.#.\n\n2\n##\n##", "line 1: '1' could be a title, a number of copies or a row"),
        ("Tee: 2\n###\n.#.", "line 1: 'Tee: 2' could be a title or a number of copies"),
        ("two dominoes\n##", "could be a title or a number of copies"),
        ("x2\nx3\n##", "line 2: 'x3' could be a title or a number of copies"),
        ("##\n2 copies\n\n#", "line 2: '2 copies' has no drawing directly below it"),
        ("T4\n\n##", "line 1: 'T4' has no drawing directly below it"),
        ("##\n\n2x3", "line 3: '2x3' has no drawing directly below it"),
        ("##\n\nT4,L4", "line 3: 'T4,L4' has no drawing directly below it"),
        ("AAB\nABB\n\n##", "line 1: 'AAB' has no drawing directly below it"),
        ("0,0 0,1 0,2 1,0", "line 1: .* list of coordinates"),
        ("(0, 0), (0, 1), (1, 0)", "list of coordinates"),
        ("[[0, 0], [0, 1], [1, 0]]", "list of coordinates"),
        ("0,0\n0,1", "list of coordinates"),
        ("1,1 1,2 2,1", "list of coordinates"),
    ],
)
def test_a_doubtful_file_of_pieces_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        drawn_pieces(text, "pieces.txt")


def test_coordinates_in_place_of_names_are_refused(cli):
    result = cli("count", "4x4", "--pieces", "0,0 0,1 0,2 1,0")
    assert result.status == 2 and "list of coordinates" in result.err


@pytest.mark.parametrize("given", ["1,1,0/0,0,0/0,0,0", "110/000/000", "AA?/???/???", "AAx/xxx/xxx"])
def test_a_mark_that_may_mean_undecided_is_not_taken_for_a_region(given):
    with pytest.raises(InputError, match="could mark the undecided cells or be the label of a region"):
        tilery.tilings(3, 3, given=given)


@pytest.mark.parametrize(
    "text", ["1,1,.\n.,.,.\n.,.,.", "0,0,-1\n-1,-1,-1\n-1,-1,-1", "3x3\nAA.\n\n...\n..."]
)
def test_givens_with_a_mark_for_undecided_cells(text, saved):
    assert tilery.tilings(3, 3, given=saved(text)).count == 148


@pytest.mark.parametrize(
    "text", ["3\n17\n1000", "3, 17, 1000", '"3";\n"17";\n1000.0;\n;', "# my ranks\n3 17 １０００"]
)
def test_lists_of_ranks(text):
    assert parse_ranks(text) == [3, 17, 1000]


@pytest.mark.parametrize(
    ("text", "cause"), [("3\n1,000", "line 2: .* one rank or several"), ("1.2E+20", "whole")]
)
def test_a_rank_that_a_spreadsheet_has_reformatted_is_refused(text, cause, cli):
    result = cli("unrank", "5x5", "--size", 5, "-", stdin=text)
    assert result.status == 2 and re.search(cause, result.err)
