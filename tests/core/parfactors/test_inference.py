"""States, options, traces, the junction tree, and what is refused."""

import tracemalloc

import numpy as np
import pytest

import pgm_core as pgm
from pgm_core.errors import LimitError
from pgm_core.formats import parfactors_from
from pgm_core.parfactors.options import options
from tests.core.parfactors.models import enumerated, marginal, model_of, sample

TRANSITIVE = "F(X,Y) F(Y,Z) F(X,Z) | X != Y & Y != Z & X != Z"


def assert_exact(model, name, evidence=None):
    ground = model.ground()
    joint = enumerated(ground.factors, ground.variables.values(), evidence)
    for answer in (model.query(name, evidence), model.marginals([name], evidence)[name]):
        expected = marginal(joint, ground.variables, name) / joint.sum()
        np.testing.assert_allclose(answer.values, expected, rtol=1e-9)


def test_the_trace_of_workshops():
    trace = sample("workshops", Person=10**6).trace("Series")
    assert [(step.title, step.size) for step in trace.steps] == [
        ("Count W in g1", 6),
        ("Multiply g1 by g2", 12),
        ("Sum out Attends(P)", 6),
        ("Sum out Hot(W)", 2),
    ]
    assert [state.is_finished for state in trace.states] == [False] * 4 + [True]
    (_, counted) = trace.states[1].parfactors
    assert str(counted) == "g1(Attends(P), #W[Hot(W)])"
    assert [counted.arguments[1].row_name(k) for k in range(3)] == ["[2, 0]", "[1, 1]", "[0, 2]"]
    np.testing.assert_allclose(counted.table.values, [[1, 2, 4], [9, 6, 4]])
    with pytest.raises(pgm.PgmError, match="no answer yet"):
        _ = trace.start.answer
    with pytest.raises(pgm.PgmError, match="belongs to another state"):
        trace.start.after(trace.steps[2])


@pytest.mark.parametrize(
    ("model", "name", "evidence"),
    [
        (sample("epidemic"), "Sick(p1)", {"Sick(p2..p3)": "true"}),
        (sample("workshops"), "Hot(w1)", {"Attends(p1)": "true"}),
        (sample("smokers", Person=5), "Smokes(p1)", {"Cancer(p2)": "true"}),
        (model_of("A(X) C(Y) | X != Y", "A(X) C(X) E"), "E", None),
        (model_of(TRANSITIVE, "F(X,Y) E | X != Y"), "E", None),
    ],
)
def test_every_step_of_a_trace_is_among_the_options(model, name, evidence):
    trace = model.trace(name, evidence)
    for state, step in zip(trace.states, trace.steps, strict=False):
        offered = {option.title: option for option in options(state)}
        assert offered[step.title].step.kind == step.kind
    assert not any(option.step for option in options(trace.end))


def test_options_that_are_refused_say_why():
    state = sample("smokers").start("Smokes(p1)", {"Cancer(p2..p3)": "true"})
    split, *others = options(state)
    assert others and all(o.step is None and "Split first" in o.reason for o in others)
    refused = {o.title: o.reason for o in options(state.after(split.step)) if not o.step}
    assert "is the query" in refused["Sum out Smokes(p1)"]
    assert "absorb the evidence" in refused["Sum out Cancer(X) for X ≠ p1"]
    assert "last resort" in refused["Ground X ∈ {p2, p3}"]
    large = {o.title: o for o in options(model_of("C(X) E", people=10**6).start("E"))}
    assert large["Count X in g1"].step is None and "the limit is" in large["Count X in g1"].reason


def test_a_small_transitive_model_is_grounded_and_says_so():
    model = model_of(TRANSITIVE, "F(X,Y) E | X != Y", people=4)
    (notice,) = model.trace("E").notices
    assert "Ground X" in notice and "None of them has all of X, Y and Z" in notice
    assert_exact(model, "E")


def test_only_the_logical_variable_that_blocks_is_grounded():
    model = model_of("T(X,M) T(Y,M) A(X) A(Y) | X != Y", "T(X,M) E", people=3)
    assert_exact(model, "E")
    trace = model.resized({"Drug": 10**6}).trace("E")
    assert [step.title for step in trace.steps if step.kind == "ground"] == [
        "Ground X ∈ {p1, p2, p3}"
    ]
    assert trace.entries < 2000


@pytest.mark.parametrize(
    "evidence",
    [{"Sick(p1)": "false"}, {"Sick(p1)": [1, 3], "Sick(p2)": [1, 3]}, {"Treat(p1,d2)": [0, 2]}],
)
def test_an_observed_query_and_likelihoods(evidence):
    assert_exact(sample("epidemic"), "Sick(p1)", evidence)


def test_the_junction_tree_of_epidemic():
    tree = sample("epidemic", Person=10**6).junction_tree()
    assert tree.tree.cliques == {
        1: ("Epid", "Travel(X)", "Sick(X)"),
        2: ("Epid", "Sick(X)", "Treat(X, M)"),
    }
    assert [step.title for step in tree.messages[1, 2].steps] == ["Sum out Travel(X)"]
    assert [str(g) for g in tree.messages[1, 2].parfactors] == ["g2(Sick(X), Epid)"]
    assert not tree.fusions


def test_cliques_are_fused_where_a_message_would_ground():
    model = model_of("A(X) B(X) E", "A(X) B(X) C(X)", people=3)
    tree = model.junction_tree()
    assert list(map(sorted, tree.tree.cliques.values())) == [["A(X)", "B(X)", "C(X)", "E"]]
    assert "E" in tree.fusions[0].sender and "No lifted operation" in tree.fusions[0].reason
    assert_exact(model, "C(p1)")
    large = model.resized({"Person": 10**6})
    assert large.junction_tree().trace(large.atom("E")).entries < 100


def test_a_long_chain_of_relations_needs_no_recursion():
    n = 1100
    lines = [f"random Boolean R{k}(P);" for k in range(n + 1)]
    lines += [
        f"parfactor P X. MultiArrayPotential[[9,1,1,9]] (R{k}(X), R{k + 1}(X));" for k in range(n)
    ]
    model = parfactors_from("type P; guaranteed P p[1000];" + "\n".join(lines))
    assert model.log_z() == pytest.approx(1000 * (np.log(2) + n * np.log(10)))


@pytest.mark.parametrize(
    ("ask", "reason"),
    [
        (lambda: model_of(TRANSITIVE, people=10**6).log_z(), "None of them has all of X, Y and Z"),
        (lambda: model_of(TRANSITIVE, people=9).query("F(p1,p2)"), "Grounding is too large as"),
        (lambda: model_of(TRANSITIVE, people=50).marginals(["F(p1,p2)"]), "No lifted operation"),
        (lambda: model_of("C(X) C(Y)", people=10**6).log_z(), "500,001,500,001 entries"),
        (lambda: sample("smokers", Person=10**9).query("Smokes(p1)"), "limit is 20,000,000"),
        (lambda: sample("smokers", Person=10**6).ground(), "1,000,000,000,000 factors"),
        (lambda: sample("smokers", Person=10**9 + 1), "objects; the limit"),
        (lambda: model_of("#X[A(X)]", people=30).ground(), "1,073,741,824 table entries"),
        (lambda: model_of("#X[A(X)]", people=33).ground(), "33 variables"),
        (
            lambda: sample("smokers", Person=99).log_z(
                {f"Friends(p{k},p{k + 1})": "true" for k in range(1, 99)}
            ),
            "Splitting would add",
        ),
        (lambda: sample("smokers").log_z(limits=pgm.Limits(tree_entries=17)), "together"),
        (lambda: sample("smokers").ground(limits=pgm.Limits(variables=11)), "12 variables"),
    ],
)
def test_what_is_too_large_is_refused_before_memory_is_taken(ask, reason):
    tracemalloc.start()
    try:
        with pytest.raises(LimitError, match=reason):
            ask()
        assert tracemalloc.get_traced_memory()[1] < 20e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("name", "evidence", "reason"),
    [
        ("Smoke(p1)", None, "no random variable Smoke. The model has Smokes, Cancer, Friends"),
        ("Smokes", None, r"Smokes takes \(Person\), but is given 0"),
        ("Smokes(p4)", None, "no object p4. It has {p1, p2, p3}"),
        ("Smokes(p01)", None, "no object p01"),
        ("Smokes(p1", None, "Write a random variable as"),
        (None, None, "Write a random variable as"),
        ("Friends(p1, p1)", None, "is in no factor"),
        ("Smokes(p1)", {"Friends(p2,p2)": "true"}, "is in no factor"),
        ("Smokes(p1)", {"Cancer(p1)": "yes"}, "has no state 'yes'"),
        ("Smokes(p1)", {"Cancer(p3..p1)": "true"}, "runs backwards"),
        ("Smokes(p1)", {"Cancer(p1..p3)": "true", "Cancer(p2)": "false"}, "two findings"),
        ("Smokes(p1)", ["Cancer(p1)"], "as a mapping"),
    ],
)
def test_bad_questions(name, evidence, reason):
    model = sample("smokers")
    for ask in (model.query, lambda x, e: model.marginals([x], e)):
        with pytest.raises(pgm.PgmError, match=reason):
            ask(name, evidence)


@pytest.mark.parametrize(
    ("model", "sizes", "reason"),
    [
        (model_of("A(X)"), {"People": 3}, "no type 'People'"),
        (model_of("A(X)"), {"Person": 0}, "whole number from 1 up"),
        (model_of("A(X)"), {"Person": 2.5}, "whole number from 1 up"),
        (model_of("A(X)"), {"Level": 4}, "are the states of L"),
        (model_of("A(p3)"), {"Person": 2}, r"names A\(p3\)"),
        (model_of("#X[A(X)]"), {"Person": 4}, "each histogram of 3 objects"),
    ],
)
def test_sizes_that_cannot_be(model, sizes, reason):
    with pytest.raises(pgm.PgmError, match=reason):
        model.resized(sizes)


@pytest.mark.parametrize("people", [1, 2, 5])
def test_resizing_equals_writing_the_size(people):
    written = "A(X) F(X,Y) | X != Y & Y != p1", "A(p1) #M[H(M)]"
    resized = model_of(*written).resized({"Person": people})
    assert resized.log_z() == pytest.approx(model_of(*written, people=people).log_z())
    assert resized.populations == {"Person": people, "Drug": 2}
