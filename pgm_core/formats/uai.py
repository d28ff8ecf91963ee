"""Reading and writing the format of the UAI inference competitions, which has no names."""

import math

import numpy as np

from pgm_core.errors import PgmError, listed
from pgm_core.factors.factor import Factor
from pgm_core.factors.model import Model
from pgm_core.formats import agrum, uai_bayes
from pgm_core.formats.reading import (
    Progress,
    check_counts,
    check_tables,
    numbers,
    refuse_zero_tables,
)
from pgm_core.formats.words import Words, numbered_variable
from pgm_core.formats.writing import check_writable, child_last, left_out, rows_of
from pgm_core.limits import MAX_AXES, Limits, check_limit


def read(text: str, limits: Limits, progress: Progress) -> Model:
    words = Words(text)
    (kind,) = words.take(1, "its first line")
    if kind.upper() not in ("MARKOV", "BAYES"):
        raise PgmError(f"A UAI file starts with MARKOV or BAYES, not with {kind[:20]!r}.")
    sizes, declared_scopes = _preamble(words, limits)
    scopes = agrum.uai_axes(text, declared_scopes)
    variables = [numbered_variable(k, size) for k, size in enumerate(sizes)]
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
    words.refuse_more()
    refuse_zero_tables(factors)
    model = (uai_bayes.network if kind.upper() == "BAYES" else Model)(factors, variables)
    if scopes != declared_scopes:
        model.notices += (agrum.REORDERED.format("the UAI format"),)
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
        lines += ["", str(factor.size), *map(_without_exponents, rows_of(factor.values, " "))]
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


def _without_exponents(row: str) -> str:
    """pgmpy refuses 1e-07."""
    if "e" not in row:
        return row
    return " ".join(np.format_float_positional(float(word), trim="0") for word in row.split())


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
