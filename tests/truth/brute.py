"""An independent brute force, written from the definitions. It shares no code with the package.

A tiling here is a tuple of rows of region numbers, counted by first appearance, with -1 in holes.
"""

from functools import cache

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


def wall_bits(grid):
    """The key of the order: for each cell, whether a wall is above it, then whether one is to its left."""
    if len(grid[0]) > len(grid):
        grid = transpose(grid)
    return [
        bit
        for r, row in enumerate(grid)
        for c, x in enumerate(row)
        for bit in (x < 0 or r == 0 or grid[r - 1][c] != x, x < 0 or c == 0 or row[c - 1] != x)
    ]


def cell_lists(grid):
    """The key of the order under a rule of pieces."""
    return sorted(map(sorted, regions_of(transpose(grid) if len(grid[0]) > len(grid) else grid)))


def neighbours(cell):
    r, c = cell
    return {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}


@cache
def shape(cells):
    """What a set of cells has in common with its turned, flipped and shifted copies."""
    copies = []
    for flipped in (cells, [(c, r) for r, c in cells]):
        for down in (1, -1):
            for across in (1, -1):
                moved = sorted((r * down, c * across) for r, c in flipped)
                copies.append(tuple((r - moved[0][0], c - moved[0][1]) for r, c in moved))
    return min(copies)


def connected_sets(free, most):
    """Every connected set of at most `most` free cells that holds the first free cell."""
    layer = {frozenset([min(free)])}
    while layer:
        yield from layer
        layer = {
            region | {other}
            for region in layer
            if len(region) < most
            for cell in region
            for other in (neighbours(cell) & free) - region
        }


def cell_map(rows, cols, symmetry):
    """The cell that a symmetry brings to each place."""
    grid = tuple(tuple((r, c) for c in range(cols)) for r in range(rows))
    moved = MOVES[symmetry](grid) if symmetry else grid
    return {(r, c): moved[r][c] for r in range(rows) for c in range(cols)}


def orbit(region, move):
    copies = [region]
    while (image := frozenset(move[cell] for cell in copies[-1])) != region:
        copies.append(image)
    return copies


def partitions(cells, allowed, most, move):
    """The ways to cut `cells` into allowed regions, each placed together with its images under `move`."""

    @cache
    def of(free):
        if not free:
            return [()]
        found = []
        for region in filter(allowed, connected_sets(free, most)):
            copies = orbit(region, move)
            if len(covered := frozenset().union(*copies)) == len(copies) * len(region):
                found += [(*copies, *rest) for rest in of(free - covered)]
        return found

    return of(frozenset(cells))


def equal_regions_touch(parts):
    size = {cell: len(region) for region in parts for cell in region}
    return any(
        size.get(other) == len(region)
        for region in parts
        for cell in region
        for other in neighbours(cell) - region
    )


def tilings(
    rows, cols, holes=(), *, size=None, regions=None, fillomino=False, pieces=None, once=False, symmetry=None
):
    """All tilings, in rank order. `size` is an int or a collection; `pieces` are lists of cells."""
    cells = {(r, c) for r in range(rows) for c in range(cols)} - set(holes)
    sizes = {size} if isinstance(size, int) else set(size or range(1, len(cells) + 1))
    shapes = None if pieces is None else sorted({shape(frozenset(piece)) for piece in pieces})
    most = min(max(sizes), max(map(len, shapes))) if shapes else max(sizes)

    def allowed(region):
        return len(region) in sizes and (shapes is None or shape(region) in shapes)

    found = []
    for parts in partitions(cells, allowed, most, cell_map(rows, cols, symmetry)):
        if regions not in (None, len(parts)) or (fillomino and equal_regions_touch(parts)):
            continue
        if once and sorted(map(shape, parts)) != shapes:
            continue
        owner = {cell: number for number, region in enumerate(parts) for cell in region}
        found.append(numbered([[owner.get((r, c), -1) for c in range(cols)] for r in range(rows)]))
    return sorted(found, key=wall_bits if pieces is None else cell_lists)


def first_of_each_class(ordered):
    """The tilings of which no turned or flipped copy comes earlier in `ordered`."""
    seen, firsts = set(), []
    for grid in ordered:
        if grid not in seen:
            firsts.append(grid)
            seen.update(map(numbered, images(grid)))
    return firsts


def regions_of(grid):
    parts = {}
    for r, row in enumerate(grid):
        for c, x in enumerate(row):
            if x >= 0:
                parts.setdefault(x, set()).add((r, c))
    return [frozenset(part) for part in parts.values()]


def is_connected(region):
    reached, edge = set(), {min(region)}
    while edge:
        reached |= edge
        edge = {other for cell in edge for other in neighbours(cell) & region} - reached
    return reached == region
