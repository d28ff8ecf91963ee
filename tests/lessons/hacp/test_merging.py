"""Algorithm 1, merge by merge."""

import pytest

import pgm_core as pgm
from pgm_blocks.charts import Chart
from pgm_blocks.content import Pseudocode
from pgm_lessons.shared.samples import SYMMETRIES, sample
from tests.models import SAMPLES, binary_model, var
from tests.odd_models import ODD_MODELS
from tests.reader import Reader, assert_works, cell_text


def lesson(upload=None, **params):
    return Reader("hacp?view=merges", upload, **params)


def cells(table, look=None):
    """The triangle's, or those of them with this look."""
    found = [cell for row in table.rows for cell in row[1:] if cell.look != "blank"]
    return [cell for cell in found if look in (None, cell.look)]


def assert_every_stage_works(reader):
    assert_works(reader, "Measure every pair")
    assert_works(reader.go(1), "The nearest groups|Done")
    assert_works(reader.go(reader.last), "Done")


@pytest.mark.parametrize("name", [*SAMPLES, *SYMMETRIES, "epidemic-2-0-5", "employees-16-100-1"])
def test_every_sample(name):
    assert_every_stage_works(lesson(model=name))


@pytest.mark.parametrize("name", ODD_MODELS)
def test_odd_models(name):
    assert_every_stage_works(lesson(ODD_MODELS[name]))


def test_alarm_has_a_key_to_its_symbols(networks):
    alarm = pgm.load(networks / "bnlearn/alarm.bif")
    reader = lesson(alarm)
    assert_every_stage_works(reader)
    for k, name in enumerate(alarm.factor_names, 1):
        assert f"φ{k} = {name}" in reader.text or len(name) <= 10


def test_it_ends_on_the_epsilon_vector_and_the_nested_list():
    steps = [reader.text for reader in lesson().walk()]
    assert "f1 0.08 0.12 0.3" in steps[0]
    assert "{f2} and {f3}" in steps[1]
    assert "f1 0.12 0.3 f2, f3 0.204" in steps[1]  # the larger of 0.08 and 0.12
    assert "ε-vector (0, 0.037) Nested list f1, [f2, f3], f4" in steps[1]
    assert "One group, so no distance is left." in steps[-1]
    assert "ε-vector (0, 0.037, 0.12, 0.3) Nested list [[f1, [f2, f3]], f4]" in steps[-1]
    assert "Symbols" not in steps[-1]


def test_each_step_lights_its_lines_and_its_cells():
    assert [r.blocks(Pseudocode)[0].lit for r in lesson().walk()] == [[0], *[[2, 3]] * 3, [4]]
    before, after, result = lesson(step=1).tables
    assert [*map(cell_text, cells(before, "in"))] == ["0.08", "0.12", "0.204", "0.161"]
    assert [*map(cell_text, cells(after, "new"))] == ["0.12", "0.204"]
    assert result.rows[1][1] == "f1, @mark{[f2, f3]}, f4"
    assert lesson(step="last").blocks(Chart)


def test_the_lit_distance_is_the_least_and_is_the_height_of_the_merge():
    reader = lesson(model="employees")
    for step, merge in enumerate(pgm.hierarchy(sample("employees")).steps, 1):
        before = reader.go(step).tables[0]
        (lit,) = cells(before, "least")
        assert lit.content.value == pytest.approx(merge.height)
        assert min(cell.content.value for cell in cells(before)) == pytest.approx(merge.height)
    assert "The 3 groups left are infinitely far apart" in reader.go(reader.last).sentence


def test_the_download_is_the_square_matrix():
    factors, square = sample("four_factors").factors, lesson().tables[0].in_full()
    for f, row in zip(factors, square.rows, strict=True):
        assert [x.value for x in row[1:]] == pytest.approx([pgm.deed(f, g) for g in factors])


def test_equal_and_permuted_tables_are_named():
    assert "which it shares with equal tables" in lesson(model="path").sentence
    turned = binary_model(("AB", [1, 2, 3, 4]), ("BC", [1, 3, 2, 5]))
    assert (
        ", permuted. All their tables are pairwise within ε = 0.25" in lesson(turned, step=1).text
    )


def test_a_long_run_is_cut_short():
    reader = lesson(model="employees-64-20-0", step=40)
    matrix, _, result = reader.tables
    assert matrix.foot == "8 of 153 groups"
    assert "18 more" in result.rows[0][1]
    assert result.rows[1][1].endswith(", …")
    assert matrix.shape == (153, 154)
    assert len(result.in_full().rows[0][1].split(", ")) == 41


def test_the_new_group_and_the_key_to_it_are_in_sight_in_a_large_model():
    entries = [*range(2, 202, 2), 200.1]
    model = pgm.Model(
        pgm.Factor([var(f"X{k}")], [1, x], f"long name {k}") for k, x in enumerate(entries, 1)
    )
    reader = lesson(model, step=1)
    assert reader.tables[-1].rows[1][1] == "…, @mark{[φ100, φ101]}"
    assert "φ100 = long name 100; φ101 = long name 101" in reader.text


def test_names_stay_text():
    tables = {"**f": [1, 2], "_{g}": [1, 3]}
    model = pgm.Model(pgm.Factor([pgm.Variable(x, ["a", "b"])], t, x) for x, t in tables.items())
    reader = lesson(model, step=1)
    assert "{**f} and {_{g}}" in reader.sentence
    assert "Nested list [**f, _{g}]" in reader.text
