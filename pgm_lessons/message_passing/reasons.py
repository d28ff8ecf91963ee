"""Why each mistake of Break it goes wrong: marks on the tree, a sentence and a table."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pgm_blocks import graph as looks
from pgm_blocks.content import Blocks, Formula, Legend, note
from pgm_blocks.layout.geometry import shortened
from pgm_blocks.tables import Column, Factors, Line, Table, row_variables
from pgm_blocks.text import Rich, bold, literal, series, sub, tex, tex_list
from pgm_core.explain.mistakes import Mistake
from pgm_core.inference.passing.schedule import default_root, two_passes
from pgm_core.inference.structure.tree import link
from pgm_core.inference.structure.tree_checks import find_fault
from pgm_lessons.graphs.tree_picture import Marks
from pgm_lessons.message_passing.algorithms import Methods
from pgm_lessons.message_passing.notation import delta
from pgm_lessons.message_passing.run import Plan, compute
from pgm_lessons.shared.evidence import Observations

TITLE = "What the mistake does"


class Reason(NamedTuple):
    marks: Marks
    focus: Sequence[int]  # of a close-up
    legend: Legend
    sentence: Rich
    blocks: Blocks
    picture: str = "The clique tree"


def echoed(mistake: Mistake, observations: Observations, methods: Methods) -> Reason:
    """Over two passes, not dividing a message out is the same as not leaving it out."""
    tree = mistake.tree
    wrong, downward = [*filter(mistake.is_wrong, tree.cliques)], two_passes(tree)[len(tree.edges) :]
    i, j = next(((i, j) for i, j in downward if j in wrong), downward[0])
    tags = dict.fromkeys(wrong, "✘") | {default_root(tree): "★"}
    marks = Marks(dict.fromkeys(wrong, looks.BAD), tags, arrows=[(i, j)])
    marks.lines[link(i, j)] = looks.NOW_LINE
    legend = [("now thick", "the first harmful echo"), ("node bad", "✘ wrong belief")]
    how = "Sent back undivided" if "bu" in methods else "If it is not left out"
    sentence = (
        f"{sub('β', i)} already contains what clique {j} sent on the way up. {how}, "
        f"it reaches {j} as if it were news, and {j}'s side is **counted twice**. The root "
        "is safe: nothing has been sent from it when it receives."
    )
    sent = mistake.beliefs[i].marginal(tree.sepset(i, j))
    deltas = compute(tree, observations, Plan()).trace.sp[-1].deltas
    heard = Column(f"{j}'s own {delta(j, i)}", deltas[j, i], "in")
    gone = tex_list([x for x in tree.cliques[i] if x not in sent.scope], 3)
    summed = rf"\sum_{{{gone}}} \beta_{{{i}}}"
    both = rf"{summed} \propto \delta_{{{j} \to {i}}} \cdot \delta_{{{i} \to {j}}}"
    if "bu" in methods:
        right = Column("should be: sent / δ", sent / deltas[j, i], "result")
        cure = "Sum-product leaves that message out, and belief update divides it out."
    else:
        right = Column(f"should be: {delta(i, j)}", deltas[i, j], "result")
        cure = "A message must leave out what came from its receiver."
    blocks = [
        Formula(rf"\textstyle \text{{sent}} = {both}"),
        Factors(sent.variables, [Column("sent", sent, "wrong"), heard, right], title=TITLE),
        note(cure),
    ]
    return Reason(marks, (i, j), [*legend, ("none", "★ root")], sentence, blocks)


def squared(mistake: Mistake) -> Reason:
    assert mistake.doubled is not None
    tree, (name, second) = mistake.tree, mistake.doubled
    first, phi = tree.assignment[name], tree.model.factors[tree.model.factor_names.index(name)]
    marks = Marks(dict.fromkeys([first, second], looks.BAD), dict.fromkeys([first, second], "✘"))
    partner = [second] if second in tree.neighbours[first] else tree.neighbours[first][:1]
    holds, where = f"✘ holds {shortened(name)}", f"both {sub('ψ', first)} and {sub('ψ', second)}"
    if first == second:
        holds, where = f"{holds} twice", f"{sub('ψ', first)} twice"
    harm = (
        "The tree still calibrates, so nothing warns you: it is right about the **wrong model**."
        if mistake.worst[1]
        else "Here that moves no marginal, as with a flat factor or one of 0s and 1s."
    )
    said = f"{bold(name)} goes into {where}, so the product of the potentials has it **squared**."
    columns = [Column("once", phi, "result"), Column("twice: squared", phi * phi, "wrong")]
    blocks = [
        Formula(rf"\textstyle \prod_i \psi_i = \tilde P_\Phi \cdot {tex(name)}"),
        Factors(row_variables(phi.variables, 3), columns, title=TITLE),
        note("Each factor must go to exactly one clique, even if several could hold it."),
    ]
    return Reason(marks, (first, *partner), [("node bad", holds)], f"{said} {harm}", blocks)


def cut_apart(mistake: Mistake) -> Reason:
    tree, marks = mistake.tree, Marks()
    fault = find_fault(tree.cliques, tree.edges)
    assert fault is not None and fault.variable is not None
    marks.show_fault(fault)
    x, (first, *between, last) = fault.variable, fault.path
    legend = [("node now", f"holds {x}"), ("node dashed lacking", "✘ lacks it")]
    sentence = (
        f"In this tree {bold(x)} is in cliques {first} and {last}, but not in {series(between)} "
        "between them. No message can carry it across, so the two sides treat it as **two "
        "unrelated variables**."
    )
    silent = f"✘ says nothing about {literal(x)}"
    rows = [
        Line([f"{i} → {j}", series(tree.sepset(i, j)) or "empty", silent], "wrong")
        for i, j in pairwise(fault.path[:7])
    ]
    blocks = [
        Table(["Message", "Sepset", ""], rows, "The broken path"),
        note(f"A message may sum {literal(x)} out only if no clique beyond it needs it."),
    ]
    legend.append(("bad dotted", "broken path"))
    return Reason(marks, fault.path[:2], legend, sentence, blocks, "The cliques, badly joined")
