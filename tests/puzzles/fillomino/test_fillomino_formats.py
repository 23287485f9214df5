import json
import shutil
import subprocess

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import tilery
from tilery import Fillomino, InputError, LimitError, TileryError

F3 = Fillomino([[2, 0, 0], [0, 0, 2], [3, 1, 0]])
F3_TEXTS = {
    "line": "2../..2/31.",
    "grid": "2 . .\n. . 2\n3 1 .",
    "puzzlekit": "3 3\n2 - -\n- - 2\n3 1 -",
    "tatham": "3x3:2d231a",
    "puzzlink": "https://puzz.link/p?fillomino/3/3/2j231g",
}
SAVE_FILE = "pzprv3\nfillomino\n2\n3\n2 . - \n. 12 . \n. 2 . \n. . . \n0 1\n0 0\n0 0 0\n"

PZPR_CHECK = """
const pzpr = require("pzpr");
const results = JSON.parse(require("fs").readFileSync(0, "utf8")).map(({url, solution}) => {
  const puzzle = new pzpr.Puzzle().open(url);
  const cells = Array.from(puzzle.board.cell);
  const clues = cells.map(cell => cell.qnum);
  cells.forEach((cell, index) => { if (cell.qnum === -1) cell.setAnum(solution[index]); });
  return {
    cols: puzzle.board.cols, clues, complete: puzzle.check(true).complete,
    url: puzzle.getURL(pzpr.parser.URL_PZPRV3), file: puzzle.getFileData(pzpr.parser.FILE_PZPR),
  };
});
console.log(JSON.stringify(results));
"""


def read(text):
    (puzzle,) = tilery.parse_puzzles(text, kind="fillomino")
    return puzzle


def clue_grids(*marks, largest):
    cells = st.one_of(st.just(0), st.just(0), st.sampled_from([1, *marks]), st.integers(1, largest))
    grids = arrays(np.int32, array_shapes(min_dims=2, max_dims=2, max_side=12), elements=cells)
    return grids.filter(lambda grid: (grid != -2).any())


@pytest.mark.parametrize("format", F3_TEXTS)
def test_worked_examples(format):
    assert F3.convert(format) == F3_TEXTS[format]
    assert tilery.parse_puzzles(F3_TEXTS[format]) == [F3]


@pytest.mark.parametrize(
    "text",
    [
        "http://pzv.jp/p.html?fillomino/3/3/2j231g",
        "https://puzz.link/p?fillomino01/3/3/2hh231g/",
        "puzz.link/p?fillomino_edit/3/3/2J231G",
        "https://puzz.link/p?fillomino%2F3%2F3%2F2j231g",
        "3:200002310",
        '"3X3:2D231A"',
        "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/filling.html#3x3%3A2d231a",
        "My puzzle\r\n\r\n200\r\n002\r\n310\r\n",
        "2,,\n,,2\n3,1,\n",
        "2.0,,\n,,2.0\n3.0,1.0,\n",
        "2\t-\t-\n-\t-\t2\n3\t1\t-",
        '{"kind": "fillomino", "clues": [[2, 0, 0], [0, 0, 2], [3, 1, 0]]}',
        '{"clues": [[2.0, null, ""], [".", 0, "2"], [3, 1, 0.0]]}',
    ],
)
def test_other_spellings(text):
    assert tilery.parse_puzzles(text) == [F3]


def test_large_and_unknown_clues_in_links():
    assert read("https://puzz.link/p?fillomino/6/3/-11v1").clues[[0, 2], [0, 5]].tolist() == [17, 1]
    assert read("https://puzz.link/p?fillomino/4/1/+12c.f-ff").clues.tolist() == [[300, -1, 15, 255]]


@pytest.mark.parametrize("text", [SAVE_FILE, SAVE_FILE.replace("\n", "/")])
def test_save_files(text):
    assert read(text).clues.tolist() == [[2, 0, -1], [0, 12, 0]]


@pytest.mark.parametrize(
    "format, grids",
    [
        ("line", clue_grids(-1, -2, largest=9)),
        ("line", clue_grids(-1, -2, largest=150)),
        ("grid", clue_grids(-1, -2, largest=9)),
        ("grid", clue_grids(-1, -2, largest=150)),
        ("jsonl", clue_grids(-1, -2, largest=150)),
        ("puzzlekit", clue_grids(largest=150)),
        ("puzzlink", clue_grids(-1, largest=4095)),
        ("tatham", clue_grids(largest=3)),
    ],
)
@settings(max_examples=30)
@given(data=st.data())
def test_round_trips(format, grids, data):
    puzzle = Fillomino(data.draw(grids))
    assume(format != "line" or puzzle.clues.shape[1] > 1 or puzzle.clues.max() <= 9)
    assert read(puzzle.convert(format)) == puzzle


@pytest.mark.parametrize("format", ["text", "line", "grid", "puzzlekit", "puzzlink", "jsonl"])
@pytest.mark.parametrize("board", ["1x7", "7x1", "2x2", "6x2", "4x4", "8x4", "4x8", "9x9"])
def test_what_the_command_writes_is_read_back_as_fillomino(cli, board, format):
    options = [
        "fillomino",
        board,
        "-n",
        6,
        "--seed",
        1,
        "--approximate",
        "--sweeps",
        3,
        "--difficulty",
        "easy",
    ]
    expected = tilery.parse_puzzles(cli(*options, "--format", "jsonl").out)
    assert len(expected) == 6
    assert tilery.parse_puzzles(cli(*options, "--format", format).out) == expected


@settings(max_examples=60)
@given(
    clues=clue_grids(-1, largest=20).filter(lambda grid: min(grid.shape) > 2),
    separator=st.sampled_from([" ", "   ", "\t", ",", ", ", ";", " | "]),
    blank=st.sampled_from(".0-_"),
    quote=st.sampled_from(["", '"']),
    title=st.sampled_from(["", "Fillomino 10x10\n", "Rätsel Nr. 7\n\n", "2024-01-05\n", "# by me\n"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r", " \n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_files_as_people_save_them(tmp_path, clues, separator, blank, quote, title, line_end, encoding):
    marks = {0: blank, -1: "?"}
    rows = [
        separator.join(f"{quote}{marks.get(clue, clue)}{quote}" for clue in row) for row in clues.tolist()
    ]
    path = tmp_path / "puzzle.txt"
    path.write_bytes((title + "\n".join(rows) + "\n\n").replace("\n", line_end).encode(encoding))
    assert tilery.read_puzzles(path, kind="fillomino") == [Fillomino(clues)]


def test_json_keeps_the_solution_of_a_board_with_holes_and_unknowns():
    solved = Fillomino([[1, -1, 0], [-2, 0, 1]]).solve().solved
    assert read(solved.convert("jsonl")).solution.tolist() == [[1, 3, 3], [0, 3, 1]]


@settings(max_examples=150)
@given(data=st.data())
def test_mangled_input_gives_a_puzzle_or_a_plain_error(data):
    text = data.draw(st.sampled_from([*F3_TEXTS.values(), SAVE_FILE, F3.solve().solved.convert("jsonl")]))
    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(st.integers(0, len(text)))
        noise = data.draw(st.text('0123456789azx?.-+/:%#, \n[]"²٣é', max_size=4) | st.just("9" * 5000))
        text = text[:start] + noise + text[start + data.draw(st.integers(0, 4)) :]
    try:
        statuses = {puzzle.solve(timeout=0.05).status for puzzle in tilery.parse_puzzles(text)}
    except TileryError as error:
        assert 0 < len(str(error)) < 300
    else:
        assert statuses <= {"unique", "multiple", "none", "unknown"}


@pytest.mark.parametrize(
    "text, message",
    [
        ("3x3:2d231a\n3x3:2d231", "line 2: .*ends after 8 of its 9 cells"),
        ("3x3:2d231b", "more than the 9 cells"),
        ("3x3:2d2_31a", "'_' where the cell r3c1"),
        ("3x3#12345", "random seed"),
        ("https://puzz.link/p?fillomino/3/3/2j231g0a0", "pre-drawn walls"),
        ("https://puzz.link/p?fillomino/t/3/3/2j231g", "at most 3 cells"),
        ("https://puzz.link/p?fillomino/3/3/2j-1", "'-' where the cell r2c3"),
        ("https://puzz.link/p?fillomino/0/3/", "at least one row"),
        ("https://puzz.link/p?nurikabe/3/3/2j231g", "type 'nurikabe' cannot be read"),
        ("2 . .\n. . 2\n3 1", "line 3"),
        ("2 . .\n. . 2\n3 q .", "line 3"),
        ("3 3\n2 - -\n- q 2\n3 1 -", "line 3"),
        ('\n{"clues": [[2, 0], [2.5, 0]]}', "line 2.*'2.5' at r2c1"),
        ('{"clues": [[true]]}', "at r1c1"),
        (SAVE_FILE.replace("12 .", "12"), "line 6"),
        (SAVE_FILE.replace("12 .", "12 q"), "line 6: 'q' at r2c3"),
        (SAVE_FILE.replace("fillomino", "sudoku"), "line 1: the puzzle type 'sudoku'"),
    ],
)
def test_malformed_input_names_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        tilery.parse_puzzles(text, kind="fillomino")


@pytest.mark.parametrize("text", ["999999999x999999999:a", "https://puzz.link/p?fillomino/5000/5000/z"])
def test_huge_boards_are_refused_unread(text):
    with pytest.raises(LimitError, match="10,000 cells"):
        read(text)


@pytest.mark.parametrize(
    "clues, format, message",
    [
        ([[4, 0], [0, 0]], "tatham", "the clue 4: here its limit is 3"),
        ([[-1, 0]], "tatham", r'"\?"'),
        ([[-1, 0]], "puzzlekit", r'"\?"'),
        ([[1, -2]], "puzzlink", "holes"),
        ([[5000]], "puzzlink", "4095"),
        ([[12], [0]], "line", "single column"),
    ],
)
def test_a_format_that_cannot_hold_a_puzzle_says_why(clues, format, message):
    with pytest.raises(TileryError, match=message):
        Fillomino(clues).convert(format)


def test_filling_is_refused_a_hidden_region_above_nine(shared):
    published = json.loads((shared / "data/fillomino/published.json").read_text())
    with pytest.raises(TileryError, match="a region of 14"):
        read(published["91_10x10"]["problem"]).convert("tatham")


def test_real_links_come_back_unchanged(shared):
    urls = (shared / "data/fillomino/puzzlink_urls.txt").read_text().split()
    for url in urls:
        assert read(url).convert("puzzlink") == url.replace("fillomino01", "fillomino")
    # The first only shows off the notation: its ring of 8 can also give way at the one blank cell.
    assert [read(url).solve().status for url in urls] == ["multiple", "unique", "unique", "unique"]


@pytest.fixture(scope="module")
def pzpr():
    if (
        not shutil.which("node")
        or subprocess.run(["node", "-e", "require('pzpr')"], capture_output=True).returncode
    ):
        pytest.skip("needs node and the npm package pzpr")

    def check(cases):
        request = [{"url": url, "solution": np.ravel(solution).tolist()} for url, solution in cases]
        done = subprocess.run(
            ["node", "-e", PZPR_CHECK], input=json.dumps(request), capture_output=True, text=True, check=True
        )
        return json.loads(done.stdout)

    return check


@pytest.fixture(scope="module")
def filling():
    program = shutil.which("sgt-filling") or shutil.which("sgt-filling", path="/usr/games")
    if not program:
        pytest.skip("needs sgt-filling, from the Debian package sgt-puzzles")
    return lambda *arguments, stdin="": (
        subprocess.run(
            [program, *arguments], input=stdin, capture_output=True, text=True, check=True, timeout=60
        ).stdout
    )


def made(count, rows, cols, **options):
    return list(
        tilery.fillominoes(count, rows, cols, seed=1, approximate=True, sweeps=3, threads=1, **options)
    )


def test_pzpr_loads_our_links_and_accepts_our_solutions(pzpr):
    puzzles = [
        *(
            puzzle
            for grade in ("easy", "medium", "hard", "expert")
            for puzzle in made(3, 6, 9, difficulty=grade)
        ),
        *made(3, 9, 7, size="12..25", difficulty="easy"),
        Fillomino(np.pad([[272]], ((0, 15), (0, 16))), solution=np.full((16, 17), 272)),
    ]
    results = pzpr((puzzle.convert("puzzlink"), puzzle.solution) for puzzle in puzzles)
    for puzzle, result in zip(puzzles, results, strict=True):
        assert result["cols"] == puzzle.clues.shape[1]
        assert result["clues"] == [clue or -1 for clue in puzzle.clues.ravel().tolist()]
        assert result["complete"]
        assert result["url"].split("?")[1] == puzzle.convert("puzzlink").split("?")[1]
        assert read(result["file"]) == puzzle


def test_pzpr_rejects_a_wrong_solution_and_shares_our_unknown_clue(pzpr):
    unknown = Fillomino([[1, -1, 0]])
    wrong, right = pzpr(
        [(F3_TEXTS["puzzlink"], [2, 2, 2, 3, 3, 2, 3, 1, 2]), (unknown.convert("puzzlink"), [1, 2, 2])]
    )
    assert not wrong["complete"]
    assert right["clues"] == [1, -2, -1]
    assert read(right["file"]) == unknown


@pytest.mark.parametrize("board", ["5x4", "9x7", "13x9", "17x13"])
def test_we_solve_the_puzzles_of_filling(filling, board):
    codes = filling("--generate", "5", f"{board}#1").split()
    assert len(codes) == 5
    for code in codes:
        verdict = read(code).solve()
        assert verdict.status == "unique"
        assert verdict.solved.convert("tatham") == code


def test_filling_loads_our_ids(filling):
    for puzzle in made(4, 7, 10, difficulty="easy"):
        pages = filling("--print", "1x1", "--with-solutions", stdin=puzzle.convert("tatham")).split("%%Page:")
        clues, solution = (
            [int(line[1]) for line in page.splitlines() if line[:1] == "("] for page in pages[1:]
        )
        assert clues == puzzle.clues[puzzle.clues > 0].tolist()
        assert solution == puzzle.solution.ravel().tolist()


def test_a_grid_saved_by_numpy(tmp_path):
    clues = [[0, 12, 0], [3, 0, 1]]
    np.savetxt(tmp_path / "clues.txt", clues)
    assert tilery.read_puzzles(tmp_path / "clues.txt", kind="fillomino") == [Fillomino(clues)]
