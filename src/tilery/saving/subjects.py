"""Which options have an effect on which output. Any other option is refused, so that none is ignored.

Each picture option declares the feature that it needs, such as "regions", and each subject lists the features
that it has. Each of the labels is a feature of its own.
"""

from collections.abc import Iterator
from typing import NamedTuple

from tilery.model.errors import InputError
from tilery.model.options import declared
from tilery.render.style import Style, StyleOptions

PICTURE_FORMATS = ("png", "svg", "pdf", "tex")

ANY_PICTURE = frozenset({"picture", "credits", "caption"})
ANY_FIGURES = ANY_PICTURE | {"figures", "columns", "numbers"}
FILLED_FIGURES = ANY_FIGURES | {"fills", "regions", "sizes"}
DIAGRAM_TOLERATES = frozenset({"sizes", "ranks", "numbers", "grades", "columns", "solutions"})

_NEEDS_PICTURE = "it needs a picture, which is a .png, .svg, .pdf or .tex file"
_REASONS = {
    **dict.fromkeys(("regions", "sizes"), "it is for the regions of tilings and puzzles"),
    **dict.fromkeys(("figures", "fills", "numbers"), "it is for tilings and puzzles"),
    **dict.fromkeys(("grades", "solutions"), "it is for puzzles"),
    "ranks": "only tilings have ranks",
    **dict.fromkeys(("pieces", "cut"), "it is for pictures of tilings"),
    "columns": "this picture has no columns of figures",
}


class Subject(NamedTuple):
    """What an output shows, and so which options have an effect on it."""

    name: str
    features: frozenset[str] = frozenset()
    # Command lines with these options are promised to keep working, so the reporter decides about them.
    tolerates: frozenset[str] = frozenset()
    advice: str = ""  # why it takes no other option, where the usual reasons do not apply
    lettered: bool = True  # whether it has numbers or words of its own
    booklet: bool = False  # whether it goes on pages even if no option asks for them


def refuse_useless(style: Style, subject: Subject, format: str, singly: bool) -> Iterator[str]:
    """Refuse each option that would have no effect. If the subject tolerates it, yield the message instead.

    With `singly`, each figure goes into a file of its own.
    """
    picture = format in PICTURE_FORMATS
    for name, needs, spelling in _chosen(style):
        if picture and (name, style.paper) == ("paper", "fit"):
            continue  # This asks for one page that is cut to the picture, which any picture can be.
        if needs not in subject.features:
            reason = _REASONS.get(needs, "it is for other pictures") if picture else _NEEDS_PICTURE
            message = f"{spelling} has no effect on {subject.name}: {subject.advice or reason}"
            if name not in subject.tolerates:
                raise InputError(message)
            yield message
        elif picture and (overruled := _overruled(name, style, subject, singly)):
            raise InputError(f"{spelling} has no effect here: {overruled}")


def _chosen(style: Style) -> Iterator[tuple[str, str, str]]:
    """Each option that is not at its default, with what it needs and its spelling in a message."""
    for name in style.chosen:
        if name == "labels":
            yield from ((label, label, f"`labels='{label}'`") for label in style.labels)
        elif (name, style.style) == ("style", "cut"):
            yield "cut", "cut", "`style` cut"
        else:
            spelling = f"`{name}=False`" if getattr(style, name) is False else f"`{name}`"
            yield name, declared(StyleOptions)[name].needs, spelling


def _overruled(option: str, style: Style, subject: Subject, singly: bool) -> str | None:
    """Why an option that suits the subject is of no use beside the other options."""
    if option == "dpi" and (subject.booklet or style.wants_pages):
        return "pages of a given size have no pixels; for one page cut to the picture, give `paper` fit"
    if option == "cell_size" and (subject.booklet or style.wants_pages and not style.cell_length):
        return "a booklet sizes its own cells, and a poster takes only a length such as 8mm; give `paper` fit"
    if option == "columns" and singly:
        return "a name with {n} puts one figure in each file"
    has_text = style.heading or style.caption or style.labels or style.values or style.wants_pages
    if option == "font" and not (subject.lettered or has_text):
        return "the picture has no title, caption or label"
    return None
