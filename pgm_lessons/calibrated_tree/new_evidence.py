"""Adding, changing or retracting a finding: which messages go stale, and which are reused."""

from collections.abc import Sequence

from pgm_blocks import graph as looks
from pgm_blocks import palette
from pgm_blocks.content import Blocks, Figures, Notice, Row, Sentence, Stack, Title
from pgm_blocks.controls import Change, put
from pgm_blocks.frames import Frame, View, still
from pgm_blocks.graph import ButtonLook, Graph
from pgm_blocks.layout.miniatures import Histogram
from pgm_blocks.tables import Cells, Column, Line, listing
from pgm_blocks.text import Rich, plural, series, sub
from pgm_core import CliqueTree, PgmError
from pgm_core.explain.revision import Revision, Settled
from pgm_core.factors.evidence import equations
from pgm_core.inference.passing.state import Progress, evidence_home
from pgm_core.inference.structure.tree import Link, link
from pgm_lessons.cache import cached
from pgm_lessons.calibrated_tree.settled import revision, settled
from pgm_lessons.graphs.belief_layout import evidence_feet
from pgm_lessons.graphs.belief_picture import draw_beliefs
from pgm_lessons.graphs.beliefs import MOST_HISTOGRAMS, histogram, message_values
from pgm_lessons.graphs.tree_layout import TreeLayout
from pgm_lessons.graphs.tree_picture import Marks
from pgm_lessons.message_passing.notation import delta
from pgm_lessons.settings import Settings
from pgm_lessons.shared.evidence import Findings, Observations, select_evidence
from pgm_lessons.shared.trees import clique_options

BEFORE = 2  # the steps before the first message: the old evidence, and the change
ROWS = 12
BUTTONS = {
    "reused": ButtonLook(palette.DONE),
    "stale": ButtonLook(palette.BAD, True),
    "sent again": ButtonLook(palette.GOOD, True),
}
SENDING = ButtonLook(palette.NOW, True)
LEGEND = [("node round chosen", "reused message"), ("bad dotted", "stale message")]
LEGEND += [("node round full good", "sent again"), ("node dashed", "? belief out of date")]


def view(s: Settings, tree: CliqueTree, observations: Observations) -> View:
    example = _example(settled(tree, observations))
    new, menu = select_evidence(s, tree.model, example, "new", "New evidence, in place of the old")
    asking = s.select("Then ask", "ask", {"": "Every clique", **clique_options(tree)})
    controls = Row([menu, asking], "asking")
    try:
        change = revision(tree, observations, new)
    except PgmError as error:
        return still([controls, Notice(str(error), "error")])
    asked = int(asking.chosen) if asking.chosen else None
    schedule, progress = change.schedule(asked), _progress(change, asked)

    def frame(step: int) -> Frame:
        now = schedule[step - BEFORE] if step >= BEFORE else None
        right = progress[step - 1] if step else change.before.state.progress
        if not step:
            text = _start(change)
        elif now:
            text = _sent(change, *now)
        else:
            text = _entered(change, asked, len(schedule))
        if step and step == len(schedule) + 1:
            text += _ending(change, asked, len(schedule))
        graphs = _graphs(change, right, now, asked, has_begun=step > 0)
        sentence = Sentence(text, _counts(change, step - 1) if step else "")
        details = _messages(s, change, right) if step and tree.edges else []
        return Frame([controls, Stack([*graphs, sentence], "messages")], details=details)

    def wording(step: int) -> str:
        named = {0: "The old evidence", 1: "The change"}
        return named.get(step) or f"Message {step - 1:,} of {len(schedule):,}"

    return View(frame, s.steps(len(schedule) + 1, wording=wording))


def _example(before: Settled) -> Findings:
    """The old evidence, and a surprise near the middle of the tree."""
    tree, ranks = before.state.tree, {i: k for k, i in enumerate(before.state.tree.cliques)}

    def centrality(x: str) -> tuple[int, int]:
        home = evidence_home(tree, x)
        return len(tree.neighbours[home]), -abs(ranks[home] - len(ranks) // 2)

    possible = {x: f.values > 0 for x, f in before.marginals.items() if x not in before.evidence}
    x = max((x for x in possible if possible[x].sum() > 1), key=centrality, default=None)
    return {} if x is None else {**before.evidence, x: before.least_likely(x)}


@cached
def _progress(change: Revision, asked: int | None) -> Sequence[Progress]:
    return change.progress(asked)


def _status(change: Revision, right: Progress, message: Link) -> str:
    if message not in right.informed:
        return "stale"
    is_same = change.after.state.deltas[message] is change.before.state.deltas[message]
    return "reused" if is_same else "sent again"


def _graphs(
    change: Revision, right: Progress, now: Link | None, asked: int | None, has_begun: bool
) -> list[Graph]:
    tree, old, new = change.tree, change.before, change.after

    def bars(i: int) -> list[Histogram]:
        names = tree.cliques[i][:MOST_HISTOGRAMS]
        if has_begun and right.is_informed(i):
            return [histogram(new.marginals[x], old.marginals[x], palette.GOOD) for x in names]
        colour = palette.QUIET if has_begun else palette.GOOD
        return [histogram(old.marginals[x], colour=colour) for x in names]

    def marks(placed: TreeLayout) -> Marks:
        made = Marks(bars={i: bars(i) for i in placed.barred})
        for i in placed.labels:
            is_right = right.is_informed(i)
            made.nodes[i] = looks.GOOD if is_right else looks.PLAIN._replace(dashed=True)
            made.tags[i] = ("★" if i == asked else "") + ("✓" if is_right else "?")
            made.tips[i] = "Its belief is right." if is_right else "Its belief is out of date."
        drawn = [(i, j) for i in placed.labels for j in tree.neighbours[i] if j in placed.labels]
        status = {m: _status(change, right, m) if has_begun else "reused" for m in drawn}
        made.lines = {link(*m): looks.DONE_LINE for m in drawn}
        made.lines |= {link(*m): looks.GOOD_LINE for m in drawn if status[m] == "sent again"}
        made.lines |= {link(*m): looks.BAD_LINE for m in drawn if status[m] == "stale"}
        if placed.sepsets:
            made.buttons = {m: SENDING if m == now else BUTTONS[status[m]] for m in drawn}
        else:
            made.arrows = [m for m in drawn if status[m] == "stale" or m == now]
        if now:
            made.lines[link(*now)] = looks.NOW_LINE
            columns = (
                Column("old", old.state.deltas[now]),
                Column("new", new.state.deltas[now], "out"),
            )
            made.values = {now: message_values(*columns)}
        elif has_begun:
            for i in made.nodes.keys() & change.changed:
                made.nodes[i] = made.nodes[i]._replace(border=palette.NOW, width=looks.NOW.width)
        return made

    first = next(iter(change.changed or tree.cliques))
    legend = LEGEND if has_begun else [("node round chosen", "a message, pointing at its receiver")]
    return draw_beliefs(
        tree,
        now or [first, *tree.neighbours[first][:1]],
        marks,
        [*legend, *([] if asked is None else [("none", "★ asked")])],
        [("level", "before the change")] if has_begun else [("histogram good", "a posterior")],
        feet=evidence_feet(tree, (new if has_begun else old).evidence),
        columns=2,
        on_clique=lambda i: put(ask=None if i == asked else i, step=1),
        on_edge=lambda i, j: Change(say=Sentence(f"{delta(i, j)}: {_reason(change, i, j)}")),
    )


def _counts(change: Revision, sent: int) -> Figures:
    stale, total = len(change.stale), 2 * len(change.tree.edges)
    counts = {"reused": total - stale, "stale": stale - sent, "sent again": sent}
    return Figures([(f"{n:,}", what) for what, n in counts.items()])


def _start(change: Revision) -> Rich:
    given = series(equations(change.before.evidence), 3) or "no evidence"
    return f"The tree is calibrated for **{given}**. {_news(change)} How much must be done again?"


def _news(change: Revision) -> Rich:
    old, new = change.before.evidence, change.after.evidence
    added = {x: e for x, e in new.items() if x not in old}
    altered = {x: e for x, e in new.items() if old.get(x, e) != e}
    retracted = {x: e for x, e in old.items() if x not in new}
    kinds = {"add": added, "change to": altered, "retract": retracted}
    parts = [f"{verb} **{series(equations(e), 2)}**" for verb, e in kinds.items() if e]
    return f"Now we {', and '.join(parts)}." if parts else "The new evidence is the same."


def _entered(change: Revision, asked: int | None, needed: int) -> Rich:
    if not change.changed:
        return "No potential changes, so **every message is reused**. Choose other new evidence."
    where = series(change.changed, 4)
    if len(change.changed) == 1:
        text = f"Only {sub('ψ', where)} changes. The messages that point **away** from {where}"
    else:
        text = f"The potentials of {where} change. The messages that point **away** from any"
    text += " depend on it, so they are **stale**. The others are reused."
    if asked is not None and needed:
        text += f" Clique {asked} needs only the {plural(needed, 'stale one')} on the way to it."
    return text if change.tree.edges else "This tree is a single clique, so it has no messages."


def _sent(change: Revision, i: int, j: int) -> Rich:
    text = f"Clique {i} sends {delta(i, j)} again, by the usual rule."
    if change.is_as_before(i, j):
        text += f" Its proportions are the old ones: the change tells clique {j} nothing."
    return text


def _ending(change: Revision, asked: int | None, sent: int) -> Rich:
    if not change.stale:
        return ""
    used = f"{sent:,} of {plural(2 * len(change.tree.edges), 'message')}"
    if asked is None:
        return f" **Calibrated again**, with {used}."
    return f" **Clique {asked} has its answer**, with {used}."


def _reason(change: Revision, i: int, j: int) -> Rich:
    if (i, j) in change.causes:
        return f"it sums up {i}'s side of the edge, where clique {change.causes[i, j]} changed."
    return f"it sums up {i}'s side of the edge, where nothing changed."


def _messages(s: Settings, change: Revision, right: Progress) -> Blocks:
    def row(message: Link) -> Cells:
        status = _status(change, right, message)
        look = {"stale": "wrong", "sent again": "result"}.get(status, "")
        return Line([delta(*message), status, _reason(change, *message).capitalize()], look)

    messages = change.tree.messages
    shown, pager = s.paged(len(messages), ROWS, "messages")
    table = listing(["Message", "Now", "Why"], messages, row, shown, "Every message")
    return [Title("Every message", 3), table, pager]
