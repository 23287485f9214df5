"""What pyproject.toml promises, and how the source and the manual tell people to install."""

import re
import tomllib
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parents[1]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
EXTRAS = PYPROJECT["project"]["optional-dependencies"]
PACKAGES = PYPROJECT["tool"]["scikit-build"]["wheel"]["packages"].values()

# Tilery is on no index, so its name would find nothing there, or a stranger's package.
NAME = r"tilery(?![\w/\\-]|\.\w)"
BY_NAME = re.compile(
    rf"(?i:\b(?:pip[3x]?|uv|conda|poetry)(?: tool| pip)? (?:install|add|run)(?: +-\S+)* +['\"]?{NAME})"
    r"(?!\S* @ )|\btilery\[(?![\w,]+\] @ )"
)


def text_for_users():
    folders = [*PACKAGES, "docs", "examples", "benchmarks", "packaging"]
    paths = [ROOT / "README.md", *(path for folder in folders for path in (ROOT / folder).rglob("*"))]
    suffixes = (".py", ".pyi", ".md", ".js", ".html", ".cpp", ".hpp", ".toml")
    return {path.relative_to(ROOT): path.read_text("utf-8") for path in paths if path.suffix in suffixes}


@pytest.mark.parametrize(
    ("advice", "by_name"),
    [
        ("pip install tilery", True),
        ("Run pip install Tilery.", True),
        ("python -m pip install --upgrade 'tilery==0.1'", True),
        ("uv tool install tilery", True),
        ("this needs tilery[plot]", True),
        ("pip install '.[plot]'", False),
        ("pip install tilery-0.1.0.tar.gz", False),
        ('pip install "tilery[plot] @ git+file:///src/tilery"', False),
    ],
)
def test_an_install_by_name_is_told_from_one_by_path(advice, by_name):
    assert bool(BY_NAME.search(advice)) == by_name


def test_nothing_says_to_install_by_name():
    texts = text_for_users()
    assert Path("render/__init__.py") in texts
    assert [(path, found[0]) for path, text in texts.items() if (found := BY_NAME.search(text))] == []


def test_the_extras_that_are_named_exist_and_are_documented():
    named = re.findall(r"""['"]\.\[([a-z,]+)\]""", "".join(text_for_users().values()))
    assert named and set(",".join(named).split(",")) <= set(EXTRAS)
    assert set(
        re.findall(r"^\| `([a-z]+)` \|", (ROOT / "docs/how-to/install.md").read_text("utf-8"), re.M)
    ) == set(EXTRAS)


def test_each_requirement_has_one_lower_bound():
    """packaging/try_versions.py installs exactly these bounds."""
    lists = [PYPROJECT["build-system"]["requires"], PYPROJECT["project"]["dependencies"], *EXTRAS.values()]
    bounds = {}
    for requirement in (Requirement(text) for texts in lists for text in texts):
        lower = [bound.version for bound in requirement.specifier if bound.operator == ">="]
        assert len(lower) == 1 and bounds.setdefault(requirement.name, lower) == lower, requirement


def test_the_install_holds_no_sources_of_kernels_and_no_links():
    installed = [path.as_posix() for path in metadata.files("tilery")]
    links = PYPROJECT["tool"]["scikit-build"]["wheel"]["packages"].keys()
    assert any(path.startswith("tilery/counting/blocks/_blocks.") for path in installed)
    assert [path for path in installed if "/native/" in path or path in links] == []
