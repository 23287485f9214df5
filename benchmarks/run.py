"""Run the benchmarks and the slow tests. Each figure is printed beside its target."""

from __future__ import annotations

import argparse
import os
import platform
import subprocess
import sys
from pathlib import Path

import psutil
from timing import GB, ROOT

HELPERS = ("run", "timing")


def parts() -> dict[str, list[str]]:
    """Each script in this folder, and then the slow tests, as the arguments that Python needs to run it."""
    scripts = sorted(Path(__file__).resolve().parent.glob("*.py"))
    found = {path.stem: [str(path)] for path in scripts if path.stem not in HELPERS}
    return {**found, "slow-tests": ["-m", "pytest", "-q", "-m", "slow"]}


def main() -> int:
    known = parts()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"run only these: {', '.join(known)}")
    names = parser.parse_args().names or list(known)
    if unknown := [name for name in names if name not in known]:
        parser.error(f"there is no benchmark {unknown[0]!r}: choose from {', '.join(known)}")
    memory = psutil.virtual_memory().total / GB
    print(
        f"{platform.machine()}, {os.cpu_count()} cores, {memory:.0f} GB, Python {platform.python_version()}"
    )
    failed = []
    for name in names:
        print(f"\n== {name}", flush=True)
        if subprocess.run([sys.executable, *known[name]], cwd=ROOT).returncode:
            failed.append(name)
    print(f"\nMissed a target or failed: {', '.join(failed)}" if failed else "\nNo target was missed.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
