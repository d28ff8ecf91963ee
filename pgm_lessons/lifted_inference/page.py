"""Lifted inference: queries to a parfactor model, at a cost that does not follow the population."""

from dataclasses import replace

from pgm_blocks.content import Blocks, Heading, Item, Row, note
from pgm_blocks.controls import Download, File, Link, Popover, Select, put
from pgm_blocks.frames import Frame, View
from pgm_core import Model, PgmError
from pgm_core.explain.lifted_query import Question
from pgm_core.formats import dump_parfactors
from pgm_lessons.cache import cached
from pgm_lessons.lifted_inference import choosing, growth, junction, meaning, runs, stepping
from pgm_lessons.lifted_inference import question as asking
from pgm_lessons.lifted_inference.picker import pick_parfactors
from pgm_lessons.lifted_inference.sources import Source
from pgm_lessons.settings import Settings
from pgm_lessons.shared.own_link import model_parameter
from pgm_lessons.shared.page import Thing, lesson_page, or_refusal, things_to_try

VIEWS = {
    "model": ("The model", meaning.view),
    "steps": ("Eliminate", stepping.view),
    "choose": ("Your turn", choosing.view),
    "cost": ("Cost", growth.cost),
    "answer": ("Answer", growth.answer),
    "tree": ("Junction tree", junction.view),
}
GROUND_LESSONS = {
    "variable-elimination": "Variable elimination",
    "message-passing": "Message passing",
    "hacp": "HACP",
}
THINGS = [
    Thing(
        "Ask about a million people",
        "Of 900 who were asked, 100 are sick. Which numbers depend on the population?",
        {
            "model": "epidemic",
            "size": "Person:1000000",
            "evidence": ["Sick(p2..p101):true", "Sick(p102..p901):false"],
        },
    ),
    Thing(
        "Find the way yourself",
        "No atom of Workshops can be summed out at first. Count people, or topics?",
        {"model": "workshops", "view": "choose", "size": "Person:1000"},
    ),
    Thing(
        "Meet a model that does not lift",
        "Friends of friends has to be grounded. With how many people is it refused?",
        {"model": "transitive", "view": "cost"},
    ),
]
BELOW = [things_to_try("lifted-inference", THINGS)]


def view(s: Settings) -> View:
    source, picker = pick_parfactors(s)
    labels = {name: label for name, (label, _) in VIEWS.items()}
    switch = s.select("View", "view", labels, "steps", ["step"], "switch")
    offers_z = switch.chosen in ("model", "steps", "choose")
    question = asking.in_address(s, source.model, offers_z)
    first, *others = _size_controls(s, question, switch.chosen) or [None]
    menus = [asking.query_menu(question, offers_z), asking.evidence_menu(question)]
    settings = [picker, *others, *menus]
    inner = or_refusal(lambda: _open(s, question, switch.chosen))

    def frame(step: int) -> Frame:
        """The population stays in reach of a refusal, since a smaller one may mend it."""
        made = or_refusal(lambda: _still(inner.frame(step))).frame(step)
        details = [*made.details, _elsewhere(source, question)]
        return replace(made, tools=[*made.tools, first], details=details)

    heading = Heading("Lifted inference", source.description)
    return lesson_page(heading, lambda: View(frame, inner.steps), settings, switch, below=BELOW)


def _open(s: Settings, question: Question, chosen: str) -> View:
    if not any(g.groundings for g in question.model.parfactors):
        raise PgmError("The model has no variables: no parfactor has any objects to stand for.")
    return VIEWS[chosen][1](s, question)


def _still(frame: Frame) -> View:
    return View(lambda _: frame)


def _size_controls(s: Settings, question: Question, chosen: str) -> Blocks:
    """The first stands beside the stepper. Where that moves a population, it says which one."""
    menus = asking.size_menus(question)
    found: list[Item] = [*menus.values()]
    if chosen in ("cost", "answer") and menus:
        name, names = growth.varied(s, question), {x: x for x in menus}
        vary = Select("vary", "Grow", names, name, lambda x: put(vary=x, step=None))
        found = [vary if len(menus) > 1 else None, *(m for x, m in menus.items() if x != name)]
    return [found[0], Popover("Sizes", found[1:])] if len(found) > 2 else found


def _elsewhere(source: Source, question: Question) -> Row:
    def file() -> File:
        if not question.sizes:
            return File("model.blog", source.text)
        return File("model.blog", dump_parfactors(question.model).text)

    save = Download("save_blog", "This model as .blog", file)
    if not (name := _ground_link(question, source.title)):
        return Row([save, note("With fewer objects, it also opens ground in the other lessons.")])
    links = [Link(title, route, {"model": name}) for route, title in GROUND_LESSONS.items()]
    return Row([save, "Open it ground in", *links], "elsewhere")


@cached
def _ground_link(question: Question, title: str) -> str | None:
    try:
        model = runs.ground(question)
    except PgmError:
        return None
    if model is None:
        return None
    info = replace(model.info, title=f"{title}, ground")
    return model_parameter(Model(model.factors, model.variables, info=info))
