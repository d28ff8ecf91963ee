"""An uncertain report: its weights multiply the belief, and are not the new marginal."""

from pgm_blocks.charts import Bars, Card
from pgm_blocks.content import Blocks, Columns, Formula, Notice, Panel, Row, Sentence, note
from pgm_blocks.controls import Change, Select, put
from pgm_blocks.frames import View, still
from pgm_blocks.tables import Column, Factors
from pgm_blocks.text import Rich, bold, entry, literal, tex
from pgm_core import CliqueTree, Factor, PgmError
from pgm_core.explain.revision import Revision, Settled
from pgm_core.factors.evidence import Weights, finding_factor
from pgm_lessons.calibrated_tree.settled import revision, settled
from pgm_lessons.settings import Settings
from pgm_lessons.shared import evidence
from pgm_lessons.shared.evidence import MOST_WEIGHTS, Observations

ROWS, MOST_BARS = 8, 8  # the bars are those of the other variables, together


def view(s: Settings, tree: CliqueTree, observations: Observations) -> View:
    """The report takes the place of any other finding on its variable."""
    model, known = tree.model, settled(tree, observations)
    x, weights = _in_address(s, known)

    def report(y: str, new: Weights) -> Change:
        return put(report=evidence.written(model, {y: new}))

    names = {y: y for y, v in model.variables.items() if y == x or len(v.states) <= MOST_WEIGHTS}
    menu = Select("report", "A report on", names, x, lambda y: report(y, _example(known, y)))
    box = evidence.weights_field("weights", model.variable(x), weights, lambda w: report(x, w))
    controls = Row([menu, box], "asking")
    others = tuple((y, finding) for y, finding in observations if y != x)
    try:
        change = revision(tree, others, (*others, (x, weights)))
    except PgmError as error:
        return still([controls, Notice(str(error), "error")])
    factor = finding_factor(model.variable(x), weights)
    panels = Columns([_product(s, change, factor), _bars(change, x)], widths=[3, 2])
    return still([controls, Sentence(_sentence(change, factor)), panels])


def _in_address(s: Settings, known: Settled) -> tuple[str, Weights]:
    """Unless one is given, a likelihood of the evidence, or else a report that goes against it."""
    given = evidence.in_address(s, known.state.tree.model, "report") or {}
    if any(isinstance(finding, str) for finding in given.values()):
        s.reject("report", "give a weight for each state, such as G:0.1:0.2:0.7.")
    for x, finding in (*given.items(), *known.evidence.items()):
        if not isinstance(finding, str):
            return x, finding

    def lopsidedness(x: str) -> float:
        chances = known.marginals[x].values
        return float(chances.max() - chances[chances > 0].min())

    x = max(known.marginals, key=lopsidedness)
    return x, _example(known, x)


def _example(known: Settled, x: str) -> Weights:
    surprise = known.least_likely(x)
    return tuple(
        0.9 if state == surprise else 0.1 for state in known.marginals[x].variables[0].states
    )


def _sentence(change: Revision, weights: Factor) -> Rich:
    (x,) = weights.scope
    text = (
        f"We do not see {bold(x)}, only a report about it. Its **likelihood** λ (“lambda”) says "
        "how probable that report is in each state. "
    )
    if change.after.marginals[x].is_close(change.before.marginals[x]):
        return text + "Here it favours no possible state over another, so **nothing changes**."
    if change.after.marginals[x].is_close(weights.normalized()):
        return text + "Here the new marginal has the proportions of λ, which is the exception."
    return text + "**λ is not the new marginal**: it multiplies what we believed before."


def _product(s: Settings, change: Revision, weights: Factor) -> Panel:
    (x,) = weights.scope
    before, given = change.before.marginals[x], r"\mathbf e" if change.before.evidence else ""
    old = rf"P({tex(x)} \mid {given})" if given else f"P({tex(x)})"
    new = rf"P({tex(x)} \mid {given}{',' if given else ''}\text{{report}})"
    columns = [
        Column("before", before, "in"),
        Column(literal(f"× λ({x})"), weights, "out"),
        Column("= product", before * weights),
        Column("after", change.after.marginals[x], "result"),
    ]
    rows, pager = s.paged(before.size, ROWS, "states")
    total = entry(change.after.mass / change.before.mass)
    blocks: Blocks = [
        Formula(rf"{new} \propto {old} \cdot \lambda({tex(x)})"),
        Factors(before.variables, columns, rows),
        pager,
        note(
            f"The products add up to {total}, and we divide by that to get the last column. "
            "So only the ratios of the weights matter: double them all, and it stays as it is."
        ),
        note("Here e is the other evidence.") if given else None,
    ]
    return Panel(blocks, "using", "Multiply, then normalise")


def _bars(change: Revision, x: str) -> Bars:
    old, new, labels = (
        change.before.marginals,
        change.after.marginals,
        change.tree.model.info.labels,
    )
    names, shown, room = [x, *(y for y in change.most_moved() if y != x)], 1, MOST_BARS
    while shown < len(names) and (room := room - old[names[shown]].size - 1) >= 0:
        shown += 1
    cards = [Card(y, new[y], old[y], [labels.get(y, "")]) for y in names]
    legend = [("good thick", "after"), ("tick", "before")]
    return Bars("What moves most", cards[:shown], legend, "Before the report", lambda: cards)
