import pytest

import pgm_core as pgm
from pgm_ui.own_link import linked_model
from tests.models import sample
from tests.pages.driver import assert_works, errors, follow, graphs, overlapping, run, text, visit
from tests.pages.odd_models import ODD_MODELS


def model_of(app):
    return linked_model(app.query_params["model"])


def enter(app, key, value):
    return run(app.text_input(key=key).set_value(value))


def click(app, key):
    return run(app.button(key=key).click())


def add(app, name, states):
    app.text_input(key="new_name").set_value(name)
    app.text_input(key="new_states").set_value(states)
    return click(app, "add")


def within(app, popover, act):
    """AppTest does not send a popover's state along, so it is set for each run."""
    app.session_state[popover] = True
    widget = act(run(app))
    app.session_state[popover] = True
    return run(widget)


def paste(app, name, cells):
    def act(app):
        app.text_area[0].set_value(cells)
        return app.button(key=f"{name}_use").click()

    return within(app, f"{name}_import", act)


def test_a_markov_network_from_nothing():
    app = visit("your-model", model="new-markov")
    add(add(app, "A", "a0, a1"), "B", "b0, b1, b2")
    assert "in no factor yet" in text(app)
    run(app.multiselect(key="edges").select("A"))
    paste(app, "table", "1\t2\n3\t4\n5\t6")
    assert model_of(app).factors[0].scope == ("B", "A")
    assert pgm.calibrate(model_of(app)).marginal("A").values == pytest.approx([9 / 21, 12 / 21])
    within(app, "factors_open", lambda a: a.text_input(key="factor_name").set_value("ψ"))
    within(app, "factors_open", lambda a: a.button(key="add_factor").click())
    assert model_of(app).factor_names == ["ψ", "f2"]
    within(app, "factors_open", lambda a: a.button(key="remove_factor").click())
    run(app.multiselect(key="edges").unselect("A"))
    assert not model_of(app).factors
    click(click(app, "remove"), "remove")
    assert app.query_params["model"] == "new-markov"


def test_a_refused_change_is_explained_and_stays_in_its_box():
    app = visit("your-model", model="student", variable="C")
    enter(app, "states", "c0, c0")
    assert "c0 appears twice" in errors(app)[0]
    assert app.text_input(key="states").value == "c0, c0"
    run(app.multiselect(key="edges").select("G"))
    assert "cycle: C → D → G → C" in errors(app)[0]
    assert app.multiselect(key="edges").value == []
    assert "already a variable called G" in errors(add(app, "G", "a, b"))[0]
    assert app.query_params["model"] == "student"
    assert app.button(key="undo").disabled


def test_an_unfinished_table_waits_through_other_edits_and_pages():
    app = paste(visit("your-model", model="student", variable="I"), "table", "i0;3\ni1;1")
    assert "The row sums to 4" in errors(app)[0]
    assert app.query_params["model"] == "student"
    enter(app, "name", "IQ")
    for page in ("message-passing", "your-model"):
        app.query_params.clear()
        run(app.switch_page(f"pages/{page}.py"))
        assert model_of(app).factors[2].values.tolist() == [0.7, 0.3]
        assert "edit of P(IQ) is not finished" in text(app) or "Finish P(IQ)" in text(app)
    run(app.selectbox(key="variable").select("IQ"))
    enter(app, "states", "i0, i1, i2")
    assert "set aside" in text(app)
    click(click(app, "undo"), "normalise")
    assert model_of(app).factors[2].values.tolist() == [0.75, 0.25]
    assert not errors(app)


def test_undo_and_redo_reach_across_a_fresh_start():
    app = enter(visit("your-model", model="asia", variable="Tub"), "name", "TB")
    run(app.selectbox(key="start").select("new"))
    assert not graphs(app)
    assert "TB" in model_of(click(app, "undo")).variables
    assert click(app, "undo").query_params["model"] == "asia"
    assert "TB" in model_of(click(app, "redo")).variables


def test_the_browsers_back_is_an_undo():
    app = enter(visit("your-model", model="asia", variable="Tub"), "name", "TB")
    before = app.query_params["model"]
    enter(app, "name", "T").query_params["model"] = before
    assert "T" in model_of(click(run(app), "redo")).variables


def test_a_row_that_nearly_sums_to_one_is_pointed_out():
    app = paste(visit("your-model", model="student", variable="I"), "table", "0.33\t0.66")
    assert "misses 1 a little" in text(app)
    assert "misses 1" not in text(click(app, "normalise"))


def test_pasted_text_opens_or_is_refused_with_its_place():
    def opening(source):
        def act(app):
            app.text_area(key="pasted").set_value(source)
            return app.button(key="open_pasted").click()

        return act

    app = within(visit("your-model"), "paste_open", opening("network x {\n}\noops"))
    assert "Line 3" in errors(app)[0]
    within(app, "paste_open", opening("MARKOV 1 2 1 1 0 2 1 3"))
    assert model_of(app).factors[0].values.tolist() == [1, 3]


def test_posteriors_under_evidence_which_the_model_keeps():
    app = visit("your-model", model="student", tab="posteriors")
    run(app.multiselect(key="evidence").set_value(["G:g3"]))
    assert "0.07895" in text(app)
    assert model_of(app).info.evidence == {"G": "g3"}
    app = visit("your-model", model="asia", tab="posteriors")
    run(app.multiselect(key="evidence").set_value(["Tub:yes", "Either:no"]))
    assert "probability" in errors(app)[0]


def test_saving_says_what_a_format_cannot_hold():
    assert "BIF holds only Bayesian" in text(visit("your-model", model="grid", tab="save"))


def test_one_visitor_never_sees_anothers_model():
    enter(visit("your-model", variable="G"), "name", "Secret")
    for link in ("your-model", "your-model?model=upload", "clique-tree"):
        other = follow(link)
        assert "G" in [node["label"] for node in graphs(other)[0]["nodes"]]
        assert not any("yours" in option for box in other.selectbox for option in box.options)
    assert "G" in sample("student").variables


@pytest.mark.parametrize("name", ODD_MODELS)
def test_odd_models_open_in_every_tab(name):
    for tab, words in (
        ("edit", "Click a cell|no factor"),
        ("posteriors", "Marginals"),
        ("save", "UAI"),
    ):
        assert_works(visit("your-model", ODD_MODELS[name], tab=tab), words, tab)


@pytest.mark.parametrize(
    "stem", ["alarm", "child", "insurance", "water", "barley", "hepar2", "link"]
)
def test_files_without_positions_are_drawn_whole_or_around_a_variable(networks, stem):
    first, again = (pgm.load(networks / f"bnlearn/{stem}.bif") for _ in range(2))
    (graph,) = graphs(visit("your-model", first))
    assert len(graph["nodes"]) == (len(first.variables) if len(first.variables) <= 48 else 16)
    assert not overlapping(graph)
    assert graphs(visit("your-model", again))[0]["nodes"] == graph["nodes"]


def test_division_takes_tables_with_their_own_names():
    app = visit("factor-division")
    paste(app, "dividend", 'Wetter;Straße;Wert\nnaß;"a,b";0,5\nnaß;c;1\n=1+1;"a,b";3\n=1+1;c;2')
    paste(app, "divisor", "Wetter,value\nnass,1\n=1+1,2")
    assert "naß, =1+1 in one place" in errors(app)[-1]
    paste(app, "divisor", "Wetter,value\n=1+1,2\nnaß,1/4")
    for shown in (app, visit("factor-division", **app.query_params)):
        assert "naß a,b 0.5 / 0.25 = 2" in text(shown)
        assert "=1+1 c 2 / 2 = 1" in text(shown)
    many = "A,value\n" + "".join(f"a{k},1\n" for k in range(6))
    assert "6 states; the limit is 5" in errors(paste(app, "dividend", many))[0]
