"""The parts of a book in their order: its first leaf, contents, preface, rules, sections and solutions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple

from tilery.model.errors import InputError, LimitError, TileryError
from tilery.model.figure import Figure
from tilery.model.options import Settings
from tilery.render.book import flow
from tilery.render.book.design import (
    INNER_MARGINS,
    LARGE_PRINT,
    LEAST_LINE,
    MARGIN,
    MM,
    POINT,
    USUAL,
    Design,
    limits_passed,
)
from tilery.render.book.flow import Block, BookPage, heading_blocks, height_of, prose_blocks
from tilery.render.book.front import copyright_page, title_page
from tilery.render.book.grids import GAP, ROW_GAP, Choice, LabelledGrid, Slots
from tilery.render.book.lessons import Lesson, lesson_blocks, step_cell
from tilery.render.book.words import Words
from tilery.render.scene.colours import INK
from tilery.render.scene.lettering import LEADING, Paragraph, fitted_size, shortened, text_width, wrap
from tilery.render.scene.marks import Lines, Link, Mark, Scene, Text
from tilery.render.style import Style

BLANK = BookPage("", 0, [])
SOLUTION_DIGIT = 0.8  # Nobody writes in a solution, so its digits take this share of a cell.
MOST_SOLUTION_ROWS, MOST_SOLUTION_COLUMNS = 6, 5


class Chapter(NamedTuple):
    """A section with its puzzles, each of which has its solution and its number. Prose has none."""

    section: Settings
    puzzles: Sequence[tuple[int, Figure]]


class _Part(NamedTuple):
    """What has a line in the contents, and starts on a new page."""

    title: str
    blocks: list[Block]
    remark: str = ""  # follows the title in the contents


def lay_out_book(
    request: Settings, chapters: Sequence[Chapter], lessons: Sequence[Lesson], style: Style, words: Words
) -> "BookLayout":
    """The pages of a book. What does not fit is refused at once, but no page is drawn yet."""
    sizes = LARGE_PRINT if request.large_print else USUAL
    # A wider gutter can make more pages, so each is tried until the book is thin enough for it.
    for most_pages, inner in INNER_MARGINS.items():
        design = Design(style, sizes, request.links, inner, MARGIN, words)
        if len((layout := BookLayout(request, chapters, lessons, design)).pages) <= most_pages:
            return layout
    raise LimitError(
        f"the book would have {len(layout.pages):,} pages, and the limit is {max(INNER_MARGINS)}: "
        "lower a `count`, or raise `per_page`"
    )


class BookLayout:
    """All the pages for one width of gutter."""

    def __init__(
        self, request: Settings, chapters: Sequence[Chapter], lessons: Sequence[Lesson], design: Design
    ) -> None:
        self.request, self.design, self.lessons = request, design, lessons
        self.page_of: dict[tuple[str, int], int] = {}
        # Prose before all the puzzles comes before the rules too, and prose after them all ends the book.
        filled = [index for index, chapter in enumerate(chapters) if chapter.puzzles]
        first, end = filled[0], filled[-1] + 1
        self.part_of_rules = {lesson.kind: index for index, lesson in enumerate(lessons, first)}
        parts, solutions = [], []
        for chapter in chapters:
            try:
                parts.append(self._part(chapter))
                solutions += self._solutions(chapter) if chapter.puzzles else []
            except TileryError as error:
                raise type(error)(f"{chapter.section.name}: {error}") from None
        parts.insert(end, _Part(design.words("solutions"), solutions))
        parts[first:first] = (
            _Part(design.words("how_to_solve", kind=each.kind), list(lesson_blocks(each, design)))
            for each in lessons
        )

        contents = [self._contents_line(index, part.title + part.remark) for index, part in enumerate(parts)]
        self.pages = [
            title_page(request, lessons[0].example, design),
            copyright_page(request.copyright, design),
        ]
        for index, (title, blocks, _) in enumerate([_Part(design.words("contents"), contents), *parts], -1):
            self.page_of["part", index] = len(self.pages) + 1
            self.pages += flow.fill_pages(title, self._heading(title) + blocks, design)
        self.pages += [BLANK] * (len(self.pages) % 2)  # a leaf has two sides
        for number, page in enumerate(self.pages, 1):
            self.page_of |= {anchor: number for block in page.blocks for anchor in block.anchors}

    def scenes(self) -> Iterator[Scene]:
        return map(self._scene, range(1, len(self.pages) + 1))

    def warnings(self) -> Iterator[str]:
        yield from limits_passed(self.design.style, len(self.pages))
        for technique in chain.from_iterable(lesson.techniques for lesson in self.lessons):
            if technique.step and not step_cell(technique.step, self.design):
                yield f"the figure for {technique.name!r} is left out, because the paper is too small for it"

    def _part(self, chapter: Chapter) -> _Part:
        section, words = chapter.section, self.design.words
        if not chapter.puzzles:
            return _Part(section.title, prose_blocks(section.text, self.design))
        first, last = chapter.puzzles[0][0], chapter.puzzles[-1][0]
        numbers = words(
            "one_puzzle" if first == last else "several_puzzles", number=first, first=first, last=last
        )
        return _Part(section.title, self._puzzles(chapter), f" ({numbers})")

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
        opening += prose_blocks(section.text, design)
        depth = design.bottom - design.top
        first_depth = design.bottom - MARGIN - height_of(self._heading(section.title) + opening) - ROW_GAP
        # Grids have one size throughout, so all make room for the opening, unless it fills much of a page.
        grid_depth = min(depth, first_depth) if first_depth > 0.7 * depth else depth
        grids = []
        for number, figure in chapter.puzzles:
            parts = (
                str(number),
                figure.kind_name * (len(kinds) > 1),
                figure.caption,
                figure.grade and design.words(figure.grade),
            )
            grids.append(LabelledGrid(figure, " · ".join(filter(None, parts)), ("puzzle", number)))
        counts = [section.per_page] if section.per_page else [1, 2, 4]
        choices = [(count, n) for count in counts for n in range(1, count + 1) if count % n == 0]
        slots = self._slots(grids, choices, sizes.wanted_cell, grid_depth)
        rows, on_page = [], slots.per_page // slots.columns
        for index, row in enumerate(slots.rows(grids, sizes.largest_cell)):
            # Each row takes its whole share of the page, so that no page gets more rows than it should.
            share = ((grid_depth if index < on_page else depth) + ROW_GAP) / on_page - ROW_GAP
            rows.append(row.padded(share, 1 / 3))
        return opening + rows

    def _slots(self, grids: list[LabelledGrid], choices: list[Choice], wanted: float, depth: float) -> Slots:
        """The best division of a page for these grids. The `choices` start with the fewest on a page."""
        if (slots := Slots(grids, choices, wanted, depth, self.design)).fits:
            return slots
        rows, cols = max((grid.figure.shape for grid in grids), key=max)
        fewest = choices[0][0]
        key = "`paper` is too small" if fewest == 1 else f"`per_page` = {fewest} leaves too little room"
        raise InputError(
            f"key {key} for a {rows}x{cols} grid with digits of {self.design.sizes.least / POINT:.0f} pt "
            f"or more{', which `large_print` needs' * self.request.large_print}"
        )

    def _rules_reference(self, kind: str) -> Block:
        design, part = self.design, ("part", self.part_of_rules[kind])

        def text(page: int) -> Paragraph:
            return wrap(
                design.words("rules_on_page", kind=kind, page=page),
                design.sizes.small,
                design.room,
                design.style,
            )

        return Block(text(99).height, lambda x, y: text(self.page_of[part]).marks(x, y, "left"), MM / 2)

    def _solutions(self, chapter: Chapter) -> list[Block]:
        """They are printed small, so they leave out cages, whose sums could not be read."""
        design, size = self.design, self.design.sizes.body
        heading = heading_blocks(chapter.section.title, 1.2 * size, design, 1.2 * size)
        grids = [
            LabelledGrid(
                replace(figure.solution, digit_size=SOLUTION_DIGIT, cages=None, sums=()),
                str(n),
                ("solution", n),
                partial(self._page_of_puzzle, n),
            )
            for n, figure in chapter.puzzles
            if figure.solution is not None
        ]
        # A slot has room for a puzzle's number and its page, side by side.
        label = text_width("000 ", size, design.style) + size / 2
        label += text_width(design.words("page", page=999), design.sizes.small, design.style)
        most_columns = max(1, min(MOST_SOLUTION_COLUMNS, int((design.room + GAP) / (label + GAP))))
        choices = [
            (rows * columns, columns)
            for columns in range(1, most_columns + 1)
            for rows in range(1, MOST_SOLUTION_ROWS + 1)
        ]
        headings = self._heading(design.words("solutions")) + heading
        # Room for the headings is left on every page, unless the pages without them would then hold fewer.
        depths = design.bottom - MARGIN - height_of(headings) - ROW_GAP, design.bottom - design.top
        ways = (self._slots(grids, choices, design.sizes.solution_cell, depth) for depth in depths)
        slots = max(ways, key=lambda way: way.per_page)
        return [*heading, *slots.rows(grids, design.sizes.wanted_cell)]

    def _page_of_puzzle(self, number: int) -> tuple[str, str]:
        page = self.page_of["puzzle", number]
        return self.design.words("page", page=page), f"#{page}"

    def _scene(self, number: int) -> Scene:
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
            first, last = solved_on[0], solved_on[-1]
            key = (
                "solutions_on_pages"
                if first < last
                else "solutions_on_page"
                if puzzles[1:]
                else "solution_on_page"
            )
            words = design.words(key, page=first, first=first, last=last)
            words = shortened(words, size, design.room - 2.5 * size, design.style)
            yield (text := at_edge(words, foot, outer=False))
            if design.links:
                length = text_width(words, size, design.style)
                start = text.x - length * (text.align == "right")
                yield Link((start, foot - size, start + length, foot + size / 3), f"#{solved_on[0]}")
