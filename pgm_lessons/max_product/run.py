"""A run of max-product and its traceback, computed once."""

from collections.abc import Sequence
from dataclasses import dataclass

from pgm_core import CliqueTree
from pgm_core.explain.guesses import Guesses, guesses
from pgm_core.explain.trace import max_product_states
from pgm_core.inference.passing.max_product import Choice, MaxProduct, traceback
from pgm_core.inference.passing.schedule import two_passes
from pgm_core.inference.structure.tree import Link
from pgm_lessons.cache import slow
from pgm_lessons.heavy_jobs import BYTES_PER_TREE_ENTRY, room_for
from pgm_lessons.limits import LIMITS
from pgm_lessons.shared.evidence import Findings, Observations

MAXIMISING = "Looking for the most probable assignment…"


@dataclass(frozen=True, eq=False)
class Run:
    """Its steps are the start, the messages, a choice for each clique, and the result."""

    root: int
    evidence: Findings
    schedule: Sequence[Link]
    states: Sequence[MaxProduct]  # after 0, 1, 2, ... messages
    choices: Sequence[Choice]
    found: Guesses

    @property
    def tree(self) -> CliqueTree:
        return self.states[0].tree

    @property
    def last_step(self) -> int:
        return len(self.schedule) + len(self.choices) + 1

    def state(self, step: int) -> MaxProduct:
        return self.states[min(step, len(self.schedule))]

    def message(self, step: int) -> Link | None:
        return self.schedule[step - 1] if 0 < step <= len(self.schedule) else None

    def choices_by(self, step: int) -> Sequence[Choice]:
        return self.choices[: max(step - len(self.schedule), 0)]

    def choice(self, step: int) -> Choice | None:
        is_choosing = len(self.schedule) < step < self.last_step
        return self.choices[step - len(self.schedule) - 1] if is_choosing else None


@slow(MAXIMISING)
def compute(tree: CliqueTree, observations: Observations, root: int) -> Run:
    found = answers(tree, observations, root)  # refuses impossible evidence
    evidence, schedule = dict(observations), two_passes(tree, root)
    with room_for(BYTES_PER_TREE_ENTRY * tree.total_size):
        states = max_product_states(tree, evidence, schedule)
        return Run(root, evidence, schedule, states, list(traceback(states[-1], root)), found)


@slow(MAXIMISING)
def answers(tree: CliqueTree, observations: Observations, root: int) -> Guesses:
    with room_for(BYTES_PER_TREE_ENTRY * tree.total_size):
        return guesses(tree, dict(observations), root, LIMITS)
