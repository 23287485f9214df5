"""What the shell offers for the value of an option or an argument. Click does the rest of the completion."""

from __future__ import annotations

import copy
from collections.abc import Collection
from dataclasses import dataclass

import click
from click.shell_completion import CompletionItem

from tilery.model.board import WRAPS
from tilery.model.pieces import DRAWINGS, ORIENTS
from tilery.model.puzzle import DIFFICULTIES
from tilery.model.symmetry import SYMMETRIES
from tilery.render.style import PAPERS

# The words of the options whose help shows only a placeholder, such as HOW.
WORDS: dict[str, Collection[str]] = {
    "by": ("walls", "regions"),
    "difficulty": DIFFICULTIES,
    "orient": ORIENTS,
    "paper": (*PAPERS, "fit"),
    "pieces": ("dominoes", "trominoes", "tetrominoes", "pentominoes", "hexominoes", *DRAWINGS),
    "symmetry": SYMMETRIES,
    "wrap": WRAPS,
}
# The placeholders that may stand for a file.
FILES = ("FILE", "PATH", "BOARD")


@dataclass
class _Offer(click.types.StringParamType):
    """Any text, for which the shell offers some words, or file names, or both."""

    words: Collection[str]
    files: bool

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        earlier, comma, last = incomplete.rpartition(",")  # as in `easy,ha`
        words = [word for word in self.words if word.lower().startswith(last.lower())]
        # The files come first, because bash drops whatever was offered before them.
        files = [CompletionItem(incomplete, "file")] * self.files
        return files + [CompletionItem(earlier + comma + word) for word in words]


def for_completion(command: click.Command) -> click.Command:
    """A twin of `command` that knows what to offer, and does not act on what has been typed so far."""
    twin = copy.copy(command)
    twin.params = [copy.copy(parameter) for parameter in command.params]
    for parameter in twin.params:
        parameter.callback = None  # that of BOARD would read the file, or wait for standard input
        if parameter.type is click.STRING:
            parameter.type = _offer(parameter)
    return twin


def _offer(parameter: click.Parameter) -> _Offer:
    """What the placeholder in the help promises: FILE a file, and `[a|b]` those two words."""
    shown = parameter.metavar or parameter.human_readable_name
    forms = shown.strip("[].").split("|")
    listed = [form for form in forms if form.islower() and len(forms) > 1]
    return _Offer(WORDS.get(str(parameter.name), listed), any(form in FILES for form in forms))
