"""One JSON document, CSV grids, and one file for each item."""

import csv
import io
import json

import numpy as np
import pytest
from read_back import NESTED, svg_texts

import tilery

AWKWARD = r"50% & $x_1$ \input{a} =1+1"
TILINGS = list(tilery.tilings(2, 4, size=2))
COMMANDS = [
    ("sample", "4x4", "--size", 4, "--seed", 1),
    ("jigsaw", 4, "--seed", 1, "--title", AWKWARD),
    ("jigsaw", 4, "--seed", 1, "--layout-only"),
    ("fillomino", "3x3", "--size", "1..3", "--seed", 1),
]


def contents(folder):
    return {path.name: path.read_text("utf-8") for path in folder.iterdir()}


@pytest.mark.parametrize("command", COMMANDS)
def test_json_is_an_object_for_one_item_and_a_list_for_several(command, cli, tmp_path):
    path = tmp_path / "a.json"
    for count in (1, 3):
        lines = cli(*command, "-n", count, "--format", "jsonl").out
        items = [json.loads(line) for line in lines.splitlines()]
        assert cli(*command, "-n", count, "-o", path).status == 0
        assert json.loads(path.read_text()) == (items if count > 1 else items[0])
        assert cli(*command, "-n", count, "--format", "json").out == path.read_text()
    drawn = cli("render", path).out
    path.write_text(lines)  # as the release wrote a .json
    assert cli("render", path).out == drawn != ""


def test_json_from_python_and_from_files(cli, tmp_path):
    tilery.save(TILINGS, file := io.BytesIO(), format="json")
    assert json.loads(file.getvalue()) == [tiling.as_json() for tiling in TILINGS]
    assert tilery.parse_tilings(file.getvalue()) == TILINGS
    puzzles = [tilery.jigsaw(4, seed=seed) for seed in (1, 2)]
    tilery.save(puzzles, tmp_path / "a.json")
    assert tilery.read_puzzles(tmp_path / "a.json") == puzzles
    for command in ("solve", "convert", "render"):
        assert cli(command, tmp_path / "a.json", "-o", tmp_path / "b.json").status == 0
        assert len(json.loads((tmp_path / "b.json").read_text())) == 2
    assert cli("render", tmp_path / "a.json", "-o", tmp_path / "b.csv").status == 2


def test_json_lines_do_not_go_into_a_json_file(tmp_path):
    with pytest.raises(tilery.InputError, match="does not go with a .json file"):
        tilery.save(TILINGS, tmp_path / "a.json", format="jsonl")


@pytest.mark.parametrize(
    "tilings",
    [
        TILINGS,
        [tilery.Tiling(NESTED)],
        list(tilery.tilings(4, 4, size=4))[:2],
        list(tilery.tilings(3, 1)),
    ],
)
def test_csv_has_a_grid_for_each_tiling_and_reads_back(tilings, cli, tmp_path):
    tilery.save(tilings, path := tmp_path / "a.csv")
    grids = [list(csv.reader(text.splitlines())) for text in path.read_text().split("\n\n")]
    assert np.array(grids, int).tolist() == [tiling.regions.tolist() for tiling in tilings]
    assert tilery.read_tilings(path) == tilings
    assert cli("render", path, "--format", "csv").out == path.read_text()


@pytest.mark.parametrize("suffix", ["txt", "json", "csv", "npy", "svg", "tex"])
def test_one_file_for_each_tiling(suffix, cli, tmp_path):
    assert cli("enumerate", "2x4", "--size", 2, "-o", tmp_path / f"p-{{n}}.{suffix}").status == 0
    assert len(list(tmp_path.iterdir())) == 5
    for number, tiling in enumerate(TILINGS, 1):
        tiling.save(file := io.BytesIO(), format=suffix.replace("txt", "text"))
        assert (tmp_path / f"p-{number}.{suffix}").read_bytes() == file.getvalue()


def test_one_file_for_each_puzzle(cli, tmp_path):
    command = "jigsaw", 4, "--seed", 1, "-n", 2
    assert cli(*command, "-o", tmp_path / "p{n:03}.txt").status == 0
    files = contents(tmp_path)
    assert sorted(files) == ["p001.txt", "p002.txt"]
    assert files["p001.txt"] + "\n" + files["p002.txt"] == cli(*command).out


def test_separate_files_share_their_colours_and_count_on(tmp_path):
    tilings = [tilery.Tiling("ABB"), tilery.Tiling("AA")]
    tilery.save(tilings, tmp_path / "{n}.svg", colour_by="size", palette="red,blue", labels="numbers")
    second = contents(tmp_path)["2.svg"]
    assert "#0000ff" in second and "#ff0000" not in second and svg_texts(tmp_path / "2.svg") == ["2"]


@pytest.mark.parametrize("name", ["{n}.txt", "{n}.png"])
def test_too_many_files_are_refused_before_the_first(name, cli, tmp_path):
    result = cli("sample", "2x2", "-n", 20_001, "-o", tmp_path / name)
    assert "at most 20,000 files" in result.err and not contents(tmp_path)
