"""The lifted junction tree: two passes of messages that are parfactors, and then every answer."""

from collections.abc import Sequence

from pgm_blocks import graph as looks
from pgm_blocks.charts import Bars, Card
from pgm_blocks.content import Blocks, Caption, Columns, Item, Panel, Sentence, Stack, note
from pgm_blocks.frames import Frame, View
from pgm_blocks.graph import Graph
from pgm_blocks.text import Rich, bold, capped, literal, plural, series, sub
from pgm_core import Factor
from pgm_core.explain.lifted_query import Question, examples
from pgm_core.inference.structure.tree import Link, link
from pgm_core.parfactors.junction_tree import LiftedTree
from pgm_core.parfactors.parfactor import Parfactor
from pgm_lessons.cache import slow
from pgm_lessons.graphs.tree_layout import tree_layout
from pgm_lessons.graphs.tree_picture import Marks, draw_tree
from pgm_lessons.heavy_jobs import BYTES_PER_TREE_ENTRY, room_for
from pgm_lessons.lifted_inference import scene
from pgm_lessons.settings import Settings

WIDTH, HEIGHTS = 1200, (150, 200)
MOST_ANSWERS, MOST_CLIQUES, MOST_LINES = 4, 4, 5
LEGEND = [("now thick", "this message"), ("done", "sent")]


def view(s: Settings, question: Question) -> View:
    lifted, answers = _calibrated(question)
    links = [*lifted.messages]

    def frame(k: int) -> Frame:
        if k == 0:
            sentence, work = _opening(lifted), _own(lifted)
        elif k <= len(links):
            sentence, work = _message(lifted, links[k - 1])
        else:
            sentence = (
                "**The tree is calibrated.** A query now needs only one clique: its own "
                "parfactors, and the messages that it has received. All these share the messages."
            )
            work = Bars("", [Card(x, p) for x, p in answers.items()])
        now = links[k - 1] if 0 < k <= len(links) else None
        picture = _picture(lifted, links[:k], now)
        body = Stack([Sentence(sentence), picture, Stack([work], "working")], "lifted")
        return Frame([body], details=_fusions(lifted))

    return View(frame, s.steps(len(links) + 1))


@slow("Calibrating the lifted tree…")
def _calibrated(question: Question) -> tuple[LiftedTree, dict[str, Factor]]:
    model = question.model
    lifted = model.junction_tree(question.evidence, limits=question.limits)
    atoms = [*dict.fromkeys([model.atom(question.query), *examples(model, 1)])][:MOST_ANSWERS]
    entries = sum(step.entries for message in lifted.messages.values() for step in message.steps)
    with room_for(BYTES_PER_TREE_ENTRY * entries * len(atoms)):
        return lifted, {str(atom): lifted.marginal(atom) for atom in atoms}


def _picture(lifted: LiftedTree, sent: Sequence[Link], now: Link | None) -> Graph:
    marks = Marks(lines={link(i, j): looks.DONE_LINE for i, j in sent}, arrows=set(sent))
    if now:
        marks.nodes |= {now[0]: looks.NOW, now[1]: looks.NEAR}
        marks.lines[link(*now)] = looks.NOW_LINE
        marks.arrows = set(sent) - {now[::-1]}
    placed = tree_layout(lifted.tree, WIDTH, HEIGHTS, now or [*lifted.tree.cliques][:1])
    return draw_tree(lifted.tree, placed, marks, LEGEND, title="The lifted junction tree")


def _opening(lifted: LiftedTree) -> Rich:
    if len(lifted.tree.cliques) == 1:
        return "**One clique holds every atom**, so there is no message to send."
    return (
        "**A clique tree over atoms**, with the same cliques for any population. Each parfactor "
        "lives in a clique that has all its atoms. An edge shows the atoms that both ends share."
    )


def _own(lifted: LiftedTree) -> Item:
    cliques = [*lifted.local.items()][:MOST_CLIQUES]
    return Columns([_list(f"Clique {i} holds", _written(gs) or ["Nothing"]) for i, gs in cliques])


def _message(lifted: LiftedTree, edge: Link) -> tuple[Rich, Item]:
    (i, j), message = edge, lifted.messages[edge]
    kept = series(lifted.tree.sepset(i, j)) or "nothing"
    sentence = (
        f"**Clique {i} sends {sub('δ', f'{i}→{j}')}.** It takes its own parfactors and what its "
        f"other neighbours sent, and eliminates all but {kept}. The message is "
        f"{plural(len(message.parfactors), 'parfactor')}, for everyone at once."
    )
    steps = [literal(step.title) for step in message.steps] or ["Nothing has to go."]
    taken = _written(lifted.gathered(i, without=j))
    sides = [_list("It takes", taken or ["Nothing"]), _list("It does", steps)]
    sent = Panel([Caption("It sends"), scene.given(message.parfactors, "out")])
    return sentence, Columns([*sides, sent], widths=[1, 1, 1.5])


def _written(parfactors: Sequence[Parfactor]) -> list[Rich]:
    return [literal(g) for g in parfactors]


def _list(title: str, lines: Sequence[Rich]) -> Panel:
    more = f"and {len(lines) - MOST_LINES:,} more"
    return Panel([Caption(title), *capped(lines, MOST_LINES, more)], "lines")


def _fusions(lifted: LiftedTree) -> Blocks:
    return [
        note(
            f"{bold('Two cliques became one:')} that of {series(sender)}, and that of "
            f"{series(receiver)}. Their message could not be lifted. {literal(reason)}"
        )
        for sender, receiver, reason in lifted.fusions[:MOST_LINES]
    ]
