import pytest
from hypothesis import settings

pytest.register_assert_rewrite("fiefdom.lab.suite", "tests.playing", "tests.shell")

settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches a real campaign store."""
    monkeypatch.setenv("FIEFDOM_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("FIEFDOM_DEBUG", "1")
    return tmp_path / "home"
