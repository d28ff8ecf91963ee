"""Table entries as people type them."""

import math
import re

from pgm_core.errors import PgmError

# Signs as a typeset page or an East Asian keyboard has them. `float` reads such digits itself.
PLAIN_SIGNS = str.maketrans("−－＋．，／％", "--+.,/%")


def parse_entry(text: str) -> float:
    """A table entry, which may have a decimal comma or be a fraction or a percentage.

    >>> [parse_entry(text) for text in ("0,25", " 1/4 ", "25 %", "2.5e-1")]
    [0.25, 0.25, 0.25, 0.25]
    """
    text = text.strip().translate(PLAIN_SIGNS)
    if not text:
        raise PgmError("The cell is empty. Type a number, such as 0.25 or 1/4.")
    if re.search(r"(?<![\d.,])[1-9]\d{0,2},\d{3}(?!\d)", text):
        raise PgmError(
            f"In {text}, the comma could mark thousands or decimals. Use a point or none."
        )
    top, slash, bottom = text.removesuffix("%").replace(",", ".").partition("/")
    try:
        if "_" in text:  # Python would read 1_0 as 10
            raise ValueError
        value = float(top) / (float(bottom) if slash else 1) / (100 if text.endswith("%") else 1)
    except (ValueError, ZeroDivisionError):
        raise PgmError(f"{text} is not a number. Type one such as 0.25 or 1/4.") from None
    if value < 0 or not math.isfinite(value):
        raise PgmError(f"{text} cannot be in a factor: entries are finite numbers, 0 or more.")
    if value == 0 and re.match(r"[^eE]*[1-9]", top):
        raise PgmError(f"{text} is too small to tell from 0.")
    return value
