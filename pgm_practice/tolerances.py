"""The numbers that the grader accepts, listed for a learning platform that cannot ask it."""

import math
from collections.abc import Sequence
from dataclasses import replace

from pgm_blocks.banks import Box, Boxes, Near
from pgm_blocks.text import Rich, bold
from pgm_practice.numeric import Numbers
from pgm_practice.part import Mistake

DECIMALS = 4  # Canvas keeps no more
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
    is_exact = math.isclose(true, round(true, DECIMALS), rel_tol=1e-12)
    tolerance = round(max(part.slack * true, 0 if is_exact else 10**-DECIMALS), 6)
    right = [Near(round(true, 6), tolerance)]
    for value in map(float, spellings):
        if not _holds(right, value):
            right.append(Near(value))
    wrong: list[Near] = []
    for mistake, values in part.mistakes.items():
        if math.isfinite(value := values[k]) and not _holds([*right, *wrong], value):
            rounding = 0 if math.isclose(value, round(value, 2)) else 0.005
            margin = round(max(part.slack * value, rounding), 6)
            wrong.append(Near(round(value, 6), margin, feedback(mistake)))
    return Box(part.fields[k], right, wrong, spellings)


def _candidates(true: float, slack: float) -> list[str]:
    """The nearest numbers with each count of decimals, the most telling first.

    >>> _candidates(2 / 3, 0)[:4]
    ['0.6667', '0.6666', '0.667', '0.666']
    """
    found = []
    for decimals in range(DECIMALS + 1):
        scaled = round(true * 10**decimals, 6)
        reach = slack * scaled if 1e-3 < slack * scaled <= MOST_STEPS else 0
        for n in range(math.floor(scaled - reach), math.ceil(scaled + reach) + 1):
            found.append(f"{n / 10**decimals:.{decimals}f}")
    return sorted(
        found, key=lambda text: (not _is_shortest(text, true), -len(text), _off(text, true))
    )


def _is_shortest(text: str, true: float) -> bool:
    """Whether this is the true value itself, with no zeros added."""
    return _off(text, true) == 0 and not ("." in text and text.endswith("0"))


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
