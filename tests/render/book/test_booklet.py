"""Booklets, read back from their PDFs."""

import io
import re

import pypdf
import pytest
from drawn import save_figures
from printed import read_pages
from read_back import ANSWERS, PUZZLE, pdf_text

import tilery
from tilery.render.style import Style


@pytest.mark.parametrize(
    ("paper", "size"), [(None, (595.3, 841.9)), ("Letter", (612, 792)), ("8x10in", (576, 720))]
)
def test_booklet(paper, size, tmp_path):
    path = tmp_path / "book.pdf"
    save_figures([PUZZLE] * 9, path, Style(title="Nine", paper=paper, per_page=4))
    pages, texts = pypdf.PdfReader(path).pages, pdf_text(path)
    assert [text.count("· easy") for text in texts] == [4, 4, 1, 9]
    assert ["Solutions" in text for text in texts] == [False, False, False, True]
    assert [len(page.get("/Annots", ())) for page in pages] == [4, 4, 1, 0]
    for number, (page, text) in enumerate(zip(pages, texts, strict=True), 1):
        assert (page.mediabox.width, page.mediabox.height) == pytest.approx(size, abs=0.1)
        assert text.startswith("Nine") and text.split()[-1] == str(number)
        for link in page.get("/Annots", ()):
            assert link["/A"]["/URI"] == PUZZLE.link
            left, bottom, right, top = link["/Rect"]
            assert 0 < left < right < size[0] and 0 < bottom < top < size[1]
    assert "Fill the grid." in texts[0] and "9 · easy" in texts[2]
    assert re.sub(r"\s", "", texts[0]).count("Playonline") == 4
    assert re.sub(r"\s", "", texts[0]).count("easyPlayonline4312") == 4
    assert re.sub(r"\s", "", texts[3]).count("".join(map(str, ANSWERS.ravel()))) == 9

    save_figures([PUZZLE] * 9, path, Style(paper=paper, per_page=4, solutions=False))
    assert len(pdf_text(path)) == 3


def test_a_booklet_names_each_kind_and_gives_a_page_only_the_rules_that_it_needs():
    puzzles = [*tilery.jigsaws(3, 5, seed=1), tilery.fillomino(4, seed=1)]
    tilery.save(puzzles, file := io.BytesIO(), format="pdf", paper="6x9in", per_page=2, author="Zoë")
    reader, (first, second, _) = read_pages(file)
    assert (first.width, first.height, reader.metadata.author) == (432, 648, "Zoë")
    assert "Jigsaw sudoku: Fill" in first.text and "Fillomino" not in first.text
    starts = [word.text for word in second.words]
    for start in ("Jigsaw sudoku: Fill", "Fillomino: Divide"):
        assert any(text.startswith(start) for text in starts), start
    assert starts.index("Jigsaw sudoku") < starts.index("Fillomino")  # above each grid
