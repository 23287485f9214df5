"""PNG, SVG and PDF files, each read back by a program that is not ours."""

import io
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pypdf
import pytest
from drawn import save_figures
from PIL import Image, ImageDraw
from read_back import (
    ANSWERS,
    AWKWARD,
    CLUES,
    PUZZLE,
    SVG,
    TILING,
    Reading,
    pdf_text,
    pixels,
    random_tiling,
    svg_texts,
)

from tilery.model.figure import UNKNOWN, Figure
from tilery.render.scene.lettering import BUNDLED_FONT, load_font
from tilery.render.style import STYLES, Style


def test_corners_are_anti_aliased():
    corner = pixels(TILING, style="line")[:40, :40, 0]
    assert len(np.unique(corner)) > 4


def test_png_holds_the_right_digits():
    def shape_of(ink):
        return np.asarray(ink.crop(ink.getbbox()).resize((12, 16))).astype(int)

    models = {}
    for digit in range(1, 10):
        ink = Image.new("L", (100, 100))
        ImageDraw.Draw(ink).text((5, 5), str(digit), 255, load_font(str(BUNDLED_FONT), 70))
        models[digit] = shape_of(ink)
    for solutions, expected in ((False, CLUES), (True, ANSWERS)):
        reading = Reading(pixels(PUZZLE, style="line", solutions=solutions), (4, 4))
        read = np.zeros((4, 4), int)
        for row, col in np.ndindex(4, 4):
            (top, left), (bottom, right) = (
                reading.place(row + 0.1, col + 0.1),
                reading.place(row + 0.9, col + 0.9),
            )
            ink = reading.picture[top:bottom, left:right, 0] < 170
            if ink.any():
                seen = shape_of(Image.fromarray(ink.astype(np.uint8) * 255))
                read[row, col] = min(models, key=lambda digit: abs(models[digit] - seen).sum())
        assert np.array_equal(read, expected)


def test_svg_holds_the_right_digits_and_walls(tmp_path):
    labels = random_tiling(5, 7, seed=3)
    clues = np.random.default_rng(3).choice([0, 0, UNKNOWN, 3, 16, 120], labels.shape)
    save_figures([Figure(regions=labels, clues=clues)], tmp_path / "a.svg", Style(cell_size=100))
    root = ElementTree.parse(tmp_path / "a.svg").getroot()
    (outline,) = (path.get("d") for path in root.iter(f"{SVG}path") if path.get("stroke") == "#000000")
    lines = np.array(re.findall(r"[\d.]+", outline), float).reshape(-1, 4)
    origin = lines.min()
    right, below = np.ones((5, 6), bool), np.ones((4, 7), bool)  # true where no wall is drawn
    for x0, y0, x1, y1 in ((lines - origin) / 100).astype(int):
        if x0 == x1 and 0 < x0 < 7:
            right[y0:y1, x0 - 1] = False
        elif y0 == y1 and 0 < y0 < 5:
            below[y0 - 1, x0:x1] = False
    assert np.array_equal(right, labels[:, 1:] == labels[:, :-1])
    assert np.array_equal(below, labels[1:] == labels[:-1])
    read = np.zeros_like(clues)
    for text in root.iter(f"{SVG}text"):
        row, col = (int((float(text.get(axis)) - origin) // 100) for axis in "yx")
        read[row, col] = UNKNOWN if text.text == "?" else int(text.text)
    assert np.array_equal(read, clues)


def test_pdf_holds_the_right_digits_in_an_embedded_font(tmp_path):
    path = tmp_path / "a.pdf"
    save_figures([PUZZLE], path, Style(paper="fit", cell_size=300, solutions=True))
    (page,) = pypdf.PdfReader(path).pages
    assert re.sub(r"\s", "", page.extract_text()) == "".join(map(str, ANSWERS.ravel()))
    assert page.mediabox.width == pytest.approx(4.4 * 72)
    for font in page["/Resources"]["/Font"].values():
        assert "/FontFile2" in font["/FontDescriptor"]


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs pdftoppm (poppler-utils)")
@pytest.mark.parametrize("style", STYLES)
def test_pdf_prints_as_the_png_looks(style, tmp_path):
    labels = random_tiling(6, 9, seed=4, holes=0.15)
    figure = Figure(regions=labels, clues=np.where(labels % 3 == 0, 8, 0))
    save_figures([figure], tmp_path / "a.pdf", Style(style=style))
    printed = subprocess.run(["pdftoppm", "-r", "300", tmp_path / "a.pdf"], capture_output=True, check=True)
    assert not printed.stderr
    drawn = pixels(figure, style=style)
    page = np.asarray(Image.open(io.BytesIO(printed.stdout)))[: drawn.shape[0], : drawn.shape[1]]
    Reading(page, labels.shape).check_walls(labels)
    assert (abs(page - drawn).max(axis=2) > 40).mean() < 0.035


def test_awkward_text_stays_text(tmp_path):
    figure = replace(PUZZLE, caption="</svg>(a\\)\x00\ud800")
    for name in ("a.svg", "a.pdf"):
        save_figures([figure], tmp_path / name, Style(title=AWKWARD))
    assert {AWKWARD, "</svg>(a\\)"} <= set(svg_texts(tmp_path / "a.svg"))
    assert ElementTree.parse(tmp_path / "a.svg").findtext(f"{SVG}title") == AWKWARD
    assert AWKWARD in pdf_text(tmp_path / "a.pdf")[0] and "</svg>(a\\)" in pdf_text(tmp_path / "a.pdf")[0]
    assert pypdf.PdfReader(tmp_path / "a.pdf").metadata.title == AWKWARD


def test_dpi_sets_the_size_on_paper(tmp_path):
    style = Style(cell_size=50, dpi=100)
    for suffix in ("png", "svg", "pdf"):
        save_figures([TILING], tmp_path / f"a.{suffix}", style)
    image = Image.open(tmp_path / "a.png")
    assert image.info["dpi"] == pytest.approx((100, 100), abs=0.1)
    points = pytest.approx(image.width * 0.72)
    assert float(ElementTree.parse(tmp_path / "a.svg").getroot().get("width").removesuffix("pt")) == points
    assert pypdf.PdfReader(tmp_path / "a.pdf").pages[0].mediabox.width == points
    assert Reading(pixels(TILING, dpi=600), (4, 4)).cell == 2 * Reading(pixels(TILING), (4, 4)).cell


@pytest.mark.parametrize("suffix", ["png", "svg", "pdf"])
def test_the_same_figure_gives_the_same_file(suffix, tmp_path):
    for name in "ab":
        save_figures([PUZZLE], tmp_path / f"{name}.{suffix}")
    assert (tmp_path / f"a.{suffix}").read_bytes() == (tmp_path / f"b.{suffix}").read_bytes()


def test_a_plain_png_loads_no_font_or_pdf_library(tmp_path):
    script = (
        "import sys; from tilery import Tiling\n"
        "assert 'PIL' not in sys.modules\n"
        "Tiling([[0, 1]]).save(sys.argv[1])\n"
        "from tilery.render.scene.lettering import load_font\n"
        "assert 'reportlab' not in sys.modules and not load_font.cache_info().misses"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path / "a.png"], check=True)
