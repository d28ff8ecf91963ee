"""What pyAgrum 3.3 and pgmpy 1.1 refuse or misread in a file that follows its format."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from pgm_core.errors import joined, listed
from pgm_core.factors.model import Model

_NOTHING = r"(?!)"
_BIF_KEYWORD = r"\A(?:network|variable|probability|property|type|discrete|table|default)\Z"
_ODD_SPACE = r"\A\s|\s\s|\s\Z|[^\S ]"


class Pitfalls(NamedTuple):
    """One tool's, in one format. The patterns are searched for in names and texts."""

    variable: str = _NOTHING
    state: str = _NOTHING
    title: str = _NOTHING
    description: str = _NOTHING
    label: str = _NOTHING
    needs_two_states: bool = False
    ignores_case: bool = False


Tools = Mapping[str, Pitfalls]

NO_IDENTIFIER = (
    r"\A\d|[^A-Za-z0-9_]"
    r"|(?i:\A(?:net|class|node|discrete|continuous|decision|utility|function|potential|data)\Z)"
)
_NET_STATEMENT = r"node |(?:data|states)\s*=|potential\s*\(|/\*"

BIF: Tools = {
    "pyAgrum": Pitfalls(
        variable=rf"\A[^A-Za-z_]|[^A-Za-z0-9_.-]|{_BIF_KEYWORD}",
        state=rf"\A[.-]|\A\d+[eE]|\A\d.*[.-]|[^A-Za-z0-9_.-]|{_BIF_KEYWORD}",
        title=r"\A[\d.-][\w.-]*\Z|\A(?=[\w.-]*\Z).*[^ -~]|\\",
        needs_two_states=True,
    ),
    "pgmpy": Pitfalls(
        variable=r"[\s,|(){}\\]|(?:table|default)[\d.eE+-]",
        state=rf"[,(){{}}\\]|{_ODD_SPACE}",
        title=r"variable|probability",
        ignores_case=True,
    ),
}
XMLBIF: Tools = {
    "pyAgrum": Pitfalls(variable=_ODD_SPACE, state=_ODD_SPACE),
    "pgmpy": Pitfalls(label="="),
}
NET: Tools = {
    "pyAgrum": Pitfalls(
        variable=NO_IDENTIFIER,
        state=r'[^ -~]|["\\]',
        title='"',
        description='"',
        label='"',
        needs_two_states=True,
    ),
    "pgmpy": Pitfalls(
        variable=r"node\Z",
        state=r'[^!-~]|[(),"\\]|/[/*]|(?:data|states)=',
        title=_NET_STATEMENT,
        description=_NET_STATEMENT,
        label=_NET_STATEMENT,
    ),
}
UAI: Tools = {"pyAgrum": Pitfalls(needs_two_states=True), "pgmpy": Pitfalls()}


def cautions(model: Model, tools: Tools) -> list[str]:
    """A sentence for each tool that the model's file may not work in, or one for both."""
    affected: dict[str, list[str]] = {}
    for tool, pitfalls in tools.items():
        causes = [*_causes(model, pitfalls), *(_uai_causes(model, tool) if tools is UAI else ())]
        if causes:
            affected.setdefault(joined(causes), []).append(tool)
    return [
        f"Expect {joined(names)} to refuse or misread this file, because of {causes}."
        for causes, names in affected.items()
    ]


def awkward_variables(model: Model, pitfalls: Pitfalls) -> list[str]:
    spellings = Counter(x.lower() for x in model.variables)
    return [
        x
        for x in model.variables
        if re.search(pitfalls.variable, x) or (pitfalls.ignores_case and spellings[x.lower()] > 1)
    ]


def unjoined(model: Model) -> list[str]:
    """The variables that share no factor with another."""
    linked = {x for f in model.factors if len(f.scope) > 1 for x in f.scope}
    return [x for x in model.variables if x not in linked]


def _causes(model: Model, pitfalls: Pitfalls) -> Iterator[str]:
    states = dict.fromkeys(s for v in model.variables.values() for s in v.states)
    odd_states = filter(re.compile(pitfalls.state).search, states)
    names = [*awkward_variables(model, pitfalls), *odd_states]
    if names:
        yield f"names such as {_examples(names)}"
    for key in ("title", "description"):
        if re.search(getattr(pitfalls, key), getattr(model.info, key)):
            yield f"the {key}"
    if labels := [x for x, label in model.info.labels.items() if re.search(pitfalls.label, label)]:
        yield f"the label of {listed(labels, most=2)}"
    single = [x for x, v in model.variables.items() if len(v.states) == 1]
    if single and pitfalls.needs_two_states:
        yield "variables with only one state"


def _uai_causes(model: Model, tool: str) -> Iterator[str]:
    """Both have the first parent of a BAYES table fastest, and pgmpy the child slowest.

    pyAgrum also takes the k-th BAYES table for that of variable k. In a MARKOV table it ignores
    the scope's order: the variable with the lowest number changes fastest.
    """
    index = {x: k for k, x in enumerate(model.variables)}
    scopes = [[index[x] for x in f.scope] for f in model.factors]
    if model.is_bayesian:
        reordered = any(len(scope) > (2 if tool == "pyAgrum" else 1) for scope in scopes)
        reordered |= tool == "pyAgrum" and [f.child for f in model.factors] != list(index)
    else:
        descending = all(scope == sorted(scope, reverse=True) for scope in scopes)
        mixed = any(f.child and len(f.scope) > 1 for f in model.factors)  # written child last
        reordered = tool == "pyAgrum" and (mixed or not descending)
    if reordered:
        yield "a reading order that is not the format's"
    if not all(scopes) or (tool == "pgmpy" and any(f.size == 1 for f in model.factors)):
        yield "tables of one entry"
    if model.is_bayesian:
        return
    if tool == "pyAgrum" and len(set(map(frozenset, scopes))) < len(scopes):
        yield "several tables over the same variables"
    if tool == "pyAgrum" and len({k for scope in scopes for k in scope}) < len(index):
        yield "variables in no table"
    if tool == "pgmpy" and unjoined(model):
        yield "variables with no neighbour"


def _examples(names: Iterable[str]) -> str:
    return joined([repr(name) for name in dict.fromkeys(names)][:2])
