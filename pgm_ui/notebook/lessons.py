"""A lesson's player in a cell. The cell holds all of it, so it needs no server and no kernel."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import htpy as h

from pgm_blocks.controls import Value
from pgm_core import Model, PgmError
from pgm_core.factors.model import Evidence
from pgm_lessons.routes import WITH_A_MODEL
from pgm_lessons.settings import changed
from pgm_lessons.shared import choices
from pgm_lessons.shared.evidence import written
from pgm_ui.output import write_file
from pgm_ui.static.pages import single_file
from pgm_ui.static.recording import SMALL
from pgm_ui.static.target import Target, parse_link, read_from_disk

HEIGHT = 760  # until the page has measured itself, or where it may not


@dataclass(frozen=True)
class Lesson:
    """What `show` returns."""

    title: str
    _target: Target = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """As one HTML file, like `pgm-lab export`."""
        write_file(Path(path), single_file(self._target))

    def _repr_html_(self) -> str:
        page = single_file(self._target, budget=SMALL, cell=True).decode()
        look: dict[str, h.Attribute] = {"width": "100%", "height": HEIGHT, "style": "border:0"}
        return str(h.div[h.iframe(look, srcdoc=page, title=self.title)])


def show(
    link: str, model: Model | None = None, evidence: Evidence | None = None, **parameters: Value
) -> Lesson:
    """A lesson, by its name or by any link to it. Other keywords are parameters of the link.

    >>> show("/message-passing?model=student", evidence={"G": "g3"}, step=2)
    Lesson(title='Pass messages')
    """
    target = parse_link(link, read_from_disk)
    if model is not None or evidence is not None:
        if target.route not in WITH_A_MODEL:
            raise PgmError(f"/{target.route} takes no model and no evidence.")
        if model is not None and not isinstance(model, Model):
            raise PgmError(f"The model must be a pgm.Model, as from pgm.load, and not {model!r}.")
        target = target.with_model(choices.as_own(model)) if model else target
    if isinstance(evidence, Mapping):
        if not (chosen := choices.in_address(target.figure().settings)):
            raise PgmError("Name the model that the evidence is about, as in ?model=student.")
        parameters["evidence"] = written(chosen.model, chosen.model.findings(evidence))
    elif evidence is not None:
        raise PgmError(f"The evidence must be like {{'G': 'g3'}}, and not {evidence!r}.")
    target = replace(target, query=changed(target.query, parameters)).checked()
    return Lesson(target.heading().title, target)
