"""The same question under several orders: one answer, at different costs. No table is made."""

from contextlib import suppress

from pgm_blocks import palette
from pgm_blocks.charts import Chart, Dots, Label, Lines, Mark, linear, powers
from pgm_blocks.content import Notice, Sentence, Stack
from pgm_blocks.frames import View, still
from pgm_blocks.layout.geometry import shortened
from pgm_blocks.tables import Cell, Line, Table
from pgm_blocks.text import Rich, capped, literal
from pgm_core.errors import LimitError
from pgm_core.explain.elimination_trace import Cost, enumeration_cost, step_costs, total
from pgm_core.inference.variable_elimination import Plan
from pgm_core.limits import count
from pgm_lessons.limits import STRUCTURE_LIMITS
from pgm_lessons.shared import trees
from pgm_lessons.variable_elimination.question import Menus, Question, planned

HEADS = ["Method", "Order", "Largest table", "Multiplications and additions"]
RULES = {
    "stored": "saved with this example",
    "min-fill": "makes the fewest new pairs of neighbours",
    "weighted-min-fill": "the same, with more states counting more",
    "min-neighbours": "takes the variable with the fewest",
}
MOST_DOTS, MOST_LABELS = 60, 12


def view(q: Question, menus: Menus) -> View:
    tools, heuristics = [menus.order, menus.heuristic], trees.heuristics(q.model)
    try:
        yours = planned(q, STRUCTURE_LIMITS)
    except LimitError as error:
        return still([Notice(str(error), "error")], tools=tools)
    others: dict[str, Plan] = {}
    for name in heuristics:
        with suppress(LimitError):
            others[name] = planned(q._replace(first=(), heuristic=name), STRUCTURE_LIMITS)
    costs = {name: total(step_costs(plan)) for name, plan in others.items()}
    own, joint = total(step_costs(yours)), enumeration_cost(yours)
    best = min(costs, key=lambda name: costs[name].operations, default=None)
    most = max(cost.operations for cost in [own, joint, *costs.values()]) or 1

    def line(method: Rich, order: Rich, cost: Cost, look: str = "") -> Line:
        bar = Cell(count(cost.operations), share=cost.operations / most)
        return Line([method, order, count(cost.largest), bar], look)

    rows = [
        line("Your order", _order(yours), own, "current"),
        *(line(_method(heuristics[x], x), _order(others[x]), costs[x]) for x in others),
        line("Enumeration", "all at once", joint),
    ]
    text = (
        "Every order gives the same answer, but not for the same work. Yours takes "
        f"**{count(own.operations)}** operations, and its largest table has "
        f"**{count(own.largest)}** entries."
    )
    curves = {heuristics[best]: others[best]} if best else {}
    chart = _chart({**curves, "Your order": yours})
    body = [Sentence(text), chart, Table(HEADS, rows, "The orders")]
    return still([Stack(body, "orders")], tools=tools)


def _method(wording: str, heuristic: str) -> Rich:
    return f"{wording} @small{{({RULES[heuristic]})}}" if heuristic in RULES else wording


def _order(plan: Plan) -> Rich:
    names = [str(step.variable) for step in plan.steps[:-1]]
    return literal(", ".join(capped(names, 10 if len("".join(names[:10])) <= 30 else 4)))


def _chart(plans: dict[str, Plan]) -> Chart:
    """The last plan is the visitor's own."""
    marks: list[Mark] = []
    sizes: list[float] = []
    for name, plan in plans.items():
        costs, is_own = step_costs(plan), name == list(plans)[-1]
        points = [(float(k), float(cost.largest)) for k, cost in enumerate(costs, start=1)]
        colour, dashes = (palette.NOW, ()) if is_own else (palette.DONE, (6, 4))
        marks.append(Lines([points], colour, dashes=dashes, name=name))
        if len(points) <= MOST_DOTS:
            tips = [
                f"{step.variable or 'The answer'}: {count(cost.largest)} entries"
                for step, cost in zip(plan.steps, costs, strict=True)
            ]
            marks.append(Dots(points, colour, tips=tips))
        if is_own and len(points) <= MOST_LABELS:
            for at, step in zip(points, plan.steps, strict=True):
                label = "answer" if step.variable is None else shortened(step.variable)
                marks.append(
                    Label(at, label, "middle" if step.variable else "end", (0, -12), size=17)
                )
        sizes += [size for _, size in points]
    x = linear("Round", 1, max(len(sizes) // len(plans), 2), ticks=8, whole=True)
    y = linear("Entries", 0, 1.2 * max(sizes), whole=True)
    if max(sizes) > 1000:
        y = powers("Entries", sizes, zero=False)
    return Chart("The size of the product ψ in each round", x, y, marks, height=250)
