"""The file format of tables and checkpoints: named arrays of bytes under checksums.

A file starts with MAGIC, the format's version and the header's length as 32-bit little-endian numbers, and
the header's checksum. The header is JSON. Each array begins at a multiple of ALIGNMENT.

In version 2 the arrays come first, from START on, and the header ends the file, so that a file can grow
before its contents are known. In version 1, which is still read, the header comes before the arrays.
"""

from __future__ import annotations

import io
import json
import mmap
import os
import struct
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest as checksum

Arrays = dict[str, NDArray[np.uint8]]

MAGIC = b"\x89Tilery\n"
VERSION = 2
ALIGNMENT = START = 64
RUN = 2**24  # bytes under one checksum
_PREFIX = struct.Struct("<8sIIQ")


class DamagedError(Exception):
    """The file is not as it was written."""


class Header(NamedTuple):
    about: dict[str, Any]
    # By name: the offset from `start`, the length, and the checksums, or None if its reader checks it.
    places: dict[str, tuple[int, int, list[int] | None]]
    start: int


def _runs(array: NDArray[np.uint8]) -> list[memoryview]:
    return [array[start : start + RUN].data for start in range(0, len(array), RUN)]


def _aligned(offset: int) -> int:
    return -(-offset // ALIGNMENT) * ALIGNMENT


def write(path: Path, about: Mapping[str, Any], arrays: Mapping[str, NDArray[np.uint8]]) -> None:
    """Write the file whole or not at all. The caller holds a lock that keeps other writers away."""
    partial = path.with_suffix(".partial")
    try:
        with partial.open("wb") as file:
            finish(file, about, arrays)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def finish(
    file: BinaryIO,
    about: Mapping[str, Any],
    arrays: Mapping[str, NDArray[np.uint8]],
    streamed: tuple[str, int] | None = None,
) -> None:
    """Write `arrays` and the header.

    `streamed` gives the name and the length of an array that the file already holds from START on. That one
    gets no checksums here, and its reader must check it.
    """
    places: dict[str, object] = {streamed[0]: (0, streamed[1], None)} if streamed else {}
    file.seek(START + (streamed[1] if streamed else 0))
    for name, array in arrays.items():
        file.write(bytes(-file.tell() % ALIGNMENT))
        places[name] = file.tell() - START, len(array), [checksum(run) for run in _runs(array)]
        file.writelines(_runs(array))
    header = json.dumps({"about": about, "arrays": places}).encode()
    file.write(header)
    file.seek(0)
    file.write(_PREFIX.pack(MAGIC, VERSION, len(header), checksum(header)))
    file.flush()


def read_header(file: BinaryIO) -> Header:
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    if size < _PREFIX.size:
        raise DamagedError("it is cut short")
    magic, version, length, expected = _PREFIX.unpack(file.read(_PREFIX.size))
    if magic != MAGIC or version not in (1, VERSION):
        raise DamagedError("its format is unknown")
    if version == VERSION:
        file.seek(max(size - length, 0))
    if checksum(text := file.read(min(length, size))) != expected:
        raise DamagedError("its header has changed")
    fields = json.loads(text)
    start = START if version == VERSION else _aligned(_PREFIX.size + length)
    header = Header(fields["about"], fields["arrays"], start)
    if any(start + offset + length > size for offset, length, _ in header.places.values()):
        raise DamagedError("it is cut short")
    return header


def read_array(path: Path, header: Header, name: str) -> NDArray[np.uint8]:
    """One array, copied into memory."""
    offset, length, expected = header.places[name]
    array = np.fromfile(path, np.uint8, length, offset=header.start + offset)
    if [checksum(run) for run in _runs(array)] != expected:
        raise DamagedError("its contents have changed")
    return array


def map_arrays(file: BinaryIO, header: Header, threads: int, verify: bool = True) -> Arrays:
    """All the arrays, by memory map."""
    arrays = _split(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), header)
    if verify:
        expected = {name: sums for name, (*_, sums) in header.places.items() if sums is not None}
        with ThreadPoolExecutor(threads) as pool:
            found = list(pool.map(checksum, (run for name in expected for run in _runs(arrays[name]))))
        if found != [one for sums in expected.values() for one in sums]:
            raise DamagedError("its contents have changed")
    return arrays


def just_written(file: BinaryIO, copy: bool = False) -> Arrays:
    """The arrays of a file that this process has finished. With `copy`, they do not keep the file open."""
    header = read_header(file)
    if not copy and not isinstance(file, io.BytesIO):
        return map_arrays(file, header, threads=1, verify=False)
    file.seek(0)
    return _split(file.getvalue() if isinstance(file, io.BytesIO) else file.read(), header)


def _split(data: bytes | mmap.mmap, header: Header) -> Arrays:
    whole = np.frombuffer(data, np.uint8)[header.start :]
    return {name: whole[offset : offset + length] for name, (offset, length, _) in header.places.items()}
