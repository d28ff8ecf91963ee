"""The steps from a network to its clique tree, by either of the lecture's methods."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pgm_core import CliqueTree, Model
from pgm_core.errors import LimitError
from pgm_core.inference.structure.construction import Construction
from pgm_core.inference.structure.moral_graph import Edge, marriages, moral_edges
from pgm_core.inference.structure.spanning_tree import Choice, cluster_graph, maximum_spanning_tree
from pgm_core.inference.structure.tree import Link
from pgm_lessons.cache import cached

METHODS = {"triangulation": "Triangulation", "elimination": "Variable elimination"}
PHASES = {
    "network": "Network",
    "moral": "Moral graph",
    "eliminate": "Eliminate",
    "sum": "Sum out",
    "cliques": "Maximal cliques",
    "weights": "Cluster graph",
    "span": "Spanning tree",
    "tree": "Clique tree",
}


class Step(NamedTuple):
    phase: str  # one of PHASES, or "chosen": after the learner's own k-th elimination
    k: int = 0  # which elimination, or which edge of the spanning tree


@dataclass(frozen=True)
class Story:
    built: Construction
    steps: list[Step]
    edges: list[Edge]  # of the moral graph
    married: list[Edge]
    factors_used: list[list[str]]
    weights: dict[Link, int]
    choices: list[Choice]

    @property
    def tree(self) -> CliqueTree:
        return self.built.tree

    @property
    def model(self) -> Model:
        return self.built.tree.model

    @cached_property
    def candidates(self) -> list[Link]:
        """The cluster graph's edges, in the order in which the spanning tree considers them."""
        considered = [edge for choice in self.choices for edge in (*choice.skipped, choice.edge)]
        heaviest_first = sorted(self.weights, key=lambda edge: (-self.weights[edge], edge))
        return list(dict.fromkeys([*considered, *heaviest_first]))

    def eliminated(self, step: Step) -> int:
        """How many eliminations this step has seen, its own included."""
        if step.phase in ("eliminate", "sum", "chosen"):
            return step.k + 1
        return 0 if step.phase in ("network", "moral") else len(self.built.steps)

    def cluster(self, step: Step) -> tuple[str, ...]:
        """Of the variable that this step eliminates, if it does."""
        return self.built.steps[step.k].cluster if step.phase in ("eliminate", "sum") else ()

    def taus(self, k: int) -> list[int]:
        """The earlier eliminations whose τ elimination k uses."""
        return [earlier for earlier, user in enumerate(self.built.used_by) if user == k]


@cached
def story_of(built: Construction, method: str) -> Story:
    tree, n = built.tree, len(built.steps)
    if method == "elimination":
        weights, choices = {}, []
        middle = [Step("sum", k) for k in range(n)]
    else:
        try:
            weights = cluster_graph(tree.cliques)
        except LimitError as error:
            raise LimitError(f"{error} Choose the method Variable elimination instead.") from None
        # Where weights tie, prefer variable elimination's edge: both methods end on one tree.
        choices = maximum_spanning_tree(tree.cliques, prefer=tree.edges)
        middle = [
            Step("moral"),
            *(Step("eliminate", k) for k in range(n)),
            Step("cliques"),
            Step("weights"),
            *(Step("span", k) for k in range(len(choices))),
        ]
    steps = [Step("network"), *middle, Step("tree")]
    edges, married = moral_edges(tree.model), marriages(tree.model)
    return Story(built, steps, edges, married, built.factors_used(), weights, choices)
