"""The time of `pip install .` into a new environment, beside that of the released commit.

Pip's cache is filled first, so that neither side waits for downloads. The released commit compiles on
one core unless Ninja is on the path, which on a fresh machine it is not.
"""

from __future__ import annotations

import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import timing
from released import COMMIT
from timing import ROOT, at_most, figure, note


def install_seconds(commit: str) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        source, pip = Path(scratch, "source"), Path(scratch, "venv", "bin", "pip")
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, source], check=True)
        subprocess.run(["git", "-C", source, "checkout", "--quiet", commit], check=True)
        subprocess.run([sys.executable, "-m", "venv", pip.parents[1]], check=True)
        project = tomllib.loads((source / "pyproject.toml").read_text("utf-8"))
        needs = [*project["build-system"]["requires"], *project["project"]["dependencies"], "ninja"]
        subprocess.run([pip, "download", "--quiet", "--dest", scratch, *needs], check=True)
        run = timing.run([pip, "install", source], {"PYTHONPATH": ""})
        return run.seconds if run.status == 0 else sys.exit(f"Cannot install {commit}:\n{run.err}")


if __name__ == "__main__":
    note("Ninja on the path", shutil.which("ninja") or "no")
    released, ours = install_seconds(COMMIT), install_seconds("HEAD")
    note("pip install .", f"{figure(ours, 's')}, released {figure(released, 's')}")
    at_most("pip install ., ours / released", ours / released, 0.7)
    timing.finish()
