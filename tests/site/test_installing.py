import tomllib

import pytest

from tests.support import ROOT
from tests.support.site import Site
from tests.support.visitor import Visitor


@pytest.fixture
def without_libpq(tmp_path):
    (tmp_path / "psycopg.py").write_text("raise ImportError('no pq wrapper available')")
    return {"PYTHONPATH": tmp_path}


def test_a_site_on_sqlite_needs_no_postgresql_library(start_site, without_libpq):
    site = start_site(**without_libpq)
    visitor = Visitor(site.url)
    assert visitor.move(visitor.open("/demo/"), "roll").having("data-version", "1")
    site.run("backup", "site.backup")


@pytest.mark.slow
def test_postgresql_without_its_library_says_what_to_install(without_libpq):
    site = Site(DATABASE_URL="postgres://yams@127.0.0.1:1/yams", **without_libpq)
    printed = site.run("migrate", check=False).stderr
    site.close()
    assert "Install libpq" in printed
    assert "Traceback" not in printed


@pytest.mark.parametrize("asking", ["--version", "version"])
def test_the_version_is_that_of_yams_whatever_the_settings(asking):
    site = Site(YAMS_PROXY_COUNT="many")
    printed = site.run(asking).stdout
    site.close()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert printed == project["version"] + "\n"
