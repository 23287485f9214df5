"""Blocks, which are strips as wide as a page, and the way that they fill pages from the top."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from tilery.render.book.design import MARGIN, Design
from tilery.render.scene.colours import INK
from tilery.render.scene.lettering import LEADING, wrap
from tilery.render.scene.marks import Align, Mark, Text


@dataclass(frozen=True)
class Block:
    """`draw` gets the top left corner. It runs once all pages are known, so it may refer to later ones."""

    height: float
    draw: Callable[[float, float], Iterable[Mark]]
    before: float = 0  # the space above it, unless it comes first on its page
    anchors: Sequence[tuple[str, int]] = ()  # the names by which other pages refer to this one
    keep: bool = False  # on the same page as the next block


@dataclass
class Page:
    head: str  # the title of the part that it is in; front pages have none, and no page number
    opens: bool = False  # the part's heading stands on it, in place of a running head
    blocks: list[tuple[float, Block]] = field(default_factory=list)  # each with its distance from the top


def fill_pages(head: str, blocks: Sequence[Block], design: Design) -> list[Page]:
    """The pages of one part of the book."""
    pages, y = [Page(head, opens=True)], MARGIN
    for index, block in enumerate(blocks):
        last = index
        while blocks[last].keep and last + 1 < len(blocks):
            last += 1
        together = sum(each.before + each.height for each in blocks[index : last + 1])
        follows = index > 0 and blocks[index - 1].keep
        needed = block.before + block.height if follows else together
        if pages[-1].blocks and y + needed > design.bottom + 0.01:
            pages.append(Page(head))
            y = design.top
        y += block.before if pages[-1].blocks else 0
        pages[-1].blocks.append((y, block))
        y += block.height
    return pages


def text_blocks(
    text: str,
    size: float,
    design: Design,
    *,
    before: float = 0,
    keep: bool = False,
    align: Align = "left",
    bullet: str = "",
) -> list[Block]:
    """A paragraph, with a block for each line, so that it can go on over a page."""
    indent = 1.6 * size if bullet else 0
    lines = wrap(text, size, design.room - indent, design.style).lines

    def draw(index: int, x: float, y: float) -> Iterator[Mark]:
        if bullet and index == 0:
            yield Text(bullet, x, y + size, size, INK, "left")
        start = design.room / 2 if align == "centre" else indent
        yield Text(lines[index], x + start, y + size, size, INK, align)

    # Neither the first line nor the last is left alone on a page.
    paired = (0, len(lines) - 2) if len(lines) > 1 else ()
    return [
        Block(size * LEADING, partial(draw, index), before * (index == 0), keep=keep or index in paired)
        for index in range(len(lines))
    ]


def height_of(blocks: Iterable[Block]) -> float:
    return sum(block.before + block.height for block in blocks)
