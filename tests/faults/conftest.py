import pytest

from tests.support.faults.run import open_cluster


@pytest.fixture(scope="module")
def cluster(need, prepare):
    """Two processes on one PostgreSQL and one Redis, shared by the tests of a module."""
    need("postgres")
    need("redis-server")
    with open_cluster(prepare=prepare) as cluster:
        yield cluster
        logs = "\n".join(site.log() for site in cluster.sites)
    assert "Traceback" not in logs, logs
