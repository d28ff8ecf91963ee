"""Edge by edge: neighbours agree on their sepset, and μ = δ · δ (slides 15, 16 and 19)."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pgm_core.inference.structure.tree import link
from pgm_ui import blocks, url
from pgm_ui.export import handout
from pgm_ui.graph import drawing as looks
from pgm_ui.graph.tree_layout import strip_layout
from pgm_ui.graph.tree_picture import Marks, draw_tree, show_tree
from pgm_ui.lessons.passing.run import Run
from pgm_ui.stepper import stepper
from pgm_ui.tables import Column, factor_table, paged, side_by_side
from pgm_ui.text import series, sub, tex_list

ROWS, EDGES_PER_PAGE = 6, 8


def show(run: Run, room: DeltaGenerator) -> None:
    handout.offer(run)
    tree, state = run.tree, run.trace.sp[-1]
    edges = [link(*edge) for edge in tree.edges]
    if not edges:
        placed = strip_layout(tree, list(tree.cliques))
        show_tree(tree, placed, draw_tree(tree, placed, Marks()))
        blocks.sentence("This tree is a single clique. With no edge, it is calibrated as it is.")
        return
    with room:
        i, j = edges[stepper(len(edges) - 1, wording=lambda k: "Edge {}–{}".format(*edges[k]))]
    placed, sepset = strip_layout(tree, (i, j)), tree.sepset(i, j)
    show_tree(
        tree,
        placed,
        draw_tree(
            tree, placed, Marks({i: looks.NEAR, j: looks.NEAR}, lines={(i, j): looks.NOW_LINE})
        ),
        [("now thick", "this edge"), ("none", "click another to check it")],
        on_edge=lambda a, b: url.put(step=edges.index(link(a, b))),
    )
    from_i, from_j = sums = [state.belief(k).marginal(sepset) for k in (i, j)]
    there, back = state.deltas[i, j], state.deltas[j, i]
    same = from_i.is_close(from_j)
    blocks.sentence(
        f"After both passes, cliques {i} and {j} each sum their belief down to what they share, "
        f"{series(sepset) or 'which is nothing'}. If they get the same table, the <b>sepset "
        "belief</b> μ, they are <b>calibrated</b>. A tree is calibrated if all its edges are.",
        blocks.verdict(same, f"{i} and {j} {'agree' if same else 'differ'}"),
    )

    left, right = st.columns([5, 2.4])
    rows = paged(from_i.size, ROWS, "sepset")
    with blocks.panel(left, "agree", "Both ends give the same table"):
        rest = [tex_list((x for x in tree.cliques[k] if x not in sepset), 3) for k in (i, j)]
        st.latex(
            rf"\textstyle \sum_{{{rest[0]}}} \beta_{{{i}}} = \mu_{{{i},{j}}}({tex_list(sepset, 4)})"
            rf" = \sum_{{{rest[1]}}} \beta_{{{j}}}"
        )
        columns = [
            Column(sub("β", i), state.belief(i)),
            *(Column(f"Σ {sub('β', k)}", f, "result") for k, f in zip((i, j), sums, strict=True)),
            Column(sub("β", j), state.belief(j)),
        ]
        st.html(factor_table(from_i.variables, columns, rows, spread=4))
        blocks.note("Add up a row on the left, or the same row on the right.")
    with blocks.panel(right, "product", "It is the two messages' product"):
        st.latex(rf"\mu_{{{i},{j}}} = \delta_{{{i} \to {j}}} \cdot \delta_{{{j} \to {i}}}")
        columns = [
            Column(sub("δ", f"{i}→{j}"), there, "in"),
            Column(sub("δ", f"{j}→{i}"), back, "in"),
            Column("product", there * back, "result"),
        ]
        st.html(factor_table(from_i.variables, columns, rows))
        holds = "✓ Equal to μ" if (there * back).is_close(from_i) else "✗ Not equal to μ"
        blocks.note(f"{holds}. Each δ sums up one side of the tree.")
    _show_every_edge(run, edges)


def _show_every_edge(run: Run, edges: list[tuple[int, int]]) -> None:
    st.subheader("Every edge", anchor=False)
    beliefs, tables = run.trace.sp[-1].beliefs, []
    for k in paged(len(edges), EDGES_PER_PAGE, "edges"):
        ends, sepset = edges[k], run.tree.sepset(*edges[k])
        a, b = (beliefs[i].marginal(sepset) for i in ends)
        columns = [
            Column(f"Σ {sub('β', ends[0])}", a),
            Column(f"Σ {sub('β', ends[1])} {'✓' if a.is_close(b) else '✗'}", b),
        ]
        tables.append(factor_table(a.variables, columns))
    st.html(side_by_side(*tables, look="gallery"))
