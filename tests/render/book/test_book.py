"""A book's PDF, read back as a printer and a reader would."""

import io
import itertools
import re

import numpy as np
import pytest
from jigsaws import is_filling
from printed import Page, read_pages
from pypdf import PdfReader

import tilery
from tilery.books.lessons import examples

ODD_TEXT = r"50% & $x_1$ \input{a} =1+1"
SECTIONS = [
    {"title": "Small", "kind": "jigsaw", "count": 3, "size": 6, "difficulty": ["easy", "medium"]},
    {"title": ODD_TEXT, "text": "Some words. " * 9, "kind": "fillomino", "count": 3, "board": "3x5"},
]
BOOKS = {
    "paperback": ({"paper": "6x9in"}, (432, 648), 7),
    "large print": ({"paper": "letter", "large_print": True, "style": "grey"}, (612, 792), 16),
}


def make(sections=SECTIONS, **keys):
    book = tilery.book({"title": "Odd Shapes", "author": "Zoë", "seed": 1, "section": sections, **keys})
    book.save(file := io.BytesIO())
    return book, file


@pytest.fixture(scope="module", params=BOOKS)
def printed(request):
    keys, size, least_type = BOOKS[request.param]
    book, file = make(**keys)
    return book, *read_pages(file), size, least_type


def margins(page, number):
    """The inner and the outer margin of a page with this number, in inches."""
    left, right = min(page.xs) / 72, (page.width - max(page.xs)) / 72
    return (left, right) if number % 2 else (right, left)


def test_pages_have_the_size_and_mirrored_margins(printed):
    _, _, pages, size, _ = printed
    assert {(page.width, page.height) for page in pages} == {size}
    assert len(pages) % 2 == 0
    for number, page in enumerate(pages, 1):
        if number > 2 and page.words:
            inner, outer = margins(page, number)
            assert inner >= 0.375 and outer >= 0.25 and inner > outer + 0.1, number
            assert min(page.ys) >= 18 and max(page.ys) <= page.height - 18


def test_type_and_lines_are_printable(printed):
    _, _, pages, _, least_type = printed
    assert min(word.size for page in pages for word in page.words) >= least_type
    assert min(pen for page in pages for pen in page.pens) >= 0.75
    for page in pages:
        for font in page.source["/Resources"]["/Font"].values():
            assert font["/FontDescriptor"]["/FontFile2"].get_data()


def test_there_are_no_annotations_bookmarks_transparency_or_colour(printed):
    _, reader, pages, _, _ = printed
    assert not reader.outline and not reader.named_destinations
    for page in pages:
        assert "/Annots" not in page.source and "/Group" not in page.source
        assert "/ExtGState" not in page.source["/Resources"]
        assert not page.operators & {b"gs", b"rg", b"RG", b"Do"}
        assert "online" not in page.text


def test_no_words_overlap(printed):
    for page in printed[2]:
        for a, b in itertools.combinations(page.words, 2):
            beside = a.x + a.width <= b.x + 0.1 or b.x + b.width <= a.x + 0.1
            assert beside or a.y <= b.y - 0.75 * b.size or b.y <= a.y - 0.75 * a.size, (a, b)


def test_each_printed_solution_fits_its_puzzle_and_they_refer_to_each_other(printed):
    book, _, pages, _, _ = printed
    puzzles, solutions = {}, {}
    for number, page in enumerate(pages, 1):
        for grid in page.grids:
            words = ["", *(word.text for word in grid.words)]  # The walls that a hint finds have none.
            if match := re.fullmatch(r"(\d+) ~ [a-z]+", words[-1]):
                puzzles[int(match[1])] = grid, number
            elif words[-1].startswith("page "):
                solutions[int(words[-2])] = grid, number, int(words[-1][5:])
    assert list(puzzles) == list(solutions) == list(range(1, 10))
    for number, puzzle in enumerate(book.puzzles, 1):
        (asked, page), (solved, solution_page, referred_to) = puzzles[number], solutions[number]
        assert referred_to == page
        first, last = re.search(r"Solutions? on pages? (\d+)~?(\d*)", pages[page - 1].text).groups()
        assert int(first) <= solution_page <= int(last or first)
        clues, outlined = asked.read(*puzzle.clues.shape)
        numbers, regions = solved.read(*puzzle.clues.shape)
        assert np.array_equal(clues, puzzle.clues)
        assert np.array_equal(numbers[clues > 0], clues[clues > 0])
        if puzzle.kind == "jigsaw":
            assert np.array_equal(outlined, regions) and is_filling(regions, numbers)
        else:
            assert np.array_equal(np.bincount(regions.ravel())[regions], numbers)
            for axis in (0, 1):
                assert np.array_equal(np.diff(numbers, axis=axis) == 0, np.diff(regions, axis=axis) == 0)


def test_the_contents_lead_to_headings_and_other_pages_have_running_heads(printed):
    pages = printed[2]
    lines = re.findall(
        r"(.+?)(?: \(puzzles \d+~\d+\))?[ .]+ (\d+)(?: |$)", pages[2].text.split("Contents ")[1]
    )
    titles = ["How to solve: Jigsaw sudoku", "How to solve: Fillomino", "Small", ODD_TEXT, "Solutions"]
    assert [title for title, _ in lines] == titles
    opens = {int(page): title for title, page in lines}
    for number, page in enumerate(pages[3:], 4):
        if number in opens:
            part = opens[number]
            assert page.words[0].text == str(number)
            assert max(page.words, key=lambda word: -word.y).text == part
        elif page.words:
            assert [word.text for word in page.words[:2]] == [
                part if number % 2 else "Odd Shapes",
                str(number),
            ]
    assert f"Fillomino: rules on page {lines[1][1]}" in pages[int(lines[3][1]) - 1].text


def test_users_text_stays_text():
    reader = PdfReader(make(SECTIONS[1:], title=ODD_TEXT, subtitle="(a) <b>", author=ODD_TEXT)[1])
    assert reader.metadata.title == reader.metadata.author == ODD_TEXT
    assert " ".join(reader.pages[0].extract_text().split()) == f"{ODD_TEXT} (a) <b> {ODD_TEXT}"


def test_links_are_a_choice():
    reader = PdfReader(make(SECTIONS[:1], links=True)[1])
    contents = [link.get_object()["/Dest"][0] for link in reader.pages[2]["/Annots"]]
    assert [reader.get_page_number(page.get_object()) + 1 for page in contents] == [4, 6, 8]
    actions = [link.get_object().get("/A") for link in reader.pages[5]["/Annots"]]
    assert [action["/URI"][:8] for action in actions if action] == ["https://"] * 4


@pytest.mark.parametrize(
    ("count", "gutter"),
    [(150, 0.5), *(pytest.param(*case, marks=pytest.mark.thorough) for case in [(480, 0.75)])],
)
def test_a_thick_book_has_a_wider_gutter(count, gutter):
    section = {"title": "All", "kind": "jigsaw", "size": 4, "per_page": 1, "distinct": False}
    thin, thick = (PdfReader(make([section | {"count": n}], paper="a5")[1]) for n in (1, count))
    for number in (3, 4):
        before, after = (margins(Page(reader.pages[number - 1]), number) for reader in (thin, thick))
        assert after == pytest.approx((before[0] + gutter - 0.375, before[1]), abs=0.02)


@pytest.mark.parametrize("kind", examples())
def test_a_worked_example_has_one_solution_and_its_steps_are_true(kind):
    example = examples()[kind].puzzle
    assert example.solve().status == "unique"
    for step in examples()[kind].steps:
        entries = re.findall(r"(\d) in row (\d), column (\d)", step.replace("a star", "1"))
        assert entries or "Cross out" in step
        for number, row, col in np.array(entries, int):
            assert (example.clues[row - 1, col - 1], example.solution[row - 1, col - 1]) == (0, number)


def test_a_diagonal_jigsaw_has_a_rules_page_of_its_own():
    plain = {"title": "Plain", "kind": "jigsaw", "size": 5, "count": 1}
    _, pages = read_pages(make([plain, plain | {"title": "Crossed", "diagonals": True}])[1])
    assert "diagonal" not in pages[3].text.lower()
    assert "How to solve: Diagonal jigsaw sudoku" in pages[4].text and "marked diagonals" in pages[4].text
    assert "Diagonal jigsaw sudoku: rules on page 5" in pages[6].text
