"""Lists about a whole run: each step's cost, the model's tables, and the messages."""

from collections.abc import Callable, Sequence

from pgm_blocks.content import Blocks, Row, note
from pgm_blocks.tables import Line, listing
from pgm_blocks.text import capped, entry, literal
from pgm_core.explain.elimination_trace import Trace, enumeration_cost, step_costs
from pgm_core.inference.variable_elimination import Plan
from pgm_core.limits import count
from pgm_lessons.settings import Settings
from pgm_lessons.variable_elimination import notation, tables
from pgm_lessons.variable_elimination.notation import Name
from pgm_lessons.variable_elimination.question import Question

TABS = {"factors": "The model's tables", "costs": "The cost of each round"}
ROWS, TABLES, MESSAGES, MOST_VALUES = 12, 12, 5, 6


def tabs(s: Settings, q: Question, plan: Plan, names: Sequence[Name]) -> Callable[[int], Blocks]:
    """For each of the plan's steps, what stands below it."""
    switch = s.tabs(TABS)
    if switch.chosen == "factors":
        shown, pager = s.paged(len(q.model.factors), TABLES, "factors")
        gallery = Row([tables.given(q.model.factors[i]) for i in shown], "gallery")
        return lambda _: [switch, gallery, pager]
    costs, whole = step_costs(plan), enumeration_cost(plan)
    heads = ["Eliminate", "Multiply", "Result", "Entries of ψ", "Multiplications", "Additions"]
    comparison = note(
        f"By enumeration, after reducing by the evidence: {count(whole.largest)} entries, "
        f"{count(whole.multiplications)} multiplications and {count(whole.additions)} additions. "
        "Normalising is not counted in either."
    )

    def below(now: int) -> Blocks:
        def row(k: int) -> Line:
            step = plan.steps[k]
            inputs = " · ".join(capped([names[i].text for i in step.inputs[:5]], 4)) or "1"
            made = names[len(plan.factors) + k] if step.variable else notation.unnormalised(q)
            what = f"{k + 1}. {literal(step.variable or 'nothing')}"
            return Line([what, inputs, made.text, *map(count, costs[k])], "now" if k == now else "")

        shown, pager = s.paged(len(costs), ROWS, "costs", max(0, min(now, len(costs) - 1)))
        return [
            switch,
            listing(heads, range(len(costs)), row, shown, "The rounds"),
            pager,
            comparison,
        ]

    return below


def messages(s: Settings, run: Trace, names: Sequence[Name], users: Sequence[int]) -> Blocks:
    n = len(run.plan.factors)

    def row(k: int) -> Line:
        tau = run.tables[n + k]
        values = [entry(tau, row) for row in range(min(tau.size, MOST_VALUES + 1))]
        route = f"{k + 1} → {users[n + k] + 1}"
        gone = literal(run.plan.steps[k].variable)
        return Line(
            [names[n + k].text, route, gone, "\N{EN SPACE}".join(capped(values, MOST_VALUES))]
        )

    shown, pager = s.paged(len(users) - n, MESSAGES, "messages")
    heads = ["Message", "From → to", "Summed out", "Entries"]
    return [listing(heads, range(len(users) - n), row, shown, "The messages"), pager]
