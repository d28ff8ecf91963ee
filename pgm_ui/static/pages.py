"""The HTML around the player, and one view as a single file."""

import json
from functools import cache

import htpy as h
from markupsafe import Markup

from pgm_blocks.content import Blocks, Row
from pgm_blocks.controls import Button, Dialog, Link, put
from pgm_lessons.shared.glossary import glossary
from pgm_ui.render.html import render
from pgm_ui.static import assets
from pgm_ui.static.recording import USUAL, Budget, record
from pgm_ui.static.reel import Json
from pgm_ui.static.target import Target, in_app

# It runs before anything is drawn, so that a page does not flash in the other theme.
_THEME = 'try { document.documentElement.dataset.theme = localStorage["pgm-theme"] ?? "" } catch {}'


def single_file(target: Target, app: str = "", budget: Budget = USUAL, cell: bool = False) -> bytes:
    """In a notebook's cell it has no bar, and sets the height of its frame."""
    recording = record(target, app, budget)
    held = assets.packed("view", recording.text) + (
        _vis() if "data-graph" in recording.text else ""
    )
    loaded = [
        h.style[Markup(assets.style(recording.signs))],
        h.script[Markup(held + shared_script().replace("</", "<\\/"))],
    ]
    return view_page(target, "view", app, loaded, None if cell else h.b["PGM Lab"])


def view_page(target: Target, recording: str, app: str, loaded: h.Node, place: h.Node) -> bytes:
    heading, link = target.heading(), in_app(app, "Open in the app", target.route, target.query)
    present = Button("present", "Present", put, "present")
    top: Blocks = [topbar(link, present) if place else None, Row([heading], "settings")]
    setup = {"recording": recording, "step": target.figure().step, "top": "".join(map(render, top))}
    needs = h.noscript["This page needs JavaScript."]
    return page(heading.title, loaded, place, needs, setup)


def topbar(link: Link | None = None, present: Button | None = None) -> Row:
    return Row([link, Dialog("glossary", "Glossary", "book", glossary), present], "topbar")


def page(title: str, loaded: h.Node, place: h.Node, content: h.Node, setup: Json) -> bytes:
    """`place` stands at the left of the bar. See `Setup` in main.js."""
    head = h.head[
        h.meta(charset="utf-8"),
        h.meta(name="viewport", content="width=device-width, initial-scale=1"),
        h.title[title],
        h.link(rel="icon", href="data:,"),
        h.script[Markup(_THEME)],
        loaded,
    ]
    theme = h.button(".theme", type="button", title="Light or dark", aria_label="Light or dark")
    bar = h.nav(".site-bar")[place, theme["◐"]] if place else None
    main = h.main(data_setup=json.dumps(setup))[h.div(".pgm")[h.div(".sheet")[content]]]
    body = h.body(class_=None if place else "cell")[bar, main]
    return str(h.html(lang="en")[head, body]).encode(errors="replace")


def shared_script() -> str:
    """The player, and the glossary that it opens."""
    title, blocks = glossary()
    window = json.dumps([title, "".join(map(render, blocks))])
    return assets.packed("glossary", window) + assets.script()


@cache
def _vis() -> str:
    return assets.packed("vis", assets.vis())
