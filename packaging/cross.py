"""What the scripts that build for another system share: its Python, and the settings of its compiler."""

from __future__ import annotations

import tempfile
from pathlib import Path

from tools import BUILD_REQUIREMENTS, WORK, from_conda_forge, run

MINGW = "x86_64-w64-mingw32-g++-posix"  # the other variant has no std::thread before GCC 13


def foreign_python(system: str, version: str) -> Path:
    """The folder of conda-forge's Python for a `system` such as win-64."""
    prefix = WORK / f"python-{version}-{system}"
    if not prefix.exists():
        run(
            *("micromamba", "create", "-qy", "--prefix", prefix, "--platform", system),
            *("--override-channels", "-c", "conda-forge", f"python={version}"),
            MAMBA_ADD_PIP_AS_PYTHON_DEPENDENCY="false",
        )
    return prefix


def windows_settings(version: str) -> dict[str, str | Path]:
    """CMake's variables for a build against a Windows Python."""
    python = foreign_python("win-64", version)
    return {
        "CMAKE_SYSTEM_NAME": "Windows",
        "CMAKE_CXX_COMPILER": MINGW,
        "Python_INCLUDE_DIR": python / "include",
        "Python_LIBRARY": python / "libs" / f"python{version.replace('.', '')}.lib",
        "Python_SABI_LIBRARY": python / "libs" / "python3.lib",
        # nanobind would name the modules as for the Python that runs the build.
        "SKBUILD_SOABI": "",
        "SKBUILD_SOSABI": "",
        "NB_SUFFIX": ".pyd",
    }


def build_wheel(version: str, platform: str, settings: dict[str, str | Path]) -> Path:
    """Build the wheel for a `platform` such as win-amd64."""
    # The wheel is tagged after the Python that runs the build, so that must be of the same version.
    python = from_conda_forge(f"python-{version}", f"python={version}", "pip") / "python"
    run(python, "-m", "pip", "install", "--quiet", *BUILD_REQUIREMENTS, "cmake")
    with tempfile.TemporaryDirectory(dir=WORK) as scratch:
        run(
            *(python, "-m", "pip", "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", scratch, "."),
            *(f"--config-settings=cmake.define.{name}={value}" for name, value in settings.items()),
            SKBUILD_BUILD_DIR=str(WORK / f"{platform}-{version}"),
            _PYTHON_HOST_PLATFORM=platform,
        )
        (wheel,) = Path(scratch).iterdir()
        return wheel.replace(WORK / wheel.name)
