"""Running sites, and the servers behind them."""

import os
from contextlib import ExitStack

import pytest

from tests.support.head_start import HeadStart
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
def head_start(pytestconfig, tmp_path_factory):
    cache = getattr(pytestconfig, "cache", None)
    return HeadStart(cache.mkdir("head-start") if cache else tmp_path_factory.mktemp("head-start"))


@pytest.fixture(scope="session")
def prepare(head_start):
    """Spares a new `Site` the work of migrating, collecting static files and backing up."""
    return head_start.give


@pytest.fixture
def start_site(prepare):
    """Starts a `Site`. A traceback in its log fails the test, unless `tracebacks_expected`."""
    sites = []

    def start(tracebacks_expected=False, wait=True, **options):
        sites.append(site := Site(**options))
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
