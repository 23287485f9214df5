"""What a user can see of Tilery, as plain JSON values. The recorder and the tests look in the same way."""

import inspect
import json
import types
from pathlib import Path

import numpy as np
import tilery

RELEASED = Path(__file__).parent / "released"

_PUZZLE = "kind clues solution difficulty techniques exact title"
# What is looked at in each kind of object, by its released class name. Methods are called.
_VIEWS = {
    "Family": "shape mask count __iter__",
    "Tiling": "line rank exact numbered sizes",
    "Jigsaw": f"{_PUZZLE} regions size",
    "Fillomino": _PUZZLE,
    "Verdict": "puzzle status solution second difficulty techniques reason solved",
    "Estimate": "states memory disk seconds",
    "Recurrence": "width states steps start ends matrix as_json",
    "SliceState": "text pattern areas apart enough numbers ahead used finished",
    "Entry": "name description size",
}
_ERRORS = (
    tilery.TileryError,
    tilery.InputError,
    tilery.LimitError,
    tilery.NoTilingError,
    ValueError,
    IndexError,
)


def recorded(name):
    return json.loads((RELEASED / f"{name}.json").read_text("utf-8"))


def raised(work):
    """The error that `work` raises."""
    try:
        work()
    except tilery.TileryError as error:
        return error
    raise AssertionError("no error was raised")


def evaluate(program, **more):
    """The value of a one-line program, which sees the public names, NumPy and `raised`."""
    public = {name: getattr(tilery, name) for name in tilery.__all__}
    return eval(program, {**public, "np": np, "raised": raised, **more})


def describe(value):
    """`value` in plain JSON, where an object has its released class name under "is"."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, Exception):
        return {"is": "error", **{kind.__name__: True for kind in _ERRORS if isinstance(value, kind)}}
    if (name := type(value).__name__) in _VIEWS:
        return {"is": name, **{member: describe(look(value, member)) for member in _VIEWS[name].split()}}
    if isinstance(value, dict):
        return {str(key): describe(item) for key, item in value.items()}
    if isinstance(value, list | tuple | types.GeneratorType):
        return [describe(item) for item in value]
    return value


def look(value, member):
    found = getattr(value, member)
    if member == "__iter__":
        return next(found(), None)
    return found() if callable(found) else found


def check(value, expected, where="value"):
    """Assert that `value` shows all that `describe` saw of it. It may have gained members and keys."""
    if isinstance(expected, dict) and "is" in expected:
        members = {member: item for member, item in expected.items() if member != "is"}
        if expected["is"] == "error":
            assert all(isinstance(value, kind) for kind in _ERRORS if kind.__name__ in members), where
            return
        assert isinstance(value, getattr(tilery, expected["is"], object)), where
        for member, item in members.items():
            check(look(value, member), item, f"{where}.{member}")
    elif isinstance(expected, dict):
        found = {str(key): item for key, item in value.items()}
        for key, item in expected.items():
            check(found[key], item, f"{where}[{key}]")
    elif isinstance(expected, list):
        items = value.tolist() if isinstance(value, np.ndarray) else list(value)
        assert len(items) == len(expected), f"{where} has {len(items)} items, not {len(expected)}"
        for index, (item, wanted) in enumerate(zip(items, expected, strict=True)):
            check(item, wanted, f"{where}[{index}]")
    else:
        assert value == expected, f"{where} is {value!r}, not {expected!r}"


def parameters(function):
    """Each parameter as its name, its kind, and the `repr` of its default or None."""
    return [
        [name, p.kind.name, None if p.default is p.empty else repr(p.default)]
        for name, p in inspect.signature(function).parameters.items()
    ]


def answers(family):
    """The count, the tilings at ranks spread over the family, and their ranks found again."""
    last = family[-1].rank
    tilings = [family.unrank(last * step // 6) for step in range(7)]
    return {"count": family.count, "tilings": [t.line for t in tilings], "ranks": family.ranks(tilings)}


def samples(family):
    """Seeds of every kind. A Generator is used twice, which shows how much of it a draw takes."""
    generator = np.random.default_rng(5)
    seeds = [0, 2**70 + 1, generator, generator, np.random.Generator(np.random.MT19937(9))]
    drawn = [*family.samples(3, seed=1), *(family.sample(seed) for seed in seeds)]
    return [f"{tiling.rank} {tiling.line}" for tiling in drawn]
