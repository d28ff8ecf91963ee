"""The models that `model` in an address can name: samples, generated ones, and a visitor's own."""

from typing import NamedTuple

from pgm_blocks.text import plural
from pgm_core import Model, PgmError
from pgm_lessons.settings import Settings
from pgm_lessons.shared import own_link
from pgm_lessons.shared.generated import generated, recipe_of
from pgm_lessons.shared.samples import STEMS, SYMMETRIES, sample

UPLOAD = "upload"  # the visitor's own model, when it is too large to be in the address itself
OWN = "own"  # the name under which every page remembers what was uploaded or edited last


class Choice(NamedTuple):
    title: str
    model: Model
    name: str = UPLOAD  # in an address
    warning: str = ""  # for every lesson that shows it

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


class FileNeededError(Exception):
    """The address names an upload that this visitor does not have."""


def as_own(model: Model) -> Choice:
    return Choice(_title(model, "yours"), model, own_link.model_parameter(model) or UPLOAD)


def named(name: str, own: Choice | None = None) -> Choice:
    if own and name in (UPLOAD, own.name):
        return own
    if name == UPLOAD:
        raise FileNeededError
    if name.startswith(own_link.PREFIX):
        try:
            model = own_link.linked_model(name)
        except PgmError as error:
            raise PgmError(f"The model in this link was not opened. {error}") from None
        return Choice(_title(model, "from the link" if own else "yours"), model, name)
    if name in STEMS or name in SYMMETRIES:
        return Choice(sample(name).info.title, sample(name), name)
    if recipe := recipe_of(name):
        return Choice(generated(recipe).info.title, generated(recipe), name)
    raise PgmError(f"The link asks for the model {name[:80]}, but there is no such sample.")


def in_address(s: Settings) -> Choice | None:
    """A link whose model cannot be opened leads to the default view, with a notice."""
    try:
        return None if (name := s.get("model")) is None else named(name, s.recall(OWN, Choice))
    except PgmError as error:
        s.rejections.append(str(error))
        s.query = s.carried("present", "predict")
        return None


def _title(model: Model, whose: str) -> str:
    return f"{model.info.title[:60] or 'Untitled'} ({whose})"
