"""Layout of a poster: one figure in the middle of one page, with no text but the user's own."""

from tilery.model.errors import InputError
from tilery.model.figure import Figure
from tilery.render.figures.sheet import sheet_scene
from tilery.render.scene.marks import Scene
from tilery.render.style import MILLIMETRES, Style

MARGIN = 0.05  # of the paper's shorter side


def poster_scene(figure: Figure, style: Style, dpi: int) -> Scene:
    """The figure is as large as the page allows, unless its cells are given a length."""
    width, height = (side * dpi / MILLIMETRES["in"] for side in style.page_size)
    if style.cell_length:
        picture, scale = sheet_scene([figure], style.replace(dpi=dpi)), 1.0
    else:
        picture = sheet_scene([figure], style.replace(cell_size=100))
        margins = 2 * MARGIN * min(width, height)
        scale = min((width - margins) / picture.width, (height - margins) / picture.height)
    left, top = (width - picture.width * scale) / 2, (height - picture.height * scale) / 2
    if min(left, top) < 0:
        raise InputError(f"with cells of {style.cell_size} the figure does not fit on {style.paper} paper")
    return Scene(round(width), round(height), picture.marks, placement=(left, top, scale))
