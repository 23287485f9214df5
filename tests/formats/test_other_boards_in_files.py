"""Files of tilings, boards and pieces on the other lattices, and of tilings of graphs."""

import csv
import io
import json

import networkx as nx
import pytest

import tilery

HEXAGON = "  # # #\n # # # #\n# # # # #\n # # # #\n  # # #\n"


def test_a_hex_drawing_may_be_typed_with_its_rows_shifted(tmp_path):
    (tmp_path / "board.txt").write_text("The board\n" + HEXAGON)
    assert tilery.tilings(tmp_path / "board.txt", lattice="hex") == tilery.tilings("hexagon:3", lattice="hex")
    (tmp_path / "pieces.txt").write_text("x2\n #\n# #\n\n# # #\n")
    typed, named = (
        tilery.tilings(3, 3, lattice="hex", pieces=each) for each in (tmp_path / "pieces.txt", "A3=2,I3")
    )
    assert typed == named
    [rhombus] = tilery.parse_tilings("A A\n A B\n  B B\n", lattice="hex")
    assert rhombus.line == "AA./AB./.BB" and tilery.parse_tilings(str(rhombus), lattice="hex") == [rhombus]


@pytest.mark.parametrize("lattice", ["hex", "triangle", "king"])
@pytest.mark.parametrize("rule", [{"size": "1..3", "fillomino": True}, {"size": "1..2", "regions": "60.."}])
def test_the_default_text_is_read_back(cli, lattice, rule):
    family = tilery.tilings(22, 3, lattice=lattice, **rule if lattice != "king" else {"size": "1..2"})
    samples = list(family.samples(3, seed=1))
    tilery.save(samples, file := io.BytesIO(), format="text")
    assert family.ranks(tilery.parse_tilings(file.getvalue(), lattice=lattice)) == [
        each.rank for each in samples
    ]


def test_json_names_its_lattice_and_other_formats_are_told(cli, tmp_path):
    rule = ["--lattice", "hex", "--size", 3]
    line = cli("unrank", "3x3", 4, *rule, "--format", "jsonl").out
    assert json.loads(line)["lattice"] == "hex"
    (tmp_path / "t.jsonl").write_text(line)
    assert cli("rank", tmp_path / "t.jsonl", "--size", 3).out == "4\n"
    assert cli("render", tmp_path / "t.jsonl").out == cli("unrank", "3x3", 4, *rule).out
    (tmp_path / "t.txt").write_text("AB/BC\n")
    assert "say what they are with --lattice" in cli("rank", tmp_path / "t.txt").err
    assert cli("rank", tmp_path / "t.txt", "--lattice", "hex").status == 0
    assert (
        eval(repr(tiling := tilery.Tiling("AB/BC", lattice="hex")), vars(tilery) | {"Tiling": tilery.Tiling})
        == tiling
    )
    assert tilery.Tiling("AA/BB", lattice="hex") != tilery.Tiling("AA/BB")


@pytest.mark.parametrize("format", ["text", "line", "jsonl", "json", "csv", "npy"])
def test_the_tilings_of_a_graph_are_ranked_and_drawn_beside_it(cli, tmp_path, format):
    graph, plans = tmp_path / "g.json", tmp_path / "plans"
    graph.write_text(json.dumps(nx.node_link_data(nx.grid_2d_graph(3, 4))))
    plans.write_bytes(cli("unrank", graph, 5, 0, 9, "--regions", 3, "--format", format).data)
    assert cli("rank", plans, "--graph", graph, "--regions", 3).out == "5\n0\n9\n"
    assert cli("render", plans, "--graph", graph, "-o", tmp_path / "plans.svg").status == 0
    assert "json" not in format or "name the graph's file with --graph" in cli("render", plans).err


def test_a_plan_must_give_each_node_one_connected_region():
    graph = nx.path_graph("abc")
    assert tilery.Tiling({"c": "x", "a": 9, "b": 9}, graph=graph).assignment == {"a": 0, "b": 0, "c": 1}
    for plan, cause in [
        ([0, 1, 0], "not connected"),
        ([0, 1], "each of its 3 nodes"),
        ({"a": 0}, "'b' has no region"),
    ]:
        with pytest.raises(tilery.InputError, match=cause):
            tilery.Tiling(plan, graph=graph)


def test_a_heat_map_lists_its_edges_and_names_stay_text():
    heat = tilery.tilings(nx.path_graph(["=SUM(A1)", 'a,"b"\nc', -1]), regions=2).heat_map()
    texts = {}
    for format in ("text", "csv", "json"):
        heat.save(file := io.BytesIO(), format=format)
        texts[format] = file.getvalue().decode()
    assert list(csv.reader(io.StringIO(texts["csv"])))[1:] == [
        ["'=SUM(A1)", 'a,"b"\nc', "1", "0.5"],
        ['a,"b"\nc', "-1", "1", "0.5"],
    ]
    assert json.loads(texts["json"])["edges"][1] == {"between": ['a,"b"\nc', -1], "tilings": "1"}
    assert len(texts["text"].splitlines()) == 3


def test_a_tiling_follows_its_nodes_into_a_graph_that_lists_them_otherwise():
    plan = tilery.Tiling([0, 0, 1], graph=nx.path_graph("abc"))
    family = tilery.tilings(nx.path_graph("cba"), regions=2)
    assert family[family.rank(plan)].assignment == {"c": 0, "b": 1, "a": 1}
    assert plan not in tilery.tilings(nx.path_graph("xyz"))


def test_no_puzzle_is_made_of_another_lattice_or_of_a_graph(cli, tmp_path):
    layout = tilery.Tiling("AABB/AABB/CCDD/CCDD", lattice="hex")
    layout.save(tmp_path / "t.json")
    for line in (
        ["jigsaw", "--layout", tmp_path / "t.json"],
        ["solve", tmp_path / "t.json"],
        ["fillomino", "hexagon:2"],
    ):
        result = cli(*line)
        assert result.status == 2 and "lattice" in result.err, line
    for make in (lambda: tilery.jigsaw(layout=layout), lambda: tilery.fillomino(nx.path_graph(4))):
        with pytest.raises(tilery.InputError, match="of squares"):
            make()
