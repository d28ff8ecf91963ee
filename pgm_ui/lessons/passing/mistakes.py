"""Break it: one mistake at a time, with its wrong marginal beside the right one."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pgm_core import CliqueTree
from pgm_core.errors import listed
from pgm_core.explain import mistakes as pitfalls
from pgm_core.explain.mistakes import Mistake
from pgm_core.inference.passing.schedule import default_root, two_passes
from pgm_core.inference.structure.tree import link
from pgm_core.inference.structure.tree_checks import find_fault
from pgm_ui import bars, blocks, notices, url
from pgm_ui.cache import cached
from pgm_ui.evidence import Observations
from pgm_ui.export import catalogue
from pgm_ui.graph import drawing as looks
from pgm_ui.graph.geometry import shortened
from pgm_ui.graph.tree_layout import strip_layout
from pgm_ui.graph.tree_picture import Marks, draw_tree, show_tree
from pgm_ui.lessons import trees
from pgm_ui.lessons.passing.run import Plan, answers, check_traceable, compute
from pgm_ui.samples import sample
from pgm_ui.tables import Column, factor_table, list_table, row_variables
from pgm_ui.text import bold, braces, escape, number, series, sub, tex

SWITCHES = {
    "division": "Send β without dividing",
    "twice": "Assign a factor twice",
    "intersection": "No running intersection",
}
ANY_FACTOR = ""
MOST_CARDS = 3


class Lesson(NamedTuple):
    """How one mistake is explained."""

    marks: Marks
    focus: Sequence[int]  # of a close-up
    legend: list[tuple[str, str]]
    sentence: str
    show_reason: Callable[[], None]


def show(
    tree: CliqueTree, observations: Observations, room: DeltaGenerator, corner: DeltaGenerator
) -> None:
    with room:
        switch = url.switch("Mistake", "mistake", SWITCHES, resets=["variable", "factor"])
    check_traceable(tree)
    left, right = corner.columns(2, gap="xsmall")
    name = ANY_FACTOR
    if switch == "twice":
        options = {ANY_FACTOR: "One that shows"} | {f: f for f in tree.model.factor_names}
        with right:
            name = url.select("Factor to assign twice", "factor", options, name, ["variable"])
    mistake = _made(tree, observations, switch, name)
    if not name and not mistake.worst[1]:
        notices.show(
            "This mistake did no harm on this model's tree, so here it is on the Student network."
        )
        student = sample("student")
        observations = tuple(student.info.evidence.items())
        mistake = _made(trees.default_tree(student), observations, switch, name)
    with left:
        options = {x: x for x in mistake.tree.model.variables}
        x = url.select("Show the marginal of", "variable", options, mistake.worst[0])
    if switch == "division":
        lesson = _without_division(mistake, observations)
    else:
        lesson = _twice(mistake) if switch == "twice" else _cut_apart(mistake)
    _lay_out(mistake, lesson, x)


@cached
def _made(tree: CliqueTree, observations: Observations, switch: str, name: str) -> Mistake:
    right, evidence = answers(tree, observations), dict(observations)
    if switch == "twice":
        return pitfalls.assigned_twice(right, evidence, name or None)
    if switch == "division":
        return pitfalls.without_division(right, evidence)
    return pitfalls.without_running_intersection(right, evidence)


def _without_division(mistake: Mistake, observations: Observations) -> Lesson:
    tree, root = mistake.tree, default_root(mistake.tree)
    downward = two_passes(tree)[len(tree.edges) :]
    i, j = next(((i, j) for i, j in downward if mistake.is_wrong(j)), downward[0])
    marks = Marks({k: looks.BAD for k in tree.cliques if mistake.is_wrong(k)}, arrows=[(i, j)])
    marks.tags = dict.fromkeys(marks.nodes, "✘") | {root: "★"}
    marks.lines[link(i, j)] = looks.NOW_LINE
    legend = [("now thick", "the first harmful echo"), ("node bad", "✘ wrong belief")]

    def reason() -> None:
        up, down = rf"\delta_{{{j} \to {i}}}", rf"\delta_{{{i} \to {j}}}"
        st.latex(
            rf"\textstyle \sigma_{{{i} \to {j}}} = \sum \beta_{{{i}}} \propto {up} \cdot {down}"
        )
        sigma = mistake.beliefs[i].marginal(tree.sepset(i, j))
        heard = compute(tree, observations, Plan()).trace.sp[-1].deltas[j, i]
        columns = [
            Column("sent: σ", sigma, "wrong"),
            Column(f"{j}'s own {sub('δ', f'{j}→{i}')}", heard, "in"),
            Column("should be: σ / δ", sigma / heard, "result"),
        ]
        st.html(factor_table(sigma.variables, columns))
        blocks.note("Sum-product leaves that message out, and belief update divides it out.")

    return Lesson(
        marks,
        (i, j),
        [*legend, ("none", "★ root")],
        f"{sub('β', i)} already contains what clique {j} sent on the way up. Sent back undivided, "
        f"it reaches {j} as if it were news, and {j}'s side is <b>counted twice</b>. The root "
        "is safe: nothing has been sent from it when it receives.",
        reason,
    )


def _twice(mistake: Mistake) -> Lesson:
    assert mistake.doubled is not None
    tree, (name, second) = mistake.tree, mistake.doubled
    first, phi = tree.assignment[name], tree.model.factors[tree.model.factor_names.index(name)]
    marks = Marks(dict.fromkeys([first, second], looks.BAD))
    marks.tags = dict.fromkeys(marks.nodes, "✘")
    where = f"both {sub('ψ', first)} and {sub('ψ', second)}"
    harm = (
        "The tree still calibrates, so nothing warns you: it is right about the <b>wrong model</b>."
        if mistake.worst[1]
        else "Here that moves no marginal, as with a flat factor or one of 0s and 1s."
    )

    def reason() -> None:
        st.latex(rf"\textstyle \prod_i \psi_i = \tilde P_\Phi \cdot {tex(name)}")
        columns = [Column("once", phi, "result"), Column("twice: squared", phi * phi, "wrong")]
        st.html(factor_table(row_variables(phi.variables, 3), columns))
        blocks.note("Each factor must go to exactly one clique, even if several could hold it.")

    return Lesson(
        marks,
        (first, second)
        if second in tree.neighbours[first]
        else (first, *tree.neighbours[first][:1]),
        [("node bad", f"✘ holds {shortened(name)}{' twice' * (first == second)}")],
        f"{bold(name)} goes into {where if first != second else sub('ψ', first) + ' twice'}, so "
        f"the product of the potentials has it <b>squared</b>. {harm}",
        reason,
    )


def _cut_apart(mistake: Mistake) -> Lesson:
    tree, marks = mistake.tree, Marks()
    fault = find_fault(tree.cliques, tree.edges)
    assert fault is not None and fault.variable is not None
    marks.show_fault(fault)
    x, (first, *between, last) = fault.variable, fault.path

    def reason() -> None:
        copies = rf"{tex(x)} \text{{ in clique {first} and }} {tex(x)}' \text{{ in clique {last}}}"
        st.latex(rf"{copies} \text{{, summed apart}}")
        rows = [
            [f"{i} → {j}", escape(braces(tree.sepset(i, j))), f"✘ says nothing about {escape(x)}"]
            for i, j in zip(fault.path[:6], fault.path[1:], strict=False)
        ]
        st.html(
            list_table(
                ["Message", "Sepset", ""], rows, ["wrong"] * len(rows), title="The broken path"
            )
        )
        blocks.note(f"A message may sum {escape(x)} out only if no clique beyond it needs it.")

    return Lesson(
        marks,
        fault.path[:2],
        [
            ("node now", f"holds {x}"),
            ("node dashed lacking", "✘ lacks it"),
            ("bad dotted", "broken path"),
        ],
        f"In this tree {bold(x)} is in cliques {first} and {last}, but not in {series(between)} "
        f"between them. No message can carry it across, so the two sides treat it as <b>two "
        "unrelated variables</b>.",
        reason,
    )


def _lay_out(mistake: Mistake, lesson: Lesson, x: str) -> None:
    tree, errors, truth = mistake.tree, mistake.errors(x), mistake.right.marginal(x)
    placed = strip_layout(tree, lesson.focus)
    show_tree(tree, placed, draw_tree(tree, placed, lesson.marks), lesson.legend)
    error = max(errors.values())
    outcome = f"is off by {number(error, digits=2)}" if error else "is unharmed"
    blocks.sentence(
        lesson.sentence,
        blocks.verdict(not error, f"The marginal of {escape(shortened(x))} {outcome}"),
    )

    alike = defaultdict(list)  # cliques that give the same marginal share a card, the worst first
    for i in sorted(errors, key=lambda i: (-round(errors[i], 9), i)):
        alike[tuple(mistake.marginal(x, i).values.round(9))].append(i)
    cards = [
        bars.card(
            "✗ Wrong" if errors[ids[0]] else "Unharmed",
            [f"in clique{'s' * (len(ids) > 1)} {listed(ids, 4)}"],
            mistake.marginal(x, ids[0]),
            truth,
            "wrong" * bool(errors[ids[0]]),
        )
        for ids in list(alike.values())[:MOST_CARDS]
    ]
    cards.insert(1, bars.card("✓ Right", ["without the mistake"], truth))
    left, right = st.columns(2)
    with blocks.panel(
        left, "result", f"The marginal of {escape(x)} <small>tick: the right value</small>"
    ):
        st.html(bars.cards(cards, "Right value"))
    with blocks.panel(right, "reason", "Why"):
        catalogue.announce("What the mistake does")
        lesson.show_reason()
