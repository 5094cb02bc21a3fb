import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from tests.support.programs import wait_until
from yams_site import periodic
from yams_site.models import PeriodicJob

HOUR = timedelta(hours=1)


@pytest.fixture
def calls(transactional_db, monkeypatch):
    called = []
    monkeypatch.setattr(periodic, "call_command", lambda command, **_: called.append(command))
    return called


def take_turn_in_thread(interval=HOUR):
    try:
        return periodic.take_turn("job", interval)
    finally:
        connection.close()


@pytest.mark.postgres_too
def test_of_many_processes_one_takes_the_turn(calls):
    with ThreadPoolExecutor(8) as threads:
        assert sum(threads.map(take_turn_in_thread, [HOUR] * 8)) == 1
    assert calls == ["job"]


@pytest.mark.parametrize(("minutes_ago", "runs"), [(59, False), (61, True), (-10_000, True)])
def test_a_job_runs_again_after_its_interval(calls, minutes_ago, runs):
    started_at = timezone.now() - timedelta(minutes=minutes_ago)
    PeriodicJob.objects.create(command="job", started_at=started_at)
    assert periodic.take_turn("job", HOUR) is runs
    assert len(calls) == runs


@pytest.mark.postgres_too
def test_a_slow_job_is_not_run_twice_at_once(transactional_db, monkeypatch):
    began, may_end = threading.Event(), threading.Event()
    monkeypatch.setattr(periodic, "call_command", lambda *_, **__: (began.set(), may_end.wait(30)))
    with ThreadPoolExecutor(1) as threads:
        threads.submit(take_turn_in_thread)
        began.wait(30)
        assert not periodic.take_turn("job", timedelta())
        may_end.set()


def test_a_failed_job_is_logged_and_runs_next_time(transactional_db, caplog):
    assert periodic.take_turn("no_such_command", timedelta())
    assert "no_such_command failed" in caplog.text
    assert periodic.take_turn("no_such_command", timedelta())


def test_a_served_site_does_its_housekeeping_unasked(site):
    site.shell("""
        from django.utils import timezone
        Session.objects.create(session_key="expired", expire_date=timezone.now())
    """)
    wait_until(lambda: site.shell("print(Session.objects.count())") == "0", "the clearing")
    every_job = str(len(periodic.INTERVALS))
    wait_until(lambda: site.shell("print(PeriodicJob.objects.count())") == every_job, "every job")


@pytest.mark.parametrize("command", periodic.INTERVALS)
def test_each_periodic_command_exists_and_runs(transactional_db, caplog, command, monkeypatch):
    # Another process would not find the tests' database.
    monkeypatch.setattr(periodic, "ARGUMENTS", {})
    assert periodic.take_turn(command, HOUR)
    assert "failed" not in caplog.text
