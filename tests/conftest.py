"""Settings for every test: the same examples on each run, and no windows."""

import os

import pytest
from hypothesis import HealthCheck, settings

from tests.foreign import Foreign

os.environ["MPLBACKEND"] = "Agg"

# Speed is measured in benchmarks/. A busy machine must not fail a test.
settings.register_profile(
    "repeatable",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")


@pytest.fixture
def foreign(monkeypatch):
    """Every message comes out in Cyrillic letters. See `english_in`."""
    monkeypatch.setattr("hcteach.language.catalogue", Foreign())
