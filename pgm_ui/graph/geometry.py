"""Where nodes are and how much room they take, so that labels and edges keep clear of them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from unicodedata import east_asian_width

import numpy as np

from pgm_core.model import Point
from pgm_core.table import Array

FONT = 18
MARGIN = 7
LONGEST_LABEL = 26
_BENDS = (0.0, 0.2, -0.2, 0.3, -0.3, 0.45, -0.45)
_ALONG = np.linspace(0, 1, 32)[:, None]


def shortened(name: str) -> str:
    """A name that fits in a node. The tooltip has it whole."""
    name = " ".join(name.split())
    return name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 9]}…{name[-8:]}"


def box(label: str) -> Point:
    """The width and height of a node with this label, estimated a little generously."""

    def width(c: str) -> float:
        if east_asian_width(c) in "WF":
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
    padding: float = 8
    _bends: dict[tuple[str, str], tuple[float, int]] = field(default_factory=dict, compare=False)

    @cached_property
    def _arrays(self) -> tuple[Array, Array]:
        return np.array(list(self.at.values())), np.array([self.sizes[x] for x in self.at])

    @cached_property
    def frame(self) -> list[float]:
        """Left, top, right and bottom of everything that any step may draw."""
        centres, sizes = self._arrays
        low, high = (centres - sizes / 2).min(axis=0), (centres + sizes / 2).max(axis=0)
        return [*(low - self.padding).tolist(), *(high + self.padding).tolist()]

    def scale(self, panel: Point) -> float:
        """How large the graph comes out in a panel of this width and height."""
        left, top, right, bottom = self.frame
        return min(panel[0] / (right - left), panel[1] / (bottom - top))

    def crowding(self, gap: Point) -> float:
        """By what factor the positions must spread for all nodes to be this far apart."""
        centres, sizes = self._arrays
        needed = (sizes[:, None] + sizes[None]) / 2 + gap
        ratios = (needed / np.maximum(np.abs(centres[:, None] - centres[None]), 1e-9)).min(axis=2)
        np.fill_diagonal(ratios, 0)
        return float(ratios.max())

    def bend(self, a: str, b: str) -> tuple[float, int]:
        """The gentlest curve from a to b that crosses the fewest other nodes, and how many."""
        if (a, b) not in self._bends:
            best = 0.0, len(self.at)
            for bend in _BENDS:
                if (hits := self._hits(a, b, bend)) < best[1]:
                    best = bend, hits
                if not hits:
                    break
            self._bends[a, b] = best
        return self._bends[a, b]

    def _hits(self, a: str, b: str, bend: float) -> int:
        start, end = np.array(self.at[a]), np.array(self.at[b])
        via = (start + end) / 2
        if bend:  # the control point of vis-network's curvedCW and curvedCCW
            dx, dy = end - start
            angle = math.atan2(-dy, dx) + (bend + 1) * math.pi / 2
            reach = (abs(bend) + 1) / 2 * math.hypot(dx, dy)
            via = start + reach * np.array([math.sin(angle), math.cos(angle)])
        path = (1 - _ALONG) ** 2 * start + 2 * _ALONG * (1 - _ALONG) * via + _ALONG**2 * end
        centres, sizes = self._arrays
        inside = (np.abs(path[:, None] - centres[None]) < sizes / 2 + 2).all(axis=2).any(axis=0)
        return int(inside.sum()) - 2
