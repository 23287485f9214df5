"""One HTML file that holds puzzles, their solving paths, and the player for them."""

from __future__ import annotations

import base64
import hashlib
import html
import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from tilery.model.deduction import Deduction
from tilery.model.jigsaw import JigsawRecord
from tilery.render.figures.grid import enclosed_holes
from tilery.render.figures.neighbours import colour_regions
from tilery.render.player.bundle import script, source
from tilery.render.player.contents import Playable
from tilery.render.puzzle_names import kind_name
from tilery.render.style import Style


def page_text(playables: Sequence[Playable], style: Style) -> str:
    puzzles = [_puzzle_data(playable, style.solutions is False) for playable in playables]
    names = {puzzle["name"] for puzzle in puzzles}
    own_title = puzzles[0]["title"] if len(puzzles) == 1 else ""
    title = style.title or own_title or (names.pop() if len(names) == 1 else "Puzzles")
    data = {"title": title, "author": style.author, "caption": style.caption or "", "puzzles": puzzles}
    # Without a "<", no text in the data can end its element.
    embedded = json.dumps(data, separators=(",", ":")).replace("<", r"\u003c")
    css, code = source("theme.css") + source("player.css"), script("main.js")
    policy = (
        f"default-src 'none'; script-src {_digest(code)}; style-src {_digest(css)}; img-src data:; "
        "base-uri 'none'; form-action 'none'"
    )
    # The empty icon keeps a browser from asking the web site for one.
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="Tilery">
<title>{html.escape(title.encode(errors="replace").decode())}</title>
<link rel="icon" href="data:,">
<style>{css}</style>
</head>
<body>
{source("body.html")}<script id="data" type="application/json">{embedded}</script>
<script type="module">{code}</script>
</body>
</html>
"""


def _digest(text: str) -> str:
    """How a Content-Security-Policy names the one inline script or style that it allows."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _puzzle_data(playable: Playable, secret: bool) -> dict[str, Any]:
    """The `Puzzle` of puzzle.js. If the solution is `secret`, all that shows it is left out."""
    puzzle = replace(playable.puzzle, solution=None) if secret else playable.puzzle
    figure, regions = puzzle._drawing(False), puzzle._regions()
    houses = puzzle._houses() if isinstance(puzzle, JigsawRecord) else []
    cols = figure.shape[1]
    return {
        "name": kind_name(figure),
        "title": puzzle.title or "",
        "author": puzzle.author or "",
        "grade": puzzle.difficulty or "",
        "section": playable.section,
        "sectionText": playable.section_text,
        "rules": figure.rules,
        "clues": puzzle.clues.tolist(),
        "hatched": np.argwhere(enclosed_holes(figure.labels)).tolist(),
        "regions": None if figure.regions is None else figure.regions.tolist(),
        "houses": [[divmod(cell, cols) for cell in house.cells] for house in houses],
        "diagonals": figure.diagonals,
        "largest": _largest_number(playable),
        "status": playable.status,
        "reason": playable.reason or "",
        "solution": None if puzzle.solution is None else puzzle.solution.tolist(),
        "fills": None if regions is None else colour_regions(regions, spread=True).tolist(),
        "steps": [_step_data(step, linked=bool(houses)) for step in playable.steps if not secret],
    }


def _largest_number(playable: Playable) -> int:
    """The last number on the pad."""
    puzzle = playable.puzzle
    if isinstance(puzzle, JigsawRecord):
        return puzzle.size
    area = int(np.count_nonzero(puzzle._drawing(False).labels >= 0))
    if puzzle.solution is None or playable.status != "unique":
        return area
    # The pad grows by whole rows, so that it does not give away the size of a region with no clue.
    needed = int(puzzle.solution.max())
    return min(area, 9 if needed <= 9 else max(17, needed // 6 * 6 + 5))


def _step_data(step: Deduction, linked: bool) -> dict[str, Any]:
    """The `Step` of puzzle.js. Only the steps of a `linked` path know which others they rest on."""
    return step.as_json() | {
        "cells": step.cells,
        "candidates": step.candidates,
        "walls": step.walls,
        "restsOn": step.rests_on if linked else None,
    }
