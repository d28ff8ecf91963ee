"""An elimination order beside the heuristics' orders, and the best possible one."""

import streamlit as st

from pgm_core import Model, PgmError
from pgm_core.inference.structure.best_order import MAX_VARIABLES, best_order
from pgm_core.inference.structure.construction import Construction
from pgm_core.inference.structure.elimination import DEFAULT_HEURISTIC
from pgm_core.limits import count
from pgm_ui import blocks
from pgm_ui.cache import cached
from pgm_ui.lessons import trees
from pgm_ui.tables import list_table
from pgm_ui.text import escape, plural, series

BEST = "The best possible"


def show_comparison(shown: Construction, title: str, most: int = 12) -> None:
    """The cost of each rival's tree, with at most so many variables of its order."""
    rivals, refused = _rivals(shown.tree.model)
    rows = [
        [
            escape(name),
            series((step.variable for step in b.steps), most) if most else "",
            *map(
                count, (b.fill_count, b.tree.width, max(b.tree.sizes.values()), b.tree.total_size)
            ),
        ]
        for name, b in ({title: shown} | rivals).items()
    ]
    heads = ["", "Order" * bool(most), "Fill edges", "Width", "Largest table", "Entries in all"]
    st.html(
        list_table(heads, rows, ["now term", *["term"] * len(rivals)], title="The orders compared")
    )
    best = (
        "<b>The best possible</b> order has the fewest entries in all."
        if BEST in rivals
        else f"The best possible order is searched for only up to {MAX_VARIABLES} variables."
    )
    if not most:
        blocks.note(best)
        return
    blocks.note(
        f"{best} Finding it is NP-hard, so a heuristic always takes the variable that looks "
        "cheapest now. <b>Min-fill</b> counts the fill edges it would add. "
        "<b>Weighted min-fill</b> weighs each by the product of its variables' numbers of states. "
        f"<b>Min-neighbours</b> counts its neighbours. {escape(' '.join(refused))}"
    )


def judge(built: Construction) -> tuple[str, str]:
    """A sentence and a verdict on a finished order, as HTML."""
    rivals, _ = _rivals(built.tree.model)
    size = built.tree.total_size
    least = min((rival.tree.total_size for rival in rivals.values()), default=size)
    done = (
        f"<b>All eliminated.</b> With your {plural(built.fill_count, 'fill edge')} the graph is "
        f"chordal, and its maximal cliques need {count(size)} table entries in all."
    )
    if size > least:
        who = "The best order" if BEST in rivals else "The best order below"
        return f"{done} {who} needs {count(least)}.", blocks.remark("Can be beaten: try again")
    if BEST in rivals:
        return done, blocks.verdict(True, "No order does better")
    return done, blocks.verdict(
        True, "Beats the heuristics" if size < least else "Matches the best heuristic"
    )


@cached
def _rivals(model: Model) -> tuple[dict[str, Construction], list[str]]:
    """By name, and why any is missing."""
    wanted: dict[str, tuple[str, tuple[str, ...]]] = {
        title: (name, ()) for name, title in trees.heuristics(model).items()
    }
    if len(model.variables) <= MAX_VARIABLES:
        wanted[BEST] = DEFAULT_HEURISTIC, best_order(model)
    built, refused = {}, []
    for title, (heuristic, first) in wanted.items():
        try:
            built[title] = trees.construction(model, heuristic, first)
        except PgmError as error:
            refused.append(f"{title}: {error}")
    return built, refused
