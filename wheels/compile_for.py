"""Compile and link all the kernels with another toolchain, unoptimised and with warnings as errors.

The Python that runs this needs nanobind, and the PATH needs CMake and Ninja.
"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

import nanobind
from cross import windows_settings
from tools import ROOT, WORK, run

VERSION = "{}.{}".format(*sys.version_info)
CLANG = "clang++-16"  # the oldest that is supported

TOOLCHAINS: dict[str, Callable[[], dict[str, str | Path]]] = {
    "windows": lambda: windows_settings(VERSION),
    "clang": lambda: {"CMAKE_CXX_COMPILER": CLANG, "CMAKE_CXX_FLAGS": "-stdlib=libc++"},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("toolchain", choices=TOOLCHAINS)
    toolchain = parser.parse_args().toolchain
    settings = {
        "CMAKE_BUILD_TYPE": "Debug",
        "CMAKE_CXX_FLAGS_DEBUG": "-O0 -Werror",
        "Python_EXECUTABLE": sys.executable,
        "nanobind_DIR": nanobind.cmake_dir(),
        **TOOLCHAINS[toolchain](),
    }
    folder = WORK / f"compiled-{toolchain}"
    defines = [f"-D{name}={value}" for name, value in settings.items()]
    run("cmake", "-S", ROOT, "-B", folder, "-G", "Ninja", "--log-level=WARNING", *defines)
    run("ninja", "-C", folder, "--quiet", "-k0")


if __name__ == "__main__":
    main()
