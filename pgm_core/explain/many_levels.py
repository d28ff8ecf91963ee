"""Several levels of a hierarchy at once, for models with many small tables.

There the time goes into walking the tree, and not into arithmetic. So every table gets a last axis
with an entry for each level, and one walk serves them all. All tables are logarithms.
"""

from collections.abc import Sequence

import numpy as np

from pgm_core.explain.class_history import ClassHistory
from pgm_core.factors.model import Evidence
from pgm_core.factors.scaled_arrays import Array
from pgm_core.inference.passing.calibration import check_possible
from pgm_core.inference.passing.schedule import default_root, upward_pass
from pgm_core.inference.structure.tree import CliqueTree
from pgm_core.lifting.levels import Hierarchy
from pgm_core.lifting.symmetry import aligned, by_shape

Tables = dict[int, Array]  # one for each clique


class ManyLevels:
    def __init__(self, levels: Hierarchy, history: ClassHistory, tree: CliqueTree) -> None:
        self.model, self.history, self.tree = levels.model, history, tree
        factors = self.model.factors
        # All cliques list their variables in one order, so a message needs no transposing.
        self.cliques = {i: sorted(names) for i, names in tree.cliques.items()}
        self.shapes = {i: self._spread(i, names)[:-1] for i, names in self.cliques.items()}
        self.root = default_root(tree)
        self.upward = [
            (i, j, self._axes(i, j), self._axes(j, i), self._shape(j, i), self._shape(i, j))
            for i, j in upward_pass(tree, self.root)
        ]
        # A merge turns whole groups, so the top level's alignment holds at every level.
        members = sorted(m for group in levels.groups(len(levels.epsilons) - 1) for m in group)
        tables = [aligned(factors, m) for m in members]
        self.families = [
            (
                family,
                np.array([tables[k] for k in family]),
                np.array([factors[k].log_values.transpose(members[k].axes) for k in family]),
            )
            for family in by_shape(tables)
        ]
        self.places = []
        for f, (_, axes) in zip(factors, members, strict=True):
            i, scope = tree.assignment[str(f.name)], [f.scope[axis] for axis in axes]
            turn = (*sorted(range(len(scope)), key=scope.__getitem__), len(scope))
            self.places.append((i, turn, self._spread(i, scope)))

    def certified(self, levels: Sequence[int]) -> list[float]:
        """tanh(D/4), as in `lifting.certificate`."""
        terms = []
        for (_, _, own), new in zip(self.families, self._averaged(levels), strict=True):
            old = own[..., None]
            with np.errstate(invalid="ignore"):
                both = np.concatenate([new - old, old - new], axis=-1)
            terms.append(np.where(old == -np.inf, old, both))
        tables = self._potentials(terms)
        self._collect(tables, np.maximum)
        up, down = tables[self.root].reshape(-1, 2, len(levels)).max(axis=0)
        check_possible(float(up.min()), None)
        return [float(x) for x in np.tanh(np.maximum(up + down, 0) / 4)]

    def marginals(self, levels: Sequence[int], evidences: Sequence[Evidence]) -> Array:
        """P(X = x | e), with a row per evidence, variable and state, and a column per level."""
        runs, n = len(evidences), len(levels)
        tables = self._potentials([np.tile(t, runs) for t in self._averaged(levels)])
        for run, evidence in enumerate(evidences):
            for finding in self.model.indicators(evidence):
                i = next(self.tree.homes(finding.scope))
                weights = finding.log_values.reshape(self._spread(i, finding.scope))
                tables[i][..., run * n : (run + 1) * n] += weights
        sent = self._collect(tables, np.logaddexp)
        for run, evidence in enumerate(evidences):
            check_possible(float(tables[self.root][..., run * n].max()), evidence)
        for (i, j, _, gone, _, shape), up in zip(self.upward[::-1], sent[::-1], strict=True):
            total = np.logaddexp.reduce(tables[j], gone)
            tables[i] += (total - np.where(up == -np.inf, 0, up)).reshape(shape)  # 0/0 = 0

        homes = {
            x: i for i in sorted(tables, key=lambda i: -tables[i].size) for x in self.cliques[i]
        }
        found = []
        for x in self.model.variables:
            others = tuple(k for k, y in enumerate(self.cliques[homes[x]]) if y != x)
            logs = np.logaddexp.reduce(tables[homes[x]], others)
            found.append(logs - np.logaddexp.reduce(logs))
        rows = np.exp(np.concatenate(found)).reshape(-1, runs, n)
        return np.asarray(rows.transpose(1, 0, 2).reshape(-1, n))

    def _averaged(self, levels: Sequence[int]) -> list[Array]:
        """For each family of one shape, the mean of each table's class, at each level."""
        colours, found = [self.history.factor_colours(level) for level in levels], []
        for family, values, logs in self.families:
            flat, stack = values.reshape(len(family), -1), []
            for colour in colours:
                _, first, of, size = np.unique(colour[family], True, True, True)
                # The mean difference from the class's first table: equal entries stay as they are.
                shift = np.zeros((len(first), flat.shape[1]))
                np.add.at(shift, of, (flat - flat[first[of]]) / size[of, None])
                mean = (flat[first] + shift)[of].reshape(values.shape)
                with np.errstate(divide="ignore"):
                    stack.append(np.where(mean == values, logs, np.log(mean)))
            found.append(np.stack(stack, axis=-1))
        return found

    def _potentials(self, terms: Sequence[Array]) -> Tables:
        width = terms[0].shape[-1]
        tables = {i: np.zeros((*shape, width)) for i, shape in self.shapes.items()}
        for (family, _, _), stack in zip(self.families, terms, strict=True):
            for k, term in zip(family, stack, strict=True):
                i, turn, shape = self.places[k]
                tables[i] += term.transpose(turn).reshape(shape)
        return tables

    def _collect(self, tables: Tables, add: np.ufunc) -> list[Array]:
        """The upward pass, in place. Returns its messages."""
        sent = []
        for i, j, gone, _, shape, _ in self.upward:
            sent.append(add.reduce(tables[i], gone))
            tables[j] += sent[-1].reshape(shape)
        return sent

    def _axes(self, i: int, j: int) -> tuple[int, ...]:
        """Those of clique i that j lacks."""
        return tuple(k for k, x in enumerate(self.cliques[i]) if x not in self.cliques[j])

    def _shape(self, i: int, j: int) -> tuple[int, ...]:
        return self._spread(i, self.cliques[j])

    def _spread(self, i: int, scope: Sequence[str]) -> tuple[int, ...]:
        """The shape in which a table over the scope broadcasts against clique i's."""
        variables = self.model.variables
        return (*(len(variables[x].states) if x in scope else 1 for x in self.cliques[i]), -1)
