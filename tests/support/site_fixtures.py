"""Running sites, and the servers behind them."""

import os
import shutil
from contextlib import ExitStack
from datetime import UTC, datetime

import pytest

from tests.support.programs import MissingProgram, find_program
from tests.support.servers import Postgres, Redis
from tests.support.site import Site

Site.forks = hasattr(os, "fork")


@pytest.fixture(scope="session")
def need():
    """Returns a program's path, or leaves the test out and says how to get the program."""

    def path_of(name):
        try:
            return find_program(name)
        except MissingProgram as missing:
            pytest.skip(str(missing))

    return path_of


@pytest.fixture(scope="session")
def postgres_server(need):
    """Shared by many tests: one that stops PostgreSQL starts a `Postgres()` of its own."""
    need("postgres")
    with Postgres() as server:
        yield server


@pytest.fixture
def postgres_url(postgres_server):
    return postgres_server.new_database()


@pytest.fixture
def redis_server(need):
    need("redis-server")
    with Redis() as server:
        yield server


@pytest.fixture
def redis_url(redis_server):
    return redis_server.url


@pytest.fixture(scope="session")
def _prepared_data_dir():
    with Site() as site:
        site.stop()
        yield site.data_dir


@pytest.fixture(scope="session")
def prepare(_prepared_data_dir):
    """Spares a new `Site` the work of migrating SQLite, collecting static files and backing up."""

    def give_a_head_start(site):
        site.data_dir.mkdir()
        os.symlink(_prepared_data_dir / "static", site.data_dir / "static")
        for path in _prepared_data_dir.glob("yams.sqlite3*"):
            shutil.copy(path, site.data_dir)
        (site.data_dir / "backups").mkdir()
        (site.data_dir / f"backups/yams-daily-{datetime.now(UTC).date()}.backup").touch()
        return site

    return give_a_head_start


@pytest.fixture
def start_site(prepare):
    """Starts a `Site`. A traceback in its log fails the test, unless `tracebacks_expected`."""
    sites = []

    def start(tracebacks_expected=False, wait=True, **options):
        site = Site(**options)
        sites.append(site)
        site.tracebacks_expected = tracebacks_expected
        if "YAMS_DATA_DIR" not in options:
            prepare(site)
        return site.start() if wait else site.launch()

    yield start
    failures = []
    for site in sites:
        site.kill()
        log = site.log()
        site.close()
        print(f"Log of {site.url}:\n{log[-20_000:]}")
        if "Traceback (most recent call last)" in log and not site.tracebacks_expected:
            failures.append(log[log.index("Traceback (most recent call last)") :][:8000])
    assert not failures, "A site logged a traceback:\n" + "\n".join(failures)


@pytest.fixture
def new_site():
    """Makes a `Site` that has never been started, and has no secret key yet."""
    with ExitStack() as made:

        def make(**env):
            made.callback((site := Site(**{"SECRET_KEY": ""} | env)).close)
            return site

        yield make


@pytest.fixture
def site(start_site):
    """A site of the test's own, on SQLite, with no users."""
    return start_site()
