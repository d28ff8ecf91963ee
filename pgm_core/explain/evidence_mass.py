"""P(e) = Z(e) / Z, one finding at a time: each keeps a share of the mass that was left."""

from collections.abc import Iterator
from typing import NamedTuple

from pgm_core.explain.revision import Settled
from pgm_core.factors.evidence import Finding, finding_factor
from pgm_core.factors.factor import Factor
from pgm_core.factors.model import Evidence
from pgm_core.inference.passing.state import evidence_home
from pgm_core.inference.passing.updates import OnDemand, revised


class Weighing(NamedTuple):
    variable: str
    finding: Finding
    clique: int  # that takes it
    summed: Factor  # that clique's belief, given the earlier findings, summed down to the variable
    weights: Factor  # the finding's factor

    @property
    def kept(self) -> Factor:
        return self.summed * self.weights

    @property
    def mass(self) -> Factor:
        """Z(e) for the findings up to this one."""
        return self.kept.marginal([])

    @property
    def share(self) -> Factor:
        """P(this finding | the earlier ones). It is 0 if those are impossible."""
        return self.mass / self.summed.marginal([])


def weighings(start: Settled, evidence: Evidence, skipped: int = 0) -> Iterator[Weighing]:
    """One for each finding, but for the first few that are skipped. Impossible ones weigh 0."""
    tree, state, entered = start.state.tree, start.state, start.evidence
    findings = list(tree.model.findings(evidence).items())
    for k, (x, finding) in enumerate(findings[skipped:], start=skipped):
        earlier, home = dict(findings[:k]), evidence_home(tree, x)
        messages = OnDemand(revised(state, entered, earlier))
        summed = messages.belief(home).marginal([x])
        yield Weighing(x, finding, home, summed, finding_factor(tree.model.variable(x), finding))
        state, entered = messages.state, earlier
