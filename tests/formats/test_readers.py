"""Tilings, boards and pieces are read from files as people save and type them."""

import io
import json

import brute
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy import ndimage

import tilery
from tilery import InputError, LimitError, TileryError, Tiling, parse_tilings
from tilery.families.box import _entries
from tilery.formats.boards import parse_board
from tilery.model.lattices import SQUARE
from tilery.model.pieces import canonical, piece_name
from tilery.system import files as textfile

GRID = "AAAB\nABBB\nCCDD\nCCDD\n"
REGIONS = [[0, 0, 0, 1], [0, 1, 1, 1], [2, 2, 3, 3], [2, 2, 3, 3]]
BOARD = "####\n#..#\n###.\n"
MASK = [[1, 1, 1, 1], [1, 0, 0, 1], [1, 1, 1, 0]]
PIECES = "##\n#.\n\n###\n.#.\n\n##\n"


def parse_pieces(spec):
    return [canonical(entry.piece) for entry in _entries(spec, "free", SQUARE)]


def spread(text, gap, quote=""):
    return "".join(gap.join(quote + cell + quote for cell in line) + "\n" for line in text.splitlines())


# Ways to save any file of grids.
SAVED = {
    "clean": lambda text: text,
    "no final newline": str.rstrip,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16, big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "windows-1252": lambda text: f"Größe vier\n{text}".encode("cp1252"),
    "spaces": lambda text: spread(text, " "),
    "no-break spaces": lambda text: spread(text, "\u00a0"),
    "tabs": lambda text: spread(text, "\t"),
    "commas": lambda text: spread(text, ","),
    "commas and spaces": lambda text: spread(text, ", "),
    "semicolons": lambda text: "sep=;\n" + spread(text, ";"),
    "quotes": lambda text: spread(text, ",", '"'),
    "trailing commas": lambda text: spread(text, ",").replace("\n", ",,\n"),
    "indented": lambda text: "".join(f"    {line} \n" for line in text.splitlines()),
    "blank lines around": lambda text: f"\n \n{text}\n\n",
    "title": lambda text: f"My best one\n{text}",
    "title and gap": lambda text: f"Layout 3, 2024/05/01\n\n{text}",
    "date": lambda text: f"2024-01-05\n{text}",
    "date with slashes": lambda text: f"5/1/2024\n\n{text}",
    "title as wide as the grid": lambda text: f"Test\n{text}",
    "title in a spreadsheet": lambda text: "Sheet one,,,\n" + spread(text, ","),
    "comment": lambda text: f"# from the forum\n{text}",
    "code fence": lambda text: f"```\n{text}```\n",
}


@pytest.fixture
def saved(tmp_path):
    def write(data):
        path = tmp_path / "input.txt"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    return write


def regions_in(data):
    return [tiling.regions.tolist() for tiling in parse_tilings(data)]


@pytest.mark.parametrize("way", SAVED)
def test_every_reader_takes_every_way_of_saving(way, saved):
    tilings = tilery.read_tilings(saved(SAVED[way](f"{GRID}\n{GRID}")))
    assert [tiling.regions.tolist() for tiling in tilings] == [REGIONS, REGIONS]
    assert parse_board(saved(SAVED[way](BOARD))).mask.tolist() == MASK
    assert list(map(piece_name, parse_pieces(saved(SAVED[way](PIECES))))) == ["L3", "T4", "I2"]


def savetxt(array):
    np.savetxt(file := io.StringIO(), array)
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        GRID.lower(),
        "AAaB\naBBb\nCCDD\nccdd",
        "1112\n1222\n3344\n3344",
        "ZZZ7\nZ777\n**%%\n**%%",
        "10 10 10 7\n10  7  7  7\n 0  0 33 33\n 0  0 33 33",
        "red red red blue\nred blue blue blue\ngold gold green green\ngold gold green green",
        "AAAB/ABBB/CCDD/CCDD",
        "A A A B / A B B B / C C D D / C C D D",
        "0,0,0,1/0,1,1,1/2,2,3,3/2,2,3,3",
        GRID.replace("\n", "\n\n"),
        "|A|A|A|B|\n|---|---|---|---|\n|A|B|B|B|\n|C|C|D|D|\n|C|C|D|D|",
        "col1,col2,col3,col4\n0,0,0,1\n0,1,1,1\n2,2,3,3\n2,2,3,3",
        "0.00E+00,0,0,1\n0,1,1,1.0\n2,2,3,3\n2,2,3,3",
        str(REGIONS),
        str(np.array(REGIONS)),
        str(np.array(REGIONS, float)),
        json.dumps(REGIONS, indent=2),
        json.dumps({"regions": REGIONS}, indent=2),
        json.dumps([{"Regions": GRID.split()}]),
        str(Tiling(REGIONS)),
    ],
)
def test_typed_forms_of_one_tiling(text):
    assert regions_in(text) == [REGIONS]


@pytest.mark.parametrize("text", ["AA.\nBBB", "AA-\nBBB", "0 0 -1\n1 1 1", savetxt([[0, 0, -1], [1, 1, 1]])])
def test_holes(text):
    assert regions_in(text) == [[[0, 0, -1], [1, 1, 1]]]


def test_a_fillomino_solution_is_read_from_its_numbers():
    (tiling,) = parse_tilings("221\n332\n312")
    assert (tiling.line, tiling.numbered) == ("AAB/CCD/CED", True)


def test_a_list_of_grids_is_several_tilings():
    assert regions_in(str([REGIONS] * 2)) == regions_in(str(np.array([REGIONS] * 2))) == [REGIONS, REGIONS]


def test_forum_layouts_are_one_to_a_line():
    assert regions_in("AAABABBBCCDDCCDD\n" * 2) == [REGIONS, REGIONS]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "no tiling"),
        ("..\n..", "no cells"),
        ("AAB\nAB\nCCC", "line 2 has 2 cells, but line 1 has 3"),
        ("AAB/AB", "row 2 has 2 cells, but row 1 has 3"),
        ("1122/1212/3344/3344", "regions 1 and 2 are not connected"),
        ("Aa\nBB", "one region or two"),
        ("0,,1\n0,1,1", "line 1 has an empty cell"),
        ("0,0,1\n\n0,1,1\n2,2,2", "gap before line 3"),
        ("AAAB\nABBB\n\nCCDD\nCCDD", "gap before line 4"),
        ("#DIV/0!,0,0,1\n0,1,1,1", "line 1: '#DIV/0!'"),
        ("n/a,0,1\n0,1,1", "line 1: 'n/a'"),
        ("0,0,1\n0,NaN,1", "line 2: 'NaN'"),
        ('{"regions": [[0]]}\n{"regions": [[0],', "line 2: this is not valid JSON"),
        ('{"regions": [[0, 1], [0]]}', "differ in length"),
        ('{"regions": [[0.5]]}', "whole numbers"),
        ('{"regions": [[0]], "rank": "-1"}', "the rank"),
        ('{"clues": [[0]]}', '"regions"'),
        ('{"a":' * 100_000, "nested too deeply"),
        ("┌───┬───┐\n│       │\n└───┴   ┘", "gap in a wall"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(1, 256)), "not a text file"),
        (b"\x93NUMPY\x01\x00", "damaged"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_tiling_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        parse_tilings(data)


@pytest.mark.parametrize("text", ["about 0,1,1\n2,2,1", '{"regions": [["n/a", 1, 1], [2, 2, 1]]}'])
def test_a_word_among_numbers_is_neither_a_title_nor_a_label(text):
    with pytest.raises(InputError, match="line 1: '.*' stands among labels that are whole numbers"):
        parse_tilings(text)


@pytest.mark.parametrize(
    "text", ["XXXX\nX--X\nxxx-", "1111\n1001\n1110", "#,#,#,#\n#,,,#\n#,#,#,", "####\n\n#..#\n\n###."]
)
def test_typed_forms_of_one_board(text, saved):
    assert parse_board(saved(text)).mask.tolist() == MASK


@pytest.mark.parametrize("gap", ",;\t")
def test_an_empty_row_of_a_spreadsheet_is_holes_only_if_it_is_marked(gap, saved):
    def rows(text):
        return parse_board(saved(text.replace(",", gap))).mask.sum(axis=1).tolist()

    assert rows(".,,\n#,,\n,.,\n#,,#\n") == [0, 1, 0, 2]
    assert rows("3x3\n#,,\n,,\n#,,#\n") == [1, 0, 2]
    assert rows(",,\n1,0,0\n1,0,1\n,,\n") == [1, 2]
    for text, line in ((",,\n#,,\n#,,#", 1), ("#,#\n,\n#,#", 2), ("Islands\n,,\n#,,\n#,,#", 2)):
        with pytest.raises(InputError, match=f"line {line} could be a row of blanks, or a spreadsheet's"):
            rows(text)


@pytest.mark.parametrize("spec", ["3x4", "3X4", "3×4", " 3 x 4 ", (3, 4), np.ones((3, 4), bool), "####/" * 3])
def test_forms_of_a_rectangle(spec):
    assert parse_board(spec).mask.tolist() == [[1] * 4] * 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "the board is empty"),
        ("..\n..", "no cells"),
        ("4x3\n###\n##\n###", "the grid is 3x3, but its header says 4x3"),
        ("###\n   \n###", "gap before line 3"),
        ("ab#\n###", "line 1: 'a'"),
        ("###\n#X#", "both # and X"),
        ("121\n111", "line 1: '121' could be a title"),
        ("###\n  #.#\n  ###", "line 2 is indented differently"),
        ("###\n#?#", r"line 2: '\?'"),
        ("##\n##\n\n##\n##", "line 4 could start a second board"),
    ],
)
def test_a_bad_board_is_refused_with_its_cause(text, cause, saved):
    with pytest.raises(InputError, match=f"input.txt: .*{cause}"):
        parse_board(saved(text))


def test_spaces_are_gaps_in_a_drawn_piece(saved):
    assert list(map(piece_name, parse_pieces(saved(" #\n###\n\n# #\n###\n\n ##\n##")))) == ["T4", "U5", "S4"]


def test_named_sets_hold_every_free_polyomino():
    names = ["monominoes", "dominoes", "trominoes", "tetrominoes", "pentominoes", "hexominoes"]
    assert [len(parse_pieces(name)) for name in names] == [1, 1, 2, 5, 12, 35]  # OEIS A000105
    assert set(parse_pieces(",".join(f"{letter}5" for letter in "filnptuvwxyz"))) == set(
        parse_pieces("pentominoes")
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no pieces"),
        ("##\n\n#.\n.#", "the piece at line 3 is not connected"),
        ("##\n\n..", "the piece at line 3 has no cells"),
        ("##\n#?", r"line 2: '\?'"),
    ],
)
def test_a_bad_piece_is_refused_with_its_cause(text, cause, saved):
    with pytest.raises(InputError, match=cause):
        parse_pieces(saved(text))


@pytest.mark.thorough
def test_input_past_a_limit_is_refused(saved):
    with (path := saved("")).open("wb") as file:
        file.truncate(textfile.MAX_FILE_BYTES + 1)
    with pytest.raises(LimitError, match="256 MB"):
        tilery.read_tilings(path)
    with pytest.raises(LimitError, match="1,000,000 cells"):
        parse_board(saved(("#" * 1001 + "\n") * 1000))
    with pytest.raises(LimitError, match="1,000,000 cells"):
        parse_tilings(("A" * 1001 + "\n") * 1000)
    with pytest.raises(LimitError, match="a grid is past"):
        parse_tilings("A\n" * 2_000_000)
    with pytest.raises(LimitError, match="1,000"):
        parse_pieces(saved("#" * 1001))


def test_an_array_file_cannot_claim_more_than_it_holds():
    np.lib.format.write_array_header_1_0(
        file := io.BytesIO(), {"descr": "<i8", "fortran_order": False, "shape": (10**12, 9, 9)}
    )
    with pytest.raises(InputError, match="cut short"):
        parse_tilings(file.getvalue())


@st.composite
def random_tilings(draw):
    """Up to three tilings of one shape, with holes, and sometimes more regions than there are letters."""
    shape = draw(array_shapes(min_dims=2, max_dims=2, max_side=11) | st.sampled_from([(1, 70), (70, 1)]))
    rng = np.random.default_rng(draw(arrays(np.uint32, 1)))
    least, numbered = draw(st.sampled_from([0, 1])), draw(st.booleans())
    tilings = []
    for _ in range(draw(st.integers(1, 3))):
        colours = rng.integers(least, draw(st.integers(2, 9)), shape)
        colours[tuple(rng.integers(shape))] = 1
        grid = np.full(shape, -1)
        for colour in range(1, 9):
            parts, _ = ndimage.label(colours == colour)
            grid = np.where(parts > 0, parts + grid.max(), grid)
        rank = draw(st.none() | st.integers(0, 10**30))
        tilings.append(Tiling(grid, rank=rank, exact=draw(st.booleans()), numbered=numbered))
        assert brute.frozen(tilings[-1].regions) == brute.numbered(brute.frozen(grid))
    return tilings


def written(tilings, format, folder):
    tilery.save(tilings, folder / "tilings", format=format)
    return (folder / "tilings").read_bytes()


@pytest.mark.parametrize("format", ["text", "line", "jsonl", "npy"])
@settings(max_examples=25)
@given(tilings=random_tilings())
def test_every_format_round_trips(format, tilings, tmp_path):
    again = parse_tilings(written(tilings, format, tmp_path))
    assert again == tilings
    if format == "jsonl":
        assert [tiling.as_json() for tiling in again] == [tiling.as_json() for tiling in tilings]
        assert [(t.rank, t.exact, t.numbered) for t in again] == [
            (t.rank, t.exact, t.numbered) for t in tilings
        ]


def mangled(data, rng):
    scraps = [*(bytes([byte]) for byte in b'\n\n ,;/\t"[]{}#.-019Aa\0\xff'), *map(str.encode, "│─┌░²")]
    for _ in range(rng.integers(1, 5)):
        start = rng.integers(len(data) + 1)
        stop = start + rng.choice([0, 1, 1, 3, 12])
        scrap = [scraps[rng.integers(len(scraps))], b"", data[start:stop] * 2][rng.integers(3)]
        data = data[:start] + scrap + data[stop:]
    return data


def test_mangled_files_give_a_tiling_or_a_plain_error(tmp_path):
    rng = np.random.default_rng(1)
    tilings = [Tiling(REGIONS), Tiling(".AAB/.CCB/..../DDEE", rank=5, numbered=True)]
    samples = [written(tilings, format, tmp_path) for format in ("text", "line", "jsonl", "npy")]
    samples += [text.encode() for text in (GRID, SAVED["quotes"](GRID), str(np.array(REGIONS, float)))]
    read = refused = 0
    for data in samples * 300:
        try:
            found = parse_tilings(mangled(data, rng))
        except TileryError as error:
            assert len(str(error).splitlines()) <= 2
            refused += 1
        else:
            assert found == [Tiling(tiling.regions) for tiling in found]
            read += 1
    assert read > 100 and refused > 100


@pytest.mark.parametrize(("parse", "text"), [(parse_board, BOARD), (parse_pieces, PIECES)])
def test_mangled_drawings_give_a_result_or_a_plain_error(parse, text, saved):
    rng = np.random.default_rng(2)
    refused = 0
    for data in [text.encode(), spread(text, ",").encode()] * 300:
        try:
            parse(saved(mangled(data, rng)))
        except InputError as error:
            assert "input.txt" in str(error)
            refused += 1
    assert 50 < refused < 550
