"""What Download lists for a frame. No file is written until it is asked for."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Literal, NamedTuple

from pgm_blocks.banks import Bank
from pgm_blocks.charts import Bars, Chart
from pgm_blocks.content import Blocks, Caption, Document, Panel, walk
from pgm_blocks.controls import Archive, File, Handout
from pgm_blocks.graph import Graph
from pgm_blocks.tables import Factors, Table
from pgm_blocks.text import Rich, capped, literal, plain, plural
from pgm_lessons.course.homework.sheets import AnswerSheet
from pgm_lessons.progress import with_progress
from pgm_ui.output import zipped
from pgm_ui.render.answer_sheets import sheet_html
from pgm_ui.render.banks.files import bank_bytes
from pgm_ui.render.cells import bars_table, heads_of
from pgm_ui.render.csv import table_csv
from pgm_ui.render.documents import document_html, document_latex
from pgm_ui.render.latex.documents import article, figure, paragraphs, to_paste
from pgm_ui.render.latex.tikz import graph_tikz
from pgm_ui.render.svg.bars import bars_svg
from pgm_ui.render.svg.chart import chart_svg
from pgm_ui.render.svg.graph import graph_svg

CSV_CELLS, LATEX_CELLS = 1_000_000, 20_000

Kind = Literal["handout", "graph", "chart", "table"]
Writer = Callable[[], str | Document]


class Format(NamedTuple):
    label: str
    make: Callable[[], File] | None  # None past a limit


class Offer(NamedTuple):
    kind: Kind
    title: Rich
    detail: Rich
    files: Sequence[Format]


class _Found(NamedTuple):
    """An offer whose files have no names yet."""

    kind: Kind
    title: Rich
    detail: Rich
    writers: Mapping[str, Writer | None]  # by the format's label


def offers(blocks: Blocks) -> list[Offer]:
    """In reading order. A PNG holds the text of its SVG, which the browser turns into pixels."""
    listed, seen = [], Counter[str]()
    for kind, title, detail, writers in _find(blocks):
        stem = file_stem(title) or kind
        suffixes = [".tex" if k in ("LaTeX", "TikZ") else f".{k.lower()}" for k in writers]
        seen.update(stem + suffix for suffix in suffixes)
        if (count := max(seen[stem + suffix] for suffix in suffixes)) > 1:
            stem += f"-{count}"
        files = [
            Format(label, partial(_file, stem + suffix, write) if write else None)
            for (label, write), suffix in zip(writers.items(), suffixes, strict=True)
        ]
        listed.append(Offer(kind, title, detail, files))
    return listed


def file_bytes(file: File) -> bytes:
    content = file.content
    if isinstance(content, Bank):
        return bank_bytes(content, file.name)
    if isinstance(content, Archive):
        return zipped(archive_files(content))
    if isinstance(content, AnswerSheet):
        content = sheet_html(content)
    if isinstance(content, Document):
        content = (document_latex if file.name.endswith(".tex") else document_html)(content)
    return content if isinstance(content, bytes) else content.encode(errors="replace")


def archive_files(archive: Archive) -> dict[str, bytes]:
    files = with_progress([*archive.files.items()], "Writing the files")
    return {path: file_bytes(File(path, content)) for path, content in files}


def file_stem(title: Rich) -> str:
    """In letters and digits.

    >>> file_stem("The δ_{1→2} ✓")
    'delta-1-to-2'
    """
    text = unicodedata.normalize("NFKC", plain(title)).lower().replace("→", " to ")
    greek = r"(?<![^\W_])[α-ω](?![α-ω])"
    text = re.sub(greek, lambda c: f" {unicodedata.name(c[0]).split()[-1].lower()} ", text)
    return "-".join(re.findall(r"[^\W_]+", text)).removeprefix("the-")[:60].rstrip("-")


def _file(name: str, write: Writer) -> File:
    return File(name, write())


def _find(blocks: Blocks) -> Iterator[_Found]:
    heading = ""  # the last caption or panel title, until something is listed
    for block in walk(blocks):
        found = _offered(block, heading)
        yield from found
        if found:
            heading = ""
        elif isinstance(block, Caption):
            heading = _short(literal(block.title))
        elif isinstance(block, Panel) and block.title:
            heading = _short(block.title)


def _short(title: Rich) -> Rich:
    """Without the remarks on how to read the page."""
    return re.split(r": | ?(?<!\\)@small\{", title)[0]


def _offered(block: object, heading: Rich) -> list[_Found]:
    match block:
        case Handout():
            both = dict.fromkeys(["HTML", "LaTeX"], block.make)
            return [_Found("handout", literal(block.title), block.detail, both)]
        case Graph():
            size = f"{plural(len(block.nodes), 'node')}, {plural(len(block.edges), 'edge')}"
            drawn = {
                "SVG": lambda: graph_svg(block),
                "TikZ": lambda: figure(graph_tikz(block)),
            }
            return [_Found("graph", literal(block.title) or heading or "Graph", size, drawn)]
        case Chart():
            svg, title = partial(chart_svg, block), literal(block.title or block.description)
            detail = literal(block.description) if block.title else ""
            return [_Found("chart", title, detail, {"SVG": svg, "PNG": svg})]
        case Bars():
            title = _short(literal(block.title)) or heading or "Distributions"
            bars = partial(bars_svg, block, plain(title))
            chart = _Found("chart", title, "A bar for each state", {"SVG": bars})
            return [chart, _table(bars_table(block), title, [])]
        case Factors():
            return [_table(block.table(), block.title or heading, [c.head for c in block.columns])]
        case Table(saved=True):
            return [_table(block, block.title or heading, [])]
    return []


def _table(table: Table, title: Rich, heads: Sequence[Rich]) -> _Found:
    """Without a title, it goes by these heads, or else by its own."""
    named = [*filter(None, heads or [head.text for head in heads_of(table)])]
    listed = "; ".join(capped(named, 6))
    name, (rows, columns) = title or listed or "Table", table.shape
    cells, detail = rows * columns, plural(rows, "row")
    if title and listed:
        detail += f": {listed}"
    if cells > LATEX_CELLS:
        also = f" and {CSV_CELLS:,} for CSV" if cells > CSV_CELLS else ""
        detail += f". **It has {cells:,} cells; the limit is {LATEX_CELLS:,} for LaTeX{also}.**"

    def latex() -> str:
        return article(plain(name), to_paste(paragraphs([table])))

    writers = {
        "CSV": partial(table_csv, table) if cells <= CSV_CELLS else None,
        "LaTeX": latex if cells <= LATEX_CELLS else None,
    }
    return _Found("table", name, detail, writers)
