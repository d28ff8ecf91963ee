"""Recorded frames in the form that host.js reads: see `Recording` there."""

import json
from typing import Any

from pgm_blocks.content import Blocks
from pgm_core.errors import LimitError
from pgm_ui.render.frames import Drawn, Painter

MOST_CHARACTERS = 40_000_000

Json = dict[str, Any]


class Reel:
    """Whatever comes twice is kept once."""

    def __init__(self) -> None:
        self.runs: list[Json] = []
        self.parts: dict[str, str] = {}
        self.characters = 0
        self._moves: dict[str, int] = {}
        self._painter = Painter()

    def draw(self, blocks: Blocks) -> Drawn:
        return self._painter.draw(blocks)

    def frame(self, drawn: Drawn, waits: bool, moves: Json) -> Json:
        new = {name: html for name, html in drawn.parts.items() if name not in self.parts}
        self.parts |= new
        self.characters += len(drawn.skeleton) + sum(map(len, new.values()))
        if self.characters > MOST_CHARACTERS:
            raise LimitError(
                f"The steps of this view take more than {MOST_CHARACTERS // 10**6} MB, which is "
                "too much for one page. Choose a smaller model."
            )
        number = self._moves.setdefault(json.dumps(moves), len(self._moves))
        return {"skeleton": drawn.skeleton, "waits": waits, "moves": number}

    def text(self) -> str:
        """Parts that begin alike stand together, which compresses far better."""
        parts = dict(sorted(self.parts.items(), key=lambda part: part[1][:40]))
        whole = {"runs": self.runs, "moves": [*map(json.loads, self._moves)], "parts": parts}
        return json.dumps(whole, ensure_ascii=False, separators=(",", ":"))


def action(key: str, value: object) -> str:
    """As JSON.stringify writes it."""
    return json.dumps([key, value], ensure_ascii=False, separators=(",", ":"))
