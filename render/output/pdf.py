"""Scenes as PDF pages, through ReportLab, with the font embedded."""

from collections.abc import Iterable
from functools import cache
from typing import IO, Final
from urllib.parse import quote

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas

from tilery.model.errors import InputError
from tilery.render.scene.colours import WHITE
from tilery.render.scene.lettering import check_letters, clean, font_path
from tilery.render.scene.marks import (
    SHARE_BEFORE,
    Boxes,
    Curve,
    Lines,
    Link,
    PlainMark,
    Polygon,
    Scene,
    Text,
    plain_marks,
    strokes_of,
)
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
        canvas.bookmarkPage(f"#{number}")  # a target for links, which is written only if one leads here
        canvas.transform(scale, 0, 0, scale, 0, scene.height * scale)  # y runs up, so the page is at -y
        canvas.setLineCap(1)
        canvas.setLineJoin(1)
        if style.has_backdrop:
            _draw(canvas, Boxes([(0, 0, scene.width, scene.height)], WHITE), font, style)
        x, y, zoom = scene.placement
        canvas.transform(zoom, 0, 0, zoom, x, -y)
        for mark in plain_marks(scene.marks):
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


def _draw(canvas: Canvas, mark: PlainMark, font: str, style: Style) -> None:
    stroked = isinstance(mark, Lines | Curve)
    if not isinstance(mark, Link):
        red, green, blue = (part / 255 for part in mark.colour)
        if red == green == blue:  # A grey is stated as a grey, so that a press prints it in black ink alone.
            (canvas.setStrokeGray if stroked else canvas.setFillGray)(red)
        else:
            (canvas.setStrokeColorRGB if stroked else canvas.setFillColorRGB)(red, green, blue)
    if isinstance(mark, Lines | Curve):
        canvas.setLineWidth(mark.width)
    match mark:
        case Boxes(boxes):
            path = canvas.beginPath()
            for x0, y0, x1, y1 in boxes:
                path.rect(x0, -y1, x1 - x0, y1 - y0)
            canvas.drawPath(path, stroke=0, fill=1, fillMode=FILL_NON_ZERO)
        case Lines(lines):
            canvas.lines([(x0, -y0, x1, -y1) for x0, y0, x1, y1 in lines])
        case Curve() | Polygon():
            path = canvas.beginPath()
            for points in strokes_of(mark):
                for index, (x, y) in enumerate(points):
                    (path.lineTo if index else path.moveTo)(x, -y)
                if points[0] == points[-1]:
                    path.close()
            canvas.drawPath(path, stroke=stroked, fill=not stroked, fillMode=FILL_NON_ZERO)
        case Text(text, x, y, size, _, align):
            check_letters(text, style)
            canvas.setFont(font, size)
            canvas.drawString(x - SHARE_BEFORE[align] * canvas.stringWidth(text), -y, text)
        case Link((x0, y0, x1, y1), url) if url.startswith("#"):  # a page of this file
            canvas.linkRect("", url, (x0, -y1, x1, -y0), relative=1)
        case Link((x0, y0, x1, y1), url):
            canvas.linkURL(quote(url, safe="%/:?#[]@!$&'()*+,;="), (x0, -y1, x1, -y0), relative=1)
