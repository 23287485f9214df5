"""Graphs as users give them: NetworkX objects, and the JSON that NetworkX and GerryChain write."""

import json
import math
import os
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from numbers import Integral, Real
from typing import Any

from tilery.formats.text import at, read_text
from tilery.model.errors import InputError, LimitError
from tilery.model.graph import Graph
from tilery.system.files import name_of

MAX_NODES = 50_000
# The attributes that may place a node, with x to the east and y to the north. The census uses the last ones.
POSITIONS = (
    ("x", "y"),
    ("lon", "lat"),
    ("longitude", "latitude"),
    ("c_x", "c_y"),
    *((f"intptlon{year}", f"intptlat{year}") for year in ("", 10, 20)),
)
_DIRECTED = "the graph is directed, but neighbours are mutual: make it undirected, as with to_undirected()"

Node = tuple[Hashable, Mapping[Any, Any]]  # with its attributes


def is_graph(spec: object) -> bool:
    if isinstance(spec, str | os.PathLike):
        return os.fspath(spec).lower().endswith(".json")
    return isinstance(spec, Graph) or hasattr(spec, "is_directed")


def parse_graph(spec: Any) -> Graph:
    """The graph of a JSON file, of NetworkX or of GerryChain."""
    if isinstance(spec, Graph):
        return spec
    if isinstance(spec, str | os.PathLike):
        text = read_text(spec)
        with at(name_of(spec)):
            return _from_json(text)
    if not is_graph(spec):
        raise InputError("a graph is a NetworkX graph, or a .json file in its adjacency or node-link form")
    if spec.is_directed():
        raise InputError(_DIRECTED)
    graph = spec.to_networkx_graph() if hasattr(spec, "to_networkx_graph") else spec
    return _graph(list(graph.nodes(data=True)), graph.edges())


def _from_json(text: str) -> Graph:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"this is not valid JSON: {str(error)[:200]}") from None
    try:
        if str(data.get("directed")).lower() == "true":
            raise InputError(_DIRECTED)
        nodes = [(_hashable(node.pop("id")), node) for node in data["nodes"]]
        if "adjacency" in data:
            lists = zip(nodes, data["adjacency"], strict=True)
            edges = [(node, other["id"]) for (node, _), others in lists for other in others]
        else:
            links = [link for key in ("edges", "links") for link in data.get(key, ())]
            edges = [
                (link["source"], link["target"]) for link in links or data.get("edges", data.get("links"))
            ]
        return _graph(nodes, [(_hashable(one), _hashable(other)) for one, other in edges])
    except InputError:
        raise
    except (AttributeError, KeyError, TypeError, ValueError):
        raise InputError(
            'this is not a graph as NetworkX writes one: it needs "nodes" that each have an "id", '
            'and "adjacency" with a list for each node, or "edges" with a "source" and a "target"'
        ) from None


def _hashable(name: Any) -> Hashable:
    """JSON has a list where NetworkX had a tuple."""
    return tuple(map(_hashable, name)) if isinstance(name, list) else name


def _graph(nodes: list[Node], edges: Iterable[tuple[Hashable, Hashable]]) -> Graph:
    """A loop is never a wall, and parallel edges are one wall, so neither adds anything."""
    if not nodes:
        raise InputError("the graph has no nodes")
    if len(nodes) > MAX_NODES:
        raise LimitError(f"a graph of {len(nodes):,} nodes is past the limit of {MAX_NODES:,}")
    index = {name: number for number, (name, _) in enumerate(nodes)}
    if len(index) < len(nodes):
        [(name, _)] = Counter(name for name, _ in nodes).most_common(1)
        raise InputError(f"two nodes have the id {name!r:.60}")
    pairs = set()
    for edge in edges:
        for name in (name for name in edge if name not in index):
            raise InputError(f"an edge ends at {name!r:.60}, which is not one of the nodes")
        one, other = sorted(index[name] for name in edge)
        pairs.add((one, other))
    attributes = tuple(
        {str(key): value for key, value in node.items() if isinstance(value, Real | str)} for _, node in nodes
    )
    joined = tuple(sorted((one, other) for one, other in pairs if one != other))
    return Graph(tuple(index), joined, attributes, _positions(nodes))


def _positions(nodes: list[Node]) -> tuple[tuple[float, float], ...] | None:
    """The place of each node, if they all have one. A node named (row, column) stands there by default."""
    named = [{str(key).lower(): value for key, value in node.items()} for _, node in nodes]
    ways = [([node.get("pos") for node in named], False)]
    ways += [([(node.get(x), node.get(y)) for node in named], x not in ("x", "c_x")) for x, y in POSITIONS]
    if all(isinstance(name, tuple) and all(isinstance(part, Integral) for part in name) for name, _ in nodes):
        ways.append(([(name[1], -name[0]) if len(name) == 2 else None for name, _ in nodes], False))  # type: ignore[arg-type,index]
    for given, in_degrees in ways:
        try:
            points = [(float(x), -float(y)) for x, y in given]  # type: ignore[misc]
        except (TypeError, ValueError, OverflowError):
            continue
        if all(abs(part) < 1e100 for point in points for part in point):
            # A degree of longitude is shorter than one of latitude, by the cosine of the latitude.
            shrink = abs(math.cos(math.radians(points[0][1]))) if in_degrees else 1
            return tuple((x * shrink, y) for x, y in points)
    return None
