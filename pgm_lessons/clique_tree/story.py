"""The scenes from a network to its clique tree, by either of the lecture's methods."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pgm_blocks.graph import DONE_LINE, NOW_LINE, Graph
from pgm_blocks.text import Rich, bold, literal, plural, series, sub, tex, tex_list
from pgm_core.inference.structure.construction import Construction
from pgm_core.inference.structure.tree import link
from pgm_lessons.clique_tree import lists, pictures
from pgm_lessons.clique_tree.facts import married, spanning
from pgm_lessons.clique_tree.lists import Listing, cluster, dashes

METHODS = {"triangulation": "Triangulation", "elimination": "Variable elimination"}


class Scene(NamedTuple):
    sentence: Rich
    formula: str
    network: Graph
    cliques: Graph
    listing: Listing


def story(built: Construction, method: str) -> list[tuple[str, Callable[[Construction], Scene]]]:
    """Each step's phase, and what makes its scene."""
    eliminations = range(len(built.steps))
    if method == "elimination":
        sums = [("Sum out", partial(_sum_out, k)) for k in eliminations]
        return [("Network", _network), *sums, ("Clique tree", _tree)]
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
    model = built.tree.model
    return Scene(
        f"This {'Bayesian network' if model.is_bayesian else 'network'} is a product of "
        f"{plural(len(model.factors), 'factor')}. To do inference, we regroup its variables into "
        "a **tree** of overlapping clusters.",
        r"\tilde P_\Phi(\mathcal X) = \textstyle\prod_{\phi_i \in \Phi} \phi_i(\mathbf X_i)",
        pictures.network(built),
        pictures.outlook(built),
        lists.factors(model, with_marriages=False),
    )


def _moralise(built: Construction) -> Scene:
    ending = ". Here they all are already, so no edge is added."
    if pairs := dashes(married(built.tree.model)):
        ending = f", so marry the parents of each child, adding {pairs}, and drop the arrows."
    return Scene(
        f"**Moralise.** Variables that share a factor must be neighbours{ending}",
        r"X \text{–} Y \in \mathcal H_\Phi \iff \exists \phi: X, Y \in \mathrm{Scope}[\phi]",
        pictures.moral(built),
        pictures.outlook(built),
        lists.factors(built.tree.model, with_marriages=True),
    )


def _eliminate(k: int, built: Construction) -> Scene:
    step, x = built.steps[k], tex(built.steps[k].variable)
    if step.fill:
        joined = f"Its neighbours must all be joined, which adds the **fill** {dashes(step.fill)}."
    elif len(step.neighbours) > 1:
        joined = "Its neighbours are all joined already, so there is no fill."
    else:
        joined = f"It has {'only one' if step.neighbours else 'no'} neighbour left, so no fill."
    return Scene(
        f"Eliminate {bold(step.variable)}. {joined} {_outcome(built, k)}",
        rf"\{{{x}\}} \cup \mathrm{{Nb}}({x}) = \{{{x}\}} \cup \{{{tex_list(step.neighbours, 4)}\}}",
        pictures.eliminating(built, k),
        pictures.found(built, k, {}),
        lists.eliminations(built, k),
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
    return Scene(
        f"Multiply all that mentions {bold(step.variable)}, and sum {literal(step.variable)} out "
        f"to get {sub('τ', k + 1)}. {_outcome(built, k)}{used}",
        rf"\tau_{{{k + 1}}}({tex_list(step.neighbours, 4)}) = "
        rf"\textstyle\sum_{{{tex(step.variable)}}} {product}",
        pictures.eliminating(built, k),
        pictures.found(built, k, lines),
        lists.eliminations(built, k),
    )


def _outcome(built: Construction, k: int) -> Rich:
    names, i = cluster(built.steps[k].cluster), built.clique_of[k]
    if built.is_maximal(k):
        return f"The cluster {names} becomes **clique {i}**."
    return f"The cluster {names} lies inside clique {i}, so it adds no clique."


def _cliques(built: Construction) -> Scene:
    return Scene(
        f"With {plural(built.fill_count, 'fill edge')} the graph is **chordal**: every longer "
        "loop has a shortcut. The clusters that lie inside no other are its "
        f"**{plural(len(built.tree.cliques), 'maximal clique')}**. The largest's size, less one, "
        "is the **width**; tables grow exponentially with it.",
        rf"\text{{width}} = \textstyle\max_i |\mathbf C_i| - 1 = {built.tree.width}",
        pictures.chordal(built),
        pictures.cliques(built, "The cliques so far", {}),
        lists.eliminations(built, None),
    )


def _weigh(built: Construction) -> Scene:
    sentence = (
        "Join every two cliques that overlap. An edge's **weight** is the number of variables "
        "they share, and the heaviest spanning tree will be a clique tree."
    )
    if not spanning(built.tree).weights:
        sentence = "No two cliques share a variable, so the cluster graph has no edge to weigh."
    return Scene(
        sentence,
        r"w_{i,j} = |\mathbf C_i \cap \mathbf C_j|",
        pictures.chordal(built),
        pictures.weighted(built, []),
        lists.edges(built.tree, []),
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
    )


def _tree(built: Construction) -> Scene:
    return Scene(
        "**The clique tree.** Each edge carries its **sepset**, the shared variables, and each "
        "factor goes to a clique that holds its scope. The cliques that hold any one variable "
        "are connected (**running intersection**), so messages will lose nothing.",
        r"\mathbf S_{i,j} = \mathbf C_i \cap \mathbf C_j, \qquad "
        r"\psi_i = \textstyle\prod_{\phi:\, \alpha(\phi) = i} \phi",
        pictures.chordal(built),
        pictures.cliques(built, "The clique tree", dict.fromkeys(built.tree.edges, DONE_LINE)),
        lists.cliques(built.tree),
    )
