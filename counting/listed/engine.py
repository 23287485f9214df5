"""The engine that lists slice states one by one. It serves every rule."""

from __future__ import annotations

import os
from functools import partial

import numpy as np
from numpy.typing import NDArray

from tilery.counting.frontier import FrontierError
from tilery.counting.interface import Counts, Engine, EngineRequest
from tilery.counting.listed import _listed
from tilery.counting.listed.estimate import estimate
from tilery.counting.listed.guard import Guard
from tilery.counting.listed.rules import compile_rule, goes_back, notation, scanned_rule, spacing
from tilery.counting.listed.tallies import TALLIED
from tilery.counting.storage.keys import family_key
from tilery.counting.walk.table import Table, WalkedTable, limbs_for
from tilery.model.corners import LINE_RULES
from tilery.system.budget import Budget, Estimate


class ListedEngine(Engine):
    name = "listed"
    conditions = TALLIED | LINE_RULES | {"sizes", "fillomino", "pieces", "orient", "symmetries", "givens"}
    conditions |= {"weights", "margins"}

    def count(self, request: EngineRequest, budget: Budget) -> Counts:
        resources, lengths, rule = request.resources, request.lengths, scanned_rule(request)
        if resources.scheduler:
            resources.reporter.notice("Only regions of one size are counted on a cluster; counting here.")
        guard = Guard(request, rule, budget)
        steps = guard.compile(every_length=bool(lengths))
        if goes_back(request, steps):
            counts = [{0: _listed.count_backward(steps.kernel, steps.turns, resources.threads, guard)}]
        else:
            ends = [length * request.scan.cols for length in lengths] or [steps.turns]
            counts = _listed.count_forward(steps.kernel, steps.periodic, ends, resources.threads, guard)
        guard.finish()
        return {length: found.get(0, 0) for length, found in zip(lengths, counts, strict=False)} or counts[0]

    def estimate(self, request: EngineRequest, budget: Budget) -> Estimate:
        return estimate(request, scanned_rule(request), budget)

    def needs_at_most(self, request: EngineRequest, states: int) -> bool:
        """Whether the pass visits at most `states` states in all. It is run up to that number to find out."""
        try:
            steps = compile_rule(request.scan, scanned_rule(request))
        except FrontierError:
            return False
        return _listed.survey(steps.kernel, steps.periodic, steps.turns, states).finished

    def has_table(self, request: EngineRequest) -> bool:
        if not (request.table and request.resources.cache):
            return False
        from tilery.counting.storage import cache

        return os.path.exists(cache.path_of(_key(request), "table"))  # noqa: PTH110

    def table(self, request: EngineRequest, budget: Budget) -> Table:
        from tilery.counting.storage import cache  # imported here, since a count does not need it

        key, build = _key(request), partial(_build, request, budget)
        kernel = _listed.StateTable(cache.fetch(key, request.description, build, request.resources))
        encoding = notation(request.scan, scanned_rule(request))
        return WalkedTable(
            request.board,
            kernel,
            encoding,
            lambda: request.scan.by_edge(encoding.joins(kernel.choice_counts(limbs_for(kernel.count())))),
            request.resources.threads,
        )


def _key(request: EngineRequest) -> str:
    # The order of a graph's nodes may change between versions, and a table holds for one order only.
    order = f" {request.scan.places.tolist()}" if request.board.graph else ""
    return family_key(f"states{order}", request.board, request.rule)


def _build(request: EngineRequest, budget: Budget) -> dict[str, NDArray[np.uint8]]:
    guard = Guard(request, scanned_rule(request), budget)
    steps = guard.compile()
    chunked = _listed.build_table(
        steps.kernel, steps.periodic, steps.turns, spacing(request.scan), request.resources.threads, guard
    )
    guard.finish()
    arrays = {}
    for name, chunks in chunked.items():
        whole = arrays[name] = np.empty(sum(map(len, chunks)), dtype=np.uint8)
        end = len(whole)
        while chunks:  # each is freed once it is copied
            chunk = chunks.pop()
            whole[end - len(chunk) : end] = chunk
            end -= len(chunk)
    return arrays
