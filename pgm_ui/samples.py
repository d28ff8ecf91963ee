"""The sample models. A sample's file stem is its name in links."""

from functools import cache

import pgm_core as pgm
from pgm_ui.paths import ROOT

_FIRST = ["student", "misconception", "asia", "hmm", "grid", "four_factors", "employees"]
_FILES = {path.stem: path for path in sorted((ROOT / "sample_networks").glob("*.json"))}
STEMS = list(dict.fromkeys([*_FIRST, *_FILES]))

# Examples for colour passing. Any lesson opens them, but only HACP lists them.
SYMMETRIES = ["permuted", "commutative", "path", "rings"]
_FILES |= {stem: ROOT / "sample_networks" / "symmetries" / f"{stem}.json" for stem in SYMMETRIES}


@cache
def sample(stem: str) -> pgm.Model:
    return pgm.load(_FILES[stem])
