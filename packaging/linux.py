"""Build the manylinux wheels into dist/, with micromamba and no Docker.

A wheel needs a C library at least as new as the one that it was built against. So the compiler is
conda-forge's, with the oldest C library that the kernels allow, and the C++ library is linked into them.
"""

from __future__ import annotations

import argparse
import platform
import tempfile
from pathlib import Path

from tools import BUILD_REQUIREMENTS, ROOT, WORK, from_conda_forge, run

GCC = "14"
GLIBC = "2.17"
PYTHONS = ["3.11", "3.12"]  # the second wheel has the stable ABI, and so serves every later Python too
MACHINE = platform.machine()


def remove_library_paths(wheel: Path, python: Path, toolchain: Path) -> None:
    """This compiler makes each kernel look for libraries in the compiler's own folder, which no user has."""
    with tempfile.TemporaryDirectory() as scratch:
        run(python, "-m", "wheel", "unpack", "--dest", scratch, wheel)
        (contents,) = Path(scratch).iterdir()
        run(toolchain / "patchelf", "--remove-rpath", *contents.rglob("*.so"))
        run(python, "-m", "wheel", "pack", "--dest-dir", wheel.parent, contents)


def build(version: str, toolchain: Path) -> None:
    programs = from_conda_forge(f"python-{version}", f"python={version}", "pip")
    python = programs / "python"
    tools = "abi3audit", "auditwheel", "cmake", "ninja", "wheel"
    run(python, "-m", "pip", "install", "--quiet", *BUILD_REQUIREMENTS, *tools)
    with tempfile.TemporaryDirectory() as scratch:
        run(
            *(python, "-m", "pip", "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", scratch, "."),
            SKBUILD_BUILD_DIR=str(WORK / f"manylinux-{version}"),
            CXX=str(toolchain / f"{MACHINE}-conda-linux-gnu-g++"),
            # Our copy of the C++ library is hidden, so that it cannot clash with the one that NumPy loads.
            LDFLAGS="-static-libstdc++ -Wl,--exclude-libs,ALL",
        )
        (wheel,) = Path(scratch).iterdir()
        remove_library_paths(wheel, python, toolchain)
        if "-abi3-" in wheel.name:
            run(programs / "abi3audit", "--strict", "--summary", wheel)
        # auditwheel refuses the tag if the kernels use anything that so old a system lacks.
        tag = f"manylinux_{GLIBC.replace('.', '_')}_{MACHINE}"
        run(programs / "auditwheel", "repair", "--plat", tag, "-w", ROOT / "dist", wheel, PATH=str(toolchain))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", choices=PYTHONS, help="build only the wheel for this Python")
    chosen = parser.parse_args().python
    system = "linux-" + MACHINE.removeprefix("x86_")
    toolchain = from_conda_forge(
        "toolchain", f"gxx_impl_{system}={GCC}", f"sysroot_{system}={GLIBC}", "patchelf"
    )
    for version in [chosen] if chosen else PYTHONS:
        build(version, toolchain)


if __name__ == "__main__":
    main()
