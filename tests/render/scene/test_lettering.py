"""Fonts, and users' text in pictures."""

from dataclasses import replace

import pytest
from drawn import save_figures
from read_back import PUZZLE, TILING, pdf_text, pixels, svg_texts

from tilery.model.errors import InputError
from tilery.render.style import Style


def test_the_bundled_font_has_european_letters(tmp_path):
    title = "Łódź Ελλάδα Судоку 9×9 ≤ ∞"
    save_figures([TILING], tmp_path / "a.pdf", Style(title=title + " U\u0308"))
    assert title + " Ü" in pdf_text(tmp_path / "a.pdf")[0]


@pytest.mark.parametrize(("text", "cause"), [("数独", r"U\+6570.*`font`"), ("סודוקו", "right-to-left")])
def test_text_that_would_come_out_wrong_is_refused_except_in_svg(text, cause, tmp_path):
    for name in ("a.png", "a.pdf"):
        with pytest.raises(InputError, match=cause):
            save_figures([TILING], tmp_path / name, Style(title=text))
        with pytest.raises(InputError, match=cause):
            save_figures([replace(TILING, caption=text)], tmp_path / name)
    assert not list(tmp_path.iterdir())
    save_figures([TILING], tmp_path / "a.svg", Style(title=text))
    assert svg_texts(tmp_path / "a.svg") == [text]


def test_another_font_can_be_used(tmp_path):
    import reportlab

    font = f"{reportlab.__path__[0]}/fonts/VeraBd.ttf"
    assert (pixels(PUZZLE, font=font) < 50).sum() > (pixels(PUZZLE) < 50).sum()
    save_figures([PUZZLE], tmp_path / "a.pdf", Style(font=font))
    assert b"VeraSans-Bold" in (tmp_path / "a.pdf").read_bytes()
    for wrong, cause in ((tmp_path / "none.ttf", "no such file"), (tmp_path / "a.pdf", "not a TrueType")):
        with pytest.raises(InputError, match=cause):
            save_figures([TILING], tmp_path / "b.svg", Style(font=wrong))


@pytest.mark.parametrize("text", ["word " * 150, "W" * 400])
def test_long_text_stays_inside_the_picture(text):
    picture = pixels(replace(TILING, rank=10**5000), title=text, caption=text, labels="ranks")
    assert picture[[0, -1]].min() == picture[:, [0, -1]].min() == 255
    assert len(picture) > len(pixels(TILING, title="W", caption="W"))
