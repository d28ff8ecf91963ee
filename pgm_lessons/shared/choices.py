"""The models that `model` in an address can name: a sample, a generated one, or one's own."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple

from pgm_blocks.text import plural
from pgm_core import Model, PgmError
from pgm_core.formats.typed_graph import MADE_UP
from pgm_lessons.limits import LIMITS
from pgm_lessons.settings import Settings
from pgm_lessons.shared import graph_link, own_link
from pgm_lessons.shared.generated import generated, recipe_of
from pgm_lessons.shared.samples import STEMS, SYMMETRIES, sample

UPLOAD = "upload"  # begins the name of a model that is too large to be in the address itself
OWN = "own"  # the name under which every page remembers what was uploaded or edited last
EARLIER = "earlier"  # and what came before that, the latest first
REMEMBERED = 100


class Choice(NamedTuple):
    title: str
    model: Model
    name: str = UPLOAD  # in an address
    warning: str = ""  # for every lesson that shows its tables

    @property
    def is_own(self) -> bool:
        return self.name.startswith((UPLOAD, own_link.PREFIX, *graph_link.PREFIXES))

    @property
    def is_typed(self) -> bool:
        """Whether it is only a graph, with made-up tables."""
        return self.name.startswith(graph_link.PREFIXES)

    @property
    def needs_file(self) -> bool:
        """Whether the address only names it."""
        return self.name.startswith(UPLOAD)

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
    name = own_link.model_parameter(model) or f"{UPLOAD}.{_fingerprint(model)}"
    return Choice(_title(model, "yours"), model, name)


def typed(name: str) -> Choice:
    model = graph_link.linked_model(name)
    return Choice(_title(model, "typed"), model, name, MADE_UP)


def owned(s: Settings) -> list[Choice]:
    """The visitor's own models, the latest first."""
    return [*filter(None, [s.recall(OWN, Choice)]), *(s.recall(EARLIER, tuple) or ())]


def worth_keeping(earlier: Sequence[Choice]) -> tuple[Choice, ...]:
    """The latest that there is room for. Versions share the tables that they did not change."""
    kept: dict[str, Choice] = {}
    tables = set()
    for choice in earlier[:REMEMBERED]:
        tables |= {*choice.model.factors}
        if sum(table.size for table in tables) > LIMITS.model_entries:
            break
        kept.setdefault(choice.name, choice)
    return tuple(kept.values())


def named(name: str, *own: Choice) -> Choice:
    """A bare "upload" means the first of the visitor's own models."""
    if found := next((choice for choice in own if name in (UPLOAD, choice.name)), None):
        return found
    if name.partition(".")[0] == UPLOAD:
        raise FileNeededError
    if name.startswith(own_link.PREFIX):
        try:
            model = own_link.linked_model(name)
        except PgmError as error:
            raise PgmError(f"The model in this link was not opened. {error}") from None
        return Choice(_title(model, "from the link" if own else "yours"), model, name)
    if name.startswith(graph_link.PREFIXES):
        try:
            return typed(name)
        except PgmError as error:
            raise PgmError(f"The graph in this link was not opened. {error}") from None
    if name in STEMS or name in SYMMETRIES:
        return Choice(sample(name).info.title, sample(name), name)
    if recipe := recipe_of(name):
        return Choice(generated(recipe).info.title, generated(recipe), name)
    raise PgmError(f"The link asks for the model {name[:80]}, but there is no such sample.")


def in_address(s: Settings) -> Choice | None:
    """A link whose model cannot be opened leads to the default view, with a notice."""
    try:
        return None if (name := s.get("model")) is None else named(name, *owned(s))
    except PgmError as error:
        s.rejections.append(str(error))
        s.query = s.carried("present", "predict")
        return None


def _fingerprint(model: Model) -> str:
    """It tells one large model from another, so that the browser's Back finds the right one."""
    outline = model.info, [*model.variables.values()], [(f.name, f.scope) for f in model.factors]
    digest = blake2b(ascii(outline).encode(), digest_size=4)
    for factor in model.factors:
        digest.update(factor.log_values.tobytes())
    return digest.hexdigest()


def _title(model: Model, whose: str) -> str:
    return f"{model.info.title[:60] or 'Untitled'} ({whose})"
