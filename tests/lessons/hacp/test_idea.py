"""Three identical people."""

import itertools

import numpy as np
import pytest

from pgm_core.explain.equal_people import EqualPeople
from tests.reader import Reader, assert_works


@pytest.mark.parametrize("count", [1, 2, 5])
def test_a_power_gives_the_enumerated_weights(count):
    table = np.random.default_rng(count).random((2, 2))
    rows = itertools.product(table, repeat=count)
    wanted, people = sum(np.prod(chosen, axis=0) for chosen in rows), EqualPeople(count, table)
    assert people.ground.values == pytest.approx(wanted)
    assert people.lifted.values == pytest.approx(wanted)


def test_three_sums_and_then_one_give_the_same_answer():
    texts = []
    for page in Reader("hacp?view=idea").walk():
        assert_works(page)
        texts.append(page.text)
    assert "true 4 4 false 6 6" in texts[2]
    assert all(x in texts[-2] for x in ("3 sums", "true 4 4 4 64 0.229 false 6 6 6 216 0.771"))
    assert all(x in texts[-1] for x in ("1 sum ", "true 4 64 0.229 false 6 216 0.771"))
    assert [node.label for node in page.graphs[0].nodes.values()] == ["R", "f ×3", "X(E)"]
