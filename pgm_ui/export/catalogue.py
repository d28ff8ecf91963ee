"""The graphs, charts and tables of this view, as the helpers that draw them report them.

They are collected only in the run that a click on Download starts, so other clicks pay nothing.
"""

import re
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Legend = Sequence[tuple[str, str]]  # as in `blocks.caption`
Kind = Literal["handout", "graph", "chart", "table"]


class File(NamedTuple):
    label: str
    suffix: str
    write: Callable[[], str] | None  # None past a limit. It runs later, outside the page's run


class Item(NamedTuple):
    kind: Kind
    title: str  # HTML
    detail: str = ""  # HTML
    files: Sequence[File] = ()
    chart: tuple[Any, dict[str, Any]] | None = None  # Vega-Lite's data and spec, for the browser


class Heading(NamedTuple):
    title: str = ""  # HTML
    legend: Legend = ()

    @property
    def short(self) -> str:
        """Without the remarks on how to read the page."""
        return re.split(": | <small>", self.title)[0]


@dataclass
class _Catalogue:
    items: list[Item] = field(default_factory=list)
    heading: Heading = field(default_factory=Heading)


_current: ContextVar[_Catalogue | None] = ContextVar("catalogue", default=None)


def start(wanted: bool) -> None:
    _current.set(_Catalogue() if wanted else None)


def finish() -> list[Item]:
    catalogue = _current.get()
    _current.set(None)
    return catalogue.items if catalogue else []


def announce(title_html: str, legend: Legend = ()) -> None:
    """A caption or a panel's title, which belongs to the next thing that is offered."""
    if catalogue := _current.get():
        catalogue.heading = Heading(title_html, legend)


def offer(describe: Callable[[Heading], Item]) -> None:
    if catalogue := _current.get():
        catalogue.items.append(describe(catalogue.heading))
        catalogue.heading = Heading()
