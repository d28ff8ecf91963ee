"""The models that `model` in a URL can name: samples, generated ones, and a visitor's own."""

from collections.abc import Sequence
from typing import NamedTuple

import streamlit as st

from pgm_core import Model, PgmError
from pgm_core.errors import listed
from pgm_ui import own_link
from pgm_ui.generated import generated, recipe_of
from pgm_ui.samples import STEMS, SYMMETRIES, sample
from pgm_ui.text import plural

UPLOAD = "upload"  # the visitor's own model, when it is too large to be in the URL itself


class Choice(NamedTuple):
    title: str
    model: Model
    name: str = UPLOAD  # in a URL

    @property
    def is_own(self) -> bool:
        return self.name == UPLOAD or self.name.startswith(own_link.PREFIX)

    @property
    def sizes(self) -> str:
        variables, factors = len(self.model.variables), len(self.model.factors)
        return f"{plural(variables, 'variable')} and {plural(factors, 'factor')}"

    @property
    def description(self) -> str:
        return self.model.info.description or f"{self.title}: {self.sizes}."


def as_own(model: Model) -> Choice:
    return Choice(_title(model, "yours"), model, own_link.model_parameter(model) or UPLOAD)


def own() -> Choice | None:
    """What this visitor uploaded or edited last. Nobody else's session holds it."""
    choice: Choice | None = st.session_state.get("uploaded")
    return choice


def keep(choice: Choice) -> None:
    st.session_state["uploaded"] = choice


def mark_unfinished(choice: Choice, tables: Sequence[str]) -> None:
    st.session_state["unfinished"] = {choice.name: tables}


def warning(choice: Choice) -> str | None:
    """That the numbers shown are not those being typed in the editor."""
    if tables := st.session_state.get("unfinished", {}).get(choice.name):
        return (
            f"Your edit of {listed(tables)} is not finished, so the last good numbers are used "
            "here. Finish it under Edit, on the page Your model."
        )
    return None


def named(name: str) -> Choice:
    mine = own()
    if mine and name in (UPLOAD, mine.name):
        return mine
    if name == UPLOAD:
        raise PgmError("This link was made with a file that it does not carry. Upload it again.")
    if name.startswith(own_link.PREFIX):
        try:
            model = own_link.linked_model(name)
        except PgmError as error:
            raise PgmError(f"The model in this link was not opened. {error}") from None
        choice = Choice(_title(model, "from the link" if mine else "yours"), model, name)
        keep(mine or choice)  # so that a reloaded page still lists it after another is chosen
        return choice
    if name in STEMS or name in SYMMETRIES:
        return Choice(sample(name).info.title, sample(name), name)
    if recipe := recipe_of(name):
        return Choice(generated(recipe).info.title, generated(recipe), name)
    raise PgmError(f"The link asks for the model {name[:80]}, but there is no such sample.")


def _title(model: Model, whose: str) -> str:
    return f"{model.info.title[:60] or 'Untitled'} ({whose})"
