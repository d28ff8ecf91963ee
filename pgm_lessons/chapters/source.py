"""From a chapter's Markdown to blocks. docs/development.md has the syntax."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import urlsplit

from markdown_it.tree import SyntaxTreeNode

from pgm_blocks.content import Block
from pgm_blocks.prose import LiveFigure, Option, Prose, Quiz, markdown_parser
from pgm_core import PgmError
from pgm_lessons.settings import parse_query

_BOX = re.compile(r"\[([ xX])\] ")


def read_blocks(source: str) -> Iterator[Block]:
    """One for each paragraph, heading, list, table or formula."""
    lines = source.split("\n")
    nodes = SyntaxTreeNode(markdown_parser().parse(source)).children
    while nodes:
        node = nodes.pop(0)
        if node.type == "paragraph" and nodes and _is_task_list(nodes[0]):
            yield _quiz(node, nodes.pop(0))
        else:
            yield _figure(node) or Prose("\n".join(lines[slice(*node.map or ())]))


def _figure(node: SyntaxTreeNode) -> LiveFigure | None:
    inside = node.children[0].children if node.type == "paragraph" else []
    if len(inside) != 1 or inside[0].type != "image":
        return None
    link = urlsplit(str(inside[0].attrs["src"]))
    return LiveFigure(inside[0].content, link.path.strip("/"), parse_query(link.query))


def _is_task_list(node: SyntaxTreeNode) -> bool:
    return node.type == "bullet_list" and all(_BOX.match(_text([x])) for x in node.children)


def _quiz(question: SyntaxTreeNode, tasks: SyntaxTreeNode) -> Quiz:
    options = []
    for item in tasks.children:
        _, mark, answer = _BOX.split(_text(item.children[:1]), maxsplit=1)
        options.append(Option(answer, mark != " ", _text(item.children[1:])))
    if not any(option.right for option in options):
        line = (tasks.map or [0])[0] + 1
        raise PgmError(f"Line {line}: no answer of this question is marked [x].")
    return Quiz(_text([question]), options)


def _text(nodes: Sequence[SyntaxTreeNode]) -> str:
    return " ".join(x.content for node in nodes for x in node.walk() if x.type == "inline")
