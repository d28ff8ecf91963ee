"""From a chapter's Markdown to blocks. docs/publishing.md has the syntax."""

import re
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import urlsplit

from markdown_it.tree import SyntaxTreeNode

from pgm_blocks.content import Block
from pgm_blocks.prose import LiveFigure, Option, Prose, Quiz, markdown_parser
from pgm_core import PgmError
from pgm_lessons.routes import ROUTES
from pgm_lessons.settings import parse_query

_BOX = re.compile(r"\[([ xX])\] ")


def read_blocks(source: str) -> Iterator[Block]:
    """One for each paragraph, heading, list, table or formula."""
    return (block for _, block in blocks_with_lines(source))


def blocks_with_lines(source: str) -> Iterator[tuple[range, Block]]:
    """Lines are counted from 0."""
    lines, found = source.split("\n"), dict[str, Any]()
    nodes = SyntaxTreeNode(markdown_parser().parse(source, found)).children
    # Each block is rendered alone, and so needs the targets of links like [this][one].
    targets = ["\n".join(lines[slice(*x["map"])]) for x in found.get("references", {}).values()]
    while nodes:
        node = nodes.pop(0)
        first, end = node.map or (0, 0)
        if node.type == "paragraph" and nodes and _is_task_list(nodes[0]):
            yield range(first, (nodes[0].map or (0, end))[1]), _quiz(node, nodes.pop(0))
        else:
            text = "\n\n".join([*targets, "\n".join(lines[first:end])])
            yield range(first, end), _figure(node) or Prose(text)


def lesson_in(address: str) -> str | None:
    """The route that a path such as /loopy?step=2 names, or a whole address from Copy link."""
    link = urlsplit(address)
    route = link.path.rstrip("/").rpartition("/")[2]
    if link.netloc:
        return route if route in ROUTES and link.query else None
    return link.path.strip("/") if link.path.startswith("/") and "." not in route else None


def _figure(node: SyntaxTreeNode) -> LiveFigure | None:
    inside = node.children[0].children if node.type == "paragraph" else []
    if len(inside) != 1 or inside[0].type != "image":
        return None
    address = str(inside[0].attrs["src"])
    if (route := lesson_in(address)) is None:
        return None
    return LiveFigure(inside[0].content, route, parse_query(urlsplit(address).query))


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
