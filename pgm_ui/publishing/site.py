"""The files of a site: a page for each chapter and each view, and what they share."""

from collections.abc import Sequence
from urllib.parse import quote

import htpy as h
from markupsafe import Markup

from pgm_blocks.content import Row, Tracked, note
from pgm_blocks.controls import Link
from pgm_blocks.text import literal, plural
from pgm_core import PgmError
from pgm_lessons.chapters.catalogue import WORDS_A_MINUTE
from pgm_ui.publishing.articles import Article, read_article
from pgm_ui.publishing.drawing import drawn_views
from pgm_ui.publishing.linking import Linker
from pgm_ui.publishing.sources import Source
from pgm_ui.render.html import render
from pgm_ui.static import assets
from pgm_ui.static.pages import page, shared_script, topbar, view_page
from pgm_ui.static.target import app_address, in_app

CONTENTS = "index.html"
SHARED = "pgm-lab"  # the folder in which unpacking.js and host.js look
MOST_FAULTS = 20  # in a message

_LOADED = [
    h.link(rel="stylesheet", href=f"{SHARED}/style.css"),
    h.script(src=f"{SHARED}/player.js"),
]


def build_site(source: Source, app: str = "", cores: int = 1) -> dict[str, bytes]:
    """Every link is checked before the slow part begins."""
    app = app_address(app)
    linker = Linker(source, app)
    index, *articles = (read_article(text, linker) for text in (source.index, *source.chapters))
    if faults := [fault for article in (index, *articles) for fault in article.faults]:
        more = [f"And {len(faults) - MOST_FAULTS:,} more."] if faults[MOST_FAULTS:] else []
        raise PgmError("\n".join(["Nothing was published.", *faults[:MOST_FAULTS], *more]))

    place = [h.a(href=CONTENTS)["Contents"], h.span[index.title]]
    tools = render(topbar(in_app(app, "Open the app", "home", {})))

    def text_page(article: Article, inside: h.Node) -> bytes:
        content: h.Node = [tools, h.div(".stack.chapter")[inside]]
        return page(article.title, _LOADED, place, content, {})

    # Courses on one web space share the browser's storage.
    names = [f"{index.title}/{article.text.page}" for article in articles]
    front = [index.html, _contents(articles), _progress(articles, names)]
    files = {CONTENTS: text_page(index, front), **linker.files}
    for k, article in enumerate(articles):
        files[article.text.page] = text_page(article, _chapter(articles, k, names[k]))

    signs = assets.maths_signs("".join(x for article in (index, *articles) for x in article.html))
    for name, drawn in drawn_views(linker.views, app, cores).items():
        signs |= drawn.signs
        files[f"{SHARED}/{name}.js"] = drawn.script
        files[f"{name}.html"] = view_page(linker.views[name].target, name, app, _LOADED, place)
    shared = {"style.css": assets.style(signs), "player.js": shared_script()}
    shared["vis-network.js"] = assets.vis()
    return files | {f"{SHARED}/{name}": text.encode() for name, text in shared.items()}


def _chapter(articles: Sequence[Article], k: int, name: str) -> h.Node:
    onward = [
        Link(f"@small{{{word}}} {literal(articles[at].title)}", articles[at].text.page)
        for word, at in (("Next chapter", k + 1), ("Previous chapter", k - 1))
        if 0 <= at < len(articles)
    ]
    about = note(f"Chapter {k + 1} of {len(articles)} · {_length(articles[k])}")
    end = Tracked([], "of-chapter", {"name": name})
    return [render(about), articles[k].html, render(end), render(Row(onward, "onward"))]


def _progress(articles: Sequence[Article], names: Sequence[str]) -> h.Node:
    path = [
        {"name": name, "title": f"chapter {k}: {x.title}", "href": quote(x.text.page), "kinds": []}
        for k, (name, x) in enumerate(zip(names, articles, strict=True), start=1)
    ]
    return render(Tracked([], "overview in-full", {"chapters": path, "kinds": {}}))


def _contents(articles: Sequence[Article]) -> h.Node:
    def entry(article: Article) -> h.Node:
        file = article.text.page
        sections = [h.a(href=f"{file}#{name}")[x] for name, x in article.sections.items()]
        inside = Markup(" · ").join(map(Markup, sections))
        return h.li[h.a(href=file)[article.title], " ", h.small[_length(article)], h.p[inside]]

    return h.ol(".contents")[map(entry, articles)]


def _length(article: Article) -> str:
    minutes = round(len(article.text.markdown.split()) / WORDS_A_MINUTE)
    return f"about {plural(max(minutes, 1), 'minute')}"
