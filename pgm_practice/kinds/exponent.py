"""Lifted summing out: one sum does for everyone, and equal factors become a power."""

from collections.abc import Callable, Sequence

from pgm_blocks.content import Item
from pgm_blocks.tables import Table
from pgm_core import Factor
from pgm_core.factors.scaled_arrays import Array
from pgm_core.factors.variable import assignments
from pgm_core.parfactors.operations.sum_out import sum_out
from pgm_practice.content import figure, over, whole_tables
from pgm_practice.draw import Draw
from pgm_practice.exercise import Question
from pgm_practice.numeric import Numbers
from pgm_practice.parfactor_tools import after_doing, as_factor, model_with
from pgm_practice.part import Mistake

# By level: the atoms. All but the first are summed out, from the last one.
ATOMS = {
    1: ["Epid", "Sick(X)"],
    2: ["Sick(X)", "Treat(X, M)"],
    3: ["Epid", "Sick(X)", "Treat(X, M)"],
}
NAMES = ["g′", "g′′"]

NO_EXPONENT = Mistake(
    "no-exponent",
    "Left out the exponent",
    "That is the sum for one object. Each of the others leaves the same factor, and the model is "
    "the product of them all.",
)
TIMES = Mistake(
    "times",
    "Multiplied by the number of objects",
    "Factors are multiplied with each other, not added. So n equal ones give the power n.",
)
POWER_FIRST = Mistake(
    "power-first",
    "Took the power before the sum",
    "That counts only the cases in which all objects are in the same state. Each has a sum of its "
    "own, so add first.",
)
EVERY_GROUNDING = Mistake(
    "every-grounding",
    "Counted the people too",
    "Only a logical variable that disappears gives an exponent. X is still in Sick(X), so the "
    "result still stands for one factor per person.",
)


def exponent(draw: Draw, level: int) -> Question | None:
    atoms = ATOMS[level]
    people, drugs = draw.shuffled([2, 3])
    sizes = {"X": draw.between(3, 4)} if level == 1 else {"X": people, "M": drugs}
    sums = [draw.between(*((1, 3) if level == 3 else (2, 6))) for _ in range(2 ** len(atoms[1:]))]
    firsts = [draw.between(0, n) if level == 3 else draw.between(1, n - 1) for n in sums]
    entries = [x for first, n in zip(firsts, sums, strict=True) for x in (first, n - first)]
    model = model_with(atoms, entries, sizes)
    gone = list(sizes)[::-1][: len(atoms) - 1]  # the logical variable that each sum removes
    powers, (g,) = [sizes[x] for x in gone], model.parfactors
    tables, done = [as_factor(g)], []
    for _ in gone:
        done.append(sum_out([g], g.arguments[-1].group))
        (g,) = done[-1].outputs
        tables.append(as_factor(g))
    if len(set(tables[-1].values)) == 1:
        return None

    def slipped(step: Callable[[Array, int], Array], ns: Sequence[int] = powers) -> list[Factor]:
        found = [tables[0]]
        for table, n in zip(tables[1:], ns, strict=True):
            found.append(Factor(table.variables, step(found[-1].values, n)))
        return found[1:]

    slips = {
        NO_EXPONENT: slipped(lambda table, _: table.sum(-1)),
        TIMES: slipped(lambda table, n: table.sum(-1) * n),
        POWER_FIRST: slipped(lambda table, n: (table**n).sum(-1)),
    }
    if level > 1:
        slips[EVERY_GROUNDING] = slipped(
            lambda table, n: table.sum(-1) ** n, [people * drugs, 1][: len(gone)]
        )
    parts, solution = [], list[Item]()
    for k, (x, n) in enumerate(zip(gone, powers, strict=True)):
        before, after = tables[k : k + 2]
        parts.append(Numbers.of(NAMES[k], after, {m: found[k] for m, found in slips.items()}))
        rows = [
            [" ".join(states), f"({figure(a)} + {figure(b)})^{{{n}}} = **{figure(entry)}**"]
            for states, (a, b), entry in zip(
                assignments(after.variables),
                before.values.reshape(-1, 2),
                after.values.flat,
                strict=True,
            )
        ]
        solution += [
            f"Add up over {before.scope[-1]}. No atom holds {x} after that, so {n} equal factors "
            "become one:",
            Table([", ".join(after.scope), NAMES[k]], rows),
        ]
    each = f"each of {sizes['X']} people X" + (f" and {drugs} drugs M" if level > 1 else "")
    steps = ", and then ".join(
        f"**{atom}** to get {name}" for atom, name in zip(atoms[:0:-1], NAMES, strict=False)
    )
    return Question(
        f"The parfactor {over('g', tables[0])} stands for one factor for {each}. "
        f"Sum out {steps}, without grounding. Do not normalise.",
        whole_tables({"g": tables[0]}),
        parts,
        "Sum as for one ground factor. If a logical variable is then in no atom, each of its "
        "objects has left the same table, and those are multiplied.",
        solution,
        after_doing(model, done),
        traps=[mistake.name for mistake in slips],
    )
