"""The traceback against two shortcuts, which choose for each variable on its own."""

from collections.abc import Mapping, Sequence

from pgm_blocks.charts import Bars, Card
from pgm_blocks.content import Blocks, Caption, Columns, Sentence, note
from pgm_blocks.frames import View, still
from pgm_blocks.tables import Cell, Line, Number, Table, Value, listing
from pgm_blocks.text import Rich, entry, literal, series, span
from pgm_core import CliqueTree, Factor
from pgm_core.explain.guesses import Guess, Guesses
from pgm_core.inference.passing.max_product import best_rows
from pgm_lessons.graphs.beliefs import cut
from pgm_lessons.max_product.run import answers
from pgm_lessons.settings import Settings
from pgm_lessons.shared.evidence import Observations

WIDTH = 80  # characters, for the variables of the table
MOST_BARS, MOST_CARDS, ROWS = 12, 4, 20
DIFFERS = ("none", "† differs from the traceback")
MARGINAL_MAP = (
    "To find the best setting of only some variables, the others must first be summed out. That is "
    "**marginal MAP** (maximum a posteriori): a different and harder problem, which max-product "
    "does not solve."
)


def view(s: Settings, tree: CliqueTree, observations: Observations, root: int) -> View:
    found, evidence = answers(tree, observations, root), dict(observations)
    free = [x for x in found.marginals if not isinstance(evidence.get(x), str)]
    odd = [*found.differences(found.by_max_marginals), *found.differences(found.by_marginals)]
    telling = list(dict.fromkeys([*odd, *found.tied, *free])) or list(found.marginals)
    states = max(found.marginals[x].size for x in telling[:MOST_CARDS])
    drawn = telling[: MOST_CARDS if 4 * states <= MOST_BARS else 2]
    drawn = [x for x in found.marginals if x in drawn]
    maxima = {x: found.max_marginals[x].normalized() for x in drawn}
    marginals = {x: found.marginals[x] for x in drawn}
    bars = [
        _bars("Marginals: all assignments with that state, added up", marginals, "unsure"),
        _bars("Max-marginals: only the best one, rescaled to add up to 1", maxima),
    ]
    body = [Sentence(_moral(found)), *_ways(found, telling), Columns(bars), note(MARGINAL_MAP)]
    return still(body, details=every_variable(s, found))


def every_variable(s: Settings, found: Guesses) -> Blocks:
    def row(x: str) -> list[Value]:
        likeliest, marginal = found.by_marginals.assignment[x], found.marginals[x]
        state = found.traced.assignment[x]
        return [
            literal(x),
            literal(state) + (" (tied)" if len(best_rows(found.max_marginals[x])) > 1 else ""),
            Number.of(marginal.reduce({x: state})),
            _cell(likeliest, state),
            Number.of(marginal.reduce({x: likeliest})),
        ]

    names = list(found.marginals)
    heads = ["Variable", "In the traceback", "Its marginal", "Likeliest alone", "That marginal"]
    shown, pager = s.paged(len(names), ROWS, "variables")
    return [
        Caption("The most probable assignment", [DIFFERS]),
        listing(heads, names, row, shown),
        pager,
    ]


def _moral(found: Guesses) -> Rich:
    best, local, alone = found.traced, found.by_max_marginals, found.by_marginals
    if not found.is_best(local):
        tied = series(found.tied or found.differences(local), 4)
        return (
            f"**Ties break local choices.** The max-marginals of {tied} are tied. "
            "Choosing for each variable alone mixes different best assignments, into one of "
            f"probability {entry(local.probability)}. The traceback keeps to one of them."
        )
    if not found.is_best(alone):
        return (
            "**The likeliest states do not make the likeliest assignment.** They differ from it in "
            f"{series(found.differences(alone), 4)}, and together have probability "
            f"{entry(alone.probability)} against {entry(best.probability)}. A state can be likely "
            "through many modest assignments."
        )
    return (
        "**Here all three ways find a most probable assignment.** Only the traceback always does: "
        "try other evidence, or the model Stripes."
    )


def _ways(found: Guesses, telling: Sequence[str]) -> Blocks:
    """Of many variables, the table has those on which the three ways differ."""
    shown, room = set(), WIDTH
    for x in telling:
        room -= 3 + max(len(cut(text)) for text in (x, *found.marginals[x].variables[0].states))
        if room < 0:
            break
        shown.add(x)
    names = [x for x in found.marginals if x in shown]

    def line(way: str, guess: Guess) -> Line:
        cells = [_cell(cut(guess.assignment[x]), cut(found.traced.assignment[x])) for x in names]
        is_best = found.is_best(guess)
        said = span("verdict good", "✓ best") if is_best else span("verdict bad", "✗ not best")
        return Line([way, Number.of(guess.probability), said, *cells])

    lines = [
        line("Each variable's largest marginal", found.by_marginals),
        line("Each variable's largest max-marginal", found.by_max_marginals),
        line("**The traceback**", found.traced),
    ]
    heads = ["Choose by", "Probability", "Verdict", *(literal(cut(x)) for x in names)]
    part = f" ({len(names)} of {len(telling):,} variables)" if len(names) < len(telling) else ""
    legend = [DIFFERS, ("none", "a tie goes to the first state")]
    return [Caption(f"Three ways to choose{part}", legend), Table(heads, lines, look="list ways")]


def _cell(state: str, traced: str) -> Cell:
    return Cell(literal(state)) if state == traced else Cell(f"{literal(state)} †", "now")


def _bars(title: str, tables: Mapping[str, Factor], look: str = "") -> Bars:
    def card(x: str, table: Factor) -> Card:
        first, *others = best_rows(table)
        said = "tied" if others else f"largest: {table.variables[0].states[first]}"
        return Card(x, table, None, [said], look)

    return Bars(title, [card(x, table) for x, table in tables.items()])
