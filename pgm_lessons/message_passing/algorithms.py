"""Which of the two algorithms a page shows. Sum-product alone never needs a division."""

from collections.abc import Sequence

from pgm_blocks.controls import Select
from pgm_lessons.settings import Settings

Methods = Sequence[str]

TITLES = {"sp": "Sum-product", "bu": "Belief update"}
BOTH = ("sp", "bu")
METHODS = {"sum-product": ("sp",), "belief-update": ("bu",), "both": BOTH}


def select_algorithm(s: Settings) -> tuple[Methods, Select]:
    options = {"sum-product": TITLES["sp"], "belief-update": TITLES["bu"], "both": "Both"}
    menu = s.select("Algorithm", "algorithm", options, "both")
    return METHODS[menu.chosen], menu
