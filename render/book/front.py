"""The first leaf of a book: its title page and its copyright page."""

from tilery.model.errors import InputError
from tilery.model.figure import Figure
from tilery.model.options import Settings
from tilery.render.book.design import MARGIN, Design
from tilery.render.book.flow import Block, BookPage, height_of, text_blocks
from tilery.render.book.grids import printed_marks
from tilery.render.scene.frame import Frame
from tilery.render.scene.lettering import text_width, wrap


def title_page(request: Settings, example: Figure, design: Design) -> BookPage:
    """The title and the author, with the regions of `example` between them if there is room."""
    sizes = design.sizes
    depth = design.height - 2 * MARGIN
    space = depth / 14
    blocks: list[Block] = []
    for text, size in ((request.title, sizes.title), (request.subtitle, 0.75 * sizes.heading)):
        while size > sizes.body and _is_too_large(text, size, depth / 4, design):
            size = max(0.9 * size, sizes.body)
        blocks += text_blocks(text, size, design, sizes.body, align="centre")
    author = text_blocks(request.author, 0.8 * sizes.heading, design, space, align="centre")
    tiling = Figure(regions=(example.solution or example).labels)
    side = min(design.room / 2.5, depth / 4)
    left, cell = (design.room - side) / 2, side / tiling.shape[1]
    emblem = Block(side, lambda x, y: printed_marks(tiling, Frame(x + left, y, cell), design), space)
    blocks += [emblem, *author] if height_of([*blocks, emblem, *author]) < depth else author
    if height_of(blocks) > depth:
        raise InputError("key `paper` is too small for the `title`, `subtitle` and `author` on one page")
    return BookPage("", MARGIN + sizes.body + 0.35 * (depth - height_of(blocks)), blocks)


def _is_too_large(text: str, size: float, depth: float, design: Design) -> bool:
    """Whether at this size a word of `text` would be broken, or the text be higher than `depth`."""
    room, style = design.room, design.style
    broken = any(text_width(word, size, style) > room for word in text.split())
    return broken or wrap(text, size, room, style).height > depth


def copyright_page(text: str, design: Design) -> BookPage:
    """The lines of `text` as they were typed, at the foot of the page."""
    size, blocks, before = design.sizes.small, list[Block](), 0.0
    for line in text.strip().splitlines():
        blocks += text_blocks(line, size, design, before)
        before = 0 if line.strip() else size
    if (top := design.height - MARGIN - height_of(blocks)) < MARGIN:
        raise InputError("key `copyright` is too long for one page")
    return BookPage("", top, blocks)
