"""The kinds that can use a model, and the search for a good question on it."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from pgm_blocks.text import literal
from pgm_core import Model, PgmError
from pgm_practice.content import figure
from pgm_practice.draw import Draw
from pgm_practice.exercise import Question
from pgm_practice.grading import grade
from pgm_practice.numeric import Numbers
from pgm_practice.own import graphs, tables
from pgm_practice.own.material import MOST_IN_A_CLIQUE, Material

MOST_DRAWS = 400
MOST_DULL = 12  # questions that are passed over, in the hope of a better one
SLACK = 0.01  # the tables are shown rounded, and a student rounds on the way


class OwnKind(NamedTuple):
    draw: Callable[[Draw, int, Material], Question | None]
    needs: str


_TREE = f"three connected cliques of at most {MOST_IN_A_CLIQUE} variables"
_MOVABLE = f"{_TREE}, two of which overlap without being neighbours"
_TABLES = f"whose tables have {tables.SMALL}"
OWN_KINDS = {
    "multiply": OwnKind(
        tables.multiply, f"two overlapping factors with a product of {tables.SMALL}"
    ),
    "marginalise": OwnKind(tables.marginalise, f"a factor of two variables with {tables.SMALL}"),
    "eliminate": OwnKind(tables.eliminate, f"three connected factors with {tables.SMALL}"),
    "fill": OwnKind(graphs.fill, "four connected variables, with not too many edges"),
    "chordal": OwnKind(graphs.chordal, "a cycle of four or more variables in its moral graph"),
    "judge": OwnKind(graphs.judge, _MOVABLE),
    "repair": OwnKind(graphs.repair, _MOVABLE),
    "message": OwnKind(tables.message, f"a clique with few neighbours, {_TABLES}"),
    "ready": OwnKind(graphs.ready, _TREE),
    "schedule": OwnKind(graphs.schedule, _TREE),
    "marginal": OwnKind(tables.marginal, f"a calibrated belief with {tables.SMALL}"),
    "update": OwnKind(tables.update, f"two neighbouring cliques {_TABLES}"),
    "stale": OwnKind(graphs.stale, _TREE),
    "max": OwnKind(tables.most_probable, f"neighbouring cliques {_TABLES}"),
}


def on_model(kind: str, level: int, draw: Draw, model: Model) -> Question:
    """The first on which a typical mistake shows, or else the first. A refusal says why."""
    if kind not in OWN_KINDS:
        raise PgmError("This kind is only set on made-up tables.")
    material, dull = Material(model), list[Question]()
    for _ in range(MOST_DRAWS):
        asked = OWN_KINDS[kind].draw(draw, level, material)
        if asked and _can_be_typed(asked := _finished(asked, model)):
            if not _is_dull(asked):
                return asked
            dull.append(asked)
        if len(dull) == MOST_DULL:
            break
    if not dull:
        raise PgmError(f"No part of it was found that suits. It takes {OWN_KINDS[kind].needs}.")
    return dull[0]


def _finished(asked: Question, model: Model) -> Question:
    parts = [replace(x, slack=SLACK) if isinstance(x, Numbers) else x for x in asked.parts]
    source = f"@i{{From {literal(model.info.title[:60] or 'your model')}.}}"
    return replace(asked, prompt=f"{source} {asked.prompt}", parts=parts)


def _can_be_typed(asked: Question) -> bool:
    """Names such as "A", "B" and "A, B" can make a list ambiguous."""
    return grade(asked, asked.answer()).outcome == "right"


def _is_dull(asked: Question) -> bool:
    tables = [part.key for part in asked.parts if isinstance(part, Numbers)]
    is_flat = any(len(set(map(figure, key))) == 1 for key in tables)
    shows = {mistake.name for mistake in asked.mistakes}
    return is_flat or bool(asked.traps and shows.isdisjoint(asked.traps))
