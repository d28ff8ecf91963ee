"""Opening pages without a browser, and reading what they show."""

import html
import itertools
import json
import re
from urllib.parse import parse_qs, urlsplit

from streamlit.testing.v1 import AppTest

from pgm_ui.choices import UPLOAD, Choice
from pgm_ui.graph.geometry import box
from tests.models import ROOT


def visit(route, upload=None, **params):
    """A new visitor opens a link, with a model uploaded already if one is given."""
    app = AppTest.from_file(ROOT / "app.py", default_timeout=120)
    app.switch_page(f"pages/{route}.py")
    if upload:
        app.session_state["uploaded"] = Choice("mine", upload)
        params["model"] = UPLOAD
    app.query_params.update(params)
    return run(app)


def follow(link, upload=None, **more):
    parts = urlsplit(link)
    return visit(parts.path, upload, **parse_qs(parts.query, keep_blank_values=True), **more)


def run(app_or_widget):
    app = app_or_widget.run()
    assert not app.exception
    return app


def markup(app):
    return "\n".join(
        e.proto.body
        for e in app.get("html")
        if not e.proto.body.startswith(("<style>", "<script>"))
    )


def text(app):
    """The page's HTML as a reader sees it, with a space between cells."""
    spaced = re.sub(r"</(td|th|div|span|p)>", " ", markup(app))
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", spaced)).split())


def errors(app):
    return [html.unescape(e) for e in re.findall(r'role="alert">(.*?)</div>', markup(app))]


def graphs(app):
    mounted = (element.proto for element in app.get("bidi_component"))
    return [json.loads(proto.bytes) for proto in mounted if proto.component_name == "pgm_graph"]


def walk(app):
    """The page at every step."""
    yield app
    while not app.button(key="next").disabled:
        yield run(app.button(key="next").click())


def overlapping(graph):
    boxes = [(n["x"], n["y"], *box(n["label"])) for n in graph["nodes"]]
    return any(
        abs(a[0] - b[0]) < (a[2] + b[2]) / 2 and abs(a[1] - b[1]) < (a[3] + b[3]) / 2
        for a, b in itertools.combinations(boxes, 2)
    )


def assert_works(app, words, link):
    """No error, no overlapping nodes, and these words. A bar parts alternatives."""
    assert not errors(app), link
    assert any(option in text(app) for option in words.split("|")), link
    assert not any(map(overlapping, graphs(app))), link
