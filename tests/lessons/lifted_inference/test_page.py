import pytest

from pgm_blocks.charts import Bars, Chart, Dots
from pgm_blocks.controls import Link
from pgm_core.formats import parfactors_from
from pgm_lessons.lifted_inference.page import THINGS, VIEWS
from pgm_lessons.lifted_inference.sources import SAMPLES, sample
from tests.models import joint, summed
from tests.reader import Reader, assert_works

ROUTE = "lifted-inference"
COINS = """// Coins.
type Coin; guaranteed Coin c[4];
random Boolean Bent; random Boolean Heads(Coin);
parfactor Coin C. MultiArrayPotential[[3, 1, 2, 2]] (Bent, Heads(C));
obs Heads(c1) = true;
query Bent;
"""
THREE_STATES = """
type P; type Level; guaranteed P p[3]; guaranteed Level low, mid, high; random Level C(P);
parfactor P X, P Y. MultiArrayPotential[[2, 1, 1, 1, 2, 1, 1, 1, 2]] (C(X), C(Y));
"""
ODD = [
    THREE_STATES,
    "random Boolean A; factor MultiArrayPotential[[1, 0]] (A);",
    "type P; guaranteed P p[2]; random Boolean A(P); random Boolean Unused;"
    "factor MultiArrayPotential[[1, 2, 3]] (#(P X)[A(X)]);",
    "type P; guaranteed P ann, bo_b, cy; random Boolean F(P, P); random Boolean A(P);"
    "parfactor P X, P Y. MultiArrayPotential[[1, 2, 3, 4]] (F(X, Y), F(Y, X));"
    "factor MultiArrayPotential[[1, 2, 0, 4]] (A(ann), F(ann, cy)); obs A(ann) = true;",
    "type P; guaranteed P p[4]; random Boolean A(P); random Boolean B(P);"
    "parfactor P X, P Y : X != Y. MultiArrayPotential[[1, 2, 3, 4]] (A(X), B(Y));",
]


def posterior(stem, query, evidence=None):
    model = sample(stem).model.ground()
    weights = summed(model, joint(model, evidence), [query])
    return pytest.approx(list(weights / weights.sum()))


def answers(page):
    """Lifted, and then ground."""
    table = next(t for t in page.tables if any("Lifted" in str(h) for h in t.heads))
    return [[row[k].content.value for row in table.rows] for k in range(1, len(table.heads))]


def curves(page):
    (chart,) = page.blocks(Chart)
    return [dict(m.points) for m in chart.marks if isinstance(m, Dots) and len(m.points) > 1]


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("stem", ["cyclists", "epidemic", "workshops", "smokers", "transitive"])
def test_every_view_of_a_sample_runs_to_its_end(stem, view):
    for page in Reader(ROUTE, model=stem, view=view).walk():
        assert_works(page)


@pytest.mark.parametrize("view", ["model", "steps", "choose", "tree", "cost"])
@pytest.mark.parametrize("text", ODD)
def test_odd_models_open_or_say_why_not(text, view):
    for page in Reader(ROUTE, model=f"blog.{text}", view=view).walk():
        assert not page.notices
        assert all("no population to grow" in error for error in page.errors)


@pytest.mark.parametrize("view", VIEWS)
def test_a_model_without_variables_is_refused(view):
    page = Reader(ROUTE, model="blog.type P; guaranteed P p[2]; random Boolean A(P);", view=view)
    assert page.errors or page.notices


@pytest.mark.parametrize("stem", SAMPLES)
def test_both_answers_are_those_of_the_joint(stem):
    page = Reader(ROUTE, model=stem, step="last")
    assert answers(page) == [posterior(stem, page.control("query").value)] * 2
    assert "The same as on the ground" in page.sentence


def test_an_empty_query_asks_for_z():
    page = Reader(ROUTE, model="workshops", query="")
    for _ in page.walk():
        assert_works(page)
    assert f"Z = {joint(sample('workshops').model.ground()).sum():.0f}." in page.sentence
    assert "The same as on the ground" in page.sentence and page.params["query"] == ""
    assert not page.act("view", "choose").errors and not page.act("view", "cost").errors
    assert Reader(ROUTE).act("query", "").control("query").value == ""


def test_a_range_of_people_is_observed_and_released():
    page = Reader(ROUTE, model="epidemic").act("evidence", ["add", "Sick(p2 .. p3) = true"])
    assert page.params["evidence"] == "Sick(p2..p3):true"
    wanted = posterior("epidemic", "Sick(p1)", {"Sick(p2)": "true", "Sick(p3)": "true"})
    assert answers(page.go(page.last)) == [wanted] * 2
    assert "no object p3" in page.act("size_Person", "2").errors[0]
    assert not page.act("evidence", ["remove", "Sick(p2..p3) = true"]).errors


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("Sick(p2)", "Write evidence as"), ("Sick(p9)=true", "no object"), ("Epid=2", "no state")],
)
def test_bad_evidence_is_refused_at_its_box(typed, cause):
    assert cause in Reader(ROUTE, model="epidemic").act("evidence", ["add", typed]).refusal


def test_a_million_people_take_the_same_steps_and_are_not_drawn():
    few = Reader(ROUTE, model="epidemic", size="Person:10")
    steps, page = few.last, few.act("size_Person", "1000000")
    assert page.last == steps and len(page.graphs) == 1 and "4,000,001 variables" in page.text
    assert answers(page.go(steps)) == [pytest.approx([0.0693, 0.9307])]


def test_a_typed_model_travels_in_the_link_with_its_evidence():
    page = Reader(ROUTE).act("typed", {"text": COINS})
    other = Reader(ROUTE, **page.params, step="last")
    assert answers(other) == [pytest.approx([0.6, 0.4])] * 2
    assert other.control("typed").fields[0].value == COINS
    name = page.params["model"]
    assert "Coins." in page.act("model", "smokers").act("model", name).text


def test_a_fault_names_its_line_and_changes_nothing():
    page, bad = Reader(ROUTE, model="smokers"), COINS.replace("Heads(C))", "Tails(C))")
    assert "line 4" in page.act("typed", {"text": bad}).refusal.lower()
    assert "line 4" in page.upload({"coins.blog": bad.encode()}).refusal.lower()
    assert page.params == {"model": "smokers"}


def test_an_upload_too_long_for_a_link_is_kept_in_the_visit():
    page = Reader(ROUTE).upload({"c.blog": f"{COINS}// {'x' * 600_000}".encode()})
    assert "too large to be kept" in page.notices[0] and not page.errors
    assert "Upload its file again" in Reader(ROUTE, **page.params).notices[0]


@pytest.mark.parametrize(
    "params",
    [{"model": name} for name in ("student", "packed.AAAA", "packed.é", "blog.(", "hacp.asia.x")]
    + [{"size": "Person:0"}, {"size": "Cat:3"}, {"size": "²"}, {"query": "No"}, {"evidence": "x"}]
    + [{"view": "choose", "do": "Sum out Rain"}, {"view": "cost", "vary": "Cat"}],
)
def test_a_bad_link_opens_with_a_notice(params):
    page = Reader(ROUTE, **params)
    assert page.notices and not page.errors


def test_it_is_saved_at_its_size_and_opened_ground():
    page = Reader(ROUTE, size="Person:4", evidence="Cycles(p1..p2):true")
    assert parfactors_from(page.act("save_blog").file.content).domains["Person"] == 4
    assert "Late(p4,d2):true" in page.follow("Message passing").control("evidence").options
    assert list(page.control("evidence").values) == ["Cycles(p1):true", "Cycles(p2):true"]
    large = Reader(ROUTE, size="Person:1000")
    assert {link.route for link in large.blocks(Link)} == {ROUTE}


def test_a_choice_that_is_not_allowed_is_explained_and_an_allowed_one_is_undone():
    page = Reader(ROUTE, model="workshops", view="choose").act("Sum out Hot(W)")
    assert "lacks the logical variable P" in page.sentence and "do" not in page.params
    assert page.act("Count P in g1").params["do"] == "Count P in g1"
    assert not page.act("undo").params.get("do")


@pytest.mark.parametrize("stem", ["cyclists", "workshops", "smokers", "transitive"])
def test_following_the_hints_reaches_the_answer(stem):
    page = Reader(ROUTE, model=stem, view="choose")
    for _ in range(40):
        if page.control("hint").on_click:
            title = page.act("hint").said.text.split("**")[1].replace("\\", "")
            page.act("operation", title) if page.control("operation") else page.act(title)
    assert answers(page)[0] == posterior(stem, page.control("query").value)


def test_the_cost_of_summing_out_stays_level_while_the_ground_cost_grows():
    ground, lifted = curves(Reader(ROUTE, view="cost"))
    assert lifted[2] == lifted[10**6] < ground[2] < ground[200]


def test_the_answer_curve_passes_through_the_check_values():
    (curve,) = curves(Reader(ROUTE, view="answer", model="smokers"))
    assert curve[3] == pytest.approx(0.352457, abs=1e-6) and curve[10**6] < 1e-4


def test_the_tree_answers_as_the_joint_does():
    page = Reader(ROUTE, model="epidemic", view="tree", evidence="Sick(p2):true", step="last")
    for card in page.blocks(Bars)[0].cards:
        name = card.title.replace(" ", "")
        assert list(card.shown.values) == posterior("epidemic", name, {"Sick(p2)": "true"})


def test_what_cannot_be_lifted_or_is_too_large_is_refused_and_can_be_made_smaller():
    page = Reader(ROUTE, model="transitive", size="Person:1000")
    assert "No lifted operation" in page.errors[0]
    assert not page.act("size_Person", "3").errors
    assert "the limit is" in Reader(ROUTE, model=f"blog.{THREE_STATES}", size="P:3300").errors[0]


@pytest.mark.parametrize("thing", THINGS)
def test_things_to_try_open(thing):
    page = Reader(ROUTE, **thing.params)
    assert_works(page.go(page.last) if page.last else page)
    assert not page.notices
