"""The blocks of a chapter. Their text is Markdown, with tables and with `$...$` for mathematics."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from pgm_blocks.content import Block
from pgm_blocks.controls import Params


def markdown_parser() -> MarkdownIt:
    """HTML in the source stays text."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    return parser.use(dollarmath_plugin, allow_labels=False, allow_space=False)


@dataclass(frozen=True)
class Prose(Block):
    markdown: str


@dataclass(frozen=True)
class LiveFigure(Block):
    """Another view, with its stepper and its tools, but without its settings and details."""

    caption: str
    route: str
    params: Params


class Option(NamedTuple):
    answer: str
    right: bool
    why: str


@dataclass(frozen=True)
class Quiz(Block):
    """Each option tells, once it is chosen, whether it is right and why."""

    question: str
    options: Sequence[Option]
