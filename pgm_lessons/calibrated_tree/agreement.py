"""Edge by edge: neighbours agree on their sepset, and μ = δ · δ (slides 15, 16 and 19)."""

from pgm_blocks import graph as looks
from pgm_blocks.content import Columns, Formula, Panel, Row, Sentence, Title, note
from pgm_blocks.controls import put
from pgm_blocks.frames import Frame, View, still
from pgm_blocks.tables import Column, Factors
from pgm_blocks.text import series, sub, tex_list, verdict
from pgm_core import Factor
from pgm_core.inference.structure.tree import link
from pgm_lessons.cache import cached
from pgm_lessons.graphs.tree_layout import strip_layout
from pgm_lessons.graphs.tree_picture import Marks, draw_tree
from pgm_lessons.message_passing.handout import handout
from pgm_lessons.message_passing.run import Run
from pgm_lessons.settings import Settings

ROWS, ACROSS, EDGES_PER_PAGE = 6, 6, 8
LEGEND = [("now thick", "this edge"), ("none", "click another to check it")]


def view(s: Settings, run: Run) -> View:
    tree, printed = run.tree, handout(run)
    edges = [link(*edge) for edge in tree.edges]
    if not edges:
        sentence = "This tree is a single clique. With no edge, it is calibrated as it is."
        alone = draw_tree(tree, strip_layout(tree, list(tree.cliques)), Marks())
        return still([alone, Sentence(sentence), printed])
    listed, edges_pager = s.paged(len(edges), EDGES_PER_PAGE, "edges")
    gallery = Row([_both_ends(run, *edges[k]) for k in listed], "gallery")
    below = [Title("Every edge", 3), edges_pager, gallery, printed]

    def frame(step: int) -> Frame:
        i, j = edges[step]
        marks = Marks({i: looks.NEAR, j: looks.NEAR}, lines={(i, j): looks.NOW_LINE})
        graph = draw_tree(tree, strip_layout(tree, (i, j)), marks, LEGEND[: len(edges)])
        graph.on_edge = lambda a, b: put(step=edges.index(link(int(a), int(b))))
        mu = _summed(run, i, j)
        same = mu.is_close(_summed(run, j, i))
        sentence = Sentence(
            f"After both passes, cliques {i} and {j} each sum their belief down to what they "
            f"share, {series(mu.scope) or 'which is nothing'}. If they get the same table, the "
            "**sepset belief** μ, they are **calibrated**. A tree is calibrated if all its edges "
            "are.",
            verdict(same, f"{i} and {j} {'agree' if same else 'differ'}"),
        )
        rows, pager = s.paged(mu.size, ROWS, "sepset")
        panels = Columns([_sums(run, i, j, rows), _product(run, i, j, rows)], widths=[5, 2.4])
        return Frame([graph, sentence, panels, pager], details=below)

    return View(frame, s.steps(len(edges) - 1, wording=lambda k: "Edge {}–{}".format(*edges[k])))


@cached
def _summed(run: Run, i: int, j: int) -> Factor:
    """Clique i's belief, summed down to what it shares with j."""
    return run.trace.sp[-1].belief(i).marginal(run.tree.sepset(*link(i, j)))


def _sums(run: Run, i: int, j: int, rows: range) -> Panel:
    belief, mu = run.trace.sp[-1].belief, _summed(run, i, j)
    left, right = tex_list(run.summed_out(i, j), 3), tex_list(run.summed_out(j, i), 3)
    formula = Formula(
        rf"\textstyle \sum_{{{left}}} \beta_{{{i}}} = \mu_{{{i},{j}}}({tex_list(mu.scope, 4)})"
        rf" = \sum_{{{right}}} \beta_{{{j}}}"
    )
    columns = [
        Column(sub("β", i), belief(i)),
        Column(f"Σ {sub('β', i)}", mu, "result"),
        Column(f"Σ {sub('β', j)}", _summed(run, j, i), "result"),
        Column(sub("β", j), belief(j)),
    ]
    table = Factors(mu.variables, columns, rows, ACROSS)
    hint = "Add up a row on the left, or the same row on the right."
    if max(belief(i).size, belief(j).size) > ACROSS * mu.size:
        hint = "Each Σ adds up a whole row, also the entries behind ⋯, which Download has."
    return Panel([formula, table, note(hint)], title="Both ends give the same table")


def _product(run: Run, i: int, j: int, rows: range) -> Panel:
    deltas, mu = run.trace.sp[-1].deltas, _summed(run, i, j)
    product = deltas[i, j] * deltas[j, i]
    columns = [Column(sub("δ", f"{a}→{b}"), deltas[a, b], "in") for a, b in ((i, j), (j, i))]
    holds = "✓ Equal to μ" if product.is_close(mu) else "✗ Not equal to μ"
    blocks = [
        Formula(rf"\mu_{{{i},{j}}} = \delta_{{{i} \to {j}}} \cdot \delta_{{{j} \to {i}}}"),
        Factors(mu.variables, [*columns, Column("product", product, "result")], rows),
        note(f"{holds}. Each δ sums up one side of the tree."),
    ]
    return Panel(blocks, title="It is the two messages' product")


@cached
def _both_ends(run: Run, i: int, j: int) -> Factors:
    a, b = _summed(run, i, j), _summed(run, j, i)
    sign = "✓" if a.is_close(b) else "✗"
    columns = [Column(f"Σ {sub('β', i)}", a), Column(f"Σ {sub('β', j)} {sign}", b)]
    return Factors(a.variables, columns, title=f"Edge {i}–{j}")
