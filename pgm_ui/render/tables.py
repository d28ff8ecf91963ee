"""A table as HTML. Cells are by far the most numerous elements, so they are plain templates."""

from collections.abc import Sequence
from itertools import groupby

import htpy as h
from markupsafe import Markup, escape

from pgm_blocks.tables import Cell, Head, Line, Table, Value
from pgm_blocks.text import number
from pgm_ui.render.inline import inline


def table_html(table: Table) -> h.Element:
    labels = 0 if "list" in table.look.split() else table.labels
    heads = [head if isinstance(head, Head) else Head(head) for head in table.heads]
    body = "".join(_line(line, labels) for line in table.lines())
    role = "grid" if ' data-pick="' in body else None  # see player/table-keys.js
    return h.div(".scroll")[
        h.table(class_=table.look, role=role)[
            h.caption[table.foot] if table.foot else None,
            h.thead[_heads(heads, labels)] if any(head.text for head in heads) else None,
            h.tbody[Markup(body)],
        ]
    ]


def _heads(heads: Sequence[Head], labels: int) -> Markup:
    """The sub-columns of one factor share its head, and have their states in a second row."""

    def factor_of(k: int) -> object:
        return (heads[k].text, heads[k].look) if heads[k].at else k

    rows = 2 if any(head.at for head in heads) else 1
    top, below = [], []
    for _, group in groupby(range(len(heads)), factor_of):
        first, *others = group
        head = heads[first]
        look = escape(f"{'state' if first < labels else 'head'} {head.look}")
        if head.at:
            by = f" <small>by {escape(', '.join(x for x, _ in head.at))}</small>"
            top.append(f'<th class="{look}" colspan="{len(others) + 1}">{inline(head.text)}{by}')
            states = (" ".join(state for _, state in heads[k].at) for k in (first, *others))
            below += [f'<th class="sub">{escape(text)}' for text in states]
        else:
            top.append(f'<th class="{look}" rowspan="{rows}">{inline(head.text)}')
    return Markup("".join(f"<tr>{'</th>'.join(row)}</th></tr>" for row in (top, below) if row))


def _line(line: Line, labels: int) -> str:
    cells = (_cell(value, "th" if k < labels else "td") for k, value in enumerate(line.cells))
    return f"<tr{_attributes(line.look, line.pick)}>{''.join(cells)}</tr>"


def _cell(value: Value, tag: str) -> str:
    content, look, pick, tip, share = value if isinstance(value, Cell) else Cell(value)
    if isinstance(content, str):
        text = str(inline(content))
    else:
        text, in_full = str(content), number(content.value, content.log, 10)
        tip = tip or ("" if in_full == text else in_full)
    if share is not None:
        text = f'<span class="meter"><i style="width:{share:.1%}"></i><span>{text}</span></span>'
    return f"<{tag}{_attributes(look, pick, tip)}>{text}</{tag}>"


def _attributes(look: str, pick: str, tip: str = "") -> str:
    named = ("class", look), ("data-pick", pick), ("title", tip)
    return "".join(f' {name}="{escape(value)}"' for name, value in named if value)
