"""Theorem 10.4: calibrated beliefs give back P̃ only if they are its marginals (slides 21, 22)."""

import math
from typing import NamedTuple

import numpy as np

import pgm_core as pgm
from pgm_blocks import palette
from pgm_blocks.charts import Axis, Chart, Dots, Lines, linear
from pgm_blocks.content import Columns, Formula, Indicator, Panel, Sentence
from pgm_blocks.frames import Frame, View
from pgm_blocks.tables import Column, Factors
from pgm_blocks.text import number, plural, span, sub
from pgm_core.explain.tree_measure import induced_measure, largest_ratio, sepset_beliefs, tilted
from pgm_core.inference.passing.calibration import conclude
from pgm_core.inference.passing.schedule import two_passes
from pgm_lessons.cache import cached
from pgm_lessons.calibrated_tree.reference import reference, where
from pgm_lessons.limits import LIMITS
from pgm_lessons.message_passing.handout import handout
from pgm_lessons.message_passing.run import Run
from pgm_lessons.settings import Settings
from pgm_lessons.shared.trees import clique_options

TILTS, STRENGTH = 8, 0.2  # steps away from the model, and how far each goes
ROWS, MOST_POINTS = 12, 600
OWN = Sentence(
    "Multiply a calibrated tree's beliefs β and divide by its sepset beliefs μ: call that Q. "
    "**Theorem 10.4: Q is the model P̃, up to scale (∝), exactly when every β is its marginal.** "
    "Here both are true, and every dot is on the line. Press Next to try other beliefs."
)
SWAPPED = Sentence(
    "We **swap in the beliefs of another distribution**, made by nudging every entry of "
    "every factor at random. Neighbours still agree, but calibration does not say "
    f"{span('i', 'which')} distribution they agree on. "
    "**Both sides of the theorem fail together.**"
)
THEOREM = Formula(
    r"\textstyle Q = \prod_i \beta_i \,/ \prod_{i,j} \mu_{i,j} \qquad\qquad"
    r"\tilde P \propto Q \quad\iff\quad \beta_i(\mathbf C_i) \propto "
    r"\tilde P(\mathbf C_i) \text{ for every } i"
)


class Swap(NamedTuple):
    """Another distribution's beliefs in the same tree. All are normalised."""

    beliefs: dict[int, pgm.Factor]
    off: list[int]  # the cliques whose belief is not the model's marginal
    calibrated: bool
    q: pgm.Factor  # the measure that they induce, at the assignments that are compared
    p: pgm.Factor  # the model's distribution there


def view(s: Settings, run: Run) -> View:
    tree, printed = run.tree, handout(run)
    middling = min(tree.cliques, key=lambda i: abs(tree.sizes[i] - ROWS))
    menu = s.select("Show the belief of clique", "clique", clique_options(tree), str(middling))
    i = int(menu.chosen)
    truth = Column("the true marginal", run.result.beliefs[i].normalized(), "result")
    rows, pager = s.paged(tree.sizes[i], ROWS, "swapped")
    title = f"Clique {i} {span('small', 'both tables normalised')}"

    def frame(tilt: int) -> Frame:
        swap = _swap(run, tilt)
        look = "wrong" if i in swap.off else "result"
        held = Column(f"{sub('β', i)} in the tree", swap.beliefs[i], look)
        table = Panel([Factors(held.factor.variables, [held, truth], rows), pager], title=title)
        both = Columns([table, _plot(swap, _swap(run, TILTS))], widths=[2, 3])
        sentence = SWAPPED if tilt else OWN
        return Frame([sentence, _verdicts(run, swap), THEOREM, both, printed], [menu])

    return View(frame, s.steps(TILTS, wording=_name))


def _name(tilt: int) -> str:
    return f"Other beliefs, {plural(tilt, 'nudge')} away" if tilt else "The model's own beliefs"


@cached
def _swap(run: Run, tilt: int) -> Swap:
    other, (at, p_tilde) = tilted(run.tree.model, tilt * STRENGTH), reference(run)
    start = pgm.start(other, run.evidence, "sp", run.tree, limits=LIMITS)
    state = start.after(two_passes(run.tree))
    result, right = conclude(state, run.evidence), run.result
    q = induced_measure(result.beliefs.values(), sepset_beliefs(result).values(), at)
    beliefs = {i: beta.normalized() for i, beta in result.beliefs.items()}
    off = [i for i, beta in beliefs.items() if not beta.is_close(right.beliefs[i].normalized())]
    return Swap(beliefs, off, state.is_calibrated, q / result.mass, p_tilde / right.mass)


def _verdicts(run: Run, swap: Swap) -> Columns:
    total, same = len(swap.beliefs), swap.q.is_close(swap.p)
    premise = "Calibrated" if swap.calibrated else "Not calibrated"
    marginals = f"{'Not every' if swap.off else 'Every'} β ∝ its marginal"
    tally = f"Right: {total - len(swap.off):,} of {plural(total, 'belief')}."
    indicators = [
        Indicator(swap.calibrated, premise, "The theorem's premise: all neighbours agree."),
        Indicator(not swap.off, marginals, tally),
        Indicator(same, f"Q {'∝' if same else 'is not ∝'} P̃", where(run)),
    ]
    return Columns(indicators)


def _plot(swap: Swap, furthest: Swap) -> Chart:
    """The coordinates are powers of ten, which no probability is too small for."""
    possible = np.flatnonzero(np.isfinite(swap.p.log_values))
    shown = possible[:: math.ceil(len(possible) / MOST_POINTS)]
    xs, ys, far = (f.log_values[shown] / math.log(10) for f in (swap.p, swap.q, furthest.q))
    low = math.floor(min(xs.min(), far.min()))
    high = max(math.ceil(max(xs.max(), far.max())), low + 1)
    ticks = {k: f"1e{k:.0f}" if k else "1" for k in linear("", low, high, 8, whole=True).ticks}
    dots = list(zip(xs.tolist(), ys.tolist(), strict=True))
    tips = [f"P = {_power(x)}, Q = {_power(y)}" for x, y in dots]
    ratio = largest_ratio(swap.q, swap.p)
    return Chart(
        f"Q is off by a factor of up to {number(ratio, digits=3)}" if ratio > 1 else "Q equals P",
        Axis("P(x), the model's probability", low, high, ticks),
        Axis("Q(x), normalised", low, high, ticks),
        [Lines([[(low, low), (high, high)]], palette.GOOD, 2), Dots(dots, radius=3.5, tips=tips)],
        365,
        [
            ("none", f"a dot for each of {plural(len(dots), 'possible assignment')}"),
            ("good", "where Q = P"),
        ],
        "The induced probability against the true one",
    )


def _power(exponent: float) -> str:
    return number(10**exponent, exponent * math.log(10), digits=3)
