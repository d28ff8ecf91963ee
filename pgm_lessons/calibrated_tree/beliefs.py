"""Clique by clique: a belief is the marginal of the whole model (Corollary 10.2, slides 12–14)."""

from pgm_blocks import graph as looks
from pgm_blocks.content import Columns, Formula, Panel, Sentence, note
from pgm_blocks.controls import Select, put
from pgm_blocks.frames import Frame, View
from pgm_blocks.tables import Column, Factors, row_variables
from pgm_blocks.text import literal, sub, tex, tex_list, verdict
from pgm_core import Factor
from pgm_core.explain.joint import can_enumerate, exact_marginal
from pgm_core.factors.factor import table_size
from pgm_core.limits import count
from pgm_lessons.cache import cached
from pgm_lessons.graphs.tree_layout import strip_layout
from pgm_lessons.graphs.tree_picture import Marks, draw_tree
from pgm_lessons.message_passing.handout import handout
from pgm_lessons.message_passing.run import Run
from pgm_lessons.settings import Settings

ROWS, MOST_CLIQUES = 6, 4
LEGEND = [("node now", "this clique"), ("none", "click another to check it")]


def view(s: Settings, run: Run) -> View:
    tree, ids, printed = run.tree, list(run.tree.cliques), handout(run)
    variables = {x: x for x in tree.model.variables}
    asked = s.one_of("variable", variables, "")
    joint = count(table_size(tree.model.variables.values()))
    if can_enumerate(tree.model):
        way = "from the joint table"
        check = (
            f"To check, we multiply out all {joint} entries of the joint table P̃, with no "
            "messages, and sum out every other variable."
        )
    else:
        way = "by elimination"
        check = (
            f"Its joint table has {joint} entries, too many to list, so we check against "
            "**variable elimination** on the original factors instead."
        )

    def frame(step: int) -> Frame:
        i = ids[step]
        placed = strip_layout(tree, [i, *tree.neighbours[i][:1]])
        graph = draw_tree(tree, placed, Marks({i: looks.NOW}), LEGEND)
        graph.on_node = lambda k: put(step=ids.index(int(k)))
        beta, exact = run.trace.sp[-1].belief(i), _exact(run, i)
        same = beta.is_close(exact)
        sentence = Sentence(
            f"**Corollary 10.2:** {sub('β', i)} is the marginal of the whole model. {check}",
            verdict(same, f"{'All' if same else 'Not all'} {count(beta.size)} entries match"),
        )
        formula = Formula(
            rf"\textstyle \beta_{{{i}}}({tex_list(beta.scope, 4)}) = "
            rf"\sum_{{\mathcal X - \mathbf C_{{{i}}}}} \tilde P_\Phi(\mathcal X)"
        )
        over = row_variables(beta.variables)
        rows, pager = s.paged(table_size(over), ROWS, "belief")
        from_messages = Column(f"{sub('β', i)}, from messages", beta, "in")
        table = Factors(over, [from_messages, Column(way, exact, "result")], rows)
        corollary = Panel([formula, table, pager], title="The belief beside the true marginal")
        x = asked or max(beta.scope or variables, key=lambda y: len(tree.holding(y)))
        menu = Select("variable", "Read the marginal of", variables, x, lambda y: put(variable=y))
        panels = Columns([corollary, _from_any_clique(run, x)], widths=[5, 2.8])
        return Frame([graph, sentence, panels, printed], settings=[menu])

    return View(frame, s.steps(len(ids) - 1, wording=lambda k: f"Clique {ids[k]}"))


@cached
def _exact(run: Run, i: int) -> Factor:
    return exact_marginal(run.tree, run.evidence, i)


@cached
def _from_any_clique(run: Run, x: str) -> Panel:
    asked = rf"{tex(x)} \mid \mathbf e" if run.evidence else tex(x)
    holders, belief = sorted(run.tree.holding(x))[:MOST_CLIQUES], run.trace.sp[-1].belief
    columns = [
        Column(f"from {sub('β', i)}", belief(i).marginal([x]).normalized(), "result")
        for i in holders
    ]
    blocks = [
        Formula(rf"\textstyle P({asked}) \propto \sum_{{\mathbf C_i - {tex(x)}}} \beta_i"),
        Factors([run.tree.model.variable(x)], columns),
        note("Sum out the rest and normalise. Any of them will do, so take the smallest."),
    ]
    return Panel(blocks, title=f"{literal(x)} from any clique that holds it")
