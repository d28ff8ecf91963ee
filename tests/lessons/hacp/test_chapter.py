"""The chapter's numbers, and the answers to its questions."""

import math

import pgm_core as pgm
from pgm_core.explain.equal_people import EqualPeople
from tests.chapters import assert_numbers
from tests.models import binary_model, sample

FOUR = sample("four_factors")


def test_the_numbers_in_the_prose():
    weights, levels = EqualPeople(3, [1, 2, 3, 4]).ground.values, pgm.hierarchy(FOUR)
    f1, f2, f3, _ = FOUR.factors
    x = [f"{f.values.flat[0]:g}" for f in FOUR.factors]
    near, far, (_, first, e, top) = pgm.deed(f1, f2), pgm.deed(f1, f3), levels.epsilons
    bound = pgm.max_deviation(e, 4)
    d = 4 * math.atanh(bound)
    fraction, root = math.exp(d / 4), math.exp(d / 2)
    true, lifted = (pgm.hacp(FOUR, at).query("X1", {"R": "true"}).values[0] for at in (0, e))
    p, b = round(lifted, 3), round(bound, 3)
    asked = binary_model(("A", [10, 100]), ("B", [12, 110])).factors
    phrases = [
        rf"\frac{{{weights[0]:g}}}{{{weights.sum():g}}} \approx {weights[0] / weights.sum():.3f}",
        "$(x, {:g}, {:g}, {:g})$, where $x$ is {}, {}, {} and {}".format(*f1.values.flat[1:], *x),
        f"({x[1]} - {x[0]}) / {x[0]} = {near:g}",
        "tables $(10, 100)$ and $(12, 110)$?",
        f"[ ] {10 / 100} ",
        f"[ ] {2 / 12:.3f}",
        f"[x] {pgm.deed(*asked):g} > The gaps are $2/10$ and $10/100$",
        r"\varepsilon = 0.1$",
        f"are {far:g} apart",
        f"least distance is {pgm.deed(f2, f3):.3f}",
        f"larger of {near:g} and {far:g}",
        f"levels are at {first:.3f}, {e:g} and {top:g}",
        rf"\varepsilon = {e:g}$",
        rf"{1 + e * 3 / 4:g} \cdot {1 + e:g} / {1 + e / 4:g} = {fraction:.5f}",
        rf"4 \cdot \ln({fraction:.5f}) = {d:.4f}$, then $\sqrt{{e^d}} = {root:.4f}",
        f"{root - 1:.4f} / {root + 1:.4f} = {b}",
        f"with probability {p}",
        f"{p} - {b} = {p - b:.3f}",
        f"{p} + {b} = {p + b:.3f}",
        f"In fact it is {true:g}",
    ]
    assert_numbers("hacp", phrases)


def test_positions_part_the_ends_of_a_chain():
    table = [1, 2, 3, 4]
    assert len(pgm.acp(binary_model(("AB", table), ("BC", table))).variable_classes) == 3
    assert ("A", "C") in pgm.acp(binary_model(("AB", table), ("CB", table))).variable_classes


def test_the_two_methods_group_the_four_people_differently():
    assert pgm.hacp(FOUR, 0.1).factor_classes == (("f1",), ("f2", "f3"), ("f4",))
    assert pgm.epsilon_acp(FOUR, 0.1).factor_classes == (("f1", "f2"), ("f3",), ("f4",))
