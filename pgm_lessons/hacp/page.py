"""HACP: a hierarchy of lifted models, what each level buys, and what it costs."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pgm_blocks.content import Heading, Text
from pgm_blocks.controls import Change, Select
from pgm_blocks.frames import View
from pgm_core import Model
from pgm_lessons.hacp import (
    averaged_file,
    bands,
    colours,
    cost,
    gain,
    idea,
    merging,
    nesting,
    overview,
)
from pgm_lessons.hacp.sections import CREDIT, SECTIONS, SMALL
from pgm_lessons.settings import Settings, changed
from pgm_lessons.shared.page import lesson_page, things_to_try
from pgm_lessons.shared.picker import pick_model
from pgm_lessons.shared.samples import SYMMETRIES

# A link with any of these and no model is about Employees.
PLACES = {"model", "example", "view", "level", "epsilon", "deviation", "tab"}


def view(s: Settings) -> View:
    if not PLACES & s.query.keys():
        s.query = changed(s.query, {"example": SMALL, "level": 0})
    example = s.one_of("example", [SMALL], "")  # unlike a chosen model, it stays in this lesson
    switch = _switch(s)
    section = SECTIONS[switch.chosen]
    above, below = [switch, Text(CREDIT, "note credit")], [things_to_try("hacp", section.things)]
    if switch.chosen == "distance":
        heading = Heading(section.title, "Click a value and type to change it.")
        return lesson_page(heading, partial(bands.view, s), above=above, below=below)
    if switch.chosen == "idea":
        heading = Heading(section.title, "The same sum three times, or once and cubed.")
        return lesson_page(heading, partial(idea.view, s), above=above, below=below)

    choice, picker = pick_model(s, example or section.model, SYMMETRIES)
    if averaged_file.is_averaged(choice.model):
        s.notices.append(averaged_file.AGAIN)
    views: dict[str, Callable[[Settings, Model], View]] = {
        "overview": overview.view,
        "colours": colours.view,
        "hierarchy": nesting.view,
        "merges": merging.view,
        "gain": partial(gain.view, name=choice.name),
        "cost": cost.view,
    }
    make = partial(views[switch.chosen], s, choice.model)
    heading = Heading(section.title, choice.description)
    return lesson_page(heading, make, [picker], above=above, below=below)


def _switch(s: Settings) -> Select:
    """From a view of the small example, the overview opens on that too."""
    switch = s.views({name: section.label for name, section in SECTIONS.items()}, ["step"])
    is_small = SECTIONS[switch.chosen].model == SMALL and not s.carried(*PLACES - {"view"})

    def choose(name: str) -> Change:
        start = {"example": SMALL, "level": "0"} if is_small and name == "overview" else {}
        return Change({"view": name, "step": None, **start})

    return replace(switch, on_change=choose)
