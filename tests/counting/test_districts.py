"""Weights, votes and graphs: published numbers of plans, and the real clients."""

import json
import pickle
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

import tilery
from tilery.counting.node_order import node_order

WEIGHTS = "3 1 2 2/1 4 1 2/2 2 3 1/1 1 2 4"


def test_a_grid_of_weights():
    assert tilery.tilings(4, weights=WEIGHTS, size=8).count == 15
    assert tilery.tilings(4, weights=WEIGHTS, regions=4, size="7..9").count == 250
    # The bounds of a tolerance are included, and a float is the decimal that it prints as.
    for tolerance in ("12.5%", "12,5 %", 0.125, Fraction(1, 8)):
        assert tilery.tilings(4, weights=WEIGHTS, regions=4, tolerance=tolerance).count == 250
    assert tilery.tilings(4, weights=WEIGHTS, regions=4, tolerance="12.49%").count == 15
    assert tilery.tilings(1, 2, weights="7 13", regions=2, tolerance=0.3).count == 1


def test_seats(cli, tmp_path):
    (tmp_path / "a.txt").write_text("1 1 1 1 1\n" * 2 + "0 0 0 0 0\n" * 3)
    (tmp_path / "b.txt").write_text("0 0 0 0 0\n" * 2 + "1 1 1 1 1\n" * 3)
    line = ["count", "5x5", "--size", 5, "--votes", f"{tmp_path / 'a.txt'},{tmp_path / 'b.txt'}"]
    assert cli(*line, "--by", "seats").out == "0 1\n1 696\n2 3033\n3 276\n"
    assert cli(*line, "--seats", "..1").out == "697\n"


def test_a_weighted_family_narrows_in_its_own_terms():
    family = tilery.tilings(4, weights=WEIGHTS, regions=4)
    assert family.where(size="7..9").count == family.where(tolerance="12.5%").count == 250
    assert family.where(size=8)[0].sizes == [8] * 4
    with pytest.raises(tilery.InputError, match="give them to tilings"):
        family.where(weights=WEIGHTS)


# The plans of fl25 are those of Fifield, Imai, Kawahara and Kenny (2020).
@pytest.mark.parametrize(
    ("name", "options", "printed"),
    [
        ("fl25", "--regions 3", "117688"),
        ("fl25", "--regions 3 --weights pop --tolerance 10%", "927"),
        ("fl25", "--regions 3 --weights pop --tolerance 5%", "192"),
        ("fl25", "--regions 3 --weights pop --tolerance 1%", "8"),
        ("fl25", "--regions 3 --weights pop --tolerance 10% --votes obama,mccain --by seats", "0 570\n1 357"),
        ("fl70", "--regions 2", "44082156"),
        pytest.param(
            "fl70", "--regions 2 --weights pop --tolerance 1%", "717060", marks=pytest.mark.thorough
        ),
    ],
)
def test_florida(cli, shared, name, options, printed):
    assert cli("count", shared / "data" / "graphs" / f"{name}.json", *options.split()).out == printed + "\n"


def county(seed=1):
    graph, rng = nx.triangular_lattice_graph(4, 7), np.random.default_rng(seed)
    for node in graph:
        graph.nodes[node]["pop"] = int(rng.integers(500, 1500))
    return graph


def test_gerrychain_accepts_the_plans(tmp_path):
    gerrychain = pytest.importorskip("gerrychain", reason="needs the redistricting extra")
    from gerrychain.constraints import contiguous
    from gerrychain.updaters import Tally

    graph = gerrychain.Graph.from_networkx(nx.convert_node_labels_to_integers(county(), first_label=100))
    graph.to_json(str(tmp_path / "county.json"))
    families = [
        tilery.tilings(each, regions=3, weights="pop", tolerance="5%")
        for each in (graph, tmp_path / "county.json")
    ]
    assert families[0] == families[1]
    for plan in [*families[0].samples(5, seed=1), families[0].find(seed=1)]:
        partition = gerrychain.Partition(
            graph, plan.assignment, {"population": Tally("pop", alias="population")}
        )
        people = partition["population"]
        assert contiguous(partition) and [people[region] for region in range(3)] == plan.sizes
        assert all(20 * abs(3 * size - sum(plan.sizes)) <= sum(plan.sizes) for size in people.values())
        assert len(partition["cut_edges"]) == sum(
            plan.assignment[a] != plan.assignment[b] for a, b in families[0].edges
        )


def test_a_grid_graph_has_the_tilings_of_its_grid():
    family = tilery.tilings(nx.grid_2d_graph(4, 4), size=4)
    grids = {tilery.Tiling(tiling.regions.reshape(4, 4)) for tiling in family}
    assert grids == set(tilery.tilings(4, 4, size=4))
    assert family.shape == family[0].shape == family.mask.shape == (16,)
    arrays = family.sample_array(3, 1), family.enumerate_array(limit=3), family.unrank_array([0, 1, 2])
    assert [array.shape for array in arrays] == [(3, 16)] * 3
    assert family.rank(family[7].assignment) == family.rank(family[7].regions.tolist()) == 7
    assert (
        pickle.loads(pickle.dumps(family[7])).assignment == pickle.loads(pickle.dumps(family))[7].assignment
    )


def test_givens_name_nodes():
    graph = nx.path_graph(["Polk", "Miami-Dade", "Lee", 7])
    assert tilery.tilings(graph, wall="Miami-Dade-Lee").count == 4
    assert (
        tilery.tilings(graph, wall=("Lee", 7), no_wall=["Polk-Miami-Dade", ("Lee", "Miami-Dade")]).count == 1
    )
    assert (
        tilery.tilings(graph, given={"Lee": "x", 7: "x"}).count
        == tilery.tilings(graph, given="..AA/").count
        == 2
    )
    assert tilery.tilings(graph, begun=[-1, -1, 0, 0]).count == 4
    with pytest.raises(tilery.InputError, match="Polk is cut off from 7"):
        tilery.tilings(graph, given={"Polk": 1, 7: 1})
    with pytest.raises(tilery.InputError, match="Polk-Lee: those are not neighbours"):
        tilery.tilings(graph, wall="Polk-Lee")


def test_loops_parallel_edges_and_islands():
    graph = nx.MultiGraph([(0, 1), (1, 0), (1, 1), (1, 2), (3, 4)])
    graph.add_node(5)
    assert tilery.tilings(graph).count_by("walls") == {0: 1, 1: 3, 2: 3, 3: 1}
    assert "3 separate parts" in tilery.tilings(graph, regions=2).why_empty
    assert tilery.tilings(graph, regions=3).find(seed=1).sizes == [3, 2, 1]


@pytest.mark.parametrize("write", [nx.adjacency_data, nx.node_link_data])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_both_forms_of_json_are_the_graph(write, encoding, tmp_path):
    written = json.dumps(write(county()))
    for text in (written, written.replace('"edges"', '"links"')):
        (tmp_path / "g.JSON").write_text(text, encoding)
        read, given = (tilery.tilings(each, weights="pop") for each in (tmp_path / "g.JSON", county()))
        assert read == given


NODES = '"nodes": [{"id": 0, "pop": 1}, {"id": 1, "pop": %s}], "edges": [{"source": 0, "target": 1}]'


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (NODES % "1.5", "--weights pop", "node 1 has the weight 1.5, but it must be a whole number"),
        (NODES % "-1", "--weights pop", "from 0 up"),
        (NODES % "null", "--weights pop", "node 1 has no weight"),
        (NODES % "NaN", "--weights pop", "node 1 has no weight"),
        (NODES % '"many"', "--weights pop", "the weight many"),
        (NODES % "1", "--weights people", "nor an attribute of the nodes, which have pop"),
        (NODES % "1", "--votes pop", "two attributes or files"),
        (NODES % "1", "--seats 1", "needs --votes"),
        (NODES % "1", "--by seats", "needs --votes"),
        (NODES % "1", "--tolerance 5%", "one number of --regions"),
        (NODES % "1", "--regions 2 --tolerance 5", "percentage"),
        (NODES % "1", "--weights pop --fillomino", "count cells"),
        (NODES % "1", "--pieces I2", "no shapes"),
        (NODES % "1", "--by I2", "choose walls, regions, seats"),
        (NODES % "1", "--symmetry mirror", "no turns or flips"),
        (NODES % "1", "--up-to-symmetry", "no turns or flips"),
        (NODES % "1", "--wrap torus", "no sides that could meet"),
        (NODES % "1", "--lattice hex", "its own edges"),
        (NODES % "1", "--no-crossings", "square lattice"),
        (NODES % "1", "--wall 0-2", "is not two nodes"),
        ('"directed": true, ' + NODES % "1", "", "directed"),
        ('"nodes": [], "edges": []', "", "no nodes"),
        ('"nodes": [{"id": 0}, {"id": 0}], "edges": []', "", "two nodes have the id 0"),
        ('"nodes": [{"id": 0}], "edges": [{"source": 0, "target": 4}]', "", "ends at 4"),
        ('"nodes": [{"id": 0}]', "", "not a graph"),
        ('"nodes": [{"id": 0}, {"id": 1}], "adjacency": [[]]', "", "not a graph"),
        ('"regions": [[0, 1]]', "", "not a graph"),
        ('"nodes": [', "", "not valid JSON"),
    ],
)
def test_a_bad_graph_or_option_is_a_usage_error(cli, tmp_path, text, options, cause):
    (tmp_path / "g.json").write_text(f"{{{text}}}")
    result = cli("count", tmp_path / "g.json", *options.split())
    assert (result.status, result.out) == (2, "") and cause in result.err, result.err


def test_whole_weights_may_be_floats_or_text_and_have_a_limit():
    graph = nx.path_graph(3)
    for weights in ([2.0, "3", np.int8(5)], {0: 2, 2: 5, 1: 3}, np.array([2.0, 3, 5])):
        assert tilery.tilings(graph, weights=weights, size=5)[0].regions.tolist() == [0, 0, 1]
    assert tilery.tilings(graph, weights=[2**30, 2**30 - 1, 0], size=f"..{2**30}").count == 2
    with pytest.raises(tilery.LimitError, match="2,147,483,647"):
        tilery.tilings(graph, weights=[2**30, 2**30, 0])
    with pytest.raises(tilery.InputError, match="directed"):
        tilery.tilings(nx.DiGraph(graph))


@pytest.mark.parametrize(
    "text",
    [
        "1 2 .\n3 4 5\n",
        ",,\n1,2,\n,,\n3,4,5\n",
        "1,2,\r\n3,4,5\r\n",
        "1;2;0\n\n3.0;4,0;5\n",
        "// people\n1\t2\n3\t4\t5",
        "[[1, 2, 0], [3, 4, 5]]",
    ],
)
def test_a_file_of_weights_as_people_save_it(text, tmp_path):
    (tmp_path / "w.csv").write_text(text, newline="")
    assert tilery.tilings("##./###", weights=tmp_path / "w.csv") == tilery.tilings(
        "##./###", weights="1 2 ./3 4 5"
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 2 9/3 4 5", "r1c3 is a hole"),
        ("1 . ./3 4 5", "r1c2 has no weight"),
        ("1 2 .", "has 1 row of numbers"),
        ("1 2 ./3 4", "row 2 has 2 entries"),
        ("1.000 2 ./3 4 5", "could be in thousands"),
    ],
)
def test_weights_that_do_not_fit_the_board(text, cause):
    with pytest.raises(tilery.InputError, match=cause):
        tilery.tilings("##./###", weights=text)


def widest_frontier(graph):
    own = tilery.tilings(graph)._board.graph
    place = {node: index for index, node in enumerate(node_order(own))}
    assert sorted(place) == list(range(len(graph)))
    last = {node: max((place[other] for other in own.adjacent[node]), default=0) for node in place}
    return max(sum(place[node] <= turn < last[node] for node in place) for turn in place)


@pytest.mark.parametrize(
    ("graph", "width"),
    [
        (nx.grid_2d_graph(6, 15), 6),
        (nx.cycle_graph(50), 2),
        (nx.star_graph(600), 1),
        (nx.wheel_graph(200), 3),
        (nx.complete_bipartite_graph(4, 100), 4),
        (nx.balanced_tree(2, 7), 7),
    ],
)
def test_a_short_frontier_is_found_however_the_nodes_are_listed(graph, width):
    shuffled, nodes = nx.Graph(), list(graph)
    shuffled.add_nodes_from(nodes[index] for index in np.random.default_rng(1).permutation(len(nodes)))
    shuffled.add_edges_from(graph.edges)
    assert widest_frontier(shuffled) <= width


@pytest.mark.parametrize("graph", [nx.complete_graph(70), nx.random_regular_graph(8, 300, seed=1)])
def test_a_graph_with_no_short_frontier_is_refused_but_searched(graph):
    family = tilery.tilings(graph, regions=2)
    with pytest.raises(tilery.LimitError, match="no order of its nodes was found"):
        family.count_by(())
    assert family.find(seed=1) in family


@pytest.mark.thorough
def test_a_frontier_that_is_too_long_for_the_memory_is_refused_early():
    with pytest.raises(tilery.LimitError, match="by a low guess"):
        tilery.tilings(nx.grid_2d_graph(30, 30), regions=4).count_by(())


def test_a_node_with_more_neighbours_than_a_frontier_holds():
    assert (
        tilery.tilings(nx.wheel_graph(81), regions=2).count == 80 * 79 + 1
    )  # an arc of the rim, or all of it
