import numpy as np
import pytest

from pgm_core.lifting.fast_linkage import fast_complete_linkage
from pgm_core.lifting.shortlist import Shortlist


@pytest.mark.parametrize("noise", [1e-9, 1e-6, 0.1, 300])
@pytest.mark.parametrize("shape", [(2,), (2, 3), (2, 2, 2)])
def test_the_shortlist_changes_no_merge(shape, noise, monkeypatch):
    rng = np.random.default_rng(0)
    exponents = noise * rng.integers(-4, 5, (60, *shape)) / 4  # few values, so many ties
    tables = list(7 * 10.0**exponents * (rng.random(exponents.shape) > 0.05))
    quick = list(fast_complete_linkage(tables))

    def every_later_cluster(shortlist, i):
        return np.array([k for k in range(i + 1, len(tables)) if k not in gone], dtype=int), 0

    gone = set()
    monkeypatch.setattr(Shortlist, "near", every_later_cluster)
    monkeypatch.setattr(Shortlist, "merge", lambda shortlist, i, j, t: gone.add(j))
    assert quick == list(fast_complete_linkage(tables))
    assert len(quick) > 20
