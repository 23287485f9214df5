"""Which options have an effect on which output. Any other option is refused, so that none is ignored.

Each picture option declares what it needs, such as "regions", and each subject lists what it has. Each of the
labels is a need of its own.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tilery.model.figure import Figure
from tilery.model.options import declared
from tilery.render.style import LABELS, Style, StyleOptions

PICTURE_FORMATS = ("png", "svg", "pdf", "tex")
NEEDS_PICTURE = "it needs a picture, which is a .png, .svg, .pdf or .tex file"

ANY_PICTURE = frozenset({"picture", "credits", "caption"})
ANY_FIGURES = ANY_PICTURE | {"figures", "columns", "numbers"}
FILLED_FIGURES = ANY_FIGURES | {"fills", "regions", "sizes"}
_REASONS = {
    **dict.fromkeys(("regions", "sizes"), "it is for the regions of tilings and puzzles"),
    **dict.fromkeys(("figures", "fills", "numbers"), "it is for tilings and puzzles"),
    **dict.fromkeys(("grades", "solutions"), "it is for puzzles"),
    "ranks": "only tilings have ranks",
    "columns": "this picture has no columns of figures",
}


@dataclass(frozen=True)
class Subject:
    """What an output shows, and so which options have an effect on it."""

    name: str
    has: frozenset[str] = frozenset()
    # Command lines with these options are promised to keep working, so the reporter decides about them.
    tolerates: frozenset[str] = frozenset()
    advice: str = ""  # why it takes no other option, where _REASONS does not say it
    lettered: bool = True  # whether it has numbers or words of its own
    puzzles: bool = False  # whether it makes a booklet in a PDF unless it is told otherwise


DIAGRAM_TOLERATES = frozenset({*LABELS, "columns", "solutions"})
TEXT_TOLERATES = DIAGRAM_TOLERATES | {"style", "cell_size", "dpi", "transparent", "caption"}


def data_subject(format: str, tolerates: frozenset[str] = frozenset()) -> Subject:
    """Tilings or numbers in a format that is not a picture, and so takes no options."""
    return Subject(f"the {format} format", tolerates=tolerates, advice=NEEDS_PICTURE)


def is_booklet(style: Style, format: str) -> bool:
    """Whether puzzles in this format go on pages."""
    return format == "pdf" and style.paper != "fit"


def shows_solutions(style: Style, format: str) -> bool:
    """Whether a picture of puzzles has their solutions, as a booklet does by default."""
    return is_booklet(style, format) if style.solutions is None else bool(style.solutions)


def figures_subject(figures: Sequence[Figure], style: Style, format: str) -> Subject:
    """What a picture of these figures shows."""
    regions = any(figure.regions is not None for figure in figures)
    if any(figure.path for figure in figures):
        advice = "a hint shows one step on the bare puzzle, in colours of its own"
        return Subject("a hint", ANY_FIGURES | ({"sizes"} if regions else set()), advice=advice)
    if any(figure.puzzle for figure in figures):
        has = FILLED_FIGURES | {"grades", "solutions"}
        if regions or shows_solutions(style, format):
            return Subject("puzzles", has, puzzles=True)
        return Subject("a puzzle whose regions are hidden", has - {"regions", "sizes"}, puzzles=True)
    if any(figure.grade for figure in figures):
        return Subject(
            "a verdict", FILLED_FIGURES | {"grades", "ranks"}, advice="it always shows its solution"
        )
    lettered = any(figure.numbers is not None for figure in figures)
    return Subject(
        "tilings", FILLED_FIGURES | {"ranks"}, frozenset({"grades", "solutions"}), lettered=lettered
    )


def useless_options(style: Style, subject: Subject, format: str, singly: bool) -> Iterator[tuple[str, bool]]:
    """A message for each option that would have no effect, and whether the subject tolerates that option.

    With `singly`, each figure goes into a file of its own.
    """
    picture = format in PICTURE_FORMATS
    for name, needs, spelling in _chosen(style):
        if picture and (name, style.paper) == ("paper", "fit"):
            continue  # This asks for one page that is cut to the picture, which any picture can be.
        if needs not in subject.has:
            reason = subject.advice or _REASONS.get(needs, "it is for other pictures")
            yield f"{spelling} has no effect on {subject.name}: {reason}", name in subject.tolerates
        elif picture and (overruled := _overruled(name, style, subject, format, singly)):
            yield f"{spelling} has no effect here: {overruled}", False


def _chosen(style: Style) -> Iterator[tuple[str, str, str]]:
    """Each option that is not at its default, with what it needs and its spelling in a message."""
    for name in style.chosen:
        if name == "labels":
            yield from ((label, label, f"`labels='{label}'`") for label in style.labels)
        else:
            spelling = f"`{name}=False`" if getattr(style, name) is False else f"`{name}`"
            yield name, declared(StyleOptions)[name].needs, spelling


def _overruled(option: str, style: Style, subject: Subject, format: str, singly: bool) -> str | None:
    """Why an option that suits the subject is of no use in this format, or beside the other options."""
    booklet = subject.puzzles and is_booklet(style, format)
    if option == "dpi" and (booklet or style.wants_pages):
        return "pages of a given size have no pixels; for one page cut to the picture, give `paper` fit"
    if option == "cell_size" and (booklet or style.wants_pages and not style.cell_length):
        return "a booklet sizes its own cells, and a poster takes only a length such as 8mm; give `paper` fit"
    if option == "columns" and singly:
        return "a name with {n} puts one figure in each file"
    has_text = style.heading or style.caption or style.labels or style.values or style.wants_pages
    if option == "font" and not (subject.lettered or has_text):
        return "the picture has no title, caption or label"
    return None
