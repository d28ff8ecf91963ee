"""What keeps a model's factors apart, however large ε is."""

from dataclasses import dataclass

from pgm_core.lifting.accuracy import at_level
from pgm_core.lifting.levels import Hierarchy
from pgm_core.lifting.symmetry import aligned, by_shape


@dataclass(frozen=True)
class Survey:
    shapes: int
    with_zeros: int  # tables
    trees: int  # the groups of the last level: more than the shapes if zeros part some
    classes: int  # of factors, at the last level: more than the trees if colour passing parts some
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
