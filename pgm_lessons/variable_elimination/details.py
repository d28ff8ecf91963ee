"""Lists about a whole run: each round's cost, and the messages."""

from collections.abc import Callable, Sequence

from pgm_blocks.content import Blocks, Caption, note
from pgm_blocks.tables import Line, listing
from pgm_blocks.text import capped, entry, literal
from pgm_core.explain.elimination_trace import Trace, enumeration_cost, step_costs, users
from pgm_core.inference.variable_elimination import Plan
from pgm_core.limits import count
from pgm_lessons.settings import Settings
from pgm_lessons.variable_elimination import notation
from pgm_lessons.variable_elimination.notation import Name
from pgm_lessons.variable_elimination.question import Question

ROWS, MOST_VALUES = 12, 8


def rounds(s: Settings, q: Question, plan: Plan, names: Sequence[Name]) -> Callable[[int], Blocks]:
    """The list of all rounds with their costs, given the current one. It waits for the first."""
    costs, whole = step_costs(plan), enumeration_cost(plan)
    heads = ["Eliminate", "Multiply", "Result", "Entries of ψ", "Multiplications", "Additions"]
    comparison = note(
        f"By enumeration, after reducing by the evidence: {count(whole.largest)} entries, "
        f"{count(whole.multiplications)} multiplications and {count(whole.additions)} additions. "
        "Normalising is not counted in either."
    )

    def below(now: int) -> Blocks:
        if now < 0:
            return []

        def row(k: int) -> Line:
            step = plan.steps[k]
            inputs = " · ".join(capped([names[i].text for i in step.inputs[:5]], 4)) or "1"
            made = names[len(plan.factors) + k] if step.variable else notation.unnormalised(q)
            what = f"{k + 1}. {literal(step.variable or 'nothing')}"
            return Line([what, inputs, made.text, *map(count, costs[k])], "now" if k == now else "")

        shown, pager = s.paged(len(costs), ROWS, "costs", min(now, len(costs) - 1))
        return [
            Caption("The cost of each round"),
            listing(heads, range(len(costs)), row, shown, look="list rounds"),
            pager,
            comparison,
        ]

    return below


def messages(s: Settings, run: Trace, names: Sequence[Name], rows: int) -> Blocks:
    """Each τ with its way through the tree, and a pager."""
    n, user = len(run.plan.factors), users(run.plan)

    def row(k: int) -> Line:
        tau = run.tables[n + k]
        values = [entry(tau, row) for row in range(min(tau.size, MOST_VALUES + 1))]
        route = f"{k + 1} → {user[n + k] + 1}"
        gone = literal(run.plan.steps[k].variable)
        return Line(
            [names[n + k].text, route, gone, "\N{EN SPACE}".join(capped(values, MOST_VALUES))]
        )

    shown, pager = s.paged(len(user) - n, rows, "messages")
    heads = ["Message", "From → to", "Summed out", "Entries"]
    return [listing(heads, range(len(user) - n), row, shown, "The messages"), pager]
