"""Theorem 10.4: calibrated beliefs give back P̃ only if they are its marginals (slides 21, 22)."""

import math
from typing import NamedTuple

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import pgm_core as pgm
from pgm_core.explain.tree_measure import induced_measure, largest_ratio, sepset_beliefs, tilted
from pgm_core.inference.passing.calibration import conclude
from pgm_core.inference.passing.schedule import two_passes
from pgm_ui import blocks, charts, palette, url
from pgm_ui.cache import cached
from pgm_ui.export import handout
from pgm_ui.lessons import trees
from pgm_ui.lessons.calibrated.reference import reference, where
from pgm_ui.lessons.passing.run import Run
from pgm_ui.limits import LIMITS
from pgm_ui.stepper import stepper
from pgm_ui.tables import Column, factor_table, paged
from pgm_ui.text import number, plural, sub

TILTS, STRENGTH = 8, 0.2  # steps away from the model, and how far each goes
ROWS, MOST_POINTS = 12, 600


class Swap(NamedTuple):
    """Another distribution's beliefs in the same tree. All are normalised."""

    beliefs: dict[int, pgm.Factor]
    calibrated: bool
    q: pgm.Factor  # the measure that they induce, at the assignments that are compared
    p: pgm.Factor  # the model's distribution there


def show(run: Run, room: DeltaGenerator, corner: DeltaGenerator) -> None:
    handout.offer(run)
    with room:
        tilt = stepper(TILTS, default=3, wording=lambda k: f"Tilt {k}" if k else "No tilt")
    swap, right = _swap(run, tilt), run.result.beliefs
    off = [i for i, beta in swap.beliefs.items() if not beta.is_close(right[i].normalized())]
    same = swap.q.is_close(swap.p)
    blocks.sentence(
        "We <b>swap in the beliefs of another distribution</b>, made by tilting every factor at "
        "random. Neighbours still agree perfectly. But calibration does not say <i>which</i> "
        "distribution they agree on. Press First for the model's own beliefs."
        if tilt
        else "These are the model's <b>own beliefs</b>, and the measure Q that they induce is the "
        "model again. Press Next to swap in beliefs from further and further away."
    )
    first, second, third = st.columns(3)
    with first:
        title = "Calibrated" if swap.calibrated else "Not calibrated"
        blocks.indicator(swap.calibrated, title, "The theorem's premise: all neighbours agree.")
    with second:
        right_ones = f"{len(right) - len(off):,} of {plural(len(right), 'belief')}"
        blocks.indicator(
            not off, f"{'Not every' if off else 'Every'} β ∝ its marginal", f"Right: {right_ones}."
        )
    with third:
        blocks.indicator(same, f"Q {'∝' if same else 'is not ∝'} P̃", where(run))
    st.latex(
        r"\textstyle Q_{\mathcal T} = \prod_i \beta_i \,/ \prod_{i,j} \mu_{i,j} \qquad\qquad"
        r"\tilde P_\Phi \propto Q_{\mathcal T} \iff \beta_i(\mathbf C_i) \propto "
        r"\tilde P_\Phi(\mathbf C_i) \text{ for every } i"
    )

    with corner:
        options = trees.clique_options(run.tree)
        middling = min(run.tree.cliques, key=lambda i: abs(run.tree.sizes[i] - ROWS))
        i = int(url.select("Show the belief of clique", "clique", options, str(middling)))
    table, plot = st.columns([2, 3])
    with blocks.panel(table, "swapped", f"Clique {i} <small>both tables normalised</small>"):
        beta, place = swap.beliefs[i], st.container()
        columns = [
            Column(f"{sub('β', i)} in the tree", beta, "wrong" if i in off else "result"),
            Column("the true marginal", right[i].normalized(), "result"),
        ]
        place.html(factor_table(beta.variables, columns, paged(beta.size, ROWS, "swapped")))
    with plot:
        _plot(swap, _swap(run, TILTS))


@cached
def _swap(run: Run, tilt: int) -> Swap:
    other, (at, p_tilde) = tilted(run.tree.model, tilt * STRENGTH), reference(run)
    state = pgm.start(other, run.evidence, "sp", run.tree, limits=LIMITS).after(
        two_passes(run.tree)
    )
    result = conclude(state, run.evidence)
    q = induced_measure(result.beliefs.values(), sepset_beliefs(result).values(), at)
    beliefs = {i: beta.normalized() for i, beta in result.beliefs.items()}
    return Swap(beliefs, state.is_calibrated, q / result.mass, p_tilde / run.result.mass)


def _plot(swap: Swap, furthest: Swap) -> None:
    """On axes of powers of ten, which no probability is too small for."""
    possible = np.flatnonzero(np.isfinite(swap.p.log_values))
    shown = possible[:: math.ceil(len(possible) / MOST_POINTS)]
    xs, ys, far = (f.log_values[shown] / math.log(10) for f in (swap.p, swap.q, furthest.q))
    low, high = math.floor(min(xs.min(), far.min())), math.ceil(max(xs.max(), far.max()))
    ratio = largest_ratio(swap.q, swap.p)
    blocks.caption(
        f"Q is off by a factor of up to {number(ratio, digits=3)}" if ratio > 1 else "Q equals P",
        ("none", f"a dot for each of {plural(len(shown), 'possible assignment')}"),
        ("good", "where Q = P"),
    )
    rows = [charts.point("equal", end, end) for end in (low, high)]
    rows += [charts.point("dot", x, y) for x, y in zip(xs, ys, strict=True)]
    layers = [
        charts.layer("equal", "line", color=palette.GOOD, strokeWidth=2),
        charts.layer("dot", "circle", color=palette.DONE, size=45, opacity=0.75, clip=True),
    ]
    ticks = {
        "tickMinStep": 1,
        "tickCount": 6,
        "labelExpr": "datum.value ? '1e' + datum.value : '1'",
    }
    x = charts.axis("x", "P(x), the model's probability", [low, high + (low == high)], **ticks)
    y = charts.axis("y", "Q(x), normalised", [low, high + (low == high)], **ticks)
    charts.show(rows, layers, x, y, 365, "The induced probability against the true one")
