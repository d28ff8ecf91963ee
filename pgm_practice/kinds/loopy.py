"""One update of loopy belief propagation: from a variable to a factor, and on to the next."""

import itertools
from functools import cache

from pgm_blocks.content import Item
from pgm_blocks.graph import LINE, NOW_LINE, Graph
from pgm_blocks.tables import Table
from pgm_core import Factor, Model
from pgm_core.factors.factor import ones, product
from pgm_core.factors.model import Info
from pgm_core.inference.loopy.messages import (
    damped,
    sweep,
    to_factor,
    to_variable,
    uniform_messages,
)
from pgm_practice import working
from pgm_practice.content import figure, symbol, whole_tables
from pgm_practice.draw import Draw, variable
from pgm_practice.exercise import Lesson, Question
from pgm_practice.numeric import Numbers
from pgm_practice.part import Mistake
from pgm_practice.tree_tools import DESCRIPTION, TITLE

PHI = "φ1"
SCOPES = {PHI: "AB", "φ2": "BC", "φ3": "AC", "φ4": "A"}  # level 1 has no φ4
PLACES = {"φ4": (0, 0), "A": (1, 0), PHI: (2, 0), "B": (3, 0)}
PLACES |= {"φ3": (1, 1), "C": (2, 1), "φ2": (3, 1)}
DAMPING = 0.25  # at level 3
SLACK = 0.01  # for rounding one message before the next is worked out
INWARD, ONWARD = symbol("δ", "A", PHI), symbol("δ", PHI, "B")

OWN_MESSAGE = Mistake(
    "own-message",
    "Counted the receiver's own message",
    f"You multiplied in {symbol('δ', PHI, 'A')} too, which gives the belief of A. A message "
    "leaves out what its receiver has said.",
)
NO_INCOMING = Mistake(
    "no-incoming",
    "Left out the incoming message",
    f"You summed {PHI} alone, which is right only in the first sweep. Multiply by {INWARD} first.",
)
UNNORMALISED = Mistake(
    "unnormalised",
    "Did not normalise",
    "On a loop, the numbers would grow or shrink for ever. Divide each message by its sum.",
)
AVERAGED = Mistake(
    "averaged", "Averaged the messages", "A variable multiplies what its other factors have said."
)
SWAPPED = Mistake(
    "swapped-damping",
    "Swapped old and new",
    "The damping d is the share of the old message that is kept. The new one gets 1 − d.",
)


def update(draw: Draw, level: int) -> Question:
    names, d = list(SCOPES)[: 3 if level == 1 else 4], DAMPING if level == 3 else 0
    model = Model([_table(draw, name, level) for name in names], info=Info(TITLE, DESCRIPTION))
    last = sweep(model, None, uniform_messages(model), d)
    heard = {symbol("δ", name, "A"): last[name, "A"] for name in names if "A" in SCOPES[name]}
    phi, old, blank = model.factors[0], last[PHI, "B"], ones([variable("A")])
    _, *others = heard.values()

    def onward(inward: Factor) -> list[Factor]:
        new = to_variable(phi, [inward], "B")
        return [inward, new, damped(new, old, d)]

    inward, new, sent = key = onward(to_factor(blank, others))
    raw, summed = product(blank, others), (phi * inward).marginal(["B"])
    slips = {
        OWN_MESSAGE: onward(to_factor(blank, heard.values())),
        NO_INCOMING: [inward, *onward(blank)[1:]],
        UNNORMALISED: [raw, (phi * raw).marginal(["B"]), sent],
    }
    if level > 1:
        slips[AVERAGED] = onward(Factor(blank.variables, (others[0].values + others[1].values) / 2))
    if d:
        slips[SWAPPED] = [inward, new, damped(new, old, 1 - d)]
    labels = [INWARD, f"The new {ONWARD}", f"The damped {ONWARD}"] if d else [INWARD, ONWARD]
    parts = [
        Numbers.of(label, key[k], {m: found[k] for m, found in slips.items()}, slack=SLACK)
        for k, label in enumerate(labels)
    ]

    used = " · ".join(list(heard)[1:])
    solution: list[Item] = [
        f"A leaves out what {PHI} told it. So {INWARD} ∝ {used}, which is "
        f"{_pair(raw)}{f', or normalised {_pair(inward)}' if level > 1 else ''}. "
        f"Then {ONWARD} ∝ Σ_{{A}} {PHI} · {INWARD}:",
        working.sums("Before normalising", [phi, inward], summed),
        f"Divided by the sum, {figure(summed.values.sum())}, that is {_pair(new)}.",
    ]
    if d:
        rows = [
            [state, f"{1 - d} · {figure(a)} + {d} · {figure(b)} = **{figure(mixed)}**"]
            for state, a, b, mixed in zip(
                parts[2].names, new.values, old.values, sent.values, strict=True
            )
        ]
        solution.append(Table(["B", "(1 − d) · new + d · old"], rows))
    damping = f" Then damp {ONWARD} with d = {d}." if d else ""
    parameters = {"view": "message", "factor": PHI, "to": "B", "damping": str(d), "step": "2"}
    return Question(
        f"Loopy propagation has sent these messages. Compute **{INWARD}** and **{ONWARD}** of the "
        f"next sweep, both normalised.{damping} Keep three decimals.",
        [_picture(names), *whole_tables({PHI: phi, **heard} | ({ONWARD: old} if d else {}))],
        parts,
        f"A passes on the product of what its **other** factors said. {PHI} multiplies its table "
        f"by that, and sums out A.{' Damping keeps the share d of the old message.' if d else ''}",
        solution,
        Lesson("loopy", parameters, model),
        traps=[mistake.name for mistake in slips],
    )


def _table(draw: Draw, name: str, level: int) -> Factor:
    """At level 3, the messages that A multiplies have two decimals after damping."""
    tenths = (1, 3, 7, 9) if level == 3 and name != PHI else (2, 3, 4, 6, 7, 8)
    entries = draw.one_of(_tables_giving(tenths, 2 ** len(SCOPES[name])))
    return Factor(list(map(variable, SCOPES[name])), entries, name)


@cache
def _tables_giving(tenths: tuple[int, ...], size: int) -> list[tuple[int, ...]]:
    """Those whose first message to each of their variables starts with one of these tenths."""
    return [
        entries
        for entries in itertools.product(range(1, 10), repeat=size)
        for firsts in [[entries[0] + x for x in entries[1:3]] if size > 2 else entries[:1]]
        if all(10 * x / sum(entries) in tenths for x in firsts)
    ]


def _picture(names: list[str]) -> Graph:
    places = {x: (120.0 * i, 80.0 * j) for x, (i, j) in PLACES.items() if x in [*names, *"ABC"]}
    legend = [("now thick", "asked for")]
    graph = Graph("clusters", "The Bethe cluster graph", legend=legend, positions=places)
    for x in places:
        graph.node(x, x, kind="factor" if x in names else "variable")
    graph.edge("A", PHI, NOW_LINE, to=True)
    graph.edge(PHI, "B", NOW_LINE, to=True)
    for name in names[1:]:
        for x in SCOPES[name]:
            graph.edge(name, x, LINE)
    return graph


def _pair(message: Factor) -> str:
    return f"({', '.join(map(figure, message.values))})"
