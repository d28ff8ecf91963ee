"""Distributions as cards of bars, in HTML."""

from collections.abc import Callable, Iterable

from pgm_core import Factor
from pgm_ui.export import bar_files
from pgm_ui.export.bar_files import Bars
from pgm_ui.text import escape, number

MOST_STATES = 24


class Card(str):
    """HTML that remembers its numbers, for the downloads."""

    bars: Bars


def card(
    title: str, remarks: Iterable[str], shown: Factor, tick: Factor | None = None, look: str = ""
) -> Card:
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
    remark = " · ".join(filter(None, [*remarks, cut]))
    made = Card(
        f'<div class="posterior {look}"><b>{escape(title)}</b>'
        f"<small>{escape(remark)}</small>"
        f'<div class="bars">{bars}</div></div>'
    )
    made.bars = Bars(title, remark, shown, tick, look, likeliest)
    return made


def cards(
    items: Iterable[Card],
    ticks: str = "Reference",
    every: Callable[[], Iterable[Card]] | None = None,
) -> str:
    """For the downloads, `ticks` says what they mark, and `every` gives the cards of all pages."""
    shown = list(items)
    bar_files.offer(lambda: [card.bars for card in (every() if every else shown)], ticks)
    return f'<div class="posteriors">{"".join(shown)}</div>'
