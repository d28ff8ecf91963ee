"""The names of a run's tables, for sentences and for formulas."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pgm_blocks.text import Rich, capped, literal, sub, tex
from pgm_core import Factor, Variable
from pgm_core.factors.model import conditional_name
from pgm_core.inference.variable_elimination import Plan
from pgm_lessons.variable_elimination.question import Question

LONGEST = 24  # characters between the brackets, before the rest gives way to dots
GREEK = {"τ": r"\tau", "ψ": r"\psi", "φ": r"\phi", "λ": r"\lambda", "P̃": r"\tilde{P}"}


class Name(NamedTuple):
    """Such as P(G | I, D) or τ_2(I, G). An argument is a variable, or a variable and its state."""

    symbol: str
    arguments: Sequence[Sequence[str]] = ()
    number: int | None = None
    bar: int = 0  # if not 0, the arguments from this one on are conditions

    @property
    def short(self) -> Rich:
        return literal(self.symbol) if self.number is None else sub(self.symbol, self.number)

    @property
    def brief(self) -> "Name":
        """Without the brackets, if the number tells it from the others."""
        return self if self.number is None else self._replace(arguments=())

    @property
    def text(self) -> Rich:
        return self.short + self._brackets([literal("=".join(a)) for a in self._shown], " | ", "…")

    @property
    def formula(self) -> str:
        symbol = GREEK.get(self.symbol) or tex(self.symbol)
        index = "" if self.number is None else f"_{{{self.number}}}"
        words = ["{=}".join(map(tex, argument)) for argument in self._shown]
        return symbol + index + self._brackets(words, r" \mid ", r"\ldots")

    @property
    def _shown(self) -> Sequence[Sequence[str]]:
        length = 0
        for k, argument in enumerate(self.arguments):
            length += len("=".join(argument)) + 2
            if k and length > LONGEST:
                return self.arguments[:k]
        return self.arguments

    def _brackets(self, words: list[str], bar: str, dots: str) -> str:
        words += [dots] if len(words) < len(self.arguments) else []
        parts = [words[: self.bar], words[self.bar :]] if self.bar else [words]
        return f"({bar.join(', '.join(part) for part in parts if part)})" if words else ""


def over(symbol: str, variables: Iterable[Variable], number: int | None = None) -> Name:
    return Name(symbol, [[v.name] for v in variables], number)


def of_factor(f: Factor, seen: dict[str, str]) -> Name:
    """One of the model's factors, with the observed states in its brackets."""
    name, parents = str(f.name), [x for x in f.scope if x != f.child]
    if f.child and name == conditional_name(f.child, parents):
        return Name("P", _arguments([f.child, *parents], seen), bar=1)
    return Name(name.removesuffix(f"({', '.join(f.scope)})") or name, _arguments(f.scope, seen))


def of_tables(q: Question, plan: Plan) -> list[Name]:
    """The plan's factors, and then each τ."""
    seen = q.seen
    names = [of_factor(f, seen) for f in q.model.factors]
    for f in plan.factors[len(names) :]:
        names.append(Name("1" if f.scope[0] in seen else "λ", _arguments(f.scope, seen)))
    return names + [over("τ", step.kept, k) for k, step in enumerate(plan.steps, start=1)]


def asked(q: Question) -> Name:
    """P(J | e), or P(e) if no variable is asked about."""
    return Name("P", _with_evidence(q), bar=len(q.query) if q.evidence else 0)


def unnormalised(q: Question) -> Name:
    """P(J, e), with a tilde unless the model is a Bayesian network."""
    if not q.query and not q.model.is_bayesian:
        return Name("Z", _with_evidence(q))
    return Name("P" if q.model.is_bayesian else "P̃", _with_evidence(q))


def of_round(psi: Name, inputs: Sequence[Name], tau: Name, x: str) -> list[str]:
    """The product and the sum. If they are long, ψ and τ go without their brackets."""
    if sum(len(name.text) for name in [psi, *inputs[:4], tau]) > 4 * LONGEST:
        psi, tau, inputs = psi.brief, tau.brief, [name.brief for name in inputs]
    return [
        f"{psi.formula} = {product(inputs)}",
        rf"{tau.formula} = \textstyle\sum_{{{tex(x)}}} {psi.brief.formula}",
    ]


def product(names: Sequence[Name], most: int = 4) -> str:
    return r" \cdot ".join(capped([n.formula for n in names[: most + 1]], most, r"\cdots")) or "1"


def _with_evidence(q: Question) -> list[list[str]]:
    return [[x] for x in [*q.query, *(["e"] if q.evidence else [])]]


def _arguments(names: Iterable[str], seen: dict[str, str]) -> list[list[str]]:
    return [[x, seen[x]] if x in seen else [x] for x in names]
