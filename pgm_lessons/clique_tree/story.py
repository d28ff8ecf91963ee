"""The scenes from a network to its clique tree, by either of the lecture's methods."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pgm_blocks.graph import DONE_LINE, NOW_LINE, Graph
from pgm_blocks.text import Rich, bold, capped, literal, plural, series, sub, tex, tex_list
from pgm_core.inference.structure.construction import Construction
from pgm_core.inference.structure.tree import link
from pgm_core.limits import count
from pgm_lessons.clique_tree import costs, lists, pictures
from pgm_lessons.clique_tree.facts import married, spanning
from pgm_lessons.clique_tree.lists import Listing, cluster, dashes

METHODS = {"triangulation": "Triangulation", "elimination": "Variable elimination"}
ROOM = 45  # characters, for the factors in a formula


class Scene(NamedTuple):
    sentence: Rich
    formula: str
    network: Graph
    cliques: Graph | None
    listing: Listing
    costs: list[costs.Cost]


def story(built: Construction, method: str) -> list[tuple[str, Callable[[Construction], Scene]]]:
    """Each step's phase, and what makes its scene."""
    eliminations = range(len(built.steps))
    if method == "elimination":
        sums = [("Sum out", partial(_sum_out, k)) for k in eliminations]
        return [("Network", _network), *sums, ("Clique tree", partial(_tree, width_is_new=True))]
    return [
        ("Network", _network),
        ("Moral graph", _moralise),
        *(("Eliminate", partial(_eliminate, k)) for k in eliminations),
        ("Maximal cliques", _cliques),
        ("Cluster graph", _weigh),
        *(("Spanning tree", partial(_span, k)) for k in range(len(spanning(built.tree).choices))),
        ("Clique tree", _tree),
    ]


def _network(built: Construction) -> Scene:
    model, names = built.tree.model, built.tree.model.factor_names
    what = "This network has tables, called **factors**, each over a few variables."
    if model.is_bayesian:
        what = (
            "In this **Bayesian network**, each variable has a **factor**: a table of its "
            "probabilities given its parents."
        )
    most = len(names) if len("".join(names)) <= ROOM else max(1, ROOM // max(map(len, names)) - 1)
    product = r" \cdot ".join(capped([*map(tex, names[: most + 1])], most, r"\ldots")) or "1"
    sign = "=" if model.is_bayesian else r"\propto"
    return Scene(
        f"{what} The product of {plural(len(names), 'factor')} gives one joint table, which "
        "grows exponentially. We will regroup them into a **tree of small tables** instead.",
        rf"\text{{joint}} {sign} {product}",
        pictures.network(built),
        None,
        lists.factors(model, with_marriages=False),
        [costs.joint(built, is_new=True)],
    )


def _moralise(built: Construction) -> Scene:
    ending = ". Here they all are already, so no edge is added."
    if pairs := dashes(married(built.tree.model)):
        ending = f", so **marry** the parents of each child, adding {pairs}, and drop the arrows."
    return Scene(
        "**Moralise.** A factor must fit into one of the small tables. To keep track of that, "
        f"variables that share a factor must be neighbours{ending}",
        r"X \text{–} Y \text{ is an edge} \quad\iff\quad "
        r"\text{some factor has both } X \text{ and } Y",
        pictures.moral(built),
        None,
        lists.factors(built.tree.model, with_marriages=True),
        [costs.joint(built)],
    )


def _eliminate(k: int, built: Construction) -> Scene:
    step = built.steps[k]
    start = f"Eliminate {bold(step.variable)}."
    if k == 0:
        start += " That takes it out of the graph. With its neighbours it forms a **cluster**."
    if step.fill:
        joined = f"Its neighbours must all be joined, which adds the **fill** {dashes(step.fill)}."
    elif len(step.neighbours) > 1:
        joined = "Its neighbours are all joined already, so no edge is added."
    else:
        joined = f"It has {'only one' if step.neighbours else 'no'} neighbour left."
    states = [str(len(v.states)) for v in built.tree.variables(step.cluster)]
    size = r" \cdot ".join(capped(states, 6, r"\ldots")) + " = " if len(states) > 1 else ""
    return Scene(
        f"{start} {joined} {_outcome(built, k)}",
        rf"\text{{cluster}} = \{{{tex(step.variable)}\}} \cup \{{{tex_list(step.neighbours, 4)}\}}"
        rf", \qquad {size}\text{{{count(step.size)} entries}}",
        pictures.eliminating(built, k),
        pictures.found(built, k, {}),
        lists.eliminations(built, k),
        costs.so_far(built, k),
    )


def _sum_out(k: int, built: Construction) -> Scene:
    step, home = built.steps[k], built.clique_of
    taus = [t for t, user in enumerate(built.used_by) if user == k]
    senders = sorted({home[t] for t in taus} - {home[k]})
    used = f" Using a τ makes an edge to where it came from: {series(senders)}." if senders else ""
    parts = [*map(tex, built.factors_used()[k]), *(rf"\tau_{{{t + 1}}}" for t in taus)]
    product = r" \cdot ".join(parts if len(parts) < 5 else [*parts[:3], r"\ldots"]) or "1"
    lines = {
        link(home[t], home[user]): NOW_LINE if user == k else DONE_LINE
        for t, user in enumerate(built.used_by)
        if user is not None and user <= k and home[t] != home[user]
    }
    x, tau = literal(step.variable), sub("τ", k + 1)
    text = f"Multiply all that mentions {bold(step.variable)}, and sum {x} out to get {tau}."
    if k == 0:
        text = (
            f"Lines now join the variables that share a factor. Multiply the factors that mention "
            f"{bold(step.variable)}: their variables are a **cluster**. Sum {x} out, and call the "
            f"new factor {tau}."
        )
    if step.fill:
        text += f" It ties together variables that had no edge: the **fill** {dashes(step.fill)}."
    return Scene(
        f"{text} {_outcome(built, k)}{used}",
        rf"\tau_{{{k + 1}}}({tex_list(step.neighbours, 4)}) = "
        rf"\textstyle\sum_{{{tex(step.variable)}}} {product}",
        pictures.eliminating(built, k),
        pictures.found(built, k, lines),
        lists.eliminations(built, k),
        costs.so_far(built, k),
    )


def _outcome(built: Construction, k: int) -> Rich:
    names, i = cluster(built.steps[k].cluster), built.clique_of[k]
    if k == 0:
        return f"The cluster {names} becomes **clique {i}**, the tree's first table."
    if built.is_maximal(k):
        return f"The cluster {names} becomes **clique {i}**."
    return f"The cluster {names} lies inside clique {i}, so it adds no clique."


def _cliques(built: Construction) -> Scene:
    cliques = built.tree.cliques
    largest = max(cliques, key=lambda i: len(cliques[i]))
    maximal = pictures.cliques(built, "The maximal cliques", {}, [largest])
    return Scene(
        f"With {plural(built.fill_count, 'fill edge')} the graph is **chordal**: every loop of "
        "four or more has a shortcut. The clusters that lie inside no other are its "
        f"**{plural(len(built.tree.cliques), 'maximal clique')}**. The largest's size, less one, "
        "is the **width**; tables grow exponentially with it.",
        rf"\text{{width}} = |\mathbf C_{{{largest}}}| - 1 = "
        rf"|\{{{tex_list(cliques[largest], 5)}\}}| - 1 = {built.tree.width}",
        pictures.chordal(built, lit=cliques[largest]),
        replace(maximal, legend=[("node now", "the largest")]),
        lists.eliminations(built, None),
        costs.in_all(built, width_is_new=True),
    )


def _weigh(built: Construction) -> Scene:
    sentence = (
        "Join every two cliques that overlap. An edge's **weight** is the number of variables "
        "they share. We will keep the heaviest edges that connect all the cliques without a "
        "cycle: a **maximum spanning tree**."
    )
    if not spanning(built.tree).weights:
        sentence = "No two cliques share a variable, so the cluster graph has no edge to weigh."
    return Scene(
        sentence,
        r"w_{i,j} = |\mathbf C_i \cap \mathbf C_j|",
        pictures.chordal(built),
        pictures.weighted(built, []),
        lists.edges(built.tree, []),
        costs.in_all(built),
    )


def _span(k: int, built: Construction) -> Scene:
    choices = spanning(built.tree).choices
    (i, j), skipped = choices[k].edge, dashes(choices[k].skipped)
    if shared := built.tree.shared(i, j):
        text = (
            f"Take the heaviest edge that closes no cycle: **{i}–{j}**, sharing {series(shared)}."
        )
        text += " Now all the cliques are joined." if k == len(choices) - 1 else ""
    else:
        text = f"The parts that remain share no variable: join **{i}–{j}** by an empty sepset."
    return Scene(
        f"Skip {skipped}: that would close a cycle. {text}" if skipped else text,
        rf"w_{{{i},{j}}} = |\mathbf C_{{{i}}} \cap \mathbf C_{{{j}}}| = "
        rf"|\{{{tex_list(shared, 4)}\}}| = {len(shared)}",
        pictures.chordal(built, lit=shared),
        pictures.weighted(built, choices[: k + 1]),
        lists.edges(built.tree, choices[: k + 1]),
        costs.in_all(built),
    )


def _tree(built: Construction, width_is_new: bool = False) -> Scene:
    """One variable is lit, to show what running intersection means."""
    tree = built.tree
    x = max(tree.model.variables, key=lambda y: len(tree.holding(y)))
    holders = set(tree.holding(x))
    carrying = [edge for edge in tree.edges if {*edge} <= holders]
    lines = dict.fromkeys(tree.edges, DONE_LINE) | dict.fromkeys(carrying, NOW_LINE)
    picture = pictures.cliques(built, "The clique tree", lines, sorted(holders))
    formula = r"\mathbf S_{i,j} = \mathbf C_i \cap \mathbf C_j"
    if tree.edges:
        i, j = link(*(carrying or tree.edges)[0])
        formula = (
            rf"\text{{sepset }} \mathbf S_{{{i},{j}}} = \mathbf C_{{{i}}} \cap \mathbf C_{{{j}}} = "
            rf"\{{{tex_list(tree.sepset(i, j), 5)}\}}"
        )
    return Scene(
        "**The clique tree.** Each edge carries its **sepset**, the shared variables, and each "
        "factor goes to a clique that holds all its variables. The cliques that hold any one "
        f"variable, such as {bold(x)}, are connected: that is **running intersection**.",
        formula,
        pictures.chordal(built, lit=[x]),
        replace(picture, legend=[("node now", f"holds {x}")]),
        lists.cliques(tree),
        costs.in_all(built, width_is_new),
    )
