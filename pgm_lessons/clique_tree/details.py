"""Below the lesson: an order beside the heuristics' orders and the best one, and the factors."""

from pgm_blocks.content import Blocks, Sentence, note
from pgm_blocks.tables import Column, Factors, Line, Table
from pgm_blocks.text import literal, plural, remark, series, verdict
from pgm_core import Model, PgmError
from pgm_core.factors.factor import table_size
from pgm_core.formats.typed_graph import MADE_UP
from pgm_core.inference.structure.best_order import MAX_VARIABLES, best_order
from pgm_core.inference.structure.construction import Construction
from pgm_core.inference.structure.elimination import DEFAULT_HEURISTIC
from pgm_core.limits import count
from pgm_lessons.cache import cached
from pgm_lessons.settings import Settings
from pgm_lessons.shared import trees

BEST = "The best possible"
ROWS, ACROSS = 16, 12  # of a factor's table


def tabs(s: Settings, built: Construction, name: str, made_up: bool) -> Blocks:
    tab = s.tabs({"orders": "Compare orders", "factors": "The model's tables"})
    if tab.chosen == "orders":
        return [tab, *comparison(built, name)]
    return [tab, note(MADE_UP) if made_up else None, *_factor(s, built.tree.model)]


@cached
def comparison(shown: Construction, name: str, brief: bool = False) -> Blocks:
    """The cost of each rival's tree. Unless brief, also its order and how that is chosen."""
    rivals, refused = _rivals(shown.tree.model)
    heads = ["", *([] if brief else ["Order"]), "Fill edges", "Width", "Largest table"]
    rows = []
    for title, built in ({name: shown} | rivals).items():
        tree, look = built.tree, "now term" if title == name else "term"
        order = [] if brief else [series((step.variable for step in built.steps), 12)]
        costs = built.fill_count, tree.width, max(tree.sizes.values()), tree.total_size
        rows.append(Line([title, *order, *map(count, costs)], look))
    text = f"The best possible order is searched for only up to {MAX_VARIABLES} variables."
    if BEST in rivals:
        text = "**The best possible** order has the fewest entries in all."
    if not brief:
        text += (
            " Finding it is NP-hard, so a heuristic always takes the variable that looks "
            "cheapest now. **Min-fill** counts the fill edges it would add. "
            "**Weighted min-fill** weighs each by the product of its variables' numbers of states. "
            f"**Min-neighbours** counts its neighbours. {literal(' '.join(refused))}"
        )
    return [Table([*heads, "Entries in all"], rows, "The orders compared"), note(text)]


def judgement(built: Construction) -> Sentence:
    """Of a finished order."""
    rivals, _ = _rivals(built.tree.model)
    size = built.tree.total_size
    least = min((rival.tree.total_size for rival in rivals.values()), default=size)
    done = (
        f"**All eliminated.** With your {plural(built.fill_count, 'fill edge')} the graph is "
        f"chordal, and its maximal cliques need {count(size)} table entries in all."
    )
    if size > least:
        who = "The best order" if BEST in rivals else "The best order below"
        return Sentence(f"{done} {who} needs {count(least)}.", remark("Can be beaten: try again"))
    praise = "Beats the heuristics" if size < least else "Matches the best heuristic"
    return Sentence(done, verdict(True, "No order does better" if BEST in rivals else praise))


@cached
def _rivals(model: Model) -> tuple[dict[str, Construction], list[str]]:
    """By name, and why any is missing."""
    built, refused = {}, []
    for heuristic, title in trees.heuristics(model).items():
        try:
            built[title] = trees.construction(model, heuristic, ())
        except PgmError as error:
            refused.append(f"{title}: {error}")
    if len(model.variables) <= MAX_VARIABLES:
        built[BEST] = trees.construction(model, DEFAULT_HEURISTIC, best_order(model))
    return built, refused


def _factor(s: Settings, model: Model) -> Blocks:
    credit = note(literal(model.info.credit)) if model.info.credit else None
    if not model.factors:
        return [credit]
    names = model.factor_names
    menu = s.select("Factor", "table", {name: name for name in names}, resets=["factor_page"])
    factor = model.factors[names.index(menu.chosen)]
    over = [v for v in factor.variables if v.name != factor.child or len(v.states) > ACROSS]
    rows, pager = s.paged(table_size(over), ROWS, "factor")
    return [
        menu,
        pager,
        Factors(over, [Column(literal(menu.chosen), factor)], rows, ACROSS),
        credit,
    ]
