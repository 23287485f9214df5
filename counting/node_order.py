"""The order in which a scan visits the nodes of a graph.

The states of a layer multiply with each node on the frontier, so the order decides the cost. Finding the best
one is NP-hard, so the cheapest of a few is taken. Two come from a beam search, which extends the cheapest
beginnings by one node at a time. Nothing here has a clock or any chance in it, because the order of tilings
follows from the result.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from heapq import nsmallest
from itertools import accumulate, islice
from typing import Any, NamedTuple

from tilery.counting.frontier import MAX_FRONTIER
from tilery.model.graph import Graph

GROWTH = 3  # about so many times more states come with each further node on the frontier
EFFORT = 4000  # the beginnings that are extended, over all the steps
WIDEST_BEAM = 80
HUB = 24  # A node with more neighbours than this is a hub.
MOST_CHOICES = 128  # of the next node; only a node with very many neighbours offers more

Adjacent = Sequence[Sequence[int]]


class _Beginning(NamedTuple):
    """Some first nodes. The sets have a bit for each node."""

    cost: int = 0
    visited: int = 0
    frontier: int = 0
    ahead: int = 0  # the neighbours of the frontier that are not yet visited
    path: tuple[Any, ...] = ()  # the last node, and the path before it

    def promise(self, most_more: int) -> int:
        """The cost so far, and that of a few more steps, which the frontier and its neighbours foretell.

        The neighbours count as at most so many more than the frontier, since a hub's need never be on it.
        """
        length = self.frontier.bit_count()
        halves = length + min(self.ahead.bit_count(), length + most_more)
        return self.cost + 4 * GROWTH ** (halves // 2) * (1 + halves % 2)  # type: ignore[no-any-return]


@lru_cache(maxsize=4)
def node_order(graph: Graph) -> tuple[int, ...]:
    """The indices of the nodes in order, island by island."""
    order: dict[int, None] = {}
    width = min(max(EFFORT // len(graph.nodes), 2), WIDEST_BEAM)
    for node in range(len(graph.nodes)):
        if node not in order:
            island = _far_ends_first(graph.adjacent, node)
            index = {member: index for index, member in enumerate(island)}
            adjacent = [[index[other] for other in graph.adjacent[member]] for member in island]
            around = [sum(1 << other for other in others) for others in adjacent]
            orders = [_search(around, width, 4), _search(around, width, MAX_FRONTIER), _depth_first(adjacent)]
            order |= dict.fromkeys(island[index] for index in min(orders, key=partial(_cost, adjacent)))
    return tuple(order)


def _cost(adjacent: Adjacent, order: list[int]) -> int:
    turn_of, changes = {node: turn for turn, node in enumerate(order)}, [0] * len(order)
    for node, turn in turn_of.items():
        changes[turn] += 1
        changes[max(turn_of[other] for other in (node, *adjacent[node]))] -= 1
    return sum(GROWTH ** min(length, 2 * MAX_FRONTIER) for length in accumulate(changes))


def _depth_first(adjacent: Adjacent) -> list[int]:
    """Any hubs, and then the other nodes depth first. That suits trees, and nodes that only hubs connect."""
    hubs = [node for node, others in enumerate(adjacent) if len(others) > HUB]
    order, waiting = dict.fromkeys(hubs), list(range(len(adjacent)))  # The last is the most central.
    while waiting:
        if (node := waiting.pop()) not in order:
            order[node] = None
            waiting += adjacent[node]
    return list(order)


def _search(around: list[int], width: int, most_more: int) -> list[int]:
    """An order for a connected graph. Once its frontier is too long, the rest simply follow as they are."""
    beam = [_grown(_Beginning(), node, around) for node in range(min(width, len(around)))]
    while beam[0].ahead and beam[0].frontier.bit_count() <= MAX_FRONTIER:
        best: dict[int, _Beginning] = {}
        for beginning in beam:
            nodes = list(islice(_members(beginning.ahead), MOST_CHOICES))
            # A node whose neighbours have all been visited never lengthens the frontier, so it need not wait.
            unvisited = ~beginning.visited
            for node in list(islice((node for node in nodes if not around[node] & unvisited), 1)) or nodes:
                grown = _grown(beginning, node, around)
                if grown.cost < best.setdefault(grown.visited, grown).cost:
                    best[grown.visited] = grown
        beam = nsmallest(width, best.values(), key=lambda beginning: beginning.promise(most_more))
    order, path = [], beam[0].path
    while path:
        node, path = path
        order.append(node)
    return [*reversed(order), *sorted(set(range(len(around))).difference(order))]


def _grown(beginning: _Beginning, node: int, around: list[int]) -> _Beginning:
    visited, frontier = beginning.visited | 1 << node, beginning.frontier | 1 << node
    unvisited = ~visited
    for other in _members(around[node] & frontier | 1 << node):
        if not around[other] & unvisited:
            frontier ^= 1 << other
    cost = beginning.cost + GROWTH ** frontier.bit_count()
    return _Beginning(
        cost, visited, frontier, (beginning.ahead | around[node]) & unvisited, (node, beginning.path)
    )


def _members(nodes: int) -> Iterator[int]:
    while nodes:
        yield (last := nodes.bit_length() - 1)
        nodes ^= 1 << last


def _far_ends_first(adjacent: Adjacent, node: int) -> list[int]:
    """The island of `node`. Its nodes that are far from its middle come first, and make the best starts."""
    one = _distances(adjacent, next(reversed(_distances(adjacent, node))))
    other = _distances(adjacent, next(reversed(one)))
    return sorted(one, key=lambda member: (-max(one[member], other[member]), len(adjacent[member])))


def _distances(adjacent: Adjacent, start: int) -> dict[int, int]:
    """The distance to each node that can be reached, with the nearest first."""
    distances, queue = {start: 0}, [start]
    for node in queue:  # It grows as it is read.
        for other in adjacent[node]:
            if other not in distances:
                distances[other] = distances[node] + 1
                queue.append(other)
    return distances
