"""The file format of tables and checkpoints: named arrays of bytes under checksums.

A file is MAGIC, the format version and the header's length as 32-bit little-endian numbers, the header's
checksum, the header in JSON, and the arrays, each at a multiple of ALIGNMENT.
"""

from __future__ import annotations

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
VERSION = 1
ALIGNMENT = 64
RUN = 2**24  # bytes under one checksum
_PREFIX = struct.Struct("<8sIIQ")


class DamagedError(Exception):
    """The file is not as it was written."""


class Header(NamedTuple):
    about: dict[str, Any]
    places: dict[str, tuple[int, int, list[int]]]  # by name: offset from `start`, length, checksums
    start: int


def _runs(array: NDArray[np.uint8]) -> list[memoryview]:
    return [array[start : start + RUN].data for start in range(0, len(array), RUN)]


def _aligned(offset: int) -> int:
    return -(-offset // ALIGNMENT) * ALIGNMENT


def write(path: Path, about: Mapping[str, Any], arrays: Mapping[str, NDArray[np.uint8]]) -> None:
    """Write the file whole or not at all. The caller holds a lock that keeps other writers away."""
    places, end = {}, 0
    for name, array in arrays.items():
        places[name] = (_aligned(end), len(array), [checksum(run) for run in _runs(array)])
        end = _aligned(end) + len(array)
    header = json.dumps({"about": about, "arrays": places}).encode()
    partial = path.with_suffix(".partial")
    try:
        with partial.open("wb") as file:
            file.write(_PREFIX.pack(MAGIC, VERSION, len(header), checksum(header)) + header)
            for array in arrays.values():
                file.write(bytes(-file.tell() % ALIGNMENT))
                for run in _runs(array):
                    file.write(run)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def read_header(file: BinaryIO) -> Header:
    prefix = file.read(_PREFIX.size)
    if len(prefix) < _PREFIX.size:
        raise DamagedError("it is cut short")
    magic, version, length, expected = _PREFIX.unpack(prefix)
    if (magic, version) != (MAGIC, VERSION):
        raise DamagedError("its format is unknown")
    size = os.fstat(file.fileno()).st_size
    if checksum(text := file.read(min(length, size))) != expected:
        raise DamagedError("its header has changed")
    fields = json.loads(text)
    header = Header(fields["about"], fields["arrays"], _aligned(_PREFIX.size + length))
    if any(header.start + offset + length > size for offset, length, _ in header.places.values()):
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
    whole = np.frombuffer(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), np.uint8)[header.start :]
    arrays = {name: whole[offset : offset + length] for name, (offset, length, _) in header.places.items()}
    if verify:
        with ThreadPoolExecutor(threads) as pool:
            found = list(pool.map(checksum, (run for array in arrays.values() for run in _runs(array))))
        if found != [expected for *_, sums in header.places.values() for expected in sums]:
            raise DamagedError("its contents have changed")
    return arrays
