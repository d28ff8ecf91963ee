"""The operations that one might try on a state, each allowed or refused with its reason."""

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import NamedTuple

from pgm_core.errors import LimitError
from pgm_core.parfactors.atoms import Argument, Group, LogVar
from pgm_core.parfactors.elimination import LiftedState
from pgm_core.parfactors.operations.absorb import absorb
from pgm_core.parfactors.operations.count import count
from pgm_core.parfactors.operations.count_pair import count_pair
from pgm_core.parfactors.operations.ground import ground, ground_title
from pgm_core.parfactors.operations.merge import merge
from pgm_core.parfactors.operations.multiply import multiply
from pgm_core.parfactors.operations.step import Refused, Step
from pgm_core.parfactors.operations.sum_out import sum_out
from pgm_core.parfactors.planning import eliminating


class Option(NamedTuple):
    kind: str
    title: str
    reason: str  # why it applies, or why it does not
    step: Step | None = None  # for `state.after`; None if it is refused


def options(state: LiftedState) -> Iterator[Option]:
    """Always in the same order. Their number grows with the square of the parfactors."""

    def tried(operation: Callable[..., Step], *arguments: object) -> Option:
        try:
            step = operation(*arguments)
        except Refused as refusal:
            return Option(refusal.kind, refusal.title, str(refusal))
        try:
            return Option(step.kind, step.title, step.why, step.check(state.limits))
        except LimitError as error:
            return Option(step.kind, step.title, str(error))

    atoms = {group: gs[0].about(group)[0].uncounted for group, gs in state.holders.items()}
    if splitting := state.splitting:
        yield tried(lambda: splitting)
        reason = "Split first: until then, an atom may mix objects that have to be told apart."
        yield from (Option("sum out", f"Sum out {a.described}", reason) for a in atoms.values())
        return

    for group, finding in state.observed.items():
        yield tried(absorb, state.holders[group], group, finding)
    for group, atom in atoms.items():
        yield tried(_sum_out, state, group, atom)
    for g, h in combinations(state.parfactors, 2):
        if not set(g.groups).isdisjoint(h.groups):
            yield tried(multiply, g, h)
    for g in state.parfactors:
        yield from (tried(count, g, x) for x in g.logvars)
        pairs = [(x, y) for x, y in combinations(g.logvars, 2) if x.cell == y.cell]
        yield from (tried(count_pair, g, x, y) for x, y in pairs)
    single = [
        a for group, a in atoms.items() if len(a.logvars) == 1 and group not in state.observed
    ]
    for a, b in combinations(single, 2):
        if a.logvars[0].cell == b.logvars[0].cell:
            yield tried(merge, state.parfactors, a, b)
    first_of_cell = {x.cell: x for g in state.parfactors[::-1] for x in g.logvars[::-1]}
    stuck = bool(first_of_cell) and _is_stuck(state)
    for x in reversed(first_of_cell.values()):
        yield tried(_ground, state, x, stuck)


def _sum_out(state: LiftedState, group: Group, atom: Argument) -> Step:
    title = f"Sum out {atom.described}"
    if group in state.kept:
        raise Refused("sum out", title, f"{atom} is the query, so it has to stay.")
    if group in state.observed:
        raise Refused("sum out", title, f"{atom} is observed: absorb the evidence instead.")
    return sum_out(state.holders[group], group)


def _is_stuck(state: LiftedState) -> bool:
    try:
        next(eliminating(state.parfactors, state.kept, state.limits, may_ground=False), None)
    except LimitError:
        return not state.observed
    return False


def _ground(state: LiftedState, x: LogVar, stuck: bool) -> Step:
    if not stuck:
        reason = (
            f"Grounding is the last resort, since it makes a copy for each of the {x.cell.size:,} "
            "objects. A lifted operation still helps here."
        )
        raise Refused("ground", ground_title(x), reason)
    try:
        return ground(state.parfactors, x, "No lifted operation removes an atom.")
    except LimitError as error:
        raise Refused("ground", ground_title(x), str(error)) from None
