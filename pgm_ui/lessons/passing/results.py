"""What a calibrated tree answers: the posteriors."""

import math

import streamlit as st

from pgm_core import CliqueTree
from pgm_core.errors import listed
from pgm_core.factors.model import Evidence, equations
from pgm_core.inference.passing.calibration import Calibration
from pgm_core.inference.passing.schedule import default_root
from pgm_ui import bars, blocks, notices
from pgm_ui.evidence import Observations
from pgm_ui.export import handout
from pgm_ui.graph.drawing import GOOD
from pgm_ui.graph.tree_layout import overview_layout
from pgm_ui.graph.tree_picture import Marks, draw_tree, show_tree
from pgm_ui.lessons.passing import details, listings
from pgm_ui.lessons.passing.run import Run, answers
from pgm_ui.tables import paged
from pgm_ui.text import number, plural

VARIABLES_PER_PAGE = 40


def show_end(run: Run) -> None:
    agreed = "Both algorithms give the same beliefs" if run.agreed else "The algorithms differ"
    sentence = _calibrated(run.result, run.evidence, len(run.schedule))
    blocks.sentence(sentence, blocks.verdict(run.agreed, agreed))
    for column, method in zip(st.columns(2), ("sp", "bu"), strict=True):
        column.html(listings.excerpt(method, "end"))
    show_posteriors(run.result, run.evidence, answers(run.tree, ()) if run.evidence else None)


def show_without_steps(tree: CliqueTree, observations: Observations) -> None:
    result = answers(tree, observations)
    handout.offer(None)
    notices.show(
        f"This tree has {tree.total_size:,} table entries, too many to keep every step. "
        "Here is the result of belief update."
    )
    placed = overview_layout(tree, [default_root(tree)])
    show_tree(tree, placed, draw_tree(tree, placed, Marks(dict.fromkeys(tree.cliques, GOOD))))
    blocks.sentence(_calibrated(result, dict(observations), len(tree.messages)))
    show_posteriors(result, dict(observations))
    details.show_beliefs(result)


def _calibrated(result: Calibration, evidence: Evidence, messages: int) -> str:
    mass = "Z = " if not result.tree.model.is_bayesian else "P(evidence) = " if evidence else ""
    total = number(math.exp(min(result.log_z, 700)), result.log_z, 6)
    return (
        f"<b>Calibrated</b> after {plural(messages, 'message')}. Every belief β now sums "
        f"to {mass}{total}. For a posterior, take any clique that holds the variable, sum out "
        "the others and normalise."
    )


def show_posteriors(
    result: Calibration, evidence: Evidence, prior: Calibration | None = None
) -> None:
    legend = [("good thick", "bar: with the evidence"), ("tick", "tick: before it")] * bool(prior)
    given = listed(equations(evidence))
    blocks.caption(f"Posteriors given {given}" if given else "Marginals", *legend)
    names, labels = list(result.tree.model.variables), result.tree.model.info.labels

    def card(x: str) -> bars.Card:
        observed = "observed" * (x in evidence)
        before = prior.marginal(x) if prior else None
        return bars.card(x, [labels.get(x, ""), observed], result.marginal(x), before, observed)

    shown = (card(names[k]) for k in paged(len(names), VARIABLES_PER_PAGE, "posteriors"))
    st.html(bars.cards(shown, "Before the evidence", lambda: map(card, names)))
