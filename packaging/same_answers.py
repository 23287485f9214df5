"""Check that another build of Tilery answers byte for byte as the one that this Python has installed."""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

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
    "fillomino 4x4 -n 3 --difficulty easy,medium --seed 10 --format jsonl",
    "fillomino 10x10 --difficulty hard --approximate --seed 11 --format jsonl",
]
# A family for each kind of table. With `--memory 1k` none can be built, so an answer shows that it opened.
STORED = ["6x8 --size 6", "8x8 --size 8"]


# One process runs many commands, because an emulated Python is slow to start.
RUN_ALL = """
import contextlib, hashlib, io, json, os, sys
from tilery.cli.main import run
for os.environ["TILERY_CACHE"], line in json.load(sys.stdin):
    with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\\n")) as out:
        status = run(line.split())
    out.flush()
    print(json.dumps([status, hashlib.sha256(out.buffer.getvalue()).hexdigest()]))
"""


class Answer(NamedTuple):
    status: int
    digest: str  # of the output


@dataclass(frozen=True)
class Build:
    """An installed Tilery, with the command and the environment variables that start its Python."""

    name: str
    python: Sequence[str | Path]
    variables: Mapping[str, str] = field(default_factory=dict)

    def answers(self, commands: Sequence[tuple[str, str]], folder: str) -> list[Answer]:
        """Run each command in `folder`. It is given as the name of its cache there, and its line."""
        # With PYTHONPATH, the other build could import this one.
        inherited = {
            name: value for name, value in os.environ.items() if name != "PYTHONPATH" or self is HERE
        }
        done = subprocess.run(
            [*self.python, "-c", RUN_ALL],
            input=json.dumps(commands).encode(),
            capture_output=True,
            cwd=folder,
            env={**inherited, **self.variables},
        )
        if done.returncode:
            sys.exit(f"Tilery failed on {self.name}:\n{done.stderr.decode(errors='replace')}")
        return [Answer(*json.loads(line)) for line in done.stdout.splitlines()]


HERE = Build("this machine", [sys.executable])


def _report(check: str, passed: bool) -> bool:
    print("ok    " if passed else "FAILED", check, flush=True)
    return passed


def _table_opens(family: str, writer: Build, reader: Build) -> bool:
    draw, rank = f"sample {family} --seed 1 -n 500", f"rank drawn.txt {family.partition(' ')[2]}"
    cache = "Zoë's tables"
    with tempfile.TemporaryDirectory() as folder:
        _, *written = writer.answers([(cache, line) for line in (f"{draw} -o drawn.txt", draw, rank)], folder)
        unaided, *read = reader.answers(
            [
                (place, f"{line} --memory 1k")
                for place, line in (("empty", draw), (cache, draw), (cache, rank))
            ],
            folder,
        )
    return unaided.status == 1 and read == written and not any(answer.status for answer in read)


def compare_with(other: Build) -> bool:
    """Whether `other` gives the same counts, ranks and seeded draws, and tables pass both ways."""
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = (
            build.answers([(build.name, line) for line in QUESTIONS], folder) for build in (HERE, other)
        )
    passed = True
    for line, our, their in zip(QUESTIONS, ours, theirs, strict=True):
        passed &= _report(f"tilery {line}", our == their and our.status == 0)
    for family in STORED:
        for writer, reader in ((HERE, other), (other, HERE)):
            check = f"the table of {family} from {writer.name}, on {reader.name}"
            passed &= _report(check, _table_opens(family, writer, reader))
    return passed


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", type=Path, help="the Python that has the other build installed")
    sys.exit(not compare_with(Build("the other", [parser.parse_args().python.absolute()])))
