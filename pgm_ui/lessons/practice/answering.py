"""The boxes for an answer, and what the grader made of it."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from pgm_practice import grade
from pgm_practice.exercise import Answer, Question
from pgm_practice.grading import Verdict
from pgm_practice.numeric import Numbers
from pgm_practice.part import Check, Part
from pgm_practice.structures import Choice
from pgm_ui.export.markup import plain
from pgm_ui.lessons.practice.content import html
from pgm_ui.text import code, escape


@dataclass
class Work:
    """A visitor's work on one question."""

    name: str  # for its widgets' keys
    answer: Answer | None = None
    verdict: Verdict | None = None
    wrong: int = 0
    solved: bool = False
    shown: bool = False  # whether the solution was opened before it was solved

    @property
    def tried(self) -> bool:
        return self.solved or self.wrong > 0

    def key(self, part: int, box: int) -> str:
        return f"answer_{self.name}_{part}_{box}"

    def check(self, question: Question) -> None:
        """The callback of the form's Check button."""
        answer = [
            [st.session_state.get(self.key(p, k)) or "" for k in range(len(part.fields))]
            for p, part in enumerate(question.parts)
        ]
        if answer != self.answer:
            self.answer, self.verdict = answer, grade(question, answer)
            self.wrong += self.verdict.outcome == "wrong" and not self.solved
            self.solved |= self.verdict.outcome == "right"


def show_boxes(question: Question, work: Work) -> None:
    """Inside a form. A box that is wrong gets ✗ before its label, and one that is unread gets ?."""
    for p, part in enumerate(question.parts):
        check = work.verdict.checks[p] if work.verdict else Check()
        signs = dict.fromkeys(check.wrong, "✗ ") | dict.fromkeys(check.unreadable, "? ")
        if work.verdict and work.verdict.outcome != "unreadable":
            signs = dict.fromkeys(range(len(part.fields)), "✓ ") | signs
        texts = work.answer[p] if work.answer else [""] * len(part.fields)
        if len(part.fields) == 1:
            _one_box(part, signs.get(0, ""), texts[0], work.key(p, 0))
            continue
        st.html(f'<p class="asked">{html(part.label)}</p>')
        across = next((n for n in (4, 6, 3) if len(texts) % n == 0), 4)
        with st.container(key=f"cells{across}_{p}"):
            for k, name in enumerate(part.fields):
                label = name if name.replace(" ", "").isalnum() else code(name)
                _text_box(signs.get(k, "") + label, texts[k], work.key(p, k))


def show_feedback(question: Question, work: Work) -> None:
    look, title, text = "", "", "Enter checks your answer."
    if any(isinstance(part, Numbers) for part in question.parts):
        text += " Fractions such as 1/3, decimal commas and rounding are fine."
    if verdict := work.verdict:
        remarks = escape(" ".join(dict.fromkeys(check.remark for check in verdict.checks)).strip())
        if verdict.outcome == "right":
            look, title, text = "good", "✓ Right.", "Next draws another question."
        elif verdict.outcome == "unreadable":
            look, title, text = "unread", "? Not checked yet.", f"{remarks} This is not counted."
        elif mistake := verdict.mistake:
            look, title, text = "bad", f"✗ {mistake.title}.", html(mistake.explanation)
        else:
            look, title, text = "bad", "✗ Not yet.", remarks or "Look again at what is marked ✗."
    st.html(f'<div class="feedback {look}" role="status"><b>{title}</b> {text}</div>')


def _one_box(part: Part[Any], sign: str, text: str, key: str) -> None:
    label = sign + plain(html(part.label))
    if isinstance(part, Choice):
        index = part.names.index(text) if text else None
        st.radio(label, part.names, index, key=key, horizontal=len(part.names) > 4)
    elif isinstance(part, Numbers):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.html(f'<p class="asked">{sign}{html(part.label)} =</p>', width=150)
            _text_box(label, text, key, label_visibility="collapsed", width=170)
    else:
        _text_box(label, text, key, placeholder=part.example)


def _text_box(label: str, text: str, key: str, **options: Any) -> None:
    st.text_input(label, text, key=key, autocomplete="off", **options)
