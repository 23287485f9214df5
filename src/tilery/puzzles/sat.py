"""Solutions and proofs by SAT, for the grids on which backtracking would take hours."""

import math
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

from tilery.system.platforms import as_finished

Clauses = list[list[int]]
Found = tuple[bool, list[list[int]]]  # whether a search ended within its limits, and the solutions it found

# CaDiCaL cannot be interrupted, so it runs at most this many conflicts at a time.
SLICE = 1000


def at_most_one(variables: list[int]) -> Clauses:
    return [[-one, -other] for one, other in combinations(variables, 2)]


class Formula(ABC):
    """The rules of one puzzle as clauses."""

    conflicts_at_a_time = SLICE

    @abstractmethod
    def clauses(self) -> Iterator[Clauses]:
        """The clauses in small batches, so that the time can be checked between them."""

    @abstractmethod
    def read(self, model: list[int]) -> tuple[list[int], list[int]]:
        """The solution in a model, and some variables that are all true in no other solution."""

    def solutions(self, wanted: int, deadline: float = math.inf, conflicts: float = math.inf) -> Found:
        """Look for `wanted` solutions, or all there are.

        Unlike the `deadline`, a limit on `conflicts` gives the same outcome on every machine.
        """
        from pysat.solvers import Cadical195

        cancelled = threading.Event()

        def out_of_time() -> bool:
            return cancelled.is_set() or time.monotonic() > deadline

        def run() -> Found:
            found: list[list[int]] = []
            spent = 0
            with Cadical195() as solver:
                for clauses in self.clauses():
                    if out_of_time():
                        return False, found
                    for clause in clauses:
                        solver.add_clause(clause)
                while len(found) < wanted:
                    if out_of_time() or spent >= conflicts:
                        return False, found
                    solver.conf_budget(self.conflicts_at_a_time)
                    spent += self.conflicts_at_a_time
                    satisfiable = solver.solve_limited()
                    if satisfiable is False:
                        break
                    if satisfiable:
                        solution, true = self.read(solver.get_model())
                        found.append(solution)
                        solver.add_clause([-variable for variable in true])
            return True, found

        # On the main thread python-sat takes over Ctrl-C and jumps out of the solver, leaving it corrupt.
        with ThreadPoolExecutor(1) as pool:
            try:
                return next(as_finished([pool.submit(run)]))
            finally:
                cancelled.set()
