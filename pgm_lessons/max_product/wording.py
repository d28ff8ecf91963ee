"""What each step says: its sentence, its formula, and one line of its arithmetic."""

from collections.abc import Mapping, Sequence

import numpy as np

from pgm_blocks.content import Blocks, Columns, Formula, Panel, Sentence, note
from pgm_blocks.tables import states_at
from pgm_blocks.text import (
    Rich,
    capped,
    entry,
    literal,
    remark,
    series,
    sub,
    tex,
    tex_list,
    verdict,
)
from pgm_core import Factor
from pgm_core.explain.guesses import Guesses
from pgm_core.inference.passing.max_product import Choice, best_rows
from pgm_lessons.max_product.run import Run
from pgm_lessons.message_passing.notation import delta

MOST_TERMS = 4  # in a formula or a line of arithmetic


def step_text(run: Run, step: int) -> Blocks:
    if message := run.message(step):
        return _message(run, step, *message)
    if choice := run.choice(step):
        return _choice(run, choice)
    return _end(run) if step else _start(run)


def settled(assignment: Mapping[str, str], most: int = 8) -> Rich:
    return series((f"{x} = {state}" for x, state in assignment.items()), most)


def result(found: Guesses, evidence: Mapping[str, object]) -> Sentence:
    free = {x: s for x, s in found.traced.assignment.items() if evidence.get(x) != s}
    which = "One of the most probable assignments" if found.tied else "The most probable assignment"
    text = f"**{which}** has {settled(free)}." if free else "Every variable is observed."
    given = " given the evidence" if evidence else ""
    return Sentence(text, verdict(True, f"Probability {entry(found.traced.probability)}{given}"))


def _start(run: Run) -> Blocks:
    text = (
        "**Which single assignment to all the variables is the most probable?** Start as in "
        "message passing: each clique multiplies its own factors into a potential ψ. "
    )
    text += (
        "The messages take the same two passes, with a maximum in place of each sum."
        if run.schedule
        else "There is only one clique, so no message is needed."
    )
    aim = Formula(r"\textstyle x^* = \mathrm{arg}\,\max_x \prod_i \psi_i(x)")
    rule = Formula(r"\textstyle \max_{a,b} f(a) \cdot g(a,b) = \max_a f(a) \cdot \max_b g(a,b)")
    return _said(
        Sentence(text),
        _panel("The aim", aim, "The **weight** of an assignment x is its product of factors."),
        _panel("Why it works", rule, "Like a sum, a maximum moves past factors that lack b."),
    )


def _message(run: Run, step: int, i: int, j: int) -> Blocks:
    tree, state = run.tree, run.state(step)
    sepset, sent = tree.sepset(i, j), state.deltas[i, j]
    rest = [x for x in tree.cliques[i] if x not in sepset]
    way = "Upward" if step <= len(tree.edges) else "Downward"
    each = f"For each setting of {series(sepset, 4)}, clique" if sepset else "Clique"
    tries = f"tries every setting of {series(rest, 4)} and " if rest else ""
    text = (
        f"**{way} pass: {i} → {j}.** {each} {i} {tries}tells clique {j} the best weight that its "
        "side of the tree can reach."
    )
    if step == len(tree.edges):
        text += " **The root now knows the best weight of all.**"
    elif step == len(run.schedule):
        text += " **Every belief is now a max-marginal.** Next, the traceback."
    aside = ""
    if state.progress.is_informed(j):
        best = entry(state.belief(j).max_marginal([]))
        aside = verdict(True, f"The largest entry of {sub('β', j)} is {best}")

    largest = rf"\max_{{{tex_list(rest, 3)}}}" if rest else ""
    head = rf"\delta_{{{i} \to {j}}}({tex_list(sepset, 3)})"
    formula = Formula(rf"\textstyle {head} = {largest} {_product(run, i, j)}")
    belief = "δ is the **message**. A **belief** β is the potential ψ times every δ received."
    row = dict(zip(sent.scope, states_at(sent.variables, best_rows(sent)[0]), strict=True))
    terms = state.summand(i, j).reduce(row)
    at = literal(", ".join(capped(list(row.values()), 3)))
    worked = f"{delta(i, j)}({at}) = max({', '.join(_leading(terms))}) = {_best(terms)}"
    return _said(
        Sentence(text, aside),
        _panel("Max-product", formula, belief),
        _panel("One row", worked, "Sum-product would add these numbers up."),
    )


def _choice(run: Run, choice: Choice) -> Blocks:
    i, table, ties = choice.clique, choice.table, len(best_rows(choice.table))
    takes = f"takes **{settled(choice.chosen, 5)}**" if choice.chosen else "has nothing to choose"
    if choice.parent is None:
        text = f"**Traceback: the root.** Clique {i} looks for its largest entry, and {takes}."
    elif choice.given:
        text = (
            f"**Traceback: {choice.parent} → {i}.** Clique {i} has to keep "
            f"{settled(choice.given, 4)}. Among the entries that do, it {takes}."
        )
    else:
        text = f"**Traceback.** Clique {i} shares no variable with {choice.parent}, and {takes}."
    aside = remark(f"{ties:,} entries tie, and any will do") if ties > 1 else ""

    names = tex_list(table.scope, 3)
    fixed = ", ".join(f"{tex(x)} = {tex(state)}" for x, state in list(choice.given.items())[:2])
    fixed = rf" \text{{ at }} {fixed}" if 0 < len(choice.given) <= 2 else ""
    product = _product(run, i, choice.parent)
    formula = Formula(rf"\textstyle \mathrm{{arg}}\,\max_{{{names}}} {product}{fixed}")
    why = "Only the messages of the upward pass are needed for this."
    options = [
        f"{literal(' '.join(capped(states_at(table.variables, k), 4)))}: {entry(table, k)}"
        for k in _largest(table, 3)
    ]
    options[0] = f"**{options[0]}**"
    title = "Its options" if table.size <= 3 else f"Best of {table.size:,}"
    return _said(
        Sentence(text, aside),
        _panel("Traceback", formula, why),
        _panel(title, " · ".join(options), "arg max asks where the maximum is, not how large."),
    )


def _end(run: Run) -> Blocks:
    found = run.found
    ratio = rf"\text{{{entry(found.traced.probability)}}}"
    given = r" \mid e" if run.evidence else ""
    formula = Formula(rf"P(x^*{given}) = {ratio}")
    total = (
        f"Its weight {entry(found.traced.weight)}, divided by the total weight, which takes a sum."
    )
    if found.is_best(found.by_marginals):
        other = "Here each variable's likeliest state does as well."
    else:
        differ = series(found.differences(found.by_marginals), 4)
        other = f"Each variable's likeliest state would differ in {differ}."
    chance = f"That assignment has probability {entry(found.by_marginals.probability)}."
    return _said(
        result(found, run.evidence),
        _panel("Result", formula, total),
        _panel("Compare", other, chance),
    )


def _said(sentence: Sentence, *panels: Panel) -> Blocks:
    return [sentence, Columns(panels)]


def _panel(title: Rich, line: Formula | Rich, below: Rich) -> Panel:
    return Panel([line, note(below)], "rule", title)


def _product(run: Run, i: int, but: int | None) -> str:
    deltas = [rf"\delta_{{{k} \to {i}}}" for k in run.tree.neighbours[i] if k != but]
    return r" \cdot ".join(capped([rf"\psi_{{{i}}}", *deltas], MOST_TERMS, r"\ldots"))


def _largest(table: Factor, n: int) -> list[int]:
    """The rows with the largest entries, beginning with the one that the traceback takes."""
    order = np.argsort(-table.log_values.ravel(), kind="stable")[:n].tolist()
    return list(dict.fromkeys([best_rows(table)[0], *order]))[:n]


def _leading(table: Factor) -> Sequence[str]:
    shown = [entry(table, k) for k in sorted(_largest(table, MOST_TERMS))]
    return [*shown, "…"] if table.size > MOST_TERMS else shown


def _best(table: Factor) -> Rich:
    return f"**{entry(table.max_marginal([]))}**"
