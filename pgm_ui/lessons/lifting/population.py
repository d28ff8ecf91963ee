"""The settings of a generated model, and its steps against the size of its population."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import streamlit as st

from pgm_core.explain.query_savings import step_counts
from pgm_core.lifting.generated_models import Recipe
from pgm_core.lifting.levels import Hierarchy
from pgm_ui import blocks, charts, generated, palette, url
from pgm_ui.cache import cached
from pgm_ui.charts import Spec, layer, marker, point
from pgm_ui.evidence import states
from pgm_ui.lessons.lifting import levels as ladder

HEIGHT = 260
LINES: list[tuple[str, str, Spec]] = [
    ("ground", palette.QUIET, {"strokeWidth": 2.5}),
    ("lifted", palette.DONE, {"strokeWidth": 4}),
    ("least", palette.GOOD, {"strokeWidth": 2.5, "strokeDash": [6, 4]}),
]
PLOTTED = 128  # people; more only if the chosen model has more


def show(recipe: Recipe | None, levels: Hierarchy, level: int) -> None:
    """With no recipe, the model in use is not a generated one, and the plot shows the default."""
    shown, epsilon = recipe or Recipe(), levels.epsilons[level]
    if recipe and url.get("level") is None and url.get("epsilon") is not None:
        kept = url.carried("epsilon")
    elif 0 < level == len(levels.epsilons) - 1 or not recipe:
        kept = {"level": ["last"]}
    else:
        kept = {"epsilon": [repr(epsilon)]}
    _settings(shown, kept)
    sizes = [n for n in generated.PEOPLE if n <= max(PLOTTED, shown.people)]
    rows = []
    for n in blocks.with_progress(sizes, "Planning the query for each size…"):
        sized = shown._replace(people=n)
        ground, least = _steps_without_noise(sized._replace(noise=0, seed=0))
        rows += [point("ground", n, ground), point("least", n, least)]
        if recipe:
            rows.append(point("lifted", n, _steps(sized, epsilon)[1]))
            rows += [{**rows[-1], "layer": "now"}] * (n == recipe.people)
    tip = {"tooltip": {"field": "tip"}}
    layers = [
        layer(name, "line", tip, color=hue, point={"color": hue}, **style)
        for name, hue, style in LINES
    ]
    x = charts.axis("x", "people", [sizes[0], sizes[-1]], values=sizes)
    x["scale"] |= {"type": "log", "base": 2}
    y = charts.powers("y", "steps", [1, ground], zero=False)
    blocks.caption(
        f"P({shown.individual}), no evidence",
        ("", "ground"),
        *[("done thick", "lifted, at this ε")] * bool(recipe),
        ("good dashed", "lifted, everyone in one class"),
    )
    charts.show(rows, [*layers, marker()], x, y, HEIGHT, "Steps against the number of people")
    blocks.note(
        "Each size draws its own noise, so one ε may leave more classes or fewer."
        if recipe
        else "The plot is for generated models. Change a setting to work on one."
    )


def _steps(recipe: Recipe, epsilon: float) -> tuple[int, int]:
    levels = ladder.hierarchy(generated.generated(recipe))
    return _step_counts(ladder.lifted(levels, levels.level(epsilon)), recipe.individual)


_step_counts = cached(step_counts)


@cache  # two numbers for each family and size, which outlast the models in the shared cache
def _steps_without_noise(recipe: Recipe) -> tuple[int, int]:
    return _steps(recipe, 0)


def _switch(recipe: Recipe, level: Mapping[str, list[str]]) -> None:
    """Work on this model, at this level, with what still applies of the query and the evidence."""
    model, query = generated.generated(recipe), url.get("variable")
    observed = [text for text in url.get_list("evidence") or () if text in states(model)]
    url.put(
        model=generated.name_of(recipe),
        variable=query if query in model.variables else None,
        evidence=observed or None,
        **{"level": None, "epsilon": None, **level},
    )


def _settings(recipe: Recipe, level: Mapping[str, list[str]]) -> None:
    def bound(field: str, value: object, per: int = 0) -> dict[str, Any]:
        def write(new: Any) -> None:
            _switch(recipe._replace(**{field: new / per if per else new}), level)

        return url.bound(field, value, write)

    family, people, noise, seed = st.columns([1.25, 0.9, 1.1, 1.1], gap="xsmall")
    families = generated.FAMILIES
    family.selectbox(
        "Family", list(families), format_func=families.__getitem__, **bound("family", recipe.family)
    )
    people.selectbox("People", generated.PEOPLE, **bound("people", recipe.people))
    noise.number_input(
        "Noise, %",
        0,
        generated.MOST_NOISE,
        step=5,
        **bound("noise", round(100 * recipe.noise), 100),
    )
    seed.number_input("Seed", 0, generated.MOST_SEED, **bound("seed", recipe.seed))
