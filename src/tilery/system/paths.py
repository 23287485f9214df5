"""The types of what can be read and written."""

from __future__ import annotations

import os
from typing import BinaryIO

PathLike = str | os.PathLike[str]
Destination = PathLike | BinaryIO  # a path, or a file that is open for writing bytes
