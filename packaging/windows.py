"""Cross-build the Windows wheel, install it into a Windows Python under Wine, and test it there.

Use a Python that has Tilery installed from the same source: the two must give the same answers.
"""

from __future__ import annotations

import argparse
import os
import sys
from pathlib import Path

from cross import build_wheel, foreign_python, windows_settings
from same_answers import Build, compare_with
from tools import ROOT, WORK, run

# The quick tests that cannot pass under Wine, each with its reason. Those that cannot pass on Windows itself
# are not here: they skip themselves.
LEFT_OUT = {
    "tests/counting/test_cluster.py": "Dask waits for the coarse tick of the Windows clock, which Wine lacks",
}

WINE = {
    "WINEPREFIX": str(WORK / "wine"),
    "WINEDEBUG": "-all",
    # Microsoft's own C library comes with the Python. Wine's lacks functions that NumPy 2 needs.
    "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml=",
    "PYTHONPYCACHEPREFIX": "",  # a Linux path here would be a relative one there
    "LC_ALL": "C.UTF-8",  # for Wine to store names with accents; the Windows code page stays 1252
}


def wine(*command: str | Path, cwd: Path = ROOT) -> None:
    """Run a Windows program. Its output goes through a pipe, as Python under Wine cannot inherit a file."""
    run("bash", "-o", "pipefail", "-c", ': | wine "$@" 2>&1 | cat', "-", *command, cwd=cwd, **WINE)


def install(version: str, wheel: Path, requirements: list[str]) -> Path:
    """Install the wheel into a new environment, and return its folder of programs."""
    folder = WORK / f"Zoë's Python {version}"  # a space and an accent, as in the names of many users
    prefix = foreign_python("win-64", version)
    (prefix / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)  # it crashes Wine 8, and Python can do without it
    wine(prefix / "python.exe", "-m", "venv", "--clear", folder)
    programs = folder / "Scripts"
    # This fails unless every dependency has a wheel for Windows.
    pip = (programs / "python.exe", "-m", "pip", "install", "--quiet", "--only-binary", ":all:")
    wine(*pip, f"{os.path.relpath(wheel, WORK)}[test,cluster,plot,studio]", *requirements, cwd=WORK)
    return programs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--python", default="3.12", help="its version; from 3.12 the wheel has the stable ABI"
    )
    parser.add_argument(
        "--with", dest="pins", action="append", default=[], help="a pin, such as numpy==1.26.4"
    )
    options = parser.parse_args()
    version = options.python
    wheel = build_wheel(version, "win-amd64", windows_settings(version))
    programs = install(version, wheel, options.pins)
    wine(programs / "tilery.exe", "sample", "4x4", "--size", "4", "--seed", "1")
    if not compare_with(Build("Windows", ["wine", programs / "python.exe"], WINE)):
        sys.exit("Windows and Linux differ.")
    for test, reason in LEFT_OUT.items():
        print(f"Left out: {test}: {reason}")
    left_out = [f"--deselect={test}" for test in LEFT_OUT]
    wine(programs / "python.exe", "-m", "pytest", "--basetemp=C:/Zoë's tests", *left_out)
    print(f"{wheel} has passed.")


if __name__ == "__main__":
    main()
