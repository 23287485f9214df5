"""Which options each kind of output takes. Any other option is refused, so that none is ignored.

An output lists what it takes, and so a new option is refused everywhere until it is listed here. The options
are those of `StyleOptions`, except that each label is an option of its own, such as "sizes".
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace

from tilery.model.errors import InputError
from tilery.render.style import LABELS, Style, StyleOptions

Warn = Callable[[str], None]

PICTURE_FORMATS = ("png", "svg", "pdf", "tex")
NEEDS_PICTURE = "it needs a picture, which is a .png, .svg, .pdf or .tex file"

_ANY_PICTURE = frozenset({"style", "cell_size", "dpi", "transparent", "title", "author", "caption", "font"})
_ANY_FIGURE = _ANY_PICTURE | {"no_grid", "numbers", "columns", "paper", "per_page"}
_OF_REGIONS = frozenset({"colour_by", "palette", "sizes"})
_OWN_FILLS = frozenset({"fills", "values"})
_PURPOSES = {
    **dict.fromkeys(("colour_by", "palette"), "it is for the regions of tilings and puzzles"),
    **dict.fromkeys(("fills", "values", "no_grid", "numbers"), "it is for tilings and puzzles"),
    **dict.fromkeys(("paper", "per_page"), "this picture is one page"),
    **dict.fromkeys(("grades", "solutions"), "it is for puzzles"),
    "sizes": "it is for the regions of tilings and puzzles",
    "ranks": "only tilings have ranks",
    "columns": "this picture has no columns of figures",
}


@dataclass(frozen=True)
class Subject:
    """What an output shows, and the options that have an effect on it."""

    name: str
    takes: frozenset[str] = frozenset()
    # Command lines with these options are promised to keep working, so the command only warns of them.
    tolerates: frozenset[str] = frozenset()
    advice: str = ""  # why it takes no other option; a picture has a reason for each
    lettered: bool = True  # whether it has numbers or words of its own
    puzzles: bool = False  # whether it makes a booklet in a PDF unless told otherwise

    def without(self, *options: str) -> Subject:
        return replace(self, takes=self.takes - set(options))


HEAT_MAP = Subject("a heat map", _ANY_PICTURE, frozenset({*LABELS, "columns", "solutions"}))
CHART = Subject("a chart", _ANY_PICTURE)
CUT = Subject("a cut", _ANY_PICTURE)
STATES = Subject("a list of states", _ANY_PICTURE | {"columns"}, HEAT_MAP.tolerates)
RING = replace(STATES.without("columns"), name="a graph of states")
PAGE = Subject(
    "a .html page",
    frozenset({"title", "author", "caption", "solutions"}),
    advice="it is for pictures, and a page takes `title`, `author`, `caption` and `solutions`",
)
ANY_FIGURES = Subject("figures", _ANY_FIGURE | _OF_REGIONS | _OWN_FILLS | {*LABELS, "solutions"})


def tilings_subject(numbered: bool) -> Subject:
    """Tilings in a picture, which may be `numbered` with the size of each region."""
    takes = _ANY_FIGURE | _OF_REGIONS | _OWN_FILLS | {"ranks"}
    return Subject("tilings", takes, frozenset({"grades", "solutions"}), lettered=numbered)


def puzzles_subject(kinds: Collection[str], solved: bool) -> Subject:
    """Puzzles of these kinds in a picture, which has their solutions if `solved`."""
    takes = _ANY_FIGURE | _OWN_FILLS | {"grades", "solutions"}
    if solved or "jigsaw" in kinds:
        return Subject("puzzles", takes | _OF_REGIONS, puzzles=True)
    return Subject("a Fillomino without its solution", takes, puzzles=True)


def hints_subject(kinds: Collection[str]) -> Subject:
    """Steps of a solving path, which have fills of their own."""
    takes = _ANY_FIGURE | ({"sizes"} if "jigsaw" in kinds else set())
    return Subject("a hint", takes, advice="a hint shows one step on the bare puzzle, in colours of its own")


def check_options(
    style: Style,
    subject: Subject,
    format: str | None = None,
    *,
    singly: bool = False,
    warn: Warn | None = None,
) -> None:
    """Refuse any option in `style` that would have no effect on `subject`.

    `format` is that of a picture, whose figures may go `singly` into files of their own.
    """
    for option, spelling in _given(style):
        if format in PICTURE_FORMATS and (option, style.paper) == ("paper", "fit"):
            continue  # this asks for one page that is cut to the picture, as it is unless it goes on paper
        if option not in subject.takes:
            fault = (
                f"on {subject.name}: {subject.advice or _PURPOSES.get(option, 'it is for other pictures')}"
            )
        elif format in PICTURE_FORMATS and (reason := _overruled(option, style, subject, format, singly)):
            fault = f"here: {reason}"
        else:
            continue
        if warn is None or option in subject.takes or option not in subject.tolerates:
            raise InputError(f"{spelling} has no effect {fault}")
        warn(f"warning: {spelling} has no effect {fault}")


def _given(style: Style) -> Iterator[tuple[str, str]]:
    """Each option that is not at its default, with its spelling in a message."""
    for name in StyleOptions.__annotations__:
        value, default = getattr(style, name), getattr(Style, name, None)
        if name == "labels":
            yield from ((label, f"`labels='{label}'`") for label in value)
        elif name == "solutions" and value is False:
            yield name, "`solutions=False`"
        elif value is not None and (default is None or value != default):
            yield name, f"`{name}`"


def _overruled(option: str, style: Style, subject: Subject, format: str, singly: bool) -> str | None:
    """Why an option that the subject takes is of no use in this format, or beside the other options."""
    booklet = subject.puzzles and format == "pdf" and style.paper != "fit"
    if option in ("paper", "per_page") and format != "pdf":
        return "it makes a booklet, which must be a .pdf"
    if option == "dpi" and (booklet or style.wants_pages):
        return "pages of a given size have no pixels; for one page cut to the picture, give `paper` fit"
    if option == "cell_size" and (booklet or style.wants_pages and not style.cell_length):
        return "a booklet sizes its own cells, and a poster takes only a length such as 8mm; give `paper` fit"
    if option == "columns" and singly:
        return "a name with {n} puts one figure in each file"
    has_text = style.heading or style.caption or style.labels or style.given_values or style.wants_pages
    if option == "font" and not (subject.lettered or has_text):
        return "the picture has no title, caption or label"
    return None
