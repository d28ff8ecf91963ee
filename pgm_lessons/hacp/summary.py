"""What the current level does, in a sentence and a few figures."""

import pgm_core as pgm
from pgm_blocks.content import Figures, Sentence
from pgm_blocks.text import Rich, number
from pgm_core.lifting.levels import Hierarchy
from pgm_lessons.hacp import epsilons, findings
from pgm_lessons.hacp import levels as ladder


def sentence(levels: Hierarchy, level: int, allowed: float | None) -> Sentence:
    model, lifted = levels.model, ladder.lifted(levels, level)
    items = [
        (f"{levels.group_count(level):,}", "table groups"),
        (f"{len(model.factors):,} → {len(lifted.factor_classes):,}", "factor classes"),
        (f"{len(model.variables):,} → {len(lifted.variable_classes):,}", "variable classes"),
        (number(pgm.max_deviation(levels.epsilons[level], levels.m), digits=3), "error bound"),
    ]
    if ladder.is_quick(levels) and (error := ladder.report(levels, level).error) is not None:
        items.append((number(error, digits=3), "measured error"))
    text = _effect(levels, level) if allowed is None else _verdict(levels, level, allowed)
    return Sentence(text, Figures(items))


def _effect(levels: Hierarchy, level: int) -> Rich:
    m, percent = len(levels.model.factors), epsilons.label(levels, level, times=100)
    alike = f"are within **{percent}%** of each other" if level else "are equal"
    if findings.is_rigid(levels):
        return findings.why_rigid(levels)
    if findings.is_meagre(levels):
        return findings.why_meagre(levels)
    if len(ladder.lifted(levels, level).factor_classes) < m:
        return (
            f"The tables in a group {alike}. Those whose neighbours match too get one "
            f"colour: they form a class, and share one {'averaged ' if level else ''}table."
        )
    if levels.group_count(level) < m:
        return f"The tables in a group {alike}, but colour passing still parts them: raise ε."
    return "No two tables are exactly equal, so no factors merge: raise ε."


def _verdict(levels: Hierarchy, level: int, allowed: float) -> Rich:
    safe, most = levels.safe_level(allowed), number(pgm.max_epsilon(allowed, levels.m), digits=3)
    text = (
        f"To move no probability by more than {number(allowed)}, the bound allows ε ≤ {most}: "
        f"that is **level {safe}**."
    )
    if level != safe:
        text += f" You are at level {level}, {'within' if level < safe else 'past'} it."
    if allowed > 0.5:
        text += " (The theorem is stated for deviations up to ½.)"
    return text
