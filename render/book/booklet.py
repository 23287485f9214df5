"""Layout of a booklet: numbered figures on pages, with the solutions at the back."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from tilery.model.errors import InputError
from tilery.model.figure import Figure
from tilery.render.book.design import BOOKLET, MM, POINT, Design
from tilery.render.book.flow import stacked
from tilery.render.book.grids import LabelledGrid, Slots
from tilery.render.book.words import Words
from tilery.render.figures.sheet import label_of, solution_of
from tilery.render.scene.colours import INK, SOFT_INK
from tilery.render.scene.lettering import Paragraph, paragraph, wrap
from tilery.render.scene.marks import Lines, Mark, Scene, Text
from tilery.render.style import Style

MARGIN = 17 * MM
ROW_SPREAD = 17 * MM  # the most space that is added around a row of figures to fill the page
# For each part: how many figures may go on a page, and the size of cell that they should leave.
PARTS = {
    "Puzzles": ((1, 2, 4, 6), 7.5 * MM),
    "Tilings": ((1, 2, 4, 6, 12, 20, 24, 35, 48), 5 * MM),
    "Solutions": ((1, 2, 4, 6, 12, 20), 4.5 * MM),
}


def booklet_pages(figures: Sequence[Figure], style: Style) -> Iterator[Scene]:
    style = style.replace(labels=(*style.labels, "numbers", "grades"))
    design, numbered = Design(style, BOOKLET, True, MARGIN, MARGIN, Words()), list(enumerate(figures, 1))
    pages = _pages("Puzzles" if any(figure.puzzle for figure in figures) else "Tilings", numbered, design)
    solved = [(n, solution_of(figure, n)) for n, figure in numbered if figure.solution is not None]
    if solved and style.solutions is not False:
        pages = chain(pages, _pages("Solutions", solved, design))
    for number, marks in enumerate(pages, 1):
        foot = Text(str(number), design.width / 2, design.height - MARGIN + 5 * MM, 9 * POINT, SOFT_INK)
        yield Scene(design.width, design.height, chain(marks, [foot]))


def _pages(part: str, numbered: Sequence[tuple[int, Figure]], design: Design) -> Iterator[Iterable[Mark]]:
    """The marks of each page of one part."""
    style, right, main = design.style, MARGIN + design.room, part != "Solutions"
    mixed = len({figure.kind_name for _, figure in numbered if figure.rules}) > 1
    grids = []
    for number, figure in numbered:
        label = label_of(figure, number, style, own_caption=style.caption != "")
        grids.append(LabelledGrid(figure, label, overline=figure.kind_name if mixed else ""))

    def note(shown: Sequence[LabelledGrid]) -> Paragraph:
        """The caption, or else the rules of just these puzzles."""
        rules = dict.fromkeys(f"{figure.kind_name}: {figure.rules}" for figure, *_ in shown if figure.rules)
        texts = () if not main else rules if style.caption is None else [style.caption]
        lines = [line for text in texts for line in wrap(text, BOOKLET.small, design.room, style).lines]
        return Paragraph(lines, BOOKLET.small)

    title = paragraph(style.heading or part, BOOKLET.heading, design.room - 25 * MM, style)
    head: list[Mark] = [*title.marks(MARGIN, MARGIN, "left")]
    if style.heading:
        head.append(Text(part, right, MARGIN + title.size, 11 * POINT, SOFT_INK, "right"))
    rule = MARGIN + title.height + MM
    head.append(Lines([(MARGIN, rule, right, rule)], 0.6 * POINT, INK))
    top = rule + note(grids).height + 6 * MM
    depth = design.height - MARGIN - 3 * MM - top

    counts, wanted = PARTS[part]
    enough = next((count for count in counts if count >= len(grids)), counts[-1])  # a few spread over a page
    tried = [style.per_page] if main and style.per_page else [count for count in counts if count <= enough]
    columns = style.columns if main else None
    choices = [(n, min(c, n)) for n in tried for c in ([columns] if columns else range(1, n + 1))]
    slots = Slots(grids, choices, wanted, depth, design)
    if not slots.fits:
        raise InputError(f"{slots.per_page} figures do not fit on a page in {slots.columns} columns")
    for start in range(0, len(grids), slots.per_page):
        shown = grids[start : start + slots.per_page]
        rows = slots.rows(shown, BOOKLET.largest_cell)
        spread = (row.padded(min(slots.band + slots.height, row.height + ROW_SPREAD), 1 / 2) for row in rows)
        notes = note(shown).marks(MARGIN, rule + 2 * MM, "left", SOFT_INK)
        yield chain(head, notes, stacked(spread, MARGIN, top))
