"""Parfactors for questions: a model with one of them, its tables, and its lesson."""

from collections.abc import Mapping, Sequence

from pgm_core import Factor, ParfactorModel, Variable
from pgm_core.formats import blog, dump_parfactors
from pgm_core.limits import DEFAULT_LIMITS
from pgm_core.parfactors.operations.step import Step
from pgm_core.parfactors.parfactor import Parfactor
from pgm_practice.exercise import Lesson

TYPES = {"X": "Person", "Y": "Person", "M": "Drug", "W": "Topic"}  # of each logical variable


def model_with(
    atoms: Sequence[str], entries: Sequence[int], sizes: Mapping[str, int]
) -> ParfactorModel:
    """The sizes are by logical variable. X and Y are different people.

    >>> model_with(["Epid", "Sick(X)"], [1, 2, 3, 4], {"X": 3}).parfactors
    (<Parfactor g1(Epid, Sick(X))>,)
    """
    types = {TYPES[x]: size for x, size in sizes.items()}
    lines = [f"type {name}; guaranteed {name} {name[0].lower()}[{n}];" for name, n in types.items()]
    relations = {}
    for atom in atoms:
        name, _, terms = atom.rstrip(")").partition("(")
        relations[name] = f"({', '.join(TYPES[x] for x in terms.split(', '))})" if terms else ""
    lines += [f"random Boolean {name}{domains};" for name, domains in relations.items()]
    logvars = ", ".join(f"{TYPES[x]} {x}" for x in sizes) + (" : X != Y" if "Y" in sizes else "")
    lines.append(f"parfactor {logvars}. MultiArrayPotential[{list(entries)}] ({', '.join(atoms)});")
    return blog.read("\n".join(lines), DEFAULT_LIMITS)


def as_factor(g: Parfactor) -> Factor:
    """With a variable for each argument. The entries are whole, but for the noise of logarithms."""
    variables = [
        Variable(heading, [a.row_name(row) for row in range(a.rows)])
        for heading, a in zip(g.headings, g.arguments, strict=True)
    ]
    return Factor(variables, g.table.values.round())


def after_doing(model: ParfactorModel, steps: Sequence[Step]) -> Lesson:
    """The lesson on lifted inference, at the last of these operations.

    A query about an object would split the parfactor. So where every atom has a logical variable,
    there is no query.
    """
    query = next((str(a) for a in model.parfactors[0].arguments if not a.logvars), "")
    asked = {"model": f"blog.{dump_parfactors(model).text}", "query": query}
    if query and steps[-1].kind == "sum out":  # the lesson takes the same steps by itself
        return Lesson("lifted-inference", {**asked, "view": "steps", "step": str(len(steps))})
    return Lesson("lifted-inference", {**asked, "view": "choose", "do": [x.title for x in steps]})
