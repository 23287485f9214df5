"""The library's messages in the terms of the page.

The library names an option in backquotes. The page has a control for some options, and calls those by their
labels. Advice to use any other cannot be followed there, so it is left out.
"""

import re

from tilery.studio.drawings import RULE_OPTIONS

LABELS = {
    name: (option.label or name.replace("_", " ")).capitalize() for name, option in RULE_OPTIONS.items()
}
LABELS |= {"kind": "Read as", "difficulty": "Grade", "title": "Title"}

_OTHER = rf"`(?!(?:{'|'.join(LABELS)})`)[a-z_]+`"
# The shortest part around such an option that a message can do without: a remark in brackets, an alternative,
# the advice after a colon or a semicolon, or a further line.
_PARTS = (
    rf" \([^()]*{_OTHER}[^()]*\)",
    rf", or (?:(?!, or ).)*{_OTHER}.*",
    rf"[:;] [^:;\n]*{_OTHER}.*",
    rf"\n.*{_OTHER}.*",
)


def in_page_terms(message: str) -> str:
    message = re.sub("^`approximate`", "approximate drawing", message)
    for part in _PARTS:
        message = re.sub(part, "", message)
    message = re.sub(r"`([a-z_]+)`", lambda name: f"“{LABELS.get(name[1], name[1])}”", message)
    return re.sub(r"(?m)(?<![.?])$", ".", message)
