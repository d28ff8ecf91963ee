"""The evidence and the schedule of a run: their widgets, and their place in the URL."""

from functools import lru_cache

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import pgm_core as pgm
from pgm_core.cliquetree.schedule import default_root
from pgm_core.cliquetree.tree import Link
from pgm_ui import blocks, picker, url
from pgm_ui.lessons import trees
from pgm_ui.lessons.passing.run import Observations, Plan

SCHEDULES = {"passes": "Two passes", "async": "Asynchronous", "random": "Random", "own": "Your own"}
PARAMETERS = (*trees.PARAMETERS, "evidence", "schedule", "root", "seed", "send")


def header(title: str) -> tuple[picker.Choice, Observations, DeltaGenerator]:
    """The top row. Returns the model, the evidence, and a corner for the view's own settings."""
    heading, model, evidence, corner = st.columns([2.9, 2.9, 3.2, 4], vertical_alignment="bottom")
    with model:
        choice = picker.pick("student")
    with heading:
        blocks.heading(title, choice.description)
    with evidence:
        return choice, _select_evidence(choice.model), corner


def select_plan(tree: pgm.CliqueTree, left: DeltaGenerator, right: DeltaGenerator) -> Plan:
    """The kind of schedule on the left, and its root or seed on the right."""
    with left:
        default = "passes" if url.get("send") is None else "own"
        kind = url.select("Schedule", "schedule", SCHEDULES, default, resets=["step"])
    with right:
        if kind == "passes":
            root = url.select("Root", "root", trees.clique_options(tree), str(default_root(tree)))
            return Plan(kind, root=int(root))
        if kind == "random":
            seed = url.whole_number("seed", 1)
            binding = url.bound("seed", seed, lambda new: url.put(seed=new))
            st.number_input("Seed", 0, 10**9 - 1, **binding)
            return Plan(kind, seed=seed)
    return Plan(kind, sent=_sent_in_url(tree) if kind == "own" else ())


def _sent_in_url(tree: pgm.CliqueTree) -> tuple[Link, ...]:
    messages = {trees.pair_text(message): message for message in tree.messages}
    texts = url.get_list("send") or []
    if not all(text in messages for text in texts):
        url.reject("send", "write each message as the numbers of two neighbours, such as 1-2.")
        return ()
    return tuple(messages[text] for text in texts)


def _select_evidence(model: pgm.Model) -> Observations:
    """In the URL an observation is evidence=S:s1. Without any, the model's own are used."""
    options = states(model)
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
def states(model: pgm.Model) -> dict[str, tuple[str, str]]:
    """Every variable with each of its states, by the way a URL writes the pair."""
    return {f"{x}:{s}": (x, s) for x, v in model.variables.items() for s in v.states}
