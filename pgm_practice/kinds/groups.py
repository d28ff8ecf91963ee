"""HACP's groups of factors at an ε."""

from collections.abc import Iterable
from itertools import combinations, pairwise

import networkx as nx

from pgm_blocks.content import Item
from pgm_blocks.tables import Table
from pgm_core import Factor, Model, deed, hierarchy
from pgm_core.factors.model import Info
from pgm_core.lifting.greedy_grouping import greedy_groups
from pgm_core.lifting.symmetry import Group
from pgm_practice.content import figure, sets_text
from pgm_practice.draw import Draw, variable
from pgm_practice.exercise import Lesson, Question
from pgm_practice.part import Mistake
from pgm_practice.structures import Family, Partition, family
from pgm_practice.tree_tools import DESCRIPTION, TITLE

# The least gap between two distances, so that three decimals leave no tie to break. The odd digits
# keep real gaps off the threshold.
APART = 0.00212345

SINGLE = Mistake(
    "single-linkage",
    "Used single linkage",
    "One close pair does not join two groups. Their distance is the largest between their "
    "members, so that every two tables in a group are within ε.",
)
GREEDY = Mistake(
    "greedy",
    "Grouped in the order of the factors",
    "That is ε-ACP's way. HACP always merges the two nearest groups first.",
)


def cluster(draw: Draw, level: int) -> Question | None:
    names = [f"f{k + 1}" for k in range((4, 6, 5)[level - 1])]
    entries = [(draw.between(100, 150), draw.between(40, 50)) for _ in names]
    epsilon = draw.one_of([0.1, 0.15, 0.2])
    factors = [
        Factor([variable(x)], row, name)
        for x, row, name in zip("ABCDEF", entries, names, strict=False)
    ]
    d = {(str(f.name), str(g.name)): deed(f, g) for f, g in combinations(factors, 2)}
    near = sorted([0, epsilon, *(gap for gap in d.values() if gap < epsilon + APART)])
    if any(b - a < APART for a, b in pairwise(near)):
        return None
    model = Model(factors, info=Info(TITLE, DESCRIPTION))
    levels = hierarchy(model)
    merges = levels.level(epsilon)
    if merges < (1 if level == 1 else 2):
        return None

    def named(groups: Iterable[Group]) -> Family:
        return family([names[member.factor] for member in group] for group in groups)

    close: nx.Graph[str] = nx.Graph([pair for pair, gap in d.items() if gap < epsilon])
    close.add_nodes_from(names)
    mistakes = {
        SINGLE: family(nx.connected_components(close)),
        GREEDY: named(greedy_groups(factors, epsilon, range(len(factors)))),
    }
    matrix = Table(
        ["1DEED", *names[1:]],
        [[a, *(f"{d[a, b]:.3f}" if a < b else "" for b in names[1:])] for a in names[:-1]],
    )
    tables = Table(["Row", *names], [[str(k + 1), *(str(e[k]) for e in entries)] for k in (0, 1)])
    rows = [
        [
            sets_text(named(levels.groups(k)) - named(levels.groups(k - 1))),
            f"{height:.3f}",
            "merge" if k <= merges else f"above {figure(epsilon)}: **stop**",
        ]
        for k, height in enumerate(levels.epsilons[1 : merges + 2], start=1)
    ]
    solution: list[Item] = [
        "Always merge the two nearest groups. The distance between two groups is the largest "
        "1DEED between their members.",
        *([matrix] if level == 3 else []),
        Table(["Nearest groups, together", "Distance", ""], rows),
    ]
    return Question(
        f"These are the {'tables of' if level == 3 else 'distances between'} {len(names)} factors. "
        f"Which groups does HACP form at **ε = {figure(epsilon)}**, before any colour passing? "
        "You may leave out a factor that stays alone.",
        [tables if level == 3 else matrix],
        [Partition("Groups", named(levels.groups(merges)), mistakes, names)],
        "Start with the smallest distance. Two groups may merge only if **every** pair of their "
        "members is within ε.",
        solution,
        Lesson("hacp", {"view": "merges", "step": str(merges)}, model),
        traps=[SINGLE.name],
    )
