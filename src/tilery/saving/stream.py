"""Results that come one by one, such as samples and puzzles."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from tilery.model.errors import InputError
from tilery.model.figure import Figure
from tilery.saving.drawing import check_blanks, check_picture, write_figures
from tilery.saving.output import Content, Output
from tilery.saving.subjects import PICTURE_FORMATS, figures_subject
from tilery.system.callers import public_items
from tilery.system.files import check_writable

Item = TypeVar("Item")


class Stream(Content, Iterator[Item]):
    """An iterator that knows enough about its items for a file of them to be checked before they exist.

    It will have at least so many `copies` of each of its blanks. The items of this class are figures, which
    can only be drawn. Subclasses have other items and more formats.
    """

    formats: Sequence[str] = PICTURE_FORMATS

    def __init__(self, start: Callable[[], Any], copies: int = 0) -> None:
        self._copies = copies
        self._reading: Iterator[Item] | None = None
        super().__init__(start)

    def __iter__(self) -> Iterator[Item]:
        if self._reading is None:
            self._reading = public_items(self._items())
        return self._reading

    def __next__(self) -> Item:
        return next(self.__iter__())

    @property
    def _is_whole(self) -> bool:
        """Whether it has items, and none of them has been read."""
        return self._reading is None and self._copies > 0

    def _items(self) -> Iterator[Item]:
        yield from self._started

    def _blank_figures(self) -> Sequence[Figure]:
        """Figures that need no more room than the real ones. There are none if those are not known yet."""
        return ()

    def _figures(self, output: Output) -> Iterable[Figure]:
        yield from self._started

    def _check_data(self, output: Output) -> None:
        """Refuse what could not be written in a format that is not a picture."""
        raise NotImplementedError

    def _write_data(self, output: Output) -> None:
        raise NotImplementedError

    def _check(self, output: Output) -> None:
        if self._reading is not None:
            raise InputError("some of these items have been read already: give the rest to `tilery.save`")
        blanks = self._blank_figures() if output.is_picture or output._singly else ()
        if output._singly:
            check_writable(output.path, self._copies * max(1, len(blanks)))
        if not output.is_picture:
            self._check_data(output)
        elif blanks:
            check_picture(output, figures_subject(blanks, output._style, output.format))
            check_blanks(blanks, self._copies, output)
        else:
            check_picture(output)

    def _write(self, output: Output) -> None:
        self._reading = iter(())
        if output.is_picture:
            write_figures(self._figures(output), output, checked=bool(self._blank_figures()))
        else:
            self._write_data(output)
