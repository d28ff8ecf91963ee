"""Generated models. In a link one is named family-people-noise-seed, with the noise in percent."""

import re
from dataclasses import replace

import pgm_core as pgm
from pgm_core.lifting.generated_models import Recipe
from pgm_lessons.cache import cached

FAMILIES = {"employees": "Employees", "epidemic": "Epidemic"}
PEOPLE = [2, 4, 8, 16, 32, 64, 128, 256, 512]
MOST_NOISE, MOST_SEED = 100, 10**9 - 1

_SAMPLES = {"employees": Recipe("employees", 8, 0.2), "epidemic": Recipe("epidemic", 4, 0.1)}


def name_of(recipe: Recipe) -> str:
    return f"{recipe.family}-{recipe.people}-{round(100 * recipe.noise)}-{recipe.seed}"


def recipe_of(name: str) -> Recipe | None:
    """What a model of this name is generated from, if it is."""
    found = re.fullmatch(r"(\w+)-([0-9]{1,4})-([0-9]{1,3})-([0-9]{1,9})", name)
    if found and found[1] in FAMILIES and int(found[2]) in PEOPLE and int(found[3]) <= MOST_NOISE:
        return Recipe(found[1], int(found[2]), int(found[3]) / 100, int(found[4]))
    return _SAMPLES.get(name)


@cached
def generated(recipe: Recipe) -> pgm.Model:
    model = recipe.model()
    info = replace(
        model.info,
        title=f"{FAMILIES[recipe.family]}: {recipe.people}, {recipe.noise:.0%}, seed {recipe.seed}",
        description=f"Generated: {recipe.people} people and {len(model.factors):,} factors, "
        f"with nested noise of {recipe.noise:.0%}.",
        evidence={recipe.individual: model.variable(recipe.individual).states[0]},
    )
    return pgm.Model(model.factors, model.variables, info=info)
