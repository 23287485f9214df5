"""Pictures, read back: pixels from PNG, elements from SVG, and text, links and pixels from PDF."""

import io
import itertools
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pypdf
import pytest
from drawn import save_figures, sheet_diagram
from PIL import Image, ImageDraw

from tilery.formats.box_writers import text_drawing, text_drawings
from tilery.model.errors import InputError, LimitError, TileryError
from tilery.model.figure import UNKNOWN, Figure
from tilery.model.labels import components
from tilery.render.figures import neighbours
from tilery.render.scene import colours
from tilery.render.scene.lettering import BUNDLED_FONT, load_font
from tilery.render.style import STYLES, Style
from tilery.saving.drawing import MAX_FIGURES

AWKWARD = '<b>&"=1+1 Ünï'
SVG = "{http://www.w3.org/2000/svg}"
REGIONS = np.array([[0, 0, 0, 1], [0, 1, 1, 1], [2, 2, 3, 3], [2, 2, 3, 3]])
CLUES = np.array([[0, 0, 4, 3], [0, 0, 0, 1], [0, 2, 0, 0], [0, 0, 0, 0]])
ANSWERS = np.array([[2, 1, 4, 3], [3, 4, 2, 1], [1, 2, 3, 4], [4, 3, 1, 2]])
TILING = Figure(regions=REGIONS)
PUZZLE = Figure(
    regions=REGIONS,
    clues=CLUES,
    puzzle=True,
    grade="easy",
    rules="Fill the grid.",
    link="https://example.org/p?load=a+b%2F(c)",
    solution=Figure(regions=REGIONS, clues=CLUES, answers=ANSWERS),
)
# One region round both another region and a hole, on a board with a corner cut off.
NESTED = np.array([[0, 0, 0, 0, 0, 1], [0, 2, 0, -1, 0, 1], [0, 0, 0, 0, 0, -1]])


def random_tiling(rows, cols, seed, holes=0.0):
    generator = np.random.default_rng(seed)
    grid = np.where(generator.random((rows, cols)) < holes, -1, generator.integers(0, 3, (rows, cols)))
    grid[0, 0] = grid[-1, -1] = 0  # so that the rim shows where the board is
    return components(grid)


def pixels(figure, **options):
    return np.asarray(sheet_diagram([figure]).image(**options)).astype(int)


class Reading:
    """A picture of one board, located by nothing but its own black rim."""

    def __init__(self, picture, shape):
        self.picture = np.asarray(picture)[..., :3].astype(int)
        self.black = self.picture.max(axis=2) < 50
        ys, xs = np.nonzero(self.black)
        rows, self.cols = self.shape = shape
        first_cell = xs.min() + (xs.max() - xs.min()) // self.cols // 2
        self.rim = int(np.argmin(self.black[ys.min() :, first_cell]))
        self.cell = (xs.max() + 1 - xs.min() - self.rim) / self.cols
        self.top, self.left = ys.min() + self.rim / 2, xs.min() + self.rim / 2
        assert (ys.max() + 1 - ys.min() - self.rim) / rows == pytest.approx(self.cell, abs=0.5)

    def place(self, row, col):
        return int(self.top + row * self.cell), int(self.left + col * self.cell)

    def fill(self, row, col):
        return tuple(self.picture[self.place(row + 0.15, col + 0.15)])

    def check_walls(self, labels):
        padded = np.pad(labels, 1, constant_values=-1)
        for row, col in np.ndindex(len(labels) + 1, self.cols + 1):
            here, above, left = padded[row + 1, col + 1], padded[row, col + 1], padded[row + 1, col]
            for along in (0.2, 0.5, 0.8):
                if col < self.cols:
                    assert self.black[self.place(row, col + along)] == (here != above), (row, col)
                if row < len(labels):
                    assert self.black[self.place(row + along, col)] == (here != left), (row, col)


def pdf_text(path):
    return [page.extract_text() for page in pypdf.PdfReader(path, strict=True).pages]


def svg_texts(path):
    return [element.text for element in ElementTree.parse(path).iter(f"{SVG}text")]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    "labels",
    [REGIONS, NESTED, np.zeros((1, 1), int)]
    + [random_tiling(*shape, seed=1) for shape in [(9, 9), (16, 16), (5, 100), (7, 1)]]
    + [random_tiling(8, 11, seed=2, holes=0.2)],
    ids=lambda labels: "x".join(map(str, labels.shape)),
)
def test_walls_stand_exactly_where_regions_differ(labels, style, tmp_path):
    save_figures([Figure(regions=labels)], tmp_path / "a.png", Style(style=style))
    reading = Reading(Image.open(tmp_path / "a.png"), labels.shape)
    reading.check_walls(labels)
    if style != "colour":
        assert np.ptp(reading.picture, axis=2).max() == 0
    fills = {cell: reading.fill(*cell) for cell in np.ndindex(labels.shape) if labels[cell] >= 0}
    for (row, col), fill in fills.items():
        assert (fill == colours.WHITE) == (style == "line")
        for other in {(row + 1, col), (row, col + 1)} & fills.keys() if style != "line" else ():
            assert (fills[other] == fill) == (labels[other] == labels[row, col])


def test_the_pixel_reader_notices_a_wrong_wall():
    with pytest.raises(AssertionError):
        Reading(pixels(TILING), (4, 4)).check_walls(REGIONS.T)


@pytest.mark.parametrize("cell_size", [12, 25, 41, 108])
def test_walls_are_much_heavier_than_cell_lines(cell_size):
    reading = Reading(pixels(TILING, style="line", cell_size=cell_size), (4, 4))
    assert reading.cell == cell_size

    def ink(col):
        y, x = reading.place(0.5, col)
        return (255 - reading.picture[y, x - cell_size // 3 : x + cell_size // 3, 0]).sum()

    assert 0 < 4 * ink(1) < ink(3)


def test_corners_are_anti_aliased():
    corner = pixels(TILING, style="line")[:40, :40, 0]
    assert len(np.unique(corner)) > 4


def test_six_colours_suffice_where_reading_order_fails():
    # A row of single cells uses up the colours, and the bar below it touches them all.
    tilings = [random_tiling(40, 40, seed) for seed in range(3)]
    for labels in tilings:
        labels[0], labels[1] = 10_000 + np.arange(40), 20_000
    tilings = [components(labels) for labels in tilings]
    assert max(neighbours._greedy(tilings[0], range(tilings[0].max() + 1), True)) == 6
    for labels, spread in itertools.product(tilings, (True, False)):
        shades = neighbours.colour_regions(labels, spread=spread)
        assert shades.min() == 0 and shades.max() < 6
        assert np.array_equal(components(shades), labels)


@pytest.mark.parametrize(
    "eye",  # Machado, Oliveira and Fernandes (2009), at full severity
    [
        np.eye(3),
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
        [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
    ],
    ids=["typical", "protanopia", "deuteranopia", "tritanopia"],
)
def test_colours_stay_apart_for_colour_blind_readers(eye):
    seen = np.clip(((np.array(colours.COLOURS[:6]) / 255 + 0.055) / 1.055) ** 2.4 @ np.transpose(eye), 0, 1)
    to_xyz = [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]]
    x, y, z = np.cbrt(to_xyz @ seen.T)
    lab = np.stack([116 * y, 500 * (x - y), 200 * (y - z)], axis=1)
    assert min(np.linalg.norm(a - b) for a, b in itertools.combinations(lab, 2)) > 12


def test_holes_are_empty_and_never_pass_for_regions():
    clear = pixels(Figure(regions=NESTED), transparent=True)
    reading = Reading(np.where(clear[..., 3:] == 255, clear, 255), NESTED.shape)
    for row, col in np.ndindex(NESTED.shape):
        assert clear[reading.place(row + 0.5, col + 0.5)][3] == (255 if NESTED[row, col] >= 0 else 0)
    assert clear[0, 0, 3] == 0

    line_art = Reading(pixels(Figure(regions=NESTED), style="line"), NESTED.shape)

    def is_blank(row, col):
        (top, left), (bottom, right) = (
            line_art.place(row + 0.2, col + 0.2),
            line_art.place(row + 0.8, col + 0.8),
        )
        return line_art.picture[top:bottom, left:right].min() == 255

    assert is_blank(1, 1) and is_blank(2, 5) and not is_blank(1, 3)


def test_a_puzzle_without_regions_has_only_a_rim():
    figure = Figure(clues=np.zeros(NESTED.shape, int), holes=NESTED < 0)
    Reading(pixels(figure), NESTED.shape).check_walls(np.minimum(NESTED, 0))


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


def test_labels(tmp_path):
    figures = [Figure(regions=NESTED, rank=10**30), replace(TILING, rank=7, caption="mine", grade="hard")]
    for labels, expected in [
        ("", ["mine"]),
        ("sizes", ["13", "2", "1", "4", "4", "4", "4", "mine"]),
        ("numbers,grades", ["1", "2 · mine · hard"]),
    ]:
        save_figures(figures, tmp_path / "a.svg", Style(labels=labels))
        assert svg_texts(tmp_path / "a.svg") == expected
    save_figures(figures, tmp_path / "a.svg", Style(labels=["ranks"], caption=""))
    assert "".join(svg_texts(tmp_path / "a.svg")) == f"{10**30}7"
    with pytest.raises(InputError, match="has no rank"):
        pixels(TILING, labels="ranks")


def test_a_sheet_shows_every_tiling_in_reading_order():
    tilings = [random_tiling(3, 5, seed) for seed in range(7)]
    picture = np.asarray(sheet_diagram(Figure(regions=t) for t in tilings).image(columns=3))

    def bands(inked):
        ends = np.flatnonzero(np.diff(inked)).reshape(-1, 2)
        return [slice(start - 2, stop + 3) for start, stop in ends]

    inked = picture.min(axis=2) < 255
    panels = [picture[ys, xs] for ys in bands(inked.any(axis=1)) for xs in bands(inked[ys].any(axis=0))]
    for panel, labels in zip(panels, tilings, strict=True):
        Reading(panel, labels.shape).check_walls(labels)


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


@pytest.mark.parametrize("suffix", ["png", "svg", "pdf"])
def test_the_same_figure_gives_the_same_file(suffix, tmp_path):
    for name in "ab":
        save_figures([PUZZLE], tmp_path / f"{name}.{suffix}")
    assert (tmp_path / f"a.{suffix}").read_bytes() == (tmp_path / f"b.{suffix}").read_bytes()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"style": "neon"}, "colour, grey, line"),
        ({"labels": "sizes,areas"}, "areas"),
        ({"paper": "6x9"}, "with their unit"),
        ({"paper": "6x9mm"}, "from 50 to 5,080 mm"),
        ({"cell_size": 0}, "cell_size"),
        ({"cell_size": 2.5}, "whole number"),
        ({"dpi": "300"}, "dpi"),
        ({"columns": -1}, "columns"),
        ({"title": "x" * 1001}, "title"),
        ({"paper": "fit", "per_page": 2}, "fit"),
        ({"colour": "red"}, "unknown option"),
        ({"per_page": 2}, r"must be a \.pdf"),
    ],
)
def test_bad_options_name_their_cause(options, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        save_figures([TILING], tmp_path / "a.png", Style(**options))


def test_refusals_leave_an_earlier_file_alone(tmp_path):
    path = tmp_path / "a.png"
    path.write_text("earlier")
    for figures, style, error, cause in [
        ([TILING], Style(cell_size=5000), LimitError, "pixels"),
        (itertools.repeat(TILING), Style(), LimitError, f"{MAX_FIGURES:,} figures"),
        (itertools.repeat(Figure(regions=np.zeros((1000, 1000), int))), Style(), LimitError, "cells"),
        ([], Style(), TileryError, "nothing to draw"),
        ([replace(PUZZLE, solution=None)], Style(solutions=True), TileryError, "puzzle 1"),
    ]:
        with pytest.raises(error, match=cause):
            save_figures(figures, path, style)
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "earlier"
    for wrong, cause in (("a.gif", r"\.png, \.svg, \.pdf or \.tex"), ("none/a.png", "no folder")):
        with pytest.raises(InputError, match=cause):
            save_figures([TILING], tmp_path / wrong)


def test_text_drawings():
    assert text_drawing(Figure(regions=NESTED)).splitlines() == [
        "┌───────────────────┬───┐",
        "│                   │   │",
        "│   ┌───┐   ┌───┐   │   │",
        "│   │   │   │░░░│   │   │",
        "│   └───┘   └───┘   ├───┘",
        "│                   │░░░",
        "└───────────────────┘",
    ]
    assert text_drawing(Figure(clues=[[12, 0], [UNKNOWN, 1234]])).splitlines() == [
        "┌─────────┐",
        "│ 12   ·  │",
        "│         │",
        "│ ?   1234│",
        "└─────────┘",
    ]
    batch = np.stack([random_tiling(3, 5, seed) for seed in range(5)])
    assert text_drawings(batch) == [text_drawing(Figure(regions=labels)) for labels in batch]
    assert text_drawings(batch[:0]) == []


def test_a_plain_png_loads_no_font_or_pdf_library(tmp_path):
    script = (
        "import sys; from tilery import Tiling\n"
        "assert 'PIL' not in sys.modules\n"
        "Tiling([[0, 1]]).save(sys.argv[1])\n"
        "from tilery.render.scene.lettering import load_font\n"
        "assert 'reportlab' not in sys.modules and not load_font.cache_info().misses"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path / "a.png"], check=True)
