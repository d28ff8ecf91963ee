"""Adding, renaming and removing a model's variables, states, edges and factors."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from pgm_core.editing import tables
from pgm_core.errors import PgmError, listed, refuse_repeats
from pgm_core.factors.factor import Factor, ones
from pgm_core.factors.model import Info, Model, StoredTree
from pgm_core.factors.variable import Variable
from pgm_core.formats.reading import check_declared
from pgm_core.inference.structure.moral_graph import moral_edges
from pgm_core.inference.structure.tree import CliqueTree
from pgm_core.limits import DEFAULT_LIMITS, Limits

T = TypeVar("T")
Changes = Mapping[Factor, Factor | None]  # None removes a factor

BESIDE = 110  # how far to the right of the stored positions a new variable goes


def add_variable(
    model: Model | None, new: Variable, directed: bool, limits: Limits = DEFAULT_LIMITS
) -> Model:
    """In a directed model, it starts with a uniform table. None is the model with no variable."""
    added = [tables.uniform(new)] if directed else []
    if model is None:
        return Model(added, [new])
    _check_free(model, new.name)
    variables = [*model.variables.values(), new]
    check_declared(variables, [f.variables for f in (*model.factors, *added)], limits)
    info = model.info
    if at := list(info.positions.values()):
        place = max(x for x, _ in at) + BESIDE, sum(y for _, y in at) / len(at)
        info = replace(info, positions={**info.positions, new.name: place})
    return _revised(model, {}, added, variables, info)


def change_variable(
    model: Model,
    name: str,
    new: Variable,
    limits: Limits = DEFAULT_LIMITS,
    origins: tables.Origins | None = None,
) -> Model:
    """Give a variable another name, or other states. Origins are needed only where in doubt."""
    old, info = model.variable(name), model.info
    if new.name != name:
        _check_free(model, new.name)
    if origins is None:
        origins, *others = tables.readings(old.states, new.states)
        if others:
            raise PgmError(f"That could rename states of {name}, or remove some and add others.")

    def swapped(variables: Iterable[Variable]) -> list[Variable]:
        return [new if v.name == name else v for v in variables]

    def renamed(names: Iterable[str]) -> list[str]:
        return [new.name if x == name else x for x in names]

    def rekeyed(items: Mapping[str, T]) -> dict[str, T]:
        return dict(zip(renamed(items), items.values(), strict=True))

    variables = swapped(model.variables.values())
    check_declared(variables, [swapped(f.variables) for f in model.factors], limits)
    became = dict(zip(origins, new.states, strict=True))
    evidence = {x: became.get(old.index(s)) if x == name else s for x, s in info.evidence.items()}
    cliques = {i: renamed(c) for i, c in info.tree.cliques.items()} if info.tree else {}
    info = replace(
        info,
        labels=rekeyed(info.labels),
        positions=rekeyed(info.positions),
        evidence=rekeyed({x: state for x, state in evidence.items() if state}),
        order=renamed(info.order),
        tree=info.tree and replace(info.tree, cliques=cliques),
    )
    changes = {
        f: tables.with_variable(f, old, new, origins) for f in model.factors if name in f.scope
    }
    return _revised(model, changes, (), variables, info)


def remove_variable(model: Model, name: str) -> Model | None:
    """Its own tables go with it, and the others lose an axis."""
    variables = [v for v in model.variables.values() if v.name != model.variable(name).name]
    changes = {
        f: None if name == f.child or f.scope == (name,) else tables.without(f, name)
        for f in model.factors
        if name in f.scope
    }
    return _revised(model, changes, (), variables) if variables else None


def table_of(model: Model, child: str) -> Factor | None:
    """A variable's conditional table."""
    return next((f for f in model.factors if f.child == child), None)


def add_arrow(model: Model, parent: str, child: str, limits: Limits = DEFAULT_LIMITS) -> Model:
    old = table_of(model, child)
    table = old or tables.uniform(model.variable(child))
    if parent in table.scope:
        raise PgmError(f"{parent} is already in the table of {child}.")
    others = [f.variables for f in model.factors if f is not old]
    scope = (*table.variables, model.variable(parent))
    check_declared(model.variables.values(), [*others, scope], limits)
    new = tables.with_parent(table, model.variable(parent))
    return _revised(model, {old: new}) if old else _revised(model, {}, [new])


def remove_arrow(model: Model, parent: str, child: str) -> Model:
    """The child keeps its rows for the parent's first state."""
    table = table_of(model, child)
    if table is None or parent not in tables.parents(table):
        raise PgmError(f"There is no arrow from {parent} to {child}.")
    return _revised(model, {table: tables.without(table, parent)})


def add_factor(model: Model, names: Sequence[str], limits: Limits = DEFAULT_LIMITS) -> Model:
    """A factor of ones, which comes last. Over two variables it is an undirected edge."""
    if not names:
        raise PgmError("Choose the variables that the new factor is over.")
    refuse_repeats(names, "The variable")
    scope = [model.variable(x) for x in names]
    check_declared(model.variables.values(), [*(f.variables for f in model.factors), scope], limits)
    return _revised(model, {}, [ones(scope)])


def remove_edge(model: Model, a: str, b: str) -> Model:
    """Remove the factors over exactly these two variables."""
    joining = [f for f in model.factors if not f.child and {a, b} <= {*f.scope}]
    if wider := [f.name for f in joining if len(f.scope) > 2]:
        raise PgmError(
            f"{a} and {b} are joined by {listed(wider)}, with other variables. To part them, "
            "remove that factor."
        )
    return _revised(model, dict.fromkeys(joining))


def replace_factor(model: Model, old: Factor, new: Factor | None) -> Model:
    """Give a factor other entries or another name, or remove it."""
    if new and new.name != old.name and new.name in model.factor_names:
        raise PgmError(f"There is already a table called {new.name}. Choose another name.")
    return _revised(model, {old: new})


def with_info(model: Model, info: Info) -> Model:
    return _revised(model, {}, info=info)


def _check_free(model: Model, name: str) -> None:
    if name in model.variables:
        raise PgmError(f"There is already a variable called {name}. Choose another name.")


def _revised(
    model: Model,
    changes: Changes,
    added: Sequence[Factor] = (),
    variables: Sequence[Variable] | None = None,
    info: Info | None = None,
) -> Model:
    """The changed model, with as much of what its file stored as still applies."""
    kept = {str(f.name): new for f in model.factors if (new := changes.get(f, f))}
    taken: set[str] = set()
    for name, factor in kept.items():  # φ(A, B) and φ(A, C) may both have become φ(A)
        while factor.name in taken:
            kept[name] = factor = factor.named(f"{factor.name}′")
        taken.add(str(factor.name))
    revised = Model([*kept.values(), *added], variables or model.variables)
    info = info or model.info

    def by_variable(items: Mapping[str, T]) -> dict[str, T]:
        return {x: item for x, item in items.items() if x in revised.variables}

    def by_factor(items: Mapping[str, T]) -> dict[str, T]:
        return {str(kept[name].name): item for name, item in items.items() if name in kept}

    tree = info.tree and replace(info.tree, assignment=by_factor(info.tree.assignment))
    revised.info = replace(
        info,
        labels=by_variable(info.labels),
        positions=by_variable(info.positions),
        factor_positions=by_factor(info.factor_positions),
        evidence=by_variable(info.evidence),
        order=[x for x in info.order if x in revised.variables],
        tree=tree if tree and _fits(tree, model, revised) else None,
    )
    return revised


def _fits(tree: StoredTree, old: Model, new: Model) -> bool:
    """Whether to keep the stored tree: it is valid, and no lost edge may have made it too large."""
    try:
        CliqueTree(new, tree.cliques, tree.edges, tree.assignment)
    except PgmError:
        return False
    return len(moral_edges(new)) >= len(moral_edges(old))
