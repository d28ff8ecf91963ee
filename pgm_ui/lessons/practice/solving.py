"""One question: choosing it, answering it, and getting help."""

from functools import lru_cache

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pgm_practice import KINDS, LEVELS, question
from pgm_practice.catalogue import SEEDS, Item
from pgm_practice.exercise import Question
from pgm_practice.numeric import Numbers
from pgm_practice.structures import Links
from pgm_ui import blocks, navigation, url
from pgm_ui.lessons.practice import answering, content, progress
from pgm_ui.lessons.practice.answering import Work
from pgm_ui.own_link import model_parameter

FIRST = Item("message", 1, 1)
FEW_BOXES = 4
LEVEL_NAMES = {str(level): name for level, name in LEVELS.items()}

cached_question = lru_cache(maxsize=256)(question)


def choose(kinds: DeltaGenerator, levels: DeltaGenerator, seeds: DeltaGenerator) -> Item:
    with kinds:
        titles = {name: f"{kind.topic}: {kind.title}" for name, kind in KINDS.items()}
        kind = url.select("Exercise", "kind", titles, FIRST.kind, resets=["help"])
    with levels:
        level = url.select("Level", "level", LEVEL_NAMES, str(FIRST.level), resets=["help"])
    with seeds:
        return Item(kind, int(level), enter_seed())


def enter_seed() -> int:
    seed = url.whole_number("seed", FIRST.seed)
    binding = url.bound("seed", seed, lambda new: url.put(seed=new, help=None))
    st.number_input("Seed", 0, SEEDS - 1, **binding)
    return seed


def show(item: Item) -> None:
    asked, work = cached_question(*item), progress.work_on(item)
    given = url.one_of("help", ["hint", "solution"], "")
    work.shown |= given == "solution" and not work.solved
    left, right = st.columns(2)
    with (problem := blocks.panel(left, "question", KINDS[item.kind].title)):
        content.show([asked.prompt, *asked.given], "given")
    with (answer := blocks.panel(right, "answer")):
        with st.form("answer", border=False):
            answering.show_boxes(asked, work)
            _show_buttons(item, asked, work, given)
        answering.show_feedback(asked, work)
        if given == "hint":
            st.html(f'<div class="callout"><b>Hint.</b> {content.html(asked.hint)}</div>')
        if given == "solution" or work.solved:
            show_lesson_link(asked)
    if given == "solution":
        boxes = sum(len(part.fields) for part in asked.parts)
        with answer if boxes <= FEW_BOXES and len(asked.given) > 1 else problem:  # the shorter one
            st.html('<div class="panel-title solution"><h2>Worked solution</h2></div>')
            content.show([*asked.solution, answer_text(asked)], "worked")
    progress.show()


def answer_text(asked: Question) -> str:
    """The key in a sentence."""
    said = []
    for part, texts in zip(asked.parts, asked.answer(), strict=True):
        sign = (
            " ="
            if isinstance(part, Numbers)
            else ", for example:"
            if isinstance(part, Links)
            else ":"
        )
        said.append(f"{part.label}{sign} **{', '.join(texts)}**.")
    return " ".join(said)


def show_lesson_link(asked: Question) -> None:
    if asked.lesson:
        route, parameters, model = asked.lesson
        carried = model_parameter(model) if model else None
        label = f"Open this problem in the lesson {navigation.ROUTES[route]}"
        navigation.link(route, label, {**({"model": carried} if carried else {}), **parameters})


def _show_buttons(item: Item, asked: Question, work: Work, given: str) -> None:
    """Enter presses the first."""
    with st.container(horizontal=True, gap="xsmall", key="actions"):
        st.form_submit_button(
            "Check",
            key="check",
            type="secondary" if work.solved else "primary",
            on_click=work.check,
            args=(asked,),
        )
        more = {"": "hint", "hint": "solution"}.get(given)
        st.form_submit_button(
            more.capitalize() if more else "Hide solution",
            key="help",
            icon=":material/lightbulb:",
            on_click=lambda: url.put(help=more),
        )
        following = item._replace(seed=(item.seed + 1) % SEEDS)
        st.form_submit_button(
            "Next",
            key="another",
            icon=":material/chevron_right:",
            type="primary" if work.solved else "secondary",
            on_click=lambda: url.put(**following._asdict(), help=None),
        )
