"""Recording a practice question and the next few, with what grading.js needs to check them."""

from collections.abc import Iterable
from functools import partial
from itertools import product
from typing import Any

import networkx as nx

from pgm_blocks.content import Item, walk
from pgm_blocks.controls import Button, Field, Link, Select
from pgm_core import PgmError
from pgm_core.inference.passing.state import Progress
from pgm_lessons.practice.answering import SIGNS, Work, feedback
from pgm_lessons.practice.questions import FIRST, on_model
from pgm_lessons.settings import Settings, changed
from pgm_lessons.shared.choices import in_address
from pgm_practice import structures
from pgm_practice.catalogue import SEEDS
from pgm_practice.catalogue import Item as QuestionName
from pgm_practice.exercise import Question
from pgm_practice.grading import Verdict
from pgm_practice.numeric import Numbers
from pgm_practice.part import Check, Part
from pgm_ui.render.html import render
from pgm_ui.static.choices import rebuilt
from pgm_ui.static.reel import Json, Reel, action
from pgm_ui.static.target import Target, in_app

QUESTIONS = 5  # Next goes round these
HELPS = [None, "hint", "solution"]
REMARK = "REMARK"  # stands in a verdict for the grader's own words
_FORMS = ["Choice", "Messages", "Edges", "Partition", "Sets"]  # subclasses first


def record_exercise(reel: Reel, target: Target, app: str) -> None:
    """A run for each question and each kind of help, starting from the link's."""
    s = Settings(target.query, target.memory)
    choice = in_address(s) if s.get("model") else None
    kind, level = s.get("kind") or FIRST.kind, s.whole_number("level", FIRST.level)
    first = HELPS.index(s.get("help"))
    helps = HELPS[first:] + HELPS[:first]
    for n, k in product(range(QUESTIONS), range(len(helps))):
        seed = (s.whole_number("seed", FIRST.seed) + n) % SEEDS
        body = target.figure(changed(target.query, {"seed": seed, "help": helps[k]})).frame().body
        moves = {
            action("help", None): {"run": n * len(helps) + (k + 1) % len(helps)},
            action("another", None): {"run": (n + 1) % QUESTIONS * len(helps) + helps.index(None)},
        }
        frame = reel.frame(reel.draw(rebuilt(body, partial(_kept, app))), False, moves)
        run = {"parameter": "", "last": 0, "notices": "", "frames": {0: frame}}
        run["question"] = n * len(helps)
        if k == 0:
            boxes = [x.key for x in walk(body) if isinstance(x, Field | Select)]
            asked = on_model(QuestionName(kind, level, seed), choice.model if choice else None)
            if isinstance(asked, str):
                raise PgmError(f"Seed {seed} gives no question on this model. {asked}")
            run["exercise"] = exercise(asked) | {"boxes": boxes}
        reel.runs.append(run)


def exercise(question: Question) -> Json:
    """See `Exercise` in grading.js."""
    told = partial(_told, question)
    remarked = [Check(remark=REMARK)]
    return {
        "parts": [_part(question, part) for part in question.parts],
        "signs": SIGNS,
        "right": told(Verdict("right", [])),
        "unreadable": told(Verdict("unreadable", remarked)),
        "wrong": told(Verdict("wrong", remarked)),
        "unexplained": told(Verdict("wrong", [])),
        "mistakes": [told(Verdict("wrong", [], mistake)) for mistake in question.mistakes],
    }


def _kept(app: str, block: Item) -> Item:
    if isinstance(block, Link):
        return in_app(app, block.label, block.route, block.params)
    is_dead = isinstance(block, Button) and block.key not in ("check", "help", "another")
    return None if is_dead else block


def _told(question: Question, verdict: Verdict) -> str:
    said = feedback(question, Work("", graded=Work("").answer(question), verdict=verdict))
    return render(said)


def _part(question: Question, part: Part[Any]) -> Json:
    """Mistakes go by their place among the question's. The others have -1."""
    order = {mistake: k for k, mistake in enumerate(question.mistakes)}
    return _form(part) | {
        "fields": len(part.fields),
        "names": [*getattr(part, "names", ())],
        "key": _plain(part.key),
        "mistakes": [(order.get(m, -1), _plain(value)) for m, value in part.mistakes.items()],
    }


def _form(part: Part[Any]) -> Json:
    match part:
        case Numbers():
            return {"form": "Numbers", "slack": part.slack, "mayNormalise": part.may_normalise}
        case structures.Links(directed=False):
            return {"form": "Tree", "trees": [t for t in _trees(part.names) if not part.judge(t)]}
        case structures.Links(judge=partial(args=(Progress() as begun, wanted))):
            rule = {"neighbours": begun.tree.neighbours, "sent": sorted(begun.informed)}
            return {"form": "Schedule", "wanted": wanted, **rule}
        case structures.Names():
            return {
                "form": "Names",
                "shown": {x: part.written(frozenset([x]))[0] for x in part.names},
            }
    return {"form": next(name for name in _FORMS if isinstance(part, getattr(structures, name)))}


def _trees(names: Iterable[str]) -> Iterable[list[tuple[int, int]]]:
    """Every tree on these few cliques, so that the browser needs no judge."""
    ids = sorted(map(int, names))
    for code in product(range(len(ids)), repeat=len(ids) - 2):
        yield sorted((ids[min(e)], ids[max(e)]) for e in nx.from_prufer_sequence(code).edges)


def _plain(value: object) -> Any:
    if isinstance(value, frozenset):  # in the order of JavaScript's sort
        return sorted(map(_plain, value), key=lambda x: x if isinstance(x, str) else ",".join(x))
    return [*map(_plain, value)] if isinstance(value, list | tuple) else value
