"""The hierarchy of a model and its compressed forms, computed once; and the level in the URL."""

import math
from functools import partial

import streamlit as st

import pgm_core as pgm
from pgm_core.editing.entries import parse_entry
from pgm_core.explain.compression_accuracy import Meter, at_level, telling_level
from pgm_core.lifting.compression import Lifted
from pgm_core.lifting.levels import Hierarchy
from pgm_ui import notices, url
from pgm_ui.cache import cached, first_of, slow
from pgm_ui.evidence import Observations
from pgm_ui.lessons.trees import default_tree
from pgm_ui.limits import LIMITS, TRACED_TREE_ENTRIES
from pgm_ui.stepper import stepper
from pgm_ui.text import number


@slow("Comparing the factors…")
def hierarchy(model: pgm.Model) -> Hierarchy:
    return pgm.hierarchy(model, limits=LIMITS)


@cached
def lifted(levels: Hierarchy, level: int, observed: Observations = ()) -> Lifted:
    new = at_level(levels, level, dict(observed))  # many levels give the same classes
    return first_of((levels, new.factor_classes, new.variable_classes), new)


@slow("Running exact inference…")
def meter(levels: Hierarchy) -> tuple[Meter, str]:
    """A meter for the model, and why it cannot measure errors, if so."""
    evidence = levels.model.info.evidence
    try:
        tree = default_tree(levels.model)
        return Meter(levels, tree, [{}, evidence] if evidence else [{}]), ""
    except pgm.PgmError as error:
        return Meter(levels, None), str(error)


@cached  # a refusal is not cached, and would repeat the elimination on every move
def is_quick(levels: Hierarchy) -> bool:
    """Whether exact inference is cheap enough to run on every move of the slider."""
    try:
        tree = default_tree(levels.model)
    except pgm.PgmError:
        return True  # it is not run at all
    return tree.total_size <= TRACED_TREE_ENTRIES and len(tree.cliques) <= 400


def deviation_in_url() -> float | None:
    return _number("deviation", most=1)


def enter_deviation(hint: str = "such as 0.05, then Enter") -> float | None:
    """The allowed deviation. Entering one moves the slider to the last level that is safe."""
    deviation = deviation_in_url()

    def write(typed: str) -> None:
        try:
            if typed.strip() and parse_entry(typed) > 1:
                raise pgm.PgmError(f"{typed} is above 1. For five points, type 0.05 or 5%.")
        except pgm.PgmError as error:
            notices.report_later(f"The allowed deviation is unchanged. {error}")
        else:
            url.put(deviation=typed.strip() or None, level=None, epsilon=None)

    st.text_input(
        "Allowed deviation of any probability",
        placeholder=hint,
        **url.bound("deviation", url.get("deviation") or "", write),
    )
    return deviation


def select_level(levels: Hierarchy, deviation: float | None) -> int:
    """The ε slider."""
    last, default = len(levels.epsilons) - 1, _default_level(levels, deviation)
    return stepper(last, "level", default, "ε", partial(_wording, levels))


def choose_level(levels: Hierarchy) -> int:
    """The same as a select box, for a view whose stepper steps something else."""
    options, default = range(len(levels.epsilons)), _default_level(levels, deviation_in_url())
    level = url.position("level", default, options[-1])
    binding = url.bound("level", level, lambda new: url.put(level=new), _wording(levels, level))
    st.selectbox("Group tables within", options, format_func=partial(_wording, levels), **binding)
    return level


def _default_level(levels: Hierarchy, deviation: float | None) -> int:
    """A link gives the level itself, an ε or an allowed deviation, in that order of precedence."""
    if (epsilon := _number("epsilon", most=math.inf)) is not None:
        return levels.level(epsilon)
    if deviation is not None:
        return levels.safe_level(deviation)
    given = url.position("level", -1, len(levels.epsilons) - 1)
    return _opening_level(levels) if given < 0 else given  # the first takes a while to find


def _wording(levels: Hierarchy, level: int) -> str:
    return f"ε = {number(levels.epsilons[level], digits=3)} · level {level}"


_opening_level = cached(telling_level)


def _number(name: str, most: float) -> float | None:
    try:
        given = url.get(name)
        value = None if given is None else parse_entry(given)
    except pgm.PgmError:
        value = math.nan
    if value is None or value <= most:
        return value
    url.reject(name, "it must be a number from 0 " + ("to 1." if most == 1 else "up."))
    return None
