"""Answering the player. Its side of this exchange is described in player/types.js.

Every request carries the address, so a server that has never seen the visitor can answer it.
"""

import base64
import logging
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from time import monotonic, thread_time
from typing import Any

from pgm_blocks.content import Blocks, Notice
from pgm_blocks.controls import Change, File, Window
from pgm_core import PgmError
from pgm_lessons.cache import once
from pgm_lessons.course import page as course
from pgm_lessons.routes import ROUTES
from pgm_lessons.settings import parse_query, query_text
from pgm_lessons.visit import FigureVisit, Page, Visit, find_control
from pgm_ui.publishing import view as publishing
from pgm_ui.render.downloads import file_bytes
from pgm_ui.render.frames import Drawn, Painter, well_formed
from pgm_ui.render.html import render
from pgm_ui.shell.topbar import topbar

Reply = dict[str, Any]

REACH = 150  # the most frames on either side of the current one that the player holds
MOST_CHARACTERS = 500_000  # in the frames of one reply
SECONDS_WHILE_AWAITED, SECONDS_AHEAD = 0.005, 0.06  # for frames beyond the first

# This view builds pages, which no lesson may do, so it joins its page from here.
course.VIEWS["publish"] = course.Task("Publish", "Chapters as a site.", publishing.view)


@dataclass(frozen=True)
class Request:
    id: str | None = None
    query: str = ""
    location: str = ""
    figure: str = ""  # the route of the live figure that asks, if one does
    arrives: bool = False  # by a link, and not by the browser's Back
    key: str = ""  # of a control that was used
    value: object = None
    window: str = ""  # the key of the dialog that this control is in
    want: Iterable[int] = ()  # steps, the most urgent first


def reply(visit: Visit, route: str, request: Request) -> Reply:
    try:
        return _answer(visit, route, request)
    except PgmError as error:
        return {"refusal": well_formed(str(error))}
    except Exception:
        logging.getLogger(__name__).exception("Could not answer on /%s", route)
        return {"refusal": "PGM Lab has failed at this. The server's log says where."}


def _answer(visit: Visit, route: str, request: Request) -> Reply:
    if request.figure in ROUTES:
        visit, route = FigureVisit(memory=visit.memory), request.figure
    page = (visit.arrive if request.arrives else visit.open)(route, parse_query(request.query))
    if request.want and page.view.steps:  # or else the model has gone, with a restart
        return _frames(page, request.want, SECONDS_AHEAD)
    return _act(visit, page, request) if request.key else _page(page)


def _act(visit: Visit, page: Page, request: Request) -> Reply:
    blocks: Blocks = [topbar(page, request.location), *page.frame().body]
    if request.window and (dialog := find_control(blocks, request.window)):
        window = dialog.act(None)
        blocks = window.blocks if isinstance(window, Window) else ()
    control = find_control(blocks, request.key)
    match control.act(request.value) if control else None:
        case Change() as change:
            return _page(visit.apply(page, change)) | {"said": _html([change.say])}
        case File() as file:
            return {"file": (file.name, base64.b64encode(file_bytes(file)).decode())}
        case Window(title, inside):
            return {"window": (title, _html(inside))}
    return {}


def _page(page: Page) -> Reply:
    steps, s = page.view.steps, page.settings
    last = steps.last if steps else 0
    near = range(max(0, page.step - REACH), min(last, page.step + REACH) + 1)
    nearest_first = sorted(near, key=lambda step: abs(step - page.step - 0.25))
    head = {
        "query": query_text(s.query),
        "parameter": steps.name if steps else "",
        "step": page.step,
        "last": last,
        "notices": _html([*map(Notice, s.rejections + s.notices)]),
    }
    return {"page": head, **_frames(page, nearest_first, SECONDS_WHILE_AWAITED)}


def _frames(page: Page, steps: Iterable[int], seconds: float) -> Reply:
    """As many as there is time and room for. Visitors with the same settings share them."""
    painter, bar, identity = Painter(), topbar(page, ""), page.identity
    last, began = page.view.steps.last if page.view.steps else 0, thread_time()

    def draw(step: int) -> tuple[Drawn, bool]:
        frame = page.view.frame(step)
        return painter.draw([bar, *frame.body]), frame.waits

    frames, parts, deadline, size = {}, dict[str, str](), None, 0
    for step in (step for step in steps if 0 <= step <= last):
        drawn, waits = once((*identity, step), partial(draw, step)) if identity else draw(step)
        frames[step] = {"skeleton": drawn.skeleton, "waits": waits}
        size += sum(len(html) for name, html in drawn.parts.items() if name not in parts)
        parts |= drawn.parts
        deadline = deadline or monotonic() + seconds
        if monotonic() > deadline or size > MOST_CHARACTERS:
            break
    return {"frames": frames, "parts": parts, "seconds": thread_time() - began}


def _html(blocks: Blocks) -> str:
    return well_formed("".join(map(render, blocks)))
