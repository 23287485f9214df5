"""A GerryChain run beside the exact distribution of seats. It needs the extra `redistricting`.

ReCom, GerryChain's usual chain, favours compact districts by design. The plot shows how far that moves the
seats from those of a plan that is drawn uniformly from all valid ones.
"""

import argparse
import warnings
from collections import Counter
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np
from gerrychain import Election, Graph, MarkovChain, Partition
from gerrychain.accept import always_accept
from gerrychain.constraints import contiguous
from gerrychain.proposals import recom
from gerrychain.tree import BipartitionWarning
from gerrychain.updaters import Tally
from matplotlib.figure import Figure

import tilery

DISTRICTS, TOLERANCE = 4, 0.05

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path, help="where the plot goes")
parser.add_argument("--steps", type=int, default=5000, help="the length of the run")
arguments = parser.parse_args()
arguments.folder.mkdir(parents=True, exist_ok=True)

# A made-up county of 30 precincts, in which the first party is strongest around a town in one corner.
county, rng = nx.triangular_lattice_graph(5, 8), np.random.default_rng(1)
for _, precinct in county.nodes(data=True):
    people = int(rng.integers(8, 13)) * 100
    first = round(people * (0.25 + 0.55 * np.exp(-(np.hypot(*precinct["pos"]) ** 2) / 9)))
    precinct.update(people=people, first=first, second=people - first)
county = nx.convert_node_labels_to_integers(county)

plans = tilery.tilings(county, regions=DISTRICTS, weights="people", tolerance=TOLERANCE, votes="first,second")
exact, start = plans.count_by("seats"), plans.sample(seed=1)

updaters = {"population": Tally("people", alias="population"), "vote": Election("vote", ["first", "second"])}
target = sum(start.sizes) / DISTRICTS
chain = MarkovChain(
    partial(recom, pop_col="people", pop_target=target, epsilon=TOLERANCE),
    [contiguous],
    always_accept,
    Partition(Graph.from_networkx(county), start.assignment, updaters),
    arguments.steps,
    rng=1,
)
warnings.simplefilter("ignore", BipartitionWarning)  # On so few precincts, many trees have no even cut.
run = Counter(partition["vote"].seats("first") for partition in chain)

seats = np.array(sorted(exact.keys() | run.keys()))
shares = {
    f"All {plans.count:,} plans": [exact.get(number, 0) / plans.count for number in seats],
    f"{arguments.steps:,} steps of ReCom": [run[number] / arguments.steps for number in seats],
}
figure = Figure(figsize=(9, 3.6), layout="constrained")
left, right = figure.subplots(1, 2)
start.plot(left, labels="sizes")
left.set_title("A uniform plan")
for offset, (label, heights) in zip((-0.2, 0.2), shares.items(), strict=True):
    right.bar(seats + offset, heights, 0.4, label=label)
    print(
        f"{label}: "
        + ", ".join(f"{share:.1%} with {number}" for number, share in zip(seats, heights, strict=True))
    )
right.set(xticks=seats, ylim=(0, 1.05), xlabel="Seats of the first party", ylabel="Share of plans")
right.legend()
figure.savefig(arguments.folder / "seats.png", dpi=100)
