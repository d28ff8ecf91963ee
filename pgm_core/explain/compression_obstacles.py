"""What keeps a model's factors apart however large ε is, and where its colours mislead."""

from dataclasses import dataclass

from pgm_core.explain.compression_accuracy import at_level
from pgm_core.factors.factor import Factor, renamed
from pgm_core.factors.model import Evidence
from pgm_core.inference.passing.calibration import calibrate
from pgm_core.lifting.compression import Lifted
from pgm_core.lifting.levels import Hierarchy
from pgm_core.lifting.symmetry import aligned, by_shape
from pgm_core.limits import Limits


@dataclass(frozen=True)
class Survey:
    shapes: int
    with_zeros: int  # how many tables have a zero
    trees: int  # groups at the last level; more than the shapes if zeros keep tables apart
    classes: int  # factor classes there; more than the trees if colour passing splits a group
    parted: tuple[str, str] | None  # two factors of one tree that end in different classes


def survey(hierarchy: Hierarchy) -> Survey:
    factors, last = hierarchy.model.factors, len(hierarchy.epsilons) - 1
    trees, classes = hierarchy.groups(last), at_level(hierarchy, last).members
    class_of = {member.factor: c for c, group in enumerate(classes) for member in group}
    parted = (
        (str(factors[first.factor].name), str(factors[other.factor].name))
        for first, *others in trees
        for other in others
        if class_of[other.factor] != class_of[first.factor]
    )
    return Survey(
        shapes=len(by_shape([aligned(factors, tree[0]) for tree in trees])),
        with_zeros=sum(not f.values.all() for f in factors),
        trees=len(trees),
        classes=len(classes),
        parted=next(parted, None),
    )


def false_symmetry(
    lifted: Lifted, evidence: Evidence, limits: Limits
) -> tuple[Factor, Factor] | None:
    """The marginals of two variables of one class, if there are two that differ."""
    result = calibrate(lifted.model, evidence, limits=limits)
    for first, *others in (map(result.marginal, names) for names in lifted.variable_classes):
        for other in others:
            if not first.is_close(renamed(other, first.variables)):
                return first, other
    return None
