"""The backups that the site makes by itself."""

import gzip
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta

import pytest
import time_machine
from django.core.management import CommandError, call_command

from tests.games.playing import ROLL, new_game, play
from tests.releases.test_releases import HERE as RELEASES
from tests.support.programs import wait_until
from yams_site.backups import daily, notes, saving, shelf
from yams_site.status import services


@pytest.fixture
def folder(tmp_path, settings):
    settings.DATA_DIR, settings.BACKUP_DIR = tmp_path, tmp_path / "backups"
    settings.BACKUP_DIR.mkdir()
    return settings.BACKUP_DIR


@pytest.fixture
def three_old(transactional_db, folder, settings):
    settings.BACKUP_KEEP = 1
    for day in (1, 2, 3):
        back_up_on(date(2020, 1, day), rotate=False)


def back_up_on(day, rotate=True):
    with time_machine.travel(day):
        return daily.make_if_due() if rotate else saving.save(daily.todays_path())


def names(folder):
    today = str(datetime.now(UTC).date())
    return sorted(path.name.replace(today, "today") for path in folder.iterdir())


def days(folder):
    return [int(path.stem[-2:]) for path in shelf.dailies(folder)]


def test_with_no_setting_two_servers_make_one_private_backup_and_it_restores(
    start_site, new_site, prepare
):
    first = start_site()
    folder = first.data_dir / "backups"
    first.make_user("ANA")
    shutil.rmtree(folder)
    second = start_site(YAMS_DATA_DIR=first.data_dir)
    wait_until(lambda: shelf.dailies(folder), "the backup")
    [newest] = folder.iterdir()
    made = newest.stat().st_mtime_ns
    assert "there already" in second.run("daily_backup").stdout
    assert newest.stat().st_mtime_ns == made
    private = [newest, folder, first.data_dir / "yams.sqlite3"]
    assert [path.stat().st_mode & 0o077 for path in private] == [0, 0, 0]

    restored = prepare(new_site())
    restored.run("restore", newest)
    assert restored.shell("print(User.objects.get())") == "ANA"


def test_no_migration_runs_without_its_backup(new_site, tmp_path):
    site = new_site(YAMS_BACKUP_DIR=tmp_path / "away")
    site.data_dir.mkdir()
    old = gzip.decompress((RELEASES / "1.0/yams.sqlite3.gz").read_bytes())
    (site.data_dir / "yams.sqlite3").write_bytes(old)
    (tmp_path / "away").write_text("not a folder")
    before = site.run("showmigrations").stdout
    for command in (["migrate"], ["serve", "--port", site.port]):
        refusal = site.run(*command, check=False).stderr
        assert f"could not be backed up first. Nothing can be written in {tmp_path}" in refusal
    assert site.run("showmigrations").stdout == before

    (tmp_path / "away").unlink()
    site.run("migrate"), site.run("migrate")
    [backup] = (tmp_path / "away").iterdir()
    assert backup.match(shelf.UPGRADE)


@pytest.mark.postgres_too
def test_of_several_at_once_one_makes_it(folder, three_old, settings):
    settings.BACKUP_KEEP = 9
    with ThreadPoolExecutor(4) as threads:
        made = list(threads.map(lambda _: daily.make_if_due(), range(4)))
    assert (len(list(filter(None, made))), len(shelf.dailies(folder))) == (1, 4)


def test_only_its_own_files_are_removed_and_never_todays(folder, three_old):
    (folder / "yams-2019-01-01.backup").write_text("made by hand")
    (folder / ".yams-daily-2020-01-04.backup-x1").mkdir()
    (folder / "yams-daily-2020-01-05.backup.yams-part").write_text("half")
    shelf.daily_path(folder, date(2020, 1, 6)).write_text("damaged")
    back_up_on(date(2099, 1, 1), rotate=False)
    daily.make_if_due()
    assert names(folder) == ["yams-2019-01-01.backup", "yams-daily-today.backup"]


def test_a_damaged_backup_does_not_count_among_those_kept(folder, three_old, settings):
    settings.BACKUP_KEEP = 2
    newest = shelf.dailies(folder)[-1]
    newest.write_bytes(newest.read_bytes()[:-5])
    back_up_on(date(2020, 1, 4))
    assert days(folder) == [2, 3, 4]


@pytest.mark.postgres_too
@pytest.mark.django_db(transaction=True, reset_sequences=True)
@pytest.mark.parametrize("meanwhile", ["nothing", "a busier site"])
def test_the_backups_of_a_site_whose_disk_is_missing_push_out_no_real_one(
    folder, make_user, settings, meanwhile
):
    settings.BACKUP_KEEP = 2
    new_game(make_user("ANA"), "Guest")
    for day in (1, 2, 3):
        back_up_on(date(2020, 1, day))
    assert (days(folder), notes.kept_apart()) == ([2, 3], [])

    call_command("flush", interactive=False)
    if meanwhile == "a busier site":
        host = make_user("ANA")
        for _ in range(2):
            play(new_game(host, "Guest"), host, ROLL)
    for day in range(4, 9):
        back_up_on(date(2020, 1, day))
    assert days(folder) == [2, 3, 7, 8]
    alarm = next(services.backup_risks())
    assert (alarm.level, "yams-daily-2020-01-03.backup" in alarm.text) == ("bad", True)


def test_backups_of_the_empty_days_do_not_count_once_the_disk_is_back(
    transactional_db, folder, make_user, settings
):
    settings.BACKUP_KEEP = 2
    for day in (3, 4):
        back_up_on(date(2020, 1, day))
    make_user("ANA")
    for day in (1, 2):
        back_up_on(date(2020, 1, day), rotate=False)
    back_up_on(date(2020, 1, 5))
    assert days(folder) == [2, 4, 5]


def test_the_backup_before_an_upgrade_stays_for_a_month(folder, three_old):
    ages = [datetime.now(UTC) - timedelta(days=age) for age in (29, 31)]
    paths = [shelf.upgrade_path(folder, at) for at in ages]
    for path in paths:
        saving.save(path)
    daily.make_if_due()
    assert [path.exists() for path in paths] == [True, False]


@pytest.mark.parametrize("harm", ["cut", "miscounted"])
def test_nothing_older_goes_unless_the_new_one_reads_back(folder, three_old, monkeypatch, harm):
    before, write = names(folder), saving.write_backup

    def write_badly(file):
        counts = write(file)
        if harm == "cut":
            file.truncate(file.tell() - 5)
        else:
            counts["accounts_user"] += 1
        return counts

    with monkeypatch.context() as patch:
        patch.setattr(saving, "write_backup", write_badly)
        with pytest.raises(CommandError, match="did not read back"):
            daily.make_if_due()
    assert names(folder) == before
    assert "did not read back" in notes.FAILED.read().text

    daily.make_if_due()
    assert (names(folder), notes.FAILED.read()) == (["yams-daily-today.backup"], None)


def test_a_folder_that_cannot_be_made_is_named(folder, transactional_db):
    folder.rmdir()
    folder.write_text("a file")
    with pytest.raises(CommandError, match=f"Nothing can be written in {folder}"):
        call_command("daily_backup")
