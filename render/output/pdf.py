"""Scenes as PDF pages, through ReportLab, with the font embedded."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from typing import IO, Final
from urllib.parse import quote

from reportlab.lib.colors import Color
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from tilery.model.errors import InputError
from tilery.render.scene.colours import WHITE
from tilery.render.scene.lettering import check_letters, clean, font_path
from tilery.render.scene.marks import Boxes, Colour, Curve, Lines, Link, Mark, Point, Polygon, Scene, Text
from tilery.render.style import Style

LONGEST_PAGE = 14_400  # points; some readers refuse more
FILL_NON_ZERO: Final = 1  # the fill rule under which boxes that overlap stay filled


def write_pdf(pages: Iterable[Scene], file: IO[bytes], style: Style, dpi: int) -> None:
    font = embedded_font(font_path(style))
    # `invariant` leaves out the date, so that the same figure always gives the same file.
    canvas = Canvas(file, invariant=True, pageCompression=1, initialFontName=font)  # type: ignore[arg-type]
    canvas.setTitle(clean(style.title))
    canvas.setAuthor(clean(style.author))
    canvas.setSubject("")
    canvas.setCreator("Tilery")
    for number, scene in enumerate(pages, 1):
        scale = min(72 / dpi, LONGEST_PAGE / max(scene.width, scene.height))
        canvas.setPageSize((scene.width * scale, scene.height * scale))
        canvas.bookmarkPage(
            f"#{number}"
        )  # only a target for links, which is not written unless one leads here
        canvas.transform(scale, 0, 0, scale, 0, scene.height * scale)  # y runs up, so the page is at -y
        canvas.setLineCap(1)
        canvas.setLineJoin(1)
        if not style.transparent:
            _draw(canvas, Boxes([(0, 0, scene.width, scene.height)], WHITE), font, style)
        for mark in scene.marks:
            _draw(canvas, mark, font, style)
        canvas.showPage()
    canvas.save()


@cache
def embedded_font(path: str) -> str:
    """The name under which ReportLab knows the font in this file."""
    try:
        registerFont(TTFont(f"tilery:{path}", path))
    except TTFError as error:
        raise InputError(f"cannot embed the font {path} in a PDF: {error}") from error
    return f"tilery:{path}"


def _draw(canvas: Canvas, mark: Mark, font: str, style: Style) -> None:
    match mark:
        case Boxes(boxes, colour):
            path = canvas.beginPath()
            for x0, y0, x1, y1 in boxes:
                path.rect(x0, -y1, x1 - x0, y1 - y0)
            _fill(canvas, path, colour)
        case Lines(lines, width, colour):
            _set_pen(canvas, width, colour)
            canvas.lines([(x0, -y0, x1, -y1) for x0, y0, x1, y1 in lines])
        case Curve(points, width, colour):
            _set_pen(canvas, width, colour)
            canvas.drawPath(_through(canvas, points))
        case Polygon(points, colour):
            _fill(canvas, _through(canvas, points), colour)
        case Text(text, x, y, size, colour, align):
            check_letters(text, style)
            canvas.setFont(font, size)
            _set_fill(canvas, colour)
            before = {"left": 0, "centre": 0.5, "right": 1}[align] * canvas.stringWidth(text)
            canvas.drawString(x - before, -y, text)
        case Link((x0, y0, x1, y1), url) if url.startswith("#"):  # a page of this file
            canvas.linkRect("", url, (x0, -y1, x1, -y0), relative=1)
        case Link((x0, y0, x1, y1), url):
            canvas.linkURL(quote(url, safe="%/:?#[]@!$&'()*+,;="), (x0, -y1, x1, -y0), relative=1)


def _through(canvas: Canvas, points: Sequence[Point]) -> PDFPathObject:
    path = canvas.beginPath()
    path.moveTo(points[0][0], -points[0][1])
    for x, y in points[1:]:
        path.lineTo(x, -y)
    return path


def _fill(canvas: Canvas, path: PDFPathObject, colour: Colour) -> None:
    _set_fill(canvas, colour)
    canvas.drawPath(path, stroke=0, fill=1, fillMode=FILL_NON_ZERO)


# Greys are stated as greys, so that a press prints them in black ink alone.
def _set_fill(canvas: Canvas, colour: Colour) -> None:
    if len(set(colour)) == 1:
        canvas.setFillGray(colour[0] / 255)
    else:
        canvas.setFillColor(Color(*(part / 255 for part in colour)))


def _set_pen(canvas: Canvas, width: float, colour: Colour) -> None:
    canvas.setLineWidth(width)
    if len(set(colour)) == 1:
        canvas.setStrokeGray(colour[0] / 255)
    else:
        canvas.setStrokeColor(Color(*(part / 255 for part in colour)))
