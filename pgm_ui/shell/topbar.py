"""The tools at the top right of every page. Their windows are made only when opened."""

from collections.abc import Iterator

import htpy as h

from pgm_blocks.content import Code, Item, Notice, Row, Stack, Text, Title, note
from pgm_blocks.controls import Button, Dialog, Download, File, Link, Window, put
from pgm_blocks.text import plural, span, verdict
from pgm_core.formats import lab_json
from pgm_lessons.chapters.catalogue import chapter_on
from pgm_lessons.limits import LINK_BYTES
from pgm_lessons.routes import ROUTES
from pgm_lessons.settings import changed, query_text
from pgm_lessons.shared.choices import UPLOAD, owned
from pgm_lessons.shared.glossary import glossary
from pgm_lessons.visit import MODES, Page
from pgm_ui.render.downloads import offers
from pgm_ui.static.pages import single_file
from pgm_ui.static.recording import MOST_STEPS
from pgm_ui.static.target import RECORDED, Target

_KINDS = {"handout": "The whole run", "graph": "Graphs", "chart": "Charts", "table": "Tables"}


def topbar(page: Page, location: str) -> Row | None:
    """The location is the page's address without its parameters."""
    if page.kind == "figure":
        return None
    look_up = Dialog("glossary", "Glossary", "book", glossary)
    copy = Dialog("copy_link", "Copy link", "link", lambda: _links(page, location))
    if page.kind == "chapter":
        return Row([Link("Open the tool", page.route), look_up, copy], "topbar")
    chapter = chapter_on(page.route, page.settings.get("view"))
    tools = [
        chapter.link("Read the chapter") if chapter else None,
        look_up,
        Dialog("download", "Download", "download", lambda: Window("Download", [*_files(page)])),
        copy,
        Button("present", "Present", lambda: put(present=1), "present"),  # see presenting.js
    ]
    return Row(tools, "topbar")


def _files(page: Page) -> Iterator[Item]:
    found = list(enumerate(offers(page.frame().body)))
    yield from _as_a_page(page)
    if not found:
        yield note("This view has no graph, chart or table yet.")
        return
    yield note(
        "As at this step, on white. Tables come with all their rows. "
        "TikZ and LaTeX files compile with pdflatex, and mark the part to paste into slides."
    )
    for kind, title in _KINDS.items():
        rows = []
        for k, offer in found:
            if offer.kind == kind:
                about = Stack([f"**{offer.title}**", note(offer.detail)])
                files = [Download(f"save_{k}_{f.label}", f.label, f.make, "") for f in offer.files]
                rows.append(Row([about, *files], "offer"))
        if rows:
            yield from (Title(title, 3), *rows)


def _as_a_page(page: Page) -> Iterator[Item]:
    steps = page.view.steps
    if not steps or page.route not in RECORDED:
        return
    query = changed(page.settings.query, dict.fromkeys(MODES))
    target = Target(page.route, query, page.settings.memory)
    fits, count = steps.last < MOST_STEPS, plural(steps.last + 1, "step")
    detail = f"Its {count} and the player in one file that works offline. Mail it, or embed it."
    if not fits:
        detail = f"**It has {count}; the limit is {MOST_STEPS:,}.**"

    def make() -> File:
        return File(f"{page.route}.html", single_file(target))

    save = Download("save_view", "Web page", make if fits else None, "")
    yield Row([Stack(["**This view, to step through**", note(detail)]), save], "offer")


def _links(page: Page, location: str) -> Window:
    def address(**more: str | None) -> str:
        query = query_text({**page.settings.query, "present": None, **more})
        return f"{location}?{query}" if query else location

    frame = h.iframe(src=address(embed="true"), title=ROUTES[page.route], width="100%", height=780)
    blocks = [
        Text(verdict(True, "The link is on your clipboard"), "if-copied"),
        *_what_the_link_lacks(page),
        Code(address(), "text"),
        *_without_help(page, address(help=None)),
        f"**To embed it in a course page** {span('small', 'click to copy')}",
        Code("".join(frame.iter_chunks()), "text"),
        note("Both open for anyone who can reach this server."),
    ]
    return Window("Link to this view", blocks)


def _without_help(page: Page, address: str) -> Iterator[Item]:
    if page.route == "practice" and (shown := page.settings.get("help")):
        yield Notice(f"That link opens with the {shown} showing. For the question alone, use this:")
        yield Code(address, "text")


def _what_the_link_lacks(page: Page) -> Iterator[Item]:
    name = page.settings.get("model")
    own = next((c for c in owned(page.settings) if name in (UPLOAD, c.name)), None)
    if own and own.needs_file:
        yield Notice(
            f"Your model is larger than the {LINK_BYTES // 1000} KB that a link can carry. Send "
            "its file along: whoever opens the link is asked for it, and then sees this view."
        )
        yield Download(
            "save_model",
            "Download the model",
            lambda: File("model.json", lab_json.write(own.model)),
        )
