"""Any block as HTML with one root element, for the player and for printable pages."""

import json
from collections.abc import Callable
from functools import lru_cache

import htpy as h
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from pgm_blocks import content as b
from pgm_blocks import controls as c
from pgm_blocks.charts import Bars, Card, Chart, Dots, Lines
from pgm_blocks.frames import Stepper
from pgm_blocks.graph import Graph
from pgm_blocks.prose import LiveFigure, Prose, Quiz
from pgm_blocks.tables import Factors, Number, Table
from pgm_ui.render import controls, prose
from pgm_ui.render.formulas import mathml
from pgm_ui.render.inline import inline
from pgm_ui.render.network import graph_html
from pgm_ui.render.svg.chart import chart_on_screen
from pgm_ui.render.tables import table_html
from pgm_ui.render.words import chart_in_words, graph_in_words

UNSEEN = b.Offstage | c.Picks | c.Handout | None


def render(block: b.Item, inner: Callable[[b.Item], Markup] | None = None) -> Markup:
    """`inner` renders the blocks inside a container, if that is to be done another way."""
    if isinstance(block, UNSEEN):
        return Markup()
    if isinstance(block, str):
        return Markup("<p>%s</p>") % inline(block)
    if isinstance(block, b.Stack | c.Popover):
        return Markup(_container(block, list(map(inner or render, block.blocks))))
    return Markup(_RENDERERS[type(block)](block))


def _container(block: b.Stack | c.Popover, inside: list[Markup]) -> h.Node:
    """Every frame has a dozen of these, so they are plain templates."""
    if isinstance(block, c.Popover):
        return controls.popover(block, inside)
    if isinstance(block, b.Tracked):
        return h.div(class_=["tracked", block.look], data_facts=json.dumps(block.facts))
    style = ""
    if isinstance(block, b.Panel) and block.title:
        inside.insert(0, Markup('<h2 class="panel-title">%s</h2>') % inline(block.title))
    if isinstance(block, b.Columns):
        inside = [Markup("<div>%s</div>") % column for column in inside]
        style = "--columns:" + " ".join(
            f"minmax(0,{w}fr)" for w in block.widths or [1] * len(inside)
        )
    kind = type(block).__name__.lower()
    template = Markup('<div class="%s %s" style="%s">%s</div>')
    return template % (kind, block.look, style, Markup().join(inside))


def _sentence(block: b.Sentence) -> h.Node:
    aside = inline(block.aside) if isinstance(block.aside, str) else _figures(block.aside)
    return h.div(".sentence")[h.p[inline(block.text)], aside]


def _figures(block: b.Figures) -> h.Node:
    return h.div(".figures")[[h.div[h.b[value], h.span[what]] for value, what in block.items]]


def _notice(block: b.Notice) -> h.Node:
    role = "alert" if block.kind == "error" else None  # player/speaking.js announces the rest
    return h.div(class_=["callout", block.kind], role=role)[block.text]


def _indicator(block: b.Indicator) -> h.Node:
    look, sign = ("good", "✓ ") if block.good else ("bad", "✗ ")
    title = h.b[sign, inline(block.title)]
    return h.div(class_=["indicator", look])[title, " ", inline(block.text)]


@lru_cache(maxsize=256)
def _code(block: b.Code) -> h.Node:
    coloured = highlight(
        block.source, get_lexer_by_name(block.language), HtmlFormatter(nowrap=True)
    )
    return h.pre(class_=["code", block.language], tabindex="0")[Markup(coloured.rstrip())]


def _pseudocode(block: b.Pseudocode) -> h.Node:
    template = Markup('<div class="%s"><span>%s</span><code>%s</code></div>')
    return h.div(".pseudocode")[
        [
            template % ("lit" if k in block.lit else "", number, inline(line))
            for k, (number, line) in enumerate(block.lines)
        ]
    ]


def _blanks(block: b.Blanks) -> h.Node:
    room = [h.span[inline(name)] for name in block.names or [""]]
    return h.div(class_=["blanks", block.kind])[h.b[inline(block.label)], room]


def _caption(title: str, legend: b.Legend, *more: h.Node) -> h.Node:
    template = Markup('<span><i class="key %s"></i>%s</span>')
    return h.div(".caption")[h.b[title], [template % (look, text) for look, text in legend], more]


def _graph(graph: Graph) -> h.Node:
    caption = _caption(graph.title, graph.legend) if graph.captioned else None
    return h.figure[caption, graph_html(graph), _spoken(graph_in_words(graph))]


def _chart(chart: Chart) -> h.Node:
    named = [_key(mark) for mark in chart.marks if isinstance(mark, Lines | Dots) and mark.name]
    caption = _caption(chart.title, chart.legend, *named)
    return h.figure[caption, chart_on_screen(chart), _spoken(chart_in_words(chart))]


def _spoken(words: str) -> Markup:
    return Markup('<p class="spoken">%s</p>') % words


def _key(mark: Lines | Dots) -> h.Node:
    if isinstance(mark, Lines):
        stroke = {"d": "M0 6H30", "stroke-dasharray": " ".join(map(str, mark.dashes))}
    else:
        stroke = {"d": "M15 6h0", "stroke-linecap": "square" if mark.square else "round"}
    width = min(mark.width, 5) if isinstance(mark, Lines) else 9
    path = h.Element("path")(stroke, stroke=mark.colour, stroke_width=str(width))
    return h.span[h.svg(width=30, height=12)[path], " ", mark.name]


def _bars(bars: Bars) -> h.Node:
    caption = _caption(bars.title, bars.legend) if bars.title else None
    return h.figure[caption, h.div(".posteriors")[map(_card, bars.cards)]]


def _card(card: Card) -> h.Node:
    def bar(k: int) -> Markup:
        value = Number.of(card.shown, k)
        tick = Markup(f'<i style="left:{card.tick.values[k]:.2%}"></i>' if card.tick else "")
        return Markup(
            '<span>{}</span><span class="bar"><b style="width:{:.2%}"></b>{}</span><span>{}</span>'
        ).format(card.shown.variables[0].states[k], value.value, tick, str(value))

    drawn, remarks = card.drawn()
    inside = h.b[card.title], h.small[remarks], h.div(".bars")[map(bar, drawn)]
    return h.div(class_=["posterior", card.look])[inside]


_RENDERERS: dict[type, Callable[..., h.Node]] = {
    b.Text: lambda text: h.p(class_=text.look)[inline(text.text)],
    b.Title: lambda title: h.Element(f"h{title.level}")[inline(title.text)],
    b.Heading: lambda top: h.header[h.h1[top.title], h.p(title=top.subtitle)[top.subtitle]],
    b.Sentence: _sentence,
    b.Figures: _figures,
    b.Notice: _notice,
    b.Indicator: _indicator,
    b.Caption: lambda caption: _caption(caption.title, caption.legend),
    b.Formula: lambda formula: h.div(".formula")[mathml(formula.tex)],
    b.Code: _code,
    b.Pseudocode: _pseudocode,
    b.Blanks: _blanks,
    Prose: prose.prose,
    LiveFigure: prose.live_figure,
    Quiz: prose.quiz,
    Table: table_html,
    Factors: lambda factors: table_html(factors.table()),
    Graph: _graph,
    Chart: _chart,
    Bars: _bars,
    Stepper: controls.stepper,
    c.Select: controls.select,
    c.MultiSelect: controls.multi_select,
    c.Toggle: controls.toggle,
    c.Field: controls.field,
    c.WholeNumber: controls.whole_number,
    c.Button: controls.button,
    c.Download: controls.button,
    c.Dialog: controls.dialog,
    c.Upload: controls.upload,
    c.Form: controls.form,
    c.Grid: controls.grid,
    c.Link: controls.link,
}
