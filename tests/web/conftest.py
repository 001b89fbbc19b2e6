import pytest


@pytest.fixture(autouse=True)
def _store(migrated):
    """Every test here needs one."""
