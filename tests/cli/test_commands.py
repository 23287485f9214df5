"""The contract of the tiling commands: what they print, where, and with which exit status."""

import json

import brute
import numpy as np
import pytest
from PIL import Image

import tilery
from tilery.cli.main import summaries
from tilery.system.budget import Estimate


@pytest.fixture(autouse=True)
def in_a_folder_of_inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    inputs = {
        "ring.txt": "###\n#.#\n###\n",
        "corner.txt": "###\n##.\n",
        "stray.txt": "###\n###\n##o\n",
        "empty.txt": "",
        "pieces.txt": "##\n\n##\n#.\n",
        "apart.txt": "##\n\n#.#\n",
        "tiling.txt": "AAB\nAAB\n",
    }
    for name, text in inputs.items():
        (tmp_path / name).write_text(text)


@pytest.fixture
def output(cli):
    """What a command line that must succeed writes to stdout."""

    def run(line, stdin=None):
        result = cli(*line.split(), stdin=stdin)
        assert result.status == 0, result.err
        return result.out

    return run


@pytest.mark.parametrize(
    ("line", "count"),
    [
        ("4x4 --size 4", 117),
        ("4X4 --size 4 --up-to-symmetry", 22),
        ("4×4 --size 4 --threads 1 --memory 1G --no-cache --quiet", 117),
        ("3x3", 1434),
        ("5x5 --size 4", 0),
        ("ring.txt --size 2", 2),
        ("2x3 --pieces pieces.txt", 5),
        ("2x3 --pieces i2,L3", 5),
        ("1x1 --fillomino", 1),
        ("1x2 --fillomino", 1),
        ("2x2 --fillomino", 5),
        ("3x1 --fillomino", 3),
        ("1x100 --fillomino", 931329647583272532815226),
        ("3x20 --pieces pentominoes --once", 8),
        ("4x4 --pieces L4,J4 --once", 0),
        pytest.param("6x10 --pieces pentominoes --once", 9356, marks=pytest.mark.thorough),
        pytest.param("6x10 --pieces pentominoes --once --up-to-symmetry", 2339, marks=pytest.mark.thorough),
    ],
)
def test_count_prints_the_count_and_nothing_else(line, count, output):
    assert output(f"count {line}") == f"{count}\n"


def test_a_board_can_come_from_standard_input(output):
    assert output("count - --size 4", stdin="###\n#.#\n###\n") == "4\n"


def test_numbers_of_thousands_of_digits_pass_through_whole(output):
    count = output("count 1x15000").strip()  # each of the 14,999 edges is a wall or not
    assert len(count) == 4516 and int(count[-30:]) == pow(2, 14999, 10**30)
    last = count[:-1] + str(int(count[-1]) - 1)
    tiling = output(f"unrank 1x15000 {last} --format jsonl")
    assert json.loads(tiling) == {"regions": [list(range(15000))], "rank": last, "exact": True}
    assert output("rank -", stdin=tiling) == f"{last}\n"


def test_table_formats(output):
    table = "table --size 2 --rows 2..4 --cols 2..3"
    assert [line.split() for line in output(table).splitlines()] == [
        ["rows\\cols", "2", "3"],
        ["2", "2", "3"],
        ["3", "3", "0"],
        ["4", "5", "11"],
    ]
    assert output(f"{table} --format csv") == "rows,cols,count\n2,2,2\n2,3,3\n3,2,3\n3,3,0\n4,2,5\n4,3,11\n"
    assert output("table --size 3 --rows 3 --cols 1..4 --format bfile") == "1 1\n2 3\n3 10\n4 23\n"
    assert output("table --size 3 --rows 2..4 --cols 3 --format bfile") == "2 3\n3 10\n4 23\n"
    assert output("table --rows 1..3 --format bfile") == "1 1\n2 12\n3 1434\n"


def test_enumerate_and_unrank(output):
    assert output("enumerate 2x3 --size 2 --format line") == "ABC/ABC\nABB/ACC\nAAB/CCB\n"
    lines = output("enumerate 4x4 --size 4 --format line").splitlines()
    assert [brute.frozen(tilery.Tiling(line).regions) for line in lines] == brute.tilings(4, 4, size=4)
    assert output("enumerate 4x4 --size 4 --format line --start 100 --limit 3").split() == lines[100:103]
    assert output("unrank 4x4 --size 4 --format line 116 0 116").split() == [lines[116], lines[0], lines[116]]
    assert output("unrank 4x4 --size 4 --format line -", stdin="3\n1\n").split() == [lines[3], lines[1]]
    assert len(output("enumerate 4x4 --size 4 --format line --up-to-symmetry").split()) == 22
    assert output("enumerate 5x5 --size 4") == ""


def test_the_default_format_is_a_drawing(output):
    assert output("unrank 2x2 --size 2 1") == "┌───┬───┐\n│   │   │\n│   │   │\n│   │   │\n└───┴───┘\n"
    assert output("unrank 1x2 --fillomino 0") == "┌───────┐\n│ 2   2 │\n└───────┘\n"


def test_json_has_the_promised_keys(output):
    record = json.loads(output("unrank corner.txt --regions 1 0 --format jsonl"))
    assert record == {"regions": [[0, 0, 0], [0, 0, -1]], "rank": "0", "exact": True}


@pytest.mark.parametrize("format", ["text", "line", "jsonl", "npy"])
@pytest.mark.parametrize(
    ("board", "rule"),
    [("3x4", "--size 3"), ("ring.txt", "--size 2..4"), ("2x3", "--fillomino"), ("1x5", ""), ("5x1", "")],
)
def test_rank_reads_what_enumerate_writes(board, rule, format, cli, output):
    tilings = cli("enumerate", board, *rule.split(), "--format", format).data
    count = int(output(f"count {board} {rule}"))
    assert output(f"rank - {rule}", stdin=tilings).split() == list(map(str, range(count)))


def test_one_file_may_hold_tilings_of_several_boards(output):
    assert output("rank - --size 2", stdin="AB/AB\nAAB/CCB\nAA/BB\n") == "1\n2\n0\n"


def test_the_extension_picks_the_format(output, tmp_path):
    expected = list(tilery.tilings(4, 5, size=4).samples(3, seed=8))
    for name in ("a.txt", "a.jsonl", "a.NPY", "a.png", "a.svg", "a.pdf"):
        assert output(f"sample 4x5 --size 4 -n 3 --seed 8 -o {name}") == ""
    assert tilery.read_tilings("a.txt") == tilery.read_tilings("a.jsonl") == expected
    assert np.array_equal(np.load("a.NPY"), expected)
    with Image.open("a.png") as picture:
        assert picture.format == "PNG"
    assert b"<svg" in (tmp_path / "a.svg").read_bytes()
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


def test_a_new_seed_is_reported_and_gives_the_same_tiling_again(cli):
    line = ["sample", "6x6", "--size", 6, "-n", 3, "--quiet"]
    first = cli(*line)
    again = cli(*line, "--seed", first.err.removeprefix("seed: ").strip())
    assert (again.out, again.err) == (first.out, "")


def test_an_approximate_sample_says_so(cli):
    result = cli("sample", "12x12", "--size", 8, "--approximate", "--seed", 1, "--format", "jsonl")
    record = json.loads(result.out)
    assert record["exact"] is False and "rank" not in record and "approximate" in result.err
    regions = brute.regions_of(record["regions"])
    assert [len(region) for region in regions] == [8] * 18 and all(map(brute.is_connected, regions))


def test_heatmap_formats(output):
    assert json.loads(output("heatmap 2x3 --size 2 --format json")) == {
        "count": "3",
        "right": [["2", "2"], ["2", "2"]],
        "below": [["1", "2", "1"]],
    }
    assert output("heatmap 1x2 --format csv") == "row,col,side,tilings,chance\n0,0,right,1,0.5\n"
    assert output("heatmap 1x3 --regions 2").splitlines()[1:] == ["0.5000 0.5000"]


@pytest.mark.parametrize("wrap", ["cylinder", "torus"])
def test_heatmap_has_the_edges_across_the_rim(wrap, output):
    line = f"heatmap 3x4 --size 2 --wrap {wrap} --no-wall r1c1-r1c4"
    grids = tilery.tilings(3, 4, size=2, wrap=wrap).enumerate_array()
    grids = grids[grids[:, 0, 0] == grids[:, 0, 3]]
    right = (grids != np.roll(grids, -1, axis=2)).sum(axis=0)
    below = (grids != np.roll(grids, -1, axis=1)).sum(axis=0)[: 3 if wrap == "torus" else 2]
    assert right[0, 3] == 0
    assert json.loads(output(f"{line} --format json")) == {
        "count": str(len(grids)),
        "wrap": wrap,
        "right": right.astype(str).tolist(),
        "below": below.astype(str).tolist(),
    }
    assert output(f"{line} --format csv").splitlines()[1:] == [
        f"{row},{col},{side},{count},{count / len(grids)}"
        for side, counts in (("right", right), ("below", below))
        for (row, col), count in np.ndenumerate(counts)
    ]
    lines = output(line).splitlines()
    assert "last column meets the first" in lines[0] and ("last row" in lines[4]) == (wrap == "torus")
    assert np.allclose(np.loadtxt(lines[1:4] + lines[5:]), np.vstack([right, below]) / len(grids), atol=1e-4)


def test_count_by_in_each_format(output, tmp_path):
    counts = dict(enumerate([1, 53, 258, 440, 395, 208, 66, 12, 1], 1))
    assert output("count 3x3 --by regions") == "".join(f"{k} {n}\n" for k, n in counts.items())
    assert output("count 3x3 --by regions -o a.csv") == output("count 3x3 --by regions -o a.json") == ""
    rows = (tmp_path / "a.csv").read_text().split()
    assert rows == ["value,count", *(f"{k},{n}" for k, n in counts.items())]
    record = json.loads((tmp_path / "a.json").read_text())
    assert record == {"by": "regions", "count": "1434", "counts": {str(k): str(n) for k, n in counts.items()}}
    assert output("count 2x2 --pieces I1,I2 --by I2") == "0 1\n1 4\n2 2\n"
    assert output("count 2x2 --pieces I1,I2 --by I2 --up-to-symmetry") == "0 1\n1 1\n2 1\n"
    assert output("count 2x2 --pieces I1,I2 --by I2 -o a.svg") == ""
    assert "copies of I2" in (tmp_path / "a.svg").read_text()


def test_count_by_says_when_there_is_no_tiling(cli):
    result = cli("count", "3x3", "--pieces", "L3", "--by", "walls")
    assert (result.status, result.out) == (0, "") and "no tiling" in result.err


def test_one_count_in_each_format(output, tmp_path):
    assert output("count 4x4 --size 4 --format csv") == "count\n117\n"
    assert json.loads(output("count 4x4 --size 4 --format json")) == {"count": "117"}
    assert output("count 4x4 --size 4 -o a.txt") == "" and (tmp_path / "a.txt").read_text() == "117\n"


def test_an_estimate_is_of_the_count_by_the_statistic(output, monkeypatch):
    monkeypatch.setattr("tilery.counting.engine.estimate", lambda *asked: Estimate(len(asked[3]), 2, 3, 4))
    assert json.loads(output("count 6x6 --by walls,regions --estimate --format json"))["states"] == 2


@pytest.mark.parametrize(
    ("line", "dropped", "advice"),
    [
        ("count 4x4 --size 4 --symmetry mirror", "--symmetry diagonal", "--symmetry diagonal,mirror"),
        ("count 2x3 --size 3", "--size 2", "--size 2,3"),
        ("count 2x3 --pieces L3", "--pieces I2", "--pieces I2,L3"),
        ("count 2x3 --pieces L3", "--pieces pieces.txt", None),
        ("table --size 2 --rows 4", "--rows 2..3", "--rows 2..3,4"),
        ("sample 3x3 --seed 1 -n2", "-n 1", None),
        ("jigsaw 4 --seed=2", "--seed 1", None),
        ("jigsaw 4 --seed 1 --solutions", "--no-solutions", None),
        ("render tiling.txt --format line", "--format jsonl", None),
    ],
)
def test_a_repeated_option_keeps_its_last_value_and_says_so(line, dropped, advice, cli):
    name, *rest = line.split()
    once, twice = cli(name, *rest), cli(name, *dropped.split(), *rest)
    assert (twice.status, twice.out) == (0, once.out) and "dropped" not in once.err
    assert twice.err.startswith(f"{dropped} is dropped")
    assert f"For both, write {advice}." in twice.err if advice else "For both" not in twice.err
    if advice:
        assert cli(name, *rest[:-2], *advice.split()).out not in ("", once.out)


@pytest.mark.parametrize("more", ["--size 2", "--wall r1c1-r1c2 --wall r2c1-r2c2", "--size 3 --quiet"])
def test_no_notice_when_nothing_is_dropped_or_none_is_wanted(more, cli):
    result = cli("count", "2x3", "--size", 2, *more.split())
    assert (result.status, result.err) == (0, "")


def test_a_repeated_piece_is_dropped_with_a_notice(cli):
    once, twice = (cli("count", "4x5", "--pieces", names) for names in ("T4,L4,O4", "T4,T4,L4,L4,O4"))
    assert twice.out == once.out and not once.err
    assert all(words in twice.err for words in ("T4, L4", "--once", "T4=2"))


def test_a_read_only_file_is_refused_before_the_work(cli, tmp_path, monkeypatch):
    monkeypatch.delattr("tilery.sampler.draw.draw_tilings")
    for name in ("a.txt", "a.png"):
        (path := tmp_path / name).write_text("old")
        path.chmod(0o444)
        result = cli("sample", "4x4", "-o", name)
        assert (result.status, path.read_text()) == (1, "old") and "read-only" in result.err


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("sample 100x100 --size 5 --approximate -n 300 -o a.pdf", "2,000,000 cells"),
        ("sample 100x100 --size 5 --approximate -n 100 --cell-size 20 -o a.png", "pixels"),
        ("unrank 9x9 --size 9 0 --cell-size 2000 -o a.png", "pixels"),
    ],
)
def test_a_picture_past_a_limit_is_refused_before_the_work(line, limit, cli, monkeypatch):
    monkeypatch.delattr("tilery.sampler.draw.draw_tilings")
    monkeypatch.delattr("tilery.counting.engine.open_table")
    result = cli(*line.split())
    assert result.status == 1 and limit in result.err


@pytest.mark.thorough
def test_estimate_answers_for_a_board_out_of_reach(output):
    lines = output("count 30x30 --size 30 --estimate").splitlines()
    assert [line.split(":")[0] for line in lines] == ["states", "memory", "disk", "time"]
    assert max(map(len, lines)) < 40


def test_an_empty_cache(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("TILERY_CACHE", str(tmp_path / "absent"))
    for action in ("list", "clear"):
        result = cli("cache", action)
        assert (result.status, result.out) == (0, "") and "0 tables" in result.err


BAD_USAGE = {
    "cuont 4x4": "no command 'cuont'",
    "count": "BOARD",
    "count 4by4": "neither ROWSxCOLS",
    "count 0x4": "at least one row",
    "count .": "cannot read .: is a directory",
    "count stray.txt": "stray.txt: line 3: 'o' is not a mark",
    "count empty.txt": "empty.txt: the board is empty",
    "count 4x4 --colour": "--colour",
    "count 4x4 --size": "'--size' requires an argument",
    "count 4x4 --size --fillomino": "cannot read the size '--fillomino'",
    "count 4x4 --size 0": "size must be at least 1",
    "count 4x4 --size four": "cannot read the size 'four'",
    "count 4x4 --size 3..2": "smaller number first",
    "count 4x4 --regions 0": "regions must be at least 1",
    "count 4x4 --once": "--once needs --pieces",
    "count 4x4 --pieces I2,Q7": "'Q7' is neither a piece name nor a file",
    "count 4x4 --pieces apart.txt": "the piece at line 3 is not connected",
    "count 4x4 --pieces L3 --size 4": "none of the pieces has an allowed size",
    "count 4x4 --pieces L3,I1 --once --regions 3": "make 2 regions, not 3",
    "count 4x4 --symmetry glide": "unknown symmetry 'glide'",
    "count 4x5 --symmetry diagonal": "it is not square",
    "count corner.txt --symmetry mirror": "no mirror symmetry",
    "count 4x4 --threads 0": "threads must be at least 1",
    "count 4x4 --memory lots": "cannot read the memory size",
    "count 4x4 --by colour": "cannot count by 'colour'",
    "count 4x4 -o out.png": "add --by",
    "count 4x4 --by walls --estimate -o out.png": "--estimate has no chart",
    "count 4x4 --by walls --title Hello": "it needs a picture",
    "count 4x4 --by walls -o out.npy": "cannot write a .npy file",
    "heatmap 4x4 -o out.pdf --per-page 2": "--per-page has no effect on a heat map",
    "sample 4x4 --approximate --label ranks -o out.png": "has no rank",
    "sample 4x4 --title 数 -o out.png": "give --font",
    "table --rows 1.. --cols 2": "needs an end",
    "table --rows 1..3 --cols 1..3 --format bfile": "one sequence",
    "sample 4x4 -n -1": "-n",
    "sample 4x4 --seed x": "--seed",
    "sample 4x4 --sweeps 5": "--sweeps needs --approximate",
    "sample 4x4 --format tatham": "--format",
    "sample 4x4 -o out.gif": "cannot write a .gif file",
    "sample 4x4 -o out.png --format line": "does not go with a .png",
    "sample 4x4 -o nowhere/out.png": "there is no folder nowhere",
    "sample 4x4 -o .": "it is a folder",
    "sample 4x4 --title Hello": "it needs a picture",
    "enumerate 4x4 --start 1.5": "'--start': '1.5' is not a valid integer",
    "unrank 4x4": "RANK",
    "unrank 4x4 first": "a rank must be a whole number",
    "rank absent.txt": "cannot read absent.txt: no such file",
    "rank empty.txt": "there is no tiling",
    "rank -": "standard input: there is no tiling",
}
CANNOT_BE_MET = {
    "sample 5x5 --size 4": "25 is no multiple of 4",
    "sample 3x3 --pieces L3": "has no tiling",
    "sample 30x30 --size 30": "--approximate",
    "count 30x30 --size 30": "memory",
    "count 9x9 --size 9 --memory 1M --no-cache": "memory",
    "count 2000x2000": "limit of 1,000,000 cells",
    "table --rows 1..1000 --cols 1..1000": "at most 100,000 boards",
    "table --rows 1..30 --size 30": "memory",
    "unrank 4x4 --size 4 0 117": "the ranks run from 0 to 116",
    "enumerate 4x4 --size 4 --start 118": "the ranks run from 0 to 116",
    "enumerate 6x6 --size 6 -o out.png": "at most 20,000 figures",
    "enumerate 5x30 --size 5 -o out.npy": "would not fit",
    "rank tiling.txt --size 2": "tiling 1 is not in the family: region A (row 1, column 1) has 4 cells",
    "count 5x5 --size 4 --by walls -o out.svg": "nothing to chart",
    "heatmap 5x5 --size 4": "no multiple of 4",
}


# A board that is out of reach takes a second of probing to be sure of.
@pytest.mark.parametrize(
    "line",
    [
        pytest.param(line, marks=[pytest.mark.thorough] * ("--size 30" in line))
        for line in BAD_USAGE | CANNOT_BE_MET
    ],
)
def test_an_error_is_a_status_and_a_line_or_two_with_the_cause(line, cli, tmp_path):
    before = set(tmp_path.iterdir())
    result = cli(*line.split())
    assert (result.status, result.out) == (2 if line in BAD_USAGE else 1, "")
    assert (BAD_USAGE | CANNOT_BE_MET)[line] in result.err
    assert result.err.startswith("tilery: ") and len(result.err.splitlines()) <= 2
    assert set(tmp_path.iterdir()) == before


def test_a_failed_command_keeps_the_file_that_was_there(cli, tmp_path):
    assert cli("sample", "5x5", "--size", 4, "-o", "tiling.txt").status == 1
    assert (tmp_path / "tiling.txt").read_text() == "AAB\nAAB\n"


@pytest.mark.parametrize("command", summaries())
def test_every_command_has_help(command, output):
    assert f"  {command} " in output("--help")
    assert output(f"{command} --help").startswith(f"Usage: tilery {command}")
