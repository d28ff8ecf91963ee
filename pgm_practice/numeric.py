"""Answers that are numbers: fractions, decimal commas and sensible rounding are all right."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from typing import NamedTuple, Self

from pgm_core import Factor, PgmError
from pgm_core.editing.entries import parse_entry
from pgm_core.factors.factor import TOLERANCE
from pgm_core.factors.variable import assignments
from pgm_practice.content import figure, over, states_text
from pgm_practice.part import Check, Mistake, Part

Values = Sequence[float]
# Answers this far apart, relatively, still differ when rounded. The odd digits keep simple ratios
# off the threshold, where the noise of floats would decide.
CLEAR_GAP = 0.1234567
_POWER = re.compile(r"(\d{1,3}(?:\.\d{1,3})?) ?\^ ?(\d{1,2})", re.ASCII)  # within a float's range


class Typed(NamedTuple):
    value: float
    unit: float = 0  # of the last digit; a fraction is exact
    digits: int = 0  # significant ones

    def is_rounded(self, true: float) -> bool:
        """Whether the true value gives these digits, rounded or with its decimals cut off."""
        gap, noise = true - self.value, TOLERANCE * true
        return abs(gap) <= self.unit / 2 + noise or 0 < gap < self.unit - noise < 0.5


def read_number(text: str) -> Typed:
    """A number, with how finely it was written.

    >>> read_number("0,250"), read_number("25 %"), read_number("1/4").unit
    (Typed(value=0.25, unit=0.001, digits=3), Typed(value=0.25, unit=0.01, digits=2), 0)
    """
    if not (text := text.strip()):
        raise PgmError("Fill in every box.")
    if power := _POWER.fullmatch(text):
        return Typed(float(power[1]) ** int(power[2]))
    value = parse_entry(text)
    try:
        _, digits, exponent = Decimal(text.removesuffix("%").replace(",", ".")).as_tuple()
    except InvalidOperation:
        return Typed(value)
    return Typed(value, float(f"1e{int(exponent) - 2 * text.endswith('%')}"), len(digits))


@dataclass(frozen=True, eq=False)
class Numbers(Part[Values]):
    names: Sequence[str] = ("",)
    may_normalise: bool = False
    slack: float = TOLERANCE  # relative; more where a student has to round on the way

    @classmethod
    def of(
        cls,
        name: str,
        factor: Factor,
        mistakes: Mapping[Mistake, Factor],
        may_normalise: bool = False,
        slack: float = TOLERANCE,
    ) -> Self:
        """A box for each entry of a factor."""
        wrong = {mistake: f.values.ravel().tolist() for mistake, f in mistakes.items()}
        names = list(map(states_text, assignments(factor.variables)))
        key = factor.values.ravel().tolist()
        return cls(over(name, factor), key, wrong, names, may_normalise, slack)

    @property
    def fields(self) -> Sequence[str]:
        return self.names

    def written(self, value: Values) -> list[str]:
        return list(map(figure, value))

    def check(self, texts: Sequence[str]) -> Check:
        typed, problems = [], {}
        for k, text in enumerate(texts):
            try:  # where no answer reaches 1000, a comma cannot be marking thousands
                typed.append(read_number(text.replace(",", ".") if max(self.key) < 1000 else text))
            except PgmError as error:
                problems[k] = str(error)
        if problems:
            return Check(unreadable=list(problems), remark=next(iter(problems.values())))
        wrong, key = self._nearest(typed, self.key)
        fits = [m for m, values in self.mistakes.items() if not self._nearest(typed, values)[0]]
        coarse = all(typed[k].unit < 1 and typed[k].is_rounded(key[k]) for k in wrong)
        if wrong and coarse and not fits:
            return Check(unreadable=wrong, remark="Give at least two significant digits.")
        if not wrong or len(key) == 1:
            return Check(wrong, fits=fits)
        verb = "is" if len(wrong) == 1 else "are"
        return Check(wrong, (), f"{len(wrong)} of the {len(key)} entries {verb} wrong.", fits)

    def differ(self, a: Values, b: Values) -> bool:
        return all(
            any(abs(x - y) > CLEAR_GAP * max(x, y) for x, y in zip(one, other, strict=True))
            for one in self._forms(a)
            for other in self._forms(b)
        )

    def _forms(self, values: Values) -> list[Values]:
        total = math.fsum(values)
        return [values, [x / total for x in values]] if self.may_normalise and total else [values]

    def _nearest(self, typed: Sequence[Typed], values: Values) -> tuple[list[int], Values]:
        """The wrong entries under the form of the table that has the fewest, and that form."""
        tries = [(self._misses(typed, form), form) for form in self._forms(values)]
        return min(tries, key=lambda found: len(found[0]))

    def _misses(self, typed: Sequence[Typed], values: Values) -> list[int]:
        """Rounding must keep two significant digits, or two decimals of a distribution."""
        is_distribution = math.isclose(math.fsum(values), 1)
        return [
            k
            for k, (t, true) in enumerate(zip(typed, values, strict=True))
            if abs(t.value - true) > self.slack * true
            and not (t.is_rounded(true) and (t.digits >= 2 or (is_distribution and t.unit <= 0.01)))
        ]
