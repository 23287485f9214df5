"""Each kind's table of formats is true, and is cheap to load."""

import io
import re
import subprocess
import sys
from dataclasses import replace

import pytest
from jigsaws import J4

import tilery
from tilery.puzzles.writing import details_held

ROWS = [(kind, name) for kind in tilery.puzzle_kinds() for name in tilery.puzzle_kind(kind).formats]


def sample(kind, name):
    """A solved puzzle of the kind, of a size that the format holds."""
    if name in ("sudokuwiki", "sumocue"):
        return tilery.jigsaw(9, seed=1, approximate=True)
    return tilery.puzzle_kind(kind).examples()[0].puzzle.solve().solved


@pytest.mark.parametrize(("kind", "name"), ROWS)
def test_a_format_holds_what_its_row_says(kind, name):
    puzzle, row = replace(sample(kind, name), title="Monday"), tilery.puzzle_kind(kind).formats[name]
    text = puzzle.convert(name)
    (back,) = tilery.parse_puzzles(text, kind=kind)
    assert back == puzzle
    kept = {"credits": back.title == "Monday", "solutions": back.solution is not None}
    assert {detail for detail in kept if kept[detail]} == details_held(name, [puzzle])
    assert not row.signature or re.fullmatch(row.signature, text)
    tilery.save([puzzle] * 2, file := io.BytesIO(), format=name)
    assert file.getvalue().decode() == f"{text}\n" + "\n" * row.multiline + f"{text}\n"


def test_an_unknown_format_is_bad_input_but_that_of_another_kind_is_not():
    with pytest.raises(tilery.InputError, match="unknown format 'sudoku'"):
        J4.convert("sudoku")
    with pytest.raises(tilery.TileryError, match="has no jigsaw puzzles") as error:
        J4.convert("puzzlink")
    assert not isinstance(error.value, tilery.InputError)


def test_making_one_kind_loads_no_reader_and_no_other_kind():
    program = (
        "import io, sys, tilery; tilery.Output(io.BytesIO(), format='line').write(tilery.jigsaws(1, 4));"
        "print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    modules = {name.removeprefix("tilery.puzzles.") for name in loaded.stdout.split()}
    assert "jigsaw.formats" in modules
    assert not modules & {"jigsaw.reader", "jigsaw.sites", "jigsaw.fpuzzles", "fillomino.kind", "reading"}
