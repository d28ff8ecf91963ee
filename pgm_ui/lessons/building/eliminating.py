"""The learner chooses the elimination order, with each candidate's cost in view."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pgm_core import Model
from pgm_core.explain.candidates import Candidate, candidates
from pgm_core.inference.structure.construction import Construction
from pgm_core.limits import count
from pgm_ui import blocks, navigation, picks, url
from pgm_ui.cache import cached
from pgm_ui.export import offers
from pgm_ui.graph import component
from pgm_ui.lessons import trees
from pgm_ui.lessons.building import orders, pictures, wording
from pgm_ui.lessons.building.story import Step, story
from pgm_ui.moves import Moves
from pgm_ui.tables import list_html, paged
from pgm_ui.text import bold, escape, plural, series

MOVES = Moves("order")
PANEL = (560, 505)
ROWS, MOST_BADGES = 14, 20


def reorder(order: Sequence[str]) -> None:
    MOVES.make(**_with_order(order))


def show_buttons(first: Sequence[str], room: DeltaGenerator) -> None:
    with room:
        MOVES.undo_button()
        MOVES.button("Start over", "restart_alt", bool(first), lambda: _with_order([]))


def show(built: Construction, done: int, room: DeltaGenerator) -> None:
    """The first `done` steps are the learner's, and a heuristic has made the rest."""
    left = _candidates(built, done)
    with room:
        whole = [step.variable for step in built.steps]
        MOVES.button("Finish for me", "fast_forward", bool(left), lambda: _with_order(whole))
    eliminate = partial(_eliminate, built.tree.model)
    picks.listen(eliminate)
    blocks.sentence(*_sentence(built, done))

    picture, table = st.columns([3, 4])
    with picture:
        _show_graph(built, left, eliminate if left else None)
    with table:
        if left:
            _show_candidates(built, left)
        else:
            blocks.caption("How your order compares")
            orders.show_comparison(built, "Your order", most=0)
            onward = url.carried("model", "heuristic", "order") | {"view": ["join"]}
            navigation.link("clique-tree", "Next: join your cliques into a tree", onward)


@cached
def _candidates(built: Construction, done: int) -> list[Candidate]:
    return candidates(built.tree.model, built.steps[:done])


def _with_order(order: Sequence[str]) -> dict[str, url.Value]:
    """Other cliques make the learner's edges and moved factors meaningless."""
    return {"order": order or None, **dict.fromkeys(trees.OF_THE_CLIQUES)}


def _eliminate(model: Model, x: str) -> None:
    order = url.get_list("order") or []
    if x in order:
        blocks.reply(f"{bold(x)} is gone already. Choose one that is left, or press Undo.")
    elif x in model.variables:
        reorder([*order, x])


def _sentence(built: Construction, done: int) -> tuple[str, str]:
    if not done:
        return (
            "<b>Click a variable to eliminate it.</b> Its neighbours must then all be joined, by "
            "<b>fill</b> edges, and together with it they need one table. Keep the tables small.",
            "",
        )
    if done == len(built.steps):
        return orders.judge(built)
    step = built.steps[done - 1]
    fill = f"added the <b>fill</b> {wording.dashes(step.fill)}" if step.fill else "added no fill"
    cheapest = min(_candidates(built, done - 1), key=lambda c: (c.fill, c.size))
    better = f" {bold(cheapest.variable)} would have added {cheapest.fill or 'none'}."
    return (
        f"Eliminating {bold(step.variable)} {fill}. Its cluster {wording.cluster(step.cluster)} "
        f"needs a table of {count(step.size)} entries.{better * (cheapest.fill < len(step.fill))}",
        blocks.remark(f"{done:,} of {len(built.steps):,} eliminated"),
    )


def _show_graph(
    built: Construction, left: Sequence[Candidate], on_click: Callable[[str], None] | None
) -> None:
    told, done = story(built, "elimination"), len(built.steps) - len(left)
    step = Step("cliques") if not left else Step("chosen", done - 1)
    tips = {c.variable: f"{plural(c.fill, 'fill edge')}, {count(c.size)} entries" for c in left}
    drawing = pictures.draw_network(told, step, PANEL, tips)
    legend = [("done dotted", "married")] * bool(told.married) + [("added dashed", "fill")]
    if len(drawing.layout.at) <= MOST_BADGES:
        drawing.make_room_for_badges()
        legend += [("none", "under each: +fill edges · table entries")] * bool(left)
        for c in left:
            drawing.badge(c.variable, f"+{c.fill} · {count(c.size)}")
    title = pictures.with_share("The moral graph" if left else "Your chordal graph", drawing, told)
    blocks.caption(title, *legend)
    component.show(drawing, "network", PANEL[1], title, component.Clicks(on_click))


def _row(c: Candidate) -> list[str]:
    return [bold(c.variable), series(c.neighbours, 4) or "none", count(c.fill), count(c.size)]


def _show_candidates(built: Construction, left: Sequence[Candidate]) -> None:
    done = built.steps[: len(built.steps) - len(left)]
    choose, so_far = st.columns([2, 3], vertical_alignment="bottom")
    with choose:
        options = {c.variable: c.variable for c in left}
        url.action("Eliminate", "eliminate", options, partial(_eliminate, built.tree.model))
    so_far.html(
        blocks.figures(
            (count(sum(len(step.fill) for step in done)), "fill edges so far"),
            (count(max((step.size for step in done), default=0)), "largest table so far"),
        )
    )
    if len(left) > ROWS:
        left = sorted(left, key=lambda c: (c.fill, c.size))
    place = st.container()
    shown = [left[k] for k in paged(len(left), ROWS, "candidates")]
    heads = ["Candidate", "Neighbours", "Fill edges", "Table entries"]
    offers.listing(heads, left, _row, "The candidates")
    roomy = ["term" * (len(built.steps) <= 12)] * len(shown)
    place.html(list_html(heads, list(map(_row, shown)), roomy, [c.variable for c in shown]))
    if done:
        blocks.note(f"Your order so far: {escape(', '.join(step.variable for step in done[-40:]))}")
