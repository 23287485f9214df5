"""The check that a request does not overwrite one of its own input files.

A request is one command, or one call that both reads and writes. Every file is noted when it is read, and
every destination when it is checked, which is before the work. Whichever of the two comes second is refused
if they are one file. Outside a request nothing is noted, so a program may read a file and later save to it,
and a server gathers no list of files.
"""

import os
import stat
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from tilery.model.errors import InputError
from tilery.system.numbered import existing_files

InputFile = Path | int  # an absolute path, or the descriptor of standard input


class _NotedFiles:
    def __init__(self) -> None:
        self.inputs: dict[InputFile, str] = {}  # each with its name in messages
        self.outputs: list[Path] = []


_request: ContextVar[_NotedFiles | None] = ContextVar("files", default=None)


@contextmanager
def protecting_inputs(earlier: Mapping[InputFile, str] | None = None) -> Iterator[Mapping[InputFile, str]]:
    """Make this block a request, or a part of the one that is under way, and yield its inputs.

    `earlier` has the inputs of a block that this one continues, as saving a book continues reading it.
    """
    files = _request.get() or _NotedFiles()
    files.inputs.update(earlier or {})
    token = _request.set(files)
    try:
        yield files.inputs
    finally:
        _request.reset(token)


def note_input(file: str | os.PathLike[str] | int) -> None:
    """Note a file that the request reads: a path, or the descriptor of standard input."""
    source = file if isinstance(file, int) else Path(file).absolute()
    if (files := _request.get()) and source not in files.inputs:
        files.inputs[source] = "standard input" if isinstance(file, int) else os.fspath(file)
        _refuse_same(files.inputs, files.outputs)


def note_output(path: Path) -> None:
    """Note a file that the request will replace, or a pattern of such files."""
    if files := _request.get():
        files.outputs.append(path)
        _refuse_same(files.inputs, [path])


def _refuse_same(inputs: Mapping[InputFile, str], outputs: Iterable[Path]) -> None:
    names = {identity: name for source, name in inputs.items() if (identity := _identity(source))}
    if not names:
        return
    for output in outputs:
        for path in existing_files(output).values():
            if (identity := _identity(path)) and (name := names.get(identity)):
                what = "it" if path == output else f"{path}, which it can name,"
                known_as = "" if Path(name) == path else f" ({name})"
                raise InputError(
                    f"cannot write {output}: {what} is also an input{known_as}. Choose another name."
                )


def _identity(source: InputFile) -> tuple[int, int] | None:
    """The device and inode of a regular file, which all its names share. A pipe, for example, gets None."""
    try:
        status = os.stat(source)  # noqa: PTH116 - it may be a descriptor
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
