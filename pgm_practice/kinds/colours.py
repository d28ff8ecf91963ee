"""The classes after colour passing."""

from collections.abc import Sequence

from pgm_blocks.graph import NOW, PLAIN, Edge, Graph, Node
from pgm_blocks.tables import Table
from pgm_core import Factor, Model, Variable, acp
from pgm_core.factors.model import Evidence, Info
from pgm_core.lifting.colouring import ColourPassing
from pgm_core.lifting.compression import first_colours
from pgm_core.lifting.symmetry import equal_groups
from pgm_practice.content import figure, over, sets_text
from pgm_practice.draw import Draw
from pgm_practice.exercise import Lesson, Question
from pgm_practice.part import Mistake
from pgm_practice.structures import Family, Partition, family
from pgm_practice.tree_tools import DESCRIPTION, TITLE

Classes = tuple[Family, Family]  # of variables, and of factors

# By level, the shapes to choose from: for each kind of branch, its length and its copies.
BRANCHES = {
    1: [[(2, 2)], [(2, 2), (1, 1)], [(1, 2), (2, 1)], [(1, 2), (3, 1)]],
    2: [[(2, 3)], [(2, 2), (1, 2)], [(1, 3), (2, 1)]],
    3: [[(2, 3)], [(2, 2), (1, 2)], [(2, 2), (2, 1)]],
}

ONE_ROUND = Mistake(
    "one-round",
    "Stopped after one round",
    "A split changes what the neighbours hear. Go on until a round splits nothing.",
)
NO_POSITIONS = Mistake(
    "ignored-positions",
    "Ignored the arguments' positions",
    "Unless swapping its arguments leaves a table as it is, the first and the second argument "
    "hear different things from it.",
)
NO_EVIDENCE = Mistake(
    "ignored-evidence",
    "Ignored the evidence",
    "An observed variable starts with a colour of its own, and that spreads to its neighbours.",
)
NO_SWAPS = Mistake(
    "missed-permutation",
    "Missed a table with swapped arguments",
    "Two factors start with the same colour if their tables are equal in some order of arguments.",
)


def classes(draw: Draw, level: int) -> Question | None:
    model = _model(draw, level)
    evidence = {draw.one_of(list(model.variables)): "1"} if level == 3 else {}
    lifted = acp(model, evidence=evidence)
    key = family(lifted.variable_classes), family(lifted.factor_classes)
    if len(key[1]) == len(model.factors):
        return None

    history = _history(model, _start(model, evidence))
    start = _start(model, evidence)
    blind = [[(0, x) for _, x in arguments] for arguments in start.arguments]
    slips = {
        ONE_ROUND: history[2],
        NO_POSITIONS: _history(
            model, ColourPassing(start.variables.colour, start.factors.colour, blind)
        )[-1],
    }
    if evidence:
        slips[NO_EVIDENCE] = _history(model, _start(model, {}))[-1]
        slips[NO_SWAPS] = _history(model, _as_written(model, start))[-1]
    names = list(model.variables), model.factor_names
    parts = [
        Partition(label, key[side], {m: found[side] for m, found in slips.items()}, names[side])
        for side, label in enumerate(["Classes of variables", "Classes of factors"])
    ]
    observed = "".join(f" **{x} = 1** is observed." for x in evidence)
    tables = [[over(str(f.name), f), *map(figure, f.values.flat)] for f in model.factors]
    rows = [["Start", *map(sets_text, history[0])]]
    for n, (variables, factors) in enumerate(history[1:], start=1):
        step = f"Round {(n + 1) // 2}, to {'factors' if n % 2 else 'variables'}"
        rows.append([step, *(["", sets_text(factors)] if n % 2 else [sets_text(variables), ""])])
    return Question(
        "All variables have the states 0 and 1. A column's head gives the states of a factor's "
        f"two arguments.{observed} Which classes does colour passing (ACP) end with?",
        [_picture(model, evidence), Table(["Factor", "0,0", "0,1", "1,0", "1,1"], tables)],
        parts,
        "Colour the factors by their tables. Then split factors whose arguments' colours differ, "
        "and variables that hear different colours or positions, until nothing splits.",
        [
            "Factors start alike if their tables are equal in some order of the arguments, and "
            "variables if their evidence is. In a symmetric table, positions do not count.",
            Table(["", "Variables", "Factors"], rows),
        ],
        Lesson(
            "hacp",
            {"view": "colours", "level": "0", "evidence": [f"{x}:1" for x in evidence] or ""},
            model,
        ),
        traps={1: [ONE_ROUND.name], 2: [NO_POSITIONS.name]}.get(
            level, [NO_EVIDENCE.name, NO_SWAPS.name]
        ),
    )


def _model(draw: Draw, level: int) -> Model:
    """Chains of pairwise factors around a centre. They share two tables, and most have twins."""
    a, b, c, d = draw.shuffled(range(1, 10))[:4]
    tables = [[a, b, b, c] if level == 1 else [a, b, c, d]] * 2 + [[c, d, d, a]]
    links: list[tuple[list[int], list[int]]] = []  # the two ends, and the table
    for length, copies in draw.one_of(BRANCHES[level]):
        chain = [(draw.one_of([1, -1]), draw.one_of(tables)) for _ in range(length)]
        for _ in range(copies):
            for k, (direction, table) in enumerate(chain):
                inner, outer = (len(links) if k else 0), len(links) + 1  # the centre is 0
                links.append(([inner, outer][::direction], table))
    if level == 2:
        draw.one_of(links)[0].reverse()
    variables = [Variable(x, ("0", "1")) for x in "ABCDEFG"[: len(links) + 1]]
    placed = draw.shuffled(variables)
    factors = [Factor([placed[k] for k in ends], table) for ends, table in links]
    if level == 3:
        factors = [f.marginal(f.scope[:: draw.one_of([1, -1])]) for f in factors]
    return Model(draw.shuffled(factors), variables, info=Info(TITLE, DESCRIPTION))


def _start(model: Model, evidence: Evidence) -> ColourPassing:
    return first_colours(model, equal_groups(model.factors), evidence)


def _as_written(model: Model, start: ColourPassing) -> ColourPassing:
    """The same, but tables get one colour only if they are equal as they stand."""
    written = [f.values.tobytes() for f in model.factors]
    return ColourPassing(start.variables.colour, written, start.arguments)


def _history(model: Model, passing: ColourPassing) -> list[Classes]:
    """The classes at the start, and after each half-round."""

    def named(names: Sequence[str], found: list[list[int]]) -> Family:
        return family([names[k] for k in members] for members in found)

    def now() -> Classes:
        variables = named(list(model.variables), passing.variables.classes())
        return variables, named(model.factor_names, passing.factors.classes())

    return [now(), *(now() for _ in passing.half_rounds())]


def _picture(model: Model, evidence: Evidence) -> Graph:
    nodes = {x: Node(x, NOW if x in evidence else PLAIN) for x in model.variables}
    nodes |= {name: Node(name, kind="factor") for name in model.factor_names}
    edges = [Edge(str(f.name), x) for f in model.factors for x in f.scope]
    legend = [("node now round", "observed")] if evidence else []
    return Graph("factors", "The factor graph", legend=legend, nodes=nodes, edges=edges)
