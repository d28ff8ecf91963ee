"""What a calibrated tree answers: each variable's posterior, as bars."""

from pgm_blocks.charts import Bars, Card
from pgm_blocks.content import Blocks
from pgm_core.errors import listed
from pgm_core.factors.model import Evidence, equations
from pgm_core.inference.passing.calibration import Calibration
from pgm_lessons.settings import Settings

VARIABLES_PER_PAGE = 40


def posteriors(
    s: Settings, result: Calibration, evidence: Evidence, prior: Calibration | None = None
) -> Blocks:
    names, labels = list(result.tree.model.variables), result.tree.model.info.labels

    def card(x: str) -> Card:
        observed = "observed" if isinstance(evidence.get(x), str) else ""
        remark = observed or ("likelihood" if x in evidence else "")
        before = prior.marginal(x) if prior else None
        return Card(x, result.marginal(x), before, [labels.get(x, ""), remark], observed)

    title = f"Posteriors given {listed(equations(evidence))}" if evidence else "Marginals"
    legend = [("good thick", "bar: with the evidence"), ("tick", "tick: before it")]
    shown, pager = s.paged(len(names), VARIABLES_PER_PAGE, "posteriors")
    cards = [card(names[k]) for k in shown]
    ticks = "Before the evidence"
    return [Bars(title, cards, legend if prior else (), ticks, lambda: [*map(card, names)]), pager]
