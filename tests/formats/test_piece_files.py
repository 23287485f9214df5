"""A tiling as a file of pieces, beside the drawings that could be taken for one."""

import pytest

import tilery

TILING = tilery.Tiling("AAAB/ACBB/DDDD")
BOX = tilery.tilings(3, 4, pieces="L4,L3,I1,I4", once=True)


def box_in(path):
    return tilery.tilings(3, 4, pieces=path, once=True)


@pytest.mark.parametrize("format", ["text", "line", "jsonl", "json", "csv", "npy"])
def test_the_regions_of_a_saved_tiling_are_the_pieces(format, tmp_path):
    TILING.save(tmp_path / "box", format=format)
    assert box_in(tmp_path / "box") == BOX


@pytest.mark.parametrize(
    "text",
    [
        "AAAB\nACBB\nDDDD\n",  # The last row alone could be a piece under two headings.
        "aaab\nacbb\ndddd",
        "\ufeffA,A,A,B\r\nA,C,B,B\r\nD,D,D,D\r\n",
        "// my box\n1 1 1 2\n1 3 2 2\n4 4 4 4\n",
        "My box\n\nAAAB\nACBB\nDDDD\n",
        "DDDD\nLLLV\nLOVV\n",
    ],
)
def test_a_tiling_as_people_type_it(text, saved):
    assert box_in(saved(text)) == BOX


def test_a_tiling_in_place_of_its_file_and_one_that_wraps(tmp_path):
    assert box_in(TILING.line) == BOX
    tilery.Tiling("ABA/ABB", wrap="cylinder").save(tmp_path / "a.json")
    assert box_in(tmp_path / "a.json") == tilery.tilings(3, 4, pieces="L3=2")


@pytest.mark.parametrize("text", ["Tee\nTTT\n.T.\n", "1,1,1\n0,1,0\n", "TEE\nTTT\n.T.\n", "BOX\n###\n.#.\n"])
def test_a_drawing_is_not_taken_for_a_tiling(text, saved):
    assert tilery.tilings(4, pieces=saved(text)) == tilery.tilings(4, pieces="T4")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("QQR\nTTT\n.T.\n", "could be a tiling, or pieces under headings"),
        ("AAB/ACB\nABB/ACC\n", "2 tilings"),
        ("Tee: 2\nTTT\n.T.\n", "a title or a number of copies"),
        ("AAB/CBA\n", "not connected"),
        ("XX\nXO\n", "is not a mark"),
    ],
)
def test_a_file_in_doubt_is_refused(text, cause, saved):
    with pytest.raises(tilery.InputError, match=cause):
        box_in(saved(text))
