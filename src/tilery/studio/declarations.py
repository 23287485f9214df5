"""The rule options and the kinds of puzzle, from which the page builds its forms."""

import json
from typing import Any

import tilery
from tilery.studio.drawings import RULE_OPTIONS


def declarations_json() -> str:
    """The declarations as the text of a script element. It has no "<", so it cannot end that element."""
    rule = [_field(name, option) for name, option in RULE_OPTIONS.items()]
    kinds = {name: _kind(tilery.puzzle_kind(name)) for name in tilery.puzzle_kinds()}
    return json.dumps({"rule": rule, "kinds": kinds}).replace("<", r"\u003c")


def _field(name: str, option: tilery.Option) -> dict[str, Any]:
    value = option.type
    return {
        "name": name,
        "label": option.label or name.replace("_", " "),
        "help": option.help,
        "usual": option.usual,
        "type": value.typed.__name__,
        "example": value.example,
        "choices": {}
        if value.may_be_file
        else {**{word: word for word in value.words}, **value.combinations},
    }


def _kind(kind: tilery.Kind) -> dict[str, Any]:
    if (use := kind.studio) is None:
        return {"site": kind.puzzle.site}
    options = tilery.options_of(kind.make)
    maker = {"grades": list(options["difficulty"].type.words), "takesLayout": "layout" in options}
    maker |= {"presets": use.presets, "sideOption": use.side_option}
    return {"site": kind.puzzle.site, "noun": use.noun, "maker": maker}
