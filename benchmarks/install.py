"""The time of `pip install .` into a new environment, once pip's cache holds the libraries."""

from __future__ import annotations

import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import timing
from timing import ROOT, check, figure

if __name__ == "__main__":
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    needs = [*project["build-system"]["requires"], *project["project"]["dependencies"], "ninja"]
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run([sys.executable, "-m", "venv", Path(scratch, "venv")], check=True)
        pip = Path(scratch, "venv", "bin", "pip")
        subprocess.run([pip, "download", "--quiet", "--dest", scratch, *needs], check=True)
        run = timing.run([pip, "install", ROOT], {"PYTHONPATH": ""})
    check("pip install .", run.status == 0, run.err if run.status else figure(run.seconds, "s"))
    timing.finish()
