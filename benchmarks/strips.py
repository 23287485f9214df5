"""Shortest recurrences, and the numbers of slice states in Harris's table 2."""

import json

from timing import GB, at_most, check, finish, tilery


def measure(label: str, seconds: float, *args: object) -> str:
    run = tilery("recurrence", *args, "--memory", "8G", timeout=2 * seconds + 10)
    at_most(label, run.seconds, seconds, "s")
    at_most(f"{label}: memory", run.peak_bytes / GB, 8, "GB")
    return run.out


def shortest(width: int, order: int, seconds: float) -> None:
    label = f"Shortest recurrence of width {width} in regions of {width}"
    out = measure(label, seconds, width, "--size", width, "--minimal", "--format", "json")
    found = len(json.loads(out)["coefficients"]) if out else None
    check(f"{label}: order", found == order, str(found))


def states(width: int, published: int, seconds: float) -> None:
    label = f"Slice states of width {width} in regions of {width}"
    out = measure(label, seconds, width, "--size", width, "--count-states").strip()
    check(f"{label}: as published", out == str(published), out)


if __name__ == "__main__":
    shortest(4, 35, 2)
    shortest(5, 324, 60)
    states(8, 2_055_081, 30)
    states(9, 44_362_920, 20 * 60)
    finish()
