"""Run the quick tests at either end of the versions that pyproject.toml allows.

`lowest` builds and tests on the oldest Python, with each requirement at exactly its lower bound.
`newest` does so on conda-forge's newest Python, with the newest of everything. Both need micromamba.
"""

from __future__ import annotations

import argparse
import re
from pathlib import Path

from tools import BUILD_REQUIREMENTS, PYPROJECT, ROOT, WORK, from_conda_forge, run

PROJECT = PYPROJECT["project"]
UNTESTED_EXTRAS = ("bench", "lint")  # no test imports what they install


def requirements() -> list[str]:
    extras = [
        wanted for name, wanted in PROJECT["optional-dependencies"].items() if name not in UNTESTED_EXTRAS
    ]
    cmake = re.findall(r"cmake_minimum_required\(VERSION (\d+\.\d+)", (ROOT / "CMakeLists.txt").read_text())[
        0
    ]
    return sorted({f"cmake>={cmake}", "ninja", *BUILD_REQUIREMENTS, *PROJECT["dependencies"]}.union(*extras))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Any other option goes to pytest.")
    parser.add_argument("end", choices=["lowest", "newest"])
    parser.add_argument("--wheel", type=Path, help="test this wheel, and build nothing")
    arguments, for_pytest = parser.parse_known_args()
    wanted = [f"python{PROJECT['requires-python']}", *requirements()]
    if arguments.end == "lowest":
        wanted = [requirement.replace(">=", "==") for requirement in wanted]
    # To conda, `python=3.11` means any 3.11.
    programs = from_conda_forge(arguments.end, wanted[0].replace("==", "="), "pip")
    pip = programs / "python", "-m", "pip", "install", "--quiet"
    run(*pip, "--upgrade", *wanted[1:])
    source = arguments.wheel.resolve() if arguments.wheel else "."
    run(
        *(*pip, "--no-deps", "--no-build-isolation", "--force-reinstall", source),
        SKBUILD_BUILD_DIR=str(WORK / f"{arguments.end}-build"),
    )
    run(programs / "python", "--version")
    run(programs / "pytest", "-o", f"cache_dir={programs.parent / 'pytest'}", *for_pytest)


if __name__ == "__main__":
    main()
