"""Clique by clique: a belief is the marginal of the whole model (Corollary 10.2, slides 12–14)."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pgm_core import Factor
from pgm_core.explain.joint import can_enumerate, exact_marginal
from pgm_core.factors.factor import table_size
from pgm_core.limits import count
from pgm_ui import blocks, url
from pgm_ui.cache import cached
from pgm_ui.export import handout
from pgm_ui.graph import drawing as looks
from pgm_ui.graph.tree_layout import strip_layout
from pgm_ui.graph.tree_picture import Marks, draw_tree, show_tree
from pgm_ui.lessons.passing.run import Run
from pgm_ui.stepper import stepper
from pgm_ui.tables import Column, factor_table, paged, row_variables
from pgm_ui.text import escape, sub, tex, tex_list

ROWS, MOST_CLIQUES = 6, 4


def show(run: Run, room: DeltaGenerator, corner: DeltaGenerator) -> None:
    handout.offer(run)
    tree, ids = run.tree, list(run.tree.cliques)
    with room:
        i = ids[stepper(len(ids) - 1, wording=lambda k: f"Clique {ids[k]}")]
    placed = strip_layout(tree, [i, *tree.neighbours[i][:1]])
    show_tree(
        tree,
        placed,
        draw_tree(tree, placed, Marks({i: looks.NOW})),
        [("node now", "this clique"), ("none", "click another to check it")],
        on_clique=lambda k: url.put(step=ids.index(k)),
    )
    beta, exact = run.trace.sp[-1].belief(i), _exact(run, i)
    joint, listed = count(table_size(tree.model.variables.values())), can_enumerate(tree.model)
    same = beta.is_close(exact)
    blocks.sentence(
        f"<b>Corollary 10.2:</b> {sub('β', i)} is the marginal of the whole model. "
        + (
            f"To check, we multiply out all {joint} entries of the joint table P̃, with no "
            "messages, and sum out every other variable."
            if listed
            else f"Its joint table has {joint} entries, too many to list, so we check against "
            "<b>variable elimination</b> on the original factors instead."
        ),
        blocks.verdict(same, f"{'All' if same else 'Not all'} {count(beta.size)} entries match"),
    )

    left, right = st.columns([5, 2.8])
    with blocks.panel(left, "corollary", "The belief beside the true marginal"):
        st.latex(
            rf"\textstyle \beta_{{{i}}}({tex_list(beta.scope, 4)}) = "
            rf"\sum_{{\mathcal X - \mathbf C_{{{i}}}}} \tilde P_\Phi(\mathcal X)"
        )
        over, place = row_variables(beta.variables), st.container()
        way = "from the joint table" if listed else "by elimination"
        columns = [
            Column(f"{sub('β', i)}, from messages", beta, "in"),
            Column(way, exact, "result"),
        ]
        place.html(factor_table(over, columns, paged(table_size(over), ROWS, "belief")))
    with corner:
        widest = max(beta.scope or tree.model.variables, key=lambda x: len(tree.holding(x)))
        x = url.select(
            "Read the marginal of", "variable", {x: x for x in tree.model.variables}, widest
        )
    with blocks.panel(right, "anywhere", f"{escape(x)} from any clique that holds it"):
        asked = tex(x) + r" \mid \mathbf e" * bool(run.evidence)
        st.latex(rf"\textstyle P({asked}) \propto \sum_{{\mathbf C_i - {tex(x)}}} \beta_i")
        marginals = {
            k: run.trace.sp[-1].belief(k).marginal([x]).normalized()
            for k in sorted(tree.holding(x))[:MOST_CLIQUES]
        }
        columns = [Column(f"from {sub('β', k)}", f, "result") for k, f in marginals.items()]
        st.html(factor_table([tree.model.variable(x)], columns))
        blocks.note("Sum out the rest and normalise. Any of them will do, so take the smallest.")


@cached
def _exact(run: Run, i: int) -> Factor:
    return exact_marginal(run.tree, run.evidence, i)
