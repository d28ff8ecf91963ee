"""One assignment: Πβ / Πμ, term by term, is the product of the factors (slides 18 to 20)."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from pgm_blocks.content import Columns, Formula, Panel, Row, Sentence
from pgm_blocks.controls import Button, Change, Select, put
from pgm_blocks.frames import View, still
from pgm_blocks.tables import Cells, Number, listing
from pgm_blocks.text import Rich, bold, capped, entry, literal, span, sub, verdict
from pgm_core import Factor
from pgm_core.explain.joint import original_factors
from pgm_core.explain.selection import Selection, every_assignment
from pgm_core.explain.tree_measure import induced_measure, sample, sepset_beliefs
from pgm_core.inference.structure.tree import Link
from pgm_lessons.cache import cached
from pgm_lessons.graphs.tree_layout import STRIP_WIDTH, detailed_layout
from pgm_lessons.graphs.tree_picture import Marks, draw_tree
from pgm_lessons.message_passing.handout import handout
from pgm_lessons.message_passing.run import Run
from pgm_lessons.settings import Settings
from pgm_lessons.shared import evidence

ROWS, IN_A_ROW, MOST_DELTAS = 6, 9, 3
FACTOR_ROWS = 12
HEIGHTS = (160, 220)
IDENTITY = Formula(r"\textstyle \prod \beta_i \,/ \prod \mu_{i,j} = \prod \phi")

T = TypeVar("T")
States = Mapping[str, str]


def view(s: Settings, run: Run) -> View:
    tree, model, names = run.tree, run.tree.model, list(run.tree.model.variables)
    states = {**_opening(run), **_states_in_address(s, run)}

    def menu(x: str) -> Select:
        options = {state: state for state in model.variables[x].states}
        return Select(f"at_{x}", literal(x), options, states[x], lambda new: _at(states | {x: new}))

    shown, pager = s.paged(len(names), IN_A_ROW, "states", label="Variables")
    menus = Columns([menu(names[k]) for k in shown], "states")
    draw = Button("draw", "Draw another assignment", lambda: _at(_drawn(run, None)), "restart")

    at = every_assignment([], {x: model.variables[x].index(state) for x, state in states.items()})
    betas, mus, factors = run.result.beliefs, _mus(run), original_factors(model, run.evidence)
    graph = None
    if placed := detailed_layout(tree, STRIP_WIDTH, HEIGHTS, tags="\nβ = 0.0000000"):
        marks = Marks(tags={i: f"\nβ = {entry(at.of(beta))}" for i, beta in betas.items()})
        marks.labels = {edge: f"μ = {entry(at.of(mu))}" for edge, mu in mus.items()}
        graph = draw_tree(tree, placed, marks, title="At this assignment")

    q, p = induced_measure(betas.values(), mus.values(), at), at.product(factors)
    top, bottom, same = at.product(betas.values()), at.product(mus.values()), q.is_close(p)
    why = "Every δ is in one β and one μ, so it cancels. The ψ are left: the factors."
    if bottom.log_values[0] == -math.inf:
        why = "This assignment is impossible, and 0/0 = 0 gives the right answer."
    sentence = Sentence(
        f"Πβ / Πμ = {entry(top)} / {entry(bottom)} = {bold(entry(q, digits=6))}, and the "
        f"factors multiply to {bold(entry(p, digits=6))}. {why}",
        verdict(same, f"The clique tree invariant {'holds' if same else 'fails'}"),
    )
    above, below, originals = _terms(s, run, at, factors)
    body = [menus, graph, sentence, Columns([above, below], widths=[4.4, 3.2]), handout(run)]
    return still(body, tools=[draw, IDENTITY, pager], details=[Row([originals])])


def _terms(s: Settings, run: Run, at: Selection, phis: Sequence[Factor]) -> list[Panel]:
    state, betas, mus = run.trace.sp[-1], run.result.beliefs, _mus(run)

    def term(name: Rich, factor: Factor, look: str = "cancels") -> Rich:
        return span(look, f"({name} = {entry(at.of(factor), digits=3)})")

    def deltas(messages: Sequence[Link]) -> list[Rich]:
        first = messages[: MOST_DELTAS + 1]
        return capped(
            [term(sub("δ", f"{i}→{j}"), state.deltas[i, j]) for i, j in first], MOST_DELTAS
        )

    def clique(i: int) -> Cells:
        psi = term(sub("ψ", i), state.potentials[i], "stays")
        parts = [psi, *deltas([(k, i) for k in run.tree.neighbours[i]])]
        return [sub("β", i), " · ".join(parts), Number.of(at.of(betas[i]))]

    def edge(ends: Link) -> Cells:
        i, j = ends
        parts = deltas([(i, j), (j, i)])
        return [sub("μ", f"{i},{j}"), " · ".join(parts), Number.of(at.of(mus[ends]))]

    def factor(phi: Factor) -> Cells:
        return [literal(phi.name), Number.of(at.of(phi))]

    def panel(
        title: str,
        key: str,
        tables: Iterable[Factor],
        items: Sequence[T],
        row: Callable[[T], Cells],
    ) -> Panel:
        shown, pager = s.paged(len(items), FACTOR_ROWS if key == "phis" else ROWS, key)
        blocks = [listing([], items, row, shown), pager]
        return Panel(blocks, key, f"{title} = {entry(at.product(tables))}")

    return [
        panel("The beliefs: Πβ", "betas", betas.values(), list(betas), clique),
        panel("The sepsets: Πμ", "mus", mus.values(), list(mus), edge),
        panel("The factors: Πφ", "phis", phis, phis, factor),
    ]


@cached
def _mus(run: Run) -> dict[Link, Factor]:
    return sepset_beliefs(run.result)


@cached
def _opening(run: Run) -> States:
    return _drawn(run, seed=0)


def _drawn(run: Run, seed: int | None) -> States:
    """From the posterior, since in a large model almost any other assignment gives 0."""
    cells = sample(run.result, 1, seed).cells
    return {x: v.states[int(cells[x][0])] for x, v in run.tree.model.variables.items()}


def _states_in_address(s: Settings, run: Run) -> States:
    options, given = evidence.states(run.tree.model), s.get_list("at") or []
    if not all(text in options for text in given):
        s.reject("at", "write each state as variable:state, with this model's names.")
        return {}
    return dict(options[text] for text in given)


def _at(states: States) -> Change:
    return put(at=evidence.as_texts(states))
