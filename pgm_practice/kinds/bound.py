"""Applying the poster's bound on the change of any probability."""

import math
from collections.abc import Callable, Sequence

from pgm_blocks.content import Item
from pgm_blocks.tables import Table
from pgm_core import Factor, Model, hierarchy, max_deviation
from pgm_core.factors.model import Info
from pgm_practice.content import figure
from pgm_practice.draw import Draw, variable
from pgm_practice.exercise import Lesson, Question
from pgm_practice.numeric import Numbers
from pgm_practice.part import Mistake
from pgm_practice.structures import Choice
from pgm_practice.tree_tools import DESCRIPTION, TITLE

BOUND = "p_{maxΔ}"
FORMULAS = [
    f"{BOUND} = (√(e^{{d}}) − 1) / (√(e^{{d}}) + 1), where",
    "d = m · ln[(1 + ε·(m − 1)/m) · (1 + ε) / (1 + ε/m)]",
]
SLACK = 0.01  # for rounding on the way

NO_POWER = Mistake(
    "dropped-m",
    "Left out the factor m",
    "The logarithm is what one factor can contribute. All m of them can, so multiply by m.",
)
NO_ROOT = Mistake(
    "dropped-root", "Left out the square root", "The bound uses √(e^{d}) = e^{d/2}, not e^{d}."
)
GROUPS = Mistake(
    "counted-groups",
    "Took the number of groups for m",
    "m is the number of factors in the original model: each of them may have been changed.",
)


def apply(draw: Draw, level: int) -> Question:
    m = draw.between(*{1: (2, 9), 2: (6, 16), 3: (8, 20)}[level])
    if level == 3:
        return _choose_level(draw, m)
    epsilon = draw.between(1, 15) / 100 if level == 1 else draw.between(5, 40) / 1000
    groups = draw.between(2, m // 2) if level == 2 else 1
    bounds = {NO_POWER: math.tanh(_d(epsilon, m) / m / 4), NO_ROOT: math.tanh(_d(epsilon, m) / 2)}
    if level == 2:
        bounds[GROUPS] = max_deviation(epsilon, groups)
    bound = max_deviation(epsilon, m)

    def part(label: str, from_bound: Callable[[float], float]) -> Numbers:
        wrong = {mistake: [from_bound(value)] for mistake, value in bounds.items()}
        return Numbers(label, [from_bound(bound)], wrong, slack=SLACK)

    solution: list[Item] = [_working([epsilon], m)]
    if level == 1:
        prompt = (
            f"HACP compresses a model of **m = {m}** factors at **ε = {figure(epsilon)}**. "
            "By how much can any probability change at most?"
        )
        d = Numbers("d", [_d(epsilon, m)], {NO_POWER: [_d(epsilon, m) / m]}, slack=SLACK)
        parts = [d, part(BOUND, float)]
    else:
        p = draw.between(35, 65) / 100
        prompt = (
            f"At **ε = {figure(epsilon)}**, HACP puts the {m} factors of a model into {groups} "
            f"groups. The compressed model answers a query with **{figure(p)}**. Give the bound, "
            "and the highest answer that it allows the original model."
        )
        parts = [part(BOUND, float), part("Highest answer", lambda found: p + found)]
        solution.append(
            f"m counts the factors, so it is {m}. The original answer is at most "
            f"{figure(p)} + {figure(bound)} = **{figure(p + bound)}**."
        )
    return Question(
        prompt,
        FORMULAS,
        parts,
        "m is the model's number of factors. Work out the bracket, then d, then e^{d/2}. "
        "Keep five decimals on the way.",
        solution,
        Lesson("hacp", {"level": "1"}, _model([epsilon], m, groups)),
        traps=[mistake.name for mistake in bounds],
    )


def _choose_level(draw: Draw, m: int) -> Question:
    thousandths = [draw.between(1, 3)]
    while len(thousandths) < 4:
        thousandths.append(2 * thousandths[-1] + draw.between(2, 5))
    epsilons = [k / 1000 for k in thousandths]
    model, aim = _model(epsilons, m), draw.between(0, 2)
    low, high = (max_deviation(epsilon, m) for epsilon in epsilons[aim : aim + 2])
    allowed = round((low + high) / 2, 3)
    level = hierarchy(model).safe_level(allowed)

    levels, bounds = {}, {}
    for mistake, share in ((NO_POWER, 4 * m), (NO_ROOT, 2)):
        found = [0, *(math.tanh(_d(epsilon, m) / share) for epsilon in epsilons)]
        last = sum(bound <= allowed for bound in found) - 1
        levels[mistake], bounds[mistake] = f"Level {last}", [found[last]]
    options = [f"Level {k}" for k in range(len(epsilons) + 1)]
    return Question(
        f"A model has **{m}** factors, and no probability may change by more than "
        f"**{figure(allowed)}**. Which is the highest level of its hierarchy that the bound "
        "permits, and what is the bound there?",
        [
            Table(["Level", *map(str, range(5))], [["ε", "0", *map(figure, epsilons)]]),
            *FORMULAS,
        ],
        [
            Choice("Highest level", options[level], levels, options),
            Numbers(BOUND, [max_deviation(epsilons[level - 1], m)], bounds, slack=SLACK),
        ],
        "The bound grows with ε, and for small ε it is about ε · (m − 1) / 2. Guess the level "
        "from that, and then check it and the next one exactly.",
        [
            _working(epsilons[: level + 1], m),
            f"**Level {level}** is the last with a bound of at most {figure(allowed)}.",
        ],
        Lesson("hacp", {"deviation": figure(allowed)}, model),
        traps=[NO_POWER.name, NO_ROOT.name],
    )


def _d(epsilon: float, m: int) -> float:
    """The bound is tanh(d/4)."""
    return 4 * math.atanh(max_deviation(epsilon, m))


def _working(epsilons: Sequence[float], m: int) -> Table:
    rows = []
    for epsilon in epsilons:
        d, bound = _d(epsilon, m), figure(max_deviation(epsilon, m))
        bracket, root = f"{math.exp(d / m):.5f}", f"{math.exp(d / 2):.5f}"
        rows.append([figure(epsilon), bracket, figure(d), root, f"**{bound}**"])
    return Table(["ε", "Bracket", f"d = {m} · ln", "√(e^{d})", BOUND], rows)


def _model(epsilons: Sequence[float], m: int, groups: int = 1) -> Model:
    """m factors whose first levels are at these ε, after which this many groups are left."""
    firsts = [100 * (1 + e) for e in epsilons] + [100.0 * 2**k for k in range(1, groups)]
    firsts = [100.0] * (m - len(firsts)) + [round(first, 6) for first in firsts]
    factors = [Factor([variable(f"X{k + 1}")], [first, 100]) for k, first in enumerate(firsts)]
    return Model(factors, info=Info(TITLE, DESCRIPTION))
