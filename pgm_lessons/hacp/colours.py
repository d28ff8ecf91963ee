"""Colour passing, half-round by half-round, ending on the parfactor graph."""

from functools import partial

import pgm_core as pgm
from pgm_blocks.content import Figures, Sentence
from pgm_blocks.controls import Change, put
from pgm_blocks.frames import Frame, View
from pgm_blocks.text import Rich, capped
from pgm_core.explain.colour_rounds import FACTORS, VARIABLES, HalfRound, half_round
from pgm_core.lifting.colouring import ColourPassing
from pgm_core.lifting.compression import first_colours
from pgm_core.lifting.levels import Hierarchy
from pgm_lessons.cache import cached
from pgm_lessons.hacp import epsilons, parfactors, signatures
from pgm_lessons.hacp import levels as ladder
from pgm_lessons.hacp.chips import chip
from pgm_lessons.hacp.colour_picture import half_round_graph
from pgm_lessons.settings import Settings
from pgm_lessons.shared.evidence import Observed, as_texts, select_observed


def view(s: Settings, model: pgm.Model) -> View:
    levels = ladder.hierarchy(model)
    level, level_menu = ladder.choose_level(s, levels)
    observed, evidence_menu = select_observed(s, model)
    passing = _start(levels, level, observed)
    rounds = _rounds(passing)
    numbers = ladder.history(levels).numbers
    settings = [level_menu, evidence_menu]

    def frame(step: int) -> Frame:
        now = half_round(_copy(passing), min(step, rounds), numbers)
        if step > rounds:
            return Frame(parfactors.blocks(s, levels, level, now, observed), settings)
        graph = half_round_graph(model, passing, now, observed)
        graph.on_node = partial(_observe, model, observed)
        if step:
            text, tables = _what_splits(now, step == rounds), signatures.heard(s, model, now, step)
        else:
            text, tables = _first(levels, level), signatures.first(s, levels, level, now, observed)
        return Frame([Sentence(text, _figures(now)), graph, tables], settings)

    return View(frame, s.steps(rounds + 1, wording=partial(_name, rounds)))


def _observe(model: pgm.Model, observed: Observed, node: str) -> Change:
    """Each click takes a variable to its next state, and after the last to none."""
    if not node.startswith("v"):
        return Change()
    evidence, x = dict(observed), node[1:]
    states = model.variable(x).states
    following = states.index(evidence.pop(x)) + 1 if x in evidence else 0
    if following < len(states):
        evidence[x] = states[following]
    return put(evidence=as_texts(evidence))


@cached
def _start(levels: Hierarchy, level: int, observed: Observed) -> ColourPassing:
    """It is shared, so run a copy."""
    return first_colours(levels.model, levels.groups(level), dict(observed))


@cached
def _rounds(passing: ColourPassing) -> int:
    return sum(1 for _ in _copy(passing).half_rounds())


def _copy(passing: ColourPassing) -> ColourPassing:
    return ColourPassing(passing.variables.colour, passing.factors.colour, passing.arguments)


def _name(rounds: int, step: int) -> str:
    if not 0 < step <= rounds:
        return "Parfactor graph" if step else "First colours"
    return f"Round {(step + 1) // 2}: to {'factors' if step % 2 else 'variables'}"


def _figures(now: HalfRound) -> Figures:
    counts = {"variable": len({*now.colours[VARIABLES]}), "factor": len({*now.colours[FACTORS]})}
    return Figures([(f"{n:,}", f"{x} colour{'' if n == 1 else 's'}") for x, n in counts.items()])


def _first(levels: Hierarchy, level: int) -> Rich:
    alike = f"grouped within ε = {epsilons.label(levels, level)}" if level else "equal"
    return (
        "**First colours.** Variables share one if their states and evidence are equal, and "
        f"factors if their tables are {alike}, with the arguments in some order."
    )


def _what_splits(now: HalfRound, is_last: bool) -> Rich:
    told = (
        "**Variables send their colours to their factors.**"
        if now.side == FACTORS
        else "**Factors send their colours to their variables**, each with its position."
    )
    split = [chip(colour, now.side == VARIABLES) for colour in now.splits]
    if not split:
        stable = "Nothing splits, so the colours are final." if is_last else "Nothing splits."
        return f"{told} Nodes of one colour all hear the same. {stable}"
    chips = " ".join(capped(split, 4, f"and {len(split) - 4:,} more"))
    return f"{told} Nodes of colour {chips} hear different things, and so are split."
