"""Every result reaches a file through `Output.write`, in three steps.

1. Whatever could not be written is refused. The result, which is a `Content`, needs no long work for that.
2. The result does its long work, such as building a table.
3. It writes itself, item by item.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import Any, Self, Unpack

from tilery.formats.documents import json_document
from tilery.model.errors import InputError
from tilery.model.words import listed
from tilery.render.style import Style, StyleOptions
from tilery.saving.drawing import Item, check_style
from tilery.saving.subjects import PICTURE_FORMATS, Subject, refuse_useless
from tilery.system.callers import public_call
from tilery.system.files import Destination, atomic_write, check_writable, suffix_of
from tilery.system.inputs import note_input, protecting_inputs
from tilery.system.numbered import each_file, is_pattern, nth_file
from tilery.system.resources import Progress, current_reporter

# These formats have an extension of their own. Any other format goes into a .txt file.
NAMED_FORMATS = (*PICTURE_FORMATS, "npy", "jsonl", "json", "csv", "html")

_deferring: ContextVar[bool] = ContextVar("deferring", default=False)


@contextmanager
def deferring() -> Iterator[None]:
    """Within this block, a call that returns a `Content` makes its quick checks and starts no long work."""
    token = _deferring.set(True)
    try:
        yield
    finally:
        _deferring.reset(token)


class Content(ABC):
    """A result that can be saved. `start` does its long work, at once unless that is being deferred."""

    formats: Sequence[str] = PICTURE_FORMATS  # The first is the default.
    features = frozenset[str]()  # A picture option can have an effect only if it `needs` one of these.

    def __init__(self, start: Callable[[], Any]) -> None:
        self._start: Callable[[], Any] | None = start
        if not _deferring.get():
            self._started()

    def _started(self) -> Any:
        """The result of the long work, which is done only once."""
        if self._start:
            self._result, self._start = self._start(), None
        return self._result

    def _written_as(self, output: "Output") -> "Content":
        """The result that stands in for this one in a format that it does not write itself."""
        return self

    @abstractmethod
    def _check(self, output: "Output") -> None:
        """Refuse what could not be written, as far as that shows before the long work."""

    @abstractmethod
    def _write(self, output: "Output") -> None: ...


class Output:
    """A file to write, with its format and its picture options. Its path is checked at once.

    Within `with Output(...)`, the calls that return tilings, puzzles or a diagram put off their long work
    until `write` has checked that the result can be saved. No file that is read within that block can be the
    one that is written. Programs use `choose_format`, `write` and `write_lines`; the rest serves the results.
    """

    @public_call
    def __init__(
        self,
        path: Destination,
        *,
        format: str | None = None,
        progress: Progress = None,
        **options: Unpack[StyleOptions],
    ) -> None:
        self.path, self._asked, self.format = path, format, format or ""
        self.style, self.reporter = Style(**options), current_reporter(progress)
        self.singly = is_pattern(path)  # whether each item gets a file of its own
        with protecting_inputs() as self._inputs:
            if self.style.font:
                note_input(self.style.font)
            check_writable(path)

    def __enter__(self) -> Self:
        with ExitStack() as block:
            block.enter_context(protecting_inputs(self._inputs))
            block.enter_context(deferring())
            # The files that the block reads are compared with the path from now on.
            check_writable(self.path)
            self._block = block.pop_all()
        return self

    def __exit__(self, *_error: object) -> None:
        self._block.close()

    @property
    def is_picture(self) -> bool:
        return self.format in PICTURE_FORMATS

    def choose_format(self, allowed: Sequence[str]) -> None:
        """Set `format` to the allowed one that was asked for or that the name implies, or to the first."""
        asked, extension = self._asked, suffix_of(self.path)
        implied = extension[1:] if extension[1:] in NAMED_FORMATS else None
        if asked not in (None, *allowed):
            raise InputError(f"unknown format {asked!r}: choose from {', '.join(allowed)}")
        if implied not in (None, *allowed) or not (implied or asked or extension in ("", ".txt")):
            known = [f".{name}" for name in NAMED_FORMATS if name in allowed]
            known = [".txt"] * (len(known) < len(allowed)) + known
            why = ", since it is a page that plays puzzles" * (implied == "html")
            raise InputError(f"cannot write a {extension} file here{why}: use {listed(known, 'or')}")
        if implied and asked not in (None, implied):
            raise InputError(f"`format` {asked} does not go with a {extension} file")
        self.format = implied or asked or allowed[0]
        if self.is_picture and not (implied or asked) and (extension or allowed == PICTURE_FORMATS):
            raise InputError("a picture needs a `format`, or a name that ends in .png, .svg, .pdf or .tex")

    @public_call
    def write(self, content: Content, ready: Callable[[], object] = lambda: None) -> None:
        """Write a result. `ready` is called when the result has been checked and has done its long work."""
        self.choose_format(content.formats)
        content = content._written_as(self)
        content._check(self)
        content._started()
        ready()
        content._write(self)

    @public_call
    def write_lines(self, lines: Iterable[str]) -> None:
        """Write lines of text, which take no picture options. They are read after that has been checked."""
        self.check_options(Subject(f"the {self.format} format"))
        text = "".join(f"{line}\n" for line in lines)
        with atomic_write(nth_file(self.path, 1)) as file:
            file.write(text.encode())

    def check_options(self, subject: Subject) -> None:
        """Refuse each option that would fail on `subject`, or would have no effect on it."""
        if self.is_picture:
            check_style(self.style, self.format, subject.lettered or bool(self.style.labels))
        for message in refuse_useless(self.style, subject, self.format, self.singly):
            self.reporter.ignored(message)

    def files(self, items: Iterable[Item]) -> Iterable[tuple[Iterable[Item], Destination]]:
        """Each file to write with its items: all of them in one, or one in each if the path is a pattern."""
        return each_file(([item] for item in items), self.path) if self.singly else [(items, self.path)]

    def write_texts(self, texts: Iterable[str], gap: str = "") -> None:
        """Write the text of each item on lines of its own, with `gap` between two."""
        for some, path in self.files(texts):
            lines = (gap * (index > 0) + text + "\n" for index, text in enumerate(some))
            with atomic_write(path) as file:
                for part in json_document(lines) if self.format == "json" else lines:
                    file.write(part.encode())
                    if hasattr(file, "flush"):
                        file.flush()  # The next item may take long to come.
