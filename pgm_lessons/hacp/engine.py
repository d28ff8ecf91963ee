"""Answering a query at one level, by lifted elimination if it has a parfactor model."""

from functools import partial
from typing import NamedTuple

from pgm_blocks.content import Blocks, Item, Row, note
from pgm_blocks.controls import Download, File, Link
from pgm_blocks.tables import Cells
from pgm_blocks.text import literal
from pgm_core import ParfactorModel, PgmError
from pgm_core.explain.query_savings import Comparison, Work, compare, on_parfactors
from pgm_core.formats import dump_parfactors
from pgm_core.lifting.compression import Lifted
from pgm_core.parfactors.elimination import Trace
from pgm_lessons.cache import cached
from pgm_lessons.hacp import levels as ladder
from pgm_lessons.hacp.lists import Most, paged_list
from pgm_lessons.limits import LIMITS
from pgm_lessons.progress import report
from pgm_lessons.settings import Settings
from pgm_lessons.shared.evidence import Observations

MOST_CLASSES = 100  # with more, lifted elimination takes longer to plan than sharing steps does


class Run(NamedTuple):
    trace: Trace
    work: Work


@cached
def comparison(lifted: Lifted, query: str, observed: Observations) -> Comparison:
    """On the ground, and with equal steps shared, which works on any graph."""
    return compare(lifted, query, dict(observed), LIMITS, partial(report, "Answering the query…"))


@cached
def run(lifted: Lifted, query: str, observed: Observations) -> Run | str:
    """Or else the reason why the query is not put to parfactors."""
    if (classes := len(lifted.factor_classes)) > MOST_CLASSES:
        return f"With {classes:,} factor classes, that is quicker than working on parfactors."
    if isinstance(model := form(lifted), str):
        return model
    try:
        return Run(*on_parfactors(model, query, dict(observed), LIMITS))
    except PgmError as error:
        return str(error)


@cached
def form(lifted: Lifted) -> ParfactorModel | str:
    """Or else the reason why there is none."""
    try:
        return ladder.parfactor_model(lifted)
    except PgmError as error:
        return str(error)


def offer(
    name: str, lifted: Lifted, level: int, made: Run | str, query: str, observed: Observations
) -> Blocks:
    """Of many classes, the parfactors are written only when they are asked for."""

    def file() -> File:
        return File(f"level-{level}.blog", dump_parfactors(ladder.parfactor_model(lifted)).text)

    why = note(f"**Answered by shared steps.** {literal(made)}") if isinstance(made, str) else None
    model = form(lifted) if len(lifted.factor_classes) <= MOST_CLASSES else None
    if isinstance(model, str):
        return [why]
    params: dict[str, str | list[str]] = {"model": f"hacp.{name}.{level}"}
    if model:
        params["query"] = model.atom_of[query]
        if states := [f"{model.atom_of[x]}:{e}" for x, e in observed if isinstance(e, str)]:
            params["evidence"] = states
    link = Link("Query and resize these parfactors", "lifted-inference", params)
    return [why, Row([link, Download("save_blog", "As .blog", file)], "parfactor-model")]


def operations(s: Settings, made: Run | str) -> Item:
    if isinstance(made, str):
        return None
    steps = made.trace.steps

    def row(k: int, _: Most) -> Cells:
        return [literal(steps[k].title), f"{steps[k].entries:,}"]

    heads = ["Operation on the parfactors", "Entries"]
    return paged_list(s, "operations", "The lifted operations", heads, range(len(steps)), row, 8)
