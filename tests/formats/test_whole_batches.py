"""Writing, reading and checking whole batches, against the same work done one tiling at a time."""

import io
import json
import string

import numpy as np
import pytest

import tilery
from tilery.formats import tiling_readers
from tilery.model import batch
from tilery.model.errors import InputError, TileryError
from tilery.model.labels import components, renumber

pytestmark = pytest.mark.kernels

FAMILIES = {
    "plain": ("4x5", {}),
    "holes": (".###\n##.#\n###.\n....\n##..", {"size": "..3"}),
    "one row": ("1x9", {}),
    "one column": ("70x1", {"size": "..2"}),
    "letters and numbers": ("3x28", {"size": "..2"}),
    "fillomino": ("3x4", {"fillomino": True}),
    "torus": ("3x4", {"size": "..4", "wrap": "torus"}),
    "pieces": ("4x5", {"pieces": "I1,L3,T4,I4", "wrap": "cylinder"}),
}


@pytest.fixture(autouse=True)
def small_slices(monkeypatch):
    monkeypatch.setattr(batch, "SLICE_CELLS", 200)


def written(family, format):
    tilery.save(family.where(threads=2).samples(40, 1), file := io.BytesIO(), format=format)
    return file.getvalue().decode()


def plain_line(rows):
    letters = string.ascii_uppercase + string.ascii_lowercase + "."
    if max(map(max, rows)) < 52:
        texts = ["".join(letters[label] for label in row) for row in rows]
    else:
        texts = [",".join(map(str, row)).replace("-1", ".") + "," * (len(row) == 1) for row in rows]
    return "/".join(texts) + "/" * (len(rows) == 1)


@pytest.mark.parametrize("name", FAMILIES)
def test_a_batch_is_written_as_its_tilings_are_and_read_back(name):
    board, rule = FAMILIES[name]
    family = tilery.tilings(board, **rule)
    tilings = list(family.samples(40, 1))
    lines = written(family, "line")
    assert lines == "".join(plain_line(tiling.regions.tolist()) + "\n" for tiling in tilings)
    assert written(family, "text") == "\n\n".join(map(str, tilings)) + "\n"
    objects = [
        {"regions": tiling.regions.tolist(), "rank": str(tiling.rank), "exact": True}
        | {key: getattr(tiling, key) for key in ("numbered", "wrap", "pieces") if getattr(tiling, key)}
        for tiling in tilings
    ]
    assert written(family, "jsonl") == "".join(
        json.dumps(one, separators=(",", ":")) + "\n" for one in objects
    )
    assert tiling_readers._from_own_lines(lines.replace("\n", "\r\n"), tiling_readers.Asked(rule.get("wrap")))
    for text in (lines, f"# by way of the reader of grids\n{lines}"):
        assert tilery.parse_tilings(text, wrap=rule.get("wrap")) == tilings


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("AAB/CCB\nAB/AB/CC\n", ["AAB/CCB", "AB/AB/CC"]),  # as many cells, in another shape
        ("AAB/CCB\nBBA/CCA\n", ["AAB/CCB", "AAB/CCB"]),
        ("AAB/CCB\n\nABB/ACC", ["AAB/CCB", "ABB/ACC"]),
        ("0,0,4294967297/1,1,4294967297\n", ["AAB/CCB"]),
    ],
)
def test_lines_that_only_look_like_our_own_are_read_as_they_stand(text, expected):
    assert [tiling.line for tiling in tilery.parse_tilings(text)] == expected


def test_a_fault_among_many_lines_is_named_by_its_line():
    with pytest.raises(InputError, match="line 51: region A is not connected"):
        tilery.parse_tilings("AAB/CCB\n" * 50 + "ABA/CCC\n" + "AAB/CCB\n")


@pytest.mark.parametrize("wrap", [None, "cylinder", "torus"])
def test_areas_are_numbered_as_numpy_numbers_them(wrap):
    grids = np.random.default_rng(1).integers(-1, 3, (300, 4, 5))
    expected = components(grids, wrap)
    grids[:7] = expected[:7].astype(np.int64) * 2**40
    areas, sound = tiling_readers.number_areas(grids, bool(wrap), wrap == "torus")
    assert np.array_equal(areas.view(np.int32).reshape(grids.shape), expected)
    assert sound == (renumber(grids) != expected).any(axis=(1, 2)).argmax() >= 7


@pytest.mark.parametrize(
    ("odd", "reason"),
    [
        (tilery.Tiling("AAAB/CCCB/DDDB"), r"region A \(row 1, column 1\) has 3 cells"),
        (tilery.Tiling("AABB"), "it is 1x4"),
        (tilery.Tiling("AABB/CCDD/EE.."), "its holes"),
        (tilery.Tiling("ABBA/CCDD/EEFF", wrap="cylinder"), "a region goes on across the rim"),
    ],
)
def test_the_first_tiling_outside_the_family_is_named(odd, reason):
    family = tilery.tilings(3, 4, size=2)
    members = list(family) * 4
    with pytest.raises(TileryError, match=f"tiling 45 is not in the family: {reason}"):
        family.ranks([*members, odd, *members, tilery.Tiling("AAAA/AAAA/AAAA")])
