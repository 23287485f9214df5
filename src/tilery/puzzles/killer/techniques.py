"""The techniques of Killer sudoku. The grader, in native/grader.hpp, has them in the same order."""

from tilery.puzzles.jigsaw.techniques import TECHNIQUES as OF_JIGSAWS
from tilery.puzzles.techniques import Technique


def _borrowed(*names: str) -> dict[str, Technique]:
    return {name: OF_JIGSAWS[name]._replace(lender="jigsaw") for name in names}


TECHNIQUES = {
    **_borrowed("hidden single", "naked single"),
    "last cell of a cage": Technique(
        "easy",
        1,
        "If a cage has only one empty cell, take its other digits from its sum. What is left goes there.",
        ("0112 0322 3345 6645", "4231 3142 2413 1324"),
    ),
    "cage combinations": Technique(
        "easy",
        2,
        "List the sets of different digits that make the sum of a cage. Two cells that add up to 4 can only "
        "hold 1 and 3. Cross out every digit that is in none of the sets.",
        ("0012 3412 3455 6665", "2413 3142 4231 1324"),
    ),
    "cage pair": Technique(
        "easy",
        2,
        "If a cage has two empty cells, each digit in one needs a partner in the other to make up the sum. "
        "Cross out a digit whose partner is gone.",
        ("0011 0211 3224 3554", "1234 4312 3421 2143"),
    ),
    "rule of 45": Technique(
        "easy",
        5,
        "Every row, column and region has the same sum, which is 45 in a grid of nine rows and 21 in one of "
        "six. Add up the cages that lie in one of them, or in several together. If just one cell is left "
        "over, or sticks out, the difference is its digit.",
        ("0001 2031 2334 5544", "1324 2431 3142 4213"),
    ),
    **_borrowed("locked candidates", "naked pair"),
    "required digit": Technique(
        "medium",
        10,
        "If every way to fill a cage uses some digit, one of its places in the cage holds it. A cell that "
        "shares a row, column or region with each of those places cannot.",
        ("0112 0132 0435 0445", "1423 2341 3214 4132"),
    ),
    "cage arrangements": Technique(
        "medium",
        10,
        "In a cage with three to five empty cells, try each digit of each cell. Cross it out if the digits "
        "that are left in the other cells cannot make up the sum.",
        ("001223 041123 546773 566893 5aa89b cca8bb", "413625 625134 536241 142356 264513 351462"),
    ),
    **_borrowed("law of leftovers", "hidden pair"),
    "innies and outies": Technique(
        "medium",
        15,
        "Add up cages as for the rule of 45. If two cells are left over (innies), or two stick out (outies), "
        "the difference is their sum. Cross out the digits that cannot make it. The two may be equal, unless "
        "they share a row, column, region or cage.",
        ("012344 012355 667755 688779 aa8bb9 ccddee", "613524 254316 165243 342165 526431 431652"),
    ),
    "trapped digit": Technique(
        "hard",
        25,
        "If all the places for a digit in a row, column or region lie in one cage, that cage holds the "
        "digit. Keep only the ways to fill it that use this digit.",
        ("001112 345562 347566 847599 8775aa bbbccc", "163245 254631 312564 546312 435126 621453"),
    ),
    **_borrowed("common neighbours", "naked triple"),
    "large innies and outies": Technique(
        "hard",
        35,
        "Add up cages as for the rule of 45, so that three or four cells are left over or stick out. The "
        "difference is their sum. Cross out the digits that cannot make it.",
        ("011222 033444 567778 569ab8 cc9abd eeaabd", "426135 315264 534612 261543 153426 642351"),
    ),
    **_borrowed("hidden triple", "X-wing", "XY-wing", "naked quad", "hidden quad", "swordfish", "jellyfish"),
    **_borrowed("chain", "trial and error"),
}
