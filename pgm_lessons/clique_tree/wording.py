"""The sentence and the formula of each step."""

from collections.abc import Iterable, Sequence

from pgm_blocks.text import Rich, bold, braces, capped, literal, plural, series, sub, tex, tex_list
from pgm_core import CliqueTree
from pgm_lessons.clique_tree.story import Step, Story

MOST_FACTORS = 8  # named in a clique's product


def dashes(edges: Iterable[tuple[object, object]]) -> Rich:
    return series((f"{a}–{b}" for a, b in edges), most=4)


def cluster(names: Sequence[str]) -> Rich:
    return literal(braces(names if len(names) <= 6 else [*names[:5], "…"]))


def clique(tree: CliqueTree, i: int) -> Rich:
    return literal(f"{i}: {braces(tree.cliques[i])}")


def product(factors: Sequence[str]) -> Rich:
    return literal(" · ".join(capped(factors, MOST_FACTORS))) or "1"


def sentence(story: Story, step: Step) -> Rich:
    model, tree = story.model, story.tree
    match step.phase:
        case "network":
            kind = "Bayesian network" if model.is_bayesian else "network"
            return (
                f"This {kind} is a product of {plural(len(model.factors), 'factor')}. To do "
                "inference, we regroup its variables into a **tree** of overlapping clusters."
            )
        case "moral" if story.married:
            return (
                "**Moralise.** Variables that share a factor must be neighbours, so marry the "
                f"parents of each child, adding {dashes(story.married)}, and drop the arrows."
            )
        case "moral":
            return (
                "**Moralise.** Variables that share a factor must be neighbours. "
                "Here they all are already, so no edge is added."
            )
        case "eliminate":
            return _eliminate(story, step.k)
        case "sum":
            return _sum_out(story, step.k)
        case "cliques":
            return (
                f"With {plural(story.built.fill_count, 'fill edge')} the graph is **chordal**: "
                "every longer loop has a shortcut. The clusters that lie inside no other are its "
                f"{bold(plural(len(tree.cliques), 'maximal clique'))}. The largest's size, less "
                "one, is the **width**; tables grow exponentially with it."
            )
        case "weights" if not story.weights:
            return "No two cliques share a variable, so the cluster graph has no edge to weigh."
        case "weights":
            return (
                "Join every two cliques that overlap. An edge's **weight** is the number of "
                "variables they share, and the heaviest spanning tree will be a clique tree."
            )
        case "span":
            return _span(story, step.k)
    return (
        "**The clique tree.** Each edge carries its **sepset**, the shared variables, and "
        "each factor goes to a clique that holds its scope. The cliques that hold any one "
        "variable are connected (**running intersection**), so messages will lose nothing."
    )


def _eliminate(story: Story, k: int) -> Rich:
    step = story.built.steps[k]
    if step.fill:
        joined = f"Its neighbours must all be joined, which adds the **fill** {dashes(step.fill)}."
    elif len(step.neighbours) > 1:
        joined = "Its neighbours are all joined already, so there is no fill."
    else:
        joined = f"It has {'only one' if step.neighbours else 'no'} neighbour left, so no fill."
    return f"Eliminate {bold(step.variable)}. {joined} {_outcome(story, k)}"


def _sum_out(story: Story, k: int) -> Rich:
    step, home = story.built.steps[k], story.built.clique_of[k]
    senders = sorted({story.built.clique_of[t] for t in story.taus(k)} - {home})
    used = f" Using a τ makes an edge to where it came from: {series(senders)}." if senders else ""
    return (
        f"Multiply all that mentions {bold(step.variable)}, and sum "
        f"{literal(step.variable)} out to get {sub('τ', k + 1)}. {_outcome(story, k)}{used}"
    )


def _outcome(story: Story, k: int) -> Rich:
    names, i = cluster(story.built.steps[k].cluster), story.built.clique_of[k]
    if story.built.is_maximal(k):
        return f"The cluster {names} becomes **clique {i}**."
    return f"The cluster {names} lies inside clique {i}, so it adds no clique."


def _span(story: Story, k: int) -> Rich:
    choice = story.choices[k]
    edge = bold(f"{choice.edge[0]}–{choice.edge[1]}")
    skipped = f"Skip {dashes(choice.skipped)}: that would close a cycle. " if choice.skipped else ""
    if not choice.weight:
        return f"{skipped}The parts that remain share no variable: join {edge} by an empty sepset."
    done = " Now all the cliques are joined." if k == len(story.choices) - 1 else ""
    shared = series(story.tree.sepset(*choice.edge))
    return f"{skipped}Take the heaviest edge that closes no cycle: {edge}, sharing {shared}.{done}"


def formula(story: Story, step: Step) -> str:
    k, tree = step.k, story.tree
    match step.phase:
        case "network":
            return (
                r"\tilde P_\Phi(\mathcal X) = \textstyle\prod_{\phi_i \in \Phi} \phi_i(\mathbf X_i)"
            )
        case "moral":
            return (
                r"X \text{–} Y \in \mathcal H_\Phi \iff \exists \phi: X, Y \in \mathrm{Scope}[\phi]"
            )
        case "eliminate":
            now = story.built.steps[k]
            x, around = tex(now.variable), tex_list(now.neighbours, 4)
            return rf"\{{{x}\}} \cup \mathrm{{Nb}}({x}) = \{{{x}\}} \cup \{{{around}\}}"
        case "sum":
            now = story.built.steps[k]
            parts = [tex(name) for name in story.factors_used[k]]
            parts += [rf"\tau_{{{t + 1}}}" for t in story.taus(k)]
            factors = r" \cdot ".join(parts if len(parts) < 5 else [*parts[:3], r"\ldots"]) or "1"
            return (
                rf"\tau_{{{k + 1}}}({tex_list(now.neighbours, 4)}) = "
                rf"\textstyle\sum_{{{tex(now.variable)}}} {factors}"
            )
        case "cliques":
            return rf"\text{{width}} = \textstyle\max_i |\mathbf C_i| - 1 = {tree.width}"
        case "weights":
            return r"w_{i,j} = |\mathbf C_i \cap \mathbf C_j|"
        case "span":
            (i, j), weight = story.choices[k].edge, story.choices[k].weight
            return (
                rf"w_{{{i},{j}}} = |\mathbf C_{{{i}}} \cap \mathbf C_{{{j}}}| = "
                rf"|\{{{tex_list(tree.sepset(i, j), 4)}\}}| = {weight}"
            )
    return (
        r"\mathbf S_{i,j} = \mathbf C_i \cap \mathbf C_j, \qquad "
        r"\psi_i = \textstyle\prod_{\phi:\, \alpha(\phi) = i} \phi"
    )
