"""An independent brute force, written from the definitions. It shares no code with the package.

A tiling here is a tuple of rows of region numbers, counted by first appearance, with -1 in holes.
"""

from collections import Counter
from functools import cache
from itertools import product

MOVES = {
    "half-turn": lambda grid: turn(turn(grid)),
    "quarter-turn": lambda grid: turn(grid),
    "mirror": lambda grid: tuple(row[::-1] for row in grid),
    "diagonal": lambda grid: transpose(grid),
}


def transpose(grid):
    return tuple(zip(*grid, strict=True))


def turn(grid):
    return transpose(grid[::-1])


def images(grid):
    """The eight turned and flipped copies of a grid."""
    for _ in range(4):
        grid = turn(grid)
        yield from (grid, transpose(grid))


def numbered(grid):
    numbers = {}
    return tuple(tuple(-1 if x < 0 else numbers.setdefault(x, len(numbers)) for x in row) for row in grid)


def frozen(array):
    """One tiling given as an array, or a list of those given as a batch."""
    rows = array.tolist()
    return [tuple(map(tuple, grid)) for grid in rows] if array.ndim == 3 else tuple(map(tuple, rows))


def by_columns(grid, wrap):
    """Whether the order of tilings follows the columns."""
    return len(grid[0]) > len(grid) * (2 if wrap == "cylinder" else 1)


def wall_bits(grid, wrap=None):
    """The key of the order: for each cell, whether a wall is above it, then whether one is to its left."""
    down, across = wrap == "torus", wrap is not None
    if by_columns(grid, wrap):
        grid, down, across = transpose(grid), across, down
    return [
        bit
        for r, row in enumerate(grid)
        for c, x in enumerate(row)
        for bit in (
            x < 0 or not (r or down) or grid[r - 1][c] != x,
            x < 0 or not (c or across) or row[c - 1] != x,
        )
    ]


def cell_lists(grid, wrap=None):
    """The key of the order under a rule of pieces."""
    return sorted(map(sorted, regions_of(transpose(grid) if by_columns(grid, wrap) else grid)))


FLAT = (0, 0)


def periods(rows, cols, wrap):
    """After how many rows, and how many columns, a board comes round again; 0 for never."""
    return rows * (wrap == "torus"), cols * (wrap is not None)


def folded(cell, around):
    return tuple(place % period if period else place for place, period in zip(cell, around, strict=True))


@cache
def neighbours(cell, around=FLAT):
    r, c = cell
    return frozenset(folded(other, around) for other in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)))


def ways_to_lie(cells, orient="free"):
    """The turned and flipped copies that `orient` allows, each with its first cell at (0, 0)."""
    copies = [list(cells)]
    while orient != "fixed" and len(copies) < 4:
        copies.append([(c, -r) for r, c in copies[-1]])
    if orient == "free":
        copies += [[(r, -c) for r, c in copy] for copy in copies]
    return {tuple((r - min(copy)[0], c - min(copy)[1]) for r, c in sorted(copy)) for copy in copies}


@cache
def shape(cells, orient="free"):
    """What a set of cells has in common with its turned, flipped and shifted copies."""
    return min(ways_to_lie(cells, orient))


def connected_sets(free, most, around=FLAT):
    """Every connected set of at most `most` free cells that holds the first free cell."""
    layer = {frozenset([min(free)])}
    while layer:
        yield from layer
        layer = {
            region | {other}
            for region in layer
            if len(region) < most
            for cell in region
            for other in (neighbours(cell, around) & free) - region
        }


def cell_map(rows, cols, symmetry):
    """The cell that a symmetry brings to each place."""
    grid = tuple(tuple((r, c) for c in range(cols)) for r in range(rows))
    moved = MOVES[symmetry](grid) if symmetry else grid
    return {(r, c): moved[r][c] for r in range(rows) for c in range(cols)}


def orbit(region, *moves):
    copies = [region]
    for copy in copies:
        for move in moves:
            if (image := frozenset(move[cell] for cell in copy)) not in copies:
                copies.append(image)
    return copies


def partitions(cells, allowed, most, *moves, around=FLAT):
    """The ways to cut `cells` into allowed regions, each placed together with its images under `moves`."""

    @cache
    def of(free):
        if not free:
            return [()]
        found = []
        for region in filter(allowed, connected_sets(free, most, around)):
            copies = orbit(region, *moves)
            covered = frozenset().union(*copies)
            if len(covered) == len(copies) * len(region) and all(map(allowed, copies[1:])):
                found += [(*copies, *rest) for rest in of(free - covered)]
        return found

    return of(frozenset(cells))


def equal_regions_touch(parts, around=FLAT):
    size = {cell: len(region) for region in parts for cell in region}
    return any(
        size.get(other) == len(region)
        for region in parts
        for cell in region
        for other in neighbours(cell, around) - region
    )


def wall_count(parts, around=FLAT):
    cells = frozenset().union(*parts)
    return sum(len(neighbours(cell, around) & (cells - region)) for region in parts for cell in region) // 2


def is_rectangle(region):
    """A connected region that is some rows times some columns. Round a board, that takes in a band."""
    return len(region) == len({r for r, _ in region}) * len({c for _, c in region})


def has_crossing(owner, around=FLAT):
    """`owner` has the region of each cell."""
    for r, c in owner:
        ring = [owner.get(folded(cell, around)) for cell in ((r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c))]
        if None not in ring and all(ring[k] != ring[k - 1] for k in range(4)):
            return True
    return False


def has_cut(owner, around=FLAT):
    lines, crossed = set(), set()
    for r, c in owner:
        for line, other in ((("below", r), (r + 1, c)), (("right of", c), (r, c + 1))):
            if (other := folded(other, around)) in owner:
                lines.add(line)
                if owner[other] == owner[r, c]:
                    crossed.add(line)
    return lines != crossed


def placements(rows, cols, pieces, orient="free", around=FLAT):
    """For each set of cells that a piece can cover, the shapes that can cover it."""
    found = {}
    for piece in pieces:
        for copy, r, c in product(ways_to_lie(piece, orient), range(rows), range(cols)):
            cells = frozenset(folded((r + down, c + right), around) for down, right in copy)
            if len(cells) == len(copy):
                found.setdefault(cells, set()).add(shape(frozenset(piece), orient))
    return found


def keeps_givens(owner, around, given, begun, wall, no_wall):
    """`given` and `begun` are lists of sets of cells, and the others are lists of pairs of cells."""
    return (
        all(owner[min(region)] == region for region in given)
        and all(owner[min(part)] >= part for part in begun)
        and not any(
            owner[min(one)] >= other and any(neighbours(cell, around) & other for cell in one)
            for one, other in product(begun, begun)
            if one != other
        )
        and all(owner[one] != owner[other] for one, other in wall)
        and all(owner[one] == owner[other] for one, other in no_wall)
    )


def _among(number, allowed):
    return allowed is None or number in ({allowed} if isinstance(allowed, int) else allowed)


def tilings(
    rows,
    cols,
    holes=(),
    *,
    size=None,
    regions=None,
    walls=None,
    fillomino=False,
    pieces=None,
    once=False,
    copies=None,
    orient="free",
    rectangles=False,
    no_crossings=False,
    no_cuts=False,
    symmetry=None,
    wrap=None,
    given=(),
    begun=(),
    wall=(),
    no_wall=(),
):
    """All tilings, in rank order.

    `size`, `regions` and `walls` are ints or collections. `pieces` are lists of cells, and `copies` has a
    collection, or None, for each of them.
    """
    cells, around = {(r, c) for r in range(rows) for c in range(cols)} - set(holes), periods(rows, cols, wrap)
    sizes = {size} if isinstance(size, int) else set(size or range(1, len(cells) + 1))
    covering = pieces and placements(rows, cols, pieces, orient, around)
    most = min(max(sizes), max(map(len, pieces))) if pieces else max(sizes)
    copies = [1] * len(pieces) if once else copies
    moves = [cell_map(rows, cols, name) for name in (symmetry.split(",") if symmetry else [])]

    def allowed(region):
        fits = len(region) in sizes and (pieces is None or region in covering)
        return fits and (not rectangles or is_rectangle(region))

    found = []
    for parts in partitions(cells, allowed, most, *moves, around=around):
        if not _among(len(parts), regions) or (fillomino and equal_regions_touch(parts, around)):
            continue
        if walls is not None and not _among(wall_count(parts, around), walls):
            continue
        if copies:
            used = Counter(min(covering[region]) for region in parts)
            if not all(
                _among(used[shape(frozenset(piece), orient)], n)
                for piece, n in zip(pieces, copies, strict=True)
            ):
                continue
        owner = {cell: region for region in parts for cell in region}
        if (no_crossings and has_crossing(owner, around)) or (no_cuts and has_cut(owner, around)):
            continue
        if keeps_givens(owner, around, given, begun, wall, no_wall):
            owner = {cell: number for number, region in enumerate(parts) for cell in region}
            found.append(numbered([[owner.get((r, c), -1) for c in range(cols)] for r in range(rows)]))
    return sorted(found, key=lambda grid: (wall_bits if pieces is None else cell_lists)(grid, wrap))


def first_of_each_class(ordered, kept=range(8)):
    """The tilings of which no image comes earlier in `ordered`. Only the `kept` of the eight images count."""
    seen, firsts = set(), []
    for grid in ordered:
        if grid not in seen:
            firsts.append(grid)
            seen.update(numbered(image) for index, image in enumerate(images(grid)) if index in kept)
    return firsts


def regions_of(grid):
    parts = {}
    for r, row in enumerate(grid):
        for c, x in enumerate(row):
            if x >= 0:
                parts.setdefault(x, set()).add((r, c))
    return [frozenset(part) for part in parts.values()]


def is_connected(region, around=FLAT):
    reached, edge = set(), {min(region)}
    while edge:
        reached |= edge
        edge = {other for cell in edge for other in neighbours(cell, around) & region} - reached
    return reached == region
