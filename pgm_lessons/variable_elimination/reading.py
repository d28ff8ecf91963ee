"""The model, one table at a time, each with one of its entries put into words."""

from dataclasses import replace

from pgm_blocks.content import Blocks, Columns, Notice, Sentence, Stack
from pgm_blocks.controls import Change, put
from pgm_blocks.frames import Frame, View, still
from pgm_blocks.tables import Column, Factors, row_variables, states_at
from pgm_blocks.text import Rich, bold, entry, literal, series
from pgm_core import Factor, Model, PgmError
from pgm_core.factors.factor import table_size
from pgm_lessons.settings import Settings
from pgm_lessons.variable_elimination import pictures, tables


def view(s: Settings, model: Model) -> View:
    factors = model.factors
    if not factors:
        return still(
            [Notice("This model has no table, so all its assignments are equally likely.")]
        )

    def show(x: str) -> Change:
        """The variable's conditional table, or else the first that holds it."""
        holding = [k for k, f in enumerate(factors) if x in f.scope]
        if not holding:
            raise PgmError(f"No table holds {x}.")
        return put(step=min(holding, key=lambda k: factors[k].child != x))

    def frame(k: int) -> Frame:
        graph = replace(pictures.of_a_factor(model, factors[k]), on_node=show)
        sentence, *table = _table(s, model, k)
        columns = Columns([graph, Stack(table, "given")], widths=[1, 1])
        return Frame([Stack([sentence, columns], "elimination")])

    total = len(factors)
    return View(frame, s.steps(total - 1, wording=lambda k: f"Table {k + 1:,} of {total:,}"))


def _table(s: Settings, model: Model, k: int) -> Blocks:
    """A conditional table has its parents down the side and its child across the top."""
    f = model.factors[k]
    parents = [v for v in f.variables if v.name != f.child]
    over = parents if f.child and parents else row_variables(f.variables)
    rows, pager = s.paged(table_size(over), tables.ROWS, f"table{k + 1}")
    column = Column(literal(f.name), f, "in", {"lit": tables.one_cell(f, 0)})
    return [Sentence(_in_words(model, f)), Factors(over, [column], rows), pager]


def _in_words(model: Model, f: Factor) -> Rich:
    def named(x: str) -> str:
        return f"{x} ({model.info.labels[x]})" if x in model.info.labels else x

    first = {x: f"{x} = {at}" for x, at in zip(f.scope, states_at(f.variables, 0), strict=True)}
    if not f.scope:
        return f"{bold(f.name)} holds no variable. It multiplies every assignment's weight alike."
    if not f.child:
        return (
            f"{bold(f.name)} weighs the states of {series(map(named, f.scope))}. For example, the "
            f"weight for {series(first.values())} is {entry(f)}. Weights need not add up to 1."
        )
    example = f"{literal(first.pop(f.child))} has the probability {entry(f)}"
    if not first:
        return f"No arrow points at {bold(named(f.child))}, so its table is a list: {example}."
    return (
        f"{bold(named(f.child))} depends on {series(map(named, first))}. For example, if "
        f"{series(first.values())}, then {example}. Each row adds up to 1."
    )
