"""Forces each engine in turn on a family, and compares them with each other and with brute force.

Run it by itself for a long search: `PYTHONPATH=tests/truth python tests/engines/compare.py --minutes 30`.
"""

import argparse
import itertools
import os
import random
import tempfile
import time
from collections import Counter
from contextlib import contextmanager, suppress
from unittest import mock

import brute
import numpy as np
from families import drawing, random_case

import tilery
from tilery.counting import engine

ENGINES = {one.name: one for one in engine.ENGINES}
GENERAL = ENGINES["listed"]
LISTED_WHOLE = 1500  # tilings; of a larger family only some are compared
BRUTE_FORCE_CELLS = 25
FOUND = 12  # tilings that the search is asked for


class Watched:
    """An engine that takes every request that it serves, and notes the kinds of work that it has done."""

    def __init__(self, inner, done):
        self.inner, self.done, self.serves, self.estimate = inner, done, inner.serves, inner.estimate

    def suits(self, request):
        return True

    def has_table(self, request):
        return False

    def count(self, request, budget):
        counts = self.inner.count(request, budget)
        self.done.append(self.inner.name)
        return counts

    def table(self, request, budget):
        table = self.inner.table(request, budget)
        self.done.append(self.inner.name)
        return table


@contextmanager
def forced(name):
    """Work goes to this engine if it serves, or else to the general one. Yields the names of those run."""
    done = []
    with mock.patch.object(engine, "ENGINES", (Watched(ENGINES[name], done), Watched(GENERAL, done))):
        yield done


def within(limit, work):
    """The result of `work(memory)` under the least memory from `limit` up that is not refused."""
    for _ in range(60):
        try:
            return work(limit)
        except tilery.LimitError:
            limit = limit and limit + limit // 8
    raise AssertionError("refused under every limit")


def answers(case, name, rng):
    """All that a family offers with one engine forced, and the kinds of work that this engine really did."""
    threads, ran, found = rng.choice([1, 2]), set(), {}
    with forced(name) as done:
        # Just under its own estimate, the fast path must give up a thread or use the disk.
        needed = case.family(threads=threads).estimate().memory if rng.random() < 0.3 else None
        tight = needed and needed - 1 or None

        def ask(kind, question):
            done.clear()
            found[kind] = within(tight, lambda memory: question(case.family(threads=threads, memory=memory)))
            ran.update([kind] * (name in done))

        ask("count", lambda family: family.count)
        ask("by walls", lambda family: family.count_by("walls"))
        ask("table", lambda family: table_answers(family, case))
        if name == GENERAL.name or rng.random() < 0.3:
            ask("classes", lambda family: family.count_up_to_symmetry())
    return found, ran


def table_answers(family, case):
    if not len(family.enumerate_array(limit=1)):
        return {"count": 0, "listed": []}
    count, rng = family.count, random.Random(0)
    ranks = sorted({0, count - 1, *(rng.randrange(count) for _ in range(40))})
    grids = family.unrank_array(ranks)
    assert family.ranks(grids[::4]) == ranks[::4]
    start = 0 if count <= LISTED_WHOLE else rng.randrange(count - 100)
    return {
        "count": count,
        "ranks": ranks,
        "unranked": brute.frozen(grids),
        "listed": brute.frozen(family.enumerate_array(start, limit=100 if start else LISTED_WHOLE)),
        "samples": [(tiling.rank, brute.frozen(tiling.regions)) for tiling in family.samples(10, seed=1)],
        "walls": [side.tolist() for side in family.wall_counts()],
    }


def compare(case, seed=0):
    """Raise AssertionError on any difference. Returns the (engine, kind of work) pairs that were checked."""
    rng = random.Random(seed)
    expected, ran = answers(case, GENERAL.name, rng)
    checked = {(GENERAL.name, kind) for kind in ran}
    assert expected["count"] == expected["table"]["count"] == sum(expected["by walls"].values())
    if case.rule.get("fillomino") or isinstance(case.rule.get("size"), int):
        for name in sorted(ENGINES.keys() - {GENERAL.name}):
            if (name == "row") == bool(case.rule.get("fillomino")):
                found, ran = answers(case, name, rng)
                for kind in found:
                    assert found[kind] == expected[kind], f"{name} and {GENERAL.name} differ in {kind}"
                checked |= {(name, kind) for kind in ran}
    check_by_definition(case, expected["table"])
    check_search(case, expected["table"], seed)
    if expected["count"] <= LISTED_WHOLE and is_small(case):
        check_by_brute_force(case, expected, rng)
        checked.add(("brute force", "table"))
    return checked


def check_search(case, table, seed):
    """The search finds all the tilings of a small family and proves that it has, and some of a larger one."""
    family, found = case.family(progress=lambda *_: None), []
    with suppress(tilery.NoTilingError), mock.patch("tilery.sampler.search.finder.QUICK_COUNT_CELLS", 0):
        found = [tiling.regions for tiling in family.find_many(FOUND, seed, timeout=600)]
    assert len(set(family.ranks(found))) == len(found) == min(table["count"], FOUND)


def is_small(case):
    """Whether brute force is quick. It lists every tiling in these sizes before it narrows them."""
    if not isinstance(size := case.rule.get("size"), int):
        return True
    cells = case.mask.sum() * (0.7 if case.rule["symmetry"] else 1) * (1.5 if case.rule["wrap"] else 1)
    return cells <= BRUTE_FORCE_CELLS - max(size - 5, 0) * 2


def check_by_definition(case, table):
    """What can be seen of a few tilings in a family of any size: they are tilings, and in order."""
    key = brute.cell_lists if "pieces" in case.rule else brute.wall_bits
    for grids in (table["listed"][:100], table.get("unranked", [])):
        keys = [key(grid, case.rule.get("wrap")) for grid in grids]
        assert all(earlier < later for earlier, later in itertools.pairwise(keys))
    for grid in table.get("unranked", [])[::4]:
        assert grid == brute.numbered(grid)
        assert all(brute.is_connected(region, case.around) for region in brute.regions_of(grid))


def check_by_brute_force(case, found, rng):
    tilings, table, family = case.by_brute_force(), found["table"], case.family()
    assert table["listed"] == tilings
    regions = list(map(brute.regions_of, tilings))
    walls = [brute.wall_count(some, case.around) for some in regions]
    assert found["by walls"] == Counter(walls)
    assert family.count_by("regions") == Counter(map(len, regions))
    assert family.count_by("regions,walls") == Counter(zip(map(len, regions), walls, strict=True))
    if case.rule.get("copies"):
        piece, orient = rng.choice(case.rule["pieces"]), case.rule["orient"]
        covering = brute.placements(*case.mask.shape, [piece], orient, case.around)
        copies = Counter(sum(region in covering for region in some) for some in regions)
        assert family.count_by(drawing(piece)) == copies
    firsts = brute.first_of_each_class(tilings, kept_images(case))
    assert found["classes"] == len(firsts)
    assert brute.frozen(family.enumerate_array(up_to_symmetry=True)) == firsts
    firsts = brute.first_of_each_class(tilings, [image for image in kept_images(case) if image % 2 == 0])
    assert family.count_up_to_turns() == len(firsts)
    assert brute.frozen(family.enumerate_array(up_to_turns=True)) == firsts
    if tilings:
        assert table["samples"] == [(rank, tilings[rank]) for rank, _ in table["samples"]]
        grids = np.array(tilings)
        right, below = ((grids != np.roll(grids, -1, axis)).sum(axis=0) for axis in (2, 1))
        down, across = (None if period else -1 for period in case.around)
        assert table["walls"] == [right[:, :across].tolist(), below[:down].tolist()]
    # Tilings of a wider family belong just if the brute force found them.
    wider = tilery.tilings(case.mask, size=case.rule.get("size"), wrap=case.rule.get("wrap"))
    for tiling in wider.samples(5, seed=2) if wider.count else ():
        assert (tiling in family) == (brute.frozen(tiling.regions) in tilings)


def kept_images(case):
    """Which of the eight images of `brute.images` keep the board, the box of pieces and the givens."""
    rows, cols = case.mask.shape
    places = tuple(tuple((r, c) for c in range(cols)) for r in range(rows))
    cells, rule = {place for row in places for place in row if case.mask[place]}, case.rule
    orient, walls, joins = rule.get("orient", "free"), *fixed_edges(case, cells)
    box = {
        brute.shape(frozenset(piece), orient): copies and frozenset(copies)
        for piece, copies in itertools.zip_longest(rule.get("pieces", ()), rule.get("copies", ()))
    }
    kept = []
    for index, image in enumerate(brute.images(places)):
        move = {place: (r, c) for r, row in enumerate(image) for c, place in enumerate(row)}
        # The same map on the plane, from the images of a small square.
        square = list(brute.images((((0, 0), (0, 1)), ((1, 0), (1, 1)))))[index]
        at = {place: np.array((r, c)) for r, row in enumerate(square) for c, place in enumerate(row)}
        down, right = at[1, 0] - at[0, 0], at[0, 1] - at[0, 0]
        moved_box = {
            brute.shape(frozenset(tuple((r * down + c * right).tolist()) for r, c in piece), orient): copies
            for piece, copies in box.items()
        }
        if (
            len(image) == rows
            and (rule.get("wrap") != "cylinder" or right[1])
            and {move[cell] for cell in cells} == cells
            and moved_box == box
            and all({frozenset(map(move.get, edge)) for edge in edges} == edges for edges in (walls, joins))
        ):
            kept.append(index)
    return kept


def fixed_edges(case, cells):
    """The walls and the open edges that the givens draw, or that follow from joining their cells."""
    edges = {frozenset((a, b)) for a in cells for b in brute.neighbours(a, case.around) & cells}
    given, begun = case.rule.get("given", []), case.rule.get("begun", [])
    part = {cell: frozenset([cell]) for cell in cells}
    for joined in [*given, *begun, *case.rule.get("no_wall", [])]:
        merged = frozenset().union(*map(part.get, joined))
        part |= dict.fromkeys(merged, merged)
    walls = list(case.rule.get("wall", []))
    walls += [edge for edge in edges if any(len(edge & region) == 1 for region in given)]
    walls += [edge for edge in edges if sum(bool(edge & cells) for cells in begun) == 2]
    apart = {frozenset(map(part.get, edge)) for edge in walls}
    ends = {edge: frozenset(map(part.get, edge)) for edge in edges}
    return {edge for edge in edges if ends[edge] in apart}, {edge for edge in edges if len(ends[edge]) == 1}


def compare_seed(seed, scale=1):
    """Compare the family of one seed. Returns it, with what was checked."""
    case = random_case(seed, scale)
    try:
        case.family()
    except tilery.InputError:  # its options contradict each other, so no tiling may keep them all
        assert not case.by_brute_force(), f"seed {seed} is refused: {case}"
        return case, set()
    try:
        return case, compare(case, seed)
    except Exception as error:
        error.add_note(f"seed {seed} at scale {scale}: {case}")
        raise


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=10**6, help="the first seed")
    parser.add_argument("--families", type=int, default=10**9)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--scale", type=int, default=2, help="1 is that of the quick tests")
    options = parser.parse_args()
    checked, end = Counter(), time.monotonic() + 60 * options.minutes
    with tempfile.TemporaryDirectory() as os.environ["TILERY_CACHE"]:
        for done in range(1, options.families + 1):
            checked.update(compare_seed(options.first + done - 1, options.scale)[1])
            tilery.clear_cache()
            if time.monotonic() > end:
                break
    print(f"No difference in {done:,} families.")
    for (name, kind), families in sorted(checked.items()):
        print(f"  {name}, {kind}: {families:,}")


if __name__ == "__main__":
    main()
