"""The parts of a book in their order: title page, contents, rules, sections and solutions."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from tilery.model.errors import InputError, LimitError, TileryError
from tilery.model.figure import Figure
from tilery.model.options import Settings
from tilery.render.book.booklet import MM
from tilery.render.book.design import GUTTERS, LEAST_LINE, MARGIN, Design
from tilery.render.book.flow import Block, Page, fill_pages, height_of, text_blocks
from tilery.render.book.grids import ROW_GAP, Entry, choose_slots, grid_rows, printed_marks
from tilery.render.book.rules import Lesson, lesson_blocks
from tilery.render.scene.colours import INK
from tilery.render.scene.frame import Frame
from tilery.render.scene.lettering import LEADING, fitted_size, shortened, text_width, wrap
from tilery.render.scene.marks import Lines, Link, Mark, Scene, Text
from tilery.render.style import Style

MAX_PAGES = max(GUTTERS)


@dataclass(frozen=True)
class Chapter:
    """A section with its puzzles, each of which has its solution and its number in the book."""

    section: Settings
    puzzles: Sequence[tuple[int, Figure]]


def book_pages(
    request: Settings, chapters: Sequence[Chapter], lessons: Sequence[Lesson], style: Style
) -> Iterator[Scene]:
    """The pages. What does not fit is refused at once, and they are drawn as they are read."""
    # A wider gutter can make more pages, so each is tried until the book is thin enough for it.
    for most_pages, gutter in GUTTERS.items():
        layout = _Layout(
            request, chapters, lessons, Design(style, request.large_print, request.links, gutter)
        )
        if len(layout.pages) <= most_pages:
            return map(layout.scene, range(1, len(layout.pages) + 1))
    raise LimitError(
        f"the book would have {len(layout.pages):,} pages, and the limit is {MAX_PAGES}: "
        "lower a `count`, or raise `per_page`"
    )


class _Layout:
    """All the pages for one width of gutter."""

    def __init__(
        self, request: Settings, chapters: Sequence[Chapter], lessons: Sequence[Lesson], design: Design
    ) -> None:
        self.request, self.design = request, design
        self.page_of: dict[Hashable, int] = {}
        parts = [(f"How to solve: {each.kind}", list(lesson_blocks(each, design)), "") for each in lessons]
        solutions: list[Block] = []
        for chapter in chapters:
            numbers = dict.fromkeys(str(chapter.puzzles[end][0]) for end in (0, -1))
            remark = f"puzzle{'s' * (len(numbers) > 1)} {'–'.join(numbers)}"
            try:
                parts.append((chapter.section.title, self._puzzles(chapter), remark))
                solutions += self._solutions(chapter)
            except TileryError as error:
                raise type(error)(f"{chapter.section.name}: {error}") from None
        parts.append(("Solutions", solutions, ""))

        contents = [
            self._contents_line(index, title, remark) for index, (title, _, remark) in enumerate(parts)
        ]
        self.pages = [self._title_page(lessons[0].example), Page("")]
        self.pages += fill_pages("Contents", self._heading("Contents") + contents, design)
        for index, (title, blocks, _) in enumerate(parts):
            self.page_of["part", index] = len(self.pages) + 1
            if index < len(lessons):
                self.page_of["rules", lessons[index].kind] = len(self.pages) + 1
            self.pages += fill_pages(title, self._heading(title) + blocks, design)
        self.pages += [Page("")] * (len(self.pages) % 2)  # a leaf has two sides
        for number, page in enumerate(self.pages, 1):
            self.page_of |= {anchor: number for _, block in page.blocks for anchor in block.anchors}

    def _title_page(self, emblem: Figure) -> Page:
        design, sizes, request = self.design, self.design.sizes, self.request
        depth = design.height - 2 * MARGIN
        blocks: list[Block] = []
        for text, size in ((request.title, sizes.title), (request.subtitle, 0.75 * sizes.heading)):
            while size > sizes.body and self._is_unwieldy(text, size, depth / 4):
                size = max(0.9 * size, sizes.body)
            blocks += text_blocks(text, size, design, before=sizes.body, align="centre")
        author = text_blocks(request.author, 0.8 * sizes.heading, design, before=depth / 14, align="centre")
        assert emblem.solution is not None
        tiling, side = Figure(regions=emblem.solution.regions), min(design.room / 2.5, depth / 4)

        def draw(x: float, y: float) -> Iterator[Mark]:
            return printed_marks(
                tiling, Frame(x + (design.room - side) / 2, y, side / tiling.shape[1]), design
            )

        if height_of(blocks + author) + side + depth / 14 < depth:
            blocks.append(Block(side, draw, depth / 14))
        blocks += author
        if height_of(blocks) > depth:
            raise InputError("key `paper` is too small for the `title`, `subtitle` and `author` on one page")
        page, y = Page(""), MARGIN + 0.35 * (depth - height_of(blocks))
        for block in blocks:
            page.blocks.append((y + block.before, block))
            y += block.before + block.height
        return page

    def _is_unwieldy(self, text: str, size: float, depth: float) -> bool:
        """Whether at this size a word of `text` would be broken, or its lines be deeper than `depth`."""
        room, style = self.design.room, self.design.style
        broken = any(text_width(word, size, style) > room for word in text.split())
        return broken or wrap(text, size, room, style).height > depth

    def _heading(self, title: str) -> list[Block]:
        design = self.design
        size = max(
            fitted_size([title], design.sizes.heading, design.room, design.style), 1.25 * design.sizes.body
        )
        rule = Block(1.5 * MM, lambda x, y: [self._rule(x, y + MM)], keep=True)
        return [*text_blocks(title, size, design, keep=True), rule]

    def _rule(self, x: float, y: float) -> Lines:
        return Lines([(x, y, x + self.design.room, y)], LEAST_LINE, INK)

    def _contents_line(self, index: int, title: str, remark: str) -> Block:
        design, size = self.design, self.design.sizes.body
        text = wrap(f"{title} ({remark})" if remark else title, size, design.room - 3 * size, design.style)

        def draw(x: float, y: float) -> Iterator[Mark]:
            page, right = self.page_of["part", index], x + design.room
            base = y + text.height - (LEADING - 1) * size
            yield from text.marks(x, y, INK, "left")
            gap = design.room - 3 * size - text_width(text.lines[-1], size, design.style)
            if dots := " ." * int(gap / text_width(" .", size, design.style)):
                yield Text(dots, right - 2.5 * size, base, size, INK, "right")
            yield Text(str(page), right, base, size, INK, "right")
            if design.links:
                yield Link((x, y, right, y + text.height), f"#{page}")

        return Block(text.height, draw, size * (0.7 if index else 1.5))

    def _puzzles(self, chapter: Chapter) -> list[Block]:
        design, sizes, section = self.design, self.design.sizes, chapter.section
        figures = [figure for _, figure in chapter.puzzles]
        kinds = list(dict.fromkeys(figure.kind_name for figure in figures))
        opening = [block for kind in kinds for block in self._rules_reference(kind)]
        for words in section.text.split("\n\n"):
            opening += text_blocks(words, sizes.body, design, before=sizes.body / 2)
        depth = design.bottom - design.top
        first_depth = design.bottom - MARGIN - height_of(self._heading(section.title) + opening) - ROW_GAP
        # Grids have one size throughout, so all make room for the opening, unless it fills much of a page.
        grid_depth = min(depth, first_depth) if first_depth > 0.7 * depth else depth
        counts = [section.per_page] if section.per_page else (4, 2, 1)
        slots = choose_slots(figures, counts, sizes.wanted_cell, grid_depth, design)
        entries = []
        for number, figure in chapter.puzzles:
            words = " · ".join(
                filter(None, [str(number), figure.kind_name * (len(kinds) > 1), figure.caption, figure.grade])
            )
            entries.append(Entry(figure, words, ("puzzle", number)))
        rows = []
        for index, row in enumerate(grid_rows(entries, slots, sizes.largest_cell, design)):
            # Each row takes its whole share of the page, so that no page gets more rows than it should.
            share = ((grid_depth if index < slots.rows else depth) + ROW_GAP) / slots.rows - ROW_GAP
            rows.append(_lowered(row, share))
        return opening + rows

    def _rules_reference(self, kind: str) -> list[Block]:
        design, size = self.design, self.design.sizes.small

        def lines(page: int) -> Sequence[str]:
            return wrap(f"{kind}: rules on page {page}", size, design.room, design.style).lines

        def draw(x: float, y: float) -> Iterator[Mark]:
            for index, line in enumerate(lines(self.page_of["rules", kind])):
                yield Text(line, x, y + size * (1 + index * LEADING), size, INK, "left")

        return [Block(len(lines(99)) * size * LEADING, draw, MM / 2)]

    def _solutions(self, chapter: Chapter) -> list[Block]:
        design, size = self.design, self.design.sizes.body
        heading = text_blocks(chapter.section.title, 1.2 * size, design, before=1.2 * size, keep=True)
        entries = [
            Entry(figure.solution, str(number), ("solution", number), partial(self._page_of_puzzle, number))
            for number, figure in chapter.puzzles
            if figure.solution is not None
        ]
        depth = design.bottom - MARGIN - height_of(self._heading("Solutions") + heading) - ROW_GAP
        figures = [entry.figure for entry in entries]
        # Room for the headings is left on every page, unless the pages without them would then hold fewer.
        counts, depths = (20, 15, 12, 9, 8, 6, 4, 2, 1), (depth, design.bottom - design.top)
        choices = [choose_slots(figures, counts, 0, each, design) for each in depths]
        slots = max(choices, key=lambda slots: slots.rows * slots.columns)
        return [*heading, *grid_rows(entries, slots, design.sizes.wanted_cell, design)]

    def _page_of_puzzle(self, number: int) -> tuple[str, str]:
        page = self.page_of["puzzle", number]
        return f"page {page}", f"#{page}"

    def scene(self, number: int) -> Scene:
        def marks() -> Iterator[Mark]:
            page = self.pages[number - 1]
            if page.head:
                yield from self._head_and_foot(page, number)
            for y, block in page.blocks:
                yield from block.draw(self.design.left(number), y)

        return Scene(self.design.width, self.design.height, marks())

    def _head_and_foot(self, page: Page, number: int) -> Iterator[Mark]:
        """A left page is headed by the book's title and a right one by its part's, at the outer edge."""
        design, size = self.design, self.design.sizes.small
        left, foot = design.left(number), design.height - MARGIN - 0.3 * size

        def at_edge(text: str, y: float, outer: bool) -> Text:
            if outer == (number % 2 == 1):
                return Text(text, left + design.room, y, size, INK, "right")
            return Text(text, left, y, size, INK, "left")

        if not page.opens:
            head = page.head if number % 2 else self.request.title
            yield at_edge(shortened(head, size, design.room, design.style), MARGIN + size, outer=True)
            yield self._rule(left, MARGIN + 1.5 * size)
        yield at_edge(str(number), foot, outer=True)
        solved_on = [
            self.page_of["solution", anchor[1]]
            for _, block in page.blocks
            for anchor in block.anchors
            if anchor[0] == "puzzle"
        ]
        if solved_on:
            ends = dict.fromkeys(map(str, (solved_on[0], solved_on[-1])))
            words = f"Solution{'s' * (len(solved_on) > 1)} on page{'s' * (len(ends) > 1)} {'–'.join(ends)}"
            text = at_edge(words, foot, outer=False)
            yield text
            if design.links:
                length = text_width(words, size, design.style)
                start = text.x - length * (text.align == "right")
                yield Link((start, foot - size, start + length, foot + size / 3), f"#{solved_on[0]}")


def _lowered(block: Block, height: float) -> Block:
    """`block` in a strip of this height, a little above its middle."""
    drop = (height - block.height) / 3
    return replace(block, height=height, draw=lambda x, y: block.draw(x, y + drop))
