"""Every write waits in line, and none keeps its place after it has ended."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import IntegrityError, OperationalError, connection, models, transaction
from django.db.migrations import AlterField, Migration
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from accounts.models import User
from tests.support import ON_POSTGRES, ROOT
from yams_site.migrating import WholeMigrations
from yams_site.models import PeriodicJob
from yams_site.outages import is_database_outage

pytestmark = [
    pytest.mark.skipif(ON_POSTGRES, reason="SQLite"),
    pytest.mark.django_db(transaction=True),
]

ANOTHER_PROCESS = """
import sys
from yams_site.sqlite3.line import Line
Line(sys.argv[1]).enter(0.05)
"""


def empty_transaction():
    with transaction.atomic():
        pass


WRITES = [
    empty_transaction,
    lambda: PeriodicJob.objects.update(started_at=timezone.now()),
    lambda: connection.cursor().execute("/* raw */ delete from yams_site_periodicjob"),
    lambda: connection.cursor().executemany("DELETE FROM accounts_user WHERE id = %s", [[1]]),
    lambda: connection.cursor().execute("PRAGMA wal_checkpoint"),
]


def on_another_thread(work=empty_transaction):
    """Whether it got through, and how many statements it sent to SQLite."""
    sent = []

    def run():
        connection.ensure_connection()
        connection.connection.set_trace_callback(sent.append)
        connection.settings_dict = connection.settings_dict | {"OPTIONS": {"timeout": 0.05}}
        try:
            work()
        except OperationalError as error:
            return not is_database_outage(error)
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(1) as other:
        return other.submit(run).result(), len(sent)


@pytest.mark.parametrize("write", WRITES)
def test_a_second_writer_waits_in_line_and_not_at_the_file(write):
    with transaction.atomic():
        assert on_another_thread(write) == (False, 0)
    assert on_another_thread(write)[0]


def test_a_reader_waits_for_nobody():
    with transaction.atomic():
        assert on_another_thread(User.objects.count) == (True, 1)


def test_a_write_that_returns_rows_is_committed_before_it_leaves_the_line():
    insert = (
        "INSERT INTO yams_site_periodicjob VALUES ('a', 0), ('b', 0), ('c', 0) RETURNING command"
    )
    cursor = connection.cursor().execute(insert)
    with ThreadPoolExecutor(1) as other:
        assert other.submit(PeriodicJob.objects.count).result() == 3
    assert (cursor.fetchone(), cursor.fetchmany(1), list(cursor)) == (("a",), [("b",)], [("c",)])


def test_other_processes_stand_in_the_same_line():
    def gets_in():
        command = [sys.executable, "-c", ANOTHER_PROCESS, connection.settings_dict["NAME"]]
        return subprocess.run(command, cwd=ROOT, capture_output=True).returncode == 0

    with transaction.atomic():
        assert not gets_in()
    assert gets_in()


def test_the_line_moves_on_however_a_write_ends():
    seen = []
    with transaction.atomic():
        transaction.on_commit(lambda: seen.append(on_another_thread()))
    with pytest.raises(KeyError), transaction.atomic():
        raise KeyError
    seen.append(on_another_thread())
    with pytest.raises(IntegrityError):
        PeriodicJob.objects.create(command="no time")
    seen.append(on_another_thread())
    with transaction.atomic():
        connection.close()
    assert [*seen, on_another_thread()] == [(True, 2)] * 4


def test_a_table_that_a_migration_rebuilds_gives_out_no_id_twice():
    User.objects.create(username="ANA")
    last = User.objects.create(username="BOB").pk
    User.objects.filter(pk=last).delete()
    migration = Migration("rebuild", "accounts")
    migration.operations = [AlterField("user", "name", models.CharField(max_length=999))]
    with WholeMigrations() as whole:
        executor = MigrationExecutor(connection, whole.progress)
        executor.apply_migration(executor.loader.project_state(), migration)
    executor.recorder.record_unapplied("accounts", "rebuild")
    assert User.objects.create(username="CLEO").pk == last + 1
