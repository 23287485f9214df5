"""Install a wheel, the sdist and the last commit into new environments, and draw the README's layout in each.

Each picture must be the one that Tilery draws in the environment that runs this script.
"""

from __future__ import annotations

import argparse
import os
import re
import sys
import tempfile
from pathlib import Path

from PIL import Image
from tools import ROOT, new_environment, run


def drawn(*tilery: str | Path, folder: Path, **variables: str) -> tuple[tuple[int, int], bytes]:
    """The size and the pixels of the README's layout, drawn by this command from a table of its own."""
    command = re.findall(r"tilery (sample .* -o layout\.png)", (ROOT / "README.md").read_text("utf-8"))[0]
    run(*tilery, *command.split(), cwd=folder, TILERY_CACHE=str(folder / "cache"), **variables)
    with Image.open(folder / "layout.png") as picture:
        return picture.size, picture.convert("RGBA").tobytes()


def built_sdist(folder: Path) -> Path:
    programs = new_environment(folder)
    run(programs / "pip", "install", "--quiet", "build")
    run(programs / "python", "-m", "build", "--sdist", "--outdir", folder)
    return next(folder.glob("*.tar.gz"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help="a wheel file, or the word sdist or git")
    parser.add_argument("--python", default=sys.executable, help="the Python of the new environments")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        own_path = os.environ.get("PYTHONPATH", "")
        expected = drawn(sys.executable, "-m", "tilery", folder=scratch, PYTHONPATH=own_path)
        for source in arguments.sources:
            programs = new_environment(scratch / "environment", arguments.python)
            path = os.environ["PATH"]
            if source == "sdist":
                what = [str(built_sdist(scratch / "sdist"))]
            elif source == "git":
                what = [f"git+{ROOT.as_uri()}"]
            else:  # with no compiler on the path, nor any other program
                what, path = ["--only-binary=:all:", str(Path(source).resolve())], str(programs)
            run(programs / "pip", "install", "--quiet", *what, cwd=scratch, PATH=path)
            if drawn(programs / "tilery", folder=programs.parent, PATH=str(programs)) != expected:
                sys.exit(f"The install from {source} draws another layout.")
            print(f"The install from {source} draws the same layout.", flush=True)


if __name__ == "__main__":
    main()
