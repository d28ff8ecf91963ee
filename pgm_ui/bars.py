"""Distributions as cards of bars, in HTML."""

from collections.abc import Iterable

from pgm_core import Factor
from pgm_ui.text import escape, number

MOST_STATES = 24


def card(
    title: str, remarks: Iterable[str], shown: Factor, tick: Factor | None = None, look: str = ""
) -> str:
    """A bar for each state of one variable, with a tick where another distribution has it."""
    states, values, logs = shown.variables[0].states, shown.values, shown.log_values
    likeliest = sorted(sorted(range(len(states)), key=lambda k: -values[k])[:MOST_STATES])
    bars = "".join(
        f'<span>{escape(states[k])}</span><span class="bar"><b style="width:{values[k]:.2%}"></b>'
        + (f'<i style="left:{tick.values[k]:.2%}"></i>' if tick else "")
        + f"</span><span>{number(values[k], logs[k])}</span>"
        for k in likeliest
    )
    cut = f"the {MOST_STATES} likeliest of {len(states):,} states" * (len(states) > MOST_STATES)
    return (
        f'<div class="posterior {look}"><b>{escape(title)}</b>'
        f"<small>{escape(' · '.join(filter(None, [*remarks, cut])))}</small>"
        f'<div class="bars">{bars}</div></div>'
    )


def cards(items: Iterable[str]) -> str:
    return f'<div class="posteriors">{"".join(items)}</div>'
