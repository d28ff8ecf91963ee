import pgm_core as pgm
from tests.chapters import assert_numbers
from tests.models import joint, sample, summed


def test_the_numbers():
    model = sample("misconception")
    table, at = joint(model), {"A": 0, "B": 1, "C": 1, "D": 0}
    left, right, mu = (summed(model, table, names) for names in ("BDA", "BDC", "BD"))
    factors = [f"{f.values[tuple(map(at.get, f.scope))]:g}" for f in model.factors]
    product = f"{table[tuple(at.values())]:,.0f}"
    rows = [" | ".join(f"{x:g}" for x in f.values.flat) for f in model.factors]
    homes = [pgm.clique_tree(model).assignment[f.name] for f in model.factors]
    phrases = [
        *(f"| {row} | {home}:" for row, home in zip(rows, homes, strict=True)),
        f"add up to {table.sum():,.0f}",
        *("{:,.0f} + {:,.0f} = {:,.0f}".format(*x[0, 0], mu[0, 0]) for x in (left, right)),
        f"{' · '.join(factors)} = {product}",
        f"{left[1, 0, 0]:,.0f} · {right[1, 0, 1]:,.0f} / {mu[1, 0]:,.0f} = {product}",
    ]
    assert_numbers("calibrated-tree", phrases)
