"""A disk that is really full: a small tmpfs. The scenario `full_disk` plays through one."""

import resource
import shutil
import subprocess

import pytest
from django.db import OperationalError, connection

from tests.site.test_backup import every_row
from tests.support.disks import CannotMount, SmallDisk
from tests.support.site import Site
from yams_site import disk


@pytest.fixture
def small_disk():
    try:
        with SmallDisk() as mounted:
            yield mounted
    except CannotMount as reason:
        pytest.xfail(str(reason))


@pytest.fixture
def stopped(small_disk, head_start):
    site = Site(YAMS_DATA_DIR=small_disk.folder / "data")
    site.data_dir.mkdir()
    shutil.copy(head_start.sqlite_file(), site.data_dir / "yams.sqlite3")
    yield site
    site.close()


def fails_with(site, *arguments):
    done = site.run(*arguments, check=False)
    assert done.returncode
    assert "Traceback" not in done.stderr
    return done.stderr


@pytest.mark.slow
def test_every_command_names_a_full_disk_and_a_backup_elsewhere_is_whole(
    stopped, small_disk, prepare
):
    stopped.run("shell", "-c", "User.objects.create_user('ANA', 'ana@example.com')")
    small_disk.fill()
    full = f"The disk that holds {stopped.data_dir} is full"
    assert full in fails_with(stopped, "serve", "--port", stopped.port)
    assert full in fails_with(stopped, "check_ledger")
    assert "its disk is full" in fails_with(stopped, "backup", small_disk.folder / "here.backup")
    assert sorted(path.name for path in small_disk.folder.iterdir()) == ["data", "filler"]

    assert full in stopped.run("backup", "elsewhere.backup").stderr
    small_disk.free()
    restored = prepare(Site())
    try:
        restored.run("restore", stopped.folder / "elsewhere.backup")
        assert every_row(restored) == every_row(stopped)
        assert "ANA" in every_row(restored)["accounts_user"][0]
    finally:
        restored.close()


def test_a_first_start_names_it_too(small_disk):
    site = Site(YAMS_DATA_DIR=small_disk.folder, SECRET_KEY="")
    small_disk.fill()
    assert "is full" in fails_with(site, "serve", "--port", site.port)
    site.close()


@pytest.mark.slow
def test_a_limit_on_file_size_counts_as_a_full_disk(head_start):
    site = Site()
    site.data_dir.mkdir()
    shutil.copy(head_start.sqlite_file(), site.data_dir / "yams.sqlite3")

    def run(*arguments):
        return subprocess.run(
            [*site.program, *arguments],
            env=site.env | {"PYTHONDONTWRITEBYTECODE": "1"},
            capture_output=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
        )

    assert b"is full (File too large)" in run("serve", "--port", str(site.port)).stderr
    assert run("backup", "-").returncode == 0
    site.close()


@pytest.mark.postgres_only
def test_a_refusal_by_postgresql_for_lack_of_room_shows_for_a_while(
    client, transactional_db, monkeypatch
):
    monkeypatch.setattr(disk, "_postgresql_full_until", 0.0)
    for seconds, status in [(0, 200), (30, 503)]:
        monkeypatch.setattr(disk, "REMEMBERED_SECONDS", seconds)
        with pytest.raises(OperationalError), connection.cursor() as cursor:
            cursor.execute("DO $$ BEGIN RAISE disk_full; END $$")
        assert client.get("/healthz").status_code == status
