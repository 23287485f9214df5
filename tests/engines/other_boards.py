"""Seeded random families on lattices and graphs, with weights and votes, compared with brute force.

Run it alone for a long search: `PYTHONPATH=tests/truth python tests/engines/other_boards.py --minutes 10`.
"""

import argparse
import io
import random
import time
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from unittest import mock

import any_board as truth
import networkx as nx
import numpy as np
from compare import ENGINES, forced
from scipy.stats import chisquare

import tilery

NAMED = {
    "hex": [
        "hexagon:2",
        "triangle:3",
        "triangle:4",
        "rhombus:3x3",
        "rhombus:2x4",
        "hexagon:2,2,3",
        "hexagon:1,2,3",
    ],
    "triangle": ["hexagon:1", "triangle:2", "triangle:3", "rhombus:2x2", "rhombus:1x4", "hexagon:1,1,2"],
}
MOST_CELLS = {"square": 9, "king": 8, "hex": 10, "triangle": 13}
FOUND = 8  # tilings that the search is asked for


class Case:
    """A board, some options for Tilery, and the tilings that the brute force finds for them."""

    def __init__(self, seed):
        self.rng, self.options, self.maps = random.Random(seed), {}, {}
        self.lattice = self.rng.choice(["square", "king", "hex", "hex", "triangle", "triangle", None, None])
        self._choose_lattice_board() if self.lattice else self._choose_graph()
        self.weights, self.margins = dict.fromkeys(self.cells, 1), None
        self.tilings = truth.partitions(self.cells, self.edges)
        self.kept = []  # tests of whether a map keeps the rule
        for narrow, chance in (
            (self._add_symmetry, 0.35),
            (self._add_weights, 0.9 if self.lattice == "square" else 0.4),
            (self._add_votes, 0.3),
            (self._add_pieces, 0.35),
            (self._add_sizes, 0.6),
            (self._add_fillomino, 0.15),
            (self._add_regions, 0.4),
            (self._add_walls, 0.2),
            (self._add_givens, 0.3),
        ):
            if self.tilings and self.rng.random() < chance:
                narrow(self.rng.choice(self.tilings))

    def __str__(self):
        board = (
            self.board.astype(int).tolist() if self.lattice else (list(self.board), list(self.board.edges))
        )
        return f"{board} {self.options}"

    def _choose_lattice_board(self):
        rng, lattice, wrap = self.rng, self.lattice, None
        if lattice in NAMED and rng.random() < 0.4:
            mask = tilery.tilings(rng.choice(NAMED[lattice]), lattice=lattice).mask
        elif rng.random() < 0.25:
            wrap = rng.choice(["cylinder", "torus"])
            mask = np.ones((4 if wrap == "torus" else 2, 4), bool)
        else:
            mask = np.ones((rng.randint(1, 5), rng.randint(1, 7 if lattice == "triangle" else 5)), bool)
        symmetric = rng.random() < 0.5
        for _ in range(rng.choice([0, 0, 1])):
            mask[rng.randrange(len(mask)), rng.randrange(len(mask[0]))] = False
        while mask.sum() > MOST_CELLS[lattice]:
            row, col = rng.choice(np.argwhere(mask).tolist())
            mask[row, col] = False
            mask[~row, ~col] &= not symmetric
        mask[0, 0] |= not mask.any()
        self.board, self.cells = mask, list(map(tuple, np.argwhere(mask).tolist()))
        self.options = {"lattice": lattice, "wrap": wrap}
        self.edges = truth.lattice_edges(lattice, *mask.shape, self.cells, wrap)
        self.maps = truth.board_maps(lattice, mask.shape, self.edges, self.cells)
        if wrap == "cylinder" and lattice in ("square", "king"):
            self.maps = {
                name: self.maps[name]
                for name in self.maps
                if name in ("identity", "half-turn", "mirror", "flip")
            }

    def _choose_graph(self):
        graph = nx.gnp_random_graph(
            self.rng.randint(1, 8), self.rng.choice([0.2, 0.4, 0.8]), self.rng.randrange(99)
        )
        names = self.rng.sample([*range(20), "a", "b-c", (1, 2), ("x", 0)], len(graph))
        self.board = nx.relabel_nodes(graph, dict(enumerate(names)))
        self.cells, self.edges = list(self.board), set(map(frozenset, self.board.edges))

    def _keep(self, test):
        self.tilings = list(filter(test, self.tilings))

    def _near(self, number, least=0):
        low, high = max(number - self.rng.randint(0, 2), least), number + self.rng.randint(0, 2)
        return self.rng.choice(
            [{number}, range(low, high + 1), range(least, high + 1), range(low, 999), {low, high + 1}]
        )

    def _values(self, name, choices):
        """Random values, often with the board's symmetry, and the form in which Tilery takes them."""
        values = {cell: self.rng.choice(choices) for cell in self.cells}
        if self.maps and self.rng.random() < 0.5:
            values = {cell: values[min(image[cell] for image in self.maps.values())] for cell in values}
        if not self.lattice:
            nx.set_node_attributes(self.board, values, name)
            return values, name
        grid = np.zeros(self.board.shape, int)
        grid[self.board] = list(values.values())
        return values, grid

    def size(self, region):
        return sum(self.weights[cell] for cell in region)

    def seats(self, tiling):
        return sum(sum(self.margins[cell] for cell in region) > 0 for region in tiling)

    def _add_symmetry(self, _):
        offered = {"half-turn", "quarter-turn", "mirror", "diagonal"}
        offered |= {"sixth-turn", "third-turn", "flip", "antidiagonal"} if self.lattice in NAMED else set()
        if names := sorted(offered & self.maps.keys()):
            self.options["symmetry"] = chosen = self.rng.sample(
                names, min(len(names), self.rng.choice([1, 1, 2]))
            )
            self._keep(lambda tiling: all(truth.moved(tiling, self.maps[name]) == tiling for name in chosen))

    def _add_weights(self, _):
        choices = self.rng.choice([[0, 1], [1, 2, 3], [0, 1, 5], [0], [2], range(1000, 1100), [1, 10**8]])
        self.weights, self.options["weights"] = self._values("pop", choices)
        self.kept.append(
            lambda image: all(self.weights[image[cell]] == self.weights[cell] for cell in self.cells)
        )

    def _add_votes(self, tiling):
        (won, first), (lost, second) = self._values("for", range(4)), self._values("against", range(4))
        self.margins, self.options["votes"] = {cell: won[cell] - lost[cell] for cell in won}, (first, second)
        self.kept.append(
            lambda image: all(self.margins[image[cell]] == self.margins[cell] for cell in self.cells)
        )
        if self.rng.random() < 0.6:
            self.options["seats"] = seats = self._near(self.seats(tiling))
            self._keep(lambda tiling: self.seats(tiling) in seats)

    def _add_pieces(self, tiling):
        if not self.lattice or self.options["wrap"]:
            return
        orient = self.options["orient"] = self.rng.choice(["free", "one-sided", "fixed"])

        def shape(region):
            return truth.shape(self.lattice, region, orient)

        regions = {
            shape(region): region for region in sorted([*tiling, *self.rng.choice(self.tilings)], key=sorted)
        }
        used = Counter(map(shape, tiling))
        box = {each: self.rng.choice([None, None, {used[each]}, range(used[each] + 2)]) for each in regions}
        self.options["pieces"] = {self._drawing(regions[each]): copies for each, copies in box.items()}
        self._keep(lambda tiling: all(shape(region) in box for region in tiling))
        self._keep(
            lambda tiling: all(n is None or Counter(map(shape, tiling))[each] in n for each, n in box.items())
        )
        self.kept.append(
            lambda image: all(
                box.get(shape(frozenset(map(image.get, regions[each]))), 0) == box[each] for each in box
            )
        )

    def _drawing(self, region):
        """Only pairs of empty rows and columns are left out, so that each cell keeps its way round."""
        top, left = (min(side) // 2 * 2 for side in zip(*region, strict=True))
        rows, cols = (
            range(first, max(side) + 1)
            for first, side in zip((top, left), zip(*region, strict=True), strict=True)
        )
        return "/".join("".join(".#"[(row, col) in region] for col in cols) for row in rows)

    def _add_sizes(self, tiling):
        if "pieces" in self.options and "weights" not in self.options:
            return
        sizes = sorted(map(self.size, tiling))
        if self.rng.random() < 0.3 and "pieces" not in self.options:
            percent, share = self.rng.choice([0, 10, 25, 50, 100]), Fraction(sum(sizes), len(sizes))
            self.options |= {"regions": len(sizes), "tolerance": f"{percent}%"}
            self._keep(lambda tiling: len(tiling) == len(sizes))
            self._keep(
                lambda tiling: all(
                    abs(self.size(region) - share) <= share * percent / 100 for region in tiling
                )
            )
            return
        allowed = self.rng.choice([set(sizes), range(sizes[0], sizes[-1] + 1), range(sizes[0], 10**10)])
        self.options["size"] = allowed
        self._keep(lambda tiling: all(self.size(region) in allowed for region in tiling))

    def _add_fillomino(self, _):
        if "weights" not in self.options:
            self.options["fillomino"] = True
            self._keep(
                lambda tiling: all(
                    len({len(region) for region in tiling if region & wall}) == 2
                    for wall in truth.walls_of(tiling, self.edges)
                )
            )

    def _add_regions(self, tiling):
        if "regions" not in self.options and "pieces" not in self.options:
            self.options["regions"] = regions = self._near(len(tiling), least=1)
            self._keep(lambda tiling: len(tiling) in regions)

    def _add_walls(self, tiling):
        self.options["walls"] = walls = self._near(len(truth.walls_of(tiling, self.edges)))
        self._keep(lambda tiling: len(truth.walls_of(tiling, self.edges)) in walls)

    def _add_givens(self, tiling):
        if not self.edges:
            return
        edge = self.rng.choice(sorted(self.edges, key=lambda edge: sorted(map(self.cells.index, edge))))
        is_wall = edge in truth.walls_of(tiling, self.edges)
        self.options["wall" if is_wall else "no_wall"] = [tuple(edge)]
        self._keep(lambda tiling: (edge in truth.walls_of(tiling, self.edges)) == is_wall)
        self.kept.append(lambda image: frozenset(map(image.get, edge)) == edge)


def order_key(case, tiling):
    """The place of a tiling in the order that the manual states for lattices."""
    rows, cols = case.board.shape
    wrap, halved = case.options["wrap"], 2 if case.lattice == "triangle" else 1
    way = -1 if cols > rows * halved * (2 if wrap == "cylinder" else 1) else 1
    if "pieces" in case.options:
        return sorted(sorted(cell[::way] for cell in region) for region in tiling)
    owner, bits = {cell: region for region in tiling for cell in region}, []
    for cell in sorted(owner, key=lambda cell: cell[::way]):
        for row, col in sorted(truth.neighbours(case.lattice, cell), key=lambda cell: cell[::way]):
            if (row, col)[::way] < cell[::way]:
                bits.append(
                    (row % rows if wrap == "torus" else row, col % cols if wrap else col) not in owner[cell]
                )
    return bits


def compare(case):
    expected, family = (
        case.tilings,
        tilery.tilings(case.board, **case.options, cache=False, progress=lambda *_: None),
    )
    for name in ENGINES:
        with forced(name):
            assert family.where().count == len(expected), name
    listed = list(family)
    found = [truth.from_assignment(tiling.assignment) for tiling in listed]
    assert len(found) == len(expected) and set(found) == set(expected)
    if case.lattice:
        assert found == sorted(expected, key=lambda tiling: order_key(case, tiling))
    walls = [truth.walls_of(tiling, case.edges) for tiling in expected]
    assert family.count_by("regions,walls") == Counter(zip(map(len, expected), map(len, walls), strict=True))
    if case.margins:
        assert family.count_by("seats") == Counter(map(case.seats, expected))
    searched = []
    with suppress(tilery.NoTilingError), mock.patch("tilery.sampler.search.finder.QUICK_COUNT_CELLS", 0):
        searched = [
            truth.from_assignment(tiling.assignment) for tiling in family.find_many(FOUND, 1, timeout=600)
        ]
    assert len(set(searched) & set(expected)) == len(searched) == min(len(expected), FOUND)
    bare = {name: case.options[name] for name in ("lattice", "wrap") if case.lattice}
    for tiling in tilery.tilings(case.board, **bare, cache=False).samples(6, seed=2):
        assert (tiling in family) == (truth.from_assignment(tiling.assignment) in expected)
    if expected:
        assert family.ranks(listed) == family.ranks(family.enumerate_array()) == list(range(len(listed)))
        assert sorted(listed[-1].sizes) == sorted(map(case.size, found[-1]))
        by_edge = {frozenset(edge): count for edge, count in family.walls_by_edge().items()}
        assert by_edge == {edge: sum(edge in some for some in walls) for edge in case.edges}
        compare_files(family.unrank_many(range(min(len(listed), 3))), bare or {"graph": case.board}, case.rng)
    if case.lattice:
        compare_classes(case, family, found)


def compare_files(tilings, board, rng):
    tilings, file = list(tilings), io.BytesIO()
    tilery.save(tilings, file, format=rng.choice(["text", "line", "jsonl", "json", "csv", "npy"]))
    assert tilery.parse_tilings(file.getvalue(), **board) == tilings


def compare_classes(case, family, ordered):
    for option, wanted in (("up_to_symmetry", lambda name: True), ("up_to_turns", truth.is_turn)):
        kept = [
            image
            for name, image in case.maps.items()
            if wanted(name) and all(test(image) for test in case.kept)
        ]
        seen, firsts = set(), []
        for tiling in ordered:
            if tiling not in seen:
                firsts.append(tiling)
                seen.update(truth.moved(tiling, image) for image in kept)
        assert family.count_by((), **{option: True}).get((), 0) == len(firsts), option
        assert [
            truth.from_assignment(tiling.assignment) for tiling in family.enumerate(**{option: True})
        ] == firsts


def law_of_samples(case, seed):
    """The p-value of a test that samples are uniform over the brute force's tilings, if they are few."""
    if not 2 <= len(case.tilings) <= 60:
        return None
    samples = tilery.tilings(case.board, **case.options, cache=False).samples(20 * len(case.tilings), seed)
    counts = Counter(truth.from_assignment(tiling.assignment) for tiling in samples)
    assert counts.keys() <= set(case.tilings)
    return chisquare([counts[tiling] for tiling in case.tilings]).pvalue


def compare_seed(seed):
    case = Case(seed)
    try:
        compare(case)
    except Exception as error:
        error.add_note(f"seed {seed}: {case}")
        raise
    return case


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=10**6, help="the first seed")
    parser.add_argument("--minutes", type=float, default=10)
    options = parser.parse_args()
    end = time.monotonic() + 60 * options.minutes
    done = 0
    while time.monotonic() < end:
        compare_seed(options.first + done)
        done += 1
    print(f"No difference in {done:,} families.")


if __name__ == "__main__":
    main()
