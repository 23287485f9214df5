"""No output replaces a file that the same request reads."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest
from jigsaws import J4_LINE

import tilery
from tilery.cli.main import group, summaries
from tilery.render.scene.lettering import BUNDLED_FONT

BOARD, GIVENS, LAYOUT = "####\n" * 4, "AA..\nAA..\n....\n....\n", "AAAB/ABBB/CCDD/CCDD\n"
BOOK = 'title = "B"\nseed = 1\n[[section]]\ntitle = "S"\n'
MADE = BOOK + 'kind = "jigsaw"\ncount = 1\nsize = 4\n'
# What each command needs beside the file under test, and what each option or argument reads.
NEEDS = {
    "table": "--rows 4",
    "unrank": "4x4 0",
    "recurrence": "4",
    "jigsaw": "4",
    "killer": "4",
    "starbattle": "4",
}
CONTENTS = {
    "board": BOARD,
    "pieces": "##\n",
    "given": GIVENS,
    "begun": GIVENS,
    "clue_places": "##..\n.##.\n..##\n#..#\n",
    "layout": LAYOUT,
    "exclude": J4_LINE + "\n" + "2../..2/31.\n",
    "file": J4_LINE,
    "weights": "1 2 3 4\n" * 4,
    "graph": '{"nodes": [{"id": 0}], "edges": []}',
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def no_work(monkeypatch):
    monkeypatch.setattr("tilery.counting.engine._engines_for", lambda _: pytest.fail("the work began"))


def file_parameters():
    """Each place where a command that writes a file also reads one, from the commands' own declarations."""
    for name in summaries():
        parameters = group.get_command(click.Context(group), name).params
        if any(each.name == "output" for each in parameters):
            for each in parameters:
                if each.name != "output" and getattr(each.type, "files", False):
                    yield pytest.param(name, each, parameters, id=f"{name} {each.name}")


def assert_refused(result, path, before):
    assert (result.status, result.out) == (2, "") and "is also an input" in result.err, result.err
    assert Path(path).read_bytes() == before


@pytest.mark.parametrize(("name", "parameter", "parameters"), list(file_parameters()))
def test_no_file_that_a_command_reads_is_replaced(name, parameter, parameters, cli, no_work):
    path = Path("in.png" if parameter.name == "font" else "in.jsonl" if name == "book" else "in.txt")
    if parameter.name == "font":
        shutil.copy(BUNDLED_FONT, path)
    else:
        path.write_text(MADE if name == "book" else CONTENTS[parameter.name])
    before = path.read_bytes()
    Path("puzzle.txt").write_text("A/" if parameter.name == "graph" else J4_LINE)
    if isinstance(parameter, click.Argument):
        words = [path, *["0"] * (name == "unrank")]
    else:
        usual = "puzzle.txt" if any(each.name == "file" for each in parameters) else "4x4"
        words = [*NEEDS.get(name, usual).split(), parameter.opts[0], path]
        words += ["--by", "walls"] * ((name, parameter.name) == ("count", "font"))
    assert_refused(cli(name, *words, "-o", path), path, before)


@pytest.mark.parametrize("spelling", ["./b.txt", "sub/../b.txt", "absolute", "hard", "symbolic", "folder"])
@pytest.mark.parametrize("swapped", [False, True])
def test_every_spelling_and_link_is_the_same_file(spelling, swapped, cli, tmp_path):
    Path("b.txt").write_text(BOARD)
    Path("sub").mkdir()
    other = {"absolute": tmp_path / "b.txt", "folder": "link/b.txt"}.get(spelling, spelling)
    if spelling == "hard":
        os.link("b.txt", other)
    elif spelling in ("symbolic", "folder"):
        if sys.platform == "win32":
            pytest.skip("a symbolic link needs special rights")
        Path("symbolic").symlink_to("b.txt")
        Path("link").symlink_to(".")
    source, target = (other, "b.txt") if swapped else ("b.txt", other)
    before = Path("b.txt").read_bytes()
    assert_refused(cli("count", source, "-o", target), "b.txt", before)


@pytest.mark.parametrize(
    ("source", "pattern"), [("p-2.txt", "p-{n}.txt"), ("p-002.txt", "p-{n:03}.txt"), ("l.txt", "q-{n}.txt")]
)
def test_a_pattern_that_names_an_input_writes_nothing(source, pattern, cli):
    Path(source).write_bytes(before := f"{J4_LINE}\n{J4_LINE}\n".encode())
    os.link(source, "q-2.txt")
    assert_refused(cli("convert", source, "-o", pattern), source, before)
    assert sorted(path.name for path in Path().iterdir()) == sorted([source, "q-2.txt"])


def test_other_files_are_still_replaced(cli):
    for name in ("p-02.txt", "p-1.txt", "copy.txt"):
        Path(name).write_text(J4_LINE)
    for target in ("p-{n}.txt", "copy.txt"):
        assert cli("convert", "p-02.txt", "-o", target, "--format", "tatham").status == 0
    assert Path("p-1.txt").read_text() == Path("copy.txt").read_text() == "4j:b4_3c1a2f,b_cbba_a_ba\n"


@pytest.mark.parametrize(("line", "text"), [("unrank 2x2 -", "0 1"), ("convert -", J4_LINE)])
def test_standard_input_from_a_file_is_an_input(line, text):
    Path("in.txt").write_text(text)
    with Path("in.txt").open() as file:
        command = [sys.executable, "-m", "tilery", *shlex.split(line), "-o", "in.txt"]
        result = subprocess.run(command, stdin=file, capture_output=True, text=True, timeout=120)
    assert result.returncode == 2 and "is also an input (standard input)" in result.stderr
    assert Path("in.txt").read_text() == text


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        (BOOK + "file", J4_LINE),
        (MADE + "layout", LAYOUT),
        (MADE + "exclude", LAYOUT),
        (MADE + "given", GIVENS),
        (MADE + "clue_places", CONTENTS["clue_places"]),
        (BOOK + 'kind = "fillomino"\ncount = 1\nboard', BOARD),
        ("font", None),
    ],
    ids=["file", "layout", "exclude", "given", "clue_places", "board", "font"],
)
def test_a_book_keeps_the_files_that_it_names(keys, text, cli):
    (path := Path("book/in.jsonl")).parent.mkdir()
    path.write_bytes(before := text.encode() if text else BUNDLED_FONT.read_bytes())
    Path("book/b.toml").write_text(f'{keys} = "in.jsonl"\n' + ("" if text else MADE))
    assert_refused(cli("book", "book/b.toml", "-o", path), path, before)
    book = tilery.book("book/b.toml")
    for target in (path, "book/b.toml"):
        with pytest.raises(tilery.InputError, match="is also an input"):
            book.save(target, format="jsonl")
    assert path.read_bytes() == before


def test_a_picture_keeps_its_font():
    shutil.copy(BUNDLED_FONT, "font.ttf")
    with pytest.raises(tilery.InputError, match="is also an input"):
        tilery.Tiling("AB/AB").save("font.ttf", format="png", font="font.ttf", title="T")
    assert Path("font.ttf").read_bytes() == BUNDLED_FONT.read_bytes()


def test_a_program_may_save_to_a_file_that_it_read_earlier(cli):
    Path("p.txt").write_text(J4_LINE)
    assert cli("solve", "p.txt").status == 0
    tilery.save(tilery.read_puzzles("p.txt"), "p.txt", format="tatham")
    assert Path("p.txt").read_text() == "4j:b4_3c1a2f,b_cbba_a_ba\n"
