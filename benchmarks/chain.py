"""The approximate chain: the time of one sample."""

from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import at_most, check, figure, finish, folder_bytes, fresh_cache, median_seconds, note
from timing import tilery as command

import tilery
from tilery.model.symmetry import SYMMETRIES

FILLOMINO = {"size": "1..9", "fillomino": True}
# A board, a rule, and the seconds that one sample may take, if there is a target.
TIMED = (
    ("9x9", {"size": 9}, 0.01),
    ("12x12", {"size": 12}, 0.2),
    ("16x16", {"size": 16}, 2),
    ("20x20", FILLOMINO, 1),
    ("100x100", {"size": 5}, 10),
    *(("16x16", {"size": 16, "symmetry": symmetry}, None) for symmetry in SYMMETRIES),
)
CROSS = (
    ["." * 16] * 6
    + ["......" + row + "....." for row in (".AA..", "AAAAA", "AAAAA", ".AA..", ".AA..")]
    + ["." * 16] * 5
)
COMPACT = ("30x30", "--regions", 6, "--size", "120..180", "--walls", "..200")
REFUSED = (
    "20x20 --regions 2,20",
    "20x20 --size 2,50",
    "12x12 --size 12 --walls ..66",
    "12x12 --size 36 --symmetry diagonal",
    "15x15 --size 1..3 --fillomino",
    "/".join(["#" * 12 + "." + "#" * 12] * 12) + " --regions 3",
)
SEEDS = (1, 2, 3)


def name(board: str, options: dict) -> str:
    return " ".join([board, *(key if value is True else f"{key} {value}" for key, value in options.items())])


def one_sample(board: str, options: dict) -> float:
    """The median over seeds, on one thread, of everything from the rule to the tiling."""
    seeds = count()
    return median_seconds(
        lambda: tilery.tilings(board, threads=1, **options).sample(next(seeds), approximate=True)
    )


def speed() -> None:
    with fresh_cache() as cache:
        for board, options, target in TIMED:
            label, seconds = f"{name(board, options)}: one sample", one_sample(board, options)
            if target:
                at_most(label, seconds, target, "s")
            else:
                note(label, figure(seconds, "s"))
        run = command("sample", "12x12", "--size", 8, "--approximate", "--seed", 1)
        at_most("12x12 size 8: whole command", run.seconds if run.status == 0 else float("inf"), 1, "s")
        check("no table is stored", folder_bytes(cache) == 0)


def narrowed_speed() -> None:
    """Whole commands on one thread. The time depends on the seed, so the slowest of a few counts."""

    def slowest(*args: object) -> float:
        runs = [command(*args, "--approximate", "--threads", 1, "--seed", seed) for seed in SEEDS]
        return max(run.seconds if run.status == 0 else float("inf") for run in runs)

    with fresh_cache(), TemporaryDirectory() as folder:
        given = Path(folder, "cross.txt")
        given.write_text("\n".join(CROSS))
        layout = slowest("sample", "16x16", "--size", 16, "--given", given)
        note("16x16 size 16 around one region: one sample", figure(layout, "s"))
        jigsaw = slowest("jigsaw", 16, "--given", given, "--layout-only")
        at_most("16x16 jigsaw around one region: a layout that can be filled", jigsaw, 5, "s")
        at_most("30x30 in 6 regions of 120..180 with ..200 walls", slowest("sample", *COMPACT), 10, "s")
        for options in REFUSED:
            run = command("sample", *options.split(), "--approximate", "--seed", 1)
            check(f"{options[-60:]}: refused", run.status == 1, figure(run.seconds, "s"))


if __name__ == "__main__":
    speed()
    narrowed_speed()
    finish()
