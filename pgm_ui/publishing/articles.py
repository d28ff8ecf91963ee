"""A chapter as HTML: what the app would show, with its links leading into the site."""

import re
from dataclasses import dataclass, field, replace
from html import unescape
from pathlib import PurePosixPath
from urllib.parse import unquote

from markupsafe import Markup, escape

from pgm_blocks.content import Block
from pgm_blocks.prose import LiveFigure
from pgm_core import PgmError
from pgm_lessons.chapters.source import blocks_with_lines
from pgm_lessons.settings import query_text
from pgm_ui.publishing.linking import Linker
from pgm_ui.publishing.sources import Text
from pgm_ui.render.html import render

# These read only what our own renderer has written. HTML in a chapter's source stays text.
_LINK = re.compile(r'<a href="(?P<to>[^"]*)"(?P<more>[^>]*)>(?P<words>.*?)</a>', re.DOTALL)
_IMAGE = re.compile(r'(?<=<img src=")[^"]*')
_HEADING = re.compile(r"<h([1-6])>(.*?)</h\1>", re.DOTALL)
_TO_THE_TOOL = re.compile(
    r'(<a class="link" href=")[^"]*(".*?<span>).*?(?=</span></a></figcaption>)'
)


@dataclass
class Article:
    text: Text
    title: str = ""
    html: list[Markup] = field(default_factory=list)
    sections: dict[str, str] = field(default_factory=dict)  # id -> heading
    faults: list[str] = field(default_factory=list)  # each with its file and line


def read_article(text: Text, linker: Linker) -> Article:
    article, ids = Article(text), set[str]()

    def heading(found: re.Match[str]) -> str:
        level, words = found[1], Markup(found[2]).striptags()
        name = stem = re.sub(r"[^\w-]", "", words.lower().replace(" ", "-"))  # as on GitHub
        while name in ids:
            name = f"{stem}-{len(ids)}" if name != stem else f"{stem}-1"
        ids.add(name)
        if level == "1":
            article.title = article.title or words
        elif level == "2":
            article.sections[name] = words
        return f'<h{level} id="{name}">{found[2]}</h{level}>'

    try:
        for lines, block in blocks_with_lines(text.markdown):
            article.html.append(Markup(_HEADING.sub(heading, _html(article, linker, lines, block))))
    except PgmError as error:  # it begins with its line
        article.faults.append(f"{text.path}, {str(error).replace('Line', 'line', 1)}")
    article.title = article.title or PurePosixPath(text.path).stem
    return article


def _html(article: Article, linker: Linker, lines: range, block: Block) -> str:
    text, source = article.text, article.text.markdown.split("\n")

    def where(address: str = "") -> str:
        line = next((k for k in lines if unquote(address) in unquote(source[k])), lines.start)
        return f"{text.path}, line {line + 1}"

    def link(found: re.Match[str]) -> str:
        address = unescape(found["to"])
        address = address[1:] if 'class="link"' in found["more"] else address  # see render/prose.py
        try:
            to = linker.link(text, address, where(address))
        except PgmError as error:
            article.faults.append(f"{where(address)}: {error}")
            return ""
        if to is None:
            return f"{found['words']} <small>(in the app)</small>"
        return f'<a href="{escape(to)}"{found["more"]}>{found["words"]}</a>'

    def image(found: re.Match[str]) -> str:
        try:
            return escape(linker.image(text, unescape(found[0])))
        except PgmError as error:
            article.faults.append(f"{where(unescape(found[0]))}: {error}")
            return ""

    try:
        alone = ""
        if isinstance(block, LiveFigure):
            address = f"/{block.route}?{query_text(block.params)}"
            place = linker.figure(text, address, where(), block.caption)
            block = replace(block, params={"recording": place.recording, **place.step})
            alone = escape(place.address)
        html = _LINK.sub(link, _IMAGE.sub(image, _rendered(block)))
    except PgmError as error:
        article.faults.append(f"{where()}: {error}")
        return ""
    return _TO_THE_TOOL.sub(lambda found: f"{found[1]}{alone}{found[2]}Open on its own", html)


def _rendered(block: Block) -> str:
    try:
        return str(render(block))
    except Exception as error:  # latex2mathml's have no common class
        cause = re.sub(r"(?<=.)(?=[A-Z])", " ", type(error).__name__.removesuffix("Error")).lower()
        raise PgmError(f"A formula here cannot be read ({cause}).") from None
