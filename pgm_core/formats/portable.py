"""A model with the same posteriors, whose file pyAgrum and pgmpy read as it is meant."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import reduce
from operator import mul

import numpy as np

from pgm_core.errors import joined, listed
from pgm_core.factors.factor import Factor, table_size
from pgm_core.factors.model import Model
from pgm_core.factors.variable import Variable
from pgm_core.formats import other_tools
from pgm_core.formats.other_tools import Pitfalls, Tools
from pgm_core.formats.reading import check_tables
from pgm_core.formats.renaming import with_plain_names
from pgm_core.formats.writing import NOT_XML, Adapted, check_writable
from pgm_core.limits import DEFAULT_LIMITS


def adapted(model: Model, tools: Tools) -> Adapted:
    check_writable(model)
    if tools is other_tools.UAI and not other_tools.cautions(model, tools):
        return model, []
    first = [_as_markov_network] if tools is other_tools.UAI else [_renamed, _without_awkward_texts]
    labelled = bool(model.info.labels)
    notices: list[str] = []
    for step in (*first, _with_two_states):
        model, changes = step(model, tools.values())
        notices += changes
    if tools is other_tools.BIF and not labelled:  # it has no room for the old names
        model = Model(model.factors, model.variables, info=replace(model.info, labels={}))
    return model, notices


def _finder(pitfalls: Collection[Pitfalls], key: str) -> Callable[[str], object]:
    return re.compile("|".join([NOT_XML.pattern, *(getattr(p, key) for p in pitfalls)])).search


def _renamed(model: Model, pitfalls: Collection[Pitfalls]) -> Adapted:
    awkward = {x for p in pitfalls for x in other_tools.awkward_variables(model, p)}
    in_variable = _finder(pitfalls, "variable")
    return with_plain_names(
        model, lambda x: x in awkward or in_variable(x), _finder(pitfalls, "state")
    )


def _without_awkward_texts(model: Model, pitfalls: Collection[Pitfalls]) -> Adapted:
    info, dropped = model.info, []
    for key in ("title", "description"):
        if _finder(pitfalls, key)(getattr(info, key)):
            info = replace(info, **{key: ""})  # type: ignore[arg-type]
            dropped.append(f"the {key}")
    in_label = _finder(pitfalls, "label")
    labels = {x: label for x, label in info.labels.items() if not in_label(label)}
    if others := [x for x in info.labels if x not in labels]:
        dropped.append(f"the label of {listed(others, most=2)}")
    notices = [f"It goes without {joined(dropped)}."] if dropped else []
    return Model(model.factors, model.variables, info=replace(info, labels=labels)), notices


def _as_markov_network(model: Model, _: Collection[Pitfalls]) -> Adapted:
    """One table for each set of variables, and a neighbour for each variable.

    With the highest number first in each scope, pyAgrum's order is the format's.
    """
    variables = list(model.variables.values())
    index = {x: k for k, x in enumerate(model.variables)}
    lone = other_tools.unjoined(model)
    pairs = [list({variables[index[x] - 1], model.variables[x]}) for x in lone]
    check_tables(map(table_size, pairs), DEFAULT_LIMITS)
    groups: dict[tuple[str, ...], list[Factor]] = {}
    for f in [*model.factors, *(Factor(pair, np.ones(table_size(pair))) for pair in pairs)]:
        groups.setdefault(tuple(sorted(f.scope, key=lambda x: -index[x])), []).append(f)
    constants = groups.pop((), [])
    next(iter(groups.values())).extend(constants)
    products = [reduce(mul, group).marginal(scope) for scope, group in groups.items()]
    check_writable(Model(products))
    factors = [Factor(f.variables, f.values) for f in products]
    lost = "the arrows and the tables' names" if model.arrows else "the tables' names"
    notice = f"It becomes a Markov network with the same posteriors, without {lost}."
    return Model(factors, variables, info=model.info), [notice]


def _with_two_states(model: Model, pitfalls: Collection[Pitfalls]) -> Adapted:
    single = [x for x, v in model.variables.items() if len(v.states) == 1]
    if not single or not any(p.needs_two_states for p in pitfalls):
        return model, []
    variables = dict(model.variables)
    for x in single:
        (state,) = variables[x].states
        variables[x] = Variable(x, [state, "1" if state == "0" else f"not_{state}"])
    scopes = [[variables[x] for x in f.scope] for f in model.factors]
    check_tables(map(table_size, scopes), DEFAULT_LIMITS)
    factors = []
    for f, scope in zip(model.factors, scopes, strict=True):
        values = f.values
        for axis, v in enumerate(f.variables):
            if len(v.states) == 1:
                is_parent = f.child not in (None, v.name)  # then its rows must still sum to 1
                values = np.concatenate([values, values * is_parent], axis)
        factors.append(Factor(scope, values, f.name, f.child))
    notice = f"A second state, which is impossible, is added to {listed(single, most=3)}."
    return Model(factors, variables, info=model.info), [notice]
