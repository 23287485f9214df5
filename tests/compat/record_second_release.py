"""Write `released-2/pickles.zip`. Run this only with the Python of an install of commit 9a17d04."""

import contextlib
import json
import os
import pickle
import tempfile
import zipfile

import tilery
from observe import RELEASED, describe, evaluate, look

JIGSAW = "jigsaw(6, seed=1, difficulty='hard')"
CHAINED = "jigsaw(7, seed=1, difficulty='expert')"
FILLOMINO = "fillomino('####/#.##/####', seed=1)"
PROGRAMS = {
    "family": "tilings(4, 4, size=4)",
    "family-used": "(lambda family: (family.sample(1), family)[1])(tilings(4, 4, size='2..3', walls='..17'))",
    "family-pieces": "tilings(3, 4, pieces='I2=1..3,L3=2', orient='one-sided')",
    "family-givens": "tilings(3, 4, size=3, given='AA../A.../....', wall='r2c3-r2c4', no_wall='r3c1-r3c2')",
    "family-wrap": "tilings(3, 4, size=3, wrap='torus')",
    "family-limits": "tilings(3, 3, symmetry='mirror', threads=1, memory='1G', cache=False, progress=slice)",
    "tiling-ranked": "tilings(3, 3, fillomino=True).unrank(7)",
    "tiling-wrapped": "tilings(3, 4, size=3, wrap='cylinder').sample(1)",
    "tiling-pieces": "tilings(3, 4, pieces='I2,L3=2', given='AA../A.../....').sample(1)",
    "jigsaw-diagonals": "jigsaw(6, seed=1, diagonals=True)",
    "jigsaw-chains": CHAINED,
    "jigsaw-title": f"(lambda p: Jigsaw(p.clues, p.regions, title='Sunday é', author='A. Setter'))({JIGSAW})",
    "fillomino": FILLOMINO,
    "verdict-jigsaw": f"{CHAINED}.solve(steps=True)",
    "verdict-fillomino": f"{FILLOMINO}.solve(steps=True)",
    "verdict-multiple": "Fillomino([[0, 0, 0]]).solve()",
    "hint-jigsaw": f"{JIGSAW}.hint(3)",
    "hint-fillomino": f"{FILLOMINO}.hint(2)",
    "step": f"{JIGSAW}.solve(steps=True).steps[2]",
    "estimates": "[tilings(4, 4).estimate(), tilings(40, 40, size=40).estimate()]",
    "cache-entries": "(tilings(7, 6, size=14).sample(), cache_entries())[1]",
    "recurrence": "recurrence(3, size=2, wrap='cylinder')",
    "recurrence-minimal": "recurrence(3, size=3, minimal=True)",
    "errors": "[TileryError('a'), InputError('b'), LimitError('c'), NoTilingError('d')]",
    "error-rank": "raised(lambda: tilings(2, 2).unrank(99))",
    "error-outside": "raised(lambda: tilings(2, 2, size=2).rank('AA/AB'))",
    "book-made": "(lambda made: (made.puzzles, made)[1])(book('book.toml'))",
    "book-unmade": "book('book.toml')",
}

_PUZZLE = "kind clues solution difficulty techniques chains exact title author"
# The public members that are looked at in each class. Methods are called.
VIEWS = {
    "Family": "shape mask count __iter__",
    "Tiling": "line rank exact numbered sizes wrap pieces as_json",
    "Jigsaw": f"{_PUZZLE} regions size diagonals",
    "Fillomino": _PUZZLE,
    "Verdict": "puzzle status solution second difficulty techniques chains reason steps",
    "Hint": "step __str__",
    "Deduction": "technique text placed removed rests_on chain cells candidates walls as_json",
    "Estimate": "states memory disk seconds known remark",
    "Entry": "name description size",
    "Recurrence": "width steps start ends matrix as_json",
    "MinimalRecurrence": "width numerator denominator initial coefficients growth as_json",
    "Book": "seed puzzles",
}


def view(value):
    """Like `describe`, with the classes and members that the second release added."""
    if (name := type(value).__name__) in VIEWS:
        return {"is": name, **{member: view(look(value, member)) for member in VIEWS[name].split()}}
    return [view(item) for item in value] if isinstance(value, list | tuple) else describe(value)


def record():
    """Diagrams are missing because none of them could be pickled."""
    found = {}
    with zipfile.ZipFile("pickles.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, program in PROGRAMS.items():
            tilery.clear_cache()
            value = evaluate(program)
            archive.writestr(f"{name}.pickle", pickle.dumps(value))
            found[name] = {"program": program, "value": view(value)}
        # A later release may make other puzzles from the same seed.
        del found["book-unmade"]["value"]["puzzles"]
        archive.writestr("expected.json", json.dumps(found))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache, contextlib.chdir(RELEASED.with_name("released-2")):
        os.environ["TILERY_CACHE"] = cache
        record()
