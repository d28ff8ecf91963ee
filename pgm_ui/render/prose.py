"""A chapter's blocks as HTML."""

from collections.abc import Sequence

import htpy as h
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict
from markupsafe import Markup

from pgm_blocks.controls import Link
from pgm_blocks.prose import LiveFigure, Option, Prose, Quiz, markdown_parser
from pgm_lessons.settings import query_text
from pgm_ui.render.controls import link
from pgm_ui.render.formulas import mathml


def prose(block: Prose) -> h.Node:
    return h.div(".prose")[Markup(_PARSER.render(block.markdown))]


def live_figure(figure: LiveFigure) -> h.Node:
    """An empty place, which player/figures.js fills."""
    is_exercise = figure.route == "practice"
    label = "Open in Practice" if is_exercise else "Open in the tool"
    caption = _phrase(figure.caption), " ", link(Link(label, figure.route, figure.params))
    return h.figure(class_=["live", {"asks": is_exercise}])[
        h.figcaption[caption], h.div(data_figure=figure.route, data_query=query_text(figure.params))
    ]


def quiz(block: Quiz) -> h.Node:
    return h.div(".quiz")[h.p[_phrase(block.question)], map(_option, block.options)]


def _option(option: Option) -> h.Node:
    look, verdict = ("good", "✓ Right. ") if option.right else ("bad", "✗ No. ")
    why = h.p[h.b[verdict], _phrase(option.why)]
    name = h.span(".spoken")["Answer: "]  # a formula alone would leave it nameless
    return h.details(class_=look)[h.summary[name, _phrase(option.answer)], why]


def _phrase(markdown: str) -> Markup:
    return Markup(_PARSER.renderInline(markdown))


def _formula(_: RendererHTML, tokens: Sequence[Token], k: int, *__: object) -> str:
    if not tokens[k].block:
        return mathml(tokens[k].content, "inline")
    return str(h.div(".formula")[mathml(tokens[k].content)])


def _link(
    self: RendererHTML, tokens: Sequence[Token], k: int, options: OptionsDict, env: EnvType
) -> str:
    """A link to a lesson becomes relative, since the app may be served under a path."""
    if (target := str(tokens[k].attrs["href"])).startswith("/"):
        tokens[k].attrs |= {"href": f".{target}", "class": "link"}
    return self.renderToken(tokens, k, options, env)


_PARSER = markdown_parser()
_PARSER.add_render_rule("math_inline", _formula)
_PARSER.add_render_rule("math_block", _formula)
_PARSER.add_render_rule("link_open", _link)
