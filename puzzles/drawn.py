"""Puzzles drawn in box characters, as the commands print them."""

from __future__ import annotations

import re

import numpy as np

from ..counting.errors import InputError, TileryError
from ..render.text import BLANK, HOLE
from ..sampler.readers import parse_tilings
from .base import Puzzle
from .fillomino.formats import read_rows
from .jigsaw.plain import read_grids

_STROKE = re.compile("[─│]")


def take_drawings(lines: list[str], kind: str | None) -> list[tuple[int, Puzzle]]:
    return []
