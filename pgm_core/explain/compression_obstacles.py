"""What keeps a model's factors apart however large ε is, and where its colours mislead."""

from dataclasses import dataclass

from pgm_core.explain.compression_accuracy import at_level, posteriors
from pgm_core.factors.factor import Factor, renamed
from pgm_core.factors.model import Evidence
from pgm_core.inference.structure.tree import CliqueTree
from pgm_core.lifting.compression import Lifted
from pgm_core.lifting.levels import Hierarchy
from pgm_core.lifting.progress import Progress
from pgm_core.lifting.symmetry import aligned, by_shape, commutative_blocks


@dataclass(frozen=True)
class Survey:
    shapes: int
    with_zeros: int  # how many tables have a zero
    trees: int  # groups at the last level; more than the shapes if zeros keep tables apart
    classes: int  # factor classes there; more than the trees if colour passing splits a group
    parted: tuple[str, str] | None  # two factors of one tree that end in different classes
    commute_alike: bool  # whether those two have the same commutative arguments


def survey(hierarchy: Hierarchy) -> Survey:
    factors, last = hierarchy.model.factors, len(hierarchy.epsilons) - 1
    trees, classes = hierarchy.groups(last), at_level(hierarchy, last).members
    class_of = {member.factor: c for c, group in enumerate(classes) for member in group}
    pairs = (
        (first, other)
        for first, *others in trees
        for other in others
        if class_of[other.factor] != class_of[first.factor]
    )
    pair = next(pairs, ())
    names = [str(factors[member.factor].name) for member in pair]
    return Survey(
        shapes=len(by_shape([aligned(factors, tree[0]) for tree in trees])),
        with_zeros=sum(not f.values.all() for f in factors),
        trees=len(trees),
        classes=len(classes),
        parted=(names[0], names[1]) if pair else None,
        commute_alike=len({commutative_blocks(aligned(factors, m)) for m in pair}) < 2,
    )


def false_symmetry(
    lifted: Lifted, tree: CliqueTree, evidence: Evidence, progress: Progress
) -> tuple[Factor, Factor] | None:
    """The marginals of two variables of one class, if there are two that differ."""
    found = posteriors(lifted.model, tree, evidence, progress)
    for first, *others in ([found[x] for x in names] for names in lifted.variable_classes):
        for other in others:
            if not first.is_close(renamed(other, first.variables)):
                return first, other
    return None
