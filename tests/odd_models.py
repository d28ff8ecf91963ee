"""Models at the edges of what a page must show."""

import pgm_core as pgm
from pgm_core.lifting.generated_models import employees
from tests.models import binary_model, chain, random_model, var

ODD_MODELS = {
    "no factor": pgm.Model([], [var("A"), var("B", 1)]),
    "one variable": binary_model(("A", [1, 3])),
    "constant": binary_model(("", [2]), ("", [3]), ("A", [1, 3]), ("B", [1, 0])),
    "extreme": binary_model(("AB", [1e-300, 1, 1e300, 2]), ("BC", [1e-300, 1e9, 1e300, 1e-9])),
    "long chain": chain(300, [1e-3, 2e-3, 3e-3, 5e-3]),
    "large star": employees([(4, 0.2), (4, 0.02), (4, 0.001)]),
    **{f"random {seed}": random_model(seed)[0] for seed in (1, 2, 3)},
}


_RING = [pgm.Variable(f"<u{k}>", ["<u>", "&"]) for k in range(5)]
MARKUP = pgm.Model(
    pgm.Factor([x, _RING[k - 1]], [9, 2, 3, 4], f"<u{x.name}") for k, x in enumerate(_RING)
)
