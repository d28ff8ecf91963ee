"""Entering a likelihood in the evidence control."""

from playwright.sync_api import expect

from tests.browser.actions import params, visit


def test_a_likelihood_is_chosen_and_its_weights_are_typed(page, lab):
    visit(page, f"{lab}/calibrated-tree?model=student&view=probability&evidence=&step=1")
    page.get_by_label("Evidence", exact=True).select_option(label="G: a likelihood λ…")
    weights = page.get_by_label("λ(G) for g1, g2, g3")
    weights.fill("1 2")
    weights.press("Enter")
    expect(page.get_by_text("Type a weight for each state of G").first).to_be_visible()
    weights.fill("0.1 0.2 0.7")
    weights.press("Enter")
    expect(page.locator(".sentence")).to_contain_text("0.3386")
    assert params(page)["evidence"] == "G:0.1:0.2:0.7"
