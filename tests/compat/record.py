"""Write `released/`. Run it with the Python of an install of commit b5adcf5: `python tests/compat/record.py`.

This script alone may reach into private modules, and they are those of that commit.
"""

import contextlib
import inspect
import io
import itertools
import json
import os
import pickle
import re
import shlex
import shutil
import tarfile
import tempfile
import zipfile
from pathlib import Path
from unittest.mock import patch

import tilery
from observe import RELEASED, answers, describe, evaluate, parameters, samples
from tilery._cli.main import COMMANDS, run
from tilery.counting import cache, engine, mail


def family(board, options=""):
    return f"tilings({board!r}, {options})" if options else f"tilings({board!r})"


def drawing(*rows):
    return "/".join(rows)


RING = "#####/#####/##.##/#####/#####"
NOTCHED = drawing(*["#" * 8] * 3, *["####...."] * 2, *["#####..."] * 2, "#######.")
JIGSAW = "..43...1.2......AAABABBBCCDDCCDD"
FILLOMINO = "2../..2/31."

# Promise 1: families, whose counts, ranks and samples are recorded.

_RULES = [
    *(
        "",
        "size=2",
        "size=4",
        "size='2..3'",
        "size='3..'",
        "size={1, 4}",
        "regions=3",
        "regions=2, size='4..'",
    ),
    *("fillomino=True", "fillomino=True, size='1..3'", "pieces='I2,L3'", "pieces='tetrominoes'"),
]
_BOARDS = ["4x3", "3x4", ".##./####/####/.##.", "###../#.###/#####"]
_SYMMETRIC = ["size='1..3'", "regions=4", "fillomino=True, size='1..4'", "pieces='I1,I2,O4'"]
_SYMMETRIES = {
    "half-turn": ["5x4", "3x6", "###./####/.###"],
    "quarter-turn": ["4x4", RING],
    "mirror": ["5x4", "3x5", "3x6", "#####/#####/##.##"],
    "diagonal": ["4x4", "####/####/###./##.."],
}
FAMILIES = [
    *(family(board, rule) for board in _BOARDS for rule in _RULES),
    *(
        family(board, f"{rule}, symmetry={name!r}")
        for name, boards in _SYMMETRIES.items()
        for board in boards
        for rule in _SYMMETRIC
    ),
    family("1x1"),
    family("1x12", "fillomino=True"),
    family("12x1", "fillomino=True, size='1..4'"),
    family("##.##/##.##", "size=2"),
    family(RING, "size=8"),
    family("6x6", "size=6"),
    family("3x60", "size=3"),
    family("30x4", "size='2..3'"),
    family("3x20", "pieces='pentominoes', once=True"),
    family("4x5", "pieces=['##/#.', [(0, 0), (0, 1)], 'T4']"),
    # These take the fast path.
    family("7x6", "size=14"),
    family("7x9", "size=9"),
    family("8x8", "size=8"),
    family("8x8", "size=8, symmetry='half-turn'"),
    family("7x9", "size=9, symmetry='mirror'"),
    family(NOTCHED, "size=7"),
]

_SIX = "tilings(4, 6, size=4)"
PROGRAMS = [
    "[tilings(rows, cols, size=7).count for rows, cols in [(7, 7), (7, 8), (8, 7)]]",
    "tilings(7, 7, size=7, symmetry='half-turn').count",
    "tilings(5, 5, size=4).count",
    "[tilings(b, size=range(2, 4)).count for b in ['3X4', '3×4', np.ones((3, 4), bool)]]",
    "tilings(4, 4, size=4, threads=1, memory='1G', cache=False, scheduler=None).sample(3)",
    "tilings(4, 4, size=4, memory=2**30, once=False, fillomino=False, regions=None).sample(seed=3)",
    f"[{_SIX}.count_up_to_symmetry(), tilings(4, 4, pieces='T4,L4').count_up_to_symmetry()]",
    f"{_SIX}.sample_array(3, 7)",
    f"{_SIX}.enumerate(5, limit=3)",
    f"{_SIX}.enumerate(100, limit=3, up_to_symmetry=True)",
    f"{_SIX}.enumerate_array(5, limit=2)",
    f"{_SIX}.unrank_array([7, 0])",
    f"{_SIX}.wall_counts()",
    f"{_SIX}.wall_chances()",
    f"{_SIX}.heat_map().image(cell_size=10).size > (0, 0)",
    f"{_SIX}.sample(1, approximate=True, sweeps=2).exact",
    f"{_SIX}.sample_array(1, 1).dtype.name",
    "list(tilings(3, 2, size=2))",
    "tilings(2, 2, size=2).rank([[0, 1], [0, 1]])",
    "[t in tilings(2, 2, size=2) for t in ['AB/AB', 'AA/AB']]",
    "len({tilings(2, 2), tilings('2x2'), Tiling('xy/xy'), Tiling([[3, 1], [3, 1]])})",
    "Tiling(['xx.', 'zxy'], rank=5, exact=False, numbered=True)",
    "[(t.regions, t.numbers, t.shape, np.asarray(t), t.as_json(), str(t)) for t in [Tiling('xx./zxy')]]",
    "Tiling('AB/AB').image(style='grey', cell_size=10, dpi=72, transparent=True, title='T', caption='C',"
    " labels=['sizes'], columns=1, paper=None, per_page=None, solutions=None, font=None).size > (0, 0)",
    "count_table('1..4', {2, 3}, size=3)",
    "count_table(range(2, 5), '2..4', size=2, symmetry='diagonal')",
    "recurrence(3, size=3)",
    "recurrence(2, size=2).equations()",
    "jigsaw_layouts(3, 4, seed=1)",
    "jigsaw_layouts(3, 6, seed=np.random.default_rng(2))",
    "jigsaw_layouts(3, 6, seed=3, no_bars=True, no_cuts=True, perimeter='10..14')",
    "jigsaw_layouts(3, 4, seed=4, no_boxes=True)",
    *(f"jigsaw_layouts(2, 5, seed=5, symmetry={name!r})" for name in ("half-turn", "quarter-turn", "mirror")),
    # The clues of a seed are not promised, and nor are a jigsaw's digits.
    "[puzzle.solution for puzzle in fillominoes(3, 4, 4, seed=1, size='1..4')]",
    "fillomino('3x5', seed=np.random.default_rng(2), size='1..5').solution",
    "fillomino('####/#.##/####', seed=3).solution",
    "fillomino(4, 4, seed=1, size='1..4', difficulty='easy', clue_symmetry='mirror', clue_every_region=True,"
    " approximate=True, sweeps=5, threads=1, memory='1G', cache=False).solve().status",
    "jigsaw(5, seed=1, difficulty='easy', symmetry='half-turn', clue_symmetry='mirror', no_bars=True,"
    " no_boxes=True, no_cuts=False, perimeter='10..12', approximate=False, sweeps=None, timeout=60,"
    " threads=1, memory='1G', cache=False).solve().status",
    "jigsaw(layout='AAAB/ABBB/CCDD/CCDD', seed=1).regions",
    *(f"parse_puzzles({text!r})[0].solve().solution" for text in (JIGSAW, FILLOMINO)),
    "raised(lambda: tilings(4, 4, size=0))",
    "raised(lambda: tilings(3, 3, size=2).sample())",
    "raised(lambda: tilings(2, 2).unrank(99))",
    "raised(lambda: tilings(2, 2, size=2).rank('AA/AB'))",
    "raised(lambda: tilings(8, 8, size=8, memory='1k', cache=False).sample())",
]

# An example of each class that the API returns.
INSTANCES = {
    "Family": "tilings(2, 2)",
    "Tiling": "Tiling('AB/AB')",
    "Jigsaw": f"parse_puzzles({JIGSAW!r})[0]",
    "Fillomino": "Fillomino([[1, 0, 0, 0, 1]])",
    "Verdict": "Fillomino([[1, 0, 0, 0, 1]]).solve()",
    "Estimate": "tilings(2, 2).estimate()",
    "Recurrence": "recurrence(2, size=2)",
    "SliceState": "recurrence(2, size=2).states[0]",
    "Diagram": "Tiling('AB/AB').cut(1)",
}
# No user can make the arguments that these take.
INTERNAL = {"Family", "Diagram.write"}

# Promise 1: the command. Each flag and choice in a command's help is tried on that command's line here.

INPUTS = {"tilings.txt": "AAAB/ABBB/CCDD/CCDD\n", "jigsaw.txt": f"{JIGSAW}\n", "board.txt": "###\n#.#\n###\n"}
INPUTS |= {"fillomino.txt": f"{FILLOMINO}\n", "pieces.txt": "##\n#.\n\n##\n"}
BASES = {
    "count": ["2x2"],
    "table": ["--rows 1..2"],
    "sample": ["2x2"],
    "enumerate": ["2x2 --size 2", "2x2"],
    "unrank": ["2x2 0"],
    "rank": ["tilings.txt", "square.txt"],
    "recurrence": ["2 --size 2", "2 --size 1..4"],
    "heatmap": ["2x2"],
    "render": ["tilings.txt", "jigsaw.txt", "fillomino.txt"],
    "jigsaw": ["4 --seed 1", "5 --seed 1", "6 --seed 1", "9 --seed 1 --layout nine.txt"],
    "fillomino": ["3x3 --seed 1 --size 1..3", "6x6 --seed 1 --approximate"],
    "solve": ["jigsaw.txt", "fillomino.txt"],
    "convert": ["jigsaw.txt", "fillomino.txt", "nine.txt"],
}
INPUTS["square.txt"] = "AA/AA\n"
INPUTS["nine.txt"] = "".join(f"{letters}\n" * 3 for letters in ("AAABBBCCC", "DDDEEEFFF", "GGGHHHIII"))
VALUES = {
    **dict.fromkeys(
        ["-n", "--seed", "--regions", "--limit", "--start", "--threads", "--columns", "--per-page", "--cut"],
        ["1"],
    ),
    **dict.fromkeys(["--size", "--sweeps", "--rows", "--cols"], ["4", "1..4"]),
    **dict.fromkeys(
        ["-o", "--output"],
        [f"out.{end}" for end in ["txt", "json", "jsonl", "csv", "npy", "png", "svg", "pdf"]],
    ),
    **dict.fromkeys(["--title", "--caption"], ["Words"]),
    "--pieces": ["I2,O4"],
    "--symmetry": ["half-turn", "quarter-turn", "mirror", "diagonal"],
    "--memory": ["1G"],
    "--timeout": ["60", "inf"],
    "--perimeter": ["8..10"],
    "--layout": ["tilings.txt"],
    "--cell-size": ["20"],
    "--dpi": ["72"],
}
# What a flag may need beside it.
COMPANY = ["", "-o out.svg", "-o out.pdf", "--approximate", "--pieces O4", "--pieces I2 --once"]
# These are only parsed, because running them needs a cluster or a font file.
PARSED = {"--scheduler", "--font"}

# Lines whose output a script may read.
OUTPUTS = [
    "count 6x6 --size 6",
    "count board.txt --pieces pieces.txt",
    "count 4x4 --size 4 --up-to-symmetry",
    "count 5x5 --size 4",
    *(f"table --size 2 --rows 2..4 --cols 4 --format {name}" for name in ("text", "csv", "bfile")),
    *(f"sample 4x5 --size 4 --seed 1 -n 2 --format {name}" for name in ("text", "line", "jsonl")),
    "sample 3x3 --fillomino --seed 2",
    "sample board.txt --size 2..4 --seed 3 --format line",
    "enumerate 4x4 --size 4 --start 3 --limit 3 --up-to-symmetry --format jsonl",
    "unrank 5x3 --size 3 0 17 --format line",
    "rank tilings.txt --size 4",
    *(f"heatmap 2x3 --size 2 --format {name}" for name in ("text", "json", "csv")),
    "recurrence 2 --size 2 --format json",
    "jigsaw 6 --layout-only --seed 1 -n 2 --format line",
    "solve jigsaw.txt --format line",
    "solve fillomino.txt --format jsonl",
    *(f"convert jigsaw.txt --format {name}" for name in ("line", "grid", "puzzlekit", "tatham", "jsonl")),
    *(f"convert fillomino.txt --format {name}" for name in ("line", "grid", "puzzlekit", "tatham", "jsonl")),
    # These fail, each with its status.
    "count 4x4 --size 0",
    "count missing.txt",
    "sample 3x3 --size 2",
    "unrank 2x2 99",
    "rank tilings.txt --size 2",
]

# Promise 2.

TILINGS = {
    "plain": "tilings(4, 5, size=4).samples(3, 1)",
    "holes": f"tilings({RING!r}, size='2..5').samples(2, 1)",
    "row": "tilings(1, 7).samples(2, 1)",
    "column": "tilings(5, 1).samples(2, 1)",
    "numbered": "tilings(4, 4, fillomino=True, size='1..4').samples(2, 1)",
    "both-cases": "tilings(4, 20, size=2).samples(1, 1)",
    "many-regions": "tilings(4, 30, size=2).samples(1, 1)",
    "approximate": "tilings(6, 6, size=6).samples(2, 1, approximate=True)",
}
PUZZLES = {
    "jigsaw-4": "jigsaws(2, 4, seed=1)",
    "jigsaw-9": "jigsaws(1, 9, seed=1, difficulty='hard', approximate=True)",
    "jigsaw-12": "jigsaws(1, 12, seed=1, approximate=True, timeout=60)",
    "layout": "parse_puzzles('AAAB/ABBB/CCDD/CCDD')",
    "fillomino": "fillominoes(2, 5, 7, seed=1, size='1..6', approximate=True)",
    "fillomino-holes": "fillominoes(1, '####/#.##/####', seed=1)",
    "fillomino-unknown": "[Fillomino([[12, 0, -1, 0, 0], [0, 0, 0, 0, 0], [0, 0, 0, 1, 2]])]",
    "fillomino-row": "[Fillomino([[1, 0, 0, 0, 1]])]",
}
PUZZLE_FORMATS = [
    "text",
    "jsonl",
    "line",
    "grid",
    "puzzlekit",
    "tatham",
    "fpuzzles",
    "sudokupad",
    "sudokuwiki",
    "sumocue",
    "puzzlink",
]
PUZZLE_LINES = {
    "jigsaw-solutions.txt": "jigsaw 6 --seed 1 -n 2 --solutions",
    "jigsaw-title.txt": "jigsaw 4 --seed 1 --title 'Sunday é'",
    "jigsaw-title.json": "jigsaw 4 --seed 1 --title 'Sunday é'",
    "jigsaw-title.fpuzzles.txt": "jigsaw 4 --seed 1 --title 'Sunday é' --format fpuzzles",
    "jigsaw-layouts.jsonl": "jigsaw 5 --seed 1 -n 2 --layout-only",
    "fillomino-solutions.txt": "fillomino 4x4 --seed 1 --size 1..4 --solutions",
    "verdict-unique.jsonl": "solve jigsaw.txt",
    "verdict-multiple.jsonl": "solve tilings.txt",
}

PICKLES = {
    "family": "tilings(4, 4, size=4)",
    "family-any": "tilings(2, 3)",
    "family-sizes": "tilings(3, 4, size='1,3..', regions=3, threads=1, memory='1G', cache=False)",
    "family-holes": f"tilings({RING!r}, size=4, symmetry='quarter-turn')",
    "family-fillomino": "tilings(3, 3, fillomino=True, symmetry='mirror')",
    "family-pieces": "tilings(3, 4, pieces='I3,L4,P5', once=True)",
    "family-empty": "tilings(3, 3, size=2)",
    "family-used": "(lambda family: (family.sample(1), family)[1])(tilings(4, 4, pieces='T4,L4'))",
    "tilings": f"[tilings({RING!r}, size=4).sample(1), tilings(3, 3, fillomino=True).sample(1)]",
    "tiling-large-rank": "tilings(3, 90, size=3).sample(1)",
    "tiling-approximate": "Tiling('AAB/CAB', exact=False)",
    "jigsaw": "jigsaw(6, seed=1, difficulty='hard')",
    "jigsaw-read": f"parse_puzzles({JIGSAW!r})",
    "fillomino": "fillomino('####/#.##/####', seed=1)",
    "fillomino-title": "Fillomino([[1, 0, -1, 0, 1]], title='Sunday é')",
    "verdicts": f"[parse_puzzles({JIGSAW!r})[0].solve(),"
    " Fillomino([[0, 0, 0]]).solve(), Fillomino([[1, 1]]).solve()]",
    "estimates": "[tilings(4, 4).estimate(), tilings(8, 8, size=8).estimate()]",
    "recurrences": "[recurrence(2, size='2..'), recurrence(2, pieces='I2,L3', once=True),"
    " recurrence(2, fillomino=True, size='1..2')]",
    "cache-entries": "(tilings(7, 6, size=14).sample(), cache_entries())[1]",
    "errors": "[TileryError('a'), InputError('b'), LimitError('c'), NoTilingError('d')]",
    "error-rank": "raised(lambda: tilings(2, 2).unrank(99))",
    "error-outside": "raised(lambda: tilings(2, 2, size=2).rank('AA/AB'))",
    "error-limit": "raised(lambda: tilings(40, 40, size='1..2').count)",
    # These are the classes that users call. A stored `functools.partial` of one holds its name.
    "classes": "[Tiling, Puzzle, Jigsaw, Fillomino, Verdict]",
}
PICKLES["functions"] = f"[{', '.join(n for n in tilery.__all__ if inspect.isfunction(getattr(tilery, n)))}]"

TABLES = {
    "states-regions": ("6x5", {"size": 5}),
    "states-fillomino": ("###./####/####/####", {"fillomino": True, "size": "1..4"}),
    "states-symmetric": ("6x6", {"size": "2..4,6", "regions": 10, "symmetry": "half-turn"}),
    "states-long-counts": ("4x60", {"size": "3..4"}),
    "states-pieces": ("6x8", {"pieces": "T4,L4"}),
    "states-once": ("3x20", {"pieces": "pentominoes", "once": True}),
    "blocks": ("7x6", {"size": 14}),
    "blocks-shaped": (NOTCHED, {"size": 7}),
    "blocks-half-turn": ("7x9", {"size": 9, "symmetry": "half-turn"}),
    "blocks-mirror": ("7x9", {"size": 9, "symmetry": "mirror"}),
    "blocks-mirror-shaped": (
        drawing("####.####", *["#" * 9] * 6, "####.####"),
        {"size": 7, "symmetry": "mirror"},
    ),
    "blocks-mirror-lopsided": (drawing(*["#" * 9] * 7, ".#######."), {"size": 7, "symmetry": "mirror"}),
    "wrong-mirror": (drawing(*["#" * 9] * 6, *["####.####"] * 2), {"size": 7, "symmetry": "mirror"}),
}
CHECKPOINTS = {
    "rectangle": "count 7x7 --size 7",
    "half-turn": "count 7x9 --size 9 --symmetry half-turn",
    "lengths": "table --rows 7..8 --cols 7 --size 7 --format csv",
}
# So many threads would not fit in this memory, which sends even a small count to the disk.
ON_DISK = " --threads 256 --memory 48M"


def write(name, entries):
    """One entry to a line, which keeps the file short and easy to search."""
    lines = (f"{json.dumps(key)}: {json.dumps(item, separators=(',', ':'))}" for key, item in entries.items())
    (RELEASED / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


def command(line):
    out = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(io.StringIO()):
        return run(shlex.split(line)), out.buffer.getvalue().decode(errors="replace")


def signatures():
    found = {}
    for name in tilery.__all__:
        value = getattr(tilery, name)
        is_error = inspect.isclass(value) and issubclass(value, Exception)
        found[name] = None if is_error or name in INTERNAL else parameters(value)
    for name, program in INSTANCES.items():
        value = evaluate(program)
        for member in dir(value):
            is_inherited = isinstance(value, tuple) and hasattr(tuple, member)
            if not (member.startswith("_") or is_inherited or f"{name}.{member}" in INTERNAL):
                item = getattr(value, member)
                found[f"{program}.{member}"] = parameters(item) if callable(item) else None
    return found


def flag_lines(name):
    """A line that works for each flag and choice of a command."""
    lines = []
    options = command(f"{name} --help")[1].split("Options:")[1]
    for flags, value in re.findall(r"^  (-[-\w]+(?:(?:,| /) -[-\w]+)*)(?: (\S+))?", options, re.M):
        choices = value.strip("[]").split("|") if value.startswith("[") else None
        for flag in re.findall(r"-[-\w]+", flags):
            if flag in PARSED:
                lines.append(f"{name} {flag} unused --help")
                continue
            works = {}
            for choice in choices or (VALUES[flag] if value else [""]):
                tries = itertools.product(COMPANY, BASES[name])
                tries = (" ".join(f"{name} {base} {flag} {choice} {more}".split()) for more, base in tries)
                works[choice] = next((line for line in tries if command(line)[0] == 0), None)
            # What the help lists but this command has no use for, such as a booklet's option, is only parsed.
            if choices or not any(works.values()):
                lines += [f"{name} {flag} {choice} --help" for choice in works if not works[choice]]
            lines += filter(None, works.values())
    return lines


def record_programs():
    write("signatures", signatures())
    families = {program: evaluate(program) for program in FAMILIES}
    write("families", {p: {**answers(f), "samples": samples(f)} for p, f in families.items() if f.count})
    write("programs", {program: describe(evaluate(program)) for program in PROGRAMS})
    write("inputs", INPUTS)
    flags = {name: flag_lines(name) for name in COMMANDS if name != "cache"}
    write(
        "flags", {**flags, "cache": ["cache list", "cache clear", "cache -h"], "tilery": ["--version", "-h"]}
    )
    write("outputs", {line: command(line) for line in OUTPUTS})


def record_files():
    (folder := RELEASED / "files").mkdir()
    tilings, puzzles = {}, {}
    for name, program in TILINGS.items():
        items = list(evaluate(program))
        for format, end in {"text": "txt", "line": "line.txt", "jsonl": "jsonl", "npy": "npy"}.items():
            tilery.save(items, path := folder / f"tilings-{name}.{end}", format=format)
            assert (found := tilery.read_tilings(path)) == items
            tilings[path.name] = describe(found)
    for (name, program), format in itertools.product(PUZZLES.items(), PUZZLE_FORMATS):
        items = list(evaluate(program))
        path = folder / f"{name}.{ {'text': 'txt', 'jsonl': 'jsonl'}.get(format, f'{format}.txt') }"
        try:
            tilery.save(items, path, format=format)
        except tilery.TileryError:  # The format cannot hold this puzzle.
            continue
        assert (found := tilery.read_puzzles(path)) == items, path
        puzzles[path.name] = describe(found)
    for name, line in PUZZLE_LINES.items():
        assert command(f"{line} -o {folder / name}")[0] == 0, line
        puzzles[name] = describe(tilery.read_puzzles(folder / name))
    write("tiling-files", tilings)
    write("puzzle-files", puzzles)


def record_pickles():
    """Diagrams are missing because none of them could be pickled."""
    found = {}
    with zipfile.ZipFile(RELEASED / "pickles.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, program in PICKLES.items():
            tilery.clear_cache()
            value = evaluate(program)
            for protocol in (2, 5):
                archive.writestr(f"{name}.{protocol}.pickle", pickle.dumps(value, protocol))
            # A family, a class or a function is compared with one that is made afresh.
            found[name] = {"program": program} if name.startswith(("family", "classes", "functions")) else {}
            if name not in ("classes", "functions"):
                found[name]["value"] = describe(value)
    write("pickles", found)


def pack_cache(name):
    """Move what is in the cache to an archive."""
    with tarfile.open(RELEASED / "caches" / f"{name}.tar.xz", "w:xz") as archive:
        (entry,) = tilery.cache_entries()
        archive.add(cache.folder() / entry.name, entry.name)
    tilery.clear_cache()


def record_tables():
    found = {}
    for name, (board, rule) in TABLES.items():
        stored = tilery.tilings(board, **rule)
        with patch.object(cache, "SMALLEST", 0):  # Small tables are stored too.
            stored.unrank(0)
        pack_cache(f"table-{name}")
        right = stored
        if rule.get("symmetry") == "mirror":  # The listed states show whether such a table is right.
            right = tilery.tilings(board, **rule, cache=False)
            with patch.object(engine, "TABLE_FROM", 10**18):
                everything = right.enumerate_array()
            try:
                is_right = (stored.enumerate_array() == everything).all()
            except IndexError:
                is_right = False
            assert is_right != name.startswith("wrong"), name
        found[name] = {"board": board, "rule": rule, "answers": answers(right)}
    write("tables", found)


def record_checkpoints():
    found, put = {}, mail.DiskMail.put
    for name, line in CHECKPOINTS.items():
        with patch.object(mail.DiskMail, "put", autospec=True, side_effect=put) as spy:
            out = command(line + ON_DISK)[1]
        places = [call.args[1:3] for call in spy.call_args_list]
        # The count stops in the middle of a phase if it can, and otherwise between two.
        later = places[len(places) // 2 :]
        last = next((place for place in later if place[1] > 0), later[0])

        def interrupt(self, phase, task, result, last=last):
            if (phase, task) >= last:
                raise KeyboardInterrupt
            put(self, phase, task, result)

        with patch.object(mail.DiskMail, "put", interrupt):
            assert command(line + ON_DISK)[0] == 130
        pack_cache(f"checkpoint-{name}")
        found[name] = {"line": line + ON_DISK, "out": out}
    write("checkpoints", found)


if __name__ == "__main__":
    shutil.rmtree(RELEASED, ignore_errors=True)
    (RELEASED / "caches").mkdir(parents=True)
    # Git must not change the line ends of any recorded file.
    (RELEASED / ".gitattributes").write_text("* -text\n")
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        os.environ["TILERY_CACHE"] = str(Path(scratch, "cache"))
        for name, text in INPUTS.items():
            Path(name).write_text(text)
        for record in (record_programs, record_files, record_pickles, record_tables, record_checkpoints):
            tilery.clear_cache()
            record()
