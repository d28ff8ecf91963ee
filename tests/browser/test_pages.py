import json
import re

import pytest
from playwright.sync_api import expect

import pgm_core as pgm
from pgm_ui.navigation import ROUTES
from tests.browser.actions import (
    choose,
    go_to,
    graph,
    labels,
    press,
    says,
    settled,
    type_in,
    upload,
    visit,
)
from tests.models import ROOT, sample
from tests.server import serve

# Counts the frames in which the canvas was replaced or blank.
WATCH = """e => {
  const canvas = e.querySelector("canvas");
  window.watch = { frames: 0, bad: 0 };
  const look = () => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    watch.frames++;
    watch.bad += !canvas.isConnected || !data.some((byte) => byte);
    requestAnimationFrame(look);
  };
  look();
}"""


@pytest.mark.parametrize("route", ROUTES)
def test_each_route_works_as_the_first_request_to_a_new_server(page, route):
    with serve() as address:
        visit(page, f"{address}/{route.removeprefix('home')}")
        expect(page).to_have_title(f"{ROUTES[route]} · PGM Lab")
        expect(page.get_by_test_id("stToolbar").get_by_role("link")).to_have_text(
            [*ROUTES.values()]
        )
        expect(page.get_by_role("dialog")).to_have_count(0)
        picture = "canvas" if route == "factor-division" else ".graph canvas"  # and not a grid's
        expect(page.locator(picture).first).to_be_visible()


def test_home_leads_into_a_lesson_that_is_stepped_to_its_end(page, lab):
    visit(page, lab)
    page.get_by_role("link", name="1. Build a clique tree").click()
    says(page, "product of 8 factors")
    press(page, "next")
    says(page, "Moralise")
    page.locator(".st-key-phase").get_by_text("Spanning tree").click()
    says(page, "heaviest edge")
    press(page, "last")
    says(page, "The clique tree.")
    assert labels(page, "cliques")[-1] == "5: G, J, S, L"
    page.get_by_role("link", name="Choose a bad order").click()
    says(page, "Eliminate G.")
    expect(page.locator(".sentence")).to_be_in_viewport()
    page.go_back()
    says(page, "The clique tree.")


@pytest.mark.parametrize(
    ("path", "key", "parameter"),
    [
        ("clique-tree", "network", "step"),
        ("message-passing", "tree", "step"),
        ("hacp?level=0", "ground", "level"),
    ],
)
def test_graphs_update_in_place_without_a_blank_frame(page, lab, path, key, parameter):
    visit(page, f"{lab}/{path}")
    element = graph(page, key)
    element.hover()
    element.get_by_label("Zoom in").click()
    page.wait_for_timeout(300)
    read = "({graph: g}) => [g.network.getScale(), JSON.stringify([g.nodes.get(), g.edges.get()])]"
    zoom, before = element.evaluate(read)
    element.evaluate(WATCH)
    for step in range(1, 10):
        press(page, "next")
        expect(page).to_have_url(re.compile(f"{parameter}={step}"))
        settled(page)
    watch = page.evaluate("watch")
    assert watch["frames"] > 9
    assert watch["bad"] == 0
    assert element.evaluate(read)[0] == zoom
    assert element.evaluate(read)[1] != before


def test_each_student_message_fits_one_screen(page, lab):
    visit(page, f"{lab}/message-passing")
    place = page.locator(".st-key-next").bounding_box()
    for message in ["1 → 2", "2 → 3", "3 → 5", "4 → 5", "5 → 3", "5 → 4", "3 → 2", "2 → 1"]:
        press(page, "next")
        says(page, message)
        settled(page)
        assert page.locator(".st-key-next").bounding_box() == place
        for method in ("sp", "bu"):
            panel = page.locator(f".st-key-panel_{method}").bounding_box()
            assert panel["y"] + panel["height"] <= 768


def test_play_runs_to_the_end_and_pause_stops_it(page, lab):
    visit(page, f"{lab}/message-passing?step=5")
    press(page, "play")
    says(page, "5 → 4")
    press(page, "play")
    expect(page.locator(".st-key-play")).to_contain_text("Play")
    settled(page)
    paused = page.url
    page.wait_for_timeout(2500)
    assert page.url == paused
    press(page, "play")
    says(page, "Calibrated")
    expect(page.locator(".st-key-play")).to_contain_text("Play")


def test_root_and_evidence_survive_a_reload(page, lab):
    visit(page, f"{lab}/message-passing?evidence=&step=last")
    choose(page, "evidence", "G = g3")
    says(page, "0.3496")
    choose(page, "root", "2: G, I, D")
    expect(page).to_have_url(re.compile("root=2"))
    visit(page, page.url)
    expect(page.locator(".posterior", has_text="Intelligence")).to_contain_text("0.07895")
    assert "2: G, I, D ★✓" in labels(page, "tree")


def test_typing_into_the_divisor(page, lab):
    visit(page, f"{lab}/factor-division")
    expect(page.get_by_test_id("data-grid-canvas")).to_have_count(2)
    quotient = page.locator(".st-key-quotient")
    type_in(page, 1, 0, "1/4")
    expect(quotient).to_contain_text("0.5 / 0.25 = 2")
    type_in(page, 1, 2, "many")
    expect(page.locator(".callout")).to_contain_text("At A = a2: many is not a number")
    expect(quotient).to_contain_text("0.3 / 0.6 = 0.5")
    type_in(page, 1, 2, "0")
    expect(quotient).to_contain_text("0.3 / 0 is undefined")
    visit(page, page.url)
    expect(quotient).to_contain_text("0.5 / 0.25 = 2")
    page.get_by_role("button", name="Reset").click()
    expect(quotient).to_contain_text("0.5 / 0.8 = 0.625")


def test_the_epsilon_slider_and_the_allowed_deviation(page, lab):
    visit(page, f"{lab}/hacp?model=four_factors&level=0")
    page.get_by_role("slider").press("ArrowRight")
    says(page, "within 3.7%")
    expect(page.get_by_test_id("stVegaLiteChart")).to_have_count(6)
    page.get_by_role("tab", name="Distance matrix").click()
    expect(page.locator("table.matrix td.grouped")).to_have_count(6)
    page.get_by_label("Allowed deviation of any probability").fill("0.2")
    page.keyboard.press("Enter")
    says(page, "that is level 2")
    expect(page.locator("table.matrix td.grouped")).to_have_count(10)
    assert "f1\n×3" in labels(page, "compressed")


def test_the_chosen_model_follows_from_page_to_page(page, lab):
    visit(page, f"{lab}/clique-tree")
    choose(page, "model", "Asia")
    expect(page).to_have_url(re.compile("model=asia"))
    for title in ("Factor division", "HACP", "Message passing"):
        go_to(page, title)
    expect(page).to_have_url(re.compile("model=asia"))
    assert "1: Asia, Tub ▶" in labels(page, "tree")


def test_back_takes_the_first_choice_of_a_model_back(page, lab):
    visit(page, f"{lab}/hacp")
    page.get_by_role("link", name="Try a model with no symmetry").click()
    says(page, "No ε shrinks")
    settled(page)
    page.go_back()
    says(page, "24 → 6")


def test_alarm_is_uploaded_and_stepped_to_its_posteriors(page, lab, networks):
    expected = json.loads((networks / "expected.json").read_text())["bnlearn/alarm.bif"]
    model = pgm.load(networks / "bnlearn/alarm.bif")
    visit(page, f"{lab}/clique-tree")
    upload(page, networks / "bnlearn/alarm.bif")
    says(page, "product of 37 factors")
    go_to(page, "Message passing")
    for x, k in expected["evidence"].items():
        choose(page, "evidence", f"{x} = {model.variables[x].states[k]}")
        expect(page).to_have_url(re.compile(x))
        settled(page)
    for step in range(1, 54):
        press(page, "next")
        expect(page).to_have_url(re.compile(f"step={step}"))
    says(page, "Both algorithms give the same beliefs")
    for x, marginal in expected["marginals"].items():
        card = page.locator(".posterior", has=page.get_by_text(x, exact=True))
        shown = card.locator(".bars > :nth-child(3n)").all_inner_texts()
        assert list(map(float, shown)) == pytest.approx(marginal, rel=1e-3)


def test_a_bad_upload_keeps_the_model_in_use(page, lab):
    visit(page, f"{lab}/message-passing?model=asia&step=2")
    upload(page, {"name": "x.bif", "mimeType": "text/plain", "buffer": b"network x {\n}\noops"})
    expect(page.locator(".callout")).to_contain_text("Line 3")
    expect(page).to_have_url(re.compile("model=asia&step=2"))


def test_a_second_upload_replaces_the_first(page, lab):
    visit(page, f"{lab}/message-passing")
    for stem in ("asia", "grid"):  # both have a clique 6, which is their root
        upload(page, ROOT / "sample_networks" / f"{stem}.json")
        expect(page.locator(".heading")).to_contain_text(sample(stem).info.description)
        settled(page)
    press(page, "next")
    says(page, "Upward pass")
    expect(page.locator(".callout")).to_have_count(0)
    expect(page).to_have_url(re.compile(r"\?model=own\.[\w-]+&step=1$"))


def test_labels_stay_readable_on_a_phone(page, lab):
    page.set_viewport_size({"width": 390, "height": 800})
    visit(page, f"{lab}/message-passing?step=5")
    page.wait_for_timeout(300)
    read = "({graph: {network: n}}) => [n.getScale(), n.canvasToDOM(n.getPosition('5')).x]"
    scale, sender = graph(page, "tree").evaluate(read)
    assert scale > 0.6
    assert 0 < sender < 390


def test_edge_labels_follow_the_theme_without_a_rerun(page, lab):
    visit(page, f"{lab}/message-passing")
    page.emulate_media(color_scheme="dark")
    dark = "e => e.graph.edges.get().every((edge) => edge.font.background === '#11161d')"
    page.wait_for_function(dark, arg=graph(page, "tree").element_handle())


def test_awkward_names_stay_text(page, lab):
    names = ["<b>x</b>", "$a_1$", "a.b[0]", "[x](y)", "=1+1", "\\ ^~%#&{'` é名"]
    file = {
        "version": 1,
        "variables": [{"name": x, "states": ["<i>", "$"]} for x in names],
        "factors": [{"name": x, "scope": [x, names[1]], "values": [1, 2, 3, 4]} for x in names[2:]]
        + [{"name": names[0], "scope": names[:2], "values": [1, 2, 3, 4]}],
    }
    visit(page, f"{lab}/clique-tree?method=elimination")
    upload(
        page, {"name": "*a*.json", "mimeType": "text/plain", "buffer": json.dumps(file).encode()}
    )
    says(page, "product of 5 factors")
    assert labels(page, "network") == names
    go_to(page, "Message passing")
    formulas = ""
    for step in range(1, 10):
        formulas += "".join(page.locator(".katex-html").all_text_contents())
        expect(page.locator(".katex-error")).to_have_count(0)
        press(page, "next")
        expect(page).to_have_url(re.compile(f"step={step}"))
        settled(page)
    assert all(name in formulas.replace("\xa0", " ") for name in names[:5])
    expect(page.locator(".posterior > b")).to_have_text(names)
    go_to(page, "HACP")
    assert "<b>x</b>\n#1" in labels(page, "ground")
