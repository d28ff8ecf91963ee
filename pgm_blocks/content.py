"""Blocks of words, and blocks that arrange others."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from pgm_blocks.text import Rich


class Block:
    @property
    def children(self) -> "Blocks":
        return ()


Item = Block | Rich | None  # a string is a paragraph, and None is left out
Blocks = Sequence[Item]
Legend = Sequence[tuple[str, str]]  # the look of a mark, such as "now dashed", and its meaning


def walk(blocks: Iterable[Item]) -> Iterator[Block | Rich]:
    """These blocks and all inside them, in reading order."""
    for block in blocks:
        if block is not None:
            yield block
        if isinstance(block, Block):
            yield from walk(block.children)


@dataclass(frozen=True)
class Text(Block):
    text: Rich
    look: str = ""


def note(text: Rich) -> Text:
    return Text(text, "note")


@dataclass(frozen=True)
class Title(Block):
    text: Rich
    level: int = 2


@dataclass(frozen=True)
class Heading(Block):
    """Of a page."""

    title: str
    subtitle: str


@dataclass(frozen=True)
class Figures(Block):
    items: Sequence[tuple[str, str]]  # a value, and what it counts


@dataclass(frozen=True)
class Sentence(Block):
    """What this step does. It has a fixed height, so that nothing below it jumps."""

    text: Rich
    aside: Rich | Figures = ""


@dataclass(frozen=True)
class Notice(Block):
    text: str
    kind: Literal["info", "error", "refused"] = "info"  # a refused move is part of a lesson


@dataclass(frozen=True)
class Indicator(Block):
    """A verdict that can be read from the back row, with its reason."""

    good: bool
    title: Rich
    text: Rich


@dataclass(frozen=True)
class Caption(Block):
    """The title of the table that follows. Graphs, charts and bars carry their own."""

    title: str
    legend: Legend = ()


@dataclass(frozen=True)
class Formula(Block):
    tex: str  # with names from `text.tex`


@dataclass(frozen=True)
class Code(Block):
    source: str
    language: str = "python"


@dataclass(frozen=True)
class Pseudocode(Block):
    lines: Sequence[tuple[str, Rich]]  # each with its number
    lit: Collection[int] = ()  # indices of lines


@dataclass(frozen=True)
class Blanks(Block):
    """Room for an answer on paper: a box or an option for each name, or else one line."""

    label: Rich
    names: Sequence[Rich] = ()
    kind: Literal["line", "boxes", "choice"] = "line"


@dataclass(frozen=True)
class Stack(Block):
    """One below the other. With the look "together" they stay on one sheet of paper."""

    blocks: Blocks
    look: str = ""

    @property
    def children(self) -> Blocks:
        return self.blocks


@dataclass(frozen=True)
class Row(Stack):
    """Side by side, wrapping if need be. The look "equation" suits tables with signs between."""


@dataclass(frozen=True)
class Panel(Stack):
    """A frame, as tall as its neighbours."""

    title: Rich = ""


@dataclass(frozen=True)
class Columns(Stack):
    """A block in each column. On a phone they go one below the other."""

    widths: Sequence[float] = ()  # equal, unless given


@dataclass(frozen=True)
class Offstage(Stack):
    """Not on the screen, but among its downloads."""


@dataclass(frozen=True)
class Tracked(Stack):
    """An empty place, with facts for player/progress.js. The look says what they are about."""

    facts: Mapping[str, object] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Document:
    """For paper, as HTML or LaTeX. Its tables are printed whole."""

    title: str
    blocks: Blocks
