import os
from contextlib import ExitStack

import numpy as np
import pytest

# Where the product lines differ, the formulas are the A2's. on_the_950.py has a run of its own.
os.environ.setdefault("FOOTHILL_SOC", "Ascend910B4")
pytest.register_assert_rewrite("checks")

from aclnn import LIBRARY, succeed  # noqa: E402
from checks import RANDOM, Operand  # noqa: E402


def pytest_addoption(parser):
    parser.addoption("--record", action="store_true", help="write the calls for tests/fuzz")


def pytest_sessionstart():
    succeed(LIBRARY.aclInit(None))
    succeed(LIBRARY.aclrtSetDevice(0))


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.name == "test_every_operator_was_checked_and_recorded")


@pytest.fixture(autouse=True)
def seeded_and_quiet():
    RANDOM.seed(int(os.environ.get("SEED", 0)))
    with np.errstate(all="ignore"):
        yield


@pytest.fixture
def upload():
    """Puts an array on the device as it is, for a test that keeps it between calls or changes its descriptor."""
    with ExitStack() as cleanup:
        yield lambda values: Operand(values, cleanup).tensor
