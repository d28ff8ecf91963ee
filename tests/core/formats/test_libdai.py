import pytest

import pgm_core as pgm
from pgm_core.formats import load_bytes
from tests.core.formats.examples import read


def test_the_first_variable_is_fastest_and_entries_not_listed_are_zero():
    model = load_bytes(b"2\n\n2\n10 2\n2 3\n3\n4 5\n1 2 # c\n2 3e0\n\n0\n\n\n1\n0 7\n", "x.fg")
    assert {x: v.states for x, v in model.variables.items()} == {
        "2": ("0", "1", "2"),
        "10": ("0", "1"),
    }
    assert [(f.scope, f.values.tolist()) for f in model.factors] == [
        (("10", "2"), [[0, 3, 5], [2, 0, 0]]),
        ((), 7),
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("10 1", "12 1", "Factor 3: .*index 12, but its entries are 0 to 11"),
        ("10 1", "9 1", "Factor 3: .*index 9 twice"),
        ("10 1", "-1 1", "Factor 3: Expected a whole number for an entry's index"),
        ("10 1", "10 -1", "Factor 3: .*negative"),
        ("10 1", "10 1\n11 0", "goes on after the last table"),
        ("10 1", "", "ends before the end of the entries of factor 3"),
        ("0.25", "0,25", "Factor 1: .*decimals with a point"),
        ("2 3 2", "2 4 2", "Factor 3 gives variable 4 4 states, but it had 3"),
        ("7 4 0", "0 4 0", "Factor 3: .*variable 0 appears twice"),
        ("2\n0 0.25\n1 0.75", "0", "f1 has only zeros"),
    ],
)
def test_refusals(old, new, message):
    with pytest.raises(pgm.PgmError, match=message):
        read(".fg", old, new)
