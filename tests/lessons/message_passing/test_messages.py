"""Stepping through a run: its sentences, tables, tabs and handout."""

import inspect

import numpy as np
import pytest

from pgm_blocks.content import Code, Formula, Pseudocode, walk
from pgm_blocks.controls import Handout
from pgm_blocks.graph import NOW_LINE
from pgm_blocks.tables import Factors, Number
from pgm_blocks.text import plain
from pgm_core.explain.sources import functions_run
from pgm_core.inference.passing.belief_update import BeliefUpdate
from pgm_core.lifting.generated_models import employees
from pgm_lessons.message_passing.handout import handout
from pgm_lessons.message_passing.run import Plan, compute
from pgm_lessons.shared.trees import default_tree
from tests.lessons.message_passing.reading import factors, labels, lesson, posterior
from tests.models import binary_model, grid, joint, summed
from tests.reader import words

ORDER = ["1 → 2", "2 → 3", "3 → 5", "4 → 5", "5 → 3", "5 → 4", "3 → 2", "2 → 1"]


def test_the_two_passes_of_student():
    start, *messages, end = [page.sentence for page in lesson().walk()]
    assert "up to the root, clique 5, and back: clique 1 is first" in start
    assert [said.split(": ")[1][:5] for said in messages] == ORDER
    assert "Every clique is now informed" in messages[-1]
    assert "after 8 messages" in end and "P(evidence) = 0.0554218" in end
    assert lesson("step=99").sentence == end


def test_a_message_shows_its_arrow_tables_and_zeros():
    page = lesson("step=5&tab=working")
    [now] = [edge for edge in page.graphs[0].edges if edge.look == NOW_LINE]
    assert (now.a, now.b, now.to, now.back) == ("3", "5", False, True)
    assert "g1 s0 0.09 0.27 0.01 0.63 0.14 g1 s1 0.04 0.09 0.06 0.81 0.0825" in page.text
    assert "In 3 rows, 0/0 = 0" in page.text and "✓ β_3 is the same under both" in page.text
    assert "δ_3→5 is left out" in page.text


def test_one_number_is_rounded_one_way():
    shown = lesson("model=student&step=7").text
    assert ("0.002888" in shown) != ("0.002887" in shown)
    for page in lesson().walk():
        written = {}
        cells = [cell for table in page.tables for line in table.lines() for cell in line.cells]
        for number in (cell.content for cell in cells if not isinstance(cell, str)):
            assert isinstance(number, Number)
            assert written.setdefault(f"{number.value:.11g}", str(number)) == str(number)


def test_both_algorithms_end_on_the_joint_summed_down_to_each_clique(student):
    table = joint(student, student.info.evidence)
    for i in range(1, 6):
        shown = factors(lesson(f"step=8&tab=beliefs&clique={i}").frame.body)
        heads = f"β_{i} now, by sum-product", f"β_{i} now, by belief update", f"calibrated β_{i}"
        for beta in map(shown.get, heads):
            assert beta.values == pytest.approx(summed(student, table, beta.scope))


def test_the_changed_cells_of_the_receiver_are_marked():
    before, _, after, by_sum_product = lesson("step=2").blocks(Factors)[-1].columns
    changed = ~np.isclose(before.factor.values, after.factor.values)
    assert changed.any() and not changed.all()
    assert (after.marks["changed"] == changed).all()
    assert (by_sum_product.marks["changed"] == changed).all()


def test_a_long_table_has_pages():
    page = lesson("send=1-2&order=G")
    assert page.tables[-2].foot == "rows 1–24 of 96"
    assert page.act("sender_page", 1).tables[-2].foot == "rows 25–48 of 96"


def test_a_long_product_says_what_is_not_shown():
    page = lesson("model=employees&step=8")
    assert "2 more δ than shown" in page.text and "3 more δ ×" in page.act("tab", "working").text
    assert "× …" in lesson("", binary_model(*[("A", [1, 2])] * 4)).text


def test_posteriors_follow_the_evidence():
    page = lesson("step=last")
    assert "i1 0.7364" in page.text
    assert "i1 0.3 " in page.act("evidence", ["clear"]).text
    assert "i1 0.07895" in page.act("evidence", ["add", "G:g3"]).text
    page.act("evidence", ["add", "G:g2"]).act("evidence", ["add", "D:d1"])
    assert "i1 0.3396" in page.text  # g2 has replaced g3


def test_impossible_evidence_is_explained_and_kept():
    page = lesson("model=asia&evidence=Tub:yes&evidence=Either:no")
    assert "Tub = yes, Either = no has probability zero" in page.errors[0]
    assert page.control("evidence").values == ["Tub:yes", "Either:no"]


def test_the_settings_make_the_schedule():
    page = lesson("step=1").act("root", "1")
    assert "Upward pass: 4 → 5" in page.sentence and "1: C, D ★▶" in labels(page)
    assert "There is no root" in page.act("schedule", "async").sentence
    assert "Round 2: 2 → 3" in page.go(3).sentence
    assert "shuffled order" in page.act("schedule", "random").sentence
    first = [page.go(k).sentence for k in range(1, 5)]
    assert [page.act("seed", "2").go(k).sentence for k in range(1, 5)] != first


def test_a_tree_from_the_last_lesson_is_used():
    assert labels(lesson("order=G"))[0].startswith("1: D, I, G, L, J, H")
    assert "g1 i0 0.21 0.035 0.14" in lesson("assign=P(I):2&step=2&tab=working").text  # × 0.7


def test_choosing_a_model_starts_afresh():
    page = lesson("step=3&root=2&evidence=G:g1").act("model", "asia")
    assert page.params == {"model": "asia"}
    assert page.control("evidence").values == ["Asia:yes", "Dysp:yes"]


def test_stepping_sends_no_message_again(monkeypatch):
    page = lesson("evidence=")
    monkeypatch.delattr(BeliefUpdate, "send")
    assert [bool(page.errors) for _ in page.walk()] == [False] * 10


@pytest.mark.parametrize(
    ("query", "lit"),
    [
        ("step=0", "Initialize-Cliques"),
        ("step=1", "δ_i→j(S_i,j) ← SP-Message(i, j)"),
        ("send=3-5", "while some i is ready to transmit to some j"),
        ("step=last", "for each clique i"),
    ],
)
def test_the_excerpt_lights_the_line_that_the_listing_does(query, lit):
    page = lesson(query, tab="code")
    listing, _, excerpt, _ = page.blocks(Pseudocode)
    assert [plain(code.lines[min(code.lit)][1]) for code in (excerpt, listing)] == [lit, lit]
    assert not page.blocks(Code)


@pytest.mark.parametrize("sent", [(), ((3, 5), (1, 2))])
@pytest.mark.parametrize("has_hub", [False, True])
def test_the_source_is_that_of_the_functions_that_ran(student, sent, has_hub):
    model = employees([(20, 0.1)]) if has_hub else student
    tree = default_tree(model)
    sent = tuple(tree.messages[:2]) if sent and has_hub else sent
    trace = compute(tree, (), Plan("own", sent=sent) if sent else Plan()).trace
    send = [f"{i}-{j}" for i, j in sent] or None
    page = lesson("tab=code&evidence=&step=0", model, send=send).act("source", True)
    assert bool(trace.shared) == (has_hub and not sent)
    for step, _ in enumerate(page.walk()):
        for method, code in zip(("sp", "bu"), page.blocks(Code), strict=True):
            ran = functions_run(trace, step, method)
            named = [x.split(", ")[1] for x in code.source.splitlines() if x.startswith("# pgm_")]
            assert named == [f.__qualname__ for f in ran]
            if step < 3:
                assert all(inspect.getsourcelines(f)[0][-1].strip() in code.source for f in ran)


def printed(offer):
    blocks = offer.make().blocks
    return " ".join(map(words, walk(blocks))), factors(blocks)


def test_the_handout_holds_the_run_on_the_screen(student):
    page = lesson("root=2&evidence=G:g3&step=1&tab=working")
    text, tables = printed(page.blocks(Handout)[0])
    for step in range(1, 9):
        assert page.go(step).sentence.split(". ")[0] in text
        shown = {h: f for h, f in factors(page.frame.body).items() if h.startswith("σ_")}
        assert shown and all(tables[head].is_close(sigma) for head, sigma in shown.items())
    right = posterior(student, {"G": "g3"})
    for x in student.variables:
        assert tables[f"P({x} | evidence)"].values == pytest.approx(right(x))


def test_the_handout_of_an_unfinished_schedule_says_so():
    text, _ = printed(lesson("send=2-3").blocks(Handout)[0])
    assert "not ready" in text and "Sum-product:" not in text
    assert "do not inform every clique" in text
    assert "No message is sent." in printed(lesson("schedule=own").blocks(Handout)[0])[0]


def test_a_handout_without_the_division_has_the_wrong_numbers_of_break_it(student):
    run = compute(default_tree(student), tuple(student.info.evidence.items()), Plan())
    document = handout(run, undivided=True).make()
    text, tables = printed(handout(run, undivided=True))
    assert "skipping the division" in document.title
    assert not any("/" in x.tex for x in walk(document.blocks) if isinstance(x, Formula))
    assert "g1 0.8349 0.2748" in text and "g1 0.8349" in lesson("view=break").text
    assert tables["new β_3"].is_close(run.trace.bu[4].belief(3) * tables["σ_5→3"])


def test_a_handout_past_the_limit_says_so():
    [offer] = lesson("", grid(9)).blocks(Handout)
    assert offer.make is None and "30,000 table entries" in offer.detail
