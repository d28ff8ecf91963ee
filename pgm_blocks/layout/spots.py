"""Where a card goes: on its edge if there is room, or else in the nearest free place."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from pgm_blocks.layout.geometry import Layout
from pgm_core.factors.model import Point
from pgm_core.factors.scaled_arrays import Array

ARROW, CLEAR, GRID = 32, 9, 10  # the room for an arrowhead; around a card; between places tried
Area = tuple[Point, Point]  # a centre and a size


class Spot(NamedTuple):
    at: Point
    is_free: bool  # if not, the card covers as little as it can


def spot(
    layout: Layout, ends: tuple[str, str], size: Point, taken: Iterable[Area], lines: Sequence[Area]
) -> Spot:
    """A card keeps off the nodes and what is `taken`, and if it can off the `lines`.

    Those are given by their two ends.
    """
    middle = np.mean([layout.at[x] for x in ends], axis=0)
    seen = [x for x in layout.at if any(layout.sizes[x])]  # others only stretch the frame
    areas = [*((layout.at[x], layout.sizes[x]) for x in seen), *taken]
    half, (low, high) = np.divide(size, 2), np.reshape(layout.frame, (2, 2))

    def covered(places: Array, some: Iterable[Area], room: float | Array) -> Array:
        centres, sizes = np.array(list(some)).transpose(1, 0, 2)
        depth = half + sizes / 2 + room - np.abs(places[:, None] - centres)
        return np.asarray(np.maximum(depth.min(axis=2), 0).sum(axis=1))

    own = [(layout.at[x], layout.sizes[x]) for x in ends]
    fits = (middle - half >= low).all() and (middle + half <= high).all()
    if fits and not covered(middle[None], own, ARROW) + covered(middle[None], areas, CLEAR):
        return Spot((float(middle[0]), float(middle[1])), True)

    reach = np.arange(-40, 41)[:, None] * GRID + middle
    xs, ys = (np.unique(x) for x in np.clip(reach, low + half, high - half).T)
    places = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    hidden = covered(places, [*areas, ((middle[0], middle[1]), (60, 24))], CLEAR)
    dots = [(tuple(p), (16, 16)) for line in lines for p in np.linspace(*line, 9)[1:-1]]
    cost = 1000 * hidden + np.hypot(*(places - middle).T)
    near = np.argsort(cost, kind="stable")[:400]
    if dots:
        cost[near] += 8 * covered(places[near], dots, CLEAR)
    for share in (0.2, 0.35, 0.5, 0.65):  # a stem that would cross a node or a line
        along = middle + share * (places[near] - middle)
        cost[near] += 30 * covered(along, [*areas, *dots], CLEAR - half)
    best = near[cost[near].argmin()]
    return Spot((float(places[best, 0]), float(places[best, 1])), not hidden[best])
