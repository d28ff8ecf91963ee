"""Colour passing, half-round by half-round, ending on the parfactor graph."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import pgm_core as pgm
from pgm_core.lifting.colouring import ColourPassing, Signature
from pgm_core.lifting.compression import first_colours
from pgm_core.lifting.levels import Hierarchy
from pgm_core.lifting.rounds import FACTORS, VARIABLES, HalfRound, Part, half_round
from pgm_core.lifting.symmetry import aligned, commutative_blocks
from pgm_core.table import Array
from pgm_ui import blocks, url
from pgm_ui.evidence import Observations, as_texts, select_evidence
from pgm_ui.graph import component
from pgm_ui.lessons.lifting import levels as cached
from pgm_ui.lessons.lifting import notation
from pgm_ui.lessons.lifting.chips import chip
from pgm_ui.lessons.lifting.colour_picture import PANEL, draw_half_round
from pgm_ui.stepper import stepper
from pgm_ui.tables import list_table, paged
from pgm_ui.text import escape, number, series

ROWS, ENTRIES = 6, 8


def show(model: pgm.Model, corner: DeltaGenerator) -> None:
    levels = cached.hierarchy(model)
    left, right = corner.columns([1, 1.3])
    with left:
        level = cached.choose_level(levels)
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
    shown, total = len(drawing.network.nodes), sum(map(len, now.colours))
    title = "Factor graph" + f" ({shown} of {total:,} nodes)" * (shown < total)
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
            _show_signatures(model, now)
        else:
            _show_first_colours(levels, level, now, observed)


def _start(levels: Hierarchy, level: int, observed: Observations) -> ColourPassing:
    return first_colours(levels.model, levels.groups(level), dict(observed))


_passing = lru_cache(maxsize=16)(_start)  # only for reading its edges


@lru_cache(maxsize=64)
def _count(levels: Hierarchy, level: int, observed: Observations) -> int:
    return sum(1 for _ in _start(levels, level, observed).half_rounds())


@lru_cache(maxsize=64)
def _half_round(levels: Hierarchy, level: int, observed: Observations, n: int) -> HalfRound:
    return half_round(_start(levels, level, observed), n)


def _name(step: int, last: int) -> str:
    if step in (0, last):
        return "Parfactor graph" if step else "First colours"
    return f"Round {(step + 1) // 2}: to {'factors' if step % 2 else 'variables'}"


def _figures(now: HalfRound) -> str:
    return blocks.figures(
        (f"{len({*now.colours[VARIABLES]}):,}", "variable colours"),
        (f"{len({*now.colours[FACTORS]}):,}", "factor colours"),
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


def _show_signatures(model: pgm.Model, now: HalfRound) -> None:
    splits, is_variable = now.splits, now.side == VARIABLES
    names = list(model.variables) if is_variable else model.factor_names

    def outcome(part: Part) -> str:
        if part.before not in splits:
            return "no split"
        verb = "keeps" if part.after == part.before else "<b>gets</b>"
        return f"{verb} {chip(part.after, is_variable)}"

    parts = sorted(now.parts, key=lambda part: (part.before not in splits, part.before, part.after))
    place, shown = st.empty(), [parts[k] for k in paged(len(parts), ROWS, "signatures")]
    rows = [
        [
            chip(part.before, is_variable),
            series((names[k] for k in part.members), 5),
            _heard_by_variable(part.signature) if is_variable else _heard_by_factor(part.signature),
            outcome(part),
        ]
        for part in shown
    ]
    heads = [
        "Had",
        "Variables" if is_variable else "Factors",
        "Signature: their factors' colours, each at the variable's position in that factor"
        if is_variable
        else "Signature: the colours of their arguments, in order; { } holds those that commute",
        "Now",
    ]
    place.html(list_table(heads, rows, ["current" * (p.after != p.before) for p in shown]))


def _heard_by_factor(signature: Signature) -> str:
    positions = groupby(signature, key=lambda heard: heard[0])
    return _arguments([[chip(colour, True) for _, colour in block] for _, block in positions])


def _heard_by_variable(signature: Signature) -> str:
    counts = list(Counter(signature).items())
    heard = [f"{f'{n:,} × ' * (n > 1)}{chip(c, False)} at {p + 1}" for (p, c), n in counts[:6]]
    return ", ".join(heard) + f" and {len(counts) - 6:,} more" * (len(counts) > 6) or "nothing"


def _arguments(positions: Sequence[Sequence[str]]) -> str:
    texts = (block[0] if len(block) == 1 else "{" + ", ".join(block) + "}" for block in positions)
    return f"({', '.join(texts)})"


def _show_first_colours(
    levels: Hierarchy, level: int, now: HalfRound, observed: Observations
) -> None:
    model, evidence = levels.model, dict(observed)
    left, right = st.columns([1, 1.7], gap="medium")
    with left:
        alike: dict[int, list[str]] = {}
        for x, colour in zip(model.variables, now.colours[VARIABLES], strict=True):
            alike.setdefault(colour, []).append(x)
        rows = [
            [
                chip(colour, True),
                series(names, 4),
                escape(f"observed {evidence[names[0]]}")
                if names[0] in evidence
                else series(model.variable(names[0]).states, 4),
            ]
            for colour, names in alike.items()
        ]
        _paged_table(["Colour", "Variables", "States"], rows, "first_variables")
    with right:
        members = sorted(member for group in levels.groups(level) for member in group)
        ranked = sorted(members, key=lambda member: now.colours[FACTORS][member.factor])
        place, page = st.empty(), paged(len(ranked), ROWS, "first_factors")
        rows = []
        for member in ranked[page.start : page.stop]:
            factor, table = model.factors[member.factor], aligned(model.factors, member)
            positions: dict[int, list[str]] = {}
            for block, axis in zip(commutative_blocks(table), member.axes, strict=True):
                positions.setdefault(block, []).append(escape(factor.scope[axis]))
            turned = list(member.axes) != sorted(member.axes)
            remarks = [
                f"written ({escape(', '.join(factor.scope))}): {_entries(factor.values)}"
            ] * turned
            remarks += ["{ } commute"] * (len(positions) < table.ndim)
            rows.append(
                [
                    chip(now.colours[FACTORS][member.factor], False),
                    f"{escape(factor.name)} {_arguments(list(positions.values()))}",
                    _entries(table),
                    "; ".join(remarks),
                ]
            )
        place.html(list_table(["Colour", "Factor, lined up", "Table", ""], rows))


def _entries(table: Array) -> str:
    return "&ensp;".join(number(x, digits=3) for x in table.flat[:ENTRIES]) + " …" * (
        table.size > ENTRIES
    )


def _paged_table(heads: Sequence[str], rows: Sequence[Sequence[str]], key: str) -> None:
    place, page = st.empty(), paged(len(rows), ROWS, key)
    place.html(list_table(heads, rows[page.start : page.stop]))
