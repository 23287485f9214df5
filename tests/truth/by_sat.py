"""Solvers for Star Battle and Killer that share nothing with Tilery's own. They state the rules for SAT."""

from itertools import combinations, islice, product

import numpy as np
from pysat.card import CardEnc
from pysat.formula import IDPool
from pysat.solvers import Glucose4


def _models(clauses, shown, most):
    """Up to so many solutions, each as the truth of the variables from 1 to `shown`."""

    def every():
        with Glucose4(clauses) as solver:
            while solver.solve():
                model = solver.get_model()[:shown]
                yield np.array(model) > 0
                solver.add_clause([-literal for literal in model])

    return list(islice(every(), most))


def _lines_and_regions(regions):
    cells = np.arange(regions.size).reshape(regions.shape)
    return [*cells, *cells.T, *(cells[regions == label] for label in np.unique(regions))]


def star_solutions(regions, stars, most=2):
    regions, clauses = np.array(regions), []
    size, pool = len(regions), IDPool(regions.size + 1)
    for house in _lines_and_regions(regions):
        if len(house) < stars:
            return []
        clauses += CardEnc.equals((house + 1).tolist(), stars, vpool=pool).clauses
    for one, other in combinations(range(size * size), 2):
        if abs(one // size - other // size) < 2 and abs(one % size - other % size) < 2:
            clauses.append([-one - 1, -other - 1])
    return [model.reshape(size, size).astype(int).tolist() for model in _models(clauses, size * size, most)]


def killer_solutions(puzzle, most=2):
    size = len(puzzle.cages)
    marks = np.arange(size**3).reshape(size * size, size) + 1  # by cell and digit
    houses, pool = _lines_and_regions(puzzle.regions), IDPool(size**3 + 1)
    houses += [np.arange(size) * (size + 1), np.arange(1, size + 1) * (size - 1)] * puzzle.diagonals
    clauses = [[int(marks[cell, digit - 1])] for cell, digit in enumerate(puzzle.clues.flat) if digit]
    groups = marks.tolist() + [group for house in houses for group in marks[house].T.tolist()]
    clauses += groups
    for number, total in enumerate(puzzle.sums):
        in_cage = marks[np.flatnonzero(puzzle.cages == number)].T.tolist()
        groups = groups + in_cage
        if total:  # One variable for each set of digits with that sum says that the cage has no others.
            sets = [s for s in combinations(range(size), len(in_cage[0])) if sum(s) + len(s) == total]
            clauses.append([pool.id((number, each)) for each in sets])
            for each, digit in product(sets, range(size)):
                if digit in each:
                    clauses.append([-pool.id((number, each)), *in_cage[digit]])
                else:
                    clauses += [[-pool.id((number, each)), -mark] for mark in in_cage[digit]]
    clauses += [[-one, -other] for group in groups for one, other in combinations(group, 2)]
    models = [] if [] in clauses else _models(clauses, size**3, most)
    return [(model.reshape(size, size, size).argmax(2) + 1).tolist() for model in models]
