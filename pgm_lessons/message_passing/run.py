"""A run of both algorithms on one schedule, computed once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import pgm_core as pgm
from pgm_core.explain.mistakes import Undivided
from pgm_core.explain.trace import Trace, trace, trace_size
from pgm_core.inference.passing.belief_update import BeliefUpdate, Update
from pgm_core.inference.passing.calibration import Calibration, conclude
from pgm_core.inference.passing.schedule import random_schedule, two_passes, waves
from pgm_core.inference.passing.state import Progress, State, assigned_factors, evidence_home
from pgm_core.inference.structure.tree import Link
from pgm_core.limits import check_limit
from pgm_lessons.cache import slow
from pgm_lessons.heavy_jobs import BYTES_PER_TREE_ENTRY, room_for
from pgm_lessons.limits import LIMITS, TRACE_ENTRIES, TRACED_TREE_ENTRIES
from pgm_lessons.progress import report
from pgm_lessons.shared.evidence import Findings, Observations


class Plan(NamedTuple):
    """A kind of schedule, with the one setting that this kind needs."""

    kind: str = "passes"  # or "async", "random", "own"
    root: int | None = None
    seed: int = 0
    sent: tuple[Link, ...] = ()


@dataclass(frozen=True, eq=False)
class Run:
    plan: Plan
    evidence: Findings
    trace: Trace
    result: Calibration  # this run's if it informs every clique, or else that of the two passes

    @property
    def tree(self) -> pgm.CliqueTree:
        return self.result.tree

    @property
    def schedule(self) -> Sequence[Link]:
        return self.trace.schedule

    @property
    def last_step(self) -> int:
        """After the messages of a finished run comes one more step, with the posteriors."""
        return len(self.schedule) + self.trace.bu[-1].progress.is_finished

    def sent_by(self, step: int) -> int:
        return min(step, len(self.schedule))

    def message(self, step: int) -> Link | None:
        return self.schedule[step - 1] if 0 < step <= len(self.schedule) else None

    def progress(self, step: int) -> Progress:
        return self.trace.bu[self.sent_by(step)].progress

    def states(self, methods: Sequence[str]) -> Sequence[State]:
        """Belief update's, unless only sum-product is shown."""
        return self.trace.bu if "bu" in methods else self.trace.sp

    def takes(self, x: str) -> int:
        """The clique that takes the evidence on x."""
        return evidence_home(self.tree, x)

    @property
    def example(self) -> tuple[int, int | None]:
        """A clique to show at the start, one with evidence if possible, and a neighbour of it."""
        senders = [i for i, _ in self.schedule[:1]]
        i = next(iter([*map(self.takes, self.evidence), *senders, *self.tree.cliques]))
        return i, next(iter(self.tree.neighbours[i]), None)

    def update(self, step: int) -> Update:
        """What belief update computed for the message of this step."""
        update = self.trace.bu[step].last
        assert update is not None
        return update

    def summed_out(self, i: int, j: int) -> list[str]:
        return [x for x in self.tree.cliques[i] if x not in self.tree.sepset(i, j)]

    def stage(self, step: int) -> str:
        """Which part of the pseudocode a step is in. At "early", sum-product cannot send."""
        if not self.message(step):
            return "end" if step else "start"
        return "early" if self.trace.is_early(step) else "message"

    @cached_property
    def assigned(self) -> Mapping[int, Sequence[pgm.Factor]]:
        """The factors that make up each clique's ψ."""
        return assigned_factors(self.tree.model, self.tree, self.evidence)

    @cached_property
    def rounds(self) -> dict[Link, int]:
        return waves(self.tree)

    @cached_property
    def agreed(self) -> bool:
        """Whether both algorithms end with the same beliefs."""
        return all(self.trace.agree_on(len(self.schedule), i) for i in self.tree.cliques)


def can_trace(tree: pgm.CliqueTree) -> bool:
    """Whether every step of the two passes can be kept."""
    entries = trace_size(tree, tree.messages)
    return tree.total_size <= TRACED_TREE_ENTRIES and entries <= TRACE_ENTRIES


def check_traceable(tree: pgm.CliqueTree) -> None:
    subject = "To show its tables one by one, this tree needs"
    check_limit(tree.total_size, TRACED_TREE_ENTRIES, subject, "entries")
    check_limit(trace_size(tree, tree.messages), TRACE_ENTRIES, subject, "entries over all steps")


@slow("Calibrating…")
def compute(tree: pgm.CliqueTree, observations: Observations, plan: Plan) -> Run:
    evidence, schedule = dict(observations), _schedule(tree, plan)
    entries = trace_size(tree, schedule)
    check_limit(entries, TRACE_ENTRIES, "Keeping every step of this schedule needs", "entries")
    with room_for(BYTES_PER_TREE_ENTRY * entries):
        steps = trace(tree, evidence, schedule)
    if steps.bu[-1].progress.is_finished:
        return Run(plan, evidence, steps, conclude(steps.bu[-1], evidence))
    return Run(plan, evidence, steps, answers(tree, observations))


def answers(tree: pgm.CliqueTree, observations: Observations) -> Calibration:
    """The right beliefs."""
    if can_trace(tree):
        return compute(tree, observations, Plan()).result
    return _untraced(tree, observations)


@slow("Calibrating…")
def undivided_states(run: Run) -> Sequence[BeliefUpdate]:
    """What `run.trace.bu` would be without the division by μ."""
    start = Undivided.begin(run.tree, run.trace.sp[0].potentials)
    return [start, *start.run(run.schedule)]


def _schedule(tree: pgm.CliqueTree, plan: Plan) -> list[Link]:
    match plan.kind:
        case "async":
            return list(waves(tree))
        case "random":
            return random_schedule(tree, plan.seed)
        case "own":
            return list(plan.sent)
    return two_passes(tree, plan.root)


@slow("Calibrating…")
def _untraced(tree: pgm.CliqueTree, observations: Observations) -> Calibration:
    with room_for(BYTES_PER_TREE_ENTRY * tree.total_size):
        report("Calibrating…")
        return pgm.calibrate(tree.model, dict(observations), "bu", tree, limits=LIMITS)
