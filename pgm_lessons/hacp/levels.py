"""A model's hierarchy and its compressed forms, computed once; and the level in the address."""

import math
from dataclasses import replace
from functools import partial

import pgm_core as pgm
from pgm_blocks.controls import Change, Field, Select, put
from pgm_blocks.frames import Steps
from pgm_core.editing.entries import parse_entry
from pgm_core.explain.class_history import ClassHistory, class_history
from pgm_core.explain.compression_accuracy import LevelReport, Meter, at_level
from pgm_core.lifting.compression import Lifted
from pgm_core.lifting.levels import Hierarchy
from pgm_lessons import progress
from pgm_lessons.cache import cached, once, slow
from pgm_lessons.hacp import epsilons
from pgm_lessons.hacp.waiting import within_level
from pgm_lessons.heavy_jobs import BYTES_PER_TREE_ENTRY, room_for
from pgm_lessons.limits import LIMITS, TRACED_TREE_ENTRIES
from pgm_lessons.settings import Settings
from pgm_lessons.shared import choices
from pgm_lessons.shared.evidence import Observations
from pgm_lessons.shared.trees import default_tree


@cached
def hierarchy(model: pgm.Model) -> Hierarchy:
    tell = partial(progress.report, "Comparing the factors…")
    return pgm.hierarchy(model, limits=LIMITS, progress=tell)


@cached
def history(levels: Hierarchy) -> ClassHistory:
    return class_history(levels, partial(progress.report, "Passing colours at each level…"))


@cached
def lifted(levels: Hierarchy, level: int, observed: Observations = ()) -> Lifted:
    """Levels with the same classes get one object, and so share all that is made from it."""
    new = at_level(levels, level, dict(observed))
    first: Lifted = once((levels, new.factor_classes, new.variable_classes), lambda: new)
    return first


@slow("Writing the classes as parfactors…")
def parfactor_model(compressed: Lifted) -> pgm.ParfactorModel:
    return compressed.parfactor_model()


@slow("Running exact inference…")
def meter(levels: Hierarchy) -> tuple[Meter, str]:
    """A meter for the model, and why it cannot measure errors, if so."""
    evidence, classes = levels.model.info.evidence, history(levels)
    try:
        tree = default_tree(levels.model)
        with room_for(BYTES_PER_TREE_ENTRY * tree.total_size):
            evidences = [{}, evidence] if evidence else [{}]
            return Meter(levels, tree, evidences, within_level, classes), ""
    except pgm.PgmError as refusal:
        return Meter(levels, None, progress=within_level, history=classes), str(refusal)


@cached
def report(levels: Hierarchy, level: int) -> LevelReport:
    gauge = meter(levels)[0]
    with room_for(BYTES_PER_TREE_ENTRY * gauge.tree.total_size if gauge.tree else 0):
        return gauge.report(level)


@cached  # a refusal is not cached, and would repeat the elimination for every level
def is_quick(levels: Hierarchy) -> bool:
    """Whether exact inference is cheap enough to run for every level of the slider."""
    try:
        tree = default_tree(levels.model)
    except pgm.PgmError:
        return True  # it is not run at all
    return tree.total_size <= TRACED_TREE_ENTRIES and len(tree.cliques) <= 400


def deviation_in_address(s: Settings) -> float | None:
    return _in_address(s, "deviation", most=1)


def deviation_field(s: Settings, hint: str = "such as 0.05, then Enter") -> Field:
    """Entering an allowed deviation moves the slider to the last level that is safe."""
    typed = "" if deviation_in_address(s) is None else s.get("deviation") or ""
    return Field("deviation", "Allowed deviation of any probability", typed, _allow, hint)


def slider(s: Settings, levels: Hierarchy, allowed: float | None = None) -> Steps:
    """The ε slider, whose steps are the levels. Unless asked, it opens on none past `allowed`."""
    last = len(levels.epsilons) - 1
    return s.steps(last, "level", _default_level(s, levels, allowed), partial(_wording, levels))


def class_slider(s: Settings, levels: Hierarchy) -> Steps:
    """The same, with Next and Back passing over the levels that change no class."""
    changes = history(levels).changes
    return replace(slider(s, levels), stops=changes if len(changes) > 1 else ())


def choose_level(s: Settings, levels: Hierarchy) -> tuple[int, Select]:
    """The same as a menu, for a view whose stepper steps something else."""
    steps = slider(s, levels)
    options = {str(level): steps.label(level) for level in range(steps.last + 1)}
    menu = Select("level", "Group tables within", options, str(steps.start), lambda k: put(level=k))
    return steps.start, menu


def level_of_epsilon(s: Settings, levels: Hierarchy) -> int | None:
    epsilon = _in_address(s, "epsilon", most=math.inf)
    return None if epsilon is None else epsilons.level_named(levels, epsilon)


def _default_level(s: Settings, levels: Hierarchy, allowed: float | None) -> int:
    """A link gives the level itself, an ε or an allowed deviation, in that order of precedence."""
    deviation = deviation_in_address(s)
    if (level := level_of_epsilon(s, levels)) is not None:
        return level
    if deviation is not None:
        return levels.safe_level(deviation)
    if (given := s.position("level", -1, len(levels.epsilons) - 1)) >= 0:
        return given
    if (choice := choices.in_address(s)) and choice.is_own:
        return 0  # nobody's own numbers are averaged unasked
    if allowed is not None:
        return levels.safe_level(allowed)
    return history(levels).telling_level(levels.level(1))  # the poster considers ε up to 1


def _wording(levels: Hierarchy, level: int) -> str:
    return f"ε = {epsilons.label(levels, level)} · level {level}"


def _allow(typed: str) -> Change:
    typed = typed.strip()
    if typed and not _read(typed) <= 1:
        raise pgm.PgmError(
            f"The allowed deviation is unchanged: {typed} is not a number from 0 to 1. "
            "For five points, type 0.05 or 5%."
        )
    return put(deviation=typed or None, level=None, epsilon=None)


def _in_address(s: Settings, name: str, most: float) -> float | None:
    given = s.get(name)
    if given is None:
        return None
    if (value := _read(given)) <= most:
        return value
    s.reject(name, "it must be a number from 0 " + ("to 1." if most == 1 else "up."))
    return None


def _read(text: str) -> float:
    """NaN, which is below no limit, for anything but a number from 0 up."""
    try:
        return parse_entry(text)
    except pgm.PgmError:
        return math.nan
