"""The routes, uploads, and the glossary."""

import json
import os
import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

import pgm_core as pgm
from pgm_lessons.routes import OTHERS, ROUTES, WITH_A_MODEL
from tests.browser.actions import (
    choose,
    control,
    go_to,
    params,
    press,
    says,
    settled,
    step,
    upload,
    visit,
)
from tests.browser.conftest import FLAGS, chromium, visitor
from tests.models import ROOT, sample
from tests.server import STREAMLIT, serve


def test_a_deep_link_works_as_the_first_request_to_a_new_server_under_a_path(page):
    with serve([*STREAMLIT, "--server.baseUrlPath=lab"]) as address:
        visit(page, f"{address}/lab/hacp")
        bar = page.get_by_test_id("stToolbar").get_by_role("link")
        expect(bar).to_have_text([*OTHERS.values()])
        expect(page.get_by_role("dialog")).to_have_count(0)
        for title in ROUTES.values():
            go_to(page, title)
            expect(page.locator(".graph canvas, .grid").first).to_be_visible()
        go_to(page, "Home")
        page.get_by_role("link", name="Learn from the start").click()
        expect(page.locator("[data-figure] canvas").first).to_be_visible()
        page.get_by_role("link", name="Multiply factors").click()
        expect(page).to_have_url(re.compile("/lab/practice"))


def test_alarm_is_uploaded_used_in_every_lesson_and_stepped_to_its_posteriors(page, lab, networks):
    expected = json.loads((networks / "expected.json").read_text())["bnlearn/alarm.bif"]
    model = pgm.load(networks / "bnlearn/alarm.bif")
    visit(page, f"{lab}/clique-tree")
    upload(page, networks / "bnlearn/alarm.bif")
    expect(page).to_have_url(re.compile(r"model=own\."))
    for route in sorted(WITH_A_MODEL - {"clique-tree"}, reverse=True):
        go_to(page, ROUTES[route])
        assert params(page)["model"].startswith("own.")
        expect(page.locator(".graph canvas").first).to_be_visible()
        expect(page.locator(".callout.error, .refusal")).to_have_count(0)
    go_to(page, "Message passing")
    for x, k in expected["evidence"].items():
        choose(page, "evidence", f"{x} = {model.variables[x].states[k]}")
    for _ in range(53):
        page.keyboard.press("PageDown")
    says(page, "Both algorithms give the same beliefs")
    assert params(page)["step"] == "53"
    for x, marginal in expected["marginals"].items():
        card = page.locator(".posterior", has=page.get_by_text(x, exact=True))
        shown = card.locator(".bars > :nth-child(3n)").all_inner_texts()
        assert list(map(float, shown)) == pytest.approx(marginal, rel=1e-3)


def test_a_bad_upload_keeps_the_model_in_use(page, lab, tmp_path):
    visit(page, f"{lab}/message-passing?model=asia&step=2")
    for content, cause in [(b"network x {\n}\noops", "Line 3"), (b"", "empty")]:
        upload(page, {"name": "x.bif", "mimeType": "text/plain", "buffer": content})
        expect(page.get_by_role("alert")).to_contain_text(cause)
    (large := tmp_path / "large.bif").write_bytes(bytes(21_000_000))
    upload(page, large)
    expect(page.get_by_role("alert")).to_contain_text("limit of 20 MB")
    assert params(page) == {"model": "asia", "step": "2"}


def test_a_file_just_under_the_limit_arrives(page, lab, tmp_path):
    text = (ROOT / "sample_networks/asia.json").read_bytes()
    (file := tmp_path / "padded.json").write_bytes(text.ljust(19_999_000))
    visit(page, f"{lab}/clique-tree")
    upload(page, file)
    expect(page).to_have_url(re.compile(r"model=own\."))


def test_back_leads_from_a_second_upload_to_the_first(page, lab):
    visit(page, f"{lab}/message-passing")
    for stem in ("asia", "grid"):  # both have a clique 6, which is their root
        upload(page, ROOT / "sample_networks" / f"{stem}.json")
        expect(page.locator(".pgm header")).to_contain_text(sample(stem).info.description)
    step(page, "next")
    says(page, "Upward pass")
    expect(page.locator(".callout")).to_have_count(0)
    page.go_back()
    expect(page.locator(".pgm header")).to_contain_text(sample("asia").info.description)


def test_the_glossary_is_searched_and_leaves_the_lesson_alone(page, lab):
    visit(page, f"{lab}/message-passing?step=2")
    control(page, "glossary").get_by_role("button").dblclick(delay=100)
    window = page.get_by_role("dialog")
    expect(window.get_by_label("Look up")).to_be_focused()
    page.keyboard.type("separator")
    page.keyboard.press("PageDown")
    expect(window.locator("tbody tr:visible").first).to_contain_text("Sepset")
    page.keyboard.type("zzz")
    expect(window.get_by_text("No entry mentions that.")).to_be_visible()
    page.keyboard.press("Escape")
    expect(window).to_have_count(0)
    press(page, "glossary")
    window.get_by_role("button", name="Close").click()
    settled(page)
    assert params(page) == {"step": "2"}


def test_a_computer_with_no_font_for_mathematics_is_sent_one(browser, lab, tmp_path):
    (fonts := tmp_path / "fonts.conf").write_text(
        "<fontconfig><dir>/usr/share/fonts/truetype/dejavu</dir></fontconfig>"
    )
    bare = browser.browser_type.launch(
        executable_path=chromium(), args=FLAGS, env={**os.environ, "FONTCONFIG_FILE": str(fonts)}
    )
    with closing(bare), visitor(bare) as page:
        visit(page, f"{lab}/factor-division")
        faces = page.evaluate(
            """async () => (await document.fonts.load('1em "PGM Math"')).length"""
        )
        assert faces == 1
