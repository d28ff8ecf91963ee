"""What the hierarchy found in a model, and why no more of it merges."""

from pgm_blocks.content import Stack, note
from pgm_blocks.controls import Link
from pgm_blocks.text import Rich, literal, plural, series
from pgm_core.explain.compression_obstacles import survey
from pgm_core.lifting.levels import Hierarchy
from pgm_lessons.cache import cached
from pgm_lessons.hacp import levels as ladder

found = cached(survey)


def is_rigid(levels: Hierarchy) -> bool:
    """Whether every factor stays in a class of its own, at every ε."""
    return found(levels).classes == len(levels.model.factors)


def is_meagre(levels: Hierarchy) -> bool:
    return found(levels).classes > max(1, 0.8 * len(levels.model.factors))


@cached
def report(levels: Hierarchy) -> Stack:
    notices = map(literal, ladder.lifted(levels, 0).notices)
    text = " ".join(["**Found in this model.**", *_reasons(levels), *notices])
    other = Link("Open Employees, a model that does shrink", "hacp", {"model": "employees"})
    return Stack([note(text), other if is_rigid(levels) else None])


def why_rigid(levels: Hierarchy) -> Rich:
    variables_merge = len(ladder.lifted(levels, 0).variable_classes) < len(levels.model.variables)
    start = "**No ε merges any factors.**" if variables_merge else "**No ε shrinks this graph.**"
    if parted := found(levels).parted:
        unlike = "neighbours" if found(levels).commute_alike else "commutative arguments"
        return (
            f"{start} The tables of {series(parted)} do group, but their "
            f"{unlike} differ, so colour passing parts them again."
        )
    if len(levels.model.factors) < 2:
        return f"{start} It takes two factors to merge any."
    return f"{start} No two tables have one shape and the same zeros."


def why_meagre(levels: Hierarchy) -> Rich:
    s, m = found(levels), len(levels.model.factors)
    causes = {
        f"come in {s.shapes:,} shapes": s.shapes > 1,
        "have zeros in different rows": s.trees > s.shapes,
        "stand in different places of the graph": s.parted is not None and s.commute_alike,
        "differ in which arguments commute": not s.commute_alike,
    }
    return (
        f"**Little merges at any ε:** {m:,} factors become {s.classes:,} classes at best. "
        f"The tables {series(cause for cause, holds in causes.items() if holds)}."
    )


def _reasons(levels: Hierarchy) -> list[Rich]:
    s, m = found(levels), len(levels.model.factors)
    reasons = [
        f"{plural(m, 'table')} in {plural(s.shapes, 'shape')}"
        + ("; those of different shapes are infinitely far apart." if s.shapes > 1 else ".")
    ]
    if s.with_zeros:
        reasons.append(
            f"{s.with_zeros:,} {'has' if s.with_zeros == 1 else 'have'} zeros, and no ε brings a "
            "zero near a positive entry: only tables with their zeros in the same rows can group."
        )
    reasons.append(f"The largest ε leaves {plural(s.trees, 'group')}.")
    if s.parted:
        reasons.append(
            f"Colour passing splits these into {s.classes:,} classes, because factors such as "
            f"{series(s.parted)} differ in their variables' states, in their places in the graph "
            "or in which arguments commute."
        )
    return reasons
