"""Tilings keep their wrap and their pieces, in files and in pickles."""

import io
import pickle

import pytest

import tilery
from tilery import InputError, Tiling, parse_tilings


def written(tilings, format):
    tilery.save(tilings, file := io.BytesIO(), format=format)
    return file.getvalue()


@pytest.mark.parametrize("format", ["text", "line", "jsonl", "npy"])
@pytest.mark.parametrize("wrap", ["cylinder", "torus"])
@pytest.mark.parametrize(
    ("board", "rule"), [("3x3", {}), (".###/####/##.#", {"size": "2..5"}), ("3x3", {"fillomino": True})]
)
def test_every_format_reads_back(format, wrap, board, rule):
    family = tilery.tilings(board, wrap=wrap, **rule)
    tilings = [family[0], family[-1], *family.samples(30, seed=1)]
    again = parse_tilings(written(tilings, format), wrap=None if format in ("text", "jsonl") else wrap)
    assert again == tilings
    assert family.ranks(again) == family.ranks([t.regions for t in again]) == [t.rank for t in tilings]
    assert format == "text" or {tiling.wrap for tiling in again} == {wrap}


def test_the_rim_is_open_where_a_region_goes_on():
    assert str(Tiling("ABA/CCD", wrap="cylinder")).split("\n")[1::2] == ["    │   │", "│       │   │"]


def test_a_missing_wrap_is_hinted_at(cli):
    assert "if the board is a cylinder, say so with --wrap" in cli("rank", "-", stdin="ABA/CCC/CCC").err
    assert cli("render", "-", "--wrap", "cylinder", "--format", "line", stdin="ABA/CCC").out == "ABA/CCC\n"
    with pytest.raises(InputError, match="is a torus"):
        Tiling("AAA/BBB/AAA")


def test_a_family_reads_tilings_on_its_own_board(cli):
    family = tilery.tilings(2, 3, wrap="cylinder")
    tiling = family[family.rank("ABA/CCC")]
    assert "ABA/CCC" in family and tiling not in tilery.tilings(2, 3)
    assert cli("rank", "-", stdin=written([tiling], "jsonl")).out == f"{tiling.rank}\n"
    assert cli("rank", "-", "--wrap", "cylinder", stdin="ABA/CCC").out == f"{tiling.rank}\n"


def test_a_tiling_names_its_pieces_and_keeps_its_givens():
    (tiling,) = tilery.tilings(2, 4, pieces="L3,I2", given="AA../A...", wall="r1c3-r1c4", copies="1..")
    assert (tiling.line, tiling.pieces) == ("AABC/ABBC", ["L3", "L3", "I2"])
    assert parse_tilings(written([tiling], "jsonl"))[0].pieces == tiling.as_json()["pieces"] == tiling.pieces
    again = pickle.loads(pickle.dumps(tiling))
    assert again.pieces == tiling.pieces and again.image() == tiling.image() != Tiling(tiling.line).image()
    assert parse_tilings('{"regions": [[1, 0, 0]], "pieces": ["I2", "I1"]}')[0].pieces == ["I1", "I2"]
    assert tilery.tilings(2, 2)[0].pieces is None
