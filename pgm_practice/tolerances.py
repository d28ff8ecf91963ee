"""The numbers that the grader accepts, listed for a learning platform that cannot ask it."""

import math
from collections.abc import Sequence
from dataclasses import replace

from pgm_blocks.banks import Box, Boxes, Near
from pgm_blocks.text import Rich, bold
from pgm_core.factors.factor import TOLERANCE
from pgm_practice.numeric import Numbers
from pgm_practice.part import Mistake

DECIMALS, MOST_DECIMALS = 4, 6  # of the finest tolerance, and of any number
MOST_STEPS = 12  # of the last digit, to either side, that are spelled out within a part's slack
NORMALISED = Mistake("normalised", "Normalised", "The question asks for the table as it comes out.")


def in_one_form(part: Numbers) -> Numbers:
    """A platform marks box by box, so it cannot also accept a whole table that is normalised."""
    if not part.may_normalise:
        return part
    normalised = [x / math.fsum(part.key) for x in part.key]
    return replace(part, may_normalise=False, mistakes={**part.mistakes, NORMALISED: normalised})


def boxes(part: Numbers) -> Boxes:
    return Boxes(part.label, [_box(part, k) for k in range(len(part.key))])


def feedback(mistake: Mistake) -> Rich:
    return f"{bold(mistake.title + '.')} {mistake.explanation}"


def _box(part: Numbers, k: int) -> Box:
    true = part.key[k]
    spellings = [text for text in _candidates(true, part.slack) if _is_accepted(part, k, text)]
    slack = part.slack * true if part.slack > TOLERANCE else 0
    tolerance = round(max(slack, 0 if _is_exact(true) else 10**-DECIMALS), MOST_DECIMALS)
    right = [Near(round(true, MOST_DECIMALS), tolerance)]
    for value in map(float, spellings):
        if not _holds(right, value):
            right.append(Near(value))
    wrong: list[Near] = []
    for mistake, values in part.mistakes.items():
        if math.isfinite(value := values[k]) and not _holds([*right, *wrong], value):
            rounding = 0 if math.isclose(value, round(value, 2)) else 0.005
            margin = round(max(part.slack * value, rounding), MOST_DECIMALS)
            wrong.append(Near(round(value, MOST_DECIMALS), margin, feedback(mistake)))
    return Box(part.fields[k], right, wrong, spellings)


def _candidates(true: float, slack: float) -> list[str]:
    """The nearest numbers with each count of decimals. The nearest and shortest come first.

    >>> _candidates(0.25, 0)
    ['0.25', '0.250', '0.2500', '0.2', '0.3', '0', '1']
    """
    found = []
    for decimals in range((DECIMALS if _is_exact(true) else MOST_DECIMALS) + 1):
        scaled = round(true * 10**decimals, 3)
        reach = slack * scaled if 0.5 < slack * scaled <= MOST_STEPS else 0
        for n in range(math.floor(scaled - reach), math.ceil(scaled + reach) + 1):
            found.append(f"{n / 10**decimals:.{decimals}f}")
    return sorted(found, key=lambda text: (_off(text, true), len(text)))


def _is_exact(true: float) -> bool:
    return math.isclose(true, round(true, DECIMALS), rel_tol=1e-12)


def _off(text: str, true: float) -> float:
    return round(abs(float(text) - true), 9)


def _is_accepted(part: Numbers, k: int, text: str) -> bool:
    if _off(text, part.key[k]) == 0:
        return True
    texts = [text if j == k else repr(x) for j, x in enumerate(part.key)]
    check = replace(part, mistakes={}).check(texts)
    return not check.wrong and not check.unreadable


def _holds(answers: Sequence[Near], value: float) -> bool:
    return any(abs(value - near.value) <= near.tolerance + 1e-9 for near in answers)
