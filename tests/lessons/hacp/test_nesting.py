"""ε-ACP's groups beside HACP's."""

import pytest

import pgm_core as pgm
from pgm_lessons.shared.samples import SYMMETRIES
from tests.models import SAMPLES, binary_model
from tests.odd_models import ODD_MODELS
from tests.reader import Reader, assert_works, cell_text

WORKS = "✓ Nested|nothing to group"


def lesson(upload=None, **params):
    return Reader("hacp?view=hierarchy", upload, **params)


def rows(table):
    return [" ".join(map(cell_text, line.cells)).strip() for line in table.lines()]


@pytest.mark.parametrize("name", [*SAMPLES, *SYMMETRIES, "epidemic-2-0-5", "employees-16-100-1"])
def test_every_sample(name):
    assert_works(lesson(model=name, shuffle=1), WORKS)


@pytest.mark.parametrize("name", ODD_MODELS)
def test_odd_models(name):
    assert_works(lesson(ODD_MODELS[name], shuffle=1), WORKS)


def test_alarm_has_a_key_to_the_symbols_of_its_columns(networks):
    reader = lesson(pgm.load(networks / "bnlearn/alarm.bif"), shuffle=1)
    assert_works(reader, WORKS)
    symbols = [head for head in reader.tables[0].heads if head.startswith("φ")]
    assert symbols
    assert all(f"{symbol} = P(" in reader.text for symbol in symbols)


def test_epsilon_acp_parts_a_group_and_hacp_only_merges():
    reader = lesson()
    assert "from 0.037 to 0.08, and ε-ACP parts f2" in reader.sentence
    greedy, nested = map(rows, reader.tables)
    assert greedy[:4] == [
        "entry 1 100 108 112 130",
        "0 · · · · 4",
        "0.037 · #1 #1 · 3",
        "0.08 #6 ↷ #6 · · 3",
    ]
    assert nested[3:] == ["0.08 · #1 #1 · 3", "0.12 #1 #1 #1 · 2", "0.3 #1 #1 #1 #1 1"]
    assert "✗ Groups fall apart at 1 of these ε" in reader.text
    assert "as written" not in reader.text


def test_only_epsilon_acp_depends_on_the_order():
    reader = lesson().act("reverse")
    assert "Order of the factors: f4, f3, f2, f1" in reader.text
    assert "another order also gives it other groups" in reader.sentence
    assert "✗ Other groups than as written" in reader.text
    assert "✓ Nested ✓ The same groups as written" in reader.text
    assert [any("≠" in row for row in rows(table)) for table in reader.tables] == [True, False]
    assert reader.control("reverse").on_click is None
    assert reader.act("shuffle").act("shuffle").params["shuffle"] == "2"
    assert reader.act("as_written").text == lesson().text


def test_groups_that_happen_to_be_nested_point_to_an_example():
    reader = lesson(binary_model(("A", [1, 2]), ("B", [1, 3])))
    assert "happen to be nested" in reader.sentence
    assert "parts f2" in reader.follow("Open Four factors").sentence


def test_many_factors_open_on_one_that_leaves_and_are_saved_whole():
    reader = lesson(model="employees-32-20-0", shuffle=1)
    table = reader.tables[0]
    assert any("↷" in row for row in rows(table))
    assert len(table.heads) <= 12
    whole = table.in_full()
    assert table.shape == (len(whole.rows), len(whole.heads))
    assert len(whole.heads) == int(whole.rows[0][-1]) + 2  # at ε = 0 each is on its own
    assert reader.act("factors_page", "3").tables[0].heads[1:-1] == whole.heads[21:31]
    assert "factors_page" not in reader.act("shuffle").params


def test_each_shape_has_its_own_comparison():
    reader = lesson(model="employees")
    first = set(reader.tables[0].heads)
    assert first & set(reader.act("shape", "2").tables[0].heads) == {"ε", "groups"}


@pytest.mark.parametrize("name", ["shape", "shuffle"])
@pytest.mark.parametrize("value", ["1-1", "²-9:"])
def test_a_damaged_parameter_is_left_out(name, value):
    damaged = lesson(**{name: value}).text
    assert damaged.startswith(f"The link's {name}=")
    assert damaged.endswith(lesson().text)
