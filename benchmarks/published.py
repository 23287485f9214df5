"""Published counts: recount each under a time cap, and list the largest board reached for each rule."""

from __future__ import annotations

import argparse
import io
import json
import multiprocessing
import time
from collections import Counter, defaultdict
from contextlib import redirect_stderr, redirect_stdout
from multiprocessing.connection import Connection
from pathlib import Path

from timing import ROOT, SHARED, check, figure, finish, fresh_cache, note

Line = dict[str, str]


def serve(pipe: Connection) -> None:
    """Run the command lines that arrive, so that thousands of small counts share one start-up."""
    from tilery.cli.main import run

    arguments = ["count", "1x1"]  # loads the kernels before any clock starts
    while True:
        with redirect_stdout(io.StringIO()) as text, redirect_stderr(text):
            status = run(arguments)
        pipe.send((status, text.getvalue().strip()))
        arguments = pipe.recv()


class Worker:
    """A process that counts, and is replaced when a count outlasts the cap."""

    def __init__(self) -> None:
        self._start()

    def _start(self) -> None:
        self._pipe, other_end = multiprocessing.Pipe()
        self._process = multiprocessing.Process(target=serve, args=(other_end,), daemon=True)
        self._process.start()
        other_end.close()
        self._pipe.recv()

    def recount(self, line: Line, cap: float) -> tuple[str, float]:
        """What became of `line`, in a word or two, and the seconds that it took."""
        start = time.perf_counter()
        self._pipe.send(["count", line["board"], *line["options"].split(), "--no-cache", "--quiet"])
        try:
            status, text = self._pipe.recv() if self._pipe.poll(cap) else (None, "")
        except EOFError:
            status, text = -1, "a crash"
        seconds = time.perf_counter() - start
        if status in (None, -1):
            self._process.kill()
            self._process.join()
            self._start()
        if status in (None, 1):
            return "out of time" if status is None else "refused", seconds
        if (status, text) != (0, line["count"]):
            print(f"WRONG: {line['board']} {line['options']} gave {text}, not {line['count']}", flush=True)
            return "wrong", seconds
        return "equal", seconds


def sides(line: Line) -> tuple[int, int]:
    narrow, long = sorted(map(int, line["board"].split("x")))
    return narrow, long


def recount_rule(worker: Worker, lines: list[Line], cap: float) -> Counter[str]:
    """Recount the lines of one rule from the narrowest board up, and print how far that went."""
    outcomes: Counter[str] = Counter()
    reached: dict[tuple[int, int], float] = {}
    timed_out: list[tuple[int, int]] = []
    for line in sorted(lines, key=sides):
        narrow, long = sides(line)
        # A count of 0 may be settled at once, whatever the board.
        if line["count"] != "0" and any(narrow >= a and long >= b for a, b in timed_out):
            outcomes["not tried, being larger still"] += 1
            continue
        outcome, seconds = worker.recount(line, cap)
        outcomes[outcome] += 1
        if outcome == "out of time":
            timed_out.append((narrow, long))
        elif outcome == "equal" and line["count"] != "0":
            reached[narrow, long] = seconds
    text = f"{outcomes['equal']} of {len(lines)}"
    if reached:
        for word, board in (("widest", max(reached)), ("largest", max(reached, key=lambda s: s[0] * s[1]))):
            text += f"; {word} {board[0]}x{board[1]} in {figure(reached[board], 's')}"
    note(lines[0]["options"] or "any size", text)
    return outcomes


def main() -> None:
    everything = SHARED / "data/counts.jsonl"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "file",
        nargs="?",
        type=Path,
        default=everything if everything.exists() else ROOT / "tests/counting/counts.jsonl",
        help="JSON lines of board, options and count (default: %(default)s)",
    )
    parser.add_argument("--cap", type=float, default=10, help="seconds for each line (default: %(default)s)")
    parser.add_argument("--only", default="", metavar="TEXT", help="only the rules whose options hold TEXT")
    given = parser.parse_args()
    rules: dict[str, list[Line]] = defaultdict(list)
    for line in map(json.loads, given.file.read_text().splitlines()):
        if given.only in line["options"]:
            rules[line["options"]].append(line)
    outcomes: Counter[str] = Counter()
    with fresh_cache():
        worker = Worker()
        for options in sorted(rules):
            outcomes += recount_rule(worker, rules[options], given.cap)
    note(
        f"{outcomes.total():,} lines, at most {figure(given.cap, 's')} each",
        "; ".join(f"{number:,} {outcome}" for outcome, number in outcomes.most_common()),
    )
    check("published counts: no mismatch", outcomes["equal"] > 0 and not outcomes["wrong"])
    finish()


if __name__ == "__main__":
    main()
