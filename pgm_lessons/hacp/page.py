"""HACP: a hierarchy of lifted models, what each level buys, and what it costs."""

from collections.abc import Callable
from functools import partial

from pgm_blocks.content import Heading, Text
from pgm_blocks.frames import View
from pgm_core import Model
from pgm_lessons.hacp import averaged_file, bands, colours, cost, gain, merging, nesting, overview
from pgm_lessons.hacp.sections import CREDIT, SECTIONS
from pgm_lessons.settings import Settings
from pgm_lessons.shared.page import lesson_page, things_to_try
from pgm_lessons.shared.picker import pick_model
from pgm_lessons.shared.samples import SYMMETRIES


def view(s: Settings) -> View:
    switch = s.views({name: section.label for name, section in SECTIONS.items()}, ["step"])
    section = SECTIONS[switch.chosen]
    above, below = [switch, Text(CREDIT, "note credit")], [things_to_try("hacp", section.things)]
    if switch.chosen == "distance":
        heading = Heading(section.title, "Click a value and type to change it.")
        return lesson_page(heading, partial(bands.view, s), above=above, below=below)

    choice, picker = pick_model(s, section.model, SYMMETRIES)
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
