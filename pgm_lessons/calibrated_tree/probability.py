"""The probability of the evidence, P(e) = Z(e) / Z, built up one finding at a time."""

from collections.abc import Sequence

from pgm_blocks import graph as looks
from pgm_blocks.content import Columns, Formula, Panel, Sentence, note
from pgm_blocks.frames import Frame, View
from pgm_blocks.graph import Graph
from pgm_blocks.tables import Cell, Column, Factors, Line, Number, Table, Value
from pgm_blocks.text import Rich, entry, literal, plural, sub
from pgm_core import CliqueTree, Factor
from pgm_core.explain.evidence_mass import Weighing, weighings
from pgm_core.explain.revision import Settled
from pgm_core.factors.evidence import equations
from pgm_lessons.cache import cached, slow
from pgm_lessons.calibrated_tree.settled import settled
from pgm_lessons.graphs.tree_layout import strip_layout
from pgm_lessons.graphs.tree_picture import Marks, draw_tree
from pgm_lessons.heavy_jobs import BYTES_PER_TREE_ENTRY, room_for
from pgm_lessons.settings import Settings
from pgm_lessons.shared.evidence import Observations

MOST_FINDINGS = 5  # that get a step of their own; those before them enter together
ROWS, MOST_CLIQUES = 6, 5


def view(s: Settings, tree: CliqueTree, observations: Observations) -> View:
    prior, skipped = settled(tree, ()), max(0, len(observations) - MOST_FINDINGS)
    steps = _weighings(prior, observations, skipped)

    def frame(step: int) -> Frame:
        if step:
            now = steps[step - 1]
            text, working = _finding(prior, now, step == len(steps)), _working(s, now)
        else:
            text, working = _start(prior, bool(steps)), _sums(prior)
        panels = Columns([working, _so_far(prior, steps, skipped, step)])
        return Frame([_graph(tree, steps[:step]), Sentence(text), panels])

    def wording(step: int) -> str:
        return f"Finding {skipped + step:,} of {len(observations):,}" if step else "No evidence"

    return View(frame, s.steps(len(steps), wording=wording))


@slow("Entering the evidence…")
def _weighings(prior: Settled, observations: Observations, skipped: int) -> Sequence[Weighing]:
    with room_for(BYTES_PER_TREE_ENTRY * prior.state.tree.total_size):
        return list(weighings(prior, dict(observations), skipped))


def _graph(tree: CliqueTree, entered: Sequence[Weighing]) -> Graph:
    i = entered[-1].clique if entered else min(tree.cliques)
    marks = Marks({step.clique: looks.DONE for step in entered})
    marks.nodes |= {i: looks.NOW} if entered else {}
    legend = [("node now", "takes this finding"), ("node chosen", "took an earlier one")]
    placed = strip_layout(tree, [i, *tree.neighbours[i][:1]])
    return draw_tree(tree, placed, marks, legend[: len(entered)])


def _start(prior: Settled, has_evidence: bool) -> Rich:
    text = f"With no evidence, every belief sums to the total weight **Z = {entry(prior.mass)}**. "
    if prior.state.tree.model.is_bayesian:
        text += "The tables of a Bayesian network are probabilities already. "
    else:
        text += "This model's tables are not probabilities, so we will have to divide by Z. "
    return text + ("What share of it does the evidence keep?" if has_evidence else "Add evidence.")


def _finding(prior: Settled, now: Weighing, is_last: bool) -> Rich:
    does = "strikes out the other states" if isinstance(now.finding, str) else "weighs each state"
    text = f"**{_named(now)}** {does}, which leaves the weight Z(e) = {entry(now.mass)}."
    if is_last:
        quotient = f"{entry(now.mass)} / {entry(prior.mass)} = {entry(now.mass / prior.mass)}"
        text += f" That is all the evidence, so **P(e) = Z(e) / Z = {quotient}**."
    if now.weights.values.max() > 1:
        text += " But weights above 1 are not probabilities, so this is only a relative figure."
    if not now.mass.log_values > float("-inf"):
        text += " The evidence is impossible, so it has no posterior."
    return text


@cached
def _sums(prior: Settled) -> Panel:
    tree = prior.state.tree
    smallest = sorted(sorted(tree.cliques, key=tree.sizes.__getitem__)[:MOST_CLIQUES])
    sums = [Number.of(prior.state.belief(i).marginal([])) for i in smallest]
    heads = [f"Σ {sub('β', i)}" for i in smallest]
    blocks = [
        Formula(r"\textstyle Z = \sum_{\mathcal X} \tilde P_\Phi = \sum_{\mathbf C_i} \beta_i"),
        Table(heads, [sums], labels=0),
        note("Each belief is a marginal of the whole model, so any of them will do."),
    ]
    return Panel(blocks, "using", "The sum of a belief")


def _working(s: Settings, now: Weighing) -> Panel:
    i = now.clique
    columns = [
        Column(f"Σ {sub('β', i)}", now.summed, "in"),
        Column(f"× {literal(now.weights.name)}", now.weights, "out"),
        Column("= kept", now.kept, "result"),
    ]
    heaviest = int(now.kept.log_values.argmax())
    rows, pager = s.paged(now.summed.size, ROWS, f"of_{now.variable}", heaviest)
    blocks = [
        Factors(now.summed.variables, columns, rows),
        pager,
        note(f"The last column adds up to Z(e) = {entry(now.mass)}."),
    ]
    return Panel(
        blocks, "using", f"The belief of clique {i}, summed down to {literal(now.variable)}"
    )


def _so_far(prior: Settled, steps: Sequence[Weighing], skipped: int, step: int) -> Panel:
    def line(name: Rich, mass: Factor, share: Value, look: str = "") -> Line:
        p = Number.of(mass / prior.mass)
        return Line([name, share, Number.of(mass), Cell(p, share=min(p.value, 1))], look)

    rows = [line("None", prior.mass, "", "" if step else "current")]
    if skipped and step:
        mass = steps[0].summed.marginal([])
        rows.append(line(plural(skipped, "finding"), mass, Number.of(mass / prior.mass)))
    for k, now in enumerate(steps[:step], start=1):
        rows.append(
            line(_named(now), now.mass, Number.of(now.share), "current" if k == step else "")
        )
    table = Table(["Evidence added", "Share kept", "Z(e)", "P(e) = Z(e) / Z"], rows)
    about = note("A share is the finding's probability, given those above it.") if step else None
    return Panel([table, about], title="The weight that is left")


def _named(now: Weighing) -> Rich:
    is_short = isinstance(now.finding, str) or len(now.finding) <= 4
    return literal(equations({now.variable: now.finding})[0] if is_short else now.weights.name)
