"""The functions that a lesson lists for a step, against those that a profiler saw running."""

import sys
from collections import Counter, defaultdict
from contextlib import contextmanager

import pytest

import pgm_core as pgm
from benchmarks.models import hub
from pgm_core.explain.sources import functions_run
from pgm_core.explain.trace import MOST_PLAIN_NEIGHBOURS, sum_product_steps, trace
from pgm_core.factors import scaled_arrays
from pgm_core.inference.passing.belief_update import BeliefUpdate, bu_message
from pgm_core.inference.passing.calibration import conclude
from pgm_core.inference.passing.schedule import random_schedule, two_passes, waves
from pgm_core.inference.passing.shared_products import replies, send_together, sp_messages
from pgm_core.inference.passing.state import State
from pgm_core.inference.passing.sum_product import SumProduct, sp_message
from tests.models import sample, var

MESSAGE_FUNCTIONS = (
    sp_message,
    SumProduct.send,
    send_together,
    sp_messages,
    replies,
    bu_message,
    BeliefUpdate.send,
)
# The generators that yield once for each step of a method.
STEPPERS = {sum_product_steps.__code__: "sp", State.run.__code__: "bu"}
SCHEDULES = {
    "passes": two_passes,
    "async": lambda tree: list(waves(tree)),
    "random": lambda tree: random_schedule(tree, 1),
}


def star(n):
    """A tree with one clique in the middle and n around it."""
    centre = var("C", 3)
    leaves = [var(f"L{k}") for k in range(n)]
    model = pgm.Model([pgm.Factor([centre, x], [0.1, 0.9, 0.3, 0.7, 0.6, 0.4]) for x in leaves])
    cliques = {0: ["C"]} | {k: ["C", x.name] for k, x in enumerate(leaves, start=1)}
    return pgm.CliqueTree(model, cliques, [(0, k) for k in range(1, n + 1)])


TREES = {
    "student": lambda: pgm.clique_tree(sample("student")),
    "one clique": lambda: pgm.clique_tree(pgm.Model([], [var("A")])),
    "small star": lambda: star(MOST_PLAIN_NEIGHBOURS),
    "large star": lambda: star(MOST_PLAIN_NEIGHBOURS + 1),
    "hub": lambda: pgm.clique_tree(hub(6, 60)),
}


@contextmanager
def profiled(listener):
    before = sys.getprofile()
    sys.setprofile(listener)
    try:
        yield
    finally:
        sys.setprofile(before)


def watched_trace(tree, schedule):
    """A trace, and the code that ran for each (method, step). Both methods share step 0."""
    ran, steps, method = defaultdict(set), Counter(), None

    def listen(frame, event, _):
        nonlocal method
        if event == "call" and frame.f_code in STEPPERS:
            method = STEPPERS[frame.f_code]
            steps[method] += 1
        elif event == "call":
            ran[method, steps[method]].add(frame.f_code)

    with profiled(listen):
        result = trace(tree, None, schedule)
    ran["sp", 0] = ran["bu", 0] = ran[None, 0]
    for name, states in [("sp", result.sp), ("bu", result.bu)]:
        ran[name, len(schedule) + 1] = watched_end(states[-1])
    return result, ran


def watched_end(state):
    ran = set()
    with profiled(lambda frame, event, _: ran.add(frame.f_code)):
        conclude(state, None).marginal(next(iter(state.tree.model.variables)))
    return ran


def codes(functions):
    return {function.__code__ for function in functions}


@pytest.mark.parametrize("schedule", SCHEDULES)
@pytest.mark.parametrize("tree", TREES)
def test_each_step_lists_what_ran_and_no_other_message_function_ran(tree, schedule):
    tree = TREES[tree]()
    steps, ran = watched_trace(tree, SCHEDULES[schedule](tree))
    for k in sorted(steps.shared):  # a hub's messages are all computed at the first of them
        if sp_messages.__code__ not in ran["sp", k]:
            assert k - 1 in steps.shared
            assert steps.schedule[k - 1][0] == steps.schedule[k - 2][0]
            ran["sp", k] |= ran["sp", k - 1]
    for method in ("sp", "bu"):
        for k in range(len(steps.schedule) + 2):
            listed = codes(functions_run(steps, k, method))
            assert listed and listed <= ran[method, k], (method, k)
            assert ran[method, k] & codes(MESSAGE_FUNCTIONS) <= listed, (method, k)


@pytest.mark.parametrize(
    ("name", "shares"),
    [("student", False), ("small star", False), ("large star", True), ("hub", True)],
)
def test_only_a_clique_with_many_neighbours_leaves_the_plain_functions(name, shares):
    tree = TREES[name]()
    steps = trace(tree, None, two_passes(tree))
    listings = {functions_run(steps, k, "sp") for k in range(1, len(steps.schedule) + 1)}
    assert (listings != {(sp_message, SumProduct.send)}) == shares
    assert all(steps.agree_on(len(steps.schedule), i) for i in tree.cliques)


def test_a_message_that_is_too_early_lists_no_sum_product_message(student):
    steps = trace(pgm.clique_tree(student), None, [(2, 3)])
    assert [f.__name__ for f in functions_run(steps, 1, "sp")] == ["is_ready"]
    assert bu_message in functions_run(steps, 1, "bu")


@pytest.mark.parametrize(("step", "method"), [(-1, "sp"), (3, "bu"), (0, "ve")])
def test_an_unknown_step_or_method_is_refused(student, step, method):
    with pytest.raises(pgm.PgmError, match="There is no"):
        functions_run(trace(pgm.clique_tree(student), None, [(1, 2)]), step, method)


@pytest.mark.parametrize("schedule", ["passes", "async"])
def test_the_trace_of_a_star_takes_a_few_products_for_each_clique(schedule, monkeypatch):
    n, multiply, products = 5000, scaled_arrays.multiply, 0

    def counted(a, b):
        nonlocal products
        products += 1
        assert products < 10 * n
        return multiply(a, b)

    tree = star(n)
    monkeypatch.setattr(scaled_arrays, "multiply", counted)
    assert trace(tree, None, SCHEDULES[schedule](tree)).sp[-1].progress.is_finished
