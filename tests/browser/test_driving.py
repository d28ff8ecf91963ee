"""The learner drives, by real clicks on the canvas."""

import re

import pytest
from playwright.sync_api import expect

import pgm_core as pgm
from pgm_core.inference.passing.schedule import waves
from pgm_ui.navigation import ROUTES
from tests.browser.actions import (
    choose,
    click_edge,
    click_node,
    edges,
    graph,
    labels,
    press,
    says,
    settled,
    upload,
    visit,
)


def open_view(page, name):
    page.locator(".st-key-view").get_by_text(name, exact=True).click()
    expect(page).to_have_url(re.compile("view="))
    settled(page)


def join(page, i, j):
    click_node(page, "cliques", i)
    says(page, f"to join it to {i},")
    click_node(page, "cliques", j)
    expect(page.locator(".sentence")).not_to_contain_text("Now click")
    settled(page)


def send(page, i, j, number):
    click_edge(page, "tree", i, j)
    says(page, f"Message {number}: {i} → {j}.")
    settled(page)


def test_a_student_tree_is_built_by_hand_and_then_used(page, lab):
    visit(page, f"{lab}/clique-tree")
    open_view(page, "Eliminate yourself")
    click_node(page, "network", "G")
    says(page, "Eliminating G added the fill")
    says(page, "C would have added none")
    click_node(page, "network", "G")
    says(page, "G is gone already")
    press(page, "undo")
    says(page, "Click a variable")
    for x in "CDIHGSL":
        click_node(page, "network", x)
        says(page, f"Eliminating {x} ")
    page.locator('tr[data-pick="J"]').click()
    says(page, "No order does better")

    page.get_by_role("link", name="join your cliques").click()
    says(page, "Click one clique and then another")
    for i, j in [(1, 2), (3, 2), (3, 5)]:
        join(page, i, j)
    says(page, "no path leads from clique 2 to 4, though both hold G")
    join(page, 4, 3)
    says(page, "fails for J: it is in cliques 4 and 5, but not in 3 on the path 4–3–5")
    join(page, 4, 5)
    says(page, re.compile("3–[45]–[45]–3 form a cycle"))
    click_edge(page, "cliques", 3, 4)
    says(page, "A valid clique tree")
    assert sorted(edges(page, "cliques")) == ["1-2", "2-3", "3-5", "4-5"]
    press(page, "undo")
    says(page, "form a cycle")
    click_edge(page, "cliques", 4, 3)
    says(page, "A valid clique tree")

    choose(page, "variable", "S")
    says(page, "S is in cliques 3 and 5. They form one connected subtree")
    page.locator('[data-pick="P(I)"]').click()
    says(page, "Cliques 2 and 3 hold all its variables")
    click_node(page, "cliques", 1)
    says(page, "Clique 1 cannot hold P(I): it lacks I")
    click_node(page, "cliques", 2)
    says(page, "P(I) now belongs to clique 2")

    page.get_by_role("link", name="pass messages on your tree").click()
    says(page, "Each clique starts")
    click_edge(page, "tree", 1, 2)
    says(page, "Upward pass: 1 → 2")
    click_edge(page, "tree", 2, 3)
    says(page, "Upward pass: 2 → 3")
    expect(page.locator(".st-key-panel_sp td.out").first).to_have_text("0.14")  # 0.2 · P(i0)


def test_an_unready_send_is_explained_and_undone(page, lab):
    visit(page, f"{lab}/message-passing")
    assert [label for label in labels(page, "tree") if "▶" in label] == [
        "1: C, D ▶",
        "4: H, G, J ▶",
    ]
    click_node(page, "tree", 3)
    says(page, "Clique 3 is not ready: it waits for 2, 5.")
    send(page, 3, 5, 1)
    says(page, "Clique 3 is not ready: it still waits for 2.")
    expect(page.locator(".st-key-panel_sp")).to_contain_text("Sum-product cannot send 3 → 5")
    expect(page.locator(".st-key-panel_bu td.out").nth(1)).to_have_text("0.275")
    send(page, 3, 5, 2)
    says(page, "β5 is unchanged")
    expect(page.locator(".st-key-panel_bu td.out").nth(1)).to_have_text("1")
    press(page, "undo")
    says(page, "Message 1: 3 → 5")
    press(page, "undo")
    says(page, "Messages will flow up to the root")
    assert "send" not in page.url


@pytest.mark.parametrize("detours", [[], [(3, 2), (5, 3), (4, 5)]], ids=["legal", "with detours"])
def test_an_own_schedule_calibrates_both_algorithms(page, lab, detours):
    visit(page, f"{lab}/message-passing")
    choose(page, "schedule", "Your own")
    says(page, "You choose the messages")
    settled(page)
    schedule = [*detours, (4, 5), (1, 2), (5, 3), (3, 2), (2, 1), (2, 3), (3, 5), (5, 4)]
    for number, (i, j) in enumerate(schedule, start=1):
        send(page, i, j, number)
        if not detours:
            says(page, "is the same under both")
    says(page, "Every clique is now informed")
    assert all("✓" in label for label in labels(page, "tree"))
    press(page, "next")
    says(page, "Both algorithms give the same beliefs")
    visit(page, page.url)
    expect(page.locator(".posterior", has_text="Intelligence")).to_contain_text("0.7364")
    press(page, "undo")
    says(page, f"Message {len(schedule) - 1}: 3 → 5")


def test_widgets_do_what_the_clicks_do(page, lab):
    visit(page, f"{lab}/message-passing?schedule=own")
    for number in (1, 2):  # the same choice twice in a row
        choose(page, "send", "1 → 2")
        says(page, f"Message {number}: 1 → 2")
        settled(page)
    visit(page, f"{lab}/clique-tree?view=join")
    choose(page, "clique", "2: G")
    says(page, "Now click another")
    choose(page, "partner", "3: G")
    says(page, "1 of 4 edges")
    choose(page, "factor", "P(I)")
    says(page, "P(I) is in clique 3")
    choose(page, "target", "2: G")
    says(page, "now belongs to clique 2")


def test_a_cell_is_followed_back_through_the_messages(page, lab):
    visit(page, f"{lab}/message-passing?step=5")
    panel = page.locator(".st-key-panel_sp")
    panel.get_by_role("cell", name="0.0825").click()
    expect(panel).to_contain_text("0.04 × 0.3 + 0.09 × 0.3 + 0.06 × 0.05 + 0.81 × 0.05 = 0.0825")
    expect(panel.locator("td.lit")).to_have_text(
        ["0.3", "0.05", "0.04", "0.09", "0.06", "0.81", "0.0825"]
    )
    panel.locator('[data-pick="4-5 2"]').click()
    says(page, "At G = g2, J = j0, the message 4 → 5")


def test_alarm_is_calibrated_by_clicks(page, lab, networks):
    visit(page, f"{lab}/message-passing")
    upload(page, networks / "bnlearn/alarm.bif")
    expect(page.locator(".heading")).to_contain_text("37 variables")
    settled(page)
    choose(page, "schedule", "Your own")
    says(page, "You choose the messages")
    settled(page)
    tree = pgm.clique_tree(pgm.load(networks / "bnlearn/alarm.bif"))
    for number, (i, j) in enumerate(waves(tree), start=1):
        send(page, i, j, number)
    press(page, "next")
    says(page, "Both algorithms give the same beliefs")


def test_the_calibrated_tree_is_explored_by_clicks(page, lab):
    visit(page, f"{lab}/calibrated-tree")
    click_edge(page, "tree", 3, 5)
    says(page, "3 and 5 agree")
    open_view(page, "Beliefs")
    click_node(page, "tree", 5)
    says(page, "All 24 entries match")
    open_view(page, "Invariant")
    click_edge(page, "tree", 3, 2)
    says(page, "3 → 2.")
    expect(page.locator(".indicator b")).to_have_text(["✓ The invariant holds", "✗ Not calibrated"])
    page.get_by_text("Skip the division by μ").click()
    says(page, "multiplied by all of σ")
    click_edge(page, "tree", 3, 2)
    expect(page.locator(".indicator b").first).to_have_text("✗ The invariant is broken")


@pytest.mark.parametrize("route", ROUTES)
def test_the_glossary_opens_over_every_page(page, lab, route):
    visit(page, f"{lab}/{route.removeprefix('home')}")
    press(page, "glossary")
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Look up").fill("shafer-shenoy")
    page.keyboard.press("Enter")
    expect(dialog.locator("tbody b")).to_have_text(["Sum-product"])


@pytest.mark.parametrize(
    "path",
    [
        "clique-tree?view=eliminate&order=C",
        "clique-tree?view=join&edge=1-2&edge=1-3",
        "message-passing?send=3-5",
        "message-passing?view=cell&step=5",
        "message-passing?view=marginal&step=5",
        "message-passing?view=break",
        "message-passing?view=why",
        "calibrated-tree?view=assignment",
        *(f"calibrated-tree?step=2&view={view}" for view in ("sepsets", "beliefs", "invariant")),
    ],
)
def test_each_view_fits_one_screen(page, lab, path):
    visit(page, f"{lab}/{path}")
    graph(page, "cliques" if "join" in path else "network" if "elim" in path else "tree")
    parts = page.locator('.graph, [class*="st-key-panel"], .posterior, .stVegaLiteChart')
    assert max(box["y"] + box["height"] for box in (p.bounding_box() for p in parts.all())) <= 768
