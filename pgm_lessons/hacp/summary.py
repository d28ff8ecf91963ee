"""What the current level does, in a sentence and a few figures."""

import pgm_core as pgm
from pgm_blocks.content import Figures, Sentence
from pgm_blocks.text import Rich, number, series
from pgm_core.lifting.levels import Hierarchy
from pgm_lessons.hacp import epsilons, findings
from pgm_lessons.hacp import levels as ladder
from pgm_lessons.hacp.chips import chip, class_number
from pgm_lessons.hacp.pictures import short_names


def sentence(levels: Hierarchy, level: int, allowed: float | None) -> Sentence:
    model, lifted = levels.model, ladder.lifted(levels, level)
    items = [
        (f"{len(model.factors):,} → {len(lifted.factor_classes):,}", "factors"),
        (f"{len(model.variables):,} → {len(lifted.variable_classes):,}", "variables"),
        (number(pgm.max_deviation(levels.epsilons[level], levels.m), digits=3), "error bound"),
    ]
    text = _effect(levels, level) if allowed is None else _verdict(levels, level, allowed)
    return Sentence(text, Figures(items))


def _effect(levels: Hierarchy, level: int) -> Rich:
    if findings.is_rigid(levels):
        return findings.why_rigid(levels)
    if findings.is_meagre(levels):
        return findings.why_meagre(levels)
    counts = ladder.history(levels).counts
    if level == 0:
        if counts[0] < len(levels.model.factors):
            return "Equal tables in matching places form a **class**: one table serves them all."
        return (
            "No two factors are exactly alike, so nothing merges yet. **Next** raises ε: how much "
            "two tables may differ and still count as the same."
        )
    percent = epsilons.label(levels, level, times=100)
    start = f"Tables within **{percent}%** of each other may group."
    if counts[level] == counts[level - 1]:
        return f"{start} The newly grouped ones differ in their neighbours, so no class changes."
    return f"{start} {_merged(levels, level)}"


def _merged(levels: Hierarchy, level: int) -> Rich:
    """Of the classes that are new at this level, it names the first."""
    old = set(ladder.lifted(levels, level - 1).factor_classes)
    names, *others = (c for c in ladder.lifted(levels, level).factor_classes if c not in old)
    who = series((short_names(levels.model)[name] for name in names), 4)
    tag = chip(class_number(levels.model, (f"f{name}" for name in names)), False)
    more = f" Other new classes: {len(others):,}." if others else ""
    return f"Now **{who}** form class {tag}, and share the mean of their tables.{more}"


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
