"""The tables under colour passing: the first colours, and what each node heard."""

from collections import Counter
from collections.abc import Iterable
from functools import partial

from pgm_blocks.content import Columns, Stack
from pgm_blocks.tables import Cells, Line, inline_entries
from pgm_blocks.text import Rich, braces, literal, series
from pgm_core import Model
from pgm_core.errors import listed
from pgm_core.explain.colour_rounds import FACTORS, VARIABLES, HalfRound, Part
from pgm_core.lifting.colouring import Signature
from pgm_core.lifting.levels import Hierarchy
from pgm_core.lifting.symmetry import Member, aligned, commutative_blocks
from pgm_lessons.hacp.chips import chip
from pgm_lessons.hacp.lists import Most, paged_list
from pgm_lessons.hacp.pictures import both_names
from pgm_lessons.settings import Settings
from pgm_lessons.shared.evidence import Observed

OF_VARIABLES = "What they hear: their factors' colours, each at the variable's position there"
OF_FACTORS = "What they hear: their arguments' colours, in order; those in braces commute"


def heard(s: Settings, model: Model, now: HalfRound, step: int) -> Stack:
    """The colours that split come first, so each step has its own pager."""
    splits, is_variable = now.splits, now.side == VARIABLES
    if is_variable:
        heads, names = ["Had", "Variables", OF_VARIABLES, "Now"], list(model.variables)
    else:
        heads = ["Had", "Factors", OF_FACTORS, "Now"]
        names = [both_names(model, name) for name in model.factor_names]

    def row(part: Part, most: Most) -> Line:
        members, before, signature, after = part
        outcome = f"{'keeps' if after == before else '**gets**'} {chip(after, is_variable)}"
        cells = [
            chip(before, is_variable),
            series((names[k] for k in members), most(5)),
            _counted(signature, most(6))
            if is_variable
            else _in_order((p, chip(c, True)) for p, c in signature),
            outcome if before in splits else "no split",
        ]
        return Line(cells, "" if after == before else "current")

    parts = sorted(now.parts, key=lambda part: (part.before not in splits, part.before, part.after))
    return paged_list(s, f"signatures_{step}", "The signatures", heads, parts, row)


def _counted(signature: Signature, most: int) -> Rich:
    texts = Counter(f"{chip(colour, False)} at {position + 1}" for position, colour in signature)
    return listed((x if n == 1 else f"{n:,} × {x}" for x, n in texts.items()), most) or "nothing"


def _in_order(arguments: Iterable[tuple[int, Rich]]) -> Rich:
    """Those that share a position commute."""
    blocks: dict[int, list[Rich]] = {}
    for position, argument in arguments:
        blocks.setdefault(position, []).append(argument)
    return f"({', '.join(b[0] if len(b) == 1 else braces(b) for b in blocks.values())})"


def first(
    s: Settings, levels: Hierarchy, level: int, now: HalfRound, observed: Observed
) -> Columns:
    model, evidence = levels.model, dict(observed)
    alike: dict[int, list[str]] = {}
    for x, colour in zip(model.variables, now.colours[VARIABLES], strict=True):
        alike.setdefault(colour, []).append(x)

    def variable_row(colour: int, most: Most) -> Cells:
        x = alike[colour][0]
        states = [f"observed {evidence[x]}"] if x in evidence else model.variable(x).states
        return [chip(colour, True), series(alike[colour], most(4)), series(states, most(4))]

    title, heads = "First colours of the variables", ["Colour", "Variables", "States"]
    variables = paged_list(s, "variables", title, heads, list(alike), variable_row)
    members = [member for group in levels.groups(level) for member in group]
    members.sort(key=lambda member: (now.colours[FACTORS][member.factor], member.factor))
    title, heads = "First colours of the factors", ["Colour", "Factor", "Table", ""]
    factors = paged_list(s, "factors", title, heads, members, partial(_factor_row, model, now))
    return Columns([variables, factors], widths=[1, 1.7])


def _factor_row(model: Model, now: HalfRound, member: Member, most: Most) -> Cells:
    factor, table = model.factors[member.factor], aligned(model.factors, member)
    positions = commutative_blocks(table)
    arguments = zip(positions, (literal(factor.scope[axis]) for axis in member.axes), strict=True)
    remarks = []
    if list(member.axes) != sorted(member.axes):
        entries = inline_entries(factor.values, 3, most(8))
        remarks.append(f"turned round from ({', '.join(factor.scope)}): {entries}")
    if len(set(positions)) < table.ndim:
        remarks.append("those in braces commute")
    return [
        chip(now.colours[FACTORS][member.factor], False),
        f"{literal(both_names(model, str(factor.name)))} over {_in_order(arguments)}",
        inline_entries(table, 3, most(8)),
        literal("; ".join(remarks)),
    ]
