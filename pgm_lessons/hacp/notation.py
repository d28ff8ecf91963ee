"""Classes written with logical and counting variables, as in Sal(E) and #E[Com(E)]."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from pgm_blocks.layout.geometry import shortened
from pgm_core.lifting.compression import Lifted
from pgm_core.lifting.parfactors import Atom, LogVar, parfactor_graph

LETTERS = "EMKLN"  # for a class's first logvar, its second, and so on
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Notation:
    """Names for the logvars and the classes, as plain text."""

    def __init__(self, lifted: Lifted) -> None:
        graph = parfactor_graph(lifted)
        self.classes, self.parfactors = lifted.variable_classes, graph.parfactors
        atoms = [(f, atom) for f, atoms in enumerate(self.parfactors) for atom in atoms or ()]
        self.counting = [(f, atom) for f, atom in atoms if atom.counted]  # with its factor class
        self.logvars = {c: graph.logvars(c) for c in sorted({a.variable_class for _, a in atoms})}
        self.letters = _letters(self.logvars.values())
        stems = {c: (_stem(self.classes[c]), tuple(vs)) for c, vs in self.logvars.items()}
        uses = Counter(stems.values())
        self.stems = {c: key[0] for c, key in stems.items() if uses[key] == 1}

    def variable(self, c: int) -> str:
        names = self.classes[c]
        if not self.logvars.get(c):
            return with_size(shortened(names[0]), len(names))
        return f"{shortened(self.stems.get(c, names[0]))}({self.listed(self.logvars[c])})"

    def atom(self, atom: Atom) -> str:
        text = self.variable(atom.variable_class)
        return f"#{self.listed(atom.counted)}[{text}]" if atom.counted else text

    def domains(self, atoms: Iterable[Atom]) -> str:
        logvars = sorted({v for c, _ in atoms for v in self.logvars[c]})
        return ", ".join(f"|{self.letters[v]}| = {v.size:,}" for v in logvars)

    def listed(self, logvars: Iterable[LogVar]) -> str:
        return ", ".join(self.letters[v] for v in logvars)


def with_size(name: str, size: int) -> str:
    return f"{name} ×{size:,}" if size > 1 else name


def _letters(classes: Iterable[Sequence[LogVar]]) -> dict[LogVar, str]:
    """Logvars that would share a letter are numbered."""
    letters = {v: LETTERS[k % len(LETTERS)] for logvars in classes for k, v in enumerate(logvars)}
    total, so_far = Counter(letters.values()), Counter[str]()
    for v, letter in letters.items():
        so_far[letter] += 1
        if total[letter] > 1:
            letters[v] += str(so_far[letter]).translate(_SUBSCRIPTS)
    return letters


def _stem(names: Sequence[str]) -> str:
    """What the names share once their numbers are gone, or else the first of them."""
    stem, *others = {re.sub(r"[\d._ ]{1,20}$", "", name) for name in names}
    return stem if stem and not others else names[0]
