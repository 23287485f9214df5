"""The parts of a book in their order: title page, contents, rules, sections and solutions."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from tilery.model.errors import InputError, LimitError, TileryError
from tilery.model.figure import Figure
from tilery.model.options import Settings
from tilery.model.words import plural
from tilery.render.book import flow
from tilery.render.book.design import INNER_MARGINS, LARGE_PRINT, LEAST_LINE, MARGIN, MM, POINT, USUAL, Design
from tilery.render.book.flow import Block, BookPage, heading_blocks, height_of, text_blocks
from tilery.render.book.grids import ROW_GAP, LabelledGrid, Slots, printed_marks
from tilery.render.book.lessons import Lesson, lesson_blocks
from tilery.render.scene.colours import INK
from tilery.render.scene.frame import Frame
from tilery.render.scene.lettering import LEADING, Paragraph, fitted_size, shortened, text_width, wrap
from tilery.render.scene.marks import Lines, Link, Mark, Scene, Text
from tilery.render.style import Style

BLANK = BookPage("", 0, [])


class Chapter(NamedTuple):
    """A section with its puzzles, each of which has its solution and its number in the book."""

    section: Settings
    puzzles: Sequence[tuple[int, Figure]]


def book_pages(
    request: Settings, chapters: Sequence[Chapter], lessons: Sequence[Lesson], style: Style
) -> Iterator[Scene]:
    """The pages of a book. What does not fit is refused at once, but a page is drawn only as it is read."""
    sizes = LARGE_PRINT if request.large_print else USUAL
    # A wider gutter can make more pages, so each is tried until the book is thin enough for it.
    for most_pages, inner in INNER_MARGINS.items():
        layout = _BookLayout(request, chapters, lessons, Design(style, sizes, request.links, inner, MARGIN))
        if len(layout.pages) <= most_pages:
            return map(layout.scene, range(1, len(layout.pages) + 1))
    raise LimitError(
        f"the book would have {len(layout.pages):,} pages, and the limit is {max(INNER_MARGINS)}: "
        "lower a `count`, or raise `per_page`"
    )


class _BookLayout:
    """All the pages for one width of gutter."""

    def __init__(
        self, request: Settings, chapters: Sequence[Chapter], lessons: Sequence[Lesson], design: Design
    ) -> None:
        self.request, self.design = request, design
        self.page_of: dict[tuple[str, int], int] = {}
        self.kinds = [lesson.kind for lesson in lessons]  # their lessons are the first parts
        parts = [(f"How to solve: {each.kind}", list(lesson_blocks(each, design)), "") for each in lessons]
        solutions: list[Block] = []
        for chapter in chapters:
            remark = f" ({_range_text('puzzle', [number for number, _ in chapter.puzzles])})"
            try:
                parts.append((chapter.section.title, self._puzzles(chapter), remark))
                solutions += self._solutions(chapter)
            except TileryError as error:
                raise type(error)(f"{chapter.section.name}: {error}") from None
        parts.append(("Solutions", solutions, ""))

        contents = [self._contents_line(n, title + remark) for n, (title, _, remark) in enumerate(parts)]
        self.pages = [self._title_page(lessons[0].example), BLANK]
        self.pages += flow.fill_pages("Contents", self._heading("Contents") + contents, design)
        for index, (title, blocks, _) in enumerate(parts):
            self.page_of["part", index] = len(self.pages) + 1
            self.pages += flow.fill_pages(title, self._heading(title) + blocks, design)
        self.pages += [BLANK] * (len(self.pages) % 2)  # a leaf has two sides
        for number, page in enumerate(self.pages, 1):
            self.page_of |= {anchor: number for block in page.blocks for anchor in block.anchors}

    def _title_page(self, example: Figure) -> BookPage:
        """The title and the author, with the regions of `example` between them if there is room."""
        design, sizes, request = self.design, self.design.sizes, self.request
        depth = design.height - 2 * MARGIN
        space = depth / 14
        blocks: list[Block] = []
        for text, size in ((request.title, sizes.title), (request.subtitle, 0.75 * sizes.heading)):
            while size > sizes.body and self._is_too_large(text, size, depth / 4):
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

    def _is_too_large(self, text: str, size: float, depth: float) -> bool:
        """Whether at this size a word of `text` would be broken, or the text be higher than `depth`."""
        room, style = self.design.room, self.design.style
        broken = any(text_width(word, size, style) > room for word in text.split())
        return broken or wrap(text, size, room, style).height > depth

    def _heading(self, title: str) -> list[Block]:
        design, sizes = self.design, self.design.sizes
        size = max(fitted_size([title], sizes.heading, design.room, design.style), 1.25 * sizes.body)
        rule = Block(1.5 * MM, lambda x, y: [self._rule(x, y + MM)], keep=True)
        return [*heading_blocks(title, size, design), rule]

    def _rule(self, x: float, y: float) -> Lines:
        return Lines([(x, y, x + self.design.room, y)], LEAST_LINE, INK)

    def _contents_line(self, index: int, title: str) -> Block:
        design, size = self.design, self.design.sizes.body
        text = wrap(title, size, design.room - 3 * size, design.style)

        def draw(x: float, y: float) -> Iterator[Mark]:
            page, right = self.page_of["part", index], x + design.room
            base = y + text.height - (LEADING - 1) * size
            yield from text.marks(x, y, "left")
            gap = design.room - 3 * size - text_width(text.lines[-1], size, design.style)
            if dots := " ." * int(gap / text_width(" .", size, design.style)):
                yield Text(dots, right - 2.5 * size, base, size, INK, "right")
            yield Text(str(page), right, base, size, INK, "right")
            if design.links:
                yield Link((x, y, right, y + text.height), f"#{page}")

        return Block(text.height, draw, size * (0.7 if index else 1.5))

    def _puzzles(self, chapter: Chapter) -> list[Block]:
        design, sizes, section = self.design, self.design.sizes, chapter.section
        kinds = dict.fromkeys(figure.kind_name for _, figure in chapter.puzzles)
        opening = [self._rules_reference(kind) for kind in kinds]
        for words in section.text.split("\n\n"):
            opening += text_blocks(words, sizes.body, design, sizes.body / 2)
        depth = design.bottom - design.top
        first_depth = design.bottom - MARGIN - height_of(self._heading(section.title) + opening) - ROW_GAP
        # Grids have one size throughout, so all make room for the opening, unless it fills much of a page.
        grid_depth = min(depth, first_depth) if first_depth > 0.7 * depth else depth
        grids = []
        for number, figure in chapter.puzzles:
            parts = str(number), figure.kind_name * (len(kinds) > 1), figure.caption, figure.grade
            grids.append(LabelledGrid(figure, " · ".join(filter(None, parts)), ("puzzle", number)))
        counts = [section.per_page] if section.per_page else [1, 2, 4]
        slots = self._slots(grids, counts, sizes.wanted_cell, grid_depth)
        rows, on_page = [], slots.per_page // slots.columns
        for index, row in enumerate(slots.rows(grids, sizes.largest_cell)):
            # Each row takes its whole share of the page, so that no page gets more rows than it should.
            share = ((grid_depth if index < on_page else depth) + ROW_GAP) / on_page - ROW_GAP
            rows.append(row.padded(share, 1 / 3))
        return opening + rows

    def _slots(self, grids: list[LabelledGrid], counts: list[int], wanted: float, depth: float) -> Slots:
        """The best division of a page into full rows, with one of `counts` grids on it."""
        choices = [(count, n) for count in counts for n in range(1, count + 1) if count % n == 0]
        if (slots := Slots(grids, choices, wanted, depth, self.design)).fits:
            return slots
        rows, cols = max((grid.figure.shape for grid in grids), key=max)
        key = "`paper` is too small" if 1 in counts else f"`per_page` = {counts[0]} leaves too little room"
        raise InputError(
            f"key {key} for a {rows}x{cols} grid with digits of {self.design.sizes.least / POINT:.0f} pt "
            f"or more{', which `large_print` needs' * self.request.large_print}"
        )

    def _rules_reference(self, kind: str) -> Block:
        design, part = self.design, ("part", self.kinds.index(kind))

        def text(page: int) -> Paragraph:
            return wrap(f"{kind}: rules on page {page}", design.sizes.small, design.room, design.style)

        return Block(text(99).height, lambda x, y: text(self.page_of[part]).marks(x, y, "left"), MM / 2)

    def _solutions(self, chapter: Chapter) -> list[Block]:
        design, size = self.design, self.design.sizes.body
        heading = heading_blocks(chapter.section.title, 1.2 * size, design, 1.2 * size)
        grids = [
            LabelledGrid(figure.solution, str(n), ("solution", n), partial(self._page_of_puzzle, n))
            for n, figure in chapter.puzzles
            if figure.solution is not None
        ]
        depth = design.bottom - MARGIN - height_of(self._heading("Solutions") + heading) - ROW_GAP
        # Room for the headings is left on every page, unless the pages without them would then hold fewer.
        counts, depths = [1, 2, 4, 6, 8, 9, 12, 15, 20], (depth, design.bottom - design.top)
        slots = max((self._slots(grids, counts, 0, each) for each in depths), key=lambda way: way.per_page)
        return [*heading, *slots.rows(grids, design.sizes.wanted_cell)]

    def _page_of_puzzle(self, number: int) -> tuple[str, str]:
        page = self.page_of["puzzle", number]
        return f"page {page}", f"#{page}"

    def scene(self, number: int) -> Scene:
        design, page = self.design, self.pages[number - 1]
        left = design.inner if number % 2 else design.outer  # an odd page has the fold on its left
        margins = self._head_and_foot(page, number, left) if page.head else ()
        return Scene(design.width, design.height, chain(margins, flow.stacked(page.blocks, left, page.top)))

    def _head_and_foot(self, page: BookPage, number: int, left: float) -> Iterator[Mark]:
        """A left page is headed by the book's title and a right one by its part's, at the outer edge."""
        design, size = self.design, self.design.sizes.small
        foot = design.height - MARGIN - 0.3 * size

        def at_edge(text: str, y: float, outer: bool) -> Text:
            on_right = outer == (number % 2 == 1)
            return Text(text, left + design.room * on_right, y, size, INK, "right" if on_right else "left")

        if page.top > MARGIN:  # the first page of a part starts at the margin, with no running head
            head = page.head if number % 2 else self.request.title
            yield at_edge(shortened(head, size, design.room, design.style), MARGIN + size, outer=True)
            yield self._rule(left, MARGIN + 1.5 * size)
        yield at_edge(str(number), foot, outer=True)
        puzzles = [n for block in page.blocks for what, n in block.anchors if what == "puzzle"]
        if solved_on := [self.page_of["solution", n] for n in puzzles]:
            words = f"{plural(len(puzzles), 'Solution')} on {_range_text('page', solved_on)}"
            yield (text := at_edge(words, foot, outer=False))
            if design.links:
                length = text_width(words, size, design.style)
                start = text.x - length * (text.align == "right")
                yield Link((start, foot - size, start + length, foot + size / 3), f"#{solved_on[0]}")


def _range_text(noun: str, numbers: Sequence[int]) -> str:
    """Rising numbers as "page 3" or "pages 3–5"."""
    return f"{noun} {numbers[0]}" if numbers[0] == numbers[-1] else f"{noun}s {numbers[0]}–{numbers[-1]}"
