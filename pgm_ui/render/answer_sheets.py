"""A homework sheet: the printable page, with a script that turns its blanks into boxes."""

import json
from pathlib import Path

import htpy as h
from markupsafe import Markup

from pgm_lessons.course.homework.sheets import AnswerSheet
from pgm_ui.render.documents import document_html

_STYLE, _SCRIPT = (
    Markup(Path(__file__).with_name(f"answer-sheet.{suffix}").read_text(encoding="utf-8"))
    for suffix in ("css", "js")
)


def sheet_html(sheet: AnswerSheet) -> str:
    bar = h.footer(hidden=True, data_form=json.dumps(sheet.form))[
        h.button("#save", type="button")["Save answers to hand in"],
        h.button("#open", type="button")["Open saved answers"],
        h.input(type="file", hidden=True),
        h.p(role="status"),
    ]
    advice = h.noscript[h.p["To type your answers, download this file and open it in a browser."]]
    more = h.fragment[advice, bar, h.script(type="module")[_SCRIPT]]
    head, _, body = document_html(sheet).partition("</head>")
    body, _, end = body.partition("</body>")
    return f"{head}{h.style[_STYLE]}</head>{body}{more}</body>{end}"
