"""Clicks that reach the server: quick ones, those after typing, Back, and a lost connection."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    arrived,
    cell,
    choose,
    control,
    copy_link,
    edge_place,
    go_to,
    graph,
    labels,
    loaded,
    params,
    press,
    says,
    settled,
    step,
    type_in,
    upload,
    visit,
)
from tests.browser.conftest import visitor
from tests.browser.relay import Relay
from tests.models import ROOT
from tests.server import free_port, serve

CONNECTED = '[data-test-connection-state="CONNECTED"]'


def test_quick_clicks_all_count_and_in_their_order(page, far_lab):
    visit(page, f"{far_lab}/message-passing?evidence=")
    choose(page, "evidence", "G = g3")
    choose(page, "evidence", "S = s1")
    choose(page, "root", "2: G, I, D")
    step(page, "next")
    step(page, "next")
    settled(page)
    assert params(page) == {"evidence": ["G:g3", "S:s1"], "root": "2", "step": "2"}

    visit(page, f"{far_lab}/message-passing?schedule=own")
    corner = graph(page, "tree").bounding_box()
    for place in [edge_place(page, "tree", *ends) for ends in [(1, 2), (2, 3), (3, 5), (4, 5)]]:
        page.mouse.dblclick(corner["x"] + place["x"], corner["y"] + place["y"])  # each is one move
    settled(page)
    assert params(page)["send"] == ["1-2", "2-3", "3-5", "4-5"]


@pytest.mark.parametrize("gesture", ["click", "tap"])
def test_what_was_just_typed_counts_for_the_next_click(browser, far_lab, gesture):
    with visitor(browser, has_touch=True) as page:
        visit(page, f"{far_lab}/message-passing?schedule=random")
        type_in(page, "seed", "41")
        getattr(page.locator('[data-go="next"]'), gesture)()
        settled(page)
        assert params(page) == {"schedule": "random", "seed": "41", "step": "1"}
        type_in(page, "seed", "42")
        assert "seed=42" in copy_link(page)


def test_a_refused_text_stays_and_holds_back_the_click_after_it(page, far_lab):
    visit(page, f"{far_lab}/factor-division")
    cell(page, 1, 0).fill("many")
    press(page, "copy_link")
    expect(page.get_by_role("alert")).to_contain_text("many is not a number")
    cell(page, 0, 0).fill("1/4")
    page.keyboard.press("Enter")
    expect(page.get_by_text("0.25 / 0.8")).to_be_visible()
    expect(cell(page, 1, 0)).to_have_value("many")
    expect(page.get_by_role("alert")).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)
    press(page, "reset")
    expect(cell(page, 1, 0)).to_have_value("0.8")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_back_and_forward_undo_and_redo_settings_links_and_pages(page, lab):
    visit(page, lab)
    page.get_by_text("Open a tool").click()
    page.get_by_role("main").get_by_role("link", name="Clique tree").click()
    arrived(page, "Clique tree")
    step(page, "last")
    says(page, "The clique tree.")
    page.get_by_role("link", name="Choose a bad order").click()
    says(page, "Eliminate G.")
    expect(page.locator(".sentence")).to_be_in_viewport()
    choose(page, "model", "Asia")
    expect(page).to_have_url(re.compile("model=asia"))
    for words in ("Eliminate G.", "The clique tree."):
        page.go_back()
        says(page, words)
    expect(control(page, "model").locator("select")).to_have_value("student")
    page.go_back()
    arrived(page, "Home")
    page.go_forward()
    says(page, "The clique tree.")
    go_to(page, "Clique tree")
    step(page, "first")
    choose(page, "model", "Asia")
    says(page, "product of 8 factors")
    expect(page).to_have_url(re.compile("model=asia"))


def test_the_chosen_model_follows_from_page_to_page(page, lab):
    visit(page, f"{lab}/clique-tree")
    choose(page, "model", "Asia")
    settled(page)
    for title in ("Factor division", "HACP", "Message passing"):
        go_to(page, title)
    assert params(page) == {"model": "asia"}
    assert "1: Asia, Tub ▶" in labels(page, "tree")
    page.go_back()
    arrived(page, "HACP")
    assert params(page) == {"model": "asia"}


def test_a_click_made_while_the_network_is_down_counts_once_it_is_back(page, lab):
    with Relay(lab) as network:
        visit(page, f"{network.address}/message-passing?step=2")
        network.cut()
        expect(page.locator(CONNECTED)).to_have_count(0)
        choose(page, "evidence", "G = g3")
        network.is_up = True
        expect(page).to_have_url(re.compile("G:g3"))
        says(page, "2 → 3")


def test_after_a_restart_the_navigation_bar_keeps_ones_own_model(page):
    port = free_port()
    with serve(port=port) as address:
        visit(page, f"{address}/message-passing")
        upload(page, ROOT / "sample_networks/asia.json")
        loaded(page)
    expect(page.locator(CONNECTED)).to_have_count(0)
    with serve(port=port):
        expect(page.locator(CONNECTED)).to_have_count(1)
        step(page, "next")
        go_to(page, "Clique tree")
        assert "Asia" in labels(page, "network")


def test_back_stops_play_and_so_does_copy_link(page, lab):
    visit(page, f"{lab}/message-passing")
    choose(page, "root", "2: G, I, D")
    settled(page)
    for interrupt in (page.go_back, lambda: copy_link(page)):
        step(page, "play")
        expect(page.locator(".pgm.playing")).to_have_count(1)
        interrupt()
        assert not page.locator(".pgm.playing").count()
        settled(page)
    expect(page.get_by_role("dialog")).to_be_visible()


def test_a_page_carries_on_from_its_address_when_the_server_is_restarted(page):
    port = free_port()
    with serve(port=port) as address:
        visit(page, f"{address}/message-passing")
        upload(page, ROOT / "sample_networks/asia.json")
        step(page, "next")
        settled(page)
        link = page.url
    with serve(port=port):
        choose(page, "root", "1: Asia, Tub")
        expect(page).to_have_url(re.compile("root=1"))
        assert params(page)["model"] in urlsplit(link).query
        go_to(page, "Clique tree")
        assert "Asia" in labels(page, "network")
