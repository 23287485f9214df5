"""Seeded random families: a board and options, in a form that both Tilery and the brute force take."""

import random
from collections import Counter
from dataclasses import dataclass, field

import brute
import numpy as np

import tilery

ANY_BOARD = [None, None, None, "half-turn", "half-turn", "mirror", "mirror", "mirror", "half-turn,mirror"]
SQUARES = ["quarter-turn", "diagonal", "mirror,diagonal", "half-turn,diagonal"]
LINE_RULES = ["rectangles", "no_crossings", "no_cuts"]


@dataclass
class Case:
    """`rule` holds the keywords of `brute.tilings`."""

    mask: np.ndarray
    rule: dict = field(default_factory=dict)

    @property
    def around(self):
        return brute.periods(*self.mask.shape, self.rule.get("wrap"))

    def by_brute_force(self, **changes):
        holes = map(tuple, np.argwhere(~self.mask).tolist())
        return brute.tilings(*self.mask.shape, holes, **self.rule | changes)

    def options(self):
        """The keywords of `tilery.tilings`."""
        options = {name: value for name, value in self.rule.items() if name != "copies"}
        if "pieces" in options:
            copies = self.rule.get("copies") or [None] * len(options["pieces"])
            options["pieces"] = dict(zip(map(drawing, options["pieces"]), copies, strict=True))
        for name in {"given", "begun"} & options.keys():
            options[name] = np.full(self.mask.shape, -1)
            for label, cells in enumerate(self.rule[name]):
                options[name][tuple(zip(*cells, strict=True))] = label
        return options

    def family(self, **work):
        return tilery.tilings(self.mask, **self.options(), **work)

    def __str__(self):
        return f"{'/'.join(''.join('.#'[x] for x in row) for row in self.mask.tolist())} {self.rule}"


def drawing(cells):
    rows, cols = (range(min(side), max(side) + 1) for side in zip(*cells, strict=True))
    return "/".join("".join(".#"[(r, c) in cells] for c in cols) for r in rows)


def random_case(seed, scale=1):
    """A family that mostly has tilings. A larger `scale` allows larger boards."""
    rng = random.Random(seed)
    make = rng.choices([_one_size, _any_rule, _box, _row], [10, 5, 4, 1])[0]
    while (case := make(rng, scale)) is None:
        pass
    return case


def _board(rng, sides, wraps):
    """A board with a symmetry and a wrap, either of which may be None."""
    rows, cols = rng.choices(sides, k=2)
    wrap = rng.choice(["cylinder", "torus"]) if min(rows, cols) >= 3 and rng.random() < wraps else None
    symmetry = rng.choice(ANY_BOARD)
    if wrap != "cylinder" and rng.random() < 0.15:
        cols, symmetry = rows, rng.choice(SQUARES)
    case = Case(np.ones((rows, cols), bool), {"symmetry": symmetry, "wrap": wrap})
    axis = rng.choice([None, None, 0, 1])
    for _ in range(rng.choice([0, 0, 1, 1, 2, 3])):
        _cut_hole(rng, case, axis)
    return case


def _cut_hole(rng, case, axis=None):
    """Holes at the rim, or all in the middle row or column, are those that symmetric code may overlook."""
    rows, cols = case.mask.shape
    cell = tuple(
        side // 2 if way == axis else rng.choice([0, side - 1, rng.randrange(side)])
        for way, side in enumerate((rows, cols))
    )
    symmetry = case.rule["symmetry"] or rng.choice([None, None, "mirror", "half-turn"])
    moves = [brute.cell_map(rows, cols, name) for name in (symmetry.split(",") if symmetry else [])]
    for (hole,) in brute.orbit(frozenset([cell]), *moves):
        case.mask[hole] = False


def _one_size(rng, scale):
    """What the fast path serves, and its near misses."""
    case = _board(rng, range(3, 8 + scale), wraps=0.08)
    area, narrow = int(case.mask.sum()), min(case.mask.shape)
    most_states = (300 if case.rule["wrap"] else 4000 * 4**scale) ** (1 / (narrow - 1))
    sizes = [size for size in range(2, 13) if area % size == 0 and size <= min(area, most_states)]
    if not sizes or area > (25 if case.rule["wrap"] else 36 + 8 * scale):
        return None
    case.rule["size"] = rng.choice(sizes)
    if rng.random() < 0.95 and case.family().count < 10:  # few tilings can hide much
        return None
    return _narrowed(rng, case, ["walls", "givens"])


def _any_rule(rng, scale):
    case = _board(rng, [1, 2, 3, 3, 4, 4, 5], wraps=0.3)
    while case.mask.sum() > (12 if case.rule["symmetry"] else 8) + scale:
        _cut_hole(rng, case)
    if case.mask.sum() < 3:
        return None
    return _narrowed(rng, case, ["size", "regions", "fillomino", "pieces", "walls", "givens"])


def _box(rng, scale):
    case = _board(rng, range(2, 6 + scale), wraps=0.3)
    if not 8 <= case.mask.sum() <= 16 + 4 * scale or (case.rule["wrap"] and case.mask.size > 20):
        return None
    case.rule["size"] = range(rng.randint(2, 4), 6)
    return _narrowed(rng, case, ["regions", "fillomino", "walls", "givens"], always=["pieces"])


def _row(rng, scale):
    shape = rng.choice([(1, rng.randint(1, 12)), (rng.randint(1, 12), 1)])
    sizes = rng.choice([None, set(rng.sample(range(1, 9), 4))])
    return Case(np.ones(shape, bool), {"fillomino": True, "size": sizes})


def _narrowed(rng, case, conditions, always=()):
    """The case with further conditions, which one of its tilings keeps, or nearly keeps."""
    if rng.random() < (0.15 if isinstance(case.rule.get("size"), int) else 0.4):
        case.rule |= dict.fromkeys(rng.sample(LINE_RULES, rng.choice([1, 1, 2])), True)
    chosen = [*always, *(condition for condition in conditions if rng.random() < 0.3)]
    if not chosen:
        return case
    try:
        regions = brute.regions_of(
            brute.frozen(case.family(cache=False).sample(rng.randrange(2**32)).regions)
        )
    except tilery.NoTilingError:
        return None if always else case

    def near(number, least=0):
        """A range of one of the forms that users give. One in ten may leave `number` out."""
        low, high = max(number - rng.randint(0, 2), least), number + rng.randint(0, 2)
        forms = [
            {number},
            range(low, high + 1),
            range(least, high + 1),
            range(low, 200),
            {low, number, high + 2},
        ]
        return {low, high + 1} if rng.random() < 0.1 else rng.choice(forms)

    if "size" in chosen:
        case.rule["size"] = {*map(len, regions), rng.randint(1, 5)}
    if "regions" in chosen:
        case.rule["regions"] = near(len(regions), least=1)
    if "walls" in chosen:
        case.rule["walls"] = near(brute.wall_count(regions, case.around))
    if "fillomino" in chosen:
        case.rule["fillomino"] = True
    if "pieces" in chosen:
        _add_box(rng, case, regions, near)
    if "givens" in chosen:
        _add_givens(rng, case, regions)
    return case


def _unrolled(region, around):
    """A flat shape that covers `region` when it is laid round the board."""
    flat = {min(region): min(region)}
    while len(flat) < len(region):
        for place in sorted(place for known in flat.values() for place in brute.neighbours(known)):
            if (cell := brute.folded(place, around)) in region:
                flat.setdefault(cell, place)
    return frozenset(flat.values())


def _add_box(rng, case, regions, near):
    orient = case.rule["orient"] = rng.choice(["free", "one-sided", "fixed"])
    shapes = [_unrolled(region, case.around) for region in regions]
    used = Counter(brute.shape(shape, orient) for shape in shapes)
    for shape in rng.sample(shapes, min(len(shapes), 2)):  # other ways round, which may be other pieces
        used[brute.shape(frozenset(rng.choice(sorted(brute.ways_to_lie(shape)))), orient)] += 0
    case.rule["pieces"] = list(used)
    covering = brute.placements(*case.mask.shape, used, orient, case.around)
    if rng.random() < 0.7 and all(len(pieces) == 1 for pieces in covering.values()):
        case.rule["copies"] = [rng.choice([None, {copies}, near(copies)]) for copies in used.values()]


def _add_givens(rng, case, regions):
    kinds = rng.sample(["given", "begun", "wall", "no_wall"], rng.randint(1, 2))
    owner = {cell: region for region in regions for cell in region}
    edges = [(a, b) for a in sorted(owner) for b in sorted(brute.neighbours(a, case.around)) if b in owner]
    for kind in kinds:
        if kind in ("wall", "no_wall"):
            fitting = [(a, b) for a, b in edges if (owner[a] != owner[b]) == (kind == "wall")]
            case.rule[kind] = rng.sample(fitting, min(len(fitting), rng.randint(1, 3)))
            continue
        some = rng.sample(regions, min(len(regions), rng.randint(1, 3)))
        if kind == "begun":
            some = [
                rng.choice(sorted(brute.connected_sets(region, 3, case.around), key=sorted))
                for region in some
            ]
        case.rule[kind] = some
