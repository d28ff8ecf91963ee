"""The settings of a run, read from the URL, and the run itself, computed once."""

from dataclasses import dataclass
from functools import lru_cache

import streamlit as st

import pgm_core as pgm
from pgm_core.cliquetree.calibration import Calibration, conclude
from pgm_core.cliquetree.schedule import default_root, two_passes
from pgm_core.cliquetree.trace import Trace, trace, trace_size
from pgm_core.cliquetree.tree import Link
from pgm_core.model import Evidence
from pgm_ui import url
from pgm_ui.limits import LIMITS, TRACE_ENTRIES, TRACED_TREE_ENTRIES

Observations = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Run:
    tree: pgm.CliqueTree
    root: int
    evidence: Evidence
    schedule: list[Link]
    trace: Trace | None  # None if the tree is too large to keep every step
    result: Calibration
    agreed: bool  # whether both algorithms ended with the same beliefs; needs a trace

    def is_upward(self, step: int) -> bool:
        return step <= len(self.tree.edges)


def select_root(tree: pgm.CliqueTree) -> int:
    options = {str(i): f"{i}: {', '.join(names)}" for i, names in tree.cliques.items()}
    return int(url.select("Root", "root", options, str(default_root(tree))))


def select_evidence(model: pgm.Model) -> Observations:
    """In the URL an observation is evidence=S:s1. Without any, the model's own are used."""
    options = _observations(model)
    chosen = url.get_list("evidence")
    if chosen is not None and not all(text in options for text in chosen):
        url.reject("evidence", "write each observation as variable:state, with this model's names.")
        chosen = None
    if chosen is None:
        chosen = [f"{x}:{state}" for x, state in model.info.evidence.items()]

    def latest(texts: list[str]) -> list[str]:
        """A second state of a variable replaces the first."""
        return list({options[text][0]: text for text in texts}.values())

    st.multiselect(
        "Evidence",
        list(options),
        format_func=lambda text: " = ".join(options[text]),
        placeholder="Nothing observed",
        select_all=False,
        wrap=False,
        **url.bound("evidence", latest(chosen), lambda new: url.put(evidence=latest(new))),
    )
    return tuple(options[text] for text in latest(chosen))


@lru_cache(maxsize=16)
def _observations(model: pgm.Model) -> dict[str, tuple[str, str]]:
    return {f"{x}:{s}": (x, s) for x, v in model.variables.items() for s in v.states}


def compute(tree: pgm.CliqueTree, observations: Observations, root: int) -> Run:
    small = (
        tree.total_size <= TRACED_TREE_ENTRIES and trace_size(tree, tree.messages) <= TRACE_ENTRIES
    )
    return (_traced if small else _untraced)(tree, observations, root)


@lru_cache(maxsize=24)
def _traced(tree: pgm.CliqueTree, observations: Observations, root: int) -> Run:
    evidence, schedule = dict(observations), two_passes(tree, root)
    steps = trace(tree, evidence, schedule)
    agreed = all(steps.agree_on(len(schedule), i) for i in tree.cliques)
    return Run(tree, root, evidence, schedule, steps, conclude(steps.bu[-1], evidence), agreed)


@lru_cache(maxsize=2)
def _untraced(tree: pgm.CliqueTree, observations: Observations, root: int) -> Run:
    result = pgm.calibrate(tree.model, dict(observations), "bu", tree, limits=LIMITS)
    return Run(tree, root, dict(observations), two_passes(tree, root), None, result, False)
