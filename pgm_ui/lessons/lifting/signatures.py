"""The tables under colour passing: the first colours, and what each node heard."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

import streamlit as st

import pgm_core as pgm
from pgm_core.explain.colour_rounds import FACTORS, VARIABLES, HalfRound, Part
from pgm_core.lifting.colouring import Signature
from pgm_core.lifting.levels import Hierarchy
from pgm_core.lifting.symmetry import Member, aligned, commutative_blocks
from pgm_ui.evidence import Observations
from pgm_ui.lessons.lifting.chips import chip
from pgm_ui.lessons.lifting.pictures import both_names
from pgm_ui.tables import inline_entries, show_paged
from pgm_ui.text import escape, series

ROWS = 6


def show_signatures(model: pgm.Model, now: HalfRound) -> None:
    splits, is_variable = now.splits, now.side == VARIABLES
    names = (
        list(model.variables) if is_variable else [both_names(model, x) for x in model.factor_names]
    )

    def outcome(part: Part) -> str:
        if part.before not in splits:
            return "no split"
        verb = "keeps" if part.after == part.before else "<b>gets</b>"
        return f"{verb} {chip(part.after, is_variable)}"

    def row(part: Part) -> list[str]:
        return [
            chip(part.before, is_variable),
            series((names[k] for k in part.members), 5),
            _heard_by_variable(part.signature) if is_variable else _heard_by_factor(part.signature),
            outcome(part),
        ]

    parts = sorted(now.parts, key=lambda part: (part.before not in splits, part.before, part.after))
    heads = [
        "Had",
        "Variables" if is_variable else "Factors",
        "Signature: their factors' colours, each at the variable's position in that factor"
        if is_variable
        else "Signature: the colours of their arguments, in order; { } holds those that commute",
        "Now",
    ]
    show_paged(
        heads,
        parts,
        row,
        ROWS,
        "signatures",
        lambda p: "current" * (p.after != p.before),
        "The signatures",
    )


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


def show_first_colours(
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
        show_paged(
            ["Colour", "Variables", "States"],
            rows,
            list,
            ROWS,
            "first_variables",
            title="First colours of the variables",
        )
    with right:
        members = sorted(member for group in levels.groups(level) for member in group)
        ranked = sorted(members, key=lambda member: now.colours[FACTORS][member.factor])
        heads = ["Colour", "Factor, lined up", "Table", ""]
        show_paged(
            heads,
            ranked,
            lambda m: _factor_row(model, now, m),
            ROWS,
            "first_factors",
            title="First colours of the factors",
        )


def _factor_row(model: pgm.Model, now: HalfRound, member: Member) -> list[str]:
    factor, table = model.factors[member.factor], aligned(model.factors, member)
    positions: dict[int, list[str]] = {}
    for block, axis in zip(commutative_blocks(table), member.axes, strict=True):
        positions.setdefault(block, []).append(escape(factor.scope[axis]))
    written = f"written ({escape(', '.join(factor.scope))}): {inline_entries(factor.values, 3)}"
    remarks = [written] * (list(member.axes) != sorted(member.axes))
    remarks += ["{ } commute"] * (len(positions) < table.ndim)
    name = escape(both_names(model, str(factor.name)))
    return [
        chip(now.colours[FACTORS][member.factor], False),
        f"{name} over {_arguments(list(positions.values()))}",
        inline_entries(table, 3),
        "; ".join(remarks),
    ]
