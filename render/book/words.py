"""The fixed words of a book, each under the key by which a book file replaces it."""

import re
from collections.abc import Mapping

from tilery.model.deduction import DIFFICULTIES

PLACEHOLDER = re.compile(r"\{(\w*)\}")
PAGE_WORDS = {
    "contents": "Contents",
    "one_puzzle": "puzzle {number}",
    "several_puzzles": "puzzles {first}–{last}",
    "how_to_solve": "How to solve: {kind}",
    "one_solution": "Each puzzle has exactly one solution.",
    "worked_example": "A worked example",
    "example_puzzle": "The puzzle",
    "example_solution": "Its solution",
    "go_on": "Go on in this way until the grid is full.",
    "techniques": "Techniques",
    "techniques_text": (
        "The puzzles in this book need the techniques below. In the examples, r2c3 is the cell in row 2, "
        "column 3. The cells that matter are shaded, and a newly filled one has a shade of its own."
    ),
    "pencil_marks": "Small numbers are pencil marks, and those that are ruled out are struck through.",
    "rules_on_page": "{kind}: rules on page {page}",
    **{grade: grade for grade in DIFFICULTIES},
    "play_online": "Play online",
    "solution_on_page": "Solution on page {page}",
    "solutions_on_page": "Solutions on page {page}",
    "solutions_on_pages": "Solutions on pages {first}–{last}",
    "solutions": "Solutions",
    "page": "page {page}",
}


class Words:
    """Looks up the text of each key, and notes the keys that were `used`."""

    def __init__(self, texts: Mapping[str, str] = PAGE_WORDS) -> None:
        self._texts = texts
        self.used: set[str] = set()

    def __call__(self, key: str, **values: object) -> str:
        self.used.add(key)
        return PLACEHOLDER.sub(lambda name: str(values[name[1]]), self._texts[key])
