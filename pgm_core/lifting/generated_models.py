"""Generated models with many nearly equal factors.

Independent noise would give a cliff: nothing merges, then everything does. Nested noise gives a
ladder, on which people merge into teams and teams into departments.
"""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

from pgm_core.factors.factor import Factor
from pgm_core.factors.model import Info, Model, Point
from pgm_core.factors.variable import Variable

Tiers = Sequence[tuple[int, float]]  # outermost first: (how many, the most that noise adds)


class Recipe(NamedTuple):
    """A generated model. Its people are a power of two, and the noise is the outermost tier's."""

    family: str = "employees"
    people: int = 8
    noise: float = 0.2
    seed: int = 0

    def model(self) -> Model:
        outer = min(self.people, 2 if self.people < 64 else 4)  # departments, or towns
        if self.family == "epidemic":
            return epidemic(
                [(outer, self.noise), (self.people // outer, self.noise / 20)], 2, self.seed
            )
        teams = min(outer, self.people // outer)
        counts, noises = (outer, teams, self.people // outer // teams), (1, 10, 200)
        return employees(
            [(n, self.noise / k) for n, k in zip(counts, noises, strict=True)], self.seed
        )

    @property
    def individual(self) -> str:
        """A variable worth asking about. The hub's marginal saturates, and so hides any error."""
        return "Sick1" if self.family == "epidemic" else "Sal1"


def nested_noise(table: Sequence[float], tiers: Tiers, rng: random.Random) -> list[list[float]]:
    """One table per individual. Each tier multiplies every entry by up to 1 + its noise."""
    tables = [list(table)]
    for count, noise in tiers:
        tables = [
            [entry * (1 + noise * rng.random()) for entry in parent]
            for parent in tables
            for _ in range(count)
        ]
    return [[round(entry, 6) for entry in table] for table in tables]


def employees(tiers: Tiers = ((2, 0.2), (2, 0.02), (2, 0.001)), seed: int = 0) -> Model:
    """Per employee i, factors over (Com_i), (Com_i, Rev) and (Com_i, Rev, Sal_i)."""
    rng = random.Random(seed)
    bases = [0.6, 0.4], [1.3, 0.5, 0.9, 1.1], [0.9, 0.1, 0.6, 0.4, 0.45, 0.55, 0.15, 0.85]
    tables = zip(*(nested_noise(base, tiers, rng) for base in bases), strict=True)
    rev = Variable("Rev", ("high", "low"))
    factors = []
    at: dict[str, Point] = {"Rev": (45.0 * (math.prod(n for n, _ in tiers) + 1), 0)}
    factor_at: dict[str, Point] = {}
    labels = {"Rev": "The company's revenue"}
    for i, (c, r, s) in enumerate(tables, start=1):
        com, sal = Variable(f"Com{i}", ("high", "low")), Variable(f"Sal{i}", ("high", "low"))
        factors += [
            Factor([com], c, f"c{i}"),
            Factor([com, rev], r, f"r{i}"),
            Factor([com, rev, sal], s, f"s{i}"),
        ]
        left, right = 90.0 * i - 22, 90.0 * i + 22
        at |= {com.name: (left, 136), sal.name: (right, 196)}
        factor_at |= {f"c{i}": (left, 196), f"r{i}": (left, 76), f"s{i}": (right, 76)}
        labels |= {com.name: f"Competence of employee {i}", sal.name: f"Salary of employee {i}"}
    return Model(factors, [rev], info=Info(labels=labels, positions=at, factor_positions=factor_at))


def epidemic(tiers: Tiers = ((2, 0.1), (2, 0.005)), medicines: int = 2, seed: int = 0) -> Model:
    """Factors over (Epid), (Travel_i, Sick_i, Epid) and, per medicine, (Sick_i, Epid, Treat_ij)."""
    rng = random.Random(seed)
    travel = nested_noise([0.9, 0.3, 0.4, 0.8, 0.5, 0.1, 1.1, 1.4], tiers, rng)
    per_medicine = [*tiers, (medicines, tiers[-1][1] / 10)]
    treat = iter(nested_noise([0.9, 0.1, 0.7, 0.3, 0.25, 0.75, 0.05, 0.95], per_medicine, rng))
    epid, pitch = Variable("Epid", ("yes", "no")), 90.0 + 40 * medicines
    factors = [Factor([epid], [0.3, 0.7], "e")]
    middle = pitch * len(travel) / 2 + pitch - 20
    at: dict[str, Point] = {"Epid": (middle, 0)}
    factor_at: dict[str, Point] = {"e": (pitch - 56, 70)}
    for i, table in enumerate(travel, start=1):
        trip, sick = Variable(f"Travel{i}", ("yes", "no")), Variable(f"Sick{i}", ("yes", "no"))
        factors.append(Factor([trip, sick, epid], table, f"t{i}"))
        x = pitch * i
        factor_at[f"t{i}"] = x, 70
        at |= {trip.name: (x - 10, 190), sick.name: (x + 36, 132)}
        for j in range(1, medicines + 1):
            given = Variable(f"Treat{i}.{j}", ("yes", "no"))
            factors.append(Factor([sick, epid, given], next(treat), f"m{i}.{j}"))
            factor_at[f"m{i}.{j}"] = x + 6 + 54 * j, 70
            at[given.name] = x + 100 - 18 * (j % 2) + 14 * (j - 1), 132 + 58 * (j % 2)
    return Model(factors, info=Info(positions=at, factor_positions=factor_at))
