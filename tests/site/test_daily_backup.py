import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime

import pytest
from django.core.management import CommandError

from tests.support.programs import wait_until
from tests.support.site import Site
from yams_site.backups import daily, notes, saving


@pytest.fixture
def folder(tmp_path, settings):
    settings.DATA_DIR = tmp_path
    folder = tmp_path / "backups"
    folder.mkdir()
    for day in (1, 2, 3):
        daily.path_for(folder, date(2020, 1, day)).write_text("old")
    return folder


@pytest.fixture
def in_this_process(transactional_db, monkeypatch):
    """Another process would not find the tests' database."""
    monkeypatch.setattr(daily, "_back_up_apart", saving.save)


def names(folder):
    today = str(datetime.now(UTC).date())
    return sorted(path.name.replace(today, "today") for path in folder.iterdir())


def test_two_servers_make_one_backup_unasked_and_it_restores(start_site, folder):
    settings = {"YAMS_BACKUP_DIR": folder, "YAMS_BACKUP_KEEP": 2}
    first = start_site(**settings)
    first.make_user("ANA")
    second = start_site(YAMS_DATA_DIR=first.data_dir, **settings)
    expected = ["yams-daily-2020-01-03.backup", "yams-daily-today.backup"]
    wait_until(lambda: names(folder) == expected, "the backup")
    newest = daily.kept(folder)[-1]
    made = newest.stat().st_mtime_ns
    assert "there already" in second.run("daily_backup").stdout
    assert (newest.stat().st_mtime_ns, newest.stat().st_mode & 0o777) == (made, 0o600)

    restored = Site()
    restored.run("restore", newest)
    assert restored.shell("print(User.objects.get())") == "ANA"
    restored.close()


@pytest.mark.postgres_too
def test_of_several_at_once_one_makes_it(folder, in_this_process):
    with ThreadPoolExecutor(4) as threads:
        made = list(threads.map(daily.make_if_due, [folder] * 4, [9] * 4))
    assert (len(list(filter(None, made))), len(daily.kept(folder))) == (1, 4)


def test_only_its_own_files_are_removed_and_never_todays(folder, in_this_process):
    (folder / "yams-2019-01-01.backup").write_text("made by hand")
    (folder / ".yams-daily-2020-01-04.backup-x1").mkdir()
    daily.path_for(folder, date(2999, 1, 1)).write_text("from a wrong clock")
    daily.make_if_due(folder, keep=1)
    assert names(folder) == ["yams-2019-01-01.backup", "yams-daily-today.backup"]


@pytest.mark.parametrize("harm", ["cut", "miscounted"])
def test_nothing_older_goes_unless_the_new_one_reads_back(
    folder, in_this_process, monkeypatch, harm
):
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
            daily.make_if_due(folder, keep=1)
    assert names(folder) == before
    assert "did not read back" in notes.last_failed().text

    daily.make_if_due(folder, keep=1)
    assert (names(folder), notes.last_failed()) == (["yams-daily-today.backup"], None)


def test_a_folder_that_cannot_be_made_is_named(folder, in_this_process):
    shutil.rmtree(folder)
    folder.write_text("a file")
    with pytest.raises(CommandError, match=f"Nothing can be written in {folder}"):
        daily.make_if_due(folder, keep=1)
