"""The student chooses each operation. One that is not allowed is explained, and changes nothing."""

from functools import partial
from itertools import islice

from pgm_blocks.content import Caption, Columns, Item, Panel, Row, Sentence, Stack
from pgm_blocks.controls import Button, Change, Select
from pgm_blocks.frames import View, still
from pgm_blocks.text import bold, literal, plural, remark, verdict
from pgm_core import PgmError
from pgm_core.errors import LimitError
from pgm_core.explain.lifted_query import Question
from pgm_core.parfactors.elimination import Trace
from pgm_core.parfactors.options import Option, options
from pgm_lessons.cache import cached
from pgm_lessons.lifted_inference import runs, scene, stepping
from pgm_lessons.lifted_inference.question import asked
from pgm_lessons.settings import Settings
from pgm_lessons.shared.moves import Moves

MOST_BUTTONS, MOST_OPTIONS, MOST_MOVES = 12, 150, 200


def view(s: Settings, question: Question) -> View:
    titles = _valid(s, question)
    trace, moves = _run(question, titles), Moves(s, "do", ("size", "query", "evidence"))
    offered, done = _options(trace), len(titles)

    def choose(title: str) -> Change:
        option = offered[title]
        try:
            if not option.step:
                raise PgmError(option.reason)
            _run(question, (*titles, title))
        except PgmError as error:
            why = f"{bold(title + '?')} {literal(error)}"
            return Change(say=Sentence(why, verdict(False, "Not allowed")))
        return moves.make(do=[*titles, title])

    def hint() -> Change:
        try:
            step = next(trace.end.steps())
        except LimitError as error:
            return Change(say=Sentence(literal(error), remark("Undo, or choose fewer objects")))
        return Change(say=Sentence(f"Try {bold(step.title)}. {literal(step.why)}", remark("Hint")))

    right: Item
    if trace.end.is_finished:
        sentence, work = stepping.finished(question, trace), scene.answer(question, trace)
        right = _score(question, trace)
    else:
        left = "only the query" if question.query else "no atom"
        opening = f"Reach {bold(asked(question))}: choose operations until {left} is left."
        sentence = stepping.said(trace.steps[-1]) if done else Sentence(opening)
        work = scene.tables(trace.steps[-1]) if done else scene.given(trace.start.parfactors)
        menu: Item = Select("operation", "Operation", {x: x for x in offered}, None, choose)
        if len(offered) <= MOST_BUTTONS:
            menu = Row([Button(x, literal(x), partial(choose, x)) for x in offered], "operations")
        right = Panel([Caption("What next? Only some of these are allowed"), menu])
    tools = [
        moves.undo_button(),
        Button("restart", "Start again", partial(moves.make, do=None) if done else None, "restart"),
        Button("hint", "Hint", None if trace.end.is_finished else hint, "hint"),
    ]
    graph = scene.parfactor_graph(trace, done, scene.PANEL)
    body = Stack([sentence, Columns([graph, right]), work], "lifted")
    return still([body], tools=tools, details=[stepping.history(trace, done)])


def _valid(s: Settings, question: Question) -> tuple[str, ...]:
    """The operations in the address, if each of them applies."""
    titles = tuple(s.get_list("do") or ())
    _run(question, ())  # a fault in the question is none of theirs
    try:
        for k in range(len(titles)):
            _run(question, titles[: k + 1])
    except PgmError as error:
        s.reject("do", str(error))
        return ()
    return titles


@cached
def _run(question: Question, titles: tuple[str, ...]) -> Trace:
    if not titles:
        return Trace(question.start(), ())
    if len(titles) > MOST_MOVES:
        raise LimitError(f"At most {MOST_MOVES} operations can be chosen by hand.")
    before = _run(question, titles[:-1])
    option = _options(before).get(titles[-1])
    if not option or not option.step:
        raise PgmError(f"{titles[-1][:80]} does not apply at step {len(titles)}.")
    return runs.with_tables(Trace(before.start, (*before.steps, option.step)))


def _options(trace: Trace) -> dict[str, Option]:
    return {option.title: option for option in islice(options(trace.end), MOST_OPTIONS)}


def _score(question: Question, trace: Trace) -> Panel:
    try:
        ours = question.start().trace()
    except LimitError:
        return Panel([Caption("Finished"), "You found a way where the algorithm finds none."])
    yours, its = (
        f"{plural(len(t.steps), 'operation')} and **{t.entries:,} entries**" for t in (trace, ours)
    )
    text = f"You took {yours}. The algorithm takes {its}. Every order gives the same answer."
    return Panel([Caption("Finished"), text])
