"""Reading and writing PGM Lab's own JSON format."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from pgm_core.errors import PgmError, refuse_repeats
from pgm_core.factors.factor import Factor
from pgm_core.factors.model import Info, Model, StoredTree, conditional_name
from pgm_core.factors.variable import Variable
from pgm_core.formats.lab_schema import (
    VERSION,
    CliquePart,
    FactorPart,
    File,
    TreePart,
    VariablePart,
)
from pgm_core.formats.reading import Progress, check_counts, check_declared, refuse_zero_tables
from pgm_core.formats.writing import check_writable
from pgm_core.inference.structure.elimination import checked_order
from pgm_core.inference.structure.tree import CliqueTree
from pgm_core.limits import Limits

_ESCAPES = re.compile(r"\\(?:\\|ud[89ab]\w\w\\ud[c-f]\w\w|(ud[89a-f]\w\w))", re.IGNORECASE)


def read(text: str, limits: Limits, progress: Progress) -> Model:
    check_counts(limits, _lists_called("states", text), _lists_called("scope", text))
    file = _parse(text, limits)
    progress(0.5)
    refuse_repeats((v.name for v in file.variables), "The variable")
    variables = {v.name: Variable(v.name, v.states) for v in file.variables}
    scopes = [_scope(k, part, variables) for k, part in enumerate(file.factors, start=1)]
    check_declared(variables.values(), scopes, limits)
    parts = zip(file.factors, scopes, strict=True)
    model = Model([Factor(s, f.values, _name(f), f.child) for f, s in parts], variables)
    refuse_zero_tables(model.factors)

    model.indicators(file.evidence)  # refuses unknown variables and states
    model.info = Info(
        title=file.title,
        description=file.description,
        credit=file.credit,
        labels={v.name: v.label for v in file.variables if v.label},
        positions={v.name: v.position for v in file.variables if v.position},
        factor_positions={
            name: f.position
            for name, f in zip(model.factor_names, file.factors, strict=True)
            if f.position
        },
        evidence=file.evidence,
        order=checked_order(model, file.order),
    )
    if file.clique_tree:
        model.info = replace(model.info, tree=_tree(file.clique_tree, model))
    return model


def write(model: Model) -> str:
    """The model with one variable, factor or clique per line."""
    info = model.info
    check_writable(model)
    file = File(
        version=VERSION,
        title=info.title,
        description=info.description,
        credit=info.credit,
        variables=[
            VariablePart(
                name=x,
                states=list(v.states),
                label=info.labels.get(x),
                position=info.positions.get(x),
            )
            for x, v in model.variables.items()
        ],
        factors=[
            FactorPart(
                name=name,
                scope=list(f.scope),
                child=f.child,
                values=f.values.tolist(),
                position=info.factor_positions.get(name),
            )
            for name, f in zip(model.factor_names, model.factors, strict=True)
        ],
        evidence=dict(info.evidence),
        order=list(info.order),
        clique_tree=_tree_part(info.tree) if info.tree else None,
    )
    fields = file.model_dump(exclude_defaults=True)
    return "{\n" + ",\n".join(f'  "{k}": {_lines(v)}' for k, v in fields.items()) + "\n}\n"


def _lists_called(key: str, text: str) -> int:
    return len(re.findall(rf'"{key}"\s*+:\s*+\[', text))


def _parse(text: str, limits: Limits) -> File:
    try:
        fields = json.loads(_ESCAPES.sub(_whole_character, text), object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        raise PgmError(
            f"Line {error.lineno}, column {error.colno}: this is not valid JSON ({error.msg}). "
            "Look for a missing or extra comma, bracket or quotation mark."
        ) from None
    except RecursionError:
        raise PgmError("The file's brackets are nested too deeply for a model.") from None
    except PgmError:
        raise
    except ValueError:
        raise PgmError("The file has a number with too many digits.") from None
    if not isinstance(fields, dict) or "version" not in fields:
        raise PgmError(f'A PGM Lab file is one JSON object with the field "version": {VERSION}.')
    if fields["version"] not in (VERSION, str(VERSION)):
        raise PgmError(
            f"The file has format version {str(fields['version'])[:20]}, and this PGM Lab reads "
            f"version {VERSION}. If the file is newer, update PGM Lab."
        )
    variables, factors = (_items(fields, key) for key in ("variables", "factors"))
    check_counts(limits, len(variables), len(factors))
    check_counts(limits, states=sum(len(_items(v, "states")) for v in variables))
    try:
        return File.model_validate(fields)
    except ValidationError as error:
        raise PgmError(_explain(error)) from None


def _whole_character(escape: re.Match[str]) -> str:
    """JSON can hold a lone surrogate (half of an emoji), which UTF-8 cannot encode."""
    return r"\ufffd" if escape[1] else escape[0]


def _items(part: object, key: str) -> list[object]:
    """The list under this key, or [] if there is none. The file is not yet known to be valid."""
    return items if isinstance(part, dict) and isinstance(items := part.get(key), list) else []


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    refuse_repeats((key for key, _ in pairs), "In one JSON object, the key")
    return {key: value for key, value in pairs if value is not None}  # null means left out


def _explain(error: ValidationError) -> str:
    plain = {
        "missing": "this field is missing",
        "extra_forbidden": "the format has no such field",
        "model_type": "this should be an object in { }",
    }
    faults = []
    for fault in error.errors()[:3]:
        place = ", ".join(f"item {p + 1}" if isinstance(p, int) else f'"{p}"' for p in fault["loc"])
        faults.append(f"At {place}: {plain.get(fault['type'], fault['msg'].lower())}.")
    return " ".join(faults)


def _scope(number: int, part: FactorPart, variables: Mapping[str, Variable]) -> list[Variable]:
    if unknown := [x for x in part.scope if x not in variables]:
        raise PgmError(f"Factor {part.name or number} names the unknown variable {unknown[0]!r}.")
    return [variables[x] for x in part.scope]


def _name(part: FactorPart) -> str | None:
    if part.name is None and part.child is not None:
        return conditional_name(part.child, [x for x in part.scope if x != part.child])
    return part.name


def _tree(part: TreePart, model: Model) -> StoredTree:
    refuse_repeats((c.id for c in part.cliques), "The clique id")
    refuse_repeats((f for c in part.cliques for f in c.factors), "In the clique tree, the factor")
    stored = StoredTree(
        cliques={c.id: c.variables for c in part.cliques},
        edges=part.edges,
        assignment={f: c.id for c in part.cliques for f in c.factors},
        positions={c.id: c.position for c in part.cliques if c.position},
    )
    CliqueTree(model, stored.cliques, stored.edges, stored.assignment)  # refuses an invalid tree
    return stored


def _tree_part(tree: StoredTree) -> TreePart:
    cliques = {
        i: CliquePart(id=i, variables=list(names), position=tree.positions.get(i))
        for i, names in tree.cliques.items()
    }
    for name, i in tree.assignment.items():
        cliques[i].factors.append(name)
    return TreePart(cliques=list(cliques.values()), edges=list(tree.edges))


def _lines(value: object) -> str:
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + ",\n".join(f"    {_lines(item)}" for item in value) + "\n  ]"
    return json.dumps(value, ensure_ascii=False)
