"""Why lifting pays: people with one table give the same sum, so one sum and a power will do."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pgm_core.factors.factor import Factor, power, product
from pgm_core.factors.model import Model
from pgm_core.factors.variable import Variable

RAIN = Variable("R", ("true", "false"))


@dataclass(frozen=True)
class EqualPeople:
    """Person i has a factor over (X_i, R), and all have this table.

    >>> three = EqualPeople(3, [1, 2, 3, 4])
    >>> three.sums[0].values.tolist(), three.ground.values.tolist(), three.lifted.values.tolist()
    ([4.0, 6.0], [64.0, 216.0], [64.0, 216.0])
    """

    count: int
    table: Sequence[float]

    @cached_property
    def model(self) -> Model:
        people = (Variable(f"X{i}", RAIN.states) for i in range(1, self.count + 1))
        return Model(Factor([x, RAIN], self.table, f"f{i}") for i, x in enumerate(people, start=1))

    @cached_property
    def sums(self) -> list[Factor]:
        """τ_i(R) = Σ_{X_i} f_i(X_i, R)."""
        return [f.marginal([RAIN.name]) for f in self.model.factors]

    @property
    def ground(self) -> Factor:
        """P(R), unnormalised, from every person's sum."""
        return product(self.sums[0], self.sums[1:])

    @property
    def lifted(self) -> Factor:
        """The same from one sum."""
        return power(self.model.factors[0].marginal([RAIN.name]), self.count)
