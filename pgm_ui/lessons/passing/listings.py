"""The lecture's pseudocode, which of its lines each step runs, and the Python behind them."""

import inspect
import textwrap
from collections.abc import Callable
from functools import cache

import streamlit as st

from pgm_core.inference.passing.belief_update import BeliefUpdate, bu_message
from pgm_core.inference.passing.calibration import Calibration
from pgm_core.inference.passing.state import Progress, initial_potentials
from pgm_core.inference.passing.sum_product import SumProduct, sp_message
from pgm_ui import blocks, url

TITLES = {"sp": "Sum-product", "bu": "Belief update"}
_IJ = "<sub>i→j</sub>"
_MU = "μ<sub>i,j</sub>"

SP = [
    ("", "<b>CTree-SP-Calibrate</b>(Φ, T)"),
    ("1", "Initialize-Cliques"),
    ("2", "<b>while</b> some i is ready to transmit to some j"),
    ("3", f"     δ{_IJ}(S<sub>i,j</sub>) ← SP-Message(i, j)"),
    ("4", "<b>for</b> each clique i"),
    ("5", "     β<sub>i</sub> ← ψ<sub>i</sub> · Π<sub>k</sub> δ<sub>k→i</sub>"),
    ("6", "<b>return</b> {β<sub>i</sub>}"),
]
BU = [
    ("", "<b>CTree-BU-Calibrate</b>(Φ, T)"),
    ("1", f"Initialize-CTree:  β<sub>i</sub> ← ψ<sub>i</sub>,  {_MU} ← 1"),
    ("2", "<b>while</b> some clique is uninformed"),
    ("3", "     select an edge i–j"),
    ("4", "     BU-Message(i, j)"),
    ("5", "<b>return</b> {β<sub>i</sub>}"),
    ("", "<b>BU-Message</b>(i, j)"),
    ("1", f"σ{_IJ} ← Σ<sub>C<sub>i</sub> − S<sub>i,j</sub></sub> β<sub>i</sub>"),
    ("2", f"β<sub>j</sub> ← β<sub>j</sub> · σ{_IJ} / {_MU}"),
    ("3", f"{_MU} ← σ{_IJ}"),
]
# stage -> the first of the three lines shown beside the tables, and the lines that run
_SP_LINES = {"start": (0, [1]), "message": (1, [3]), "early": (1, [2]), "end": (4, [4, 5, 6])}
_BU_LINES = {"start": (0, [1]), "message": (7, [4, 7, 8, 9]), "end": (3, [5])}
_BU_LINES["early"] = _BU_LINES["message"]

# stage -> the functions of pgm_core that it runs
_Functions = dict[str, list[Callable[..., object]]]
_SP_SOURCE: _Functions = {
    "start": [initial_potentials, SumProduct.begin],
    "message": [sp_message, SumProduct.send],
    "early": [Progress.is_ready, SumProduct.send],
    "end": [SumProduct.belief, Calibration.marginal],
}
_BU_SOURCE: _Functions = {
    "start": [initial_potentials, BeliefUpdate.begin],
    "message": [bu_message, BeliefUpdate.send],
    "early": [bu_message, BeliefUpdate.send],
    "end": [BeliefUpdate.belief, Calibration.marginal],
}


def excerpt(method: str, stage: str) -> str:
    """The algorithm's name, and three lines around the current one, as HTML."""
    lines, (first, lit) = (SP, _SP_LINES[stage]) if method == "sp" else (BU, _BU_LINES[stage])
    code = blocks.pseudocode(lines[first : first + 3], [k - first for k in lit])
    return f'<div class="algorithm"><h2>{TITLES[method]}</h2>{code}</div>'


def show_both(stage: str) -> None:
    """Both algorithms in full, and on request the Python that this step runs."""
    with_source = url.toggle("Show the Python that runs this step", "source")
    halves = st.columns(2) if not with_source else None
    for k, (lines, lit, source) in enumerate(
        [(SP, _SP_LINES, _SP_SOURCE), (BU, _BU_LINES, _BU_SOURCE)]
    ):
        listing = blocks.pseudocode(lines, lit[stage][1])
        if halves:
            halves[k].html(listing)
        else:
            left, right = st.columns([1, 2.2])
            left.html(listing)
            right.code("\n".join(map(_source, source[stage])), "python")


@cache
def _source(function: Callable[..., object]) -> str:
    path = function.__module__.replace(".", "/")
    return f"# {path}.py, {function.__qualname__}\n{textwrap.dedent(inspect.getsource(function))}"
