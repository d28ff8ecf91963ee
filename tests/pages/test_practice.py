"""The Practice page, its worksheets, and "predict first"."""

import re
from urllib.parse import parse_qs

import pytest

import pgm_core as pgm
from pgm_practice import KINDS, LEVELS, question, worksheet
from pgm_practice.content import Graph, figure
from pgm_ui.export.glyphs import STAND_IN
from pgm_ui.graph.layout import READABLE
from pgm_ui.lessons.practice import content
from pgm_ui.lessons.practice.sheets import Sheet, sheet_html, sheet_latex
from pgm_ui.text import number
from tests.export.downloads import offered
from tests.latex import pdflatex
from tests.models import var
from tests.pages.driver import assert_works, errors, graphs, markup, run, text, visit
from tests.pages.odd_models import ODD_MODELS

PHONE = 340  # the width of a graph on a screen of 390 pixels


def check(app, *texts):
    for box, typed in zip(app.text_input, texts, strict=True):
        box.set_value(typed)
    return press(app, "check")


def press(app, key):
    return run(app.button(key=key).click())


def lesson_of(kind, level, seed):
    app = visit("practice", kind=kind, level=str(level), seed=str(seed), help="solution")
    assert_works(app, "Worked solution", kind)
    link = app.get("page_link")[0].proto
    assert link.label.startswith("Open this problem")
    lesson = visit(link.page, **parse_qs(link.query_string, keep_blank_values=True))
    assert not errors(lesson)
    assert "The link" not in text(lesson)
    return lesson


def test_a_question_is_answered_unreadably_then_wrongly_then_rightly():
    app = check(visit("practice"), "64", "<b>x")
    assert "Not checked yet. <b>x is not a number" in text(app)
    assert "Message passing not tried yet" in text(app)
    assert [box.label for box in app.text_input] == ["b0", "? b1"]
    assert "Counted the receiver's own message" in text(check(app, "64", "100"))
    assert "Message passing 0 of 1 solved" in text(app)
    assert [box.label for box in check(app, "32", "24").text_input] == ["✓ b0", "✗ b1"]
    assert "Right." in text(check(app, "32/57", "0,44"))
    assert "Message passing 1 of 1 solved✓" in text(app)

    press(app, "another")
    assert [app.query_params[name] for name in ("kind", "level", "seed")] == ["message", "1", "2"]
    assert [box.value for box in app.text_input] == ["", ""]
    check(app, *question("message", 1, 2).answer()[0])
    assert "2 of 2 solved, 1 at the first try" in text(app)
    run(app.number_input(key="seed").set_value(1))
    assert [box.value for box in app.text_input] == ["32/57", "0,44"]


def test_a_hint_comes_first_and_a_question_whose_solution_was_shown_is_not_counted():
    app = press(visit("practice"), "help")
    assert "Hint." in text(app)
    assert "32" not in text(app)
    assert "6 · 5 + 2 · 1 = 32" in text(press(app, "help"))
    assert "Right." in text(check(app, "32", "25"))
    assert "0 of 1 solved" in text(app)
    assert "Worked solution" not in text(press(app, "another"))


def test_a_choice_is_graded():
    asked = question("judge", 1, 0)
    app = visit("practice", kind="judge", seed="0")
    assert "Answer every part" in text(check(app, ""))
    app.radio[0].set_value(asked.answer()[0][0])
    assert "Right." in text(check(app, asked.answer()[1][0]))


@pytest.mark.parametrize(
    ("view", "name", "value"),
    [
        ("solve", "kind", "sums"),
        ("solve", "level", "4"),
        ("solve", "seed", "-1"),
        ("solve", "help", "all"),
        ("worksheet", "kinds", "sums"),
        ("worksheet", "count", "61"),
        ("worksheet", "levels", "0"),
    ],
)
def test_a_damaged_link_opens_the_default_with_a_notice(view, name, value):
    damaged = text(visit("practice", view=view, **{name: value}))
    assert damaged.startswith(f"The link's {name}=")
    assert damaged.endswith(text(visit("practice", view=view)))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    "kind", ["multiply", "marginalise", "divide", "message", "update", "marginal", "deed", "bound"]
)
def test_the_lesson_shows_the_same_numbers(kind, level):
    asked, lesson = question(kind, level, 5), lesson_of(kind, level, 5)
    shown = set(re.findall(r"\d+(?:\.\d+)?", text(lesson)))
    part = asked.parts[0 if (kind, level) == ("bound", 2) else -1]
    for x in asked.parts[1].key if kind == "deed" and level == 3 else part.key:
        assert {figure(x), number(x, digits=3), f"{x:.3f}", f"{x:.4f}"} & shown


def test_the_lesson_shows_the_same_structures():
    level = 3

    def labels(graph):
        return {frozenset(re.findall("[A-Z]", node["label"])) for node in graph["nodes"]}

    def edges(graph):
        return {frozenset([edge["from"], edge["to"]]) for edge in graph["edges"]}

    network, cliques = graphs(lesson_of("fill", level, 5))
    assert labels(cliques) == question("fill", level, 5).parts[1].key
    assert edges(network) > question("fill", level, 5).parts[0].key
    for kind in ("repair", "judge", "ready", "schedule"):
        seed = next(seed for seed in range(5, 20) if question(kind, level, seed).lesson)
        asked, tree = question(kind, level, seed), graphs(lesson_of(kind, level, seed))[0]
        assert edges(tree) == {frozenset(line[:2]) for line in asked.given[0].lines}
        if kind == "ready":
            green = {(b["from"], b["to"]) for b in tree["buttons"] if b["colour"] == "#009e73"}
            assert green == asked.parts[0].key

    nested = re.sub(r"[\[\] ]", "", text(lesson_of("groups", level, 5)))
    found = [set(names.split(",")) for names in re.findall(r"f\d(?:,f\d)+", nested)]
    assert all(any(g <= f for f in found) for g in question("groups", level, 5).parts[0].key)
    lesson = lesson_of("colours", level, 5)
    nodes = graphs(press(press(lesson, "last"), "back"))[0]["nodes"]
    colours = {node["id"][1:]: node["label"].split("#")[1] for node in nodes}
    classes = {frozenset(x for x in colours if colours[x] == c) for c in colours.values()}
    assert classes == set().union(*(part.key for part in question("colours", level, 5).parts))


@pytest.mark.parametrize("kind", ["fill", "judge", "repair", "ready", "schedule", "colours"])
def test_graphs_are_whole_on_a_phone_and_no_edge_passes_through_a_node(kind):
    for seed in range(10):
        asked = question(kind, 3, seed)
        for graph in (block for block in asked.given if isinstance(block, Graph)):
            layout = content.draw(graph).layout
            assert layout.scale((PHONE, max(content.HEIGHTS))) >= READABLE, seed
            assert layout.crowding((2, 2)) <= 1, seed
            assert not any(layout.route(line.a, line.b)[1] for line in graph.lines), seed


def test_only_the_key_has_answers_and_neither_needs_another_file():
    items = worksheet(list(KINDS), len(KINDS), seed=3)
    sheet, key = (sheet_html(Sheet(items, 3, is_key)) for is_key in (False, True))
    assert sheet.count("<section>") == key.count("<section>") == len(KINDS)
    for item in items:
        answer = content.html(f"**{', '.join(question(*item).answer()[-1])}**")
        assert answer in key
        assert f"seed={item.seed}" in key
    assert not re.search("seed|Typical mistake", sheet)
    assert not re.search(r"src=|href=|url\(|@import", sheet + key)


@pytest.mark.parametrize("is_key", [False, True])
def test_a_sheet_with_every_kind_and_level_compiles(is_key):
    source = sheet_latex(Sheet(worksheet(list(KINDS), 3 * len(KINDS), seed=3), 3, is_key))
    assert STAND_IN not in source  # every character has a glyph
    assert pdflatex(source).startswith(b"%PDF")


@pytest.mark.parametrize("view", ["messages", "cell", "marginal"])
@pytest.mark.parametrize("tab", ["arithmetic", "beliefs", "tree", "code"])
def test_nothing_gives_a_hidden_message_away(view, tab):
    app = visit("message-passing", predict="1", step="3", view=view, tab=tab, clique="3")
    assert "Predict 3 → 5" in text(app)
    everything = markup(app) + str(graphs(app)) + "".join(formula.value for formula in app.latex)
    assert not re.search("0.1846|0.0522|0.0381", everything)


def test_the_handout_waits_for_the_end_of_the_predictions():
    for step, has_handout in (("3", False), ("8", False), ("last", True)):
        _, items = offered(f"message-passing?predict=1&step={step}")
        assert any(item.kind == "handout" for item in items) == has_handout


def test_a_message_is_shown_once_it_is_predicted_or_tried():
    app = visit("message-passing", predict="1", step="1")
    assert app.button(key="reveal").disabled
    assert check(app, "", "x").button(key="reveal").disabled
    assert "Summed out the wrong variable" in text(check(app, "1/2", "1/2"))
    assert "Predicted right" in text(check(app, "0,6", "0,4"))
    assert "Predict 2 → 3" in text(press(app, "next"))
    assert "0.168" not in text(check(app, *"123456"))
    assert "0.168" in text(press(app, "reveal"))
    assert "Predict" not in text(press(app, "back"))
    run(app.multiselect(key="evidence").set_value(["C:c0"]))
    assert "Predict 1 → 2" in text(app)


def test_the_calibrated_belief_waits_for_the_last_message():
    assert "calibrated β" not in text(visit("message-passing", predict="1", tab="beliefs"))
    assert "calibrated β" in text(visit("message-passing", predict="1", tab="beliefs", step="9"))


def test_an_early_message_is_predicted_as_belief_update_sends_it():
    app = visit("message-passing", predict="1", send="2-1")
    assert "Work out σ2→1" in text(app)
    assert "Predicted right" in text(check(app, "2", "2"))


def test_a_message_too_large_for_work_by_hand_is_hidden_until_asked_for():
    a, b, c = var("A", 20), var("B", 20), var("C")
    model = pgm.Model([pgm.Factor([a, b], [7] * 400), pgm.Factor([b, c], [7] * 40)])
    app = visit("message-passing", model, predict="1", step="1")
    assert "too much to work by hand" in text(app)
    assert "Upward pass" in text(press(app, "reveal"))


def test_names_stay_text_in_a_prediction():
    a, b, c = (pgm.Variable(x, ["*x*", "<i>"]) for x in ("**a**", "b_{1}", "<u>c^{2}"))
    model = pgm.Model([pgm.Factor([a, b], [1, 2, 3, 9]), pgm.Factor([b, c], [1, 2, 3, 9])])
    app = check(visit("message-passing", model, predict="1", step="1"), "3", "12")
    assert "This is the sum over b_{1}" in text(app)
    assert "add up over **a**" in text(app)
    assert [box.label for box in app.text_input] == ["✗ ` *x* `", "✗ ` <i> `"]


@pytest.mark.parametrize("name", ODD_MODELS)
def test_predicting_works_on_odd_models(name):
    app = visit("message-passing", ODD_MODELS[name], predict="1", step="2")
    if app.text_input:
        assert "✗" in text(check(app, *["77"] * len(app.text_input)))
        assert "Predict " not in text(press(app, "reveal"))
    assert errors(app) == errors(visit("message-passing", ODD_MODELS[name], step="2"))
