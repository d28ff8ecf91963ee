"""Names that some format would read as markup, or cannot draw."""

from itertools import pairwise

import pgm_core as pgm

MARKUP = ["<b>x</b>", "$a_1$", "a.b[0]", "[x](y)", "=1+1", r"\end{x}%#&", "*a--b^~"]
FOREIGN = ["Größe", "Дождь", "天气🌧"]


def awkward_model():
    """A chain, in which states are named like variables."""
    names = MARKUP + FOREIGN
    xs = [pgm.Variable(name, (names[k - 1], names[k - 2])) for k, name in enumerate(names)]
    pairs = enumerate(pairwise(xs))
    return pgm.Model(
        [pgm.Factor(pair, [1, 2 + k, 3, 1 / 3], pair[0].name * 2) for k, pair in pairs]
    )
