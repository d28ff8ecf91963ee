"""The products and the sum that make one cell, with the cells that they read lit."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pgm_blocks.content import Blocks, Item, Row, Text, Title
from pgm_blocks.tables import Cells, Column, Factors, Number, around, listing
from pgm_blocks.text import capped, entry, literal, plural, span
from pgm_core import Variable
from pgm_core.explain.derivation import Derivation, derive
from pgm_core.factors.factor import table_size
from pgm_core.factors.variable import cell_at, describe
from pgm_lessons.settings import Settings

MOST_INPUTS, MOST_TERMS, MOST_FACTORS, ROWS, TERMS_PER_PAGE = 4, 6, 12, 6, 10


class Arithmetic(NamedTuple):
    s: Settings
    pager: str
    clique: Sequence[Variable]
    row: int
    details: list[Item]  # `explain` adds the list of a long sum's terms

    def explain(self, inputs: Sequence[Column], result: Column, *beside: Column) -> Blocks:
        kept = result.factor.variables
        found = derive(self.clique, [column.factor for column in inputs], kept, self.row)
        n, unseen = found.terms.n, len(inputs) - MOST_INPUTS
        tables = _lit_tables([*inputs[:MOST_INPUTS], result, *beside], kept, found)
        terms = [span("term", _product(found, t)) for t in range(min(n, MOST_TERMS))]
        if n > MOST_TERMS:
            terms.append(plural(n - MOST_TERMS, "more term"))
            self.details.extend(
                [Title(f"The terms of {result.head}", 3), *self._all_terms(found, kept)]
            )
        total = entry(result.factor, self.row)
        return [
            Row([plural(unseen, "more table") if unseen > 0 else None, *tables], "equation"),
            Text(f"{result.head} = {' + '.join(terms)} = **{total}**", "arithmetic"),
        ]

    def _all_terms(self, found: Derivation, kept: Sequence[Variable]) -> Blocks:
        summed = [v for v in self.clique if v not in kept]

        def row(t: int) -> Cells:
            term = literal(describe(summed, cell_at(summed, t)))
            return [term, _product(found, t), Number.of(found.products, t)]

        shown, pager = self.s.paged(found.terms.n, TERMS_PER_PAGE, self.pager)
        heads, terms = ["Term", "Product", "Value"], range(found.terms.n)
        return [pager, listing(heads, terms, row, shown, "The terms of the sum")]


def _lit_tables(
    columns: list[Column], kept: Sequence[Variable], found: Derivation
) -> list[Factors]:
    """Factors with the same rows share a table, which shows a few around the row that is read."""
    by_rows = defaultdict(list)
    for column in columns:
        lit = replace(column, look="", marks={"lit": found.terms.touches(column.factor)})
        by_rows[tuple(v for v in kept if v in column.factor.variables)].append(lit)
    tables = []
    for over in sorted(by_rows, key=lambda over: over == kept):
        row = 0
        for v in over:
            row = row * len(v.states) + int(found.terms.cells[v.name][0])
        rows = around(row, table_size(over), ROWS)
        tables.append(Factors(over, by_rows[over], rows, spread=MOST_TERMS))
    return tables


def _product(found: Derivation, term: int) -> str:
    entries = [entry(f, term) for f in found.entries[: MOST_FACTORS + 1]]
    return " × ".join(capped(entries, MOST_FACTORS)) or "1"
