"""Check that another build of Tilery answers byte for byte as the one that this Python has installed."""

from __future__ import annotations

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

# Between them they use every kernel, and every source of random choices.
QUESTIONS = [
    "count 8x8 --size 8",
    "count 6x40 --size 6",
    "count 5x6 --size 2..5 --by walls",
    "count 6x10 --pieces pentominoes --symmetry half-turn",
    "recurrence 4 --size 4",
    "heatmap 6x6 --size 6 --format json",
    "enumerate 6x6 --size 6 --start 400000 --limit 50",
    "sample 7x7 --size 7 --seed 1 -n 2000 --format npy",
    "sample 5x60 --size 5 --seed 2 -n 20 --format jsonl",
    "sample 6x6 --pieces tetrominoes --wrap cylinder --seed 3 -n 20 --format jsonl",
    "sample 16x16 --size 16 --approximate --sweeps 50 --seed 4 -n 2",
    "sample 12x12 --regions 4 --size 30..42 --walls ..50 --approximate --sweeps 50 --seed 5",
    "sample 12x12 --size 6 --symmetry quarter-turn --approximate --sweeps 50 --seed 6",
    "sample aztec:30 --size 2 --seed 7 --format line",
    "sample 24x24 --pieces T4 --no-table --seed 8 --format line",
    "jigsaw 7 -n 4 --difficulty easy,hard,expert --seed 9 --format jsonl",
    "jigsaw 12 --diagonals --seed 1 --format jsonl",
    "fillomino 5x6 -n 3 --difficulty easy,medium --seed 10 --format jsonl",
    "fillomino 10x10 --difficulty hard --approximate --seed 11 --format jsonl",
]
# A family for each kind of table. With `--memory 1k` none can be built, so an answer shows that it opened.
STORED = ["6x8 --size 6", "8x8 --size 8"]


@dataclass(frozen=True)
class Build:
    """An installed Tilery, with the words and the environment variables that start its command."""

    name: str
    command: Sequence[str | Path]
    variables: Mapping[str, str] = field(default_factory=dict)

    def run(self, line: str, cache: Path, given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        # With PYTHONPATH, the other build could import this one. A relative path suits every system.
        inherited = {
            name: value for name, value in os.environ.items() if name != "PYTHONPATH" or self is HERE
        }
        variables = {**inherited, **self.variables, "TILERY_CACHE": cache.name}
        words = [*self.command, *shlex.split(line)]
        return subprocess.run(words, input=given, capture_output=True, cwd=cache.parent, env=variables)

    def answer(self, line: str, cache: Path, given: bytes = b"") -> bytes:
        done = self.run(line, cache, given)
        if done.returncode or not done.stdout:
            sys.exit(f"On {self.name}, `tilery {line}` failed:\n{done.stderr.decode(errors='replace')}")
        return done.stdout


HERE = Build("Linux", [sys.executable, "-m", "tilery"])


def _report(check: str, passed: bool) -> bool:
    print("ok    " if passed else "FAILED", check, flush=True)
    return passed


def _table_opens(family: str, writer: Build, reader: Build, cache: Path) -> bool:
    draw = f"sample {family} --seed 1 -n 500"
    refused = reader.run(f"{draw} --memory 1k", cache).returncode == 1
    tilings = writer.answer(draw, cache)
    rank = f"rank - {family.partition(' ')[2]} --memory 1k"
    return (
        refused
        and reader.answer(f"{draw} --memory 1k", cache) == tilings
        and reader.answer(rank, cache, tilings) == writer.answer(rank, cache, tilings)
    )


def compare_with(other: Build) -> bool:
    """Whether `other` gives the same counts, ranks and seeded draws, and tables pass both ways."""
    passed = True
    with tempfile.TemporaryDirectory() as scratch:
        for line in QUESTIONS:
            ours, theirs = (build.answer(line, Path(scratch, build.name)) for build in (HERE, other))
            passed &= _report(f"tilery {line}", ours == theirs)
        for family in STORED:
            for writer, reader in ((HERE, other), (other, HERE)):
                opens = _table_opens(
                    family, writer, reader, Path(scratch, f"{family} écrit sur {writer.name}")
                )
                passed &= _report(f"the table of {family} from {writer.name}, on {reader.name}", opens)
    return passed


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", type=Path, help="the other build's `tilery`")
    sys.exit(not compare_with(Build("the other", [parser.parse_args().command.absolute()])))
