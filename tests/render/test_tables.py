import math
import random

import numpy as np
import pytest

import pgm_core as pgm
from pgm_blocks.content import Caption, Offstage, Panel
from pgm_blocks.tables import Column, Factors, Number, Table, listing
from pgm_blocks.text import literal, plain
from pgm_core.factors.variable import assignments
from pgm_ui.render.downloads import CSV_CELLS, LATEX_CELLS, offers
from tests.latex import pdf_text, pdflatex
from tests.models import var
from tests.render.awkward import MARKUP
from tests.render.files import csv_rows, saved


@pytest.mark.parametrize("seed", range(10))
def test_csv_has_every_entry_of_a_cut_table(seed):
    rng = random.Random(seed)
    xs = [var(name, rng.randint(1, 4)) for name in "ABCD"]
    over, scope = rng.sample(xs, rng.randint(0, 3)), rng.sample(xs, rng.randint(0, 4))
    entries = {at: rng.random() for at in assignments(scope)}
    column = Column("f", pgm.Factor(scope, list(entries.values())))
    heads, *rows = csv_rows(saved([Factors(over, [column], range(1), spread=1)], "CSV"))
    seen = set()
    for row in rows:
        for head, cell in list(zip(heads, row, strict=True))[len(over) :]:
            at = dict(zip(heads, row[: len(over)], strict=False))
            at |= dict(pair.split(" = ") for pair in head[3:-1].split(", ") if pair)
            seen.add(key := tuple(at[v.name] for v in scope))
            assert float(cell) == pytest.approx(entries[key], rel=1e-13, abs=0)
    assert seen == set(entries)


def test_csv_keeps_an_entry_that_no_float_holds():
    tiny = pgm.Factor([var("A")], [2e-200, 0])
    rows = csv_rows(saved([Factors(tiny.variables, [Column("f", tiny * tiny)])], "CSV"))
    assert [row[1] for row in rows] == ["f", "4e-400", "0"]


def test_csv_has_no_noise_of_floating_point_arithmetic():
    row = [Number(x) for x in (0.1 + 0.2, 0.1 * 3 / 0.3, 1e22, float("inf"))]
    assert csv_rows(saved([Table([], [row])], "CSV")) == [["0.3", "1", "1e+22", "inf"]]


def test_a_list_downloads_whole_with_counts_and_entries_as_numbers():
    heads = ["n", "**size**", "β_{1}"]
    table = listing(heads, range(99), lambda k: [str(k), "1,024", Number(1 / 3)], [0])
    wanted = [[str(k), "1024", "0.33333333333333"] for k in range(99)]
    assert csv_rows(saved([table], "CSV")) == [["n", "size", "β_1"], *wanted]


def test_names_stay_text_in_both_formats():
    names = ["(a)", *MARKUP[::-1]]
    blocks = [Table([], [[literal(x)] for x in names], literal(MARKUP[0]))]
    cells = [row[0] for row in csv_rows(saved(blocks, "CSV"))]
    assert cells == ["'=1+1" if x == "=1+1" else x for x in names]
    assert pdf_text(pdflatex(saved(blocks, "LaTeX"))).startswith(" ".join([MARKUP[0], *names]))


def test_no_head_is_a_formula_either():
    x = pgm.Variable("=A1", ["+1", "@b"])
    rows = csv_rows(saved([Factors([x], [Column("-f()", pgm.Factor([x], [1, 2]))])], "CSV"))
    assert rows == [["'=A1", "'-f()"], ["'+1", "1"], ["'@b", "2"]]


def test_a_long_and_wide_table_loses_no_entry_on_paper():
    xs = [var("A", 60), var("B", 15)]
    table = Factors(xs[:1], [Column("f", pgm.Factor(xs, range(1000, 1900)))])
    shown = pdf_text(pdflatex(saved([table], "LaTeX"))).split()
    assert set(map(str, range(1000, 1900))) <= set(shown)


@pytest.mark.parametrize(("cells", "formats"), [(LATEX_CELLS, ["CSV"]), (CSV_CELLS, [])])
def test_a_table_past_a_limit_says_so_and_is_never_made(cells, formats):
    (offer,) = offers([listing(["a", "b"], range(cells // 2 + 1), pytest.fail, [])])
    assert [file.label for file in offer.files if file.make] == formats
    assert f"{cells + 2:,} cells" in offer.detail and f"{cells:,} for" in offer.detail


def test_a_table_goes_by_its_title_the_caption_before_it_or_its_heads():
    table = Table(["a", "b"], [["1", "2"]])
    found = offers(
        [
            Caption("The δ: click a cell"),
            table,
            table,
            Panel([table], title="The δ @small{by hand}"),
            Offstage([Table([], [], "σ_{1→2}"), Table([], [], "✓")]),
            Table([], [], "Unlisted", saved=False),
        ]
    )
    assert [plain(offer.title) for offer in found] == ["The δ", "a; b", "The δ", "σ_1→2", "✓"]
    names = ["delta.csv", "a-b.csv", "delta-2.csv", "sigma-1-to-2.csv", "table.csv"]
    assert [offer.files[0].make().name for offer in found] == names


def test_a_number_reads_the_same_on_either_side_of_float_noise():
    for noise in (-1, 1):
        assert str(Number(0.0028875 + noise * 1e-18)) == "0.002888"
        assert str(Number(0, math.log(10) * -400 + noise * 1e-12)) == "1e-400"
        assert (
            str(Number(0, math.log(10) * -400 + math.log(2.8875) + noise * 1e-12)) == "2.888e-400"
        )


@pytest.mark.parametrize("seed", range(10))
def test_a_cut_table_shows_no_row_of_zeros_that_hides_an_entry(seed):
    rng, (a, b) = np.random.default_rng(seed), (var("A", 4), var("B", 30))
    values = rng.integers(1, 99, (4, 30)) * (rng.random((4, 30)) < 0.1)
    table = Factors([a], [Column("f", pgm.Factor([a, b], values))], spread=4).table()
    columns = [b.index(head.at[0][1]) for head in table.heads[1:-1]]
    shown = np.array([[cell.content.value for cell in row[1:-1]] for row in table.rows])
    assert (shown == values[:, columns]).all()
    assert (shown.any(axis=1) == values.any(axis=1)).all()
