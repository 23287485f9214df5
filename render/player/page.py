"""One HTML file that holds puzzles, their solving paths, and the player for them."""

import base64
import hashlib
import html
import json
from collections.abc import Sequence
from typing import Any

from tilery.render.player.bundle import script, source
from tilery.render.style import Style


def player_html(
    puzzles: Sequence[dict[str, Any]], lessons: Sequence[dict[str, str]], rules: Sequence[str], style: Style
) -> str:
    """The page, with no final newline. For the data, see puzzle.js, and for `rules`, kinds.js."""
    names = {puzzle["name"] for puzzle in puzzles}
    own_title = puzzles[0]["title"] if len(puzzles) == 1 else ""
    title = style.title or own_title or (names.pop() if len(names) == 1 else "Puzzles")
    data = {"title": title, "author": style.author, "caption": style.caption or ""}
    data |= {"puzzles": puzzles, "lessons": lessons}
    # Without a "<", no text in the data can end its element.
    embedded = json.dumps(data, separators=(",", ":")).replace("<", r"\u003c")
    css, code = source("theme.css") + source("player.css"), script(rules)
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
</html>"""


def _digest(text: str) -> str:
    """How a Content-Security-Policy names the one inline script or style that it allows."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
