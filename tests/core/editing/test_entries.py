import pytest

import pgm_core as pgm
from pgm_core.editing.entries import parse_entry
from pgm_core.editing.tables import rescoped
from tests.models import var


@pytest.mark.parametrize(
    ("typed", "value"),
    [("0,125", 0.125), ("1,5", 1.5), ("1 / 8", 0.125), ("0e5", 0), (".5%", 0.005)],
)
def test_numbers_as_people_type_them(typed, value):
    assert parse_entry(typed) == value


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (" ", "empty"),
        ("1,250", "thousands or decimals"),
        ("1/0", "not a number"),
        ("half", "not a number"),
        ("−1", "0 or more"),
        ("inf", "finite"),
        ("1e-999", "too small"),
    ],
)
def test_refusals(typed, message):
    with pytest.raises(pgm.PgmError, match=message):
        parse_entry(typed)


def test_rescoping_keeps_what_still_applies():
    factor = pgm.Factor([var("A", 3), var("B")], [2, 3, 4, 5, 6, 7])
    assert rescoped(factor, [var("B", 3), var("A")]).values.tolist() == [[2, 4], [3, 5], [1, 1]]
    assert rescoped(factor, [var("C"), var("B")]).values.tolist() == [[2, 3], [2, 3]]
    assert rescoped(factor, []).values == 2
