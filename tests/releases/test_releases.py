"""What each release stored opens whole today, and every open game can be played to its end."""

import gzip
import json
from pathlib import Path

import pytest
from django.db.migrations.loader import MigrationLoader

from games.rules.record import Record
from tests.releases.reopening import frozen_facts, rows_in

HERE = Path(__file__).parent
pytestmark = pytest.mark.parametrize(
    "release", sorted(path.parent.name for path in HERE.glob("*/facts.json.gz"))
)

# What no user stored, and a migration has dropped or worked out again.
DROPPED = {"games_scoresheet": {"present", "given_away"}, "games_game": {"due_at"}}
# `reopening.check_the_moved_dailies` finds each of their rows among the contests.
MOVED = {f"games_{game}daily{rows}" for game in ("", "quick") for rows in ("", "attempt")}
RENAMED = {"unstarted": "is_lobby", "scoresheet": "seatrow", "notice": "inboxitem"}


def renamed(value):
    """A field's or a model's name, also in a permission's, as it is today."""
    if not isinstance(value, str):
        return value
    name = value.rpartition("_")[2]
    return value.removesuffix(name) + RENAMED[name] if name in RENAMED else value


def assert_whole(site, release):
    site.shell(f"""
        from yams_site.backups.writing import write_backup
        with open({str(site.folder / "today")!r}, "wb") as file:
            write_backup(file)
    """)
    today = rows_in(site.folder / "today")
    for table, rows in rows_in(HERE / release / "backup.gz").items():
        if table in MOVED:
            continue
        # Migrations may add rows, such as permissions, and columns.
        assert len(today[table]) >= len(rows), table
        for then, now in zip(rows, today[table], strict=False):
            kept = then.keys() - DROPPED.get(table, set())
            stored = {column: renamed(then[column]) for column in kept}
            assert stored == {column: now[renamed(column)] for column in kept}, table


def assert_playable(site, release):
    played = site.shell(f"from tests.releases.reopening import reopen; print(reopen({release!r}))")
    assert int(played) == len(frozen_facts(release)["games"]) >= 15


@pytest.fixture
def restore(release, new_site, prepare):
    """Gives a site from the backup. One with today's tables spares a long migration."""
    header = json.loads(
        gzip.decompress((HERE / release / "backup.gz").read_bytes()).split(b"\n")[0]
    )
    is_of_today = set(map(tuple, header["migrations"])) == set(MigrationLoader(None).graph.nodes)

    def restore(**env):
        site = prepare(new_site(**env)) if is_of_today else new_site(**env)
        site.run("restore", HERE / release / "backup.gz")
        return site

    return restore


def test_its_sqlite_file_migrates(release, new_site):
    site = new_site(SECRET_KEY=frozen_facts(release)["secret_key"])
    site.data_dir.mkdir()
    database = gzip.decompress((HERE / release / "yams.sqlite3.gz").read_bytes())
    (site.data_dir / "yams.sqlite3").write_bytes(database)
    site.run("migrate")
    assert_whole(site, release)
    assert_playable(site, release)


def test_its_backup_gives_sqlite_the_same_rows(release, restore):
    assert_whole(restore(), release)


def test_its_backup_is_restored_and_migrated_on_postgresql(release, restore, postgres_url):
    site = restore(DATABASE_URL=postgres_url)
    assert_whole(site, release)
    assert_playable(site, release)


def test_its_records_replay_to_the_same_totals(release):
    for game in frozen_facts(release)["games"]:
        record = Record.from_json(game["record"])
        assert list(record.rules.totals(record.replay().position)) == game["facts"]["totals"]
