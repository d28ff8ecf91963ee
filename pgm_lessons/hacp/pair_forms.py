"""Classes that need a constraint, as in φ(Smokes(X), Smokes(Y)) for X ≠ Y. All is plain text."""

from collections import defaultdict

from pgm_blocks.layout.geometry import shortened
from pgm_core import ParfactorModel
from pgm_core.lifting.compression import Lifted
from pgm_core.parfactors.atoms import Argument
from pgm_core.parfactors.parfactor import Parfactor


class PairForms:
    sentence = (
        "**The parfactor graph.** A factor stands for one copy for each choice of objects. With "
        "X ≠ Y, that is each pair of different objects, in either order."
    )

    def __init__(self, lifted: Lifted, model: ParfactorModel) -> None:
        self._parfactors: dict[int, list[Parfactor]] = defaultdict(list)
        self._uses: dict[tuple[int, int], list[Argument]] = defaultdict(list)
        self._atoms: dict[int, str] = {}
        number = {relation: c for c, relation in enumerate(model.relations.values())}
        for g in model.parfactors:
            f = model.class_of[g.name]
            self._parfactors[f].append(g)
            for a in g.arguments:
                self._atoms.setdefault(c := number[a.atoms[0].relation], str(a.uncounted))
                if f < len(lifted.members):  # the others are for variables in no factor
                    self._uses[f, c].append(a)

    def variable(self, c: int) -> str:
        return shortened(self._atoms[c])

    def parfactor(self, f: int, symbol: str) -> str:
        forms = (f"{symbol} {str(g).removeprefix(g.name)}" for g in self._parfactors[f])
        return "; ".join(dict.fromkeys(forms))

    def constraint(self, f: int) -> str:
        return shortened("; ".join({g.constraint: 0 for g in self._parfactors[f] if g.constraint}))

    def domains(self, f: int) -> str:
        sizes = {f"|{x}| = {x.cell.size:,}": 0 for g in self._parfactors[f] for x in g.logvars}
        return ", ".join(sizes)

    def edges(self) -> dict[tuple[int, int], str]:
        """By factor class and variable class: a count, or the several ways in which it is used."""
        labels = {}
        for edge, uses in self._uses.items():
            ways = {"#" if a.counted else ", ".join(map(str, a.terms)): 0 for a in uses}
            labels[edge] = "; ".join(ways) if len(ways) > 1 or "#" in ways else ""
        return labels
