"""A small picture from each lesson, for the home page."""

import streamlit as st

from pgm_core.explain.cell_division import divide_cells
from pgm_ui.graph import component
from pgm_ui.graph.drawing import GOOD, NEAR, NOW_LINE
from pgm_ui.graph.tree_layout import tree_layout
from pgm_ui.graph.tree_picture import Marks, draw_tree
from pgm_ui.lessons import trees
from pgm_ui.lessons.building.pictures import draw_network
from pgm_ui.lessons.building.story import Step, story
from pgm_ui.lessons.division.presets import preset
from pgm_ui.lessons.division.views import quotient_table
from pgm_ui.lessons.lifting import levels
from pgm_ui.lessons.lifting.pictures import draw_ground
from pgm_ui.lessons.passing.run import answers
from pgm_ui.samples import sample
from pgm_ui.tables import Column, factor_table
from pgm_ui.text import sub

PANEL = (220, 190)


def clique_tree() -> None:
    built = trees.construction(sample("misconception"), "min-fill", ())
    drawing = draw_network(story(built, "triangulation"), Step("eliminate"), PANEL)
    component.show(drawing, "preview_tree", PANEL[1], "Eliminating a variable adds a fill edge")


def message_passing() -> None:
    tree = trees.default_tree(sample("misconception"))
    marks = Marks({1: NEAR, 2: GOOD}, lines={(1, 2): NOW_LINE}, arrows=[(1, 2)])
    drawing = draw_tree(tree, tree_layout(tree, PANEL[0], PANEL[1:], [2]), marks)
    component.show(drawing, "preview_message", PANEL[1], "A message from one clique to another")


def calibrated_tree() -> None:
    tree = trees.default_tree(sample("misconception"))
    sums = {i: beta.marginal(tree.sepset(1, 2)) for i, beta in answers(tree, ()).beliefs.items()}
    columns = [Column(f"Σ {sub('β', i)}", table, "result") for i, table in sums.items()]
    with st.container(height=PANEL[1], border=False, vertical_alignment="center"):
        st.html(factor_table(sums[1].variables, columns))


def factor_division() -> None:
    example = preset("slide26")
    division = divide_cells(example.dividend, example.divisor)
    with st.container(height=PANEL[1], border=False, vertical_alignment="center"):
        st.html(quotient_table(division, range(example.dividend.size), check=False))


def hacp() -> None:
    drawing = draw_ground(levels.lifted(levels.hierarchy(sample("four_factors")), 2), PANEL)
    component.show(drawing, "preview_hacp", PANEL[1], "Three of four factors share a colour")
