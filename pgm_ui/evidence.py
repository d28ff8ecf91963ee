"""The evidence: its widget, and its place in the URL, where an observation is evidence=S:s1."""

from collections.abc import Callable

import streamlit as st

import pgm_core as pgm
from pgm_core.factors.model import Evidence
from pgm_ui import url
from pgm_ui.cache import cached

Observations = tuple[tuple[str, str], ...]


def select_evidence(model: pgm.Model, default: Evidence) -> Observations:
    options = states(model)
    chosen = url.get_list("evidence")
    if chosen is not None and not all(text in options for text in chosen):
        url.reject("evidence", "write each observation as variable:state, with this model's names.")
        chosen = None
    evidence = default if chosen is None else _latest(model, chosen)
    return edit_evidence(model, evidence, lambda new: url.put(evidence=as_texts(new)))


def edit_evidence(
    model: pgm.Model, evidence: Evidence, write: Callable[[Evidence], None]
) -> Observations:
    options = states(model)
    st.multiselect(
        "Evidence",
        list(options),
        format_func=lambda text: " = ".join(options[text]),
        placeholder="Nothing observed",
        select_all=False,
        wrap=False,
        **url.bound("evidence", as_texts(evidence), lambda new: write(_latest(model, new))),
    )
    return tuple(evidence.items())


def _latest(model: pgm.Model, texts: list[str]) -> Evidence:
    """A second state of a variable replaces the first."""
    return dict(states(model)[text] for text in texts)


def as_texts(evidence: Evidence) -> list[str]:
    return [f"{x}:{state}" for x, state in evidence.items()]


@cached
def states(model: pgm.Model) -> dict[str, tuple[str, str]]:
    """Every variable with each of its states, by the way a URL writes the pair."""
    return {f"{x}:{s}": (x, s) for x, v in model.variables.items() for s in v.states}
