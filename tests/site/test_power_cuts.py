"""A process is killed at each instant that matters, and the same command is simply run again."""

import gzip
import json
import signal
from unittest import mock

import pytest

from tests.releases.test_releases import HERE as RELEASES
from tests.releases.test_releases import assert_whole

OLD_BACKUP = RELEASES / "1.0/backup.gz"
OLD_HEADER = json.loads(gzip.decompress(OLD_BACKUP.read_bytes()).partition(b"\n")[0])
THE_ROWS = 'INSERT INTO "accounts_user"'


def cut(site, instant, statement, *command):
    wiring = {"DJANGO_SETTINGS_MODULE": "tests.support.power_cuts"}
    with mock.patch.dict(site.env, wiring, POWER_CUT=f"{instant}:{statement}"):
        done = site.run(*command, check=False)
    assert done.returncode == -signal.SIGKILL, done.stderr


@pytest.fixture(params=["sqlite", "postgresql"])
def unused(request, new_site):
    on_postgresql = request.param == "postgresql"
    return new_site(DATABASE_URL=request.getfixturevalue("postgres_url") if on_postgresql else "")


def test_a_restore_is_finished_by_running_it_again(unused):
    restore = ("restore", OLD_BACKUP)
    cut(unused, "after the commit of", "CREATE INDEX", *restore)
    cut(unused, "before the commit of", THE_ROWS, *restore)
    # The machine comes back, and starts the site on its empty database.
    unused.run("migrate")
    (unused.data_dir / "secret_key").write_text("the key of the empty site")
    cut(unused, "after the commit of", THE_ROWS, *restore)
    assert (unused.data_dir / "secret_key").read_text() == OLD_HEADER["secret_key"]

    other = unused.run("restore", RELEASES / "1.1/backup.gz", check=False)
    assert "already has users" in other.stderr
    assert "now finished" in unused.run(*restore).stdout
    assert_whole(unused, "1.0")
    assert "already has users" in unused.run(*restore, check=False).stderr


def test_an_upgrade_goes_on_where_it_was_cut_and_its_first_backup_stays(unused):
    cut(unused, "after the commit of", THE_ROWS, "restore", OLD_BACKUP)
    serve = ("serve", "--port", unused.port)
    cut(unused, "at", 'FROM "games_move" ORDER BY', *serve)
    cut(unused, "before the commit of", "CREATE INDEX", *serve)
    cut(unused, "after the commit of", "CREATE INDEX", *serve)
    unused.run("migrate")
    assert_whole(unused, "1.0")

    backups = sorted((unused.data_dir / "backups").glob("*upgrade*"))
    assert {path.suffix for path in backups} == {".backup"}
    headers = [json.loads(gzip.open(path).readline())["migrations"] for path in backups]  # noqa: SIM115
    assert headers[0] == OLD_HEADER["migrations"]
    assert OLD_HEADER["migrations"] not in headers[1:]


def test_what_a_killed_backup_leaves_is_private_and_soon_gone(new_site, prepare, tmp_path):
    site = prepare(new_site())
    cut(site, "at", 'FROM "games_move"', "backup", tmp_path / "by-hand.backup")
    [left] = tmp_path.iterdir()
    assert (left.name, left.stat().st_mode & 0o777) == ("by-hand.backup.yams-part", 0o600)
    site.run("daily_backup")
    assert list(tmp_path.iterdir()) == []
