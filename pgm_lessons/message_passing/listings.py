"""The lecture's pseudocode, which of its lines each step runs, and the Python behind them."""

import inspect
import textwrap
from functools import cache

from pgm_blocks.content import Blocks, Code, Columns, Pseudocode, Row, Title
from pgm_blocks.controls import Toggle
from pgm_core.explain.sources import Functions, functions_run
from pgm_lessons.message_passing.algorithms import TITLES, Methods
from pgm_lessons.message_passing.run import Run

LINES = {
    "sp": [
        ("", "**CTree-SP-Calibrate**(Φ, T)"),
        ("1", "Initialize-Cliques"),
        ("2", "**while** some i is ready to transmit to some j"),
        ("3", "     δ_{i→j}(S_{i,j}) ← SP-Message(i, j)"),
        ("4", "**for** each clique i"),
        ("5", "     β_{i} ← ψ_{i} · Π_{k} δ_{k→i}"),
        ("6", "**return** {β_{i}}"),
    ],
    "bu": [
        ("", "**CTree-BU-Calibrate**(Φ, T)"),
        ("1", "Initialize-CTree:  β_{i} ← ψ_{i},  μ_{i,j} ← 1"),
        ("2", "**while** some clique is uninformed"),
        ("3", "     select an edge i–j"),
        ("4", "     BU-Message(i, j)"),
        ("5", "**return** {β_{i}}"),
        ("", "**BU-Message**(i, j)"),
        ("1", "σ_{i→j} ← Σ_{C_{i} − S_{i,j}} β_{i}"),
        ("2", "β_{j} ← β_{j} · σ_{i→j} / μ_{i,j}"),
        ("3", "μ_{i,j} ← σ_{i→j}"),
    ],
}
# stage -> the first of the three lines shown beside the tables, and the lines that run
_BU_MESSAGE = 7, [4, 7, 8, 9]
STAGES = {
    "sp": {"start": (0, [1]), "message": (1, [3]), "early": (1, [2]), "end": (4, [4, 5, 6])},
    "bu": {"start": (0, [1]), "message": _BU_MESSAGE, "early": _BU_MESSAGE, "end": (3, [5])},
}


@cache
def excerpt(method: str, stage: str) -> Row:
    """The algorithm's name, and three lines around the current one."""
    first, lit = STAGES[method][stage]
    code = Pseudocode(LINES[method][first : first + 3], [k - first for k in lit])
    return Row([Title(TITLES[method]), code], "algorithm")


def in_full(run: Run, methods: Methods, with_source: Toggle, step: int) -> Blocks:
    """The algorithms, and on request the Python that this step runs."""
    listings = {m: Pseudocode(LINES[m], STAGES[m][run.stage(step)][1]) for m in methods}
    if not with_source.value:
        return [with_source, Columns([*listings.values()])]
    sources = {m: _source(functions_run(run.trace, step, m)) for m in methods}
    return [with_source, *(Columns([listings[m], sources[m]], widths=[1, 2.2]) for m in methods)]


@cache
def _source(functions: Functions) -> Code:
    places = [f"# {f.__module__.replace('.', '/')}.py, {f.__qualname__}\n" for f in functions]
    texts = [textwrap.dedent(inspect.getsource(f)) for f in functions]
    return Code("\n".join(place + text for place, text in zip(places, texts, strict=True)))
