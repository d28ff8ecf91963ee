"""Worksheets and their answer keys, as printable HTML and as LaTeX."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pgm_blocks.content import Item as Block
from pgm_blocks.graph import Graph
from pgm_blocks.tables import Factors, Table
from pgm_core import Factor
from pgm_core.factors.variable import assignments
from pgm_practice import KINDS, LEVELS
from pgm_practice.catalogue import Item
from pgm_practice.content import figure, over
from pgm_practice.exercise import Question
from pgm_practice.numeric import Numbers
from pgm_practice.part import Part
from pgm_practice.structures import Choice
from pgm_ui.export.documents import html_document, latex_document, latex_html, shrunk
from pgm_ui.export.graph_svg import graph_svg
from pgm_ui.export.graph_tikz import graph_tikz
from pgm_ui.lessons.practice.content import as_html, draw, html
from pgm_ui.lessons.practice.solving import answer_text, cached_question

_STYLE = """
svg { max-height: 42mm; max-width: min(100%, 105mm); margin: 0.4em 0; }
.blanks { display: flex; flex-wrap: wrap; align-items: end; gap: 0.3em 0.6em; margin: 0.6em 0; }
.blanks span { width: 19.5mm; padding-bottom: 7mm; border: 1px solid #8490a0; text-align: center; font-size: 0.85em; }
.blanks i { flex: 1; height: 8mm; border-bottom: 1px solid #8490a0; }
.blanks b { min-width: 18mm; font-weight: 400; }
.blanks b:has(~ span ~ span) { width: 100%; }
section { margin-bottom: 2em; }
"""  # noqa: E501


class Sheet(NamedTuple):
    items: Sequence[Item]
    seed: int
    is_key: bool = False

    @property
    def title(self) -> str:
        return f"{'Answer key to worksheet' if self.is_key else 'Worksheet'} {self.seed}"


def sheet_html(sheet: Sheet) -> str:
    sections = [] if sheet.is_key else ['<div class="blanks"><b>Name</b><i></i></div>']
    for heading, content, parts in _sections(sheet):
        body = as_html(content, lambda graph: graph_svg(draw(graph), graph.title))
        blanks = "".join(map(_blanks_html, parts))
        sections.append(f"<section><h2>{html(heading)}</h2>{body}{blanks}</section>")
    return html_document(sheet.title, "\n".join(sections), _STYLE)


def sheet_latex(sheet: Sheet) -> str:
    sections = [] if sheet.is_key else [r"\bigskip Name \hrulefill\par\bigskip"]
    for heading, content, parts in _sections(sheet):
        pieces = [rf"{{\large\bfseries {_tex(heading)}\par}}", *map(_block_latex, content)]
        body = "\n".join([*pieces, *map(_blanks_latex, parts)])
        sections.append(
            "\\begin{minipage}{\\linewidth}\\raggedright\\parskip=6pt \\lineskip=6pt\n"
            f"{body}\n\\end{{minipage}}\\par\\bigskip\\bigskip"
        )
    return latex_document(sheet.title, "\n\n".join(sections))


def _sections(sheet: Sheet) -> list[tuple[str, list[Block], Sequence[Part[Any]]]]:
    """For each question its heading, its content, and the parts to leave room for."""
    sections = []
    for n, item in enumerate(sheet.items, start=1):
        asked = cached_question(*item)
        heading = f"{n}. {KINDS[item.kind].title} ({LEVELS[item.level].lower()})"
        content = _key(item, asked) if sheet.is_key else [asked.prompt, *asked.given]
        sections.append((heading, content, () if sheet.is_key else asked.parts))
    return sections


def _key(item: Item, asked: Question) -> list[Block]:
    """With what each typical mistake gives, for whoever marks the sheets."""
    rows = []
    for mistake in asked.mistakes:
        parts = [part for part in asked.parts if part.differ(part.value(mistake), part.key)]
        gives = (
            f"{part.label}: " * (len(asked.parts) > 1)
            + ", ".join(part.written(part.value(mistake)))
            for part in parts[:1]
        )
        rows.append([mistake.title, *gives])
    slips: list[Block] = [Table(["Typical mistake", "What it gives"], rows)] if rows else []
    link = f"In PGM Lab: /practice?kind={item.kind}&level={item.level}&seed={item.seed}"
    return [answer_text(asked), *asked.solution, link, *slips]


def _blanks_html(part: Part[Any]) -> str:
    if isinstance(part, Choice):
        room = " &emsp; ".join(f"□&nbsp;{html(option)}" for option in part.names)
    elif len(part.fields) > 1:
        room = "".join(f"<span>{html(name)}</span>" for name in part.fields)
    else:
        room = "<span></span>" if isinstance(part, Numbers) else "<i></i>"
    return f'<div class="blanks"><b>{html(part.label)}</b>{room}</div>'


def _blanks_latex(part: Part[Any]) -> str:
    if isinstance(part, Choice):
        room = r"\quad ".join(rf"\mbox{{$\square$ {_tex(option)}}}" for option in part.names)
    elif isinstance(part, Numbers):
        box = r"\fbox{\parbox[b][9mm][t]{17mm}{\centering\footnotesize\strut %s}}"
        room = r"\par" * (len(part.fields) > 1) + " ".join(box % _tex(x) for x in part.fields)
    else:
        room = r"\rule{0pt}{7mm}\hrulefill"
    return rf"\par {_tex(part.label)}\quad {room}\par"


def _block_latex(block: Block) -> str:
    """Tables that follow each other share a paragraph."""
    if isinstance(block, Graph):
        return rf"\par {graph_tikz(draw(block))}\par"
    if isinstance(block, Factors):
        return "\n".join(_tabular(_listed(c.head, c.factor)) for c in block.columns)
    return _tabular(block) if isinstance(block, Table) else rf"\par {_tex(block)}\par"


def _listed(name: str, factor: Factor) -> Table:
    """A factor with its last variable across the top."""
    *first, last = factor.variables
    entries = factor.values.reshape(-1, len(last.states))
    rows = zip(assignments(first), entries, strict=True)
    return Table(
        [over(name, factor), *last.states], [[" ".join(s), *map(figure, e)] for s, e in rows]
    )


def _tabular(listing: Table) -> str:
    head, *rows = (" & ".join(map(_tex, row)) + r" \\" for row in [listing.heads, *listing.rows])
    lines = [rf"\begin{{tabular}}[t]{{{'l' * len(listing.heads)}}}", r"\toprule", head, r"\midrule"]
    return shrunk("\n".join([*lines, *rows, r"\bottomrule", r"\end{tabular}"])) + r"\quad"


def _tex(text: str) -> str:
    return latex_html(html(text))
