"""Results that come one by one, such as samples and puzzles."""

import math
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from tilery.model.errors import InputError
from tilery.model.figure import Figure
from tilery.saving.drawing import Item, check_amount, gather, lay_out, write_scenes
from tilery.saving.output import Content, Output
from tilery.saving.subjects import Subject
from tilery.system.callers import public_call, public_items
from tilery.system.files import check_writable

if TYPE_CHECKING:
    from tilery.render.scene.marks import Scene


class Stream(Content, Iterator[Item]):
    """An iterator that knows enough about its items for a file of them to be checked before they exist.

    A blank stands for an item that is still to come. There will be at least so many `copies` of each blank.
    """

    def __init__(self, start: Callable[[], Any], copies: int) -> None:
        self._copies = copies
        self._reading: Iterator[Item] | None = None
        super().__init__(start)

    @public_call
    def __iter__(self) -> Iterator[Item]:
        if self._reading is None:
            self._reading = public_items(self._items())
        return self._reading

    def __next__(self) -> Item:
        return next(self._reading or iter(self))

    @property
    def _is_whole(self) -> bool:
        """Whether it has items, and none of them has been read."""
        return self._reading is None and self._copies > 0

    def _items(self) -> Iterator[Item]:
        """The items. They must not refer to the stream, or dropping it would not end the work behind them."""
        items: Iterable[Item] = self._started()
        return iter(items)

    @abstractmethod
    def _subject(self, output: Output) -> Subject:
        """What this output shows of the items."""

    @abstractmethod
    def _figures(self, output: Output) -> Iterable[Figure]: ...

    def _blank_figures(self) -> Sequence[Figure]:
        """Figures that need no more room than the real ones. There are none if their size is not known."""
        return ()

    def _check_data(self, output: Output) -> None:
        """Refuse items that a format other than a picture cannot hold."""

    def _write_data(self, output: Output) -> None:
        raise NotImplementedError

    def _check(self, output: Output) -> None:
        if self._reading is not None:
            raise InputError("some of these items have been read already: give the rest to `tilery.save`")
        output.check_options(self._subject(output))
        self._check_size(output)

    def _check_size(self, output: Output) -> None:
        """Refuse items that are too many or too large. A picture of them is laid out, but is not drawn."""
        blanks = self._blank_figures() if output.is_picture or output.singly else ()
        if output.singly:
            check_writable(output.path, self._copies * max(1, len(blanks)))
        if not output.is_picture:
            self._check_data(output)
        elif blanks and self._copies:
            if output.singly:
                files = list({blank.shape: [blank] for blank in blanks}.values())
            else:
                check_amount(self._copies * len(blanks), self._copies * sum(map(_cells, blanks)))
                files = [[*blanks] * self._copies]
            style = output.style.replace(colour_by="neighbours")  # Sorting regions by type would be wasted.
            for figures in files:
                for _ in lay_out(figures, style, output.format)[0]:  # A page is laid out as it is reached.
                    pass

    def _scene(self, output: Output) -> "Scene":
        (sheet,), _ = lay_out(list(self._figures(output)), output.style, output.format)
        return sheet

    def _write(self, output: Output) -> None:
        self._reading = iter(())
        if output.is_picture:
            self._write_pictures(output)
        else:
            self._write_data(output)

    def _write_pictures(self, output: Output) -> None:
        from tilery.render.figures.fills import with_region_types

        figures, style = self._figures(output), output.style
        if not output.singly or style.colour_by != "neighbours":
            figures = gather(figures, _cells)
            style = with_region_types(figures, style)
        for number, (some, path) in enumerate(output.files(figures), 1):
            own = style.replace(first_number=number)
            write_scenes(*lay_out(list(some), own, output.format), path, own, output.format)


class Figures(Stream[Figure]):
    """Bare figures, which can only be drawn."""

    def __init__(self, figures: Iterable[Figure], subject: Subject) -> None:
        self._shown = subject
        super().__init__(lambda: figures, 1)

    def _subject(self, output: Output) -> Subject:
        return self._shown

    def _figures(self, output: Output) -> Iterable[Figure]:
        return self._items()


def _cells(figure: Figure) -> int:
    return math.prod(figure.shape)
