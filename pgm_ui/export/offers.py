"""Offering a graph or a table for download. Nothing is written until its button is pressed."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from pgm_core import Factor, Variable
from pgm_core.factors.factor import table_size
from pgm_ui.export import catalogue
from pgm_ui.export.catalogue import File, Heading, Item
from pgm_ui.export.documents import latex_document, latex_figure, to_paste
from pgm_ui.export.graph_svg import graph_svg
from pgm_ui.export.graph_tikz import graph_tikz
from pgm_ui.export.markup import plain
from pgm_ui.export.sheet_latex import tabulars
from pgm_ui.export.sheets import Cell, Head, Sheet, as_csv, factor_sheet, width
from pgm_ui.graph.drawing import Drawing
from pgm_ui.text import escape, plural

CSV_CELLS, LATEX_CELLS = 1_000_000, 20_000
T = TypeVar("T")


def graph(drawing: Drawing, title: str) -> None:
    def describe(_: Heading) -> Item:
        nodes, edges = len(drawing.network.nodes), len(drawing.network.edges)
        files = [
            File("SVG", "svg", lambda: graph_svg(drawing, title)),
            File("TikZ", "tex", lambda: latex_figure(graph_tikz(drawing))),
        ]
        size = f"{plural(nodes, 'node')}, {plural(edges, 'edge')}"
        return Item("graph", escape(title), size, files)

    catalogue.offer(describe)


def factors(
    over: Sequence[Variable], columns: Sequence[tuple[str, Factor]], digits: int = 4
) -> None:
    """Factors side by side, under heads in HTML."""

    def describe(heading: Heading) -> Item:
        shape = table_size(over), width(over, [factor for _, factor in columns])
        heads = [head for head, _ in columns]
        return table(heading.short, heads, shape, lambda: factor_sheet(over, columns, digits))

    catalogue.offer(describe)


def listing(
    heads: Sequence[str], items: Sequence[T], row: Callable[[T], Sequence[Cell]], title: str = ""
) -> None:
    """A row for each item. The title is plain text; without one, the last caption's is used."""

    def sheet() -> Sheet:
        return Sheet([*map(Head, heads)], [*map(row, items)])

    def describe(heading: Heading) -> Item:
        return table(escape(title) or heading.short, heads, (len(items), len(heads)), sheet)

    catalogue.offer(describe)


def table(
    title: str, heads: Iterable[str], shape: tuple[int, int], sheet: Callable[[], Sheet]
) -> Item:
    """A table of so many rows and columns. Without a title, it goes by its heads. Both are HTML."""
    named = [head for head in heads if head]
    listed = "; ".join(named[:6] + ["…"] * (len(named) > 6))
    cells, name = shape[0] * shape[1], title or listed or "Table"

    def latex() -> str:
        return latex_document(plain(name), to_paste("\n\n".join(tabulars(sheet()))))

    files = [
        File("CSV", "csv", (lambda: as_csv(sheet())) if cells <= CSV_CELLS else None),
        File("LaTeX", "tex", latex if cells <= LATEX_CELLS else None),
    ]
    detail = plural(shape[0], "row") + f": {listed}" * bool(title and listed)
    if cells > LATEX_CELLS:
        detail += (
            f". <b>It has {cells:,} cells; the limit is {LATEX_CELLS:,} for LaTeX"
            f"{f' and {CSV_CELLS:,} for CSV' * (cells > CSV_CELLS)}.</b>"
        )
    return Item("table", name, detail, files)
