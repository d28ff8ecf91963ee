"""The compressed model as a file, whose description says what it is guaranteed against."""

from dataclasses import replace
from decimal import ROUND_CEILING, Context

import pgm_core as pgm
from pgm_blocks.controls import File
from pgm_core.explain.compression_accuracy import LevelReport
from pgm_core.formats import lab_json
from pgm_core.lifting.levels import Hierarchy
from pgm_lessons.hacp import epsilons
from pgm_lessons.hacp import levels as ladder

OPENING = "Averaged by HACP at ε"  # of the description, in files of every release
AGAIN = (
    "This model was averaged already. The bounds here compare with it, not with its original: "
    "above level 0, add them to the one in its description."
)


def is_averaged(model: pgm.Model) -> bool:
    return model.info.description.startswith(OPENING)


def write(levels: Hierarchy, now: LevelReport) -> File:
    model = ladder.lifted(levels, now.level).model
    source = model.info.title or "Model"
    bound = Context(prec=4, rounding=ROUND_CEILING).create_decimal(repr(now.certified))
    description = (
        f"{OPENING} = {epsilons.label(levels, now.level)}. No probability differs from that in "
        f"“{source}” by more than {float(bound):g}."
    )
    if is_averaged(model):
        description += f" Add that model's own bound: {model.info.description}"
    info = replace(model.info, title=f"{source}, compressed", description=description)
    text = lab_json.write(pgm.Model(model.factors, model.variables, info=info))
    return File(f"compressed-level-{now.level}.json", text)
