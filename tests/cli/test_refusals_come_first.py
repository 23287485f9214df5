"""What the request alone rules out is refused before any table is built, or any puzzle made or solved."""

import shlex
from pathlib import Path

import pytest
from jigsaws import J4_LINE

import tilery
from tilery.books.lessons import english_words
from tilery.system.resources import Reporter

SECTION = '[[section]]\ntitle = "S"\nkind = "jigsaw"\ncount = 1\n'
# Each command that draws, with what it needs for a picture.
DRAWING = [
    "count 9x9 --size 9 --by walls",
    "sample 9x9 --size 9",
    "enumerate 9x9 --size 9",
    "unrank 9x9 0 --size 9",
    "heatmap 9x9 --size 9",
    "recurrence 9 --size 9",
    "jigsaw 9",
    "jigsaw 9 --layout-only",
    "fillomino 5x5",
    "solve puzzle.txt",
    "solve puzzle.txt --steps",
    "convert puzzle.txt",
    "render puzzle.txt",
]
FAULTS = {
    "--cell-size 5000 --title T -o a.png": "pixels is past the limit",
    "--cell-size 5000 --dpi 10 -o a.tex": "at most 200 inches long",
    "--font none.ttf --title T -o a.png": "cannot read the font",
    "--title 漢 -o a.png": "cannot show",
    "-o none/a.png": "there is no folder",
}


@pytest.fixture(autouse=True)
def no_work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("puzzle.txt").write_text(tilery.parse_puzzles(J4_LINE)[0].solve().solved.convert("jsonl"))
    english_words()  # A book solves its own small examples once, which is not the user's work.

    def fail(*_, **__):
        pytest.fail("the work began")

    monkeypatch.setattr("tilery.counting.engine._engines_for", fail)
    monkeypatch.setattr("tilery.counting.reference.recurrence.recurrence", fail)
    for kind in tilery.puzzle_kinds():
        monkeypatch.setattr(tilery.puzzle_kind(kind).puzzle, "_solve", fail)
    monkeypatch.setattr(Reporter, "progress", fail)


@pytest.mark.parametrize("line", DRAWING)
def test_a_picture_that_cannot_be_drawn(line, cli):
    for fault, words in FAULTS.items():
        result = cli(*shlex.split(f"{line} {fault}"))
        assert result.status in (1, 2) and words in result.err, fault


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("heatmap 9x9 --size 9 --cell-size 5000 -o a.png", "pixels is past the limit"),
        ("sample 9x9 --size 9 --paper a6 --cell-size 20mm -o a.pdf", "does not fit on a6 paper"),
        ("sample 9x9 --size 9 -n 2 --paper a4 --cell-size 5mm -o a.pdf", "a booklet sizes its own cells"),
        ("enumerate 9x9 --size 9 --per-page 200 --columns 1 -o a.pdf", "do not fit on a page"),
        ("jigsaw 9 --per-page 200 --columns 1 -o a.pdf", "do not fit on a page"),
        ("jigsaw 9 --label ranks -o a.png", "only tilings have ranks"),
        ("jigsaw 9 -n 3 -o folder-{n}.txt", "folder-2.txt: it is a folder"),
        ("sample 9x9 --size 9 -n 3 -o folder-{n}.txt", "folder-2.txt: it is a folder"),
        ("fillomino ###/#.#/### --format puzzlink", "cannot hold a board with holes"),
    ],
)
def test_other_outputs_that_are_bound_to_fail(line, words, cli):
    Path("folder-2.txt").mkdir()
    result = cli(*line.split())
    assert result.status in (1, 2) and words in result.err


@pytest.mark.parametrize(
    ("text", "name", "words"),
    [
        ('title = "漢"\n' + SECTION, "b.pdf", "cannot show"),
        ('title = "B"\npaper = "2x2in"\n' + SECTION, "b.pdf", "key 'paper'"),
        ('title = "B"\n' + SECTION + SECTION + "timeout = -1", "b.pdf", "section 2 ('S'): key 'timeout'"),
        ('title = "B"\n' + SECTION.replace("1", "1001"), "b.html", "at most 1,000 puzzles"),
    ],
    ids=["font", "paper", "later section", "page"],
)
def test_a_book_that_cannot_be_written(text, name, words, cli):
    Path("b.toml").write_text(text, "utf-8")
    assert words in cli("book", "b.toml", "-o", name).err
    with pytest.raises(tilery.TileryError) as error:
        tilery.book("b.toml").save(name)
    assert words in str(error.value)


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [("a.gif", {}, "cannot write a .gif"), ("none/a.txt", {}, "no folder"), ("a.png", {"font": "x"}, "font")],
)
def test_save_checks_its_file_before_it_asks_for_an_item(name, options, words):
    with pytest.raises(tilery.InputError, match=words):
        tilery.save(tilery.tilings(9, 9, size=9), name, **options)
