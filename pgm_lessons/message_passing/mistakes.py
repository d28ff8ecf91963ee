"""Break it: one mistake at a time, with its wrong marginal beside the right one."""

from collections import defaultdict

from pgm_blocks.charts import Bars, Card
from pgm_blocks.content import Blocks, Columns, Notice, Panel, Sentence
from pgm_blocks.frames import View, still
from pgm_blocks.layout.geometry import shortened
from pgm_blocks.text import literal, number, span, verdict
from pgm_core import CliqueTree
from pgm_core.errors import listed
from pgm_core.explain import mistakes
from pgm_core.explain.mistakes import Mistake
from pgm_lessons.cache import slow
from pgm_lessons.graphs.tree_layout import strip_layout
from pgm_lessons.graphs.tree_picture import draw_tree
from pgm_lessons.message_passing import reasons
from pgm_lessons.message_passing.algorithms import Methods
from pgm_lessons.message_passing.reasons import Reason
from pgm_lessons.message_passing.run import answers, check_traceable
from pgm_lessons.settings import Settings
from pgm_lessons.shared.evidence import Observations
from pgm_lessons.shared.samples import sample
from pgm_lessons.shared.trees import default_tree

KINDS = {
    "division": "Send β without dividing",
    "twice": "Assign a factor twice",
    "intersection": "No running intersection",
}
HARMLESS = "This mistake did no harm on this model's tree, so here it is on the Student network."
MOST_CARDS = 3


def view(s: Settings, tree: CliqueTree, observations: Observations, methods: Methods) -> View:
    check_traceable(tree)
    kinds = KINDS if "bu" in methods else KINDS | {"division": "Leave no message out"}
    kind = s.select("Mistake", "mistake", kinds, resets=["variable", "factor"], look="switch")
    factor, notice = None, None
    if kind.chosen == "twice":
        options = {"": "One that shows"} | {name: name for name in tree.model.factor_names}
        factor = s.select("Factor to assign twice", "factor", options, resets=["variable"])
    name = factor.chosen if factor else ""
    mistake = _made(tree, observations, kind.chosen, name)
    if not name and not mistake.worst[1]:
        notice, student = Notice(HARMLESS), sample("student")
        observations = tuple(student.info.evidence.items())
        mistake = _made(default_tree(student), observations, kind.chosen, name)
    names = {x: x for x in mistake.tree.model.variables}
    variable = s.select("Show the marginal of", "variable", names, mistake.worst[0])
    if kind.chosen == "division":
        reason = reasons.echoed(mistake, observations, methods)
    else:
        reason = reasons.squared(mistake) if factor else reasons.cut_apart(mistake)
    return still([notice, *_body(mistake, reason, variable.chosen)], [variable, factor], [kind])


@slow("Making the mistake…")
def _made(tree: CliqueTree, observations: Observations, kind: str, name: str) -> Mistake:
    right, evidence = answers(tree, observations), dict(observations)
    if kind == "twice":
        return mistakes.assigned_twice(right, evidence, name or None)
    if kind == "division":
        return mistakes.without_division(right, evidence)
    return mistakes.without_running_intersection(right, evidence)


def _body(mistake: Mistake, reason: Reason, x: str) -> Blocks:
    tree, error = mistake.tree, max(mistake.errors(x).values())
    outcome = f"is off by {number(error, digits=2)}" if error else "is unharmed"
    judged = verdict(not error, f"The marginal of {literal(shortened(x))} {outcome}")
    title = f"The marginal of {literal(x)} {span('small', 'the upright line is the right value')}"
    result = Panel([Bars("", _cards(mistake, x), ticks="Right value")], "result", title)
    placed = strip_layout(tree, reason.focus)
    return [
        draw_tree(tree, placed, reason.marks, reason.legend, title=reason.picture),
        Sentence(reason.sentence, judged),
        Columns([result, Panel(reason.blocks, "reason", "Why")]),
    ]


def _cards(mistake: Mistake, x: str) -> list[Card]:
    """Cliques that give the same marginal share a card. The right one follows the worst."""
    errors, truth, alike = mistake.errors(x), mistake.right.marginal(x), defaultdict(list)
    for i in sorted(errors, key=lambda i: (-round(errors[i], 9), i)):
        alike[tuple(mistake.marginal(x, i).values.round(9))].append(i)
    cards = []
    for ids in list(alike.values())[:MOST_CARDS]:
        title, look = ("✗ Wrong", "wrong") if errors[ids[0]] else ("Unharmed", "")
        where = f"in {'cliques' if len(ids) > 1 else 'clique'} {listed(ids, 4)}"
        cards.append(Card(title, mistake.marginal(x, ids[0]), truth, [where], look))
    cards.insert(1, Card("✓ Right", truth, remarks=["without the mistake"]))
    return cards
