"""What makes a book ready to upload: front matter, other languages, lessons, and a printer's limits."""

import io
import json
import re
import tomllib
from pathlib import Path

import numpy as np
import pytest
import reportlab
from printed import read_pages
from pypdf import PdfReader

import tilery
from tilery.books.lessons import english_words

GERMAN = Path(__file__).parents[2] / "examples" / "book_in_german.toml"
LATIN_ONLY = str(Path(reportlab.__file__).parent / "fonts" / "Vera.ttf")
SMALL = {"title": "Small", "kind": "jigsaw", "size": 5, "count": 2}
PREFACE = {"title": "Preface", "text": "First words.\n \nSecond words."}


class Warnings(tilery.Reporter):
    def __init__(self):
        self.texts = []

    def alert(self, text):
        self.texts.append(text)


def book_of(*sections, **keys):
    return tilery.book({"title": "Book", "seed": 1, "section": sections, **keys})


def saved(book, format="pdf"):
    """The file of a book, and the warnings that came with it."""
    with tilery.reporting(warnings := Warnings()):
        book.save(file := io.BytesIO(), format=format)
    return file, warnings.texts


def page_texts(file):
    return [page.extract_text() for page in PdfReader(file).pages]


def test_front_matter_comes_in_the_usual_order_and_changes_no_puzzle():
    after = {"title": "Afterword", "text": "Last words. " * 900}
    book = book_of(PREFACE, SMALL, after, copyright="© 2027 Zoë\nISBN 1\n\nAll rights reserved.")
    pages = page_texts(saved(book)[0])
    assert pages[1].splitlines() == ["© 2027 Zoë", "ISBN 1", "All rights reserved."]
    contents = re.findall(r"(?m)^(\w[\w :]*?)(?: \(.*\))?[ .\n]+(\d+)$", pages[2])
    titles = ["Preface", "How to solve: Jigsaw sudoku", "Small", "Solutions", "Afterword"]
    assert [title for title, _ in contents[-5:]] == titles
    assert all(title in pages[int(page) - 1] for title, page in contents[-5:])
    assert "First words.\nSecond words." in pages[3] and " ".join(pages).count("Last") == 900
    assert book.puzzles == book_of(SMALL).puzzles


def test_each_grade_has_its_count_and_comes_by_rising_score():
    puzzles = book_of(SMALL | {"size": 6, "difficulty": ["hard", "easy"], "count": [6, 4]}).puzzles
    assert [puzzle.difficulty for puzzle in puzzles] == ["hard"] * 6 + ["easy"] * 4
    for scores in ([puzzle.solve().score for puzzle in some] for some in (puzzles[:6], puzzles[6:])):
        assert scores == sorted(scores) and scores[0] < scores[-1]


def test_the_json_says_where_each_puzzle_is_printed():
    book = book_of(PREFACE, SMALL | {"count": 5, "per_page": 2}, SMALL | {"title": "BEGINNERS"}, paper="a5")
    pages, items = page_texts(saved(book)[0]), json.loads(saved(book, "json")[0].getvalue())
    assert [(item["number"], item["section"]) for item in items] == list(
        enumerate(["Small"] * 5 + ["BEGINNERS"] * 2, 1)
    )
    for item in items:
        assert f"{item['number']} · {item['difficulty']}" in pages[item["page"] - 1]


def test_a_book_that_cannot_be_printed_still_has_its_json():
    file, warnings = saved(book_of(SMALL | {"per_page": 200}), "json")
    assert "get no page" in warnings[0]
    assert [("page" in item, item["number"]) for item in json.loads(file.getvalue())] == [
        (False, 1),
        (False, 2),
    ]


def test_a_second_volume_excludes_the_first(tmp_path):
    text = 'title = "B"\nseed = 1\n[[section]]\ntitle = "S"\nkind = "jigsaw"\nsize = 4\ncount = 6\n'
    (tmp_path / "one.toml").write_text(text)
    (tmp_path / "two.toml").write_text(text + 'exclude = ["one.json"]\n')
    tilery.book(tmp_path / "one.toml").save(tmp_path / "one.json")
    one, two = (tilery.book(tmp_path / name).puzzles for name in ("one.toml", "two.toml"))
    images = {
        tilery.Tiling(np.rot90(grid, n))
        for each in one
        for grid in (each.regions, each.regions.T)
        for n in range(4)
    }
    assert len(two) == 6 and not images & {tilery.Tiling(each.regions) for each in two}


@pytest.mark.parametrize(
    ("keys", "count", "expected"),
    [
        ({"paper": "6x9in"}, 1, ["pages, and Amazon KDP needs at least 24"]),
        ({"paper": "a4"}, 18, []),
        ({"paper": "letter"}, 18, []),
        ({"paper": "a3"}, 18, ["11.69 in wide", "16.54 in high"]),
        ({"paper": "3.9x5.9in"}, 18, ["3.9 in wide", "5.9 in high"]),
        pytest.param({"paper": "letter"}, 580, ["at most 590 on letter paper"], marks=pytest.mark.thorough),
    ],
)
def test_a_book_says_where_it_passes_the_printers_limits(keys, count, expected):
    _, warnings = saved(
        book_of(SMALL | {"size": 4, "count": count, "per_page": 1, "distinct": False}, **keys)
    )
    assert len(warnings) == len(expected) and all(map(str.__contains__, warnings, expected))


def test_no_grey_is_lighter_than_the_printer_allows():
    reader = PdfReader(saved(book_of(SMALL | {"size": 7}, style="grey"))[0])
    operations = [each for page in reader.pages for each in page.get_contents().operations]
    greys = {float(values[0]) for values, operator in operations if operator in (b"g", b"G")}
    assert len(greys) > 5 and max(greys) <= 0.9


def test_the_rules_teach_just_the_techniques_that_the_puzzles_need():
    sections = (
        SMALL | {"size": 6, "difficulty": "hard"},
        {"title": "F", "kind": "fillomino", "board": 6, "count": 1},
    )
    book = book_of(*sections)
    file, _ = saved(book)
    lines = {line.lower() for text in page_texts(file) for line in text.splitlines()}
    known = {name.lower() for kind in tilery.puzzle_kinds() for name in tilery.puzzle_kind(kind).techniques}
    needed = {step.technique.lower() for puzzle in book.puzzles for step in puzzle.solve(steps=True).steps}
    assert lines & known == needed < known
    lessons = read_pages(file)[1][3 : json.loads(saved(book, "json")[0].getvalue())[0]["page"] - 1]
    assert (
        sum(len(page.grids) for page in lessons) >= len(needed) + 4
    )  # Each kind has a puzzle and its solution.


def test_large_print_solutions_fill_their_pages_with_level_and_centred_digits():
    section = {"title": "S", "kind": "jigsaw", "count": 16, "approximate": True}
    pages = read_pages(saved(book_of(section, paper="letter", large_print=True))[0])[1]
    solved = [[grid for grid in page.grids if len(grid.numbers) == 81] for page in pages]
    assert [len(grids) for grids in solved if grids] == [4, 6, 6]
    for grid in (grid for grids in solved for grid in grids):
        cell, (size,) = (grid.right - grid.left) / 9, {word.size for word in grid.numbers}
        middles = [
            (word.x + word.width / 2 - grid.left, word.y - 0.365 * size - grid.top) for word in grid.numbers
        ]
        assert size >= 16 and np.divide(middles, cell) % 1 == pytest.approx(0.5, abs=0.01)


def test_every_printed_word_has_a_key():
    """With each key's text replaced by a Greek letter, no Latin letter is left."""
    words = {key: "λ " + " ".join(re.findall(r"\{\w+\}", text)) for key, text in english_words().items()}
    sections = [
        SMALL | {"title": "α", "size": 6, "difficulty": ["easy", "medium", "hard", "expert"], "count": 1},
        SMALL | {"title": "β", "diagonals": True, "count": 1},
        {"title": "γ", "kind": "fillomino", "board": 6, "count": 1},
    ]
    file, warnings = saved(book_of(*sections, title="Ω", links=True, words=words))
    assert not re.findall("[A-Za-z]+", " ".join(page_texts(file))) and "English" not in str(warnings)


def test_the_words_that_are_left_in_english_are_named():
    file, warnings = saved(book_of(SMALL, words={"Solutions": "Lösungen", "how-to-solve": "{kind} = 100%"}))
    text = " ".join(page_texts(file))
    assert "Lösungen" in text and "Jigsaw sudoku = 100%" in text
    left = warnings[-1].split("English: ")[1].split(", ")
    assert {"contents", "hidden_single_text"} <= set(left) and not {"solutions", "fillomino"} & set(left)


def test_a_rare_rule_has_a_key_of_its_own(tmp_path):
    (tmp_path / "own.txt").write_text("2.?/..2/31.")
    book = book_of(
        {"title": "S", "file": str(tmp_path / "own.txt")}, words={"fillomino_rare_rule": "Wildcard!"}
    )
    assert "Wildcard!" in " ".join(page_texts(saved(book)[0]))


@pytest.mark.thorough
def test_the_german_example_has_no_english_word_and_passes_no_limit():
    file, warnings = saved(tilery.book(GERMAN))
    printed = set(re.findall(r"[^\W\d]+", " ".join(page_texts(file))))
    assert warnings == [] and printed <= set(re.findall(r"[^\W\d]+", GERMAN.read_text("utf-8")))
    # The examples name the cells and the numbers of their figures, so a translation must keep those.
    for key, text in tomllib.loads(GERMAN.read_text("utf-8"))["words"].items():
        if re.search(r"_example$|_step_\d$", key):
            assert set(re.findall(r"\d(?:\D\d)?", re.sub(r"[rcZS](?=\d)", "-", text))) == set(
                re.findall(r"\d(?:\D\d)?", re.sub(r"[rc](?=\d)", "-", english_words()[key]))
            ), key


@pytest.mark.parametrize(
    ("keys", "section", "message"),
    [
        ({"words": "de"}, {}, "key 'words' must be a table"),
        (
            {"words": {"contnets": "Inhalt"}},
            {},
            "key 'words': unknown key 'contnets': did you mean 'contents'",
        ),
        ({"words": {"contents": 3}}, {}, "key 'words': 'contents' must be text"),
        ({"words": {"contents": " "}}, {}, "key 'words': 'contents' is empty"),
        ({"words": {"page": "Seite"}}, {}, "key 'words': 'page' must have just {page}"),
        ({"words": {"easy": "{page}"}}, {}, "key 'words': 'easy' must have no word in braces"),
        ({"words": {"chain_text": "漢"}}, {}, "key 'words': key 'chain_text': a PNG or PDF cannot show '漢'"),
        ({"words": {"easy": "легко"}, "font": LATIN_ONLY}, {}, "key 'easy': a PNG or PDF cannot show 'л'"),
        ({"copyright": "漢"}, {}, "key 'copyright': a PNG or PDF cannot show"),
        ({"copyright": "हिन्दी"[1:]}, {}, "key 'copyright': text whose letters are joined"),
        ({"copyright": 2027}, {}, "key 'copyright' must be text"),
        ({"copyright": "line\n" * 100}, {}, "key 'copyright' is too long"),
        ({}, {"count": [1, 2]}, "key 'count' has 2 numbers, but 'difficulty' names no grade"),
        ({}, {"count": [1], "difficulty": "easy,hard"}, "has 1 number, but 'difficulty' names 2 grades"),
        ({}, {"count": [1, 0], "difficulty": "easy,hard"}, "key 'count' must be at least 1"),
        ({}, {"needs": "luck"}, "key 'needs': unknown technique"),
        ({}, {"score": "high"}, "key 'score': cannot read"),
        ({}, {"exclude": "missing.json"}, "key 'exclude': "),
        ({"section": [PREFACE]}, {}, "a book needs puzzles"),
        ({"section": [PREFACE | {"per_page": 2}, SMALL]}, {}, "or only a 'title' and a 'text'"),
    ],
)
def test_a_mistake_is_named_before_any_puzzle_is_made(keys, section, message, monkeypatch):
    monkeypatch.setattr("tilery.books.book.make_section", lambda *_: pytest.fail("a puzzle was made"))
    with pytest.raises(tilery.InputError, match=re.escape(message)):
        saved(book_of(SMALL | section, **keys))
