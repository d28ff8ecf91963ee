"""The page around a lesson's view: a row of settings, a toolbar, and things to try."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from pgm_blocks.content import (
    Blocks,
    Columns,
    Heading,
    Item,
    Notice,
    Panel,
    Row,
    Stack,
    Text,
    Title,
    note,
    walk,
)
from pgm_blocks.controls import Link, MultiSelect, Params, Select
from pgm_blocks.frames import Frame, Stepper, View, still
from pgm_blocks.text import Rich, series
from pgm_core import PgmError


class Thing(NamedTuple):
    label: Rich
    hint: Rich  # what to look for
    params: Params


def things_to_try(route: str, things: Sequence[Thing]) -> Stack:
    cards = [Panel([Link(f"**{t.label}**", route, t.params), t.hint]) for t in things]
    return Stack([Title("Things to try", 3), Columns(cards)], "things")


def lesson_page(
    heading: Heading,
    make: Callable[[], View],
    settings: Blocks = (),
    switch: Select | None = None,
    above: Blocks = (),
    below: Blocks = (),
) -> View:
    """A refusal takes the view's place, and leaves the settings with which to mend it."""
    view = or_refusal(make)

    def frame(step: int) -> Frame:
        try:
            inner = view.frame(step)
        except PgmError as error:
            inner = Frame([Notice(str(error), "error")])
        tools = [Stepper(view.steps, step) if view.steps else None, *inner.tools, switch]
        body = [
            Row(above, "above") if above else None,
            Row([heading, *settings, *inner.settings], "settings"),
            Row(tools, "toolbar") if any(tools) else None,
            Stack(inner.body, "view"),
            Stack([*inner.details, *below], "details"),
        ]
        return Frame(body, waits=inner.waits)

    return View(frame, view.steps)


def or_refusal(make: Callable[[], View]) -> View:
    try:
        return make()
    except PgmError as error:
        return still([Notice(str(error), "error")])


def as_figure(page: View) -> View:
    """What a chapter shows of a lesson's page: the view, under its toolbar without the switches."""

    def frame(step: int) -> Frame:
        whole = page.frame(step)
        rows = {block.look: block.blocks for block in whole.body if isinstance(block, Stack)}
        tools = [x for x in rows.get("toolbar", ()) if _serves_the_view(x)]
        tools += [*_evidence(rows.get("settings", ()))]
        body = [Row(tools, "toolbar") if tools else None, Stack(rows.get("view", ()), "view")]
        return Frame(body, waits=whole.waits)

    return View(frame, page.steps)


def _serves_the_view(tool: Item) -> bool:
    """A switch leads to another view, and a stepper needs somewhere to go."""
    if isinstance(tool, Stepper):
        return tool.steps.last > 0
    return tool is not None and not (isinstance(tool, Select) and tool.look == "switch")


def _evidence(settings: Blocks) -> Iterator[Text]:
    """The one setting without which a figure's numbers would mislead."""
    for menu in walk(settings):
        if isinstance(menu, MultiSelect) and menu.key == "evidence":
            found = series(menu.options.get(x, x) for x in menu.values)
            yield note(f"Evidence: {found}" if found else "No evidence")
