"""Frames for the player. Most of a page stays from step to step, so frames share their parts."""

from functools import partial
from hashlib import blake2b
from typing import NamedTuple

from markupsafe import Markup

from pgm_blocks.content import Blocks, Item, Stack
from pgm_blocks.controls import Popover
from pgm_ui.render.html import render


class Drawn(NamedTuple):
    skeleton: str  # the containers, with a <template data-part> for each other block
    parts: dict[str, str]  # by a hash of their HTML


class Painter:
    """Renders a block once, however many of the frames hold it."""

    def __init__(self) -> None:
        self._seen: dict[int, tuple[Item, str, str]] = {}  # holding the block keeps its id taken

    def draw(self, blocks: Blocks) -> Drawn:
        parts: dict[str, str] = {}
        skeleton = "".join(self._place(parts, block) for block in blocks)
        return Drawn(well_formed(skeleton), parts)

    def _place(self, parts: dict[str, str], block: Item) -> Markup:
        if isinstance(block, Stack | Popover):
            return render(block, partial(self._place, parts))
        name, html = self._part(block)
        if not html:
            return Markup()
        parts[name] = html
        return Markup(f'<template data-part="{name}"></template>')

    def _part(self, block: Item) -> tuple[str, str]:
        if id(block) not in self._seen:
            html = well_formed(render(block))
            self._seen[id(block)] = block, blake2b(html.encode(), digest_size=8).hexdigest(), html
        return self._seen[id(block)][1:]


def well_formed(text: str) -> str:
    """Half an emoji in a name cannot be sent, and becomes a question mark."""
    return text.encode(errors="replace").decode()
