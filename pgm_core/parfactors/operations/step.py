"""What an operation gives: a step that replaces some parfactors by others, or a refusal."""

from collections.abc import Iterable
from dataclasses import dataclass

from pgm_core.errors import PgmError, joined
from pgm_core.limits import MAX_AXES, Limits, check_limit, count
from pgm_core.parfactors.atoms import Group
from pgm_core.parfactors.parfactor import Parfactor


@dataclass(frozen=True, eq=False)
class Step:
    kind: str  # the operation, such as "sum out"
    title: str  # such as "Sum out Travel(X)"
    why: str  # why it applies, and what it does, in whole sentences
    inputs: tuple[Parfactor, ...]
    outputs: tuple[Parfactor, ...]
    group: Group | None = None  # the random variables that it removes, or absorbs evidence on
    scratch: int = 0  # the entries of a table that it needs on the way

    @property
    def size(self) -> int:
        """The entries of its largest result."""
        return max((g.size for g in self.outputs), default=0)

    @property
    def entries(self) -> int:
        """The entries of all its results."""
        return sum(g.size for g in self.outputs)

    def check(self, limits: Limits) -> "Step":
        """Itself, if it is within the limits."""
        subject, size = f"The step '{self.title}' needs", max(self.size, self.scratch)
        check_limit(size, limits.model_entries, f"{subject} a table of", "entries")
        for g in self.outputs:
            check_limit(len(g.arguments), MAX_AXES, f"{subject} a table with", "arguments")
        # A table over histograms is gone through once for each state, or each pair of states.
        states = [a.states for g in self.outputs for a in g.arguments if a.counted]
        passes = max(states, default=1) ** (2 if self.kind == "count a pair" else 1)
        check_limit(size * passes, limits.tree_entries, subject, "products")
        return self

    def applied_to(self, parfactors: Iterable[Parfactor]) -> tuple[Parfactor, ...]:
        gone = set(self.inputs)
        return (*(g for g in parfactors if g not in gone), *self.outputs)


class Refused(PgmError):
    """An operation that does not apply. The message is the reason."""

    def __init__(self, kind: str, title: str, reason: str) -> None:
        super().__init__(reason)
        self.kind, self.title = kind, title


def series(items: Iterable[object], most: int = 5) -> str:
    """As in 'X, Y and Z'."""
    words = [str(item) for item in items]
    return joined(words if len(words) <= most else [*words[:most], f"{len(words) - most:,} more"])


def exponent_note(before: Parfactor, after: Parfactor) -> str:
    """A sentence on the logical variables that have disappeared, if there are any."""
    gone = [x for x in before.logvars if x not in after.logvars]
    if not gone:
        return ""
    copies = count(before.groundings // after.groundings)
    return (
        f" No atom holds {series(gone)} after that, so {copies} equal factors become one: "
        f"the table is raised to the power {copies}."
    )
