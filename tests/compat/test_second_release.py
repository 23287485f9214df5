"""Promise 2 for the second release: its pickles and its book files open whole.

`record_second_release.py` wrote the pickles under that release, with what a user could see of each.
"""

import io
import json
import os
import pickle
import zipfile

import pytest
import tilery

from .observe import RELEASED, check, evaluate

FOLDER = RELEASED.with_name("released-2")
ARCHIVE = zipfile.Path(io.BytesIO((FOLDER / "pickles.zip").read_bytes()))
EXPECTED = json.loads((ARCHIVE / "expected.json").read_bytes())


def named(*prefixes):
    return [name for name in EXPECTED if name.startswith(prefixes)]


def load(name):
    if name.startswith("book") and os.name == "nt":
        pytest.skip("a book holds paths, and Python on Windows cannot load those of Linux")
    return pickle.loads((ARCHIVE / f"{name}.pickle").read_bytes())


@pytest.mark.parametrize("name", EXPECTED)
def test_a_pickle_opens_and_can_be_stored_again(name):
    loaded = load(name)
    for value in (pickle.loads(pickle.dumps(loaded)), loaded):
        check(value, EXPECTED[name]["value"])
        assert repr(value)


@pytest.mark.parametrize("name", named("family", "tiling"))
def test_a_stored_family_or_tiling_equals_a_new_one(name):
    loaded, new = load(name), evaluate(EXPECTED[name]["program"])
    assert loaded == new
    assert hash(loaded) == hash(new)


@pytest.mark.parametrize("name", named("jigsaw", "fillomino"))
def test_a_stored_puzzle_is_solved_and_written(name):
    puzzle = load(name)
    assert puzzle.solve().status == "unique"
    assert tilery.parse_puzzles(puzzle.convert("jsonl")) == [puzzle]


@pytest.mark.parametrize("name", named("tiling", "jigsaw", "fillomino", "hint"))
def test_a_stored_object_is_drawn(name):
    assert "</svg>" in load(name).svg()


@pytest.mark.parametrize("name", [*named("book"), "file"])
def test_a_book_has_its_puzzles_and_is_saved(name, tmp_path):
    book = tilery.book(FOLDER / "book.toml") if name == "file" else load(name)
    found = [(puzzle.kind, puzzle.clues.shape) for puzzle in book.puzzles]
    assert found == [("jigsaw", (5, 5)), ("jigsaw", (5, 5)), ("jigsaw", (9, 9)), ("fillomino", (4, 4))]
    for puzzle in book.puzzles[:2]:
        assert (puzzle.difficulty, puzzle.author) == ("easy", "A. Setter")
        assert ((puzzle.clues > 0) == (puzzle.clues > 0)[::-1, ::-1]).all()
    assert book.puzzles[3].solution.max() <= 4
    for suffix in ("jsonl", "html", "pdf"):
        book.save(tmp_path / f"book.{suffix}")
    assert tilery.read_puzzles(tmp_path / "book.jsonl") == book.puzzles
    assert "From a file" in (tmp_path / "book.html").read_text("utf-8")
    assert (tmp_path / "book.pdf").read_bytes().startswith(b"%PDF")
