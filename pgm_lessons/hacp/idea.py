"""The idea of lifting: the same sum three times, and then once and cubed."""

from pgm_blocks import graph as looks
from pgm_blocks.content import Columns, Figures, Formula, Panel, Sentence, Stack
from pgm_blocks.frames import Frame, View
from pgm_blocks.graph import Graph
from pgm_blocks.layout.geometry import Layout, box
from pgm_blocks.tables import Column, Factors, compact_table
from pgm_blocks.text import Rich, entry, sub, sup
from pgm_core import Factor, Variable
from pgm_core.explain.equal_people import RAIN, EqualPeople
from pgm_lessons.settings import Settings

THREE = EqualPeople(3, [1, 2, 3, 4])
ANYONE = Factor([Variable("X", RAIN.states), RAIN], THREE.table, "f")
PEOPLE = range(1, THREE.count + 1)
PRODUCT, LIFTED = THREE.count + 1, THREE.count + 2  # steps; before them, each person has one
NAMES = {0: "The model", PRODUCT: "Multiply", LIFTED: "Lifted"}

HEIGHT = 320
AT = {"R": (0.0, 0.0)} | {
    f"{kind}{i}": (130.0 * (i - 2), y) for i in PEOPLE for kind, y in (("f", 100.0), ("X", 200.0))
}
LAYOUT = Layout(AT, dict.fromkeys(AT, box("f(X(E), R)")))
LEGEND = [("node round", "variable"), ("node", "factor: a table")]


def view(s: Settings) -> View:
    return View(_frame, s.steps(LIFTED, wording=lambda step: NAMES.get(step, f"Person {step}")))


def _frame(step: int) -> Frame:
    done = 1 if step == LIFTED else min(step, THREE.count)
    count = Figures([(str(done), "sum so far" if done == 1 else "sums so far")])
    person = THREE.model.factors[step - 1] if step in PEOPLE else ANYONE
    work = [
        Panel([compact_table(str(person.name), person, "in")], title="Everyone's table"),
        Formula(_formula(step)),
        Panel([_sums(step)], title="What is left, over R") if step else None,
    ]
    columns = Columns([_graph(step), Stack(work)], "idea")
    return Frame([Sentence(_sentence(step), count), columns])


def _sentence(step: int) -> Rich:
    tau = THREE.sums[0]
    if step == 0:
        return (
            "**Three people, one table.** R says whether it rains, and X1, X2 and X3 whether each "
            "person cycles. How likely is rain? We must add up over all three people."
        )
    if step == 1:
        return (
            f"**Sum out X1:** add up each column of the table. That leaves {entry(tau, 0)} for "
            f"rain and {entry(tau, 1)} for no rain, a small table that we call {sub('τ', 1)}."
        )
    if step in PEOPLE:
        return f"**Sum out X{step}.** It is the same table, so it is **the same sum again**."
    if step == PRODUCT:
        return (
            "**Multiply the three results**, and divide by their total. Rain has probability "
            f"**{entry(THREE.ground.normalized(), 0, 3)}**. It took a sum for every person."
        )
    return (
        "**Lifted: do the sum once, and cube it.** One node stands for all three people, and the "
        f"answer is still **{entry(THREE.lifted.normalized(), 0, 3)}**."
    )


def _formula(step: int) -> str:
    if step == 0:
        return r"P(R) \propto \sum_{X_1, X_2, X_3} f_1(X_1, R)\, f_2(X_2, R)\, f_3(X_3, R)"
    if step in PEOPLE:
        return rf"\tau_{step}(R) = \sum_{{X_{step}}} f_{step}(X_{step}, R)"
    if step == PRODUCT:
        return r"P(R) \propto \tau_1(R) \cdot \tau_2(R) \cdot \tau_3(R)"
    return r"\tau(R) = \sum_X f(X, R), \qquad P(R) \propto \tau(R)^3"


def _sums(step: int) -> Factors:
    if step == LIFTED:
        columns = [Column("τ", THREE.sums[0]), Column(sup("τ", THREE.count), THREE.lifted, "out")]
        columns.append(Column("P(R)", THREE.lifted.normalized(), "result"))
        return Factors([RAIN], columns, digits=3)
    columns = [
        Column(sub("τ", i), tau, "out" if i == step else "")
        for i, tau in enumerate(THREE.sums[:step], start=1)
    ]
    if step == PRODUCT:
        columns.append(Column("product", THREE.ground, "out"))
        columns.append(Column("P(R)", THREE.ground.normalized(), "result"))
    return Factors([RAIN], columns, digits=3)


def _graph(step: int) -> Graph:
    title = "Lifted graph: E is any of the three" if step == LIFTED else "Factor graph"
    graph = Graph("people", title, LAYOUT, HEIGHT, LEGEND)
    graph.node("R", "R", looks.GOOD if step >= PRODUCT else looks.PLAIN, tip="It rains")
    for i in [2] if step == LIFTED else PEOPLE:
        look = looks.NOW if step in (i, LIFTED) else looks.DONE if i < step else looks.PLAIN
        factor, variable = ("f ×3", "X(E)") if step == LIFTED else (f"f{i}", f"X{i}")
        graph.node(f"f{i}", factor, look, "factor")
        graph.node(f"X{i}", variable, look, tip="Cycles to work")
        graph.edge(f"f{i}", "R")
        graph.edge(f"f{i}", f"X{i}")
    graph.focus = 0
    return graph
