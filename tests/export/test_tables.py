import math
import random

import pytest

import pgm_core as pgm
from pgm_core.factors.variable import assignments
from pgm_ui.export import catalogue, offers
from pgm_ui.export.sheets import Rounded
from pgm_ui.tables import Column, factor_table, list_part, list_table
from pgm_ui.text import escape
from tests.export.awkward import MARKUP
from tests.export.downloads import csv_rows, saved
from tests.latex import pdf_text, pdflatex
from tests.models import var


def offered_by(draw):
    catalogue.start(True)
    draw()
    return catalogue.finish()


@pytest.mark.parametrize("seed", range(10))
def test_csv_has_every_entry_of_a_cut_table_exactly(seed):
    rng = random.Random(seed)
    xs = [var(name, rng.randint(1, 4)) for name in "ABCD"]
    over, scope = rng.sample(xs, rng.randint(0, 3)), rng.sample(xs, rng.randint(0, 4))
    entries = {at: rng.random() for at in assignments(scope)}
    column = Column("f", pgm.Factor(scope, list(entries.values())))
    items = offered_by(lambda: factor_table(over, [column], range(1), spread=1))
    heads, *rows = csv_rows(saved(items, "f", "CSV"))
    seen = set()
    for row in rows:
        for head, cell in list(zip(heads, row, strict=True))[len(over) :]:
            at = dict(zip(heads, row[: len(over)], strict=False))
            at |= dict(pair.split(" = ") for pair in head[3:-1].split(", ") if pair)
            seen.add(key := tuple(at[v.name] for v in scope))
            assert float(cell) == entries[key]
    assert seen == set(entries)


def test_csv_keeps_an_entry_that_no_float_holds():
    tiny = pgm.Factor([var("A")], [2e-200, 0])
    items = offered_by(lambda: factor_table(tiny.variables, [Column("f", tiny * tiny)]))
    assert [row[1] for row in csv_rows(saved(items, "f", "CSV"))] == ["f", "4e-400", "0.0"]


def test_a_list_downloads_whole_with_counts_and_entries_as_numbers():
    third = Rounded(pgm.Factor([], [1 / 3]))
    heads = ["n", "<b>size</b>", "β<sub>1</sub>"]
    items = offered_by(lambda: list_part(heads, range(99), lambda k: [str(k), "1,024", third], [0]))
    rows = csv_rows(saved(items, "size", "CSV"))
    assert third == "0.3333"
    assert rows == [["n", "size", "β_1"], *([str(k), "1024", repr(1 / 3)] for k in range(99))]


def test_names_stay_text_in_both_formats():
    names = [*MARKUP, "(a)"]
    items = offered_by(lambda: list_table([], [[escape(x)] for x in names[::-1]], title=names[0]))
    cells = [row[0] for row in csv_rows(saved(items, names[0], "CSV"))]
    assert cells == ["'=1+1" if x == "=1+1" else x for x in names[::-1]]
    shown = pdf_text(pdflatex(saved(items, names[0], "LaTeX")))
    assert shown.startswith(" ".join([names[0], *names[::-1]]))


def test_a_long_and_wide_table_loses_no_entry_on_paper():
    xs = [var("A", 60), var("B", 15)]
    factor = pgm.Factor(xs, range(1000, 1900))
    items = offered_by(lambda: factor_table(xs[:1], [Column("f", factor)]))
    shown = pdf_text(pdflatex(saved(items, "f", "LaTeX"))).split()
    assert set(map(str, range(1000, 1900))) <= set(shown)


def test_a_table_past_a_limit_says_so():
    for cells, formats in ((offers.LATEX_CELLS, ["CSV"]), (offers.CSV_CELLS, [])):
        rows = range(math.ceil(cells / 2) + 1)
        (item,) = offered_by(lambda rows=rows: offers.listing(["a", "b"], rows, pytest.fail))
        assert [file.label for file in item.files if file.write] == formats
        assert f"{cells + 2:,} cells" in item.detail and f"{cells:,} for" in item.detail
