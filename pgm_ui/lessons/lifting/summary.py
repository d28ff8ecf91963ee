"""What the current level does, in a sentence and a few figures."""

import pgm_core as pgm
from pgm_core.lifting.levels import Hierarchy
from pgm_ui import blocks
from pgm_ui.lessons.lifting import findings
from pgm_ui.lessons.lifting import levels as ladder
from pgm_ui.text import number


def show(levels: Hierarchy, level: int, allowed: float | None) -> None:
    lifted, epsilon, m = ladder.lifted(levels, level), levels.epsilons[level], levels.m
    groups, classes = levels.group_count(level), len(lifted.factor_classes)
    text = _effect(levels, level, groups) if allowed is None else _verdict(levels, level, allowed)
    items = [
        (f"{groups:,}", "table groups"),
        (f"{len(levels.model.factors):,} → {classes:,}", "factor classes"),
        (f"{len(levels.model.variables):,} → {len(lifted.variable_classes):,}", "variable classes"),
        (number(pgm.max_deviation(epsilon, m), digits=3), "error bound"),
    ]
    if ladder.is_quick(levels) and (error := ladder.meter(levels)[0].error(level)) is not None:
        items.append((number(error, digits=3), "measured error"))
    blocks.sentence(text, blocks.figures(*items))


def _effect(levels: Hierarchy, level: int, groups: int) -> str:
    m, percent = len(levels.model.factors), number(100 * levels.epsilons[level], digits=3)
    alike = f"Tables within <b>{percent}%</b> of each other" if level else "Equal tables"
    if findings.is_rigid(levels):
        return findings.why_rigid(levels)
    if findings.is_meagre(levels):
        return findings.why_meagre(levels)
    if len(ladder.lifted(levels, level).factor_classes) < m:
        return (
            f"{alike} form a group. Factors of a group whose neighbours match too get one "
            "colour: they form a class, and share one averaged table."
        )
    if groups < m:
        return f"{alike} form a group, but their neighbours do not match yet: raise ε."
    return "No two tables are exactly equal, so nothing merges: raise ε."


def _verdict(levels: Hierarchy, level: int, allowed: float) -> str:
    safe, most = levels.safe_level(allowed), number(pgm.max_epsilon(allowed, levels.m), digits=3)
    return (
        f"To move no probability by more than {number(allowed)}, the bound allows ε ≤ {most}: "
        f"that is <b>level {safe}</b>."
        + f" You are at level {level}, {'within' if level < safe else 'past'} it." * (level != safe)
        + " (The theorem is stated for deviations up to ½.)" * (allowed > 0.5)
    )
