"""The learner chooses the elimination order, with each candidate's cost in view."""

from collections.abc import Callable, Sequence
from functools import partial

from pgm_blocks.content import Blocks, Caption, Columns, Figures, Sentence, Stack, note
from pgm_blocks.controls import Button, Change, Link, Picks, Select
from pgm_blocks.frames import View, still
from pgm_blocks.graph import FADED, Graph
from pgm_blocks.tables import Line, listing
from pgm_blocks.text import bold, literal, plural, remark, series
from pgm_core.explain.candidates import Candidate, candidates
from pgm_core.inference.structure.construction import Construction
from pgm_core.limits import count
from pgm_lessons.cache import cached
from pgm_lessons.clique_tree import details, pictures
from pgm_lessons.clique_tree.joining import with_other_cliques
from pgm_lessons.clique_tree.lists import cluster, dashes
from pgm_lessons.settings import Settings
from pgm_lessons.shared.moves import Moves

ROWS, MOST_BADGES = 14, 20


def view(s: Settings, moves: Moves, built: Construction, first: Sequence[str]) -> View:
    """The first eliminations are the learner's, and a heuristic has made the rest."""
    left, whole = _candidates(built, len(first)), [step.variable for step in built.steps]

    def eliminate(x: str) -> Change:
        if x in first:
            gone = f"{bold(x)} is gone already. Choose one that is left, or press Undo."
            return Change(say=Sentence(gone))
        return with_other_cliques(moves, order=[*first, x]) if x in whole else Change()

    graph = _graph(built, left)
    if left:
        graph.on_node = eliminate
        beside = _choosing(s, built, left, eliminate)
    else:
        carried = {**s.carried("model", "heuristic", "order"), "view": "join"}
        beside = [
            Caption("How your order compares"),
            *details.comparison(built, "Your order", brief=True),
            Link("Next: join your cliques into a tree", "clique-tree", carried),
        ]
    finish = partial(with_other_cliques, moves, order=whole) if left else None
    return still(
        [_sentence(built, len(first)), Columns([graph, Stack(beside)], widths=[3, 4])],
        tools=[*way_back(moves, first), Button("finish_for_me", "Finish for me", finish, "finish")],
    )


def way_back(moves: Moves, first: Sequence[str]) -> Blocks:
    restart = partial(with_other_cliques, moves, order=None) if first else None
    return [moves.undo_button(), Button("start_over", "Start over", restart, "restart")]


@cached
def _candidates(built: Construction, done: int) -> list[Candidate]:
    return candidates(built.tree.model, built.steps[:done])


def _cost(candidate: Candidate) -> tuple[int, int]:
    return candidate.fill, candidate.size


def _sentence(built: Construction, done: int) -> Sentence:
    if not done:
        return Sentence(
            "**Click a variable to eliminate it.** Its neighbours must then all be joined, by "
            "**fill** edges, and together with it they need one table. Keep the tables small."
        )
    if done == len(built.steps):
        return details.judgement(built)
    step, cheapest = built.steps[done - 1], min(_candidates(built, done - 1), key=_cost)
    fill = f"added the **fill** {dashes(step.fill)}" if step.fill else "added no fill"
    text = (
        f"Eliminating {bold(step.variable)} {fill}. Its cluster {cluster(step.cluster)} "
        f"needs a table of {count(step.size)} entries."
    )
    if cheapest.fill < len(step.fill):
        text += f" {bold(cheapest.variable)} would have added {cheapest.fill or 'none'}."
    return Sentence(text, remark(f"{done:,} of {len(built.steps):,} eliminated"))


def _graph(built: Construction, left: Sequence[Candidate]) -> Graph:
    done = len(built.steps) - len(left)
    if left:
        gone = {step.variable: FADED for step in built.steps[:done]}
        graph = pictures.variables(built, "The moral graph", gone, built.steps[done].cluster)
        graph = pictures.with_edges(graph, built, done, built.steps[done - 1].fill if done else ())
    else:
        graph = pictures.variables(built, "Your chordal graph", {})
        graph = pictures.with_edges(graph, built, done)
    for c in (c for c in left if c.variable in graph.nodes):
        name = built.tree.model.info.labels.get(c.variable, c.variable)
        tip = f"{name}: {plural(c.fill, 'fill edge')}, {count(c.size)} entries"
        graph.nodes[c.variable] = graph.nodes[c.variable]._replace(tip=tip)
    if len(graph.nodes) <= MOST_BADGES:
        graph.badges = {}
        for c in left:
            graph.badge(c.variable, f"+{c.fill} · {count(c.size)}")
    if graph.badges:
        graph.legend = [*graph.legend, ("none", "under each: +fill edges · table entries")]
    return graph


def _choosing(
    s: Settings, built: Construction, left: Sequence[Candidate], eliminate: Callable[[str], Change]
) -> Blocks:
    def row(c: Candidate) -> Line:
        cells = [bold(c.variable), series(c.neighbours, 4) or "none", count(c.fill), count(c.size)]
        return Line(cells, "term" if len(built.steps) <= 12 else "", pick=c.variable)

    done = built.steps[: len(built.steps) - len(left)]
    menu = Select("eliminate", "Eliminate", {c.variable: c.variable for c in left}, None, eliminate)
    so_far = [
        (count(sum(len(step.fill) for step in done)), "fill edges so far"),
        (count(max((step.size for step in done), default=0)), "largest table so far"),
    ]
    heads = ["Candidate", "Neighbours", "Fill edges", "Table entries"]
    listed = sorted(left, key=_cost) if len(left) > ROWS else left
    shown, pager = s.paged(len(left), ROWS, "candidates")
    order = literal(", ".join(step.variable for step in done[-40:]))
    return [
        Columns([menu, Figures(so_far)], "level", [2, 3]),
        listing(heads, listed, row, shown, "The candidates"),
        Picks(eliminate),
        pager,
        note(f"Your order so far: {order}") if done else None,
    ]
