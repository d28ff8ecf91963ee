"""A whole calibration run on paper: the model, the tree, every message, and the answers."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from pgm_core import Factor, Model
from pgm_core.factors.factor import table_size
from pgm_core.factors.model import equations
from pgm_core.inference.passing.state import assigned_factors
from pgm_core.inference.structure.moral_graph import moral_edges
from pgm_core.inference.structure.tree import link
from pgm_core.limits import count
from pgm_ui.export import catalogue
from pgm_ui.export.catalogue import File, Item
from pgm_ui.export.writers import Html, Latex, Table
from pgm_ui.graph import drawing as looks
from pgm_ui.graph.geometry import shortened
from pgm_ui.graph.network_layout import network_layout
from pgm_ui.graph.tree_layout import tree_layout
from pgm_ui.graph.tree_picture import Marks, draw_tree
from pgm_ui.lessons.passing import wording
from pgm_ui.lessons.passing.run import Run
from pgm_ui.tables import Column, row_variables
from pgm_ui.text import braces, escape, number, plural, sub

MOST_MESSAGES, MOST_ENTRIES = 200, 30_000
NETWORK_PANEL, TREE_WIDTH, TREE_HEIGHTS = (760, 400), 1100, (160, 300, 460, 640)
ACROSS = 6  # the most sub-columns of one factor

_LIMIT = f"A handout holds up to {MOST_MESSAGES} messages and {MOST_ENTRIES:,} table entries."


def offer(run: Run | None) -> None:
    """None stands for a run that is too large to keep its steps."""
    catalogue.offer(lambda _: _describe(run))


def _describe(run: Run | None) -> Item:
    detail = "The model, the tree, every message with its numbers, and the posteriors"
    fits = run is not None and len(run.schedule) <= MOST_MESSAGES and entries(run) <= MOST_ENTRIES
    if not fits:
        size = run and f"{plural(len(run.schedule), 'message')} and {count(entries(run))} entries"
        detail = f"<b>{_LIMIT}</b> This run has {size or 'more'}."
    files = [
        File(label, suffix, partial(write, run, writer) if run and fits else None)
        for label, suffix, writer in (("HTML", "html", Html()), ("LaTeX", "tex", Latex()))
    ]
    return Item("handout", "Calibration handout", detail, files)


def entries(run: Run) -> int:
    """About how many numbers a handout prints."""
    tree = run.tree
    sent = sum(2 * tree.sizes[i] + tree.sizes[j] for i, j in run.schedule)
    return sum(f.size for f in tree.model.factors) + 2 * tree.total_size + sent


def write(run: Run, w: Html) -> str:
    title = f"{run.tree.model.info.title or 'Your model'}: calibrating the clique tree"
    messages = [_message(run, step, w) for step in range(1, len(run.schedule) + 1)]
    parts = [*_model(run, w), *_tree(run, w), *_potentials(run, w)]
    parts += [w.heading("The messages"), *(messages or [w.paragraph("No message is sent.")])]
    return w.document(title, [*parts, *_answers(run, w)])


def _model(run: Run, w: Html) -> Iterator[str]:
    model = run.tree.model
    yield w.heading("The model")
    yield w.paragraph(escape(f"{model.info.description} {model.info.credit}".strip()))
    yield w.paragraph(f"<b>Evidence:</b> {escape(', '.join(equations(run.evidence)) or 'none')}.")
    drawing = _network(model, [*run.evidence])
    yield w.graph(drawing, "The network")
    if len(drawing.layout.at) < len(model.variables):
        yield w.paragraph(f"Drawn: {len(drawing.layout.at)} of {len(model.variables):,} variables.")
    yield w.tables(_alone(escape(f.name), f) for f in model.factors)


def _network(model: Model, observed: Sequence[str]) -> looks.Drawing:
    drawing = looks.Drawing(network_layout(model, NETWORK_PANEL, [*model.variables][:1]))
    for x in drawing.layout.at:
        drawing.node(x, shortened(x), looks.DONE if x in observed else looks.PLAIN)
    for a, b in model.arrows if model.is_bayesian else moral_edges(model):
        drawing.edge(a, b, to=model.is_bayesian)
    return drawing


def _tree(run: Run, w: Html) -> Iterator[str]:
    tree, root = run.tree, run.plan.root
    placed = tree_layout(tree, TREE_WIDTH, TREE_HEIGHTS, [min(tree.cliques)])
    yield w.heading("The clique tree")
    marks = Marks(tags={} if root is None else {root: "★"})
    yield w.graph(draw_tree(tree, placed, marks), "The clique tree")
    if len(placed.labels) < len(tree.cliques):
        yield w.paragraph(f"Drawn: {len(placed.labels)} of {len(tree.cliques):,} cliques.")
    rows = [
        [
            f"{i}{' ★ root' * (i == root)}",
            escape(braces(names)),
            escape("; ".join(f"{j} by {braces(tree.sepset(i, j))}" for j in tree.neighbours[i])),
        ]
        for i, names in tree.cliques.items()
    ]
    yield w.listing(["Clique", "Variables", "Joined to, by the sepset"], rows)


def _potentials(run: Run, w: Html) -> Iterator[str]:
    assigned = assigned_factors(run.tree.model, run.tree, run.evidence)
    psis = run.trace.sp[0].potentials
    yield w.heading("The initial potentials")
    yield w.paragraph(f"{wording.potentials(run)} Belief update starts from β = ψ and μ = 1.")
    for i, psi in psis.items():
        product = w.names((str(f.name) for f in assigned[i]), " · ") or "1"
        yield w.formulas("", f"{w.sub('ψ', i)}({w.names(psi.scope)}) = {product}")
    yield w.tables(_alone(sub("ψ", i), psi) for i, psi in psis.items())


def _message(run: Run, step: int, w: Html) -> str:
    (i, j), sp, bu = run.schedule[step - 1], run.trace.sp[step], run.trace.bu[step]
    assert bu.last is not None
    sepset, there, edge = run.tree.sepset(i, j), f"{i}→{j}", "{},{}".format(*link(i, j))
    rest = [x for x in run.tree.cliques[i] if x not in sepset]
    total = f"{w.sub('∑', w.names(rest))} " if rest else ""
    parts = [w.subheading(f"Step {step}"), w.paragraph(wording.message(run, step))]
    if not run.trace.is_early(step):
        heard = [f"{k}→{i}" for k in sp.incoming(i, but=[j])]
        terms = " · ".join([w.sub("ψ", i), *(w.sub("δ", k) for k in heard)])
        delta = f"{w.sub('δ', there)}({w.names(sepset)}) = {total}{terms}"
        product = " · ".join([sub("ψ", i), *(sub("δ", k) for k in heard[:3])])
        summand = product + " · …" * (len(heard) > 3), sp.summand(i, j)
        tables = _summed(*summand, Column(sub("δ", there), sp.deltas[i, j], "out"))
        parts += [w.formulas("Sum-product", delta), w.tables(tables)]
    sigma, mu, beta = w.sub("σ", there), w.sub("μ", edge), w.sub("β", j)
    update = f"{sigma} = {total}{w.sub('β', i)}", f"{beta} ← {beta} · {sigma} / {mu}"
    tables = _summed(
        sub("β", i),
        bu.belief(i),
        Column(sub("σ", there), bu.last.sigma),
        Column(sub("μ", edge), run.trace.bu[step - 1].mu(i, j), "in"),
        Column("σ / μ", bu.last.ratio, "out"),
    )
    tables.append(_alone(f"new {sub('β', j)}", bu.belief(j)))
    parts += [w.formulas("Belief update", *update, f"{mu} ← {sigma}"), w.tables(tables)]
    return w.together(*parts)


def _answers(run: Run, w: Html) -> Iterator[str]:
    result = run.result
    yield w.heading("The calibrated beliefs")
    if not run.trace.bu[-1].progress.is_finished:
        yield w.paragraph(
            "<b>These messages do not inform every clique.</b> What follows is the result of the "
            "two full passes."
        )
    mass = number(math.exp(min(result.log_z, 700)), result.log_z, 6)
    yield w.paragraph(f"Every belief sums to {mass}.")
    yield w.tables(_alone(sub("β", i), beta) for i, beta in result.beliefs.items())
    yield w.heading("The posteriors" if run.evidence else "The marginals")
    yield w.paragraph("Take any clique that holds the variable, sum out the others and normalise.")
    given = " | evidence" * bool(run.evidence)
    yield w.tables(
        _alone(f"P({escape(x)}{given})", result.marginal(x), "result")
        for x in run.tree.model.variables
    )


def _alone(head: str, factor: Factor, look: str = "") -> Table:
    """A conditional table has its child across the top."""
    variables = sorted(factor.variables, key=lambda v: v.name == factor.child)
    across = min(len(variables[-1].states), ACROSS) if factor.child else ACROSS
    return Table(row_variables(variables, across), [Column(head, factor, look)])


def _summed(head: str, summand: Factor, *results: Column) -> list[Table]:
    """If there is room, each sum stands at the end of the row that it adds up."""
    over = results[0].factor.variables
    if summand.size <= ACROSS * table_size(over):
        return [Table(over, [Column(head, summand), *results])]
    return [_alone(head, summand), Table(over, results)]
