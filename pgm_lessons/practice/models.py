"""Choosing the model that the questions are about. With none, their tables are made up."""

from pgm_blocks.content import Row
from pgm_blocks.controls import Change, Select
from pgm_lessons.settings import Settings
from pgm_lessons.shared import choices, picker
from pgm_lessons.shared.choices import OWN, Choice
from pgm_lessons.shared.samples import STEMS

MADE_UP = "Made up"


def pick_model(s: Settings) -> tuple[Choice | None, Row]:
    """Only the address counts: a model that was chosen in a lesson does not follow to here."""
    choice = choices.in_address(s) if s.get("model") else None
    latest = {own.title: own for own in reversed(choices.owned(s))}
    offered = [*map(choices.named, STEMS), *latest.values()]
    if choice:
        offered.append(choice)
        s.notices += filter(None, [choice.warning, picker.TOO_LARGE if choice.needs_file else ""])

    def use(name: str, **remember: Choice) -> Change:
        return Change({"model": name or None, "help": None}, remember=remember)

    titles = {"": MADE_UP} | {option.name: option.title for option in offered}
    menu = Select("model", "Model", titles, choice.name if choice else "", use)
    opener = picker.upload(s, lambda own: use(own.name, **{OWN: own}))
    return choice, Row([menu, opener], "picker optional")
