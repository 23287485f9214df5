"""Regions as closed paths that can be selected and cut, and pieces by name."""

import json
import re
from xml.etree import ElementTree

import numpy as np
import pypdf
import pytest
from read_back import NESTED, SVG, random_tiling, svg_texts

import tilery


def closed_paths(svg):
    return [path for path in ElementTree.fromstring(svg).iter(f"{SVG}path") if path.get("d").endswith("z")]


def windings(outline, xs, ys):
    """How often the outline goes round each point of a grid, counted on a ray to the left of the point."""
    total = np.zeros((len(ys), len(xs)), int)
    for ring in outline.split("z")[:-1]:
        x, y = first = tuple(map(float, re.match(r"M([\d.]+) ([\d.]+)", ring).groups()))
        for command, number in [*re.findall(r"([HV])([\d.]+)", ring), ("V", first[1])]:
            if command == "H":
                x = float(number)
            else:
                total += np.outer((ys < y).astype(int) - (ys < float(number)), xs > x)
                y = float(number)
        assert x == first[0]
    return total


@pytest.mark.parametrize("style", ["colour", "line", "cut"])
@pytest.mark.parametrize(
    "tiling",
    ["AABB/CCDD/EEFF/GGHH", NESTED, "AAA./A.AB/AABB", random_tiling(9, 12, 1, holes=0.1)],
    ids=["dominoes", "nested", "pinched", "random"],
)
def test_each_region_is_one_closed_path_round_its_cells(tiling, style):
    labels = (tiling := tilery.Tiling(tiling)).regions
    paths = closed_paths(tiling.svg(style=style, cell_size=10))
    margin = float(paths[0].get("d")[1:].split()[0])
    ys, xs = (margin + 10 * np.arange(side) + 5 for side in labels.shape)
    assert len(paths) == labels.max() + 1
    for number, path in enumerate(paths):
        assert np.array_equal(windings(path.get("d"), xs, ys), labels == number)


def test_a_region_across_the_rim_is_one_path():
    paths = closed_paths(tilery.Tiling("ABA/CCC", wrap="cylinder").svg(style="cut"))
    assert [path.get("d").count("z") for path in paths] == [2, 1, 1]


def test_a_cutter_gets_hairlines_and_nothing_else(tmp_path):
    tiling = tilery.Tiling(NESTED)
    root = ElementTree.fromstring(tiling.svg(style="cut", cell_size="10mm"))
    millimetres = float(root.get("width")[:-2]) / float(root.get("viewBox").split()[2])
    assert [(path.tag, path.get("fill")) for path in root] == [(f"{SVG}path", "none")] * 3
    assert all(float(path.get("stroke-width")) * millimetres == pytest.approx(0.0254, 0.01) for path in root)
    tiling.save(tmp_path / "a.pdf", style="cut")
    commands = [name for _, name in pypdf.PdfReader(tmp_path / "a.pdf").pages[0].get_contents().operations]
    assert commands.count(b"h") == commands.count(b"S") == 5 and not {b"f", b"f*", b"re"} & set(commands)
    assert np.asarray(tiling.image(style="cut")).min() < 128


def test_tilings_are_written_in_the_letters_of_their_pieces(cli):
    result = cli("enumerate", "3x5", "--pieces", "U5,P5,Y5", "--once", "--format", "letters")
    assert sorted(result.out.split()) == [
        "PPUUU/PPUYU/PYYYY",
        "PYYYY/PPUYU/PPUUU",
        "UUUPP/UYUPP/YYYYP",
        "YYYYP/UYUPP/UUUPP",
    ]
    assert cli("render", "-", "--format", "letters", stdin="AAA.B/AAABB\nCCD/\n").out == "###.L/###LL\nIII/\n"
    assert cli("render", "-", "--wrap", "cylinder", "--format", "letters", stdin="ABA/ABB").out == "LLL/LLL\n"


def test_a_label_names_each_piece(cli, tmp_path):
    path = tmp_path / "a.svg"
    cli("unrank", "2x4", 0, "--pieces", "J4", "--orient", "one-sided", "--label", "pieces", "-o", path)
    assert svg_texts(path) == ["J4", "J4"]
    tilery.Tiling("AAAB/AAAB").save(path, labels="pieces,sizes")
    assert svg_texts(path) == ["6", "I2 2"]
    named = json.dumps({"regions": [[0, 1]], "pieces": ["<b>&", "mine"]})
    cli("render", "-", "--label", "pieces", "-o", path, stdin=named)
    assert svg_texts(path) == ["<b>&", "mine"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("find 15x16 --pieces hexominoes --format letters", "no names to show"),
        ("sample 6x6 --size 6 --seed 1 --label pieces -o a.svg", "no names to show"),
        ("sample 4x4 --style cut --palette red -o a.svg", "--style cut has no fills"),
        ("heatmap 2x2 --style cut -o a.svg", "for pictures of tilings"),
        ("jigsaw 4 --style cut -o a.svg", "for pictures of tilings"),
    ],
)
def test_what_cannot_be_named_or_cut_is_refused(line, cause, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = cli(*line.split())
    assert result.status == 2 and cause in result.err and not list(tmp_path.iterdir())
