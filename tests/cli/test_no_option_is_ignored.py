"""Every option either changes the output, or is named as having no effect.

The commands, their options and their formats come from their own declarations. A new option fails here until
it has a value in VALUES or a reason in NO_RESULT.
"""

import io
import re
import shlex
from pathlib import Path

import click
import pytest
import reportlab
from jigsaws import J4_LINE

import tilery
from tilery.cli.main import group, summaries
from tilery.render.style import LABELS, StyleOptions
from tilery.saving.subjects import PICTURE_FORMATS

FONT = Path(reportlab.__file__).parent / "fonts" / "VeraBd.ttf"
FILES = {
    "tilings.txt": "AAAB/ABBB/CCDD/CCDD\nAABB/AABB/CCDD/CCDD\nAAAA/BBBB/CCDD/CCDD\n",
    "tiling.txt": "AAAB/ABBB/CCDD/CCDD\n",
    "given.txt": "AA.\n...\n",
    "weights.txt": "1 2 3\n4 5 6\n",
    "against.txt": "3 3 3\n3 3 3\n",
    "graph.json": '{"nodes": [{"id": 0}, {"id": 1}], "edges": [{"source": 0, "target": 1}]}',
    "places.txt": "##..\n.##.\n..##\n#..#\n",
    "book.toml": 'title = "B"\nseed = 1\n[[section]]\ntitle = "S"\nkind = "jigsaw"\ncount = 1\nsize = 4\n',
}
# The first line of a command tries every option. Its other lines are for the options of pictures.
LINES = {
    "count": ["2x3 --by walls", "2x3"],
    "table": ["--rows 1..4 --cols 3"],
    "sample": ["2x3 --seed 3 -n 4"],
    "find": ["2x3 --seed 3 -n 80"],
    "enumerate": ["2x3 --start 40 --limit 4"],
    "unrank": ["2x3 1 20 40 60"],
    "rank": ["tilings.txt"],
    "recurrence": ["3 --size 1..2", "2 --size 2", "2 --size 2 --states"],
    "heatmap": ["2x3"],
    "render": ["tilings.txt", "jigsaws.jsonl", "tiling.txt --cut 1"],
    "jigsaw": ["4 --seed 1 -n 2 --timeout 2", "4 --seed 1 -n 2 --layout-only"],
    "fillomino": ["2x3 --seed 1 -n 2"],
    "killer": ["4 --seed 1 -n 2"],
    "starbattle": ["5 --seed 1 -n 2 --symmetry half-turn --timeout 2"],
    "solve": ["jigsaws.jsonl", "jigsaws.jsonl --hint 2", "fillominoes.jsonl --hint 1"],
    "convert": ["jigsaws.jsonl", "fillominoes.jsonl"],
    "book": ["book.toml --format jsonl"],
}
NO_RESULT = {
    "threads": "limits the work",
    "memory": "limits the work",
    "cache": "limits the work",
    "timeout": "limits the work",
    "scheduler": "moves the work",
    "quiet": "is for notices",
    "output": "is varied by the test itself",
    "format": "is varied by the test itself",
}
# What to put after an option. One of the values must have an effect.
VALUES = {
    **{"size": ["2", "1..3"], "regions": ["2"], "walls": ["4", "12"], "pieces": ["I1,I2", "I2"]},
    **{"copies": ["1"], "orient": ["fixed"], "symmetry": ["mirror"], "wrap": ["cylinder"]},
    **{"given": ["given.txt"], "begun": ["given.txt"], "wall": ["r1c1-r1c2"], "no_wall": ["r1c3-r1c4"]},
    **{"by": ["regions"], "rows": ["2"], "cols": ["2"], "start": ["1"], "limit": ["1"], "cut": ["1"]},
    **{"n": ["1"], "count": ["1"], "seed": ["2"], "sweeps": ["2"], "hint": ["1"], "kind": ["fillomino"]},
    **{"difficulty": ["medium"], "clues": ["9"], "clue_symmetry": ["mirror"], "clue_places": ["places.txt"]},
    **{"stars": ["2"], "perimeter": ["8"], "layout": ["tiling.txt"]},
    **{"score": ["9", "20.."], "needs": ["naked-single", "tight-fit", "blocking"], "exclude": ["made.jsonl"]},
    **{"lattice": ["hex"], "graph": ["graph.json"], "tolerance": ["0%"], "seats": ["1"]},
    **{"weights": ["weights.txt"], "votes": ["weights.txt,against.txt"]},
}
# What an option needs before its effect shows.
BESIDE = {"distinct": ["-n", "25"], "approximate": ["--format", "jsonl"]}
# Weights and votes only say what a size and a seat are, so these are tried with them.
WITH = {"weights": ["--size", "1..6"], "votes": ["--seats", "1"]}
# What to try next where the first value may be the one that the output has by default.
OPPOSITES = {"--solutions": ["--no-solutions"], "--columns": ["--columns", "2"]}
PICTURE_VALUES = {
    **{"style": "grey", "cell_size": "9", "dpi": "20", "title": "T", "author": "A", "caption": "C"},
    **{"font": str(FONT), "colour_by": "size", "palette": "gold,red", "columns": "1", "paper": "a5"},
    "per_page": "1",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("options")
    for name, text in FILES.items():
        (path / name).write_text(text)
    tilery.save(tilery.jigsaws(2, 4, seed=1), path / "jigsaws.jsonl")
    tilery.save(tilery.fillominoes(2, 3, seed=1), path / "fillominoes.jsonl")
    made = [tilery.jigsaw(4, seed=1), tilery.fillomino("2x3", seed=1)]
    tilery.save(
        [*made, tilery.killer(4, seed=1), tilery.starbattle(5, seed=1, symmetry="half-turn")],
        path / "made.jsonl",
    )
    return path


def options_of(name):
    command = group.get_command(click.Context(group), name)
    return {each.name: each for each in command.params if isinstance(each, click.Option)}


def test_every_command_with_a_result_is_tried():
    assert set(summaries()) - set(LINES) == {"studio", "cache"}


def outcome(cli, *words):
    """The status, the output and the messages of a command."""
    result = cli(*words)
    written = Path(words[words.index("-o") + 1]) if "-o" in words else None
    return result.status, written.read_bytes() if written and not result.status else result.data, result.err


@pytest.mark.parametrize("name", LINES)
def test_each_option_of_the_work_has_an_effect_or_is_refused(name, cli, folder, monkeypatch):
    monkeypatch.chdir(folder)
    ignored = []
    for option in options_of(name).values():
        if option.name not in (*NO_RESULT, *StyleOptions.__annotations__):
            line = [name, *shlex.split(LINES[name][0]), *BESIDE.get(option.name, ())]
            usual = outcome(cli, *line)
            assert usual[0] == 0
            tries = (
                [[]]
                if option.is_flag
                else [[value, *WITH.get(option.name, ())] for value in VALUES[option.name]]
            )
            if all(outcome(cli, *line, option.opts[0], *value)[:2] == usual[:2] for value in tries):
                ignored.append(option.opts[0])
    assert ignored == []


def picture_options(name):
    """The words for each picture option of a command."""
    for option in options_of(name).values():
        if option.name == "labels":
            yield from ([option.opts[0], label] for label in LABELS)
        elif option.name in StyleOptions.__annotations__:
            yield [option.opts[0], *([] if option.is_flag else [PICTURE_VALUES[option.name]])]


def is_default(words, line, format):
    """Whether these words ask for what the output has anyway."""
    if words[0] == "--label":  # a booklet numbers and grades its puzzles
        puzzles = line[0] in ("jigsaw", "fillomino", "convert") or line[:2] == ["render", "jigsaws.jsonl"]
        return format == "pdf" and puzzles and words[1] in ("numbers", "grades")
    unsolved_fillomino = line[0] == "fillomino" or line[:2] == ["convert", "fillominoes.jsonl"]
    return (
        words == ["--style", "grey"] and unsolved_fillomino and format in PICTURE_FORMATS
    )  # it has no colour


def cases():
    for name, lines in LINES.items():
        if "style" in (options := options_of(name)):
            for line in lines:
                yield pytest.param(
                    [name, *shlex.split(line)], options["format"].type.choices, id=f"{name} {line}"
                )


@pytest.mark.parametrize(("line", "formats"), list(cases()))
@pytest.mark.parametrize("every", [False, pytest.param(True, marks=pytest.mark.slow)], ids=["some", "all"])
def test_each_picture_option_has_an_effect_or_says_so(line, formats, every, cli, folder, monkeypatch):
    monkeypatch.chdir(folder)
    ignored, tried = [], 0
    # The formats of puzzles are shared, so one command tries them all.
    some = formats if line[:2] == ["convert", "jigsaws.jsonl"] else ["text"]
    for format in [*formats, *PICTURE_FORMATS] if every else [*some, "svg"]:
        target = ["-o", f"out.{format}"] if format in PICTURE_FORMATS else ["--format", format]
        usual = outcome(cli, *line, *target)
        if usual[0]:
            continue  # this command cannot write this in that format
        for words in picture_options(line[0]):
            tried += 1
            status, data, messages = outcome(cli, *line, *target, *words)
            if status:
                assert status == 2 and re.search(f"{words[0]}|has no rank", messages), (format, messages)
                continue
            if data == usual[1] and words[0] in OPPOSITES:
                data = outcome(cli, *line, *target, *OPPOSITES[words[0]])[1]
            warned = f"{words[0]} " in messages and "has no effect" in messages
            if warned == (data != usual[1]) and not is_default(words, line, format):
                ignored.append((format, *words))
    assert tried and ignored == []


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("jigsaw 5 --solutions --format tatham", "--solutions has no effect on the tatham format"),
        ("jigsaw 5 --title x --format line", "--title has no effect on the line format"),
        ("jigsaw 5 --palette gold --format line", "--palette has no effect on the line format"),
        ("jigsaw 5 --no-solutions --format grid", "--no-solutions has no effect on the grid format"),
        ("jigsaw 12 --solutions --format sudokupad", "at this size"),
        ("jigsaw 5 --dpi 600 -o out.pdf", "--dpi has no effect here"),
        ("jigsaw 5 --cell-size 40 -o out.pdf", "a booklet sizes its own cells"),
        ("jigsaw --layout tiling.txt --approximate", "--approximate has no effect with --layout"),
        ("sample 4x4 --paper a4 --cell-size 40 -o out.pdf", "a poster takes only a length"),
        ("sample 4x4 -n 4 --columns 2 -o p-{n}.svg", "one figure in each file"),
        ("solve jigsaws.jsonl --steps -o out.html", "takes no --hint or --steps"),
        ("solve jigsaws.jsonl --no-solutions -o out.svg", "always shows its solution"),
        ("count 4x4 --estimate --scheduler nowhere", "leave out --scheduler"),
    ],
)
def test_an_option_with_no_effect_is_a_usage_error(line, words, cli, folder, monkeypatch):
    monkeypatch.chdir(folder)
    result = cli(*line.split())
    assert (result.status, result.out) == (2, "") and words in result.err


def test_solve_writes_the_title_and_the_author(cli):
    result = cli("solve", "-", "--title", "Sunday", "--author", "Ann", stdin=J4_LINE)
    assert result.out.startswith("puzzle 1: Sunday: 4x4 jigsaw, 4 clues, by Ann\n")


KEYWORDS = PICTURE_VALUES | {"cell_size": 9, "dpi": 20, "columns": 1, "per_page": 1, "labels": "sizes"}
KEYWORDS |= {"fills": {0: "gold"}, "values": {0: 1}, "no_grid": True, "transparent": True, "solutions": True}


@pytest.mark.parametrize("format", ["svg", "text", "jsonl", "line", "html", "fpuzzles"])
def test_each_keyword_of_save_has_an_effect_or_is_refused(format):
    puzzle, family = tilery.parse_puzzles(J4_LINE)[0], tilery.tilings(2, 3)
    saves = {
        "tilings": lambda *place, **options: tilery.save(family.enumerate(3, limit=4), *place, **options),
        "puzzles": lambda *place, **options: tilery.save(iter([puzzle] * 2), *place, **options),
        "heat map": family.heat_map().save,
        "hint": puzzle.hint(2).save,
    }

    def written(save, **options):
        try:
            save(file := io.BytesIO(), format=format, **options)
        except tilery.InputError as error:
            return str(error)
        return file.getvalue()

    same = {
        (what, name)
        for what, save in saves.items()
        if isinstance(usual := written(save), bytes)
        for name in StyleOptions.__annotations__
        if written(save, **{name: KEYWORDS[name]}) == usual
    }
    # A single figure stands in one column, and a page has its solutions unless told otherwise.
    assert same == {"svg": {("hint", "columns")}, "html": {("puzzles", "solutions")}}.get(format, set())


def test_pictures_in_memory_and_streams_of_puzzles_refuse_keywords_too():
    tiling = tilery.Tiling("AB/AB")
    for call, keyword in [
        (tiling.image, {"paper": "a4"}),
        (tiling.svg, {"solutions": True}),
        (tiling.plot, {"dpi": 72}),
    ]:
        with pytest.raises(
            tilery.InputError, match=f"`{next(iter(keyword))}` (has no effect|and `per_page`)"
        ):
            call(**keyword)
    with pytest.raises(tilery.InputError, match="no effect on a puzzle whose regions are hidden"):
        tilery.save(tilery.fillominoes(2, 3, seed=1), io.BytesIO(), format="svg", palette="gold")


def test_a_book_names_the_keys_that_its_format_ignores(cli):
    text = 'paper = "a5"\nlinks = true\nsubtitle = "S"\n' + FILES["book.toml"] + "per_page = 1\n"
    notices = {form: cli("book", "-", "--format", form, stdin=text).err for form in ("pdf", "html", "jsonl")}
    assert notices == {
        "pdf": "warning: the book has 8 pages, and Amazon KDP needs at least 24\n",
        "html": "These keys have no effect on this .html file: paper, links, per_page.\n",
        "jsonl": "These keys have no effect on this .jsonl file: subtitle, links.\n",
    }
    seeded = FILES["book.toml"] + "seed = 2\n"
    assert cli("book", "-", "--format", "jsonl", stdin=seeded).err.endswith("file: seed.\n")
    result = cli("book", "-", "--format", "jsonl", "--seed", 3, stdin=seeded)
    assert result.status == 2 and "--seed has no effect" in result.err
