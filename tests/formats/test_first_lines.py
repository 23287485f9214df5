"""What stands above and between grids: titles, the names of columns, and a spreadsheet's empty rows."""

import pytest

import tilery
from tilery import InputError, parse_puzzles, parse_tilings
from tilery.formats.boards import parse_board
from tilery.formats.givens import parse_partial_grid
from tilery.formats.pieces import drawn_pieces

SQUARES = tilery.Tiling("AABB/AABB")
TYPED = ["AABB\nAABB", "aabb\naabb", "0011\n0011", "0,0,1,1\n0,0,1,1", "A A B B\nA A B B"]


@pytest.fixture
def saved(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "input.txt").write_bytes(text.encode(encoding))
        return tmp_path / "input.txt"

    return write


@pytest.mark.parametrize(
    "title",
    ["easy", "HARD", "Easy", "easy,,,", "easy 2x4", "no.1", "Dogs", "c1,c2,c3,c4", "col_0;col_1;col_2;col_3"],
)
def test_a_title_as_wide_as_a_row_is_no_row(title):
    for grid in TYPED:
        assert parse_tilings(f"{title}\n{grid}") == [SQUARES]
    for grid in ("2..1\n..3.", "2,,,1\n,,3,"):
        assert parse_puzzles(f"{title}\n{grid}") == parse_puzzles(grid)


def test_a_date_is_a_title_above_rows_of_any_width():
    for width in range(2, 12):
        assert parse_tilings(f"2026-01-31\n{'A' * width}\n{'B' * width}")[0].regions.shape == (2, width)


@pytest.mark.parametrize(
    "text",
    [
        "maze\naabb\naabb",
        "MAZE\nAABB\nAABB",
        "maze\n0011\n0011",
        "maze\nxxyy\nxxyy",
        "most\nppqq\nppqq",
        "A,B,C,D\n0,0,1,1\n0,0,1,1",
        "0,1,2,3\nA,A,B,B\nA,A,B,B",
        "c1,c2,c3,c4\nr1,r1,r2,r2\nr1,r1,r2,r2",
    ],
)
def test_a_line_that_is_labelled_unlike_the_rest_is_refused(text):
    with pytest.raises(InputError, match="line 1: .* could be a title or a row"):
        parse_tilings(text)
    assert parse_tilings(f"// {text}") == [SQUARES]


@pytest.mark.parametrize(
    "text",
    [
        "CDEF\nAABB",
        "ABCD\nABCD",
        "FILN\nFILN",
        "FILN\nFPPN",
        "r1,r2\nr1,r3",
        "r1,r2\nr3,r3",
        "MAZE/XXYY",
        "A,B\nC,C",
    ],
)
def test_a_first_row_that_is_labelled_like_the_rest_is_kept(text):
    assert len(parse_tilings(text)[0].regions) == 2


@pytest.mark.parametrize("text", ["r1,r2\n.,.", "FILN\n....", "A,B\n,"])
def test_givens_keep_a_first_row_that_holds_all_their_labels(text, saved):
    assert parse_partial_grid(saved(text), "").shape[0] == 2


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("title", ["easy", "maze", "2x4", "4 x 2", "#1", "board1", "v2", "easy\n2x4"])
def test_a_title_above_a_drawing(title, gap, saved):
    for drawing in ("####\n#..#", "XXXX\nX..X", "1,1,1,1\n1,0,0,1"):
        assert parse_board(saved(f"{title}{gap}{drawing}")) == parse_board("####/#..#")
        assert drawn_pieces(f"##\n\n{title}{gap}{drawing}", "") == drawn_pieces("##\n\n####\n#..#", "")


@pytest.mark.parametrize("first", ["1.", "about 1,1,1,1", "n/a,1,1,1", "1111 top", "XXXXtop", "o,o,o,o"])
def test_a_row_of_a_drawing_with_a_slip_is_not_taken_for_a_name(first, saved):
    with pytest.raises(InputError, match="line [12]"):
        parse_board(saved(f"{first}\n1,0,1,1\n1,1,1,0"))


def test_no_cell_of_a_piece_is_taken_for_a_name():
    pieces = drawn_pieces("LLL\nL\n\nXX\n\nA\n\nXXX\n\n1\n11", "")
    assert [len(piece) for piece, _ in pieces] == [4, 2, 1, 3, 3]
    with pytest.raises(InputError, match="line 1: 'L' could be a name or a piece of one cell"):
        drawn_pieces("L\n\n###\n#..", "")


@pytest.mark.parametrize(
    ("text", "line"), [("{0}\n,,", 4), (",,\n{0}", 1), ("{0}\n,,\n{0}", 4), ("2,,\n,,\n3,1,", 2)]
)
def test_an_empty_row_of_a_fillomino_is_refused(text, line):
    text = text.format("2,,\n,,2\n3,1,")
    with pytest.raises(InputError, match=f"line {line} could be a row of blanks, or a spreadsheet"):
        parse_puzzles(text)
    lines = text.split("\n")
    for blanks in (".,.,.", ",,."):
        assert parse_puzzles("\n".join(blanks if row == ",," else row for row in lines))[0].clues.shape == (
            len(lines),
            3,
        )


def test_an_empty_column_beside_a_square_fillomino_is_refused():
    with pytest.raises(InputError, match="column 4 could be blanks, or a spreadsheet"):
        parse_puzzles("2,,,\n,,2,\n3,1,,")
    assert parse_puzzles("2,,,.\n,,2,\n3,1,,") == parse_puzzles("2.../..2./31..")


def test_empty_rows_are_blanks_where_the_size_is_known(saved):
    assert parse_puzzles("4x3\n2,,\n,,\n3,1,\n,,1") == parse_puzzles("2../.../31./..1")
    given = saved("A,A,\n,,\n,,")
    assert tilery.tilings(3, 3, given=given).count == tilery.tilings(3, 3, given="AA./.../...").count
    with pytest.raises(InputError, match="is 3x3, but the board is"):
        tilery.tilings(2, 3, given=given)


@pytest.mark.parametrize("board", ["1x1", "1x2", "1x4", "##.##"])
def test_a_csv_of_tilings_of_one_row_reads_back(board, tmp_path):
    tilings = list(tilery.tilings(board)) * 2
    tilery.save(tilings, path := tmp_path / "rows.csv")
    assert tilery.read_tilings(path) == tilings
    # A spreadsheet fills the empty lines with separators.
    commas = "," * (tilings[0].regions.shape[1] - 1)
    assert parse_tilings("\n".join(line or commas for line in path.read_text().splitlines())) == tilings
