"""Reading and writing the format of the UAI inference competitions, which has no names."""

import math
import re

from pgm_core.errors import PgmError, listed, refuse_repeats
from pgm_core.factors.factor import Factor
from pgm_core.factors.model import Model, conditional_name
from pgm_core.factors.variable import Variable
from pgm_core.formats import agrum
from pgm_core.formats.reading import (
    Progress,
    at,
    check_counts,
    check_tables,
    numbers,
    refuse_zero_tables,
)
from pgm_core.formats.writing import check_writable, child_last, left_out, rows_of
from pgm_core.limits import MAX_AXES, Limits, check_limit


class Words:
    """A file's words, taken in turn. Line breaks mean nothing, and # starts a comment."""

    def __init__(self, text: str) -> None:
        self._words = re.sub(r"#[^\n]*+", "", text).split()
        self._taken = 0

    @property
    def left(self) -> int:
        return len(self._words) - self._taken

    def take(self, n: int, what: str) -> list[str]:
        if n > self.left:
            raise PgmError(f"The file ends before the end of {what}. Was it cut short?")
        self._taken += n
        return self._words[self._taken - n : self._taken]

    def integers(self, n: int, what: str) -> list[int]:
        words = self.take(n, what)
        for word in words:
            if not word.isdecimal() or len(word) > 100:
                raise PgmError(f"Expected a whole number for {what}, but found {word[:20]!r}.")
        return list(map(int, words))

    def integer(self, what: str) -> int:
        return self.integers(1, what)[0]


def read(text: str, limits: Limits, progress: Progress) -> Model:
    words = Words(text)
    (kind,) = words.take(1, "its first line")
    if kind.upper() not in ("MARKOV", "BAYES"):
        raise PgmError(f"A UAI file starts with MARKOV or BAYES, not with {kind[:20]!r}.")
    sizes, declared_scopes = _preamble(words, limits)
    scopes = agrum.uai_axes(text, declared_scopes)
    variables = [Variable(str(k), map(str, range(size))) for k, size in enumerate(sizes)]
    factors = []
    for k, scope in enumerate(scopes, start=1):
        what, needed = f"the table of factor {k}", math.prod(sizes[x] for x in scope)
        if (declared := words.integer(f"the size of {what}")) != needed:
            raise PgmError(
                f"Factor {k} declares {declared:,} entries, but its variables need {needed:,}. "
                "Or the table before it has too many or too few."
            )
        values = numbers(words.take(needed, what), needed, f"Factor {k}")
        factors.append(Factor([variables[x] for x in scope], values, f"f{k}"))
        progress(k / len(scopes))
    if words.left:
        raise PgmError(f"The file goes on after the last table, with {words.left:,} more words.")
    refuse_zero_tables(factors)
    model = _bayesian(factors, variables) if kind.upper() == "BAYES" else Model(factors, variables)
    if scopes != declared_scopes:
        model.notices = (agrum.REORDERED.format("the UAI format"),)
    return model


def write(model: Model) -> str:
    check_writable(model)
    index = {x: k for k, x in enumerate(model.variables)}
    factors = [child_last(f) for f in model.factors]
    lines = [
        "BAYES" if model.is_bayesian else "MARKOV",
        str(len(index)),
        " ".join(str(len(v.states)) for v in model.variables.values()),
        str(len(factors)),
        *(" ".join(map(str, [len(f.scope), *(index[x] for x in f.scope)])) for f in factors),
    ]
    for factor in factors:
        lines += ["", str(factor.size), *rows_of(factor.values, " ")]
    return "\n".join(lines) + "\n"


def notices(model: Model) -> list[str]:
    found = []
    variables = list(model.variables.values())
    if any(
        v.name != str(k) or v.states != tuple(map(str, range(len(v.states))))
        for k, v in enumerate(variables)
    ):
        numbered = listed((f"{k} is {v.name}" for k, v in enumerate(variables)), most=4)
        found.append(f"UAI has no names: it numbers variables and states from 0 ({numbered}).")
    if model.info.evidence:
        found.append("UAI keeps the evidence in a file of its own, which ends in .evid.")
    arrows = not model.is_bayesian and any(f.child for f in model.factors)
    more = ["which tables are conditional"] if arrows else []
    return found + left_out(model, "UAI", {"evidence"}, more)


def _preamble(words: Words, limits: Limits) -> tuple[list[int], list[list[int]]]:
    """The variables' numbers of states, and the factors' scopes."""
    n = words.integer("the number of variables")
    check_counts(limits, variables=n)
    sizes = words.integers(n, "the variables' numbers of states")
    check_counts(limits, states=sum(sizes))
    m = words.integer("the number of factors")
    check_counts(limits, factors=m)
    scopes = []
    for k in range(1, m + 1):
        what = f"the scope of factor {k}"
        width = words.integer(what)
        check_limit(width, MAX_AXES, f"Factor {k} has", "variables")
        scopes.append(words.integers(width, what))
        if width and max(scopes[-1]) >= n:
            raise PgmError(
                f"Factor {k} names the unknown variable {max(scopes[-1])}. "
                f"The variables are numbered from 0 to {n - 1}."
            )
    check_tables((math.prod(sizes[x] for x in scope) for scope in scopes), limits)
    return sizes, scopes


def _bayesian(factors: list[Factor], variables: list[Variable]) -> Model:
    """Each table is that of its last variable, given the others."""
    try:
        tables = []
        for k, f in enumerate(factors, start=1):
            with at(f"Factor {k}"):
                if not f.scope:
                    raise PgmError("It has no variable.")
                name = conditional_name(f.scope[-1], f.scope[:-1])
                tables.append(Factor(f.variables, f.values, name, f.scope[-1]))
        refuse_repeats((f.child for f in tables), "A table for variable")
        children = {f.child for f in tables}
        if missing := [v.name for v in variables if v.name not in children]:
            raise PgmError(f"The file has no table for variable {listed(missing)}.")
        return Model(tables, variables)
    except PgmError as error:
        raise PgmError(
            f"{error} If the tables are meant as plain factors, change BAYES to MARKOV."
        ) from None
