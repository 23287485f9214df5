"""Pictures at true size, posters, TikZ and matplotlib, each read back by a program that is not ours."""

import io
import re
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pypdf
import pytest
from PIL import Image
from read_back import NESTED, SVG, Reading, pdf_text

import tilery

AWKWARD = r"50% & $x_1$ \input{a} =1+1"
TILING = tilery.Tiling(NESTED)
needs_poppler = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs pdftoppm (poppler-utils)")
needs_tex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex, with TikZ")


def printed(path, dpi):
    result = subprocess.run(["pdftoppm", "-r", str(dpi), path], capture_output=True, check=True)
    return Image.open(io.BytesIO(result.stdout))


def compiled(path):
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape", path.name]
    result = subprocess.run(command, cwd=path.parent, capture_output=True, text=True, errors="replace")
    assert result.returncode == 0, result.stdout[-2000:]
    return path.with_suffix(".pdf")


@pytest.mark.parametrize(("size", "millimetres"), [("7.3mm", 7.3), ("2 cm", 20), ("0.5in", 12.7)])
def test_an_svg_for_a_cutter_has_true_size_and_only_the_walls(size, millimetres):
    svg = tilery.Tiling("A" * 50 + "B" * 50).svg(cell_size=size, style="line", no_grid=True, transparent=True)
    root = ElementTree.fromstring(svg)
    *regions, walls = root
    assert [(path.get("fill"), path.get("stroke")) for path in regions] == [("none", None)] * 2
    assert walls.tag == f"{SVG}path" and root.get("width").endswith("mm")
    scale = float(root.get("width")[:-2]) / float(root.get("viewBox").split()[2])
    lines = np.array(re.findall(r"[\d.]+", walls.get("d")), float).reshape(-1, 4) * scale
    assert len(lines) == 5  # so no line is cut twice
    assert np.ptp(lines[:, ::2]) == pytest.approx(100 * millimetres, abs=0.02)
    assert np.ptp(lines[:, 1::2]) == pytest.approx(millimetres, abs=0.02)


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.svg", {"cell_size": "8 furlongs"}, "such as 8mm"),
        ("a.svg", {"cell_size": "0mm"}, "such as 8mm"),
        ("a.svg", {"cell_size": "0.01mm"}, "from 2 to"),
        ("a.pdf", {"cell_size": "100cm"}, "200 inches"),
        ("a.tex", {"cell_size": "100cm"}, "200 inches"),
        ("a.pdf", {"cell_size": "5cm", "paper": "a4"}, "does not fit"),
        ("a.pdf", {"cell_size": "5mm", "per_page": 2}, "sizes its own cells"),
    ],
)
def test_a_length_that_cannot_be_kept_is_refused(name, options, cause, tmp_path):
    with pytest.raises(tilery.TileryError, match=cause):
        TILING.save(tmp_path / name, **options)


@needs_poppler
def test_a_poster_is_the_figure_alone(tmp_path):
    path = tmp_path / "a.pdf"
    TILING.save(path, paper="24x18in")
    assert pdf_text(path) == [""]
    assert list(pypdf.PdfReader(path).pages[0].mediabox) == [0, 0, 24 * 72, 18 * 72]
    reading = Reading(printed(path, 30), NESTED.shape)
    reading.check_walls(NESTED)
    assert 6 * reading.cell > 0.85 * 24 * 30
    assert reading.place(1.5, 3) == pytest.approx((9 * 30, 12 * 30), abs=2)
    TILING.save(path, paper="a5", cell_size="20mm")
    assert Reading(printed(path, 127), NESTED.shape).cell == pytest.approx(100, abs=0.3)
    TILING.save(path, paper="a2", title="Mine")
    assert pdf_text(path)[0].strip() == "Mine"


@pytest.mark.thorough
@needs_tex
@needs_poppler
def test_tikz_compiles_as_it_is_and_looks_like_the_png(tmp_path):
    TILING.save(tmp_path / "a.tex")
    drawn = np.asarray(TILING.image()).astype(int)
    page = np.asarray(printed(compiled(tmp_path / "a.tex"), 300))[: len(drawn), : drawn.shape[1]]
    assert len(pdf_text(tmp_path / "a.pdf")) == 1
    Reading(page, NESTED.shape).check_walls(NESTED)
    assert (abs(page - drawn).max(axis=2) > 100).mean() < 0.02


@needs_tex
def test_tikz_goes_into_a_document_and_text_stays_text(cli, tmp_path):
    more = '#1 ~ ^^41 <a|b> "q" -- !` é×…·}'
    options = "--title", AWKWARD, "--caption", more, "--label", "sizes"
    assert cli("sample", "6x6", "--size", 6, "--seed", 1, *options, "-o", tmp_path / "b.tex").status == 0
    family = tilery.tilings(4, 4, size=4, wrap="cylinder")
    family.heat_map().save(tmp_path / "c.tex")
    family.chart("walls").save(tmp_path / "d.tex")
    (tmp_path / "a.tex").write_text(r"\errmessage{The title was run as TeX}")
    (tmp_path / "paper.tex").write_text(
        r"\documentclass{article}\usepackage{tikz}\begin{document}"
        r"\input{b}\par\input{c}\par\input{d}\par The end.\end{document}"
    )
    text = re.sub(r"\s", "", "".join(pdf_text(compiled(tmp_path / "paper.tex"))))
    # TeX draws the underscore as a rule.
    assert AWKWARD.replace(" ", "").replace("_", "") in text and "Theend." in text
    assert "666666" in text and '<a|b>"q"--' in text


@pytest.mark.thorough
def test_matplotlib_gets_vectors_in_units_of_cells():
    figures = pytest.importorskip("matplotlib.figure")
    for inches in (3, 6):
        figure = figures.Figure(figsize=(inches, inches))
        ax = figure.subplots()
        assert TILING.plot(ax) is ax and not ax.images
        figure.savefig(file := io.BytesIO(), format="png", dpi=100)
        reading = Reading(picture := Image.open(file), NESTED.shape)
        reading.check_walls(NESTED)
        assert reading.rim == pytest.approx(0.085 * reading.cell, abs=1.5)
        x, y = ax.transData.transform((5, 2))
        assert reading.place(2, 5) == pytest.approx((picture.height - y, x), abs=2)
    TILING.plot(ax, title=AWKWARD + r" $\nothing$", labels="sizes")
    figure.savefig(file := io.BytesIO(), format="svg")
    assert b"<image" not in file.getvalue()
