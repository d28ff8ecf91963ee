"""What both message-passing algorithms share: initial potentials, and who has heard from whom."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self, TypeVar

from rpds import HashTrieMap, HashTrieSet

from pgm_core.factors.factor import Factor, ones, product
from pgm_core.factors.model import Evidence, Model
from pgm_core.inference.structure.tree import CliqueTree, Link

K = TypeVar("K")
Marginalise = Callable[[Factor, Sequence[str]], Factor]  # keep these variables, by sum or by max


def assigned_factors(
    model: Model, tree: CliqueTree, evidence: Evidence | None
) -> dict[int, list[Factor]]:
    """The factors of each clique. Evidence is one more factor, so the tree keeps its shape."""
    assigned: dict[int, list[Factor]] = {i: [] for i in tree.cliques}
    for name, factor in zip(model.factor_names, model.factors, strict=True):
        assigned[tree.assignment[name]].append(factor)
    for observation in model.indicators(evidence):
        assigned[evidence_home(tree, *observation.scope)].append(observation)
    return assigned


def evidence_home(tree: CliqueTree, x: str) -> int:
    """The clique that takes evidence on x: the smallest that holds it."""
    return tree.holding(x)[0]


def potential(tree: CliqueTree, i: int, factors: Iterable[Factor]) -> Factor:
    """The product of a clique's factors, as a table over all its variables."""
    return product(ones(tree.variables(tree.cliques[i])), factors)


def initial_potentials(
    model: Model, tree: CliqueTree, evidence: Evidence | None
) -> dict[int, Factor]:
    """ψ_i = Π_{φ: α(φ) = i} φ"""
    assigned = assigned_factors(model, tree, evidence)
    return {i: potential(tree, i, factors) for i, factors in assigned.items()}


class Progress(NamedTuple):
    """The informed messages so far.

    A message i→j is informed if i already had informed messages from all its other neighbours.
    Having merely heard from them is not enough: they may have spoken too early.
    """

    tree: CliqueTree
    informed: HashTrieSet[Link] = HashTrieSet()
    received: HashTrieMap[int, int] = HashTrieMap()  # clique -> how many

    def is_ready(self, i: int, j: int) -> bool:
        """Whether a message from i to j would be informed."""
        from_others = self.received.get(i, 0)
        if (j, i) in self.informed:
            from_others -= 1
        return from_others == len(self.tree.neighbours[i]) - 1

    def is_informed(self, i: int) -> bool:
        """Whether clique i has an informed message from every neighbour."""
        return self.received.get(i, 0) == len(self.tree.neighbours[i])

    @property
    def is_finished(self) -> bool:
        """Whether every clique is informed."""
        return len(self.informed) == 2 * len(self.tree.edges)

    def waiting_for(self, i: int, j: int) -> list[int]:
        """The neighbours that i must hear from before it is ready to send to j."""
        return [k for k in self.tree.neighbours[i] if k != j and (k, i) not in self.informed]

    def due(self) -> list[Link]:
        """The informed messages that could be sent now, and have not been."""
        return [m for m in self.tree.messages if m not in self.informed and self.is_ready(*m)]

    def after(self, i: int, j: int) -> Progress:
        if (i, j) in self.informed or not self.is_ready(i, j):
            return self
        received = self.received.insert(j, self.received.get(j, 0) + 1)
        return Progress(self.tree, self.informed.insert((i, j)), received)

    def without(self, messages: Iterable[Link]) -> Progress:
        """As if these informed messages had never been sent."""
        informed, received = self.informed, self.received
        for i, j in messages:
            informed, received = informed.remove((i, j)), received.insert(j, received[j] - 1)
        return Progress(self.tree, informed, received)


@dataclass(frozen=True, eq=False, repr=False)
class State(ABC):
    """A moment of a run. Sending gives a new state, which shares every unchanged table.

    >>> import pgm_core as pgm
    >>> a, b, c = (pgm.Variable(x, ["yes", "no"]) for x in "ABC")
    >>> model = pgm.Model([pgm.Factor([a, b], [1, 2, 3, 4]), pgm.Factor([b, c], [5, 6, 7, 8])])
    >>> state: pgm.State = pgm.start(model)
    >>> state.send(1, 2).send(2, 1).is_calibrated, state.is_calibrated
    (True, False)
    """

    progress: Progress

    marginalise = staticmethod(Factor.marginal)  # max-product takes the maximum instead

    @property
    def tree(self) -> CliqueTree:
        return self.progress.tree

    @abstractmethod
    def belief(self, i: int) -> Factor:
        """β_i, unnormalised."""

    @abstractmethod
    def ready(self) -> list[Link]:
        """The messages (i, j) that may be sent now."""

    @abstractmethod
    def send(self, i: int, j: int) -> Self:
        """The state after clique i has sent its message to clique j."""

    def run(self, schedule: Iterable[Link]) -> Iterator[Self]:
        """The state after each message of a schedule."""
        for i, j in schedule:
            self = self.send(i, j)  # rebinding self lets the first state's tables be freed
            yield self

    def after(self, schedule: Iterable[Link]) -> Self:
        """The state after a whole schedule. The ones before it are not kept."""
        last = deque(self.run(schedule), maxlen=1)
        return last[0] if last else self

    @property
    def beliefs(self) -> Mapping[int, Factor]:
        return Tables(self.tree.cliques, self.belief)

    @property
    def is_calibrated(self) -> bool:
        """Whether all neighbours agree on their sepsets. That can happen early, by luck."""
        beliefs, tree = dict(self.beliefs), self.tree
        return all(
            agree(beliefs[i], beliefs[j], tree.sepset(i, j), self.marginalise)
            for i, j in tree.edges
        )

    def __repr__(self) -> str:
        done, needed = len(self.progress.informed), 2 * len(self.tree.edges)
        return f"<{type(self).__name__} with {done} of {needed} informed messages>"


def agree(
    beta_i: Factor,
    beta_j: Factor,
    sepset: Sequence[str],
    marginalise: Marginalise = Factor.marginal,
) -> bool:
    """Σ_{C_i - S} β_i = Σ_{C_j - S} β_j"""
    return marginalise(beta_i, sepset).is_close(marginalise(beta_j, sepset))


class Tables(Mapping[K, Factor]):
    """A read-only mapping whose tables are fetched or computed when they are asked for."""

    def __init__(self, keys: Collection[K], table: Callable[[K], Factor]) -> None:
        self._keys, self._table = keys, table

    def __getitem__(self, key: K) -> Factor:
        if key not in self._keys:
            raise KeyError(key)
        return self._table(key)

    def __iter__(self) -> Iterator[K]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)
