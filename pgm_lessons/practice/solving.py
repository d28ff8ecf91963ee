"""One question: choosing it, answering it, and getting help."""

from dataclasses import replace
from functools import partial
from typing import TypeVar

from pgm_blocks.content import Block, Columns, Notice, Panel, Row, Stack, Text, Title, Tracked
from pgm_blocks.controls import Button, Change, Link, Select, Value, WholeNumber, put
from pgm_blocks.frames import View, still
from pgm_lessons.practice import answering
from pgm_lessons.practice.answering import Work
from pgm_lessons.practice.placing import placed
from pgm_lessons.practice.progress import facts_of, overview
from pgm_lessons.practice.questions import FIRST, LEVEL_NAMES, answer_text, on_model
from pgm_lessons.practice.teaching import chapter_link
from pgm_lessons.routes import ROUTES
from pgm_lessons.settings import Settings
from pgm_lessons.shared.choices import Choice
from pgm_lessons.shared.own_link import model_parameter
from pgm_practice import KINDS
from pgm_practice.catalogue import SEEDS, Item
from pgm_practice.exercise import Lesson, Question

Setting = TypeVar("Setting", Select, WholeNumber)

SUBTITLE = "Work it by hand, and have it checked. Each seed is another question."
TITLES = {name: f"{kind.topic}: {kind.title}" for name, kind in KINDS.items()}
# The help on the screen -> the button's label, and the help that it leads to.
HELP = {"": ("Hint", "hint"), "hint": ("Solution", "solution"), "solution": ("Hide solution", None)}
FEW_BOXES = 4


def view(s: Settings, switch: Select, choice: Choice | None, picker: Row) -> View:
    kind = s.select("Exercise", "kind", TITLES, FIRST.kind, resets=["help"])
    level = s.select("Level", "level", LEVEL_NAMES, str(FIRST.level), resets=["help"])
    seed = s.seed(FIRST.seed, resets=["help"])
    item = Item(kind.chosen, int(level.chosen), seed.value)
    helped = s.one_of("help", ["hint", "solution"], "")
    asked = on_model(item, choice.model if choice else None)
    details = [chapter_link(item.kind), overview()]
    if isinstance(asked, str):
        instead = Button("made_up", "Use made-up tables", partial(put, model=None), primary=True)
        body = [
            Notice(f"This exercise cannot be set on this model. {asked}", "error"),
            Row([instead]),
        ]
        return still(body, [kind, level, seed, picker, switch], details=details)

    facts = facts_of(item, choice)
    works: dict[str, Work] = s.recall("works", dict) or {}
    work = works.get(facts["name"]) or Work(facts["name"])

    def keep(new: Work, **params: Value) -> Change:
        return Change(params, remember={"works": {**works, work.name: new}})

    def keeping_work(setting: Setting) -> Setting:
        return replace(setting, on_change=lambda new: keep(work, **setting.on_change(new).params))

    label, more = HELP[helped]
    following = item._replace(seed=(item.seed + 1) % SEEDS)._asdict()
    buttons = [
        Button("check", "Check", lambda: keep(work.checked(asked)), primary=not work.solved),
        Button("help", label, lambda: keep(work, help=more), "hint"),
        Button("another", "Next", lambda: keep(work, **following, help=None), "next", work.solved),
    ]
    problem: list[Block | None] = [
        Stack([answering.content([asked.prompt, *asked.given])], "reveal")
    ]
    answer: list[Block | None] = [
        answering.boxes(asked, work, keep),
        Row(buttons),
        answering.feedback(asked, work),
    ]
    if helped == "hint":
        answer.append(Text(f"**Hint.** {asked.hint}", "callout reveal"))
    if asked.lesson and (helped == "solution" or work.solved):
        answer.append(_link_to(asked.lesson, choice))
    if helped == "solution":
        worked = answering.content([*asked.solution, answer_text(asked)], "worked")
        shorter = answer if _is_answer_shorter(asked) else problem
        shorter.append(Stack([Title("Worked solution"), worked], "solution reveal"))
    answer.append(Tracked([], "of-question", facts))
    panels = [Panel(problem, "question", KINDS[item.kind].title), Panel(answer, "answer")]
    settings = [keeping_work(kind), keeping_work(level), keeping_work(seed), picker]
    return still([Columns(panels)], [*settings, keeping_work(switch)], details=details)


def _is_answer_shorter(asked: Question) -> bool:
    """Whether a few boxes stand beside a question that gives more than one row of things."""
    boxes = sum(len(part.fields) for part in asked.parts)
    return boxes <= FEW_BOXES and len(placed(asked.given, "given_graph")) > 1


def _link_to(lesson: Lesson, choice: Choice | None) -> Link | None:
    """Unless the question's part of a model is too large for a link."""
    model = None
    if choice and lesson.model is choice.model:
        model = choice.name
    elif lesson.model and not (model := model_parameter(lesson.model)):
        return None
    label = f"Open this problem in the {ROUTES[lesson.route]} tool"
    return Link(label, lesson.route, {"model": model, **lesson.parameters})
