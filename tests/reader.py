"""Opening views without Streamlit or a browser, reading their frames, and acting on them."""

import base64
import itertools
from urllib.parse import urlsplit

from pgm_blocks import charts, content, controls, frames, tables
from pgm_blocks.content import walk
from pgm_blocks.controls import Change, Control, Link, put
from pgm_blocks.graph import Graph
from pgm_blocks.layout.geometry import box
from pgm_blocks.text import plain
from pgm_core import PgmError
from pgm_lessons.settings import changed, parse_query
from pgm_lessons.shared.choices import UPLOAD, Choice
from pgm_lessons.visit import Visit, find_control
from pgm_ui.shell import replies  # noqa: F401  (it adds the view Publish)


class Reader:
    """A new visitor opens a link, with a model uploaded already if one is given."""

    def __init__(self, link, upload=None, **params):
        self.visit = Visit(own=Choice("mine", upload) if upload else None)
        self.open(link, **({"model": UPLOAD} if upload else {}) | params)

    def open(self, link, **params):
        parts = urlsplit(link)
        query = changed(parse_query(parts.query), params)
        return self._show(self.visit.arrive(parts.path.strip("/") or "home", query))

    def _show(self, page, said=None):
        self.page, self.frame, self.said, self.refusal = page, page.frame(), said, ""
        keys = [control.key for control in self.blocks(Control)]
        assert len(keys) == len(set(keys)), keys
        return self

    @property
    def params(self):
        """The address, with a list only for a parameter that is repeated."""
        return {k: v[0] if len(v) == 1 else list(v) for k, v in self.page.settings.query.items()}

    @property
    def last(self):
        return self.page.view.steps.last if self.page.view.steps else 0

    def go(self, step):
        """As the player does."""
        name = self.page.view.steps.name
        return self._show(self.visit.apply(self.page, put(**{name: step})))

    def walk(self):
        """The page at every step from here on."""
        yield self
        for step in range(self.page.step + 1, self.last + 1):
            yield self.go(step)

    def control(self, key):
        return find_control(self.frame.body, key)

    def act(self, key, value=None):
        """Values are as in each control's `act`. A refusal lands in `refusal`, a file in `file`."""
        try:
            outcome = self.control(key).act(value)
        except PgmError as error:
            self.refusal = str(error)
            return self
        if isinstance(outcome, Change):
            return self._show(self.visit.apply(self.page, outcome), outcome.say)
        self.file = outcome
        return self

    def upload(self, files, key="upload"):
        return self.act(
            key, {name: base64.b64encode(data).decode() for name, data in files.items()}
        )

    def follow(self, label):
        link = next(link for link in self.blocks(Link) if label in plain(link.label))
        return self.open(link.route, **link.params)

    def blocks(self, kind):
        return [block for block in walk(self.frame.body) if isinstance(block, kind)]

    @property
    def graphs(self):
        return self.blocks(Graph)

    @property
    def tables(self):
        found = self.blocks(tables.Table | tables.Factors)
        return [t.table() if isinstance(t, tables.Factors) else t for t in found]

    @property
    def notices(self):
        return self.page.settings.rejections + self.page.settings.notices

    @property
    def errors(self):
        shown = [notice.text for notice in self.blocks(content.Notice) if notice.kind == "error"]
        return [*filter(None, [self.refusal]), *shown]

    @property
    def sentence(self):
        return words(self.said or self.blocks(content.Sentence)[0])

    @property
    def text(self):
        """The page as a reader sees it, with a space between cells."""
        blocks = [self.said, *self.frame.body]
        return " ".join(" ".join([*self.notices, *map(words, walk(blocks))]).split())


def cell_text(cell):
    cell = cell.content if isinstance(cell, tables.Cell) else cell
    return plain(cell) if isinstance(cell, str) else str(cell)


def words(block):
    match block:
        case str():
            return plain(block)
        case tables.Factors():
            return words(block.table())
        case tables.Table():
            heads = [plain(getattr(head, "text", head)) for head in block.heads]
            cells = [cell_text(cell) for line in block.lines() for cell in line.cells]
            return " ".join([*heads, *cells, block.foot])
        case content.Sentence():
            return f"{plain(block.text)} {words(block.aside)}".strip()
        case content.Notice():
            return block.text
        case content.Heading():
            return f"{block.title} {block.subtitle}"
        case content.Figures():
            return " ".join(itertools.chain(*block.items))
        case content.Formula():
            return block.tex
        case content.Code():
            return block.source
        case content.Pseudocode():
            return " ".join(plain(line) for _, line in block.lines)
        case frames.Stepper():
            return block.steps.label(block.step)
        case controls.Grid():
            return " ".join(itertools.chain(block.heads, *block.rows))
        case charts.Bars():
            return " ".join([block.title, *map(_card_words, block.cards)])
        case content.Caption() | charts.Chart() | Graph():
            return " ".join([block.title, *(meaning for _, meaning in block.legend)])
    return " ".join(plain(getattr(block, name, "")) for name in ("title", "label", "text"))


def _card_words(card):
    drawn, remarks = card.drawn()
    states = card.shown.variables[0].states
    bars = (f"{states[k]} {tables.Number.of(card.shown, k)}" for k in drawn)
    return " ".join([card.title, remarks, *bars])


def overlapping(graph):
    boxes = [(*graph.layout.at[name], *box(node.label)) for name, node in graph.nodes.items()]
    return any(
        abs(a[0] - b[0]) < (a[2] + b[2]) / 2 - 0.1 and abs(a[1] - b[1]) < (a[3] + b[3]) / 2 - 0.1
        for a, b in itertools.combinations(boxes, 2)
    )


def assert_works(reader, wanted=""):
    """No error, no overlapping nodes, and these words. A bar parts alternatives."""
    assert not reader.errors, reader.params
    assert any(option in reader.text for option in wanted.split("|")), reader.params
    assert not any(map(overlapping, reader.graphs)), reader.params
