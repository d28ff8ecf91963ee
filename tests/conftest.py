import os
from pathlib import Path

import pytest
import scipy.linalg  # noqa: F401 (loads SciPy's own BLAS, so that it is limited too)
from hypothesis import settings
from threadpoolctl import threadpool_limits

from tests.models import sample

threadpool_limits(1)  # as in the app: idle BLAS threads would spin
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def student():
    return sample("student")


@pytest.fixture(scope="session")
def networks():
    if not os.environ.get("PGM_LAB_NETWORKS"):
        pytest.skip("PGM_LAB_NETWORKS does not name a folder of reference networks")
    return Path(os.environ["PGM_LAB_NETWORKS"])
