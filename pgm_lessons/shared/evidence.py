"""The evidence: its control, and its place in the address, where an observation is S:s1."""

from collections.abc import Callable

from pgm_blocks.controls import Change, MultiSelect, put
from pgm_core import Model
from pgm_core.factors.model import Evidence
from pgm_lessons.cache import cached
from pgm_lessons.settings import Settings

Observations = tuple[tuple[str, str], ...]


def select_evidence(
    s: Settings, model: Model, default: Evidence
) -> tuple[Observations, MultiSelect]:
    chosen = s.get_list("evidence")
    if chosen is not None and not all(text in states(model) for text in chosen):
        s.reject("evidence", "write each observation as variable:state, with this model's names.")
        chosen = None
    evidence = default if chosen is None else _latest(model, chosen)
    menu = evidence_menu(model, evidence, lambda new: put(evidence=as_texts(new)))
    return tuple(evidence.items()), menu


def evidence_menu(
    model: Model, evidence: Evidence, write: Callable[[Evidence], Change]
) -> MultiSelect:
    def change(texts: list[str]) -> Change:
        return write(_latest(model, texts))

    values = as_texts(evidence)
    return MultiSelect("evidence", "Evidence", _options(model), values, change, "Nothing observed")


def as_texts(evidence: Evidence) -> list[str]:
    return [f"{x}:{state}" for x, state in evidence.items()]


@cached
def states(model: Model) -> dict[str, tuple[str, str]]:
    """Every variable with each of its states, by the way an address writes the pair."""
    return {f"{x}:{s}": (x, s) for x, v in model.variables.items() for s in v.states}


@cached
def _options(model: Model) -> dict[str, str]:
    return {text: " = ".join(pair) for text, pair in states(model).items()}


def _latest(model: Model, texts: list[str]) -> Evidence:
    """A second state of a variable replaces the first."""
    return dict(states(model)[text] for text in texts)
