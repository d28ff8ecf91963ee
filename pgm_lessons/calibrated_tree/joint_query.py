"""A query whose variables share no clique: the subtree, and the elimination on it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import networkx as nx

import pgm_core as pgm
from pgm_blocks import graph as looks
from pgm_blocks.charts import Bars, Card
from pgm_blocks.content import Blocks, Figures, Formula, Notice, Panel, Sentence, note
from pgm_blocks.controls import MultiSelect, put
from pgm_blocks.frames import Frame, View, still
from pgm_blocks.graph import Graph
from pgm_blocks.tables import Column, Factors
from pgm_blocks.text import Rich, capped, plural, series, verdict
from pgm_core.errors import LimitError
from pgm_core.factors.factor import ones, product, table_size
from pgm_core.inference.passing.across_cliques import Step, Worked, entries, plan_query, work_out
from pgm_core.inference.structure.tree import link
from pgm_core.limits import count
from pgm_lessons.cache import cached, slow
from pgm_lessons.calibrated_tree import joint_step
from pgm_lessons.calibrated_tree.joint_step import ROWS, probability
from pgm_lessons.graphs.beliefs import cut
from pgm_lessons.graphs.tree_layout import overview_layout, strip_layout
from pgm_lessons.graphs.tree_picture import Marks, draw_tree
from pgm_lessons.heavy_jobs import BYTES_PER_TREE_ENTRY, room_for
from pgm_lessons.limits import LIMITS
from pgm_lessons.message_passing.run import answers
from pgm_lessons.settings import Settings
from pgm_lessons.shared.evidence import Observations

BEFORE = 2  # the steps before the first clique's: the question, and the subtree
MOST_CARDS = 4
QUICK = replace(LIMITS, tree_entries=3_000_000)  # for the query that the page opens with


class Query(NamedTuple):
    names: tuple[str, ...]
    result: pgm.Calibration
    steps: Sequence[Step]
    worked: Sequence[Worked]


def view(s: Settings, tree: pgm.CliqueTree, observations: Observations) -> View:
    names = _in_address(s, tree, observations)
    options = {x: x for x in tree.model.variables}
    menu = MultiSelect("query", "Query", options, names, lambda new: put(query=new), "Choose…")
    if not names:
        return still([Notice("Choose the variables to ask about, under “Query”.")], [menu])
    try:
        query = _answered(tree, observations, names)
    except LimitError as error:
        return still([Notice(f"{error} Ask for fewer variables.", "error")], [menu])
    last = BEFORE + len(query.steps)

    def frame(step: int) -> Frame:
        if step < BEFORE:
            blocks = _subtree(query) if step else _question(query)
        elif step < last:
            blocks = joint_step.blocks(s, query.result, query.steps, query.worked, step - BEFORE)
        else:
            blocks = _answer(s, query)
        return Frame([_graph(query, step), *blocks], [menu])

    def wording(step: int) -> str:
        named = {0: "The question", 1: "The subtree", last: "The answer"}
        return named.get(step) or f"Clique {query.steps[step - BEFORE].clique}"

    return View(frame, s.steps(last, wording=wording))


def _in_address(s: Settings, tree: pgm.CliqueTree, observations: Observations) -> tuple[str, ...]:
    given = s.get_list("query")
    if given is not None and all(x in tree.model.variables for x in given):
        return tuple(dict.fromkeys(given))
    if given:
        s.reject("query", "name one of this model's variables.")
    return _example(tree, observations)


@cached
def _example(tree: pgm.CliqueTree, observations: Observations) -> tuple[str, ...]:
    """The first variable that is not observed, and the furthest from it that is quick to ask."""
    observed = {x for x, finding in observations if isinstance(finding, str)}
    free = [x for x in tree.model.variables if x not in observed] or list(tree.model.variables)
    layers = nx.bfs_layers(nx.from_dict_of_lists({**tree.neighbours}), list(tree.holding(free[0])))
    distance = {i: k for k, layer in enumerate(layers) for i in layer}
    for x in sorted(free[1:], key=lambda y: min(distance[i] for i in tree.holding(y)))[::-1]:
        with suppress(LimitError):
            plan_query(tree, [free[0], x], QUICK)
            return free[0], x
    return (free[0],)


@slow("Answering the query…")
def _answered(tree: pgm.CliqueTree, observations: Observations, names: tuple[str, ...]) -> Query:
    steps, result = plan_query(tree, names, LIMITS), answers(tree, observations)
    with room_for(BYTES_PER_TREE_ENTRY * entries(steps)):
        return Query(names, result, steps, list(work_out(result.beliefs, steps)))


@slow("Checking the answer…")
def _eliminated(result: pgm.Calibration, names: tuple[str, ...]) -> pgm.Factor | None:
    """The same query with no tree, unless that is past the limit."""
    with suppress(LimitError), room_for(BYTES_PER_TREE_ENTRY * result.tree.total_size):
        return pgm.eliminate(result.tree.model, names, result.evidence, limits=LIMITS)
    return None


def _graph(query: Query, step: int) -> Graph:
    tree, k = query.result.tree, step - BEFORE
    now = query.steps[k] if 0 <= k < len(query.steps) else None
    turn = {planned.clique: n for n, planned in enumerate(query.steps)}
    if now:
        other = [*now.children[:1]] if now.parent is None else [now.parent]
        placed = strip_layout(tree, [now.clique, *other])
    else:
        placed = overview_layout(tree, list(turn)[:2])
    marks, legend = Marks(), [("node now", "holds a variable of the query")]
    if step == 0:
        marks.nodes = {i: looks.NOW for x in query.names for i in tree.holding(x)}
    else:
        legend = [("node chosen", "in the subtree"), ("node dashed", "not needed")]
        legend += [("none", "★ root"), *([("now thick", "this step")] if now else [])]
        marks.nodes = {i: looks.DONE if i in turn else looks.FADED for i in placed.labels}
        marks.lines = {link(*edge): looks.FADED_LINE for edge in tree.edges}
        inwards = [(p.clique, p.parent) for p in query.steps if p.parent is not None]
        marks.lines |= {link(*edge): looks.DONE_LINE for edge in inwards}
        marks.arrows = inwards[: max(k + 1, 0)]
        marks.tags = {query.steps[-1].clique: "★"}
        for done in query.steps[: max(k + 1, 0)]:
            if (
                done.parent is not None
                and (edge := link(done.clique, done.parent)) in placed.sepsets
            ):
                carried = [cut(x) for x in done.keep if x not in done.given]
                marks.labels[edge] = f"{placed.sepsets[edge]}\n+ {', '.join(capped(carried, 2))}"
        if marks.labels:
            legend.append(("none", "+ carried along with the sepset"))
    if now:
        marks.nodes[now.clique] = looks.NOW
        marks.lines |= {} if now.parent is None else {link(now.clique, now.parent): looks.NOW_LINE}
    return draw_tree(
        tree, placed, marks, legend, on_clique=lambda i: put(step=BEFORE + turn.get(i, -1))
    )


def _question(query: Query) -> Blocks:
    asked, root = _asked(query), query.steps[-1].clique
    asked += ", where e is the evidence" if query.result.evidence else ""
    if len(query.steps) == 1:
        text = f"What is {asked}? Clique {root} holds the whole query, so its belief is enough."
    else:
        text = (
            f"What is {asked}? Each variable alone can be read from one belief. But **no clique "
            f"holds {series(query.names)} together**, so no belief says how they depend on each "
            "other."
        )
    cards = [Card(x, query.result.marginal(x)) for x in query.names]
    return [Sentence(text), Bars("Each variable alone", cards[:MOST_CARDS], every=lambda: cards)]


def _subtree(query: Query) -> Blocks:
    tree, (*others, root) = query.result.tree, query.steps
    held = {x for step in query.steps for x in tree.cliques[step.clique]}
    text = (
        f"Keep the **smallest subtree** that holds {series(query.names)}, and pick a root ★. The "
        "other cliques are not needed: their messages are in these beliefs already."
    )
    figures = [
        (f"{len(query.steps):,} of {len(tree.cliques):,}", "cliques"),
        (count(entries(query.steps)), "entries to compute"),
    ]
    terms = [rf"\beta_{{{root.clique}}}"] + [
        r"\frac{{\beta_{{{}}}}}{{\mu_{{{},{}}}}}".format(p.clique, *link(p.clique, p.parent))
        for p in reversed(others)
        if p.parent is not None
    ]
    names = [x for x in tree.model.variables if x in held]
    joint = probability(query.result, names, most=8 if len("".join(names)) < 40 else 2).tex
    size = count(table_size(tree.variables(names)))
    blocks = [
        Formula(rf"{joint} \propto " + r" \cdot ".join(capped(terms, 7, r"\ldots"))),
        note(
            "A belief β divided by the sepset belief μ towards the root is a conditional table. "
            f"Their product has {size} entries, so we do not multiply it out. We sum as we go."
            if others
            else "With one clique there is nothing to multiply. We sum out its other variables."
        ),
    ]
    title = f"The subtree holds the joint distribution of its {plural(len(names), 'variable')}"
    return [Sentence(text, Figures(figures)), Panel(blocks, "using", title)]


def _answer(s: Settings, query: Query) -> Blocks:
    answer, check = query.worked[-1].tau, _eliminated(query.result, query.names)
    alone = product(ones([]), map(query.result.marginal, query.names))
    text, columns = f"This is {_asked(query)}.", [Column(_asked(query), answer, "result")]
    if len(query.names) > 1:
        each = [probability(query.result, [x]).text for x in query.names]
        columns.append(Column(" · ".join(capped(each, 3)), alone))
        text += (
            " It equals the product of the single marginals, so here the variables are independent."
            if answer.is_close(alone)
            else " It is **not the product of the single marginals**: the variables are dependent."
        )
    checked: Rich = ""
    if check:
        same = answer.is_close(check)
        checked = verdict(same, f"Variable elimination {'agrees' if same else 'differs'}")
    rows, pager = s.paged(answer.size, ROWS + 2, "answer")
    table = Factors(answer.variables, columns, rows, title="The answer")
    return [Sentence(text, checked), Panel([table, pager], "using")]


def _asked(query: Query) -> Rich:
    return f"**{probability(query.result, query.names).text}**"
