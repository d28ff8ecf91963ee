"""Where nodes are and how much room they take, so that labels and edges keep clear of them."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple
from unicodedata import east_asian_width

import numpy as np

from pgm_core.factors.model import Point
from pgm_core.factors.scaled_arrays import Array

FONT = 18
MARGIN = 7
PADDING = 8  # around a whole graph
MAX_SCALE = 1.3
LONGEST_LABEL = 26
_ALONG = np.linspace(0, 1, 33)[:, None]
_DIGIT = np.array([20.0, FONT + 2])


class Curve(NamedTuple):
    """One of vis-network's smooth edge types, or a straight line."""

    type: str = "continuous"
    roundness: float = 0

    def control_point(self, start: Array, end: Array) -> Array:
        """The point that vis-network draws its quadratic curve toward."""
        (dx, dy), r = end - start, self.roundness
        if self.type in ("curvedCW", "curvedCCW"):
            angle = math.atan2(-dy, dx) + (1 + (r if self.type == "curvedCW" else -r)) * math.pi / 2
            reach = (1 + r) / 2 * math.hypot(dx, dy)
            return np.asarray(start + reach * np.array([math.sin(angle), math.cos(angle)]))
        shift = {"horizontal": (r * dx, 0), "vertical": (0, r * dy)}.get(
            self.type, (dx / 2, dy / 2)
        )
        return np.asarray(start + shift)


_CURVES = [
    Curve(),
    Curve("vertical", 1),
    Curve("horizontal", 1),
    *(Curve(side, r) for r in (0.2, 0.3, 0.45) for side in ("curvedCW", "curvedCCW")),
]


def shortened(name: str) -> str:
    """A name that fits in a node. The tooltip has it whole."""
    name = " ".join(name.split())
    return name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 9]}…{name[-8:]}"


def box(label: str) -> Point:
    """The width and height of a node with this label, estimated a little generously."""

    def width(c: str) -> float:
        if east_asian_width(c) in "WF" or c in "★✓▶✘":
            return 1.0
        return (
            0.28 if c in " ,.:|()Iijlrtf" else 0.8 if c in "MWmw" else 0.6 if c.isupper() else 0.53
        )

    lines = label.split("\n")
    height = FONT * len(lines) + 2 * MARGIN
    return max(FONT * max(sum(map(width, line)) for line in lines), FONT) + 2 * MARGIN, height


@dataclass(frozen=True)
class Layout:
    at: Mapping[str, Point]
    sizes: Mapping[str, Point]
    _routes: dict[tuple[str, str], tuple[Curve, int]] = field(default_factory=dict, init=False)

    @cached_property
    def _arrays(self) -> tuple[Array, Array]:
        return np.array(list(self.at.values())), np.array([self.sizes[x] for x in self.at])

    @cached_property
    def frame(self) -> list[float]:
        """Left, top, right and bottom of everything that any step may draw."""
        centres, sizes = self._arrays
        low, high = (centres - sizes / 2).min(axis=0), (centres + sizes / 2).max(axis=0)
        return [*(low - PADDING).tolist(), *(high + PADDING).tolist()]

    def scale(self, panel: Point) -> float:
        """How large the graph comes out in a panel of this width and height."""
        left, top, right, bottom = self.frame
        return min(panel[0] / (right - left), panel[1] / (bottom - top))

    def spread(self, factor: float) -> "Layout":
        return Layout({x: (a * factor, b * factor) for x, (a, b) in self.at.items()}, self.sizes)

    def filling(self, panel: Point, most: float) -> "Layout":
        """Stretched into the panel's spare room, by at most this factor, at the same scale."""
        centres, _ = self._arrays
        used = np.subtract(self.frame[2:], self.frame[:2])
        spare = np.divide(panel, min(self.scale(panel), MAX_SCALE)) - used
        sx, sy = np.clip(1 + spare / np.maximum(np.ptp(centres, axis=0), 1), 1, most).tolist()
        return Layout({x: (a * sx, b * sy) for x, (a, b) in self.at.items()}, self.sizes)

    def crowding(self, gap: Point) -> float:
        """By what factor the positions must spread for all nodes to be this far apart."""
        centres, sizes = self._arrays
        needed = (sizes[:, None] + sizes[None]) / 2 + gap
        ratios = (needed / np.maximum(np.abs(centres[:, None] - centres[None]), 1e-9)).min(axis=2)
        np.fill_diagonal(ratios, 0)
        return float(ratios.max())

    def route(self, a: str, b: str) -> tuple[Curve, int]:
        """The gentlest curve from a to b that meets the fewest obstacles, and how many."""
        if (a, b) not in self._routes:
            best = Curve(), len(self.at) + 1
            for curve in _CURVES:
                if (hits := self._obstacles(a, b, curve)) < best[1]:
                    best = curve, hits
                if not hits:
                    break
            self._routes[a, b] = best
        return self._routes[a, b]

    def numbered_routes(self, edges: Iterable[tuple[str, str]]) -> dict[tuple[str, str], Curve]:
        """Curves for edges that each carry a digit halfway, so that no digit covers anything.

        Earlier edges get the gentler curves. An edge is left out if its digit fits nowhere.
        """
        routes = {}
        centres, sizes = self._arrays
        for a, b in edges:
            for curve in sorted(_CURVES, key=partial(self._obstacles, a, b)):
                middle = self._path(a, b, curve)[len(_ALONG) // 2]
                if not (np.abs(centres - middle) < (sizes + _DIGIT) / 2).all(axis=1).any():
                    centres, sizes = np.vstack([centres, middle]), np.vstack([sizes, _DIGIT])
                    routes[a, b] = curve
                    break
        return routes

    def _path(self, a: str, b: str, curve: Curve) -> Array:
        start, end = np.array(self.at[a]), np.array(self.at[b])
        via = curve.control_point(start, end)
        path = (1 - _ALONG) ** 2 * start + 2 * _ALONG * (1 - _ALONG) * via + _ALONG**2 * end
        return np.asarray(path)

    def _obstacles(self, a: str, b: str, curve: Curve) -> int:
        """The other nodes that a curve crosses, and two more if it leaves the frame."""
        path, (centres, sizes) = self._path(a, b, curve), self._arrays
        inside = (np.abs(path[:, None] - centres[None]) < sizes / 2 + 1).all(axis=2).any(axis=0)
        leaves = (path < self.frame[:2]).any() or (path > self.frame[2:]).any()
        return int(inside.sum()) - 2 + 2 * int(leaves)
