"""A whole calibration run on paper: the model, the tree, every message, and the answers."""

from collections.abc import Iterator
from functools import partial

from pgm_blocks import graph as looks
from pgm_blocks.content import Document, Item, Row, Stack, Title, note
from pgm_blocks.controls import Handout
from pgm_blocks.graph import Graph
from pgm_blocks.layout.geometry import shortened
from pgm_blocks.tables import Column, Factors, Table, row_variables
from pgm_blocks.text import Rich, braces, capped, literal, plural, sub
from pgm_core import Factor
from pgm_core.explain.mistakes import Mistake
from pgm_core.factors.factor import table_size
from pgm_core.factors.model import equations
from pgm_core.inference.structure.moral_graph import moral_edges
from pgm_core.limits import count
from pgm_lessons.graphs.network_layout import network_layout
from pgm_lessons.graphs.tree_layout import tree_layout
from pgm_lessons.graphs.tree_picture import Marks, draw_tree
from pgm_lessons.message_passing import notation, wording
from pgm_lessons.message_passing.algorithms import BOTH, Methods
from pgm_lessons.message_passing.run import Run, undivided_states

MOST_MESSAGES, MOST_ENTRIES = 200, 30_000
NETWORK_PANEL, TREE_WIDTH, TREE_HEIGHTS = (760, 400), 1100, (160, 300, 460, 640)
ACROSS = 6  # the most sub-columns of one factor
MOST_NAMES = 12  # in one list of a formula

_TITLE = "Calibration handout"
_LIMIT = f"A handout holds up to {MOST_MESSAGES} messages and {MOST_ENTRIES:,} table entries."


def handout(run: Run | None, undivided: bool = False, methods: Methods = BOTH) -> Handout:
    """None stands for a run that is too large to keep its steps."""
    if run is None:
        return Handout(_TITLE, f"**{_LIMIT}** This run has more.", None)
    if len(run.schedule) > MOST_MESSAGES or entries(run) > MOST_ENTRIES:
        size = f"{plural(len(run.schedule), 'message')} and {count(entries(run))} entries"
        return Handout(_TITLE, f"**{_LIMIT}** This run has {size}.", None)
    detail = "The model, the tree, every message with its numbers, and the posteriors"
    return Handout(_TITLE, detail, partial(document, run, undivided, methods))


def entries(run: Run) -> int:
    """About how many numbers a handout prints."""
    tree = run.tree
    sent = sum(2 * tree.sizes[i] + tree.sizes[j] for i, j in run.schedule)
    return sum(f.size for f in tree.model.factors) + 2 * tree.total_size + sent


def document(run: Run, undivided: bool = False, methods: Methods = BOTH) -> Document:
    subject = "skipping the division by μ" if undivided else "calibrating the clique tree"
    answers = _wrong_answers if undivided else _answers
    blocks = [*_model(run), *_tree(run), *_potentials(run, methods), Title("The messages")]
    for step in range(1, len(run.schedule) + 1):
        message = _undivided_message(run, step) if undivided else _message(run, step, methods)
        blocks.append(Stack([*message], "together"))
    if not run.schedule:
        blocks.append("No message is sent.")
    return Document(
        f"{run.tree.model.info.title or 'Your model'}: {subject}", [*blocks, *answers(run)]
    )


def _model(run: Run) -> Iterator[Item]:
    model = run.tree.model
    yield Title("The model")
    yield literal(f"{model.info.description} {model.info.credit}".strip()) or None
    yield f"**Evidence:** {literal(', '.join(equations(run.evidence)) or 'none')}."
    layout = network_layout(model, NETWORK_PANEL, [*model.variables][:1])
    observed = [x for x, finding in run.evidence.items() if isinstance(finding, str)]
    legend = [("node chosen round", "observed")] if observed else []
    graph = Graph("network", "The network", layout, NETWORK_PANEL[1], legend, captioned=False)
    for x in layout.at:
        graph.node(x, shortened(x), looks.DONE if x in observed else looks.PLAIN)
    for a, b in model.arrows if model.is_bayesian else moral_edges(model):
        graph.edge(a, b, to=model.is_bayesian)
    yield graph
    if len(layout.at) < len(model.variables):
        yield f"Drawn: {len(layout.at)} of {len(model.variables):,} variables."
    yield Row([_alone(literal(f.name), f) for f in model.factors])


def _tree(run: Run) -> Iterator[Item]:
    tree, root = run.tree, run.plan.root
    placed = tree_layout(tree, TREE_WIDTH, TREE_HEIGHTS, [min(tree.cliques)])
    graph = draw_tree(tree, placed, Marks(tags={} if root is None else {root: "★"}))
    graph.title, graph.captioned = "The clique tree", False
    graph.legend = [] if root is None else [("none", "★ root")]
    yield from (Title(graph.title), graph)
    if len(placed.labels) < len(tree.cliques):
        yield f"Drawn: {len(placed.labels)} of {len(tree.cliques):,} cliques."
    rows = [
        [
            f"{i} ★ root" if i == root else str(i),
            literal(braces(names)),
            literal("; ".join(f"{j} by {braces(tree.sepset(i, j))}" for j in tree.neighbours[i])),
        ]
        for i, names in tree.cliques.items()
    ]
    yield Table(["Clique", "Variables", "Joined to, by the sepset"], rows)


def _potentials(run: Run, methods: Methods) -> Iterator[Item]:
    psis = run.trace.sp[0].potentials
    yield Title("The initial potentials")
    start = " Belief update starts from β = ψ and μ = 1." if "bu" in methods else ""
    yield wording.potentials(run) + start
    for i in psis:
        yield notation.potential_formula(run, i, max(MOST_NAMES, len(run.assigned[i])))
    yield Row([_alone(sub("ψ", i), psi) for i, psi in psis.items()])


def _message(run: Run, step: int, methods: Methods) -> Iterator[Item]:
    (i, j), sp = run.schedule[step - 1], run.trace.sp[step]
    yield from (Title(f"Step {step}", 3), wording.message(run, step, methods))
    if "sp" in methods and not run.trace.is_early(step):
        heard = [notation.delta(k, i) for k in sp.incoming(i, but=[j])]
        product = Column(" · ".join([sub("ψ", i), *capped(heard, 3)]), sp.summand(i, j))
        yield from (note("Sum-product:"), notation.sum_product_formula(run, step, MOST_NAMES))
        yield Row(_summed(product, Column(notation.delta(i, j), sp.deltas[i, j], "out")))
    if "bu" in methods:
        receiver = _alone(f"new {sub('β', j)}", run.trace.bu[step].belief(j))
        yield note("Belief update:")
        yield notation.update_formula(run, step, MOST_NAMES, with_mu=True)
        yield Row([*_summed(*notation.update_columns(run, step)), receiver])


def _answers(run: Run) -> Iterator[Item]:
    result, variables = run.result, run.tree.model.variables
    yield Title("The calibrated beliefs")
    if not run.trace.bu[-1].progress.is_finished:
        yield (
            "**These messages do not inform every clique.** What follows is the result of the "
            "two full passes."
        )
    yield f"Every belief sums to {notation.total_mass(result)}."
    yield Row([_alone(sub("β", i), beta) for i, beta in result.beliefs.items()])
    yield Title("The posteriors" if run.evidence else "The marginals")
    yield "Take any clique that holds the variable, sum out the others and normalise."
    given = " | evidence" if run.evidence else ""
    yield Row([_alone(f"P({literal(x)}{given})", result.marginal(x), "result") for x in variables])


def _undivided_message(run: Run, step: int) -> Iterator[Item]:
    (i, j), state = run.schedule[step - 1], undivided_states(run)[step]
    assert state.last is not None
    sigma = Column(notation.sigma(i, j), state.last.sigma, "out")
    receiver = _alone(f"new {sub('β', j)}", state.belief(j))
    yield Title(f"Step {step}", 3)
    yield f"**{i} → {j}.** {sub('β', j)} is multiplied by all of σ, **without dividing** by μ."
    yield notation.update_formula(run, step, MOST_NAMES, with_mu=True, undivided=True)
    yield Row([*_summed(Column(sub("β", i), state.belief(i)), sigma), receiver])


def _wrong_answers(run: Run) -> Iterator[Item]:
    mistake = Mistake(run.tree, undivided_states(run)[-1].beliefs, run.result)

    def compared(x: str) -> Factors:
        errors, right = mistake.errors(x), run.result.marginal(x)
        i = max(errors, key=errors.__getitem__)
        found = Column(f"from {sub('β', i)}", mistake.marginal(x, i))
        return Factors(right.variables, [found, Column("right", right, "result")])

    yield Title("The beliefs after these messages")
    yield Row([_alone(sub("β", i), beta) for i, beta in mistake.beliefs.items()])
    yield Title("What they make of each variable")
    yield "Each is read from the clique that is furthest off, and stands beside the right answer."
    yield Row([*map(compared, run.tree.model.variables)])


def _alone(head: Rich, factor: Factor, look: str = "") -> Factors:
    """A conditional table has its child across the top."""
    variables = sorted(factor.variables, key=lambda v: v.name == factor.child)
    across = min(len(variables[-1].states), ACROSS) if factor.child else ACROSS
    return Factors(row_variables(variables, across), [Column(head, factor, look)])


def _summed(summand: Column, *results: Column) -> list[Factors]:
    """If there is room, each sum stands at the end of the row that it adds up."""
    over = results[0].factor.variables
    if summand.factor.size <= ACROSS * table_size(over):
        return [Factors(over, [summand, *results])]
    return [_alone(summand.head, summand.factor), Factors(over, results)]
