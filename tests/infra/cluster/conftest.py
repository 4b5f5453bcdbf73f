import pytest

from tests.support.cluster.nodes import Nodes


@pytest.fixture
def nodes(postgres, tmp_path):
    with Nodes(postgres.url_of_new_database(), tmp_path) as nodes:
        yield nodes
