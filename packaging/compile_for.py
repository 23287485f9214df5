"""Compile all the kernels with another toolchain, unoptimised and with warnings as errors.

The Python that runs this needs the packages cmake, nanobind and ninja, and for macOS also ziglang.
"""

from __future__ import annotations

import argparse
import re
import subprocess
import sys
from pathlib import Path

import nanobind  # type: ignore[import-untyped]
from cross import foreign_python, windows_settings
from tools import ROOT, WORK, run

VERSION = "{}.{}".format(*sys.version_info)
CLANG = "clang++-16"  # the oldest that is supported
MACOS = "aarch64-macos.11.0"


def build(name: str, settings: dict[str, str | Path]) -> None:
    """Compile as CMakeLists.txt says, with these further variables. Linking is slow, and is left out."""
    settings = settings | {
        "CMAKE_BUILD_TYPE": "Debug",
        "CMAKE_CXX_FLAGS_DEBUG": "-O0 -Werror",
        "Python_EXECUTABLE": sys.executable,
        "nanobind_DIR": nanobind.cmake_dir(),
    }
    folder = WORK / f"compiled-{name}"
    defines = [f"-D{variable}={value}" for variable, value in settings.items()]
    run("cmake", "-S", ROOT, "-B", folder, "-G", "Ninja", "--no-warn-unused-cli", *defines)
    targets = subprocess.check_output(["ninja", "-C", folder, "-t", "targets", "all"], text=True)
    objects = re.findall(r"^(CMakeFiles/_\S+\.(?:o|obj)): ", targets, re.MULTILINE)
    run("ninja", "-C", folder, "--quiet", "-k0", *objects)


def windows() -> None:
    build("windows", windows_settings(VERSION))


def clang() -> None:
    build("clang", {"CMAKE_CXX_COMPILER": CLANG, "CMAKE_CXX_FLAGS": "-stdlib=libc++"})


def macos() -> None:
    """Zig carries Clang, libc++ and the C headers of macOS. This makes objects only, and links nothing."""
    headers = [
        ROOT,
        nanobind.include_dir(),
        foreign_python("osx-arm64", VERSION) / f"include/python{VERSION}",
    ]
    (folder := WORK / "compiled-macos").mkdir(exist_ok=True)
    for native in sorted(
        {path.parent for path in ROOT.glob("**/native/*.cpp") if WORK.parent not in path.parents}
    ):
        whole = folder / f"{native.parent.name}.cpp"
        whole.write_text("".join(f'#include "{path}"\n' for path in sorted(native.glob("*.cpp"))), "utf-8")
        run(
            *(sys.executable, "-m", "ziglang", "c++", "-target", MACOS, "-std=c++20", "-O0", "-g0"),
            *("-fno-sanitize=undefined", "-Wall", "-Wextra", "-Werror", *(f"-I{path}" for path in headers)),
            *("-c", whole, "-o", whole.with_suffix(".o")),
        )


if __name__ == "__main__":
    toolchains = {toolchain.__name__: toolchain for toolchain in (windows, clang, macos)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("toolchain", choices=toolchains)
    toolchains[parser.parse_args().toolchain]()
