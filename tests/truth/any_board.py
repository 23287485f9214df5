"""A brute force for any lattice or graph, written from the definitions. It shares no code with the package.

Cells are points of the complex plane here, and maps multiply them. A tiling is a frozenset of regions, each
of which is a frozenset of cells.
"""

import cmath
from functools import cache
from itertools import product

HEIGHT = 3**0.5 / 2


def neighbours(lattice, cell):
    row, col = cell
    others = {
        "square": [(-1, 0), (1, 0)],
        "king": list(product((-1, 1), (-1, 0, 1))),
        "hex": list(product((-1, 1), (0, 1) if row % 2 else (-1, 0))),
        "triangle": [(-1, 0) if (row + col) % 2 else (1, 0)],
    }
    return [(row + down, col + right) for down, right in [(0, -1), (0, 1), *others[lattice]]]


def centre(lattice, cell):
    """The imaginary axis runs down, so that multiplying by i is a clockwise turn."""
    row, col = cell
    if lattice == "hex":
        return complex(col + row % 2 / 2, row * HEIGHT)
    if lattice == "triangle":
        return complex(col / 2, (row + (1 if (row + col) % 2 else 2) / 3) * HEIGHT)
    return complex(col, row)


def maps(lattice):
    """Each map as a function of a point, by its name if it has one that users give."""
    square = lattice in ("square", "king")
    turns = {0: "identity", 180: "half-turn", 90: "quarter-turn", 60: "sixth-turn", 120: "third-turn"}
    axes = {0: "flip", 90: "mirror", 45: "diagonal", 30: "diagonal", 120: "antidiagonal"}
    found = {}
    for degrees in range(0, 360, 90 if square else 60):
        turn = cmath.exp(1j * cmath.pi * degrees / 180)
        found[turns.get(degrees, f"{degrees}-turn")] = lambda point, turn=turn: point * turn
        found[axes.get(degrees // 2, f"{degrees}-axis")] = lambda point, turn=turn: point.conjugate() * turn
    return found


def is_turn(name):
    return name == "identity" or name.endswith("-turn")


def _rounded(point):
    return round(point.real * 1000 + 0.123), round(point.imag * 1000 + 0.123)


def _figure(lattice, cells, move):
    """Some cells after a map about their common centre. Each one's neighbours show its way round."""
    middle = sum(centre(lattice, cell) for cell in cells) / len(cells)
    return {
        cell: frozenset(
            _rounded(move(centre(lattice, each) - middle)) for each in (cell, *neighbours(lattice, cell))
        )
        for cell in cells
    }


@cache
def shape(lattice, cells, orient="free"):
    """What a frozenset of cells has in common with its shifted copies, and those that `orient` allows."""
    names = [name for name in maps(lattice) if orient == "free" or is_turn(name)]
    names = ["identity"] if orient == "fixed" else names
    return min(
        tuple(sorted(tuple(sorted(each)) for each in _figure(lattice, cells, maps(lattice)[name]).values()))
        for name in names
    )


def board_maps(lattice, shape_of_board, edges, cells):
    """For each map that carries the board onto itself, the image of each cell."""
    frame = list(product(*map(range, shape_of_board))) if lattice in ("square", "king") else list(cells)
    at = {figure: cell for cell, figure in _figure(lattice, frame, lambda point: point).items()}
    found = {}
    for name, move in maps(lattice).items():
        image = {cell: at.get(figure) for cell, figure in _figure(lattice, frame, move).items()}
        keeps_cells = None not in image.values() and {image[cell] for cell in cells} == set(cells)
        if keeps_cells and {frozenset(map(image.get, edge)) for edge in edges} == edges:
            found[name] = image
    return found


def lattice_edges(lattice, rows, cols, cells, wrap=None):
    def folded(row, col):
        return row % rows if wrap == "torus" else row, col % cols if wrap else col

    pairs = (frozenset((cell, folded(*other))) for cell in cells for other in neighbours(lattice, cell))
    return {pair for pair in pairs if pair <= set(cells)}


def partitions(cells, edges, allowed=lambda region: True):
    """Every way to cut `cells` into connected regions that are `allowed`."""
    around = {cell: {other for edge in edges if cell in edge for other in edge} for cell in cells}

    @cache
    def of(free):
        if not free:
            return [frozenset()]
        found, layer = [], {frozenset([next(cell for cell in cells if cell in free)])}
        while layer:
            found += [rest | {region} for region in layer if allowed(region) for rest in of(free - region)]
            layer = {
                region | {other}
                for region in layer
                for cell in region
                for other in around[cell] & free - region
            }
        return found

    return of(frozenset(cells))


def moved(tiling, image):
    return frozenset(frozenset(map(image.get, region)) for region in tiling)


def walls_of(tiling, edges):
    return {edge for edge in edges if not any(edge <= region for region in tiling)}


def from_assignment(assignment):
    regions = {}
    for cell, region in assignment.items():
        regions.setdefault(region, set()).add(cell)
    return frozenset(map(frozenset, regions.values()))
