import os
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings

from fiefdom.web import configure

# Django is set up once a process, so it gets the web host's settings before any test needs a store.
for name in [name for name in os.environ if name.startswith("FIEFDOM_")]:
    del os.environ[name]
_first_home = TemporaryDirectory()
os.environ["FIEFDOM_HOME"] = _first_home.name
configure()

pytest_plugins = ["tests.services"]
pytest.register_assert_rewrite("fiefdom.lab.suite", "tests.playing", "tests.shell")

settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches a real campaign store."""
    monkeypatch.setenv("FIEFDOM_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("FIEFDOM_DEBUG", "1")
    return tmp_path / "home"
