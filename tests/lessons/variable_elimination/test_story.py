import pytest

import pgm_core as pgm
from pgm_blocks.content import Sentence
from pgm_blocks.tables import Factors
from pgm_blocks.text import number
from pgm_ui.render.downloads import file_bytes, offers
from tests.models import SAMPLES, binary_model, grid, joint, sample, summed
from tests.odd_models import MARKUP, ODD_MODELS
from tests.reader import Reader, assert_works

LINK = "/variable-elimination"


def figures(reader):
    return [n for n, _ in reader.blocks(Sentence)[0].aside.items]


def pairs(graph):
    return {"".join(sorted(edge[:2])) for edge in graph.edges if edge.look.width >= 2}


def test_it_opens_on_a_question_and_tells_its_story():
    told = [reader.sentence for reader in Reader(LINK).walk()]
    openings = [
        "What is P(J | e), where the evidence e is S = s1 and H = h0?",
        "Reduce each factor that holds S and H",
        *(f"Eliminate {x} " for x in "CDIGL"),
        "Only J is left.",
        "Each τ is made in one round",
    ]
    assert [text[: len(x)] for text, x in zip(told, openings, strict=True)] == openings


def test_the_check_values():
    reader = Reader(LINK, query="J", evidence=["I:i1", "H:h0"], step=7)
    assert_works(reader, "j0 0.3 0.1088 0.03264 0.5833 j1 0.3 0.07771 0.02331 0.4167")
    assert "P(e) = 0.03264 + 0.02331 = 0.05595" in reader.text
    reader = Reader(LINK, query=["C", "J"], evidence=[], step=7)
    assert_works(reader, "c0 j0 0.5 0.5508 0.2754 c0 j1 0.5 0.4492 0.2246 c1 j0 0.5 0.4901 0.245")
    assert_works(Reader(LINK, query="I", evidence="G:0.1:0.2:0.7", step=9), "i0 0.8476 i1 0.1524")


def test_a_step_shows_its_tables_its_cost_and_any_entrys_sum():
    reader = Reader(LINK, step=3)
    assert "i1 g1 0.9 0.5 0.6 0.4 0.54 0.2 0.74" in reader.text
    assert figures(reader) == ["24", "766"]
    assert "2. D P(G | I, D) · τ_1(D) τ_2(I, G) 12 12 6" in reader.text
    assert "τ_2(i1, g2) = 0.08 × 0.6 + 0.3 × 0.4 = 0.168" in reader.act("pick", "1 4").text
    assert "τ_3(g1) = " in reader.go(4).text


def test_a_tau_makes_neighbours_of_its_variables():
    reader = Reader(LINK, evidence=[], step=3)
    assert "GS" not in pairs(reader.graphs[0])
    after = pairs(reader.go(4).graphs[0])
    assert "GS" in after
    assert not any("I" in pair for pair in after)


def test_a_click_on_a_variable_makes_it_the_next_to_go():
    reader = Reader(LINK, step=2).act("network", ["G"])
    assert reader.params["order"] == ["C", "G"]
    assert reader.sentence.startswith("Eliminate G")
    assert "C is summed out already" in reader.act("network", ["C"]).refusal
    assert "J is never summed out" in reader.act("network", ["J"]).refusal


def test_the_last_step_is_a_tree_of_messages():
    reader = Reader(LINK, evidence=[], step="last")
    sent = [(e.a, e.b) for e in reader.graphs[0].edges if e.to]
    assert sent == [tuple(pair) for pair in ["12", "23", "35", "45", "56", "67", "78"]]
    assert reader.act("tree", ["4"]).sentence.startswith("Eliminate H")


def test_a_markov_network_needs_z_for_the_probability_of_its_evidence():
    model = sample("misconception")
    share = joint(model, {"C": "c1"}).sum() / joint(model).sum()
    reader = Reader(LINK, model="misconception", query="A", evidence="C:c1", step=4)
    assert_works(
        reader, f"Z = 7201840. So the evidence has the probability P(e) = Z(e) / Z = {share:.4f}"
    )


def test_evidence_may_make_a_model_easy_whose_z_is_not():
    evidence = [f"X{r}_{c}:s0" for r in range(26) for c in range(26) if (r, c) != (0, 0)]
    reader = Reader(LINK, grid(26), query="X0_0", evidence=evidence, step=2)
    assert_works(reader, "but Z takes tables past the limit")


def test_refusals_leave_the_settings_with_which_to_mend_them():
    reader = Reader(LINK, binary_model(("AB", [1, 0, 3, 4])), evidence=["A:s0", "B:s1"])
    assert "has probability zero" in reader.errors[0]
    assert_works(reader.act("evidence", ["remove", "A:s0"]))
    star = binary_model(*((["H", f"L{k}"], [1, 2, 3, 4]) for k in range(26)))
    reader = Reader(LINK, star, order="H")
    assert "134,217,728 table entries; the limit is 30,000,000" in reader.errors[0]
    assert_works(reader.act("view", "orders"), "134,217,728")
    assert_works(reader.act("order", ["clear"]).act("view", "eliminate"))


def test_a_query_that_is_no_variable_is_left_out():
    reader = Reader(LINK, query="Z")
    assert "query=Z was left out" in reader.notices[0]
    assert "P(J | e)" in reader.sentence


@pytest.mark.parametrize("name", [*SAMPLES, *ODD_MODELS, "markup"])
def test_any_model(name):
    model = sample(name) if name in SAMPLES else ODD_MODELS.get(name, MARKUP)
    x, *_ = names = list(model.variables)
    seen = [f"{y}:{model.variables[y].states[0]}" for y in names]
    questions = [{}, {"query": []}, {"query": names[:2], "evidence": seen[:1]}]
    for params in [*questions, {"query": [], "evidence": seen}, {"query": x, "evidence": seen}]:
        reader = Reader(LINK, model, **params)
        if reader.errors:
            assert "zero" in reader.errors[0]
            assert not joint(model, dict(e.split(":") for e in params.get("evidence", []))).any()
            continue
        for step in {*range(min(reader.last, 3)), reader.last - 1, reader.last}:
            assert_works(reader.go(step))
        assert_works(reader.act("view", "orders"), "Your order")
    reader = Reader(LINK, model, view="model")
    assert_works(reader, "Table 1 of|has no table")
    assert_works(Reader(LINK, model, view="model", step="last"))


@pytest.mark.parametrize("name", ["asia", "misconception", "hmm"])
def test_the_answer_is_that_of_enumeration(name):
    model = sample(name)
    x, y = list(model.variables)[1:3]
    state = model.variables[y].states[1]
    reader = Reader(LINK, model=name, query=x, evidence=f"{y}:{state}")
    exact = summed(model, joint(model, {y: state}), [x])
    answer = reader.go(reader.last - 1).blocks(Factors)[0].columns[-1].factor
    assert list(map(number, answer.values)) == list(map(number, exact / exact.sum()))


def test_a_large_table_is_paged_and_downloaded_whole():
    reader = Reader(LINK, evidence=[], order="G", step=1)
    assert reader.tables[0].foot == "rows 1–8 of 32"
    assert "τ_1(d1, i1, l0, j0, h0)" in reader.act("tau1_page", "4").text
    offer = next(o for o in offers(reader.frame.body) if o.title == "Eliminating G")
    assert len(file_bytes(offer.files[0].make()).splitlines()) == 33


@pytest.mark.parametrize("view", ["eliminate", "orders", "model", "factors", "distribute"])
def test_every_download_can_be_made(view):
    for reader in Reader(LINK, view=view).walk():
        for offer in offers(reader.frame.body):
            assert all(file_bytes(form.make()) for form in offer.files)


@pytest.mark.parametrize("name", ["alarm", "barley"])
def test_a_published_network(networks, name):
    model = pgm.load(networks / "bnlearn" / f"{name}.bif")
    *_, y, x = model.variables
    evidence = {y: model.variables[y].states[1]}
    for reader in Reader(LINK, model, evidence=f"{y}:{evidence[y]}").walk():
        assert_works(reader)
        assert all(len(table.rows) <= 12 for table in reader.tables)
    answer = reader.go(reader.last - 1).blocks(Factors)[0].columns[-1].factor
    assert answer.is_close(pgm.calibrate(model, evidence).marginal(x))
