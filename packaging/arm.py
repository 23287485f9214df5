"""Cross-build the wheel for 64-bit ARM Linux, and run the kernels' small tests on it under qemu-user.

Use a Python that has Tilery installed from the same source: the two must give the same answers.
"""

from __future__ import annotations

import shlex
import shutil
import sys
from pathlib import Path

from cross import build_wheel, foreign_python
from same_answers import Build, compare_with
from tools import run

VERSION = "3.11"
LIBRARIES = "/usr/aarch64-linux-gnu"  # where Debian's cross compiler keeps the C and C++ libraries
PLATFORMS = ["linux_aarch64", "manylinux2014_aarch64", *(f"manylinux_2_{n}_aarch64" for n in range(17, 37))]


def emulated(prefix: Path) -> Path:
    """A script that starts the ARM Python. It becomes `sys.executable`, so children are emulated too."""
    script = prefix / "bin" / "emulated-python"
    command = shlex.join(["qemu-aarch64", "-L", LIBRARIES, "-0", str(script), str(prefix / "bin" / "python")])
    script.write_text(f'#!/bin/sh\nexec {command} "$@"\n', "utf-8")
    script.chmod(0o755)
    return script


def main() -> None:
    prefix = foreign_python("linux-aarch64", VERSION)
    settings: dict[str, str | Path] = {
        "CMAKE_SYSTEM_NAME": "Linux",
        "CMAKE_SYSTEM_PROCESSOR": "aarch64",
        "CMAKE_CXX_COMPILER": "aarch64-linux-gnu-g++",
        "Python_INCLUDE_DIR": prefix / "include" / f"python{VERSION}",
        "SKBUILD_SOABI": f"cpython-{VERSION.replace('.', '')}-aarch64-linux-gnu",
    }
    wheel = build_wheel(VERSION, "linux-aarch64", settings)
    packages = prefix / "lib" / f"python{VERSION}" / "site-packages"
    shutil.rmtree(packages, ignore_errors=True)
    run(
        *(sys.executable, "-m", "pip", "install", "--quiet", "--only-binary", ":all:", "--target", packages),
        *(f"--python-version={VERSION}", *(f"--platform={name}" for name in PLATFORMS), f"{wheel}[test]"),
    )
    python = emulated(prefix)
    run(python, "-m", "pytest", "-m", "kernels and not thorough and not slow")
    if not compare_with(Build("ARM", [python])):
        sys.exit("ARM and this machine differ.")
    print(f"{wheel} has passed.")


if __name__ == "__main__":
    main()
