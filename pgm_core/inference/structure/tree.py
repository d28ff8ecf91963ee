"""Clique trees: structure only, so that the cost is known before any table exists."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from numbers import Integral

from pgm_core.drawing import Drawable
from pgm_core.errors import PgmError, listed, refuse_repeats
from pgm_core.factors.factor import table_size
from pgm_core.factors.model import Model
from pgm_core.factors.variable import Variable
from pgm_core.inference.structure.tree_checks import find_fault, is_tree
from pgm_core.limits import Limits, check_limit

Link = tuple[int, int]

_WHOLE = (int, Integral)  # isinstance is ten times as fast when int comes first


def link(i: int, j: int) -> Link:
    """The undirected edge i–j, with the lower id first."""
    return (i, j) if i < j else (j, i)


class CliqueTree(Drawable):
    """A tree of cliques with family preservation and running intersection, or an error.

    >>> import pgm_core as pgm
    >>> a, b, c = (pgm.Variable(x, ["yes", "no"]) for x in "ABC")
    >>> model = pgm.Model([pgm.Factor([a, b], [1, 2, 3, 4]), pgm.Factor([b, c], [5, 6, 7, 8])])
    >>> tree = pgm.CliqueTree(model, {1: ["A", "B"], 2: ["B", "C"]}, [(1, 2)])
    >>> tree.sepset(1, 2), tree.assignment
    (('B',), {'f1': 1, 'f2': 2})
    """

    def __init__(
        self,
        model: Model,
        cliques: Mapping[int, Iterable[str]],
        edges: Iterable[Sequence[int]],
        assignment: Mapping[str, int] | None = None,
    ) -> None:
        self.model = model
        self.cliques: Mapping[int, tuple[str, ...]] = _checked_cliques(model, cliques)
        self.edges = tuple(self._checked_edge(edge) for edge in edges)
        self.sizes = {i: table_size(self.variables(names)) for i, names in self.cliques.items()}
        self.neighbours: dict[int, list[int]] = {i: [] for i in self.cliques}
        self._sepsets: dict[Link, tuple[str, ...]] = {}
        alike: dict[tuple[str, ...], tuple[str, ...]] = {}  # a hub's equal sepsets are one object
        for i, j in sorted([link(i, j) for i, j in self.edges]):
            self.neighbours[i].append(j)
            self.neighbours[j].append(i)
            sepset = self.shared(i, j)
            self._sepsets[i, j] = self._sepsets[j, i] = alike.setdefault(sepset, sepset)
        self._by_size = sorted(self.cliques, key=lambda i: (self.sizes[i], -i))
        self._holding: dict[str, list[int]] = {x: [] for x in model.variables}
        for i in self._by_size:
            for x in self.cliques[i]:
                self._holding[x].append(i)
        self._check()

        self.assignment = self._assigned(assignment or {})  # α: factor name -> clique
        if missing := [x for x, ids in self._holding.items() if not ids]:
            raise PgmError(f"No clique holds {listed(missing)}; every variable needs one.")

    @property
    def width(self) -> int:
        """The number of variables in the largest clique, less one."""
        return max(map(len, self.cliques.values())) - 1

    @property
    def total_size(self) -> int:
        """The number of entries in all the cliques' tables."""
        return sum(self.sizes.values())

    @property
    def messages(self) -> list[Link]:
        """Both directions of every edge."""
        return [(i, j) for i, around in self.neighbours.items() for j in around]

    def check_size(self, limits: Limits) -> None:
        check_limit(self.total_size, limits.tree_entries, "The clique tree needs", "table entries")

    def variables(self, names: Iterable[str]) -> list[Variable]:
        return list(map(self.model.variable, names))

    def shared(self, i: int, j: int) -> tuple[str, ...]:
        """C_i ∩ C_j, for any two cliques."""
        return tuple(filter(self.cliques[j].__contains__, self.cliques[i]))

    def sepset(self, i: int, j: int) -> tuple[str, ...]:
        """S_ij = C_i ∩ C_j, for neighbours."""
        if type(i) is type(j) is int and (i, j) in self._sepsets:
            return self._sepsets[i, j]
        self.check_id(i)
        self.check_id(j)
        if (i, j) not in self._sepsets:
            raise PgmError(
                f"Cliques {i} and {j} are not neighbours, and messages travel along edges. "
                f"The neighbours of {i} are: {listed(self.neighbours[i]) or 'none'}."
            )
        return self._sepsets[i, j]

    def holding(self, x: str) -> Sequence[int]:
        """The cliques that hold a variable, smallest first; ties go to the highest id."""
        return self._holding[x]

    def homes(self, names: Sequence[str]) -> Iterator[int]:
        """The cliques that hold all these variables, in the same order."""
        candidates = min(map(self._holding.__getitem__, names), key=len, default=self._by_size)
        wanted = set(names)
        return (i for i in candidates if wanted.issubset(self.cliques[i]))

    def home(self, names: Sequence[str]) -> int | None:
        """The first of `homes`, which is the smallest; None if there is none."""
        if len(names) == 1 and (holding := self._holding[names[0]]):
            return holding[0]
        return next(self.homes(names), None)

    def check_id(self, i: int) -> None:
        if not isinstance(i, _WHOLE) or i not in self.cliques:
            raise PgmError(f"There is no clique {i!r}. The cliques are {listed(self.cliques)}.")

    def __repr__(self) -> str:
        cliques = listed(f"{i}{{{','.join(names)}}}" for i, names in self.cliques.items())
        return f"<CliqueTree {cliques}>"

    def _check(self) -> None:
        """In a tree, the k cliques that hold x are connected if k - 1 sepsets hold it too."""
        joins = sum([len(self._sepsets[edge]) for edge in self.edges])
        needed = sum([len(ids) - 1 for ids in self._holding.values() if ids])
        valid = is_tree(self.neighbours) and joins == needed
        if not valid and (fault := find_fault(self.cliques, self.edges)):
            raise PgmError(fault.message)

    def _checked_edge(self, edge: Sequence[int]) -> Link:
        try:
            i, j = edge
        except (TypeError, ValueError):
            raise PgmError(f"An edge is a pair of clique ids, not {edge!r}.") from None
        self.check_id(i)
        self.check_id(j)
        return i, j

    def _assigned(self, given: Mapping[str, int]) -> dict[str, int]:
        """Family preservation: every factor goes to a clique that holds its whole scope."""
        names = self.model.factor_names
        if unknown := sorted(given.keys() - set(names), key=str):
            raise PgmError(f"The assignment names {listed(unknown)}: there is no such factor.")
        assignment = {}
        for name, f in zip(names, self.model.factors, strict=True):
            i = given[name] if name in given else self.home(f.scope)
            if i is None:
                raise PgmError(
                    f"Family preservation fails: no clique holds all of {listed(f.scope)}, "
                    f"so the factor {name} has nowhere to go."
                )
            if name in given:
                self.check_id(i)
                if lacking := [x for x in f.scope if x not in self.cliques[i]]:
                    raise PgmError(f"Clique {i} cannot hold {name}: it lacks {listed(lacking)}.")
            assignment[name] = i
        return assignment


def _checked_cliques(
    model: Model, cliques: Mapping[int, Iterable[str]]
) -> dict[int, tuple[str, ...]]:
    if not (isinstance(cliques, Mapping) and cliques):
        raise PgmError("Give the cliques by number, as in {1: ['C', 'D'], 2: ['D', 'I', 'G']}.")
    for i in cliques:
        if not isinstance(i, _WHOLE):
            raise PgmError(f"A clique's id is a whole number, not {i!r}.")
    checked = {i: tuple([model.variable(x).name for x in cliques[i]]) for i in sorted(cliques)}
    for i, names in checked.items():
        if len(set(names)) < len(names):
            refuse_repeats(names, f"In clique {i}, the variable")
    return checked
