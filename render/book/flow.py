"""Blocks, which are strips as wide as a page, and the way that they fill pages from the top."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from tilery.render.book.design import MARGIN, Design
from tilery.render.scene.colours import INK
from tilery.render.scene.lettering import LEADING, wrap
from tilery.render.scene.marks import SHARE_BEFORE, Align, Mark, Text


class Block(NamedTuple):
    """`draw` gets the top left corner. It runs once all pages are known, so it may refer to later ones."""

    height: float
    draw: Callable[[float, float], Iterable[Mark]]
    before: float = 0  # the space above it, unless it comes first on its page
    anchors: Sequence[tuple[str, int]] = ()  # the names by which other pages refer to this one
    keep: bool = False  # on the same page as the next block

    def padded(self, height: float, above: float) -> Block:
        """This block in a strip of the given height, with the share `above` of the spare room above it."""
        drop = (height - self.height) * above
        return self._replace(height=height, draw=lambda x, y: self.draw(x, y + drop))


class BookPage(NamedTuple):
    head: str  # the title of the part that it is in; front pages have none, and no page number
    top: float  # where its first block starts
    blocks: list[Block]


def fill_pages(head: str, blocks: Sequence[Block], design: Design) -> list[BookPage]:
    """The pages of one part of the book. On the first, the part's heading replaces the running head."""
    pages, y = [BookPage(head, MARGIN, [])], MARGIN
    for index, block in enumerate(blocks):
        last = index
        if not (index and blocks[index - 1].keep):  # the first of a group needs room for all of it
            while blocks[last].keep and last + 1 < len(blocks):
                last += 1
        if index and y + height_of(blocks[index : last + 1]) > design.bottom + 0.01:
            pages.append(BookPage(head, y := design.top, []))
        y += block.height + block.before * bool(pages[-1].blocks)
        pages[-1].blocks.append(block)
    return pages


def stacked(blocks: Iterable[Block], x: float, y: float) -> Iterator[Mark]:
    """The marks of blocks that stand one below another, starting at (x, y)."""
    for index, block in enumerate(blocks):
        y += block.before if index else 0
        yield from block.draw(x, y)
        y += block.height


def text_blocks(
    text: str, size: float, design: Design, before: float = 0, align: Align = "left", bullet: str = ""
) -> list[Block]:
    """A paragraph, with a block for each line, so that it can continue on the next page."""
    indent = 1.6 * size if bullet else 0
    lines = wrap(text, size, design.room - indent, design.style).lines

    def draw(index: int, x: float, y: float) -> Iterator[Mark]:
        if bullet and index == 0:
            yield Text(bullet, x, y + size, size, INK, "left")
        yield Text(lines[index], x + indent + SHARE_BEFORE[align] * design.room, y + size, size, INK, align)

    # Neither the first line nor the last is left alone on a page.
    paired = (0, len(lines) - 2) if len(lines) > 1 else ()
    return [
        Block(size * LEADING, partial(draw, index), before * (index == 0), keep=index in paired)
        for index in range(len(lines))
    ]


def prose_blocks(text: str, design: Design) -> list[Block]:
    """Paragraphs, each of which ends at an empty line."""
    size = design.sizes.body
    return [
        block for part in re.split(r"\n\s*\n", text) for block in text_blocks(part, size, design, size / 2)
    ]


def heading_blocks(text: str, size: float, design: Design, before: float = 0) -> list[Block]:
    """A paragraph that stays on one page with what follows it."""
    return [block._replace(keep=True) for block in text_blocks(text, size, design, before)]


def height_of(blocks: Iterable[Block]) -> float:
    return sum(block.before + block.height for block in blocks)
