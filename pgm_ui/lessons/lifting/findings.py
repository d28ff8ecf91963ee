"""What the hierarchy found in a model, and why no more of it merges."""

from pgm_core.explain.compression_obstacles import survey
from pgm_core.lifting.levels import Hierarchy
from pgm_ui import blocks, navigation
from pgm_ui.cache import cached
from pgm_ui.lessons.lifting import levels as ladder
from pgm_ui.text import escape, plural, series

found = cached(survey)


def is_rigid(levels: Hierarchy) -> bool:
    """Whether every factor stays in a class of its own, at every ε."""
    return found(levels).classes == len(levels.model.factors)


def is_meagre(levels: Hierarchy) -> bool:
    return found(levels).classes > max(1, 0.8 * len(levels.model.factors))


def show(levels: Hierarchy) -> None:
    notices = map(escape, ladder.lifted(levels, 0).notices)
    blocks.note(" ".join(["<b>Found in this model.</b>", *_reasons(levels), *notices]))
    if is_rigid(levels):
        navigation.link("hacp", "Open Employees, a model that does shrink", {"model": "employees"})


def why_rigid(levels: Hierarchy) -> str:
    if parted := found(levels).parted:
        return (
            f"<b>No ε shrinks this graph.</b> The tables of {series(parted)} do group, but their "
            "neighbours differ, so colour passing parts them again."
        )
    if len(levels.model.factors) < 2:
        return "<b>No ε shrinks this graph.</b> It takes two factors to merge any."
    return "<b>No ε shrinks this graph.</b> No two tables have one shape and the same zeros."


def why_meagre(levels: Hierarchy) -> str:
    s, m = found(levels), len(levels.model.factors)
    causes = [f"come in {s.shapes:,} shapes"] * (s.shapes > 1)
    causes += ["have zeros in different rows"] * (s.trees > s.shapes)
    causes += ["stand in different places of the graph"] * bool(s.parted)
    return (
        f"<b>Little merges at any ε:</b> {m:,} factors become {s.classes:,} classes at best. "
        f"The tables {series(causes)}."
    )


def _reasons(levels: Hierarchy) -> list[str]:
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
