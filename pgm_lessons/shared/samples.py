"""The sample models. A sample's file stem is its name in links."""

from functools import cache
from pathlib import Path

import pgm_core as pgm

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel has the samples inside this package, and a checkout beside it.
FOLDER = next(
    filter(Path.is_dir, (_PACKAGE / "sample_networks", _PACKAGE.parent / "sample_networks"))
)

_FIRST = ["student", "misconception", "asia", "hmm", "grid", "four_factors", "employees"]
_FILES = {path.stem: path for path in sorted(FOLDER.glob("*.json"))}
STEMS = list(dict.fromkeys([*_FIRST, *_FILES]))

# Examples for colour passing. Any lesson opens them, but only HACP lists them.
SYMMETRIES = ["permuted", "commutative", "path", "rings"]
_FILES |= {stem: FOLDER / "symmetries" / f"{stem}.json" for stem in SYMMETRIES}


@cache
def sample(stem: str) -> pgm.Model:
    return pgm.load(_FILES[stem])
