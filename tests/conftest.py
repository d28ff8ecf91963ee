import os
from pathlib import Path

import pytest
from hypothesis import settings

from tests.models import sample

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
