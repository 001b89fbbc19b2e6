import shutil

import pytest
from django.db import connection

from fiefdom.campaigns import open_store


@pytest.fixture(scope="session")
def empty_store(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        folder = tmp_path_factory.mktemp("empty")
        patch.setenv("FIEFDOM_HOME", str(folder))
        open_store()
        connection.close()
    return folder


@pytest.fixture(autouse=True)
def _store(home, empty_store):
    """A copy is quicker than running the migrations for each test."""
    shutil.copytree(empty_store, home)
    open_store()
