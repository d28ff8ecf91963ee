"""Models, trees and results as pictures for a cell. They need no script to be seen."""

import base64
import math
from collections.abc import Callable, Iterator, Mapping

import htpy as h

from pgm_blocks.charts import Bars, Card
from pgm_blocks.graph import Graph
from pgm_blocks.layout.geometry import shortened
from pgm_blocks.tables import Table
from pgm_blocks.text import literal, number, plural
from pgm_core import Approximation, Calibration, CliqueTree, Factor, Model, MostProbable
from pgm_core.errors import listed
from pgm_core.factors.evidence import Finding
from pgm_core.factors.model import equations
from pgm_core.inference.structure.moral_graph import marriages, moral_edges
from pgm_lessons.graphs.network_layout import network_layout
from pgm_lessons.graphs.tree_layout import tree_layout
from pgm_lessons.graphs.tree_picture import Marks, draw_tree
from pgm_ui.render.html import render
from pgm_ui.render.svg.bars import bars_svg
from pgm_ui.render.svg.graph import graph_svg
from pgm_ui.render.words import graph_in_words

WIDTH, HEIGHTS = 800, (160, 260, 400, 560)
MOST_VARIABLES = 40  # with bars, or in a table


def paint(thing: object) -> str | None:
    match thing:
        case Model():
            drawn = _model(thing)
        case CliqueTree():
            drawn = _tree(thing)
        case Calibration():
            drawn = _calibration(thing)
        case MostProbable():
            drawn = _most_probable(thing)
        case Approximation():
            drawn = _approximation(thing)
        case _:
            return None
    return str(h.div[list(drawn)])


def _model(model: Model) -> Iterator[h.Node]:
    count, arrows, married = len(model.variables), set(model.arrows), set(marriages(model))
    height = HEIGHTS[sum(count > most for most in (3, 6, 16))]
    graph = Graph("model", layout=network_layout(model, (WIDTH, height), [*model.variables][:1]))
    for x in model.variables:
        graph.node(x, shortened(x))
    for a, b in moral_edges(model):
        if (a, b) not in married:
            graph.edge(a, b, to=(a, b) in arrows, back=(b, a) in arrows)
    kind = "A Bayesian network" if model.is_bayesian else "A model"
    said = f"{kind} with {plural(count, 'variable')} and {plural(len(model.factors), 'factor')}."
    yield _line(model.info.title or "Model", said, _part(len(graph.nodes), count, "variables"))
    yield _image(graph_svg(graph), graph_in_words(graph))


def _tree(tree: CliqueTree) -> Iterator[h.Node]:
    graph = draw_tree(tree, tree_layout(tree, WIDTH, HEIGHTS, [*tree.cliques][:1]), Marks())
    count = len(tree.cliques)
    said = f"{plural(count, 'clique')}, width {tree.width}, {tree.total_size:,} table entries."
    yield _line("Clique tree", said, _part(len(graph.nodes), count, "cliques"))
    yield _image(graph_svg(graph), graph_in_words(graph))


def _calibration(result: Calibration) -> Iterator[h.Node]:
    model = result.tree.model
    mass = "P(e)" if model.is_bayesian else "Z(e)" if result.evidence else "Z"
    said = f"{mass} = {_from_log(result.log_z)}." if result.evidence or mass == "Z" else ""
    yield _line("Calibrated tree", said, _part(MOST_VARIABLES, len(model.variables), "variables"))
    title = "Posteriors" if result.evidence else "Marginals"
    yield _bars(title, model, result.evidence, result.marginal)


def _most_probable(best: MostProbable) -> Iterator[h.Node]:
    said = f"P(assignment | evidence) = {_from_log(best.log_probability)}."
    left = _part(MOST_VARIABLES, len(best.assignment), "variables")
    rows = [[*map(literal, pair)] for pair in [*best.assignment.items()][:MOST_VARIABLES]]
    yield _line("Most probable assignment", said, left)
    yield render(Table(["Variable", "State"], rows))


def _approximation(approx: Approximation) -> Iterator[h.Node]:
    model, sweeps = approx.graph.model, plural(approx.sweeps, "sweep")
    said = f"Converged after {sweeps}. With loops, the beliefs need not be the posteriors."
    if not approx.converged:
        said = f"Not converged after {sweeps}: messages still change by {number(approx.residual)}."
    yield _line("Loopy propagation", said, _part(MOST_VARIABLES, len(model.variables), "variables"))
    yield _bars("Beliefs", model, approx.graph.evidence, approx.marginal)


def _bars(
    title: str, model: Model, evidence: Mapping[str, Finding], marginal: Callable[[str], Factor]
) -> h.Node:
    def card(x: str) -> Card:
        observed = "observed" if isinstance(evidence.get(x), str) else ""
        return Card(x, marginal(x), None, [model.info.labels.get(x, ""), observed], observed)

    title += f" given {listed(equations(evidence), 4)}" if evidence else ""
    cards = [*map(card, [*model.variables][:MOST_VARIABLES])]
    words = [f"{c.title}: {listed(map(number, c.shown.values.tolist()))}" for c in cards]
    return _image(bars_svg(Bars(title, cards), title), f"{title}. {'; '.join(words)}")


def _from_log(log: float) -> str:
    return number(math.exp(log) if log < 700 else math.inf, log)


def _part(shown: int, count: int, things: str) -> str:
    return f"Shown: {shown} of the {count:,} {things}." if shown < count else ""


def _line(title: str, *said: str) -> h.Node:
    return h.p[h.b[f"{title}. "], " ".join(said)]


def _image(svg: str, words: str) -> h.Node:
    """A notebook that is not trusted drops an inline SVG, but keeps an image."""
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode(errors='replace')).decode()}"
    return h.img(src=source, alt=words, style="max-width:100%")
