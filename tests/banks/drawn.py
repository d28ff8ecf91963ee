"""One bank for all tests, beside the questions that it was made from."""

from functools import cache
from itertools import islice, product

from pgm_lessons.course.variants import bank, questions
from pgm_practice import KINDS, LEVELS
from pgm_practice.numeric import Numbers

SEED = 7


def first_questions(kind, level, count):
    return list(islice(questions(kind, level, SEED), count))


@cache
def whole_bank():
    """With a question of each kind and level."""
    return bank(list(KINDS), list(LEVELS), 1, SEED)


@cache
def its_questions():
    return [first_questions(kind, level, 1)[0] for kind, level in product(KINDS, LEVELS)]


def boxes_of(asked):
    """Each box to fill in, as its part and its place there."""
    return [(part, k) for part in asked.parts for k in range(len(part.fields))]


def is_right(part, k, text):
    """What our grader says of this text in one box, with the key in the others."""
    texts = list(map(repr, part.key)) if isinstance(part, Numbers) else [""]
    check = part.check([*texts[:k], text, *texts[k + 1 :]])
    return not check.wrong and not check.unreadable


def assert_agrees(part, k, accepted):
    """The platform accepts these values, each with a tolerance, where our grader does.

    It may also accept what is within 0.0001 of a key that does not end after four decimals.
    """
    true = part.key[k]
    typed = {f"{true * share:.4f}" for share in (0.5, 0.9, 0.98, 0.995, 1.005, 1.02, 1.1, 2)}
    for decimals in range(6):
        typed |= {f"{abs(true + n * 10**-decimals):.{decimals}f}" for n in range(-2, 3)}
    typed |= {f"{values[k]:.4f}" for values in part.mistakes.values()}
    for text in typed:
        x = float(text)
        if 0 < abs(x - true) < 2e-9 * true:  # our grader's allowance for the noise of floats
            continue
        theirs = any(abs(x - value) <= tolerance + 1e-9 for value, tolerance in accepted)
        spelled = [text, *(f"{x:.{n}f}" for n in range(5) if round(x, n) == x)]
        ours = any(is_right(part, k, spelling) for spelling in spelled)
        is_close = abs(true - round(true, 4)) > 1e-9 and abs(x - true) <= 1.01e-4
        on_the_edge = abs(abs(x - true) - part.slack * true) < 2e-6 < part.slack
        assert theirs == ours or (theirs and is_close) or on_the_edge, (true, text, accepted)
