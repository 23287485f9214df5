"""What the scripts that build and try the Linux wheels share: commands, environments and pyproject.toml."""

from __future__ import annotations

import os
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WORK = ROOT / "build" / "wheels"  # kept between runs, so that only what has changed is compiled again
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
BUILD_REQUIREMENTS: list[str] = PYPROJECT["build-system"]["requires"]


def run(*command: str | Path, cwd: Path = ROOT, **variables: str) -> None:
    """Show a command and run it, with more environment `variables`. If it fails, so does the script."""
    words = list(map(str, command))
    print("+", shlex.join(words), flush=True)
    # With PYTHONPATH, a new environment could import another Tilery than the one that is being tried.
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    try:
        subprocess.run(words, cwd=cwd, env=inherited | variables, check=True)
    except FileNotFoundError:
        sys.exit(f"This needs {words[0]}, which is not on the PATH.")
    except subprocess.CalledProcessError as error:
        sys.exit(f"{words[0]} ended with status {error.returncode}.")


def from_conda_forge(name: str, *packages: str) -> Path:
    """Install these packages into the conda environment `name`, and return its folder of programs."""
    prefix = WORK / name
    verb = "install" if prefix.exists() else "create"
    run("micromamba", verb, "-qy", "--prefix", prefix, "--override-channels", "-c", "conda-forge", *packages)
    return prefix / "bin"


def new_environment(folder: Path, python: str | Path = sys.executable) -> Path:
    """Create an empty virtual environment, and return its folder of programs."""
    run(python, "-m", "venv", "--clear", folder)
    return folder / "bin"
