"""Why a hierarchy: as ε grows, ε-ACP's groups can fall apart, and HACP's only merge."""

from collections.abc import Callable, Sequence
from functools import partial

from pgm_blocks.content import Blocks, Columns, Notice, Panel, Row, Sentence, note
from pgm_blocks.controls import Button, Link, put
from pgm_blocks.frames import View, still
from pgm_blocks.text import bold, plural, series, told_apart, verdict
from pgm_core import Model
from pgm_core.errors import listed
from pgm_core.explain import epsilon_sweep as sweep
from pgm_core.explain.epsilon_sweep import Grouping
from pgm_core.lifting.levels import Hierarchy
from pgm_core.lifting.symmetry import Group, aligned, by_shape
from pgm_lessons.cache import cached
from pgm_lessons.hacp import findings
from pgm_lessons.hacp import levels as ladder
from pgm_lessons.hacp.group_table import Family, group_table
from pgm_lessons.hacp.lists import symbol_key
from pgm_lessons.hacp.pictures import both_names, short_names
from pgm_lessons.limits import LIMITS, SWEPT_COMPARISONS
from pgm_lessons.progress import report
from pgm_lessons.settings import Settings

COLUMNS, ROWS = 10, 11
MOST_TABLES = 512  # ε-ACP visits them one by one, at each ε
PAGES = ["epsilons_page", "factors_page"]  # without them, the first factor to leave is in sight
TITLES = [
    "ε-ACP @small{advanced colour passing with ε: each factor in turn joins a group that it fits}",
    "HACP @small{hierarchical: the two nearest groups merge, again and again}",
]
KEY = note(
    "In a row, factors with one colour and number form a group, and a dot is a factor on its own. "
    "**↷** marks one that was parted from its group of the row above. Under the names is "
    "the entry in which the tables differ most."
)
TRIED = (
    "Of {} tried for ε, those that change a group are shown. Colour passing may split the groups "
    "further."
)
EXAMPLE = Link(
    "Open Four factors, where a group does fall apart",
    "hacp",
    {"view": "hierarchy", "model": "four_factors"},
)
Sweep = list[list[Group]]  # the groups at each ε


def view(s: Settings, model: Model) -> View:
    levels, names = ladder.hierarchy(model), model.factor_names
    if not (families := _families(levels)):
        nothing = Sentence("No two tables have the same shape, so there is nothing to group.")
        return still([nothing, findings.report(levels)])
    options = {str(k): _describe(model, family) for k, family in enumerate(families, 1)}
    shape = s.select("Tables of one shape", "shape", options, resets=PAGES)
    family, cut = _affordable(model, families[int(shape.chosen) - 1])
    order, order_controls = _choose_order(s, model, sorted(family))
    reordered = list(order) != sorted(family)
    epsilons, greedy, nested = _compare(model, family, order)

    row = next((k for k, grouping in enumerate(greedy) if grouping.left), 0)
    left = [k for k in family if k in greedy[row].left]
    rows, row_pager = s.paged(len(epsilons), ROWS, "epsilons", row, "Values of ε")
    first = family.index(left[0]) if left else 0
    columns, column_pager = s.paged(len(family), COLUMNS, "factors", first, "Factors")
    panels = []
    for title, found in zip(TITLES, (greedy, nested), strict=True):
        table = group_table(levels, family, list(zip(epsilons, found, strict=True)), rows, columns)
        panels.append(Panel([table, _verdicts(found, reordered)], title=title))
    leavers = [both_names(model, names[k]) for k in left]
    differs = any(grouping.depends_on_order for grouping in greedy)
    body = [
        cut,
        _sentence(leavers, epsilons[row - 1], epsilons[row], differs),
        Columns(panels),
        Row([row_pager, column_pager], "pagers") if row_pager or column_pager else None,
        KEY,
    ]
    details = [
        note(TRIED.format(plural(len(_epsilons(model, family)), "value"))),
        symbol_key(s, model, [names[family[k]] for k in columns]),
        None if left else EXAMPLE,
        findings.report(levels),
    ]
    return still(body, [shape], [order_controls], details)


@cached
def _families(levels: Hierarchy) -> list[Family]:
    members = levels.leaf_order()
    shapes = by_shape([aligned(levels.model.factors, member) for member in members])
    families = (tuple(members[k].factor for k in shape) for shape in shapes if len(shape) > 1)
    return sorted(families, key=len, reverse=True)


def _describe(model: Model, family: Family) -> str:
    factors = [model.factors[k] for k in sorted(family)]
    shape = " × ".join(map(str, factors[0].values.shape)) or "1"
    return f"{shape} entries: {listed((f.name for f in factors), 4)}"


def _affordable(model: Model, family: Family) -> tuple[Family, Notice | None]:
    """All these tables; or the first ones, and a notice of that."""
    most = sweep.affordable(model.factors[family[0]].values.shape, SWEPT_COMPARISONS, LIMITS)
    if len(family) <= (most := min(most, MOST_TABLES)):
        return family, None
    last = sorted(family)[most - 1]
    text = (
        f"The model has {len(family):,} tables of this shape, and the limit for grouping them "
        f"anew at each ε is {most:,}. Both sides show the first {most:,}, on their own."
    )
    return tuple(k for k in family if k <= last), Notice(text)


def _choose_order(s: Settings, model: Model, usual: list[int]) -> tuple[Family, Row]:
    """In the address, shuffle is a seed or 'reverse'."""
    is_reversed = s.get("shuffle") == "reverse"
    seed = 0 if is_reversed else s.whole_number("shuffle", 0)
    order = sweep.shuffled(usual, seed) if seed else usual[:: -1 if is_reversed else 1]

    def button(key: str, label: str, value: str | int | None, is_now: bool) -> Button:
        change = put(shuffle=value, **dict.fromkeys(PAGES))
        return Button(key, label, None if is_now else lambda: change, primary=key == "shuffle")

    symbols = list(short_names(model).values())
    controls: Blocks = [
        button("shuffle", "Shuffle", seed % 10**8 + 1, False),
        button("reverse", "Reverse", "reverse", is_reversed),
        button("as_written", "As written", None, not (seed or is_reversed)),
        f"Order of the factors: {bold(listed((symbols[k] for k in order), 12))}",
    ]
    return tuple(order), Row(controls, "order")


@cached
def _epsilons(model: Model, family: Family) -> list[float]:
    return sweep.epsilons_to_try(model, family, partial(report, "Measuring distances…"))


@cached
def _sweep(model: Model, family: Family, order: Family, way: Callable[..., Sweep]) -> Sweep:
    return way(model, order, _epsilons(model, family), partial(report, "Grouping at each ε…"))


def _compare(
    model: Model, family: Family, order: Family
) -> tuple[list[str], list[Grouping], list[Grouping]]:
    """The values of ε that change a group, with ε-ACP's groups there and HACP's."""
    epsilons, usual = _epsilons(model, family), tuple(sorted(family))
    greedy, nested = (
        sweep.judged(_sweep(model, family, order, way), _sweep(model, family, usual, way))
        for way in (sweep.greedy_sweep, sweep.nested_sweep)
    )
    changes = sweep.eventful(greedy, nested)
    labels = told_apart([epsilons[k] for k in changes])
    return labels, [greedy[k] for k in changes], [nested[k] for k in changes]


def _sentence(leavers: Sequence[str], before: str, after: str, depends_on_order: bool) -> Sentence:
    text = "Here ε-ACP's groups happen to be nested at the ε shown, but nothing guarantees it."
    if leavers:
        text = (
            f"Raise ε from {before} to {after}, and ε-ACP **parts {series(leavers, 3)} from the "
            "earlier group**, although a larger ε asks for less."
        )
    if depends_on_order:
        return Sentence(f"{text} The same model in another order also gives it **other groups**.")
    return Sentence(f"{text} HACP only ever merges, so its levels form a ladder.")


def _verdicts(found: Sequence[Grouping], reordered: bool) -> Row:
    broken, other = sum(bool(g.left) for g in found), sum(g.depends_on_order for g in found)
    nested = f"Groups fall apart at {broken} of these ε" if broken else "Nested"
    same = f"Other groups than as written at {other} (≠)" if other else "The same groups as written"
    verdicts = [verdict(not broken, nested), verdict(not other, same) if reordered else None]
    return Row(verdicts, "verdicts")
