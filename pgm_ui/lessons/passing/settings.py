"""The evidence and the schedule of a run: their widgets, and their place in the URL."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import pgm_core as pgm
from pgm_core.inference.passing.schedule import default_root
from pgm_core.inference.structure.tree import Link
from pgm_ui import blocks, picker, url
from pgm_ui.choices import Choice
from pgm_ui.evidence import Observations, select_evidence
from pgm_ui.lessons import trees
from pgm_ui.lessons.passing.run import Plan, Run

SCHEDULES = {"passes": "Two passes", "async": "Asynchronous", "random": "Random", "own": "Your own"}
PARAMETERS = (*trees.PARAMETERS, "evidence", "schedule", "root", "seed", "send")


def header(title: str) -> tuple[Choice, Observations, DeltaGenerator]:
    """The top row. Returns the model, the evidence, and a corner for the view's own settings."""
    heading, model, evidence, corner = st.columns([2.9, 2.9, 3.2, 4], vertical_alignment="bottom")
    with model:
        choice = picker.pick("student")
    with heading:
        blocks.heading(title, choice.description)
    with evidence:
        return choice, select_evidence(choice.model, choice.model.info.evidence), corner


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


def is_predicting(run: Run, step: int) -> bool:
    """Whether whatever holds the run's later messages must stay out of sight."""
    return url.is_on("predict") and step <= len(run.schedule)


def _sent_in_url(tree: pgm.CliqueTree) -> tuple[Link, ...]:
    messages = {trees.pair_text(message): message for message in tree.messages}
    texts = url.get_list("send") or []
    if not all(text in messages for text in texts):
        url.reject("send", "write each message as the numbers of two neighbours, such as 1-2.")
        return ()
    return tuple(messages[text] for text in texts)
