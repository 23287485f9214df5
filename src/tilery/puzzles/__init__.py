"""Puzzles: what all kinds share, and a folder for each kind. `kind.py` says what such a folder holds."""

from functools import cache
from importlib import import_module
from pathlib import Path


@cache
def puzzle_kinds() -> dict[str, str]:
    """The name of each kind of puzzle, with the summary of its command."""
    # This stands apart from kind.py, so that `tilery --help` does not have to load that file.
    names = sorted(path.name for path in Path(__file__).parent.iterdir() if (path / "kind.py").is_file())
    return {name: import_module(f"tilery.puzzles.{name}").__doc__ or "" for name in names}
