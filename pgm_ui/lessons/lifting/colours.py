"""Colour passing, half-round by half-round, ending on the parfactor graph."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import pgm_core as pgm
from pgm_core.explain.colour_rounds import FACTORS, VARIABLES, HalfRound, half_round
from pgm_core.lifting.colouring import ColourPassing
from pgm_core.lifting.compression import first_colours
from pgm_core.lifting.levels import Hierarchy
from pgm_ui import blocks, url
from pgm_ui.cache import cached
from pgm_ui.evidence import Observations, as_texts, select_evidence
from pgm_ui.graph import component
from pgm_ui.lessons.lifting import levels as ladder
from pgm_ui.lessons.lifting import notation, signatures
from pgm_ui.lessons.lifting.chips import chip
from pgm_ui.lessons.lifting.colour_picture import PANEL, draw_half_round
from pgm_ui.lessons.lifting.pictures import graph_title
from pgm_ui.stepper import stepper
from pgm_ui.text import number


def show(model: pgm.Model, corner: DeltaGenerator) -> None:
    levels = ladder.hierarchy(model)
    left, right = corner.columns([1, 1.3])
    with left:
        level = ladder.choose_level(levels)
    with right:
        observed = select_evidence(model, {})
    last = _count(levels, level, observed) + 1
    step = stepper(last, wording=lambda k: _name(k, last))

    def observe(node: str) -> None:
        """Each click takes a variable to its next state, and after the last to none."""
        if node.startswith("v"):
            evidence, states = dict(observed), model.variable(x := node[1:]).states
            following = states[states.index(evidence.pop(x)) + 1 :] if x in evidence else states
            url.put(evidence=as_texts(evidence | dict(zip([x], following, strict=False))))

    now = _half_round(levels, level, observed, min(step, last - 1))
    if step == last:
        notation.show(levels, level, now, observed)
        return
    blocks.sentence(_sentence(levels, level, now, step, last), _figures(now))
    drawing = draw_half_round(model, _passing(levels, level, observed), now, observed)
    title = graph_title("Factor graph", drawing, sum(map(len, now.colours)))
    blocks.caption(
        title,
        ("node round", "variable: click to observe it"),
        ("node round dashed", "observed"),
        ("node", "factor"),
        ("node outlined", "new colour"),
        ("none", "#n: colour"),
        *[("none", "on an edge: the argument's position")]
        * any(e["label"] for e in drawing.network.edges),
    )
    component.show(drawing, "colours", PANEL[1], title, component.Clicks(observe))
    with st.container():
        if step:
            signatures.show_signatures(model, now)
        else:
            signatures.show_first_colours(levels, level, now, observed)


def _start(levels: Hierarchy, level: int, observed: Observations) -> ColourPassing:
    return first_colours(levels.model, levels.groups(level), dict(observed))


_passing = cached(_start)  # only for reading its edges


@cached
def _count(levels: Hierarchy, level: int, observed: Observations) -> int:
    return sum(1 for _ in _start(levels, level, observed).half_rounds())


@cached
def _half_round(levels: Hierarchy, level: int, observed: Observations, n: int) -> HalfRound:
    return half_round(_start(levels, level, observed), n)


def _name(step: int, last: int) -> str:
    if step in (0, last):
        return "Parfactor graph" if step else "First colours"
    return f"Round {(step + 1) // 2}: to {'factors' if step % 2 else 'variables'}"


def _figures(now: HalfRound) -> str:
    counts = {"variable": len({*now.colours[VARIABLES]}), "factor": len({*now.colours[FACTORS]})}
    return blocks.figures(
        *((f"{n:,}", f"{side} colour{'s' * (n != 1)}") for side, n in counts.items())
    )


def _sentence(levels: Hierarchy, level: int, now: HalfRound, step: int, last: int) -> str:
    if not step:
        alike = f"within ε = {number(levels.epsilons[level], digits=3)}" if level else "equal"
        return (
            "<b>First colours.</b> Variables share one if their states and evidence are equal, and "
            f"factors if their tables are {alike}, with the arguments in some order."
        )
    told = (
        "<b>Variables send their colours to their factors.</b>"
        if now.side == FACTORS
        else "<b>Factors send their colours to their variables</b>, each with its position."
    )
    if not now.splits:
        stable = (
            "Nothing splits, so the colours are final." if step == last - 1 else "Nothing splits."
        )
        return f"{told} Nodes of one colour all hear the same. {stable}"
    split = " ".join(chip(c, now.side == VARIABLES) for c in list(now.splits)[:4])
    more = f" and {len(now.splits) - 4:,} more" * (len(now.splits) > 4)
    return f"{told} Nodes of colour {split}{more} hear different things, and so are split."
