"""The commands and snippets of the README and the manual, with the output that they show."""

import doctest
import importlib
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import tilery

ROOT = Path(__file__).resolve().parents[1]
PAGES = ["README.md", *(path.relative_to(ROOT).as_posix() for path in sorted(ROOT.glob("docs/**/*.md")))]
# What the quick tier runs in place of a command that builds the 9x9 table. The slow tier runs it as written.
SMALLER = {"9x9 --size 9": "5x5 --size 5", "jigsaw 9": "jigsaw 6"}

needs_shell = pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", (ROOT / page).read_text("utf-8"), re.M | re.S)


def pages_with(language):
    return [page for page in PAGES if blocks(page, language)]


def save_files(page, folder):
    """A page that says "Save this as `NAME`" shows the file in its next block."""
    text = (ROOT / page).read_text("utf-8")
    for name, contents in re.findall(r"Save this as `(.+?)`.*?^```\w+\n(.*?)^```$", text, re.M | re.S):
        (folder / name).write_text(contents, "utf-8")


def shell(command, folder, **environment):
    result = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", command],
        cwd=folder,
        env={**os.environ, **environment},
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0, f"{command}\n{result.stdout}{result.stderr}"
    return result.stdout


def check_command(command, shown, folder, changes):
    for slow, quick in changes.items():
        command = command.replace(slow, quick)
    written = [folder / name for name in re.findall(r" -o ([^'\s]+)", command)]
    for path in written:
        path.unlink(missing_ok=True)
    this_tilery = f'tilery() {{ {shlex.quote(sys.executable)} -m tilery "$@"; }}'
    assert shell(f"{this_tilery}; {command}", folder) == shown, command
    assert all(path.stat().st_size for path in written)


@needs_shell
@pytest.mark.parametrize(
    "changes",
    [pytest.param(SMALLER, marks=pytest.mark.thorough), pytest.param({}, marks=pytest.mark.slow)],
    ids=["small", "full"],
)
@pytest.mark.parametrize("page", pages_with("console"))
def test_commands_print_what_the_page_shows(page, changes, tmp_path):
    commands = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console")), re.M)
    assert commands
    save_files(page, tmp_path)
    for command, shown in commands:
        check_command(command, shown, tmp_path, changes)


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_python_snippets_print_what_the_page_shows(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_files(page, tmp_path)
    session = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page, page, 0)
    results = doctest.DocTestRunner(verbose=False).run(session)
    assert results.attempted and not results.failed


@pytest.mark.parametrize("page", PAGES)
def test_no_snippet_escapes_these_tests(page):
    """Blocks of `text`, `json` and `toml` show files. The README's two `sh` blocks have tests below."""
    languages = re.findall(r"^```(.*)$", (ROOT / page).read_text("utf-8"), re.M)[::2]
    others = [name for name in languages if name not in ("console", "pycon", "text", "json", "toml")]
    assert others == ["sh"] * 2 * (page == "README.md")


def test_docstrings_print_what_they_show(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = [
        ".".join(["tilery", *path.relative_to(root).with_suffix("").parts]).removesuffix(".__init__")
        for root in [Path(tilery.__file__).parent]
        for path in [root / "__init__.py", *root.glob("*/*.py"), *root.glob("*/*/*.py")]
        if ">>> " in path.read_text("utf-8")
    ]
    modules = map(importlib.import_module, names)
    public = {name: getattr(tilery, name) for name in tilery.__all__}
    results = [doctest.testmod(module, extraglobs=public, verbose=False) for module in modules]
    assert sum(result.attempted for result in results) > 5 and not any(result.failed for result in results)


@needs_shell
def test_the_first_command_draws_a_layout(tmp_path):
    _, draw = blocks("README.md", "sh")[0].split(" && ")
    check_command(draw, "", tmp_path, SMALLER)
    assert Image.open(tmp_path / "layout.png").format == "PNG"


@needs_shell
@pytest.mark.slow
def test_the_first_screen_works_in_a_new_environment(tmp_path):
    source, environment = tmp_path / "source", tmp_path / "environment"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "*.so", "__pycache__"))
    subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    path = f"{environment / 'bin'}{os.pathsep}{os.environ['PATH']}"
    install, test = blocks("README.md", "sh")
    shell(install, source, PATH=path, TILERY_CACHE=str(tmp_path / "cache"))
    assert Image.open(source / "layout.png").width > 900
    assert " passed" in shell(test, source, PATH=path, PYTEST_ADDOPTS="-k test_recurrence")


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    text = re.sub(r"^```.*?^```|`[^`\n]*`", "", (ROOT / page).read_text("utf-8"), flags=re.M | re.S)
    for link in re.findall(r'(?:\]\(|src=")(?![a-z]+:)([^)"\s]+)', text):
        name, _, anchor = link.partition("#")
        target = (ROOT / page).parent / name if name else ROOT / page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings], link


def test_the_index_lists_every_page():
    listed = re.findall(r"\]\(([^)#]+)", (ROOT / "docs/README.md").read_text("utf-8"))
    assert sorted(f"docs/{name}" for name in ["README.md", *listed]) == sorted(PAGES[1:])


def test_the_option_reference_follows_the_declarations():
    script = runpy.run_path(str(ROOT / "docs/write_options.py"))
    advice = "the page is stale: run `python docs/write_options.py`"
    assert script["PAGE"].read_text("utf-8") == script["page"](), advice
    assert script["WORDS"].read_text("utf-8") == script["words"](), advice


def test_the_api_page_has_every_public_name():
    named = re.findall(r"`(\w+)[`(]", (ROOT / "docs/reference/api.md").read_text("utf-8"))
    assert sorted(set(tilery.__all__) - {"__version__", *named}) == []
