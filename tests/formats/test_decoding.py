"""Bytes become text unchanged, or are refused."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tilery
from tilery import InputError, parse_puzzles, parse_tilings
from tilery.books.keys import parse_toml
from tilery.formats import lzstring
from tilery.formats.text import decode

LONG = "AAB/ACB\n" * 300_000


@given(
    st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff") | st.sampled_from("#.\n█é")),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
)
def test_any_unicode_text_is_unchanged(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "text", ["0█", "MZ\nMZ", "# coding: latin-1\né", "Ã©", "##\x1a", LONG + "é"], ids=len
)
def test_utf_8_is_never_taken_for_another_encoding(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("text", ["é", "Größe vier\n##", "2\xa0–\xa0…", "“A”,“B”", LONG + "€"], ids=len)
def test_windows_1252(text):
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize(
    "data",
    [
        LONG.encode() + b"// \x81\n",
        "┌───┐\n│   │\n└───┘\n".encode() * 60_000 + b"\xff",
        LONG.encode("utf-16") + b"\x00\xd8",
        "AB\nAB".encode("utf-16")[:-1],
        "AB\nAB".encode("utf-16-le"),
        "Café au lait\nAB\nAB\n// ".encode("utf-8-sig") + b"\xff",
    ],
    ids=len,
)
def test_bytes_that_cannot_be_decoded_are_refused(data):
    with pytest.raises(InputError, match="save it as plain text in UTF-8"):
        parse_tilings(data)


@pytest.mark.parametrize("end", ["\r\r\n", "\r\n", "\r"])
def test_line_ends(end, cli):
    text = end.join(["3 4", "0 0 0 5", "0 0 0 4", "0 0 0 2", ""])
    status, _, solution = cli("solve", "-", "--format", "line", stdin=text).out.split()
    assert (status, solution) == ("unique", "5555/5444/1422")


def test_half_of_a_character_is_refused():
    with pytest.raises(InputError, match="the title is damaged"):
        parse_puzzles(json.dumps({"clues": [[1]], "title": "\ud83c"}))
    with pytest.raises(InputError, match="half of a character"):
        lzstring.decompress("jwbQ")


def test_wide_characters_are_plain_in_cells_but_stay_in_titles():
    assert parse_puzzles("２\u3000．\n．\u3000１") == [tilery.Fillomino([[2, 0], [0, 1]])]
    (puzzle,) = parse_puzzles('{\xa0"title":\xa0"数独！\xa0１",\xa0"clues":[[１]]}')
    assert (puzzle.title, puzzle.clues.tolist()) == ("数独！\xa0１", [[1]])
    assert parse_toml('title\xa0=\xa0"数独！"') == {"title": "数独！"}
