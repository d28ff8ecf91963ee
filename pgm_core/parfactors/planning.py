"""Which operation comes next. Planning looks only at sizes, and computes no table.

Remove the atom that needs the smallest table, where one that needs no counting goes first. If no
atom can be removed, merge two. If none can be merged either, ground one cell.
"""

import heapq
import math
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from pgm_core.errors import LimitError, PgmError
from pgm_core.limits import Limits, check_limit
from pgm_core.parfactors.atoms import Group, LogVar, logvars_in
from pgm_core.parfactors.operations.count import count
from pgm_core.parfactors.operations.count_pair import count_pair
from pgm_core.parfactors.operations.ground import ground
from pgm_core.parfactors.operations.merge import merge
from pgm_core.parfactors.operations.multiply import multiply
from pgm_core.parfactors.operations.step import Refused, Step, series
from pgm_core.parfactors.operations.sum_out import sum_out
from pgm_core.parfactors.parfactor import Parfactor, holders_of

Rank = tuple[bool, int]  # whether it counts, and its largest table


def eliminating(
    parfactors: Sequence[Parfactor],
    kept: Collection[Group],
    limits: Limits,
    may_ground: bool = True,
) -> Iterator[Step]:
    """The steps that remove every group but the kept ones. LimitError if there are none."""
    first_obstacle = ""
    while True:
        agenda = _Agenda(parfactors, kept, limits)
        yield from agenda.steps()
        parfactors = list(agenda.parfactors)
        if not agenda.obstacles:
            return
        try:
            if not (step := _helpful_merge(parfactors, kept)):
                x, obstacle = _blocked(parfactors, agenda.obstacles)
                if not (x and may_ground):
                    raise LimitError(obstacle)
                first_obstacle = first_obstacle or obstacle
                step = ground(parfactors, x, obstacle)
            step.check(limits)
        except LimitError as error:
            before = f"{first_obstacle} Grounding is too large as well. " if first_obstacle else ""
            raise LimitError(f"{before}{error}") from None
        yield step
        parfactors = step.applied_to(parfactors)


def check_total(entries: int, limits: Limits) -> None:
    check_limit(entries, limits.tree_entries, "The steps together need", "table entries")


def removing(holders: Sequence[Parfactor], group: Group, limits: Limits) -> list[Step]:
    """The cheapest way to sum out an atom: as it stands, or with one of its variables counted."""
    ways, obstacles = [], list[PgmError]()
    for counted in [None, *logvars_in(group[0].terms)]:
        try:
            ways.append([step.check(limits) for step in list(_way(holders, group, counted))])
        except (Refused, LimitError) as obstacle:
            obstacles.append(obstacle)
            continue
        if not _rank(ways[-1])[0]:
            break
    if not ways:
        raise max(obstacles, key=lambda obstacle: isinstance(obstacle, LimitError))
    return min(ways, key=_rank)


def multiplied(parfactors: Sequence[Parfactor], group: Group) -> Iterator[Step]:
    """The steps that multiply parfactors into one, the small ones first."""
    product, *others = sorted(parfactors, key=lambda g: g.size)
    for g in others:
        yield (step := multiply(product, g, group))
        (product,) = step.outputs


def _way(holders: Sequence[Parfactor], group: Group, counted: LogVar | None) -> Iterator[Step]:
    """Count the logical variables that are in the way, multiply, and sum out."""

    def in_the_way(g: Parfactor) -> list[LogVar]:
        terms = zip(g.about(group)[0].terms, (t for atom in group for t in atom.terms), strict=True)
        own = [term for term, place in terms if place != counted]
        return [x for x in g.logvars if x not in own]

    # Parfactors with just the atom's own variable are multiplied while their tables are small.
    plain = [g for g in holders if counted and [a.logvars for a in g.about(group)] == [g.logvars]]
    plain = [g for g in plain if in_the_way(g)]
    pool = list(holders)
    for step in multiplied(plain, group) if plain else ():
        yield step
        pool = list(step.applied_to(pool))
    for k in range(len(pool)):
        while waiting := in_the_way(pool[k]):
            yield (step := _counting(pool[k], waiting))
            (pool[k],) = step.outputs
    product = pool[0]
    for step in multiplied(pool, group):
        yield step
        (product,) = step.outputs
    yield sum_out([product], group)


def _counting(g: Parfactor, waiting: Sequence[LogVar]) -> Step:
    for x, y in combinations(waiting, 2):
        with suppress(Refused):
            return count_pair(g, x, y)
    for x in waiting[:-1]:
        with suppress(Refused):
            return count(g, x)
    return count(g, waiting[-1])


def _rank(steps: Sequence[Step]) -> Rank:
    counts = any(step.kind in ("count", "count a pair") for step in steps)
    return counts, max(max(step.size, step.scratch) for step in steps)


class _Agenda:
    """Groups by the cost of removing them. A guess stands in until a group comes to the top."""

    def __init__(
        self, parfactors: Sequence[Parfactor], kept: Collection[Group], limits: Limits
    ) -> None:
        self.parfactors, self.limits = dict.fromkeys(parfactors), limits
        self.holders = {
            group: dict.fromkeys(holders)
            for group, holders in holders_of(parfactors).items()
            if group not in kept
        }
        self.obstacles: dict[Group, PgmError] = {}
        self._groups = list(self.holders)
        self._number = {group: k for k, group in enumerate(self._groups)}  # breaks ties
        self._rank: dict[int, Rank] = {}
        self._ways: dict[int, list[Step]] = {}
        self._heap: list[tuple[Rank, int]] = []
        for group in self._groups:
            self._guess(group)

    def steps(self) -> Iterator[Step]:
        while self._heap:
            rank, k = heapq.heappop(self._heap)
            if self._rank.get(k) != rank:  # an entry that has been replaced
                continue
            del self._rank[k]
            group = self._groups[k]
            if way := self._ways.pop(k, None):
                yield from way
                self._apply(group, way)
                continue
            try:
                holders = list(self.holders[group])
                subject = f"Summing out {holders[0].about(group)[0].uncounted} needs at least"
                check_limit(rank[1], self.limits.model_entries, subject, "table entries")
                self._ways[k] = removing(holders, group, self.limits)
                self._push(k, _rank(self._ways[k]))
            except (Refused, LimitError) as obstacle:
                self.obstacles[group] = obstacle

    def _apply(self, removed: Group, way: Sequence[Step]) -> None:
        (result,) = way[-1].outputs
        for g in self.holders.pop(removed):
            del self.parfactors[g]
            for group in g.groups:
                self.holders.get(group, {}).pop(g, None)
        self.parfactors[result] = None
        for group in filter(self.holders.__contains__, result.groups):
            self.holders[group][result] = None
            self._guess(group)

    def _guess(self, group: Group) -> None:
        """The product is at least as large as a table over one atom of each group in it."""
        states: dict[Group, int] = {}
        for g in self.holders[group]:
            states |= {a.group: a.states for a in g.arguments}
            if len(states) > 64:
                break
        self.obstacles.pop(group, None)
        self._ways.pop(self._number[group], None)
        self._push(self._number[group], (False, math.prod(states.values())))

    def _push(self, k: int, rank: Rank) -> None:
        self._rank[k] = rank
        heapq.heappush(self._heap, (rank, k))


def _helpful_merge(parfactors: Sequence[Parfactor], kept: Collection[Group]) -> Step | None:
    """Two atoms that keep each other from being counted: A(X) with B(X), or with B(Y) for X ≠ Y."""
    pairs = []
    for g in parfactors:
        if all(len(logvars_in(a.terms)) <= 1 for a in g.arguments):
            atoms = [a for a in g.arguments if a.logvars and a.group not in kept]
            for a, b in combinations(atoms, 2):
                x, y = a.logvars[0], b.logvars[0]
                if a.group != b.group and (x == y or y in g.apart_from(x)):
                    pairs.append((a, b))
    if not pairs:
        return None
    return merge(parfactors, *min(pairs, key=lambda pair: pair[0].states * pair[1].states))


def _blocked(
    parfactors: Sequence[Parfactor], obstacles: dict[Group, PgmError]
) -> tuple[LogVar | None, str]:
    """The logical variable to ground, if there is one, and what stands in the way."""
    stuck = [g for g in parfactors if any(group in obstacles for group in g.groups)]
    g = max(stuck, key=lambda g: len(g.logvars))
    x = min(g.logvars, key=lambda x: x.cell.size, default=None)
    own = [obstacles[group] for group in g.groups if group in obstacles]
    if too_large := [obstacle for obstacle in own if isinstance(obstacle, LimitError)]:
        return x, str(too_large[0])
    reason = str(own[0])
    if all(len(a.logvars) < len(g.logvars) for a in g.arguments):
        reason = (
            f"None of them has all of {series(g.logvars)}, and counting does not help: {reason}"
        )
    return x, f"No lifted operation removes an atom of φ({', '.join(g.headings)}). {reason}"
