"""A small picture from each lesson."""

from dataclasses import replace

import pgm_core as pgm
from pgm_blocks.charts import Bars, Card
from pgm_blocks.graph import GOOD, NEAR, NOW_LINE, Graph
from pgm_blocks.tables import Column, Factors
from pgm_blocks.text import sub
from pgm_core.explain.cell_division import divide_cells
from pgm_lessons.clique_tree import pictures
from pgm_lessons.factor_division.presets import preset
from pgm_lessons.graphs.tree_layout import tree_layout
from pgm_lessons.graphs.tree_picture import Marks, draw_tree
from pgm_lessons.hacp import levels
from pgm_lessons.hacp.pictures import ground
from pgm_lessons.lifted_inference import sources
from pgm_lessons.lifted_inference.pictures import parfactor_graph
from pgm_lessons.message_passing.run import answers
from pgm_lessons.shared import trees
from pgm_lessons.shared.samples import sample

PANEL = (280, 190)


def variable_elimination() -> Factors:
    coherence, difficulty, *_ = sample("student").factors
    psi = coherence * difficulty
    tau = psi.marginal(["D"])
    return Factors(
        tau.variables, [Column("ψ", psi), Column(f"τ = {sub('Σ', 'C')} ψ", tau, "result")]
    )


def clique_tree() -> Graph:
    built = trees.construction(sample("misconception"), "min-fill", ())
    graph = pictures.eliminating(built, 0, PANEL)
    return replace(graph, title="Eliminating a variable adds a fill edge", captioned=False)


def message_passing() -> Graph:
    tree = trees.default_tree(sample("misconception"))
    marks = Marks({1: NEAR, 2: GOOD}, lines={(1, 2): NOW_LINE}, arrows=[(1, 2)])
    graph = draw_tree(tree, tree_layout(tree, PANEL[0], PANEL[1:], [2]), marks)
    return replace(graph, title="A message from one clique to another", captioned=False)


def calibrated_tree() -> Factors:
    tree = trees.default_tree(sample("misconception"))
    sums = {i: beta.marginal(tree.sepset(1, 2)) for i, beta in answers(tree, ()).beliefs.items()}
    columns = [Column(f"Σ {sub('β', i)}", table, "result") for i, table in sums.items()]
    return Factors(sums[1].variables, columns)


def factor_division() -> Factors:
    example = preset("slide26")
    division = divide_cells(example.dividend, example.divisor)
    quotient = Column("φ₁ / φ₂", division.quotient, "result", {"zero": division.zero_over_zero})
    columns = [Column("φ₁", division.dividend), Column("φ₂", division.divisor), quotient]
    return Factors(division.dividend.variables, columns)


def max_product() -> Bars:
    student = sample("student")
    best = pgm.most_probable(student).max_marginal("D").normalized()
    return Bars("", [Card("Sum", pgm.eliminate(student, ["D"])), Card("Max", best, look="unsure")])


def loopy() -> Bars:
    loop = sample("misconception")
    exact, guess = pgm.eliminate(loop, ["A"]), pgm.loopy(loop).marginal("A")
    return Bars("", [Card("Exact", exact), Card("Loopy", guess, look="wrong")])


def hacp() -> Graph:
    graph = ground(levels.lifted(levels.hierarchy(sample("four_factors")), 2), PANEL)
    return replace(graph, title="Three of four factors share a colour", captioned=False)


def lifted_inference() -> Graph:
    parfactors = sources.sample("cyclists").model.resized({"Person": 10**6}).parfactors
    graph = parfactor_graph(parfactors, parfactors, PANEL, parfactors[:1])
    return replace(graph, title="Two tables stand for millions of factors", captioned=False)
