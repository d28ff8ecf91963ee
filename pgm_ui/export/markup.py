"""The pages' snippets of HTML, taken apart for writing in other formats."""

from collections.abc import Callable, Mapping
from html.parser import HTMLParser

Wrappers = Mapping[str, tuple[str, str]]  # tag -> what is written before and after its content


def convert(html: str, text: Callable[[str], str], wrappers: Wrappers) -> str:
    """Other tags are dropped, and their content is kept."""
    if "<" not in html and "&" not in html:
        return text(html)
    parser = _Converter(text, wrappers)
    parser.feed(html)
    parser.close()
    return "".join(parser.written + [end for _, end in reversed(parser.open)])


def plain(html: str) -> str:
    """As text on one line.

    >>> plain("<b>δ<sub>1→2</sub></b> &lt; x<sup>2</sup>")
    'δ_1→2 < x^2'
    """
    return " ".join(convert(html, str, {"sub": ("_", ""), "sup": ("^", "")}).split())


class _Converter(HTMLParser):
    def __init__(self, text: Callable[[str], str], wrappers: Wrappers) -> None:
        super().__init__()
        self.text, self.wrappers = text, wrappers
        self.written: list[str] = []
        self.open: list[tuple[str, str]] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        classes = (dict(attrs).get("class") or "").split()
        if tag in ("br", "div", "p", "li") or "chip" in classes or "colour" in classes:
            self.written.append(" ")  # on the page, a margin keeps these apart
        if tag in self.wrappers:
            start, end = self.wrappers[tag]
            self.written.append(start)
            self.open.append((tag, end))

    def handle_endtag(self, tag: str) -> None:
        if self.open and self.open[-1][0] == tag:
            self.written.append(self.open.pop()[1])

    def handle_data(self, data: str) -> None:
        self.written.append(self.text(data))
