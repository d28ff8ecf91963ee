"""The settings of a generated model, and its steps against the size of its population."""

from collections.abc import Sequence
from typing import Any

from pgm_blocks import palette
from pgm_blocks.charts import Axis, Chart, Dots, Lines, Mark, marker, powers
from pgm_blocks.content import Columns, Panel, note
from pgm_blocks.controls import Change, Params, Select, WholeNumber
from pgm_core.explain.query_savings import step_counts
from pgm_core.factors.model import Point
from pgm_core.lifting.generated_models import Recipe
from pgm_core.lifting.levels import Hierarchy
from pgm_lessons.cache import cached
from pgm_lessons.hacp import levels as ladder
from pgm_lessons.hacp.engine import comparison
from pgm_lessons.progress import with_progress
from pgm_lessons.settings import Settings
from pgm_lessons.shared.evidence import states
from pgm_lessons.shared.generated import FAMILIES, MOST_NOISE, MOST_SEED, PEOPLE, generated, name_of

HEIGHT = 260
PLOTTED = 128  # people
BESIDE_LARGE = 32  # a larger model is plotted beside only these small ones, to save the time


def panel(s: Settings, recipe: Recipe | None, levels: Hierarchy, level: int) -> Panel:
    """With no recipe, the model in use is not a generated one, and the plot shows the default."""
    if recipe:
        settings = _settings(s, recipe, _same_level(s, levels, level))
        chart = _chart(recipe, levels.epsilons[level])
        text = "Each size draws its own noise, so one ε may leave more classes or fewer."
    else:
        settings, chart = _settings(s, Recipe(), {"level": "last"}), _chart(Recipe(), None)
        text = "The plot is for generated models. Change a setting to work on one."
    title = "A growing population @small{generate a model}"
    return Panel([settings, chart, note(text)], title=title)


@cached
def _chart(recipe: Recipe, epsilon: float | None) -> Chart:
    ground, least, lifted = [], [], {}
    small = [n for n in PEOPLE if n <= (PLOTTED if recipe.people <= PLOTTED else BESIDE_LARGE)]
    sizes = sorted({*small, recipe.people})
    for n in with_progress(sizes, "Planning the query for each size…"):
        if n in small:
            most, fewest = _steps(Recipe(recipe.family, n, noise=0), 0)
            least.append((n, fewest))
        if epsilon is not None:
            most, lifted[n] = _steps(recipe._replace(people=n), epsilon)
        ground.append((n, most))
    marks = [*_curve(ground, palette.QUIET), *_curve(least, palette.GOOD, dashes=(6, 4))]
    legend = [("", "ground"), ("good dashed", "lifted, everyone in one class")]
    if lifted:
        marks += _curve(list(lifted.items()), palette.DONE, width=4)
        marks.append(marker(recipe.people, lifted[recipe.people]))
        legend.insert(1, ("done thick", "lifted, at this ε"))
    x = Axis("people", sizes[0], sizes[-1], {n: str(n) for n in sizes}, linear_below=0)
    y = powers("steps", [1, most], zero=False)
    title = f"P({recipe.individual}), no evidence"
    return Chart(title, x, y, marks, HEIGHT, legend, "Steps against the number of people")


def _curve(
    points: Sequence[Point], colour: str, width: float = 2.5, dashes: Sequence[int] = ()
) -> list[Mark]:
    return [Lines([points], colour, width, dashes), Dots(points, colour, 3.5)]


def _steps(recipe: Recipe, epsilon: float) -> tuple[int, int]:
    levels = ladder.hierarchy(generated(recipe))
    lifted = ladder.lifted(levels, levels.level(epsilon))
    if recipe.people <= PLOTTED:
        return _step_counts(lifted, recipe.individual)
    found = comparison(lifted, recipe.individual, ())  # which the view usually needs too
    return found.ground.steps, found.lifted.steps


_step_counts = cached(step_counts)


def _same_level(s: Settings, levels: Hierarchy, level: int) -> Params:
    """What stands for this level in the address of another model."""
    if ladder.level_of_epsilon(s, levels) == level:
        return s.carried("epsilon")
    if 0 < level == len(levels.epsilons) - 1:
        return {"level": "last"}
    return {"epsilon": repr(levels.epsilons[level])}


def _settings(s: Settings, recipe: Recipe, level: Params) -> Columns:
    def switch(**changes: Any) -> Change:
        """Work on that model, with what still applies of the query and the evidence."""
        new, query = recipe._replace(**changes), s.get("variable")
        model = generated(new)
        observed = [text for text in s.get_list("evidence") or () if text in states(model)]
        kept = {"model": name_of(new), "evidence": observed or None, **level}
        query = query if query in model.variables else None
        return Change({"level": None, "epsilon": None, "variable": query, **kept})

    sizes, percent = {str(n): str(n) for n in PEOPLE}, round(100 * recipe.noise)
    controls = [
        Select("family", "Family", FAMILIES, recipe.family, lambda x: switch(family=x)),
        Select("people", "People", sizes, str(recipe.people), lambda n: switch(people=int(n))),
        WholeNumber(
            "noise", "Noise, %", percent, 0, MOST_NOISE, lambda n: switch(noise=n / 100), step=5
        ),
        WholeNumber("seed", "Seed", recipe.seed, 0, MOST_SEED, lambda n: switch(seed=n)),
    ]
    return Columns(controls, "generator", [1.25, 0.9, 1.1, 1.1])
