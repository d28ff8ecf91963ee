"""The tables of the clique-tree lesson."""

from collections import defaultdict

import streamlit as st

from pgm_core import CliqueTree, Factor, Model
from pgm_core.factors.factor import table_size
from pgm_core.inference.structure.construction import Construction
from pgm_core.inference.structure.tree import Link
from pgm_core.limits import count
from pgm_ui import blocks, url
from pgm_ui.export import offers
from pgm_ui.lessons.building.story import Step, Story
from pgm_ui.lessons.building.wording import cluster, dashes
from pgm_ui.tables import Column, around, factor_table, list_html, list_part, paged
from pgm_ui.text import braces, escape, series

ROWS = 8


def costs(built: Construction) -> str:
    tree = built.tree
    return blocks.figures(
        (str(tree.width), "width"),
        (count(built.fill_count), "fill edges"),
        (count(max(tree.sizes.values())), "largest table"),
        (count(tree.total_size), "entries in all"),
        (count(table_size(tree.model.variables.values())), "in the full joint"),
    )


def show_step_table(story: Story, step: Step, room: int) -> None:
    """The list that this phase works through, with the current row lit and within `room` rows."""
    if step.phase in ("network", "moral"):
        _factors(story, lit=step.phase == "moral")
    elif step.phase in ("eliminate", "sum", "cliques"):
        _eliminations(story, step, room)
    elif step.phase in ("weights", "span"):
        _edges(story, step, room)
    else:
        show_cliques(story.tree)


def _factors(story: Story, lit: bool) -> None:
    def pairs(f: Factor) -> list[tuple[str, str]]:
        return [edge for edge in story.married if lit and {*edge} <= {*f.scope}]

    def row(f: Factor) -> list[str]:
        return [escape(f.name), cluster(f.scope), count(f.size), dashes(pairs(f))]

    factors, heads = story.model.factors, ["Scope", "Entries", "Marries" * lit]
    offers.listing(["Factor", *heads], factors, row, "The factors")
    shown, more = factors[:ROWS], f" (the first {ROWS})" * (len(factors) > ROWS)
    looks = ["now" * bool(pairs(f)) for f in shown]
    st.html(list_html([f"Factor{more}", *heads], list(map(row, shown)), looks))


def _eliminations(story: Story, step: Step, room: int) -> None:
    built, done = story.built, story.eliminated(step)
    finished = step.phase == "cliques"
    total = len(built.steps)

    def row(k: int) -> list[str]:
        now, i = built.steps[k], built.clique_of[k]
        outcome = f"clique {i}" if built.is_maximal(k) else f"inside {i}"
        cells = [cluster(now.cluster), dashes(now.fill) or "none", count(now.size), outcome]
        return [f"{k + 1}. {escape(now.variable)}", *(cells if k < done else [""] * 4)]

    def look(k: int) -> str:
        if finished:
            return "now" if built.is_maximal(k) else "dropped"
        return "now" if k == step.k else "later" if k > step.k else ""

    heads = ["Eliminate", "Cluster", "Fill", "Entries", "Result"]
    shown = paged(total, ROWS, "clusters") if finished else around(step.k, total, room)
    st.html(list_part(heads, range(total), row, shown, look, "The eliminations"))


def _edges(story: Story, step: Step, room: int) -> None:
    status: dict[Link, str] = {}
    current = 0
    for k, choice in enumerate(story.choices):
        reached = step.phase == "span" and k <= step.k
        status |= dict.fromkeys(choice.skipped, "skipped: closes a cycle" * reached)
        current = len(status) if reached else current
        status[choice.edge] = "✓ taken" * reached
    rest = "not needed" * (step == Step("span", len(story.choices) - 1))
    edges = [*status, *sorted(story.weights.keys() - status, key=lambda e: (-story.weights[e], e))]
    first = step.phase == "weights"

    def row(k: int) -> list[str]:
        i, j = edge = edges[k]
        shared = story.tree.shared(i, j)
        return [f"{i}–{j}", cluster(shared), str(len(shared)), status.get(edge, rest)]

    def look(k: int) -> str:
        return "" if first else "now" if k == current else "later" if k > current else ""

    heads = ["Edge", "Shared variables", "Weight", ""]
    shown = paged(len(edges), ROWS, "weights") if first else around(current, len(edges), room)
    st.html(list_part(heads, range(len(edges)), row, shown, look, "The candidate edges"))


def show_cliques(tree: CliqueTree) -> None:
    assigned, ids = _assigned(tree), list(tree.cliques)

    def row(i: int) -> list[str]:
        return [
            escape(f"{i}: {braces(tree.cliques[i])}"),
            _product(list(map(escape, assigned[i]))),
            series(tree.neighbours[i], most=4),
            count(tree.sizes[i]),
        ]

    heads = ["Clique", "ψ: assigned factors", "Joined to", "Entries"]
    st.html(list_part(heads, ids, row, paged(len(ids), ROWS, "cliques"), title="The cliques"))


def show_assignment(tree: CliqueTree, chosen: str) -> None:
    """Each clique's factors, which report their names when clicked."""

    def chip(name: str) -> str:
        look = "new" if name == chosen else "plain"
        return f'<span class="chip {look}" data-pick="{escape(name)}">{escape(name)}</span>'

    assigned, ids = _assigned(tree), list(tree.cliques)

    def row(i: int) -> list[str]:
        return [escape(f"{i}: {braces(tree.cliques[i])}"), _product(list(map(chip, assigned[i])))]

    shown = paged(len(ids), ROWS, "cliques")
    st.html(list_part(["Clique", "ψ: assigned factors"], ids, row, shown, lambda _: "term"))


def _assigned(tree: CliqueTree) -> dict[int, list[str]]:
    assigned = defaultdict(list)
    for name, i in tree.assignment.items():
        assigned[i].append(name)
    return assigned


def _product(terms: list[str]) -> str:
    return " · ".join(terms[:8] + ["…"] * (len(terms) > 8)) or "1"


def show_factor(model: Model) -> None:
    """Any of the model's tables."""
    names = model.factor_names
    if names:
        with st.container(width=420):
            name = url.select("Factor", "table", dict(zip(names, names, strict=True)), names[0])
        factor = model.factors[names.index(name)]
        across = (
            factor.child if factor.child and len(model.variables[factor.child].states) <= 12 else ""
        )
        over = [v for v in factor.variables if v.name != across]
        rows = paged(table_size(over), 16, "factor")
        st.html(factor_table(over, [Column(escape(factor.name), factor)], rows, spread=12))
    if model.info.credit:
        blocks.note(escape(model.info.credit))
