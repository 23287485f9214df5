"""Other lattices and graphs: counts beside Graphillion, and the lozenges of a large hexagon."""

from __future__ import annotations

import json
import tempfile
from importlib.util import find_spec
from pathlib import Path

import timing
from timing import GB, SHARED, at_least, at_most, check, figure, median_seconds, note

import tilery
from tilery.counting.node_order import node_order

FL70 = SHARED / "data" / "graphs" / "fl70.json"
# Each job has a board, its options, and the number of its tilings.
JOBS = {
    "The 5x5 king's board": ("5x5", {"lattice": "king", "size": 5}, 1_397_790),
    "fl70 within 1%": (FL70, {"regions": 2, "weights": "pop", "tolerance": "1%"}, 717_060),
}


def by_graphillion(board: str | Path, options: dict[str, object]) -> float:
    """Its time with the edges in the order that it chooses. That in the order of Tilery is noted too."""
    from graphillion import GraphSet

    family = tilery.tilings(board, **options)
    cells = list(family.find(seed=1).assignment)
    number = {cell: index + 1 for index, cell in enumerate(cells)}
    edges = [(number[one], number[other]) for one, other in family.edges]
    limits: dict[str, object] = {"lower": 5, "upper": 5, "num_comps": 5}
    orders = [(edges, "greedy"), (edges, "as-is")]
    if isinstance(board, Path):
        people = {number[node["id"]]: node["pop"] for node in json.loads(board.read_text())["nodes"]}
        total = sum(people.values())
        limits = {
            "weight_list": people,
            "lower": -(-99 * total // 200),
            "upper": 101 * total // 200,
            "num_comps": 2,
        }
        place = {node + 1: index for index, node in enumerate(node_order(family._board.graph))}
        orders[1] = sorted(edges, key=lambda edge: sorted(map(place.get, edge), reverse=True)), "as-is"
    counts = set()

    def count(listed: list[tuple[int, int]], traversal: str) -> None:
        GraphSet.set_universe(listed, traversal=traversal)
        counts.add(GraphSet.balanced_partitions(**limits).len())

    times = [median_seconds(lambda order=order: count(*order), 3) for order in orders]
    check("  Graphillion's count agrees", counts == {family.count})
    note("  Graphillion, in its own order and in Tilery's", " and ".join(figure(each, "s") for each in times))
    return times[0]


def command(board: object, options: dict[str, object]) -> timing.Run:
    return timing.tilery(
        "count", board, *(word for name, value in options.items() for word in (f"--{name}", value))
    )


def main() -> None:
    with timing.fresh_cache(), tempfile.TemporaryDirectory() as folder:
        # A child's peak memory includes that of this process, so the commands run before Graphillion does.
        king = command("6x6", {"lattice": "king", "size": 6})
        text = f"{figure(king.seconds, 's')}, {figure(king.peak_bytes / GB, 'GB')}"
        check("The 6x6 king's board", king.out.strip() == "6025727349", text)
        peaks = {label: command(board, options).peak_bytes for label, (board, options, _) in JOBS.items()}
        for label, (board, options, count) in JOBS.items():
            if isinstance(board, Path) and not board.exists():
                timing.skipped(label, "needs the reference data in ../shared")
                continue

            def ours(board: str | Path = board, options: dict[str, object] = options) -> int:
                node_order.cache_clear()
                return tilery.tilings(board, **options).count

            seconds = median_seconds(ours, 3)
            check(label, ours() == count, figure(seconds, "s"))
            at_most("  Memory of the command", peaks[label] / GB, 2, "GB")
            if find_spec("graphillion"):
                at_least("  Times faster than Graphillion", by_graphillion(board, options) / seconds, 2)
            else:
                timing.skipped("  Graphillion", "install the bench extra")
        picture = Path(folder) / "lozenges.png"
        run = timing.tilery("sample", "hexagon:40", "--lattice", "triangle", "--size", 2, "-o", picture)
        at_most(
            "Lozenges in hexagon:40, as a PNG", run.seconds if picture.exists() else float("inf"), 20, "s"
        )
    timing.finish()


if __name__ == "__main__":
    main()
