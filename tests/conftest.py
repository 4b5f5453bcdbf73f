import shutil
from contextlib import closing

import pytest
from hypothesis import settings

from flagfall.cli.folder import opened_club
from tests.support.evening import Evening
from tests.support.postgres import Postgres
from tests.support.server import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
def new_club(tmp_path_factory):
    """Copying a new club is quicker than running the migrations for each test."""
    folder = tmp_path_factory.mktemp("new") / "club"
    with opened_club(folder):
        pass
    return folder


@pytest.fixture(scope="session")
def postgres():
    with closing(Postgres()) as postgres:
        yield postgres


@pytest.fixture
def engine(tmp_path, new_club):
    shutil.copytree(new_club, tmp_path / "club")
    with opened_club(tmp_path / "club") as engine:
        yield engine


@pytest.fixture
async def evening(engine, caplog):
    evening = Evening(engine)
    await evening.open()
    yield evening
    await evening.close()
    assert not [record for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
def server(tmp_path):
    """A new club of the test's own."""
    with Server(tmp_path) as server:
        yield server


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("club")) as server:
        yield server
