"""The job that lists the rule options, the kinds of puzzle and the lattices, for the page to build on."""

import tilery
from tilery.studio.channel import Message
from tilery.studio.drawings import RULE_OPTIONS
from tilery.studio.messages import LABELS


def declarations() -> Message:
    rule = [_field(name, option) for name, option in RULE_OPTIONS.items()]
    kinds = {name: _kind(tilery.puzzle_kind(name)) for name in tilery.puzzle_kinds()}
    return {"rule": rule, "kinds": kinds, "lattices": tilery.lattice_shapes()}


def _field(name: str, option: tilery.Option) -> Message:
    value = option.type
    words = () if value.may_be_file else value.words  # For such a type, the words are only suggestions.
    return {
        "name": name,
        "label": LABELS[name],
        "help": option.help,
        "usual": option.usual,
        "type": value.typed.__name__,
        "example": value.example,
        "choices": {**{word: word for word in words}, **value.combinations},
    }


def _kind(kind: tilery.Kind) -> Message:
    if (use := kind.studio) is None:
        return {"site": kind.puzzle.site}
    options = tilery.options_of(kind.make)
    maker: Message = {"grades": list(options["difficulty"].type.words), "sources": use.sources}
    maker |= {"presets": use.presets, "sideOption": use.side_option}
    return {"site": kind.puzzle.site, "noun": use.noun, "maker": maker}
